//! Pasted text: a board to open, or a program's output to check.

use queencount::format::Reader;
use queencount::{Board, Error, Options, Placement, Repeats, Result, Square};
use serde_json::{Value, json};

use crate::boards;

/// A wrong count is compared with those of the empty boards up to this size, which take no time.
const LARGEST_TRIED: usize = 15;

pub fn board(text: &str, reader: Reader) -> Result<Value> {
    let (board, note) = reader.board_with_note(text.as_bytes())?;
    Ok(json!({"board": boards::write(&boards::fitted(board)?)?, "note": note}))
}

/// The verdict, and a board that shows the first placement that is wrong, or else the first.
pub fn check(text: &str, reader: Reader, (played, is_on_board): (&Board, bool), options: &Options) -> Result<Value> {
    match counts(text)[..] {
        [count] => return check_count(count, played, options),
        // Two queens have no such columns, so this is a size and its count.
        [n @ 1..=20, count] if n.max(count) > 2 && !is_on_board => {
            return check_count(count, &Board::new(n as usize)?, options);
        }
        _ => {}
    }
    let board = is_on_board.then_some(played);
    let (mut count, mut shown, mut repeats) = (0, None, Repeats::default());
    let note = board.map_or(reader, |board| reader.on(board)).placements(text.as_bytes(), |placement| {
        count += 1;
        repeats.add(&placement);
        let fault = queencount::check(&placement, board).err().map(|fault| fault.describe(placement.naming()));
        if shown.as_ref().is_none_or(|(_, _, old): &(_, _, Option<_>)| old.is_none() && fault.is_some()) {
            shown = Some((count, placement, fault));
        }
    })?;
    let (number, placement, fault) =
        shown.ok_or_else(|| Error::Invalid("there is no placement in that text".into()))?;
    let repeats = repeats.note();
    let verdict = match (&fault, &repeats) {
        (Some(fault), _) if count == 1 => format!("invalid: {fault}"),
        (Some(fault), _) => format!("invalid: in placement {number}, {fault}"),
        (None, Some(_)) => "each placement is valid, but they are not all different".into(),
        (None, None) if count == 1 => "valid".into(),
        (None, None) => format!("valid: all {count} placements"),
    };
    let is_right = fault.is_none() && repeats.is_none();
    let has_own_rules = !is_on_board && (!played.is_plain() || !played.is_empty());
    let apart = has_own_rules.then(|| "it was not checked on your board".to_owned());
    let text = repeats.into_iter().chain(note).chain(apart).fold(verdict, |text, note| format!("{text} ({note})"));
    Ok(json!({"text": text, "isRight": is_right, "isOfBoard": is_on_board, "drawn": drawn(&placement, board).ok()}))
}

/// The numbers of a text such as `92`, `Total: 14,200` or `8 92`, which a counting program prints. There are none if it has anything
/// else, such as `2413`, whose digits are each row's column.
fn counts(text: &str) -> Vec<u128> {
    let words = text.split(|c: char| c.is_whitespace() || "\u{feff}:=.".contains(c));
    let number = |word: &str| {
        let has_each_from = |first: usize| (first..first + word.len()).all(|column| word.contains(&column.to_string()));
        let is_columns = word.len() >= 4 && (has_each_from(0) || has_each_from(1));
        let is_grouped = word.split(',').skip(1).all(|group| group.len() == 3);
        word.replace(',', "").parse().ok().filter(|_| is_grouped && !is_columns)
    };
    let is_grid = text.trim().contains('\n');
    let numbers = words.filter(|word| !word.chars().all(char::is_alphabetic)).map(number);
    numbers.collect::<Option<_>>().filter(|_| !is_grid).unwrap_or_default()
}

fn check_count(told: u128, board: &Board, options: &Options) -> Result<Value> {
    let count = |board: &Board| queencount::count(board, options).map(|count| count.solutions);
    let (solutions, name) = (count(board)?, format!("this {} by {} board", board.size(), board.width()));
    let mut text = format!("{told} is the right count for {name}");
    if solutions != told {
        text = format!("{told} is not the count for {name}, which has {solutions}");
        let is_its_count = |&n: &usize| Board::new(n).and_then(|empty| count(&empty)).is_ok_and(|count| count == told);
        text.extend((1..=LARGEST_TRIED).find(is_its_count).map(|n| format!(". It is right for an empty {n} by {n}")));
    }
    Ok(json!({"text": text, "isRight": solutions == told, "isOfBoard": true}))
}

/// It fails if the board is too large to draw.
fn drawn(placement: &Placement, board: Option<&Board>) -> Result<Value> {
    let board = boards::fitted(board.cloned().or(placement.board()).map_or_else(|| Board::new(placement.size()), Ok)?)?;
    let fits = |queen: &Square| (queen.row as usize) < board.size() && (queen.column as usize) < board.width();
    boards::look(&boards::with_only(&board, placement.queens().filter(fits))?)
}
