//! The count, and the counts by symmetry and by queens.

use crate::base::error::Result;
use crate::board::Board;
use crate::count::answer::{Count, Sums};
use crate::count::choose::Purpose;
use crate::count::plan::Units;
use crate::count::question::{Asked, Question};
use crate::run::Watch;
use crate::run::options::Options;

/// Counts the board's solutions.
///
/// It takes any board of up to 32 rows, larger boards with at most 64 open rows and something to narrow them, and any
/// of the queens' relatives.
///
/// ```
/// use queencount::{Board, Options};
///
/// assert_eq!(queencount::count(&Board::new(12)?, &Options::new())?.solutions, 14_200);
/// assert_eq!(queencount::count(&Board::new(8)?, &Options::new().unique(true))?.solutions, 12);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn count(board: &Board, options: &Options) -> Result<Count> {
    answer(board, Question::Count, options, |sums, watch| sums.count(watch))
}

/// Sorts the solutions into classes under the board's rotations and reflections. For each size of class that occurs,
/// smallest first, it gives that size and the number of its classes.
///
/// ```
/// use queencount::{Board, Options};
///
/// assert_eq!(queencount::count_by_symmetry(&Board::new(8)?, &Options::new())?, [(4, 1), (8, 11)]);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn count_by_symmetry(board: &Board, options: &Options) -> Result<Vec<(usize, u128)>> {
    answer(board, Question::BySymmetry, options, |sums, watch| sums.by_symmetry(watch))
}

/// The board's count for each number of queens, the given ones included, from 0 to the most that fit.
///
/// ```
/// use queencount::{Board, Options};
///
/// assert_eq!(queencount::count_by_queens(&Board::new(4)?, &Options::new())?, [1, 16, 44, 24, 2]);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn count_by_queens(board: &Board, options: &Options) -> Result<Vec<u128>> {
    answer(board, Question::ByQueens, options, |sums, watch| sums.by_queens(watch))
}

fn answer<T>(
    board: &Board,
    question: Question,
    options: &Options,
    finish: fn(Sums, &mut Watch) -> Result<T>,
) -> Result<T> {
    let (watch, asked) = (&mut Watch::new(options), Asked::new(question, options.unique)?);
    let units = Units::chosen(board, asked, Purpose::to_count(asked), watch)?;
    finish(Sums::new(&units, units.sums(watch)?), watch)
}
