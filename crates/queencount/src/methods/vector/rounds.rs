//! Counts the ways to place queens on a [`Layout`], with a node in each slot of a vector.
//!
//! A node is the set of squares that are still free. Nodes wait on a stack for each row and number of queens left. A round
//! takes some off, and tries each square of the row on all of them at once. A child is kept if its parent had that square and
//! every row that needs a queen still has one. Nothing branches on a single node, so the processor has nothing to guess.

use std::array::from_fn;

use super::heat::LeafHeat;
use super::pairs;
use super::tuning::Work;
use crate::base::bits::ones;
use crate::base::error::Result;
use crate::methods::slots::layout::{Layout, MAX_STACKS, PLANES, Planes};
use crate::methods::slots::stack::{ROUND, STACK, Stack};
use crate::run::Stop;
use crate::simd::{JoinVector, StarsVector, enter, unrolled};

pub(super) const BYTES: usize = MAX_STACKS * size_of::<Stack>();

/// What a choice on a row does to a node.
struct Step<'a> {
    /// The square that it needs, in the node's last plane; or 0, to leave the row empty.
    square: u32,
    spared: &'a Planes,
    /// Those of the rows that must keep a square.
    lows: &'a Planes,
    highs: &'a Planes,
}

#[derive(Default)]
pub(super) struct Rounds {
    /// By the queens placed, then by the rows left empty, of which there are at most the `blanks`.
    stacks: Vec<Stack>,
    queens: usize,
    blanks: usize,
    solutions: u64,
    pub work: Work,
    pub heat: Option<Box<LeafHeat>>,
}

impl Rounds {
    pub fn new(wants_heat: bool) -> Self {
        Self { heat: wants_heat.then(LeafHeat::new), ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.stacks.iter_mut().for_each(|stack| stack.len = 0);
    }

    /// There are at least two queens, and at least as many rows.
    pub fn count<V: JoinVector + StarsVector>(&mut self, layout: &Layout, queens: usize, stop: &Stop) -> Result<u64> {
        let rows = layout.rows.len();
        (self.queens, self.blanks, self.solutions) = (queens, rows - queens, 0);
        self.stacks.resize(self.stacks.len().max(queens * (self.blanks + 1)), Stack::EMPTY);
        self.heat.iter_mut().for_each(|heat| heat.begin(layout));
        let root = &mut self.stacks[0];
        root.planes.iter_mut().zip(layout.rows[0].all).for_each(|(plane, all)| plane[0] = all);
        root.len = 1;
        for row in 0..rows {
            for left in (2.max(queens.saturating_sub(row))..=queens.min(rows - row)).rev() {
                self.drain::<V>(layout, [row, left], 1, stop)?;
            }
        }
        Ok(self.solutions)
    }

    /// That of the stack for a row, with so many queens `left`.
    fn place(&self, row: usize, left: usize) -> usize {
        let placed = self.queens - left;
        placed * (self.blanks + 1) + row - placed
    }

    /// Runs rounds until the stack has fewer than `least` nodes, and each later one fewer than a round's.
    fn drain<V: JoinVector + StarsVector>(
        &mut self,
        layout: &Layout,
        [row, left]: [usize; 2],
        least: usize,
        stop: &Stop,
    ) -> Result<()> {
        let here = self.place(row, left);
        while self.stacks[here].len >= least {
            stop.check().and(self.work.check())?;
            let (parents, this) = (&mut self.stacks[here], &layout.rows[row]);
            // With heat, a node keeps all its planes, for the bits of its queens.
            let wants_heat = self.heat.is_some();
            let widest = |row: usize| &layout.rows[if wants_heat { 0 } else { row }];
            let (len, first) = (parents.take_round(widest(row).plane + 1), parents.len);
            if left == 2 {
                self.work.add_pairs(if wants_heat { Work::HEAT * len } else { len }, this);
                self.solutions += match &mut self.heat {
                    Some(heat) => enter!(V, heat.count(parents, len, layout, row)),
                    None => enter!(V, pairs::count::<V>(parents, len, layout, row)),
                };
                continue;
            }
            let queens = ones(this.bits).map(|bit| (1 << bit, &layout.spared[this.plane][bit], left - 1));
            let (next, later_rows) = (&layout.rows[row + 1], layout.rows.len() - row - 1);
            for (square, spared, left) in queens.chain((left <= later_rows).then_some((0, &next.all, left))) {
                let with_queens = wants_heat.then(|| {
                    from_fn(|k| {
                        spared[k] | (layout.rows[0].all[k] ^ this.all[k]) | if k == this.plane { square } else { 0 }
                    })
                });
                let spared = with_queens.as_ref().unwrap_or(spared);
                let [lows, highs] = if left == later_rows { [&next.lows, &next.highs] } else { [&[0; PLANES]; 2] };
                let (step, there) = (Step { square, spared, lows, highs }, self.place(row + 1, left));
                self.work.add_step(len, widest(row + 1));
                let [parents, children] = self.stacks.get_disjoint_mut([here, there]).expect("the rows differ");
                unrolled!(widest(row + 1).plane + 1, [1 2 3 4 5 6 7 8], WIDTH => {
                    enter!(V, try_step::<V, WIDTH>(parents, first, len, this.plane, &step, children));
                });
                if children.len >= ROUND {
                    self.drain::<V>(layout, [row + 1, left], ROUND, stop)?;
                }
            }
        }
        Ok(())
    }
}

/// Takes the step from each of `len` parents, whose square is in the given `plane`. The children have `WIDTH` planes.
#[inline(always)]
fn try_step<V: StarsVector, const WIDTH: usize>(
    parents: &Stack,
    first: usize,
    len: usize,
    plane: usize,
    step: &Step,
    children: &mut Stack,
) {
    let (square, mut end) = (V::splat_slots(step.square), children.len);
    let (mut spared, mut minus_lows, mut highs) = ([square; WIDTH], [square; WIDTH], [square; WIDTH]);
    for k in 0..WIDTH {
        spared[k] = V::splat_slots(step.spared[k]);
        minus_lows[k] = V::splat_slots(step.lows[k].wrapping_neg());
        highs[k] = V::splat_slots(step.highs[k]);
    }
    for vector in 0..len.div_ceil(V::SLOTS) {
        let at = (first + vector * V::SLOTS) % STACK;
        let mut faults = square.without(V::load(&parents.planes[plane % PLANES][at..]));
        let mut child = spared;
        for k in 0..WIDTH {
            child[k] = child[k].and(V::load(&parents.planes[k][at..]));
            // Taking 1 from each row sets the highest bit of the lowest row that has none.
            faults = faults.or(child[k].add_slots(minus_lows[k]).without(child[k]).and(highs[k]));
        }
        let kept = faults.nonzero_slots() ^ (u32::MAX >> (32 - V::SLOTS));
        for (plane, child) in children.planes.iter_mut().zip(child) {
            child.compress_slots(kept).store(&mut plane[end % STACK..]);
        }
        end += kept.count_ones() as usize;
    }
    children.len = end;
}
