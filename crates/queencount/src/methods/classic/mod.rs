//! The classic methods, which place a queen on each row in turn. They are written to be read, and differ only in how they tell
//! that a square is attacked. Each reports its steps to an `observer`, which is how a lesson shows them.
//!
//! A count is one unit, and each of its pieces is the board with its first rows pinned.

mod arrays;
mod bitmask;
mod board;
pub(crate) mod observer;
mod pairwise;

use std::sync::Arc;

use fastrand::Rng;
use observer::Observer;

use super::plan::{Approach, Counted, Counter, Means, Piece, Pieces, Plan, Probe, Way};
use super::problem::Problem;
use crate::base::bits::{low_bits, ones};
use crate::base::error::Result;
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::board::{Board, Open, Symmetry};
use crate::run::{Stop, Stopwatch};

/// A piece leaves at most this many rows to search, so that even a hopeless count soon knows its pace.
const PIECE_ROWS: usize = 13;

/// Up to this size, three masks count a board in less time than it takes to start a thread or to compare the other methods.
const TINY: usize = 10;

/// The only rule, which no journal takes.
const UNSAVED: u32 = 0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Classic {
    Board,
    Arrays,
    Pairwise,
    Bitmask,
}

impl Classic {
    pub fn search(self, open: &Open, observer: &mut impl Observer) -> u64 {
        match self {
            Self::Board => board::count(open, observer),
            Self::Arrays => arrays::count(open, observer),
            Self::Pairwise => pairwise::count(open, observer),
            Self::Bitmask => bitmask::count(open, observer),
        }
    }

    fn is_tiny(self, n: usize) -> bool {
        self == Self::Bitmask && n <= TINY
    }
}

impl Approach for Classic {
    fn check(&self, problem: &Problem, name: &str) -> Result<()> {
        problem.plain(name).map(drop)
    }

    fn cost(&self, problem: &Problem, _: f64) -> f64 {
        if problem.board().is_some_and(|board| self.is_tiny(board.size())) { 0.0 } else { f64::INFINITY }
    }

    fn new_rule(&self, _: f64, is_saved: bool) -> Option<u32> {
        (!is_saved).then_some(UNSAVED)
    }

    fn plan(&self, problem: &Problem, rule: u32) -> Result<Option<Box<dyn Plan>>> {
        let board = problem.plain("classic")?;
        let open = match board.size() {
            _ if rule != UNSAVED => return Ok(None),
            _ if board.conflict().is_some() => Open::shrunk(&Board::new(1)?.with_blocked([(0, 0)])?),
            // The three masks slide along real columns, so they take the whole board while it fits a word.
            ..=64 if *self == Self::Bitmask => Open::whole(board),
            _ => Open::shrunk(&board),
        };
        let is_mirrored = *self == Self::Bitmask && open.n > 1 && open.keeps(Symmetry::MIRROR);
        let least = if self.is_tiny(open.n) { usize::from(is_mirrored) } else { open.size().min(2) };
        let depth = open.size().saturating_sub(PIECE_ROWS).max(least);
        Ok(Some(Box::new(ClassicPlan { classic: *self, open, depth, is_mirrored })))
    }

    fn uses_vectors(&self) -> bool {
        false
    }
}

#[derive(Clone)]
struct ClassicPlan {
    classic: Classic,
    open: Open,
    /// The rows that a piece pins.
    depth: usize,
    /// Whether each solution with its first queen left of the centre stands for its mirror image too.
    is_mirrored: bool,
}

impl ClassicPlan {
    /// The columns for the next row, or `None` if enough are pinned.
    fn choices(&self, pinned: &[usize]) -> Option<u64> {
        let (row, open) = (pinned.len(), &self.open);
        (row < self.depth).then(|| {
            let half = if self.is_mirrored && row == 0 { low_bits(open.n.div_ceil(2)) } else { u64::MAX };
            let free = open.mask(row) & half;
            pinned.iter().enumerate().fold(free, |free, (i, &j)| free & !bitmask::attacked(open, i, j, row))
        })
    }

    fn solutions(&self, pinned: &[usize], stop: &Stop) -> Result<u128> {
        if self.choices(pinned) == Some(0) {
            return Ok(0);
        }
        let mut open = self.open.clone();
        pinned.iter().enumerate().for_each(|(row, &column)| open.pin(row, column));
        let solutions = self.classic.search(&open, &mut { stop });
        let is_doubled = self.is_mirrored && pinned[0] < open.n / 2;
        stop.check().map(|()| u128::from(solutions) << u32::from(is_doubled))
    }
}

impl Plan for ClassicPlan {
    fn len(&self) -> usize {
        1
    }

    fn rule(&self) -> u32 {
        UNSAVED
    }

    fn shortcuts(&self) -> Shortcuts {
        Shortcut::Symmetry.when(self.is_mirrored)
    }

    fn counter<'a>(&'a self, _: Means<'a>, stop: &'a Stop) -> Result<Box<dyn Counter + 'a>> {
        Ok(Box::new(Worker { plan: self, stop }))
    }

    fn pieces(&self, _: usize, way: Way, _: usize) -> Result<Pieces<'_>> {
        let plan = Arc::new(match way {
            Way::Usual => self.clone(),
            Way::Other => Self { classic: Classic::Bitmask, open: self.open.turned(), is_mirrored: false, ..*self },
        });
        let mut stack = vec![(Vec::new(), 1.0)];
        Ok(Box::new(std::iter::from_fn(move || {
            let (mut pinned, mut share) = stack.pop()?;
            while let Some(choices @ 1..) = plan.choices(&pinned) {
                share /= f64::from(choices.count_ones());
                stack.extend(ones(choices).map(|column| ([&pinned[..], &[column]].concat(), share)));
                pinned = stack.pop()?.0;
            }
            Some(Piece::new((Arc::clone(&plan), pinned), share))
        })))
    }

    fn is_tiny(&self) -> bool {
        self.classic.is_tiny(self.open.n)
    }
}

struct Worker<'a> {
    plan: &'a ClassicPlan,
    stop: &'a Stop,
}

impl Counter for Worker<'_> {
    fn count(&mut self, _: usize, _: Way, piece: &Piece) -> Result<Counted> {
        let (plan, pinned): &(Arc<ClassicPlan>, Vec<usize>) = piece.start();
        plan.solutions(pinned, self.stop).map(Counted::of_solutions)
    }

    /// Knuth's estimate: it times one random piece, and multiplies by the choices on the way to it.
    fn time(&mut self, _: usize, rng: &mut Rng) -> Result<Probe> {
        let (mut pinned, mut pieces) = (Vec::new(), 1.0);
        while let Some(choices @ 1..) = self.plan.choices(&pinned) {
            pieces *= f64::from(choices.count_ones());
            pinned.extend(ones(choices).nth(rng.usize(..choices.count_ones() as usize)));
        }
        let seconds = pieces * Stopwatch::start().time(|| self.plan.solutions(&pinned, self.stop))?;
        Ok(Probe { seconds, has_died: self.plan.choices(&pinned) == Some(0) })
    }
}
