use std::io::Write;
use std::time::{Duration, Instant};

use queencount::format::Style;

use super::{Printing, Running, Timeout, printer};
use crate::Out;
use crate::failure::Outcome;
use crate::input::BoardArgs;
use crate::status::Status;
use crate::terminal::{self, Voice};

/// Print every solution, in lexicographic order
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queencount list 8 --unique\n  queencount list 20 --limit 3 --format grid")]
pub struct Args {
    /// Stop after this many
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
    /// Print only the first of each class under the rotations and reflections that the board has
    #[arg(long)]
    unique: bool,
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
    let board = args.board.read_and_note()?;
    let options = args.running.options(Voice::Quiet).unique(args.unique).timeout(args.timeout.timeout);
    let mut solutions = queencount::solutions(&board, &options)?;
    let mut writer = printer(&board, args.printing.style().unwrap_or(Style::Columns), args.board.reading.base);
    let theorem = board.theorem().filter(|_| !args.running.quiet);
    theorem.into_iter().for_each(|theorem| terminal::note(format!("no solution: {theorem}")));
    let start = Instant::now();
    let mut is_slow = true;
    for listed in 0..args.limit.unwrap_or(u64::MAX) {
        if board.fills_rows() {
            let Some(columns) = solutions.next_slice()? else { break };
            writer.write(out, columns.iter().copied())?;
        } else {
            let Some(squares) = solutions.next_squares()? else { break };
            writer.write_squares(out, squares.iter().copied())?;
        }
        // Solutions that come slowly are shown as they come. A flood is left to the buffer.
        if is_slow || listed % 256 == 0 {
            is_slow = listed < 256 || start.elapsed() > Duration::from_micros(100 * listed);
            if is_slow {
                out.flush()?;
            }
        }
    }
    Ok(Status::Answered)
}
