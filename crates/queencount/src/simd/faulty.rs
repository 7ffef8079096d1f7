//! A vector with one wrong operation, to show that the spot checks catch a faulty kernel.

use bytemuck::Pod;

use super::join::JoinVector;
use super::portable::Portable;
use super::segments::Segments;
use super::stars::StarsVector;
use super::vector::{SEGMENT, Vector};

pub(crate) const COUNT_LANES: u8 = 0;
pub(crate) const NONZERO_SLOTS: u8 = 1;
pub(crate) const ADD_LANES: u8 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Faulty<const OPERATION: u8>(Portable<4>);

macro_rules! sound {
    ($($name:ident($($vector:ident)? $(; $number:ident)?)),+) => {$(
        fn $name(self $(, $vector: Self)? $(, $number: u32)?) -> Self {
            Self(self.0.$name($($vector.0)? $($number)?))
        }
    )+};
}

impl<const OPERATION: u8> Faulty<OPERATION> {
    /// Loses the first word's lowest bits, if this is the wrong operation.
    fn spoil(self, operation: u8) -> Self {
        if operation == OPERATION { self.and(Self::load(&[!0x0101_0101_0101_0101u64, !0, !0, !0])) } else { self }
    }
}

impl<const OPERATION: u8> Vector for Faulty<OPERATION> {
    const WORDS: usize = 4;

    sound! { and(other), or(other), xor(other), shift_words_left(; bits), shift_words_right(; bits) }

    fn enter<R>(work: impl FnOnce() -> R) -> R {
        Portable::<4>::enter(work)
    }

    fn splat(word: u64) -> Self {
        Self(Vector::splat(word))
    }

    fn load<T: Pod>(items: &[T]) -> Self {
        Self(Vector::load(items))
    }

    fn store<T: Pod>(self, items: &mut [T]) {
        self.0.store(items);
    }
}

impl<const OPERATION: u8> JoinVector for Faulty<OPERATION> {
    sound! { compress_words(; wanted), shuffle_lanes(from) }

    fn nonzero_words(self) -> u32 {
        self.0.nonzero_words()
    }

    fn count_lanes(self) -> Self {
        Self(self.0.count_lanes()).spoil(COUNT_LANES)
    }

    fn add_lanes(self, other: Self) -> Self {
        Self(self.0.add_lanes(other.0)).spoil(ADD_LANES)
    }

    fn any_lane_half_full(self) -> bool {
        self.0.any_lane_half_full()
    }
}

impl<const OPERATION: u8> StarsVector for Faulty<OPERATION> {
    sound! { add_slots(other), shift_slots_left(bits), shift_slots_right(bits), compress_slots(; wanted) }

    fn nonzero_slots(self) -> u32 {
        self.0.nonzero_slots() & !(u32::from(OPERATION == NONZERO_SLOTS) << 7)
    }
}

impl<const OPERATION: u8> Segments for Faulty<OPERATION> {
    fn interleave_lanes(self, other: Self) -> [Self; 2] {
        self.0.interleave_lanes(other.0).map(Self)
    }

    fn load_segments<'a>(segment: impl Fn(usize) -> &'a [u8; SEGMENT]) -> Self {
        Self(Segments::load_segments(segment))
    }

    fn store_segments(self, store: impl FnMut(usize, [u8; SEGMENT])) {
        self.0.store_segments(store);
    }

    fn add_segments_to(self, kept: &[u16; SEGMENT], sums: &mut [u16; SEGMENT]) {
        self.0.add_segments_to(kept, sums);
    }
}
