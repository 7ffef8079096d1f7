//! An empty board of odd side under a half turn, folded: a row stands for itself and its image, and so does a column.
//!
//! The centre has a queen of her own. The other lines are numbered by their distance from it, from 1. A queen on row a and
//! column b, with her image, takes the diagonals at the distances a + b and |a - b|, and either may be the rising one. So each row
//! meets each column in two squares, unless a = b, where she would attack the centre.
//!
//! The odd lines are *half* 0, and the even ones half 1. A square is black if its row and column are of the same half.

use crate::base::bits::{low_bits, ones};

/// A placement of one colour, or one square, as a bit for each diagonal that it takes.
pub(super) type Diagonals = u64;

#[derive(Clone, Copy)]
pub(super) struct Folded {
    /// How many rows it has, and so columns.
    pub lines: usize,
}

impl Folded {
    pub fn half_len(self, half: usize) -> usize {
        (self.lines + 1 - half) / 2
    }

    /// The set of all of a half's lines.
    pub fn all(self, half: usize) -> u16 {
        low_bits(self.half_len(half)) as u16
    }
}

/// Bit j of a half's set stands for its line j, from the centre outwards.
pub(super) fn lines_of(set: u16, half: usize) -> impl Iterator<Item = usize> + Clone {
    ones(set).map(move |j| 2 * j + half + 1)
}

/// The two squares in which a row meets a column. The first has the nearer diagonal rising.
pub(super) fn squares(row: usize, column: usize) -> Option<[Diagonals; 2]> {
    // A colour's distances are all even or all odd, so each has two bits to itself: one for each direction.
    let rising = |distance: usize| 1 << ((distance - 1) & !1);
    let [near, far] = (row != column).then(|| [row.abs_diff(column), row + column].map(rising))?;
    Some([near | far << 1, near << 1 | far])
}

/// The placements of one colour on just these rows and columns that avoid the `taken` diagonals, by plain backtracking. The columns
/// are a bit each, by their numbers.
pub(super) fn backtrack(colour: usize, rows: &[usize], columns: u64, taken: Diagonals) -> u64 {
    let Some((&row, rest)) = rows.split_first() else { return 1 };
    let on = |column: usize| {
        let safe = squares(row, column).into_iter().flatten().filter(|square| square & taken == 0);
        safe.map(|square| backtrack(colour, rest, columns ^ 1 << column, taken | square)).sum::<u64>()
    };
    ones(columns).filter(|column| (row + column) % 2 == colour).map(on).sum()
}
