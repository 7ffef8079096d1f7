//! 512 bits. Every CPU that has these instructions has AVX2 too.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::{SEGMENT, Vector};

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

    #[inline(always)]
    fn interleave_lanes(self, other: Self) -> [Self; 2] {
        unsafe { [Self(_mm512_unpacklo_epi8(self.0, other.0)), Self(_mm512_unpackhi_epi8(self.0, other.0))] }
    }

    #[inline(always)]
    fn load_segments<'a>(segment: impl Fn(usize) -> &'a [u8; SEGMENT]) -> Self {
        unsafe {
            let first = _mm512_castsi128_si512(bytemuck::cast(*segment(0)));
            let two = _mm512_inserti32x4::<1>(first, bytemuck::cast(*segment(1)));
            let three = _mm512_inserti32x4::<2>(two, bytemuck::cast(*segment(2)));
            Self(_mm512_inserti32x4::<3>(three, bytemuck::cast(*segment(3))))
        }
    }

    #[inline(always)]
    fn store_segments(self, mut store: impl FnMut(usize, [u8; SEGMENT])) {
        unsafe {
            store(0, bytemuck::cast(_mm512_castsi512_si128(self.0)));
            store(1, bytemuck::cast(_mm512_extracti32x4_epi32::<1>(self.0)));
            store(2, bytemuck::cast(_mm512_extracti32x4_epi32::<2>(self.0)));
            store(3, bytemuck::cast(_mm512_extracti32x4_epi32::<3>(self.0)));
        }
    }

    #[inline(always)]
    fn add_segments_to(self, kept: &[u16; SEGMENT], sums: &mut [u16; SEGMENT]) {
        unsafe {
            let low = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(self.0));
            let both = _mm512_add_epi16(low, _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64::<1>(self.0)));
            let all = _mm256_add_epi16(_mm512_castsi512_si256(both), _mm512_extracti64x4_epi64::<1>(both));
            *sums =
                bytemuck::cast(_mm256_adds_epu16(bytemuck::cast(*sums), _mm256_sign_epi16(all, bytemuck::cast(*kept))));
        }
    }

    #[inline(always)]
    fn load_slots(slots: &[u32]) -> Self {
        unsafe { Self(_mm512_loadu_si512(slots[..16].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store_slots(self, slots: &mut [u32]) {
        unsafe { _mm512_storeu_si512(slots[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn clear_lowest_bits_of_slots(self) -> Self {
        unsafe { self.and(Self(_mm512_add_epi32(self.0, _mm512_set1_epi32(-1)))) }
    }

    #[inline(always)]
    fn shift_slots_left(self, bits: Self) -> Self {
        unsafe { Self(_mm512_sllv_epi32(self.0, bits.0)) }
    }

    #[inline(always)]
    fn shift_slots_right(self, bits: Self) -> Self {
        unsafe { Self(_mm512_srlv_epi32(self.0, bits.0)) }
    }

    #[inline(always)]
    fn nonzero_slots(self) -> u32 {
        unsafe { _mm512_test_epi32_mask(self.0, self.0).into() }
    }

    #[inline(always)]
    fn compress_slots(self, wanted: u32) -> Self {
        unsafe { Self(_mm512_mask_compress_epi32(self.0, wanted as u16, self.0)) }
    }
}
