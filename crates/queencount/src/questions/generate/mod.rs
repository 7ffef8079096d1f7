//! Making puzzles that have exactly one solution.

mod regions;

pub use regions::{generate_regions, generate_regions_of};

use crate::base::error::{Error, Result};
use crate::board::{Board, Puzzle, Square};
use crate::methods::fewest::Fewest;
use crate::questions::{count, solve};
use crate::run::Watch;
use crate::run::options::Options;

const LARGEST: usize = 30;

/// A board of up to 30 rows whose given queens have exactly one completion, and would have more without any one of them.
///
/// The same [`Options::seed`] gives the same one; the default is 0.
///
/// ```
/// use queencount::Options;
///
/// let puzzle = queencount::generate(12, &Options::new().seed(1))?;
/// assert_eq!(queencount::count(&puzzle, &Options::new())?.solutions, 1);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn generate(n: usize, options: &Options) -> Result<Board> {
    let (mut watch, mut rng) = begin(n, LARGEST, "given queens", options)?;
    let (empty, seed) = (Board::new(n)?, rng.u64(..));
    let solution = watch.within(0.0, |options| solve::solve(&empty, &options.clone().seed(seed)))?;
    let mut order: Vec<Square> = solution.map_err(|why| Error::SelfCheck(why.to_string()))?.squares().collect();
    let mut puzzle = empty.with_queens(order.iter().copied())?;
    rng.shuffle(&mut order);
    // A queen that is needed stays so as others go, so one pass leaves none spare.
    for queen in order {
        let fewer = puzzle.with_only_queens(puzzle.queens().iter().copied().filter(|&other| other != queen).collect());
        if Fewest::of(Puzzle::new(&fewer.clone().with_blocked([queen])?)).find(Some(0), &mut watch)?.is_none() {
            puzzle = fewer;
        }
    }
    finish(puzzle, &mut watch)
}

fn begin(n: usize, largest: usize, what: &str, options: &Options) -> Result<(Watch, fastrand::Rng)> {
    options.thread_count()?;
    match n {
        0 | 2 | 3 => Err(Error::Invalid(format!("there is no puzzle of size {n}: choose 1, or 4 to {largest}"))),
        _ if n > largest => Err(Error::Limit(format!("N={n} is past the limit: puzzles of {what} go to N={largest}"))),
        _ => Ok((Watch::new(options), fastrand::Rng::with_seed(options.seed.unwrap_or(0)))),
    }
}

/// Counts the puzzle afresh.
fn finish(puzzle: Board, watch: &mut Watch) -> Result<Board> {
    match watch.within(0.0, |options| count::count(&puzzle, options))?.solutions {
        1 => Ok(puzzle),
        solutions => Err(Error::SelfCheck(format!("the puzzle that was made has {solutions} solutions"))),
    }
}
