//! The one model: `rules` that say what attacks what, and a board's given queens and blocked squares.
//!
//! `family` and `turn` change the rules. `puzzle` spells out what the given queens leave, as squares and lines, and `fold`
//! shrinks that under a turn. `plain` is the gate before the methods that know more than the rules tell them, and `open` is
//! their view of a board.

mod family;
mod fault;
mod fold;
mod lines;
mod naming;
mod open;
mod piece;
mod placement;
mod plain;
mod puzzle;
mod rules;
mod square;
mod symmetry;
mod taken;
mod theorem;
mod turn;

pub use fault::Fault;
pub(crate) use fault::add_queen;
pub(crate) use lines::{Lines, counted};
pub use naming::Naming;
pub(crate) use open::Open;
pub use piece::{Line, Piece};
pub use placement::Placement;
pub(crate) use placement::{OFF_BOARD, OPEN};
pub(crate) use plain::Plain;
pub(crate) use puzzle::Puzzle;
pub(crate) use rules::{MAX_SIDE, Rules, WIDEST, plain_lines};
pub use square::Square;
pub(crate) use symmetry::Symmetry;
pub(crate) use taken::Taken;
pub use theorem::Theorem;
pub use turn::Turn;

use crate::base::error::{Error, Result};

/// The largest board of all.
pub(crate) const MAX_SIZE: usize = 100_000_000;

/// A size, given queens and blocked squares, for plain queens or one of their [relatives](Self::rectangle).
///
/// Its memory follows what is given and blocked, never the area. Given queens may attack each other; such a board
/// has no solution.
///
/// ```
/// use queencount::Board;
///
/// let board = Board::new(8)?.with_queens([(0, 0)])?.with_blocked([(1, 4), (1, 5)])?;
/// assert_eq!(board.queens().len(), 1);
/// assert!(board.is_blocked((1, 4)));
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Board {
    pub(crate) rules: Rules,
    // Each list is sorted and has no repeats.
    queens: Vec<Square>,
    blocked: Vec<Square>,
    blocked_sums: Vec<usize>,
    blocked_differences: Vec<usize>,
    naming: Naming,
}

impl Board {
    /// An empty board of `size` rows and columns, up to 100,000,000.
    pub fn new(size: usize) -> Result<Self> {
        if size > MAX_SIZE {
            return Err(Error::Limit(format!("a size of {size} is past the limit of {MAX_SIZE}")));
        }
        Ok(Self { rules: Rules::plain(size), ..Self::default() })
    }

    /// Adds given queens, as squares or (row, column) pairs that count from 0.
    pub fn with_queens(mut self, squares: impl IntoIterator<Item = impl Into<Square>>) -> Result<Self> {
        add_squares(&mut self.queens, squares, &self.rules)?;
        Ok(self)
    }

    /// Adds blocked squares, as squares or (row, column) pairs that count from 0.
    pub fn with_blocked(mut self, squares: impl IntoIterator<Item = impl Into<Square>>) -> Result<Self> {
        add_squares(&mut self.blocked, squares, &self.rules)?;
        Ok(self)
    }

    /// Blocks whole diagonals, numbered as by [`Square::sum`] and [`Square::difference`].
    pub(crate) fn with_blocked_diagonals(mut self, sums: Vec<usize>, differences: Vec<usize>) -> Self {
        merge(&mut self.blocked_sums, sums);
        merge(&mut self.blocked_differences, differences);
        self
    }

    /// Says that the board was given in chess squares, so that its reasons can be too.
    pub fn with_chess_names(self) -> Self {
        Self { naming: Naming::of_sides(self.size(), self.width()), ..self }
    }

    /// How it was given, for [`Fault::describe`] and [`NoSolution::describe`](crate::NoSolution::describe).
    pub fn naming(&self) -> Naming {
        self.naming
    }

    /// The number of rows, which on a square board is that of the columns too.
    pub fn size(&self) -> usize {
        self.rules.rows
    }

    /// The given queens, in reading order.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// Whether this square of the board is blocked.
    #[inline]
    pub fn is_blocked(&self, square: impl Into<Square>) -> bool {
        let square = square.into();
        self.has_blocks()
            && self.rules.holds(square)
            && (self.blocked.binary_search(&square).is_ok()
                || self.blocked_sums.binary_search(&square.sum()).is_ok()
                || self.blocked_differences.binary_search(&square.difference(self.rules.columns)).is_ok())
    }

