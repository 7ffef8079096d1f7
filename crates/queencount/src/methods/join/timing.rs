//! Times a unit by running its set-up and a sample of its batches. It takes the same steps as a count.

use fastrand::Rng;

use super::tuning::TIMED_BATCHES;
use super::worker::{Fit, Laid, Request, Worker};
use crate::base::error::Result;
use crate::methods::join::plan::Unit;
use crate::run::Stopwatch;
use crate::simd::JoinVector;

impl<V: JoinVector> Worker<'_, V> {
    /// The seconds that the steps which it skips would have taken.
    pub fn sample(&mut self, unit: Unit, rng: &mut Rng) -> Result<f64> {
        match self.lay_out(unit)? {
            Fit::Cut(units) => {
                some(&units, 1, |unit| unit.cells() as f64, rng, |unit, rng| self.sample(unit.clone(), rng))
            }
            Fit::Whole(laid) => {
                let skipped = laid.colours().iter().map(|colour| self.sample_pass(&laid, colour, rng)).sum();
                self.multiply(&laid).and(skipped)
            }
        }
    }

    fn sample_pass(&mut self, laid: &Laid, request: &Request, rng: &mut Rng) -> Result<f64> {
        match self.hold(laid, request)? {
            Fit::Cut(requests) => {
                let work = |request: &Request| request.extent.work(&laid.layouts[request.colour]);
                some(&requests, 1, work, rng, |request, rng| self.sample_pass(laid, request, rng))
            }
            Fit::Whole(bucketed) => some(
                &bucketed.batches,
                TIMED_BATCHES,
                |batch| batch.work(&bucketed.pass),
                rng,
                |batch, _| self.stream(&bucketed, batch).map(|()| 0.0),
            ),
        }
    }
}

/// Runs about `kept` of the tasks, evenly spaced by their likely `work`. Like each task, it returns the seconds skipped.
fn some<T>(
    tasks: &[T],
    kept: usize,
    work: impl Fn(&T) -> f64,
    rng: &mut Rng,
    mut run: impl FnMut(&T, &mut Rng) -> Result<f64>,
) -> Result<f64> {
    let spacing = tasks.iter().map(&work).sum::<f64>() / kept as f64;
    let (mut position, mut skipped) = (rng.f64(), 0.0);
    for task in tasks {
        let chance = if tasks.len() > kept { (work(task) / spacing).min(1.0) } else { 1.0 };
        position += chance;
        if position >= 1.0 {
            position -= 1.0;
            let start = Stopwatch::start();
            let (within, spent) = (run(task, rng)?, start.seconds());
            skipped += (spent + within) / chance - spent;
        }
    }
    Ok(skipped)
}
