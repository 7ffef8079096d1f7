//! Turns a bin's pairs, each a word of diagonals, into diagonals, each a byte of eight pairs.

use std::array::from_fn;

use super::bins::Pairs;
use super::lanes::MOST_COPIES;
use super::tuning::BIN_PAIRS;
use super::window::MOST_COLUMNS;
use crate::simd::{MAX_WORDS, SEGMENT, Vector, transpose_eight};

/// The pairs that are transposed together in the widest vector.
const BLOCK: usize = 8 * MAX_WORDS;

/// Enough for a full bin, padded to a whole step of the widest vector with the most copies.
pub(super) type Transposed = [Diagonals; (BIN_PAIRS + MOST_COPIES * BLOCK / 2) / 8];

// Every square of a window has a diagonal among the 32, so a pair of padding, which has none free, leaves none safe.
const _: () = assert!(MOST_COLUMNS <= 24);

/// Eight pairs' bits for each diagonal: `up` from byte 0, and `down` in reverse from byte [`DOWN`]. Any column's 16
/// rows are then 16 bytes in a row. The bytes between stand for diagonals that only a window has, and are always free.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Diagonals([u8; 128]);

const DOWN: usize = 96;

impl Diagonals {
    pub const FREE: Self = Self([255; _]);

    /// The two diagonals of each of the column's squares.
    #[inline(always)]
    pub fn of_column(&self, column: usize) -> [&[u8; SEGMENT]; 2] {
        const WHY: &str = "a column's rows lie within the diagonals";
        [self.0[column..].first_chunk().expect(WHY), self.0[DOWN + 16 - column..].first_chunk().expect(WHY)]
    }
}

/// Pads the pairs to at least `end`.
#[inline(always)]
pub(super) fn transpose<V: Vector>(pairs: Pairs, end: usize, to: &mut Transposed) {
    static KEEP: [[u64; BLOCK]; 2] = [[u64::MAX; BLOCK], [0; BLOCK]];
    V::enter(
        #[inline(always)]
        || {
            let (block, whole) = (8 * V::WORDS, pairs.len / (8 * V::WORDS));
            for (index, diagonals) in to.chunks_exact_mut(V::WORDS).enumerate().take(whole) {
                transpose_block::<V>(load_block(&pairs.from[index * block..]), diagonals);
            }
            if !pairs.len.is_multiple_of(block) {
                let mut last = load_block::<V>(&pairs.from[whole * block..]);
                let keep = load_block(&KEEP.as_flattened()[BLOCK - pairs.len % block..]);
                for i in 0..8 {
                    last[i] = last[i].and(keep[i]);
                }
                transpose_block(last, &mut to[whole * V::WORDS..][..V::WORDS]);
            }
            for padding in to.get_mut(pairs.len.next_multiple_of(block) / 8..end / 8).unwrap_or_default() {
                padding.0[..2 * SEGMENT].fill(0);
                padding.0[DOWN..].fill(0);
            }
        },
    );
}

/// Each segment takes 16 pairs in a row, so that a short bin fills the fewest steps.
#[inline(always)]
fn load_block<V: Vector>(pairs: &[u64]) -> [V; 8] {
    let pairs: &[[u8; SEGMENT]] = bytemuck::cast_slice(&pairs[..8 * V::WORDS]);
    let mut vectors = [V::splat(0); 8];
    for (i, vector) in vectors.iter_mut().enumerate() {
        *vector = V::load_segments(|segment| &pairs[8 * segment + i]);
    }
    vectors
}

#[inline(always)]
fn transpose_block<V: Vector>(mut vectors: [V; 8], diagonals: &mut [Diagonals]) {
    vectors = transpose_eight(vectors, 1);
    for _ in 0..3 {
        let old = vectors;
        for i in 0..4 {
            [vectors[2 * i], vectors[2 * i + 1]] = old[i].interleave_lanes(old[i + 4]);
        }
    }
    let backwards: [u8; SEGMENT] = from_fn(|lane| (SEGMENT - 1 - lane) as u8);
    for (i, vector) in vectors.into_iter().enumerate() {
        let start = [0, SEGMENT, DOWN + SEGMENT, DOWN][i % 4];
        let vector = if start < DOWN { vector } else { vector.shuffle_lanes(V::load_segments(|_| &backwards)) };
        vector.store_segments(|segment, bytes| {
            diagonals[2 * segment + i / 4].0[start..][..SEGMENT].copy_from_slice(&bytes)
        });
    }
}
