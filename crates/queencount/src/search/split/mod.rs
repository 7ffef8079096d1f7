//! The plain colour split, over the vector search.
//!
//! It takes any puzzle in which each row and each column takes a queen, and every other line keeps to one colour of the
//! chessboard. The queens of the two colours then have only rows and columns to share out:
//!
//! ```text
//! for each set R of rows:   fill B[C] and W[C] for every set C of columns;   add up B[C] * W[C]
//! ```
//!
//! B\[C\] is the number of black placements on the rows R and the columns C, and W\[C\] that of white ones on the other rows and
//! columns. A second walk through each colour's placements adds the other's count to each square on the way, for a heat map.

mod places;
mod sets;
mod tally;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::ControlFlow;

use sets::Sets;
use walk::Walk;

use super::graph::Graph;
use crate::base::error::{Error, Result};
use crate::board::Puzzle;
use crate::run::{Pool, Stop, Stopwatch, Watch};
use crate::simd::Simd;

/// The most rows. The work grows about fourfold with each.
pub(crate) const MAX_ROWS: usize = 24;

/// Up to so many sets of rows are a task.
const TASK_SETS: usize = 32;

/// Where a square lies.
#[derive(Clone, Copy, Default)]
struct Seat {
    row: usize,
    column: usize,
    colour: usize,
}

pub(crate) struct Split {
    /// Only its rows are exact.
    graph: Graph,
    rows: usize,
    seats: Vec<Seat>,
    sets: Sets,
    is_second_way: bool,
}

impl Split {
    /// Whether the puzzle splits.
    pub fn takes(puzzle: &Puzzle) -> bool {
        let colour = |&square: &u32| puzzle.squares[square as usize].sum() % 2;
        puzzle.kinds == 2
            && puzzle.images.is_empty()
            && puzzle.queens <= MAX_ROWS
            && puzzle.lines[puzzle.exact..]
                .iter()
                .all(|line| line.iter().all(|square| colour(square) == colour(&line[0])))
    }

    /// The second way of a double check has columns for rows, takes another of each class of sets, and cuts its trees elsewhere.
    pub fn new(puzzle: &Puzzle, symmetries: Vec<Vec<usize>>, is_second_way: bool) -> Self {
        let (rows, mut puzzle) = (puzzle.queens, puzzle.clone());
        if is_second_way {
            puzzle.lines[..2 * rows].reverse();
        }
        let mut seats: Vec<Seat> =
            puzzle.squares.iter().map(|at| Seat { colour: at.sum() % 2, ..Seat::default() }).collect();
        for line in 0..rows {
            puzzle.lines[line].iter().for_each(|&square| seats[square as usize].row = line);
            puzzle.lines[rows + line].iter().for_each(|&square| seats[square as usize].column = line);
        }
        let sets = Sets::new(rows, &mut seats, symmetries, is_second_way);
        Self { graph: Graph::new(&Puzzle { exact: rows, kinds: 1, ..puzzle }), rows, seats, sets, is_second_way }
    }

    /// What a thread holds, at the most: two tables, with a place for each set of half the columns.
    pub fn thread_bytes(&self) -> usize {
        let places = (1..=self.rows / 2).fold(1, |sets, k| sets * (self.rows + 1 - k) / k);
        super::vector::THREAD_BYTES + 2 * places * size_of::<u32>()
    }

    pub fn count(&self, watch: &mut Watch) -> Result<u128> {
        Ok(self.run(false, watch)?.0)
    }

    /// The count, and by square the solutions that have a queen there.
    pub fn count_by_square(&self, watch: &mut Watch) -> Result<(u128, Vec<u128>)> {
        let (total, heat) = self.run(true, watch)?;
        // Each set stood for its images, whose heat is the image of its own.
        let symmetries = &self.sets.symmetries;
        let mean = |square: usize| {
            let sum: u128 = symmetries.iter().map(|images| heat[images[square]]).sum();
            sum.is_multiple_of(symmetries.len() as u128).then(|| sum / symmetries.len() as u128)
        };
        let heat = (0..heat.len()).map(mean).collect::<Option<_>>();
        Ok((total, heat.ok_or_else(|| Error::SelfCheck("the counts by square lack the board's symmetry".into()))?))
    }

    fn run(&self, wants_heat: bool, watch: &mut Watch) -> Result<(u128, Vec<u128>)> {
        let (pool, simd) = (Pool::new(watch.options.thread_count()?), watch.options.simd.resolve()?);
        let (sets, mut total, mut heat) = (&self.sets.firsts, 0, vec![0; self.seats.len()]);
        let worker = || {
            let (mut walk, stop) = (Walk::new(self, wants_heat), &pool.stop);
            Ok(move |some: &[(u32, u8)]| {
                let sum =
                    some.iter().map(|&(set, weight)| walk.count(set, weight, simd, stop)).sum::<Result<u128>>()?;
                Ok((some.len(), sum, walk.take_heat()))
            })
        };
        watch.begin(0.0, None);
        // From 18 rows, a set takes long enough to be a task.
        let tasks = sets.chunks((TASK_SETS >> (2 * self.rows.saturating_sub(15))).max(1));
        pool.run(watch, tasks, worker, |result, watch| {
            if let Some((done, sum, more)) = result {
                total += sum;
                heat.iter_mut().zip(more).for_each(|(heat, more)| *heat += more);
                watch.advance(done as f64 / sets.len() as f64);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok((total, heat))
    }

    /// A thread's probe, from a seed: it times one set, and gives the seconds for all.
    pub fn prober(&self, wants_heat: bool, simd: Simd, stop: &Stop) -> impl FnMut(u64) -> Result<f64> {
        let (mut walk, sets) = (Walk::new(self, wants_heat), &self.sets.firsts);
        move |seed| {
            let Some(&(set, weight)) = fastrand::Rng::with_seed(seed).choice(sets) else { return Ok(0.0) };
            Ok(Stopwatch::start().time(|| walk.count(set, weight, simd, stop))? * sets.len() as f64)
        }
    }
}
