//! How to go about a question: the method, the resources, and when to stop.

mod cancel;
mod devices;
mod progress;

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use cancel::Cancel;
pub use devices::Devices;
pub use progress::Progress;

use super::host::Instant;
use crate::base::error::{Error, Result};
use crate::simd::Simd;

const MAX_THREADS: usize = 4096;

/// Settings for [`count`](crate::count), [`estimate`](crate::estimate), [`solve`](crate::solve) and
/// [`solutions`](crate::solutions). Each takes those that apply to it. One value serves any number of calls.
///
/// ```
/// use queencount::{Board, Method, Options};
///
/// let options = Options::new().method(Method::Bitmask).threads(1).progress(|progress| eprintln!("{progress:?}"));
/// assert_eq!(queencount::count(&Board::new(8)?, &options)?.solutions, 92);
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Options {
    /// Its place in the list of methods, which is not known here.
    pub(crate) method: usize,
    pub(crate) simd: Simd,
    pub(crate) devices: Devices,
    pub(crate) threads: Option<usize>,
    pub(crate) memory: Option<u64>,
    pub(crate) unique: bool,
    pub(crate) double_check: bool,
    pub(crate) unlocked: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) cancel: Cancel,
    pub(crate) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Options {
    /// The defaults: the best method and instruction set, on all cores, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// The instruction set of the join, stars and the vector search.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Where to count. A device counts by stars, and has one thread of its own whatever [`threads`](Self::threads) says.
    pub fn devices(self, devices: Devices) -> Self {
        Self { devices, ..self }
    }

    /// The number of threads, from 1 to 4,096. It never changes a count, a list or a seeded solution.
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// The most bytes that the join or stars may use on all threads together. By default the join takes up to 1 GiB a
    /// thread, and stars 512 MiB, within three quarters of the limit of the machine, its container or its Slurm job.
    pub fn memory(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { memory: bytes.into(), ..self }
    }

    /// Counts or lists up to those rotations and reflections that map the board onto itself.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Counts everything again in a way that shares no cell's computation. A difference is an [`Error::SelfCheck`].
    pub fn double_check(self, double_check: bool) -> Self {
        Self { double_check, ..self }
    }

    /// Whether [`Journal::open_with`](crate::journal::Journal::open_with) locks the file, as it does by default.
    pub fn lock(self, lock: bool) -> Self {
        Self { unlocked: !lock, ..self }
    }

    /// Asks for a random solution, or picks the sample of an estimate or an audit.
    pub fn seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// Ends a call with [`Error::TimedOut`] after this long.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into(), ..self }
    }

    /// Ends a call with [`Error::Cancelled`] once this switch is thrown.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Reports progress about ten times a second, on the thread that made the call.
    pub fn progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    pub(crate) fn thread_count(&self) -> Result<usize> {
        match self.threads {
            None => Ok(cores()),
            Some(threads @ 1..=MAX_THREADS) => Ok(threads),
            Some(threads) => Err(Error::Invalid(format!("threads must be from 1 to {MAX_THREADS}, not {threads}"))),
        }
    }
}

/// Asking reads several files, which takes longer than a small count. So the answer is kept for a second.
pub(crate) fn cores() -> usize {
    thread_local!(static KNOWN: Cell<Option<(Instant, usize)>> = const { Cell::new(None) });
    let known = KNOWN.get().filter(|known| known.0.elapsed() < Duration::from_secs(1));
    let known = known.unwrap_or_else(|| (Instant::now(), std::thread::available_parallelism().map_or(1, usize::from)));
    KNOWN.set(Some(known));
    known.1
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { method, simd, threads, .. } = self;
        f.debug_struct("Options")
            .field("method", method)
            .field("simd", simd)
            .field("threads", threads)
            .finish_non_exhaustive()
    }
}
