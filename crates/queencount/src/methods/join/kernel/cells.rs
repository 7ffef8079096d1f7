//! The kernel's counters: for each group of p, a row with one cell for each group of q in the batch.
//!
//! A cell is one byte, which keeps the cells in cache. It never wraps: a step adds at most 48, and a row in which a
//! cell has reached 128 is at once moved into 32-bit cells.

use super::batch::Batch;
use crate::base::error::{Error, Result};
use crate::methods::join::layout::OCTET;
use crate::methods::join::matrix::{CELL_BITS, Matrix};
use crate::methods::join::pass::Pass;
use crate::methods::join::placements::MAX_BATCH;
use crate::run::buffer::Buffer;
use crate::simd::{JoinVector, MAX_WORDS};

/// The most groups of p: a p names its group in 16 bits.
pub(in crate::methods::join) const MAX_GROUPS: usize = 1 << 16;

/// The groups of q in a batch: two for each lane.
pub(in crate::methods::join) const fn row_len<V: JoinVector>() -> usize {
    16 * V::WORDS
}

/// Long enough for any group at any width, so that the kernel needs no bounds check.
pub(in crate::methods::join) type Narrow = [u64; MAX_GROUPS * 2 * MAX_WORDS];

const WIDE_LIMIT: u32 = 1 << CELL_BITS;

pub(in crate::methods::join) struct Cells {
    narrow: Buffer<u64>,
    wide: Wide,
}

pub(in crate::methods::join) struct Wide {
    cells: Buffer<u32>,
    in_use: Vec<bool>,
    overflowed: bool,
}

impl Cells {
    pub fn new() -> Result<Self> {
        let wide =
            Wide { cells: Buffer::zeroed(MAX_GROUPS * MAX_BATCH)?, in_use: vec![false; MAX_GROUPS], overflowed: false };
        Ok(Self { narrow: Buffer::zeroed(size_of::<Narrow>() / 8)?, wide })
    }

    /// Gets ready for this many groups of p.
    pub fn prepare<V: JoinVector>(&mut self, groups: usize) {
        self.narrow.prefer_huge_pages(groups * row_len::<V>());
    }

    #[inline(always)]
    pub fn parts(&mut self) -> (&mut Narrow, &mut Wide) {
        ((&mut self.narrow[..]).try_into().expect("the buffer was made at this size"), &mut self.wide)
    }

    /// Empties the cells of a batch into the matrix.
    #[inline(always)]
    pub fn drain<V: JoinVector>(&mut self, pass: &Pass, batch: &Batch, matrix: &mut Matrix) {
        let (narrow, Wide { cells: wide, in_use, .. }) = (bytemuck::cast_slice_mut(&mut self.narrow), &mut self.wide);
        for (rows, &first_panel) in pass.first_panels.iter().enumerate() {
            let levels = pass.levels.iter().zip(first_panel..).filter(|(_, panel)| batch.panels >> panel & 1 != 0);
            for (level, panel) in levels {
                let first = rows * pass.extent.columns.len();
                let groups = first + level.start..first + level.end;
                // For each octet that needs the panel: its first lane, and its first cell in the matrix.
                let octets = batch.octets.iter().enumerate().filter(|(_, octet)| octet.panels >> panel & 1 != 0);
                let p_offset = pass.p_offset(rows, level.start);
                let octets = octets.map(|(index, octet)| (index * OCTET, p_offset + octet.offset(pass.layout)));

                let narrow: &mut [u8] = &mut narrow[groups.start * row_len::<V>()..groups.end * row_len::<V>()];
                for (lane, start) in octets.clone() {
                    let next_row = start + pass.layout.row_len;
                    matrix.prefetch(next_row..next_row + level.len() * OCTET);
                    let cells = matrix.low[start..][..level.len() * OCTET].as_chunks_mut::<OCTET>().0;
                    for (cells, row) in cells.iter_mut().zip(narrow.chunks_exact(row_len::<V>())) {
                        *cells = row.as_chunks::<OCTET>().0[lane / OCTET % (row_len::<V>() / OCTET)];
                    }
                }
                narrow.fill(0);

                for (index, group) in groups.enumerate().filter(|&(_, group)| std::mem::take(&mut in_use[group])) {
                    let row = &mut wide[group * row_len::<V>()..][..row_len::<V>()];
                    for (lane, start) in octets.clone() {
                        matrix.add(start + index * OCTET, &row[lane..][..OCTET]);
                    }
                    row.fill(0);
                }
            }
        }
    }

