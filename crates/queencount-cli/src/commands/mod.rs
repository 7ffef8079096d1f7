//! One command a file, and the arguments that several share.

pub mod check;
pub mod count;
pub mod estimate;
pub mod explain;
pub mod export;
pub mod journal;
pub mod judge;
pub mod list;
pub mod manual;
pub mod solve;

use std::time::Duration;

use queencount::{Method, Options, Simd, Style};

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

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Counting {
    /// How to count
    #[arg(long, default_value_t, value_parser = named(Method::ALL, Method::name))]
    method: Method,
    /// The join's instruction set
    #[arg(long, default_value_t, value_parser = named(Simd::ALL, Simd::name))]
    simd: Simd,
    /// The most memory for all threads together, such as 512M or 4G [default: 1G a thread]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
    #[command(flatten)]
    running: Running,
}

impl Counting {
    fn options(&self, voice: Voice) -> Options {
        self.running.options(voice).method(self.method).simd(self.simd).memory(self.memory)
    }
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
    /// How to print solutions [default: columns, or for solve at a terminal, drawn]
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
