//! The colour split of plain queens: what the join and stars share. `docs/algorithm.md` and `docs/units.md` define its words.
//! A *group* is a quarter's placements on one set of rows and one set of columns.

pub(crate) mod backtracker;
pub(crate) mod cells;
pub(crate) mod cover;
pub(crate) mod lines;

pub(crate) use cells::Cells;

use crate::base::error::{Error, Result};
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::board::{Open, Plain, Symmetry};

/// Refuses a board whose diagonals do not fit a word.
pub(crate) fn check_size(board: Plain) -> Result<()> {
    match (board.size(), lines::MAX_N) {
        (n, most) if n <= most => Ok(()),
        (n, most) => {
            Err(Error::Limit(format!("the join and stars count boards up to N={most}, and this one has N={n}")))
        }
    }
}

pub(crate) fn shortcuts(board: &Open) -> Shortcuts {
    Shortcut::Symmetry.when(board.n > 1 && Symmetry::all().filter(|&symmetry| board.keeps(symmetry)).count() > 1)
}

/// Compares one cell's count by a fast method with its count by backtracking.
pub(crate) fn spot_check(fast: u64, plain: u64) -> Result<()> {
    match fast == plain {
        true => Ok(()),
        false => Err(Error::SelfCheck(format!("a cell came to {fast}, but backtracking gives {plain}"))),
    }
}
