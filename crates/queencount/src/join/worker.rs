//! Computes units: cuts each into parts that fit memory, and sets each part up.
//!
//! A part holds the p of both colours, for a block of rows of one parity. The rows of the other parity stream by.

use std::time::Instant;

use super::buckets::{self, Buckets};
use super::cells::{self, MAX_GROUPS};
use super::cost::{Kernel, Model, Sample};
use super::memory::Budget;
use super::part::Part;
use super::plan::Plan;
use super::quarter::Colour;
use super::sampler::Sampler;
use super::sieve::Sieve;
use super::stream::{Bench, Stream};
use super::worth::{Factors, Worth};
use crate::run::Stop;
use crate::simd::{Vector, Vectorized};
use crate::{Result, Simd};

/// The hits kernel gains from more q at once, until their worth is this large.
const BATCH_BYTES: usize = 48 << 20;

/// One thread's state.
pub(crate) struct Worker<'a> {
    plan: &'a Plan,
    simd: Simd,
    budget: Budget,
    batch_bytes: usize,
    stop: &'a Stop,
    /// For the lighter colour, then the crowded one.
    buckets: [Buckets; 2],
    pub(super) bench: Bench,
    /// The most that a part has asked of the budget.
    pub peak_bytes: usize,
    /// What the records of each colour, the worth and the cells now take.
    buffer_bytes: [usize; 4],
    /// Tests name the crowded colour's kernel and the depth of the filter.
    #[cfg(test)]
    pub(super) forced: Option<(Kernel, usize)>,
}

/// One unit, waiting for its vector type.
pub(super) struct Job<'a, 'b> {
    pub worker: &'a mut Worker<'b>,
    pub unit: usize,
    pub sampler: &'a mut Sampler,
}

impl Vectorized for Job<'_, '_> {
    type Output = Result<u128>;

