//! Numbers the sets of black columns that can go with one set of rows, so that the tables are dense and stay in the cache.
//!
//! A set's place is a number for its high columns, plus the rank of its low ones among sets of as many.

use super::sets::Block;
use crate::base::bits::low_bits;

pub(super) struct Places {
    /// The set of all columns.
    pub all: u32,
    low: u32,
    ranks: Vec<u32>,
    starts: Vec<u32>,
    /// By their size: how many sets of low columns there are.
    lows: Vec<u32>,
}

impl Places {
    pub fn new(columns: usize, blocks: &[Block]) -> Self {
        // If the low columns are whole blocks, the high ones tell how many each block has.
        let ends = blocks.iter().map(|block| block.columns.ilog2() + 1);
        let low = ends.filter(|end| end.abs_diff(columns as u32 / 2) < 4).min().unwrap_or(columns as u32 / 2);
        let mut lows = vec![0; low as usize + 1];
        let rank = |set: u32| {
            lows[set.count_ones() as usize] += 1;
            lows[set.count_ones() as usize] - 1
        };
        Self {
            all: low_bits(columns) as u32,
            low,
            ranks: (0..1 << low).map(rank).collect(),
            starts: vec![0; 1 << (columns as u32 - low)],
            lows,
        }
    }

    /// Makes ready for these black rows, and gives the number of places.
    pub fn choose(&mut self, rows: u32, blocks: &[Block]) -> usize {
        let mut end = 0;
        for (high, start) in (0u32..).zip(&mut self.starts) {
            let fits =
                |block: &Block| (high << self.low & block.columns).count_ones() == (rows & block.rows[0]).count_ones();
            let can_be = blocks.iter().filter(|block| block.columns.trailing_zeros() >= self.low).all(fits);
            let size = rows.count_ones().checked_sub(high.count_ones()).filter(|_| can_be);
            *start = end;
            end += size.and_then(|size| self.lows.get(size as usize)).unwrap_or(&0);
        }
        end as usize
    }

    #[inline(always)]
    pub fn of(&self, columns: u32) -> usize {
        (self.starts[(columns >> self.low) as usize] + self.ranks[columns as usize & (self.ranks.len() - 1)]) as usize
    }
}
