//! Solutions, hints and reasons for a player. Each has its sentence, and the squares to show with it: `lit` for the lines that it
//! speaks of, `good` and `bad` for its conclusion, and `shown` for a solution's queens.

use queencount::{Board, Line, NoSolution, Options, Result, Square};
use serde_json::{Value, json};

use crate::boards::{self, pairs};

fn lit(board: &Board, lines: impl IntoIterator<Item = (Line, Square)>) -> Value {
    pairs(lines.into_iter().flat_map(|(line, square)| board.squares_on(line, square)))
}

/// Why the board has no solution.
pub fn why(board: &Board, options: &Options) -> Result<Value> {
    let why = queencount::solve(board, options)?.err().unwrap_or(NoSolution::Exhausted);
    let (lines, queens) = match &why {
        &NoSolution::DeadRow(row) => (vec![(Line::Row, Square::new(row, 0))], vec![]),
        &NoSolution::DeadColumn(column) => (vec![(Line::Column, Square::new(0, column))], vec![]),
        &NoSolution::DeadLine(line, square) => (vec![(line, square)], vec![]),
        NoSolution::Shortage(shortage) => (shortage.lines().collect(), vec![]),
        NoSolution::Queens(queens) => (vec![], queens.clone()),
        _ => (vec![], vec![]),
    };
    // Here the queens are the player's own.
    let reason = why.describe(board.naming()).replace("given queen", "queen");
    let joint = if reason.starts_with("by ") { ',' } else { ':' };
    Ok(json!({"text": format!("there is no solution{joint} {reason}"), "lit": lit(board, lines), "bad": pairs(queens)}))
}

/// The solution at this place in reading order. In a region puzzle the queens and marks are moves, which may be wrong.
pub fn solution(board: &Board, index: usize, options: &Options) -> Result<Value> {
    let is_stuck = queencount::solve(board, options)?.is_err();
    let solved = if is_stuck && board.has_regions() { boards::bare(board)? } else { board.clone() };
    if is_stuck && queencount::solve(&solved, options)?.is_err() {
        return why(&solved, options);
    }
    let found: Vec<_> =
        queencount::solutions(&solved, options)?.squares().skip(index).take(2).collect::<Result<_>>()?;
    let queens = found.first().cloned().unwrap_or_default();
    let strays = board.queens().iter().filter(|queen| !queens.contains(queen));
    let wrong = Vec::from_iter(strays.chain(queens.iter().filter(|&&queen| board.is_blocked(queen))).copied());
    let moves = match wrong[..] {
        [] => None,
        [square] => Some(format!("Your move on {} does not fit it", board.naming().square(square))),
        _ => Some(format!("{} of your moves do not fit it", wrong.len())),
    };
    Ok(json!({"shown": pairs(queens), "isLast": found.len() < 2, "bad": pairs(wrong), "wrong": moves}))
}

/// The next deduction; or if the player has gone wrong, a move to take back. Its `move` carries it out.
pub fn hint(board: &Board, options: &Options) -> Result<Value> {
    let Ok(solution) = queencount::solve(board, options)? else { return wrong_move(board, options) };
    if let Some(step) = queencount::deduce(board)? {
        let (good, bad) = (pairs(step.queen()), pairs(step.ruled_out().iter().copied()));
        let (list, squares) = if step.queen().is_some() { ("queens", &good) } else { ("blocks", &bad) };
        let (text, lit) = (step.describe(board.naming()), lit(board, step.lines()));
        return Ok(
            json!({"text": text, "lit": lit, "good": good, "bad": bad, "move": {"list": list, "squares": squares}}),
        );
    }
    let Some(next) = solution.squares().find(|queen| !board.queens().contains(queen)) else {
        return Ok(json!({"text": "there is no queen left to place"}));
    };
    let text = format!(
        "no short argument settles a square here, but a search finds that a queen can go on {}",
        board.naming().square(next)
    );
    Ok(json!({"text": text, "good": pairs([next]), "move": {"list": "queens", "squares": pairs([next])}}))
}

/// Marks are the player's own only in a region puzzle. Elsewhere they are part of the problem.
fn wrong_move(board: &Board, options: &Options) -> Result<Value> {
    let take_back = |what: &str, square: Square, because: &str| {
        let text = format!("take back the {what} on {}: {because}", board.naming().square(square));
        json!({"text": text, "bad": pairs([square]), "move": {"list": null, "squares": pairs([square])}})
    };
    let mut sound = if board.has_regions() { boards::bare(board)? } else { boards::with_only(board, [])? };
    let Ok(mut solution) = queencount::solve(&sound, options)? else { return why(&sound, options) };
    for &queen in board.queens() {
        let because = if sound.queens().is_empty() {
            "no solution has her"
        } else {
            "no solution has her with your other queens"
        };
        sound = sound.with_queens([queen])?;
        match queencount::solve(&sound, options)? {
            Ok(next) => solution = next,
            Err(_) => return Ok(take_back("queen", queen, because)),
        }
    }
    let mark = solution.squares().find(|&queen| board.is_blocked(queen)).expect("only the marks are left to blame");
    Ok(take_back("mark", mark, "your marks leave no solution"))
}
