//! For each square of p's quarter, the q that a queen there leaves alone: one bit for each q.
//!
//! The q are written into slots, one word each. Transposing the bits gives a plane for each diagonal, and a square's
//! entry is the AND of its two planes. A p then costs one load and one AND a queen, for a whole vector of q.

use super::buffer::Buffer;
use super::quarter::{MAX_WIDTH, Quarter};
use crate::Result;
use crate::simd::{LANES, Vector};
use super::sieve::Leaf;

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

/// Where bit `bit` of lane `lane` lies among a vector's slots. Each word of a vector is a 64 by 64 bit matrix of its
/// own. A lane's slots are `LANES` apart, from one vector to the next too.
#[inline(always)]
pub(super) const fn slot<V: Vector>(lane: usize, bit: usize) -> usize {
    let lanes_a_word = 64 / V::LANE_BITS;
    bit * LANES + lane % lanes_a_word * V::WORDS + lane / lanes_a_word
}

/// Offsets of a square's entry, and of the planes of its two diagonals.
pub(super) struct Recipe {
    entry: u16,
    planes: [u16; 2],
}

pub(super) fn recipes(quarter: &Quarter) -> Vec<Recipe> {
    let recipe = |(i, j): (usize, usize)| {
        let diagonals = quarter.diagonals[i][j];
        let planes = [diagonals.trailing_zeros(), diagonals.ilog2()].map(|bit| plane(bit as usize) as u16);
        Recipe { entry: offset(quarter, i, j), planes }
    };
    let idle = (quarter.queens == 0).then_some(Recipe { entry: NO_SQUARE, planes: [plane(0) as u16; 2] });
    quarter.squares().map(recipe).chain(idle).collect()
}

/// The planes have the shape of entries, and lie after them.
#[inline(always)]
fn plane(bit: usize) -> usize {
    usize::from(NO_SQUARE) + (1 + bit % 64) * ENTRY_WORDS
}

pub(super) struct Table(Buffer<u64>);

impl Table {
    pub fn new() -> Result<Self> {
        Buffer::zeroed(size_of::<Entries>() / 8).map(Self)
    }

    /// Makes the entries from the vectors in `slots`, and leaves the slots zero, which is empty.
    #[inline(always)]
    pub fn fill<V: Vector>(&mut self, recipes: &[Recipe], slots: &mut [u64], leaf: &Leaf) -> &Entries {
        let entries: &mut Entries = (&mut self.0[..]).try_into().expect("the buffer was made at this size");
        for (index, slots) in slots.chunks_exact_mut(V::BITS).take(ENTRY_WORDS / V::WORDS).enumerate() {
            let column = index * V::WORDS;
            transpose::<V>(slots, leaf.sieved.start, #[inline(always)] |bit, vector| vector.store(&mut entries[plane(bit) + column..]));
            // No q uses bit 0, so its plane marks the slots in use. It stands in for the diagonals already sieved.
            let in_use = V::load(&entries[plane(0) + column..]);
            leaf.sieved.clone().for_each(|bit| in_use.store(&mut entries[plane(bit) + column..]));
            slots.fill(0);
        }
        match slots.len() / V::BITS {
            1 => combine::<V>(entries, recipes, V::WORDS),
            2 => combine::<V>(entries, recipes, 2 * V::WORDS),
            3 if V::WORDS == 4 => combine::<V>(entries, recipes, 12),
            _ => combine::<V>(entries, recipes, ENTRY_WORDS),
        }
        entries
    }
}

#[inline(always)]
fn combine<V: Vector>(entries: &mut Entries, recipes: &[Recipe], words: usize) {
    for recipe in recipes {
        let ([a, b], entry) = (recipe.planes.map(usize::from), usize::from(recipe.entry));
        for index in 0..words / V::WORDS {
            let word = index * V::WORDS;
            V::load(&entries[a + word..]).and(V::load(&entries[b + word..])).store(&mut entries[entry + word..]);
        }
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

/// Transposes each word's 64 by 64 matrix, and hands over at least the first `planes` rows of the result.
///
/// Bytes are transposed first, and then the bits within them, so that eight rows at a time stay in registers.
#[inline(always)]
fn transpose<V: Vector>(slots: &mut [u64], planes: usize, mut take: impl FnMut(usize, V)) {
    let row = |byte: usize, bit: usize| slot::<V>((8 * byte + bit) / V::LANE_BITS, (8 * byte + bit) % V::LANE_BITS);
    let mut rows = [V::splat(0); 8];
    for bit in 0..8 {
        for (byte, to) in rows.iter_mut().enumerate() {
            *to = V::load(&slots[row(byte, bit)..]);
        }
        transpose_eight(&mut rows, 8);
        for (byte, from) in rows.iter().enumerate() {
            from.store(&mut slots[row(byte, bit)..]);
        }
    }
    for byte in 0..planes.div_ceil(8).min(8) {
        for (bit, to) in rows.iter_mut().enumerate() {
            *to = V::load(&slots[row(byte, bit)..]);
        }
        transpose_eight(&mut rows, 1);
        for (bit, &plane) in rows.iter().enumerate() {
            take(8 * byte + bit, plane);
        }
    }
}

/// Transposes 8 by 8 matrices whose elements are `width` bits wide.
#[inline(always)]
fn transpose_eight<V: Vector>(rows: &mut [V; 8], width: usize) {
    for (gap, uppers) in [(4, [0, 1, 2, 3]), (2, [0, 1, 4, 5]), (1, [0, 2, 4, 6])] {
        let shift = (gap * width) as u32;
        let alternate_blocks = V::splat(u64::MAX / ((1 << shift) + 1));
        for i in uppers {
            let difference = rows[i].shift_words_right(shift).xor(rows[i + gap]).and(alternate_blocks);
            rows[i + gap] = rows[i + gap].xor(difference);
            rows[i] = rows[i].xor(difference.shift_words_left(shift));
        }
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
