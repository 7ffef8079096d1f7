//! Lets the worker's own loops run a sample of their turns, and scales the time up to the whole.

use std::time::Instant;

use crate::Result;

/// By default it skips nothing.
#[derive(Default)]
pub(super) struct Sampler {
    rng: Option<fastrand::Rng>,
    /// The seconds that the skipped turns would have taken.
    pub skipped_seconds: f64,
}

impl Sampler {
    pub fn seeded(seed: u64) -> Self {
        Self { rng: Some(fastrand::Rng::with_seed(seed)), skipped_seconds: 0.0 }
    }

    /// Runs `turn` for each index below `turns`; or, when sampling, for `kept` of them, evenly spaced.
    pub fn each(
        &mut self,
        turns: usize,
        kept: usize,
        mut turn: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let Some(rng) = self.rng.as_mut().filter(|_| turns > kept) else {
            return (0..turns).try_for_each(|index| turn(self, index));
        };
        let (offset, start, before) = (rng.usize(..turns), Instant::now(), self.skipped_seconds);
        (0..kept).try_for_each(|i| turn(self, (offset + i * turns) / kept))?;
        let seconds = start.elapsed().as_secs_f64() + self.skipped_seconds - before;
        self.skipped_seconds += seconds * (turns - kept) as f64 / kept as f64;
        Ok(())
    }
}
