//! A journal's file and what it holds, kept in step as records are added.

use std::io;
use std::time::Duration;

use super::contents::Contents;
use super::file::{Appender, io_error};
use super::header::Header;
use super::line::{MAX_VALUE, Statement};
use super::reading::{Entry, Reading, Remarks};
use super::rejection::{Rejection, Screen};
use crate::base::error::{Error, Result};
use crate::count::answer::Sums;
use crate::count::plan::Units;
use crate::count::record::{Record, Recorder};
use crate::count::shard::Shard;
use crate::count::writer::Writer;

pub(super) struct Log {
    pub file: Appender,
    pub contents: Contents,
    pub remarks: Remarks,
    /// Its first line.
    header: Header,
    screen: Screen,
}

fn read(file: &Appender, header: &Header, units: &Units) -> Result<(Contents, Remarks)> {
    let (mut lines, mut reading) = (file.lines()?, Reading::default());
    lines.first()?;
    let remarks = reading.read(&mut lines, header, units, 0)?;
    Ok((Contents::new(reading, units), remarks))
}

impl Log {
    pub fn new(file: Appender, header: Header, units: &Units) -> Result<Self> {
        let (contents, remarks) = read(&file, &header, units)?;
        Ok(Self { file, contents, remarks, header, screen: Screen::new(units) })
    }

    fn append(&mut self, statement: &Statement) -> Result<()> {
        self.file.append(&self.remarks.header.seal(statement))
    }

    pub fn set_shard(&mut self, shard: Shard) -> Result<()> {
        let last = self.remarks.shards.last_mut().expect("a file has a journal");
        if std::mem::replace(last, shard) == shard { Ok(()) } else { self.append(&Statement::Shard(shard)) }
    }

    /// Fails while a failed double check or audit is not settled.
    pub fn check(&self) -> Result<()> {
        if let Some([first, second]) = self.contents.conflicts().next() {
            return Err(self.conflict(first, second));
        }
        self.contents.mismatches().next().map_or(Ok(()), |mismatch| Err(self.failure(mismatch.unit, mismatch)))
    }

    fn conflict(&self, first: &Entry, second: &Entry) -> Error {
        let (unit, values) = (first.record.unit, [first, second].map(|entry| entry.record.value));
        self.failure(unit, format!("unit {unit} has two different values, {} and {}", values[0], values[1]))
    }

    fn failure(&self, unit: usize, what: impl std::fmt::Display) -> Error {
        let path = self.file.path.display();
        Error::SelfCheck(format!(
            "in {path}, {what}; `journal audit` names the writer at fault, and there is no total until `journal set-aside` \
             voids that --writer, or --unit {unit}"
        ))
    }

    /// The sums of all the units, from the file itself: an audit may have added to it meanwhile.
    pub fn sums<'a>(&mut self, units: &'a Units) -> Result<Sums<'a>> {
        self.contents = read(&self.file, &self.header, units)?.0;
        self.check()?;
        let lost = "some records were lost or set aside during the count; the same command makes them again";
        self.contents.sums(units).ok_or_else(|| io_error(&self.file.path)(io::Error::other(lost)))
    }

    fn write(&mut self, writer: &Writer, record: Record) -> Result<Entry> {
        let id = writer.id();
        let mut entry = Entry { record, writer: Some(id), file: 0, remakes: 0 };
        // A record that read the same as a void one would be taken for its copy.
        while self.contents.void.contains(&entry.identity()) {
            entry.record.time += Duration::from_nanos(1);
        }
        let words = (!self.contents.writers.contains_key(&id)).then(|| writer.clone());
        self.append(&Statement::Record(entry.record, Some(id), words.clone()))?;
        self.contents.writers.extend(words.map(|words| (id, words)));
        self.contents.add(entry);
        Ok(entry)
    }
}

impl Recorder for Log {
    fn record(&mut self, writer: &Writer, record: Record) -> Result<()> {
        let Record { unit, value, .. } = record;
        match self.screen.rejection(&record, Some(writer)) {
            _ if value > MAX_VALUE => return Err(Error::Invalid(format!("no unit is worth {value}"))),
            Some(Rejection::Residues(_)) => {
                return Err(Error::SelfCheck(format!("the parts of unit {unit} do not add up to {value}")));
            }
            Some(rejection) => return Err(Error::Invalid(rejection.to_string())),
            None => {}
        }
        match self.contents.first(unit).copied() {
            Some(first) if first.record.value != value => {
                // Whichever value is set aside, the other has not passed a double check.
                let second = self.write(&writer.once(), record)?;
                self.file.sync().and(Err(self.conflict(&first, &second)))
            }
            Some(_) if !writer.double_checks || self.contents.holds(unit) == Some(true) => Ok(()),
            _ => {
                let entry = self.write(writer, record)?;
                self.contents.mismatch(&entry).map_or(Ok(()), |mismatch| Err(self.failure(unit, mismatch)))
            }
        }
    }

    fn tick(&mut self) -> Result<()> {
        self.file.sync_if_due()
    }
}
