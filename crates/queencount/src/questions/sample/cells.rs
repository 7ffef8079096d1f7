//! Exact samples from the join's cells: one count for the value of each unit, and at most one more for each batch.

use std::ops::ControlFlow;

use fastrand::Rng;

use crate::base::error::Result;
use crate::board::{Board, Open, Plain, Square, Symmetry};
use crate::count::resources::Resources;
use crate::count::run;
use crate::methods::join::plan::JoinPlan;
use crate::methods::list::Method;
use crate::run::{Pool, Watch};

/// From this size, no square of an empty board is in more than 1.5 of N solutions.
const EVENLY_USED: usize = 12;

pub(super) struct ByCells {
    /// The plan may be of a board with more free squares than this one.
    board: Board,
    plan: JoinPlan,
    /// Where each unit's ranks start, and then where the last one's end.
    starts: Vec<u128>,
}

/// The empty board, if a quarter of its solutions surely suit this one. Its symmetry and shifts save far more than that loses.
pub(super) fn roomier(board: Plain) -> Option<Board> {
    let is_nearly_empty = board.queens().is_empty() && 2 * board.blocked_count() <= board.size();
    Board::new(board.size()).ok().filter(|_| is_nearly_empty && board.size() >= EVENLY_USED)
}

impl ByCells {
    /// It draws solutions of the `counted` board, and keeps those that the `board` has too.
    pub fn new(board: &Board, counted: Plain, watch: &mut Watch) -> Result<Self> {
        let plan = JoinPlan::new(Open::whole(counted));
        let resources = Resources::new(Method::Join.approach(), board.size(), &watch.options)?;
        let mut starts = watch.within(0.0, |options| run::values(&plan, &resources, &mut Watch::new(options)))?;
        starts.insert(0, 0);
        (1..starts.len()).for_each(|unit| starts[unit] += starts[unit - 1]);
        Ok(Self { board: board.clone(), plan, starts })
    }

    /// About so many samples, in random order. Each is `share` of the work.
    pub fn draw(&self, wanted: u64, share: f64, rng: &mut Rng, watch: &mut Watch) -> Result<Vec<Vec<Square>>> {
        // A second batch would cost up to a whole count, and a spare sample far less.
        let is_roomier = self.board.blocked_count() > 0 && self.plan.board.is_empty();
        let len = if is_roomier { 2 * wanted + 4 } else { wanted };
        let mut ranks: Vec<u128> = (0..len).map(|_| rng.u128(..self.starts[self.plan.len()])).collect();
        ranks.sort_unstable();
        let mut found = self.find(&ranks, share * wanted as f64 / len as f64, watch)?;
        rng.shuffle(&mut found);
        let symmetries = &self.plan.weights.symmetries;
        let images = found.iter().map(|columns| image(columns, symmetries[rng.usize(..symmetries.len())]));
        Ok(images.filter(|queens| queens.iter().all(|&queen| !self.board.is_blocked(queen))).collect())
    }

    /// The solutions at the `ranks`, which are in order.
    fn find(&self, ranks: &[u128], share: f64, watch: &mut Watch) -> Result<Vec<Vec<u32>>> {
        let unit_of = |rank: u128| self.starts.partition_point(|&start| start <= rank) - 1;
        let tasks: Vec<&[u128]> = ranks.chunk_by(|&a, &b| unit_of(a) == unit_of(b)).collect();
        let resources = Resources::new(Method::Join.approach(), self.board.size(), &watch.options)?;
        let (pool, mut by_task) = (Pool::new(resources.threads), vec![Vec::new(); tasks.len()]);
        let worker = || {
            let mut drawer = self.plan.drawer(resources.take(), &pool.stop)?;
            Ok(move |(task, ranks): (usize, &[u128])| {
                let unit = unit_of(ranks[0]);
                Ok((task, drawer(unit, &Vec::from_iter(ranks.iter().map(|rank| rank - self.starts[unit])))?))
            })
        };
        pool.run(watch, tasks.into_iter().enumerate(), worker, |found, watch| {
            if let Some((task, solutions)) = found {
                watch.advance(share * solutions.len() as f64);
                by_task[task] = solutions;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(by_task.into_iter().flatten().collect())
    }
}

/// In reading order.
fn image(columns: &[u32], symmetry: Symmetry) -> Vec<Square> {
    let queens = (0..).zip(columns).map(|(row, &column)| symmetry.apply(Square::new(row, column), columns.len()));
    let mut queens: Vec<Square> = queens.collect();
    queens.sort_unstable();
    queens
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::run::options::Options;
    use crate::test_boards::{GROUPS, plain, symmetric_board};

    #[test]
    fn all_the_ranks_and_symmetries_give_every_solution_equally_often() {
        let (rng, options) = (&mut Rng::with_seed(1), Options::new());
        let mut boards: Vec<Board> = [1, 4, 5, 6, 7, 8, 9, 10, 11, 12].map(|n| Board::new(n).unwrap()).into();
        for n in [9, 10, 11, 12] {
            boards.extend(GROUPS.map(|group| symmetric_board(n, group, 3, rng)));
        }
        boards.extend(
            [(11, (5, 5)), (11, (5, 2)), (12, (3, 3)), (12, (0, 7))]
                .map(|(n, queen)| Board::new(n).unwrap().with_queens([queen]).unwrap()),
        );
        for board in boards {
            let watch = &mut Watch::new(&options);
            let cells = ByCells::new(&board, plain(&board), watch).unwrap();
            let (symmetries, mut times) = (&cells.plan.weights.symmetries, BTreeMap::new());
            for columns in cells.find(&Vec::from_iter(0..*cells.starts.last().unwrap()), 0.0, watch).unwrap() {
                symmetries.iter().for_each(|&symmetry| *times.entry(image(&columns, symmetry)).or_insert(0) += 1);
            }
            let all = crate::solutions(&board, &options).unwrap().squares();
            assert!(times.into_iter().eq(all.map(|squares| (squares.unwrap(), 3 * symmetries.len()))), "{board:?}");
        }
    }

    #[test]
    fn no_square_of_an_empty_board_is_used_much_more_than_the_others() {
        for n in EVENLY_USED..=15 {
            let heat = crate::count_by_square(&Board::new(n).unwrap(), &Options::new()).unwrap();
            assert!(heat.rows.concat().iter().all(|&through| 2 * n as u128 * through <= 3 * heat.total), "N={n}");
        }
    }
}
