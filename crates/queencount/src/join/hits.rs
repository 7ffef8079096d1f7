//! The kernel for crowded colours, where almost no pair is peaceful.
//!
//! Lanes would be nearly empty there. Instead the q are packed with no gaps, and each peaceful pair, a hit, looks up
//! what the other colour makes it worth. Hits are queued and handled in rounds, so no branch depends on them.

use super::buckets::LOOKAHEAD;
use super::cells::slab;
use super::ledger::Ledger;
use super::sieve::Leaf;
use super::table::{self, ENTRY_WORDS, Entries, Recipe, Table, unrolled};
use crate::Result;
use crate::bits::low_bits;
use crate::simd::{MAX_WORDS, Vector};

/// Records between two looks at the queue.
const BATCH: usize = 64;
const BATCH_WORDS: usize = BATCH * WORDS;
/// Words of q in a pass.
const WORDS: usize = 16;
const SLOTS: usize = 64 * WORDS;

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
    table: Table,
    batch: Box<Batch>,
}

#[repr(align(64))]
struct Batch {
    /// For each record, an entry's worth of peaceful q.
    alive: [u64; BATCH_WORDS],
    /// By record: where its group's row begins.
    rows: [u32; BATCH],
    found: [u32; BATCH_WORDS],
    /// The words of `alive` that hold a hit.
    queue: [[u8; 2]; BATCH_WORDS + 4],
}

impl Hits {
    pub fn new() -> Result<Self> {
        let batch = Batch {
            alive: [0; BATCH_WORDS],
            rows: [0; BATCH],
            found: [0; BATCH_WORDS],
            queue: [[0; 2]; BATCH_WORDS + 4],
        };
        Ok(Self { table: Table::new()?, batch: Box::new(batch) })
    }

    /// Enters `group of p * slab + tag of q` in the ledger, for each of the leaf's peaceful pairs.
    #[inline(always)]
    pub fn enter<V: Vector>(&mut self, leaf: Leaf, recipes: &[Recipe], ledger: &mut Ledger) {
        for (pass, tags) in leaf.items.tags().chunks(SLOTS).enumerate() {
            let vectors = tags.len().div_ceil(V::BITS);
            for index in 0..vectors {
                let first = index * V::BITS;
                let sources = std::array::from_fn(|lane| (pass * SLOTS + tags.len().min(first + 8 * lane)) as u32);
                let in_use: [u64; MAX_WORDS] =
                    std::array::from_fn(|word| low_bits(tags.len().saturating_sub(first + 64 * word).min(64)));
                self.table.slice::<V>(index, &leaf, &sources, V::load(&in_use));
            }
            let entries = self.table.entries::<V>(recipes, vectors);
            let runs = leaf.runs.iter().map(|run| &run[..run.len() - LOOKAHEAD * leaf.stride]);
            for records in runs.flat_map(|run| run.chunks(BATCH * leaf.stride)) {
                let batch = &mut *self.batch;
                let mut queued = unrolled!(sweep, leaf.stride, vectors, [1 2 3 4], (entries, records, batch));
                while queued > 0 {
                    let taken = queued;
                    queued = V::enter(
                        #[inline(always)]
                        || batch.take_one_hit_each(taken, tags),
                    );
                    V::enter(
                        #[inline(always)]
                        || ledger.add(&batch.found[..taken]),
                    );
                }
            }
        }
    }
}

/// Fills the batch, and returns the length of its queue.
#[inline(always)]
fn sweep<V: Vector, const STRIDE: usize, const VECTORS: usize>(
    entries: &Entries,
    records: &[u16],
    batch: &mut Batch,
) -> usize {
    let mut queued = 0;
    for (i, record) in records.as_chunks::<STRIDE>().0.iter().take(BATCH).enumerate() {
        batch.rows[i] = u32::from(record[0]) * slab::<V>() as u32;
        for index in 0..VECTORS {
            let (alive, first) = (table::peaceful::<V, STRIDE>(entries, record, index), i * WORDS + index * V::WORDS);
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
    /// Moves one hit of every queued word to `found`, queues again the words that have more, and returns how many do.
    #[inline(always)]
    fn take_one_hit_each(&mut self, queued: usize, tags: &[u64]) -> usize {
        let mut again = 0;
        for i in 0..queued.min(BATCH_WORDS) {
            let entry = self.queue[i];
            let word = usize::from(u16::from_le_bytes(entry)) % BATCH_WORDS;
            let hits = self.alive[word];
            let slot = word % WORDS * 64 + hits.trailing_zeros() as usize;
            self.found[i] = self.rows[word / WORDS] + tags[slot] as u32;
            let rest = hits & hits.wrapping_sub(1);
            self.alive[word] = rest;
            self.queue[again % BATCH_WORDS] = entry;
            again += usize::from(rest != 0);
        }
        again
    }
}
