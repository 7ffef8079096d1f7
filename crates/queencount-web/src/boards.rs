//! Boards between the page and the library. The page holds one in the `json` format, so its squares count from 1.

use queencount::format::{Format, Reader};
use queencount::{Board, Error, Result, Square};
use serde_json::{Value, json};

/// Larger boards are too small to tap, and take too long to count.
pub const LONGEST_SIDE: usize = 20;

pub fn read(board: &Value) -> Result<Board> {
    Reader::new().format(Format::Json).board(board.to_string().as_bytes()).and_then(fitted)
}

pub fn fitted(board: Board) -> Result<Board> {
    match [board.size(), board.width()] {
        _ if board.turn().is_some() => {
            Err(Error::Invalid("the playground does not show solutions fixed by a turn".into()))
        }
        [1..=LONGEST_SIDE, 1..=LONGEST_SIDE] => Ok(board),
        [rows, columns] => Err(Error::Limit(format!(
            "this board is {rows} by {columns}, and the playground takes sides of 1 to {LONGEST_SIDE}"
        ))),
    }
}

pub fn write(board: &Board) -> Result<Value> {
    Ok(board.to_text(Format::Json)?.parse().expect("the library writes sound JSON"))
}

pub fn pair(square: Square) -> [u32; 2] {
    [square.row + 1, square.column + 1]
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
    let clashes = queens.iter().flat_map(|&a| attackers(a).filter(move |&&b| a < b).map(move |&b| [a, b].map(pair)));
    Ok(json!({
        "board": write(board)?,
        "attacked": Vec::from_iter(squares.filter(|&square| attackers(square).next().is_some()).map(pair)),
        "clashes": Vec::from_iter(clashes),
        "conflict": board.conflict().map(|fault| fault.to_string()),
        "wanted": board.queens_wanted(),
        "backdrop": board.has_regions().then(|| bare(board)).transpose()?.map(|bare| bare.to_svg()),
    }))
}
