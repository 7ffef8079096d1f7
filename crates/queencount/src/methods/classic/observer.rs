//! How a classic search reports its steps. An observer that ignores them compiles to nothing.

use crate::board::Square;
use crate::run::Stop;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    /// The bitmask has tested all the squares of this row at once.
    Scan(u32),
    Refuse(Square),
    Place(Square),
    Lift(Square),
}

/// What the method knows after the step.
#[derive(Clone, Copy)]
pub(crate) enum State<'a> {
    /// By row, then column: how many queens attack the square.
    Attacks(&'a [u8]),
    /// A mistaken search: whether it would refuse a square, and the solutions that it has counted.
    Flags {
        refuses: &'a dyn Fn(Square) -> bool,
        found: u64,
    },
    Arrays {
        columns: &'a [bool],
        sums: &'a [bool],
        differences: &'a [bool],
    },
    /// `compared` is how many earlier queens the square was compared with.
    Pairwise {
        columns: &'a [bool],
        compared: usize,
    },
    /// Bit `c` is column `c`. The masks are those of the row after a placed queen, else of the step's own row.
    Masks {
        columns: u64,
        rising: u64,
        falling: u64,
    },
}

pub(crate) trait Observer {
    /// `checks` is how many tests the step took.
    #[inline(always)]
    fn see(&mut self, _step: Step, _checks: usize, _state: State) {}

    /// A mistaken search is about to place a queen. Her own marks would hide what it saw on her square.
    #[inline(always)]
    fn see_before_placing(&mut self, _square: Square, _state: State) {}

    /// Makes the search unwind. Its count is then meaningless.
    fn halted(&self) -> bool;
}

impl Observer for &Stop {
    #[inline(always)]
    fn halted(&self) -> bool {
        self.is_raised()
    }
}
