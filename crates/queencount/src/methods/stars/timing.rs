//! Times a unit by running one of its jobs, or a sample of that job's passes.

use fastrand::Rng;

use super::colour::{Colour, Slab};
use super::tuning::WHOLE_JOBS_UP_TO;
use super::worker::Worker;
use crate::base::error::Result;
use crate::methods::plan::Way;
use crate::methods::stars::plan::Job;
use crate::run::Stopwatch;

type Passes<'a> = fn(&Colour<'a>, Job) -> Vec<(usize, usize)>;

impl<'a> Worker<'a> {
    /// An unbiased guess at the unit's seconds.
    pub fn sample(&mut self, unit: usize, rng: &mut Rng) -> Result<f64> {
        let clock = Stopwatch::start_on(self.engine.is_device());
        let class = self.plan.class_of(unit);
        let (covers, chunks) = (self.plan.covers(class), self.chunks(class));
        let jobs: Vec<Job> = covers.jobs(class, unit).collect();
        let (job, co) = (jobs[rng.usize(..jobs.len())], chunks[rng.usize(..chunks.len())]);
        let slab = &Slab::new(self.plan, class, co, Way::Usual);
        self.engine.prepare(slab, job)?;
        let (set_up, twin) = (clock.seconds(), self.plan.twin(job));
        let twin = twin.as_ref().map(<[_; 2]>::each_ref);
        let seconds = match twin {
            _ if self.plan.n() <= WHOLE_JOBS_UP_TO || self.engine.is_device() => clock.time(|| {
                self.engine.value(slab, job)?;
                twin.map(|twin| self.engine.twin_value(slab, twin)).transpose()
            })?,
            // The two take similar times, so timing one leaves more of the sample for other jobs.
            Some(twin) if rng.bool() => 2.0 * self.likely_seconds(slab, twin, Colour::twin_passes, rng)?,
            Some(_) => 2.0 * self.likely_seconds(slab, job, Colour::passes, rng)?,
            None => self.likely_seconds(slab, job, Colour::passes, rng)?,
        };
        Ok(set_up + seconds * (jobs.len() * chunks.len()) as f64)
    }

    /// Runs one of each colour's `passes`, and the product for one Co.
    fn likely_seconds(&mut self, slab: &Slab<'a>, job: Job, passes: Passes<'a>, rng: &mut Rng) -> Result<f64> {
        let (clock, mut seconds) = (Stopwatch::start(), 0.0);
        for (index, colour) in slab.colours.iter().enumerate() {
            let (windows, Some(&(last_set, _))) = (&colour.windows, passes(colour, job).last()) else { continue };
            // A pass takes about as long as its window has places, so the wide ones are picked more often.
            let places = (last_set + 1) * windows.len();
            let place = rng.usize(..places);
            let window = windows.windows.partition_point(|window| window.places.end <= place % windows.len());
            let chance = windows.windows[window].places.len() as f64 / places as f64;
            seconds += clock.time(|| self.engine.count(slab, job, index, &[(place / windows.len(), window)]))? / chance;
        }
        let odd = rng.usize(..slab.co.len());
        Ok(seconds + clock.time(|| self.engine.multiply(slab, job, odd..odd + 1))? * slab.co.len() as f64)
    }
}
