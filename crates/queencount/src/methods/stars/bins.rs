//! Gathers pairs by the columns that their cores leave free.
//!
//! A bin is a room in one array of pairs, and a cursor. One addition moves the cursor on, and finds whether the bin is
//! full: that is when the sum carries out.
//!
//! ```text
//! pairs     [ unused | spare room | ... | spare room | first bin's room | second bin's room | ... ]
//!
//! bits        31                          22   21                             0
//! cursor    [ 1024 - the pairs that it lacks | the place of the bin's last pair ]
//! ONE_PAIR  [                              1 |                                1 ]
//! ```

use std::marker::PhantomData;

use super::search::Found;
use super::tuning::{LINES_AHEAD, MOST_UNSETTLED, ROUND, WAITING, bin_pairs};
use crate::base::error::Result;
use crate::methods::colours::lines::MAX_LINES;
use crate::run::buffer::Buffer;
use crate::simd::{MAX_SEGMENTS, StarsVector, enter, prefetch};

/// The pairs in a line of the cache.
const LINE: usize = 8;

/// The pairs from one bin's start to the next. That is an odd number of the cache's lines, to spread them over it.
const fn room(segments: usize) -> usize {
    ((bin_pairs(segments) / LINE) | 1) * LINE
}

const PLACE_BITS: u32 = 22;
const ONE_PAIR: u32 = (1 << PLACE_BITS) + 1;

/// The array of pairs has every place that a cursor can name, so writing one needs no bounds check.
const MOST_PAIRS: usize = 1 << PLACE_BITS;

/// A bin that fills goes on in a spare room. Each pair of a round may fill one.
const SPARE_ROOMS: usize = WAITING + ROUND + 1;

const _: () = assert!(bin_pairs(MAX_SEGMENTS) < 1 << (u32::BITS - PLACE_BITS) && MOST_UNSETTLED <= MAX_LINES);
// Every room fits: the open bins, which are at most half of all sets of columns, and one more for reads past the last.
const _: () = assert!((SPARE_ROOMS + (1 << MOST_UNSETTLED) / 2 + 1) * room(MAX_SEGMENTS) <= MOST_PAIRS);

/// The most memory that so many open bins need, with any vector.
pub(super) fn bytes(bins: usize) -> usize {
    (SPARE_ROOMS + bins) * room(MAX_SEGMENTS) * size_of::<u64>()
}

/// The bins that are open at one time have equally many free columns, so those of different sizes share their room.
pub(super) struct Bins<V> {
    /// Each pair is its free diagonals: up in the low half, and down in the high.
    pairs: Buffer<u64>,
    /// By free columns.
    cursors: Buffer<u32>,
    rooms: Rooms<V>,
    /// The pairs on their way in.
    words: [u64; ROUND],
    /// By size: every set of columns, in order.
    sets: Vec<Vec<u16>>,
}

/// A bin's pairs are the first `len`. Others follow, so that whole vectors can be read.
#[derive(Clone, Copy)]
pub(super) struct Pairs<'a> {
    pub from: &'a [u64],
    pub len: usize,
}

/// The starts of rooms that no open bin has.
struct Rooms<V> {
    spare: Vec<usize>,
    /// Each with its free columns.
    full: Vec<(u16, usize)>,
    vector: PhantomData<V>,
}

impl<V: StarsVector> Bins<V> {
    const ROOM: usize = room(V::SEGMENTS);

    pub fn new(columns: usize) -> Result<Self> {
        let columns = columns.min(MOST_UNSETTLED);
        let (mut sets, mut cursors) = (vec![Vec::new(); columns + 1], Buffer::zeroed(1 << MAX_LINES)?);
        for (set, cursor) in cursors.iter_mut().enumerate().take(1 << columns) {
            let sets = &mut sets[set.count_ones() as usize];
            *cursor = empty::<V>((SPARE_ROOMS + sets.len()) * Self::ROOM);
            sets.push(set as u16);
        }
        let pairs = Buffer::zeroed(MOST_PAIRS + LINE)?;
        pairs.prefer_huge_pages(sets[columns / 2].len() * Self::ROOM * size_of::<u64>());
        let rooms = Rooms { spare: spare_rooms::<V>().collect(), full: Vec::new(), vector: PhantomData };
        Ok(Self { pairs, cursors, rooms, words: [0; _], sets })
    }

