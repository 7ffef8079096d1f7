//! How many solutions have a queen on each square: by the colour split where there are many, by a list where there are few, and
//! otherwise `one_by_one`.

mod one_by_one;
mod picture;

use crate::base::error::{Error, Result};
use crate::board::{Board, Puzzle};
use crate::questions::count::Prepared;
use crate::questions::{count, list};
use crate::run::Watch;
use crate::run::options::{Devices, Method, Options};
use crate::search::any::splits_well;
use crate::search::split::Split;

/// The answer has a number for every square.
const LARGEST: usize = 2000;

/// Up to this many solutions, listing them is faster than a count for each square.
const FEW: u128 = 50_000;

/// For each square, the solutions that have a queen on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BySquare {
    /// By row, then column.
    pub rows: Vec<Vec<u128>>,
    /// The number of solutions.
    pub total: u128,
}

/// Counts the solutions through each square, of any board up to N=2,000 that [`count`](crate::count) takes.
///
/// ```
/// use queencount::{Board, Options};
///
/// let by_square = queencount::count_by_square(&Board::new(8)?, &Options::new())?;
/// assert_eq!(by_square.rows[0], [4, 8, 16, 18, 18, 16, 8, 4]);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn count_by_square(board: &Board, options: &Options) -> Result<BySquare> {
    let mut watch = Watch::new(options);
    let split = split(board, &mut watch)?;
    let total = watch.within(0.02, |options| count::count(board, options))?.solutions;
    let mut rows = vec![vec![0; board.width()]; board.size()];
    board.queens().iter().for_each(|queen| rows[queen.row as usize][queen.column as usize] = total);
    match split {
        _ if total == 0 => {}
        Some(split) => {
            let (_, heat) = watch.within(0.98, |options| split.count_by_square(&mut Watch::new(options)))?;
            Puzzle::new(board)
                .squares
                .iter()
                .zip(heat)
                .for_each(|(at, heat)| rows[at.row as usize][at.column as usize] = heat);
        }
        None if total <= FEW => watch.within(0.98, |options| {
            let mut solutions = list::solutions(board, options)?;
            while let Some(queens) = solutions.next_squares()? {
                queens
                    .iter()
                    .filter(|&&at| !board.has_queen(at))
                    .for_each(|at| rows[at.row as usize][at.column as usize] += 1);
            }
            Ok(())
        })?,
        None => one_by_one::count_open_squares(board, total, &mut rows, &mut watch)?,
    }
    let adds_up = |line: usize| {
        rows[line].iter().sum::<u128>() == total && rows.iter().map(|row| row[line]).sum::<u128>() == total
    };
    let queens: u128 = rows.iter().flatten().sum();
    match queens == total * board.queens_wanted() as u128 && (!board.is_plain() || (0..board.size()).all(adds_up)) {
        true => Ok(BySquare { rows, total }),
        false => Err(Error::SelfCheck(format!("the counts by square do not add up to those of {total} solutions"))),
    }
}

/// Checks the limits, and gives the split if that is the way. Its rows must then add up to a count that is made apart.
pub(super) fn split(board: &Board, watch: &mut Watch) -> Result<Option<Split>> {
    let n = board.size();
    if n > LARGEST {
        return Err(Error::Limit(format!("a count by square takes boards up to N={LARGEST}, and this one has N={n}")));
    } else if matches!(Prepared::choose(board, watch)?, Prepared::Nothing(_)) {
        return Ok(None);
    }
    let (puzzle, method) = (Puzzle::new(board), watch.options.method);
    let is_open = method == Method::Auto && !watch.options.double_check && watch.options.devices == Devices::Cpu;
    let is_wanted = method == Method::Split && Split::takes(&puzzle) || is_open && splits_well(&puzzle, watch)?;
    Ok(is_wanted.then(|| Split::new(&puzzle, puzzle.symmetries(board), false)))
}
