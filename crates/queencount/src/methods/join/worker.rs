//! The steps of counting a unit, and the storage that they reuse. Each step may instead cut its work to fit memory.

use std::marker::PhantomData;

use super::filter::{Buckets, Filter, Model, Survey};
use super::kernel::{self, Batch, Kernel, MAX_GROUPS, Queue};
use super::layout::{Layout, OCTET, TieTable};
use super::matrix::{CELL_BYTES, Matrix};
use super::memory::{Budget, Holdings, Room};
use super::pass::{Extent, Panels, Pass};
use super::product::Product;
use super::tuning::{Costs, ENOUGH_GROUPS, MARGIN};
use crate::base::error::Result;
use crate::methods::colours::backtracker::Backtracker;
use crate::methods::colours::lines::Role;
use crate::methods::colours::spot_check;
use crate::methods::join::plan::{JoinPlan, Unit};
use crate::run::Stop;
use crate::simd::{JoinVector, enter};

/// One thread's state.
pub(super) struct Worker<'a, V> {
    pub plan: &'a JoinPlan,
    pub holdings: Holdings,
    /// Picks the cells to check.
    pub rng: fastrand::Rng,
    #[cfg(test)]
    pub coverage: super::coverage::Coverage,
    costs: Costs,
    budget: Budget,
    stop: &'a Stop,
    buckets: Buckets,
    queue: Queue,
    kernel: Kernel,
    /// By colour: the lighter, then the crowded one.
    matrices: [Matrix; 2],
    product: Product,
    vector: PhantomData<V>,
}

/// Work that fits in memory and is set up, or the smaller tasks that it was cut into.
pub(super) enum Fit<Ready, Task> {
    Whole(Ready),
    Cut(Vec<Task>),
}

/// A unit whose matrices have room.
pub(super) struct Laid<'a> {
    pub unit: Unit,
    pub ties: TieTable<'a>,
    pub layouts: [Layout; 2],
}

/// A pass that is still to be set up.
pub(super) struct Request {
    pub colour: usize,
    pub extent: Extent,
    is_cut: bool,
}

/// A pass whose p are in their buckets.
pub(super) struct Bucketed<'a> {
    pub pass: Pass<'a>,
    pub batches: Vec<Batch>,
    colour: usize,
    model: Model,
}

impl Laid<'_> {
    pub fn colours(&self) -> [Request; 2] {
        [0, 1].map(|colour| Request { colour, extent: Extent::whole(&self.layouts[colour]), is_cut: false })
    }
}

impl<'a, V: JoinVector> Worker<'a, V> {
    pub fn new(plan: &'a JoinPlan, costs: Costs, budget: Budget, stop: &'a Stop) -> Result<Self> {
        Ok(Self {
            plan,
            holdings: Holdings::new(budget),
            rng: fastrand::Rng::with_seed(0),
            #[cfg(test)]
            coverage: Default::default(),
            costs,
            budget,
            stop,
            buckets: Buckets::default(),
            queue: Queue::new(budget.queued),
            kernel: Kernel::new()?,
            matrices: Default::default(),
            product: Product::default(),
            vector: PhantomData,
        })
    }