    pub fn check(&self) -> Result<()> {
        if self.wide.overflowed { Err(Error::SelfCheck(format!("a cell passed {CELL_BITS} bits"))) } else { Ok(()) }
    }
}

#[inline(always)]
pub(in crate::methods::join) fn prefetch<V: JoinVector>(narrow: &Narrow, group: u16) {
    let row = &narrow[usize::from(group) * 2 * V::WORDS..][..2 * V::WORDS];
    row.iter().step_by(8).for_each(crate::simd::prefetch);
}

/// Adds the lanes of `counts` to the group's row.
#[inline(always)]
pub(in crate::methods::join) fn add<V: JoinVector>(narrow: &mut Narrow, wide: &mut Wide, group: u16, counts: [V; 2]) {
    let first = usize::from(group) * 2 * V::WORDS;
    let low = V::load(&narrow[first..]).add_lanes(counts[0]);
    let high = V::load(&narrow[first + V::WORDS..]).add_lanes(counts[1]);
    low.store(&mut narrow[first..]);
    high.store(&mut narrow[first + V::WORDS..]);
    if low.or(high).any_lane_half_full() {
        wide.absorb::<V>(narrow, first);
    }
}

impl Wide {
    #[cold]
    #[inline(never)]
    fn absorb<V: JoinVector>(&mut self, narrow: &mut Narrow, first_word: usize) {
        let narrow: &mut [u8] = bytemuck::cast_slice_mut(&mut narrow[first_word..][..2 * V::WORDS]);
        let mut seen = 0;
        for (wide, narrow) in self.cells[8 * first_word..][..row_len::<V>()].iter_mut().zip(narrow) {
            let sum = *wide + u32::from(std::mem::take(narrow));
            *wide = sum % WIDE_LIMIT;
            seen |= sum;
        }
        self.overflowed |= seen >= WIDE_LIMIT;
        self.in_use[8 * first_word / row_len::<V>()] = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::methods::join::layout::{Layout, TieTable};
    use crate::methods::join::pass::Extent;
    use crate::methods::join::plan::JoinPlan;
    use crate::simd::{Vectorized, run_on_all};
    use crate::test_boards::whole;

    #[derive(Clone, Copy)]
    struct AddMany;

    impl Vectorized for AddMany {
        type Output = ();

        /// Adds to the first cells of a real pass, and reads them back from its matrix.
        fn run<V: JoinVector>(self) {
            let plan = JoinPlan::new(whole(&Board::new(12).unwrap().with_blocked([(0, 1)]).unwrap()));
            let unit = plan.unit(plan.len() / 2);
            let (ties, layout) = (TieTable::new(&unit, &plan.weights), Layout::new(&unit, false));
            let pass = Pass::new(&plan.board, &unit, &ties, &layout, Extent::whole(&layout));
            let (mut cells, mut matrix, mut row) = (Cells::new().unwrap(), Matrix::default(), [0; 3]);
            let add = |cells: &mut Cells, times: u32| {
                let (narrow, wide) = cells.parts();
                (0..times).for_each(|_| add(narrow, wide, 0, [V::splat(48 | 1 << 16), V::splat(0)]));
            };
            add(&mut cells, 70_001);
            cells.check().unwrap();
            matrix.reset(layout.len).unwrap();
            cells.drain::<V>(&pass, &Batch::of(&pass.octets[..1]), &mut matrix);
            matrix.add(1, &[66_000]);
            matrix.check().unwrap();
            matrix.add_to(0, 2, &mut row);
            assert_eq!(row, [2 * 48 * 70_001, 2 * 66_000, 2 * 70_001]);

            add(&mut cells, 400_000);
            assert!(cells.check().is_err());
            matrix.add(0, &[(1 << 24) - 48 * 70_001]);
            assert!(matrix.check().is_err());
        }
    }

    #[test]
    fn cells_widen_past_sixteen_bits_and_never_wrap() {
        run_on_all(AddMany);
    }
}
