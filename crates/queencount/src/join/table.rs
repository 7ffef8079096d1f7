//! For each square of p's quarter, the q that a queen there leaves alone: one bit for each q.
//!
//! The q are written into slots, one word each. Transposing the bits gives a plane for each diagonal, and a square's
//! entry is the AND of its two planes. A p then costs one load and one AND a queen, for a whole vector of q.

use super::buffer::Buffer;
use super::quarter::{MAX_WIDTH, Quarter};
use crate::Result;
use crate::simd::Vector;

/// The most queens in a quarter. More cannot fit on one colour of a board of 32: see `least_moment`.
pub(super) const MAX_QUEENS: usize = 12;

/// Words in an entry: four vectors of 256 bits, or two of 512.
pub(super) const ENTRY_WORDS: usize = 16;

/// The entry of a square that attacks nothing.
pub(super) const NO_SQUARE: u16 = (MAX_WIDTH * MAX_WIDTH * ENTRY_WORDS) as u16;

/// Long enough for any 16-bit offset, so that the kernels need no bounds check. Only the start is ever touched.
pub(super) type Entries = [u64; (1 << 16) + ENTRY_WORDS];

pub(super) fn offset(quarter: &Quarter, row: usize, column: usize) -> u16 {
    ((row * quarter.width + column) * ENTRY_WORDS) as u16
}

/// Where slot `slot` of the staged vectors lies. Each word of a vector is a 64 by 64 bit matrix of its own.
#[inline(always)]
pub(super) fn slot<V: Vector>(slot: usize) -> usize {
    slot / V::BITS * V::BITS + slot % 64 * V::WORDS + slot % V::BITS / 64
}

/// A square's entry, and the bits of its two diagonals.
pub(super) struct Recipe {
    offset: u16,
    planes: [u8; 2],
}

pub(super) fn recipes(quarter: &Quarter) -> Vec<Recipe> {
    let recipe = |(i, j): (usize, usize)| {
        let diagonals = quarter.diagonals[i][j];
        Recipe { offset: offset(quarter, i, j), planes: [diagonals.trailing_zeros() as u8, diagonals.ilog2() as u8] }
    };
    let idle = (quarter.queens == 0).then_some(Recipe { offset: NO_SQUARE, planes: [0, 0] });
    quarter.squares().map(recipe).chain(idle).collect()
}

pub(super) struct Table(Buffer<u64>);

impl Table {
    pub fn new() -> Result<Self> {
        Buffer::zeroed(size_of::<Entries>() / 8).map(Self)
    }

    /// Makes the entries from the vectors in `slots`, and leaves the slots zero, which is empty.
    #[inline(always)]
    pub fn fill<V: Vector>(&mut self, recipes: &[Recipe], slots: &mut [u64], bits: usize) -> &Entries {
        let entries: &mut Entries = (&mut self.0[..]).try_into().expect("the buffer was made at this size");
        for (index, slots) in slots.chunks_exact_mut(V::BITS).take(ENTRY_WORDS / V::WORDS).enumerate() {
            transpose::<V>(slots, bits);
            // No q uses bit 0, so its plane marks the slots in use. It stands in for the diagonals already sieved.
            let in_use = V::load(slots);
            slots.chunks_exact_mut(V::WORDS).skip(bits).for_each(|plane| in_use.store(plane));
            for recipe in recipes {
                let [a, b] = recipe.planes.map(|plane| usize::from(plane) % 64 * V::WORDS);
                let entry = V::load(&slots[a..]).and(V::load(&slots[b..]));
                entry.store(&mut entries[usize::from(recipe.offset) + index * V::WORDS..]);
            }
            slots.fill(0);
        }
        entries
    }
}

/// The q in the entries' vector `index` that are at peace with the p of this record.
#[inline(always)]
pub(super) fn peaceful<V: Vector, const STRIDE: usize>(entries: &Entries, record: &[u16; STRIDE], index: usize) -> V {
    let mut alive = V::splat(u64::MAX);
    for &offset in &record[1..] {
        alive = alive.and(V::load(&entries[usize::from(offset) + index * V::WORDS..]));
    }
    alive
}

/// Transposes each word's 64 by 64 matrix, as far as its first `planes` rows. Eight rows at a time stay in registers.
#[inline(always)]
fn transpose<V: Vector>(matrix: &mut [u64], planes: usize) {
    for first in 0..8 {
        transpose_eight::<V>(matrix, first, 8);
    }
    for block in 0..planes.div_ceil(8).min(8) {
        transpose_eight::<V>(matrix, 8 * block, 1);
    }
}

/// Transposes eight rows that are `step` apart, in blocks of `step` bits.
#[inline(always)]
fn transpose_eight<V: Vector>(matrix: &mut [u64], first: usize, step: usize) {
    let mut rows = [V::splat(0); 8];
    for (i, row) in rows.iter_mut().enumerate() {
        *row = V::load(&matrix[(first + i * step) * V::WORDS..]);
    }
    for (gap, uppers) in [(4, [0, 1, 2, 3]), (2, [0, 1, 4, 5]), (1, [0, 2, 4, 6])] {
        let shift = (gap * step) as u32;
        let alternate_blocks = V::splat(u64::MAX / ((1 << shift) + 1));
        for i in uppers {
            let difference = rows[i].shift_words_right(shift).xor(rows[i + gap]).and(alternate_blocks);
            rows[i + gap] = rows[i + gap].xor(difference);
            rows[i] = rows[i].xor(difference.shift_words_left(shift));
        }
    }
    for (i, row) in rows.iter().enumerate() {
        row.store(&mut matrix[(first + i * step) * V::WORDS..]);
    }
}

/// Calls `$kernel::<V, STRIDE, VECTORS>`, so that its loops over queens and vectors are unrolled.
macro_rules! unrolled {
    ($kernel:ident, $stride:expr, $vectors:expr, $arguments:tt) => {
        unrolled!(@strides $kernel, $stride, $vectors, $arguments, 2 3 4 5 6 7 8 9 10 11 12 13)
    };
    (@strides $kernel:ident, $stride:expr, $vectors:expr, $arguments:tt, $($words:literal)+) => {
        match ($stride, $vectors) {
            $(
                ($words, 1) => V::enter(#[inline(always)] || $kernel::<V, $words, 1> $arguments),
                ($words, 2) => V::enter(#[inline(always)] || $kernel::<V, $words, 2> $arguments),
                ($words, 3) if V::WORDS == 4 => V::enter(#[inline(always)] || $kernel::<V, $words, 3> $arguments),
                ($words, 4) if V::WORDS == 4 => V::enter(#[inline(always)] || $kernel::<V, $words, 4> $arguments),
            )+
            _ => unreachable!("a record has 1 to MAX_QUEENS queens, and an entry holds ENTRY_WORDS words"),
        }
    };
}

pub(super) use unrolled;
