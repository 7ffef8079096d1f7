//! Standard error: notes, and the progress line.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{LazyLock, Mutex, Once, PoisonError};
use std::time::Duration;

use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use queencount::{Board, Cancel, Devices, Options, Progress};

use crate::signals;
use crate::values::duration;

const LONG_COUNT: Duration = Duration::from_secs(600);
const LOG_INTERVAL: Duration = Duration::from_secs(120);

/// `console` would take a terminal with no `TERM` for a dumb one.
static IS_TERMINAL: LazyLock<bool> =
    LazyLock::new(|| io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb"));
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
static LOGGED: AtomicU64 = AtomicU64::new(0);

/// One line. Control characters, which could only have come from the user's text, are shown as escapes.
pub fn note(message: impl Display) {
    clear_progress();
    _ = writeln!(io::stderr(), "queencount: {}", printable(&message.to_string()));
}

/// Says, once, which cards are left out of a count that goes on without them.
pub fn note_unfit_cards(devices: &Devices) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let left_out = if devices.resolve().is_ok() { devices.left_out() } else { Vec::new() };
        left_out.into_iter().for_each(|why| note(format_args!("a card is left out: {why}")));
    });
}

/// Whether standard output takes colours.
pub fn has_colour() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // As above, a terminal with no `TERM` is not dumb.
    !is_set("NO_COLOR") && (console::colors_enabled() || !is_set("TERM") && io::stdout().is_terminal())
}

/// Whether standard output is a terminal with room to draw the board. One that does not say its size gets the usual one.
pub fn fits_screen(board: &Board) -> bool {
    let (height, width) = Term::stdout().size();
    io::stdout().is_terminal() && 3 * board.width() + 6 <= width.into() && board.size() + 4 <= height.into()
}

pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Shows progress: at a terminal on one line, after a second; elsewhere as a new line every two minutes.
pub fn show_progress(fraction: f64, elapsed: Duration, remaining: Option<Duration>) {
    let left = remaining.filter(|_| fraction > 0.0);
    let left = left.map(|left| format!(", about {} left", duration(left.as_secs_f64()))).unwrap_or_default();
    let line = format!("{:.1}% after {}{left}", 100.0 * fraction, duration(elapsed.as_secs_f64()));
    if *IS_TERMINAL && elapsed >= Duration::from_secs(1) {
        let target = || ProgressDrawTarget::term_like(Box::new(Term::buffered_stderr()));
        let style = || ProgressStyle::with_template("{wide_msg}").expect("the template is fixed");
        let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
        bar.get_or_insert_with(|| ProgressBar::with_draw_target(None, target()).with_style(style())).set_message(line);
    } else if is_due(&LOGGED, elapsed) {
        note(line);
    }
}

/// Takes the progress off the terminal, before other text. A bar that is dropped clears its line.
pub fn clear_progress() {
    BAR.lock().unwrap_or_else(PoisonError::into_inner).take();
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
    let (cancel, has_warned) = (Cancel::new(), AtomicBool::new(false));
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
            let cards = (voice == Voice::CountOnCpu && *IS_TERMINAL).then(queencount::devices).unwrap_or_default();
            if let Some(card) = cards.iter().find(|device| device.is_gpu) {
                note(format!("{} is idle; --device gpu counts on it", card.name));
            }
        }
        if voice != Voice::Quiet {
            show_progress(fraction, elapsed, remaining);
        }
    })
}

/// Paces the lines of progress in a log, where a line cannot be written over.
fn is_due(logged: &AtomicU64, elapsed: Duration) -> bool {
    let intervals = elapsed.as_secs() / LOG_INTERVAL.as_secs();
    logged.swap(intervals, Ordering::Relaxed) < intervals
}

#[test]
fn a_log_gets_one_line_in_each_interval() {
    let logged = AtomicU64::new(0);
    let due: Vec<u64> = (0..400).filter(|&seconds| is_due(&logged, Duration::from_secs(seconds))).collect();
    assert_eq!(due, [120, 240, 360]);
}
