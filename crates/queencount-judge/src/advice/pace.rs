//! Advice for a program that is right so far, but runs out of time.
//!
//! Times do not show what a program already does, so this says how much faster it must be and what each step gains.

use std::time::Duration;

use super::finding::doubt;

/// Below this, a time is mostly start-up and noise.
const SHORTEST: f64 = 0.02;

/// Row-by-row backtracking takes about this many times as long for each row, from N=10 on. Trying every
/// ordering grows more steeply.
const USUAL_GROWTH: f64 = 5.0;
const STEEP_GROWTH: f64 = 7.0;

/// No search grows as gently as this, so such a figure comes from an uneven start-up.
const LEAST_GROWTH: f64 = 3.5;

/// A case that overruns its forecast by this much has changed its ways.
const SUDDEN: f64 = 50.0;

const STEPS: [&str; 3] = [
    "each square is checked against every earlier queen, or a table: three arrays can be 3 times as fast (\"Finding the diagonal formulas\")",
    "squares are checked one at a time: three masks can be 10 times as fast (\"The bitmask\")",
    "the whole first row is tried: half of it is nearly twice as fast (\"The mirror\")",
];
const LATE_CHECK: &str =
    "attacks are looked for only on a full board, or every square is tried at each depth (\"One queen a row\")";

/// For a time-out that the times before it do not account for.
pub fn unforeseen(seen: &str) -> Vec<String> {
    doubt(
        seen,
        &[
            "a loop or a recursion never ends",
            "it keeps reading after the end of the input",
            "the search, or the start-up, needs longer than the limit",
        ],
        "run it on that input yourself, and print each queen as it is placed",
    )
}

/// For a time-out on many queries, each of which was answered in time on its own.
pub fn repeated(queries: usize) -> Vec<String> {
    doubt(
        &format!("it answers each N in time, but not {queries} queries that repeat them, as the judge's do"),
        &[
            "it searches afresh for each query: count each N once, keep the counts in a table, and answer from that",
            "it reads or prints slowly, as by opening a new reader or flushing for each line",
        ],
        "print a line to standard error each time that a search starts. There should be ten at most",
    )
}

/// `passed` has each size that passed, with its time; the next size, `failed`, ran out of `limit`.
pub fn advise(
    passed: &[(usize, Duration)],
    [failed, largest]: [usize; 2],
    limit: Duration,
    is_python: bool,
    duration: fn(f64) -> String,
) -> Vec<String> {
    let sudden =
        || unforeseen(&format!("the answers so far are right, and their times do not explain that of N={failed}"));
    let start_up = passed.iter().map(|case| case.1).min().unwrap_or_default();
    let own = |&(n, time): &(usize, Duration)| (n as f64, (time - start_up).as_secs_f64());
    // Only an unbroken run of long times shows growth. One before a short time was a hiccup.
    let timed: Vec<(f64, f64)> = passed
        .iter()
        .rev()
        .map(own)
        .take_while(|case| case.1 > SHORTEST.max(start_up.as_secs_f64() / 4.0))
        .take(3)
        .collect();
    let Some(&(n, seconds)) = timed.first() else { return sudden() };
    let measured = timed[1..]
        .last()
        .map(|case| (seconds / case.1).powf(1.0 / (n - case.0)))
        .filter(|&growth| growth > LEAST_GROWTH);
    let (growth, limit) = (measured.unwrap_or(USUAL_GROWTH), limit.as_secs_f64());
    let foreseen = seconds * growth.powf(failed as f64 - n);
    if foreseen * SUDDEN < limit {
        return sudden();
    }
    let at_largest = foreseen.max(limit) * growth.powi((largest - failed) as i32);

    let pace = match measured {
        Some(growth) => format!("its time grows about {growth:.1}-fold for each row, so"),
        None => format!("if its time grows {growth}-fold for each row, as is usual,"),
    };
    let forecast = if at_largest > limit {
        format!(
            "{pace} N={largest} would take about {}, an estimated {:.1} times the limit",
            duration(at_largest),
            at_largest / limit
        )
    } else {
        format!("only N={largest} is too slow, and perhaps not by much")
    };
    let late_check = (growth > STEEP_GROWTH).then_some(LATE_CHECK);
    let python = is_python.then_some("it runs in CPython: PyPy is often several times as fast, where the judge has it");
    let causes: Vec<&str> = late_check.into_iter().chain(STEPS).chain(python).collect();
    doubt(
        &format!("the answers so far are right, but {forecast}"),
        &causes,
        "compare it with those sections of docs/tutorial.md, and take the steps that it lacks",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advice(passed: &[(usize, f64)], failed: usize) -> String {
        let passed: Vec<_> = passed.iter().map(|&(n, seconds)| (n, Duration::from_secs_f64(seconds))).collect();
        advise(&passed, [failed, 14], Duration::from_secs(20), true, |seconds| format!("{seconds:.0} s")).join("\n")
    }

    #[test]
    fn the_forecast_follows_the_growth() {
        let usual = advice(&[(1, 0.01), (10, 0.21), (11, 1.01), (12, 5.01)], 13);
        assert!(["5.0-fold", "125 s", "three masks", "PyPy"].iter().all(|part| usual.contains(part)), "{usual}");
        assert!(!usual.contains("full board") && !usual.contains("likely"));
        assert!(advice(&[(1, 0.01), (8, 0.11), (9, 1.01), (10, 10.01)], 11).contains("full board"));
    }

    #[test]
    fn growth_that_was_not_measured_is_not_claimed() {
        assert!(advice(&[(1, 0.01), (12, 5.01)], 13).contains("if its time grows"));
        assert!(advice(&[(6, 0.17), (9, 0.22), (10, 0.26), (11, 0.39)], 12).contains("if its time grows"));
        assert!(advice(&[(1, 0.01), (2, 0.9), (3, 0.01)], 4).contains("never ends"));
        assert!(advice(&[(1, 0.01), (2, 0.04)], 3).contains("never ends"));
    }
}
