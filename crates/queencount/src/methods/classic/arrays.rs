//! Backtracking with three arrays: one for columns, and one of length 2N - 1 for each direction of diagonal.
//!
//! Along a `/` diagonal, row + column stays the same. Along a `\` diagonal, row - column does, and adding N - 1 keeps
//! it from going below zero. No two queens ever share a line, so here true and false are enough.

use super::observer::{Observer, State, Step};
use crate::board::Open;

pub(super) struct Lines {
    columns: Vec<bool>,
    sums: Vec<bool>,
    differences: Vec<bool>,
}

pub(super) fn count(board: &Open, observer: &mut impl Observer) -> u64 {
    let diagonals = vec![false; (2 * board.n).saturating_sub(1)];
    let mut lines = Lines { columns: vec![false; board.size()], sums: diagonals.clone(), differences: diagonals };
    fill(board, 0, &mut lines, observer)
}

fn fill(board: &Open, row: usize, lines: &mut Lines, observer: &mut impl Observer) -> u64 {
    if row == board.size() || observer.halted() {
        return 1;
    }
    let mut solutions = 0;
    for column in 0..board.size() {
        let square = board.square(row, column);
        let (sum, difference) = (square.sum(), square.difference(board.n));
        if lines.columns[column] || lines.sums[sum] || lines.differences[difference] || !board.is_free(row, column) {
            // The test stops at the first array that says no.
            let checks = if lines.columns[column] { 1 } else { 3 - usize::from(lines.sums[sum]) };
            observer.see(Step::Refuse(square), checks, lines.state());
            continue;
        }
        (lines.columns[column], lines.sums[sum], lines.differences[difference]) = (true, true, true);
        observer.see(Step::Place(square), 3, lines.state());
        solutions += fill(board, row + 1, lines, observer);
        (lines.columns[column], lines.sums[sum], lines.differences[difference]) = (false, false, false);
        observer.see(Step::Lift(square), 0, lines.state());
    }
    solutions
}

impl Lines {
    fn state(&self) -> State<'_> {
        State::Arrays { columns: &self.columns, sums: &self.sums, differences: &self.differences }
    }
}
