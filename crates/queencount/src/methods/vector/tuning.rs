//! Every fitted constant of the vector search. They change its speed, never a result. Times are those of AVX2 on a Zen 3.

use crate::base::error::{Error, Result};
use crate::methods::branches::graph::{Graph, size};
use crate::methods::branches::tree::Branch;
use crate::methods::slots::layout::PackedRow;

/// A piece is guessed to have at most so many solutions.
pub(super) const PIECE_SOLUTIONS: f64 = 1e7;

pub(super) const FEWEST_PROBES: usize = 3;

/// A leaf has at most 18 queens and 88 free squares, or up to 160 if each queen has few. A round tries every square, which
/// favours few, but a leaf must be worth its packing.
pub(super) fn is_leaf(branch: &Branch) -> bool {
    let is_small = || branch.queens <= 18 && size(branch.free.iter().copied()) <= (9 * branch.queens).clamp(88, 160);
    branch.queens <= 2 || branch.symmetries() == 1 && is_small()
}

/// For the graph, and for the first use of the stacks.
pub(super) fn set_up_seconds(graph: &Graph) -> f64 {
    4e-4 + 1e-8 * (graph.squares * graph.words) as f64
}

/// A model of the time that a thread has spent, which is the same on every machine.
pub(super) struct Work {
    nanoseconds: usize,
    limit: usize,
}

impl Default for Work {
    fn default() -> Self {
        Self { nanoseconds: 0, limit: usize::MAX }
    }
}

impl Work {
    /// For a probe, which gives up after twice its `budget` of seconds.
    pub fn begin(&mut self, budget: f64) {
        *self = Self { nanoseconds: 0, limit: (2e9 * budget) as usize };
    }

    pub fn seconds(&self) -> f64 {
        1e-9 * self.nanoseconds as f64
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.nanoseconds > self.limit { Err(Error::Cancelled) } else { Ok(()) }
    }

    #[inline]
    fn add(&mut self, nanoseconds: usize) {
        self.nanoseconds = self.nanoseconds.wrapping_add(nanoseconds);
    }

    pub fn add_children(&mut self, graph: &Graph, children: usize) {
        self.add((children + 1) * (80 + graph.lines().count() * (5 + 2 * graph.words)));
    }

    pub fn add_leaf(&mut self, graph: &Graph, branch: &Branch) {
        let squares = size(branch.free.iter().copied());
        let packing = 40 * squares + 3 * graph.lines().count() * graph.words + 2 * graph.line_count;
        self.add(if branch.queens <= 2 { squares * (2 + graph.words) } else { packing });
    }

    #[inline]
    pub fn add_step(&mut self, nodes: usize, next: &PackedRow) {
        self.add(15 + nodes.div_ceil(8) * (2 + next.plane));
    }

    /// With heat, it takes about so many times as long.
    pub const HEAT: usize = 3;

    #[inline]
    pub fn add_pairs(&mut self, nodes: usize, row: &PackedRow) {
        let squares: u32 = row.all.iter().map(|plane| plane.count_ones()).sum();
        self.add(squares as usize * (row.plane + 2) / 2 * (3 + nodes.div_ceil(8)));
    }
}
