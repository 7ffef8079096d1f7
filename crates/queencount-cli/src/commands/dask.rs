//! The arguments of `python -m queencount.dask`. They are defined here so that they are read as `count`'s are.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use queencount::Board;
use serde_json::json;

use super::question::By;
use super::{Means, Saving};
use crate::failure::{Failure, Outcome};
use crate::input::BoardArgs;

/// Count a board on a Dask cluster. Each task has one thread, and --memory is for one task.
#[derive(Parser)]
#[command(name = "python -m queencount.dask", bin_name = "python -m queencount.dask")]
struct Args {
    /// The scheduler's address [default: a local cluster on loopback]
    #[arg(long, value_name = "ADDRESS")]
    scheduler: Option<String>,
    /// The local cluster's size [default: all cores]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    workers: Option<u32>,
    /// Count up to the rotations and reflections that the board has
    #[arg(long)]
    unique: bool,
    /// Count the classes of each size, or the ways to place each number of queens
    #[arg(long, value_name = "symmetry|queens", hide_possible_values = true)]
    by: Option<By>,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    means: Means,
}

/// The board, the journal, and the other arguments as a JSON object.
pub type Parsed = (Board, Option<PathBuf>, String);

pub fn parse(arguments: Vec<OsString>) -> Outcome<Parsed> {
    let Args { scheduler, workers, unique, by, quiet, saving, board, means } =
        Args::try_parse_from(arguments).map_err(Failure::from)?;
    let Means { method, simd, device, memory, double_check } = means;
    by.map(|by| by.question_of(unique, &board)).transpose()?;
    let keywords = json!({
        "by": by.and_then(|by| by.to_possible_value()).as_ref().map(|by| by.get_name()),
        "unique": unique,
        "method": method.name(),
        "simd": simd.name(),
        "device": device.unwrap_or_default().to_string(),
        "memory": memory,
        "double_check": double_check,
        "lock": !saving.no_lock,
    });
    let others = json!({"scheduler": scheduler, "workers": workers, "quiet": quiet, "keywords": keywords});
    Ok((board.read_and_note()?, saving.journal, others.to_string()))
}
