//! Times work, for an estimate or a record.

#[cfg(not(test))]
use super::host::ThreadTime;
use super::host::{Instant, ProcessTime};
#[cfg(test)]
use super::test_clock::ThreadTime;

#[derive(Clone, Copy)]
pub(crate) enum Stopwatch {
    Thread(ThreadTime),
    Process(ProcessTime),
    Wall(Instant),
}

impl Stopwatch {
    /// By this thread's own clock, which stands still while other programs have the core.
    pub fn start() -> Self {
        ThreadTime::try_now().map_or_else(|_| Self::start_by_wall(), Self::Thread)
    }

    /// By the clocks of all this program's threads together.
    pub fn start_for_process() -> Self {
        ProcessTime::try_now().map_or_else(|_| Self::start_by_wall(), Self::Process)
    }

    /// For work that the thread only waits for, as on a device.
    pub fn start_by_wall() -> Self {
        Self::Wall(Instant::now())
    }

    /// For a count on the processor, or on a device.
    pub fn start_on(is_device: bool) -> Self {
        if is_device { Self::start_by_wall() } else { Self::start() }
    }

    pub fn seconds(self) -> f64 {
        match self {
            Self::Thread(start) => start.elapsed(),
            Self::Process(start) => start.elapsed(),
            Self::Wall(start) => start.elapsed(),
        }
        .as_secs_f64()
    }

    /// The seconds of some work, by the same clock.
    pub fn time<T, E>(self, work: impl FnOnce() -> Result<T, E>) -> Result<f64, E> {
        let before = self.seconds();
        std::hint::black_box(work()?);
        Ok(self.seconds() - before)
    }
}
