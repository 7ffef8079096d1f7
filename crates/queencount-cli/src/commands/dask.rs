//! The arguments of `python -m queencount.dask`. They are defined here so that they are read as `count`'s are.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use queencount::{Board, Method};
use serde_json::json;

use super::question::By;
use super::{Means, Saving};
use crate::failure::{Failure, Outcome};
use crate::input::BoardArgs;
use crate::values::named_offering;

/// Count a board on a Dask cluster. Each task has one thread.
#[derive(Parser)]
#[command(name = "python -m queencount.dask", bin_name = "python -m queencount.dask", mut_args(for_tasks))]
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

/// A task is a unit of a journal, so the help offers only the methods that have units.
fn for_tasks(argument: clap::Arg) -> clap::Arg {
    let has_units = |method| method == Method::Auto || Method::with_units().any(|other| other == method);
    match argument.get_id().as_str() {
        "method" => argument.value_parser(named_offering(Method::ALL, Method::name, has_units)),
        "simd" => argument.help("The instruction set of every method but fewest"),
        "device" => argument.help("Where each worker counts: cpu, gpu for its graphics cards, or numbers such as 0,1"),
        "memory" => {
            argument.help("The most memory for one task of the join or stars, such as 512M or 4G [default: up to 1G]")
        }
        _ => argument,
    }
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
