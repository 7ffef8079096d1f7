//! Adds the last two queens to all of a bin's pairs at once.
//!
//! A seat stands for one set of the star, and so for two added rows. For each free column it has two strips: the pairs
//! that leave the square on its first row safe, and the same for its second. Two columns `a` and `b` then make
//! `popcount(first[a] & second[b]) + popcount(second[a] & first[b])` placements.

use std::marker::PhantomData;

use super::bins::Pairs;
use super::fans::{Choices, Fan, Fans};
use super::seats::{Counts, Seats};
use super::tuning::{BIN_STEPS, MOST_COPIES};
use super::window::MOST_COLUMNS;
use crate::base::bits::{low_bits, ones};
use crate::methods::colours::lines::MAX_LINES;
use crate::simd::{MAX_SEGMENTS, MAX_WORDS, MOST_OFFSET, Rack, StarsVector, enter, prefetch, unrolled};

// A tally is one byte. A step adds at most 16 to it: eight pairs, each with the two queens either way round.
const _: () = assert!(BIN_STEPS * 16 <= u8::MAX as usize);
const _: () = assert!(MOST_COLUMNS - 1 <= MOST_OFFSET && MOST_COPIES == 4);

/// Enough for a full bin in the widest vector, padded to a whole step with the most copies.
const RACKS: usize = (BIN_STEPS + MOST_COPIES) * MAX_SEGMENTS;

/// The words of one column's safe squares: a step has two of the widest vectors, or four of half that width. The last
/// words keep columns from falling on the same lines of the cache.
const COLUMN_WORDS: usize = (2 * BIN_STEPS + 1) * MAX_WORDS;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column([u64; COLUMN_WORDS]);

/// Where the counts of one frame's bins go.
pub(super) struct Sink<'a> {
    pub seats: &'a Seats,
    pub fans: &'a Fans,
    /// The frames to the right of this one, whose columns the two queens may take too.
    pub later_frames: usize,
    pub counts: &'a mut [Counts],
}

pub(super) struct Extender<V> {
    /// A strip for each diagonal: which pairs leave it free.
    diagonals: [Rack; RACKS],
    safe: [Column; MOST_COLUMNS.next_power_of_two()],
    vector: PhantomData<V>,
}

impl<V: StarsVector> Extender<V> {
    /// The pairs in a vector whose strips use all their bits, and the vectors that counting cuts it into.
    const STEP: usize = 8 * V::SEGMENTS;
    const PIECES: usize = 8 / V::COUNTED_BITS;
    const STEP_WORDS: usize = 2 * Self::PIECES * V::WORDS;

    pub fn new() -> Box<Self> {
        // The racks hold a full bin with its padding, up to the end of a transpose's last block.
        const { assert!(((BIN_STEPS + MOST_COPIES - 1) * Self::STEP).next_multiple_of(8 * V::WORDS) <= 8 * RACKS) };
        let (diagonals, safe) = ([Rack::NEW; _], [Column([0; _]); _]);
        Box::new(Self { diagonals, safe, vector: PhantomData })
    }

    /// Extends pairs whose cores have `taken` these columns of the frame.
    #[inline(never)]
    pub fn extend(&mut self, taken: u32, pairs: Pairs, sink: &mut Sink) {
        // Each lookup is begun a stage ahead, as the tables are too large for the first cache.
        let (list, seats) = (sink.fans.find(taken, sink.later_frames), sink.seats);
        let (steps, copies) = seats.steps_and_copies(pairs.len.div_ceil(Self::STEP));
        enter!(V, V::transpose(pairs.from, pairs.len, steps * copies * Self::STEP, &mut self.diagonals));
        let choices = sink.fans.choices(list);
        unrolled!(copies, [1 2 3 4], COPIES => self.mark_safe::<COPIES>(choices.columns, steps, seats));
        self.multiply(choices, steps, seats, sink.counts);
    }

