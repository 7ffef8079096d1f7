//! Makes the placements of a quarter on one set of rows, a set of columns at a time.
//!
//! Backtracking mispredicts a branch at nearly every step. Instead the upper and the lower half of the rows are each
//! placed once on every set of columns that is asked for, and a group is made by pairing halves, a vector at a time.

use std::ops::Range;

use super::quarter::Quarter;
use crate::base::bits::ones;
use crate::simd::{JoinVector, MAX_WORDS, enter};

pub(in crate::methods::join) const PLACEMENT_BYTES: usize = 16;

/// Placements, as two arrays.
pub(in crate::methods::join) struct Group<'a> {
    pub diagonals: &'a [u64],
    /// Four bits for each queen's column, the top row's lowest.
    pub columns: &'a [u64],
}

/// A list that grows at `len`, with room beyond for whole vectors.
#[derive(Default)]
struct Store {
    len: usize,
    diagonals: Vec<u64>,
    columns: Vec<u64>,
}

/// Storage that one maker after another reuses.
#[derive(Default)]
pub(in crate::methods::join) struct Scratch {
    halves: Store,
    /// By half and set of columns: where its placements are in `halves`, once made.
    spans: [Vec<Option<(u32, u32)>>; 2],
    group: Store,
    /// The ways to pick the upper half's columns from a group's, as positions among the group's.
    picks: Vec<u16>,
}

pub(in crate::methods::join) struct Maker<'a> {
    quarter: &'a Quarter,
    rows: Vec<usize>,
    scratch: &'a mut Scratch,
}

const UPPER: usize = 0;
const LOWER: usize = 1;

impl<'a> Maker<'a> {
    pub fn new(quarter: &'a Quarter, rows: u16, scratch: &'a mut Scratch) -> Self {
        // No queens on no columns is one placement.
        scratch.halves.len = 0;
        scratch.halves.make_room(1);
        (scratch.halves.diagonals[0], scratch.halves.columns[0], scratch.halves.len) = (0, 0, 1);
        for spans in &mut scratch.spans {
            spans.clear();
            spans.resize(1 << quarter.width, None);
            spans[0] = Some((0, 1));
        }
        // One queen needs no pairing.
        let rows_in_order: Vec<usize> = ones(rows).collect();
        scratch.halves.make_room(2 * quarter.width);
        for (half, queen) in [(UPPER, 0), (LOWER, rows_in_order.len() / 2)].into_iter().take(2 * rows_in_order.len()) {
            let (row, Store { len, diagonals, columns }) = (rows_in_order[queen], &mut scratch.halves);
            for column in 0..quarter.width {
                (diagonals[*len], columns[*len]) = (quarter.diagonals[row][column], (column as u64) << (4 * queen));
                let is_free = u32::from(quarter.free[row] >> column & 1);
                scratch.spans[half][1 << column] = Some((*len as u32, *len as u32 + is_free));
                *len += 1;
            }
        }
        let queens = rows.count_ones();
        scratch.picks.clear();
        scratch.picks.extend((0..1u16 << queens).filter(|pick| pick.count_ones() == queens / 2));
        Self { quarter, rows: rows_in_order, scratch }
    }

