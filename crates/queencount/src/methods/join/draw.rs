//! The solutions at given ranks of a unit. Its matrices tell which cell holds a rank, and only that cell is searched.
//!
//! A solution of a cell with weight has that many ranks, and the others have none. So a random rank, and then a random one of the
//! board's symmetries, give each solution of the board the same chance.

use std::ops::ControlFlow;

use super::memory::Budget;
use super::plan::{JoinPlan, Unit};
use super::tuning::COSTS;
use super::worker::{Fit, Laid, Worker};
use crate::base::bits::ones;
use crate::base::error::{Error, Result};
use crate::board::Open;
use crate::methods::colours::lines::Role;
use crate::methods::plan::Means;
use crate::run::Stop;
use crate::simd::{JoinVector, Vectorized};

/// The order of ranks depends on how units are cut to fit memory. With no more than this, it is the same for any number of threads.
const BYTES: usize = 64 << 20;

/// Takes a unit and some of its ranks, which are in order and below its value. It gives each one's solution, as the rows' columns.
pub(crate) type Drawer<'a> = Box<dyn FnMut(usize, &[u128]) -> Result<Vec<Vec<u32>>> + 'a>;

impl JoinPlan {
    pub fn drawer<'a>(&'a self, means: Means, stop: &'a Stop) -> Result<Drawer<'a>> {
        means.simd.run(Setup { plan: self, budget: Budget::new(self.n(), means.bytes.min(BYTES)), stop })?
    }
}

struct Setup<'a> {
    plan: &'a JoinPlan,
    budget: Budget,
    stop: &'a Stop,
}

impl<'a> Vectorized for Setup<'a> {
    type Output = Result<Drawer<'a>>;

    fn run<V: JoinVector>(self) -> Self::Output {
        let mut worker = Worker::<V>::new(self.plan, COSTS, self.budget, self.stop)?;
        Ok(Box::new(move |unit, ranks| {
            let mut scan = Scan { board: &self.plan.board, stop: self.stop, ranks, passed: 0, found: Vec::new() };
            worker.draw(self.plan.unit(unit), &mut scan)?;
            if scan.ranks.is_empty() { Ok(scan.found) } else { Err(too_few()) }
        }))
    }
}

impl<V: JoinVector> Worker<'_, V> {
    fn draw(&mut self, unit: Unit, scan: &mut Scan) -> Result<()> {
        if scan.ranks.is_empty() {
            return Ok(());
        }
        match self.lay_out(unit)? {
            Fit::Cut(units) => units.into_iter().try_for_each(|unit| self.draw(unit, scan)),
            Fit::Whole(laid) => {
                laid.colours().iter().try_for_each(|colour| self.fill(&laid, colour))?;
                scan.pass(&laid, |re, ro, rows| self.read_rows(&laid, re, ro, rows))
            }
        }
    }
}

/// A walk along the cells.
struct Scan<'a> {
    board: &'a Open,
    stop: &'a Stop,
    /// Those still to be found, and how many lie in the cells behind.
    ranks: &'a [u128],
    passed: u128,
    found: Vec<Vec<u32>>,
}

