//! A placement, from each form that `queencount._forms` knows.

use pyo3::prelude::*;
use queencount::Naming;
use queencount::format::Reader;

use crate::board::Board;
use crate::call::{InputError, exception};
use crate::numbers::{Numbers, Squares, zipped};

#[pyclass(frozen, module = "queencount._native")]
pub struct Placement(queencount::Placement);

#[pymethods]
impl Placement {
    #[staticmethod]
    fn of_columns(columns: Numbers) -> Self {
        Self(queencount::Placement::new(columns.columns()))
    }

    #[staticmethod]
    fn of_squares(py: Python, squares: Squares) -> Self {
        Self(py.detach(|| queencount::Placement::from_squares(zipped(squares))))
    }

    #[staticmethod]
    fn drawn_on(board: &Board) -> Self {
        Self(queencount::Placement::of(&board.0))
    }

    #[staticmethod]
    fn parse(py: Python, bytes: &[u8], board: Option<&Board>) -> PyResult<Self> {
        let (reader, mut found) = (board.map_or(Reader::new(), |board| Reader::new().on(&board.0)), Vec::new());
        py.detach(|| reader.placements(bytes, |placement| found.push(placement))).map_err(exception)?;
        match <[_; 1]>::try_from(found) {
            Ok([placement]) => Ok(Self(placement)),
            Err(all) => Err(InputError::new_err(format!("these lines are {} placements: check each alone", all.len()))),
        }
    }

    fn fault(&self, py: Python, board: Option<&Board>) -> Option<String> {
        let board = board.map(|board| &board.0);
        let naming = board.map(queencount::Board::naming).filter(|&naming| naming != Naming::default());
        let fault = py.detach(|| queencount::check(&self.0, board)).err();
        fault.map(|fault| fault.describe(naming.unwrap_or(self.0.naming())))
    }
}
