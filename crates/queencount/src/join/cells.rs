//! The counters of the lanes kernel: for each group of p, a row with one cell for each group of q in the slab.
//!
//! A cell is one byte, which keeps the cells in cache. It never wraps: a step adds at most 48, and a row in which a
//! cell has reached 128 is at once moved into 32-bit cells.

use super::buffer::Buffer;
use super::cost::Kernel;
use super::matrix::{CELL_BITS, Matrix};
use super::quarter::Quarter;
use super::rounds::Round;
use super::shape::CHUNK;
use super::sheet::Sheet;
use crate::simd::{MAX_WORDS, Vector};
use crate::{Error, Result};

/// The most groups of p: a record names its group in 16 bits.
pub(super) const MAX_GROUPS: usize = 1 << 16;

/// The groups of q in a slab: two for each lane.
pub(super) const fn slab<V: Vector>() -> usize {
    16 * V::WORDS
}

/// What the cells for a quarter of p take, narrow and wide. The hits kernel has none.
pub(super) fn bytes<V: Vector>(quarter: &Quarter, kernel: Kernel) -> usize {
    if kernel == Kernel::Lanes { 5 * quarter.groups() * slab::<V>() } else { 0 }
}

pub(super) const MAX_SLAB: usize = 16 * MAX_WORDS;

/// Long enough for any group at any width, so that the kernel needs no bounds check.
pub(super) type Narrow = [u64; MAX_GROUPS * 2 * MAX_WORDS];

const WIDE_LIMIT: u32 = 1 << CELL_BITS;

pub(super) struct Cells {
    narrow: Buffer<u64>,
    wide: Wide,
}

pub(super) struct Wide {
    cells: Buffer<u32>,
    in_use: Vec<bool>,
    overflowed: bool,
}

impl Cells {
    pub fn new() -> Result<Self> {
        let wide =
            Wide { cells: Buffer::zeroed(MAX_GROUPS * MAX_SLAB)?, in_use: vec![false; MAX_GROUPS], overflowed: false };
        Ok(Self { narrow: Buffer::zeroed(size_of::<Narrow>() / 8)?, wide })
    }

    /// Gets ready for this many groups of p.
    pub fn prepare<V: Vector>(&mut self, groups: usize) {
        self.narrow.prefer_huge_pages(groups * slab::<V>());
    }

    #[inline(always)]
    pub fn parts(&mut self) -> (&mut Narrow, &mut Wide) {
        ((&mut self.narrow[..]).try_into().expect("the buffer was made at this size"), &mut self.wide)
    }

    /// Empties the cells of a slab's round into the matrix.
    #[inline(always)]
    pub fn drain<V: Vector>(&mut self, sheet: &Sheet, round: &Round, matrix: &mut Matrix) {
        let (narrow, Wide { cells: wide, in_use, .. }) = (bytemuck::cast_slice_mut(&mut self.narrow), &mut self.wide);
        for (rows, &first_panel) in sheet.first_panels.iter().enumerate() {
            let levels = sheet.levels.iter().zip(first_panel..).filter(|(_, panel)| round.panels >> panel & 1 != 0);
            for (level, panel) in levels {
                let first = rows * sheet.area.columns.len();
                let groups = first + level.start..first + level.end;
                // For each piece that needs the panel: its first lane, and its first cell in the matrix.
                let pieces = round.pieces.iter().enumerate().filter(|(_, piece)| piece.panels >> panel & 1 != 0);
                let p_offset = sheet.p_offset(rows, level.start);
                let pieces = pieces.map(|(index, piece)| (index * CHUNK, p_offset + piece.offset(sheet.shape)));

                let narrow: &mut [u8] = &mut narrow[groups.start * slab::<V>()..groups.end * slab::<V>()];
                for (lane, start) in pieces.clone() {
                    let next_row = start + sheet.shape.width;
                    matrix.prefetch(next_row..next_row + level.len() * CHUNK);
                    let cells = matrix.low[start..][..level.len() * CHUNK].as_chunks_mut::<CHUNK>().0;
                    for (cells, row) in cells.iter_mut().zip(narrow.chunks_exact(slab::<V>())) {
                        *cells = row.as_chunks::<CHUNK>().0[lane / CHUNK % (slab::<V>() / CHUNK)];
                    }
                }
                narrow.fill(0);

                for (index, group) in groups.enumerate().filter(|&(_, group)| std::mem::take(&mut in_use[group])) {
                    let row = &mut wide[group * slab::<V>()..][..slab::<V>()];
                    for (lane, start) in pieces.clone() {
                        matrix.add(start + index * CHUNK, &row[lane..][..CHUNK]);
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
pub(super) fn prefetch<V: Vector>(narrow: &Narrow, group: u16) {
    let row = &narrow[usize::from(group) * 2 * V::WORDS..][..2 * V::WORDS];
    row.iter().step_by(8).for_each(crate::simd::prefetch);
}

/// Adds the lanes of `counts` to the group's row.
#[inline(always)]
pub(super) fn add<V: Vector>(narrow: &mut Narrow, wide: &mut Wide, group: u16, counts: [V; 2]) {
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
    fn absorb<V: Vector>(&mut self, narrow: &mut Narrow, first_word: usize) {
        let narrow: &mut [u8] = bytemuck::cast_slice_mut(&mut narrow[first_word..][..2 * V::WORDS]);
        let mut seen = 0;
        for (wide, narrow) in self.cells[8 * first_word..][..slab::<V>()].iter_mut().zip(narrow) {
            let sum = *wide + u32::from(std::mem::take(narrow));
            *wide = sum % WIDE_LIMIT;
            seen |= sum;
        }
        self.overflowed |= seen >= WIDE_LIMIT;
        self.in_use[8 * first_word / slab::<V>()] = true;
    }
}
