//! What each of the crowded colour's cells is worth: the lighter colour's cell, times the weight of symmetry.
//!
//! The lighter colour's p take the sets of columns called x here, and its q those called y. The crowded colour has them
//! the other way round, so the cells are transposed on their way in:
//!
//! ```text
//! [ streamed set of rows, within its batch ][ slab of x ][ held set of rows ][ y ][ x within the slab ]
//! ```

use std::cell::OnceCell;

use super::buffer::Buffer;
use super::cells::{Cells, MAX_SLAB, slab};
use super::part::Part;
use super::weights::{Source, Ties, Weights};
use crate::Result;
use crate::simd::Vector;

/// More ties than there are symmetries: it stands for no weight.
const NEVER: u8 = 9;

/// The weights of a part's cells, tabulated.
pub(super) struct Factors {
    held: usize,
    holds_re: bool,
    x_len: usize,
    y_len: usize,
    /// By Re, then Ro, x or y: the ties that it adds.
    ro_ties: Vec<Vec<u8>>,
    x_ties: Vec<Vec<u8>>,
    y_ties: Vec<Vec<u8>>,
    /// By the sum of the ties.
    weights: [u8; 2 * NEVER as usize + 1],
    /// By Re and the ties that Ro and x add: the weight for each y, padded to a whole slab.
    rows: Vec<[OnceCell<Vec<u32>>; NEVER as usize + 1]>,
}

impl Factors {
    pub fn new(part: &Part, weights: &Weights, x_is_ce: bool) -> Self {
        let table = |sets: &[_], ties: &dyn Fn(_, _) -> Ties| -> Vec<Vec<u8>> {
            part.re
                .iter()
                .map(|&re| sets.iter().map(|&set| ties(re, set).map_or(NEVER, |t| t as u8)).collect())
                .collect()
        };
        let ro_ties = table(&part.ro, &|re, ro| weights.ties(part.black, Source::Ro, re, ro));
        let ce_ties = table(&part.ce, &|re, ce| weights.even_ties(part.black, re, ce));
        let co_ties = table(&part.co, &|re, co| weights.ties(part.black, Source::Co, re, co));
        let (x_ties, y_ties) = if x_is_ce { (ce_ties, co_ties) } else { (co_ties, ce_ties) };
        let weight =
            |ties: usize| if (1..NEVER.into()).contains(&ties) { weights.weight(ties as u32) as u8 } else { 0 };
        Self {
            held: part.held().len(),
            holds_re: part.held_parity() == 0,
            x_len: x_ties[0].len(),
            y_len: y_ties[0].len(),
            ro_ties,
            x_ties,
            y_ties,
            weights: std::array::from_fn(weight),
            rows: vec![Default::default(); part.re.len()],
        }
    }

    fn re_and_ro(&self, held: usize, streamed: usize) -> (usize, usize) {
        if self.holds_re { (held, streamed) } else { (streamed, held) }
    }

    #[inline(always)]
    fn row(&self, re: usize, ties: u8) -> &[u32] {
        let ties = ties.min(NEVER);
        self.rows[re][usize::from(ties)].get_or_init(|| {
            let weights = self.y_ties[re].iter().map(|y_ties| self.weights[usize::from(ties + y_ties)].into());
            weights.chain([0; MAX_SLAB]).collect()
        })
    }

    /// The first held set of rows that has any weight beside this streamed one.
    pub fn first_held(&self, streamed: usize) -> usize {
        let has_weight = |&held: &usize| {
            let (re, ro) = self.re_and_ro(held, streamed);
            self.ro_ties[re][ro] != NEVER
        };
        (0..self.held).find(has_weight).unwrap_or(self.held)
    }

    /// Whether a group of p can have weight. Only Re rules any out.
    #[inline]
    pub fn wants_p(&self, crowded: bool, held: usize, set: usize) -> bool {
        !self.holds_re || (if crowded { &self.y_ties } else { &self.x_ties })[held][set] != NEVER
    }

    /// Whether a group of q can have weight.
    pub fn wants_q(&self, crowded: bool, streamed: usize, set: usize) -> bool {
        self.holds_re || (if crowded { &self.x_ties } else { &self.y_ties })[streamed][set] != NEVER
    }
}

#[derive(Default)]
pub(super) struct Worth {
    cells: Buffer<u32>,
    /// The cells for one slab of x.
    slab_len: usize,
    /// The cells for one streamed set of rows.
    strip_len: usize,
    /// How many streamed sets fit. Each batch begins at a multiple of this.
    batch: usize,
}

