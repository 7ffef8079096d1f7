//! The count by square, by symmetry, by queens, and by Monte Carlo.

use std::io::Write;

use queencount::{Board, Options};
use serde_json::json;

use super::Args;
use crate::commands::with_board;
use crate::failure::{Failure, Outcome};
use crate::status::Status;
use crate::{Out, terminal, values};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum By {
    Square,
    Symmetry,
    Queens,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Picture {
    Svg,
}

pub fn by(args: &Args, by: By, board: &Board, options: &Options, out: &mut Out) -> Outcome {
    match by {
        By::Queens | By::Symmetry if args.format.is_some() => {
            Err(Failure::bad_input("--format svg is for --by square"))
        }
        By::Square | By::Symmetry if args.unique => Err(Failure::bad_input("--unique cannot be used with this --by")),
        By::Queens if args.board.reading.place.is_some() => {
            Err(Failure::bad_input("--by queens counts every number of queens, so it takes no --place"))
        }
        By::Queens => by_queens(args, board, options, out),
        By::Symmetry => by_symmetry(args, board, options, out),
        By::Square => by_square(args, board, options, out),
    }?;
    Ok(Status::Answered)
}

fn by_queens(args: &Args, board: &Board, options: &Options, out: &mut Out) -> Outcome<()> {
    let counts = queencount::count_by_queens(board, options)?;
    terminal::clear_progress();
    if !args.json {
        return Ok(counts.iter().enumerate().try_for_each(|(queens, count)| writeln!(out, "{queens} {count}"))?);
    }
    let (total, counts) = (counts.iter().sum::<u128>(), Vec::from_iter(counts.iter().map(u128::to_string)));
    let object = json!({"count": total.to_string(), "unique": args.unique, "by_queens": counts});
    Ok(writeln!(out, "{}", with_board(board, object))?)
}

fn by_symmetry(args: &Args, board: &Board, options: &Options, out: &mut Out) -> Outcome<()> {
    let classes = queencount::count_by_symmetry(board, options)?;
    terminal::clear_progress();
    if !args.json {
        return Ok(classes.iter().try_for_each(|(size, classes)| writeln!(out, "{size} {classes}"))?);
    }
    let kinds: Vec<_> =
        classes.iter().map(|(size, classes)| json!({"size": size, "classes": classes.to_string()})).collect();
    let total: u128 = classes.iter().map(|&(size, classes)| size as u128 * classes).sum();
    Ok(writeln!(out, "{}", with_board(board, json!({"count": total.to_string(), "by_symmetry": kinds})))?)
}

fn by_square(args: &Args, board: &Board, options: &Options, out: &mut Out) -> Outcome<()> {
    let squares = queencount::count_by_square(board, options)?;
    terminal::clear_progress();
    let mut rows = squares.rows.iter().map(|row| row.iter().map(u128::to_string).collect::<Vec<_>>());
    Ok(match args.format {
        Some(Picture::Svg) => out.write_all(squares.to_svg().as_bytes()),
        None if args.json => {
            let object = json!({"count": squares.total.to_string(), "by_square": rows.collect::<Vec<_>>()});
            writeln!(out, "{}", with_board(board, object))
        }
        None => rows.try_for_each(|row| writeln!(out, "{}", row.join(" "))),
    }?)
}

pub fn approx(args: &Args, board: &Board, options: Options, out: &mut Out) -> Outcome {
    let seed = args.seed.unwrap_or_else(values::new_seed);
    let about = queencount::approximate(board, args.error.unwrap_or(0.01), &options.seed(seed))?;
    terminal::clear_progress();
    if args.json {
        let mut object = json!({"n": board.size(), "log10": about.log10, "relative_error": about.relative_error, "runs": about.runs, "seed": seed});
        if let Some(count) = about.exact {
            object["count"] = count.to_string().into();
        }
        writeln!(out, "{object}")?;
    } else {
        writeln!(out, "{about}")?;
    }
    Ok(Status::Answered)
}