    /// Drops each pair in its bin. A bin that fills goes to `take`, now or later, with its free columns.
    pub fn add(&mut self, found: Found, take: impl FnMut(u16, Pairs)) {
        enter!(V, {
            let (pairs, cursors) = (&mut self.pairs[..MOST_PAIRS + LINE], &mut self.cursors[..1 << MAX_LINES]);
            let (words, rooms) = (&mut self.words, &mut self.rooms);
            for (word, (&up, &down)) in words.iter_mut().zip(found.up.iter().zip(found.down)) {
                *word = u64::from(down) << 32 | u64::from(up);
            }
            let (fours, rest) = found.columns.as_chunks::<4>();
            for (words, columns) in words.as_chunks::<4>().0.iter().zip(fours) {
                for i in 0..4 {
                    rooms.put(pairs, cursors, words[i], columns[i] as u16);
                }
            }
            for (&word, &columns) in words[4 * fours.len()..].iter().zip(rest) {
                rooms.put(pairs, cursors, word, columns as u16);
            }
        });
        if self.rooms.full.len() >= WAITING {
            self.hand_over_full(take);
        }
    }

    fn hand_over_full(&mut self, mut take: impl FnMut(u16, Pairs)) {
        for (columns, start) in self.rooms.full.drain(..) {
            take(columns, Pairs { from: &self.pairs[start..], len: bin_pairs(V::SEGMENTS) });
            self.rooms.spare.push(start);
        }
    }

    /// Hands over what is left in the bins with `free` free columns among the first `columns`.
    pub fn drain(&mut self, columns: usize, free: usize, mut take: impl FnMut(u16, Pairs)) {
        self.hand_over_full(&mut take);
        self.rooms.spare.splice(.., spare_rooms::<V>());
        let sets = self.sets[free].iter().take_while(|&&set| u32::from(set) >> columns == 0);
        for (room, &set) in (SPARE_ROOMS..).zip(sets) {
            self.pairs[(room + 1) * Self::ROOM..].iter().step_by(LINE).take(LINES_AHEAD).for_each(prefetch);
            let cursor = std::mem::replace(&mut self.cursors[usize::from(set)], empty::<V>(room * Self::ROOM));
            let end = (cursor as usize + 1) % MOST_PAIRS;
            if !end.is_multiple_of(Self::ROOM) {
                take(set, Pairs { from: &self.pairs[end / Self::ROOM * Self::ROOM..], len: end % Self::ROOM });
            }
        }
    }
}

impl<V: StarsVector> Rooms<V> {
    #[inline(always)]
    fn put(&mut self, pairs: &mut [u64], cursors: &mut [u32], pair: u64, columns: u16) {
        let cursor = &mut cursors[usize::from(columns)];
        let (next, is_full) = cursor.overflowing_add(ONE_PAIR);
        *cursor = if is_full { self.exchange(columns, next as usize + 1 - bin_pairs(V::SEGMENTS)) } else { next };
        let place = next as usize % MOST_PAIRS;
        pairs[place] = pair;
        prefetch(&pairs[place + LINE]);
    }

    /// Takes a full bin's room, and returns a cursor in a spare one.
    #[cold]
    #[inline(never)]
    fn exchange(&mut self, columns: u16, start: usize) -> u32 {
        self.full.push((columns, start));
        empty::<V>(self.spare.pop().expect("a round has a spare room for each pair"))
    }
}

/// The starts of the spare rooms. Room 0 is not used, as an empty bin's cursor points at the place before its room.
fn spare_rooms<V: StarsVector>() -> impl Iterator<Item = usize> {
    (1..SPARE_ROOMS).map(|room| room * Bins::<V>::ROOM)
}

/// The cursor of an empty bin.
fn empty<V: StarsVector>(start: usize) -> u32 {
    ((bin_pairs(V::SEGMENTS) as u32) << PLACE_BITS).wrapping_neg() + start as u32 - 1
}
