//! What each method asks of a vector, which is `64 * WORDS` bits. Every target is little-endian.
//!
//! ```text
//! segments  [               0               |               1               | ...    16 bytes: a shuffle's reach
//! words     [       0       |       1       |       2       |       3       | ...     8 bytes
//! slots     [   0   |   1   |   2   |   3   |   4   |   5   |   6   |   7   | ...     4 bytes: stars' search
//! lanes     [0|1|2|3|4|5|6|7|8|9|...                                                  1 byte: the join's counts
//! ```

use bytemuck::Pod;

use super::slice::{Staging, by_shifts};
use super::strips::Strips;

/// The lanes in a segment.
pub(crate) const SEGMENT: usize = 16;

/// The words, slots and segments in the widest vector.
pub(crate) const MAX_WORDS: usize = 8;
pub(crate) const MAX_SLOTS: usize = 2 * MAX_WORDS;
pub(crate) const MAX_SEGMENTS: usize = 8 * MAX_WORDS / SEGMENT;

/// What both methods use.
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

/// The join filters placements as words, and counts pairs in lanes.
pub(crate) trait JoinVector: Vector {
    const ZONE: usize = SEGMENT;
    const ROUTED: usize = Self::ZONE;

    /// Bit `i` says whether word `i` has any bit set.
    fn nonzero_words(self) -> u32;
    /// Moves the words whose bits are set in `wanted` to the front, in order. The other words become arbitrary.
    fn compress_words(self, wanted: u32) -> Self;
    /// The number of set bits in each lane.
    fn count_lanes(self) -> Self;
    /// Adds lane to lane. The sums must fit.
    fn add_lanes(self, other: Self) -> Self;
    /// Whether any lane has its top bit set.
    fn any_lane_half_full(self) -> bool;
    /// Each lane of `from` names a lane of its own segment to copy, or is 255 for a zero.
    fn shuffle_lanes(self, from: Self) -> Self;

    /// The same within each `ZONE` lanes, of which those from `ROUTED` on must be zero.
    #[inline(always)]
    fn route_lanes(self, from: Self) -> Self {
        self.shuffle_lanes(from)
    }

    /// Takes eight words for each lane, and stores a plane for each of at least their first `bits`. In it, bit `i` of a
    /// lane is from its word `i`.
    #[inline(always)]
    fn slice<'a>(
        words: impl Fn(usize) -> &'a [u64; 8],
        bits: usize,
        staging: &mut Staging,
        store: impl FnMut(usize, Self),
    ) {
        by_shifts(words, bits, staging, store);
    }

    #[inline(always)]
    fn transpose_cells(rows: [[u32; 8]; 8]) -> [[u32; 8]; 8] {
        std::array::from_fn(|i| rows.map(|row| row[i]))
    }

    /// Spreads the low bits of `bits` over the set bits of `mask`.
    #[inline(always)]
    fn deposit(bits: u16, mask: u16) -> u16 {
        crate::base::bits::ones(mask).enumerate().map(|(from, to)| (bits >> from & 1) << to).sum()
    }
}

/// Stars search with a node in each slot, and extend what they find in [`Strips`].
pub(crate) trait StarsVector: Strips {
    /// Sums wrap round.
    fn add_slots(self, other: Self) -> Self;
    /// `bits` is a splat of a number below 32.
    fn shift_slots_left(self, bits: Self) -> Self;
    fn shift_slots_right(self, bits: Self) -> Self;
    /// Bit `i` says whether slot `i` has any bit set.
    fn nonzero_slots(self) -> u32;
    /// Moves the slots whose bits are set in `wanted` to the front, in order. The other slots become arbitrary.
    fn compress_slots(self, wanted: u32) -> Self;

    #[inline(always)]
    fn splat_slots(slot: u32) -> Self {
        Self::splat(u64::from(slot) << 32 | u64::from(slot))
    }

    #[inline(always)]
    fn clear_lowest_bits_of_slots(self) -> Self {
        self.and(self.add_slots(Self::splat(u64::MAX)))
    }

    /// A slot with just bit `i` set becomes `table[i % 16]`. Any other becomes arbitrary.
    #[inline(always)]
    fn look_up_bits(self, table: &[u32; 16]) -> Self {
        let mut slots = [0u32; MAX_SLOTS];
        self.store(&mut slots);
        slots[..Self::SLOTS].iter_mut().for_each(|slot| *slot = table[slot.trailing_zeros() as usize % 16]);
        Self::load(&slots)
    }

    /// The bits that `other` lacks.
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.and(other.xor(Self::splat(u64::MAX)))
    }

    /// Turns sixteen rows of eight 16-bit numbers into eight rows of sixteen.
    #[inline(always)]
    fn transpose_halves<'a>(row: impl Fn(usize) -> &'a [u16; 8]) -> [[u64; 4]; 8] {
        std::array::from_fn(|column| bytemuck::cast::<[u16; 16], _>(std::array::from_fn(|i| row(i)[column])))
    }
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
