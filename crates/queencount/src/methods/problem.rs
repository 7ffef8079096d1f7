//! What a method is given to count, and the shortcuts that shrink it for a search.

use std::sync::{Arc, OnceLock};

use super::colours::Cells;
use crate::base::error::{Error, Result};
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::board::{Board, Plain, Puzzle, Square, Symmetry, Turn};

pub(crate) enum Problem {
    /// A board's solutions; or, unless the `group` is empty, those that all of its symmetries fix.
    Board { board: Arc<Board>, group: Vec<Symmetry>, takes_shortcuts: bool, form: OnceLock<Arc<Form>> },
    /// What an audit finds in a unit of the join or stars.
    Cells(Cells),
    /// What it finds in a unit of a search.
    Form(Arc<Form>),
}

impl Problem {
    pub fn new(board: Arc<Board>, group: Vec<Symmetry>, takes_shortcuts: bool) -> Self {
        Self::Board { board, group, takes_shortcuts, form: OnceLock::new() }
    }

    /// In place of a board that is known to have no solution.
    pub fn ruled_out() -> Self {
        Self::Form(Arc::new(Form::of(Puzzle::hopeless()).taking(Shortcut::Theorem).tidied()))
    }

    /// The board, if all of its solutions are wanted.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::Board { board, group, .. } if group.is_empty() => Some(board),
            _ => None,
        }
    }

    /// For a method, of this `name`, that takes only whole boards of plain queens.
    pub fn plain(&self, name: &str) -> Result<Plain<'_>> {
        self.board().ok_or_else(|| refusal(name))?.plain(format_args!("the method {name}"))
    }

    /// For a search, of this `name`.
    pub fn form(&self, name: &str) -> Result<&Arc<Form>> {
        match self {
            Self::Board { board, group, takes_shortcuts, form } => {
                board.check_sides()?;
                Ok(form.get_or_init(|| Arc::new(Form::new(board, group, *takes_shortcuts).tidied())))
            }
            Self::Form(form) => Ok(form),
            Self::Cells(_) => Err(refusal(name)),
        }
    }
}

fn refusal(name: &str) -> Error {
    Error::Invalid(format!("the method {name} cannot count such units"))
}

/// The puzzle that a search counts in place of a board.
#[derive(Clone)]
pub(crate) struct Form {
    pub puzzle: Puzzle,
    /// For each symmetry of the puzzle, each square's image. The identity is first.
    pub symmetries: Vec<Vec<usize>>,
    pub scale: Scale,
    pub shortcuts: Shortcuts,
    /// Whether a square may lie on two exact lines of one kind, as under a quarter turn, which takes rows to columns.
    pub mixes_kinds: bool,
    /// Whether each row has squares of one colour only, and no diagonal has both. The colours can then be counted apart.
    pub parts_by_colour: bool,
    /// Whether a search is to gather each square's [heat](super::heat).
    pub wants_heat: bool,
}

impl Form {
    /// A puzzle as it stands.
    pub fn of(puzzle: Puzzle) -> Self {
        let (symmetries, shortcuts) = (vec![Vec::from_iter(0..puzzle.squares.len())], Shortcuts::default());
        Self {
            puzzle,
            symmetries,
            scale: Scale::Same,
            shortcuts,
            mixes_kinds: false,
            parts_by_colour: false,
            wants_heat: false,
        }
    }

    fn new(board: &Board, group: &[Symmetry], takes_shortcuts: bool) -> Self {
        let (n, queens) = (board.size(), board.queens_wanted());
        if takes_shortcuts && board.theorem().is_some() {
            return Self::of(Puzzle::hopeless()).taking(Shortcut::Theorem);
        } else if board.conflict().is_some() {
            return Self::of(Puzzle::hopeless());
        } else if !group.is_empty() {
            return Self::of(Puzzle::new(board).fixed_by(&board.rules, group));
        }
        match board.turn() {
            _ if !takes_shortcuts => Self::of(Puzzle::new(board)),
            Some(turn) => Self::folded(board, turn),
            None if board.is_empty_torus() => {
                let centre = Square::new(n as u32 / 2, n as u32 / 2);
                let scale = Scale::Pinned { queens: queens as u128, squares: (n * n) as u128 };
                Self { scale, ..Self::new(&board.with_only_queens(vec![centre]), &[], true) }.taking(Shortcut::Pin)
            }
            None => Self::with_symmetries(Puzzle::new(board), board),
        }
    }

