//! Sequential Monte Carlo: weighted populations of partial placements, which can reach every solution.
//!
//! A *run* grows a population from the empty placement, and gives an unbiased estimate of the count, with one solution
//! drawn by weight. `rows` fills the wide part of a board, led by the `guide`. `tree` fills the rest, or all of a narrow
//! board, led by `beliefs`. Runs are independent. Their spread, and the squares that they leave `unseen`, tell whether
//! a `plan` is large enough.

mod beliefs;
mod guide;
mod plan;
mod rows;
mod tally;
#[cfg(test)]
mod tests;
mod tree;
mod unseen;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use fastrand::Rng;
use guide::Guide;
use plan::Plan;
use rows::Population;
pub(crate) use tally::Tally;
use tree::Tree;
use unseen::{SLIGHT, Unseen};

use super::free::Free;
use crate::base::error::{Error, Result};
use crate::board::Square;
use crate::run::{Pool, Stop, Watch};

/// The largest board.
pub(crate) const MAX_SIZE: usize = 10_000;

/// The runs that try a plan; and the widest spread, among those and among the later ones, whose tails can be trusted.
const TRIAL_RUNS: usize = 12;
const WIDEST_TRIAL: f64 = 0.5;
const WIDEST_SPREAD: f64 = 0.75;

/// The fewest runs that vouch for a plan. A board with narrow lines gets more, up to so many or so much work, since a
/// region of solutions that the guesses slight may show only as a rare, large estimate.
const LEAST_RUNS: usize = 40;
const AMPLE_RUNS: f64 = 400.0;
const AMPLE_WORK: f64 = 5e7;

pub(crate) struct Run {
    /// The natural log of the estimate.
    pub log: f64,
    /// The solution's queens, but for the given ones. There are none if the estimate is 0.
    pub queens: Vec<Square>,
}

/// The runs of one board, by a plan under which they agree.
pub(crate) struct Populations {
    guide: Guide,
    plan: Plan,
}

impl Populations {
    /// Tries ever larger plans, until one's runs agree for as long as it takes to have enough of them. `wanted` says how
    /// many that is, from those so far, if they are the work whose progress is shown.
    pub fn settle(
        free: Free,
        rng: &mut Rng,
        watch: &mut Watch,
        wanted: impl Fn(&Tally) -> Option<f64>,
    ) -> Result<(Self, Tally)> {
        let guide = Guide::new(free, watch)?;
        let (plans, mut has_found) = (plan::plans(&guide), false);
        let mut populations = Self { guide, plan: plans[0] };
        for plan in plans {
            populations.plan = plan;
            // The trial is thrown away, as choosing by it would bias the mean. A third barren is already too many.
            let trial =
                populations.tally(rng, watch, |tally| tally.runs == TRIAL_RUNS || 3 * tally.barren >= TRIAL_RUNS)?;
            has_found |= trial.barren < trial.runs;
            if trial.spread() <= WIDEST_TRIAL
                && let Some(tally) = populations.vouch(rng, watch, &wanted)?
            {
                return Ok((populations, tally));
            }
            watch.begin(0.0, None);
        }
        Err(Error::GaveUp(match has_found {
            true => {
                "the board is too narrow for random placements, which reach its solutions too unevenly to trust".into()
            }
            false => "random placements found no solution, as the board has none or is too narrow for them".into(),
        }))
    }

