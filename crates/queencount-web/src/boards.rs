//! Boards between the page and the library. The page holds one in the `json` format, so its squares count from 1.

use queencount::explain::{Explanation, Lesson};
use queencount::format::{Format, Reader};
use queencount::{Board, Error, Naming, Result, Square};
use serde_json::{Value, json};

/// Larger boards are too small to tap, and take too long to count.
pub const LONGEST_SIDE: usize = 20;

/// The page adds one key, `isChess`, to a board that came in chess squares.
pub fn read(board: &Value) -> Result<Board> {
    let mut object = board.as_object().cloned().unwrap_or_default();
    let is_chess = object.remove("isChess").is_some_and(|value| value == true);
    object.insert("base".into(), 1.into());
    match Reader::new().format(Format::Json).board(Value::from(object).to_string().as_bytes()) {
        Ok(board) => fitted(if is_chess { board.with_chess_names() } else { board }),
        // Nobody has seen this text, so a place in it would not help.
        Err(Error::Parse { cause, .. }) => Err(Error::Invalid(cause)),
        Err(error) => Err(error),
    }
}

pub fn fitted(board: Board) -> Result<Board> {
    match [board.size(), board.width()] {
        _ if board.turn().is_some() => {
            Err(Error::Invalid("the playground does not show solutions that are fixed by a turn".into()))
        }
        [rows, _] if board.has_regions() && (board.is_torus() || board.queens_wanted() != rows) => {
            Err(Error::Invalid("here a region puzzle has one queen in each row, and no torus".into()))
        }
        [1..=LONGEST_SIDE, 1..=LONGEST_SIDE] => Ok(board),
        [rows, columns] => Err(Error::Invalid(format!(
            "this board is {rows} by {columns}, and the playground takes sides of 1 to {LONGEST_SIDE}"
        ))),
    }
}

pub fn write(board: &Board) -> Result<Value> {
    let mut object: Value = board.to_text(Format::Json)?.parse().expect("the library writes sound JSON");
    object["isChess"] = (board.naming() != Naming::default()).into();
    Ok(object)
}

pub fn pairs(squares: impl IntoIterator<Item = Square>) -> Value {
    squares.into_iter().map(|square| json!([square.row + 1, square.column + 1])).collect()
}

/// The same board, with other queens.
pub fn with_only(board: &Board, queens: impl IntoIterator<Item = Square>) -> Result<Board> {
    let mut object = write(board)?;
    object["queens"] = pairs(queens);
    read(&object)
}

/// The same rules, with no queen and no blocked square.
pub fn bare(board: &Board) -> Result<Board> {
    let mut object = write(board)?;
    (object["queens"], object["blocks"]) = (json!([]), json!([]));
    read(&object)
}

/// All that the page draws at once.
pub fn look(board: &Board) -> Result<Value> {
    let (queens, width) = (board.queens(), board.width() as u32);
    let squares = (0..board.size() as u32).flat_map(|row| (0..width).map(move |column| Square::new(row, column)));
    let attackers = |square: Square| queens.iter().filter(move |&&queen| board.line_between(queen, square).is_some());
    let clashes = queens.iter().flat_map(|&a| attackers(a).filter(move |&&b| a < b).map(move |&b| pairs([a, b])));
    Ok(json!({
        "board": write(board)?,
        "attacked": pairs(squares.filter(|&square| attackers(square).next().is_some())),
        "clashes": Value::from_iter(clashes),
        "conflict": board.conflict().map(|fault| fault.describe(board.naming())),
        "wanted": board.queens_wanted(),
        "isSolved": !queens.is_empty() && queens.len() == board.queens_wanted() && board.conflict().is_none(),
        "canWatch": Explanation::new(board, Lesson::Arrays).is_ok(),
        "backdrop": board.has_regions().then(|| bare(board)).transpose()?.map(|bare| bare.to_svg()),
    }))
}
