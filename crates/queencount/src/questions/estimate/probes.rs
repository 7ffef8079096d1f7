//! The mean of timed probes.

use std::ops::ControlFlow;

use crate::base::error::Result;
use crate::run::{Pool, Watch};

/// The longest that sampling takes, unless more of it will soon give the error that is wanted.
pub(super) const USUAL_SECONDS: f64 = 50.0;
const WANTED_ERROR: f64 = 0.03;

/// Averages probes, each of which takes its number and a seed and estimates the whole. It goes on for a twentieth of
/// the count's time, but no longer than `longest`. A probe that has begun is finished, or slow ones would be missed.
pub(super) fn sample<P: FnMut(usize, u64) -> Result<f64>>(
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
pub(super) struct Mean {
    pub count: usize,
    sum: f64,
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        self.squares += value * value;
    }

    pub fn value(&self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    /// The standard error.
    pub fn error(&self) -> f64 {
        let count = self.count.max(2) as f64;
        ((self.squares / count - self.value().powi(2)).max(0.0) / (count - 1.0)).sqrt()
    }
}
