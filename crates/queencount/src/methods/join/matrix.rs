//! One colour's counts for a unit.
//!
//! A cell has a low byte and 16 high bits, kept apart. Most cells never need the high bits, and the low bytes alone
//! fit the cache far better. A page's high bits are not touched until one of its cells carries.

use std::ops::Range;

use crate::base::error::{Error, Result};
use crate::run::buffer::Buffer;
use crate::simd::prefetch;

/// Passing this many bits is an error, never a wrong count.
pub(super) const CELL_BITS: u32 = 24;
pub(super) const CELL_BYTES: usize = 3;

const PAGE: usize = 1024;

#[derive(Default)]
pub(super) struct Matrix {
    pub low: Buffer<u8>,
    high: High,
}

#[derive(Default)]
struct High {
    cells: Buffer<u16>,
    /// By page: whether its high bits are in use. If not, they stand for zero.
    in_use: Vec<bool>,
    overflowed: bool,
}

impl Matrix {
    /// Sets the length. The kernel overwrites the low bytes of the cells that it counts, and the rest have no weight.
    pub fn reset(&mut self, len: usize) -> Result<()> {
        self.high.in_use.clear();
        self.high.in_use.resize(len.div_ceil(PAGE), false);
        self.high.overflowed = false;
        self.high.cells.reserve(len.next_multiple_of(PAGE))?;
        self.low.reshape(len)
    }

    /// Adds the amounts to the cells from `first` on.
    #[inline(always)]
    pub fn add(&mut self, first: usize, amounts: &[u32]) {
        for ((low, &amount), index) in self.low[first..].iter_mut().zip(amounts).zip(first..) {
            let sum = u32::from(*low) + amount;
            *low = sum as u8;
            self.high.carry(index, sum >> 8);
        }
    }

    pub fn check(&self) -> Result<()> {
        if self.high.overflowed { Err(Error::SelfCheck(format!("a cell passed {CELL_BITS} bits"))) } else { Ok(()) }
    }

    /// Adds the cells from `first` on to `sums`, each once or twice. The next as many are fetched ahead.
    #[inline(always)]
    pub fn add_to(&self, first: usize, times: u32, sums: &mut [u32]) {
        let (cells, shift) = (first..first + sums.len(), times / 2);
        self.prefetch(cells.end..cells.end + cells.len());
        for (sum, &low) in sums.iter_mut().zip(&self.low[cells.clone()]) {
            *sum += u32::from(low) << shift;
        }
        for page in (first / PAGE..cells.end.div_ceil(PAGE)).filter(|&page| self.high.in_use[page]) {
            let cells = first.max(page * PAGE)..cells.end.min((page + 1) * PAGE);
            for (sum, &high) in sums[cells.start - first..].iter_mut().zip(&self.high.cells[cells]) {
                *sum += u32::from(high) << (8 + shift);
            }
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, cells: Range<usize>) {
        if let Some(low) = self.low.get(cells) {
            low.chunks(64).for_each(|line| prefetch(&line[0]));
        }
    }
}

impl High {
    #[inline(always)]
    fn carry(&mut self, index: usize, amount: u32) {
        if amount == 0 {
            return;
        }
        if !std::mem::replace(&mut self.in_use[index / PAGE], true) {
            self.cells[index / PAGE * PAGE..][..PAGE].fill(0);
        }
        let sum = u32::from(self.cells[index]) + amount;
        self.cells[index] = sum as u16;
        self.overflowed |= sum > u16::MAX.into();
    }
}
