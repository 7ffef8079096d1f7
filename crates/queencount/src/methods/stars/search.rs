//! Places a queen on each of some rows, in every way, with one node of the search in each slot of a vector.
//!
//! Each row has a stack of nodes. A round takes nodes off one stack and gives each its next queen. The child goes on
//! the next row's stack and the parent back on its own, each only if it has a square left to try. Nothing branches on a
//! single node, so the processor has nothing to guess.
//!
//! Filtering whole groups a column at a time, with no search, is at least 1.5 times slower for cores of seven rows.

use std::marker::PhantomData;

use super::quarter::Row;
use super::tuning::ROUND;
use crate::base::bits::low_bits;
use crate::methods::colours::lines::MAX_LINES;
use crate::simd::{MAX_SLOTS, StarsVector, enter};

/// A stack is worked as soon as it has a round's nodes, and a round adds no more than that.
const STACK: usize = 2 * ROUND;
const _: () = assert!(STACK.is_power_of_two() && ROUND.is_multiple_of(MAX_SLOTS));

/// Placements, as their free diagonals. There is room to read or write a whole vector at any of them.
#[derive(Default)]
pub(super) struct Placements {
    pub up: Vec<u32>,
    pub down: Vec<u32>,
    pub len: usize,
}

impl Placements {
    /// The placement of no queens.
    pub fn of_nothing() -> Self {
        Self { up: vec![u32::MAX; MAX_SLOTS], down: vec![u32::MAX; MAX_SLOTS], len: 1 }
    }

    pub fn make_room(&mut self, more: usize) {
        let room = self.len + more + MAX_SLOTS;
        if self.up.len() < room {
            self.up.resize(room, 0);
            self.down.resize(room, 0);
        }
    }

    pub fn append(&mut self, up: &[u32], down: &[u32]) {
        self.make_room(up.len());
        self.up[self.len..][..up.len()].copy_from_slice(up);
        self.down[self.len..][..up.len()].copy_from_slice(down);
        self.len += up.len();
    }
}

/// Up to a round of finished placements: their free diagonals, and their free columns.
pub(super) struct Found<'a> {
    pub up: &'a [u32],
    pub down: &'a [u32],
    pub columns: &'a [u32],
}

#[repr(C, align(64))]
struct Stack {
    up: [u32; STACK + MAX_SLOTS],
    down: [u32; STACK + MAX_SLOTS],
    /// The free columns in the high half; in the low half, those that the node has yet to try on its row.
    columns: [u32; STACK + MAX_SLOTS],
    len: usize,
}

#[derive(Clone, Copy)]
struct Nodes<V> {
    up: V,
    down: V,
    columns: V,
}

impl Stack {
    #[inline(always)]
    fn load<V: StarsVector>(&self, at: usize) -> Nodes<V> {
        let at = at % STACK;
        let (up, down) = (V::load(&self.up[at..]), V::load(&self.down[at..]));
        Nodes { up, down, columns: V::load(&self.columns[at..]) }
    }

    #[inline(always)]
    fn store<V: StarsVector>(&mut self, at: usize, nodes: Nodes<V>) {
        // Whole vectors are written, as masked stores are slower.
        let at = at % STACK;
        nodes.up.store(&mut self.up[at..]);
        nodes.down.store(&mut self.down[at..]);
        nodes.columns.store(&mut self.columns[at..]);
    }

    /// Writes the `wanted` nodes at `end`, and moves it past them.
    #[inline(always)]
    fn push<V: StarsVector>(&mut self, end: &mut usize, nodes: Nodes<V>, wanted: u32) {
        let (up, down) = (nodes.up.compress_slots(wanted), nodes.down.compress_slots(wanted));
        self.store(*end, Nodes { up, down, columns: nodes.columns.compress_slots(wanted) });
        *end += wanted.count_ones() as usize;
    }
}

/// A [`Row`] in every slot.
#[derive(Clone, Copy)]
pub(super) struct RowSplat<V> {
    pub up: V,
    pub down: V,
    pub free: V,
}

impl<V: StarsVector> RowSplat<V> {
    #[inline(always)]
    pub fn new(row: Row) -> Self {
        Self { up: V::splat_slots(row.up), down: V::splat_slots(row.down), free: V::splat_slots(row.free) }
    }

    /// The columns where the row's squares are safe beside these free diagonals.
    #[inline(always)]
    pub fn safe(self, up: V, down: V) -> V {
        up.shift_slots_right(self.up).and(down.shift_slots_right(self.down)).and(self.free)
    }