    /// Hands over runs in the order of their seeds, whatever the threads, until `take` has had enough.
    pub fn each_run(
        &self,
        rng: &mut Rng,
        watch: &mut Watch,
        mut take: impl FnMut(Run, &mut Watch) -> Result<bool>,
    ) -> Result<()> {
        let (pool, mut seeds) = (Pool::new(watch.options.thread_count()?), rng.fork());
        let tasks = (0..).map(move |index: usize| (index, seeds.fork()));
        let worker = || Ok(|(index, mut rng)| Ok((index, self.run(&mut rng, &pool.stop)?)));
        let (mut early, mut next, mut is_done) = (BTreeMap::new(), 0, false);
        pool.run(watch, tasks, worker, |result, watch| {
            early.extend(result);
            while let Some(run) = early.remove(&next).filter(|_| !is_done) {
                next += 1;
                is_done = take(run, watch)?;
            }
            Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }

    /// Takes the runs that are wanted, unless they prove the plan too small.
    fn vouch(&self, rng: &mut Rng, watch: &mut Watch, wanted: impl Fn(&Tally) -> Option<f64>) -> Result<Option<Tally>> {
        let (mut tally, mut unseen) = (Tally::EMPTY, Unseen::new(&self.guide.free));
        let ample = if unseen.is_empty() { 0.0 } else { (AMPLE_WORK / self.plan.work).min(AMPLE_RUNS) };
        let least = LEAST_RUNS.max(ample as usize);
        let take = |run: Run, tally: &mut Tally, unseen: &mut Unseen, watch: &mut Watch| {
            tally.add(run.log);
            unseen.see(&run.queens);
            if let Some(wanted) = wanted(tally).filter(|_| tally.runs >= 4) {
                watch.reach(tally.runs as f64 / wanted.max(least as f64));
            }
        };
        self.each_run(rng, watch, |run, watch| {
            take(run, &mut tally, &mut unseen, watch);
            Ok(tally.runs == least)
        })?;
        if tally.spread() > WIDEST_SPREAD {
            return Ok(None);
        }
        for square in unseen.take_suspects(rng) {
            unseen.expect(square, self.share_of(square, &tally, rng, watch)?);
        }
        let has_failed =
            |tally: &Tally, unseen: &Unseen| tally.spread() > WIDEST_SPREAD || unseen.is_overdue(tally.runs);
        let is_over = |tally: &Tally, unseen: &Unseen| {
            has_failed(tally, unseen) || unseen.is_empty() && wanted(tally).is_none_or(|runs| tally.runs as f64 >= runs)
        };
        if !is_over(&tally, &unseen) {
            self.each_run(rng, watch, |run, watch| {
                take(run, &mut tally, &mut unseen, watch);
                Ok(is_over(&tally, &unseen))
            })?;
        }
        Ok((!has_failed(&tally, &unseen)).then_some(tally))
    }

    /// The count with a queen on the square, by a guide of its own, as a share of the tally's.
    fn share_of(&self, square: Square, whole: &Tally, rng: &mut Rng, watch: &mut Watch) -> Result<f64> {
        let mut free = self.guide.free.clone();
        free.pin(square);
        let guide = Guide::new(free, watch)?;
        let plans = plan::plans(&guide);
        let plan = *plans.iter().find(|plan| 2.0 * plan.work >= self.plan.work).unwrap_or(&plans[0]);
        let share = |part: &Tally| (part.log_mean() - whole.log_mean()).exp();
        let is_enough = |part: &Tally| part.runs == TRIAL_RUNS || part.runs >= 2 && share(part) < SLIGHT / 2.0;
        Ok(share(&Self { guide, plan }.tally(rng, watch, is_enough)?))
    }

    fn tally(&self, rng: &mut Rng, watch: &mut Watch, is_enough: impl Fn(&Tally) -> bool) -> Result<Tally> {
        let mut tally = Tally::EMPTY;
        self.each_run(rng, watch, |run, _| {
            tally.add(run.log);
            Ok(is_enough(&tally))
        })?;
        Ok(tally)
    }

    pub fn run(&self, rng: &mut Rng, stop: &Stop) -> Result<Run> {
        let Plan { last, rows_size, tree_size, .. } = self.plan;
        let (mut population, mut tree) = (Population::new(&self.guide, rows_size), Tree::new(self.guide.n));
        population.fill(last, tree_size, rng, stop)?;
        for (root, (squares, weight)) in population.safe_squares().zip(&population.weights).enumerate() {
            stop.check()?;
            tree.add_root(root, &squares, last, population.scale + weight.ln(), rng);
        }
        tree.grow(tree_size, rng, stop)?;
        let queens = tree.drawn().map(|(root, last)| population.queens(root).chain(last).collect());
        Ok(Run { log: tree.total, queens: queens.unwrap_or_default() })
    }
}
