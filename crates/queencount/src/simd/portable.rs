//! Vectors as arrays of words, for any CPU. The compiler uses whatever baseline vectors the target has.

use std::array::from_fn;

use bytemuck::Pod;

use super::join::JoinVector;
use super::segments::Segments;
use super::stars::StarsVector;
use super::vector::{SEGMENT, Vector, items_in};

#[derive(Clone, Copy)]
pub(super) struct Portable<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Portable<WORDS> {
    #[inline(always)]
    fn view<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    fn of<T: Pod>(mut element: impl FnMut(usize) -> T) -> Self {
        let mut words = [0; WORDS];
        bytemuck::cast_slice_mut(&mut words).iter_mut().enumerate().for_each(|(i, to)| *to = element(i));
        Self(words)
    }
}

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
    fn load<T: Pod>(items: &[T]) -> Self {
        let items = &items[..items_in::<Self, T>()];
        Self::of(|i| items[i])
    }

    #[inline(always)]
    fn store<T: Pod>(self, items: &mut [T]) {
        items[..items_in::<Self, T>()].copy_from_slice(self.view());
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] | other.0[i]))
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
}

impl<const WORDS: usize> JoinVector for Portable<WORDS> {
    // The wide one stands in for AVX-512 in tests.
    const ZONE: usize = if WORDS == 8 { 64 } else { SEGMENT };
    const ROUTED: usize = Self::ZONE - WORDS / 8;

    #[inline(always)]
    fn route_lanes(self, from: Self) -> Self {
        if WORDS == 8 {
            Self::of(|i| self.view::<u8>()[usize::from(from.view::<u8>()[i]) % 64])
        } else {
            self.shuffle_lanes(from)
        }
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

    #[inline(always)]
    fn shuffle_lanes(self, from: Self) -> Self {
        Self::of(|segment| {
            let [lanes, from] = [&self, &from].map(|vector| vector.view::<[u8; SEGMENT]>()[segment]);
            let picked = from.map(|lane| lanes[usize::from(lane) % SEGMENT]);
            from_fn::<u8, SEGMENT, _>(|i| if from[i] < 128 { picked[i] } else { 0 })
        })
    }
}

impl<const WORDS: usize> StarsVector for Portable<WORDS> {
    #[inline(always)]
    fn add_slots(self, other: Self) -> Self {
        Self::of(|i| self.view::<u32>()[i].wrapping_add(other.view::<u32>()[i]))
    }

    #[inline(always)]
    fn shift_slots_left(self, bits: Self) -> Self {
        Self::of(|i| self.view::<u32>()[i] << (bits.0[0] as u32))
    }

    #[inline(always)]
    fn shift_slots_right(self, bits: Self) -> Self {
        Self::of(|i| self.view::<u32>()[i] >> (bits.0[0] as u32))
    }

    #[inline(always)]
    fn nonzero_slots(self) -> u32 {
        (0..Self::SLOTS).fold(0, |mask, i| mask | u32::from(self.view::<u32>()[i] != 0) << i)
    }

    #[inline(always)]
    fn compress_slots(self, wanted: u32) -> Self {
        let (mut words, mut kept) = (self.0, 0);
        for (i, &slot) in self.view::<u32>().iter().enumerate() {
            bytemuck::cast_slice_mut(&mut words)[kept % Self::SLOTS] = slot;
            kept += wanted as usize >> i & 1;
        }
        Self(words)
    }
}

impl<const WORDS: usize> Segments for Portable<WORDS> {
    #[inline(always)]
    fn interleave_lanes(self, other: Self) -> [Self; 2] {
        [0, SEGMENT / 2].map(|half| {
            Self::of(|segment| {
                let both = [&self, &other].map(|vector| vector.view::<[u8; SEGMENT]>()[segment]);
                from_fn::<u8, SEGMENT, _>(|i| both[i % 2][half + i / 2])
            })
        })
    }

    #[inline(always)]
    fn load_segments<'a>(segment: impl Fn(usize) -> &'a [u8; SEGMENT]) -> Self {
        Self::of(|i| *segment(i))
    }

    #[inline(always)]
    fn store_segments(self, mut store: impl FnMut(usize, [u8; SEGMENT])) {
        self.view().iter().enumerate().for_each(|(i, &segment)| store(i, segment));
    }

    #[inline(always)]
    fn add_segments_to(self, kept: &[u16; SEGMENT], sums: &mut [u16; SEGMENT]) {
        for segment in self.view::<[u8; SEGMENT]>() {
            *sums = from_fn(|i| sums[i].saturating_add(u16::from(segment[i]) * (kept[i] & 1)));
        }
    }
}
