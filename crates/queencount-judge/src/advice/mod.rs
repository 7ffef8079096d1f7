//! Telling a learner why a program fails, and claiming no more than the evidence shows.

mod boards;
mod carryover;
mod catalogue;
mod finding;
mod pace;
mod sanitizer;
mod survey;
mod symptoms;

use std::time::Duration;

use boards::Boards;
use finding::{claim, doubt};
use sanitizer::Sanitized;
use survey::{LARGEST, Survey};

use super::cases::Case;
use super::language::Language;
use super::limits::Limits;
use super::output::Answer;
use super::problem::Problem;
use super::program::Program;
use super::runner::{Fault, Run, Runner};
use crate::error::Result;

/// If more known mistakes than this fit, the numbers say too little to list them.
const MOST_LISTED: usize = 4;

/// A program, and the cases that it is tested on.
pub struct Trial<'a> {
    problem: &'a Problem,
    program: &'a Program,
    runner: Runner<'a>,
    duration: fn(f64) -> String,
    /// Smallest first.
    pub cases: Vec<Case>,
}

/// An error in a program whose answers are all right.
pub struct Luck {
    /// The verdict, and the line of the source that makes the error.
    pub lines: Vec<String>,
    /// Whether the judge would see it too.
    pub is_refused: bool,
}

impl<'a> Trial<'a> {
    /// A run ends as soon as `is_stopped` says so. Advice puts a number of seconds into words with `duration`.
    pub fn new(
        problem: &'a Problem,
        program: &'a Program,
        limits: Limits,
        is_stopped: fn() -> bool,
        duration: fn(f64) -> String,
    ) -> Result<Self> {
        let mut cases = problem.input.cases()?;
        // A command answers one size a run.
        if problem.function().is_some() && !program.is_command() {
            cases.push(Case::of_calls()?);
        }
        let runner = Runner { command: &program.command, environment: &[], limits, is_stopped };
        Ok(Self { problem, program, runner, duration, cases })
    }

    /// Runs the program on the case at `index`. Returns the run, the expected output, and what is wrong, if anything.
    pub fn run(&self, index: usize) -> Result<(Run, String, Option<String>)> {
        let (case, answer) = (&self.cases[index], self.problem.output);
        let (expected, run) = (answer.expected(&case.boards)?, self.runner.run(&case.text)?);
        if index == 0 && matches!(run.fault, Some(Fault::Crashed(_))) {
            self.program.check_interpreter()?;
        }
        let fault = run.fault.map(|fault| fault.to_string());
        let fault = fault.or_else(|| answer.fault(&case.boards, &expected, &run.stdout));
        Ok((run, expected, fault))
    }

