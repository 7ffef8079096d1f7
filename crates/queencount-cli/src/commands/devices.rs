use std::io::Write;
use std::time::{Duration, Instant};

use queencount::{Board, Device, Devices, Error};
use serde_json::{Value, json};

use crate::failure::Outcome;
use crate::status::Status;
use crate::terminal::Voice;
use crate::values::{self, duration};
use crate::{Out, terminal};

/// A test counts ever larger boards, until one takes this long. The next would take up to 25 times as long.
const ENOUGH_SECONDS: f64 = 1.5;

/// Print the OpenCL devices, numbered for --device, or test one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queencount devices\n  queencount devices --test")]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Check a device against the processor, count a published board on it, and estimate N=28 and 30 [default: the first
    /// graphics card]
    #[arg(long, value_name = "NUMBER", conflicts_with = "json")]
    test: Option<Option<usize>>,
    /// The longest that the test may take
    #[arg(long, value_name = "SECONDS", default_value = "290", value_parser = values::seconds, requires = "test")]
    timeout: Duration,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    if let Some(number) = args.test {
        let devices = number.map_or(Devices::Gpu, |number| Devices::Numbers(vec![number]));
        terminal::note_unfit_cards(&devices);
        return test(&devices.resolve()?[0], args.timeout, out);
    }
    let devices = queencount::devices();
    if args.json {
        let object = |device: &Device| json!({"number": device.number, "name": device.name, "gpu": device.is_gpu, "memory_bytes": device.memory_bytes, "same_as": device.same_as});
        writeln!(out, "{}", json!({"devices": devices.iter().map(object).collect::<Value>()}))?;
        return Ok(Status::Answered);
    }
    if devices.is_empty() {
        Devices::Gpu.resolve().err().into_iter().for_each(terminal::note);
    }
    for Device { number, name, is_gpu, memory_bytes, same_as, .. } in devices {
        let kind = if is_gpu { "graphics card" } else { "no graphics card" };
        let repeat = same_as.map(|first| format!(", the same as {first}")).unwrap_or_default();
        writeln!(out, "{number} {} ({kind}, {} MiB{repeat})", terminal::printable(&name), memory_bytes >> 20)?;
    }
    Ok(Status::Answered)
}

/// A wrong answer is an error at any step. Running out of time is one only before the device has been shown to be right.
fn test(device: &Device, timeout: Duration, out: &mut Out) -> Outcome {
    let start = Instant::now();
    let options = || {
        let options = terminal::options(Voice::Progress).devices(Devices::Numbers(vec![device.number]));
        options.timeout(timeout.saturating_sub(start.elapsed()))
    };
    let mut say = |what: &str, text: String| {
        terminal::clear_progress();
        writeln!(out, "{what:8}{text}").and_then(|()| out.flush())
    };
    say("device", format!("{} {}", device.number, terminal::printable(&device.name)))?;
    say("shapes", format!("all {} give the processor's cells", device.check_shapes(&options())?))?;
    for n in (12..=24).step_by(2) {
        let count = queencount::count(&Board::new(n)?, &options())?;
        // The first count also compiles the kernels.
        if n == 24 || n > 12 && count.elapsed.as_secs_f64() >= ENOUGH_SECONDS {
            say(
                "count",
                format!("Q({n}) = {}, as published, in {}", count.solutions, duration(count.elapsed.as_secs_f64())),
            )?;
            break;
        }
    }
    for n in [28, 30] {
        let text = match queencount::estimate(&Board::new(n)?, &options()) {
            Ok(estimate) => {
                format!("about {} ± {:.0}%", duration(estimate.core_seconds), 100.0 * estimate.relative_error)
            }
            Err(Error::TimedOut) => "no estimate within the time".into(),
            Err(error) => return Err(error.into()),
        };
        say(&format!("N={n}"), text)?;
    }
    Ok(Status::Answered)
}
