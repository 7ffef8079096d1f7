//! The cost model, which picks the kernel and the depth of the filter from a sample of a sheet's own placements.
//!
//! Costs are roughly in instructions, fitted to AVX2 on a Zen 3. They change only the speed, never a result.

use super::bundles::BUNDLE;
use super::panels::Panels;
use super::quarter::{Colour, Quarter};
use super::rounds::{self, Round};
use super::shape::CHUNK;
use super::sheet::Sheet;
use super::strip::{Scratch, Strip};
use super::{buckets, cells};
use crate::simd::Vector;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kernel {
    Lanes,
    Hits,
}

/// A few groups of one quarter.
struct Sample {
    /// The mean placements in a group.
    mean: f64,
    diagonals: Vec<u64>,
}

impl Sample {
    fn new<V: Vector>(quarter: &Quarter, scratch: &mut Scratch) -> Self {
        const GROUPS: usize = 6;
        let mut sample = Self { mean: 0.0, diagonals: Vec::new() };
        let groups = GROUPS.min(quarter.groups());
        for i in 0..groups {
            let spread = |sets: &[u16]| sets[(2 * i + 1) * sets.len() / (2 * groups)];
            let mut strip = Strip::new(quarter, spread(&quarter.rows), scratch);
            let group = strip.group::<V>(spread(&quarter.columns), false).diagonals;
            sample.mean += group.len() as f64 / groups as f64;
            // Larger groups mean rarer hits, and more time to spend on finding how rare.
            let kept = (group.len() / 4).clamp(48, 400);
            sample.diagonals.extend(group.iter().step_by(group.len() / kept + 1));
        }
        sample
    }

    /// Entry `f` is the share of pairs with no conflict on the `f` busiest diagonals.
    fn shares(&self, other: &Self, bits: usize) -> Vec<f64> {
        let mut by_first_conflict = [0u32; 65];
        for p in &self.diagonals {
            other.diagonals.iter().for_each(|q| by_first_conflict[(p & q).leading_zeros() as usize] += 1);
        }
        let pairs = (self.diagonals.len() * other.diagonals.len()).max(1) as f64;
        (0..=bits).map(|f| f64::from(by_first_conflict[64 - bits + f..].iter().sum::<u32>()) / pairs).collect()
    }
}

/// What a sample says of a sheet, and the room that there is for it.
pub(super) struct Survey<'a> {
    sheet: &'a Sheet<'a>,
    /// The mean placements in a group of p, and of q.
    means: [f64; 2],
    shares: Vec<f64>,
    bytes: usize,
    items: usize,
}

/// To queue a hit and add it to its cell; to sort a q and put it in a bundle; to move a cell of the lanes kernel.
const HIT: f64 = 70.0;
const BUNDLING: f64 = 60.0;
const DRAIN: f64 = 1.0;
/// A bundle passes the sieve if any of its q does, and the kernel finds most bundles outside the cache.
const BUNDLE_WASTE: f64 = 1.8;

const MAX_DEPTH: usize = 20;

impl<'a> Survey<'a> {
    /// There are `bytes` for the records and cells, and the queue holds `items`.
    pub fn new<V: Vector>(sheet: &'a Sheet, bytes: usize, items: usize, scratch: &mut Scratch) -> Self {
        let [p, q] = [&sheet.colour.p, &sheet.colour.q].map(|quarter| Sample::new::<V>(quarter, scratch));
        Self { sheet, means: [p.mean, q.mean], shares: p.shares(&q, sheet.colour.bits), bytes, items }
    }

    /// How many pieces the sheet is likely to need cutting into, with a margin.
    pub fn pieces<V: Vector>(&self, kernel: Kernel) -> usize {
        let quarter = &self.sheet.colour.p;
        let records = (1.15 * self.means[0]) as usize * self.sheet.groups_in(Panels::MAX);
        let bytes = 2 * buckets::stride(quarter, kernel) * records + cells::bytes::<V>(quarter, kernel);
        bytes.div_ceil(self.bytes).max(1)
    }

