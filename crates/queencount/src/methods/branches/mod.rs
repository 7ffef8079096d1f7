//! The units of the searches that take any puzzle.
//!
//! A *branch* is the solutions that have certain queens and leave certain squares empty. `tree` splits a branch into smaller
//! ones, and `units` deals those to the units. Any search can count a branch, so the units outlive a faster search. Journals
//! depend on those two files, and `docs/units.md` says the same in words.

pub(crate) mod graph;
pub(crate) mod tree;
mod units;

use std::sync::{Arc, OnceLock};

use crc32fast::Hasher;
use fastrand::Rng;
use graph::{has, members};
use tree::{Branch, Tree};

use super::heat::Heat;
use super::plan::{Content, Counted, Counter, Means, Piece, Pieces, Plan, Probe, Way};
use super::problem::{Form, Problem, Scale};
use crate::base::error::Result;
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::run::Stop;
use crate::simd::Simd;

/// Rule r of a search has 2^r units.
pub(crate) const LAST_RULE: u32 = 30;

/// With no journal, a count is one unit, which the search cuts as it likes. Otherwise a unit should take two seconds or less
/// on average, so that the longest is within a minute. Shorter counts have 16 to 256, for their shards.
pub(crate) fn new_rule(seconds: f64, is_saved: bool) -> u32 {
    let wanted = (seconds / 0.02).clamp(16.0, 256.0).max(seconds / 2.0);
    (0..LAST_RULE).find(|rule| !is_saved || f64::from(1 << rule) >= wanted).unwrap_or(LAST_RULE)
}

/// A search, laid out for one puzzle.
pub(crate) trait Search: Send + Sync {
    /// About so many pieces of a branch as are `wanted`.
    fn pieces(&self, branch: Branch, wanted: usize) -> Pieces<'_>;

    /// It counts those pieces, and times the whole puzzle.
    fn counter<'a>(&'a self, simd: Simd, stop: &'a Stop) -> Box<dyn Counter + 'a>;

    fn is_tiny(&self) -> bool {
        false
    }
}

type LayOut = dyn Fn(&Form) -> Box<dyn Search> + Send + Sync;

pub(crate) struct BranchPlan {
    form: Arc<Form>,
    rule: u32,
    /// How many of the form's symmetries it uses: all, or only the identity.
    symmetries: usize,
    lay_out: Box<LayOut>,
    /// These are made when they are first needed. The other way searches the puzzle with its squares in shuffled places.
    tree: OnceLock<Tree>,
    places: OnceLock<Vec<usize>>,
    ways: [OnceLock<Box<dyn Search>>; 2],
    heat: Heat,
}

impl BranchPlan {
    pub fn boxed(
        form: &Arc<Form>,
        rule: u32,
        uses_symmetry: bool,
        lay_out: impl Fn(&Form) -> Box<dyn Search> + Send + Sync + 'static,
    ) -> Option<Box<dyn Plan>> {
        let (symmetries, (tree, places, ways)) =
            (if uses_symmetry { form.symmetries.len() } else { 1 }, Default::default());
        let (form, lay_out, heat) = (Arc::clone(form), Box::new(lay_out), Heat::new(form));
        (rule <= LAST_RULE).then(|| Box::new(Self { form, rule, symmetries, lay_out, tree, places, ways, heat }) as _)
    }

    /// Each comes with its likely share of the unit's work.
    fn branches(&self, unit: usize) -> Vec<(Branch, f64)> {
        let (puzzle, symmetries) = (&self.form.puzzle, &self.form.symmetries[..self.symmetries]);
        let root = Branch::root(&self.form, symmetries.len());
        match self.rule {
            0 => vec![(root, 1.0)],
            rule => units::branches(self.tree.get_or_init(|| Tree::new(puzzle, symmetries)), root, rule, unit),
        }
    }

    fn places(&self) -> &[usize] {
        self.places.get_or_init(|| {
            let mut places = self.form.symmetries[0].clone();
            Rng::with_seed(1).shuffle(&mut places);
            places
        })
    }

    fn search(&self, way: Way) -> &dyn Search {
        &**self.ways[way as usize].get_or_init(|| match way {
            Way::Usual => (self.lay_out)(&self.form),
            Way::Other => (self.lay_out)(&self.form.renumbered(self.places())),
        })
    }
}

