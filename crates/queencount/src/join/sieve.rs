//! The filter: most pairs fail on the busiest diagonals, so they are never formed.
//!
//! The sieve descends those diagonals one at a time. The p that use a diagonal go on with only the q that avoid it, and
//! the other p go on with every q. Where going deeper would cost more than it saves, a kernel takes what is left.

use super::buckets::Buckets;
use super::cost::Model;
use super::items::Items;
use super::panels::Panels;
use super::sheet::Sheet;
use crate::Result;
use crate::bits::ones;
use crate::run::Stop;
use crate::simd::Vector;

/// Some p and some q that still have to be paired.
pub(super) struct Leaf<'a> {
    /// The p, in runs. Each run is followed by `LOOKAHEAD` records that are only for prefetching.
    pub runs: &'a [&'a [u16]],
    pub items: &'a Items,
    pub stride: usize,
    /// The bits of the diagonals that can no longer conflict.
    pub sieved: std::ops::Range<usize>,
}

pub(super) struct Sieve<'a> {
    pub sheet: &'a Sheet<'a>,
    pub buckets: &'a Buckets,
    pub model: Model,
    pub stop: &'a Stop,
}

/// One pass of some q through the sieve.
struct Descent<'a> {
    sieve: &'a Sieve<'a>,
    panels: Panels,
    runs: Vec<&'a [u16]>,
    kernel: &'a mut dyn FnMut(Leaf),
}

/// The records whose first `level` diagonals spell `prefix`.
#[derive(Clone, Copy)]
struct Node {
    level: usize,
    prefix: usize,
}

impl Sieve<'_> {
    /// Hands `kernel` leaves that between them hold every peaceful pair of a p in the panels and an item, once.
    /// `lists` is working storage.
    pub fn run<V: Vector>(
        &self,
        panels: Panels,
        items: &Items,
        lists: &mut Vec<Items>,
        kernel: &mut dyn FnMut(Leaf),
    ) -> Result<()> {
        lists.resize(lists.len().max(self.buckets.depth), Items::default());
        let (mut descent, root) =
            (Descent { sieve: self, panels, runs: Vec::new(), kernel }, Node { level: 0, prefix: 0 });
        descent.visit::<V>(root, descent.records(root), items, lists)
    }
}

impl Descent<'_> {
    fn records(&self, Node { level, prefix }: Node) -> usize {
        ones(self.panels).map(|panel| self.sieve.buckets.range(panel, level, prefix).len()).sum()
    }

    fn visit<V: Vector>(&mut self, node: Node, records: usize, items: &Items, lists: &mut [Items]) -> Result<()> {
        let (Node { level, prefix }, &Sieve { sheet, buckets, model, stop }) = (node, self.sieve);
        if records == 0 || items.len() == 0 {
            return Ok(());
        }
        let unsieved = sheet.colour.bits - level;
        if level < model.depth {
            let [avoids, uses] = [0, 1].map(|bit| Node { level: level + 1, prefix: 2 * prefix + bit });
            let users = self.records(uses);
            if users == 0 || model.split_pays(records, users, items.len()) {
                self.visit::<V>(avoids, records - users, items, lists)?;
                if let ([list, deeper @ ..], 1..) = (lists, users) {
                    V::enter(
                        #[inline(always)]
                        || list.select::<V>(items, unsieved - 1),
                    );
                    self.visit::<V>(uses, users, list, deeper)?;
                }
                return Ok(());
            }
        }
        stop.check()?;
        let ranges = ones(self.panels).map(|panel| buckets.range(panel, level, prefix));
        self.runs.clear();
        self.runs.extend(ranges.filter(|range| !range.is_empty()).map(|range| buckets.run(range)));
        (self.kernel)(Leaf { runs: &self.runs, stride: buckets.stride, items, sieved: unsieved..sheet.colour.bits });
        Ok(())
    }
}
