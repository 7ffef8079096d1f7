//! One thread of the vector search.

use fastrand::Rng;

use super::rounds::{self, Rounds};
use super::top::Top;
use super::tuning::is_leaf;
use crate::base::error::Result;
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
}

impl<'a> Worker<'a> {
    pub fn new(top: &'a Top, simd: Simd, stop: &'a Stop) -> Self {
        Self { top, simd, stop, layout: Layout::new(&top.tree.graph), rounds: Rounds::default() }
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
        let solutions = if branch.queens <= 2 {
            enter!(V, top.count_last_two(branch))
        } else if is_leaf && enter!(V, self.layout.pack_best(graph, &branch.free, branch.queens)) {
            self.rounds.count::<V>(&self.layout, branch.queens, self.stop)?
        } else {
            let children = enter!(V, top.tree.children(branch));
            self.rounds.work.add_children(graph, children.len());
            return children.iter().map(|child| self.solutions_with::<V>(child)).sum();
        };
        Ok(u128::from(branch.weight) * u128::from(solutions))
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
        self.solutions(piece.start()).map(Counted::of_solutions)
    }

    fn time(&mut self, _: usize, rng: &mut Rng) -> Result<Probe> {
        let clock = Stopwatch::start();
        self.probe(rng, |_| clock.seconds())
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
