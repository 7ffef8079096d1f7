//! Building C and C++ again with warnings and sanitizers, to find the line that goes wrong.

use std::ffi::OsString;
use std::time::Duration;

use crate::cases::Case;
use crate::error::Result;
use crate::limits::Limits;
use crate::program::{Build, Source};
use crate::runner::Runner;

/// A search meets a bad index early, so a run need not finish.
const PATIENCE: Duration = Duration::from_secs(2);

const MOST_WARNINGS: usize = 3;

/// Without those that right programs are full of.
const WARNINGS: [&str; 7] = [
    "-Wall",
    "-Wextra",
    "-Wno-sign-compare",
    "-Wno-unused-result",
    "-Wno-unused-variable",
    "-Wno-unused-parameter",
    "-Wno-unused-function",
];

/// Right bitmask programs shift bits off the top of an int.
const SANITIZERS: [&str; 4] =
    ["-g", "-fsanitize=address,undefined", "-fno-sanitize=shift-base", "-fno-sanitize-recover=all"];

/// No judge minds a leak.
const ENVIRONMENT: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"), ("UBSAN_OPTIONS", "print_stacktrace=1")];

/// A mark in a report, and what it means.
const ERRORS: [(&str, &str); 7] = [
    ("attempt to subscript container", "an index is outside its container"),
    ("size()' failed", "an index is outside its container"),
    ("-buffer-overflow", "it reads or writes outside an array"),
    ("-buffer-underflow", "it reads or writes outside an array"),
    ("-use-after-", "it uses memory that has been freed, or has gone out of scope"),
    ("AddressSanitizer: SEGV", "it reads or writes at an address that is not its own"),
    (STACK_OVERFLOW, "the stack overflows, from recursion that never ends or a very large local array"),
];
const STACK_OVERFLOW: &str = "AddressSanitizer: stack-overflow";

/// An error that the program was seen to make.
pub struct Error {
    /// What it does, and on which case.
    pub what: String,
    /// The line that does it.
    pub line: String,
}

pub struct Sanitized<'a> {
    source: &'a Source,
    /// There is none where the compiler has no sanitizers.
    command: Option<[OsString; 1]>,
    said: String,
}

impl<'a> Sanitized<'a> {
    /// `checks_containers` also catches a bad index that stays within the memory of a container, as in `vector<bool>`.
    pub fn build(build: &'a Build, checks_containers: bool) -> Result<Self> {
        let plain = [&["-O1"][..], &WARNINGS].concat();
        let containers: &[&str] = if checks_containers { &["-D_GLIBCXX_DEBUG"] } else { &[] };
        let (binary, said) = match build.again(&[&plain[..], &SANITIZERS, containers].concat())? {
            (None, _) => (None, build.again(&plain)?.1),
            built => built,
        };
        Ok(Self { source: &build.source, command: binary.map(|binary| [binary.into()]), said })
    }

    /// Sanitizers use more stack, so an overflow of it counts only if the `plain` build `has_crashed` too.
    pub fn error_on(&self, plain: &Runner, case: &Case, has_crashed: bool) -> Result<Option<Error>> {
        let Some(command) = &self.command else { return Ok(None) };
        let runner = Runner { command, environment: &ENVIRONMENT, limits: Limits::time_only(PATIENCE), ..*plain };
        let report = runner.run(&case.text)?.stderr;
        let mut lines = report.lines();
        let error = lines.clone().enumerate().find_map(|(index, line)| {
            let known =
                ERRORS.iter().find(|error| line.contains(error.0) && (has_crashed || error.0 != STACK_OVERFLOW));
            let what = line.split_once("runtime error: ").map(|parts| parts.1).or(known.map(|error| error.1))?;
            Some((index, what))
        });
        // A report with no line of the user's in it is the sanitizer's own trouble.
        Ok(error.and_then(|(index, what)| {
            let (_, number) = lines.by_ref().skip(index).find_map(|line| self.source.place_in(line))?;
            let case = if case.boards.len() == 1 { case.label() } else { format!("the case of {}", case.label()) };
            Some(Error { what: format!("on {case}, {what:.200}"), line: format!("  {}", self.source.quote(number)) })
        }))
    }

    /// The compiler's first warnings, one for each of the user's lines.
    pub fn warnings(&self) -> Vec<String> {
        let warning = |line| Some((self.source.place_in(line)?.1, line.split_once("warning: ")?.1));
        let mut warnings: Vec<(usize, &str)> = self.said.lines().filter_map(warning).collect();
        warnings.sort_by_key(|warning| warning.0);
        warnings.dedup_by_key(|warning| warning.0);
        let lines =
            |(number, text)| [format!("the compiler warns: {text:.200}"), format!("  {}", self.source.quote(number))];
        warnings.into_iter().take(MOST_WARNINGS).flat_map(lines).collect()
    }
}