    pub fn lay_out(&mut self, mut unit: Unit) -> Result<Fit<Laid<'a>, Unit>> {
        unit.drop_cramped_sets();
        if unit.cells() == 0 {
            return Ok(Fit::Cut(Vec::new()));
        }
        let crowded = unit.white_is_crowded();
        let layouts = [!crowded, crowded].map(|white| Layout::new(&unit, white));
        let needs = [CELL_BYTES * layouts[0].len, CELL_BYTES * layouts[1].len, Product::bytes(&unit, &layouts)];
        let for_memory = needs.iter().sum::<usize>().div_ceil(self.budget.matrix_bytes());
        let for_cache = if unit.slides { 1 } else { unit.streamed_groups() / ENOUGH_GROUPS };
        if let Some(units) = unit.split(for_memory.max(for_cache)) {
            return Ok(Fit::Cut(units));
        }
        if self.holdings.take_matrices(needs) == Room::AfterRelease {
            (self.matrices, self.product) = Default::default();
        }
        self.make_room([0, 0])?;
        self.matrices.iter_mut().zip(&layouts).try_for_each(|(matrix, layout)| matrix.reset(layout.len))?;
        #[cfg(test)]
        self.coverage.reset(&layouts);
        Ok(Fit::Whole(Laid { ties: TieTable::new(&unit, &self.plan.weights), unit, layouts }))
    }

    /// Makes and sorts the p.
    pub fn hold<'b>(&mut self, laid: &'b Laid, request: &Request) -> Result<Fit<Bucketed<'b>, Request>> {
        let &Request { colour, ref extent, is_cut } = request;
        let pass = Pass::new(&self.plan.board, &laid.unit, &laid.ties, &laid.layouts[colour], extent.clone());
        if pass.octets.is_empty() {
            return Ok(Fit::Cut(Vec::new()));
        }
        let (quarter, limit) = (&pass.colour.p, self.holdings.pass_limit());
        let (survey, stride) = (Survey::new::<V>(&pass, &mut self.queue.scratch), kernel::stride(quarter));

        // The survey tells whether the whole is likely to fit, before any time goes into measuring it.
        let p = (MARGIN * survey.means[0]) as usize * pass.groups_in(Panels::MAX);
        let likely = if is_cut { 1 } else { (2 * stride * p + kernel::bytes::<V>(quarter)).div_ceil(limit) };
        let mut smaller = extent.split(likely.max(quarter.groups().div_ceil(MAX_GROUPS)));
        if smaller.is_empty() {
            let batches = Batch::pack(&pass, kernel::row_len::<V>());
            let size = |batch: &Batch| [pass.groups_in(batch.panels) as f64, (OCTET * batch.octets.len()) as f64];
            let model =
                Model::new(&self.costs, V::BITS, quarter.queens, &survey, &Vec::from_iter(batches.iter().map(size)));
            self.buckets.reset(&pass, stride, model.depth);
            let bytes = self.buckets.measure::<V>(&pass, self.budget.queued / 2, &mut self.queue.scratch, self.stop)?;
            let needs = [bytes, kernel::bytes::<V>(quarter)];
            smaller = extent.split((needs[0] + needs[1]).div_ceil(limit));
            if smaller.is_empty() {
                self.make_room(needs)?;
                self.buckets.fill::<V>(&pass, &mut self.queue.scratch, self.stop, kernel::write::<V>)?;
                self.queue.restock::<V>(&pass, self.stop)?;
                return Ok(Fit::Whole(Bucketed { pass, batches, colour, model }));
            }
        }
        Ok(Fit::Cut(smaller.into_iter().map(|extent| Request { colour, extent, is_cut: true }).collect()))
    }

    /// Passes a batch of q by the p, and sets their cells.
    pub fn stream(&mut self, bucketed: &Bucketed, batch: &Batch) -> Result<()> {
        #[cfg(test)]
        self.coverage.note(bucketed.colour, &bucketed.pass, batch);
        let filter = Filter { pass: &bucketed.pass, buckets: &self.buckets, model: bucketed.model, stop: self.stop };
        self.kernel.count::<V>(&filter, batch, &mut self.queue, &mut self.matrices[bucketed.colour])
    }

    /// Compares a random cell of each colour with backtracking. Only cells with weight were counted.
    pub fn spot_check(&mut self, Laid { unit, ties, layouts }: &Laid) -> Result<()> {
        const TRIES: usize = 1000;
        let has_weight = |places: &[usize; 4]| {
            Role::ALL[1..].iter().all(|&role| ties.ties(places[0], role)[places[role as usize]].is_some())
        };
        for (layout, matrix) in layouts.iter().zip(&self.matrices) {
            let mut cells = (0..TRIES).map(|_| unit.lists.each_ref().map(|list| self.rng.usize(..list.len())));
            let Some(places) = cells.find(has_weight) else { break };
            let mut fast = [0];
            matrix.check()?;
            matrix.add_to(layout.row(places[0], places[1]) + layout.column(places[2], places[3]), 1, &mut fast);
            let [re, ro, ce, co] = Role::ALL.map(|role| unit.masks(role, layout.white)[places[role as usize]]);
            let plain = Backtracker::new(&self.plan.board, layout.white, [re, ro], [&[ce], &[co]]).count(self.stop)?;
            spot_check(fast[0].into(), plain[0])?;
        }
        Ok(())
    }

    pub fn multiply(&mut self, Laid { unit, ties, layouts }: &Laid) -> Result<u128> {
        self.matrices.iter().try_for_each(Matrix::check)?;
        enter!(V, self.product.value::<V>(unit, ties, layouts, &self.matrices, self.stop))
    }

    /// Each matrix's row for these places of Re and Ro.
    pub fn read_rows(&self, laid: &Laid, re: usize, ro: usize, rows: &mut [Vec<u32>; 2]) -> Result<()> {
        for ((matrix, layout), row) in self.matrices.iter().zip(&laid.layouts).zip(rows) {
            matrix.check()?;
            row.clear();
            row.resize(layout.row_len, 0);
            matrix.add_to(layout.row(re, ro), 1, row);
        }
        Ok(())
    }

    fn make_room(&mut self, needs: [usize; 2]) -> Result<()> {
        if self.holdings.take_pass(needs) == Room::AfterRelease {
            self.buckets.release();
            self.kernel = Kernel::new()?;
        }
        Ok(())
    }
}
