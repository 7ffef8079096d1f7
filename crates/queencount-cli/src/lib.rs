//! The `queencount` command: arguments in, text out. It is a library only so that the Python package can ship it.

mod commands;
mod failure;
mod input;
mod output;
mod signals;
mod status;
mod terminal;
mod values;

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};

use clap::error::ContextKind;
use clap::{CommandFactory, Parser, Subcommand};
use commands::{check, count, devices, estimate, explain, export, generate, journal, list, manual, sample, solve};
use failure::{Failure, Outcome};
pub use output::{FileKind, Replacement};
use status::Status;
pub use terminal::{clear_progress, show_progress};

const EXAMPLES: &str = "Examples:
  queencount 18                        count the solutions of an empty board
  queencount 8 --queen b4 --queen d5   count the ways to complete two queens
  queencount 13 --torus                count one of the relatives
  queencount solve 1000 --seed 1       find a random solution
  queencount list 8 | queencount check list them all, and check the list
  queencount explain 8 --html 8.html   watch the search in a browser
  queencount 24 --journal 24.journal   a long count that can be resumed";

const STATUSES: &str = "Exit status: 0 answered, 1 the answer is no, 2 bad usage or input, 3 unfinished, 4 a failure to \
read or write or a failed self-check, 130 and 143 stopped by a signal.";

/// Count, list, solve and check N-queens boards. With no command, it counts.
#[derive(Parser)]
#[command(name = "queencount", bin_name = "queencount", version, args_conflicts_with_subcommands = true)]
#[command(after_help = format!("{EXAMPLES}\n\n{STATUSES}"))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    count: count::Args,
}

#[derive(Subcommand)]
enum Command {
    Count(count::Args),
    Estimate(estimate::Args),
    List(list::Args),
    Solve(solve::Args),
    Sample(sample::Args),
    Check(check::Args),
    Generate(generate::Args),
    Export(export::Args),
    Explain(explain::Args),
    #[command(subcommand)]
    Judge(commands::judge::Command),
    #[command(subcommand)]
    Journal(journal::Command),
    Devices(devices::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// Standard output, which carries only the answer.
type Out = BufWriter<io::StdoutLock<'static>>;

/// Runs the command, and returns its exit status. The first argument is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    signals::install();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let outcome = dispatch(arguments.into_iter().collect(), &mut out);
    // What was found before a failure is still printed.
    let flushed = out.flush();
    outcome.and_then(|status| Ok(flushed.map(|()| status)?)).unwrap_or_else(Failure::report) as u8
}

/// Reads the arguments of the Dask command. If there is nothing to count, it says why and returns the exit status.
pub fn dask_arguments(arguments: Vec<OsString>) -> Result<commands::dask::Parsed, u8> {
    commands::dask::parse(arguments).map_err(|failure| failure.report() as u8)
}

fn dispatch(arguments: Vec<OsString>, out: &mut Out) -> Outcome {
    if arguments.len() <= 1 && io::stdin().is_terminal() {
        let about = Cli::command().get_about().map(ToString::to_string).unwrap_or_default();
        writeln!(
            out,
            "{about}\n\nUsage: queencount [COMMAND] [BOARD]\n\n{EXAMPLES}\n\nqueencount --help lists every command and option."
        )?;
        return Ok(Status::Answered);
    }
    let cli = Cli::try_parse_from(arguments).map_err(|error| match error.get(ContextKind::InvalidSubcommand) {
        // With no command there is room for one board, so clap takes a second for a command.
        Some(extra) if Cli::command().find_subcommand(extra.to_string()).is_none() => Failure::bad_input(format!(
            "{:?} is one argument too many: count takes one board, or a range of sizes such as 8..9; see --help",
            extra.to_string()
        )),
        _ => error.into(),
    })?;
    match cli.command.unwrap_or(Command::Count(cli.count)) {
        Command::Count(args) => count::run(&args, out),
        Command::Estimate(args) => estimate::run(&args, out),
        Command::List(args) => list::run(&args, out),
        Command::Solve(args) => solve::run(&args, out),
        Command::Sample(args) => sample::run(&args, out),
        Command::Check(args) => check::run(&args, out),
        Command::Generate(args) => generate::run(&args, out),
        Command::Export(args) => export::run(&args, out),
        Command::Explain(args) => explain::run(&args, out),
        Command::Judge(command) => commands::judge::run(&command, out),
        Command::Journal(command) => journal::run(&command, out),
        Command::Devices(args) => devices::run(&args, out),
        Command::Completions(args) => manual::completions(&args, Cli::command(), out),
        Command::Man(args) => manual::man(&args, Cli::command(), out),
    }
}