impl Scan<'_> {
    /// `read` gives the two matrices' rows for the places of Re and Ro.
    fn pass(&mut self, laid: &Laid, read: impl Fn(usize, usize, &mut [Vec<u32>; 2]) -> Result<()>) -> Result<()> {
        let Laid { unit, ties, layouts } = laid;
        let [re_sets, _, ce_sets, co_sets] = unit.lists.each_ref().map(Vec::len);
        let link = |cell: usize| layouts.each_ref().map(|layout| layout.column(cell / co_sets, cell % co_sets));
        let links: Vec<[usize; 2]> = (0..ce_sets * co_sets).map(link).collect();
        let with_weight = |re: usize, role: Role| -> Vec<(usize, usize)> {
            ties.ties(re, role).iter().enumerate().filter_map(|(place, ties)| Some((place, (*ties)?.into()))).collect()
        };
        // The identity always ties, so no cell has none.
        let weights: [u64; 9] = std::array::from_fn(|tied| ties.weights.weight(tied.max(1) as u32).into());
        let mut rows = [Vec::new(), Vec::new()];
        for re in 0..re_sets {
            let [all_ro, all_ce, all_co] = [Role::Ro, Role::Ce, Role::Co].map(|role| with_weight(re, role));
            for &(ro, ro_ties) in &all_ro {
                self.stop.check()?;
                read(re, ro, &mut rows)?;
                for &(ce, ce_ties) in &all_ce {
                    let counts = |co: usize| [0, 1].map(|i| u64::from(rows[i][links[ce * co_sets + co][i]]));
                    let ranks_in = |&(co, co_ties): &(usize, usize)| {
                        u128::from(weights[ro_ties + ce_ties + co_ties] * counts(co)[0] * counts(co)[1])
                    };
                    let Some(&next) = self.ranks.first() else { return Ok(()) };
                    let end = self.passed + all_co.iter().map(ranks_in).sum::<u128>();
                    if next < end {
                        for cell in &all_co {
                            self.take(laid, [re, ro, ce, cell.0], counts(cell.0), ranks_in(cell))?;
                        }
                    }
                    self.passed = end;
                }
            }
        }
        Ok(())
    }

    /// Passes the cell at these `places`, which has so many `ranks`.
    fn take(&mut self, laid: &Laid, places: [usize; 4], counts: [u64; 2], ranks: u128) -> Result<()> {
        let inside = self.ranks.iter().take_while(|&&rank| rank < self.passed + ranks).count();
        for &rank in &self.ranks[..inside] {
            let (within, mut columns) = ((rank - self.passed) as u64, vec![0; self.board.n]);
            for (layout, index) in laid.layouts.iter().zip([within % counts[0], within / counts[0] % counts[1]]) {
                Search::new(self.board, &laid.unit, places, layout.white, index).fill(&mut columns)?;
            }
            self.found.push(columns);
        }
        (self.ranks, self.passed) = (&self.ranks[inside..], self.passed + ranks);
        Ok(())
    }
}

/// Backtracking for one placement of a colour in a cell.
struct Search<'a> {
    board: &'a Open,
    white: bool,
    rows: u64,
    columns: u64,
    /// The placements that come before the one that is wanted.
    to_skip: u64,
}

impl<'a> Search<'a> {
    fn new(board: &'a Open, unit: &Unit, places: [usize; 4], white: bool, to_skip: u64) -> Self {
        let black = Role::ALL.map(|role| {
            ones(unit.list(role)[places[role as usize]].mask).map(|j| 1u64 << (2 * j + role.parity())).sum::<u64>()
        });
        let own = |lines: u64| if white { !lines & ((1 << board.n) - 1) } else { lines };
        Self { board, white, rows: own(black[0] | black[1]), columns: own(black[2] | black[3]), to_skip }
    }

    fn fill(&mut self, solution: &mut [u32]) -> Result<()> {
        self.extend(self.rows, self.columns, [0, 0], solution).break_value().ok_or_else(too_few)
    }

    fn extend(
        &mut self,
        rows: u64,
        columns: u64,
        [sums, differences]: [u64; 2],
        solution: &mut [u32],
    ) -> ControlFlow<()> {
        const EVEN: u64 = u64::MAX / 3;
        let Some(row) = ones(rows).next() else {
            let Some(fewer) = self.to_skip.checked_sub(1) else { return ControlFlow::Break(()) };
            self.to_skip = fewer;
            return ControlFlow::Continue(());
        };
        let (below, colour) = (self.board.n - 1 - row, EVEN << ((row + usize::from(self.white)) % 2));
        ones(self.board.mask(row) & columns & colour & !(sums >> row) & !(differences >> below)).try_for_each(
            |column| {
                solution[row] = column as u32;
                let diagonals = [sums | 1 << (row + column), differences | 1 << (below + column)];
                self.extend(rows ^ 1 << row, columns ^ 1 << column, diagonals, solution)
            },
        )
    }
}

fn too_few() -> Error {
    Error::SelfCheck("a unit or a cell has fewer solutions than were counted".into())
}
