use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use queencount::format::{Printer, Style};
use queencount::{Board, Method, NoSolution, Options};
use serde_json::json;

use super::{Printing, Running, Timeout, printer, with_board};
use crate::failure::{Failure, Outcome};
use crate::input::BoardArgs;
use crate::status::Status;
use crate::terminal::{self, Voice, fits_screen};
use crate::values::named;
use crate::{Out, output};

/// Print one solution, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queencount solve 8 --queen 1,1\n  queencount solve 1000000 --seed 1 > queens.txt")]
pub struct Args {
    /// Find a random solution; the same seed gives the same one
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// If there is no solution, write a DRAT proof of that, for `export`'s DIMACS
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// fewest uses the exact search alone
    #[arg(long, default_value_t, value_parser = named(&[Method::Auto, Method::Fewest], Method::name))]
    method: Method,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let board = args.board.read()?;
    args.proof.as_ref().map_or(Ok(()), |path| output::guard(path, args.board.board.as_deref()))?;
    let options =
        args.running.options(Voice::Progress).method(args.method).seed(args.seed).timeout(args.timeout.timeout);
    let start = Instant::now();
    let solution = match queencount::solve(&board, &options)? {
        Ok(solution) => solution,
        Err(why) => {
            args.proof.as_ref().map_or(Ok(()), |path| prove(path, &board, &options, out))?;
            return say_no(
                &board,
                &why,
                args.printing.style().filter(|_| args.proof.as_ref().is_none_or(|path| path != "-")),
                out,
            );
        }
    };
    let style = args.printing.style().unwrap_or(if fits_screen(&board) { Style::Drawn } else { Style::Columns });
    let mut printer = printer(&board, style, args.board.reading.base);
    // What is found is printed even if the time runs out on the second search.
    let left = args.timeout.timeout.map(|limit| limit.saturating_sub(start.elapsed()));
    let other = board.has_regions().then(|| queencount::another_solution(&board, &solution, &options.timeout(left)));
    terminal::clear_progress();
    if let Some(Ok(other)) = &other {
        printer = printer.another(other.is_some());
    }
    printer.write_squares(out, solution.squares())?;
    let doubt = |error| Failure::from(error).within("this is a solution, but there may be another");
    if let Some(other) = other.transpose().map_err(doubt)?.flatten() {
        let (base, mut line) = (args.board.reading.base.unwrap_or_default(), Vec::new());
        Printer::new(&board, Style::Columns, base).write_squares(&mut line, other.squares())?;
        out.flush()?;
        terminal::note(format!("this puzzle has another solution: {}", String::from_utf8_lossy(&line).trim_end()));
    }
    Ok(Status::Answered)
}

pub fn say_no(board: &Board, why: &NoSolution, style: Option<Style>, out: &mut Out) -> Outcome {
    let why = why.describe(board.naming());
    if style == Some(Style::Json) {
        writeln!(out, "{}", with_board(board, json!({"no_solution": why})))?;
    }
    Err(Failure::new(Status::No, format!("no solution: {why}")))
}

fn prove(path: &Path, board: &Board, options: &Options, out: &mut Out) -> Outcome<()> {
    let mut outcome = Ok(());
    output::write(path, out, |file| {
        outcome = queencount::write_proof(board, options, file);
        Ok(())
    })?;
    outcome.map_err(|error| {
        Failure::from(error).within(format!("there is no solution, but {} is unfinished", path.display()))
    })
}
