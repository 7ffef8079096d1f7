//! Backtracking that remembers the used columns and each row's queen, and compares a new queen with every earlier one.
//!
//! Two squares share a diagonal when they are as many columns apart as they are rows apart.

use super::observer::{Observer, State, Step};
use crate::board::{Open, Square};

pub(super) fn count(board: &Open, observer: &mut impl Observer) -> u64 {
    fill(board, &mut Vec::new(), &mut vec![false; board.size()], observer)
}

fn fill(board: &Open, queens: &mut Vec<Square>, columns: &mut [bool], observer: &mut impl Observer) -> u64 {
    let row = queens.len();
    if row == board.size() || observer.halted() {
        return 1;
    }
    let mut solutions = 0;
    for column in 0..board.size() {
        let square = board.square(row, column);
        if columns[column] || !board.is_free(row, column) {
            observer.see(Step::Refuse(square), 1, State::Pairwise { columns, compared: 0 });
            continue;
        }
        let shares_diagonal = |queen: &Square| queen.column.abs_diff(square.column) == queen.row.abs_diff(square.row);
        if let Some(index) = queens.iter().position(shares_diagonal) {
            observer.see(Step::Refuse(square), index + 2, State::Pairwise { columns, compared: index + 1 });
            continue;
        }
        queens.push(square);
        columns[column] = true;
        observer.see(Step::Place(square), row + 1, State::Pairwise { columns, compared: row });
        solutions += fill(board, queens, columns, observer);
        queens.pop();
        columns[column] = false;
        observer.see(Step::Lift(square), 0, State::Pairwise { columns, compared: 0 });
    }
    solutions
}
