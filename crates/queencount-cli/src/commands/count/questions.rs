//! The count by square, by symmetry, by queens, and by Monte Carlo.

use queencount::{Board, Options, Question};
use serde_json::json;

use super::Args;
use crate::commands::answers::{Answer, Asking};
use crate::failure::{Failure, Outcome};
use crate::{Out, values};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Picture {
    Svg,
}

pub fn run(args: &Args, options: &Options, out: &mut Out) -> Outcome {
    let (question, seed) = (args.question.of(&args.board)?, args.seed.unwrap_or_else(values::new_seed));
    if args.format.is_some() && question != Question::BySquare {
        return Err(Failure::bad_input("--format svg is for --by square"));
    } else if args.saving.journal.is_some() {
        return Err(Failure::bad_input("--journal cannot be used with --by or --approx"));
    }
    let (largest, json) = (args.question.largest(), args.json.then_some("counts"));
    let asking = Asking { board: &args.board, largest, timeout: args.timeout.timeout, json };
    asking.ask(options, out, |board, options| match question {
        Question::Approximate(error) => approx(args, board, error, seed, options),
        Question::ByQueens => by_queens(args, board, options),
        Question::BySymmetry => by_symmetry(args, board, options),
        _ => by_square(args, board, options),
    })
}

fn by_queens(args: &Args, board: &Board, options: &Options) -> Outcome<Answer> {
    let counts = queencount::count_by_queens(board, options)?;
    if !args.json {
        return Ok(Answer::Lines(
            counts.iter().enumerate().map(|(queens, count)| format!("{queens} {count}")).collect(),
        ));
    }
    let (total, counts) = (counts.iter().sum::<u128>(), Vec::from_iter(counts.iter().map(u128::to_string)));
    Ok(Answer::Json(json!({"count": total.to_string(), "unique": args.question.unique, "by_queens": counts})))
}

fn by_symmetry(args: &Args, board: &Board, options: &Options) -> Outcome<Answer> {
    let classes = queencount::count_by_symmetry(board, options)?;
    if !args.json {
        return Ok(Answer::Lines(classes.iter().map(|(size, classes)| format!("{size} {classes}")).collect()));
    }
    let kinds: Vec<_> =
        classes.iter().map(|(size, classes)| json!({"size": size, "classes": classes.to_string()})).collect();
    let total: u128 = classes.iter().map(|&(size, classes)| size as u128 * classes).sum();
    Ok(Answer::Json(json!({"count": total.to_string(), "by_symmetry": kinds})))
}

fn by_square(args: &Args, board: &Board, options: &Options) -> Outcome<Answer> {
    let squares = queencount::count_by_square(board, options)?;
    let rows = squares.rows.iter().map(|row| row.iter().map(u128::to_string).collect::<Vec<_>>());
    Ok(match args.format {
        Some(Picture::Svg) => Answer::Picture(squares.to_svg()),
        None if args.json => {
            Answer::Json(json!({"count": squares.total.to_string(), "by_square": Vec::from_iter(rows)}))
        }
        None => Answer::Lines(rows.map(|row| row.join(" ")).collect()),
    })
}

fn approx(args: &Args, board: &Board, error: f64, seed: u64, options: &Options) -> Outcome<Answer> {
    let about = queencount::approximate(board, error, &options.clone().seed(seed))?;
    let mut object =
        json!({"log10": about.log10, "relative_error": about.relative_error, "runs": about.runs, "seed": seed});
    about.exact.into_iter().for_each(|count| object["count"] = count.to_string().into());
    Ok(if args.json { Answer::Json(object) } else { Answer::Lines(vec![about.to_string()]) })
}
