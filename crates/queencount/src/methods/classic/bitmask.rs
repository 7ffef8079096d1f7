//! Backtracking with three bit masks: the columns of the present row that are attacked from above, and along each
//! diagonal. One row down, a diagonal is one column further over, so its mask just shifts.

use super::observer::{Observer, State, Step};
use crate::base::bits::ones;
use crate::board::{Open, Square};

pub(super) fn count(board: &Open, observer: &mut impl Observer) -> u64 {
    let free: Vec<u64> = (0..board.size()).map(|row| board.mask(row)).collect();
    if board.size() == board.n { fill(&free, 0, 0, 0, 0, observer) } else { fill_scattered(board, &free, observer) }
}

fn fill(free: &[u64], row: usize, columns: u64, rising: u64, falling: u64, observer: &mut impl Observer) -> u64 {
    if row == free.len() || observer.halted() {
        return 1;
    }
    let state = State::Masks { columns, rising, falling };
    observer.see(Step::Scan(row as u32), 1, state);
    let mut solutions = 0;
    for column in ones(free[row] & !(columns | rising | falling)) {
        let (square, bit) = (Square::new(row as u32, column as u32), 1 << column);
        let (columns, rising, falling) = (columns | bit, (rising | bit) >> 1, (falling | bit) << 1);
        observer.see(Step::Place(square), 0, State::Masks { columns, rising, falling });
        solutions += fill(free, row + 1, columns, rising, falling, observer);
        observer.see(Step::Lift(square), 0, state);
    }
    solutions
}

/// On a board wider than a word, the open rows and columns are scattered, and no shift follows a diagonal. Each row
/// that is left keeps a mask of its own instead.
fn fill_scattered(board: &Open, free: &[u64], observer: &impl Observer) -> u64 {
    let Some((&choices, below)) = free.split_first().filter(|_| !observer.halted()) else { return 1 };
    let row = board.size() - free.len();
    let solutions = |column: usize| {
        let narrowed: Vec<u64> =
            (row + 1..).zip(below).map(|(i, mask)| mask & !attacked(board, row, column, i)).collect();
        fill_scattered(board, &narrowed, observer)
    };
    ones(choices).map(solutions).sum()
}

/// The squares of another row that a queen at (i, j) attacks.
pub(super) fn attacked(board: &Open, i: usize, j: usize, row: usize) -> u64 {
    let (distance, column) = (board.rows[i].abs_diff(board.rows[row]), board.columns[j]);
    let diagonals = [column.wrapping_sub(distance), column + distance];
    diagonals.iter().filter_map(|to| board.columns.binary_search(to).ok()).fold(1 << j, |mask, k| mask | 1 << k)
}
