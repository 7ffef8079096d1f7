//! `queencount._native`: a thin layer, which the Python modules beside it give names, defaults and types.

mod board;
mod call;
mod numbers;
mod placement;
mod questions;
mod research;
mod units;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| queencount_cli::run(arguments))
}

/// The board, the journal, and the other arguments as JSON. If there is nothing to count, it exits.
#[pyfunction]
fn dask_arguments(py: Python, arguments: Vec<OsString>) -> PyResult<(board::Board, Option<PathBuf>, String)> {
    let (board, journal, others) = py
        .detach(|| queencount_cli::dask_arguments(arguments))
        .map_err(|status| PySystemExit::new_err(i32::from(status)))?;
    Ok((board::Board(board), journal, others))
}

/// The command's own progress line, for the Dask command. Times are in seconds.
#[pyfunction]
fn show_progress(fraction: f64, elapsed: f64, remaining: Option<f64>) {
    let time = |seconds| Duration::try_from_secs_f64(seconds).ok();
    queencount_cli::show_progress(fraction, time(elapsed).unwrap_or_default(), remaining.and_then(time));
}

#[pyfunction]
fn clear_progress() {
    queencount_cli::clear_progress();
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::board::Board;
    #[pymodule_export]
    use super::placement::Placement;
    #[pymodule_export]
    use super::questions::{Solutions, count, devices, estimate, solve, why_no_solution};
    #[pymodule_export]
    use super::research::{
        approximate, count_by_queens, count_by_square, count_by_symmetry, count_each, export, generate, heat_map,
        sample, write_proof,
    };
    #[pymodule_export]
    use super::units::{Journal, Units};
    #[pymodule_export]
    use super::{clear_progress, dask_arguments, main, show_progress};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const FORMAT_VERSION: u32 = queencount::journal::Units::FORMAT_VERSION;
}
