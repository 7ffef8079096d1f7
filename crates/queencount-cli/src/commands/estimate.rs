use queencount::Estimate;
use serde_json::json;

use super::answers::{Asking, Printed};
use super::question::Which;
use super::{Counting, Timeout};
use crate::Out;
use crate::failure::Outcome;
use crate::input::BoardArgs;
use crate::terminal::Voice;
use crate::values::{duration, plural};

/// Time a sample of a count, and print what all of it would take here; for a range of sizes, for each
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queencount estimate 26 --json\n  queencount estimate 20..22 --by square")]
pub struct Args {
    /// Picks the sample
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    question: Which,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let (question, json) = (args.question.of(&args.board)?, args.json.then_some("estimates"));
    let options = args.counting.options(Voice::Progress).seed(args.seed).unique(args.question.unique);
    let asking = Asking { board: &args.board, largest: args.question.largest(), timeout: args.timeout.timeout, json };
    asking.ask(&options, out, |board, options| answer(args, queencount::estimate_of(board, question, options)?))
}

fn answer(args: &Args, estimate: Estimate) -> Outcome<Printed> {
    let Estimate { core_seconds, relative_error, memory_bytes, method, threads, samples, .. } = estimate;
    let device = args.counting.device_names()?;
    if args.json {
        return Ok(Printed::Json(json!({
            "core_seconds": core_seconds,
            "relative_error": relative_error,
            "memory_bytes": memory_bytes,
            "method": method.name(),
            "device": device,
            "threads": threads,
            "samples": samples,
        })));
    }
    let (unit, on_threads) = if device == "cpu" { ("core", plural(threads, "thread")) } else { ("card", device) };
    let (error, samples) = (100.0 * relative_error, plural(samples, "sample"));
    Ok(Printed::Lines(vec![
        format!("{unit} time  {} ± {error:.0}% (method {method}, {samples})", duration(core_seconds)),
        format!("wall time  {} on {on_threads}", duration(core_seconds / threads as f64)),
        format!("memory     {} MiB on {on_threads}", memory_bytes.div_ceil(1 << 20)),
    ]))
}
