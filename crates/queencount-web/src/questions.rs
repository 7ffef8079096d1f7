//! What the page may ask.

use queencount::explain::{Explanation, Lesson};
use queencount::format::{Asterisk, Base, Format, Reader};
use queencount::{Board, Error, Options, Placement, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::boards::{self, pair};

/// Enough for all of N=8.
const WATCHED_STEPS: usize = 20_000;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Question {
    Look { board: Value },
    Count { board: Value },
    Heat { board: Value },
    Solve { board: Value, seed: u64 },
    Hint { board: Value },
    Watch { board: Value },
    Generate { size: usize, seed: u64 },
    Read { text: String, option: String },
    Check { text: String, option: String, board: Option<Value> },
}

pub fn answer(question: &[u8], options: &Options) -> Result<Value> {
    Ok(match serde_json::from_slice(question).map_err(|cause| Error::Invalid(cause.to_string()))? {
        Question::Look { board } => boards::look(&boards::read(&board)?)?,
        Question::Count { board } => queencount::count(&boards::read(&board)?, options)?.solutions.to_string().into(),
        Question::Heat { board } => {
            let heat = queencount::count_by_square(&boards::read(&board)?, options)?;
            heat.rows.iter().map(|row| Value::from_iter(row.iter().map(u128::to_string))).collect()
        }
        Question::Solve { board, seed } => solve(&boards::read(&board)?, &options.clone().seed(seed))?,
        Question::Hint { board } => hint(&boards::read(&board)?, options)?,
        Question::Watch { board } => match boards::read(&board)? {
            board if board.is_plain() => Explanation::new(&board, Lesson::Arrays)?.html(WATCHED_STEPS).into(),
            _ => return Err(Error::Invalid("the search can be watched only for N plain queens on N by N".into())),
        },
        Question::Generate { size, seed } => {
            boards::write(&queencount::generate_regions(size, &options.clone().seed(seed))?)?
        }
        Question::Read { text, option } => {
            let (board, note) = reader(&option)?.board_with_note(text.as_bytes())?;
            json!({"board": boards::write(&boards::fitted(board)?)?, "note": note})
        }
        Question::Check { text, option, board } => {
            check(&text, reader(&option)?, board.as_ref().map(boards::read).transpose()?.as_ref())?
        }
    })
}

/// A text that is unclear is refused with the command's option that would settle it, and the page offers the same ones.
fn reader(option: &str) -> Result<Reader> {
    Ok(match option.split_once(' ') {
        Some(("--from", format)) => Reader::new().format(format.parse::<Format>()?),
        Some(("--base", base)) => Reader::new().base(base.parse::<Base>()?),
        Some(("--star", star)) => Reader::new().star(star.parse::<Asterisk>()?),
        _ => Reader::new(),
    })
}

fn solve(board: &Board, options: &Options) -> Result<Value> {
    Ok(match queencount::solve(board, options)? {
        Ok(solution) => json!({
            "queens": Vec::from_iter(solution.squares().map(pair)),
            "another": queencount::another_solution(board, &solution, options)?.is_some(),
        }),
        Err(why) => json!({"reason": why.to_string()}),
    })
}

/// A square for the next queen; or if the player has gone wrong, a queen or a mark to take back.
fn hint(board: &Board, options: &Options) -> Result<Value> {
    let advice = |square, text: String| json!({"square": pair(square), "text": text});
    if let Ok(solution) = queencount::solve(board, options)? {
        let next = solution.squares().find(|queen| !board.queens().contains(queen));
        return Ok(
            next.map_or(json!({"text": "it is solved"}), |next| advice(next, format!("a queen can go on {next}")))
        );
    }
    let mut sound = boards::bare(board)?;
    let mut solution = match queencount::solve(&sound, options)? {
        Ok(solution) => solution,
        Err(why) => return Ok(json!({"text": format!("this puzzle has no solution: {why}")})),
    };
    for &queen in board.queens() {
        sound = sound.with_queens([queen])?;
        match queencount::solve(&sound, options)? {
            Ok(next) => solution = next,
            Err(_) => return Ok(advice(queen, format!("take back the queen on {queen}"))),
        }
    }
    let mark = solution.squares().find(|&queen| board.is_blocked(queen)).expect("only the marks are left to blame");
    Ok(advice(mark, format!("take back the mark on {mark}")))
}

/// The verdict, and a board that shows the first placement that is wrong, or else the first.
fn check(text: &str, reader: Reader, board: Option<&Board>) -> Result<Value> {
    let reader = board.map_or(reader, |board| reader.on(board));
    let (mut count, mut shown) = (0, None);
    let note = reader.placements(text.as_bytes(), |placement| {
        count += 1;
        let fault = queencount::check(&placement, board).err().map(|fault| fault.describe(placement.naming()));
        if shown.as_ref().is_none_or(|(_, _, old): &(_, _, Option<_>)| old.is_none() && fault.is_some()) {
            shown = Some((count, placement, fault));
        }
    })?;
    let (number, placement, fault) =
        shown.ok_or_else(|| Error::Invalid("there is no placement in that text".into()))?;
    let drawn = drawn(&placement, board).ok();
    Ok(json!({"count": count, "number": number, "fault": fault, "note": note, "drawn": drawn}))
}

/// It fails if the board is too large to draw.
fn drawn(placement: &Placement, board: Option<&Board>) -> Result<Value> {
    let board = boards::fitted(board.cloned().or(placement.board()).map_or_else(|| Board::new(placement.size()), Ok)?)?;
    let mut object = boards::write(&board)?;
    let fits =
        |queen: &queencount::Square| (queen.row as usize) < board.size() && (queen.column as usize) < board.width();
    object["queens"] = json!(Vec::from_iter(placement.queens().filter(fits).map(pair)));
    boards::look(&boards::read(&object)?)
}
