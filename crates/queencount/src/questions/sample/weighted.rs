//! Samples from weighted populations, one at most from each run, so that no two share an ancestor.
//!
//! A run's solution is not uniform by itself, but is when weighed by the run's estimate of the count. So it is accepted
//! with a chance in proportion to that: rejection sampling, under a ceiling that is the largest estimate so far (Caffo,
//! Booth and Davison's empirical supremum). Only a run that sets a new record is given less than its due.

use fastrand::Rng;

use crate::base::error::{Error, Result};
use crate::board::Board;
use crate::run::Watch;
use crate::search::free::Free;
use crate::search::population::{Populations, Tally};

/// A run that outweighs this many average ones, and this share of all before it, has found solutions that they missed.
const OUTLIER: f64 = 20.0;
const OUTLIER_SHARE: f64 = 0.02;

/// Past this many times the mean, the ceiling stops rising, or one freak would slow all the later samples.
const HIGHEST_CEILING: f64 = 30.0;

pub(super) struct Weighted {
    pub board: Board,
    populations: Populations,
    tally: Tally,
}

impl Weighted {
    pub fn new(board: &Board, free: Free, rng: &mut Rng, watch: &mut Watch) -> Result<Self> {
        let (populations, tally) = Populations::settle(free, rng, watch, |_| None)?;
        Ok(Self { board: board.clone(), populations, tally })
    }

    /// Each sample is `share` of the work.
    pub fn draw(&mut self, count: usize, share: f64, rng: &mut Rng, watch: &mut Watch) -> Result<Vec<Vec<u32>>> {
        let (mut drawn, mut coins, tally) = (Vec::new(), rng.fork(), &mut self.tally);
        self.populations.each_run(rng, watch, |run, watch| {
            if (run.log - tally.log_mean()).exp() > OUTLIER.max(OUTLIER_SHARE * tally.runs as f64) {
                return Err(Error::GaveUp(
                    "random placements met solutions that they had been missing, so any samples so far are not uniform"
                        .into(),
                ));
            }
            let ceiling = tally.top.min(tally.log_mean() + HIGHEST_CEILING.ln());
            if coins.f64() < (run.log - ceiling).exp() {
                drawn.push(self.board.columns_with(run.queens));
                watch.advance(share);
            }
            tally.add(run.log);
            Ok(drawn.len() == count)
        })?;
        Ok(drawn)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::run::options::Options;
    use crate::test_boards::plain;

    /// Pearson's statistic over whole solutions is about 1 for each, if the samples are uniform and independent.
    #[test]
    fn every_solution_comes_equally_often() {
        const EACH: usize = 5;
        let (board, options) = (Board::new(9).unwrap().with_blocked([(0, 3), (6, 6)]).unwrap(), Options::new());
        let (rng, watch) = (&mut Rng::with_seed(1), &mut Watch::new(&options));
        let mut times: HashMap<_, _> =
            crate::solutions(&board, &options).unwrap().map(|columns| (columns.unwrap(), 0usize)).collect();
        let mut weighted = Weighted::new(&board, Free::new(plain(&board), watch).unwrap(), rng, watch).unwrap();
        for columns in weighted.draw(EACH * times.len(), 0.0, rng, watch).unwrap() {
            *times.get_mut(&columns).unwrap() += 1;
        }
        let misfit =
            times.values().map(|times| times.abs_diff(EACH).pow(2)).sum::<usize>() as f64 / (EACH * times.len()) as f64;
        assert!((0.75..1.25).contains(&misfit), "{misfit}");
    }

    #[test]
    fn a_run_that_outweighs_the_earlier_ones_ends_the_samples() {
        let (board, rng, watch) = (Board::new(10).unwrap(), &mut Rng::with_seed(1), &mut Watch::new(&Options::new()));
        let mut weighted = Weighted::new(&board, Free::new(plain(&board), watch).unwrap(), rng, watch).unwrap();
        weighted.tally = Tally::EMPTY;
        (0..40).for_each(|_| weighted.tally.add(0.0));
        assert!(matches!(weighted.draw(1, 0.0, rng, watch), Err(Error::GaveUp(_))));
    }
}
