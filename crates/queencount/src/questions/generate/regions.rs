//! Region puzzles with exactly one solution.
//!
//! The queens are placed first, and a region grows from each. A square joins a region beside it only if that makes no second
//! solution, while the squares that have joined none count as blocked. A square that can join no region is forced into one,
//! and each solution that this makes then loses one of its other squares.
//!
//! An easy or a medium puzzle grows in the same way, but a square joins only if the deductions of that difficulty still solve it.

use super::{begin, finish};
use crate::base::error::{Error, Result};
use crate::board::{Board, Puzzle, Square};
use crate::methods::fewest::Fewest;
use crate::questions::deduce::{Difficulty, Solver};
use crate::run::Watch;
use crate::run::options::Options;

const LARGEST: usize = 16;

/// Below this, few puzzles or none are more than easy.
const SMALLEST_GRADED: usize = 6;

/// A region puzzle of up to 16 rows that has exactly one solution. Each region is in one piece.
///
/// The same [`Options::seed`] gives the same one; the default is 0.
///
/// ```
/// use queencount::Options;
///
/// let puzzle = queencount::generate_regions(8, &Options::new().seed(1))?;
/// assert!(puzzle.has_regions() && queencount::count(&puzzle, &Options::new())?.solutions == 1);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn generate_regions(n: usize, options: &Options) -> Result<Board> {
    let (mut watch, mut rng) = begin(n, LARGEST, "regions", options)?;
    finish(grow(n, Difficulty::Hard, &mut rng, &mut watch)?, &mut watch)
}

/// The same, of a chosen difficulty. Only a hard puzzle needs a queen to be tried. Medium and hard ones have at least 6 rows.
///
/// ```
/// use queencount::{Difficulty, Options};
///
/// let mut puzzle = queencount::generate_regions_of(8, Difficulty::Easy, &Options::new())?;
/// while let Some(step) = queencount::deduce(&puzzle)? {
///     puzzle = puzzle.with_queens(step.queen())?.with_blocked(step.ruled_out().to_vec())?;
/// }
/// assert_eq!(puzzle.queens().len(), 8);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn generate_regions_of(n: usize, difficulty: Difficulty, options: &Options) -> Result<Board> {
    let (mut watch, mut rng) = begin(n, LARGEST, "regions", options)?;
    if difficulty > Difficulty::Easy && n < SMALLEST_GRADED {
        return Err(Error::Invalid(format!("a {difficulty} puzzle has at least {SMALLEST_GRADED} rows")));
    }
    let easier = Difficulty::ALL.iter().copied().rfind(|&other| other < difficulty);
    loop {
        let board = grow(n, difficulty, &mut rng, &mut watch)?;
        let puzzle = Puzzle::new(&board);
        // A region of one square gives its queen away.
        let has_gift = puzzle.lines.iter().any(|line| line.len() == 1);
        if easier.is_none_or(|easier| !has_gift && !Solver::new(&puzzle).doubts(easier).is_empty()) {
            return finish(board, &mut watch);
        }
    }
}

/// A puzzle that is no harder than `most`.
fn grow(n: usize, most: Difficulty, rng: &mut fastrand::Rng, watch: &mut Watch) -> Result<Board> {
    loop {
        let mut map = Map::new(n, most, rng);
        for _ in 0..4 * n {
            map.grow(rng, watch)?;
            if map.regions.iter().all(Option::is_some) {
                return map.board();
            } else if !map.force(rng, watch)? {
                break;
            }
        }
    }
}

/// Squares are numbered in reading order.
struct Map {
    n: usize,
    most: Difficulty,
    /// By region.
    queens: Vec<usize>,
    regions: Vec<Option<usize>>,
}

impl Map {
    fn new(n: usize, most: Difficulty, rng: &mut fastrand::Rng) -> Self {
        let mut columns: Vec<usize> = (0..n).collect();
        while columns.windows(2).any(|pair| pair[0].abs_diff(pair[1]) == 1) {
            rng.shuffle(&mut columns);
        }
        let mut queens: Vec<usize> = (0..n).map(|row| n * row + columns[row]).collect();
        // A region's letter must not tell its queen's row.
        rng.shuffle(&mut queens);
        let regions = (0..n * n).map(|square| queens.iter().position(|&queen| queen == square)).collect();
        Self { n, most, queens, regions }
    }

