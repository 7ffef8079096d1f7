//! Solutions drawn uniformly, with replacement: by `exact` ranks where the count is cheap, by the `chain` where the
//! board is `wide` throughout, and otherwise from `weighted` populations.

mod chain;
mod exact;
mod weighted;
mod wide;

use chain::Chain;
use weighted::Weighted;

use crate::base::error::{Error, Result};
use crate::board::{Board, Plain, Square};
use crate::count::choose::seconds_of;
use crate::methods::list::Method;
use crate::questions::short_count;
use crate::questions::solve::NoSolution;
use crate::questions::{count, list, solve};
use crate::run::Watch;
use crate::run::options::Options;
use crate::search::free::Free;
use crate::search::population::MAX_SIZE;

/// Samples are exact if the count is likely to take no longer than this. Costs are those of a Zen 3, so a processor that is twice as
/// fast still has all counts of ten seconds among them.
const CHEAP_SECONDS: f64 = 20.0;

/// A search may be far longer than it seems, so it is given up after so many seconds, or the exact search after so many nodes.
const OVERRUN_SECONDS: f64 = 40.0;
const CHEAP_NODES: f64 = 7e7;

/// The most queens that are drawn ahead.
const BATCH_QUEENS: usize = 4 << 20;

/// The iterator of [`sample`]. After an error it ends.
pub struct Samples {
    source: Source,
    left: u64,
    count: u64,
    rng: fastrand::Rng,
    watch: Watch,
}

enum Source {
    /// The board, its count, and the samples that are drawn but not yet handed out.
    Exact(Box<Board>, u128, Vec<Vec<Square>>),
    Chain(Box<Chain>),
    /// Likewise with the samples not yet handed out.
    Weighted(Box<Weighted>, Vec<Vec<u32>>),
}

/// Draws `count` solutions of a board of up to 10,000 rows, or proves that it has none.
///
/// They are exactly uniform and independent wherever the count takes under ten seconds, and for the queens' relatives, which
/// are always counted. Otherwise they are nearly so, and
/// [`Samples::is_exact`] says which. A board that is too narrow for that is [`Error::GaveUp`], here or from the iterator.
/// The same [`Options::seed`] gives the same ones, whatever the threads; the default is 0.
///
/// ```
/// use queencount::{Board, Options};
///
/// let samples = queencount::sample(&Board::new(8)?, 3, &Options::new().seed(1))?.expect("it has solutions");
/// assert!(samples.is_exact() && samples.count() == 3);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn sample(board: &Board, count: u64, options: &Options) -> Result<std::result::Result<Samples, NoSolution>> {
    if board.size() > MAX_SIZE {
        return Err(Error::Limit(format!(
            "samples take boards up to N={MAX_SIZE}, and this one has N={}",
            board.size()
        )));
    }
    let (mut watch, mut rng) = (Watch::new(options), fastrand::Rng::with_seed(options.seed.unwrap_or(0)));
    let start = match watch.within(0.0, |options| solve::solve(board, &options.clone().seed(rng.u64(..))))? {
        Ok(solution) => solution,
        Err(why) => return Ok(Err(why)),
    };
    let source = match (cheap_count(board, &mut watch)?, board.plain("Monte Carlo")) {
        (Some(total), _) => Source::Exact(Box::new(board.clone()), total, Vec::new()),
        (None, plain) => monte_carlo(plain?, start.columns().collect(), &mut rng, &mut watch)?,
    };
    Ok(Ok(Samples { source, left: count, count, rng, watch }))
}

/// A relative has no other way, so it is always counted.
fn cheap_count(board: &Board, watch: &mut Watch) -> Result<Option<u128>> {
    if let Ok(plain) = board.plain("Monte Carlo") {
        match seconds_of(board).filter(|offer| offer.1 <= CHEAP_SECONDS) {
            None => return Ok(None),
            Some((Method::Vector, _)) => return short_count::by_vector(board, OVERRUN_SECONDS, watch),
            Some((Method::Fewest, _)) => {
                return short_count::count(plain, &Free::new(plain, watch)?, CHEAP_NODES, watch);
            }
            Some(_) => {}
        }
    }
    watch.within(0.0, |options| count::count(board, options)).map(|count| Some(count.solutions))
}

/// From the solution `start`.
fn monte_carlo(board: Plain, start: Vec<u32>, rng: &mut fastrand::Rng, watch: &mut Watch) -> Result<Source> {
    let free = Free::new(board, watch)?;
    Ok(if wide::is_wide(&free, watch)? {
        Source::Chain(Box::new(Chain::new(board, start, rng, watch)?))
    } else {
        Source::Weighted(Box::new(Weighted::new(&board, free, rng, watch)?), Vec::new())
    })
}

impl Samples {
    /// Whether they are exactly uniform. The others are nearly uniform, and nearly independent.
    pub fn is_exact(&self) -> bool {
        matches!(self.source, Source::Exact(..))
    }

    /// The next sample's squares, in reading order. Unlike the iterator's columns, they serve for any board.
    pub fn next_squares(&mut self) -> Option<Result<Vec<Square>>> {
        let drawn = (self.left > 0).then(|| self.draw())?;
        self.left = if drawn.is_ok() { self.left - 1 } else { 0 };
        Some(drawn)
    }

    fn draw(&mut self) -> Result<Vec<Square>> {
        let share = 1.0 / self.count as f64;
        let batch = |board: &Board| self.left.min((BATCH_QUEENS / board.queens_wanted().max(1)) as u64);
        let squares = |columns: Vec<u32>| (0..).zip(columns).map(Square::from).collect();
        match &mut self.source {
            Source::Chain(chain) => {
                chain.next(&mut self.rng, &mut self.watch).map(squares).inspect(|_| self.watch.advance(share))
            }
            Source::Weighted(weighted, drawn) => {
                if drawn.is_empty() {
                    // Batches start small, so that the first samples come soon.
                    let len = batch(&weighted.board).min(1 + (self.count - self.left) / 4);
                    *drawn = weighted.draw(len as usize, share, &mut self.rng, &mut self.watch)?;
                }
                self.watch.poll().map(|()| squares(drawn.pop().expect("a batch is never empty")))
            }
            Source::Exact(board, total, drawn) => {
                if drawn.is_empty() {
                    let mut ranks: Vec<u128> = (0..batch(board)).map(|_| self.rng.u128(..*total)).collect();
                    ranks.sort_unstable();
                    exact::find(board, *total, &ranks, share, &mut self.watch, drawn)?;
                    self.rng.shuffle(drawn);
                }
                self.watch.poll().map(|()| drawn.pop().expect("each rank has its solution"))
            }
        }
    }
}

impl Iterator for Samples {
    type Item = Result<Vec<u32>>;

    fn next(&mut self) -> Option<Self::Item> {
        if matches!(&self.source, Source::Exact(board, ..) if !board.fills_rows()) {
            return (std::mem::take(&mut self.left) > 0).then(|| Err(list::needs_squares()));
        }
        Some(self.next_squares()?.map(|squares| squares.into_iter().map(|queen| queen.column).collect()))
    }
}