    /// Gives nodes, which have only their free columns, this row to try. Also says which have anything to try.
    #[inline(always)]
    fn begin(self, nodes: Nodes<V>) -> (Nodes<V>, u32) {
        let safe = self.safe(nodes.up, nodes.down).and(nodes.columns);
        (Nodes { columns: nodes.columns.shift_slots_left(V::splat_slots(16)).or(safe), ..nodes }, safe.nonzero_slots())
    }
}

pub(super) struct Placer<V> {
    /// One for each row, and one for what is found.
    stacks: Vec<Stack>,
    vector: PhantomData<V>,
}

impl<V: StarsVector> Placer<V> {
    pub fn new() -> Self {
        let slots = [0; STACK + MAX_SLOTS];
        let stacks = (0..=MAX_LINES).map(|_| Stack { up: slots, down: slots, columns: slots, len: 0 }).collect();
        Self { stacks, vector: PhantomData }
    }

    /// Adds queens on all the `rows`, within the `columns`, to each of the placements `starts` of `from`.
    pub fn run(
        &mut self,
        from: &Placements,
        starts: std::ops::Range<usize>,
        rows: &[Row],
        columns: u16,
        found: &mut dyn FnMut(Found),
    ) {
        for first in starts.clone().step_by(ROUND) {
            let (up, down, len) = (&from.up[first..], &from.down[first..], ROUND.min(starts.end - first));
            match rows.first() {
                None => found(Found { up: &up[..len], down: &down[..len], columns: &[columns.into(); ROUND][..len] }),
                Some(&row) => {
                    self.start(up, down, len, row, columns);
                    self.work(0, ROUND, rows, found);
                }
            }
        }
        (0..rows.len()).for_each(|level| self.work(level, 1, rows, found));
    }

    fn start(&mut self, up: &[u32], down: &[u32], len: usize, row: Row, columns: u16) {
        let stack = &mut self.stacks[0];
        enter!(V, {
            let (row, columns, mut end) = (RowSplat::new(row), V::splat_slots(columns.into()), stack.len);
            for at in (0..len).step_by(V::SLOTS) {
                let nodes = Nodes { up: V::load(&up[at..]), down: V::load(&down[at..]), columns };
                let (nodes, alive) = row.begin(nodes);
                stack.push(&mut end, nodes, alive & low_bits(V::SLOTS.min(len - at)) as u32);
            }
            stack.len = end;
        });
    }

    /// Runs rounds until the level has fewer than `least` nodes, and each deeper one fewer than a round's.
    fn work(&mut self, level: usize, least: usize, rows: &[Row], found: &mut dyn FnMut(Found)) {
        while self.stacks[level].len >= least {
            let [parents, children, ..] = &mut self.stacks[level..] else { unreachable!("each row has two stacks") };
            match rows.get(level + 1) {
                Some(&next) => {
                    round::<V, false>(parents, children, rows[level], next);
                    self.work(level + 1, ROUND, rows, found);
                }
                None => {
                    let len = round::<V, true>(parents, children, rows[level], Row::default());
                    found(Found {
                        up: &children.up[..len],
                        down: &children.down[..len],
                        columns: &children.columns[..len],
                    });
                }
            }
        }
    }
}

/// Gives each of the top nodes one child, and returns how many they were. The `LAST` row's children are finished.
#[inline(always)]
fn round<V: StarsVector, const LAST: bool>(parents: &mut Stack, children: &mut Stack, row: Row, next: Row) -> usize {
    enter!(V, {
        let (row, next, half) = (RowSplat::<V>::new(row), RowSplat::<V>::new(next), V::splat_slots(16));
        let (first, len) = (parents.len.saturating_sub(ROUND), parents.len.min(ROUND));
        if len < ROUND {
            // The rest of the last vector has no columns, and so comes to nothing.
            V::splat(0).store(&mut parents.columns[len..]);
        }
        let (mut parents_end, mut children_end) = (first, children.len);
        for step in 0..len.div_ceil(V::SLOTS) {
            let nodes = parents.load::<V>(first + step * V::SLOTS);
            let rest = nodes.columns.clear_lowest_bits_of_slots();
            let queen = nodes.columns.xor(rest);
            parents.push(
                &mut parents_end,
                Nodes { columns: rest, ..nodes },
                rest.shift_slots_left(half).nonzero_slots(),
            );
            let child = Nodes {
                up: nodes.up.xor(queen.shift_slots_left(row.up)),
                down: nodes.down.xor(queen.shift_slots_left(row.down)),
                columns: nodes.columns.shift_slots_right(half).xor(queen),
            };
            if LAST {
                children.store(step * V::SLOTS, child);
            } else {
                let (child, alive) = next.begin(child);
                children.push(&mut children_end, child, alive);
            }
        }
        (parents.len, children.len) = (parents_end, children_end);
        len
    })
}
