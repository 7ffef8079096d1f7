use std::io::Write;
use std::path::PathBuf;

use queencount::explain::{Explanation, Lesson, Mistake};
use queencount::format::Format;
use serde_json::json;

use crate::failure::Outcome;
use crate::input::BoardArgs;
use crate::output::{FileKind, Output};
use crate::status::Status;
use crate::values::{named, named_offering};
use crate::{Out, terminal};

const TEXT_STEPS: usize = 1000;
/// Enough for all of N=8.
const PAGE_STEPS: usize = 20_000;

/// Show a backtracking search, step by step
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  queencount explain 4 --method arrays\n  queencount explain 6 --method flags\n  queencount explain 8 --html 8.html"
)]
#[command(mut_args(without_relatives))]
pub struct Args {
    /// The search to show; flags is the classic mistake
    #[arg(long, default_value_t = Lesson::Arrays, value_parser = named(Lesson::ALL, Lesson::name))]
    method: Lesson,
    /// Show a search that makes these mistakes, parted by commas; `judge test` names them
    #[arg(long, value_delimiter = ',', conflicts_with = "method", value_parser = named(Mistake::ALL, Mistake::name))]
    mistake: Vec<Mistake>,
    /// Write a page that plays the search, and needs no network; - is standard output
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The most steps to show [default: 1000, or 20000 on a page]
    #[arg(long, value_name = "STEPS")]
    limit: Option<usize>,
    /// Print only the totals of the whole search, as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
}

/// A lesson is only for plain queens on a square board, so the help offers nothing else.
fn without_relatives(argument: clap::Arg) -> clap::Arg {
    let is_plain = |format| !matches!(format, Format::Regions | Format::Squares);
    match argument.get_id().as_str() {
        "pawn" | "place" | "piece" | "torus" | "fixed_by" => argument.hide(true),
        "board" => argument.help("A size such as 8, a file, or - for standard input, which is the default"),
        "from" => argument.value_parser(named_offering(Format::ALL, Format::name, is_plain)),
        _ => argument,
    }
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let board = args.board.read_and_note()?;
    let is_right = args.mistake.is_empty();
    let explanation =
        if is_right { Explanation::new(&board, args.method) } else { Explanation::mistaken(&board, &args.mistake) }?;
    if let Some(path) = &args.html {
        let page = Output::beside(args.board.board.as_deref(), path, FileKind::Page)?;
        page.write_all(out, explanation.html(args.limit.unwrap_or(PAGE_STEPS)).as_bytes())?;
        if !page.is_standard_output() {
            terminal::note(format!("wrote {}; open it in a browser", path.display()));
        }
    }
    if args.json {
        let tally = explanation.tally();
        let object = json!({
            "n": board.size(),
            "method": if is_right { args.method.name() } else { "mistake" },
            "count": tally.count.to_string(),
            "nodes_by_depth": tally.nodes_by_depth,
            "checks": tally.checks,
        });
        writeln!(out, "{object}")?;
    } else if args.html.is_none() {
        explanation.write_text(out, args.limit.unwrap_or(TEXT_STEPS))?;
    }
    Ok(Status::Answered)
}
