//! `queencount._native`: a thin layer, which the Python modules beside it give names, defaults and types.

mod board;
mod call;
mod questions;
mod units;

use pyo3::prelude::*;

#[pyfunction]
fn main(py: Python, arguments: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| queencount_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::board::Board;
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::questions::{Solutions, check, count, estimate, solve};
    #[pymodule_export]
    use super::units::{Journal, Units};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const FORMAT_VERSION: u32 = queencount::Units::FORMAT_VERSION;
}
