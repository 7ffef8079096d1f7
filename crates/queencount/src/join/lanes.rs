//! The kernel that counts: each lane of a vector belongs to one group of q, so a popcount by lane is a row of cells.
//!
//! ```text
//!             lane 0     lane 1          lane 31
//! vector 0  [ qqqqqqqq | qqqqqqqq | ... | qqqqq... ]      a group that outgrows its lane goes on
//! vector 1  [ qqq..... | qqqqqqqq | ... | ........ ]      in the same lane of the next vector
//! ```

use super::cells::{self, Cells};
use super::sieve::Leaf;
use super::table::{self, ENTRY_WORDS, Entries, Recipe, Table, unrolled};
use crate::Result;
use crate::simd::{LANES, Vector};

pub(super) struct Lanes {
    slots: Vec<u64>,
    table: Table,
    pub cells: Cells,
}

impl Lanes {
    pub fn new() -> Result<Self> {
        Ok(Self { slots: Vec::new(), table: Table::new()?, cells: Cells::new()? })
    }

    /// Makes room for the largest group among these q, whose tags are their lanes.
    pub fn reserve<V: Vector>(&mut self, items: &super::items::Items) {
        let longest = items.tags().chunk_by(|a, b| a == b).map(<[u64]>::len).max().unwrap_or(0);
        self.slots.resize(self.slots.len().max(longest.div_ceil(V::LANE_BITS) * V::BITS), 0);
    }

    /// Adds the leaf's peaceful pairs to the cells.
    #[inline(always)]
    pub fn count<V: Vector>(&mut self, leaf: Leaf, recipes: &[Recipe]) {
        let vectors = self.stage::<V>(&leaf);
        let passes = vectors.div_ceil(ENTRY_WORDS / V::WORDS);
        crate::stat(0, [1, vectors, leaf.records.len() / leaf.stride, leaf.records.len() / leaf.stride * vectors, leaf.records.len() / leaf.stride * leaf.items.len()]);
        for pass in 0..passes {
            let (first, end) = (vectors * pass / passes, vectors * (pass + 1) / passes);
            let entries = self.table.fill::<V>(recipes, &mut self.slots[first * V::BITS..end * V::BITS], &leaf);
            let cells = &mut self.cells;
            unrolled!(sweep, leaf.stride, end - first, (entries, leaf.records, cells));
        }
    }

    /// Puts each q in its lane, and returns how many vectors the fullest lane takes.
    #[inline(always)]
    fn stage<V: Vector>(&mut self, leaf: &Leaf) -> usize {
        let mut next: [usize; LANES] = std::array::from_fn(|lane| table::slot::<V>(lane, 0));
        let slots = &mut self.slots[..];
        for (&spare, &lane) in leaf.items.spare().iter().zip(leaf.items.tags()) {
            let at = &mut next[lane as usize % LANES];
            slots[*at] = spare;
            *at += LANES;
        }
        (next.iter().fold(0, |a, &b| b.max(a)) / LANES).div_ceil(V::LANE_BITS)
    }
}

/// The inner loop of the whole program.
#[inline(always)]
fn sweep<V: Vector, const STRIDE: usize, const VECTORS: usize>(entries: &Entries, records: &[u16], cells: &mut Cells) {
    let (narrow, wide) = cells.parts();
    for record in records.as_chunks::<STRIDE>().0 {
        let mut counts = V::splat(0);
        for index in 0..VECTORS {
            counts = counts.add_lanes(table::peaceful::<V, STRIDE>(entries, record, index).count_lanes());
        }
        cells::add(narrow, wide, record[0], counts);
    }
}
