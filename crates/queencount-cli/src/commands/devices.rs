use std::io::Write;

use queencount::{Device, Devices};
use serde_json::{Value, json};

use crate::failure::Outcome;
use crate::status::Status;
use crate::{Out, terminal};

/// Print the OpenCL devices, numbered for --device
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queencount devices")]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let devices = queencount::devices();
    if args.json {
        let object = |device: &Device| json!({"number": device.number, "name": device.name, "gpu": device.is_gpu, "memory_bytes": device.memory_bytes});
        writeln!(out, "{}", json!({"devices": devices.iter().map(object).collect::<Value>()}))?;
        return Ok(Status::Answered);
    }
    if devices.is_empty() {
        Devices::Gpu.resolve().err().into_iter().for_each(terminal::note);
    }
    for Device { number, name, is_gpu, memory_bytes, .. } in devices {
        let kind = if is_gpu { "graphics card" } else { "no graphics card" };
        writeln!(out, "{number} {} ({kind}, {} MiB)", terminal::printable(&name), memory_bytes >> 20)?;
    }
    Ok(Status::Answered)
}
