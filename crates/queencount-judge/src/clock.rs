//! A program's time as a judge counts it: user and system time, of all its threads and of the processes that it starts.
//!
//! That time stands still while a program waits, so waiting is counted apart. A thread that waits only for a core or for
//! the disk is not idle, so a busy machine adds to neither figure. Where there is no /proc, the wall's time stands in.

use std::time::{Duration, Instant};

/// Each look goes through all of the machine's processes, so it is not taken more often than this.
const BETWEEN_LOOKS: Duration = Duration::from_millis(25);

/// It counts every process below this one, so only one program may run at a time.
pub struct Clock {
    start: Instant,
    last_look: Instant,
    /// The CPU time of the children that had ended before the start, where CPU time can be read.
    earlier: Option<Duration>,
    /// The time used so far.
    pub time: Duration,
    /// How long the program was seen with nothing to do.
    pub idle: Duration,
}

impl Clock {
    pub fn start() -> Self {
        let start = Instant::now();
        Self { start, last_look: start, earlier: system::ended(), time: Duration::ZERO, idle: Duration::ZERO }
    }

    /// Brings the figures up to date, if a look is due.
    pub fn update(&mut self) {
        if self.earlier.is_none() {
            self.time = self.start.elapsed();
        } else if self.last_look.elapsed() >= BETWEEN_LOOKS {
            let (living, has_work) = system::living();
            let time = self.of_ended() + living;
            if !has_work && time <= self.time {
                // A late look counts no more than a prompt one, as nobody saw what the program did in between.
                self.idle += BETWEEN_LOOKS;
            }
            self.time = self.time.max(time);
            self.last_look = Instant::now();
        }
    }

    /// The whole time, once all of the program's processes have ended and been waited for.
    pub fn total(&self) -> Duration {
        self.time.max(self.of_ended())
    }

    fn of_ended(&self) -> Duration {
        system::ended().zip(self.earlier).map(|(now, earlier)| now.saturating_sub(earlier)).unwrap_or_default()
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::time::Duration;

    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    use procfs::process::Process;

    use crate::family;

    /// The CPU time of all the children that have been waited for. There is none if the living cannot be seen too.
    pub fn ended() -> Option<Duration> {
        Process::myself().ok()?;
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
        Some(Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds().try_into().ok()?))
    }

    /// The CPU time of the processes that have not been waited for, and whether any of their threads has work to do.
    pub fn living() -> (Duration, bool) {
        let (mut ticks, mut has_work) = (0, false);
        // A parent takes over the time of a child that ends. Parents are read first, so none is counted twice.
        for process in family::descendants().into_iter().filter_map(|id| Process::new(id).ok()) {
            let Ok(stat) = process.stat() else { continue };
            ticks += stat.utime + stat.stime + u64::try_from(stat.cutime + stat.cstime).unwrap_or(0);
            // R is running or ready to run, and D is waiting for the disk.
            let mut threads = process.tasks().into_iter().flatten().flatten();
            has_work = has_work || threads.any(|thread| thread.stat().is_ok_and(|stat| "RD".contains(stat.state)));
        }
        (Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()), has_work)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::time::Duration;

    pub fn ended() -> Option<Duration> {
        None
    }

    pub fn living() -> (Duration, bool) {
        (Duration::ZERO, true)
    }
}
