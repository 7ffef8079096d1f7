//! What the given queens leave of a plain board: the part that a search still has to fill.

use super::{Board, Plain, Rules, Square, Symmetry};
use crate::base::bits::BitSet;

/// Some rows and columns of a board, and the squares among them that may take a queen.
///
/// Searches index it by position in `rows` and `columns`. Lines go by the real coordinates.
#[derive(Clone)]
pub(crate) struct Open {
    pub rules: Rules,
    /// The rows of the whole board.
    pub n: usize,
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
    free: Vec<BitSet>,
}

impl Open {
    /// Only the rows and columns with no given queen. The given queens must be at peace.
    pub fn shrunk(board: &Board) -> Self {
        assert!(board.is_plain(), "only a plain board is square");
        let taken = board.taken();
        Self::of(&board.rules, taken.open_lines(), |_, _, square| !taken.attacks(square) && !board.is_blocked(square))
    }

    /// Every row and column. A given queen's square is free unless another attacks it, and nothing else in her row is.
    pub fn whole(board: Plain) -> Self {
        let lines = [(); 2].map(|()| (0..board.size() as u32).collect());
        let spares = |&queen: &Square, square| queen == square || board.rules.line_between(queen, square).is_none();
        Self::of(&board.rules, lines, |_, _, square| {
            board.queens().iter().all(|queen| spares(queen, square)) && !board.is_blocked(square)
        })
    }

    fn of(rules: &Rules, [rows, columns]: [Vec<u32>; 2], is_free: impl Fn(usize, usize, Square) -> bool) -> Self {
        let mut free = vec![BitSet::new(columns.len()); rows.len()];
        for (i, &row) in rows.iter().enumerate() {
            for (j, &column) in columns.iter().enumerate() {
                if is_free(i, j, Square::new(row, column)) {
                    free[i].insert(j);
                }
            }
        }
        Self { rules: rules.clone(), n: rules.rows, rows, columns, free }
    }

    pub fn size(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn square(&self, i: usize, j: usize) -> Square {
        Square::new(self.rows[i], self.columns[j])
    }

    #[inline]
    pub fn is_free(&self, i: usize, j: usize) -> bool {
        self.free[i].contains(j)
    }

    /// The free squares of a row, among the first 64 columns.
    #[inline]
    pub fn mask(&self, i: usize) -> u64 {
        self.free[i].words()[0]
    }

    /// What is left once a queen stands at (i, j).
    pub fn after(&self, i: usize, j: usize) -> Self {
        let (queen, mut rows, mut columns) = (self.square(i, j), self.rows.clone(), self.columns.clone());
        rows.remove(i);
        columns.remove(j);
        Self::of(&self.rules, [rows, columns], |row, column, square| {
            self.is_free(row + usize::from(row >= i), column + usize::from(column >= j))
                && self.rules.line_between(queen, square).is_none()
        })
    }

    /// Its image, a half turn round and with rows for columns.
    pub fn turned(&self) -> Self {
        let (last, size) = (self.n.saturating_sub(1) as u32, self.size());
        let lines = [&self.columns, &self.rows].map(|lines| lines.iter().rev().map(|line| last - line).collect());
        Self::of(&self.rules, lines, |i, j, _| self.is_free(size - 1 - j, size - 1 - i))
    }

    pub fn free_squares(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.size())
            .flat_map(move |i| (0..self.columns.len()).map(move |j| (i, j)))
            .filter(|&(i, j)| self.is_free(i, j))
    }

    /// Whether every square is free.
    pub fn is_empty(&self) -> bool {
        self.free_squares().count() == self.n * self.n
    }

    /// Leaves row `i` no free square but the one in column `j`.
    pub fn pin(&mut self, i: usize, j: usize) {
        (0..self.size()).filter(|&other| other != j).for_each(|other| self.free[i].remove(other));
    }

    /// Whether the symmetry maps the free squares of a whole board onto themselves.
    pub fn keeps(&self, symmetry: Symmetry) -> bool {
        self.size() == self.n
            && self.free_squares().all(|(i, j)| {
                let image = symmetry.apply(self.square(i, j), self.n);
                self.is_free(image.row as usize, image.column as usize)
            })
    }
}
