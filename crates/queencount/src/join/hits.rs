//! The kernel for crowded colours, where almost no pair is peaceful.
//!
//! Lanes would be nearly empty there. Instead the q are packed with no gaps, and each peaceful pair, a hit, adds one
//! to its own cell. Hits are queued and handled in rounds, so no branch depends on them.
//!
//! The sieve goes so deep here that a leaf has too few p to pay for a table of squares. But it also leaves a p only
//! about half its diagonals, so the p reads their planes directly.

use super::buckets::LOOKAHEAD;
use super::bundles::{BUNDLE, Bundles};
use super::matrix::Matrix;
use super::panels::{MAX_PANELS, Panels};
use super::shape::CHUNK;
use super::sieve::Leaf;
use super::table::unrolled;
use crate::bits::{low_bits, ones};
use crate::simd::Vector;

/// Records between two looks at the queue.
const BATCH: usize = 32;
const BATCH_WORDS: usize = BATCH * WORDS;
/// Words of q in a pass.
const WORDS: usize = 32;
const BUNDLES: usize = 64 * WORDS / BUNDLE;

/// For each 4-bit mask: the positions of its bits, packed as 16-bit numbers.
const POSITIONS: [u64; 16] = {
    let mut table = [0; 16];
    let mut mask: usize = 1;
    while mask < 16 {
        table[mask] = table[mask & (mask - 1)] << 16 | mask.trailing_zeros() as u64;
        mask += 1;
    }
    table
};

/// 16-bit words in a record: a p's diagonals, then its panel and what it adds to a cell's index.
pub(super) const STRIDE: usize = 6;
type Record = [u32; 3];

/// A matrix must have fewer cells than this.
pub(super) const MAX_CELLS: usize = (1 << 32) / MAX_PANELS * CHUNK;

#[inline(always)]
pub(super) fn record(diagonals: u64, panel: usize, offset: usize) -> [u16; STRIDE] {
    bytemuck::cast([diagonals as u32, (diagonals >> 32) as u32, (offset / CHUNK * MAX_PANELS + panel) as u32])
}

pub(super) struct Hits {
    /// The leaf's p that are in the round's panels.
    records: Vec<Record>,
    pass: Box<Pass>,
}

#[repr(C, align(64))]
struct Pass {
    /// For each diagonal, the q that leave it free. No p has diagonal 0, so that one says which q passed the sieve.
    planes: [[u64; WORDS]; 64],
    /// For each record of a batch, the peaceful q.
    alive: [u64; BATCH_WORDS],
    /// By record: what it adds to a cell's index.
    offsets: [u32; BATCH],
    /// By q: what it adds.
    tags: [[u32; BUNDLE]; BUNDLES],
    /// The cells of the hits that are not yet in the matrix.
    found: [u32; 2 * BATCH_WORDS],
    found_len: usize,
    /// The words of `alive` that hold a hit.
    queue: [[u8; 2]; BATCH_WORDS + 4],
}

impl Hits {
    pub fn new() -> Self {
        let pass = Pass {
            planes: [[0; WORDS]; 64],
            alive: [0; BATCH_WORDS],
            offsets: [0; BATCH],
            tags: [[0; BUNDLE]; BUNDLES],
            found: [0; 2 * BATCH_WORDS],
            found_len: 0,
            queue: [[0; 2]; BATCH_WORDS + 4],
        };
        Self { records: Vec::new(), pass: Box::new(pass) }
    }

    /// Adds the leaf's peaceful pairs to the matrix, by the next `settle`. The leaf's items stand for bundles.
    #[inline(always)]
    pub fn enter<V: Vector>(&mut self, leaf: Leaf, panels: Panels, bundles: &Bundles, matrix: &mut Matrix) {
        let (records, pass) = (choose(leaf.runs[0], panels, &mut self.records), &mut *self.pass);
        let Some(&first) = records.first() else { return };
        let unsieved = low_bits(leaf.sieved.start);
        let (all, each) = (leaf.items.tags(), V::BITS / BUNDLE);
        for numbers in all.chunks(all.len().div_ceil(all.len().div_ceil(BUNDLES)).next_multiple_of(each)) {
            let vectors = numbers.len().div_ceil(each);
            pass.load::<V>(bundles, numbers, vectors, diagonals(first) & !unsieved);
            for records in records.chunks(BATCH) {
                let mut queued = unrolled!(vectors, [1 2 3 4 5 6 7 8], VECTORS => {
                    V::enter(#[inline(always)] || sweep::<V, VECTORS>(records, unsieved, pass))
                });
                while queued > 0 {
                    queued = V::enter(
                        #[inline(always)]
                        || pass.take_one_hit_each(queued),
                    );
                    if pass.found_len > BATCH_WORDS {
                        pass.settle(matrix);
                    }
                }
            }
        }
    }

    pub fn settle(&mut self, matrix: &mut Matrix) {
        self.pass.settle(matrix);
    }
}

#[inline(always)]
fn diagonals(record: Record) -> u64 {
    u64::from(record[0]) | u64::from(record[1]) << 32
}

/// The run's records that are in the panels.
#[inline(always)]
fn choose<'a>(run: &[u16], panels: Panels, chosen: &'a mut Vec<Record>) -> &'a [Record] {
    let records: &[Record] = bytemuck::cast_slice(&run[..run.len() - LOOKAHEAD * STRIDE]);
    if chosen.len() < records.len() {
        chosen.resize(records.len(), Record::default());
    }
    let mut kept = 0;
    for &record in records {
        chosen[kept] = record;
        kept += (panels >> (record[2] as usize % MAX_PANELS) & 1) as usize;
    }
    &chosen[..kept]
}

