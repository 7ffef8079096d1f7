//! A board as a model for another solver.

mod dimacs;
mod minizinc;

use std::io::{self, Write};

pub(crate) use dimacs::variable;

use crate::base::error::{Error, Result};
use crate::base::named::named_enum;
use crate::board::{Board, Puzzle};
use crate::run::require_memory;

const MAX_EXPORT_ROWS: usize = 1000;

named_enum! {
    /// A solver's language.
    pub enum Solver as "solver" {
        /// CNF. The square in row r and column c, from 1, is variable (r - 1) * N + c, where N is the number of columns.
        Dimacs = "dimacs",
        /// A MiniZinc model, which prints each row's column, from 1; or for a relative, the queens' squares.
        Minizinc = "minizinc",
    }
}

/// A board of at most 1,000 open rows, ready to be written for another solver.
///
/// ```
/// use queencount::export::{Export, Solver};
/// use queencount::Board;
///
/// let mut text = Vec::new();
/// Export::new(&Board::new(4)?, Solver::Dimacs)?.write_to(&mut text)?;
/// assert!(String::from_utf8(text)?.contains("p cnf 16 "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Export<'a> {
    board: &'a Board,
    solver: Solver,
}

impl<'a> Export<'a> {
    /// Checks the limits.
    pub fn new(board: &'a Board, solver: Solver) -> Result<Self> {
        board.check_sides()?;
        let open_rows = board.open_rows();
        if open_rows > MAX_EXPORT_ROWS {
            return Err(Error::Limit(format!(
                "an export takes at most {MAX_EXPORT_ROWS} open rows, and this board has {open_rows}"
            )));
        }
        // Solvers read variables as 32-bit numbers, and the ladders need four for each open square.
        if solver == Solver::Dimacs && (board.size() as u64).pow(2) + 4 * (open_rows as u64).pow(2) > i32::MAX as u64 {
            return Err(Error::Limit(format!(
                "N={} needs variables past 2^31, the limit of DIMACS solvers",
                board.size()
            )));
        }
        require_memory(if solver == Solver::Dimacs { Puzzle::likely_bytes(board) } else { 0 })?;
        Ok(Self { board, solver })
    }

    /// Writes the model.
    pub fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        match self.solver {
            Solver::Dimacs => dimacs::write(self.board, out),
            Solver::Minizinc if self.board.is_plain() => minizinc::by_rows(self.board, out),
            Solver::Minizinc => minizinc::by_squares(self.board, out),
        }
    }
}
