//! Passes one streamed set of rows by the held placements: the lighter colour first, then the crowded one.

use std::ops::Range;

use super::cells::slab;
use super::cost::Kernel;
use super::hits::Hits;
use super::items::Items;
use super::lanes::Lanes;
use super::ledger::{Files, Ledger};
use super::sampler::Sampler;
use super::sieve::{Leaf, Sieve};
use super::strip::{Scratch, Strip};
use super::table;
use super::worth::{Factors, Worth};
use crate::Result;
use crate::simd::Vector;

/// How many slabs of each colour a sample runs.
const SAMPLED_SLABS: usize = 3;

/// A worker's storage for streaming.
pub(super) struct Bench {
    pub scratch: Scratch,
    pub worth: Worth,
    pub lanes: Lanes,
    hits: Hits,
    files: Files,
    queue: Queue,
}

/// The q that wait for the sieve.
struct Queue {
    items: Items,
    most: usize,
    /// The sieve's working storage.
    lists: Vec<Items>,
}

impl Bench {
    pub fn new(most_items: usize) -> Result<Self> {
        Ok(Self {
            scratch: Scratch::default(),
            worth: Worth::default(),
            lanes: Lanes::new()?,
            hits: Hits::new()?,
            files: Files::default(),
            queue: Queue { items: Items::default(), most: most_items, lists: Vec::new() },
        })
    }
}

pub(super) struct Stream<'a> {
    pub light: Sieve<'a>,
    pub crowded: Sieve<'a>,
    pub factors: &'a Factors,
    /// Earlier held sets of rows have no weight beside any streamed one of the batch.
    pub first_held: usize,
}

impl Stream<'_> {
    /// The value of the tiles that pair a batch of streamed sets of rows with every held one. Only the hits kernel
    /// takes batches of more than one.
    pub fn count<V: Vector>(&self, batch: Range<usize>, bench: &mut Bench, sampler: &mut Sampler) -> Result<u128> {
        for streamed in batch.clone() {
            self.tally::<V>(false, streamed, bench, sampler, &mut |worth, lanes, slab| {
                V::enter(
                    #[inline(always)]
                    || worth.fill::<V>(&mut lanes.cells, self.factors, streamed, self.first_held, slab),
                );
            })?;
        }
        if self.crowded.model.kernel == Kernel::Hits {
            return self.by_hits::<V>(batch, bench);
        }
        let streamed = batch.start;
        let mut total = 0;
        self.tally::<V>(true, streamed, bench, sampler, &mut |worth, lanes, slab| {
            total += V::enter(
                #[inline(always)]
                || worth.dot::<V>(&mut lanes.cells, self.factors, self.first_held, slab),
            );
        })?;
        Ok(total)
    }

    /// Fills the cells for each slab of one colour's q in turn, and has `empty` take them.
    fn tally<V: Vector>(
        &self,
        crowded: bool,
        streamed: usize,
        bench: &mut Bench,
        sampler: &mut Sampler,
        empty: &mut dyn FnMut(&mut Worth, &mut Lanes, usize),
    ) -> Result<()> {
        let sieve = if crowded { &self.crowded } else { &self.light };
        let Bench { scratch, worth, lanes, queue, .. } = bench;
        let (q, recipes) = (&sieve.colour.q, table::recipes(&sieve.colour.p));
        let mut strip = Strip::new(q, q.rows[streamed], scratch);
        sampler.each(q.columns.len().div_ceil(slab::<V>()), SAMPLED_SLABS, |_, index| {
            let sets = index * slab::<V>()..q.columns.len().min((index + 1) * slab::<V>());
            let groups = self.groups(crowded, streamed, sets).map(|set| (q.columns[set], set % slab::<V>()));
            let kernel = &mut |leaf: Leaf| {
                V::enter(
                    #[inline(always)]
                    || lanes.count::<V>(leaf, &recipes),
                )
            };
            queue.add::<V>(sieve, &mut strip, groups, kernel)?;
            queue.flush::<V>(sieve, kernel)?;
            lanes.cells.check()?;
            empty(worth, lanes, index);
            Ok(())
        })
    }

    fn by_hits<V: Vector>(&self, batch: Range<usize>, bench: &mut Bench) -> Result<u128> {
        let Bench { scratch, worth, hits, files, queue, .. } = bench;
        let (q, recipes) = (&self.crowded.colour.q, table::recipes(&self.crowded.colour.p));
        let mut ledger = Ledger::new(worth.cells(), files)?;
        let kernel = &mut |leaf: Leaf| {
            V::enter(
                #[inline(always)]
                || hits.enter::<V>(leaf, &recipes, &mut ledger),
            )
        };
        for streamed in batch {
            let groups = self
                .groups(true, streamed, 0..q.columns.len())
                .map(|set| (q.columns[set], worth.offset::<V>(streamed, set)));
            queue.add::<V>(&self.crowded, &mut Strip::new(q, q.rows[streamed], scratch), groups, kernel)?;
        }
        queue.flush::<V>(&self.crowded, kernel)?;
        Ok(ledger.total())
    }

    /// Those of a colour's sets of columns for q that have any weight.
    fn groups(&self, crowded: bool, streamed: usize, sets: Range<usize>) -> impl Iterator<Item = usize> {
        sets.filter(move |&set| self.factors.wants_q(crowded, streamed, set))
    }
}

impl Queue {
    /// Queues the strip's groups, given as (columns, tag), and flushes whenever the queue is full.
    fn add<V: Vector>(
        &mut self,
        sieve: &Sieve,
        strip: &mut Strip,
        groups: impl Iterator<Item = (u16, usize)>,
        kernel: &mut dyn FnMut(Leaf),
    ) -> Result<()> {
        for (columns, tag) in groups {
            sieve.stop.check()?;
            let strip = &mut *strip;
            for chunk in V::enter(
                #[inline(always)]
                move || strip.diagonals::<V>(columns),
            )
            .chunks(self.most)
            {
                if self.items.len() + chunk.len() > self.most {
                    self.flush::<V>(sieve, kernel)?;
                }
                self.items.extend(chunk.iter().map(|diagonals| !diagonals), tag as u64);
            }
        }
        Ok(())
    }

    fn flush<V: Vector>(&mut self, sieve: &Sieve, kernel: &mut dyn FnMut(Leaf)) -> Result<()> {
        let outcome = sieve.run::<V>(&self.items, &mut self.lists, kernel);
        self.items.clear();
        outcome
    }
}
