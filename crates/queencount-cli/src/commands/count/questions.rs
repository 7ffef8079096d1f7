//! The count by square, by symmetry, and by Monte Carlo.

use std::io::Write;

use queencount::{Board, Options};
use serde_json::json;

use super::Args;
use crate::failure::{Failure, Outcome};
use crate::status::Status;
use crate::{Out, terminal, values};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum By {
    Square,
    Symmetry,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Picture {
    Svg,
}

pub fn by(args: &Args, by: By, board: &Board, options: &Options, out: &mut Out) -> Outcome {
    let n = board.size();
    if by == By::Symmetry {
        if args.format.is_some() {
            return Err(Failure::bad_input("--format svg is for --by square"));
        }
        let classes = queencount::count_by_symmetry(board, options)?;
        terminal::clear_progress();
        if args.json {
            let kinds: Vec<_> =
                classes.iter().map(|(size, classes)| json!({"size": size, "classes": classes.to_string()})).collect();
            let total: u128 = classes.iter().map(|&(size, classes)| size as u128 * classes).sum();
            writeln!(out, "{}", json!({"n": n, "count": total.to_string(), "by_symmetry": kinds}))?;
        } else {
            classes.iter().try_for_each(|(size, classes)| writeln!(out, "{size} {classes}"))?;
        }
        return Ok(Status::Answered);
    }
    let squares = queencount::count_by_square(board, options)?;
    terminal::clear_progress();
    let mut rows = squares.rows.iter().map(|row| row.iter().map(u128::to_string).collect::<Vec<_>>());
    match args.format {
        Some(Picture::Svg) => out.write_all(squares.to_svg().as_bytes())?,
        None if args.json => writeln!(
            out,
            "{}",
            json!({"n": n, "count": squares.total.to_string(), "by_square": rows.collect::<Vec<_>>()})
        )?,
        None => rows.try_for_each(|row| writeln!(out, "{}", row.join(" ")))?,
    }
    Ok(Status::Answered)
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
