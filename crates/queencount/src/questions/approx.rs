//! The count by Monte Carlo, with a standard error, for boards past the exact methods.
//!
//! Zhang and Ma did this by simulated tempering. Here it is sequential Monte Carlo, whose runs are independent and each
//! unbiased, so the error is that of a plain mean. It checks the join and stars, so it must never use them.

use crate::base::error::{Error, Result};
use crate::board::Board;
use crate::questions::short_count;
use crate::run::options::Options;
use crate::run::{Stopwatch, Watch};
use crate::search::free::Free;
use crate::search::population::{MAX_SIZE, Populations};

/// A search of this many nodes costs no more than an estimate.
const CHEAP_NODES: f64 = 4e6;

/// A count and its standard error. It displays as `2.39e117 ± 0.02e117`, or if it is exact as `92 ± 0`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Approximation {
    /// The count's logarithm to base 10.
    pub log10: f64,
    /// One standard error, as a share of the count.
    pub relative_error: f64,
    /// The independent runs that it is the mean of. An exact count has none.
    pub runs: usize,
    /// The count itself, where a short search gave it.
    pub exact: Option<u128>,
}

impl std::fmt::Display for Approximation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(count) = self.exact {
            return write!(f, "{count} ± 0");
        }
        let exponent = (self.log10 + 1e-9).floor();
        let mantissa = 10f64.powf(self.log10 - exponent);
        let error = mantissa * self.relative_error;
        let digits = (1.0 - error.log10().floor()).clamp(1.0, 9.0) as usize;
        write!(f, "{mantissa:.digits$}e{exponent} ± {error:.digits$}e{exponent}")
    }
}

/// Estimates the count of a board of up to 10,000 rows, until its standard error is at most that share of it.
///
/// Where a search is short, the count is exact. The same [`Options::seed`] gives the same answer, whatever the threads;
/// the default is 0. Where it finds no solution, or its runs disagree too much for a true error, the result is
/// [`Error::GaveUp`], never a count of 0.
///
/// ```
/// use queencount::{Board, Options};
///
/// let about = queencount::approximate(&Board::new(16)?, 0.02, &Options::new())?;
/// assert!((10f64.powf(about.log10) / 14_772_512.0 - 1.0).abs() < 4.0 * about.relative_error);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn approximate(board: &Board, relative_error: f64, options: &Options) -> Result<Approximation> {
    let mut watch = Watch::new(options);
    match begin(board, relative_error, &mut watch)? {
        (_, Some(count)) => {
            Ok(Approximation { log10: (count as f64).log10(), relative_error: 0.0, runs: 0, exact: Some(count) })
        }
        (free, None) => monte_carlo(free, relative_error, &mut watch),
    }
}

/// For an estimate: the core seconds up to the fewest runs, how many more runs the error needs, and what makes them.
pub(super) fn trial(board: &Board, relative_error: f64, watch: &mut Watch) -> Result<(f64, f64, Option<Populations>)> {
    let (clock, mut rng) = (Stopwatch::start_for_process(), fastrand::Rng::with_seed(watch.options.seed.unwrap_or(0)));
    let (free, None) = begin(board, relative_error, watch)? else { return Ok((clock.seconds(), 0.0, None)) };
    let (populations, tally) = Populations::settle(free, &mut rng, watch, |_| None)?;
    let runs = (tally.spread() / relative_error).powi(2) - tally.runs as f64;
    Ok((clock.seconds(), runs.max(0.0), Some(populations)))
}

/// The free squares, and the count if a search is short.
fn begin(board: &Board, relative_error: f64, watch: &mut Watch) -> Result<(Free, Option<u128>)> {
    if board.size() > MAX_SIZE {
        return Err(Error::Limit(format!(
            "an approximate count takes boards up to N={MAX_SIZE}, and this one has N={}",
            board.size()
        )));
    } else if !(relative_error > 0.0 && relative_error.is_finite()) {
        return Err(Error::Invalid(format!(
            "the error to reach is a positive share, such as 0.01, not {relative_error}"
        )));
    }
    let none = || Error::GaveUp("there is no solution, so no count to estimate".into());
    watch.options.thread_count()?;
    let board = board.plain("an approximate count")?;
    let free = board.conflict().map_or_else(|| Free::new(board, watch), |_| Err(none()))?;
    match short_count::count(board, &free, CHEAP_NODES, watch)? {
        Some(0) => Err(none()),
        count => Ok((free, count)),
    }
}

fn monte_carlo(free: Free, relative_error: f64, watch: &mut Watch) -> Result<Approximation> {
    let mut rng = fastrand::Rng::with_seed(watch.options.seed.unwrap_or(0));
    let (_, tally) =
        Populations::settle(free, &mut rng, watch, |tally| Some((tally.spread() / relative_error).powi(2)))?;
    let log10 = tally.log_mean() / std::f64::consts::LN_10;
    Ok(Approximation { log10, relative_error: tally.error(), runs: tally.runs, exact: None })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_boards::{narrow_board, plain};

    /// These boards would be counted exactly, so this goes round the search.
    #[test]
    fn about_19_estimates_in_20_are_within_two_errors() {
        let empty = |n| Board::new(n).unwrap();
        let given = empty(16).with_queens([(0, 0)]).unwrap().with_blocked([(5, 7)]).unwrap();
        let mut within = 0;
        let narrow = narrow_board(18, 5, 18, &mut fastrand::Rng::with_seed(1));
        for (board, seeds) in [(empty(10), 48), (empty(13), 48), (empty(18), 48), (given, 48), (narrow, 8)] {
            let exact = crate::count(&board, &Options::new()).unwrap().solutions as f64;
            for seed in 0..seeds {
                let watch = &mut Watch::new(&Options::new().seed(seed));
                let about = monte_carlo(Free::new(plain(&board), watch).unwrap(), 0.03, watch).unwrap();
                assert!(about.relative_error > 0.0 && about.relative_error <= 0.03);
                within += usize::from((10f64.powf(about.log10) / exact - 1.0).abs() <= 2.0 * about.relative_error);
            }
        }
        assert!((180..=198).contains(&within), "{within} of 200");
    }
}
