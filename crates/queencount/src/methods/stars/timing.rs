//! Times a unit by running one of its batches, or a sample of a job's passes.

use fastrand::Rng;

use super::colour::{Colour, Pass, Slab};
use super::tuning::WHOLE_JOBS_UP_TO;
use super::worker::{Batch, Worker};
use crate::base::error::Result;
use crate::methods::plan::Way;
use crate::run::Stopwatch;

impl<'a> Worker<'a> {
    /// An unbiased guess at the unit's seconds.
    pub fn sample(&mut self, unit: usize, rng: &mut Rng) -> Result<f64> {
        let clock = Stopwatch::start_on(self.engine.is_device());
        let class = self.plan.class_of(unit);
        let (covers, chunks) = (self.plan.covers(class), self.chunks(class));
        let covering = clock.seconds();
        let list = self.plan.with_twins(covers.jobs(class, unit));
        let slab = &Slab::new(self.plan, class, chunks[rng.usize(..chunks.len())], Way::Usual);
        let batches = self.batches(slab, &list);
        let with_twins: Vec<&[Batch]> = batches.chunk_by(|_, next| next.are_twins).collect();
        let picked = with_twins[rng.usize(..with_twins.len())];
        self.engine.prepare(slab, &picked[0].jobs)?;
        // A worker keeps the covers for all of a class's units, and the slab too if there is only one.
        let slabs = if chunks.len() == 1 { 1 } else { chunks.len() * class.units.len() };
        let set_up = (covering + (clock.seconds() - covering) * slabs as f64) / class.units.len() as f64;
        let seconds = if self.plan.n() <= WHOLE_JOBS_UP_TO || self.engine.is_device() {
            clock.time(|| picked.iter().try_for_each(|batch| self.values(slab, batch).map(drop)))?
        } else {
            // A job and its twin take similar times, so timing one leaves more of the sample for other jobs.
            picked.len() as f64 * self.likely_seconds(slab, &picked[rng.usize(..picked.len())], rng)?
        };
        Ok(set_up + seconds * (with_twins.len() * chunks.len()) as f64)
    }

    /// Runs one pass of each colour, and the product for one Co. The batch has one job.
    fn likely_seconds(&mut self, slab: &Slab<'a>, batch: &Batch, rng: &mut Rng) -> Result<f64> {
        let (clock, jobs, mut seconds) = (Stopwatch::start(), &batch.jobs, 0.0);
        let passes = if batch.are_twins { Colour::twin_passes } else { Colour::passes };
        for (index, colour) in slab.colours.iter().enumerate() {
            let passes: Vec<Pass> = passes(colour, jobs);
            let Some(places) = passes.last().map(|&last| colour.places(last).end) else { continue };
            // A pass takes about as long as its window has places, so the wide ones are picked more often.
            let place = rng.usize(..places);
            let pass = passes[passes.partition_point(|&pass| colour.places(pass).end <= place)];
            let chance = colour.places(pass).len() as f64 / places as f64;
            seconds += clock.time(|| self.engine.count(slab, jobs, index, &[pass]))? / chance;
        }
        let odd = rng.usize(..slab.co.len());
        Ok(seconds + clock.time(|| self.engine.multiply(slab, jobs, odd..odd + 1))? * slab.co.len() as f64)
    }
}
