//! The seam between a method and everything that runs it.
//!
//! A *plan* cuts a problem into numbered *units*. A journal keeps their values, so a plan's *rule* fixes for good which
//! solutions each unit holds. To share one unit among threads, a plan may cut it further into *pieces*, in any way that it likes.

use std::any::Any;
use std::ops::Range;

use crc32fast::Hasher;
use fastrand::Rng;

use super::problem::{Problem, Scale};
use super::residues::Residues;
use crate::base::error::Result;
use crate::base::shortcut::Shortcuts;
use crate::opencl::Device;
use crate::run::{Stop, Stopwatch};
use crate::simd::Simd;

/// A method, before it has met a board.
pub(crate) trait Approach: Sync {
    /// Refuses a problem that it cannot count. The message calls it by this `name`.
    fn check(&self, problem: &Problem, name: &str) -> Result<()>;

    /// About the seconds that one core needs, or infinity if there is no telling. It reads no clock, so that every machine makes
    /// the same choice. Finding out takes about as many seconds as its `budget`; with none, only a formula tells.
    fn cost(&self, problem: &Problem, budget: f64) -> f64;

    /// The rule for a new plan of so many `seconds`, if it has one. A plan that `is_saved` in a journal needs short units.
    fn new_rule(&self, seconds: f64, is_saved: bool) -> Option<u32>;

    /// The plan for a problem that it takes, or `None` if it knows no such rule.
    fn plan(&self, problem: &Problem, rule: u32) -> Result<Option<Box<dyn Plan>>>;

    /// The least bytes that a thread needs on a board of `n` rows, and what it usually takes; if it keeps to a limit.
    fn memory(&self, _n: usize) -> Option<[usize; 2]> {
        None
    }

    /// The least bytes that a thread needs if it drives a device, with that device's arrays.
    fn memory_with_device(&self, _n: usize) -> usize {
        0
    }

    fn uses_vectors(&self) -> bool {
        true
    }

    fn uses_devices(&self) -> bool {
        false
    }
}

pub(crate) trait Plan: Send + Sync {
    /// The number of units.
    fn len(&self) -> usize;

    /// The oldest rule that gives these units.
    fn rule(&self) -> u32;

    fn shortcuts(&self) -> Shortcuts;

    /// One thread's means to count pieces.
    fn counter<'a>(&'a self, means: Means<'a>, stop: &'a Stop) -> Result<Box<dyn Counter + 'a>>;

    /// The solutions that a unit holds, as problems that other methods can count. Only a plan that a journal takes needs this.
    fn contents(&self, _unit: usize) -> Vec<Content> {
        unreachable!("no journal holds this plan")
    }

    /// About so many pieces as are `wanted`, whose values add up to the unit's.
    fn pieces(&self, _unit: usize, _way: Way, _wanted: usize) -> Result<Pieces<'_>> {
        Ok(Box::new(std::iter::once(Piece::whole())))
    }

    /// Once every unit of a form that wants heat has been counted in this way: that of each of its squares.
    fn heat(&self, _way: Way) -> Result<Vec<u128>> {
        unreachable!("only a search is asked for heat")
    }

    /// How the problem's count follows from the solutions in its units.
    fn scale(&self) -> Scale {
        Scale::Same
    }

    /// A rough, positive measure of the unit's time.
    fn work(&self, _unit: usize) -> f64 {
        1.0
    }

    /// All the units, in a few ranges of similar ones, each with the sum of their work.
    fn strata(&self) -> Vec<(Range<usize>, f64)> {
        vec![(0..self.len(), self.len() as f64)]
    }

    /// Gives `take` each unit with its shard, from 1. It is `None` if the units are simply dealt in turn.
    fn deal(&self, _shards: u32, _take: &mut dyn FnMut(usize, u32) -> Result<()>) -> Option<Result<()>> {
        None
    }

    /// Adds a sample of what defines the units, so that a journal notices if a rule has changed.
    fn hash(&self, _hasher: &mut Hasher) {}

    /// Whether the whole count surely takes less time than starting a thread.
    fn is_tiny(&self) -> bool {
        false
    }

    /// How long an estimate may sample, if that is not the usual time.
    fn sampling_seconds(&self) -> Option<f64> {
        None
    }
}

pub(crate) trait Counter {
    fn count(&mut self, unit: usize, way: Way, piece: &Piece) -> Result<Counted>;

    /// An unbiased guess at the unit's seconds, from running a random part of it. Unless told, it runs all of it.
    fn time(&mut self, unit: usize, _: &mut Rng) -> Result<Probe> {
        Stopwatch::start().time(|| self.count(unit, Way::Usual, &Piece::whole())).map(Probe::alive)
    }

    /// The heat that a search has gathered since it was last asked.
    fn take_heat(&mut self) -> Vec<u128> {
        Vec::new()
    }

    /// About the most memory that counting would need, by the units that it has met.
    fn bytes(&self) -> usize {
        0
    }
}

/// What one thread may use.
#[derive(Clone, Copy)]
pub(crate) struct Means<'a> {
    pub simd: Simd,
    pub bytes: usize,
    pub device: Option<&'a Device>,
}

/// A double check counts a unit both ways. The other way shares no table and no order of steps with the usual one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Way {
    Usual,
    Other,
}

pub(crate) struct Piece {
    /// Its likely share of the unit's time.
    pub share: f64,
    start: Box<dyn Any + Send>,
}

pub(crate) type Pieces<'a> = Box<dyn Iterator<Item = Piece> + Send + 'a>;

impl Piece {
    /// The `start` is whatever tells the plan's counter where the piece lies.
    pub fn new(start: impl Any + Send, share: f64) -> Self {
        Self { share, start: Box::new(start) }
    }

    pub fn whole() -> Self {
        Self::new((), 1.0)
    }

    /// The same piece, where what it was cut from is itself only a `share` of the unit.
    pub fn within(self, share: f64) -> Self {
        Self { share: self.share * share, ..self }
    }

    pub fn start<T: Any>(&self) -> &T {
        self.start.downcast_ref().expect("a counter gets only its own plan's pieces")
    }
}

/// What counting a unit or a piece gives.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Counted {
    /// Three times its share of the count, since the join and stars give some solutions a weight in thirds.
    pub value: u128,
    /// Only a unit of stars has parts.
    pub residues: Option<Residues>,
}

impl Counted {
    pub fn of_solutions(solutions: u128) -> Self {
        Self { value: 3 * solutions, residues: None }
    }

    pub fn of_jobs(values: &[u128]) -> Self {
        Self { value: values.iter().sum(), residues: Some(Residues::of_jobs(values)) }
    }

    pub fn add(&mut self, more: Self) {
        self.value += more.value;
        self.residues = self.residues.into_iter().chain(more.residues).reduce(Residues::plus);
    }
}

/// Some of a unit's solutions. Each adds the `weight` to the value of the unit, and of its `part`.
pub(crate) struct Content {
    pub problem: Problem,
    pub weight: u128,
    pub part: usize,
}

/// One random way down a search's tree, as in Knuth's estimate of its size.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    /// Its estimate of the whole search.
    pub seconds: f64,
    /// Whether it met a dead end on the way down. It has then seen nothing of what the tree holds further down.
    pub has_died: bool,
}

impl Probe {
    pub fn alive(seconds: f64) -> Self {
        Self { seconds, has_died: false }
    }
}
