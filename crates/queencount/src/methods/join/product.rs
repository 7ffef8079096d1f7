//! A unit's value: the sum over its cells of weight times black count times white count.
//!
//! The two colours fold differently, so a cell's counts lie at unrelated places in the two matrices. To look them up a
//! vector at a time, eight rows of each matrix are transposed.

use std::collections::BTreeMap;

use super::layout::{Layout, TieTable};
use super::matrix::{CELL_BITS, Matrix};
use crate::base::bits::spans;
use crate::base::error::Result;
use crate::methods::colours::lines::{Role, line_count, reversed};
use crate::methods::join::plan::{Set, Unit};
use crate::run::Stop;
use crate::run::buffer::Buffer;
use crate::simd::JoinVector;

/// The rows that are transposed together. Each takes one slot of a vector.
const SLOTS: usize = 8;
/// Cells of a row that are transposed at once.
const STRETCH: usize = 512;

/// The most sets in a run, and the most times that rows count in one slot.
const MAX_RUN: usize = 256;
const MAX_TIMES: usize = 64;

/// Where a row of a matrix starts, and how many times it counts.
type Term = (usize, u32);
type Slots = [u32; SLOTS];

#[derive(Default)]
pub(super) struct Product {
    /// By the places of Ce and Co: the cell within a row, for each colour.
    links: Vec<[u32; 2]>,
    by_cell: [Buffer<Slots>; 2],
}

impl Product {
    pub fn bytes(unit: &Unit, layouts: &[Layout; 2]) -> usize {
        // Twice the links, as the two folds of the columns take as much memory again.
        2 * size_of::<[u32; 2]>() * unit.list(Role::Ce).len() * unit.list(Role::Co).len()
            + size_of::<Slots>() * (layouts[0].row_len + layouts[1].row_len)
    }

    #[inline(always)]
    pub fn value<V: JoinVector>(
        &mut self,
        unit: &Unit,
        table: &TieTable,
        layouts: &[Layout; 2],
        matrices: &[Matrix; 2],
        stop: &Stop,
    ) -> Result<u128> {
        self.links.clear();
        for ce in 0..unit.list(Role::Ce).len() {
            self.links
                .extend((0..unit.list(Role::Co).len()).map(|co| [0, 1].map(|i| layouts[i].column(ce, co) as u32)));
        }
        (0..2).try_for_each(|i| self.by_cell[i].reshape(layouts[i].row_len))?;

        let mut total = 0;
        for class in unit.class_places(Role::Re) {
            let (re, ro_ties) = (class.start, table.ties(class.start, Role::Ro));
            for (places, ties) in runs(ro_ties) {
                // Choices of rows that share the second colour's row take one slot, with the sum of their other rows.
                let mut slots = BTreeMap::<usize, Vec<Term>>::new();
                for (re, ro) in class.clone().flat_map(|re| places.clone().map(move |ro| (re, ro))) {
                    let (term, other) =
                        ((layouts[0].row(re, ro), copies(unit, unit.list(Role::Re)[re])), layouts[1].row(re, ro));
                    if term.1 > 0 {
                        slots.entry(other).or_default().push(term);
                    }
                }
                let others: Vec<Vec<Term>> = slots.keys().map(|&row| vec![(row, 1)]).collect();
                let slots: Vec<Vec<Term>> = slots.into_values().collect();
                assert!(slots.iter().all(|terms| terms.iter().map(|term| term.1 as usize).sum::<usize>() <= MAX_TIMES));
                for (slots, others) in slots.chunks(SLOTS).zip(others.chunks(SLOTS)) {
                    stop.check()?;
                    transpose::<V>(&matrices[0], slots, &mut self.by_cell[0]);
                    transpose::<V>(&matrices[1], others, &mut self.by_cell[1]);
                    total += self.weigh(unit, table, re, ties);
                }
            }
        }
        Ok(total)
    }

    /// The value of the transposed rows.
    #[inline(always)]
    fn weigh(&self, unit: &Unit, table: &TieTable, re: usize, ro_ties: u32) -> u128 {
        let (ce_ties, co_ties) = (table.ties(re, Role::Ce), table.ties(re, Role::Co));
        let (by_cell, co_runs) = ([&self.by_cell[0][..], &self.by_cell[1][..]], runs(co_ties));
        let mut total = 0;
        for ((links, &ce_ties), &ce) in self.links.chunks(co_ties.len()).zip(ce_ties).zip(unit.list(Role::Ce)) {
            let (Some(ce_ties), copies @ 1..) = (ce_ties, copies(unit, ce)) else { continue };
            for (places, co_ties) in &co_runs {
                // Each of at most MAX_RUN sets adds two products, of a cell and a sum of at most MAX_TIMES cells.
                const _: () = assert!((2 * MAX_RUN * MAX_TIMES).ilog2() + 2 * CELL_BITS < u64::BITS);
                let mut sums = [0u64; SLOTS / 2];
                for link in &links[places.clone()] {
                    let [a, b] = [0, 1].map(|i| bytemuck::cast::<_, [u64; SLOTS / 2]>(by_cell[i][link[i] as usize]));
                    for ((sum, a), b) in sums.iter_mut().zip(a).zip(b) {
                        *sum += u64::from(a as u32) * u64::from(b as u32) + (a >> 32) * (b >> 32);
                    }
                }
                let weight = copies * table.weights.weight(ro_ties + u32::from(ce_ties) + co_ties);
                total += u128::from(weight) * sums.iter().map(|&sum| u128::from(sum)).sum::<u128>();
            }
        }
        total
    }
}

/// For odd N, a mirror changes neither count of a cell. So of Re or Ce and its mirror image, if they are in one class,
/// one can stand for both. This is how many it stands for.
#[inline]
fn copies(unit: &Unit, set: Set) -> u32 {
    match unit.slides && unit.n % 2 == 1 {
        true => (1 + set.mask.cmp(&reversed(set.mask, line_count(unit.n, 0))) as i32) as u32,
        false => 1,
    }
}

/// The runs of places that have weight and add the same ties.
fn runs(ties: &[Option<u8>]) -> Vec<(std::ops::Range<usize>, u32)> {
    let lengths = ties.chunk_by(Option::eq).flat_map(|run| run.chunks(MAX_RUN)).map(<[_]>::len);
    spans(lengths).filter_map(|places| ties[places.start].map(|ties| (places, ties.into()))).collect()
}

/// Adds up each slot's rows of the matrix, and writes the sums transposed: a cell's eight slots side by side.
#[inline(always)]
fn transpose<V: JoinVector>(matrix: &Matrix, slots: &[Vec<Term>], by_cell: &mut [Slots]) {
    let mut sums = [[0; STRETCH]; SLOTS];
    for (stretch, by_cell) in by_cell.chunks_mut(STRETCH).enumerate() {
        for (sums, terms) in sums.iter_mut().zip(slots) {
            let sums = &mut sums[..by_cell.len()];
            sums.fill(0);
            for &(start, times) in terms {
                matrix.add_to(start + stretch * STRETCH, times, sums);
            }
        }
        for (square, by_cell) in by_cell.as_chunks_mut::<SLOTS>().0.iter_mut().take(STRETCH / SLOTS).enumerate() {
            *by_cell = V::transpose_cells(std::array::from_fn(
                #[inline(always)]
                |slot| sums[slot].as_chunks::<SLOTS>().0[square],
            ));
        }
    }
}
