//! Counting by stars, for the largest boards.
//!
//! It adds up the same cells as the join, but counts most of a colour's placements without meeting them. Take two
//! queens off a placement, both from its quarter on even columns. What is left, a *pair*, is the same for many cells.
//! So a pass finds the pairs, bins them by their columns, and adds the two queens to a whole bin at once:
//!
//! ```text
//! 3 Q(N) = sum over the jobs, and over each one's cells, of  weight * B * W
//! B or W = sum over two squares x and y at peace, on the two rows that the cell adds to its star's core,
//!          of  popcount(safe[x] & safe[y])  in the bin of the cell's other columns
//! ```
//!
//! `safe[x]` has a bit for each pair that leaves x alone. `docs/algorithm.md` defines the words, and works an example.
//!
//! Each module imports only from those before it: `plan`, `tuning`, `quarter`, `search`, `settle`, `bins`, `window`, `fans`,
//! `seats`, `extend`, `pass`, `colour`, `engine`, `memory`, `processor`, `worker`, `timing`, `device`,
//! `contents`, `approach`.

mod approach;
mod bins;
mod colour;
mod contents;
mod device;
mod engine;
mod extend;
mod fans;
mod memory;
mod pass;
pub(super) mod plan;
mod processor;
mod quarter;
mod search;
mod seats;
mod settle;
mod timing;
mod tuning;
mod window;
mod worker;

pub(super) use approach::Stars;
use colour::Slab;
use engine::Engine;
use fastrand::Rng;
use worker::Worker;

use crate::base::error::Result;
use crate::methods::plan::{Counted, Counter, Piece, Probe, Way};
use crate::methods::stars::plan::{Job, StarsPlan};
use crate::opencl::Device;
use crate::run::Stop;
use crate::simd::{Simd, StarsVector, Vectorized};

impl Counter for Worker<'_> {
    /// The sum of the values of the unit's jobs and their twins, a slab at a time.
    fn count(&mut self, unit: usize, way: Way, _: &Piece) -> Result<Counted> {
        let class = self.plan.class_of(unit);
        let (covers, chunks, mut rng) = (self.plan.covers(class), self.chunks(class), Rng::with_seed(unit as u64));
        let jobs = self.plan.with_twins(covers.jobs(class, unit));
        let mut values = vec![0; jobs.len()];
        let checked = (rng.usize(..chunks.len()), rng.usize(..values.len()));
        for (i, co) in chunks.into_iter().enumerate() {
            let slab = &Slab::new(self.plan, class, co, way);
            for (j, (stars, is_twin)) in jobs.iter().enumerate() {
                let job = stars.each_ref();
                values[j] += if *is_twin { self.engine.twin_value(slab, job) } else { self.engine.value(slab, job) }?;
                if (i, j) == checked {
                    self.spot_check(slab, job, &mut rng)?;
                }
            }
        }
        Ok(Counted::of_jobs(&values))
    }

    fn time(&mut self, unit: usize, rng: &mut Rng) -> Result<Probe> {
        self.sample(unit, rng).map(Probe::alive)
    }

    fn bytes(&self) -> usize {
        self.engine.bytes()
    }
}

impl dyn Engine + '_ {
    /// The sum of weight * B * W over the job's cells in the slab. Black's passes make B, and white's make W.
    fn value(&mut self, slab: &Slab, job: Job) -> Result<u128> {
        self.prepare(slab, job)?;
        for (index, colour) in slab.colours.iter().enumerate() {
            self.count(slab, job, index, &colour.passes(job))?;
        }
        self.multiply(slab, job, 0..slab.co.len())
    }

    /// The same for the twin of the job that it holds, which shares some of the job's counts.
    fn twin_value(&mut self, slab: &Slab, twin: Job) -> Result<u128> {
        for (index, colour) in slab.colours.iter().enumerate() {
            let passes = colour.twin_passes(twin);
            if let Some(&(set, _)) = passes.last() {
                self.reset(index, (set + 1) * colour.windows.len())?;
                self.count(slab, twin, index, &passes)?;
            }
        }
        self.multiply(slab, twin, 0..slab.co.len())
    }
}

/// A counter that waits for its instruction set or its device.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub plan: &'a StarsPlan,
    pub bytes: usize,
    pub stop: &'a Stop,
}

impl<'a> Setup<'a> {
    /// The device must first match the processor, which uses `simd` for that.
    pub fn on_device(self, device: &Device, simd: Simd) -> Result<Box<dyn Counter + 'a>> {
        let card = device::approved(device, self.plan, self.stop, || simd.run(OnProcessor(self))?)?;
        Ok(self.with(Box::new(card)))
    }

    fn processor<V: StarsVector>(self) -> Result<Box<dyn Engine + 'a>> {
        Ok(Box::new(processor::Processor::<V>::new(self.plan.n(), self.bytes, self.stop)?))
    }

    fn with(self, engine: Box<dyn Engine + 'a>) -> Box<dyn Counter + 'a> {
        Box::new(Worker { plan: self.plan, engine, stop: self.stop })
    }
}

impl<'a> Vectorized for Setup<'a> {
    type Output = Result<Box<dyn Counter + 'a>>;

    fn run<V: StarsVector>(self) -> Self::Output {
        Ok(self.with(self.processor::<V>()?))
    }
}

#[derive(Clone, Copy)]
struct OnProcessor<'a>(Setup<'a>);

impl<'a> Vectorized for OnProcessor<'a> {
    type Output = Result<Box<dyn Engine + 'a>>;

    fn run<V: StarsVector>(self) -> Self::Output {
        self.0.processor::<V>()
    }
}

#[cfg(test)]
mod tests;
