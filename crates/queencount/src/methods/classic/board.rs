//! Backtracking with a table of attacked squares, one queen a row.
//!
//! Each square holds how many queens attack it. True and false would not do: two queens can attack one square, and
//! lifting one of them must leave it attacked. `mistaken` shows what happens otherwise.

use super::observer::{Observer, State, Step};
use crate::board::Open;

pub(super) fn count(board: &Open, observer: &mut impl Observer) -> u64 {
    fill(board, 0, &mut vec![0; board.size() * board.size()], observer)
}

fn fill(board: &Open, row: usize, attacks: &mut [u8], observer: &mut impl Observer) -> u64 {
    let size = board.size();
    if row == size || observer.halted() {
        return 1;
    }
    let mut solutions = 0;
    for column in 0..size {
        let square = board.square(row, column);
        if attacks[row * size + column] > 0 || !board.is_free(row, column) {
            observer.see(Step::Refuse(square), 1, State::Attacks(attacks));
            continue;
        }
        attacked_below(board, row, column, |index| attacks[index] += 1);
        observer.see(Step::Place(square), 1, State::Attacks(attacks));
        solutions += fill(board, row + 1, attacks, observer);
        attacked_below(board, row, column, |index| attacks[index] -= 1);
        observer.see(Step::Lift(square), 0, State::Attacks(attacks));
    }
    solutions
}

/// Visits the table's index of each square that this queen attacks in the rows still to fill.
#[inline]
fn attacked_below(board: &Open, row: usize, column: usize, mut visit: impl FnMut(usize)) {
    for below in row + 1..board.size() {
        let distance = board.rows[below] - board.rows[row];
        for other in 0..board.size() {
            if other == column || board.columns[other].abs_diff(board.columns[column]) == distance {
                visit(below * board.size() + other);
            }
        }
    }
}
