//! Makes the placements of a quarter on one set of rows, a set of columns at a time.
//!
//! Backtracking mispredicts a branch at nearly every step. Instead the upper and the lower half of the rows are each
//! placed once on every set of columns that is asked for, and a group is made by pairing halves, with no branch.

use std::ops::Range;

use super::quarter::Quarter;
use crate::bits::ones;

#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub diagonals: u64,
    /// Four bits for each queen's column, the top row's lowest.
    pub columns: u64,
}

/// Storage that one strip after another reuses.
#[derive(Default)]
pub(super) struct Scratch {
    halves: Vec<Placement>,
    /// By half and set of columns: where its placements are in `halves`, once made.
    spans: [Vec<Option<(u32, u32)>>; 2],
    group: Vec<Placement>,
}

pub(super) struct Strip<'a> {
    quarter: &'a Quarter,
    pub rows: Vec<usize>,
    scratch: &'a mut Scratch,
}

const UPPER: usize = 0;
const LOWER: usize = 1;

impl<'a> Strip<'a> {
    pub fn new(quarter: &'a Quarter, rows: u16, scratch: &'a mut Scratch) -> Self {
        scratch.halves.clear();
        scratch.halves.push(Placement::default());
        for spans in &mut scratch.spans {
            spans.clear();
            spans.resize(1 << quarter.width, None);
            // No queens on no columns is one placement.
            spans[0] = Some((0, 1));
        }
        Self { quarter, rows: ones(rows).collect(), scratch }
    }

    /// Every placement on exactly these columns.
    #[inline(always)]
    pub fn group(&mut self, columns: u16) -> &[Placement] {
        let mut found = 0;
        let mut upper = columns;
        loop {
            if upper.count_ones() as usize == self.rows.len() / 2 {
                let (uppers, lowers) = (self.half(UPPER, upper), self.half(LOWER, columns ^ upper));
                let Scratch { halves, group, .. } = &mut *self.scratch;
                for &top in &halves[uppers] {
                    if group.len() < found + lowers.len() {
                        group.resize(found + lowers.len(), Placement::default());
                    }
                    found += extend(top, &halves[lowers.clone()], &mut group[found..]);
                }
            }
            if upper == 0 {
                return &self.scratch.group[..found];
            }
            upper = (upper - 1) & columns;
        }
    }

    #[inline(always)]
    fn half(&mut self, half: usize, columns: u16) -> Range<usize> {
        let (start, end) = self.scratch.spans[half][usize::from(columns)].unwrap_or_else(|| self.make(half, columns));
        start as usize..end as usize
    }

    /// Places the first rows of a half, one for each of the columns.
    fn make(&mut self, half: usize, columns: u16) -> (u32, u32) {
        let queen = half * (self.rows.len() / 2) + columns.count_ones() as usize - 1;
        let row = self.rows[queen];
        let choices = ones(columns & self.quarter.free[row]);
        let room: usize = choices.clone().map(|column| self.half(half, columns ^ 1 << column).len()).sum();
        let start = self.scratch.halves.len();
        self.scratch.halves.resize(start + room, Placement::default());
        let mut end = start;
        for column in choices {
            let earlier = self.half(half, columns ^ 1 << column);
            let last = Placement { diagonals: self.quarter.diagonals[row][column], columns: (column as u64) << (4 * queen) };
            let (made, room) = self.scratch.halves.split_at_mut(end);
            end += extend(last, &made[earlier], room);
        }
        self.scratch.halves.truncate(end);
        let span = (start as u32, end as u32);
        self.scratch.spans[half][usize::from(columns)] = Some(span);
        span
    }
}

/// Joins `one` with each of `others` that shares no diagonal with it, and returns how many it wrote.
#[inline(always)]
fn extend(one: Placement, others: &[Placement], out: &mut [Placement]) -> usize {
    let mut kept = 0;
    for other in others {
        out[kept] = Placement { diagonals: one.diagonals | other.diagonals, columns: one.columns | other.columns };
        kept += usize::from(one.diagonals & other.diagonals == 0);
    }
    kept
}
