//! How many ways there are to place each number of queens.

use crate::base::error::Result;
use crate::board::Board;
use crate::questions::count::count;
use crate::run::Watch;
use crate::run::options::Options;

/// The board's count for each number of queens, the given ones included, from 0 to the most that fit.
///
/// ```
/// use queencount::{Board, Options};
///
/// assert_eq!(queencount::count_by_queens(&Board::new(4)?, &Options::new())?, [1, 16, 44, 24, 2]);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn count_by_queens(board: &Board, options: &Options) -> Result<Vec<u128>> {
    let (mut watch, given) = (Watch::new(options), board.queens().len());
    // This is where a board that is too large is refused.
    board.clone().placing(0)?;
    let (mut counts, usual) = (vec![0; given], board.rules.usual_queens());
    // The work is taken to follow a bell curve, with its top at five sixths of the usual number.
    let work = |queens: usize| (-(queens as f64 - usual as f64 * 5.0 / 6.0).powi(2) / 4.0).exp();
    let all: f64 = (0..=usual).map(work).sum();
    for queens in given.. {
        let board = board.clone().placing(queens)?;
        let count = watch.within(work(queens) / all, |inner| count(&board, &inner.clone().unique(options.unique)))?;
        counts.push(count.solutions);
        // Wherever some queens fit, so do those of an orbit fewer.
        if counts[given..].ends_with(&vec![0; board.rules.fixing().len()]) {
            break;
        }
    }
    counts.resize(counts.iter().rposition(|&count| count > 0).map_or(1, |last| last + 1), 0);
    Ok(counts)
}