impl Plan for BranchPlan {
    fn len(&self) -> usize {
        1 << self.rule
    }

    fn rule(&self) -> u32 {
        self.rule
    }

    fn shortcuts(&self) -> Shortcuts {
        self.form.shortcuts | Shortcut::Symmetry.when(self.symmetries > 1)
    }

    fn counter<'a>(&'a self, means: Means<'a>, stop: &'a Stop) -> Result<Box<dyn Counter + 'a>> {
        Ok(Box::new(BothWays { plan: self, simd: means.simd, stop, counters: [None, None] }))
    }

    fn contents(&self, unit: usize) -> Vec<Content> {
        let content = |(branch, _): (Branch, f64)| {
            let part = self.form.part(|square| has(&branch.free, square), branch.queens);
            Content { problem: Problem::Form(Arc::new(part)), weight: 3 * u128::from(branch.weight), part: 0 }
        };
        self.branches(unit).into_iter().map(content).collect()
    }

    fn pieces(&self, unit: usize, way: Way, wanted: usize) -> Result<Pieces<'_>> {
        Ok(Box::new(self.branches(unit).into_iter().flat_map(move |(mut branch, share)| {
            if way == Way::Other {
                let moved = members(branch.free.iter().copied()).map(|square| self.places()[square]);
                branch.free = graph::set(branch.free.len(), moved);
            }
            let wanted = (wanted as f64 * share).ceil() as usize;
            self.search(way).pieces(branch, wanted).map(move |piece| piece.within(share))
        })))
    }

    fn heat(&self, way: Way) -> Result<Vec<u128>> {
        self.heat.spread(way, &self.form.symmetries[..self.symmetries])
    }

    fn scale(&self) -> Scale {
        self.form.scale
    }

    fn hash(&self, hasher: &mut Hasher) {
        for (branch, _) in (0..4).flat_map(|quarter| self.branches(self.len() / 4 * quarter)) {
            let numbers = branch.free.iter().copied().chain([branch.queens as u64, branch.weight]);
            numbers.for_each(|number| hasher.update(&number.to_le_bytes()));
        }
    }

    fn is_tiny(&self) -> bool {
        self.search(Way::Usual).is_tiny()
    }
}

struct BothWays<'a> {
    plan: &'a BranchPlan,
    simd: Simd,
    stop: &'a Stop,
    counters: [Option<Box<dyn Counter + 'a>>; 2],
}

impl BothWays<'_> {
    fn of(&mut self, way: Way) -> &mut dyn Counter {
        &mut **self.counters[way as usize].get_or_insert_with(|| self.plan.search(way).counter(self.simd, self.stop))
    }
}

impl Counter for BothWays<'_> {
    fn count(&mut self, unit: usize, way: Way, piece: &Piece) -> Result<Counted> {
        let counted = self.of(way).count(unit, way, piece)?;
        if self.plan.form.wants_heat {
            let heat = self.of(way).take_heat();
            let places = if way == Way::Other { self.plan.places() } else { &self.plan.form.symmetries[0] };
            self.plan.heat.add(way, places.iter().map(|&place| heat[place]));
        }
        Ok(counted)
    }

    fn time(&mut self, unit: usize, rng: &mut Rng) -> Result<Probe> {
        let whole = self.of(Way::Usual).time(unit, rng)?;
        Ok(Probe { seconds: whole.seconds / self.plan.len() as f64, ..whole })
    }

    fn bytes(&self) -> usize {
        self.counters.iter().flatten().map(|counter| counter.bytes()).sum()
    }
}

/// A search's cost, as the mean of probes. Each gives its estimate, and the seconds that it took by the same model. There are at
/// least the `fewest`. A few probes usually miss the largest branches, so their mean is raised.
pub(crate) fn probed_cost(budget: f64, fewest: usize, mut probe: impl FnMut(&mut Rng) -> [f64; 2]) -> f64 {
    const LEAST_SECONDS: f64 = 2e-6;
    let (mut rng, mut sum, mut spent, mut probes) = (Rng::with_seed(0), 0.0, 0.0, 0);
    while (probes < fewest || spent < budget) && sum < f64::INFINITY {
        let [seconds, took] = probe(&mut rng);
        (sum, spent, probes) = (sum + seconds, spent + took.max(LEAST_SECONDS), probes + 1);
    }
    sum / probes as f64 * (1.0 + fewest as f64 / probes as f64)
}
