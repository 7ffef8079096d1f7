//! Solving: one solution, or a proof that there is none.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::board::{Board, Fault, Line, Naming, Placement, Puzzle, Square, Theorem};
use crate::count::choose::seconds_of;
use crate::methods::fewest::{Fewest, Finder, MAX_EXACT, Outcome};
use crate::methods::list::Method;
use crate::questions::check::{check, check_columns};
use crate::questions::count::count;
use crate::run::options::Options;
use crate::run::{Watch, require_memory};
use crate::search::shortage::{MOST_ROWS, Shortage};
use crate::search::{formula, repair};

/// A solution that has been checked against its board.
#[derive(Clone, Debug)]
pub struct Solution {
    queens: usize,
    /// Each queen's column, or `None` for the closed form, which takes no memory.
    stored: Option<Vec<u32>>,
    /// Each queen's row, unless the board is plain.
    rows: Vec<u32>,
}

impl Solution {
    /// Each queen's column, from 0, in reading order. On a board that [fills its rows](Board::fills_rows), that is each row's.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        (0..self.queens)
            .map(|row| self.stored.as_ref().map_or_else(|| formula::column(self.queens, row), |stored| stored[row]))
    }

    /// The queens' squares, in reading order.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Square> + Clone {
        let row = |queen: usize| self.rows.get(queen).copied().unwrap_or(queen as u32);
        self.columns().enumerate().map(move |(queen, column)| Square::new(row(queen), column))
    }

    fn of_columns(columns: Vec<u32>) -> Self {
        Self { queens: columns.len(), stored: Some(columns), rows: Vec::new() }
    }

    fn of(board: &Board, others: Vec<Square>) -> Self {
        if board.is_plain() {
            return Self::of_columns(board.columns_with(others));
        }
        let (rows, columns) = board.completed(others).into_iter().map(|queen| (queen.row, queen.column)).unzip();
        Self { rows, ..Self::of_columns(columns) }
    }
}

/// Why a board has no solution. Each is a proof. Rows and columns count from 0 here, and from 1 when displayed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoSolution {
    /// The given queens break a rule by themselves.
    Conflict(Fault),
    /// This row has no free square.
    DeadRow(u32),
    /// This column has no free square.
    DeadColumn(u32),
    /// These given queens cannot be completed, but without any one of them the rest can.
    Queens(Vec<Square>),
    /// The exact search tried everything.
    Exhausted,
    /// The line of this kind through this square needs a queen, and has no free square. It ends at any pawn.
    DeadLine(Line, Square),
    /// A theorem rules out every solution.
    Theorem(Theorem),
    /// Some lines, or a colour, have too little room.
    Shortage(Shortage),
}

impl NoSolution {
    /// What it displays as, with squares named in this way.
    pub fn describe(&self, naming: Naming) -> String {
        match self {
            Self::Conflict(fault) => fault.describe(naming),
            Self::DeadRow(row) => format!("{} has no free square", naming.row(*row)),
            Self::DeadColumn(column) => format!("{} has no free square", naming.column(*column)),
            Self::Queens(queens) => {
                let squares: Vec<String> = queens.iter().map(|&queen| naming.square(queen)).collect();
                let noun = if queens.len() == 1 { "queen" } else { "queens" };
                format!("the given {noun} at {} cannot be completed", squares.join(" and "))
            }
            Self::DeadLine(line, square) => format!("the {line} of {} has no free square", naming.square(*square)),
            Self::Theorem(theorem) => theorem.to_string(),
            Self::Shortage(shortage) => shortage.describe(naming),
            Self::Exhausted => "an exact search ruled out every placement".into(),
        }
    }
}

impl fmt::Display for NoSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Naming::default()))
    }
}

impl std::error::Error for NoSolution {}

