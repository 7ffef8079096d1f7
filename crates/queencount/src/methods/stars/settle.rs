//! Settles the last few columns before the search: which of them the core takes, and with which rows.
//!
//! The search that follows fills only the bins that agree on those columns, which are few enough to stay in the cache.

use std::ops::Range;

use super::quarter::Row;
use super::search::{Placements, RowSplat};
use crate::base::bits::{low_bits, ones};
use crate::simd::{StarsVector, enter};

/// Placements of q with the core's queens on some settled columns.
#[derive(Default)]
pub(super) struct Settled {
    pub placements: Placements,
    /// The core's rows that have no queen yet, as a mask of their places; and the placements of which that is so.
    pub groups: Vec<(u16, Range<usize>)>,
}

impl Settled {
    /// Becomes q, moved `shift` columns to the left, with none of the core's `rows` rows taken.
    pub fn begin(&mut self, q: &Placements, shift: usize, rows: usize) {
        self.placements.len = 0;
        self.placements.append(&q.up[..q.len], &q.down[..q.len]);
        for masks in [&mut self.placements.up, &mut self.placements.down] {
            masks[..q.len].iter_mut().for_each(|free| *free = !(!*free >> shift));
        }
        self.groups.clear();
        self.groups.push((low_bits(rows) as u16, 0..q.len));
    }

    /// Becomes the placements of `from` with one more queen, in the column.
    pub fn place<V: StarsVector>(&mut self, from: &Self, rows: &[Row], column: usize) {
        let steps =
            from.groups.iter().flat_map(|(left, range)| ones(*left).map(move |row| (left ^ 1 << row, row, range)));
        let mut steps: Vec<_> = steps.collect();
        steps.sort_unstable_by_key(|step| step.0);
        self.placements.len = 0;
        self.groups.clear();
        for steps in steps.chunk_by(|a, b| a.0 == b.0) {
            let start = self.placements.len;
            for &(_, row, range) in steps {
                add_queen::<V>(&from.placements, range.clone(), rows[row], column, &mut self.placements);
            }
            if self.placements.len > start {
                self.groups.push((steps[0].0, start..self.placements.len));
            }
        }
    }
}

fn add_queen<V: StarsVector>(from: &Placements, range: Range<usize>, row: Row, column: usize, to: &mut Placements) {
    to.make_room(range.len());
    enter!(V, {
        let (row, queen) = (RowSplat::<V>::new(row), V::splat_slots(1 << column));
        let (up_bit, down_bit) = (queen.shift_slots_left(row.up), queen.shift_slots_left(row.down));
        let (from_up, from_down, to_up, to_down) = (&from.up[..], &from.down[..], &mut to.up[..], &mut to.down[..]);
        let mut end = to.len;
        for at in range.clone().step_by(V::SLOTS) {
            let (up, down) = (V::load(&from_up[at..]), V::load(&from_down[at..]));
            let safe = row.safe(up, down).and(queen).nonzero_slots() & low_bits(V::SLOTS.min(range.end - at)) as u32;
            up.xor(up_bit).compress_slots(safe).store(&mut to_up[end..]);
            down.xor(down_bit).compress_slots(safe).store(&mut to_down[end..]);
            end += safe.count_ones() as usize;
        }
        to.len = end;
    });
}
