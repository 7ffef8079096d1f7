//! For each square of p's quarter, the q that a queen there leaves alone: one bit for each q.
//!
//! The q are staged, one word each. Transposing the bits gives a plane for each diagonal, and a square's entry is the
//! AND of its two planes. A p then costs one load and one AND a queen, for a whole vector of q; the planes alone would
//! cost two of each.

use crate::base::error::Result;
use crate::methods::colours::lines::MAX_LINES;
use crate::methods::join::filter::Leaf;
use crate::methods::join::placements::Quarter;
use crate::run::buffer::Buffer;
use crate::simd::{JoinVector, MAX_WORDS, Staging, Vector, unrolled};

/// The vectors in an entry, and so the most in a sweep.
pub(super) const ENTRY_VECTORS: usize = 6;

/// Long enough for any 16-bit offset, so that the kernel needs no bounds check. Only the start is ever touched.
pub(super) type Entries = [u64; (1 << 16) + ENTRY_VECTORS * MAX_WORDS];

/// Where the entry with this number begins. The squares come first, by row and column.
#[inline(always)]
pub(super) const fn offset<V: Vector>(entry: usize) -> u16 {
    (entry * ENTRY_VECTORS * V::WORDS) as u16
}

/// The entry of a square that attacks nothing. The planes have the shape of entries, and lie after it.
pub(super) const NO_SQUARE: usize = MAX_LINES * MAX_LINES;

#[inline(always)]
fn plane<V: Vector>(bit: usize) -> usize {
    offset::<V>(NO_SQUARE + 1 + bit % 64).into()
}

/// Offsets of a square's entry, and of the planes of its two diagonals.
pub(in crate::methods::join) struct Recipe {
    entry: u16,
    planes: [u16; 2],
}

pub(in crate::methods::join) fn recipes<V: Vector>(quarter: &Quarter) -> Vec<Recipe> {
    let recipe = |(i, j): (usize, usize)| {
        let diagonals = quarter.diagonals[i][j];
        let planes = [diagonals.trailing_zeros(), diagonals.ilog2()].map(|bit| plane::<V>(bit as usize) as u16);
        Recipe { entry: offset::<V>(i * quarter.width + j), planes }
    };
    let idle =
        (quarter.queens == 0).then_some(Recipe { entry: offset::<V>(NO_SQUARE), planes: [plane::<V>(0) as u16; 2] });
    quarter.squares().map(recipe).chain(idle).collect()
}

pub(in crate::methods::join) struct Table {
    entries: Buffer<u64>,
    /// Room to transpose one vector of q.
    staging: Box<Staging>,
}

impl Table {
    pub fn new() -> Result<Self> {
        Ok(Self { entries: Buffer::zeroed(size_of::<Entries>() / 8)?, staging: Box::default() })
    }

    #[inline(always)]
    fn words(entries: &mut Buffer<u64>) -> &mut Entries {
        (&mut entries[..]).try_into().expect("the buffer was made at this size")
    }

    /// Makes vector `index` of the planes. Each lane takes eight of the leaf's q, from its place in `sources` on.
    #[inline(always)]
    pub fn slice<V: JoinVector>(&mut self, index: usize, leaf: &Leaf, sources: &[u32; 8 * MAX_WORDS], in_use: V) {
        let (entries, column) = (Self::words(&mut self.entries), index % ENTRY_VECTORS * V::WORDS);
        V::slice(
            #[inline(always)]
            |lane| leaf.q.eight_from(sources[lane] as usize),
            leaf.filtered.start,
            &mut self.staging,
            #[inline(always)]
            |bit, vector| vector.and(in_use).store(&mut entries[plane::<V>(bit) + column..]),
        );
        leaf.filtered.clone().for_each(|bit| in_use.store(&mut entries[plane::<V>(bit) + column..]));
    }

    /// Makes the entries from the first `vectors` of the planes.
    #[inline(always)]
    pub fn entries<V: Vector>(&mut self, recipes: &[Recipe], vectors: usize) -> &Entries {
        let entries = Self::words(&mut self.entries);
        unrolled!(vectors, [1 2 3 4 5 6], VECTORS => combine::<V>(entries, recipes, VECTORS));
        entries
    }
}

#[inline(always)]
fn combine<V: Vector>(entries: &mut Entries, recipes: &[Recipe], vectors: usize) {
    for recipe in recipes {
        let ([a, b], entry) = (recipe.planes.map(usize::from), usize::from(recipe.entry));
        for index in 0..vectors {
            let word = index * V::WORDS;
            V::load(&entries[a + word..]).and(V::load(&entries[b + word..])).store(&mut entries[entry + word..]);
        }
    }
}

/// The q in the entries' vector `index` that are at peace with this p.
#[inline(always)]
pub(in crate::methods::join) fn peaceful<V: Vector, const STRIDE: usize>(
    entries: &Entries,
    p: &[u16; STRIDE],
    index: usize,
) -> V {
    let mut alive = V::splat(u64::MAX);
    for &offset in &p[1..] {
        alive = alive.and(V::load(&entries[usize::from(offset) + index * V::WORDS..]));
    }
    alive
}
