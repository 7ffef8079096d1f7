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

/// Where the placements of one half on one set of columns are in `halves`. None begins at 0, so that can mean not yet made.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
}

impl Span {
    #[inline(always)]
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// Meetings are listed so many at a time. Few upper halves have more placements, so the loop's end is foreseen.
const MEETINGS: usize = 8;

/// Storage that one maker after another reuses.
#[derive(Default)]
pub(in crate::methods::join) struct Scratch {
    halves: Store,
    /// By half and set of columns.
    spans: [Vec<Span>; 2],
    /// A group's *meetings*: each placement of an upper half, and the lower ones on the other columns.
    uppers: Vec<u32>,
    lowers: Vec<Span>,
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
        scratch.halves.len = 1;
        scratch.halves.make_room(1);
        (scratch.halves.diagonals[1], scratch.halves.columns[1], scratch.halves.len) = (0, 0, 2);
        for spans in &mut scratch.spans {
            spans.clear();
            spans.resize(1 << quarter.width, Span::default());
            spans[0] = Span { start: 1, len: 1 };
        }
        // One queen needs no pairing.
        let rows_in_order: Vec<usize> = ones(rows).collect();
        scratch.halves.make_room(2 * quarter.width);
        for (half, queen) in [(UPPER, 0), (LOWER, rows_in_order.len() / 2)].into_iter().take(2 * rows_in_order.len()) {
            let (row, Store { len, diagonals, columns }) = (rows_in_order[queen], &mut scratch.halves);
            for column in 0..quarter.width {
                (diagonals[*len], columns[*len]) = (quarter.diagonals[row][column], (column as u64) << (4 * queen));
                let is_free = u32::from(quarter.free[row] >> column & 1);
                scratch.spans[half][1 << column] = Span { start: *len as u32, len: is_free };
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
        let (meetings, most) = self.list_meetings::<V>(columns);
        let Scratch { halves, group, uppers, lowers, .. } = &mut *self.scratch;
        group.len = 0;
        group.make_room(most);
        let (diagonals, columns, mut len) = (&mut group.diagonals[..], &mut group.columns[..], 0);
        for (&upper, lowers) in uppers[..meetings].iter().zip(lowers) {
            let upper = (halves.diagonals[upper as usize], if COLUMNS { halves.columns[upper as usize] } else { 0 });
            let halves = Group { diagonals: &halves.diagonals, columns: &halves.columns };
            len = pair::<V, COLUMNS>(upper, &halves, lowers.range(), [diagonals, columns], len);
        }
        Group { diagonals: &diagonals[..len], columns: &columns[..if COLUMNS { len } else { 0 }] }
    }

    /// Returns how many there are, and how many pairs they make. One flat list spares a mispredicted loop for each pick.
    #[inline(always)]
    fn list_meetings<V: JoinVector>(&mut self, columns: u16) -> (usize, usize) {
        let (mut meetings, mut pairs) = (0, 0);
        for pick in 0..self.scratch.picks.len() {
            let upper = V::deposit(self.scratch.picks[pick], columns);
            let (upper, lower) = (self.half::<V>(UPPER, upper), self.half::<V>(LOWER, columns ^ upper));
            let (Scratch { uppers, lowers, .. }, len, mut done) = (&mut *self.scratch, upper.len as usize, 0);
            if uppers.len() < meetings + len + MEETINGS {
                uppers.resize(meetings + len + MEETINGS, 0);
                lowers.resize(uppers.len(), lower);
            }
            while done == 0 || done < len {
                let next: [u32; MEETINGS] = std::array::from_fn(|i| upper.start + (done + i) as u32);
                uppers[meetings + done..][..MEETINGS].copy_from_slice(&next);
                lowers[meetings + done..][..MEETINGS].fill(lower);
                done += MEETINGS;
            }
            (meetings, pairs) = (meetings + len, pairs + len * lower.len as usize);
        }
        (meetings, pairs)
    }

    #[inline(always)]
    fn half<V: JoinVector>(&mut self, half: usize, columns: u16) -> Span {
        match self.scratch.spans[half][usize::from(columns)] {
            Span { start: 0, .. } => self.make::<V>(half, columns),
            span => span,
        }
    }

    /// Places the first rows of a half, one for each of the columns.
    #[inline(never)]
    fn make<V: JoinVector>(&mut self, half: usize, columns: u16) -> Span {
        enter!(V, {
            let queen = half * (self.rows.len() / 2) + columns.count_ones() as usize - 1;
            let row = self.rows[queen];
            let choices = ones(columns & self.quarter.free[row]);
            let room: u32 = choices.clone().map(|column| self.half::<V>(half, columns ^ 1 << column).len).sum();
            // The gap keeps a whole vector from the last list within the part that is only read.
            let Scratch { halves, spans, .. } = &mut *self.scratch;
            halves.make_room(MAX_WORDS + room as usize);
            let (start, mut len) = (halves.len + V::WORDS, 0);
            let (made_diagonals, diagonals) = halves.diagonals.split_at_mut(start);
            let (made_columns, new_columns) = halves.columns.split_at_mut(start);
            let made = Group { diagonals: made_diagonals, columns: made_columns };
            for column in choices {
                let last = (self.quarter.diagonals[row][column], (column as u64) << (4 * queen));
                let earlier = spans[half][usize::from(columns ^ 1 << column)].range();
                len = pair::<V, true>(last, &made, earlier, [diagonals, new_columns], len);
            }
            halves.len = start + len;
            spans[half][usize::from(columns)] = Span { start: start as u32, len: len as u32 };
            spans[half][usize::from(columns)]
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

/// Joins `one` with each of the `others` in `range` that shares no diagonal with it. It writes them from `end` on, and returns the new end.
#[inline(always)]
fn pair<V: JoinVector, const COLUMNS: bool>(
    one: (u64, u64),
    others: &Group,
    range: Range<usize>,
    [diagonals, columns]: [&mut [u64]; 2],
    mut end: usize,
) -> usize {
    let (one_diagonals, one_columns, mut at) = (V::splat(one.0), V::splat(one.1), range.start);
    // An empty range takes one turn too, which is quicker than to mispredict it.
    loop {
        let other = V::load(&others.diagonals[at..]);
        let wanted = !other.and(one_diagonals).nonzero_words() & ((1 << (range.end - at).min(V::WORDS)) - 1);
        other.or(one_diagonals).compress_words(wanted).store(&mut diagonals[end..]);
        if COLUMNS {
            V::load(&others.columns[at..]).or(one_columns).compress_words(wanted).store(&mut columns[end..]);
        }
        (end, at) = (end + wanted.count_ones() as usize, at + V::WORDS);
        if at >= range.end {
            return end;
        }
    }
}
