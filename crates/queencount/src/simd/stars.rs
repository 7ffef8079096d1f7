//! What stars ask of a vector. To extend pairs, they see it as sixteen *strips*. A strip has one bit for each of
//! `8 * SEGMENTS` words.
//!
//! ```text
//! AVX-512:    [ 0 0 0 0 | 1 1 1 1 | ... | 15 15 15 15 ]    Each byte shows its strip. Within a strip, an
//! the others: [ 0 1 2 ... 14 15   | 0 1 2 ... 14 15   ]    instruction set orders the words as suits it.
//! ```

use super::vector::{MAX_SLOTS, SEGMENT, Vector};

/// Marks a tally that [`Strips::add_tallies_to`] keeps. AVX2 multiplies two bytes by it, so each of its bytes is 1.
pub(crate) const KEPT: u16 = 0x0101;

/// The greatest offset of [`Strips::and_of_strips`]. Up to it, at least one of the two bits that an AND reads is in the
/// word, and not among the strips that are always set. So a word of padding, which is 0, counts for nothing.
pub(crate) const MOST_OFFSET: usize = 23;

/// Room for eight words' share of 128 strips, so that `SEGMENTS` racks hold the strips whole. A segment has a rack of its
/// own, with a byte of each strip; AVX-512 runs its strips of four bytes on through four racks.
///
/// ```text
/// strip   0                     32                      HIGH                  128
///         [ low half: bit 0..31 | always set            | high half: bit 31..0 ]
///           [ 16 ] -->                                            <-- [ 16 ]      an AND's two reads, as its offset grows
/// ```
///
/// The strips between stand for bits past the end of either half.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Rack(pub(super) [u8; 128]);

pub(super) const HIGH: usize = 96;

const _: () = assert!(HIGH + 32 == size_of::<Rack>() && 2 * MOST_OFFSET + SEGMENT <= 64);
// Neither read reaches the other's half.
const _: () = assert!(MOST_OFFSET + SEGMENT <= HIGH && first_strips(MOST_OFFSET)[1] >= 32);

// SAFETY: it is only bytes, which may all be zero.
unsafe impl bytemuck::Zeroable for Rack {}
// SAFETY: it is only bytes, and a multiple of its alignment, so it has no padding.
unsafe impl bytemuck::Pod for Rack {}

impl Rack {
    pub const NEW: Self = Self([255; _]);
}

/// The first strips that [`Strips::and_of_strips`] reads.
#[inline(always)]
pub(super) const fn first_strips(offset: usize) -> [usize; 2] {
    [offset, HIGH + SEGMENT - offset]
}

pub(crate) trait Strips: Vector {
    /// How many low bits of each byte [`add_counts`](Self::add_counts) takes: 4 or 8.
    const COUNTED_BITS: usize;

    /// Makes a strip of each bit of the first `len` words, padded with zeros to `end`, which fills whole strips.
    /// It may read 64 words past `end`, and write their racks.
    fn transpose(words: &[u64], len: usize, end: usize, to: &mut [Rack]);
    /// Strip `i` says which words have both bit `offset + i` of the low half and bit `offset + 15 - i` of the high.
    fn and_of_strips(racks: &[Rack], offset: usize) -> Self;
    /// For each strip: the one that it is to copy, or 255 for a zero.
    fn strip_order(from: &[u8; SEGMENT]) -> Self;
    fn shuffle_strips(self, order: Self) -> Self;
    /// Adds the number of set bits in each strip of `bits` to that strip's tally, which has room for 255 from each segment.
    fn add_counts(self, bits: Self) -> Self;
    /// Adds tally `i` to `sums[i]`, which stops at its greatest value, if `kept[i]` is [`KEPT`] and not 0.
    fn add_tallies_to(self, kept: &[u16; SEGMENT], sums: &mut [u16; SEGMENT]);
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
