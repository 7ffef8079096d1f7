//! How many solutions have a queen on each square: by a search that gathers their heat, or where counts are far quicker than any
//! search, `one_by_one`.

mod gathered;
mod one_by_one;
mod picture;

use std::sync::Arc;

pub(super) use gathered::Gathered;

use crate::base::error::{Error, Result};
use crate::board::Board;
use crate::count::question::Total;
use crate::methods::colours::lines::MAX_N;
use crate::methods::list::Method;
use crate::questions::count;
use crate::run::Watch;
use crate::run::options::Options;

/// The answer has a number for every square.
const LARGEST: usize = 2000;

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
    if let Some(boards) = by_subtraction(board, options)? {
        return subtract(&boards, &mut watch);
    }
    let gathered = gathered(board, options)?;
    let total = watch.within(0.1, |options| count::count(board, options))?.solutions;
    let mut rows = vec![vec![0; board.width()]; board.size()];
    board.queens().iter().for_each(|queen| rows[queen.row as usize][queen.column as usize] = total);
    watch.within(0.9, |options| match gathered {
        _ if total == 0 => Ok(()),
        Some(gathered) => gathered.count_open_squares(board, total, &mut rows, &mut Watch::new(options)),
        None => one_by_one::count_open_squares(board, total, &mut rows, &mut Watch::new(options)),
    })?;
    let adds_up = |line: usize| {
        rows[line].iter().sum::<u128>() == total && rows.iter().map(|row| row[line]).sum::<u128>() == total
    };
    let queens: u128 = rows.iter().flatten().sum();
    match queens == total * board.queens_wanted() as u128 && (!board.is_plain() || (0..board.size()).all(adds_up)) {
        true => Ok(BySquare { rows, total }),
        false => Err(Error::SelfCheck(format!("the counts by square do not add up to those of {total} solutions"))),
    }
}

/// The boards of [`Total::by_subtraction`], where that is the way: the blocked squares leave no symmetry, and the search is not short.
pub(super) fn by_subtraction(board: &Board, options: &Options) -> Result<Option<Vec<Arc<Board>>>> {
    const SMALLEST: usize = 13;
    if options.asked_method()? != Method::Auto || !(SMALLEST..=MAX_N).contains(&board.size()) {
        return Ok(None);
    }
    let totals = Total::of(Arc::new(board.clone())).by_subtraction().filter(|_| board.symmetries().len() == 1);
    Ok(totals.map(|totals| totals.into_iter().map(|total| total.board).collect()))
}

fn subtract(boards: &[Arc<Board>], watch: &mut Watch) -> Result<BySquare> {
    let n = boards[0].size();
    let mut sum = BySquare { rows: vec![vec![0; n]; n], total: 0 };
    for board in boards {
        let term = watch.within(1.0 / boards.len() as f64, |options| count_by_square(board, options))?;
        // A partial sum may be below zero, but the last is not.
        let step = if board.queens().len() % 2 == 1 { u128::wrapping_sub } else { u128::wrapping_add };
        sum.total = step(sum.total, term.total);
        sum.rows.iter_mut().flatten().zip(term.rows.concat()).for_each(|(sum, heat)| *sum = step(*sum, heat));
    }
    Ok(sum)
}

/// Checks the limits, and gives the search if that is the way.
pub(super) fn gathered(board: &Board, options: &Options) -> Result<Option<Gathered>> {
    let n = board.size();
    if n > LARGEST {
        return Err(Error::Limit(format!("a count by square takes boards up to N={LARGEST}, and this one has N={n}")));
    }
    Gathered::chosen(board, options.asked_method()?)
}