    fn run<V: Vector>(self) -> Result<u128> {
        self.worker.part::<V>(self.worker.plan.part(self.unit), self.sampler)
    }
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan, simd: Simd, budget: Budget, stop: &'a Stop) -> Result<Self> {
        Ok(Self {
            plan,
            simd,
            budget,
            // On a small board, first touching that much memory would take longer than the count.
            batch_bytes: BATCH_BYTES >> (2 * 19usize.saturating_sub(plan.n())).min(16),
            stop,
            buckets: Default::default(),
            bench: Bench::new(budget.items)?,
            peak_bytes: 0,
            buffer_bytes: [0; 4],
            #[cfg(test)]
            forced: None,
        })
    }

    /// The unit's value: three times its share of the count.
    pub fn count(&mut self, unit: usize) -> Result<u128> {
        self.simd.run(Job { worker: self, unit, sampler: &mut Sampler::default() })?
    }

    /// The seconds that the unit would take, from running its set-up and a sample of its work.
    pub fn time(&mut self, unit: usize, seed: u64) -> Result<f64> {
        let (start, mut sampler) = (Instant::now(), Sampler::seeded(seed));
        self.simd.run(Job { worker: self, unit, sampler: &mut sampler })??;
        Ok(start.elapsed().as_secs_f64() + sampler.skipped_seconds)
    }

    fn part<V: Vector>(&mut self, mut part: Part, sampler: &mut Sampler) -> Result<u128> {
        part.drop_cramped_sets();
        if part.is_empty() {
            return Ok(0);
        }
        // Sets of like moment have groups of like size, which fill the lanes evenly.
        part.ce.sort_by_key(|set| set.moment);
        part.co.sort_by_key(|set| set.moment);
        let crowded = part.white_is_crowded();
        let colours = [!crowded, crowded].map(|white| Colour::new(&self.plan.board, &part, white));
        let samples = colours.each_ref().map(|colour| Sample::new::<V>(&colour.p, &mut self.bench.scratch));

        // A sample tells whether the part is likely to fit, before any time goes into measuring it.
        let (worth_bytes, streamed) = (Worth::bytes::<V>(&part), colours[0].q.rows.len());
        let most = self.batch_bytes.min(self.budget.part_bytes / 4) / worth_bytes;
        let batch = streamed.div_ceil(streamed.div_ceil(most.max(1)));
        let groups = colours[0].p.groups().max(colours[1].p.groups());
        let likely = |i: usize| samples[i].mean as usize * colours[i].p.groups() * 2 * buckets::stride(&colours[i].p);
        let likely_bytes = batch * worth_bytes + cells::bytes::<V>(groups) + (likely(0) + likely(1)) / 8 * 9;
        let pieces = likely_bytes.div_ceil(self.budget.part_bytes).max(groups.div_ceil(MAX_GROUPS));
        if let Some(total) = self.in_pieces::<V>(&part, pieces, sampler)? {
            return Ok(total);
        }

        let models = [0, 1].map(|i| self.model::<V>(&colours[i], &samples[i], i == 1, batch));
        let batch = if models[1].kernel == Kernel::Hits { batch } else { 1 };
        let factors = &Factors::new(&part, &self.plan.weights, part.held_parity() == usize::from(!crowded));
        let wanted = [false, true].map(|crowded| move |held, set| factors.wants_p(crowded, held, set));
        let mut needs = [0, 0, batch * worth_bytes, cells::bytes::<V>(groups)];
        for i in 0..2 {
            needs[i] = self.buckets[i].measure::<V>(
                &colours[i],
                models[i].depth,
                &wanted[i],
                &mut self.bench.scratch,
                self.stop,
            )?;
        }
        let bytes: usize = needs.iter().sum();
        if let Some(total) = self.in_pieces::<V>(&part, bytes.div_ceil(self.budget.part_bytes), sampler)? {
            return Ok(total);
        }
        self.make_room(needs)?;
        for i in 0..2 {
            self.buckets[i].fill::<V>(&colours[i], &wanted[i], &mut self.bench.scratch, self.stop)?;
        }
        self.bench.lanes.cells.prepare::<V>(groups);
        self.bench.worth.prepare::<V>(factors, batch)?;
        self.stream::<V>(&colours, models, factors, batch, sampler)
    }

    /// Passes every streamed set of rows by the buckets, `batch` at a time.
    fn stream<V: Vector>(
        &mut self,
        colours: &[Colour; 2],
        models: [Model; 2],
        factors: &Factors,
        batch: usize,
        sampler: &mut Sampler,
    ) -> Result<u128> {
        let (streamed, mut total) = (colours[0].q.rows.len(), 0);
        sampler.each(streamed.div_ceil(batch), 1, |sampler, index| {
            let batch = index * batch..streamed.min((index + 1) * batch);
            let first_held = batch.clone().map(|streamed| factors.first_held(streamed)).min().unwrap_or(0);
            let [light, crowded] = [0, 1].map(|i| Sieve {
                colour: &colours[i],
                buckets: &self.buckets[i],
                model: models[i],
                first_group: first_held * colours[i].p.columns.len(),
                stop: self.stop,
            });
            total += Stream { light, crowded, factors, first_held }.count::<V>(batch, &mut self.bench, sampler)?;
            Ok(())
        })?;
        Ok(total)
    }

    /// Buffers stay as large as they have ever been, until between them that would pass the budget.
    fn make_room(&mut self, needs: [usize; 4]) -> Result<()> {
        self.peak_bytes = self.peak_bytes.max(needs.iter().sum());
        self.buffer_bytes = std::array::from_fn(|i| self.buffer_bytes[i].max(needs[i]));
        if self.buffer_bytes.iter().sum::<usize>() > self.budget.part_bytes && self.buffer_bytes != needs {
            self.buckets.iter_mut().for_each(Buckets::release);
            self.bench = Bench::new(self.budget.items)?;
            self.buffer_bytes = needs;
        }
        Ok(())
    }

    /// The part's value, if it has to be cut and can be.
    fn in_pieces<V: Vector>(&mut self, part: &Part, pieces: usize, sampler: &mut Sampler) -> Result<Option<u128>> {
        let Some(pieces) = (pieces > 1).then(|| part.split(pieces)).flatten() else {
            return Ok(None);
        };
        let mut total = 0;
        sampler.each(pieces.len(), 1, |sampler, index| {
            total += self.part::<V>(pieces[index].clone(), sampler)?;
            Ok(())
        })?;
        Ok(Some(total))
    }

    fn model<V: Vector>(&mut self, colour: &Colour, p: &Sample, crowded: bool, batch: usize) -> Model {
        #[cfg(test)]
        if let Some((kernel, depth)) = self.forced {
            let kernel = if crowded { kernel } else { Kernel::Lanes };
            return Model::new::<V>(kernel, colour).forced(depth.min(colour.bits - 1));
        }
        // Only the second colour can use hits, which need the first colour's cells.
        let kernels: &[Kernel] = if crowded { &[Kernel::Lanes, Kernel::Hits] } else { &[Kernel::Lanes] };
        Model::choose::<V>(kernels, colour, batch, p, &Sample::new::<V>(&colour.q, &mut self.bench.scratch))
    }
}
