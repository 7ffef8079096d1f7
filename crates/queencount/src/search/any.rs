//! The choice of a search that counts any board.

use super::fewest::Fewest;
use super::split::{MAX_ROWS, Split};
use super::vector::{THREAD_BYTES, VectorSearch};
use crate::base::error::{Error, Result};
use crate::board::{Board, Puzzle, Square, Turn};
use crate::run::options::Method;
use crate::run::{Stop, Watch};

pub(crate) struct Search {
    way: Way,
    /// The board's count is the way's, times the first and over the second.
    scale: [u128; 2],
}

enum Way {
    Fewest(Fewest),
    Vector(VectorSearch),
    Split(Split),
}

/// Takes a seed, and estimates the seconds of the whole search.
pub(crate) type Prober<'a> = Box<dyn FnMut(u64) -> Result<f64> + 'a>;

impl From<Fewest> for Search {
    fn from(search: Fewest) -> Self {
        Self { way: Way::Fewest(search), scale: [1, 1] }
    }
}

impl From<Split> for Search {
    fn from(split: Split) -> Self {
        Self { way: Way::Split(split), scale: [1, 1] }
    }
}

impl Search {
    /// The given queens must be at peace. The method is `Auto`, `Fewest`, `Vector` or `Split`.
    pub fn new(board: &Board, method: Method, watch: &mut Watch) -> Result<Self> {
        let (n, queens) = (board.size(), board.queens_wanted());
        let is_bare = board.is_empty() && board.pawns().is_empty() && !board.has_regions() && board.turn().is_none();
        if method == Method::Fewest {
            return Ok(Fewest::of(Puzzle::new(board)).into());
        } else if board.is_torus() && is_bare && n * queens > 0 {
            // Shifts show that as many solutions have a queen on one square as on any other.
            let pinned = board.clone().with_queens([Square::new(n as u32 / 2, n as u32 / 2)])?;
            return Ok(Self { scale: [(n * n) as u128, queens as u128], ..Self::new(&pinned, method, watch)? });
        }
        let puzzle = folded(board);
        // Those two need each square to be on one line of each exact kind.
        let has_kinds = board.turn() != Some(Turn::Quarter);
        let way = match method {
            Method::Auto if !has_kinds => {
                let halved = puzzle.images.is_empty().then(|| puzzle.without_twins()).flatten();
                let (puzzle, choices) = halved.map_or((puzzle, 1), |puzzle| (puzzle, 2u128));
                return Ok(Self { scale: [choices.pow(puzzle.queens as u32), 1], ..Fewest::of(puzzle).into() });
            }
            _ if !has_kinds => {
                return Err(Error::Invalid(format!("a quarter-turn is counted by fewest, not by {method}")));
            }
            _ if puzzle.squares.is_empty() && !board.is_plain() => Way::Fewest(Fewest::of(puzzle)),
            Method::Split if !Split::takes(&puzzle) => {
                return Err(Error::Invalid(format!(
                    "the method split needs a queen in each row and column, at most {MAX_ROWS} to place, and no other \
                     line of two colours"
                )));
            }
            _ if method == Method::Split || method == Method::Auto && splits_well(&puzzle, watch)? => {
                Way::Split(Split::new(&puzzle, puzzle.symmetries(board), false))
            }
            _ => Way::Vector(VectorSearch::new(&puzzle, puzzle.symmetries(board))),
        };
        Ok(Self { way, scale: [1, 1] })
    }

    /// The search that a double check runs after this one.
    pub fn second_way(&self, board: &Board) -> Self {
        if let (Way::Split(_), [1, 1]) = (&self.way, self.scale) {
            let puzzle = folded(board);
            return Split::new(&puzzle, puzzle.symmetries(board), true).into();
        }
        // Ties between lines then fall the other way, which makes another tree.
        let mut puzzle = Puzzle::new(board);
        puzzle.lines[..puzzle.exact].reverse();
        Fewest::of(puzzle).into()
    }

    pub fn method(&self) -> Method {
        match self.way {
            Way::Fewest(_) => Method::Fewest,
            Way::Vector(_) => Method::Vector,
            Way::Split(_) => Method::Split,
        }
    }

    pub fn count(&self, watch: &mut Watch) -> Result<u128> {
        let sum = match &self.way {
            Way::Fewest(search) => search.count(watch),
            Way::Vector(search) => search.count(watch),
            Way::Split(split) => split.count(watch),
        }?;
        let [times, over] = self.scale;
        match (sum * times).is_multiple_of(over) {
            true => Ok(sum * times / over),
            false => Err(Error::SelfCheck(format!("{sum} solutions through one square do not fit the torus's shifts"))),
        }
    }

    pub fn thread_bytes(&self) -> usize {
        match &self.way {
            Way::Fewest(_) => 0,
            Way::Vector(_) => THREAD_BYTES,
            Way::Split(split) => split.thread_bytes(),
        }
    }

    /// What makes each thread's prober. With `wants_heat`, the split's is for a count by square.
    pub fn probers<'a>(
        &'a self,
        wants_heat: bool,
        stop: &'a Stop,
        watch: &mut Watch,
    ) -> Result<Box<dyn Fn() -> Prober<'a> + Sync + 'a>> {
        let simd = watch.options.simd;
        Ok(match &self.way {
            Way::Fewest(search) => {
                let learned = search.warmed_up(watch)?;
                Box::new(move || {
                    let mut walker = learned.clone();
                    Box::new(move |seed| Ok(walker.likely_seconds(seed)))
                })
            }
            Way::Vector(search) => Box::new(move || Box::new(search.prober(simd, stop))),
            Way::Split(split) => Box::new(move || Box::new(split.prober(wants_heat, simd, stop))),
        })
    }
}

/// With a square for each orbit, where that can be done.
fn folded(board: &Board) -> Puzzle {
    let puzzle = Puzzle::new(board);
    board.turn().and_then(|turn| puzzle.folded(turn.group().len())).unwrap_or(puzzle)
}

/// The split pays for every set of rows and of columns, however empty. A search pays for every solution.
pub(crate) fn splits_well(puzzle: &Puzzle, watch: &mut Watch) -> Result<bool> {
    const FEWEST_ROWS: usize = 10;
    const NODES_A_CELL: f64 = 0.02;
    let cells = 4f64.powi(puzzle.queens as i32) / puzzle.queens as f64;
    let has_many = |watch| Ok(Fewest::of(puzzle.clone()).likely_nodes(watch)? > NODES_A_CELL * cells);
    if puzzle.queens >= FEWEST_ROWS && Split::takes(puzzle) { has_many(watch) } else { Ok(false) }
}
