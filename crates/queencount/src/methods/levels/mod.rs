//! Counting by levels: the solutions of an empty board of odd side that a half turn fixes.
//!
//! As in the plain colour split, the two colours have only rows and columns to share out. On the folded board:
//!
//! ```text
//! count = sum over the black rows R and the black columns C of  B(R, C) * W(not R, not C)
//! ```
//!
//! Three things spare it most of the placements that B and W count. Transposing keeps both, so half of the cells are left out
//! (`plan`). A mirror keeps each colour apart, so half of its placements stand for all (`pass`). And the last two queens are
//! added by a product of bit matrices, as in stars (`extend`), to lists that are made a row at a time (`lists`).
//!
//! An even board has neither the halves that keep those lists in the cache, nor the mirror. There the split is as fast up to N=36.

mod extend;
mod folded;
mod lists;
mod pass;
mod plan;
#[cfg(test)]
mod tests;
mod tuning;
mod worker;

use std::sync::Arc;

use crc32fast::Hasher;
use fastrand::Rng;
use folded::{Folded, lines_of};
use plan::{RULE, Unit, Units};
use worker::Worker;

use super::plan::{Approach, Content, Counted, Counter, Means, Piece, Plan, Way};
use super::problem::{Form, Problem};
use crate::base::error::{Error, Result};
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::board::{Board, Turn};
use crate::run::Stop;
use crate::simd::{JoinVector, Simd, StarsVector, Vectorized};

const NAME: &str = "levels";

/// Up to here a count fits 32 bits many times over.
const SIDES: std::ops::RangeInclusive<usize> = 5..=49;

pub(crate) struct Levels;

fn folded(problem: &Problem) -> Option<Folded> {
    let board = problem
        .board()
        .filter(|board| board.turn().is_some() && board.size() % 2 == 1 && SIDES.contains(&board.size()))?;
    let empty = Board::new(board.size()).and_then(|empty| empty.fixed_by(Turn::Half)).ok()?;
    (*board == empty).then_some(Folded { lines: board.size() / 2 })
}

impl Approach for Levels {
    fn check(&self, problem: &Problem, name: &str) -> Result<()> {
        let (least, most) = SIDES.into_inner();
        folded(problem).map(drop).ok_or_else(|| {
            Error::Invalid(format!("the method {name} gives only the total of what a half turn fixes, on an empty board of odd side from {least} to {most}"))
        })
    }

    fn cost(&self, problem: &Problem, _: f64) -> f64 {
        folded(problem).map_or(f64::INFINITY, |board| tuning::cost(board.lines))
    }

    fn new_rule(&self, _: f64, _: bool) -> Option<u32> {
        Some(RULE)
    }

    fn plan(&self, problem: &Problem, rule: u32) -> Result<Option<Box<dyn Plan>>> {
        let Some(board) = folded(problem).filter(|_| rule == RULE) else { return Ok(None) };
        Ok(Some(Box::new(LevelsPlan { units: Units::new(board), form: Arc::clone(problem.form(NAME)?) })))
    }
}

struct LevelsPlan {
    units: Units,
    /// The same folded board as the searches have it, for audits.
    form: Arc<Form>,
}

impl Plan for LevelsPlan {
    fn len(&self) -> usize {
        self.units.len()
    }

    fn rule(&self) -> u32 {
        RULE
    }

    fn shortcuts(&self) -> Shortcuts {
        Shortcut::Fold.when(true) | Shortcut::Symmetry.when(true)
    }

    fn counter<'a>(&'a self, means: Means<'a>, stop: &'a Stop) -> Result<Box<dyn Counter + 'a>> {
        Ok(Box::new(Thread { units: &self.units, simd: means.simd, worker: Worker::new(self.units.board, stop) }))
    }

    /// One for each choice of R0, R1 and C1.
    fn contents(&self, unit: usize) -> Vec<Content> {
        let (Unit { stars: [black, white], columns, weight }, board) = (self.units.unit(unit), self.units.board);
        let bits = |set: u16, half: usize| lines_of(set, half).map(|line| 1 << line).sum::<u64>();
        let content = |black_rows: u64, black_columns: u64| {
            let keeps = |square: usize| {
                let at = self.form.puzzle.squares[square];
                let [row, column] = [at.row, at.column].map(|line| line.abs_diff(board.lines as u32));
                let is_black = (row + column) % 2 == 0;
                (black_rows >> row & 1 == 1) == is_black
                    && (column % 2 == 1 || (black_columns >> column & 1 == 1) == is_black)
            };
            let form = Form { parts_by_colour: true, ..self.form.part(keeps, board.lines) };
            Content { problem: Problem::Form(Arc::new(form)), weight: 3 * u128::from(weight), part: 0 }
        };
        let of_half_1 = |set: &u16| bits(board.all(1) ^ set, 1);
        let rows = black.sets.iter().flat_map(|&r0| white.sets.iter().map(move |r1| bits(r0, 0) | of_half_1(r1)));
        rows.flat_map(|rows| columns.iter().map(move |c1| content(rows, of_half_1(c1)))).collect()
    }

    fn work(&self, unit: usize) -> f64 {
        tuning::work(self.units.board, &self.units.unit(unit))
    }

    fn strata(&self) -> Vec<(std::ops::Range<usize>, f64)> {
        self.units.layers().map(|units| (units.clone(), units.map(|unit| self.work(unit)).sum())).collect()
    }

    fn hash(&self, hasher: &mut Hasher) {
        self.units.stars().flat_map(|star| &star.sets).for_each(|set| hasher.update(&set.to_le_bytes()));
    }

    fn is_tiny(&self) -> bool {
        self.units.board.lines < 8
    }
}

struct Thread<'a> {
    units: &'a Units,
    simd: Simd,
    worker: Worker<'a>,
}

impl Counter for Thread<'_> {
    fn count(&mut self, unit: usize, way: Way, _: &Piece) -> Result<Counted> {
        self.simd.run(Task { thread: self, unit, way })?.map(Counted::of_solutions)
    }

    fn bytes(&self) -> usize {
        self.worker.bytes()
    }
}

struct Task<'a, 'b> {
    thread: &'a mut Thread<'b>,
    unit: usize,
    way: Way,
}

impl Vectorized for Task<'_, '_> {
    type Output = Result<u128>;

    fn run<V: JoinVector + StarsVector>(self) -> Self::Output {
        let Self { thread: Thread { units, worker, .. }, unit, way } = self;
        worker.solutions::<V>(&units.unit(unit), way, &mut Rng::with_seed(2 * unit as u64 + way as u64))
    }
}
