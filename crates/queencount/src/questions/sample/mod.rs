//! Solutions drawn uniformly, with replacement. Where the count is cheap they are exact: from the join's `cells`, by `ranks`, or by `throws`.
//! Otherwise they come from the `chain` where the board is `wide` throughout, and else from `weighted` populations.

mod cells;
mod chain;
mod ranks;
mod throws;
mod weighted;
mod wide;

use cells::ByCells;
use chain::Chain;
use throws::Throws;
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
    fills_rows: bool,
    /// The most samples to draw ahead, and those that are drawn but not yet handed out.
    batch: u64,
    drawn: Vec<Vec<Square>>,
    left: u64,
    count: u64,
    rng: fastrand::Rng,
    watch: Watch,
}

enum Source {
    Cells(Box<ByCells>),
    /// The board, and its count.
    Ranks(Box<Board>, u128),
    Throws(Box<Throws>),
    Chain(Box<Chain>),
    Weighted(Box<Weighted>),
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
    let source = match exact(board, count, &mut watch)? {
        Some(source) => source,
        None => monte_carlo(board.plain("Monte Carlo")?, start.columns().collect(), &mut rng, &mut watch)?,
    };
    let (fills_rows, batch) = (board.fills_rows(), (BATCH_QUEENS / board.queens_wanted().max(1)) as u64);
    Ok(Ok(Samples { source, fills_rows, batch, drawn: Vec::new(), left: count, count, rng, watch }))
}

/// An exact source, if the count is cheap. A relative has no other way, so it is always counted.
fn exact(board: &Board, samples: u64, watch: &mut Watch) -> Result<Option<Source>> {
    let by_ranks = |total: u128| Source::Ranks(Box::new(board.clone()), total);
    if let Ok(plain) = board.plain("Monte Carlo") {
        let roomier = cells::roomier(plain);
        let counted = roomier.as_ref().unwrap_or(board);
        match seconds_of(counted).filter(|offer| offer.1 <= CHEAP_SECONDS).map(|offer| offer.0) {
            None => return Ok(None),
            Some(method) if method == Method::Join || roomier.is_some() => {
                return Ok(Some(Source::Cells(Box::new(ByCells::new(board, counted.plain("join")?, watch)?))));
            }
            Some(Method::Vector) => return Ok(short_count::by_vector(board, OVERRUN_SECONDS, watch)?.map(by_ranks)),
            Some(Method::Fewest) => {
                return Ok(short_count::count(plain, &Free::new(plain, watch)?, CHEAP_NODES, watch)?.map(by_ranks));
            }
            Some(_) => {}
        }
    }
    let total = watch.within(0.0, |options| count::count(board, options))?.solutions;
    Ok(Some(
        Throws::new(board, total, samples).map_or_else(|| by_ranks(total), |throws| Source::Throws(Box::new(throws))),
    ))
}

/// From the solution `start`.
fn monte_carlo(board: Plain, start: Vec<u32>, rng: &mut fastrand::Rng, watch: &mut Watch) -> Result<Source> {
    let free = Free::new(board, watch)?;
    Ok(if wide::is_wide(&free, watch)? {
        Source::Chain(Box::new(Chain::new(board, start, rng, watch)?))
    } else {
        Source::Weighted(Box::new(Weighted::new(&board, free, rng, watch)?))
    })
}

impl Samples {
    /// Whether they are exactly uniform. The others are nearly uniform, and nearly independent.
    pub fn is_exact(&self) -> bool {
        matches!(self.source, Source::Cells(_) | Source::Ranks(..) | Source::Throws(_))
    }

    /// The next sample's squares, in reading order. Unlike the iterator's columns, they serve for any board.
    pub fn next_squares(&mut self) -> Option<Result<Vec<Square>>> {
        let drawn = (self.left > 0).then(|| self.draw())?;
        self.left = if drawn.is_ok() { self.left - 1 } else { 0 };
        Some(drawn)
    }

    fn draw(&mut self) -> Result<Vec<Square>> {
        loop {
            self.watch.poll()?;
            match self.drawn.pop() {
                Some(sample) => return Ok(sample),
                None => self.drawn = self.draw_batch()?,
            }
        }
    }

    fn draw_batch(&mut self) -> Result<Vec<Vec<Square>>> {
        let (len, share) = (self.left.min(self.batch), 1.0 / self.count as f64);
        let (rng, watch) = (&mut self.rng, &mut self.watch);
        let squares = |columns: Vec<u32>| (0..).zip(columns).map(Square::from).collect();
        match &mut self.source {
            Source::Cells(cells) => cells.draw(len, share, rng, watch),
            Source::Ranks(board, total) => {
                let (mut ranks, mut found) = (Vec::from_iter((0..len).map(|_| rng.u128(..*total))), Vec::new());
                ranks.sort_unstable();
                ranks::find(board, *total, &ranks, share, watch, &mut found)?;
                rng.shuffle(&mut found);
                Ok(found)
            }
            Source::Throws(throws) => {
                watch.advance(share);
                Ok(vec![throws.draw(rng)])
            }
            Source::Chain(chain) => {
                chain.next(rng, watch).map(|columns| vec![squares(columns)]).inspect(|_| watch.advance(share))
            }
            Source::Weighted(weighted) => {
                // Batches start small, so that the first samples come soon.
                let len = len.min(1 + (self.count - self.left) / 4);
                Ok(weighted.draw(len as usize, share, rng, watch)?.into_iter().map(squares).collect())
            }
        }
    }
}

impl Iterator for Samples {
    type Item = Result<Vec<u32>>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.fills_rows {
            return (std::mem::take(&mut self.left) > 0).then(|| Err(list::needs_squares()));
        }
        Some(self.next_squares()?.map(|squares| squares.into_iter().map(|queen| queen.column).collect()))
    }
}