/// Finds one solution, or proves that there is none.
///
/// Past 512 open rows only a repair search is tried, and where that fails the result is [`Error::GaveUp`].
///
/// ```
/// use queencount::{Board, Options};
///
/// let solution = queencount::solve(&Board::new(1000)?, &Options::new().seed(1))?.expect("it has solutions");
/// assert_eq!(solution.columns().len(), 1000);
///
/// let why = queencount::solve(&Board::new(6)?.with_queens([(0, 0)])?, &Options::new())?.unwrap_err();
/// assert_eq!(why.to_string(), "the given queen at 1,1 cannot be completed");
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn solve(board: &Board, options: &Options) -> Result<std::result::Result<Solution, NoSolution>> {
    board.check_sides()?;
    options.thread_count()?;
    if !matches!(options.named_method(), Method::Auto | Method::Fewest) {
        return Err(Error::Invalid(format!("solve takes the method auto or fewest, not {}", options.named_method())));
    }
    let (size, mut watch) = (board.size(), Watch::new(options));
    let has_closed_form = board.plain("the closed form").is_ok_and(formula::solves);
    let solution = if has_closed_form && options.seed.is_none() && options.named_method() == Method::Auto {
        require_memory(size)?;
        Solution { queens: size, stored: None, rows: Vec::new() }
    } else {
        require_memory(2 * size + 8 * board.open_rows())?;
        match search(board, &mut watch)? {
            Ok(solution) => solution,
            Err(why) => return Ok(Err(why)),
        }
    };
    // The check of a hundred million queens takes seconds. A stop cuts it short, and then its verdict is void.
    let (watch, stopped) = (RefCell::new(watch), Cell::new(None));
    let goes_on = |&(row, _): &(usize, u32)| {
        row % 65_536 != 65_535 || watch.borrow_mut().poll().map_err(|error| stopped.set(Some(error))).is_ok()
    };
    let columns = || solution.columns().enumerate().take_while(goes_on).map(|(_, column)| column);
    let verdict = match board.is_plain() {
        true => check_columns(size, columns(), Some(board)),
        false => check(&Placement::from_squares(solution.squares()), Some(board)),
    };
    stopped.take().map_or(Ok(()), Err)?;
    verdict.map_err(|fault| Error::SelfCheck(format!("in the solution found, {fault}")))?;
    Ok(Ok(solution))
}

/// A solution of the board other than this one, or `None` after a proof that this is the only one.
///
/// ```
/// use queencount::{Board, Options};
///
/// let (board, options) = (Board::new(4)?.with_queens([(0, 1)])?, Options::new());
/// let solution = queencount::solve(&board, &options)?.expect("it has a solution");
/// assert!(queencount::another_solution(&board, &solution, &options)?.is_none());
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn another_solution(board: &Board, solution: &Solution, options: &Options) -> Result<Option<Solution>> {
    let (mut watch, mut board) = (Watch::new(options), board.clone());
    let queens: Vec<Square> = solution.squares().filter(|&queen| !board.has_queen(queen)).collect();
    // Any other solution has the first few of these queens, and lacks the next.
    for &queen in &queens {
        let without = board.clone().with_blocked([queen])?;
        if let Ok(other) = watch.within(1.0 / queens.len() as f64, |options| solve(&without, options))? {
            return Ok(Some(other));
        }
        board = board.with_queens([queen])?;
    }
    Ok(None)
}

