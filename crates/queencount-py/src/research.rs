//! The questions beyond one count.

use std::ops::ControlFlow;
use std::path::PathBuf;

use pyo3::prelude::*;
use queencount_cli::{FileKind, Replacement};

use crate::board::{Board, Queens};
use crate::call::{Call, Settings, exception};

#[pyfunction]
pub fn count_each(py: Python, boards: Vec<PyRef<Board>>, settings: Settings) -> PyResult<Vec<u128>> {
    let (boards, mut counts): (Vec<_>, _) = (boards.iter().map(|board| board.0.clone()).collect(), Vec::new());
    let outcome = Call::new(settings)?.run(py, |options| {
        let outcome = queencount::count_each(&boards, options, |count| {
            counts.push(count.solutions);
            ControlFlow::Continue(())
        });
        outcome.map_err(|error| match error {
            queencount::Error::Limit(why) => {
                queencount::Error::Limit(format!("the board at index {}: {why}", counts.len()))
            }
            error => error,
        })
    });
    match outcome {
        Ok(()) => Ok(counts),
        Err(error) => error.value(py).setattr("counts", counts).and(Err(error)),
    }
}

#[pyfunction]
pub fn count_by_square(py: Python, board: &Board, settings: Settings) -> PyResult<Vec<Vec<u128>>> {
    Ok(Call::new(settings)?.run(py, |options| queencount::count_by_square(&board.0, options))?.rows)
}

#[pyfunction]
pub fn heat_map(rows: Vec<Vec<u128>>) -> String {
    queencount::BySquare::draw(&rows)
}

#[pyfunction]
pub fn count_by_symmetry(py: Python, board: &Board, settings: Settings) -> PyResult<Vec<(usize, u128)>> {
    Call::new(settings)?.run(py, |options| queencount::count_by_symmetry(&board.0, options))
}

/// Whether they are exact, and the samples. A board with no solution has none.
#[pyfunction]
pub fn sample(py: Python, board: &Board, count: u64, settings: Settings) -> PyResult<(bool, Vec<Queens>)> {
    Call::new(settings)?.run(py, |options| match queencount::sample(&board.0, count, options)? {
        Ok(mut samples) => {
            let (is_exact, drawn) = (samples.is_exact(), std::iter::from_fn(|| samples.next_squares()));
            Ok((
                is_exact,
                drawn
                    .map(|squares| Ok(Queens::new(board.0.fills_rows(), squares?)))
                    .collect::<Result<_, queencount::Error>>()?,
            ))
        }
        Err(_) => Ok((true, Vec::new())),
    })
}

/// The logarithm, the relative error, and the two as text.
#[pyfunction]
pub fn approximate(py: Python, board: &Board, error: f64, settings: Settings) -> PyResult<(f64, f64, String)> {
    let about = Call::new(settings)?.run(py, |options| queencount::approximate(&board.0, error, options))?;
    Ok((about.log10, about.relative_error, about.to_string()))
}

#[pyfunction]
pub fn write_proof(py: Python, board: &Board, path: PathBuf, settings: Settings) -> PyResult<()> {
    queencount::export::Export::new(&board.0, queencount::export::Solver::Dimacs).map_err(exception)?;
    let mut file = Replacement::begin(&path, FileKind::Proof)?;
    Call::new(settings)?.run(py, |options| queencount::write_proof(&board.0, options, &mut file))?;
    Ok(file.commit()?)
}

#[pyfunction]
pub fn count_by_queens(py: Python, board: &Board, settings: Settings) -> PyResult<Vec<u128>> {
    Call::new(settings)?.run(py, |options| queencount::count_by_queens(&board.0, options))
}

#[pyfunction]
pub fn generate(
    py: Python,
    size: usize,
    regions: bool,
    difficulty: Option<&str>,
    settings: Settings,
) -> PyResult<Board> {
    let difficulty = difficulty.map(str::parse).transpose().map_err(exception)?;
    let generate = |options: &_| match (regions, difficulty) {
        (true, Some(difficulty)) => queencount::generate_regions_of(size, difficulty, options),
        (true, None) => queencount::generate_regions(size, options),
        (false, None) => queencount::generate(size, options),
        (false, Some(_)) => Err(queencount::Error::Invalid("a difficulty needs regions=True".into())),
    };
    Call::new(settings)?.run(py, generate).map(Board)
}

#[pyfunction]
pub fn export(py: Python, board: &Board, solver: &str) -> PyResult<String> {
    let export =
        solver.parse().and_then(|solver| queencount::export::Export::new(&board.0, solver)).map_err(exception)?;
    let mut text = Vec::new();
    py.detach(|| export.write_to(&mut text))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