/// Fills the batch, and returns the length of its queue.
#[inline(always)]
fn sweep<V: Vector, const VECTORS: usize>(records: &[Record], unsieved: u64, pass: &mut Pass) -> usize {
    let mut queued = 0;
    for (i, &record) in records.iter().take(BATCH).enumerate() {
        pass.offsets[i] = record[2] / MAX_PANELS as u32 * CHUNK as u32;
        let mut alive = [V::splat(0); VECTORS];
        for (index, alive) in alive.iter_mut().enumerate() {
            *alive = V::load(&pass.planes[0][index * V::WORDS..]);
        }
        // Every p of a leaf has as many diagonals left, so the end of this loop is well predicted.
        for diagonal in ones(diagonals(record) & unsieved) {
            for (index, alive) in alive.iter_mut().enumerate() {
                *alive = alive.and(V::load(&pass.planes[diagonal % 64][index * V::WORDS..]));
            }
        }
        for (index, alive) in alive.into_iter().enumerate() {
            let first = i * WORDS + index * V::WORDS;
            alive.store(&mut pass.alive[first..]);
            let nonzero = alive.nonzero_words() as usize;
            for word in (0..V::WORDS).step_by(4) {
                let mask = nonzero >> word & 15;
                let positions = POSITIONS[mask] + (first + word) as u64 * 0x0001_0001_0001_0001;
                pass.queue[queued % BATCH_WORDS..][..4].as_flattened_mut().copy_from_slice(&positions.to_le_bytes());
                queued += mask.count_ones() as usize;
            }
        }
    }
    queued
}

impl Pass {
    /// Makes the planes. A bundle may hold some q that use the `sieved` diagonals which all the leaf's p have.
    #[inline(always)]
    fn load<V: Vector>(&mut self, bundles: &Bundles, numbers: &[u64], vectors: usize, sieved: u64) {
        for word in (0..(vectors * V::WORDS).min(WORDS)).step_by(4) {
            let [now, next] =
                [word, word + 4].map(|word| &numbers[numbers.len().min(4 * word)..numbers.len().min(4 * word + 16)]);
            bundles.prefetch(next);
            bundles.spread::<V, WORDS>(now, &mut self.planes, word);
            self.tags[4 * word..].iter_mut().zip(now).for_each(|(to, &number)| *to = bundles.tags(number));
        }
        for word in (0..(vectors * V::WORDS).min(WORDS)).step_by(V::WORDS) {
            let mut passed = V::load(&self.planes[0][word..]);
            for diagonal in ones(sieved) {
                passed = passed.and(V::load(&self.planes[diagonal % 64][word..]));
            }
            passed.store(&mut self.planes[0][word..]);
        }
    }

    /// Moves one hit of every queued word to `found`, queues again the words that have more, and returns how many do.
    #[inline(always)]
    fn take_one_hit_each(&mut self, queued: usize) -> usize {
        let (mut again, tags) = (0, self.tags.as_flattened());
        for (i, found) in self.found[self.found_len..][..queued.min(BATCH_WORDS)].iter_mut().enumerate() {
            let entry = self.queue[i];
            let word = usize::from(u16::from_le_bytes(entry)) % BATCH_WORDS;
            let hits = self.alive[word];
            *found = self.offsets[word / WORDS] + tags[word % WORDS * 64 + hits.trailing_zeros() as usize % 64];
            let rest = hits & hits.wrapping_sub(1);
            self.alive[word] = rest;
            self.queue[again % BATCH_WORDS] = entry;
            again += usize::from(rest != 0);
        }
        self.found_len += queued;
        again
    }

    #[inline(never)]
    fn settle(&mut self, matrix: &mut Matrix) {
        matrix.tally(&self.found[..std::mem::take(&mut self.found_len)]);
    }
}
