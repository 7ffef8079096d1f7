//! The time and memory that a program may take for one case.

use std::time::Duration;

use super::language::Language;
use super::problem::Problem;

const MEGABYTE: u64 = 1 << 20;

/// A judge's machine may well be half as fast, but it needs about the same memory.
const CLOSE_IN_TIME: f64 = 0.5;
const CLOSE_IN_MEMORY: f64 = 0.75;

/// What a program may take for one case.
#[derive(Clone, Copy)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Bytes of resident memory.
    pub memory: Option<u64>,
    /// The least that the judge may allow, which is less than `memory` where its allowance cannot be told.
    sure_memory: Option<u64>,
}

/// The problem's time, with its judge's allowance for the language.
fn seconds_for(problem: &Problem, language: Language) -> f64 {
    let seconds = problem.seconds;
    match language {
        Language::Python | Language::PyPy | Language::JavaScript if problem.is_baekjoon() => 3.0 * seconds + 2.0,
        Language::Java if problem.is_baekjoon() => 2.0 * seconds + 1.0,
        Language::Java if problem.is_hdu() => 2.0 * seconds,
        _ => seconds,
    }
}

/// The problem's memory, with Baekjoon's allowance for the language. Other judges give none, but a runtime may hold far
/// more here than there, so each has a floor that leaves it room.
fn megabytes_for(problem: &Problem, language: Language) -> Option<u64> {
    let limit = problem.megabytes?;
    let (at_baekjoon, floor) = match language {
        Language::Python => (2 * limit + 32, 64),
        Language::PyPy => (2 * limit + 128, 256),
        Language::JavaScript => (2 * limit, 160),
        Language::Java => (2 * limit + 16, 160),
        Language::C | Language::Cpp | Language::Rust => (limit, 0),
    };
    Some(if problem.is_baekjoon() { at_baekjoon } else { limit.max(floor) })
}

pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(MEGABYTE))
}

impl Limits {
    /// The problem's, with the language's allowances. `is_command` means that the user chose how the program is run.
    pub(crate) fn of(problem: &Problem, language: Option<Language>, is_command: bool) -> Self {
        let memory_for = |language| megabytes_for(problem, language).map(|megabytes| megabytes * MEGABYTE);
        let memory = match language {
            // Left to itself, Java lets garbage pile up in proportion to the machine's memory.
            Some(Language::Java) if is_command => None,
            Some(language) => memory_for(language),
            None => memory_for(Language::PyPy),
        };
        let language = language.unwrap_or(Language::C);
        Self {
            time: Duration::from_secs_f64(seconds_for(problem, language)),
            memory,
            sure_memory: memory_for(language),
        }
    }

    pub(crate) fn time_only(time: Duration) -> Self {
        Self { time, memory: None, sure_memory: None }
    }

    /// How long a program may have nothing to do. The extra second keeps a short limit from being tripped by a pause.
    pub(crate) fn idle(&self) -> Duration {
        self.time.saturating_add(Duration::from_secs(1))
    }

    /// With those that the user gave in their place.
    pub fn or_given(self, time: Option<Duration>, memory: Option<u64>) -> Self {
        Self {
            time: time.unwrap_or(self.time),
            memory: memory.or(self.memory),
            sure_memory: memory.or(self.sure_memory),
        }
    }

    /// A warning for each limit that a passing program's longest time or highest memory came near.
    pub fn close_calls(&self, time: Duration, memory: u64) -> Vec<String> {
        let mut warnings = Vec::new();
        if time > self.time.mul_f64(CLOSE_IN_TIME) {
            warnings.push(format!(
                "warning: close to the time limit: one case took {:.2} s of {} s, and the judge's machine may be slower",
                time.as_secs_f64(),
                self.time.as_secs_f64()
            ));
        }
        if let Some(limit) = self.sure_memory.filter(|&limit| memory as f64 > limit as f64 * CLOSE_IN_MEMORY) {
            let (used, allowed) = (megabytes(memory), megabytes(limit));
            warnings.push(if memory > limit {
                format!("warning: one case took {used}, and the judge may allow only {allowed}; to be sure, test the source file")
            } else {
                format!("warning: close to the memory limit: one case took {used} of {allowed}")
            });
        }
        warnings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::PROBLEMS;

    #[test]
    fn memory_follows_the_language() {
        let memory = |language, is_command| Limits::of(&PROBLEMS[0], language, is_command).memory.map(megabytes);
        assert_eq!(memory(Some(Language::Cpp), false).unwrap(), "128 MB");
        assert_eq!(memory(Some(Language::Java), false).unwrap(), "272 MB");
        assert_eq!(memory(None, true).unwrap(), "384 MB");
        assert_eq!(memory(Some(Language::Java), true), None);
    }

    #[test]
    fn each_judge_has_its_own_allowances() {
        for (name, language, seconds, megabytes) in [
            ("boj-3344", Language::Python, 5, 288),
            ("boj-3344", Language::Java, 3, 272),
            ("hdu-2553", Language::Cpp, 1, 32),
            ("hdu-2553", Language::Java, 2, 160),
            ("luogu-p1219", Language::Python, 1, 125),
            ("cses-1624", Language::Java, 1, 512),
        ] {
            let problem = PROBLEMS.iter().find(|problem| problem.name == name).unwrap();
            let limits = Limits::of(problem, Some(language), false);
            assert_eq!((limits.time.as_secs(), limits.memory), (seconds, Some(megabytes * MEGABYTE)), "{name}");
        }
    }

    #[test]
    fn only_a_close_pass_is_warned_of() {
        let warnings = |language, seconds, megabytes| {
            let limits = Limits::of(&PROBLEMS[0], language, false);
            limits.close_calls(Duration::from_secs(seconds), megabytes * MEGABYTE).join("\n")
        };
        assert_eq!(warnings(Some(Language::C), 4, 90), "");
        assert!(warnings(Some(Language::C), 6, 90).contains("6.00 s of 10 s"));
        assert!(warnings(Some(Language::C), 4, 100).contains("100 MB of 128 MB"));
        assert!(warnings(None, 4, 200).contains("may allow only 128 MB"));
    }
}
