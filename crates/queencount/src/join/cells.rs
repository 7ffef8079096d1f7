//! The counters of the lanes kernel: for each group of p, a row with one cell for each group of q in the slab.
//!
//! A cell is one byte, which keeps the cells in cache. It never wraps: a step adds at most 48, and a row in which a
//! cell has reached 128 is at once moved into 32-bit cells.

use super::buffer::Buffer;
use crate::simd::{MAX_WORDS, Vector};
use crate::{Error, Result};

/// The most groups of p: a record names its group in 16 bits.
pub(super) const MAX_GROUPS: usize = 1 << 16;

/// The groups of q in a slab: two for each lane.
pub(super) const fn slab<V: Vector>() -> usize {
    16 * V::WORDS
}

/// What the cells for this many groups of p take, narrow and wide.
pub(super) fn bytes<V: Vector>(groups: usize) -> usize {
    5 * groups * slab::<V>()
}

pub(super) const MAX_SLAB: usize = 16 * MAX_WORDS;

/// Long enough for any group at any width, so that the kernel needs no bounds check.
pub(super) type Narrow = [u64; MAX_GROUPS * 2 * MAX_WORDS];

/// Leaves room in 32 bits for a weight of up to 24. Passing it is an error, never a wrong count.
const WIDE_LIMIT: u32 = 1 << 26;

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

    /// Empties the rows, in order from `group` on, one for each call of the returned reader.
    #[inline(always)]
    pub fn drain(&mut self, group: usize) -> Drain<'_> {
        let Wide { cells, in_use, .. } = &mut self.wide;
        Drain { narrow: bytemuck::cast_slice_mut(&mut self.narrow), wide: cells, in_use, group }
    }

    pub fn check(&self) -> Result<()> {
        if self.wide.overflowed { Err(Error::SelfCheck("a cell passed 26 bits".into())) } else { Ok(()) }
    }
}

pub(super) struct Drain<'a> {
    narrow: &'a mut [u8],
    wide: &'a mut [u32],
    in_use: &'a mut [bool],
    group: usize,
}

impl Drain<'_> {
    /// Passes over the row of a group that has no p.
    #[inline(always)]
    pub fn skip_empty(&mut self) {
        self.group += 1;
    }

    /// Moves the next row into the start of `row`.
    #[inline(always)]
    pub fn next_into<V: Vector>(&mut self, row: &mut [u32; MAX_SLAB]) {
        let first = self.group * slab::<V>();
        let narrow = &mut self.narrow[first..][..slab::<V>()];
        row.iter_mut().zip(narrow).for_each(|(to, from)| *to = std::mem::take(from).into());
        if std::mem::take(&mut self.in_use[self.group]) {
            let wide = &mut self.wide[first..][..slab::<V>()];
            row.iter_mut().zip(wide).for_each(|(to, from)| *to += std::mem::take(from));
        }
        self.group += 1;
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