    /// The cheapest of the `kernels`, at its best depth.
    pub fn choose<V: Vector>(&self, kernels: &[Kernel]) -> Model {
        let mut best = (f64::INFINITY, self.model::<V>(kernels[0]));
        let deepest = MAX_DEPTH.min(self.sheet.colour.bits - 1);
        for &kernel in kernels {
            let model = self.model::<V>(kernel);
            let groups = |round: &Round| [self.sheet.groups_in(round.panels), CHUNK * round.pieces.len()];
            let rounds: Vec<[usize; 2]> = rounds::pack::<V>(self.sheet, &model).iter().map(groups).collect();
            let sheets = self.pieces::<V>(kernel) as f64;
            for depth in 0..=deepest {
                let cost = |alike: &[[usize; 2]]| {
                    let groups = [alike[0][0] as f64 / sheets, alike[0][1] as f64];
                    alike.len() as f64 * sheets * self.round(Model { depth, ..model }, groups)
                };
                let cost: f64 = rounds.chunk_by(<[usize; 2]>::eq).map(cost).sum();
                if cost < best.0 {
                    best = (cost, Model { depth, ..model });
                }
            }
        }
        // Buckets are uneven, so the sieve may take the fullest ones deeper than suits the average.
        Model { depth: deepest.min(best.1.depth + 2), ..best.1 }
    }

    pub fn model<V: Vector>(&self, kernel: Kernel) -> Model {
        let most_pieces = (self.items as f64 / (1.2 * CHUNK as f64 * self.means[1].max(1.0))) as usize;
        Model::new::<V>(kernel, &self.sheet.colour, most_pieces.max(1))
    }

    /// The cost of a round with this many groups of p and of q.
    fn round(&self, model: Model, groups: [f64; 2]) -> f64 {
        let [records, items] = [0, 1].map(|i| self.means[i] * groups[i]);
        let sieve = |depth: usize, items: f64| {
            let leaves = f64::from(1 << depth);
            leaves * model.leaf(records / leaves, items * self.shares[depth])
        };
        match model.kernel {
            Kernel::Lanes => sieve(model.depth, items) + DRAIN * groups[0] * groups[1],
            Kernel::Hits => {
                let (bundles, hits) = (items / BUNDLE as f64, records * items * self.shares[self.sheet.colour.bits]);
                let depth = model.depth.min(bundles.max(1.0).log2() as usize + 1);
                BUNDLE_WASTE * sieve(depth, bundles) + BUNDLING * items + HIT * hits
            }
        }
    }
}

/// What a leaf of the sieve costs with one kernel.
#[derive(Clone, Copy)]
pub(super) struct Model {
    pub kernel: Kernel,
    /// The deepest that the sieve may go.
    pub depth: usize,
    /// How many pieces of q are likely to fit in the queue.
    pub most_pieces: usize,
    /// A leaf takes about `base + slope * items` vectors.
    base: f64,
    slope: f64,
    /// To start a leaf; for each p and vector; for each p; to build a vector.
    start: f64,
    step: f64,
    record: f64,
    build: f64,
}

impl Model {
    fn new<V: Vector>(kernel: Kernel, colour: &Colour, most_pieces: usize) -> Self {
        let (bits, queens) = (V::BITS as f64, colour.p.queens as f64);
        let (base, slope, start, step, record, build) = match kernel {
            Kernel::Lanes => (1.2, 1.1, 1500.0, queens + 10.0, queens + 14.0, 5000.0),
            Kernel::Hits => (0.5, BUNDLE as f64, 2500.0, 1.3 * queens + 10.0, 4.0 * queens, 1400.0),
        };
        let (slope, build) = (slope / bits, build * bits / 256.0);
        Self { kernel, depth: 0, most_pieces, base, slope, start, step, record, build }
    }

    /// The model for a round that goes at most `depth` deep, and takes only this `share` of the records.
    pub fn narrowed(self, depth: usize, share: f64) -> Self {
        Self { depth, step: self.step * share, record: self.record * share, ..self }
    }

    fn leaf(&self, records: f64, items: f64) -> f64 {
        let vectors = (self.base + self.slope * items).max(1.0);
        self.start + records * self.record + vectors * (self.build + records * self.step)
    }

    /// Whether to filter by a diagonal that `users` of the `records` use. About the same share of the q use it too.
    #[inline]
    pub fn split_pays(&self, records: usize, users: usize, items: usize) -> bool {
        let (records, users, items) = (records as f64, users as f64, items as f64);
        let left = items * (1.0 - (users / records).min(0.5));
        self.leaf(records - users, items) + self.leaf(users, left) < self.leaf(records, items)
    }

    /// The same kernel, with a filter that goes exactly `depth` deep.
    #[cfg(test)]
    pub fn forced(self, depth: usize) -> Self {
        Self { depth, build: -1e12, slope: 0.0, ..self }
    }
}
