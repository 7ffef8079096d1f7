//! The exact search as a method of counting.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;

use super::Fewest;
use super::walker::{NODES_A_POLL, Walker};
use crate::base::error::{Error, Result};
use crate::board::Puzzle;
use crate::methods::branches::tree::Branch;
use crate::methods::branches::{self, BranchPlan, Search};
use crate::methods::plan::{Approach, Counted, Counter, Piece, Pieces, Plan, Probe, Way};
use crate::methods::problem::{Form, Problem};
use crate::run::{Stop, Stopwatch};
use crate::simd::Simd;

const NAME: &str = "fewest";

/// A search of no more nodes than this is tiny.
const TINY: u64 = 300;

pub(crate) struct ExactSearch;

impl Approach for ExactSearch {
    fn check(&self, problem: &Problem, name: &str) -> Result<()> {
        problem.form(name).map(drop)
    }

    fn cost(&self, problem: &Problem, budget: f64) -> f64 {
        let Some(form) = problem.form(NAME).ok().filter(|_| budget > 0.0) else { return f64::INFINITY };
        let fewest = Fewest::of(form.puzzle.clone());
        let a_node = fewest.seconds_a_node();
        let Ok(mut walker) = fewest.warmed_up((budget / a_node / 4.0) as u64, &mut || Ok(())) else {
            return f64::INFINITY;
        };
        branches::probed_cost(budget / 2.0, 8, |_| {
            let (nodes, made) = walker.probe();
            [a_node * nodes, a_node * made as f64]
        })
    }

    fn new_rule(&self, seconds: f64, is_saved: bool) -> Option<u32> {
        Some(branches::new_rule(seconds, is_saved))
    }

    fn plan(&self, problem: &Problem, rule: u32) -> Result<Option<Box<dyn Plan>>> {
        Ok(BranchPlan::boxed(problem.form(NAME)?, rule, false, |form| Box::new(Warmed::new(&form.puzzle, None))))
    }

    fn uses_vectors(&self) -> bool {
        false
    }
}

/// For a puzzle as it stands. Past a `limit` of nodes, its count ends with [`Error::GaveUp`], whatever the threads.
pub(crate) fn plan(puzzle: Puzzle, limit: Option<f64>) -> Box<dyn Plan> {
    let lay_out = move |form: &Form| Box::new(Warmed::new(&form.puzzle, limit)) as _;
    BranchPlan::boxed(&Arc::new(Form::of(puzzle)), 0, false, lay_out).expect("there is a rule 0")
}

/// A puzzle, and what the warm-up has learned of its lines.
struct Warmed {
    fewest: Fewest,
    failures: Vec<f64>,
    is_tiny: bool,
    limit: Option<f64>,
    visited: AtomicU64,
}

impl Warmed {
    fn new(puzzle: &Puzzle, limit: Option<f64>) -> Self {
        let fewest = Fewest::of(puzzle.clone());
        let mut walker = Walker::new(&fewest, 0);
        let is_tiny = limit.is_none() && walker.ends_within(TINY);
        let failures = if is_tiny { Ok(walker) } else { fewest.warmed_up(u64::MAX, &mut || Ok(())) };
        let failures = failures.map(|walker| walker.failures).unwrap_or_default();
        Self { fewest, failures, is_tiny, limit, visited: AtomicU64::new(0) }
    }

    fn walker(&self) -> Walker<'_> {
        Walker::new(&self.fewest, 0).with_failures(&self.failures)
    }
}

impl Search for Warmed {
    fn pieces(&self, branch: Branch, wanted: usize) -> Pieces<'_> {
        const LIMITED_PIECES: usize = 1024;
        let wanted = if self.is_tiny { 1 } else { self.limit.map_or(wanted, |_| LIMITED_PIECES) };
        let mut walker = self.walker();
        let paths = if walker.start_from(&branch) { walker.frontier(wanted) } else { Vec::new() };
        let branch = Arc::new(branch);
        Box::new(paths.into_iter().map(move |(path, share)| Piece::new((Arc::clone(&branch), path), share)))
    }

    fn counter<'a>(&'a self, _: Simd, stop: &'a Stop) -> Box<dyn Counter + 'a> {
        Box::new(Worker { search: self, walker: self.walker(), stop })
    }

    fn is_tiny(&self) -> bool {
        self.is_tiny
    }
}

struct Worker<'a> {
    search: &'a Warmed,
    walker: Walker<'a>,
    stop: &'a Stop,
}

impl Counter for Worker<'_> {
    fn count(&mut self, _: usize, _: Way, piece: &Piece) -> Result<Counted> {
        let ((branch, path), search): (&(Arc<Branch>, Vec<u32>), _) = (piece.start(), self.search);
        if search.limit.is_some() {
            // If no piece learns from another, the nodes do not depend on the threads.
            self.walker = search.walker();
        }
        let mut poll = || match search.limit {
            Some(limit) if search.visited.fetch_add(NODES_A_POLL, Ordering::Relaxed) as f64 > limit => {
                Err(Error::GaveUp("the search is long".into()))
            }
            _ => self.stop.check(),
        };
        self.walker.start_from(branch);
        // Heat is gathered only with no journal, so the branch is the root.
        self.walker.heat.resize(branch.placed.as_ref().map_or(0, |_| search.fewest.squares.len()), 0);
        Ok(Counted::of_solutions(u128::from(branch.weight) * self.walker.count(path, &mut poll)?))
    }

    fn take_heat(&mut self) -> Vec<u128> {
        std::mem::take(&mut self.walker.heat)
    }

    /// One way down is too short to time, so this takes a few. It dies if none of them reaches a solution.
    fn time(&mut self, _: usize, rng: &mut Rng) -> Result<Probe> {
        const DESCENTS: usize = 50;
        self.walker.rng = rng.fork();
        let (start, mut nodes, mut made, mut has_died) = (Stopwatch::start(), 0.0, 0, true);
        for _ in 0..DESCENTS {
            let descent = self.walker.probe();
            (nodes, made, has_died) = (nodes + descent.0, made + descent.1, has_died && !self.walker.is_solved());
        }
        Ok(Probe { seconds: start.seconds() / made as f64 * nodes / DESCENTS as f64, has_died })
    }
}
