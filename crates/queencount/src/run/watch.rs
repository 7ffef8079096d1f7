//! The calling thread's view of long work: it reports progress, and notices cancellation and the deadline.

use std::time::Duration;

use super::host::{HAS_THREADS, Instant, SLOWDOWN};
use crate::base::error::{Error, Result};
use crate::run::options::{Options, Progress};

/// How often progress is reported.
pub(super) const TICK: Duration = Duration::from_millis(100);

pub(crate) struct Watch {
    pub options: Options,
    start: Instant,
    next_report: Duration,
    /// The share done when the present stage began, and now.
    resumed_at: f64,
    fraction: f64,
    /// What the stage was expected to take, before any of it ran.
    forecast: Option<f64>,
}

impl Watch {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            start: Instant::now(),
            next_report: TICK,
            resumed_at: 0.0,
            fraction: 0.0,
            forecast: None,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn begin(&mut self, fraction: f64, forecast_seconds: Option<f64>) {
        // The sum of no work is -0, which would be shown with its sign.
        let (fraction, forecast_seconds) = (fraction.abs(), forecast_seconds.map(|seconds| seconds * SLOWDOWN));
        (self.resumed_at, self.fraction, self.forecast) = (fraction, fraction, forecast_seconds);
        // With no thread to keep watch, the next report waits for the first piece, which could take hours.
        if !HAS_THREADS && forecast_seconds.is_some_and(|seconds| seconds > 1.0) {
            self.next_report = Duration::ZERO;
        }
    }

    pub fn advance(&mut self, share: f64) {
        self.fraction = (self.fraction + share).min(1.0);
    }

    /// For work whose end is only guessed: the share done never goes back.
    pub fn reach(&mut self, fraction: f64) {
        self.fraction = self.fraction.max(fraction).min(1.0);
    }

    /// Makes a call that is `share` of this one, with what is left of the time, and reports its progress as part of ours.
    pub fn within<T>(&mut self, share: f64, call: impl FnOnce(&Options) -> Result<T>) -> Result<T> {
        self.poll()?;
        let mut options = self
            .options
            .clone()
            .unique(false)
            .timeout(self.options.timeout.map(|limit| limit.saturating_sub(self.elapsed())));
        if let Some(report) = self.options.progress.clone() {
            let (start, before) = (self.start, self.fraction);
            options = options.progress(move |inner| {
                let (fraction, elapsed) = ((before + share * inner.fraction).min(1.0), start.elapsed());
                // The call knows its own pace best, and what comes after it goes at the pace so far.
                let after = (1.0 - before - share).max(0.0) / (before + share);
                let seconds = |left: Duration| left.as_secs_f64() * (1.0 + after) + elapsed.as_secs_f64() * after;
                let remaining = inner.remaining.and_then(|left| Duration::try_from_secs_f64(seconds(left)).ok());
                report(Progress { fraction, elapsed, remaining });
            });
        }
        call(&options).inspect(|_| self.advance(share))
    }

    fn seconds_left(&self, elapsed: f64) -> Option<f64> {
        let (done, left) = (self.fraction - self.resumed_at, 1.0 - self.fraction);
        // The first piece to end may be tiny, and then says nothing of the pace.
        let is_tiny = |forecast: f64| done < 0.01 && forecast * done < TICK.as_secs_f64();
        match done > 0.0 && !self.forecast.is_some_and(is_tiny) {
            true => Some(elapsed * left / done),
            false => self.forecast,
        }
    }

    pub fn poll(&mut self) -> Result<()> {
        let elapsed = self.elapsed();
        if let Some(report) = self.options.progress.as_ref().filter(|_| elapsed >= self.next_report) {
            self.next_report = elapsed + TICK;
            let remaining = self.seconds_left(elapsed.as_secs_f64());
            let remaining = remaining.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
            report(Progress { fraction: self.fraction, elapsed, remaining });
        }
        if self.options.cancel.is_cancelled() {
            Err(Error::Cancelled)
        } else if self.options.timeout.is_some_and(|timeout| elapsed >= timeout) {
            Err(Error::TimedOut)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tiny_first_piece_does_not_set_the_pace() {
        let mut watch = Watch::new(&Options::new());
        watch.begin(0.0, Some(10.0));
        watch.advance(1e-6);
        assert_eq!(watch.seconds_left(0.2), Some(10.0));
        watch.reach(0.25);
        assert_eq!(watch.seconds_left(5.0), Some(15.0));
    }

    #[test]
    fn progress_does_not_begin_below_zero() {
        let mut watch = Watch::new(&Options::new());
        watch.begin(std::iter::empty::<f64>().sum::<f64>() / 5.0, None);
        assert_eq!(format!("{:.1}", watch.fraction), "0.0");
    }

    #[test]
    fn a_tiny_first_piece_of_a_part_does_not_set_the_pace() {
        let (sender, reports) = std::sync::mpsc::channel();
        let mut watch = Watch::new(&Options::new().progress(move |report| sender.send(report).unwrap()));
        let part = Progress { fraction: 1e-12, elapsed: TICK, remaining: Some(Duration::from_secs(10)) };
        watch.within(0.25, |options| Ok(options.progress.clone())).unwrap().unwrap()(part);
        let Progress { elapsed, remaining, .. } = reports.recv().unwrap();
        assert!(((elapsed + remaining.unwrap()).as_secs_f64() / (elapsed.as_secs_f64() + 10.0) - 4.0).abs() < 1e-6);
    }
}
