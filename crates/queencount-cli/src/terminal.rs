//! Standard error: notes, and the progress line.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use queencount::{Cancel, Options, Progress};

use crate::signals;
use crate::values::duration;

const LONG_COUNT: Duration = Duration::from_secs(600);
const LOG_INTERVAL: Duration = Duration::from_secs(120);

static SHOWS_PROGRESS: AtomicBool = AtomicBool::new(false);

/// One line. Control characters, which could only have come from the user's text, are shown as escapes.
pub fn note(message: impl Display) {
    clear_progress();
    _ = writeln!(io::stderr(), "queencount: {}", printable(&message.to_string()));
}

pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

pub fn clear_progress() {
    if SHOWS_PROGRESS.swap(false, Ordering::Relaxed) {
        _ = write!(io::stderr(), "\r\x1b[K");
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    Quiet,
    Progress,
    /// Progress, and a warning, even in a log, when the time left is long.
    Count,
    /// The same, and at a terminal a word about any graphics card, as none was asked for.
    CountOnCpu,
}

/// Options that report progress, and stop on a deferred signal.
pub fn options(voice: Voice) -> Options {
    let (cancel, has_warned, log) = (Cancel::new(), AtomicBool::new(false), LogClock::default());
    let is_terminal = io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    Options::new().cancel(cancel.clone()).progress(move |Progress { fraction, elapsed, remaining, .. }| {
        if signals::received().is_some() {
            cancel.cancel();
        }
        // The first few results are a poor guide, so only a far longer time is believed from them.
        let long = if fraction > 0.0 && elapsed < Duration::from_secs(20) { 5 * LONG_COUNT } else { LONG_COUNT };
        if matches!(voice, Voice::Count | Voice::CountOnCpu)
            && remaining.is_some_and(|left| left > long)
            && !has_warned.swap(true, Ordering::Relaxed)
        {
            note("this count will take more than ten minutes; `queencount estimate` says how long");
            let cards = (voice == Voice::CountOnCpu && is_terminal).then(queencount::devices).unwrap_or_default();
            if let Some(card) = cards.iter().find(|device| device.is_gpu) {
                note(format!("{} is idle; --device gpu counts on it", card.name));
            }
        }
        let line = || {
            let left = remaining.filter(|_| fraction > 0.0);
            let left = left.map(|left| format!(", about {} left", duration(left.as_secs_f64()))).unwrap_or_default();
            format!("{:.1}% after {}{left}", 100.0 * fraction, duration(elapsed.as_secs_f64()))
        };
        if voice == Voice::Quiet {
            return;
        }
        if is_terminal && elapsed >= Duration::from_secs(1) {
            _ = write!(io::stderr(), "\r{}\x1b[K", line());
            SHOWS_PROGRESS.store(true, Ordering::Relaxed);
        } else if log.is_due(elapsed) {
            note(line());
        }
    })
}

/// Paces the lines of progress in a log, where a line cannot be written over.
#[derive(Default)]
struct LogClock {
    intervals: AtomicU64,
}

impl LogClock {
    fn is_due(&self, elapsed: Duration) -> bool {
        let intervals = elapsed.as_secs() / LOG_INTERVAL.as_secs();
        self.intervals.swap(intervals, Ordering::Relaxed) < intervals
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_gets_one_line_in_each_interval() {
        let log = LogClock::default();
        let due: Vec<u64> = (0..400).filter(|&seconds| log.is_due(Duration::from_secs(seconds))).collect();
        assert_eq!(due, [120, 240, 360]);
    }
}
