//! Vectors as arrays of words, for any CPU. The compiler uses whatever baseline vectors the target has.

use std::array::from_fn;

use super::{SEGMENT, Vector};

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
    fn compress_words(self, wanted: u32) -> Self {
        let (mut words, mut kept) = (self.0, 0);
        for i in 0..WORDS {
            words[kept % WORDS] = self.0[i];
            kept += wanted as usize >> i & 1;
        }
        Self(words)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] | other.0[i]))
    }

    #[inline(always)]
    fn shuffle_lanes(self, from: Self) -> Self {
        let mut result = [0; WORDS];
        let segments = bytemuck::cast_slice::<u64, [u8; SEGMENT]>(&self.0)
            .iter()
            .zip(bytemuck::cast_slice::<u64, [u8; SEGMENT]>(&from.0));
        for (to, (lanes, from)) in bytemuck::cast_slice_mut::<u64, [u8; SEGMENT]>(&mut result).iter_mut().zip(segments)
        {
            let picked = from.map(|lane| lanes[usize::from(lane) % SEGMENT]);
            *to = from_fn(|i| if from[i] < 128 { picked[i] } else { 0 });
        }
        Self(result)
    }

    #[inline(always)]
    fn count_lanes(self) -> Self {
        Self(from_fn(|i| {
            let word = self.0[i];
            let twos = word - (word >> 1 & 0x5555_5555_5555_5555);
            let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
            (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
        }))
    }

    #[inline(always)]
    fn add_lanes(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] + other.0[i]))
    }

    #[inline(always)]
    fn any_lane_half_full(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) & 0x8080_8080_8080_8080 != 0
    }
}