impl Worth {
    /// For each streamed set of rows in a batch.
    pub fn bytes<V: Vector>(part: &Part) -> usize {
        // The hits kernel's ledger adds a quarter.
        let (ce, co) = (part.ce.len(), part.co.len());
        5 * part.held().len() * (ce * co + ce.max(co) * slab::<V>())
    }

    pub fn prepare<V: Vector>(&mut self, factors: &Factors, batch: usize) -> Result<()> {
        self.slab_len = factors.held * factors.y_len * slab::<V>();
        (self.strip_len, self.batch) = (factors.x_len.div_ceil(slab::<V>()) * self.slab_len, batch);
        self.cells.reshape(batch * self.strip_len)
    }

    /// Where the cell of the crowded colour's first group of p lies. Each later group's is a slab's width further on.
    #[inline(always)]
    pub fn offset<V: Vector>(&self, streamed: usize, x: usize) -> usize {
        streamed % self.batch * self.strip_len + x / slab::<V>() * self.slab_len + x % slab::<V>()
    }

    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// Empties the lighter colour's cells for one slab of y into the worth.
    #[inline(always)]
    pub fn fill<V: Vector>(
        &mut self,
        cells: &mut Cells,
        factors: &Factors,
        streamed: usize,
        first_held: usize,
        y_slab: usize,
    ) {
        let ys = y_slab * slab::<V>()..factors.y_len.min((y_slab + 1) * slab::<V>());
        let (strip, slab_len) = (self.offset::<V>(streamed, 0), self.slab_len);
        let (worth, mut drain) = (&mut self.cells[strip..], cells.drain(first_held * factors.x_len));
        let mut rows = [[0; MAX_SLAB]; 8];
        for held in first_held..factors.held {
            let (re, ro) = factors.re_and_ro(held, streamed);
            for (block, x_ties) in factors.x_ties[re].chunks(8).enumerate() {
                for (row, &x_ties) in rows.iter_mut().zip(x_ties) {
                    if factors.holds_re && x_ties == NEVER {
                        drain.skip_empty();
                        row[..slab::<V>()].fill(0);
                        continue;
                    }
                    let weights = &factors.row(re, factors.ro_ties[re][ro] + x_ties)[ys.start..][..slab::<V>()];
                    drain.next_into::<V>(row);
                    row.iter_mut().zip(weights).for_each(|(cell, weight)| *cell *= weight);
                }
                // Rows past the last x are stale, but land where the crowded colour's cells are zero.
                let x = 8 * block;
                let first = x / slab::<V>() * slab_len + (held * factors.y_len + ys.start) * slab::<V>();
                let lines = &mut worth[first..][..ys.len() * slab::<V>()];
                for (y_block, lines) in lines.chunks_mut(8 * slab::<V>()).enumerate() {
                    let turned = V::transpose_cells(std::array::from_fn(
                        #[inline(always)]
                        |i| rows[i].as_chunks::<8>().0[y_block % (MAX_SLAB / 8)],
                    ));
                    for (line, cells) in lines.chunks_exact_mut(slab::<V>()).zip(&turned) {
                        line[x % slab::<V>()..][..8].copy_from_slice(cells);
                    }
                }
            }
        }
    }

    /// Empties the crowded colour's cells for one slab of x, and returns their value.
    #[inline(always)]
    pub fn dot<V: Vector>(&self, cells: &mut Cells, factors: &Factors, first_held: usize, x_slab: usize) -> u128 {
        let (mut drain, mut row, mut total) = (cells.drain(first_held * factors.y_len), [0; MAX_SLAB], 0);
        let strips = self.cells[x_slab * self.slab_len..][..self.slab_len].chunks_exact(factors.y_len * slab::<V>());
        for (held, strip) in strips.enumerate().skip(first_held) {
            for (y, worth) in strip.chunks_exact(slab::<V>()).enumerate() {
                if !factors.wants_p(true, held, y) {
                    drain.skip_empty();
                    continue;
                }
                drain.next_into::<V>(&mut row);
                // With cells under 2^26 + 256 and weights up to 24, a word holds the sum of 128 products.
                total += u128::from(row.iter().zip(worth).map(|(&a, &b)| u64::from(a) * u64::from(b)).sum::<u64>());
            }
        }
        total
    }
}
