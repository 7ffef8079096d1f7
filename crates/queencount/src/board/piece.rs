//! The pieces, and the ways in which they attack.

use std::fmt;

use crate::base::named::named_enum;

named_enum! {
    /// What stands on the board. Whichever it is, the manual calls it a queen.
    #[derive(Default)]
    pub enum Piece as "piece" {
        /// It moves along rows, columns and both diagonals.
        #[default]
        Queen = "queen",
        /// It also moves as a knight.
        Superqueen = "superqueen",
        /// It has no `\` diagonal.
        Semiqueen = "semiqueen",
    }
}

/// A kind of line, along which a queen attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A diagonal like `/`, on which row + column is constant.
    Rising,
    /// A diagonal like `\`, on which row - column is constant.
    Falling,
    /// A region of a region puzzle.
    Region,
    /// The two ends of a knight's move.
    Knight,
    /// Two squares that touch at a corner, in a region puzzle.
    Corner,
}

impl Line {
    /// The steps down and across from one of its squares to the next.
    pub(crate) fn steps(self) -> &'static [[i64; 2]] {
        match self {
            Self::Row => &[[0, 1]],
            Self::Column => &[[1, 0]],
            Self::Rising => &[[1, -1]],
            Self::Falling => &[[1, 1]],
            Self::Region => &[],
            Self::Knight => &[[1, -2], [1, 2], [2, -1], [2, 1]],
            Self::Corner => &[[1, -1], [1, 1]],
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["row", "column", "/ diagonal", "\\ diagonal", "region", "knight's move", "corner"][*self as usize])
    }
}
