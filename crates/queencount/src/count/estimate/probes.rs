//! The mean of timed probes.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::methods::plan::Probe;
use crate::run::{Pool, Stopwatch, Watch};

/// The longest that sampling takes, unless more of it will soon give the error that is wanted.
pub(crate) const USUAL_SECONDS: f64 = 50.0;
const WANTED_ERROR: f64 = 0.03;

/// Averages probes, each of which takes its number and a seed and estimates the whole. It goes on for a twentieth of
/// the count's time, but no longer than `longest`. A probe that has begun is finished, or slow ones would be missed.
pub(crate) fn sample<P: FnMut(usize, u64) -> Result<Probe>>(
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
    pool.run(watch, tasks, worker, |probe, watch| {
        probe.into_iter().for_each(|probe| mean.add(probe));
        let longest = if mean.count > 100 && mean.error() < WANTED_ERROR * mean.value() {
            USUAL_SECONDS.min(longest)
        } else {
            longest
        };
        let allowed = if mean.count == 0 { longest } else { (mean.value() / 20.0).max(SHORTEST).min(longest) };
        let fraction = watch.elapsed().as_secs_f64() / allowed;
        watch.reach(fraction);
        if fraction >= 1.0 {
            enough.raise();
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(mean)
}

/// Probes that nearly all die say little, as a narrow top may hide any amount of work below it. The
/// `whole` search is then tried for a short while. If it does not end, there is no estimate.
pub(crate) fn unless_dead(
    mut mean: Mean,
    watch: &mut Watch,
    longest: f64,
    whole: impl FnOnce(&mut Watch) -> Result<u128>,
) -> Result<Mean> {
    const LEAST_SHARE_ALIVE: f64 = 0.05;
    // Where the search is too long to try, so many living probes will do, whatever their share.
    const MANY_ALIVE: usize = 30;
    const SHORTEST_TRY: f64 = 3.0;
    let worth_trying = Some(3.0 * mean.value()).filter(|&seconds| seconds <= longest);
    if mean.alive as f64 >= LEAST_SHARE_ALIVE * mean.count as f64 || worth_trying.is_none() && mean.alive >= MANY_ALIVE
    {
        return Ok(mean);
    }
    let seconds = worth_trying.unwrap_or(0.0).max(SHORTEST_TRY);
    let (limit, clock) = (Duration::from_secs_f64(seconds), Stopwatch::start_for_process());
    let tried = watch.within(0.0, |options| {
        whole(&mut Watch::new(&options.clone().timeout(options.timeout.map_or(limit, |left| left.min(limit)))))
    });
    if let Err(Error::TimedOut) = tried {
        // It may be the caller's own time that ran out.
        watch.poll()?;
        return Err(Error::GaveUp(format!(
            "there is no estimate: {} of {} random probes met a dead end, and the search did not end within {seconds:.0} s",
            mean.count - mean.alive,
            mean.count
        )));
    }
    let seconds = tried.map(|_| clock.seconds())?;
    (mean.sum, mean.squares) = (seconds * mean.count as f64, seconds * seconds * mean.count as f64);
    Ok(mean)
}

#[derive(Default)]
pub(crate) struct Mean {
    pub count: usize,
    alive: usize,
    sum: f64,
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, Probe { seconds, has_died }: Probe) {
        self.count += 1;
        self.alive += usize::from(!has_died);
        self.sum += seconds;
        self.squares += seconds * seconds;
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
