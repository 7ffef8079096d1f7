//! What the join asks of a vector.

use std::array::from_fn;

use super::vector::{MAX_WORDS, SEGMENT, Vector, transpose_eight};

/// The join filters placements as words, and counts pairs in lanes.
pub(crate) trait JoinVector: Vector {
    const ZONE: usize = SEGMENT;
    const ROUTED: usize = Self::ZONE;

    /// Bit `i` says whether word `i` has any bit set.
    fn nonzero_words(self) -> u32;
    /// Moves the words whose bits are set in `wanted` to the front, in order. The other words become arbitrary.
    fn compress_words(self, wanted: u32) -> Self;
    /// The number of set bits in each lane.
    fn count_lanes(self) -> Self;
    /// Adds lane to lane. The sums must fit.
    fn add_lanes(self, other: Self) -> Self;
    /// Whether any lane has its top bit set.
    fn any_lane_half_full(self) -> bool;
    /// Each lane of `from` names a lane of its own segment to copy, or is 255 for a zero.
    fn shuffle_lanes(self, from: Self) -> Self;

    #[inline(always)]
    fn sum_of_lanes(self) -> u32 {
        let mut lanes = [0u8; 8 * MAX_WORDS];
        self.store(&mut lanes);
        lanes[..8 * Self::WORDS].iter().map(|&lane| u32::from(lane)).sum()
    }

    /// [`shuffle_lanes`](Self::shuffle_lanes) within each `ZONE` lanes, of which those from `ROUTED` on must be zero.
    #[inline(always)]
    fn route_lanes(self, from: Self) -> Self {
        self.shuffle_lanes(from)
    }

    /// Takes eight words for each lane, and stores a plane for each of at least their first `bits`. In it, bit `i` of a
    /// lane is from its word `i`.
    #[inline(always)]
    fn slice<'a>(
        words: impl Fn(usize) -> &'a [u64; 8],
        bits: usize,
        staging: &mut Staging,
        store: impl FnMut(usize, Self),
    ) {
        by_shifts(words, bits, staging, store);
    }

    #[inline(always)]
    fn transpose_cells(rows: [[u32; 8]; 8]) -> [[u32; 8]; 8] {
        std::array::from_fn(|i| rows.map(|row| row[i]))
    }

    /// Spreads the low bits of `bits` over the set bits of `mask`.
    #[inline(always)]
    fn deposit(bits: u16, mask: u16) -> u16 {
        crate::base::bits::ones(mask).enumerate().map(|(from, to)| (bits >> from & 1) << to).sum()
    }
}

/// Room for 64 vectors.
#[derive(Default)]
#[repr(align(64))]
pub(crate) struct Staging(pub(super) [[[u64; MAX_WORDS]; 8]; 8]);

/// [`JoinVector::slice`], by shifts alone.
#[inline(always)]
fn by_shifts<'a, V: Vector>(
    words: impl Fn(usize) -> &'a [u64; 8],
    bits: usize,
    Staging(staging): &mut Staging,
    mut store: impl FnMut(usize, V),
) {
    // Each word of a vector is a 64 by 64 bit matrix of its own, whose row 8 * lane + bit is one of the words.
    for lane in 0..8 * V::WORDS {
        for (row, &word) in staging[lane % 8].iter_mut().zip(words(lane)) {
            row[lane / 8] = word;
        }
    }
    // Bytes are transposed first, and then the bits within them, so that eight rows at a time stay in registers.
    #[allow(clippy::needless_range_loop, reason = "`bit` is the inner index")]
    for bit in 0..8 {
        let rows = from_fn(
            #[inline(always)]
            |byte| V::load(&staging[byte][bit]),
        );
        for (byte, row) in transpose_eight::<V>(rows, 8).iter().enumerate() {
            row.store(&mut staging[byte][bit]);
        }
    }
    for (byte, rows) in staging.iter().enumerate().take(bits.div_ceil(8)) {
        let rows = from_fn(
            #[inline(always)]
            |bit| V::load(&rows[bit]),
        );
        for (bit, &plane) in transpose_eight::<V>(rows, 1).iter().enumerate() {
            store(8 * byte + bit, plane);
        }
    }
}
