//! The exact count of a board of any size, where a short search gives it.

use crate::base::error::{Error, Result};
use crate::board::{Plain, Puzzle};
use crate::count::resources::Resources;
use crate::count::run;
use crate::methods::fewest::{self, Fewest, MAX_EXACT};
use crate::methods::list::Method;
use crate::run::Watch;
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
    watch.within(0.0, |options| within(puzzle, OVERRUN * nodes, &mut Watch::new(&options.clone().double_check(false))))
}

fn within(puzzle: Puzzle, nodes: f64, watch: &mut Watch) -> Result<Option<u128>> {
    let resources = Resources::new(Method::Fewest.approach(), puzzle.queens, &watch.options)?;
    match run::solutions(&*fewest::plan(puzzle, Some(nodes)), &resources, watch) {
        Err(Error::GaveUp(_)) => Ok(None),
        count => count.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::run::options::Options;

    #[test]
    fn a_bounded_count_is_whole_or_nothing_whatever_the_threads() {
        let puzzle = Puzzle::new(&Board::new(13).unwrap());
        let counts = |threads| {
            let watch = &mut Watch::new(&Options::new().threads(threads));
            [1e3, 1e5, 3e5, 1e7].map(|nodes| within(puzzle.clone(), nodes, watch).unwrap())
        };
        let alone = counts(1);
        assert!(matches!(alone, [None, _, _, Some(73_712)]) && alone == counts(3), "{alone:?}");
    }
}
