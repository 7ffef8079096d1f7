//! The one estimator. It times a sample of a plan's real work on this machine.

mod picker;
pub(crate) mod probes;

use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use picker::Picker;
use probes::{Mean, sample, unless_dead};

use super::choose::Purpose;
use super::plan::Units;
use super::question::Asked;
use super::resources::{Resources, SHARED_BYTES};
use super::run;
use crate::base::error::Result;
use crate::board::Board;
use crate::methods::list::Method;
use crate::methods::plan::{Plan, Probe};
use crate::run::options::{Options, cores};
use crate::run::{Pool, Stopwatch, Watch};

/// The forecast for a count.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The seconds that one core, or one device, would take. A core's are by the threads' own clocks, so they leave out
    /// the time that other programs take.
    pub core_seconds: f64,
    /// One standard error of the sample, as a share of `core_seconds`.
    pub relative_error: f64,
    /// The memory that the count would need, on all its threads.
    pub memory_bytes: u64,
    /// The method that would do most of it.
    pub method: Method,
    /// The threads that it would use.
    pub threads: usize,
    /// How many probes were timed.
    pub samples: usize,
}

impl Estimate {
    pub(crate) fn of(mean: &Mean, set_up: f64, bytes: usize, method: Method, threads: usize) -> Self {
        let core_seconds = set_up + mean.value();
        let relative_error = mean.error() / core_seconds.max(1e-9);
        Self { core_seconds, relative_error, memory_bytes: bytes as u64, method, threads, samples: mean.count }
    }

    pub(crate) fn times(self, times: f64) -> Self {
        Self { core_seconds: self.core_seconds * times, ..self }
    }

    /// For one count and then another.
    pub(crate) fn then(self, next: Self) -> Self {
        let core_seconds = self.core_seconds + next.core_seconds;
        let error = (self.relative_error * self.core_seconds).hypot(next.relative_error * next.core_seconds);
        let (memory_bytes, samples) = (self.memory_bytes.max(next.memory_bytes), self.samples + next.samples);
        let method = if next.core_seconds > self.core_seconds { next.method } else { self.method };
        Self { method, core_seconds, relative_error: error / core_seconds.max(1e-9), memory_bytes, samples, ..self }
    }
}

/// It samples for about so many `seconds` at the most, and each term for its share of them.
pub(crate) fn of_question(board: &Board, asked: Asked, options: &Options, seconds: f64) -> Result<Estimate> {
    let (watch, clock) = (&mut Watch::new(options), Stopwatch::start());
    let units = Units::chosen(board, asked, Purpose::to_count(asked), watch)?;
    let (method, threads) = (units.method(), units.main_term().resources(board.size(), options)?.threads);
    let mut all = Estimate::of(&Mean::default(), clock.seconds(), SHARED_BYTES, method, threads);
    for term in units.terms.iter().filter(|term| !term.units.is_empty()) {
        let share = term.weight() / units.whole_work();
        let seconds = term.plan.sampling_seconds().unwrap_or(seconds) * share.max(0.2 / units.terms.len() as f64);
        all =
            all.then(watch.within(share, |options| of_plan(&*term.plan, term.method, board.size(), options, seconds))?);
    }
    Ok(Estimate { method, ..all })
}

/// For a plan of a board of `n` rows, which has a unit.
pub(crate) fn of_plan(plan: &dyn Plan, method: Method, n: usize, options: &Options, seconds: f64) -> Result<Estimate> {
    let (resources, watch) = (Resources::new(method.approach(), n, options)?, &mut Watch::new(options));
    let pool = Pool::new(if resources.has_devices() { resources.threads } else { resources.threads.min(cores()) });
    let (picker, peak) = (Picker::new(plan.strata(), options.seed.unwrap_or(0)), AtomicUsize::new(0));
    let prober = || {
        let (mut counter, picker, peak) = (plan.counter(resources.take(), &pool.stop)?, &picker, &peak);
        Ok(move |index, seed| {
            let (unit, stands_for) = picker.pick(index);
            let probe = counter.time(unit, &mut Rng::with_seed(seed))?;
            peak.fetch_max(counter.bytes(), Ordering::Relaxed);
            Ok(Probe { seconds: probe.seconds * stands_for, ..probe })
        })
    };
    let mean = sample(&pool, watch, seconds, prober)?;
    let once = |watch: &mut Watch| {
        run::solutions(plan, &resources, &mut Watch::new(&watch.options.clone().double_check(false)))
    };
    let (mean, bytes) =
        (unless_dead(mean, watch, seconds, once)?, SHARED_BYTES + resources.threads * peak.into_inner());
    Ok(Estimate::of(&mean, 0.0, bytes, method, resources.threads).times(if options.double_check { 2.0 } else { 1.0 }))
}