fn search(board: &Board, watch: &mut Watch) -> Result<std::result::Result<Solution, NoSolution>> {
    if let Some(fault) = board.conflict() {
        return Ok(Err(NoSolution::Conflict(fault)));
    }
    let (open_rows, seed) = (board.open_rows(), watch.options.seed);
    if watch.options.named_method() == Method::Auto {
        if let Some(theorem) = board.theorem() {
            return Ok(Err(NoSolution::Theorem(theorem)));
        } else if let Some(queens) = formula::on_torus(board, seed) {
            return Ok(Ok(Solution::of(board, queens)));
        }
    }
    let wants_repair = watch.options.named_method() == Method::Auto && (open_rows > 64 || seed.is_some());
    if wants_repair && let Ok(plain) = board.plain("the repair search") {
        const BRIEF: usize = 1_000_000;
        let longest = if open_rows > MAX_EXACT { 200_000_000 } else { 100 * open_rows * open_rows };
        // Counting lines takes longer than most repairs do, and far less than one that fails.
        for patience in (longest > BRIEF && open_rows <= MOST_ROWS).then_some(BRIEF).into_iter().chain([longest]) {
            match repair::solve(plain, seed.unwrap_or(0), patience, watch)? {
                repair::Outcome::Solved(columns) => return Ok(Ok(Solution::of_columns(columns))),
                repair::Outcome::DeadRow(row) => return Ok(Err(NoSolution::DeadRow(row))),
                repair::Outcome::DeadColumn(column) => return Ok(Err(NoSolution::DeadColumn(column))),
                repair::Outcome::GaveUp if patience < longest => {
                    if let Some(shortage) = Shortage::find(board) {
                        return Ok(Err(NoSolution::Shortage(shortage)));
                    }
                }
                repair::Outcome::GaveUp => {}
            }
        }
        if open_rows > MAX_EXACT {
            return Err(Error::GaveUp(format!(
                "the repair search found no solution, and {open_rows} open rows are too many for a proof (the limit is \
                 {MAX_EXACT}); another seed may find one"
            )));
        }
    }
    if open_rows > MAX_EXACT {
        return Err(Error::Limit(format!("the exact search takes at most {MAX_EXACT} open rows, not {open_rows}")));
    }

    require_memory(Puzzle::likely_bytes(board))?;
    let puzzle = Puzzle::new(board);
    if let Some(dead) = puzzle.dead_lines().filter(|_| puzzle.blanks() == 0) {
        return Ok(Err(match puzzle.names.get(dead[0]) {
            Some(&(Line::Row, square)) if board.pawns().is_empty() => NoSolution::DeadRow(square.row),
            Some(&(Line::Column, square)) if board.pawns().is_empty() => NoSolution::DeadColumn(square.column),
            Some(&(line, square)) => NoSolution::DeadLine(line, square),
            None => board.theorem().map_or(NoSolution::Exhausted, NoSolution::Theorem),
        }));
    }
    if let Some(shortage) = (watch.options.named_method() == Method::Auto).then(|| Shortage::find(board)).flatten() {
        return Ok(Err(NoSolution::Shortage(shortage)));
    }
    Ok(match find(board, &Fewest::of_large(puzzle)?, watch)? {
        Some(queens) => Ok(Solution::of(board, queens)),
        // The proof stands even if the time runs out on the explanation.
        None => Err(culprits(board, watch).ok().flatten().map_or(NoSolution::Exhausted, NoSolution::Queens)),
    })
}

/// The exact search. Where it has run for as long as a count would, that count may show that there is nothing to find.
fn find(board: &Board, fewest: &Fewest, watch: &mut Watch) -> Result<Option<Vec<Square>>> {
    /// Until then the search has one thread, so a longer count is not waited for.
    const LONGEST_COUNT: f64 = 100.0;
    let mut finder = Finder::new(fewest, watch.options.seed);
    let mut outcome = finder.try_briefly(watch)?;
    if matches!(outcome, Outcome::OutOfNodes)
        && watch.options.named_method() == Method::Auto
        && let Some((method, seconds)) = seconds_of(board)
        && method != Method::Fewest
        && seconds < LONGEST_COUNT
    {
        outcome = finder.try_for(seconds / 2.0, watch)?;
        if matches!(outcome, Outcome::OutOfNodes) && counts_none(board, 2.0 * seconds, watch)? {
            return Ok(None);
        }
    }
    finder.finish(outcome, watch)
}

/// Whether a count ends within so many seconds, and finds nothing. On a narrow board its cost may be far too low.
fn counts_none(board: &Board, seconds: f64, watch: &mut Watch) -> Result<bool> {
    let allowed = Duration::from_secs_f64(seconds);
    let briefly =
        |options: &Options| options.clone().timeout(options.timeout.map_or(allowed, |left| left.min(allowed)));
    match watch.within(0.0, |options| count(board, &briefly(options))) {
        Err(Error::TimedOut) => watch.poll().map(|()| false),
        counted => Ok(counted?.solutions == 0),
    }
}

/// Shrinks the given queens of a board with no solution to a minimal set that has none, if that is cheap.
fn culprits(board: &Board, watch: &mut Watch) -> Result<Option<Vec<Square>>> {
    const NODES: u64 = 20_000;
    const LARGEST: usize = 100;
    // Under a turn, no queen can go without her images.
    if board.size() > LARGEST || board.turn().is_some() {
        return Ok(None);
    }
    let mut kept = board.queens().to_vec();
    for &queen in board.queens() {
        let rest: Vec<Square> = kept.iter().copied().filter(|&other| other != queen).collect();
        match Fewest::of(Puzzle::new(&board.with_only_queens(rest.clone()))).decide(NODES, watch)? {
            Some(true) => {}
            Some(false) => kept = rest,
            None => return Ok(None),
        }
    }
    Ok(Some(kept).filter(|kept| !kept.is_empty()))
}
