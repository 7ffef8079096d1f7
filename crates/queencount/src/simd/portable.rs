//! Vectors as arrays of words, for any CPU. The compiler uses whatever baseline vectors the target has.

use std::array::from_fn;

use super::{Cells, LANES, Vector};

#[derive(Clone, Copy)]
pub(super) struct Portable<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Vector for Portable<WORDS> {
    const WORDS: usize = WORDS;

    #[inline(never)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; WORDS])
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let words = &words[..WORDS];
        Self(from_fn(|i| words[i]))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..WORDS].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] ^ other.0[i]))
    }

    #[inline(always)]
    fn shift_words_left(self, bits: u32) -> Self {
        Self(from_fn(|i| self.0[i] << bits))
    }

    #[inline(always)]
    fn shift_words_right(self, bits: u32) -> Self {
        Self(from_fn(|i| self.0[i] >> bits))
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        (0..WORDS).fold(0, |mask, i| mask | u32::from(self.0[i] != 0) << i)
    }

    #[inline(always)]
    fn count_lanes(self) -> Self {
        Self(from_fn(|i| {
            let word = self.0[i];
            let twos = word - (word >> 1 & 0x5555_5555_5555_5555);
            let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
            let bytes = (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
            if Self::LANE_BITS == 8 { bytes } else { (bytes + (bytes >> 8)) & 0x00ff_00ff_00ff_00ff }
        }))
    }

    #[inline(always)]
    fn add_lanes(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] + other.0[i]))
    }

    #[inline(always)]
    fn add_to(self, cells: &mut Cells) {
        // A count is small enough to lie in the lowest byte of its lane.
        let bytes = self.0.map(u64::to_le_bytes);
        let bytes = bytes.as_flattened();
        for lane in 0..LANES {
            cells[lane] = cells[lane].saturating_add(bytes[lane * Self::LANE_BITS / 8].into());
        }
    }
}