    fn square(&self, index: usize) -> Square {
        Square::new((index / self.n) as u32, (index % self.n) as u32)
    }

    fn beside(&self, square: usize) -> impl Iterator<Item = usize> + use<> {
        let (n, row, column) = (self.n, square / self.n, square % self.n);
        let places =
            [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)];
        places
            .into_iter()
            .filter(move |&(row, column)| row < n && column < n)
            .map(move |(row, column)| n * row + column)
    }

    fn board(&self) -> Result<Board> {
        let labels: Vec<u32> = self.regions.iter().map(|region| region.unwrap_or(0) as u32).collect();
        let loose = (0..labels.len()).filter(|&square| self.regions[square].is_none());
        Board::of_regions(&labels.chunks(self.n).collect::<Vec<_>>())?
            .with_blocked(loose.map(|index| self.square(index)))
    }

    /// If the square that has just joined spoils the puzzle, the others that are to blame: the queens of a second solution, or the
    /// squares that the deductions leave in doubt.
    fn rivals(&self, square: usize, watch: &mut Watch) -> Result<Option<Vec<Square>>> {
        watch.poll()?;
        let board = self.board()?;
        if self.most == Difficulty::Hard {
            return Fewest::of(Puzzle::new(&board.with_queens([self.square(square)])?)).find(Some(0), watch);
        }
        let puzzle = Puzzle::new(&board);
        let doubts = Solver::new(&puzzle).doubts(self.most);
        Ok((!doubts.is_empty()).then(|| doubts.into_iter().map(|place| puzzle.squares[place]).collect()))
    }

    /// Each square that has no region, with each region beside it.
    fn offers(&self) -> Vec<(usize, usize)> {
        let loose = (0..self.regions.len()).filter(|&square| self.regions[square].is_none());
        loose
            .flat_map(|square| self.beside(square).filter_map(move |next| Some((square, self.regions[next]?))))
            .collect()
    }

    /// Adds squares until none can join.
    fn grow(&mut self, rng: &mut fastrand::Rng, watch: &mut Watch) -> Result<()> {
        // More squares only make more solutions and fewer deductions, so a refusal is final.
        let mut is_refused = vec![false; self.regions.len() * self.n];
        loop {
            let mut offers = self.offers();
            offers.retain(|&(square, region)| !is_refused[square * self.n + region]);
            rng.shuffle(&mut offers);
            // A region of one square gives its queen away, so those grow first.
            let is_single = |region| self.beside(self.queens[region]).all(|next| self.regions[next] != Some(region));
            let Some(&(square, region)) = offers.iter().min_by_key(|offer| !is_single(offer.1)) else { return Ok(()) };
            self.regions[square] = Some(region);
            if self.rivals(square, watch)?.is_some() {
                (self.regions[square], is_refused[square * self.n + region]) = (None, true);
            }
        }
    }

    /// Adds one more square, at the cost of others. False if that fails, and then the map is of no use.
    fn force(&mut self, rng: &mut fastrand::Rng, watch: &mut Watch) -> Result<bool> {
        let Some((square, region)) = rng.choice(self.offers()) else { return Ok(false) };
        self.regions[square] = Some(region);
        while let Some(mut others) = self.rivals(square, watch)? {
            rng.shuffle(&mut others);
            let others = others.into_iter().map(|other| other.row as usize * self.n + other.column as usize);
            let maps = others.filter(|other| !self.queens.contains(other)).map(|other| self.without(other));
            let best = maps.filter(|regions| regions[square].is_some()).max_by_key(|map| map.iter().flatten().count());
            let Some(regions) = best else { return Ok(false) };
            self.regions = regions;
        }
        Ok(true)
    }

    /// The regions without a square, and without those that it alone joined to their queen.
    fn without(&self, lost: usize) -> Vec<Option<usize>> {
        let (mut regions, mut reached) = (vec![None; self.regions.len()], self.queens.clone());
        while let Some(square) = reached.pop() {
            if square != lost && regions[square].is_none() {
                regions[square] = self.regions[square];
                reached.extend(self.beside(square).filter(|&next| self.regions[next] == self.regions[square]));
            }
        }
        regions
    }
}
