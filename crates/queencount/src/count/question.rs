//! What is asked of a board, and the totals that it takes to answer.

use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::board::{Board, MAX_SIDE, Symmetry, Theorem, Turn};
use crate::methods::colours::lines::MAX_N;
use crate::methods::problem::Problem;
use crate::run::require_memory;

/// The most open rows that a search counts or lists.
pub(crate) const MAX_OPEN_ROWS: usize = 64;

/// What can take long.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Question {
    /// [`count`](crate::count).
    Count,
    /// [`count_by_square`](crate::count_by_square).
    BySquare,
    /// [`count_by_symmetry`](crate::count_by_symmetry).
    BySymmetry,
    /// [`count_by_queens`](crate::count_by_queens).
    ByQueens,
    /// [`approximate`](crate::approximate), to this relative error.
    Approximate(f64),
}

/// A question whose answer follows from exact totals.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Asked {
    pub question: Question,
    pub is_unique: bool,
}

/// The solutions of a board that a group of its symmetries fixes; or if the group is empty, all of them.
#[derive(Clone)]
pub(crate) struct Total {
    pub board: Arc<Board>,
    pub group: Vec<Symmetry>,
}

/// Refuses a board that is past the limit of a count, and otherwise makes the copy that its totals share. By queens,
/// the limit is that of the relatives.
pub(crate) fn countable(board: &Board, question: Question) -> Result<Arc<Board>> {
    let (n, open_rows) = (board.size(), board.open_rows());
    if question != Question::ByQueens
        && board.is_plain()
        && n > MAX_N
        && (board.is_empty() || open_rows > MAX_OPEN_ROWS)
    {
        return Err(Error::Limit(format!(
            "N={n} with {open_rows} open rows is past the limit: a count takes any board to N={MAX_N}, and larger ones with \
             at most {MAX_OPEN_ROWS} open rows and blocked squares or given queens to narrow them; --approx estimates the \
             count up to N=10000"
        )));
    }
    require_memory(size_of_val(board.queens())).map(|()| Arc::new(board.clone()))
}

impl Asked {
    pub const COUNT: Self = Self { question: Question::Count, is_unique: false };

    pub fn new(question: Question, is_unique: bool) -> Result<Self> {
        match question {
            Question::Count | Question::ByQueens => Ok(Self { question, is_unique }),
            Question::BySymmetry => Ok(Self { question, is_unique: false }),
            _ => {
                Err(Error::Invalid("a count by square or by Monte Carlo has no units, and so takes no journal".into()))
            }
        }
    }

    pub fn needs_classes(self) -> bool {
        self.is_unique || self.question == Question::BySymmetry
    }

    /// The board; or by queens, the board with each number from its given ones to as many as it has lines for.
    pub fn boards(self, board: &Arc<Board>) -> Result<Vec<Arc<Board>>> {
        if self.question != Question::ByQueens {
            return Ok(vec![Arc::clone(board)]);
        }
        // This is where a board that is too large is refused.
        let bare = Board::clone(board).placing(0)?;
        let mut all = (board.queens().len()..).flat_map(|queens| bare.clone().placing(queens)).map(Arc::new);
        let first = all.next();
        Ok(first
            .into_iter()
            .chain(all.take_while(|board| !matches!(board.theorem(), Some(Theorem::Pigeonhole(..)))))
            .collect())
    }

    /// Journals depend on their order.
    pub fn totals(self, board: &Arc<Board>) -> Result<Vec<Total>> {
        let mut totals = Vec::new();
        for board in self.boards(board)? {
            let groups = if self.needs_classes() { groups(&board) } else { vec![Vec::new()] };
            totals.extend(groups.into_iter().rev().map(|group| Total { board: Arc::clone(&board), group }));
        }
        Ok(totals)
    }
}

/// Each group that may be just what fixes a solution, largest first. The last, which fixes them all, is given as empty.
pub(super) fn groups(board: &Board) -> Vec<Vec<Symmetry>> {
    let mut groups = Symmetry::subgroups(&board.symmetries());
    groups.retain(|group| board.rules.fixing().iter().all(|symmetry| group.contains(symmetry)));
    groups.last_mut().into_iter().for_each(Vec::clear);
    groups
}

impl Total {
    pub fn of(board: Arc<Board>) -> Self {
        Self { board, group: Vec::new() }
    }

    /// A turn becomes a rule of the board, as the searches have shortcuts for those.
    pub fn problem(&self, takes_shortcuts: bool) -> Result<Problem> {
        let Self { board, group } = self;
        let is_it =
            |turn: &&Turn| turn.group().len() == group.len() && group.iter().all(|one| turn.group().contains(one));
        Ok(match Turn::ALL.iter().find(is_it).filter(|_| board.size() <= MAX_SIDE) {
            Some(&turn) => Problem::new(Arc::new(Board::clone(board).fixed_by(turn)?), Vec::new(), takes_shortcuts),
            None => Problem::new(Arc::clone(board), group.clone(), takes_shortcuts),
        })
    }

    /// Inclusion and exclusion, for a plain board with only a blocked square or two: the empty board, and that with queens on
    /// each subset of those squares. The ones with an odd number of queens are subtracted. A blocked square costs a count its
    /// symmetry and saves it nothing, while a given queen saves most of its work.
    pub fn by_subtraction(&self) -> Option<Vec<Self>> {
        let board = Some(&self.board).filter(|board| board.is_plain() && board.queens().is_empty())?;
        if !self.group.is_empty() || board.size() > MAX_N || !(1..=2).contains(&board.blocked_count()) {
            return None;
        }
        let mut boards = vec![Board::new(board.size()).ok()?];
        for square in board.blocked_in_order() {
            for index in 0..boards.len() {
                boards.push(boards[index].clone().with_queens([square]).ok()?);
            }
        }
        Some(boards.into_iter().map(Arc::new).map(Self::of).collect())
    }
}
