//! A proof that a board has no solution, which an outside checker can verify.
//!
//! Each branch of the exact search that fails becomes a lemma: its guesses cannot all hold. Unit propagation on the
//! export's clauses and the lemmas before it shows that, so every step is RUP.

use std::io::{self, Write};

use crate::base::error::{Error, Result};
use crate::board::{Board, Puzzle, Square};
use crate::methods::fewest::{Fewest, MAX_EXACT, Reason};
use crate::questions::export::{Export, Solver, variable};
use crate::run::Watch;
use crate::run::options::Options;

/// Writes a DRAT proof, as text, that the board's DIMACS [`Export`] has no model. Give it a buffered `out`.
///
/// It searches on one thread. A board that has a solution is an [`Error::Invalid`], so ask [`solve`](crate::solve) first.
///
/// ```
/// use queencount::{Board, Options};
///
/// let mut proof = Vec::new();
/// queencount::write_proof(&Board::new(3)?, &Options::new(), &mut proof)?;
/// assert!(proof.ends_with(b"\n0\n"));
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn write_proof(board: &Board, options: &Options, out: &mut dyn Write) -> Result<()> {
    Export::new(board, Solver::Dimacs)?;
    let failed = |source: io::Error| Error::Io { path: "the proof".into(), source };
    let puzzle = board.conflict().is_none().then(|| Puzzle::new(board));
    // Otherwise the export contradicts itself outright.
    if let Some(puzzle) = puzzle.filter(|puzzle| puzzle.dead_lines().is_none()) {
        if board.open_rows() > MAX_EXACT {
            return Err(Error::Limit(format!("a proof takes at most {MAX_EXACT} open rows, not {}", puzzle.queens)));
        }
        let (mut digits, mut line) = (itoa::Buffer::new(), Vec::new());
        let mut write = |reason: Reason, guesses: &[Square]| {
            line.splice(.., if reason == Reason::Forgets { &b"d "[..] } else { &[] }.iter().copied());
            for &guess in guesses {
                line.extend(digits.format(-variable(guess, &board.rules)).bytes().chain(*b" "));
            }
            line.extend(b"0\n");
            out.write_all(&line).map_err(failed)
        };
        if !Fewest::of_large(puzzle)?.refute(&mut Watch::new(options), &mut write)? {
            return Err(Error::Invalid("the board has a solution, so there is no proof that it has none".into()));
        }
    }
    out.write_all(b"0\n").map_err(failed)
}
