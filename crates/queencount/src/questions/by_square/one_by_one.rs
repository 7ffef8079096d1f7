//! A count with one more given queen for each square. Squares that a symmetry maps onto each other share one count. On a plain
//! board every row and column adds up to the total, which gives its last square free.

use crate::base::error::Result;
use crate::board::{Board, Puzzle, Square, Symmetry};
use crate::count::choose::seconds_of;
use crate::methods::problem::Form;
use crate::questions::count;
use crate::run::Watch;

/// Whether it is likely to take less than so many seconds. Finding out takes a while, so a search that is quick is not questioned.
pub(super) fn is_within(board: &Board, form: &Form, seconds: f64) -> bool {
    const SECONDS_TO_CHOOSE: f64 = 1e-3;
    let squares = &form.puzzle.squares;
    let counts = squares.len().div_ceil(form.symmetries.len()) as f64;
    let one = || seconds_of(&board.clone().with_queens([*squares.get(squares.len() / 3)?]).ok()?);
    counts * SECONDS_TO_CHOOSE < seconds && one().is_some_and(|one| counts * (one.1 + SECONDS_TO_CHOOSE) < seconds)
}

pub(super) fn count_open_squares(board: &Board, total: u128, rows: &mut [Vec<u128>], watch: &mut Watch) -> Result<()> {
    if board.is_empty_torus() {
        let each = total * board.queens_wanted() as u128 / (board.size() as u128).pow(2);
        rows.iter_mut().for_each(|row| row.fill(each));
        return Ok(());
    }
    let (symmetries, mut unknown) = (board.symmetries(), Puzzle::new(board).squares);
    let images =
        |square: Square| symmetries.iter().map(move |symmetry: &Symmetry| board.rules.image(square, *symmetry));
    // A queen that some symmetry fixes leaves a board that is quicker to count, so those are not the ones to get free.
    // Nor are the inner ones, whose queens attack the most.
    let inwards = |line: u32, side: usize| line.min(side as u32 - 1 - line);
    unknown.sort_by_cached_key(|&square| {
        (
            images(square).filter(|&image| image == square).count(),
            inwards(square.row, board.size()).min(inwards(square.column, board.width())),
        )
    });
    let each = 1.0 / unknown.len() as f64;
    while let Some(&last) = unknown.last() {
        let is_last_of = |square: Square, on_line: &dyn Fn(&Square) -> bool| {
            let mut left = unknown.iter().filter(|other| on_line(other));
            left.clone().all(|&other| images(square).any(|image| image == other)).then(|| left.by_ref().count() as u128)
        };
        let free = unknown.iter().filter(|_| board.is_plain()).find_map(|&square| {
            let (row, column) = (square.row as usize, square.column as usize);
            let by_row =
                is_last_of(square, &|other| other.row == square.row).map(|left| (rows[row].iter().sum::<u128>(), left));
            let by_column = || {
                is_last_of(square, &|other| other.column == square.column)
                    .map(|left| (rows.iter().map(|row| row[column]).sum(), left))
            };
            by_row.or_else(by_column).map(|(known, left)| (square, total.saturating_sub(known) / left))
        });
        let (square, count) = match free {
            Some(free) => free,
            None => (
                last,
                watch.within(each, |options| count::count(&board.clone().with_queens([last])?, options))?.solutions,
            ),
        };
        images(square).for_each(|image| rows[image.row as usize][image.column as usize] = count);
        let before = unknown.len();
        unknown.retain(|&other| images(square).all(|image| image != other));
        watch.advance(each * (before - unknown.len() - usize::from(free.is_none())) as f64);
    }
    Ok(())
}
