//! What a count would take here, from timing a sample of its real work.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::terms::Term;
use crate::base::error::Result;
use crate::board::Board;
use crate::colours::units::{SHARED_BYTES, Units};
use crate::questions::count::Prepared;
use crate::run::options::{Method, Options, cores};
use crate::run::{Pool, Watch};
use crate::search::classic;
use crate::search::fewest::Fewest;
use crate::search::vector::THREAD_BYTES;

/// The forecast for a count.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The seconds that one core, or one device, would take.
    pub core_seconds: f64,
    /// One standard error of the sample, as a share of `core_seconds`.
    pub relative_error: f64,
    /// The memory that the count would need, on all its threads.
    pub memory_bytes: u64,
    /// The method that it would use.
    pub method: Method,
    /// The threads that it would use.
    pub threads: usize,
    /// How many probes were timed.
    pub samples: usize,
}

impl Estimate {
    /// For one count and then another.
    fn then(self, next: Self) -> Self {
        let core_seconds = self.core_seconds + next.core_seconds;
        let error = (self.relative_error * self.core_seconds).hypot(next.relative_error * next.core_seconds);
        let (memory_bytes, samples) = (self.memory_bytes.max(next.memory_bytes), self.samples + next.samples);
        Self { core_seconds, relative_error: error / core_seconds, memory_bytes, samples, ..self }
    }
}

/// The longest that sampling takes, unless more of it will soon give the error that is wanted.
const USUAL_SECONDS: f64 = 50.0;
const WANTED_ERROR: f64 = 0.03;

/// Estimates [`count`](crate::count) with the same options. It answers within three minutes.
///
/// ```
/// use queencount::{Board, Options};
///
/// let estimate = queencount::estimate(&Board::new(14)?, &Options::new())?;
/// assert!(estimate.core_seconds > 0.0 && estimate.memory_bytes > 0);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn estimate(board: &Board, options: &Options) -> Result<Estimate> {
    estimate_within(board, options, USUAL_SECONDS)
}

fn estimate_within(board: &Board, options: &Options, seconds: f64) -> Result<Estimate> {
    let mut watch = Watch::new(options);
    let prepared = Prepared::choose(board, &mut watch)?;
    let (devices, set_up) = (options.devices.resolve()?.len(), watch.elapsed().as_secs_f64());
    let threads = if devices > 0 { devices } else { options.thread_count()? };
    let pool = Pool::new(threads.min(cores().max(devices)));
    let (mean, memory_bytes) = match &prepared {
        Prepared::Nothing(_) => (Mean::default(), SHARED_BYTES),
        Prepared::Vector(search) => {
            let worker = || {
                let mut probe = search.prober(options.simd, &pool.stop);
                Ok(move |_, seed| probe(seed))
            };
            (sample(&pool, &mut watch, seconds, worker)?, SHARED_BYTES + threads * THREAD_BYTES)
        }
        Prepared::Units(units) => by_units(units, &pool, &mut watch, seconds)?,
        Prepared::Terms(terms) => {
            let each = |term: &Term| {
                watch.within(term.share, |options| estimate_within(&term.board, options, seconds * term.share))
            };
            return terms.iter().map(each).reduce(|a, b| Ok(a?.then(b?))).expect("there is a term");
        }
        Prepared::Fewest(search) => (by_fewest(search, &pool, &mut watch, seconds)?, SHARED_BYTES),
        Prepared::Classic(open) | Prepared::Tiny(open) => {
            let worker = || Ok(|_, seed| classic::likely_seconds(open, prepared.method(options), seed, &pool.stop));
            (sample(&pool, &mut watch, seconds, worker)?, SHARED_BYTES)
        }
    };
    let method = prepared.method(options);
    let estimate = |mean: Mean, times: f64, set_up: f64| {
        let core_seconds = set_up + times * mean.value();
        let relative_error = times * mean.error() / core_seconds.max(1e-9);
        Estimate {
            core_seconds,
            relative_error,
            memory_bytes: memory_bytes as u64,
            method,
            threads,
            samples: mean.count,
        }
    };
    let Some(second) = prepared.second_way(board, options) else {
        return Ok(estimate(mean, if options.double_check { 2.0 } else { 1.0 }, set_up));
    };
    let pool = Pool::new(threads.min(cores()));
    let again = watch.within(0.0, |options| by_fewest(&second, &pool, &mut Watch::new(options), seconds))?;
    Ok(estimate(mean, 1.0, set_up).then(estimate(again, 1.0, 0.0)))
}

fn by_fewest(search: &Fewest, pool: &Pool, watch: &mut Watch, seconds: f64) -> Result<Mean> {
    let learned = search.warmed_up(watch)?;
    sample(pool, watch, seconds, || {
        let mut walker = learned.clone();
        Ok(move |_, seed| Ok(walker.likely_seconds(seed)))
    })
}

