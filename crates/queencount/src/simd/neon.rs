//! 256 bits, as two NEON registers.

use std::arch::aarch64::*;

use super::Vector;

/// For each set of words: the bytes of those words, in order.
static COMPRESS: [[u8; 32]; 16] = super::compress_table();

#[derive(Clone, Copy)]
pub(super) struct Neon([uint64x2_t; 2]);

// SAFETY, for every block: the CPU has the instructions (see the parent module), and each pointer comes from a slice
// or an array that is as long as the access.
#[allow(clippy::undocumented_unsafe_blocks)]
impl Vector for Neon {
    const WORDS: usize = 4;

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        unsafe { Self([vdupq_n_u64(word); 2]) }
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        unsafe { Self([vld1q_u64(words[..2].as_ptr()), vld1q_u64(words[2..4].as_ptr())]) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        unsafe {
            vst1q_u64(words[..2].as_mut_ptr(), self.0[0]);
            vst1q_u64(words[2..4].as_mut_ptr(), self.0[1]);
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        unsafe { Self([vandq_u64(self.0[0], other.0[0]), vandq_u64(self.0[1], other.0[1])]) }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        unsafe { Self([veorq_u64(self.0[0], other.0[0]), veorq_u64(self.0[1], other.0[1])]) }
    }

    #[inline(always)]
    fn shift_words_left(self, bits: u32) -> Self {
        unsafe { Self(self.0.map(|half| vshlq_u64(half, vdupq_n_s64(bits.into())))) }
    }

    #[inline(always)]
    fn shift_words_right(self, bits: u32) -> Self {
        unsafe { Self(self.0.map(|half| vshlq_u64(half, vdupq_n_s64(-i64::from(bits))))) }
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        unsafe {
            let [low, high] = self.0.map(|half| vmovn_u64(vtstq_u64(half, half)));
            vaddvq_u32(vandq_u32(vcombine_u32(low, high), vld1q_u32([1, 2, 4, 8].as_ptr())))
        }
    }

    #[inline(always)]
    fn compress_words(self, wanted: u32) -> Self {
        unsafe {
            let [low, high] = self.0.map(|half| vreinterpretq_u8_u64(half));
            let order = vld1q_u8_x2(COMPRESS[wanted as usize % 16].as_ptr());
            Self([order.0, order.1].map(|order| vreinterpretq_u64_u8(vqtbl2q_u8(uint8x16x2_t(low, high), order))))
        }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        unsafe { Self([vorrq_u64(self.0[0], other.0[0]), vorrq_u64(self.0[1], other.0[1])]) }
    }

    #[inline(always)]
    fn shuffle_lanes(self, from: Self) -> Self {
        unsafe {
            let shuffle =
                |lanes, from| vreinterpretq_u64_u8(vqtbl1q_u8(vreinterpretq_u8_u64(lanes), vreinterpretq_u8_u64(from)));
            Self([shuffle(self.0[0], from.0[0]), shuffle(self.0[1], from.0[1])])
        }
    }

    #[inline(always)]
    fn count_lanes(self) -> Self {
        unsafe { Self(self.0.map(|half| vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(half))))) }
    }

    #[inline(always)]
    fn add_lanes(self, other: Self) -> Self {
        unsafe { Self([vaddq_u64(self.0[0], other.0[0]), vaddq_u64(self.0[1], other.0[1])]) }
    }

    #[inline(always)]
    fn any_lane_half_full(self) -> bool {
        unsafe { vmaxvq_u8(vreinterpretq_u8_u64(vorrq_u64(self.0[0], self.0[1]))) >= 0x80 }
    }
}
