//! 512 bits. Ice Lake and Zen 4 have all these instructions, and every CPU that has them has AVX2 too.
//! Without the byte popcount of BITALG, AVX-512 is no faster than AVX2, so older CPUs take that.

use std::arch::x86_64::*;

use bytemuck::Pod;

use super::avx2::Avx2;
use super::instructions::{features, instructions};
use super::join::{JoinVector, Staging};
use super::stars::{HIGH, Rack, StarsVector, Strips, first_strips};
use super::vector::{SEGMENT, Vector, items_in};

features!(
    "avx512f",
    "avx512bw",
    "avx512vl",
    "avx512bitalg",
    "avx512vbmi",
    "avx512vpopcntdq",
    "gfni",
    "bmi1",
    "bmi2",
    "popcnt"
);

#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

impl Vector for Avx512 {
    const WORDS: usize = 8;

    instructions! {
        fn splat(word: u64) -> Self { Self(_mm512_set1_epi64(word as i64)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn shift_words_left(self, bits: u32) -> Self { Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shift_words_right(self, bits: u32) -> Self { Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))) }
    }

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `Simd::run` has seen that the CPU has every feature that `enabled` names.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load<T: Pod>(items: &[T]) -> Self {
        // SAFETY: the CPU has AVX-512, and the slice is cut to the 64 bytes that are read.
        unsafe { Self(_mm512_loadu_si512(items[..items_in::<Self, T>()].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store<T: Pod>(self, items: &mut [T]) {
        // SAFETY: the CPU has AVX-512, the slice is cut to the 64 bytes that are written, and any bytes are a `T`.
        unsafe { _mm512_storeu_si512(items[..items_in::<Self, T>()].as_mut_ptr().cast(), self.0) }
    }
}

impl JoinVector for Avx512 {
    // This shuffle cannot write a zero: an index of 255 copies lane 63. So that lane stays zero, and is not routed.
    const ZONE: usize = 64;
    const ROUTED: usize = 63;

    instructions! {
        fn route_lanes(self, from: Self) -> Self { Self(_mm512_permutexvar_epi8(from.0, self.0)) }
        fn nonzero_words(self) -> u32 { _mm512_test_epi64_mask(self.0, self.0).into() }
        fn compress_words(self, wanted: u32) -> Self { Self(_mm512_maskz_compress_epi64(wanted as u8, self.0)) }
        fn count_lanes(self) -> Self { Self(_mm512_popcnt_epi8(self.0)) }
        fn add_lanes(self, other: Self) -> Self { Self(_mm512_add_epi8(self.0, other.0)) }
        fn any_lane_half_full(self) -> bool { _mm512_movepi8_mask(self.0) != 0 }
        fn shuffle_lanes(self, from: Self) -> Self { Self(_mm512_shuffle_epi8(self.0, from.0)) }
    }

    /// The first transposes gather each lane's 8 by 8 bits, which GFNI transposes in turn. The second put the lanes in order.
    #[inline(always)]
    fn slice<'a>(
        words: impl Fn(usize) -> &'a [u64; 8],
        bits: usize,
        staging: &mut Staging,
        mut store: impl FnMut(usize, Self),
    ) {
        let mut rows = [Self::splat(0); 8];
        for octet in 0..8 {
            for (lane, row) in rows.iter_mut().enumerate() {
                *row = Self::load(words(8 * octet + lane));
            }
            for (to, matrices) in staging.0.iter_mut().zip(gather_bytes(rows, &GATHER_BACKWARDS)) {
                matrices.store(&mut to[octet]);
            }
        }
        for (byte, octets) in staging.0.iter().enumerate().take(bits.div_ceil(8)) {
            for (row, matrices) in rows.iter_mut().zip(octets) {
                *row = Self::load(matrices).transpose_bits();
            }
            for (bit, plane) in gather_bytes(rows, &GATHER).into_iter().enumerate() {
                store(8 * byte + bit, plane);
            }
        }
    }

    #[inline(always)]
    fn transpose_cells(rows: [[u32; 8]; 8]) -> [[u32; 8]; 8] {
        Avx2::transpose_cells(rows)
    }

    #[inline(always)]
    fn deposit(bits: u16, mask: u16) -> u16 {
        Avx2::deposit(bits, mask)
    }
}

impl Avx512 {
    instructions! {
        fn pick(self, order: &[u8; 64], other: Self) -> Self {
            Self(_mm512_permutex2var_epi8(self.0, bytemuck::cast(*order), other.0))
        }
        // Multiplying by the unit matrix, from this side, transposes each word's 8 by 8 bits. The last byte becomes bit 0.
        fn transpose_bits(self) -> Self {
            Self(_mm512_gf2p8affine_epi64_epi8::<0>(Self::splat(0x8040_2010_0804_0201).0, self.0))
        }
    }
}

/// Word `i` of result `j` has byte `j` of each word of row `i`.
#[inline(always)]
fn gather_bytes(mut rows: [Avx512; 8], orders: &[[u8; 64]; 2]) -> [Avx512; 8] {
    for i in 0..4 {
        [rows[i], rows[i + 4]] = [rows[i].pick(&orders[0], rows[i + 4]), rows[i].pick(&orders[1], rows[i + 4])];
    }
    for i in [0, 1, 4, 5] {
        let [a, b] = [rows[i].0, rows[i + 2].0];
        // SAFETY: the CPU has AVX-512, or there would be no rows.
        unsafe {
            rows[i] = Avx512(_mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13), b));
            rows[i + 2] = Avx512(_mm512_permutex2var_epi64(a, _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15), b));
        }
    }
    for i in [0, 2, 4, 6] {
        let [a, b] = [rows[i].0, rows[i + 1].0];
        // SAFETY: the CPU has AVX-512, or there would be no rows.
        [rows[i], rows[i + 1]] = unsafe { [Avx512(_mm512_unpacklo_epi64(a, b)), Avx512(_mm512_unpackhi_epi64(a, b))] };
    }
    rows
}

