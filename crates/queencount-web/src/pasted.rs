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
    if let Some(count) = lone_count(text) {
        return check_count(count, played, options);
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
    let text = repeats.into_iter().chain(note).fold(verdict, |text, note| format!("{text} ({note})"));
    Ok(json!({"text": text, "isRight": is_right, "isOfBoard": is_on_board, "drawn": drawn(&placement, board).ok()}))
}

/// A lone number is what a counting program prints, unless its digits are each row's column, as in `2413`.
fn lone_count(text: &str) -> Option<u128> {
    let digits = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let has_each_from = |first: usize| (first..first + digits.len()).all(|column| digits.contains(&column.to_string()));
    digits.parse().ok().filter(|_| digits.len() < 4 || !(has_each_from(0) || has_each_from(1)))
}

fn check_count(told: u128, board: &Board, options: &Options) -> Result<Value> {
    let count = |board: &Board| queencount::count(board, options).map(|count| count.solutions);
    let (solutions, name) = (count(board)?, format!("the {} by {} board on this page", board.size(), board.width()));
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
