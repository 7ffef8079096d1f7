//! The cost model, which picks the kernel and the depth of the filter from a sample of each part's own placements.
//!
//! Costs are roughly in instructions, fitted to AVX2 on a Zen 3. They change only the speed, never a result.

use super::cells::slab;
use super::quarter::{Colour, Quarter};
use super::strip::{Scratch, Strip};
use crate::simd::Vector;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kernel {
    Lanes,
    Hits,
}

/// A few groups of one quarter.
pub(super) struct Sample {
    /// The mean placements in a group.
    pub mean: f64,
    diagonals: Vec<u64>,
}

impl Sample {
    pub fn new<V: Vector>(quarter: &Quarter, scratch: &mut Scratch) -> Self {
        const GROUPS: usize = 6;
        const KEPT_A_GROUP: usize = 48;
        let mut sample = Self { mean: 0.0, diagonals: Vec::new() };
        let groups = GROUPS.min(quarter.groups());
        for i in 0..groups {
            let spread = |sets: &[u16]| sets[(2 * i + 1) * sets.len() / (2 * groups)];
            let mut strip = Strip::new(quarter, spread(&quarter.rows), scratch);
            let group = strip.diagonals::<V>(spread(&quarter.columns));
            sample.mean += group.len() as f64 / groups as f64;
            sample.diagonals.extend(group.iter().step_by(group.len() / KEPT_A_GROUP + 1));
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

/// What a leaf of the sieve costs with one kernel.
#[derive(Clone, Copy)]
pub(super) struct Model {
    pub kernel: Kernel,
    /// The deepest that the sieve may go.
    pub depth: usize,
    /// A leaf takes about `base + slope * q` vectors.
    base: f64,
    slope: f64,
    /// For each p and vector; for each p; to build a vector.
    step: f64,
    record: f64,
    build: f64,
}

/// To start a leaf; to build 256 bits of its table; to queue a hit and look up its worth.
const LEAF: f64 = 1500.0;
const BUILD: f64 = 5000.0;
const HIT: f64 = 85.0;
/// For each cell, because the hits kernel keeps more of the worth than fits the cache.
const LEDGER: f64 = 10.0;

impl Model {
    pub fn new<V: Vector>(kernel: Kernel, colour: &Colour) -> Self {
        let (bits, loads) = (V::BITS as f64, colour.p.queens as f64);
        let build = BUILD * bits / 256.0;
        match kernel {
            Kernel::Lanes => {
                Self { kernel, depth: 0, base: 1.2, slope: 1.1 / bits, step: loads + 10.0, record: loads + 14.0, build }
            }
            Kernel::Hits => Self {
                kernel,
                depth: 0,
                base: 0.5,
                slope: 1.0 / bits,
                step: loads * 1.3 + 12.0,
                record: 4.0,
                build: 1.2 * build,
            },
        }
    }

    /// The cheapest of the `kernels`, at its best depth, for one streamed set of rows.
    pub fn choose<V: Vector>(kernels: &[Kernel], colour: &Colour, batch: usize, p: &Sample, q: &Sample) -> Self {
        let shares = p.shares(q, colour.bits);
        let records = p.mean * colour.p.groups() as f64;
        let items = q.mean * colour.q.columns.len() as f64;
        let slabs = colour.q.columns.len().div_ceil(slab::<V>()) as f64;
        let cells = (colour.p.groups() * colour.q.columns.len()) as f64;
        let mut best = (f64::INFINITY, Self::new::<V>(kernels[0], colour));
        for &kernel in kernels {
            let model = Self::new::<V>(kernel, colour);
            for (depth, share) in shares.iter().enumerate().take(colour.bits.min(20)) {
                let leaves = f64::from(1 << depth);
                let cost = match kernel {
                    Kernel::Lanes => slabs * leaves * model.leaf(records / leaves, items * share / slabs),
                    Kernel::Hits => {
                        leaves * model.leaf(records / leaves, items * share * batch as f64) / batch as f64
                            + HIT * records * items * shares[colour.bits]
                            + LEDGER * cells
                    }
                };
                if cost < best.0 {
                    best = (cost, Self { depth, ..model });
                }
            }
        }
        // Buckets are uneven, so the sieve may take the fullest ones deeper than suits the average.
        Self { depth: (best.1.depth + 2).min(colour.bits - 1), ..best.1 }
    }

    fn leaf(&self, records: f64, items: f64) -> f64 {
        let vectors = (self.base + self.slope * items).max(1.0);
        LEAF + records * self.record + vectors * (self.build + records * self.step)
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