    fn sanitized(&self, checks_containers: bool) -> Result<Option<Sanitized<'a>>> {
        let is_native = matches!(self.program.language, Some(Language::C | Language::Cpp));
        let build = self.program.build.as_ref().filter(|_| is_native);
        build.map(|build| Sanitized::build(build, checks_containers)).transpose()
    }

    /// Looks for undefined behaviour after a pass, on the smallest case, the largest and the last.
    pub fn luck(&self) -> Result<Option<Luck>> {
        // LeetCode builds with sanitizers, but with the plain containers.
        let is_refused = self.problem.function().is_some();
        let Some(sanitized) = self.sanitized(!is_refused)? else { return Ok(None) };
        let largest = (0..self.cases.len()).max_by_key(|&index| self.cases[index].largest()).unwrap_or(0);
        let mut indices = vec![0, largest, self.cases.len() - 1];
        indices.dedup();
        for index in indices {
            if let Some(error) = sanitized.error_on(&self.runner, &self.cases[index], false)? {
                let verdict = if is_refused {
                    claim(format!("{}. LeetCode builds C and C++ with sanitizers, which stop at this.", error.what))
                } else {
                    format!("warning: it passed by luck, and may not at the judge: {}", error.what)
                };
                return Ok(Some(Luck { lines: vec![verdict, error.line], is_refused }));
            }
        }
        Ok(None)
    }

    /// Advice on `run`, which failed the case after those that passed in `times`.
    pub fn advise(&self, times: &[Duration], run: &Run) -> Result<Vec<String>> {
        let case = &self.cases[times.len()];
        let is_limited = matches!(run.fault, Some(Fault::OutOfMemory(_) | Fault::Idle(_) | Fault::LeftChildren));
        let sanitized = if is_limited { None } else { self.sanitized(true)? };
        let has_crashed = matches!(run.fault, Some(Fault::Crashed(_)));
        let error =
            sanitized.as_ref().map(|built| built.error_on(&self.runner, case, has_crashed)).transpose()?.flatten();
        let mut lines = match (error, run.fault) {
            // The error is real, but the program may be just as slow without it.
            (Some(error), Some(Fault::OutOfTime(_))) => {
                [self.on_time_out(times), vec![format!("also: {}", error.what), error.line]].concat()
            }
            // After undefined behaviour, the numbers mean nothing.
            (Some(error), _) => vec![claim(error.what), error.line],
            (None, Some(Fault::OutOfTime(_))) => self.on_time_out(times),
            (None, None | Some(Fault::Crashed(_))) if case.boards.len() > 1 => {
                let expected = self.problem.output.expected(&case.boards)?;
                carryover::advise(self.problem, case.boards.len(), &expected, &run.stdout)
            }
            (None, None) => self.on_wrong_answer(case, &run.stdout)?,
            (None, Some(Fault::OutOfMemory(_))) => doubt(
                "it holds more memory than the limit",
                &[
                    "every solution or partial board is kept, in a list, a queue or a cache",
                    "an array is far larger than the board needs, or a recursion never ends",
                ],
                "test it with a larger --memory-limit. Backtracking needs only a few arrays of 2N entries",
            ),
            (None, Some(Fault::Idle(_))) => doubt(
                "it does no work, and does not end",
                &[
                    "it sleeps, or waits for a key or for input from the terminal",
                    "its threads or processes wait for each other",
                    "it hands the work to a server or a container, whose time cannot be seen",
                ],
                "run it on that input yourself. If it ends, test it with a larger --time-limit",
            ),
            (None, Some(_)) => Vec::new(),
        };
        lines.extend(sanitized.iter().flat_map(Sanitized::warnings));
        Ok(lines)
    }

    fn on_time_out(&self, times: &[Duration]) -> Vec<String> {
        let case = &self.cases[times.len()];
        if times.is_empty() {
            return pace::unforeseen("it does not finish the smallest case");
        } else if case.is_repetitive() {
            return pace::repeated(case.boards.len());
        } else if !self.problem.only_grows() || case.boards.len() > 1 {
            return Vec::new();
        }
        let passed: Vec<_> = self.cases.iter().map(Case::largest).zip(times.iter().copied()).collect();
        let sizes = [case.largest(), self.cases.iter().map(Case::largest).max().unwrap_or(0)];
        let is_python = self.program.language == Some(Language::Python) && self.problem.function().is_none();
        pace::advise(&passed, sizes, self.runner.limits.time, is_python, self.duration)
    }

    fn on_wrong_answer(&self, case: &Case, output: &str) -> Result<Vec<String>> {
        let answer = self.problem.output;
        let has_boards = answer == Answer::ReturnedBoards;
        if let Some(lines) = boards::wrong_type(output).filter(|_| has_boards && !self.program.is_command()) {
            return Ok(lines);
        }
        if case.largest() > LARGEST {
            let right = answer.count_in(&answer.expected(&case.boards)?);
            let is_miscounted = self.problem.only_grows() && answer.count_in(output) != right;
            return Ok(if is_miscounted { symptoms::only_when_large(case.largest()) } else { Vec::new() });
        }
        let survey = Survey::take(answer, &self.cases, &self.runner)?;
        if self.problem.function().is_none() && survey.has_right_counts() {
            let is_one_number = answer == Answer::Count && self.cases.iter().all(|case| case.boards.len() == 1);
            return Ok(if is_one_number {
                survey.hidden_answer().into_iter().collect()
            } else {
                symptoms::wrong_form()
            });
        }
        let (seen, boards) = (&survey.seen, has_boards.then(|| Boards::of(&survey)));
        let drawing = boards::not_copied(&survey).or_else(|| boards.as_ref()?.misdrawn());
        let mut lines = drawing.or_else(|| symptoms::pattern(seen)).unwrap_or_else(|| {
            let fits = catalogue::fits(seen);
            catalogue::singled_out(&fits, seen).or_else(|| boards.as_ref()?.invalid()).unwrap_or_else(|| {
                let listed = fits.iter().filter(|_| fits.len() <= MOST_LISTED);
                symptoms::general(seen, &listed.map(|fit| fit.as_cause(seen)).collect::<Vec<_>>())
            })
        });
        lines.extend(survey.noise());
        Ok(lines)
    }
}
