//! The count by square, by symmetry, by queens, and by Monte Carlo.

use queencount::{Board, Options, Question};
use serde_json::json;

use super::Args;
use crate::commands::answers::{Asking, Printed};
use crate::failure::Outcome;
use crate::{Out, values};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Picture {
    Svg,
}

pub fn run(args: &Args, options: &Options, out: &mut Out) -> Outcome {
    let (question, seed) = (args.question.of(&args.board)?, args.seed.unwrap_or_else(values::new_seed));
    let (largest, json) = (args.question.largest(), args.json.then_some("counts"));
    let asking = Asking { board: &args.board, largest, timeout: args.timeout.timeout, json };
    asking.ask(options, out, |board, options| match question {
        Question::Approximate(error) => approx(args, board, error, seed, options),
        Question::ByQueens => {
            Ok(by_queens(&queencount::count_by_queens(board, options)?, args.question.unique, args.json))
        }
        Question::BySymmetry => Ok(by_symmetry(&queencount::count_by_symmetry(board, options)?, args.json)),
        _ => by_square(args, board, options),
    })
}

pub fn by_queens(counts: &[u128], unique: bool, as_json: bool) -> Printed {
    if !as_json {
        return Printed::Lines(counts.iter().enumerate().map(|(queens, count)| format!("{queens} {count}")).collect());
    }
    let (total, counts) = (counts.iter().sum::<u128>(), Vec::from_iter(counts.iter().map(u128::to_string)));
    Printed::Json(json!({"count": total.to_string(), "unique": unique, "by_queens": counts}))
}

pub fn by_symmetry(classes: &[(usize, u128)], as_json: bool) -> Printed {
    if !as_json {
        return Printed::Lines(classes.iter().map(|(size, classes)| format!("{size} {classes}")).collect());
    }
    let kinds: Vec<_> =
        classes.iter().map(|(size, classes)| json!({"size": size, "classes": classes.to_string()})).collect();
    let total: u128 = classes.iter().map(|&(size, classes)| size as u128 * classes).sum();
    Printed::Json(json!({"count": total.to_string(), "by_symmetry": kinds}))
}

fn by_square(args: &Args, board: &Board, options: &Options) -> Outcome<Printed> {
    let squares = queencount::count_by_square(board, options)?;
    let rows = squares.rows.iter().map(|row| row.iter().map(u128::to_string).collect::<Vec<_>>());
    Ok(match args.format {
        Some(Picture::Svg) => Printed::Picture(squares.to_svg()),
        None if args.json => {
            Printed::Json(json!({"count": squares.total.to_string(), "by_square": Vec::from_iter(rows)}))
        }
        None => Printed::Lines(rows.map(|row| row.join(" ")).collect()),
    })
}

fn approx(args: &Args, board: &Board, error: f64, seed: u64, options: &Options) -> Outcome<Printed> {
    let about = queencount::approximate(board, error, &options.clone().seed(seed))?;
    let mut object =
        json!({"log10": about.log10, "relative_error": about.relative_error, "runs": about.runs, "seed": seed});
    about.exact.into_iter().for_each(|count| object["count"] = count.to_string().into());
    Ok(if args.json { Printed::Json(object) } else { Printed::Lines(vec![about.to_string()]) })
}
