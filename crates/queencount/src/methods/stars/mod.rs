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
//! These are the code's own:
//!
//! | word | meaning |
//! |---|---|
//! | pass | one star, one group of q, and every set of even columns in a window (see `window`) |
//! | settled | The last few columns get their queens before the search, so that the bins in use fit the cache. |
//! | slab | as many of a job's Co as memory holds at once |
//! | rack | the strips of all the diagonals, for eight pairs |
//! | copy | A star of eight sets or fewer fills a vector with several copies of its seats, each on other pairs. |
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
use engine::Engine;
use fastrand::Rng;
use worker::Worker;

use crate::base::error::Result;
use crate::methods::plan::{Counted, Counter, Piece, Probe, Way};
use crate::methods::stars::plan::StarsPlan;
use crate::opencl::Device;
use crate::run::Stop;
use crate::simd::{Simd, StarsVector, Vectorized};

impl Counter for Worker<'_> {
    /// The sum of the values of the unit's jobs and their twins, a slab at a time.
    fn count(&mut self, unit: usize, way: Way, _: &Piece) -> Result<Counted> {
        let class = self.plan.class_of(unit);
        let (covers, chunks, mut rng) = (self.covers(class), self.chunks(class), Rng::with_seed(unit as u64));
        let list = self.plan.with_twins(covers.jobs(class, unit));
        let mut values = vec![0; list.len()];
        let checked = (rng.usize(..chunks.len()), rng.usize(..values.len()));
        for (chunk, co) in chunks.into_iter().enumerate() {
            let slab = &self.slab(class, co, way);
            for batch in self.batches(slab, &list) {
                for (job, value) in self.values(slab, &batch)?.into_iter().enumerate() {
                    values[batch.numbers[job]] += value;
                    if (chunk, batch.numbers[job]) == checked {
                        self.spot_check(slab, &batch.jobs, job, &mut rng)?;
                    }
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
        let [bytes, device_bytes] = memory::with_device(self.bytes);
        let processor = || simd.run(OnProcessor(Self { bytes, ..self }))?;
        let card = device::approved(device, Self { bytes: device_bytes, ..self }, processor)?;
        Ok(self.with(Box::new(card)))
    }

    fn processor<V: StarsVector>(self) -> Result<Box<dyn Engine + 'a>> {
        Ok(Box::new(processor::Processor::<V>::new(self.plan.n(), self.bytes, self.stop)?))
    }

    fn with(self, engine: Box<dyn Engine + 'a>) -> Box<dyn Counter + 'a> {
        Box::new(Worker::new(self.plan, engine, self.stop))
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
