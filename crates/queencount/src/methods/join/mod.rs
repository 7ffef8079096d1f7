//! The quarter join.
//!
//! A diagonal has one colour, so black and white queens meet only on rows and columns. Fix the rows R and columns C of
//! the black queens, and the two colours can be counted apart:
//!
//! ```text
//! Q(N) = sum over (R, C) of  B(R, C) * W(not R, not C)
//! ```
//!
//! That much is from peterallenwebb/pnqueens and Sergii Cherepanov's colorsplit-nqueens, which fill B and W by
//! backtracking. Here each colour is split again, by the parity of its rows, into two quarters that share only
//! diagonals. B and W then count the pairs (p, q) of quarter placements with no diagonal in common, and a vector
//! instruction tests one p against hundreds of q. `docs/algorithm.md` has the picture, and the words of the idea.
//! These are the code's own:
//!
//! | word | meaning |
//! |---|---|
//! | pass | one colour of a unit, or as much of it as fits in memory |
//! | fold | the choices of rows, or of columns, that are counted, and for each other choice its counted image |
//! | octet | eight groups of q on one set of rows, whose cells lie side by side |
//! | panel | groups of p that are all needed by the same q, so that a q can skip them together |
//! | batch | the octets that go through the filter together |
//! | leaf | the p and q that the filter hands to the kernel together |
//! | sweep | one run of a leaf's p past as many of its q as the kernel holds as bits |
//! | lane | a byte of a vector |
//!
//! Each module imports only from those before it: `plan`, `tuning`, `placements`, `layout`, `pass`, `matrix`, `filter`,
//! `kernel`, `product`, `memory`, `worker`, `timing`, `draw`, `contents`, `approach`.

mod approach;
mod contents;
#[cfg(test)]
mod coverage;
mod draw;
mod filter;
mod kernel;
mod layout;
mod matrix;
mod memory;
mod pass;
mod placements;
pub(crate) mod plan;
mod product;
mod timing;
mod tuning;
mod worker;

pub(super) use approach::Join;
use memory::Budget;
use worker::{Fit, Laid, Request, Worker};

use crate::base::error::Result;
use crate::methods::join::plan::{JoinPlan, Unit};
use crate::methods::plan::{Counted, Counter, Piece, Probe, Way};
use crate::run::{Stop, Stopwatch};
use crate::simd::{JoinVector, Vectorized};

impl<V: JoinVector> Worker<'_, V> {
    /// The sum over the unit's cells of weight * B * W.
    fn value(&mut self, unit: Unit) -> Result<u128> {
        match self.lay_out(unit)? {
            Fit::Cut(units) => units.into_iter().map(|unit| self.value(unit)).sum(),
            Fit::Whole(laid) => {
                laid.colours().iter().try_for_each(|colour| self.fill(&laid, colour))?;
                #[cfg(test)]
                self.coverage.assert_whole(laid.unit.lists[0].len(), &laid.ties, &laid.layouts);
                self.spot_check(&laid)?;
                self.multiply(&laid)
            }
        }
    }

    /// B or W: holds the p, and streams every batch of q past them.
    fn fill(&mut self, laid: &Laid, request: &Request) -> Result<()> {
        match self.hold(laid, request)? {
            Fit::Cut(requests) => requests.iter().try_for_each(|request| self.fill(laid, request)),
            Fit::Whole(bucketed) => bucketed.batches.iter().try_for_each(|batch| self.stream(&bucketed, batch)),
        }
    }
}

impl<V: JoinVector> Counter for Worker<'_, V> {
    fn count(&mut self, unit: usize, way: Way, _: &Piece) -> Result<Counted> {
        self.rng.seed(unit as u64);
        let mut unit = self.plan.unit(unit);
        unit.held_parity ^= usize::from(way == Way::Other);
        Ok(Counted { value: self.value(unit)?, residues: None })
    }

    fn time(&mut self, unit: usize, rng: &mut fastrand::Rng) -> Result<Probe> {
        let start = Stopwatch::start();
        self.sample(self.plan.unit(unit), rng).map(|skipped| Probe::alive(skipped + start.seconds()))
    }

    fn bytes(&self) -> usize {
        self.holdings.likely_most(self.plan.n())
    }
}

/// A counter that waits for its vector type.
pub(crate) struct Setup<'a> {
    pub plan: &'a JoinPlan,
    pub budget: Budget,
    pub stop: &'a Stop,
}

impl<'a> Vectorized for Setup<'a> {
    type Output = Result<Box<dyn Counter + 'a>>;

    fn run<V: JoinVector>(self) -> Self::Output {
        Ok(Box::new(Worker::<V>::new(self.plan, tuning::COSTS, self.budget, self.stop)?))
    }
}

#[cfg(test)]
mod tests;
