//! Adds the last two queens to all of a bin's pairs at once.
//!
//! A lane stands for one set of the star, and so for two added rows. For each free column, one bit for each pair says
//! whether the square on the lane's first row is safe, and another the same of its second. Two columns `a` and `b` then
//! make `popcount(first[a] & second[b]) + popcount(second[a] & first[b])` placements.

use std::marker::PhantomData;

use super::bins::Pairs;
use super::diagonals::{Diagonals, Transposed, transpose};
use super::fans::{Choices, Fan, Fans};
use super::lanes::{Counts, Lanes, MOST_STEPS};
use super::tuning::BIN_PAIRS;
use super::window::MOST_COLUMNS;
use crate::bits::{low_bits, ones};
use crate::plan::lines::MAX_LINES;
use crate::plan::stars::STAR_SETS;
use crate::simd::{MAX_WORDS, Vector, prefetch, unrolled};

// A lane of the narrowest vector sees half the pairs, each in two orders.
const _: () = assert!(BIN_PAIRS <= u8::MAX as usize);

/// The words of one column's safe squares: a half byte has four pairs' bits, for each of two rows in each lane. The last
/// words keep columns from falling on the same lines of the cache.
const COLUMN_WORDS: usize = BIN_PAIRS / 4 * 2 * STAR_SETS / 8 + MAX_WORDS;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column([u64; COLUMN_WORDS]);

/// Where the counts of one frame's bins go.
pub(super) struct Target<'a> {
    pub lanes: &'a Lanes,
    pub fans: &'a Fans,
    /// The frames to the right of this one, whose columns the two queens may take too.
    pub later_frames: usize,
    pub counts: &'a mut [Counts],
}

pub(super) struct Extender<V> {
    diagonals: Transposed,
    safe: [Column; MOST_COLUMNS.next_power_of_two()],
    vector: PhantomData<V>,
}

impl<V: Vector> Extender<V> {
    /// The pairs in a vector whose lanes use all their bits, and the vectors that counting cuts it into.
    const STEP: usize = 8 * V::SEGMENTS;
    const PIECES: usize = 8 / V::COUNTED_BITS;
    const STEP_WORDS: usize = 2 * Self::PIECES * V::WORDS;

    pub fn new() -> Box<Self> {
        let (diagonals, safe) = ([Diagonals::FREE; _], [Column([0; _]); _]);
        Box::new(Self { diagonals, safe, vector: PhantomData })
    }

    /// Extends pairs whose cores have `taken` these columns of the frame.
    #[inline(never)]
    pub fn extend(&mut self, taken: u32, pairs: Pairs, target: &mut Target) {
        // Each lookup is begun a stage ahead, as the tables are too large for the first cache.
        let (list, lanes) = (target.fans.find(taken, target.later_frames), target.lanes);
        let (steps, copies) = lanes.steps_and_copies(pairs.len.div_ceil(Self::STEP));
        transpose::<V>(pairs, steps * copies * Self::STEP, &mut self.diagonals);
        let choices = target.fans.choices(list);
        unrolled!(copies, [1 2 3 4], COPIES => self.mark_safe::<COPIES>(choices.columns, steps, lanes));
        self.multiply(choices, steps, lanes, target.counts);
    }

    fn mark_safe<const COPIES: usize>(&mut self, columns: u32, steps: usize, lanes: &Lanes) {
        V::enter(
            #[inline(always)]
            || {
                for (column, safe) in ones(columns).zip(&mut self.safe) {
                    // The limit saves checking each read.
                    let (column, mut rows) = (column.min(MOST_COLUMNS - 1), [[V::splat(0); 2]; COPIES]);
                    for (to, from) in rows.iter_mut().zip(&lanes.rows[column]) {
                        *to = [V::load_segments(|_| &from[0]), V::load_segments(|_| &from[1])];
                    }
                    let steps = self.diagonals.chunks_exact(COPIES * V::SEGMENTS).take(steps);
                    for (diagonals, safe) in steps.zip(safe.0.chunks_exact_mut(Self::STEP_WORDS)) {
                        let (mut first, mut second) = (V::splat(0), V::splat(0));
                        for (diagonals, rows) in diagonals.chunks_exact(V::SEGMENTS).zip(rows) {
                            let both = V::and_of_segments(|i| diagonals[i].of_column(column));
                            (first, second) =
                                (first.or(both.shuffle_lanes(rows[0])), second.or(both.shuffle_lanes(rows[1])));
                        }
                        for piece in safe.chunks_exact_mut(2 * V::WORDS) {
                            first.store(piece);
                            second.store(&mut piece[V::WORDS..]);
                            (first, second) = (first.shift_words_right(4), second.shift_words_right(4));
                        }
                    }
                }
            },
        );
    }

    fn multiply(&self, choices: Choices, steps: usize, lanes: &Lanes, counts: &mut [Counts]) {
        V::enter(
            #[inline(always)]
            || {
                for fan in choices.fans {
                    self.multiply_fan(fan, steps, lanes, counts);
                }
                for single in choices.singles {
                    self.multiply_fan(single, steps, lanes, counts);
                }
            },
        );
    }

    #[inline(always)]
    fn multiply_fan<const LEN: usize>(&self, fan: &Fan<LEN>, steps: usize, lanes: &Lanes, counts: &mut [Counts]) {
        let safe = |index: u8| &self.safe[usize::from(index) % self.safe.len()];
        // A loop, as `map` is not always inlined.
        let mut tips = [safe(fan.hub); LEN];
        for i in 0..LEN {
            tips[i] = safe(fan.tips[i]);
            prefetch(&counts[usize::from(fan.places[i])]);
        }
        let sums = Self::products(safe(fan.hub), tips, steps);
        for i in 0..LEN {
            let at_peace = &lanes.at_peace[usize::from(fan.gaps[i]) % MAX_LINES];
            sums[i].add_segments_to(at_peace, &mut counts[usize::from(fan.places[i])]);
        }
    }

    /// The steps are written out, as a loop would spend a quarter of its instructions on addresses.
    #[inline(always)]
    fn products<const LEN: usize>(hub: &Column, tips: [&Column; LEN], steps: usize) -> [V; LEN] {
        let (mut sums, counted) = ([V::splat(0); LEN], V::splat(0x0101_0101_0101_0101 * low_bits(V::COUNTED_BITS)));
        macro_rules! steps {
            ($($step:literal)+) => {$(
                if $step > 0 && $step >= steps || $step * Self::STEP >= BIN_PAIRS {
                    return sums;
                }
                for i in 2 * Self::PIECES * $step..2 * Self::PIECES * ($step + 1) {
                    // Every product has the hub for one factor, so one mask serves both.
                    let hub = V::load(&hub.0[(i ^ 1) * V::WORDS..]).and(counted);
                    for (sum, tip) in sums.iter_mut().zip(tips) {
                        *sum = sum.add_lanes(V::load(&tip.0[i * V::WORDS..]).and(hub).count_low_bits());
                    }
                }
            )+};
        }
        const { assert!(MOST_STEPS == 14 && BIN_PAIRS <= MOST_STEPS * Self::STEP) };
        steps!(0 1 2 3 4 5 6 7 8 9 10 11 12 13);
        sums
    }
}
