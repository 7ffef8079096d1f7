//! The search for one solution, in stages between which a caller may try something else.

use std::ops::ControlFlow;

use super::Fewest;
use super::walker::{Outcome, Walker};
use crate::base::error::Result;
use crate::board::Square;
use crate::run::{Pool, Watch};

const TASKS_A_THREAD: usize = 64;

pub(crate) struct Finder<'a> {
    board: &'a Fewest,
    walker: Walker<'a>,
    is_seeded: bool,
}

impl<'a> Finder<'a> {
    pub fn new(board: &'a Fewest, seed: Option<u64>) -> Self {
        Self { board, walker: Walker::new(board, seed.unwrap_or(0)), is_seeded: seed.is_some() }
    }

    /// A few short, random searches.
    pub fn try_briefly(&mut self, watch: &mut Watch) -> Result<Outcome> {
        // On a large, loose board one early mistake can trap a search for ever, so restarts grow with the size.
        for _ in 0..if self.board.queens > 64 { 400 } else { 30 } {
            match self.walker.find(&[], 200 + 4 * self.board.queens as u64, &mut || watch.poll())? {
                Outcome::OutOfNodes => {}
                settled => return Ok(settled),
            }
        }
        Ok(Outcome::OutOfNodes)
    }

    /// The `seconds` are by a model, so every machine stops at the same node.
    pub fn try_for(&mut self, seconds: f64, watch: &mut Watch) -> Result<Outcome> {
        self.walker.find(&[], (seconds / self.board.seconds_a_node()) as u64, &mut || watch.poll())
    }

    /// Searches to the end, unless the tries `so_far` have settled it.
    pub fn finish(mut self, so_far: Outcome, watch: &mut Watch) -> Result<Option<Vec<Square>>> {
        match so_far {
            Outcome::Found(queens) => return Ok(Some(queens)),
            Outcome::Exhausted => return Ok(None),
            Outcome::OutOfNodes => {}
        }
        // Threads race, so a seeded search has one.
        let threads = if self.is_seeded { 1 } else { watch.options.thread_count()? };
        let (tasks, pool, mut solution) = (self.walker.frontier(TASKS_A_THREAD * threads), Pool::new(threads), None);
        let stop = &pool.stop;
        let worker = || {
            let mut walker = self.walker.clone();
            Ok(move |(path, share): (Vec<u32>, f64)| Ok((walker.find(&path, u64::MAX, &mut || stop.check())?, share)))
        };
        watch.begin(0.0, None);
        pool.run(watch, tasks.into_iter(), worker, |result, watch| {
            match result {
                Some((Outcome::Found(queens), _)) => _ = solution.get_or_insert(queens),
                Some((_, share)) => watch.advance(share),
                None => {}
            }
            Ok(if solution.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(solution)
    }
}
