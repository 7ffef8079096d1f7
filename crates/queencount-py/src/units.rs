//! What a driver needs to spread a count over a cluster.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queencount::journal::{Record, Writer};
use queencount::{Answer, Question};

use crate::board::Board;
use crate::call::{Call, Settings, exception};
use crate::questions::question;

/// Unit, value, nanoseconds, residues, writer.
type Sent = (usize, u128, u64, Option<[u8; 16]>, String);

#[pyclass(frozen, module = "queencount._native")]
pub struct Units(queencount::journal::Units);

#[pymethods]
impl Units {
    #[new]
    fn new(py: Python, first_line: &str) -> PyResult<Self> {
        py.detach(|| queencount::journal::Units::from_first_line(first_line)).map(Self).map_err(exception)
    }

    /// The records, and then any failed self-check. The driver must write the records first, to keep that failure.
    fn count(&self, py: Python, batch: Vec<usize>, settings: Settings) -> PyResult<(Vec<Sent>, Option<String>)> {
        let mut rows = Vec::new();
        let take = |writer: &Writer, record: Record| {
            rows.push((record.unit, record.value, record.time.as_nanos() as u64, record.residues(), writer.to_string()))
        };
        let failure = Call::new(settings)?.run(py, |options| match self.0.count_each(batch, options, take) {
            Err(error @ queencount::Error::SelfCheck(_)) => Ok(Some(error.to_string())),
            outcome => outcome.map(|()| None),
        })?;
        Ok((rows, failure))
    }
}

/// A count, the classes of each size, or the counts by queens.
#[derive(IntoPyObject)]
enum Answered {
    Count(u128),
    BySymmetry(BTreeMap<usize, u128>),
    ByQueens(Vec<u128>),
}

#[pyclass(module = "queencount._native")]
pub struct Journal(Option<queencount::journal::Journal>, Question);

impl Journal {
    fn open(&mut self) -> PyResult<&mut queencount::journal::Journal> {
        self.0.as_mut().ok_or_else(|| PyValueError::new_err("the journal is closed"))
    }
}

#[pymethods]
impl Journal {
    #[new]
    fn new(py: Python, path: PathBuf, board: &Board, by: Option<&str>, settings: Settings) -> PyResult<Self> {
        let question = question(by, None)?;
        Call::new(settings)?
            .run(py, |options| queencount::journal::Journal::open_for(path, &board.0, question, options))
            .map(|journal| Self(Some(journal), question))
    }

    fn first_line(&mut self) -> PyResult<String> {
        Ok(self.open()?.units().first_line())
    }

    fn damaged_lines(&mut self) -> PyResult<Vec<usize>> {
        Ok(self.open()?.damaged_lines().to_vec())
    }

    fn rejections(&mut self) -> PyResult<Vec<String>> {
        Ok(self.open()?.rejections().iter().map(ToString::to_string).collect())
    }

    /// All the units, and how many of them a count has yet to make.
    fn units(&mut self, double_check: bool) -> PyResult<(usize, usize)> {
        let status = self.open()?.status();
        Ok((status.units, status.units - if double_check { status.double_checked } else { status.done }))
    }

    /// Up to `most` of those, going down from `end`.
    fn needed(&mut self, end: usize, most: usize, double_check: bool) -> PyResult<Vec<usize>> {
        let (journal, options) = (self.open()?, queencount::Options::new().double_check(double_check));
        Ok((0..end).rev().filter(|&unit| journal.needs(unit, &options)).take(most).collect())
    }

    fn record(&mut self, rows: Vec<Sent>) -> PyResult<()> {
        let journal = self.open()?;
        let record = |(unit, value, time, residues, writer): Sent| {
            let record = Record::new(unit, value, Duration::from_nanos(time)).with_residues(residues);
            journal.record_by(&writer.parse()?, record)
        };
        rows.into_iter().try_for_each(record).map_err(exception)
    }

    fn sync(&mut self) -> PyResult<()> {
        self.open()?.sync().map_err(exception)
    }

    fn answer(&mut self, py: Python, settings: Settings) -> PyResult<Answered> {
        let (question, journal) = (self.1, self.open()?);
        Ok(match Call::new(settings)?.run(py, |options| journal.answer(question, options))? {
            Answer::Count(count) => Answered::Count(count.solutions),
            Answer::BySymmetry(classes) => Answered::BySymmetry(classes.into_iter().collect()),
            Answer::ByQueens(counts) => Answered::ByQueens(counts),
        })
    }

    /// Syncs it, and releases its lock.
    fn close(&mut self) -> PyResult<()> {
        self.0.take().map_or(Ok(()), |mut journal| journal.sync().map_err(exception))
    }
}
