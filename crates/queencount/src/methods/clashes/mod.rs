//! Counting by clashes: few queens on a wide board, which are too many to find one by one.
//!
//! A *clash* is two queens that attack each other. By inclusion and exclusion, the solutions are all the placements, less those with
//! one clash, plus those with two, and so on. Clashes are few where the board is wide, and those that touch make small *shapes*,
//! which are counted in all their positions at once.
//!
//! `rows` places queens one by one, and counts the last three that way. `whole` takes up to four queens, and places none.

mod grid;
mod moves;
mod rows;
#[cfg(test)]
mod tests;
mod tuning;
mod whole;

use fastrand::Rng;
use grid::Grid;
use rows::{Part, Rows};

use super::plan::{Approach, Counted, Counter, Means, Piece, Pieces, Plan, Probe, Way};
use super::problem::Problem;
use crate::base::error::{Error, Result};
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::board::{Board, MAX_SIDE, WIDEST};
use crate::run::{Stop, Stopwatch};
use crate::simd::Simd;

pub(crate) struct Clashes;

fn queens_left(board: &Board) -> usize {
    board.queens_wanted().saturating_sub(board.queens().len())
}

impl Approach for Clashes {
    fn check(&self, problem: &Problem, name: &str) -> Result<()> {
        let fits = |board: &&Board| {
            board.size().max(board.width()) <= if queens_left(board) <= whole::MOST_QUEENS { WIDEST } else { MAX_SIDE }
        };
        problem.board().filter(|board| board.rules.is_uniform()).filter(fits).map(drop).ok_or_else(|| {
            Error::Invalid(format!(
                "the method {name} takes no torus, pawn, region or turn, and sides up to {MAX_SIDE}, or up to {WIDEST} with at \
                 most {} queens to place",
                whole::MOST_QUEENS
            ))
        })
    }

    fn cost(&self, problem: &Problem, _: f64) -> f64 {
        problem.board().map_or(f64::INFINITY, |board| tuning::cheaper(&Grid::new(board)).1)
    }

    fn new_rule(&self, _: f64, is_saved: bool) -> Option<u32> {
        (!is_saved).then_some(0)
    }

    fn plan(&self, problem: &Problem, _: u32) -> Result<Option<Box<dyn Plan>>> {
        let plan = |grid: Grid| {
            let (by_rows, seconds) = tuning::cheaper(&grid);
            Box::new(ClashPlan::new(grid, by_rows, seconds < tuning::TINY_SECONDS)) as _
        };
        Ok(problem.board().map(Grid::new).map(plan))
    }
}

/// It has one unit. The other way has the board turned over, so it meets every shape in another order.
struct ClashPlan {
    grid: Grid,
    /// For each way, unless the count is of the whole board at once.
    rows: Option<[Rows; 2]>,
    is_tiny: bool,
}

impl ClashPlan {
    fn new(grid: Grid, by_rows: bool, is_tiny: bool) -> Self {
        let rows = by_rows.then(|| [Rows::new(&grid, true), Rows::new(&grid.half_turned(), false)]);
        Self { grid, rows, is_tiny }
    }
}

impl Plan for ClashPlan {
    fn len(&self) -> usize {
        1
    }

    fn rule(&self) -> u32 {
        0
    }

    fn shortcuts(&self) -> Shortcuts {
        Shortcut::Symmetry.when(self.rows.as_ref().is_some_and(|rows| rows[0].mirrors))
    }

    fn counter<'a>(&'a self, means: Means<'a>, stop: &'a Stop) -> Result<Box<dyn Counter + 'a>> {
        Ok(Box::new(Worker { plan: self, simd: means.simd, stop }))
    }

    fn pieces(&self, _: usize, way: Way, wanted: usize) -> Result<Pieces<'_>> {
        Ok(match &self.rows {
            Some(rows) => Box::new(rows[way as usize].parts(wanted).map(|(part, share)| Piece::new(part, share))),
            None => Box::new(std::iter::once(Piece::whole())),
        })
    }

    fn is_tiny(&self) -> bool {
        self.is_tiny
    }
}

struct Worker<'a> {
    plan: &'a ClashPlan,
    simd: Simd,
    stop: &'a Stop,
}

impl Counter for Worker<'_> {
    fn count(&mut self, _: usize, way: Way, piece: &Piece) -> Result<Counted> {
        let Self { plan: ClashPlan { grid, rows, .. }, simd, stop } = *self;
        match (rows, way) {
            (Some(rows), _) => rows[way as usize].count(*piece.start::<Part>(), simd, stop),
            (None, Way::Usual) => whole::count(grid, simd, stop),
            (None, Way::Other) => whole::count(&grid.half_turned().transposed(), simd, stop),
        }
        .map(Counted::of_solutions)
    }

    fn time(&mut self, unit: usize, rng: &mut Rng) -> Result<Probe> {
        let (piece, share) = match &self.plan.rows {
            Some([rows, _]) => {
                rows.random_part(rng).map_or((None, 1.0), |(part, share)| (Some(Piece::new(part, share)), share))
            }
            None => (Some(Piece::whole()), 1.0),
        };
        let count = || piece.map(|piece| self.count(unit, Way::Usual, &piece)).transpose();
        Ok(Probe::alive(Stopwatch::start().time(count)? / share))
    }
}
