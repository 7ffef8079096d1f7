//! The filter: most pairs fail on the busiest diagonals, so they are never formed.
//!
//! The sieve descends those diagonals one at a time. The p that use a diagonal go on with only the q that avoid it, and
//! the other p go on with every q. Where going deeper would cost more than it saves, a kernel takes what is left.

use super::buckets::Buckets;
use super::cost::Model;
use super::items::Items;
use super::quarter::Colour;
use crate::Result;
use crate::run::Stop;
use crate::simd::Vector;

/// Some p and some q that still have to be paired.
pub(super) struct Leaf<'a> {
    /// The p, in runs. Each run is followed by `LOOKAHEAD` records that are only for prefetching.
    pub runs: &'a [&'a [u16]],
    pub stride: usize,
    pub items: &'a Items,
    /// The bits of the diagonals that can no longer conflict.
    pub sieved: std::ops::Range<usize>,
}

pub(super) struct Sieve<'a> {
    pub colour: &'a Colour,
    pub buckets: &'a Buckets,
    pub model: Model,
    /// The p of earlier groups have no weight, and are skipped.
    pub first_group: usize,
    pub stop: &'a Stop,
}

impl Sieve<'_> {
    /// Hands `kernel` leaves that between them hold every peaceful pair once. `lists` is working storage.
    pub fn run<V: Vector>(&self, items: &Items, lists: &mut Vec<Items>, kernel: &mut dyn FnMut(Leaf)) -> Result<()> {
        lists.resize(lists.len().max(self.buckets.depth), Items::default());
        self.descend::<V>(0, 0, items, lists, kernel)
    }

    fn descend<V: Vector>(
        &self,
        level: usize,
        prefix: usize,
        items: &Items,
        lists: &mut [Items],
        kernel: &mut dyn FnMut(Leaf),
    ) -> Result<()> {
        let range = self.buckets.range(level, prefix);
        if range.is_empty() || items.len() == 0 {
            return Ok(());
        }
        let bits = self.colour.bits - level;
        if level < self.buckets.depth {
            let users = self.buckets.range(level + 1, 2 * prefix + 1).len();
            if users == 0 || self.model.split_pays(range.len(), users, items.len()) {
                self.descend::<V>(level + 1, 2 * prefix, items, lists, kernel)?;
                if let ([list, deeper @ ..], 1..) = (lists, users) {
                    V::enter(
                        #[inline(always)]
                        || list.select::<V>(items, bits - 1),
                    );
                    self.descend::<V>(level + 1, 2 * prefix + 1, list, deeper, kernel)?;
                }
                return Ok(());
            }
        }
        self.stop.check()?;
        let runs = self.buckets.runs(level, prefix, self.first_group);
        if !runs.is_empty() {
            kernel(Leaf { runs: &runs, stride: self.buckets.stride, items, sieved: bits..self.colour.bits });
        }
        Ok(())
    }
}
