//! Makes every placement on a [`Layout`], with a node in each slot of a vector.
//!
//! The layout's last rows are the tail, any of which may stay empty. A *stage* places one queen: on one of the other rows, or on
//! the last of some rows of the tail, whose bits are its number. Few of a row's squares are free here, so unlike the rounds of
//! the count, each node takes its own first square, and goes back on its stack if it has another.

use crate::base::bits::ones;
use crate::base::error::Result;
use crate::methods::slots::layout::{Layout, PLANES, PackedRow};
use crate::methods::slots::stack::{ROUND, STACK, Stack};
use crate::run::Stop;
use crate::simd::{MAX_SLOTS, StarsVector, enter, unrolled};

/// The most squares in a row.
pub(super) const ROW_SQUARES: usize = 16;

/// By plane and by its bit's remainder: what a queen on a row spares.
type Spared = [[u32; ROW_SQUARES]; PLANES];

pub(super) fn bytes(tail: usize) -> usize {
    (super::MAX_ROWS + (1 << tail)) * size_of::<Stack>()
}

/// Takes placements, with their rows of the tail.
pub(super) trait Tally {
    fn add(&mut self, tail: usize, nodes: &Stack);
}

pub(super) struct Stages {
    tail: usize,
    /// By the tail's rows so far: the later ones that lead to a placement that is wanted.
    pub later: Vec<u32>,
    stacks: Vec<Stack>,
    children: Box<Stack>,
    /// By row of the layout.
    spared: Vec<Spared>,
}

impl Stages {
    pub fn new(tail: usize) -> Self {
        let (later, stacks) = (vec![0; 1 << tail], vec![Stack::EMPTY; super::MAX_ROWS + (1 << tail)]);
        Self { tail, later, stacks, children: Box::new(Stack::EMPTY), spared: Vec::new() }
    }

    pub fn plan(&mut self, is_wanted: impl Fn(usize) -> bool) {
        self.later.fill(0);
        for wanted in (0..self.later.len()).filter(|&tail| is_wanted(tail)) {
            ones(wanted as u64).for_each(|row| self.later[wanted % (1 << row)] |= 1 << row);
        }
    }

    /// It begins with these rows of the `tail` done. If there are any, so are all other rows.
    pub fn run<V: StarsVector>(
        &mut self,
        layout: &Layout,
        tail: usize,
        tally: &mut impl Tally,
        stop: &Stop,
    ) -> Result<()> {
        self.spared.resize(layout.rows.len(), [[0; ROW_SQUARES]; PLANES]);
        for (row, spared) in layout.rows.iter().zip(&mut self.spared) {
            for (bit, plane) in ones(row.bits).flat_map(|bit| (0..=row.plane).map(move |plane| (bit, plane))) {
                spared[plane][bit % ROW_SQUARES] = layout.spared[row.plane][bit][plane];
            }
        }
        for (plane, all) in self.children.planes.iter_mut().zip(layout.rows[0].all) {
            plane[..MAX_SLOTS].fill(0);
            plane[0] = all;
        }
        self.children.len = 1;
        let (tails, others) = (self.later.len(), layout.rows.len() - self.tail);
        let first = if others > 0 { tails } else { tail };
        enter!(V, self.hand_on::<V>(layout, first, tally));
        (tails..tails + others).chain(1..tails).try_for_each(|stage| self.work::<V>(layout, stage, 1, tally, stop))
    }

    /// The layout's row on which a stage places its queen.
    #[inline(always)]
    fn row(&self, layout: &Layout, stage: usize) -> usize {
        stage.checked_sub(self.later.len()).unwrap_or_else(|| layout.rows.len() - self.tail + stage.ilog2() as usize)
    }

    /// The stages that take nodes from a point, which is a stage outside the tail, or else the tail's rows so far.
    #[inline(always)]
    fn next(&self, point: usize) -> impl Iterator<Item = usize> + use<> {
        let later = self.later.get(point).copied();
        ones(later.unwrap_or(1)).map(move |row| if later.is_some() { point | 1 << row } else { point })
    }

    /// Runs rounds until the stage has fewer than `least` nodes, and each later one fewer than a round's.
    fn work<V: StarsVector>(
        &mut self,
        layout: &Layout,
        stage: usize,
        least: usize,
        tally: &mut impl Tally,
        stop: &Stop,
    ) -> Result<()> {
        while self.stacks[stage].len >= least {
            stop.check()?;
            let (row, others) = (self.row(layout, stage), layout.rows.len() - self.tail);
            let point = if row >= others {
                stage
            } else if row + 1 < others {
                stage + 1
            } else {
                0
            };
            enter!(V, {
                let (parents, this) = (&mut self.stacks[stage], &layout.rows[row]);
                unrolled!(this.plane + 1, [1 2 3 4 5 6 7 8], WIDTH => {
                    place::<V, WIDTH>(parents, this, &self.spared[row], &mut self.children);
                });
                self.hand_on::<V>(layout, point, tally);
            });
            for next in self.next(point) {
                if self.stacks[next].len >= ROUND {
                    self.work::<V>(layout, next, ROUND, tally, stop)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn hand_on<V: StarsVector>(&mut self, layout: &Layout, point: usize, tally: &mut impl Tally) {
        if point < self.later.len() {
            tally.add(point, &self.children);
        }
        for next in self.next(point) {
            let row = &layout.rows[self.row(layout, next)];
            unrolled!(row.plane + 1, [1 2 3 4 5 6 7 8], WIDTH => push::<V, WIDTH>(&self.children, row, &mut self.stacks[next]));
        }
    }
}

/// Gives each of a round's parents one child. The row is in the last of `WIDTH` planes.
#[inline(always)]
fn place<V: StarsVector, const WIDTH: usize>(
    parents: &mut Stack,
    row: &PackedRow,
    spared: &Spared,
    children: &mut Stack,
) {
    children.len = parents.take_round(WIDTH);
    let (bits, first, mut end) = (V::splat_slots(row.bits), parents.len, parents.len);
    for vector in 0..children.len.div_ceil(V::SLOTS) {
        let (from, to) = ((first + vector * V::SLOTS) % STACK, vector * V::SLOTS % STACK);
        let squares = V::load(&parents.planes[WIDTH - 1][from..]).and(bits);
        let rest = squares.clear_lowest_bits_of_slots();
        let (queen, kept) = (squares.xor(rest), rest.nonzero_slots());
        for (k, spared) in spared.iter().enumerate().take(WIDTH) {
            let node = V::load(&parents.planes[k][from..]);
            node.and(queen.look_up_bits(spared)).store(&mut children.planes[k][to..]);
            let node = if k + 1 == WIDTH { node.xor(queen) } else { node };
            node.compress_slots(kept).store(&mut parents.planes[k][end % STACK..]);
        }
        end += kept.count_ones() as usize;
    }
    parents.len = end;
}

/// Puts the nodes that have a square in the row on its stack.
#[inline(always)]
fn push<V: StarsVector, const WIDTH: usize>(nodes: &Stack, row: &PackedRow, stack: &mut Stack) {
    let (bits, mut end) = (V::splat_slots(row.bits), stack.len);
    for vector in 0..nodes.len.div_ceil(V::SLOTS) {
        let at = vector * V::SLOTS % STACK;
        let kept = V::load(&nodes.planes[WIDTH - 1][at..]).and(bits).nonzero_slots();
        for k in 0..WIDTH {
            V::load(&nodes.planes[k][at..]).compress_slots(kept).store(&mut stack.planes[k][end % STACK..]);
        }
        end += kept.count_ones() as usize;
    }
    stack.len = end;
}
