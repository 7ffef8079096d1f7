//! 512 bits. Every CPU that has these instructions has AVX2 too.

use std::arch::x86_64::*;

use super::Vector;
use super::avx2::Avx2;

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bitalg")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

// SAFETY, for every block: the CPU has the instructions (see the parent module), and each pointer comes from a slice
// or an array that is as long as the access.
#[allow(clippy::undocumented_unsafe_blocks)]
impl Vector for Avx512 {
    const WORDS: usize = 8;

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512bitalg,bmi1,bmi2,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        unsafe { Self(_mm512_set1_epi64(word as i64)) }
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        unsafe { Self(_mm512_loadu_si512(words[..8].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        unsafe { _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        unsafe { Self(_mm512_and_si512(self.0, other.0)) }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        unsafe { Self(_mm512_xor_si512(self.0, other.0)) }
    }

    #[inline(always)]
    fn shift_words_left(self, bits: u32) -> Self {
        unsafe { Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
    }

    #[inline(always)]
    fn shift_words_right(self, bits: u32) -> Self {
        unsafe { Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        unsafe { _mm512_test_epi64_mask(self.0, self.0).into() }
    }

    #[inline(always)]
    fn compress_words(self, wanted: u32) -> Self {
        unsafe { Self(_mm512_maskz_compress_epi64(wanted as u8, self.0)) }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        unsafe { Self(_mm512_or_si512(self.0, other.0)) }
    }

    #[inline(always)]
    fn shuffle_lanes(self, from: Self) -> Self {
        unsafe { Self(_mm512_shuffle_epi8(self.0, from.0)) }
    }

    #[inline(always)]
    fn transpose_cells(rows: [[u32; 8]; 8]) -> [[u32; 8]; 8] {
        Avx2::transpose_cells(rows)
    }

    #[inline(always)]
    fn transpose_halves<'a>(row: impl Fn(usize) -> &'a [u16; 8]) -> [[u64; 4]; 8] {
        Avx2::transpose_halves(row)
    }

    #[inline(always)]
    fn deposit(bits: u16, mask: u16) -> u16 {
        Avx2::deposit(bits, mask)
    }

    #[inline(always)]
    fn count_lanes(self) -> Self {
        unsafe { Self(_mm512_popcnt_epi8(self.0)) }
    }

    #[inline(always)]
    fn add_lanes(self, other: Self) -> Self {
        unsafe { Self(_mm512_add_epi8(self.0, other.0)) }
    }

    #[inline(always)]
    fn any_lane_half_full(self) -> bool {
        unsafe { _mm512_movepi8_mask(self.0) != 0 }
    }
}
