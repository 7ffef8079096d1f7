use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use queencount_judge::{Limits, PROBLEMS, Problem, Program, Trial};

use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::status::Status;
use crate::values::{self, plural};
use crate::{Out, signals, terminal};

/// Answer online judges' problems, and test your own program on them
#[derive(clap::Subcommand)]
#[command(
    after_help = "Examples:\n  echo 8 | queencount judge answer boj-9663\n  queencount judge test 9663 queens.py\n  queencount judge test boj-9663 -- pypy3 queens.py"
)]
pub enum Command {
    /// List the problems
    List,
    /// Read a problem's input, and print its expected output
    Answer {
        #[arg(value_parser = problem())]
        problem: &'static Problem,
        /// The input [default: standard input]
        file: Option<PathBuf>,
    },
    /// Run a program on a problem's cases, smallest first. This is not a sandbox
    Test {
        #[arg(value_parser = problem())]
        problem: &'static Problem,
        /// The CPU time for each case [default: the problem's, with its judge's allowance for the language]
        #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
        time_limit: Option<Duration>,
        /// The resident memory for each case, such as 256M, on Linux [default: the problem's, if it has one]
        #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
        memory_limit: Option<u64>,
        /// A source file to build and run: Python, C, C++, Java, JavaScript or Rust
        #[arg(required_unless_present = "command", conflicts_with = "command")]
        file: Option<PathBuf>,
        /// Or a program and its arguments, run directly, with no shell
        #[arg(last = true)]
        command: Vec<OsString>,
    },
}

fn problem() -> impl TypedValueParser<Value = &'static Problem> {
    let value = |problem: &Problem| PossibleValue::new(problem.name).aliases(problem.short_names());
    PossibleValuesParser::new(PROBLEMS.iter().map(value)).try_map(move |name| {
        PROBLEMS.iter().find(|problem| value(problem).matches(&name, false)).ok_or("unknown problem")
    })
}

pub fn run(command: &Command, out: &mut Out) -> Outcome {
    match command {
        Command::List => {
            for problem in PROBLEMS {
                writeln!(out, "{:<26} {:>4} s  {}", problem.name, problem.seconds, problem.summary)?;
            }
        }
        Command::Answer { problem, file } => {
            let input = Input::read(file.as_deref())?;
            let boards = problem.input.read(&input.bytes).map_err(|error| Failure::from(error).within(input.name))?;
            out.write_all(problem.output.expected(&boards)?.as_bytes())?;
        }
        Command::Test { problem, time_limit, memory_limit, file, command } => {
            signals::defer();
            let program = file
                .as_ref()
                .map_or_else(|| Program::of_command(command, problem), |file| Program::of_file(file, problem))?;
            let limits = program.limits(problem);
            let seconds = limits.time.as_secs_f64();
            if time_limit.is_none() && seconds > problem.seconds {
                terminal::note(format!(
                    "the limit is {seconds} s, as the judge allows this language more than the {} s",
                    problem.seconds
                ));
            }
            return test(problem, &program, limits.or_given(*time_limit, *memory_limit), out);
        }
    }
    Ok(Status::Answered)
}

fn test(problem: &Problem, program: &Program, limits: Limits, out: &mut Out) -> Outcome {
    let trial = Trial::new(problem, program, limits, || signals::received().is_some(), values::duration)?;
    let (mut times, mut memory) = (Vec::new(), 0);
    for (number, case) in (1..).zip(&trial.cases) {
        let (run, expected, fault) = trial.run(number - 1)?;
        writeln!(
            out,
            "case {number:<3} {:<16} {:>7.3} s  {}",
            case.label(),
            run.time.as_secs_f64(),
            fault.as_deref().unwrap_or("ok")
        )?;
        out.flush()?;
        if fault.is_some() {
            let heading = if problem.output.is_unique() { "expected" } else { "expected, for example" };
            for (heading, text) in [("input", &case.text), (heading, &expected), ("actual", &run.stdout)] {
                excerpt(heading, text, out)?;
            }
            if !run.stderr.is_empty() {
                excerpt("standard error", &program.cite(&run.stderr), out)?;
            }
            out.flush()?;
            paragraph(&trial.advise(&times, &run)?, out)?;
            return Err(Failure::new(Status::No, format!("failed case {number} of {}", trial.cases.len())));
        }
        times.push(run.time);
        memory = memory.max(run.memory);
    }
    let luck = trial.luck()?;
    if let Some(luck) = luck.as_ref().filter(|luck| luck.is_refused) {
        paragraph(&luck.lines, out)?;
        return Err(Failure::new(Status::No, "the answers are right, but the judge would stop at a runtime error"));
    }
    writeln!(out, "passed all {}", plural(trial.cases.len(), "case"))?;
    let mut warnings = limits.close_calls(times.into_iter().max().unwrap_or_default(), memory);
    warnings.extend(luck.into_iter().flat_map(|luck| luck.lines));
    paragraph(&warnings, out)?;
    Ok(Status::Answered)
}

/// The lines may quote the user's source.
fn paragraph(lines: &[String], out: &mut Out) -> Outcome<()> {
    for (index, line) in lines.iter().enumerate() {
        writeln!(out, "{}{}", if index == 0 { "\n" } else { "" }, terminal::printable(line))?;
    }
    Ok(())
}

fn excerpt(heading: &str, text: &str, out: &mut Out) -> Outcome<()> {
    const LINES: usize = 24;
    const WIDTH: usize = 200;
    writeln!(out, "\n{heading}:{}", if text.is_empty() { " nothing" } else { "" })?;
    for line in text.lines().take(LINES) {
        let line = line.replace('\t', "    ");
        let short: String = line.chars().take(WIDTH).collect();
        writeln!(out, "  {}{}", terminal::printable(&short), if short.len() < line.len() { "..." } else { "" })?;
    }
    if let Some(more @ 1..) = text.lines().count().checked_sub(LINES) {
        writeln!(out, "  ... and {}", plural(more, "more line"))?;
    }
    Ok(())
}
