//! Where a quarter's squares lie among its colour's diagonals.
//!
//! A colour has at most 32 diagonals each way. A placement is held as the two masks of those that it leaves free. In
//! both, a step to the quarter's next column is a step to the next bit, so a shift lines a mask up with any row.

use crate::base::bits::ones;
use crate::board::Open;
use crate::methods::colours::lines::moment;
use crate::methods::plan::Way;

/// One row of a quarter. Its square in the quarter's column `c` is on the diagonals `up + c` and `down + c`.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub up: u32,
    pub down: u32,
    /// The columns whose squares are not blocked.
    pub free: u32,
}

/// The quarter of a colour that lies on even columns, or on odd ones.
#[derive(Clone, Copy)]
pub(super) struct Quarter<'a> {
    pub board: &'a Open,
    pub white: bool,
    pub column_parity: usize,
    /// Any way but the usual one counts the board upside down.
    pub way: Way,
}

impl Quarter<'_> {
    pub fn row_parity(&self) -> usize {
        self.column_parity ^ usize::from(self.white)
    }

    pub fn row(&self, index: usize) -> Row {
        let (row, parity) = (2 * index + self.row_parity(), self.column_parity);
        // Columns past the board's edge are free, as a window may reach them.
        let blocked = ones(!self.board.mask(row)).take_while(|&column| column < self.board.n);
        let blocked: u32 = blocked.filter(|column| column % 2 == parity).map(|column| 1 << (column / 2)).sum();
        let row = if self.way == Way::Usual { row } else { self.board.n - 1 - row };
        Row { up: (row + parity) as u32 / 2, down: (31 + parity - row) as u32 / 2, free: !blocked }
    }

    /// The inner rows come first. They have the fewest safe squares, and so keep a search narrow.
    pub fn rows(&self, set: u16) -> Vec<Row> {
        let mut indices: Vec<usize> = ones(set).collect();
        indices.sort_by_key(|&index| moment(self.board.n, self.row_parity(), 1 << index));
        indices.into_iter().map(|index| self.row(index)).collect()
    }
}
