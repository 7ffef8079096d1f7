//! Theorems that rule out every solution of a board, whatever is given or blocked.
//!
//! Those for a torus add up the queens' rows, columns and diagonals, and the squares of these, modulo the side. N queens use
//! each number once, so the sums are known, and they disagree.

use std::fmt;

use super::{Board, Line, Piece, Turn};

/// Why a board has no solution. It displays as a sentence that names the theorem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theorem {
    /// There are more queens than lines of one kind: so many queens, and so many of these lines.
    Pigeonhole(usize, usize, Line),
    /// N queens fit on a torus of side N only if N shares no factor with 6.
    Polya,
    /// N semiqueens fit on a torus of side N only if N is odd.
    Euler,
    /// At most N - 2 queens fit on a torus whose side N is a multiple of 3 or 4.
    Monsky,
    /// This turn moves queens in orbits of two or four, but for one at the centre, and so many queens are no such sum.
    Orbits(usize, Turn),
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pigeonhole(queens, lines, line) => {
                write!(f, "by the pigeonhole principle: the {line}s hold at most {lines} of the {queens} queens")
            }
            Self::Polya => f.write_str("by Pólya's theorem: N queens fit on a torus only if N shares no factor with 6"),
            Self::Orbits(queens, turn) => {
                write!(
                    f,
                    "by counting orbits: a {turn} moves queens in sets of {}, which cannot make {queens}",
                    turn.group().len()
                )
            }
            Self::Euler => f.write_str("by Euler's theorem: N semiqueens fit on a torus only if N is odd"),
            Self::Monsky => {
                f.write_str("by Monsky's theorem: at most N - 2 queens fit on a torus if N is a multiple of 3 or 4")
            }
        }
    }
}

impl Board {
    /// A theorem by which the board has no solution.
    pub fn theorem(&self) -> Option<Theorem> {
        if self.is_plain() {
            return None;
        }
        let (n, queens) = (self.size(), self.queens_wanted());
        let kinds = self.rules.long_lines().iter().map(|&line| (self.lines_of(line).len(), line));
        if let Some((lines, line)) = kinds.min_by_key(|kind| kind.0).filter(|kind| kind.0 < queens) {
            return Some(Theorem::Pigeonhole(queens, lines, line));
        } else if let Some(turn) = self.turn().filter(|turn| queens % turn.group().len() > n * self.width() % 2) {
            return Some(Theorem::Orbits(queens, turn));
        } else if !self.is_torus() || !self.pawns().is_empty() || self.has_regions() || queens == 0 {
            return None;
        }
        match (self.piece(), n - queens) {
            (Piece::Semiqueen, spare) => (spare == 0 && n % 2 == 0).then_some(Theorem::Euler),
            (_, 0) => (n % 2 == 0 || n % 3 == 0).then_some(Theorem::Polya),
            (_, spare) => (spare == 1 && (n % 3 == 0 || n % 4 == 0)).then_some(Theorem::Monsky),
        }
    }
}