    fn mark_safe<const COPIES: usize>(&mut self, columns: u32, steps: usize, seats: &Seats) {
        enter!(V, {
            for (column, safe) in ones(columns).zip(&mut self.safe) {
                // No column is past the limit, but saying so lets the compiler drop its bounds checks.
                let (column, mut rows) = (column.min(MOST_COLUMNS - 1), [[V::splat(0); 2]; COPIES]);
                for (to, from) in rows.iter_mut().zip(&seats.rows[column]) {
                    *to = [V::strip_order(&from[0]), V::strip_order(&from[1])];
                }
                let steps = self.diagonals.chunks_exact(COPIES * V::SEGMENTS).take(steps);
                for (diagonals, safe) in steps.zip(safe.0.chunks_exact_mut(Self::STEP_WORDS)) {
                    let (mut first, mut second) = (V::splat(0), V::splat(0));
                    for (diagonals, rows) in diagonals.chunks_exact(V::SEGMENTS).zip(rows) {
                        let both = V::and_of_strips(diagonals, column);
                        (first, second) =
                            (first.or(both.shuffle_strips(rows[0])), second.or(both.shuffle_strips(rows[1])));
                    }
                    for piece in safe.chunks_exact_mut(2 * V::WORDS) {
                        first.store(piece);
                        second.store(&mut piece[V::WORDS..]);
                        (first, second) = (first.shift_words_right(4), second.shift_words_right(4));
                    }
                }
            }
        });
    }

    fn multiply(&self, choices: Choices, steps: usize, seats: &Seats, counts: &mut [Counts]) {
        enter!(V, {
            for fan in choices.fans {
                self.multiply_fan(fan, steps, seats, counts);
            }
            for single in choices.singles {
                self.multiply_fan(single, steps, seats, counts);
            }
        });
    }

    #[inline(always)]
    fn multiply_fan<const LEN: usize>(&self, fan: &Fan<LEN>, steps: usize, seats: &Seats, counts: &mut [Counts]) {
        let safe = |index: u8| &self.safe[usize::from(index) % self.safe.len()];
        // A loop, as `map` is not always inlined.
        let mut tips = [safe(fan.hub); LEN];
        for i in 0..LEN {
            tips[i] = safe(fan.tips[i]);
            prefetch(&counts[usize::from(fan.places[i])]);
        }
        let sums = Self::products(safe(fan.hub), tips, steps);
        for i in 0..LEN {
            let at_peace = &seats.at_peace[usize::from(fan.gaps[i]) % MAX_LINES];
            sums[i].add_tallies_to(at_peace, &mut counts[usize::from(fan.places[i])]);
        }
    }

    /// The steps are written out, as a loop would spend a quarter of its instructions on addresses.
    #[inline(always)]
    fn products<const LEN: usize>(hub: &Column, tips: [&Column; LEN], steps: usize) -> [V; LEN] {
        let (mut sums, counted) = ([V::splat(0); LEN], V::splat(0x0101_0101_0101_0101 * low_bits(V::COUNTED_BITS)));
        macro_rules! steps {
            ($($step:literal)+) => {$(
                if $step > 0 && $step >= steps {
                    return sums;
                }
                for i in 2 * Self::PIECES * $step..2 * Self::PIECES * ($step + 1) {
                    // The hub is a factor of every product, so masking it also masks the tips.
                    let hub = V::load(&hub.0[(i ^ 1) * V::WORDS..]).and(counted);
                    for (sum, tip) in sums.iter_mut().zip(tips) {
                        *sum = sum.add_counts(V::load(&tip.0[i * V::WORDS..]).and(hub));
                    }
                }
            )+};
        }
        const { assert!(BIN_STEPS == 14 && BIN_STEPS * Self::STEP_WORDS <= COLUMN_WORDS) };
        steps!(0 1 2 3 4 5 6 7 8 9 10 11 12 13);
        sums
    }
}
