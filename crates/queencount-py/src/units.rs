//! What a driver needs to spread a count over a cluster.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queencount::Record;

use crate::board::Board;
use crate::call::{Call, Settings, exception};

/// Unit, value, milliseconds.
type Row = (usize, u128, u64);

#[pyclass(frozen, module = "queencount._native")]
pub struct Units(queencount::Units);

#[pymethods]
impl Units {
    #[new]
    fn new(py: Python, board: &Board) -> PyResult<Self> {
        py.detach(|| queencount::Units::new(&board.0)).map(Self).map_err(exception)
    }

    fn count(&self, py: Python, batch: Vec<usize>, settings: Settings) -> PyResult<Vec<Row>> {
        let records = Call::new(settings)?.run(py, |options| self.0.count(batch, options))?;
        Ok(records.iter().map(|record| (record.unit, record.value, record.time.as_millis() as u64)).collect())
    }
}

#[pyclass(module = "queencount._native")]
pub struct Journal(Option<queencount::Journal>);

impl Journal {
    fn open(&mut self) -> PyResult<&mut queencount::Journal> {
        self.0.as_mut().ok_or_else(|| PyValueError::new_err("the journal is closed"))
    }
}

#[pymethods]
impl Journal {
    #[new]
    fn new(py: Python, path: PathBuf, board: &Board) -> PyResult<Self> {
        py.detach(|| queencount::Journal::open(path, &board.0)).map(|journal| Self(Some(journal))).map_err(exception)
    }

    fn damaged_lines(&mut self) -> PyResult<Vec<usize>> {
        Ok(self.open()?.damaged_lines().to_vec())
    }

    /// The missing units, as native 32-bit numbers: a list of millions would take ten times the memory.
    fn missing(&mut self) -> PyResult<Vec<u8>> {
        Ok(self.open()?.missing().flat_map(|unit| (unit as u32).to_ne_bytes()).collect())
    }

    fn record(&mut self, rows: Vec<Row>) -> PyResult<()> {
        let journal = self.open()?;
        rows.into_iter()
            .try_for_each(|(unit, value, time)| journal.record(Record::new(unit, value, Duration::from_millis(time))))
            .map_err(exception)
    }

    fn sync(&mut self) -> PyResult<()> {
        self.open()?.sync().map_err(exception)
    }

    fn count(&mut self, py: Python, settings: Settings) -> PyResult<u128> {
        let journal = self.open()?;
        Ok(Call::new(settings)?.run(py, |options| journal.count(options))?.solutions)
    }

    /// Syncs it, and releases its lock.
    fn close(&mut self) -> PyResult<()> {
        self.0.take().map_or(Ok(()), |mut journal| journal.sync().map_err(exception))
    }
}
