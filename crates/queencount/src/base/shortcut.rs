//! The shortcuts that change what a count searches. Each is right only under its condition, so a count says which it took.

use std::ops::BitOr;

use super::named::named_enum;

named_enum! {
    /// A way to search less than the whole board.
    pub enum Shortcut as "shortcut" {
        /// One branch stands for its images, if a symmetry keeps the rules and the free squares.
        Symmetry = "symmetry",
        /// One square stands for its orbit under the turn that fixes the solutions. Under a quarter turn, no row or column
        /// that still has a free square may stay empty.
        Fold = "fold",
        /// Under a quarter turn, an orbit stands for its transpose, if the two lie on just the same lines.
        Transpose = "transpose",
        /// One queen is pinned to a square of a torus, if every shift keeps the board.
        Pin = "pin",
        /// A board with a blocked square or two is the empty board, less the solutions with a queen there.
        Subtraction = "subtraction",
        /// A [`Theorem`](crate::Theorem) or a [`Shortage`](crate::Shortage) rules out every solution.
        Theorem = "theorem",
    }
}

/// A set of [`Shortcut`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shortcuts(u8);

impl Shortcut {
    /// The set of this one if it `is_taken`, and otherwise the empty set.
    pub(crate) fn when(self, is_taken: bool) -> Shortcuts {
        Shortcuts(u8::from(is_taken) << self as u8)
    }
}

impl Shortcuts {
    /// Whether it has this one.
    pub fn contains(self, shortcut: Shortcut) -> bool {
        self.0 & shortcut.when(true).0 != 0
    }

    /// Those that it has.
    pub fn iter(self) -> impl Iterator<Item = Shortcut> {
        Shortcut::ALL.iter().copied().filter(move |&shortcut| self.contains(shortcut))
    }
}

impl BitOr for Shortcuts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
