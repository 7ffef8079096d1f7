//! Listing: every solution, lazily.

use crate::base::error::{Error, Result};
use crate::board::{Board, Open, Puzzle, Square, Symmetry};
use crate::count::question::MAX_OPEN_ROWS;
use crate::run::Watch;
use crate::run::options::Options;
use crate::search::ordered::Ordered;
use crate::search::scattered::Scattered;
use crate::search::shortage::Shortage;

/// Every solution of a board with at most 64 open rows, in lexicographic order, in constant memory.
///
/// A solution is each row's column, from 0. Where a row may have no queen or several, ask for their
/// [`squares`](Solutions::squares). Under [`Options::unique`], only the first of each class comes.
///
/// ```
/// use queencount::{Board, Options};
///
/// let all: Vec<Vec<u32>> = queencount::solutions(&Board::new(4)?, &Options::new())?.collect::<Result<_, _>>()?;
/// assert_eq!(all, [[1, 3, 0, 2], [2, 0, 3, 1]]);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn solutions(board: &Board, options: &Options) -> Result<Solutions> {
    board.check_sides()?;
    let open_rows = board.open_rows();
    if open_rows > MAX_OPEN_ROWS {
        return Err(Error::Limit(format!(
            "a list takes at most {MAX_OPEN_ROWS} open rows, and this board has {open_rows}"
        )));
    }
    options.thread_count()?;
    let may_have_any = board.conflict().is_none() && board.theorem().is_none() && Shortage::find(board).is_none();
    let search = may_have_any.then(|| match board.is_plain() {
        true => Lister::Plain(Box::new(Ordered::new(Open::shrunk(board), board.columns_with([])))),
        false => Lister::Relative(Box::new(Scattered::new(Puzzle::new(board)))),
    });
    let symmetries = if options.unique { board.symmetries() } else { Vec::new() };
    let (columns, squares, image) = Default::default();
    Ok(Solutions { search, board: board.clone(), symmetries, columns, squares, image, watch: Watch::new(options) })
}

/// The iterator of [`solutions`]. After an error it ends.
pub struct Solutions {
    search: Option<Lister>,
    board: Board,
    symmetries: Vec<Symmetry>,
    columns: Vec<u32>,
    squares: Vec<Square>,
    image: Vec<Square>,
    watch: Watch,
}

enum Lister {
    Plain(Box<Ordered>),
    Relative(Box<Scattered>),
}

impl Solutions {
    /// The next solution, without allocating.
    #[inline]
    pub fn next_slice(&mut self) -> Result<Option<&[u32]>> {
        if !self.board.fills_rows() && self.search.take().is_some() {
            return Err(needs_squares());
        }
        self.advance(false)?;
        Ok(self.search.as_ref().map(|search| match search {
            Lister::Plain(search) => &search.columns[..],
            Lister::Relative(_) => {
                self.columns.splice(.., self.squares.iter().map(|queen| queen.column));
                &self.columns[..]
            }
        }))
    }

    /// The same for any board: the next solution's squares, in reading order.
    pub fn next_squares(&mut self) -> Result<Option<&[Square]>> {
        self.advance(true)?;
        Ok(self.search.as_ref().map(|_| &self.squares[..]))
    }

    /// Makes it an iterator of [`next_squares`](Self::next_squares).
    pub fn squares(mut self) -> impl Iterator<Item = Result<Vec<Square>>> {
        std::iter::from_fn(move || self.next_squares().map(|squares| squares.map(<[Square]>::to_vec)).transpose())
    }

    /// At the end it drops the search.
    #[inline]
    fn advance(&mut self, wants_squares: bool) -> Result<()> {
        while let Some(search) = &mut self.search {
            let found = match search {
                Lister::Plain(search) => search.advance(&mut self.watch),
                Lister::Relative(search) => search.advance(&mut self.watch),
            };
            if !matches!(found, Ok(true)) {
                self.search = None;
                return found.map(drop);
            }
            self.squares.clear();
            match search {
                Lister::Plain(_) if !wants_squares && self.symmetries.is_empty() => break,
                Lister::Plain(search) => {
                    self.squares.extend((0..).zip(search.columns.iter().copied()).map(Square::from))
                }
                Lister::Relative(search) => {
                    self.squares.extend(search.queens.iter().chain(self.board.queens()));
                    self.squares.sort_unstable();
                }
            }
            if self.is_first_of_class() {
                break;
            }
        }
        Ok(())
    }

    fn is_first_of_class(&mut self) -> bool {
        let fills_rows = self.board.fills_rows();
        self.image.resize(self.squares.len(), Square::new(0, 0));
        self.symmetries.iter().all(|&symmetry| {
            for (place, &queen) in self.squares.iter().enumerate() {
                let image = self.board.rules.image(queen, symmetry);
                self.image[if fills_rows { image.row as usize } else { place }] = image;
            }
            if !fills_rows {
                self.image.sort_unstable();
            }
            self.squares <= self.image
        })
    }
}

impl Iterator for Solutions {
    type Item = Result<Vec<u32>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_slice().map(|columns| columns.map(<[u32]>::to_vec)).transpose()
    }
}

pub(super) fn needs_squares() -> Error {
    Error::Invalid("a row of this board may have no queen or several, so ask for its solutions' `squares`".into())
}
