//! A board's free squares, as a table.

use super::moves::{Moves, Step, minus};
use crate::board::Board;

#[derive(Clone)]
pub(super) struct Grid {
    /// The rows and the columns.
    pub sides: Step,
    /// In reading order.
    pub is_free: Vec<bool>,
    /// Still to be placed.
    pub queens: usize,
    pub moves: Moves,
}

impl Grid {
    /// It has no more rows than columns.
    pub fn new(board: &Board) -> Self {
        let (sides, is_open) = ([board.size() as i32, board.width() as i32], board.conflict().is_none());
        let queens = super::queens_left(board).max(usize::from(!is_open));
        let is_free = vec![is_open; board.size() * board.width()];
        let mut grid = Self { sides, is_free, queens, moves: Moves::new(&board.rules) };
        board.blocked_squares().for_each(|square| grid.is_free[board.rules.index(square)] = false);
        board.queens().iter().for_each(|queen| grid.strike([queen.row as i32, queen.column as i32]));
        if sides[0] > sides[1] { grid.transposed() } else { grid }
    }

    pub fn squares(&self) -> impl Iterator<Item = Step> + use<> {
        let [rows, columns] = self.sides;
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column]))
    }

    /// A square's place in reading order, if it is on the board.
    #[inline]
    pub fn place(&self, [row, column]: Step) -> Option<usize> {
        let is_on = (0..self.sides[0]).contains(&row) && (0..self.sides[1]).contains(&column);
        is_on.then_some((row * self.sides[1] + column) as usize)
    }

    pub fn free_count(&self) -> usize {
        self.is_free.iter().filter(|&&is_free| is_free).count()
    }

    /// Takes away the squares that a queen here attacks, and her own.
    pub fn strike(&mut self, queen: Step) {
        let steps = Vec::from_iter(self.moves.forwards(self.sides[0].max(self.sides[1])));
        for step in steps.into_iter().flat_map(|step| [step, minus([0, 0], step)]).chain([[0, 0]]) {
            if let Some(place) = self.place(minus(queen, step)) {
                self.is_free[place] = false;
            }
        }
    }

    pub fn transposed(&self) -> Self {
        let mut image = Self { sides: [self.sides[1], self.sides[0]], ..self.clone() };
        let is_free = |[row, column]: Step| self.place([column, row]).is_some_and(|place| self.is_free[place]);
        image.is_free = image.squares().map(is_free).collect();
        image
    }

    pub fn half_turned(&self) -> Self {
        Self { is_free: self.is_free.iter().copied().rev().collect(), ..self.clone() }
    }

    /// Each row as so many words, with a bit for each free square.
    pub fn bits(&self, words: usize) -> Vec<u64> {
        let mut bits = vec![0; self.sides[0] as usize * words];
        for ([row, column], &is_free) in self.squares().zip(&self.is_free) {
            bits[row as usize * words + column as usize / 64] |= u64::from(is_free) << (column % 64);
        }
        bits
    }
}
