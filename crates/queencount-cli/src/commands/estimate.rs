use std::io::Write;

use queencount::Estimate;
use serde_json::json;

use super::{Counting, with_board};
use crate::Out;
use crate::failure::Outcome;
use crate::input::BoardArgs;
use crate::status::Status;
use crate::terminal::{self, Voice};
use crate::values::{duration, plural};

/// Time a sample of a count, and print what all of it would take here
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queencount estimate 26 --json")]
pub struct Args {
    /// Picks the sample
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    counting: Counting,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let board = args.board.read_and_note()?;
    let Estimate { core_seconds, relative_error, memory_bytes, method, threads, samples, .. } =
        queencount::estimate(&board, &args.counting.options(Voice::Progress).seed(args.seed))?;
    terminal::clear_progress();
    let device = args.counting.device_names()?;
    if args.json {
        let object = json!({
            "core_seconds": core_seconds,
            "relative_error": relative_error,
            "memory_bytes": memory_bytes,
            "method": method.name(),
            "device": device,
            "threads": threads,
            "samples": samples,
        });
        writeln!(out, "{}", with_board(&board, object))?;
    } else {
        let (error, on_threads) =
            (100.0 * relative_error, if device == "cpu" { plural(threads, "thread") } else { device.clone() });
        let unit = if device == "cpu" { "core time " } else { "card time " };
        writeln!(
            out,
            "{unit} {} ± {error:.0}% (method {method}, {})",
            duration(core_seconds),
            plural(samples, "sample")
        )?;
        writeln!(out, "wall time  {} on {on_threads}", duration(core_seconds / threads as f64))?;
        writeln!(out, "memory     {} MiB on {on_threads}", memory_bytes.div_ceil(1 << 20))?;
    }
    Ok(Status::Answered)
}
