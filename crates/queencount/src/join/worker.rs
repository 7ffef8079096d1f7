//! Computes units: cuts each into parts and sheets that fit memory, fills both colours' matrices, and multiplies them.

use std::time::Instant;

use super::area::Area;
use super::buckets::Buckets;
use super::cells::{self, MAX_GROUPS};
use super::cost::{Kernel, Survey};
use super::factors::Factors;
use super::matrix::{CELL_BYTES, Matrix};
use super::memory::{Budget, Holdings, Room};
use super::part::Part;
use super::plan::Plan;
use super::product::Product;
use super::sampler::Sampler;
use super::shape::Shape;
use super::sheet::Sheet;
use super::sieve::Sieve;
use super::stream::Bench;
use crate::run::Stop;
use crate::simd::{Vector, Vectorized};
use crate::{Result, Simd};

/// This many groups of q pay for making the p, and more would only push the matrices out of the cache. Where lines
/// slide, a q meets few of the p, and the units are no larger than that needs.
const ENOUGH_GROUPS: usize = 4000;

/// One thread's state.
pub(crate) struct Worker<'a> {
    plan: &'a Plan,
    simd: Simd,
    budget: Budget,
    stop: &'a Stop,
    buckets: Buckets,
    bench: Bench,
    /// For the lighter colour, then the crowded one.
    matrices: [Matrix; 2],
    product: Product,
    pub holdings: Holdings,
    /// Tests name the kernel and the depth of the filter.
    #[cfg(test)]
    pub(super) forced: Option<(Kernel, usize)>,
}

/// One colour of a part.
struct Side<'a> {
    part: &'a Part,
    factors: &'a Factors<'a>,
    shape: &'a Shape,
    matrix: usize,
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
            stop,
            buckets: Buckets::default(),
            bench: Bench::new(budget.items)?,
            matrices: Default::default(),
            product: Product::default(),
            holdings: Holdings::new(budget),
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
        let crowded = part.white_is_crowded();
        let shapes = [!crowded, crowded].map(|white| Shape::new(&part, white));
        let needs = [CELL_BYTES * shapes[0].len, CELL_BYTES * shapes[1].len, Product::bytes(&part, &shapes)];
        let pieces = needs.iter().sum::<usize>().div_ceil(self.budget.matrix_bytes());
        let pieces = pieces.max(if part.slides { 1 } else { part.streamed_groups() / ENOUGH_GROUPS });
        if let Some(pieces) = (pieces > 1).then(|| part.split(pieces)).flatten() {
            drop(shapes);
            let (mut total, work) = (0, |piece: &Part| piece.cells() as f64);
            sampler.each(&pieces, 1, work, |sampler, piece| {
                total += self.part::<V>(piece.clone(), sampler)?;
                Ok(())
            })?;
            return Ok(total);
        }
        if self.holdings.take_matrices(needs) == Room::AfterRelease {
            (self.matrices, self.product) = Default::default();
        }
        if self.holdings.take_sheet([0, 0]) == Room::AfterRelease {
            self.release_sheet()?;
        }

        let factors = &Factors::new(&part, &self.plan.weights);
        for (matrix, shape) in shapes.iter().enumerate() {
            self.matrices[matrix].reset(shape.len)?;
            self.fill::<V>(&Side { part: &part, factors, shape, matrix }, Area::whole(shape), None, sampler)?;
            self.matrices[matrix].check()?;
        }
        V::enter(
            #[inline(always)]
            || self.product.value::<V>(&part, factors, &shapes, &self.matrices, self.stop),
        )
    }

    /// Fills the cells of the colour's matrix whose p lie in the area. The whole area picks a kernel for its pieces.
    fn fill<V: Vector>(
        &mut self,
        side: &Side,
        area: Area,
        kernel: Option<Kernel>,
        sampler: &mut Sampler,
    ) -> Result<()> {
        let sheet = Sheet::new(&self.plan.board, side.part, side.factors, side.shape, area);
        if sheet.pieces.is_empty() {
            return Ok(());
        }
        let (quarter, limit) = (&sheet.colour.p, self.holdings.sheet_limit());
        let survey = Survey::new::<V>(&sheet, limit, self.budget.items, &mut self.bench.scratch);
        let model = survey.choose::<V>(kernel.as_ref().map_or(&[Kernel::Lanes, Kernel::Hits], std::slice::from_ref));
        #[cfg(test)]
        let model = self
            .forced
            .map_or(model, |(kernel, depth)| survey.model::<V>(kernel).forced(depth.min(sheet.colour.bits - 1)));

        // The survey tells whether the whole is likely to fit, before any time goes into measuring it.
        let likely = if kernel.is_none() { survey.pieces::<V>(model.kernel) } else { 1 };
        let mut pieces = sheet.area.split(likely.max(quarter.groups().div_ceil(MAX_GROUPS)));
        if pieces.is_empty() {
            let (scratch, most_kept) = (&mut self.bench.scratch, self.budget.items / 2);
            let records = self.buckets.measure::<V>(&sheet, model, most_kept, scratch, self.stop)?;
            let needs = [records, cells::bytes::<V>(quarter, model.kernel)];
            pieces = sheet.area.split((needs[0] + needs[1]).div_ceil(limit));
            if pieces.is_empty() {
                if self.holdings.take_sheet(needs) == Room::AfterRelease {
                    self.release_sheet()?;
                }
                self.buckets.fill::<V>(&sheet, &mut self.bench.scratch, self.stop)?;
                let sieve = Sieve { sheet: &sheet, buckets: &self.buckets, model, stop: self.stop };
                return self.bench.stream::<V>(&sieve, &mut self.matrices[side.matrix], sampler);
            }
        }
        let fill = |sampler: &mut Sampler, area: &Area| self.fill::<V>(side, area.clone(), Some(model.kernel), sampler);
        sampler.each(&pieces, 1, |area| area.work(side.shape), fill)
    }

    fn release_sheet(&mut self) -> Result<()> {
        self.buckets.release();
        self.bench.release_cells()
    }
}
