//! 256 bits, as two NEON registers.

use std::arch::aarch64::*;

use bytemuck::Pod;

use super::instructions::{compress_table, instructions};
use super::join::JoinVector;
use super::segments::Segments;
use super::stars::StarsVector;
use super::vector::{SEGMENT, Vector, items_in};

/// For each set of words: the bytes of those words, in order.
static COMPRESS: [[u8; 32]; 16] = compress_table();
static COMPRESS_SLOTS: [[u8; 32]; 256] = compress_table();

#[derive(Clone, Copy)]
pub(super) struct Neon([uint64x2_t; 2]);

impl Neon {
    #[inline(always)]
    fn lanes(self) -> [uint8x16_t; 2] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn slots(self) -> [uint32x4_t; 2] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn of<T: Pod>(halves: [T; 2]) -> Self {
        Self(bytemuck::cast(halves))
    }

    /// The lanes that `order` names.
    #[inline(always)]
    fn pick(self, order: &[u8; 32]) -> Self {
        let ([low, high], order) = (self.lanes(), bytemuck::cast::<_, [uint8x16_t; 2]>(*order));
        // SAFETY: the CPU has NEON.
        Self::of(order.map(|order| unsafe { vqtbl2q_u8(uint8x16x2_t(low, high), order) }))
    }
}

impl Vector for Neon {
    const WORDS: usize = 4;

    instructions! {
        fn splat(word: u64) -> Self { Self([vdupq_n_u64(word); 2]) }
        fn and(self, other: Self) -> Self { Self([vandq_u64(self.0[0], other.0[0]), vandq_u64(self.0[1], other.0[1])]) }
        fn or(self, other: Self) -> Self { Self([vorrq_u64(self.0[0], other.0[0]), vorrq_u64(self.0[1], other.0[1])]) }
        fn xor(self, other: Self) -> Self { Self([veorq_u64(self.0[0], other.0[0]), veorq_u64(self.0[1], other.0[1])]) }
        fn shift_words_left(self, bits: u32) -> Self {
            Self(self.0.map(|half| vshlq_u64(half, vdupq_n_s64(bits.into()))))
        }
        fn shift_words_right(self, bits: u32) -> Self {
            Self(self.0.map(|half| vshlq_u64(half, vdupq_n_s64(-i64::from(bits)))))
        }
    }

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load<T: Pod>(items: &[T]) -> Self {
        // SAFETY: the slice is cut to the 32 bytes that are read, and any bytes are a vector.
        unsafe { items[..items_in::<Self, T>()].as_ptr().cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    fn store<T: Pod>(self, items: &mut [T]) {
        // SAFETY: the slice is cut to the 32 bytes that are written, and any bytes are a `T`.
        unsafe { items[..items_in::<Self, T>()].as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }
}

impl JoinVector for Neon {
    instructions! {
        fn count_lanes(self) -> Self {
            Self(self.0.map(|half| vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(half)))))
        }
        fn add_lanes(self, other: Self) -> Self {
            Self([vaddq_u64(self.0[0], other.0[0]), vaddq_u64(self.0[1], other.0[1])])
        }
        fn any_lane_half_full(self) -> bool { vmaxvq_u8(vreinterpretq_u8_u64(vorrq_u64(self.0[0], self.0[1]))) >= 0x80 }
        fn nonzero_words(self) -> u32 {
            let [low, high] = self.0.map(|half| vmovn_u64(vtstq_u64(half, half)));
            vaddvq_u32(vandq_u32(vcombine_u32(low, high), bytemuck::cast([1u32, 2, 4, 8])))
        }
        fn shuffle_lanes(self, from: Self) -> Self {
            let shuffle =
                |lanes, from| vreinterpretq_u64_u8(vqtbl1q_u8(vreinterpretq_u8_u64(lanes), vreinterpretq_u8_u64(from)));
            Self([shuffle(self.0[0], from.0[0]), shuffle(self.0[1], from.0[1])])
        }
    }

    #[inline(always)]
    fn compress_words(self, wanted: u32) -> Self {
        self.pick(&COMPRESS[wanted as usize % 16])
    }
}

impl StarsVector for Neon {
    instructions! {
        fn add_slots(self, other: Self) -> Self {
            Self::of([0, 1].map(|half| vaddq_u32(self.slots()[half], other.slots()[half])))
        }
        fn shift_slots_left(self, bits: Self) -> Self {
            Self::of(self.slots().map(|half| vshlq_u32(half, bytemuck::cast(bits.0[0]))))
        }
        fn shift_slots_right(self, bits: Self) -> Self {
            Self::of(self.slots().map(|half| vshlq_u32(half, vnegq_s32(bytemuck::cast(bits.0[0])))))
        }
        fn nonzero_slots(self) -> u32 {
            let [low, high] = self.slots().map(|half| vmovn_u32(vtstq_u32(half, half)));
            vaddvq_u16(vandq_u16(vcombine_u16(low, high), bytemuck::cast([1u16, 2, 4, 8, 16, 32, 64, 128]))).into()
        }
    }

    #[inline(always)]
    fn compress_slots(self, wanted: u32) -> Self {
        self.pick(&COMPRESS_SLOTS[wanted as usize % 256])
    }
}

impl Segments for Neon {
    instructions! {
        fn interleave_lanes(self, other: Self) -> [Self; 2] {
            let ([a, b], [c, d]) = (self.lanes(), other.lanes());
            [Self::of([vzip1q_u8(a, c), vzip1q_u8(b, d)]), Self::of([vzip2q_u8(a, c), vzip2q_u8(b, d)])]
        }
        fn add_segments_to(self, kept: &[u16; SEGMENT], sums: &mut [u16; SEGMENT]) {
            let ([a, b], [low, high]) = (self.lanes(), bytemuck::cast::<_, [uint16x8_t; 2]>(*sums));
            let kept = bytemuck::cast::<_, [uint16x8_t; 2]>(*kept);
            *sums = bytemuck::cast([
                vqaddq_u16(low, vandq_u16(vaddl_u8(vget_low_u8(a), vget_low_u8(b)), vtstq_u16(kept[0], kept[0]))),
                vqaddq_u16(high, vandq_u16(vaddl_high_u8(a, b), vtstq_u16(kept[1], kept[1]))),
            ]);
        }
    }

    #[inline(always)]
    fn load_segments<'a>(segment: impl Fn(usize) -> &'a [u8; SEGMENT]) -> Self {
        Self::of([*segment(0), *segment(1)])
    }

    #[inline(always)]
    fn store_segments(self, mut store: impl FnMut(usize, [u8; SEGMENT])) {
        store(0, bytemuck::cast(self.0[0]));
        store(1, bytemuck::cast(self.0[1]));
    }
}
