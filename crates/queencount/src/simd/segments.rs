//! Strips for vectors that shuffle only within segments. They are made from the join's operations on lanes, and these.

use std::array::from_fn;

use super::join::JoinVector;
use super::stars::{HIGH, Rack, Strips, first_strips};
use super::vector::{MAX_WORDS, SEGMENT, transpose_eight};

pub(super) trait Segments: JoinVector {
    /// How many of a lane's low bits [`count_low_bits`](Self::count_low_bits) takes: 4 or 8.
    const LOW_BITS: usize = 8;

    /// [`count_lanes`](JoinVector::count_lanes), for lanes with no other bits.
    #[inline(always)]
    fn count_low_bits(self) -> Self {
        self.count_lanes()
    }

    /// Within each segment, takes lanes from the two vectors by turns: first from the low halves, then from the high.
    fn interleave_lanes(self, other: Self) -> [Self; 2];
    /// Reads each segment from a place of its own.
    fn load_segments<'a>(segment: impl Fn(usize) -> &'a [u8; SEGMENT]) -> Self;

    /// Reads each segment as the AND of two places.
    #[inline(always)]
    fn and_of_segments<'a>(segments: impl Fn(usize) -> [&'a [u8; SEGMENT]; 2]) -> Self {
        Self::load_segments(|i| segments(i)[0]).and(Self::load_segments(|i| segments(i)[1]))
    }

    /// Hands over each segment in turn.
    fn store_segments(self, store: impl FnMut(usize, [u8; SEGMENT]));
    /// Does the work of [`Strips::add_tallies_to`].
    fn add_segments_to(self, kept: &[u16; SEGMENT], sums: &mut [u16; SEGMENT]);
}

impl<V: Segments> Strips for V {
    const COUNTED_BITS: usize = V::LOW_BITS;

    #[inline(always)]
    fn transpose(words: &[u64], len: usize, end: usize, to: &mut [Rack]) {
        const WIDEST: usize = 8 * MAX_WORDS;
        static KEEP: [[u64; WIDEST]; 2] = [[u64::MAX; WIDEST], [0; WIDEST]];
        let (block, whole) = (8 * V::WORDS, len / (8 * V::WORDS));
        for (index, racks) in to.chunks_exact_mut(V::WORDS).enumerate().take(whole) {
            transpose_block::<V>(load_block(&words[index * block..]), racks);
        }
        if !len.is_multiple_of(block) {
            let mut last = load_block::<V>(&words[whole * block..]);
            let keep = load_block(&KEEP.as_flattened()[WIDEST - len % block..]);
            for i in 0..8 {
                last[i] = last[i].and(keep[i]);
            }
            transpose_block(last, &mut to[whole * V::WORDS..][..V::WORDS]);
        }
        for padding in to.get_mut(len.next_multiple_of(block) / 8..end / 8).unwrap_or_default() {
            padding.0[..2 * SEGMENT].fill(0);
            padding.0[HIGH..].fill(0);
        }
    }

    #[inline(always)]
    fn and_of_strips(racks: &[Rack], offset: usize) -> Self {
        const WHY: &str = "the offset is small";
        let [low, high] = first_strips(offset);
        V::and_of_segments(|i| {
            [racks[i].0[low..].first_chunk().expect(WHY), racks[i].0[high..].first_chunk().expect(WHY)]
        })
    }

    #[inline(always)]
    fn strip_order(from: &[u8; SEGMENT]) -> Self {
        V::load_segments(|_| from)
    }

    #[inline(always)]
    fn shuffle_strips(self, order: Self) -> Self {
        self.shuffle_lanes(order)
    }

    #[inline(always)]
    fn add_counts(self, bits: Self) -> Self {
        self.add_lanes(bits.count_low_bits())
    }

    #[inline(always)]
    fn add_tallies_to(self, kept: &[u16; SEGMENT], sums: &mut [u16; SEGMENT]) {
        self.add_segments_to(kept, sums);
    }
}

/// Each segment takes 16 words in a row, so that a few words fill the fewest strips.
#[inline(always)]
fn load_block<V: Segments>(words: &[u64]) -> [V; 8] {
    let words: &[[u8; SEGMENT]] = bytemuck::cast_slice(&words[..8 * V::WORDS]);
    let mut vectors = [V::splat(0); 8];
    for (i, vector) in vectors.iter_mut().enumerate() {
        *vector = V::load_segments(|segment| &words[8 * segment + i]);
    }
    vectors
}

#[inline(always)]
fn transpose_block<V: Segments>(mut vectors: [V; 8], racks: &mut [Rack]) {
    vectors = transpose_eight(vectors, 1);
    for _ in 0..3 {
        let old = vectors;
        for i in 0..4 {
            [vectors[2 * i], vectors[2 * i + 1]] = old[i].interleave_lanes(old[i + 4]);
        }
    }
    let backwards: [u8; SEGMENT] = from_fn(|lane| (SEGMENT - 1 - lane) as u8);
    for (i, vector) in vectors.into_iter().enumerate() {
        let start = [0, SEGMENT, HIGH + SEGMENT, HIGH][i % 4];
        let vector = if start < HIGH { vector } else { vector.shuffle_lanes(V::load_segments(|_| &backwards)) };
        vector
            .store_segments(|segment, bytes| racks[2 * segment + i / 4].0[start..][..SEGMENT].copy_from_slice(&bytes));
    }
}
