//! One command a file, and the arguments that several share.

mod answers;
pub mod check;
pub mod count;
pub mod dask;
pub mod devices;
pub mod estimate;
pub mod explain;
pub mod export;
pub mod generate;
pub mod journal;
pub mod judge;
pub mod list;
pub mod manual;
mod question;
pub mod sample;
pub mod solve;

use std::path::PathBuf;
use std::time::Duration;

use queencount::format::{Base, Printer, Style};
use queencount::{Board, Devices, Method, Options, Simd, Turn};
use serde_json::Value;

use crate::failure::Outcome;
use crate::terminal::{self, Voice};
use crate::values::{self, named};

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "T")]
    threads: Option<usize>,
    /// Show no progress and no notes
    #[arg(long, short)]
    pub quiet: bool,
}

impl Running {
    fn options(&self, voice: Voice) -> Options {
        terminal::options(if self.quiet { Voice::Quiet } else { voice }).threads(self.threads)
    }
}

/// How to count. The Dask command has these too.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Means {
    /// How to count
    #[arg(long, default_value_t, value_parser = named(Method::ALL, Method::name))]
    method: Method,
    /// The instruction set of every method but fewest and the classic ones
    #[arg(long, default_value_t, value_parser = named(Simd::ALL, Simd::name))]
    simd: Simd,
    /// Where to count: cpu, gpu for every graphics card, or numbers from `queencount devices` such as 0,1
    #[arg(long, value_name = "cpu|gpu|NUMBERS")]
    device: Option<Devices>,
    /// The most memory for the join and stars, on all threads and devices together, such as 512M or 4G [default: up to 1G
    /// a thread and two thirds of a device, within the limit of the machine, its container or its Slurm job]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
    /// Count again in a way that shares no table, and compare
    #[arg(long)]
    double_check: bool,
}

#[derive(clap::Args)]
pub struct Counting {
    #[command(flatten)]
    means: Means,
    #[command(flatten)]
    running: Running,
}

impl Counting {
    fn options(&self, voice: Voice) -> Options {
        let Means { method, simd, ref device, memory, double_check } = self.means;
        device.iter().for_each(terminal::note_unfit_cards);
        let voice = if voice == Voice::Count && device.is_none() { Voice::CountOnCpu } else { voice };
        let options = self.running.options(voice).method(method).simd(simd).memory(memory);
        options.devices(device.clone().unwrap_or_default()).double_check(double_check)
    }

    /// `cpu`, or the devices' names.
    fn device_names(&self) -> Outcome<String> {
        let names: Vec<String> =
            self.means.device.clone().unwrap_or_default().resolve()?.into_iter().map(|device| device.name).collect();
        Ok(if names.is_empty() { "cpu".into() } else { names.join(", ") })
    }
}

#[derive(clap::Args)]
pub struct Saving {
    /// Save finished work here; the same command resumes it
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Do not lock the journal, for a file system that has no locks
    #[arg(long, requires = "journal")]
    no_lock: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Timeout {
    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Printing {
    /// How to print solutions [default: columns, or squares where a row may have no queen or several; for solve at a
    /// terminal, drawn]
    #[arg(long, value_parser = named(Style::ALL, Style::name))]
    format: Option<Style>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl Printing {
    fn style(&self) -> Option<Style> {
        if self.json { Some(Style::Json) } else { self.format }
    }
}

/// A printer for standard output, in colour if that is a terminal that has it.
fn printer(board: &Board, style: Style, base: Option<Base>) -> Printer<'_> {
    Printer::new(board, style, base.unwrap_or_default()).colour(terminal::has_colour())
}

/// Adds the board's size to a JSON object, and a relative's rules.
fn with_board(board: &Board, mut object: Value) -> Value {
    object["n"] = board.size().into();
    if !board.is_plain() {
        object["width"] = board.width().into();
        object["place"] = board.queens_wanted().into();
        object["piece"] = board.piece().name().into();
        object["torus"] = board.is_torus().into();
        object["fixed_by"] = board.turn().map(Turn::name).into();
    }
    object
}
