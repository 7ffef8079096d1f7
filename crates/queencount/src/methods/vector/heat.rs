//! The last two queens, where each square's heat is wanted.
//!
//! Each queen that `rounds` places then keeps her own bit. So a node holds its queens in the rows that are done, and its free squares in the
//! others.

use crate::base::bits::ones;
use crate::methods::slots::layout::{Layout, PLANES, PackedRow, Planes};
use crate::methods::slots::stack::{ROUND, Stack};
use crate::simd::MAX_SLOTS;

/// Both tables go by plane and bit.
pub(super) struct LeafHeat {
    solutions: [[u64; 32]; PLANES],
    /// The squares that a queen there spares, of earlier rows too. It is filled in as far back as the row `known`.
    spared: [[Planes; 32]; PLANES],
    known: usize,
}

fn places(rows: &[PackedRow]) -> impl Iterator<Item = (usize, usize)> {
    rows.iter().flat_map(|row| ones(row.bits).map(|bit| (row.plane, bit)))
}

impl LeafHeat {
    pub fn new() -> Box<Self> {
        Box::new(Self { solutions: [[0; 32]; PLANES], spared: [[[0; PLANES]; 32]; PLANES], known: 0 })
    }

    pub fn begin(&mut self, layout: &Layout) {
        self.solutions[..=layout.rows[0].plane].fill([0; 32]);
        self.known = layout.rows.len();
    }

    pub fn by_square(&self, layout: &Layout) -> impl Iterator<Item = (usize, u64)> {
        places(&layout.rows).map(|(plane, bit)| (layout.squares[plane][bit], self.solutions[plane][bit]))
    }

    /// Counts the solutions of the `len` nodes that were just taken off this row's stack.
    #[inline(always)]
    pub fn count(&mut self, nodes: &Stack, len: usize, layout: &Layout, row: usize) -> u64 {
        self.learn_back_to(row, layout);
        let (len, this) = (len.next_multiple_of(MAX_SLOTS), &layout.rows[row]);
        let (words, mut twice) = (|plane: usize| &nodes.planes[plane][nodes.len..][..len], [0u32; ROUND]);
        for (plane, bit) in places(&layout.rows[row..]) {
            let mut sum = 0;
            for (other, (spared, later)) in
                self.spared[plane][bit].into_iter().zip(this.all).enumerate().take(this.plane + 1)
            {
                for ((twice, own), other) in twice.iter_mut().zip(words(plane)).zip(words(other)) {
                    let pairs = (other & spared & later & (own >> bit & 1).wrapping_neg()).count_ones();
                    (*twice, sum) = (*twice + pairs, sum + pairs);
                }
            }
            self.solutions[plane][bit] += u64::from(sum);
        }
        let all: u32 = twice.iter().sum();
        for (plane, bit) in places(&layout.rows[..if all == 0 { 0 } else { row }]) {
            let with_queen = twice.iter().zip(words(plane)).map(|(twice, own)| twice & (own >> bit & 1).wrapping_neg());
            self.solutions[plane][bit] += u64::from(with_queen.sum::<u32>() / 2);
        }
        (all / 2).into()
    }

    #[inline(always)]
    fn learn_back_to(&mut self, row: usize, layout: &Layout) {
        while self.known > row {
            self.known -= 1;
            for (plane, bit) in places(&layout.rows[self.known..][..1]) {
                self.spared[plane][bit] = layout.spared[plane][bit];
                for (later, word) in layout.spared[plane][bit].into_iter().enumerate().take(plane + 1) {
                    ones(word).for_each(|other| self.spared[later][other][plane] |= 1 << bit);
                }
            }
        }
    }
}
