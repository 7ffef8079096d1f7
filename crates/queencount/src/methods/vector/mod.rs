//! The vector search, which counts any puzzle.
//!
//! Backtracking is slow on a processor because it cannot guess which way each node will go. So this search works on hundreds of
//! nodes at once, one in each slot of a vector, and never branches on a single one. A node must be small for that. So the `Tree`
//! of `branches` first places queens one at a time, and follows only one of each set of branches that the board's symmetries map
//! onto each other. A branch with few squares left is a *leaf*. It is packed into a few words, `rounds` places its other queens,
//! and `pairs` counts the last two; or `heat` does, for a count by square. None of them knows how a piece moves.

mod heat;
mod pairs;
mod rounds;
#[cfg(test)]
mod tests;
mod top;
mod tuning;
mod worker;

use std::sync::Arc;

use top::Top;
use worker::Worker;

use super::branches::tree::Branch;
use super::branches::{self, BranchPlan, Search};
use super::plan::{Approach, Counter, Piece, Pieces, Plan};
use super::problem::{Form, Problem};
use crate::base::error::{Error, Result};
use crate::run::Stop;
use crate::simd::Simd;

const NAME: &str = "vector";

pub(crate) struct Vector;

impl Approach for Vector {
    fn check(&self, problem: &Problem, name: &str) -> Result<()> {
        let form = problem.form(name)?;
        match form.mixes_kinds || !form.puzzle.images.is_empty() {
            true => Err(Error::Invalid(format!("a quarter-turn is counted by fewest, not by {name}"))),
            false => Ok(()),
        }
    }

    fn cost(&self, problem: &Problem, budget: f64) -> f64 {
        let Some(form) = problem.form(NAME).ok().filter(|_| budget > 0.0) else { return f64::INFINITY };
        let (top, stop) = (Top::new(form), Stop::default());
        let mut worker = Worker::new(&top, Simd::Auto, &stop);
        if top.is_tiny() {
            return 0.0;
        }
        let searching = branches::probed_cost(budget, tuning::FEWEST_PROBES, |rng| {
            worker.rounds.work.begin(budget);
            let probe = worker.probe(rng, |worker| worker.rounds.work.seconds());
            [probe.map_or(f64::INFINITY, |probe| probe.seconds), worker.rounds.work.seconds()]
        });
        tuning::set_up_seconds(&top.tree.graph) + searching
    }

    fn new_rule(&self, seconds: f64, is_saved: bool) -> Option<u32> {
        Some(branches::new_rule(seconds, is_saved))
    }

    fn plan(&self, problem: &Problem, rule: u32) -> Result<Option<Box<dyn Plan>>> {
        Ok(BranchPlan::boxed(problem.form(NAME)?, rule, true, |form| Box::new(Top::new(form))))
    }
}

/// Past so many `seconds`, by the model of its work, its count ends with [`Error::GaveUp`], whatever the threads.
pub(crate) fn plan(form: &Arc<Form>, seconds: f64) -> Box<dyn Plan> {
    let lay_out = move |form: &Form| Box::new(Top::new(form).limited(seconds)) as _;
    BranchPlan::boxed(form, 0, true, lay_out).expect("there is a rule 0")
}

impl Search for Top {
    fn pieces(&self, branch: Branch, wanted: usize) -> Pieces<'_> {
        // Under a limit, the work must not depend on the threads.
        let (mut stack, wanted) = (vec![(branch, 1.0)], if self.limit.is_some() { 256 } else { wanted });
        Box::new(std::iter::from_fn(move || {
            loop {
                let (branch, share) = stack.pop()?;
                let is_small = share * wanted as f64 <= 1.0 && self.guess(&branch) <= tuning::PIECE_SOLUTIONS.ln();
                let children = if is_small || tuning::is_leaf(&branch) { vec![] } else { self.weighed(&branch) };
                if children.is_empty() {
                    return Some(Piece::new(branch, share));
                }
                stack.extend(children.into_iter().map(|(child, part)| (child, share * part)));
            }
        }))
    }

    fn counter<'a>(&'a self, simd: Simd, stop: &'a Stop) -> Box<dyn Counter + 'a> {
        Box::new(Worker::new(self, simd, stop))
    }

    fn is_tiny(&self) -> bool {
        self.root.queens <= 2 || self.tree.graph.squares <= 16
    }
}
