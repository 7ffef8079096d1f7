//! The kernel that counts: each lane of a vector belongs to one group of q, so a popcount by lane is a row of cells.
//!
//! ```text
//!             lane 0     lane 1          lane 31
//! vector 0  [ qqqqqqqq | qqqqqqqq | ... | qqqqq... ]      a group that outgrows its lane goes on
//! vector 1  [ qqq..... | qqqqqqqq | ... | ........ ]      in the same lane of the next vector
//! ```

use super::buffer::Buffer;
use super::sieve::Leaf;
use super::table::{self, ENTRY_WORDS, Entries, Recipe, Table, unrolled};
use crate::Result;
use crate::simd::{Cells, LANES, Vector, prefetch};

/// The most groups of p: a record names its group in 16 bits.
pub(super) const MAX_GROUPS: usize = 1 << 16;

/// The most that one step adds to a cell.
pub(super) const MOST_A_STEP: usize = ENTRY_WORDS * 64 / LANES;

pub(super) struct Lanes {
    slots: Vec<u64>,
    table: Table,
    /// By group of p.
    cells: Buffer<Cells>,
}

impl Lanes {
    pub fn new() -> Result<Self> {
        let mut cells = Buffer::default();
        cells.reshape(MAX_GROUPS)?;
        Ok(Self { slots: Vec::new(), table: Table::new()?, cells })
    }

    pub fn cells(&mut self) -> &mut [Cells] {
        &mut self.cells
    }

    /// Adds the leaf's peaceful pairs to the cells. After at most `stretch` steps, `pause` hears how many were made.
    #[inline(always)]
    pub fn count<V: Vector>(&mut self, leaf: Leaf, recipes: &[Recipe], stretch: usize, mut pause: impl FnMut(usize, &mut [Cells])) {
        let vectors = self.stage::<V>(&leaf);
        let cells: &mut [Cells; MAX_GROUPS] = (&mut self.cells[..]).try_into().expect("the buffer has this size");
        let passes = vectors.div_ceil(ENTRY_WORDS / V::WORDS);
        for pass in 0..passes {
            let (first, end) = (vectors * pass / passes, vectors * (pass + 1) / passes);
            let entries = self.table.fill::<V>(recipes, &mut self.slots[first * V::BITS..end * V::BITS], leaf.bits);
            for records in leaf.records.chunks(stretch.saturating_mul(leaf.stride)) {
                pause(records.len() / leaf.stride, cells);
                unrolled!(sweep, leaf.stride, end - first, (entries, records, cells));
            }
        }
    }

    /// Puts each q in its lane, and returns how many vectors the fullest lane takes.
    #[inline(always)]
    fn stage<V: Vector>(&mut self, leaf: &Leaf) -> usize {
        let (mut lane, mut rank, mut deepest) = (u32::MAX, 0, 0);
        for item in leaf.items {
            rank = std::hint::select_unpredictable(item.tag == lane, rank + 1, 0);
            lane = item.tag;
            let vector = rank / V::LANE_BITS;
            deepest = deepest.max(vector);
            let at = vector * V::BITS + table::slot::<V>(lane as usize % LANES * V::LANE_BITS + rank % V::LANE_BITS);
            if at >= self.slots.len() {
                self.slots.resize((vector + 1) * V::BITS, 0);
            }
            self.slots[at] = item.spare;
        }
        deepest + 1
    }
}

/// The inner loop of the whole program.
#[inline(always)]
fn sweep<V: Vector, const STRIDE: usize, const VECTORS: usize>(entries: &Entries, records: &[u16], cells: &mut [Cells; MAX_GROUPS]) {
    let records = records.as_chunks::<STRIDE>().0;
    for record in records {
        let mut counts = V::splat(0);
        for index in 0..VECTORS {
            counts = counts.add_lanes(table::peaceful::<V, STRIDE>(entries, record, index).count_lanes());
        }
        counts.add_to(&mut cells[usize::from(record[0])]);
    }
}
