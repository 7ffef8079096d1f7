mod many;
mod questions;

use std::io::Write;
use std::path::Path;

use queencount::journal::{Journal, Shard, Units};
use queencount::{Answer, Board, Count, Error, Method, Options, Question, Shortcut};
use serde_json::{Value, json};

use super::question::Which;
use super::{Counting, Saving, Timeout, with_board};
use crate::failure::{Failure, Outcome};
use crate::input::{BoardArgs, LARGEST_COUNT};
use crate::status::Status;
use crate::terminal::{self, Voice};
use crate::{Out, signals};

/// Print the number of solutions; for a range of sizes such as 4..16, a line for each
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  echo 12 | queencount count\n  queencount count board.txt --unique\n  queencount count 24 --method stars --shard 3/16 --journal 3.journal\n  queencount count 4..16\n  queencount count 8x10 --piece superqueen\n  queencount count 12 --by square --format svg\n  queencount count 100 --approx"
)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Count each board of the input: one a line, or grids parted by blank lines
    #[arg(long, conflicts_with_all = ["journal", "by", "approx"])]
    each: bool,
    #[command(flatten)]
    question: Which,
    /// With --by square: svg draws a heat map
    #[arg(long, requires = "by", conflicts_with = "json")]
    format: Option<questions::Picture>,
    /// With --approx: the same seed gives the same estimate [default: a new one]
    #[arg(long, value_name = "S", requires = "approx")]
    seed: Option<u64>,
    #[command(flatten)]
    saving: Saving,
    /// Do only share I of K, or with I-J/K shares I to J; `journal merge` adds the shares up
    #[arg(long, value_name = "I/K", requires = "journal")]
    shard: Option<Shard>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    timeout: Timeout,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let voice = if args.question.approx { Voice::Progress } else { Voice::Count };
    let options = args.counting.options(voice).unique(args.question.unique).timeout(args.timeout.timeout);
    let question = args.question.of(&args.board)?;
    if args.format.is_some() && question != Question::BySquare {
        return Err(Failure::bad_input("--format svg is for --by square"));
    } else if args.each {
        return many::each(args, &options, out);
    } else if question != Question::Count && args.saving.journal.is_none() {
        return questions::run(args, &options, out);
    } else if let Some(boards) = args.board.range(LARGEST_COUNT)? {
        return many::range(args, boards, &options, out);
    }
    let board = args.board.read_and_note()?;
    let answer = match &args.saving.journal {
        None => Some(Answer::Count(queencount::count(&board, &options)?)),
        Some(path) => with_journal(args, path, &board, question, &options)?,
    };
    match (answer, args.shard) {
        (Some(answer), _) => {
            let mut json = args.json.then(|| json!({}));
            if let (Answer::Count(count), Some(json)) = (&answer, &mut json) {
                *json = json!({
                    "simd": count.simd.name(),
                    "device": args.counting.device_names()?,
                    "threads": count.threads,
                    "seconds": count.elapsed.as_secs_f64(),
                });
            }
            print(&board, &answer, args.question.unique, json, args.counting.running.quiet, out)?;
        }
        (None, Some(shard)) if args.json => {
            writeln!(out, "{}", json!({"n": board.size(), "shard": shard.to_string(), "finished": true}))?
        }
        (None, Some(shard)) if !args.counting.running.quiet => {
            terminal::note(format!("shard {shard} is finished; `queencount journal merge` adds the shards up"));
        }
        (None, _) => {}
    }
    Ok(Status::Answered)
}

/// A shard has no count.
fn with_journal(
    args: &Args,
    path: &Path,
    board: &Board,
    question: Question,
    options: &Options,
) -> Outcome<Option<Answer>> {
    let is_left_open = args.counting.means.method == Method::Auto && args.counting.means.device.is_none();
    signals::defer();
    let mut journal = Journal::open_for(path, board, question, &options.clone().lock(!args.saving.no_lock))?;
    let is_slower =
        matches!(journal.units().methods()[..], [(Method::Join, _)]) && Units::new(board)?.method() == Method::Stars;
    if is_left_open && is_slower && !args.counting.running.quiet {
        terminal::note(
            "this counts by the join; stars would be faster, with --method stars and new journals for the whole count",
        );
    }
    for line in journal.damaged_lines() {
        terminal::note(format!("{}: line {line} is damaged; any work that it held is redone", path.display()));
    }
    for rejection in journal.rejections() {
        terminal::note(format!("{}: {rejection}; that work is redone", path.display()));
    }
    let outcome = match args.shard {
        Some(shard) => journal.count_shard(shard, options).map(|()| None),
        None => journal.answer(question, options).map(Some),
    };
    if let Err(Error::Cancelled | Error::TimedOut) = outcome {
        terminal::note(format!("{} is saved; the same command resumes it", path.display()));
    }
    Ok(outcome?)
}

/// Prints the answer, or adds its keys to the `json` object and prints that.
pub fn print(
    board: &Board,
    answer: &Answer,
    unique: bool,
    json: Option<Value>,
    quiet: bool,
    out: &mut Out,
) -> Outcome<()> {
    let count = match answer {
        Answer::Count(count) => count,
        Answer::BySymmetry(classes) => return questions::by_symmetry(classes, json.is_some()).print(board, out),
        Answer::ByQueens(counts) => return questions::by_queens(counts, unique, json.is_some()).print(board, out),
    };
    terminal::clear_progress();
    match count.published.filter(|comparison| !quiet || !comparison.agrees()) {
        Some(comparison) if unique => {
            terminal::note(format!("before symmetry, there are {}: {comparison}", comparison.counted()))
        }
        Some(comparison) => terminal::note(comparison),
        None => {}
    }
    count.theorem.filter(|_| !quiet).into_iter().for_each(|theorem| terminal::note(format!("none, {theorem}")));
    let Some(mut json) = json else { return Ok(writeln!(out, "{}", count.solutions)?) };
    json["unique"] = unique.into();
    Ok(writeln!(out, "{}", object(board, count, json))?)
}

/// Adds a count's keys to a JSON object.
fn object(board: &Board, count: &Count, mut object: Value) -> Value {
    object["count"] = count.solutions.to_string().into();
    object["method"] = count.theorem.map_or(count.method.name(), |_| "theorem").into();
    object["shortcuts"] = count.shortcuts.iter().map(Shortcut::name).collect();
    count.theorem.into_iter().for_each(|theorem| object["theorem"] = theorem.to_string().into());
    with_board(board, object)
}