fn by_units(units: &Units, pool: &Pool, watch: &mut Watch, seconds: f64) -> Result<(Mean, usize)> {
    let (plan, resources) = (&units.plan, units.plan.resources(&watch.options)?);
    let (picker, peak) = (Picker::new(plan.strata(), watch.options.seed.unwrap_or(0)), AtomicUsize::new(0));
    if plan.len() == 0 {
        return Ok((Mean::default(), SHARED_BYTES));
    }
    let worker = || {
        let (mut counter, picker, peak) = (plan.counter(&resources, &pool.stop)?.0, &picker, &peak);
        Ok(move |index, seed| {
            let (unit, stands_for) = picker.pick(index);
            let seconds = counter.time(unit, &mut fastrand::Rng::with_seed(seed))?;
            peak.fetch_max(counter.bytes(), Ordering::Relaxed);
            Ok(seconds * stands_for)
        })
    };
    // A probe of stars is short, even on a record board.
    let longest = if plan.method() == Method::Stars && units.board.size() > 28 { 165.0 } else { seconds };
    let mean = sample(pool, watch, longest, worker)?;
    Ok((mean, SHARED_BYTES + resources.threads * peak.into_inner()))
}

/// Picks units in proportion to their likely work. Steps of the golden ratio keep every prefix of the sample spread
/// evenly over the layers and lists, so it is stratified wherever it stops.
struct Picker {
    strata: Vec<(Range<usize>, f64)>,
    /// The work up to the end of each.
    ends: Vec<f64>,
    offset: f64,
}

impl Picker {
    fn new(strata: Vec<(Range<usize>, f64)>, seed: u64) -> Self {
        let ends = strata.iter().scan(0.0, |sum, stratum| Some(*sum + stratum.1).inspect(|&end| *sum = end)).collect();
        Self { strata, ends, offset: fastrand::Rng::with_seed(seed).f64() }
    }

    /// A unit, and one over its chance.
    fn pick(&self, index: usize) -> (usize, f64) {
        const GOLDEN: f64 = 0.618_033_988_749_895;
        let last = self.ends.len() - 1;
        let point = (self.offset + index as f64 * GOLDEN).fract() * self.ends[last];
        let place = self.ends.partition_point(|&end| end <= point).min(last);
        let (units, work) = &self.strata[place];
        let from_end = ((self.ends[place] - point) / work * units.len() as f64) as usize;
        (units.end - 1 - from_end.min(units.len() - 1), units.len() as f64 * self.ends[last] / work)
    }
}

/// Averages probes, each of which takes its number and a seed and estimates the whole. It goes on for a twentieth of
/// the count's time, but no longer than `longest`. A probe that has begun is finished, or slow ones would be missed.
fn sample<P: FnMut(usize, u64) -> Result<f64>>(
    pool: &Pool,
    watch: &mut Watch,
    longest: f64,
    prober: impl Fn() -> Result<P> + Sync,
) -> Result<Mean> {
    const SHORTEST: f64 = 0.1;
    const FEWEST: usize = 4;
    let mut rng = fastrand::Rng::with_seed(watch.options.seed.unwrap_or(0));
    let (mut mean, enough) = (Mean::default(), crate::run::Stop::default());
    let tasks = (0..).take_while(|&index| index < FEWEST || !enough.is_raised()).map(move |index| (index, rng.u64(..)));
    let worker = || prober().map(|mut probe| move |(index, seed)| probe(index, seed));
    pool.run(watch, tasks, worker, |seconds, watch| {
        seconds.into_iter().for_each(|seconds| mean.add(seconds));
        let longest = if mean.count > 100 && mean.error() < WANTED_ERROR * mean.value() {
            USUAL_SECONDS.min(longest)
        } else {
            longest
        };
        let allowed = if mean.count == 0 { longest } else { (mean.value() / 20.0).clamp(SHORTEST, longest) };
        let fraction = watch.elapsed().as_secs_f64() / allowed;
        watch.reach(fraction);
        if fraction >= 1.0 {
            enough.raise();
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(mean)
}

#[derive(Default)]
struct Mean {
    count: usize,
    sum: f64,
    squares: f64,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        self.squares += value * value;
    }

    fn value(&self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    /// The standard error.
    fn error(&self) -> f64 {
        let count = self.count.max(2) as f64;
        ((self.squares / count - self.value().powi(2)).max(0.0) / (count - 1.0)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The units' true times are far from their likely work, which may cost precision but must not bias the mean.
    #[test]
    fn picked_units_give_the_true_total_within_the_stated_error() {
        let seconds = |unit: usize| (1 + unit * unit % 17) as f64;
        let truth: f64 = (0..1000).map(seconds).sum();
        for seed in 0..20 {
            let picker = Picker::new(vec![(0..10, 5.0), (10..700, 30.0), (700..1000, 65.0)], seed);
            let mut mean = Mean::default();
            (0..2000)
                .map(|index| picker.pick(index))
                .for_each(|(unit, stands_for)| mean.add(seconds(unit) * stands_for));
            assert!((mean.value() - truth).abs() < 2.0 * mean.error() && mean.error() < 0.04 * truth);
        }
    }

    #[test]
    fn the_work_of_a_stratum_is_that_of_its_units() {
        let board = Board::new(23).unwrap();
        for board in [board.clone(), board.with_blocked([(0, 1)]).unwrap()] {
            for units in [Method::Join, Method::Stars].map(|method| Units::with_method(&board, method).unwrap()) {
                let strata = units.plan.strata();
                assert!(strata.iter().flat_map(|stratum| stratum.0.clone()).eq(units.all()));
                assert!(strata.into_iter().all(|(range, work)| (units.work(range) / work - 1.0).abs() < 1e-9));
            }
        }
    }
}
