//! Each set of a star has a *seat*: one of a vector's sixteen strips, and of the sixteen counts in a place.
//!
//! A star of eight sets or fewer has several *copies* side by side. Each takes other pairs, so a step does more of them.

use super::quarter::Quarter;
use super::tuning::{BIN_STEPS, MOST_COPIES};
use super::window::MOST_COLUMNS;
use crate::base::bits::ones;
use crate::methods::colours::lines::MAX_LINES;
use crate::methods::stars::plan::{STAR_SETS, Star};
use crate::simd::{KEPT, SEGMENT, unrolled};

/// A colour's counts on one choice of columns, for each set of a star. `u16::MAX` stands for that or more.
pub(super) type Counts = [u16; STAR_SETS];

const _: () = assert!(STAR_SETS == SEGMENT);

/// Each seat's first added row, and its second; or 255 where the square is blocked or the seat is not the copy's.
pub(super) type Rows = [[u8; SEGMENT]; 2];

#[repr(C, align(64))]
pub(super) struct Seats {
    /// By column, then copy.
    pub rows: [[Rows; MOST_COPIES]; MOST_COLUMNS],
    /// By the gap between two columns: the seats whose two queens do not share a diagonal.
    pub at_peace: [[u16; SEGMENT]; MAX_LINES],
    copies: usize,
    schedule: [(u8, u8); BIN_STEPS + 1],
}

impl Seats {
    pub fn new(quarter: Quarter, star: &Star) -> Self {
        let copies = (STAR_SETS / star.sets.len()).min(MOST_COPIES);
        let schedule = std::array::from_fn(|of_one| {
            let steps = of_one.div_ceil(copies).max(1);
            (steps as u8, of_one.div_ceil(steps) as u8)
        });
        let mut seats = Self { copies, schedule, rows: [[[[255; _]; _]; _]; _], at_peace: [[KEPT; _]; _] };
        for (index, set) in star.sets.iter().enumerate() {
            let added: Vec<usize> = ones(set ^ star.core).collect();
            let rows = [0, 1].map(|which| quarter.row(added[which]));
            for (copy, seat) in (0..copies).map(|copy| (copy, copy * (STAR_SETS / copies) + index)) {
                seats.at_peace[added[1] - added[0]][seat] = 0;
                for (which, row) in rows.into_iter().enumerate() {
                    let free = ones(row.free).take_while(|&column| column < MOST_COLUMNS);
                    free.for_each(|column| seats.rows[column][copy][which][seat] = row.up as u8);
                }
            }
        }
        seats
    }

    /// For a bin that one copy would take `steps_of_one` steps over: the fewest steps, and the copies needed for that.
    #[inline]
    pub fn steps_and_copies(&self, steps_of_one: usize) -> (usize, usize) {
        let (steps, copies) = self.schedule[steps_of_one];
        (steps.into(), copies.into())
    }

    /// Adds up the copies' counts, in the first copy.
    pub fn gather(&self, counts: &mut [Counts]) {
        if self.copies > 1 {
            unrolled!(self.copies, [2 3 4], COPIES => counts.iter_mut().for_each(gather::<COPIES>));
        }
    }
}

fn gather<const COPIES: usize>(counts: &mut Counts) {
    let mut sums = Counts::default();
    for copy in counts.chunks_exact(STAR_SETS / COPIES).take(COPIES) {
        sums.iter_mut().zip(copy).for_each(|(sum, count)| *sum = sum.saturating_add(*count));
    }
    *counts = sums;
}