/// For each half of a word: gathers each of its bytes from eight words into one word, out of two vectors.
static GATHER: [[u8; 64]; 2] = gather(0);
static GATHER_BACKWARDS: [[u8; 64]; 2] = gather(7);

const fn gather(first_word: usize) -> [[u8; 64]; 2] {
    let (mut orders, mut i) = ([[0; 64]; 2], 0);
    while i < 128 {
        let (half, vector, byte, word) = (i / 64, i / 32 % 2, i / 8 % 4, (i % 8) ^ first_word);
        orders[half][i % 64] = (64 * vector + 8 * word + 4 * half + byte) as u8;
        i += 1;
    }
    orders
}

impl StarsVector for Avx512 {
    instructions! {
        fn add_slots(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
        fn shift_slots_left(self, bits: Self) -> Self { Self(_mm512_sllv_epi32(self.0, bits.0)) }
        fn shift_slots_right(self, bits: Self) -> Self { Self(_mm512_srlv_epi32(self.0, bits.0)) }
        fn look_up_bits(self, table: &[u32; 16]) -> Self {
            Self(_mm512_permutexvar_epi32(_mm512_popcnt_epi32(self.add_slots(Self::splat(u64::MAX)).0), bytemuck::cast(*table)))
        }
        fn nonzero_slots(self) -> u32 { _mm512_test_epi32_mask(self.0, self.0).into() }
        fn compress_slots(self, wanted: u32) -> Self { Self(_mm512_mask_compress_epi32(self.0, wanted as u16, self.0)) }
    }

    #[inline(always)]
    fn transpose_halves<'a>(row: impl Fn(usize) -> &'a [u16; 8]) -> [[u64; 4]; 8] {
        Avx2::transpose_halves(row)
    }
}

/// For each half, then each sixteen of its strips: gathers a strip's four bytes, out of two vectors.
static BY_STRIP: [[[u8; 64]; 2]; 2] = {
    let (mut orders, mut i) = ([[[0; 64]; 2]; 2], 0);
    while i < 256 {
        let (half, strip, byte) = (i / 128, i / 4 % 32, i % 4);
        orders[half][strip / 16][i % 64] = (32 * byte + if half == 0 { strip } else { 31 - strip }) as u8;
        i += 1;
    }
    orders
};

// The high half's strips begin a rack of their own.
const _: () = assert!((4 * HIGH).is_multiple_of(size_of::<Rack>()));

impl Strips for Avx512 {
    const COUNTED_BITS: usize = 8;

    instructions! {
        fn strip_order(from: &[u8; SEGMENT]) -> Self { Self(_mm512_cvtepu8_epi32(bytemuck::cast(*from))) }
        fn shuffle_strips(self, order: Self) -> Self {
            Self(_mm512_permutex2var_epi32(self.0, order.0, _mm512_setzero_si512()))
        }
        fn add_counts(self, bits: Self) -> Self { Self(_mm512_add_epi32(self.0, _mm512_popcnt_epi32(bits.0))) }
        fn add_tallies_to(self, kept: &[u16; SEGMENT], sums: &mut [u16; SEGMENT]) {
            let tallies = _mm256_sign_epi16(_mm512_cvtepi32_epi16(self.0), bytemuck::cast(*kept));
            *sums = bytemuck::cast(_mm256_adds_epu16(bytemuck::cast(*sums), tallies));
        }
    }

    #[inline(always)]
    fn transpose(words: &[u64], len: usize, end: usize, to: &mut [Rack]) {
        let steps = words[..end].as_chunks::<32>().0.iter().zip(to.as_chunks_mut::<4>().0);
        for (step, (words, racks)) in steps.enumerate() {
            // SAFETY: the CPU has AVX-512 and BMI2, and each of the four loads reads at most eight of these 32 words.
            unsafe {
                let present = _bzhi_u32(u32::MAX, len.saturating_sub(32 * step).min(32) as u32);
                let mut vectors = [_mm512_setzero_si512(); 4];
                for (i, vector) in vectors.iter_mut().enumerate() {
                    *vector = _mm512_maskz_loadu_epi64((present >> (8 * i)) as u8, words[8 * i..].as_ptr().cast());
                }
                for (half, rack) in [0, 4 * HIGH / size_of::<Rack>()].into_iter().enumerate() {
                    let mut turned = [_mm512_setzero_si512(); 2];
                    for (turned, &[a, b]) in turned.iter_mut().zip(vectors.as_chunks().0) {
                        *turned = Self(a).pick(&GATHER[half], Self(b)).transpose_bits().0;
                    }
                    for (to, &order) in racks[rack].0.as_chunks_mut::<64>().0.iter_mut().zip(&BY_STRIP[half]) {
                        *to = bytemuck::cast(_mm512_permutex2var_epi8(turned[0], bytemuck::cast(order), turned[1]));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn and_of_strips(racks: &[Rack], offset: usize) -> Self {
        let (strips, [low, high]) = (bytemuck::cast_slice::<_, u32>(&racks[..4]), first_strips(offset));
        Self::load(&strips[low..]).and(Self::load(&strips[high..]))
    }
}
