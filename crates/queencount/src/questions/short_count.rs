//! The exact count of a board of any size, where a short search gives it.

use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::board::{Board, Plain, Puzzle};
use crate::count::resources::Resources;
use crate::count::run;
use crate::methods::fewest::{self, Fewest, MAX_EXACT};
use crate::methods::list::Method;
use crate::methods::plan::Plan;
use crate::methods::problem::Problem;
use crate::methods::vector;
use crate::run::Watch;
use crate::run::options::Options;
use crate::search::free::Free;

/// The search is given up once it has taken this many times the nodes that it seemed to need.
const OVERRUN: f64 = 3.0;

/// A node costs more on a board with more free squares than this, in proportion. At that many times more, none is cheap.
const USUAL_SQUARES: f64 = 2048.0;
const MOST_COST: f64 = 16.0;

/// The count, if it takes about as long as `nodes` nodes on a small board, or less. It does not depend on the threads.
pub(crate) fn count(board: Plain, free: &Free, nodes: f64, watch: &mut Watch) -> Result<Option<u128>> {
    let cost = (free.count() as f64 / USUAL_SQUARES).max(free.rows.len() as f64 / 64.0).max(1.0);
    if free.rows.len() > MAX_EXACT || cost > MOST_COST {
        return Ok(None);
    }
    let (puzzle, nodes) = (Puzzle::new(&board), nodes / cost);
    if !Fewest::of(puzzle.clone()).seems_within(nodes, watch)? {
        return Ok(None);
    }
    within(Method::Fewest, &*fewest::plan(puzzle, Some(OVERRUN * nodes)), watch)
}

/// The count by the vector search, unless it takes more than so many `seconds` by that search's model. Likewise.
pub(crate) fn by_vector(board: &Board, seconds: f64, watch: &mut Watch) -> Result<Option<u128>> {
    let problem = Problem::new(Arc::new(board.clone()), Vec::new(), true);
    within(Method::Vector, &*vector::plan(problem.form("vector")?, seconds), watch)
}

fn within(method: Method, plan: &dyn Plan, watch: &mut Watch) -> Result<Option<u128>> {
    let resources = Resources::new(method.approach(), 0, &watch.options)?;
    let count =
        |options: &Options| run::solutions(plan, &resources, &mut Watch::new(&options.clone().double_check(false)));
    match watch.within(0.0, count) {
        Err(Error::GaveUp(_)) => Ok(None),
        count => count.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bounded_count_is_whole_or_nothing_whatever_the_threads() {
        let board = Board::new(13).unwrap();
        let counts = |threads| {
            let watch = &mut Watch::new(&Options::new().threads(threads));
            let by_fewest =
                |nodes| within(Method::Fewest, &*fewest::plan(Puzzle::new(&board), Some(nodes)), watch).unwrap();
            let by_fewest = [1e3, 1e5, 3e5, 1e7].map(by_fewest);
            [by_fewest, [1e-5, 1e-3, 2e-3, 1.0].map(|seconds| by_vector(&board, seconds, watch).unwrap())]
        };
        let alone = counts(1);
        assert!(
            alone.iter().all(|counts| matches!(counts, [None, _, _, Some(73_712)])) && alone == counts(3),
            "{alone:?}"
        );
    }
}
