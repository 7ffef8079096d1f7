use std::io::Write;

use queencount::Difficulty;
use queencount::format::{Format, Style};

use super::{Running, Timeout, printer};
use crate::failure::Outcome;
use crate::status::Status;
use crate::terminal::{self, Voice};
use crate::{Out, values};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    Grid,
    Json,
    Svg,
    Drawn,
}

/// Print a puzzle that has exactly one solution
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  queencount generate 12\n  queencount generate 9 --regions --seed 1 | queencount solve"
)]
pub struct Args {
    /// The size: up to 30, or with --regions up to 16
    #[arg(allow_negative_numbers = true)]
    n: usize,
    /// Make a map of connected regions, not a board with given queens
    #[arg(long)]
    regions: bool,
    /// What it takes to solve the map. Only a hard one needs a guess. Unless told, a map may be of any difficulty
    #[arg(long, requires = "regions", value_parser = values::named(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// The same seed gives the same puzzle [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How to print it
    #[arg(long, default_value = "grid")]
    format: Form,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let seed = args.seed.unwrap_or_else(values::new_seed);
    let options = args.running.options(Voice::Quiet).seed(seed).timeout(args.timeout.timeout);
    let (puzzle, grid) = match args.difficulty {
        Some(difficulty) => (queencount::generate_regions_of(args.n, difficulty, &options)?, Format::Regions),
        None if args.regions => (queencount::generate_regions(args.n, &options)?, Format::Regions),
        None => (queencount::generate(args.n, &options)?, Format::Grid),
    };
    terminal::clear_progress();
    match if args.json { Form::Json } else { args.format } {
        Form::Grid => out.write_all(puzzle.to_text(grid)?.as_bytes()),
        Form::Json => out.write_all(puzzle.to_text(Format::Json)?.as_bytes()),
        Form::Svg => out.write_all(puzzle.to_svg().as_bytes()),
        Form::Drawn => printer(&puzzle, Style::Drawn, None).write_squares(out, puzzle.queens().iter().copied()),
    }?;
    Ok(Status::Answered)
}
