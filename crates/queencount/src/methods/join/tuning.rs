//! Every fitted constant of the join. They change its speed, never a result.
//!
//! Costs are roughly in instructions, fitted to AVX2 on a Zen 3 and to AVX-512 on a Zen 4. The time is flat around them.
//!
//! Larger or smaller units, smaller matrices and whole-program optimisation gain nothing.

use std::ops::Range;

use crate::methods::formula::Formula;
use crate::methods::join::plan::JoinPlan;

/// What a leaf of the filter costs. A pair is a fixed cost, and one for each queen of a p.
#[derive(Clone, Copy)]
pub(crate) struct Costs {
    /// A leaf takes about `base` vectors, and `slope` bits more for each q.
    pub base: f64,
    pub slope: f64,
    /// To start a leaf, and to build 256 bits of its q.
    pub start: f64,
    pub build: f64,
    /// For each p, and for each p and vector.
    pub visit: [f64; 2],
    pub step: [f64; 2],
    /// The deepest that the filter goes.
    pub depth: usize,
}

pub(crate) const COSTS: Costs =
    Costs { base: 1.2, slope: 1.1, start: 1500.0, build: 2500.0, visit: [30.0, 1.0], step: [10.0, 1.0], depth: 20 };

/// Buckets are uneven, so the filter may take the fullest ones this much deeper than suits the average.
pub(super) const EXTRA_DEPTH: usize = 2;
/// The filter makes a batch's time grow more slowly than its pairs, by this power.
pub(super) const BATCH_POWER: f64 = 0.8;

/// The groups that a survey makes of each quarter, the placements that it keeps of each, and the margin on its size of p.
pub(super) const SURVEYED_GROUPS: usize = 6;
pub(super) const SURVEYED_PLACEMENTS: usize = 48;
pub(super) const MARGIN: f64 = 1.15;

/// This many groups of q pay for making the p, and more would only push the matrices out of the cache. Where lines
/// slide, a q meets few of the p, and the units are no larger than that needs.
pub(super) const ENOUGH_GROUPS: usize = 4000;

/// Every level of a fold cuts the kernel's work finer, so each must save this share of the pairs.
pub(super) const LEAST_SAVING: f64 = 0.04;

/// Of a thread's spare memory, the percentages for the matrices and the p, and for the q.
pub(super) const MEMORY_SHARES: [usize; 2] = [78, 17];

/// The batches of a pass that an estimate runs.
pub(super) const TIMED_BATCHES: usize = 6;

/// A rough, positive measure of a unit's time, in cells of the balanced layer.
pub(crate) fn work(plan: &JoinPlan, unit: usize) -> f64 {
    let (black, sets) = plan.sets(unit);
    work_of(plan.n(), black, sets.map(|sets| (sets.len(), 1)))
}

/// The units of each run, with the sum of their work.
pub(crate) fn work_by_run(plan: &JoinPlan) -> Vec<(Range<usize>, f64)> {
    plan.runs().map(|(units, black, lists)| (units, work_of(plan.n(), black, lists))).collect()
}

/// For each role: the sets, and the ranges that they are cut into.
fn work_of(n: usize, black: usize, lists: [(usize, usize); 4]) -> f64 {
    let lean = black.abs_diff(n - black) as f64 / 4.0;
    let growth = (1.0 + 0.12 * n.saturating_sub(18) as f64).powf(0.8 * lean + 0.2 * lean * lean);
    let [re, ro, ce, co] = lists.map(|(sets, ranges)| (sets as f64, ranges as f64));
    let sum = |a: (f64, f64), b: (f64, f64)| a.0 * b.1 + b.0 * a.1;
    (re.0 * ro.0 * ce.0 * co.0 + 64.0 * sum(re, ro) * sum(ce, co)) * growth
}

pub(super) const COST: Formula = Formula {
    set_up: 7e-4,
    at_18: 2.02,
    growth: [1.41, 0.048],
    given: 0.086,
    thinning: 0.075,
    symmetry: 0.68,
    empty: 0.65,
    few_cells: 0.82,
};