    /// How many squares are blocked.
    pub fn blocked_count(&self) -> usize {
        self.blocked_in_order().len()
    }

    /// Whether the board has no given queen and no blocked square.
    pub fn is_empty(&self) -> bool {
        self.queens.is_empty() && !self.has_blocks()
    }

    #[inline]
    pub(crate) fn has_blocks(&self) -> bool {
        !(self.blocked.is_empty() && self.blocked_sums.is_empty() && self.blocked_differences.is_empty())
    }

    pub(crate) fn has_queen(&self, square: Square) -> bool {
        self.queens.binary_search(&square).is_ok()
    }

    /// The lines on which the given queens stand.
    pub(crate) fn taken(&self) -> Taken {
        Taken::new(self.rules.clone(), &self.queens)
    }

    /// The number of rows with no given queen.
    pub(crate) fn open_rows(&self) -> usize {
        self.size() - self.queens.chunk_by(|a, b| a.row == b.row).count()
    }

    /// The same blocked squares, with other queens, which must be in order.
    pub(crate) fn with_only_queens(&self, queens: Vec<Square>) -> Self {
        Self { queens, ..self.clone() }
    }

    /// The given queens and these others, in reading order.
    pub(crate) fn completed(&self, others: impl IntoIterator<Item = Square>) -> Vec<Square> {
        let mut queens = self.queens.clone();
        merge(&mut queens, others);
        queens
    }

    /// On a board that [fills its rows](Self::fills_rows): each row's column, from the given queens and these others.
    pub(crate) fn columns_with(&self, others: impl IntoIterator<Item = Square>) -> Vec<u32> {
        let mut columns = vec![0; self.size()];
        self.queens.iter().copied().chain(others).for_each(|queen| columns[queen.row as usize] = queen.column);
        columns
    }

    /// The blocked diagonals by sum and by difference, if nothing else is blocked.
    pub(crate) fn blocked_diagonals(&self) -> Option<[&[usize]; 2]> {
        self.blocked.is_empty().then_some([&self.blocked_sums, &self.blocked_differences])
    }

    /// Every blocked square, some perhaps more than once.
    pub(crate) fn blocked_squares(&self) -> impl Iterator<Item = Square> {
        let n = self.size();
        let rising = move |&sum: &usize| {
            (sum.saturating_sub(n - 1)..=sum.min(n - 1)).map(move |row| Square::new(row as u32, (sum - row) as u32))
        };
        let falling = self.blocked_differences.iter().flat_map(rising).map(move |s| Symmetry::MIRROR.apply(s, n));
        self.blocked.iter().copied().chain(self.blocked_sums.iter().flat_map(rising)).chain(falling)
    }

    /// The blocked squares, each once, in reading order.
    pub(crate) fn blocked_in_order(&self) -> Vec<Square> {
        let mut squares: Vec<_> = self.blocked_squares().collect();
        squares.sort_unstable();
        squares.dedup();
        squares
    }

    /// The symmetries that map given queens to given queens, and blocked squares to blocked squares.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let keeps = |&symmetry: &Symmetry| {
            self.queens.iter().all(|&queen| self.has_queen(self.rules.image(queen, symmetry)))
                && self.blocked_squares().all(|square| self.is_blocked(self.rules.image(square, symmetry)))
        };
        self.rules.symmetries().filter(keeps).collect()
    }
}

/// Boards are equal when they have the same rules, given queens and blocked squares, however those were stated.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let within = |a: &Self, b: &Self| a.blocked_squares().all(|square| b.is_blocked(square));
        self.rules == other.rules && self.queens == other.queens && within(self, other) && within(other, self)
    }
}

impl Eq for Board {}

/// Under a turn, their images are added too.
fn add_squares(list: &mut Vec<Square>, more: impl IntoIterator<Item = impl Into<Square>>, rules: &Rules) -> Result<()> {
    merge(list, more.into_iter().map(Into::into));
    match list.iter().find(|&&square| !rules.holds(square)) {
        Some(square) => {
            Err(Error::Invalid(format!("the square {square} is off the {} by {} board", rules.rows, rules.columns)))
        }
        None if rules.fixed_by.is_none() => Ok(()),
        None => {
            merge(list, list.clone().into_iter().flat_map(|square| rules.orbit(square)));
            Ok(())
        }
    }
}

fn merge<T: Ord>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    list.extend(more);
    list.sort_unstable();
    list.dedup();
}
