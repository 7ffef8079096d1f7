//! Passes a sheet's q by its p, a round at a time, and adds the peaceful pairs to the colour's matrix.

use super::bundles::Bundles;
use super::cost::Kernel;
use super::hits::Hits;
use super::items::Items;
use super::lanes::Lanes;
use super::matrix::Matrix;
use super::panels::Panels;
use super::queue::Queue;
use super::rounds::{self, Round};
use super::sampler::Sampler;
use super::sieve::{Leaf, Sieve};
use super::strip::Scratch;
use super::table::{self, Recipe};
use crate::Result;
use crate::simd::Vector;

/// How many rounds of each kernel a sample runs.
const SAMPLED_SLABS: usize = 8;
const SAMPLED_ROUNDS: usize = 3;

/// A worker's storage for streaming.
pub(super) struct Bench {
    pub scratch: Scratch,
    lanes: Lanes,
    hits: Hits,
    bundles: Bundles,
    /// The sieve's working storage.
    lists: Vec<Items>,
    queue: Queue,
}

impl Bench {
    pub fn new(most_items: usize) -> Result<Self> {
        Ok(Self {
            scratch: Scratch::default(),
            lanes: Lanes::new()?,
            hits: Hits::new(),
            bundles: Bundles::default(),
            lists: Vec::new(),
            queue: Queue::new(most_items),
        })
    }

    pub fn release_cells(&mut self) -> Result<()> {
        self.lanes = Lanes::new()?;
        Ok(())
    }

    pub fn stream<V: Vector>(&mut self, sieve: &Sieve, matrix: &mut Matrix, sampler: &mut Sampler) -> Result<()> {
        let (sheet, rounds) = (sieve.sheet, rounds::pack::<V>(sieve.sheet, &sieve.model));
        self.queue.restock::<V>(sheet, sieve.model.kernel, &mut self.scratch, sieve.stop)?;
        let work = |round: &Round| round.work(sheet);
        match sieve.model.kernel {
            Kernel::Lanes => {
                let recipes = table::recipes(&sheet.colour.p);
                self.lanes.cells.prepare::<V>(sheet.colour.p.groups());
                sampler.each(&rounds, SAMPLED_SLABS, work, |_, slab| self.by_lanes::<V>(sieve, slab, &recipes, matrix))
            }
            Kernel::Hits => {
                sampler.each(&rounds, SAMPLED_ROUNDS, work, |_, round| self.by_hits::<V>(sieve, round, matrix))
            }
        }
    }

    fn by_lanes<V: Vector>(
        &mut self,
        sieve: &Sieve,
        slab: &Round,
        recipes: &[Recipe],
        matrix: &mut Matrix,
    ) -> Result<()> {
        let Self { scratch, lanes, queue, lists, .. } = self;
        let kernel = &mut |leaf: Leaf| {
            V::enter(
                #[inline(always)]
                || lanes.count::<V>(leaf, recipes),
            )
        };
        let flush = &mut |items: &Items| sieve.run::<V>(slab.panels, items, lists, kernel);
        queue.run::<V>(sieve.sheet, slab, scratch, |group| group.index, flush)?;
        lanes.cells.check()?;
        V::enter(
            #[inline(always)]
            || lanes.cells.drain::<V>(sieve.sheet, slab, matrix),
        );
        Ok(())
    }

    fn by_hits<V: Vector>(&mut self, sieve: &Sieve, round: &Round, matrix: &mut Matrix) -> Result<()> {
        let (Self { scratch, hits, bundles, queue, lists, .. }, sheet) = (self, sieve.sheet);
        round.cells(sheet).for_each(|cells| matrix.low[cells].fill(0));
        let share = sheet.groups_in(round.panels) as f64 / sheet.groups_in(Panels::MAX) as f64;
        let flush = &mut |items: &Items| {
            let depth = V::enter(
                #[inline(always)]
                || bundles.pack::<V>(items, sheet.colour.bits, sieve.model.depth),
            )?;
            let kernel = &mut |leaf: Leaf| {
                V::enter(
                    #[inline(always)]
                    || hits.enter::<V>(leaf, round.panels, bundles, matrix),
                )
            };
            let sieve = Sieve { model: sieve.model.narrowed(depth, share), ..*sieve };
            // The buckets have all panels as one.
            sieve.run::<V>(1, &bundles.items, lists, kernel)
        };
        queue.run::<V>(sheet, round, scratch, |group| sheet.shape.q_offset(group.rows, group.columns), flush)?;
        hits.settle(matrix);
        Ok(())
    }
}
