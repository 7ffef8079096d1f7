//! The join as a method.

use std::ops::Range;

use super::memory::Budget;
use super::plan::JoinPlan;
use super::{Setup, contents, tuning};
use crate::base::error::Result;
use crate::base::shortcut::Shortcuts;
use crate::board::Open;
use crate::methods::colours;
use crate::methods::plan::{Approach, Content, Counter, Means, Plan};
use crate::methods::problem::Problem;
use crate::run::Stop;

const RULE: u32 = 1;

pub(crate) struct Join;

impl Approach for Join {
    fn check(&self, problem: &Problem, name: &str) -> Result<()> {
        if let Problem::Cells(_) = problem { Ok(()) } else { colours::check_size(problem.plain(name)?) }
    }

    fn cost(&self, problem: &Problem, _: f64) -> f64 {
        tuning::COST.seconds(problem)
    }

    fn new_rule(&self, _: f64, _: bool) -> Option<u32> {
        Some(RULE)
    }

    fn plan(&self, problem: &Problem, rule: u32) -> Result<Option<Box<dyn Plan>>> {
        Ok(match problem {
            _ if rule != RULE => None,
            Problem::Cells(cells) => Some(Box::new(JoinPlan::of_cells(cells))),
            _ => Some(Box::new(JoinPlan::new(Open::whole(problem.plain("join")?)))),
        })
    }

    fn memory(&self, n: usize) -> Option<[usize; 2]> {
        Some([Budget::least(n), Budget::DEFAULT])
    }
}

impl Plan for JoinPlan {
    fn len(&self) -> usize {
        self.len()
    }

    fn rule(&self) -> u32 {
        RULE
    }

    fn shortcuts(&self) -> Shortcuts {
        colours::shortcuts(&self.board)
    }

    fn counter<'a>(&'a self, means: Means<'a>, stop: &'a Stop) -> Result<Box<dyn Counter + 'a>> {
        means.simd.run(Setup { plan: self, budget: Budget::new(self.n(), means.bytes), stop })?
    }

    fn contents(&self, unit: usize) -> Vec<Content> {
        contents::of(self, &self.unit(unit))
    }

    fn work(&self, unit: usize) -> f64 {
        tuning::work(self, unit)
    }

    fn strata(&self) -> Vec<(Range<usize>, f64)> {
        tuning::work_by_run(self)
    }

    fn deal(&self, shards: u32, take: &mut dyn FnMut(usize, u32) -> Result<()>) -> Option<Result<()>> {
        Some(self.deal_by_cells(shards, take))
    }
}
