//! A list of each row's column, in any format, as a placement or a board.

use super::settings::{Base, Found, Settings};
use super::source::{Source, refuse};
use crate::base::error::Result;
use crate::board::{MAX_SIZE, OFF_BOARD, OPEN, Placement, Square};

/// A row or a column as written, counted from 0.
#[inline]
pub(super) fn index(number: i32, base: Base) -> u32 {
    match number.saturating_sub(base.first()) {
        -1 => OPEN,
        index => u32::try_from(index).unwrap_or(OFF_BOARD),
    }
}

/// What is wanted of the list at `at`.
pub(super) fn found(source: &Source, settings: Settings, at: usize, list: Vec<i32>, base: Base) -> Result<Found> {
    let (n, columns): (_, Vec<u32>) = (list.len(), list.into_iter().map(|number| index(number, base)).collect());
    if n > MAX_SIZE {
        refuse!(source, at, "this list is past the limit of {MAX_SIZE} rows");
    } else if settings.wants_placements {
        return Ok(Found::Placement(Placement::of_columns(columns)));
    }
    let queens: Vec<Square> = (0..).zip(columns).filter(|&(_, column)| column != OPEN).map(Square::from).collect();
    let width = settings.sides.map_or(n, |sides| sides[1]);
    if let Some(queen) = queens.iter().find(|queen| queen.column as usize >= width) {
        let mut words = source.text[at..].split(|c: char| !c.is_ascii_digit() && !"-.".contains(c));
        let word = words.by_ref().filter(|word| !word.is_empty()).nth(queen.row as usize).unwrap_or(source.word(at));
        let hint = if word == "-1" { "; for columns that count from 0, use --base 0" } else { "" };
        let size = if width == n { format!("this list has {n} rows") } else { format!("there are {width} columns") };
        refuse!(source, source.offset(word), "{size}, so column {word} is off the board{hint}");
    }
    source.rectangle(at, [n, width])?.with_queens(queens).map(Found::Board)
}
