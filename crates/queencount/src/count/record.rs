//! A finished unit, and where it goes.

use std::time::Duration;

use super::writer::Writer;
use crate::base::error::Result;
use crate::methods::residues::Residues;

/// One finished unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The unit's number.
    pub unit: usize,
    /// Three times the unit's share of the solutions.
    pub value: u128,
    /// The time that it took: by the thread's own clock, which leaves out other programs' share, or on a device by the wall's.
    pub time: Duration,
    pub(crate) residues: Option<Residues>,
}

impl Record {
    /// A record of a unit that was counted elsewhere.
    pub fn new(unit: usize, value: u128, time: Duration) -> Self {
        Self { unit, value, time, residues: None }
    }

    /// For a unit of stars: the values of its 16 parts, modulo 251. With them, an audit can recompute a part alone.
    pub fn residues(&self) -> Option<[u8; 16]> {
        self.residues.map(|residues| residues.0)
    }

    /// The same record, with the [`residues`](Self::residues) that it had where it was counted.
    pub fn with_residues(self, residues: Option<[u8; 16]>) -> Self {
        Self { residues: residues.map(Residues), ..self }
    }
}

/// Where finished units go.
pub(crate) trait Recorder {
    fn record(&mut self, writer: &Writer, record: Record) -> Result<()>;

    /// Called about ten times a second.
    fn tick(&mut self) -> Result<()> {
        Ok(())
    }
}

impl<F: FnMut(&Writer, Record)> Recorder for F {
    fn record(&mut self, writer: &Writer, record: Record) -> Result<()> {
        self(writer, record);
        Ok(())
    }
}
