//! Rows and columns, read straight from a list or from NumPy's memory.

use numpy::{Element, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::call::InputError;

/// Python's `None` or -1; and any other number that no board has.
const OPEN: u32 = u32::MAX;
const OFF_BOARD: u32 = u32::MAX - 1;

/// `queencount._forms.Numbers`.
pub struct Numbers(Vec<u32>);

fn narrowed(number: i64) -> u32 {
    if number == -1 { OPEN } else { u32::try_from(number).map_or(OFF_BOARD, |number| number.min(OFF_BOARD)) }
}

fn of_array<T: Element + Copy + Into<i64>>(array: PyReadonlyArray1<T>) -> Vec<u32> {
    array.as_array().iter().map(|&number| narrowed(number.into())).collect()
}

impl FromPyObject<'_, '_> for Numbers {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        // A list comes first, as the test for an array needs NumPy to be installed.
        Ok(Self(if let Ok(list) = value.cast::<PyList>() {
            let numbers = list.iter().map(|item| Ok(item.extract::<Option<i64>>()?.map_or(OPEN, narrowed)));
            numbers.collect::<PyResult<_>>()?
        } else if let Ok(array) = value.extract() {
            of_array::<i32>(array)
        } else {
            of_array::<i64>(value.extract()?)
        }))
    }
}

impl Numbers {
    /// As each row's column, if it has one.
    pub fn columns(self) -> impl ExactSizeIterator<Item = Option<u32>> {
        self.0.into_iter().map(|column| Some(column).filter(|&column| column != OPEN))
    }
}

/// Their rows, and their columns.
pub type Squares = (Numbers, Numbers);

pub fn zipped((rows, columns): Squares) -> impl Iterator<Item = (u32, u32)> {
    rows.0.into_iter().zip(columns.0)
}

/// Refuses a square that has lost its numbers, and so could not be named in a later message.
pub fn nameable(squares: impl Iterator<Item = (u32, u32)>) -> PyResult<Vec<(u32, u32)>> {
    let refusal = || InputError::new_err("a row or a column is negative, missing or far too large; both count from 0");
    squares.map(|(row, column)| (row.max(column) < OFF_BOARD).then_some((row, column)).ok_or_else(refusal)).collect()
}
