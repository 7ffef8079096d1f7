//! A part's value: the sum over its cells of weight times black count times white count.
//!
//! The two colours fold differently, so a cell's counts lie at unrelated places in the two matrices. To look them up a
//! vector at a time, eight rows of each matrix are turned on their side.

use std::collections::BTreeMap;

use super::buffer::Buffer;
use super::factors::Factors;
use super::matrix::Matrix;
use super::part::Part;
use super::shape::Shape;
use super::weights::Source;
use crate::Result;
use crate::run::Stop;
use crate::simd::Vector;

const LANES: usize = 8;
/// Cells of a row that are turned at once.
const BLOCK: usize = 512;

/// Where a row of a matrix starts, and how many times it counts.
type Term = (usize, u32);
type Turned = [u32; LANES];

#[derive(Default)]
pub(super) struct Product {
    /// By the places of Ce and Co: the cell within a row, for each colour.
    links: Vec<[u32; 2]>,
    turned: [Buffer<Turned>; 2],
}

impl Product {
    pub fn bytes(part: &Part, shapes: &[Shape; 2]) -> usize {
        // The folds keep as much again as the links.
        2 * size_of::<[u32; 2]>() * part.ce.len() * part.co.len()
            + size_of::<Turned>() * (shapes[0].width + shapes[1].width)
    }

    #[inline(always)]
    pub fn value<V: Vector>(
        &mut self,
        part: &Part,
        factors: &Factors,
        shapes: &[Shape; 2],
        matrices: &[Matrix; 2],
        stop: &Stop,
    ) -> Result<u128> {
        self.links.clear();
        for ce in 0..part.ce.len() {
            self.links.extend((0..part.co.len()).map(|co| [0, 1].map(|i| shapes[i].column(ce, co) as u32)));
        }
        (0..2).try_for_each(|i| self.turned[i].reshape(shapes[i].width))?;

        let mut total = 0;
        for class in part.class_places(Source::Re) {
            let (re, ro_ties) = (class.start, factors.ties(class.start, Source::Ro));
            for (places, ties) in runs(ro_ties) {
                // Tiles that share the second colour's row take one lane, with the sum of their other rows.
                let mut lanes = BTreeMap::<usize, Vec<Term>>::new();
                for (re, ro) in class.clone().flat_map(|re| places.clone().map(move |ro| (re, ro))) {
                    let (term, other) = ((shapes[0].row(re, ro), part.copies(part.re[re])), shapes[1].row(re, ro));
                    if term.1 > 0 {
                        lanes.entry(other).or_default().push(term);
                    }
                }
                let others: Vec<Vec<Term>> = lanes.keys().map(|&row| vec![(row, 1)]).collect();
                let lanes: Vec<Vec<Term>> = lanes.into_values().collect();
                for (lanes, others) in lanes.chunks(LANES).zip(others.chunks(LANES)) {
                    stop.check()?;
                    turn::<V>(&matrices[0], lanes, &mut self.turned[0]);
                    turn::<V>(&matrices[1], others, &mut self.turned[1]);
                    total += self.weigh(part, factors, re, ties);
                }
            }
        }
        Ok(total)
    }

    /// The value of the turned rows.
    #[inline(always)]
    fn weigh(&self, part: &Part, factors: &Factors, re: usize, ro_ties: u32) -> u128 {
        let (ce_ties, co_ties) = (factors.ties(re, Source::Ce), factors.ties(re, Source::Co));
        let (turned, co_runs) = ([&self.turned[0][..], &self.turned[1][..]], runs(co_ties));
        let mut total = 0;
        for ((links, &ce_ties), &ce) in self.links.chunks(co_ties.len()).zip(ce_ties).zip(&part.ce) {
            let (Some(ce_ties), copies @ 1..) = (ce_ties, part.copies(ce)) else { continue };
            for (places, co_ties) in &co_runs {
                // Two lanes, of at most 32 rows of 24-bit cells, over at most 1,024 sets: a sum cannot wrap.
                let mut sums = [0u64; LANES / 2];
                for link in &links[places.clone()] {
                    let [a, b] = [0, 1].map(|i| bytemuck::cast::<_, [u64; LANES / 2]>(turned[i][link[i] as usize]));
                    for ((sum, a), b) in sums.iter_mut().zip(a).zip(b) {
                        *sum += u64::from(a as u32) * u64::from(b as u32) + (a >> 32) * (b >> 32);
                    }
                }
                let weight = copies * factors.weights.weight(ro_ties + u32::from(ce_ties) + co_ties);
                total += u128::from(weight) * sums.iter().map(|&sum| u128::from(sum)).sum::<u128>();
            }
        }
        total
    }
}

/// The runs of places that have weight and add the same ties.
fn runs(ties: &[Option<u8>]) -> Vec<(std::ops::Range<usize>, u32)> {
    let runs = ties.chunk_by(Option::eq).scan(0, |end, run| {
        *end += run.len();
        Some((*end - run.len()..*end, run[0]))
    });
    runs.filter_map(|(places, ties)| Some((places, ties?.into()))).collect()
}

/// Fills each lane with the sum of its terms.
#[inline(always)]
fn turn<V: Vector>(matrix: &Matrix, lanes: &[Vec<Term>], turned: &mut [Turned]) {
    let mut sums = [[0; BLOCK]; LANES];
    for (block, turned) in turned.chunks_mut(BLOCK).enumerate() {
        for (sums, terms) in sums.iter_mut().zip(lanes) {
            let sums = &mut sums[..turned.len()];
            sums.fill(0);
            for &(start, times) in terms {
                matrix.add_to(start + block * BLOCK, times, sums);
            }
        }
        for (square, turned) in turned.as_chunks_mut::<LANES>().0.iter_mut().take(BLOCK / LANES).enumerate() {
            *turned = V::transpose_cells(std::array::from_fn(
                #[inline(always)]
                |lane| sums[lane].as_chunks::<LANES>().0[square],
            ));
        }
    }
}
