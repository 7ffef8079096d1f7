//! One count by one method: a part of a plan.

use std::ops::Range;

use super::question::Total;
use super::resources::Resources;
use crate::base::error::{Error, Result};
use crate::methods::list::Method;
use crate::methods::plan::Plan;
use crate::methods::problem::Problem;
use crate::run::options::Options;

/// Added to a rule, it means the same rule with no shortcut.
const NO_SHORTCUTS: u32 = 100;

pub(crate) struct Term {
    pub problem: Problem,
    pub method: Method,
    pub plan: Box<dyn Plan>,
    /// What one core is likely to need. It is infinite if there is no telling.
    pub seconds: f64,
    /// The place of its total among those of the plan, and the numbers of its units there.
    pub total: usize,
    pub units: Range<usize>,
    /// The work of all its units, by its plan's measure.
    whole_work: f64,
}

fn new_rule(method: Method, seconds: f64, is_saved: bool) -> Result<u32> {
    method.approach().new_rule(seconds, is_saved).ok_or_else(|| {
        let names = Vec::from_iter(Method::with_units().map(Method::name));
        Error::Invalid(format!("a journal needs one of the methods {}, not {method}", names.join(", ")))
    })
}

impl Term {
    /// Under the method's newest rule. The method takes the problem.
    pub fn new(problem: Problem, method: Method, seconds: f64, is_saved: bool) -> Result<Self> {
        Self::planned(problem, method, new_rule(method, seconds, is_saved)?, seconds)
    }

    /// As a journal names it.
    pub fn with_rule(total: &Total, method: Method, rule: u32) -> Result<Self> {
        // The cost only weighs it against other terms, so a rough one will do.
        const BUDGET: f64 = 0.005;
        let has_shortcuts = method != Method::Fewest || rule < NO_SHORTCUTS;
        let problem = total.problem(has_shortcuts)?;
        method.approach().check(&problem, method.name())?;
        let seconds = method.approach().cost(&problem, BUDGET);
        new_rule(method, seconds, true)?;
        Self::planned(problem, method, if has_shortcuts { rule } else { rule - NO_SHORTCUTS }, seconds)
    }

    fn planned(problem: Problem, method: Method, rule: u32, seconds: f64) -> Result<Self> {
        let plan = method.approach().plan(&problem, rule)?;
        let plan = plan.ok_or_else(|| Error::Invalid(format!("this queencount has no rule {rule} for {method}")))?;
        let (units, whole_work) = (0..plan.len(), plan.strata().iter().map(|stratum| stratum.1).sum());
        Ok(Self { problem, method, plan, seconds, total: 0, units, whole_work })
    }

    pub fn rule(&self) -> u32 {
        let has_none = matches!(self.problem, Problem::Board { takes_shortcuts: false, .. });
        self.plan.rule() + if has_none { NO_SHORTCUTS } else { 0 }
    }

    /// Its seconds, as a finite and positive weight.
    pub fn weight(&self) -> f64 {
        if self.units.is_empty() { 0.0 } else { self.seconds.clamp(1e-5, 1e100) }
    }

    /// One unit's share of that.
    pub fn work(&self, unit: usize) -> f64 {
        self.weight() * self.plan.work(unit - self.units.start) / self.whole_work
    }

    pub fn resources(&self, n: usize, options: &Options) -> Result<Resources> {
        Resources::new(self.method.approach(), n, options)
    }
}
