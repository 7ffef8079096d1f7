//! How many solutions have a queen on each square: by the colour split where there are many, by a list where there are few, and
//! otherwise `one_by_one`.

mod one_by_one;
mod picture;

use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::board::{Board, Puzzle};
use crate::count::choose::cheapest;
use crate::count::question::{Question, Total, countable};
use crate::count::resources::Resources;
use crate::count::run::{self, ways_left};
use crate::methods::list::Method;
use crate::methods::plan::Approach;
use crate::methods::problem::Problem;
use crate::methods::split::{Split, SplitPlan};
use crate::questions::{count, list};
use crate::run::Watch;
use crate::run::options::Options;

/// The answer has a number for every square.
const LARGEST: usize = 2000;

/// Up to this many solutions, listing them is faster than a count for each square.
const FEW: u128 = 50_000;

/// For each square, the solutions that have a queen on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BySquare {
    /// By row, then column.
    pub rows: Vec<Vec<u128>>,
    /// The number of solutions.
    pub total: u128,
}

/// Counts the solutions through each square, of any board up to N=2,000 that [`count`](crate::count) takes.
///
/// ```
/// use queencount::{Board, Options};
///
/// let by_square = queencount::count_by_square(&Board::new(8)?, &Options::new())?;
/// assert_eq!(by_square.rows[0], [4, 8, 16, 18, 18, 16, 8, 4]);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn count_by_square(board: &Board, options: &Options) -> Result<BySquare> {
    let mut watch = Watch::new(options);
    let split = split(board, &mut watch)?;
    let total = watch.within(0.02, |options| count::count(board, options))?.solutions;
    let mut ways = watch.within(0.98, |options| each_way(board, total, split, options))?;
    let rows = ways.remove(0);
    if ways.iter().any(|other| *other != rows) {
        return Err(Error::SelfCheck("the counts by square came out otherwise in another way".into()));
    }
    let adds_up = |line: usize| {
        rows[line].iter().sum::<u128>() == total && rows.iter().map(|row| row[line]).sum::<u128>() == total
    };
    let queens: u128 = rows.iter().flatten().sum();
    match queens == total * board.queens_wanted() as u128 && (!board.is_plain() || (0..board.size()).all(adds_up)) {
        true => Ok(BySquare { rows, total }),
        false => Err(Error::SelfCheck(format!("the counts by square do not add up to those of {total} solutions"))),
    }
}

/// The counts by square of a board that has `total` solutions: once, or under a double check perhaps twice.
fn each_way(board: &Board, total: u128, split: Option<SplitPlan>, options: &Options) -> Result<Vec<Vec<Vec<u128>>>> {
    let (watch, mut given) = (&mut Watch::new(options), vec![vec![0; board.width()]; board.size()]);
    board.queens().iter().for_each(|queen| given[queen.row as usize][queen.column as usize] = total);
    let mut ways = Vec::new();
    if total == 0 {
        ways.push(given);
    } else if let Some(plan) = split {
        run::solutions(&plan, &Resources::new(&Split, board.size(), options)?, watch)?;
        for &way in ways_left(None, options.double_check) {
            let mut rows = given.clone();
            for (at, heat) in Puzzle::new(board).squares.iter().zip(plan.heat(way)?) {
                rows[at.row as usize][at.column as usize] = heat;
            }
            ways.push(rows);
        }
    } else {
        if total <= FEW {
            ways.push(by_list(board, given.clone(), options)?);
        }
        if total > FEW || options.double_check {
            // Only with no list beside them are these counts each double-checked.
            watch.options.double_check &= total > FEW;
            one_by_one::count_open_squares(board, total, &mut given, watch)?;
            ways.push(given);
        }
    }
    Ok(ways)
}

fn by_list(board: &Board, mut rows: Vec<Vec<u128>>, options: &Options) -> Result<Vec<Vec<u128>>> {
    let mut solutions = list::solutions(board, options)?;
    while let Some(queens) = solutions.next_squares()? {
        queens.iter().filter(|&&at| !board.has_queen(at)).for_each(|at| rows[at.row as usize][at.column as usize] += 1);
    }
    Ok(rows)
}

/// Checks the limits, and gives the split's plan if that is the way.
pub(super) fn split(board: &Board, watch: &mut Watch) -> Result<Option<SplitPlan>> {
    // The split walks each colour twice for its heat. One by one, each solution is met once for each of its queens.
    const WALKS: f64 = 3.0;
    let (n, method) = (board.size(), watch.options.asked_method()?);
    if n > LARGEST {
        return Err(Error::Limit(format!("a count by square takes boards up to N={LARGEST}, and this one has N={n}")));
    }
    let form = Arc::clone(Total::of(countable(board, Question::BySquare)?).problem(true)?.form("split")?);
    let problem = Problem::Form(Arc::clone(&form));
    // A fold or a pin would leave out some of the squares.
    let takes_it = form.shortcuts == Default::default() && Split.check(&problem, "split").is_ok();
    let is_faster = || {
        let searching = cheapest(&problem, [Method::Vector, Method::Fewest]).1;
        WALKS * Split.cost(&problem, 0.0) < form.puzzle.queens as f64 * searching
    };
    let is_wanted = takes_it && (method == Method::Split || method == Method::Auto && is_faster());
    is_wanted.then(|| SplitPlan::new(&form, 0, true)).transpose()
}
