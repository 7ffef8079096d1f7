use std::io::Write;

use queencount::format::Style;

use super::{Printing, Running, Timeout, printer, solve};
use crate::failure::Outcome;
use crate::input::BoardArgs;
use crate::status::Status;
use crate::terminal::{self, Voice};
use crate::{Out, values};

/// Print solutions drawn uniformly, with replacement
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queencount sample 12 --count 1000\n  queencount sample 100 --seed 1")]
pub struct Args {
    /// How many to draw
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same ones [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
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
    let (board, style) = (args.board.read()?, args.printing.style().unwrap_or(Style::Columns));
    let options = args
        .running
        .options(Voice::Progress)
        .seed(args.seed.unwrap_or_else(values::new_seed))
        .timeout(args.timeout.timeout);
    let mut samples = match queencount::sample(&board, args.count, &options)? {
        Ok(samples) => samples,
        Err(why) => return solve::say_no(&board, &why, Some(style), out),
    };
    let is_exact = samples.is_exact();
    if !is_exact && !args.running.quiet {
        terminal::note("this board is too costly to count, so the samples are by Monte Carlo, and only nearly uniform");
    }
    let mut writer = printer(&board, style, args.board.reading.base);
    while let Some(squares) = samples.next_squares() {
        terminal::clear_progress();
        writer.write_squares(out, squares?)?;
        if !is_exact {
            out.flush()?;
        }
    }
    Ok(Status::Answered)
}
