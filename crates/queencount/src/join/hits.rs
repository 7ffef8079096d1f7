//! The kernel for crowded colours, where almost no pair is peaceful.
//!
//! Lanes would be nearly empty there. Instead the q are packed with no gaps, and each peaceful pair, a hit, looks up
//! what the other colour makes it worth. Hits are queued and handled in rounds, so no branch depends on them.

use super::sieve::{Item, Leaf};
use super::table::{self, ENTRY_WORDS, Entries, Recipe, Table, unrolled};
use crate::Result;
use crate::simd::{LANES, Vector};

/// Records between two looks at the queue.
const BATCH: usize = 64;
const BATCH_WORDS: usize = BATCH * ENTRY_WORDS;
const SLOTS: usize = 64 * ENTRY_WORDS;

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

pub(super) struct Hits {
    slots: Box<[u64; SLOTS]>,
    table: Table,
    batch: Box<Batch>,
}

#[repr(align(64))]
struct Batch {
    /// For each record, an entry's worth of peaceful q.
    alive: [u64; BATCH_WORDS],
    /// By slot: the tag of its q.
    tags: [u32; SLOTS],
    /// The words of `alive` that hold a hit.
    queue: [[u8; 2]; BATCH_WORDS + 4],
}

impl Hits {
    pub fn new() -> Result<Self> {
        let batch = Batch { alive: [0; BATCH_WORDS], tags: [0; SLOTS], queue: [[0; 2]; BATCH_WORDS + 4] };
        Ok(Self { slots: Box::new([0; SLOTS]), table: Table::new()?, batch: Box::new(batch) })
    }

    /// The sum over the leaf's peaceful pairs of `worth[group of p * LANES + tag of q]`.
    #[inline(always)]
    pub fn sum<V: Vector>(&mut self, leaf: Leaf, recipes: &[Recipe], worth: &[u32]) -> u128 {
        let mut total = 0;
        for items in leaf.items.chunks(SLOTS) {
            for (slot, &Item { spare, tag }) in items.iter().enumerate() {
                self.slots[table::slot::<V>(slot) % SLOTS] = spare;
                self.batch.tags[slot % SLOTS] = tag;
            }
            let vectors = items.len().div_ceil(V::BITS);
            let entries = self.table.fill::<V>(recipes, &mut self.slots[..vectors * V::BITS], leaf.bits);
            for records in leaf.records.chunks(BATCH * leaf.stride) {
                let batch = &mut *self.batch;
                let queued = unrolled!(sweep, leaf.stride, vectors, (entries, records, batch));
                total += u128::from(batch.drain(queued, records, leaf.stride, worth));
            }
        }
        total
    }
}

/// Fills the batch, and returns the length of its queue.
#[inline(always)]
fn sweep<V: Vector, const STRIDE: usize, const VECTORS: usize>(entries: &Entries, records: &[u16], batch: &mut Batch) -> usize {
    let mut queued = 0;
    for (i, record) in records.as_chunks::<STRIDE>().0.iter().take(BATCH).enumerate() {
        for index in 0..VECTORS {
            let (alive, first) = (table::peaceful::<V, STRIDE>(entries, record, index), i * ENTRY_WORDS + index * V::WORDS);
            alive.store(&mut batch.alive[first..]);
            let nonzero = alive.nonzero_words() as usize;
            for word in (0..V::WORDS).step_by(4) {
                let mask = nonzero >> word & 15;
                let positions = POSITIONS[mask] + (first + word) as u64 * 0x0001_0001_0001_0001;
                batch.queue[queued % BATCH_WORDS..][..4].as_flattened_mut().copy_from_slice(&positions.to_le_bytes());
                queued += mask.count_ones() as usize;
            }
        }
    }
    queued
}

impl Batch {
    /// Each round takes one hit from every queued word, and queues again the words that have more.
    #[inline(always)]
    fn drain(&mut self, mut queued: usize, records: &[u16], stride: usize, worth: &[u32]) -> u64 {
        let mut total = 0;
        while queued > 0 {
            for i in 0..std::mem::take(&mut queued) {
                let entry = self.queue[i];
                let word = usize::from(u16::from_le_bytes(entry)) % BATCH_WORDS;
                let hits = self.alive[word];
                let tag = self.tags[(word * 64 + hits.trailing_zeros() as usize) % SLOTS];
                let group = records[word / ENTRY_WORDS * stride];
                total += u64::from(worth[usize::from(group) * LANES + tag as usize]);
                let rest = hits & hits.wrapping_sub(1);
                self.alive[word] = rest;
                self.queue[queued % BATCH_WORDS] = entry;
                queued += usize::from(rest != 0);
            }
        }
        total
    }
}
