//! Deductions: the steps by which a person solves a puzzle, each with its reason.
//!
//! They follow from the rules' lines alone, so they serve any board on which some lines need a queen each. `solver` finds
//! them, the plainest first.

mod solver;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use solver::Solver;
use solver::{Reason, Step};

use crate::base::error::{Error, Result};
use crate::base::named::named_enum;
use crate::board::{Board, Line, Lines, MAX_SIDE, Naming, Puzzle, Square};

named_enum! {
    /// What it takes to solve a puzzle.
    #[derive(PartialOrd, Ord)]
    pub enum Difficulty as "difficulty" {
        /// Lines with one free square, and lines whose free squares lie in one other line.
        Easy = "easy",
        /// Also a few lines that lie in as many others, and squares that attack all that a line has left.
        Medium = "medium",
        /// Those are not enough: a queen must be tried, and what follows from her.
        Hard = "hard",
    }
}

/// Something that holds in every solution of a board, and why. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    /// Where a queen must stand, or else where none can.
    squares: Vec<Square>,
    reason: Reason<Lines, Square>,
}

/// The plainest deduction from a board's given queens and blocked squares, on sides up to 64.
///
/// There is none if the board is solved, if it is plain to see that it has no solution, or if nothing short of a search tells more.
///
/// ```
/// let puzzle: queencount::Board = "DDDEE\nDDDEB\nADCCB\nAAACC\nAACCC".parse()?;
/// let deduction = queencount::deduce(&puzzle)?.expect("one region is narrow");
/// assert_eq!(deduction.to_string(), "the region of 2,5 lies in column 5, so no other square there can have a queen");
/// assert_eq!(deduction.ruled_out().len(), 3);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn deduce(board: &Board) -> Result<Option<Deduction>> {
    if board.size().max(board.width()) > MAX_SIDE {
        return Err(Error::Limit(format!("deductions take sides up to {MAX_SIDE}")));
    } else if board.turn().is_some() {
        return Err(Error::Invalid("deductions take no turn".into()));
    } else if board.conflict().is_some() {
        return Ok(None);
    }
    let puzzle = Puzzle::new(board);
    let Some(Step { squares, reason }) = Solver::new(&puzzle).next(Difficulty::Hard) else { return Ok(None) };
    let square = |place: u32| puzzle.squares[place as usize];
    // A line is named by a square that is still free, as that is where the player looks.
    let lines = |lines: Vec<usize>| {
        let squares = lines.iter().map(|&line| square(puzzle.lines[line][0])).collect();
        Lines::new(board, puzzle.names[lines[0]].0, squares)
    };
    let reason = match reason {
        Reason::Last(line) => Reason::Last(lines(line)),
        Reason::Within(inner, outer) => Reason::Within(lines(inner), lines(outer)),
        Reason::Empties(line, forced) => Reason::Empties(lines(line), forced.into_iter().map(square).collect()),
    };
    Ok(Some(Deduction { squares: squares.into_iter().map(square).collect(), reason }))
}

impl Deduction {
    /// The square that must have a queen, if that is what it shows.
    pub fn queen(&self) -> Option<Square> {
        matches!(self.reason, Reason::Last(_)).then(|| self.squares[0])
    }

    /// Or else the free squares that cannot have one, in reading order.
    pub fn ruled_out(&self) -> &[Square] {
        if self.queen().is_some() { &[] } else { &self.squares }
    }

    /// The lines whose need of a queen it argues from, each as its kind and a square on it.
    pub fn lines(&self) -> impl Iterator<Item = (Line, Square)> {
        let (Reason::Last(lines) | Reason::Within(lines, _) | Reason::Empties(lines, _)) = &self.reason;
        lines.each()
    }

    /// What it displays as, with squares named in this way.
    pub fn describe(&self, naming: Naming) -> String {
        let listed = |squares: &[Square], joint: &str| {
            Vec::from_iter(squares.iter().map(|&square| naming.square(square))).join(joint)
        };
        let squares = listed(&self.squares, " or ");
        match &self.reason {
            Reason::Last(line) => {
                format!("{} has one free square left, so a queen goes on {squares}", line.name(naming))
            }
            Reason::Within(inner, outer) => {
                let verb = if inner.squares.len() == 1 { "lies" } else { "lie" };
                let [inner, outer] = [inner, outer].map(|lines| lines.name(naming));
                format!("{inner} {verb} in {outer}, so no other square there can have a queen")
            }
            Reason::Empties(line, forced) => {
                let forces = match forced.is_empty() {
                    true => String::new(),
                    false => format!("force one on {}, and ", listed(forced, ", then ")),
                };
                format!("a queen on {squares} would {forces}leave {} with no free square", line.name(naming))
            }
        }
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Naming::default()))
    }
}
