//! The q of a batch that have come so far through the filter.

use crate::simd::{JoinVector, MAX_WORDS};

/// The most groups of q in a batch: two for each lane.
pub(in crate::methods::join) const MAX_BATCH: usize = 16 * MAX_WORDS;

#[derive(Clone)]
pub(in crate::methods::join) struct Sieved {
    /// The diagonals that each q leaves free, group after group. There is room for a vector past the last.
    spare: Vec<u64>,
    /// By its place in the batch: where each group ends.
    ends: [u32; MAX_BATCH],
    /// For each vector of its source: how many q were kept before it, and in the low byte which of its own.
    kept: Vec<u32>,
}

impl Default for Sieved {
    fn default() -> Self {
        Self { spare: Vec::new(), ends: [0; _], kept: Vec::new() }
    }
}

impl Sieved {
    /// An entry of `kept` has only 24 bits for a number of q.
    pub const MOST: usize = 1 << 23;
    pub const BYTES_EACH: usize = 9;

    pub fn len(&self) -> usize {
        self.ends[MAX_BATCH - 1] as usize
    }

    pub fn ends(&self) -> &[u32; MAX_BATCH] {
        &self.ends
    }

    pub fn clear(&mut self) {
        self.ends.fill(0);
    }

    /// The diagonals that eight q leave free. Those past the last q are arbitrary.
    #[inline(always)]
    pub fn eight_from(&self, first: usize) -> &[u64; 8] {
        self.spare[first..].first_chunk().expect("there is room past the last")
    }

    /// Adds q, as the diagonals that they take, to the last group that has any or a later one.
    #[inline]
    pub fn extend(&mut self, group: usize, taken: &[u64]) {
        let new = self.len()..self.len() + taken.len();
        self.make_room(new.end);
        self.ends[group..].fill(new.end as u32);
        self.spare[new].iter_mut().zip(taken).for_each(|(spare, taken)| *spare = !taken);
    }

    /// Becomes those of `source` that leave the diagonal at `bit` free.
    #[inline(always)]
    pub fn select<V: JoinVector>(&mut self, source: &Self, bit: usize) {
        self.make_room(source.len());
        let (vectors, diagonal, mut len) = (source.len() / V::WORDS + 1, V::splat(1 << bit), 0);
        self.kept.resize(self.kept.len().max(vectors), 0);
        let (to, kept) = (&mut self.spare[..], &mut self.kept[..vectors]);
        for (spare, kept) in source.spare.chunks_exact(V::WORDS).zip(kept.iter_mut()) {
            let spare = V::load(spare);
            let wanted = spare.and(diagonal).nonzero_words();
            spare.compress_words(wanted).store(&mut to[len..]);
            *kept = (len as u32) << 8 | wanted;
            len += wanted.count_ones() as usize;
        }
        let groups = 16 * V::WORDS;
        for (end, &old) in self.ends[..groups].iter_mut().zip(&source.ends) {
            let kept = kept[old as usize / V::WORDS];
            *end = (kept >> 8) + (kept & ((1 << (old as usize % V::WORDS)) - 1)).count_ones();
        }
        self.ends[MAX_BATCH - 1] = self.ends[groups - 1];
    }

    fn make_room(&mut self, len: usize) {
        self.spare.resize(self.spare.len().max(len + MAX_WORDS), 0);
    }
}
