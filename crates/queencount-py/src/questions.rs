use std::sync::{Mutex, TryLockError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queencount::{Error, Question};

use crate::board::{Board, Queens};
use crate::call::{Call, Settings, exception};

#[pyfunction]
pub fn count(py: Python, board: &Board, settings: Settings) -> PyResult<u128> {
    Ok(Call::new(settings)?.run(py, |options| queencount::count(&board.0, options))?.solutions)
}

pub fn question(by: Option<&str>, error: Option<f64>) -> PyResult<Question> {
    match (by, error) {
        (None, error) => Ok(error.map_or(Question::Count, Question::Approximate)),
        (Some("square"), None) => Ok(Question::BySquare),
        (Some("symmetry"), None) => Ok(Question::BySymmetry),
        (Some("queens"), None) => Ok(Question::ByQueens),
        _ => Err(exception(Error::Invalid("`by` is square, symmetry or queens, and takes no `error`".into()))),
    }
}

#[pyfunction]
pub fn estimate(
    py: Python,
    board: &Board,
    by: Option<&str>,
    error: Option<f64>,
    settings: Settings,
) -> PyResult<(f64, f64, u64)> {
    let question = question(by, error)?;
    let estimate = Call::new(settings)?.run(py, |options| queencount::estimate_of(&board.0, question, options))?;
    Ok((estimate.core_seconds, estimate.relative_error, estimate.memory_bytes))
}

#[pyfunction]
pub fn solve(py: Python, board: &Board, wants_another: bool, settings: Settings) -> PyResult<Option<Queens>> {
    Call::new(settings)?.run(py, |options| {
        let found = match queencount::solve(&board.0, options)? {
            Ok(first) if wants_another => queencount::another_solution(&board.0, &first, options)?,
            found => found.ok(),
        };
        Ok(found.map(|found| Queens::new(board.0.fills_rows(), found.squares())))
    })
}

/// The last field says whether a solution is each row's column.
#[pyclass(frozen, module = "queencount._native")]
pub struct Solutions(Call, Mutex<queencount::Solutions>, bool);

#[pymethods]
impl Solutions {
    #[new]
    fn new(py: Python, board: &Board, settings: Settings) -> PyResult<Self> {
        let call = Call::new(settings)?;
        let solutions = call.run(py, |options| queencount::solutions(&board.0, options))?;
        Ok(Self(call, Mutex::new(solutions), board.0.fills_rows()))
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Queens>> {
        let mut solutions = match self.1.try_lock() {
            Ok(solutions) => solutions,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => return Err(PyValueError::new_err("the iterator is already running")),
        };
        let solutions = &mut *solutions;
        self.0.run(py, |_| Ok(solutions.next_squares()?.map(|squares| Queens::new(self.2, squares.iter().copied()))))
    }
}

/// Each device's number, name, whether it is a graphics card, and memory.
#[pyfunction]
pub fn devices(py: Python) -> Vec<(usize, String, bool, u64)> {
    py.detach(queencount::devices)
        .into_iter()
        .map(|device| (device.number, device.name, device.is_gpu, device.memory_bytes))
        .collect()
}

#[pyfunction]
pub fn why_no_solution(py: Python, board: &Board, settings: Settings) -> PyResult<Option<String>> {
    Call::new(settings)?
        .run(py, |options| Ok(queencount::solve(&board.0, options)?.err().map(|why| why.describe(board.0.naming()))))
}
