//! 256 bits. AVX2 has no population count, so each half byte is looked up in a table.

use std::arch::x86_64::*;

use bytemuck::Pod;

use super::instructions::{compress_table, features, instructions};
use super::join::JoinVector;
use super::segments::Segments;
use super::stars::StarsVector;
use super::vector::{SEGMENT, Vector, items_in};

features!("avx2", "bmi1", "bmi2", "popcnt");

/// For each set of words: the halves of those words, in order.
static COMPRESS: [[u8; 8]; 16] = compress_table();
static COMPRESS_SLOTS: [[u8; 8]; 256] = compress_table();

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

impl Avx2 {
    /// The slots that `order` names.
    #[inline(always)]
    fn pick(self, order: &[u8; 8]) -> Self {
        // SAFETY: the CPU has AVX2, and the load reads just the eight bytes of `order`.
        unsafe {
            Self(_mm256_permutevar8x32_epi32(self.0, _mm256_cvtepu8_epi32(_mm_loadl_epi64(order.as_ptr().cast()))))
        }
    }
}

impl Vector for Avx2 {
    const WORDS: usize = 4;

    instructions! {
        fn splat(word: u64) -> Self { Self(_mm256_set1_epi64x(word as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn shift_words_left(self, bits: u32) -> Self { Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shift_words_right(self, bits: u32) -> Self { Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
    }

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `Simd::run` has seen that the CPU has every feature that `enabled` names.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load<T: Pod>(items: &[T]) -> Self {
        // SAFETY: the CPU has AVX2, and the slice is cut to the 32 bytes that are read.
        unsafe { Self(_mm256_loadu_si256(items[..items_in::<Self, T>()].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store<T: Pod>(self, items: &mut [T]) {
        // SAFETY: the CPU has AVX2, the slice is cut to the 32 bytes that are written, and any bytes are a `T`.
        unsafe { _mm256_storeu_si256(items[..items_in::<Self, T>()].as_mut_ptr().cast(), self.0) }
    }
}

impl JoinVector for Avx2 {
    instructions! {
        fn add_lanes(self, other: Self) -> Self { Self(_mm256_add_epi8(self.0, other.0)) }
        fn any_lane_half_full(self) -> bool { _mm256_movemask_epi8(self.0) != 0 }
        fn shuffle_lanes(self, from: Self) -> Self { Self(_mm256_shuffle_epi8(self.0, from.0)) }
        fn sum_of_lanes(self) -> u32 {
            let words: [u64; 4] = bytemuck::cast(_mm256_sad_epu8(self.0, _mm256_setzero_si256()));
            words.iter().sum::<u64>() as u32
        }
        fn deposit(bits: u16, mask: u16) -> u16 { _pdep_u32(bits.into(), mask.into()) as u16 }
        fn nonzero_words(self) -> u32 {
            let zero = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(zero)) as u32 ^ 0b1111
        }
        fn transpose_cells(rows: [[u32; 8]; 8]) -> [[u32; 8]; 8] {
            let mut rows: [__m256i; 8] = bytemuck::cast(rows);
            for _ in 0..2 {
                let old = rows;
                for (to, from) in [(0, 0), (2, 1), (4, 4), (6, 5)] {
                    rows[to] = _mm256_unpacklo_epi32(old[from], old[from + 2]);
                    rows[to + 1] = _mm256_unpackhi_epi32(old[from], old[from + 2]);
                }
            }
            for i in 0..4 {
                let (a, b) = (rows[i], rows[i + 4]);
                (rows[i], rows[i + 4]) =
                    (_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b));
            }
            bytemuck::cast(rows)
        }
    }

    #[inline(always)]
    fn compress_words(self, wanted: u32) -> Self {
        self.pick(&COMPRESS[wanted as usize % 16])
    }

    #[inline(always)]
    fn count_lanes(self) -> Self {
        let half = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        self.and(half).count_low_bits().add_lanes(self.shift_words_right(4).and(half).count_low_bits())
    }
}

impl StarsVector for Avx2 {
    instructions! {
        fn add_slots(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
        fn shift_slots_left(self, bits: Self) -> Self { Self(_mm256_sllv_epi32(self.0, bits.0)) }
        fn shift_slots_right(self, bits: Self) -> Self { Self(_mm256_srlv_epi32(self.0, bits.0)) }
        fn look_up_bits(self, table: &[u32; 16]) -> Self {
            // As a float, bit `i` has the exponent 127 + i.
            let exponents = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0)));
            let places = _mm256_sub_epi32(exponents, _mm256_set1_epi32(-1));
            let [low, high]: [__m256; 2] = bytemuck::cast(*table);
            let (low, high) = (_mm256_permutevar8x32_ps(low, places), _mm256_permutevar8x32_ps(high, places));
            Self(_mm256_castps_si256(_mm256_blendv_ps(low, high, _mm256_castsi256_ps(_mm256_slli_epi32::<28>(places)))))
        }
        fn nonzero_slots(self) -> u32 {
            let zero = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zero)) as u32 ^ 0xff
        }
    }

    #[inline(always)]
    fn compress_slots(self, wanted: u32) -> Self {
        self.pick(&COMPRESS_SLOTS[wanted as usize % 256])
    }

    #[inline(always)]
    fn transpose_halves<'a>(row: impl Fn(usize) -> &'a [u16; 8]) -> [[u64; 4]; 8] {
        // SAFETY: the CPU has AVX2, and each row has the 16 bytes that are read from it.
        unsafe {
            let mut rows = [_mm256_setzero_si256(); 8];
            for (i, both) in rows.iter_mut().enumerate() {
                *both = _mm256_loadu2_m128i(row(8 + i).as_ptr().cast(), row(i).as_ptr().cast());
            }
            for _ in 0..3 {
                let old = rows;
                for i in 0..4 {
                    rows[2 * i] = _mm256_unpacklo_epi16(old[i], old[i + 4]);
                    rows[2 * i + 1] = _mm256_unpackhi_epi16(old[i], old[i + 4]);
                }
            }
            bytemuck::cast(rows)
        }
    }
}

impl Segments for Avx2 {
    const LOW_BITS: usize = 4;

    #[inline(always)]
    fn count_low_bits(self) -> Self {
        Self::load_segments(|_| &[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]).shuffle_lanes(self)
    }

    #[inline(always)]
    fn load_segments<'a>(segment: impl Fn(usize) -> &'a [u8; SEGMENT]) -> Self {
        // SAFETY: the CPU has AVX2, and each segment has the 16 bytes that are read from it.
        unsafe { Self(_mm256_loadu2_m128i(segment(1).as_ptr().cast(), segment(0).as_ptr().cast())) }
    }

    #[inline(always)]
    fn and_of_segments<'a>(segments: impl Fn(usize) -> [&'a [u8; SEGMENT]; 2]) -> Self {
        let ([a, b], [c, d]) = (segments(0), segments(1));
        let [a, b, c, d]: [__m128i; 4] = bytemuck::cast([*a, *b, *c, *d]);
        // SAFETY: the CPU has AVX2.
        unsafe { Self(_mm256_set_m128i(_mm_and_si128(c, d), _mm_and_si128(a, b))) }
    }

    instructions! {
        fn interleave_lanes(self, other: Self) -> [Self; 2] {
            [Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0))]
        }
        fn store_segments(self, mut store: impl FnMut(usize, [u8; SEGMENT])) {
            store(0, bytemuck::cast(_mm256_castsi256_si128(self.0)));
            store(1, bytemuck::cast(_mm256_extracti128_si256::<1>(self.0)));
        }
        fn add_segments_to(self, kept: &[u16; SEGMENT], sums: &mut [u16; SEGMENT]) {
            let by_turns = Self::load_segments(|_| &[0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]);
            let side_by_side = Self(_mm256_permute4x64_epi64::<0b11_01_10_00>(self.0)).shuffle_lanes(by_turns);
            let both = _mm256_maddubs_epi16(side_by_side.0, bytemuck::cast(*kept));
            *sums = bytemuck::cast(_mm256_adds_epu16(bytemuck::cast(*sums), both));
        }
    }
}
