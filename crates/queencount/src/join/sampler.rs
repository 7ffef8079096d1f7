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

    /// Runs `turn` on each task. When sampling, it runs at most `kept` of them, evenly spaced by their likely `work`.
    pub fn each<T>(
        &mut self,
        tasks: &[T],
        kept: usize,
        work: impl Fn(&T) -> f64,
        mut turn: impl FnMut(&mut Self, &T) -> Result<()>,
    ) -> Result<()> {
        let Some(rng) = self.rng.as_mut().filter(|_| tasks.len() > kept) else {
            return tasks.iter().try_for_each(|task| turn(self, task));
        };
        let spacing = tasks.iter().map(&work).sum::<f64>() / kept as f64;
        let mut position = rng.f64();
        for task in tasks {
            let chance = (work(task) / spacing).min(1.0);
            position += chance;
            if position >= 1.0 {
                position -= 1.0;
                let (start, before) = (Instant::now(), self.skipped_seconds);
                turn(self, task)?;
                let seconds = start.elapsed().as_secs_f64() + self.skipped_seconds - before;
                self.skipped_seconds += seconds * (1.0 / chance - 1.0);
            }
        }
        Ok(())
    }
}
