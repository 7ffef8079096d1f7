//! A square, and the lines on which two squares meet.

use std::fmt;

/// A square of the board. Its fields count from 0, rows from the top; it displays from 1, as people count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The row, from 0.
    pub row: u32,
    /// The column, from 0.
    pub column: u32,
}

impl Square {
    /// The square in this row and column, both from 0.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// Numbers the rising diagonals from 0 to 2n - 2.
    pub(crate) fn sum(self) -> usize {
        self.row as usize + self.column as usize
    }

    /// Numbers the falling diagonals from 0 to 2n - 2.
    pub(crate) fn difference(self, n: usize) -> usize {
        self.row as usize + n - 1 - self.column as usize
    }

    /// The line along which queens on the two squares would attack each other.
    pub(crate) fn line_to(self, other: Self) -> Option<Line> {
        if self.row == other.row {
            Some(Line::Row)
        } else if self.column == other.column {
            Some(Line::Column)
        } else if self.sum() == other.sum() {
            Some(Line::Rising)
        } else if self.row.abs_diff(other.row) == self.column.abs_diff(other.column) {
            Some(Line::Falling)
        } else {
            None
        }
    }
}

impl From<(u32, u32)> for Square {
    fn from((row, column): (u32, u32)) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", u64::from(self.row) + 1, u64::from(self.column) + 1)
    }
}

/// A line along which a queen attacks.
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
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Rising => "/ diagonal",
            Self::Falling => "\\ diagonal",
        })
    }
}
