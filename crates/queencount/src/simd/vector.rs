//! What every method asks of a vector, which is `64 * WORDS` bits. Every target is little-endian.
//!
//! ```text
//! segments  [               0               |               1               | ...    16 bytes: a shuffle's reach
//! words     [       0       |       1       |       2       |       3       | ...     8 bytes
//! slots     [   0   |   1   |   2   |   3   |   4   |   5   |   6   |   7   | ...     4 bytes: stars' search
//! lanes     [0|1|2|3|4|5|6|7|8|9|...                                                  1 byte: the join's counts
//! ```

use bytemuck::Pod;

/// The lanes in a segment.
pub(crate) const SEGMENT: usize = 16;

/// The words, slots and segments in the widest vector.
pub(crate) const MAX_WORDS: usize = 8;
pub(crate) const MAX_SLOTS: usize = 2 * MAX_WORDS;
pub(crate) const MAX_SEGMENTS: usize = 8 * MAX_WORDS / SEGMENT;

pub(crate) trait Vector: Copy + 'static {
    const WORDS: usize;
    const BITS: usize = 64 * Self::WORDS;
    const SLOTS: usize = 2 * Self::WORDS;
    const SEGMENTS: usize = 8 * Self::WORDS / SEGMENT;

    /// Call it through [`enter!`](super::enter).
    fn enter<R>(work: impl FnOnce() -> R) -> R;

    fn splat(word: u64) -> Self;
    /// Reads, or writes, as many of the first words or slots as fill a vector.
    fn load<T: Pod>(items: &[T]) -> Self;
    fn store<T: Pod>(self, items: &mut [T]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shift_words_left(self, bits: u32) -> Self;
    fn shift_words_right(self, bits: u32) -> Self;
}

/// How many of `T` fill a `V` exactly.
#[inline(always)]
pub(super) const fn items_in<V, T>() -> usize {
    const { assert!(size_of::<V>().is_multiple_of(size_of::<T>())) };
    size_of::<V>() / size_of::<T>()
}

/// Transposes 8 by 8 matrices whose elements are `size` bits wide, as both methods do to make a row for each diagonal.
#[inline(always)]
pub(super) fn transpose_eight<V: Vector>(mut rows: [V; 8], size: usize) -> [V; 8] {
    for (gap, uppers) in [(4, [0, 1, 2, 3]), (2, [0, 1, 4, 5]), (1, [0, 2, 4, 6])] {
        let shift = (gap * size) as u32;
        let alternate_blocks = V::splat(u64::MAX / ((1 << shift) + 1));
        for i in uppers {
            let difference = rows[i].shift_words_right(shift).xor(rows[i + gap]).and(alternate_blocks);
            rows[i + gap] = rows[i + gap].xor(difference);
            rows[i] = rows[i].xor(difference.shift_words_left(shift));
        }
    }
    rows
}
