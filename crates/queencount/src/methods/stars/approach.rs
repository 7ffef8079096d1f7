//! Stars as a method.

use std::ops::Range;

use super::plan::{Class, NEWEST_RULE, StarsPlan};
use super::{Setup, contents, memory, tuning};
use crate::base::error::Result;
use crate::base::shortcut::Shortcuts;
use crate::board::Open;
use crate::methods::colours;
use crate::methods::plan::{Approach, Content, Counter, Means, Plan};
use crate::methods::problem::Problem;
use crate::run::Stop;

pub(crate) struct Stars;

impl Approach for Stars {
    fn check(&self, problem: &Problem, name: &str) -> Result<()> {
        if let Problem::Cells(_) = problem { Ok(()) } else { colours::check_size(problem.plain(name)?) }
    }

    fn cost(&self, problem: &Problem, _: f64) -> f64 {
        tuning::COST.seconds(problem)
    }

    fn new_rule(&self, _: f64, _: bool) -> Option<u32> {
        Some(NEWEST_RULE)
    }

    fn plan(&self, problem: &Problem, rule: u32) -> Result<Option<Box<dyn Plan>>> {
        Ok(match problem {
            _ if !(1..=NEWEST_RULE).contains(&rule) => None,
            Problem::Cells(cells) => Some(Box::new(StarsPlan::of_cells(cells))),
            _ => Some(Box::new(StarsPlan::new(Open::whole(problem.plain("stars")?), rule))),
        })
    }

    fn memory(&self, n: usize) -> Option<[usize; 2]> {
        Some([memory::least_bytes(n), memory::USUAL_BYTES])
    }

    fn memory_with_device(&self, n: usize) -> usize {
        memory::least_with_device(n)
    }

    fn uses_devices(&self) -> bool {
        true
    }
}

impl Plan for StarsPlan {
    fn len(&self) -> usize {
        self.len()
    }

    fn rule(&self) -> u32 {
        self.rule.number
    }

    fn shortcuts(&self) -> Shortcuts {
        colours::shortcuts(&self.board)
    }

    fn counter<'a>(&'a self, means: Means<'a>, stop: &'a Stop) -> Result<Box<dyn Counter + 'a>> {
        let setup = Setup { plan: self, bytes: means.bytes, stop };
        means.device.map_or_else(|| means.simd.run(setup)?, |device| setup.on_device(device, means.simd))
    }

    fn contents(&self, unit: usize) -> Vec<Content> {
        contents::of(self, unit)
    }

    fn work(&self, unit: usize) -> f64 {
        tuning::work(self, self.class_of(unit))
    }

    fn strata(&self) -> Vec<(Range<usize>, f64)> {
        let work = |class: &Class| tuning::work(self, class) * class.units.len() as f64;
        self.classes().iter().map(|class| (class.units.clone(), work(class))).collect()
    }

    /// A probe is short even on a record board, so a longer sample pays there.
    fn sampling_seconds(&self) -> Option<f64> {
        (self.n() > 28).then_some(165.0)
    }
}
