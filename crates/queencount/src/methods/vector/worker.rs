//! One thread of the vector search.

use std::sync::atomic::Ordering;

use fastrand::Rng;

use super::rounds::{self, Rounds};
use super::top::Top;
use super::tuning::is_leaf;
use crate::base::error::{Error, Result};
use crate::methods::branches::tree::Branch;
use crate::methods::plan::{Counted, Counter, Piece, Probe, Way};
use crate::methods::slots::layout::Layout;
use crate::run::{Stop, Stopwatch};
use crate::simd::{JoinVector, Simd, StarsVector, Vectorized, enter};

pub(super) struct Worker<'a> {
    top: &'a Top,
    simd: Simd,
    stop: &'a Stop,
    layout: Layout,
    pub rounds: Rounds,
    /// By square, if it is wanted.
    heat: Vec<u128>,
}

impl<'a> Worker<'a> {
    pub fn new(top: &'a Top, simd: Simd, stop: &'a Stop) -> Self {
        let (graph, wants_heat) = (&top.tree.graph, top.root.placed.is_some());
        let heat = vec![0; if wants_heat { graph.squares } else { 0 }];
        Self { top, simd, stop, layout: Layout::new(graph), rounds: Rounds::new(wants_heat), heat }
    }

    fn solutions(&mut self, branch: &Branch) -> Result<u128> {
        self.simd.run(Task { worker: self, branch })?
    }

    pub fn solutions_with<V: JoinVector + StarsVector>(&mut self, branch: &Branch) -> Result<u128> {
        self.stop.check().and(self.rounds.work.check())?;
        let (top, graph, is_leaf) = (self.top, &self.top.tree.graph, is_leaf(branch));
        if is_leaf {
            self.rounds.work.add_leaf(graph, branch);
        }
        let (weight, heat) = (u128::from(branch.weight), &mut self.heat);
        let mut warm = |(square, solutions): (usize, u64)| heat[square] += weight * u128::from(solutions);
        let solutions = if branch.queens <= 2 {
            if branch.placed.is_some() {
                enter!(V, top.heat_of_last_two(branch).for_each(&mut warm));
            }
            enter!(V, top.count_last_two(branch))
        } else if is_leaf && enter!(V, self.layout.pack_best(graph, &branch.free, branch.queens)) {
            let solutions = self.rounds.count::<V>(&self.layout, branch.queens, self.stop)?;
            self.rounds.heat.iter().flat_map(|heat| heat.by_square(&self.layout)).for_each(&mut warm);
            solutions
        } else {
            let children = enter!(V, top.tree.children(branch));
            self.rounds.work.add_children(graph, children.len());
            return children.iter().map(|child| self.solutions_with::<V>(child)).sum();
        };
        branch.placed.iter().flatten().for_each(|&queen| warm((queen, solutions)));
        Ok(weight * u128::from(solutions))
    }

    /// Knuth's estimate of the whole search, from one random way down to a leaf. The `clock` gives the seconds so far.
    pub fn probe(&mut self, rng: &mut Rng, clock: impl Fn(&Self) -> f64) -> Result<Probe> {
        let (top, mut branch, mut stands_for, mut seconds) = (self.top, self.top.root.clone(), 1.0, 0.0);
        while !is_leaf(&branch) {
            self.rounds.work.check()?;
            let start = clock(self);
            self.rounds.work.add_children(&top.tree.graph, top.tree.children(&branch).len());
            seconds += stands_for * (clock(self) - start);
            let mut point = rng.f64();
            let holds_point = |child: &(Branch, f64)| {
                point -= child.1;
                point < 0.0
            };
            let Some((child, part)) = top.weighed(&branch).into_iter().find(holds_point) else {
                return Ok(Probe { seconds, has_died: true });
            };
            (branch, stands_for) = (child, stands_for / part);
        }
        let start = clock(self);
        if self.solutions(&branch).is_err() {
            // A leaf that is given up counts for the time that it took, and leaves its nodes on the stacks.
            self.rounds.clear();
            self.stop.check()?;
        }
        Ok(Probe::alive(seconds + stands_for * (clock(self) - start)))
    }
}

impl Counter for Worker<'_> {
    fn count(&mut self, _: usize, _: Way, piece: &Piece) -> Result<Counted> {
        let Some((limit, spent)) = &self.top.limit else {
            return self.solutions(piece.start()).map(Counted::of_solutions);
        };
        self.rounds.work.begin(limit / 2.0);
        let (solutions, took) = (self.solutions(piece.start()), (1e9 * self.rounds.work.seconds()) as u64);
        match solutions {
            Ok(solutions) if 1e-9 * (spent.fetch_add(took, Ordering::Relaxed) + took) as f64 <= *limit => {
                Ok(Counted::of_solutions(solutions))
            }
            _ => self.stop.check().and(Err(Error::GaveUp("the search is long".into()))),
        }
    }

    fn time(&mut self, _: usize, rng: &mut Rng) -> Result<Probe> {
        let clock = Stopwatch::start();
        self.probe(rng, |_| clock.seconds())
    }

    fn take_heat(&mut self) -> Vec<u128> {
        self.heat.iter_mut().map(std::mem::take).collect()
    }

    fn bytes(&self) -> usize {
        rounds::BYTES
    }
}

struct Task<'a, 'b> {
    worker: &'a mut Worker<'b>,
    branch: &'a Branch,
}

impl Vectorized for Task<'_, '_> {
    type Output = Result<u128>;

    fn run<V: JoinVector + StarsVector>(self) -> Self::Output {
        self.worker.solutions_with::<V>(self.branch)
    }
}
