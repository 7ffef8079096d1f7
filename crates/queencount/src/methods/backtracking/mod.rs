//! Plain backtracking, by which an audit counts the contents of a unit. It takes no shortcut, and shares no kernel with any
//! method. Where a unit is defined by the colour split, it counts the two colours apart, or it would never end.

mod walker;

use walker::Walker;

use super::plan::{Approach, Counted, Counter, Means, Piece, Plan, Way};
use super::problem::Problem;
use crate::base::error::Result;
use crate::base::shortcut::Shortcuts;
use crate::run::Stop;

pub(crate) const NAME: &str = "backtracking";

pub(crate) struct Backtracking;

impl Approach for Backtracking {
    fn check(&self, _: &Problem, _: &str) -> Result<()> {
        Ok(())
    }

    fn cost(&self, problem: &Problem, _: f64) -> f64 {
        match problem {
            Problem::Cells(cells) => {
                let searches = cells.searches(cells.rows() / 2);
                cells.rows() as f64 * searches.iter().map(|search| search.likely_seconds()).sum::<f64>()
            }
            _ => problem.form(NAME).map_or(f64::INFINITY, |form| Walker::new(form).likely_seconds()),
        }
    }

    fn new_rule(&self, _: f64, _: bool) -> Option<u32> {
        Some(0)
    }

    fn plan(&self, problem: &Problem, _: u32) -> Result<Option<Box<dyn Plan>>> {
        Ok(Some(Box::new(BacktrackingPlan(match problem {
            Problem::Cells(cells) => Problem::Cells(cells.clone()),
            _ => Problem::Form(problem.form(NAME)?.clone()),
        }))))
    }

    fn uses_vectors(&self) -> bool {
        false
    }
}

/// Cells have a unit for each choice of rows, and a puzzle is one unit.
struct BacktrackingPlan(Problem);

impl Plan for BacktrackingPlan {
    fn len(&self) -> usize {
        if let Problem::Cells(cells) = &self.0 { cells.rows() } else { 1 }
    }

    fn rule(&self) -> u32 {
        0
    }

    fn shortcuts(&self) -> Shortcuts {
        Shortcuts::default()
    }

    fn counter<'a>(&'a self, _: Means<'a>, stop: &'a Stop) -> Result<Box<dyn Counter + 'a>> {
        Ok(Box::new(Worker { problem: &self.0, stop }))
    }
}

struct Worker<'a> {
    problem: &'a Problem,
    stop: &'a Stop,
}

impl Counter for Worker<'_> {
    fn count(&mut self, unit: usize, _: Way, _: &Piece) -> Result<Counted> {
        match self.problem {
            Problem::Cells(cells) => cells.backtrack(unit, self.stop),
            problem => Walker::new(problem.form(NAME)?).count(self.stop),
        }
        .map(Counted::of_solutions)
    }
}
