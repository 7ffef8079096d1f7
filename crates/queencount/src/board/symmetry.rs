//! The eight symmetries of a square board.

use super::Square;
use crate::base::bits::ones;

/// Swaps rows with columns if `transpose`, then reverses the rows and the columns as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub transpose: bool,
    pub flip_rows: bool,
    pub flip_columns: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self::numbered(0);
    pub const MIRROR: Self = Self::numbered(1);
    pub const HALF_TURN: Self = Self::numbered(3);
    pub const QUARTER_TURN: Self = Self::numbered(5);
    pub const TURNS: [Self; 4] = [Self::IDENTITY, Self::HALF_TURN, Self::QUARTER_TURN, Self::numbered(6)];

    const fn numbered(bits: u8) -> Self {
        Self { transpose: bits & 4 != 0, flip_rows: bits & 2 != 0, flip_columns: bits & 1 != 0 }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::numbered)
    }

    /// The groups that some of these make, largest first.
    pub fn subgroups(all: &[Self]) -> Vec<Vec<Self>> {
        // No symmetry but the identity fixes this square of a board of 4.
        const PROBE: Square = Square::new(0, 1);
        let has = |group: &[Self], square: Square| group.iter().any(|symmetry| symmetry.apply(PROBE, 4) == square);
        let is_closed =
            |group: &Vec<Self>| group.iter().all(|a| group.iter().all(|b| has(group, a.apply(b.apply(PROBE, 4), 4))));
        let subsets = (1..1u32 << all.len()).map(|subset| ones(subset).map(|index| all[index]).collect());
        let mut groups: Vec<Vec<Self>> = subsets.filter(is_closed).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }

    pub fn is_reflection(self) -> bool {
        self.transpose ^ self.flip_rows ^ self.flip_columns
    }

    pub fn apply(self, square: Square, n: usize) -> Square {
        self.apply_within(square, n, n)
    }

    /// Only a square board can be transposed.
    pub(super) fn apply_within(self, Square { row, column }: Square, rows: usize, columns: usize) -> Square {
        let (row, column) = if self.transpose { (column, row) } else { (row, column) };
        let flip = |line: u32, wanted: bool, lines: usize| if wanted { lines as u32 - 1 - line } else { line };
        Square::new(flip(row, self.flip_rows, rows), flip(column, self.flip_columns, columns))
    }
}
