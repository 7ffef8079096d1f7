//! Queens as someone wrote them down.

use super::fault::Fault;
use super::naming::Naming;
use super::{Board, Line, MAX_SIDE, Square};

pub(crate) const OPEN: u32 = u32::MAX;
pub(crate) const OFF_BOARD: u32 = u32::MAX - 1;

/// Queens as someone wrote them down, right or wrong.
#[derive(Clone, Debug)]
pub struct Placement {
    /// By row. [`OPEN`] marks a row with no queen.
    pub(crate) columns: Vec<u32>,
    /// What the columns cannot express: a second queen in a row, or a queen on a square that the same text blocks.
    pub(crate) fault: Option<Fault>,
    pub(crate) naming: Naming,
    /// Every queen, in reading order, if they were written as squares or drawn, on a board that could be a relative's.
    pub(crate) squares: Option<Vec<Square>>,
    /// Likewise the board that they were drawn on.
    pub(crate) board: Option<Box<Board>>,
}

impl Placement {
    /// From each row's column, counting from 0. `None` is an open row.
    pub fn new(columns: impl IntoIterator<Item = impl Into<Option<u32>>>) -> Self {
        Self::of_columns(columns.into_iter().map(|column| column.into().map_or(OPEN, |c| c.min(OFF_BOARD))).collect())
    }

    /// From the queens' squares, in any order, for a board on which a row may have no queen or several.
    pub fn from_squares(squares: impl IntoIterator<Item = impl Into<Square>>) -> Self {
        let mut queens: Vec<Square> = squares.into_iter().map(Into::into).collect();
        let placement = Self::of_squares(queens.len(), &queens);
        queens.sort_unstable();
        Self { squares: Some(queens), ..placement }
    }

    pub(crate) fn of_columns(columns: Vec<u32>) -> Self {
        Self { columns, fault: None, naming: Naming::default(), squares: None, board: None }
    }

    /// A board's given queens, as drawn on it.
    pub fn of(board: &Board) -> Self {
        let (fault, naming) = (board.conflict(), board.naming());
        let drawn = (board.size() <= MAX_SIDE).then(|| Box::new(board.clone()));
        Self { fault, naming, board: drawn, ..Self::of_squares(board.size(), board.queens()) }
    }

    /// The queens may be off the board, or share a row.
    pub(crate) fn of_squares(n: usize, queens: &[Square]) -> Self {
        let mut placement = Self::of_columns(vec![OPEN; n]);
        for &queen in queens {
            let fault = match placement.columns.get_mut(queen.row as usize) {
                Some(column) if *column == OPEN => {
                    *column = queen.column;
                    continue;
                }
                Some(&mut other) if (queen.column.max(other) as usize) < n => {
                    Fault::Attack(Square::new(queen.row, other), queen, Line::Row)
                }
                Some(_) => Fault::OffBoard(queen.row),
                None if queen.row < OFF_BOARD => Fault::OffBoard(queen.row),
                // It has no row to be named by, but has left one open.
                None => continue,
            };
            placement.fault.get_or_insert(fault);
        }
        placement.squares = (n <= MAX_SIDE).then(|| queens.to_vec());
        placement.squares.iter_mut().for_each(|squares| squares.sort_unstable());
        placement
    }

    /// The queens, in reading order. Some may be off the board.
    pub fn queens(&self) -> impl Iterator<Item = Square> + Clone {
        let by_row = (0..).zip(&self.columns).filter(|&(_, &column)| column != OPEN && self.squares.is_none());
        self.squares.iter().flatten().copied().chain(by_row.map(|(row, &column)| Square::new(row, column)))
    }

    /// The board that it was drawn on, without the queens, if it was a grid of up to 64 rows.
    pub fn board(&self) -> Option<Board> {
        self.board.as_ref().map(|board| board.with_only_queens(Vec::new()))
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.columns.len()
    }

    /// How its text named squares.
    pub fn naming(&self) -> Naming {
        self.naming
    }
}

/// Placements are equal however their squares were named.
impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        self.columns == other.columns && self.fault == other.fault && self.queens().eq(other.queens())
    }
}

impl Eq for Placement {}

impl std::hash::Hash for Placement {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.size().hash(state);
        self.queens().for_each(|queen| queen.hash(state));
    }
}