    /// Every placement on exactly these columns. Their diagonals alone are quicker to make.
    pub fn group<V: JoinVector>(&mut self, columns: u16, with_columns: bool) -> Group<'_> {
        enter!(V, {
            if with_columns { self.pair_halves::<V, true>(columns) } else { self.pair_halves::<V, false>(columns) }
        })
    }

    pub fn diagonals<V: JoinVector>(&mut self, columns: u16) -> &[u64] {
        self.group::<V>(columns, false).diagonals
    }

    #[inline(always)]
    fn pair_halves<V: JoinVector, const COLUMNS: bool>(&mut self, columns: u16) -> Group<'_> {
        self.scratch.group.len = 0;
        for pick in 0..self.scratch.picks.len() {
            let upper = V::deposit(self.scratch.picks[pick], columns);
            let (uppers, lowers) = (self.half::<V>(UPPER, upper), self.half::<V>(LOWER, columns ^ upper));
            let Scratch { halves, group, .. } = &mut *self.scratch;
            group.make_room(uppers.len() * lowers.len());
            let others =
                Group { diagonals: &halves.diagonals[lowers.start..], columns: &halves.columns[lowers.start..] };
            for top in uppers {
                let (diagonals, columns) = (&mut group.diagonals[group.len..], &mut group.columns[group.len..]);
                group.len += pair::<V, COLUMNS>(
                    (halves.diagonals[top], halves.columns[top]),
                    &others,
                    lowers.len(),
                    diagonals,
                    columns,
                );
            }
        }
        let group = &self.scratch.group;
        Group {
            diagonals: &group.diagonals[..group.len],
            columns: &group.columns[..if COLUMNS { group.len } else { 0 }],
        }
    }

    #[inline(always)]
    fn half<V: JoinVector>(&mut self, half: usize, columns: u16) -> Range<usize> {
        let (start, end) = match self.scratch.spans[half][usize::from(columns)] {
            Some(span) => span,
            None => self.make::<V>(half, columns),
        };
        start as usize..end as usize
    }

    /// Places the first rows of a half, one for each of the columns.
    #[inline(never)]
    fn make<V: JoinVector>(&mut self, half: usize, columns: u16) -> (u32, u32) {
        enter!(V, {
            let queen = half * (self.rows.len() / 2) + columns.count_ones() as usize - 1;
            let row = self.rows[queen];
            let choices = ones(columns & self.quarter.free[row]);
            let room: usize = choices.clone().map(|column| self.half::<V>(half, columns ^ 1 << column).len()).sum();
            // The gap keeps a whole vector from the last list within the part that is only read.
            self.scratch.halves.make_room(MAX_WORDS + room);
            let start = self.scratch.halves.len + V::WORDS;
            let mut end = start;
            for column in choices {
                let earlier = self.half::<V>(half, columns ^ 1 << column);
                let (made_diagonals, diagonals) = self.scratch.halves.diagonals.split_at_mut(end);
                let (made_columns, columns) = self.scratch.halves.columns.split_at_mut(end);
                let others =
                    Group { diagonals: &made_diagonals[earlier.start..], columns: &made_columns[earlier.start..] };
                let last = (self.quarter.diagonals[row][column], (column as u64) << (4 * queen));
                end += pair::<V, true>(last, &others, earlier.len(), diagonals, columns);
            }
            self.scratch.halves.len = end;
            *self.scratch.spans[half][usize::from(columns)].insert((start as u32, end as u32))
        })
    }
}

impl Store {
    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        let needed = self.len + more + MAX_WORDS;
        if self.diagonals.len() < needed {
            self.diagonals.resize(needed, 0);
            self.columns.resize(needed, 0);
        }
    }
}

/// Joins `one` with each of the first `count` others that shares no diagonal with it. Returns how many it wrote.
#[inline(always)]
fn pair<V: JoinVector, const COLUMNS: bool>(
    one: (u64, u64),
    others: &Group,
    count: usize,
    diagonals: &mut [u64],
    columns: &mut [u64],
) -> usize {
    let (one_diagonals, one_columns) = (V::splat(one.0), V::splat(one.1));
    let (mut done, mut kept) = (0, 0);
    while done < count {
        let other = V::load(&others.diagonals[done..]);
        let wanted = !other.and(one_diagonals).nonzero_words() & ((1 << (count - done).min(V::WORDS)) - 1);
        other.or(one_diagonals).compress_words(wanted).store(&mut diagonals[kept..]);
        if COLUMNS {
            V::load(&others.columns[done..]).or(one_columns).compress_words(wanted).store(&mut columns[kept..]);
        }
        kept += wanted.count_ones() as usize;
        done += V::WORDS;
    }
    kept
}
