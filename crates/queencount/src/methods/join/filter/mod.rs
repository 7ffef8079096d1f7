//! The filter: most pairs fail on the busiest diagonals, so they are never formed.
//!
//! The filter descends those diagonals one at a time. The p that use a diagonal go on with only the q that avoid it, and
//! the other p go on with every q. Where going deeper would cost more than it saves, the kernel takes what is left.
//! Memory bounds that depth, as each leaf needs enough p to pay for slicing its q: the pairs that are left fall with
//! about the 0.6th power of the p in a pass.
//!
//! Merging the p that use the same diagonals does not pay, as there are only 1.3 to 2 for each set of diagonals.

mod buckets;
mod model;
mod survey;

pub(super) use buckets::{Buckets, LOOKAHEAD, Origin, Vacancies};
pub(super) use model::Model;
pub(super) use survey::Survey;

use super::pass::{Panels, Pass};
use super::placements::Sieved;
use crate::base::bits::ones;
use crate::base::error::Result;
use crate::run::Stop;
use crate::simd::{JoinVector, enter};

/// Some p and some q that still have to be paired.
pub(super) struct Leaf<'a> {
    /// The p, in runs. Each run is followed by `LOOKAHEAD` more that are only for prefetching.
    pub runs: &'a [&'a [u16]],
    pub q: &'a Sieved,
    pub stride: usize,
    /// The bits of the diagonals that can no longer conflict.
    pub filtered: std::ops::Range<usize>,
}

pub(super) struct Filter<'a> {
    pub pass: &'a Pass<'a>,
    pub buckets: &'a Buckets,
    pub model: Model,
    pub stop: &'a Stop,
}

/// One trip of some q through the filter.
struct Descent<'a> {
    filter: &'a Filter<'a>,
    panels: Panels,
    runs: Vec<&'a [u16]>,
    kernel: &'a mut dyn FnMut(Leaf),
}

/// The p whose first `depth` diagonals spell `prefix`.
#[derive(Clone, Copy)]
struct Node {
    depth: usize,
    prefix: usize,
}

impl Filter<'_> {
    /// Hands `kernel` leaves that between them hold every peaceful pair of a p in the panels and a q, once.
    /// `lists` is working storage.
    pub fn run<V: JoinVector>(
        &self,
        panels: Panels,
        q: &Sieved,
        lists: &mut Vec<Sieved>,
        kernel: &mut dyn FnMut(Leaf),
    ) -> Result<()> {
        lists.resize(lists.len().max(self.buckets.depth), Sieved::default());
        let (mut descent, root) =
            (Descent { filter: self, panels, runs: Vec::new(), kernel }, Node { depth: 0, prefix: 0 });
        descent.visit::<V>(root, descent.count(root), q, lists)
    }
}

impl Descent<'_> {
    fn count(&self, Node { depth, prefix }: Node) -> usize {
        ones(self.panels).map(|panel| self.filter.buckets.range(panel, depth, prefix).len()).sum()
    }

    fn visit<V: JoinVector>(&mut self, node: Node, p: usize, q: &Sieved, lists: &mut [Sieved]) -> Result<()> {
        let (Node { depth, prefix }, &Filter { pass, buckets, model, stop }) = (node, self.filter);
        if p == 0 || q.len() == 0 {
            return Ok(());
        }
        let unfiltered = pass.colour.bits - depth;
        if depth < model.depth {
            let [avoids, uses] = [0, 1].map(|bit| Node { depth: depth + 1, prefix: 2 * prefix + bit });
            let users = self.count(uses);
            if users == 0 || model.split_pays(p, users, q.len()) {
                self.visit::<V>(avoids, p - users, q, lists)?;
                if let ([list, deeper @ ..], 1..) = (lists, users) {
                    enter!(V, list.select::<V>(q, unfiltered - 1));
                    self.visit::<V>(uses, users, list, deeper)?;
                }
                return Ok(());
            }
        }
        stop.check()?;
        let ranges = ones(self.panels).map(|panel| buckets.range(panel, depth, prefix));
        self.runs.clear();
        self.runs.extend(ranges.filter(|range| !range.is_empty()).map(|range| buckets.run(range)));
        (self.kernel)(Leaf { runs: &self.runs, stride: buckets.stride, q, filtered: unfiltered..pass.colour.bits });
        Ok(())
    }
}