    fn with_symmetries(puzzle: Puzzle, board: &Board) -> Self {
        Self { symmetries: puzzle.symmetries(board), ..Self::of(puzzle) }
    }

    fn folded(board: &Board, turn: Turn) -> Self {
        let puzzle = Puzzle::new(board);
        let Some(folded) = puzzle.folded(turn.group().len()) else { return Self::of(puzzle) };
        if turn == Turn::Half {
            return Self::with_symmetries(folded, board).taking(Shortcut::Fold);
        }
        let scale = Scale::Halved { queens: folded.queens as u32 };
        let form = match folded.halved().filter(|_| !folded.squares.is_empty()) {
            Some(halved) => Self { scale, ..Self::of(halved) }.taking(Shortcut::Transpose),
            None => Self::of(folded),
        };
        Self { mixes_kinds: true, ..form }.taking(Shortcut::Fold)
    }

    /// A 0 for each square, if heat is wanted.
    pub fn no_heat(&self) -> Vec<u128> {
        vec![0; if self.wants_heat { self.puzzle.squares.len() } else { 0 }]
    }

    fn taking(self, shortcut: Shortcut) -> Self {
        Self { shortcuts: self.shortcuts | shortcut.when(true), ..self }
    }

    /// With no square left, a row and a column say all that there is to say, and every search takes that.
    fn tidied(self) -> Self {
        if !self.puzzle.squares.is_empty() {
            return self;
        }
        let queens = self.puzzle.queens.min(1);
        let puzzle = Puzzle { lines: vec![vec![]; 2 * queens], exact: 2 * queens, kinds: 2, queens, ..self.puzzle };
        Self { scale: self.scale, shortcuts: self.shortcuts, ..Self::of(puzzle) }
    }

    /// So many queens on just the squares that it `keeps`.
    pub fn part(&self, keeps: impl Fn(usize) -> bool, queens: usize) -> Self {
        Self { mixes_kinds: self.mixes_kinds, ..Self::of(self.puzzle.part(keeps, queens)) }.tidied()
    }

    /// The same puzzle, with each square moved `to` another place, and the exact lines in reverse. A search of it breaks its
    /// ties otherwise, and takes other branches to stand for their images.
    pub fn renumbered(&self, to: &[usize]) -> Self {
        let (mut puzzle, mut symmetries) = (self.puzzle.clone(), self.symmetries.clone());
        for (from, &place) in to.iter().enumerate() {
            puzzle.squares[place] = self.puzzle.squares[from];
            self.puzzle.images.get(from).inspect(|&&image| puzzle.images[place] = to[image as usize] as u32);
            symmetries.iter_mut().zip(&self.symmetries).for_each(|(new, old)| new[place] = to[old[from]]);
        }
        puzzle.lines.iter_mut().flatten().for_each(|square| *square = to[*square as usize] as u32);
        puzzle.lines[..puzzle.exact].reverse();
        Self { puzzle, symmetries, ..*self }
    }
}

/// How a board's count follows from that of its form.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    Same,
    /// One of so many queens is pinned to one of so many squares.
    Pinned {
        queens: u128,
        squares: u128,
    },
    /// Each of so many queens has a choice of two squares.
    Halved {
        queens: u32,
    },
}

impl Scale {
    pub fn apply(self, count: u128) -> Result<u128> {
        match self {
            Self::Same => Ok(count),
            Self::Pinned { queens, squares } => {
                let all = count.checked_mul(squares).filter(|all| all.is_multiple_of(queens));
                all.map(|all| all / queens).ok_or_else(|| {
                    Error::SelfCheck(format!("{count} solutions through one square do not fit the torus's shifts"))
                })
            }
            Self::Halved { queens } => (0..queens).try_fold(count, |count, _| count.checked_mul(2)).ok_or_else(|| {
                Error::Limit(format!("the count is {count} times 2^{queens}, which is past the limit of 2^128 - 1"))
            }),
        }
    }
}
