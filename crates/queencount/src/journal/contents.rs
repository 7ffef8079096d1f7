//! What a journal holds, in memory.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::Path;
use std::time::Duration;

use super::io_error;
use super::line::{Entry, Header};
use crate::{Error, Record, Result, Shard, Units};

/// No whole line is longer, so that no file can make a reader hold more.
const LONGEST_LINE: u64 = 2048;

pub(super) struct Contents {
    /// By unit: one more than its value, or 0 if it is missing. Untouched pages cost no memory.
    values: Vec<u128>,
    /// The time of every record, repeats included; and of the first for each unit.
    pub time: Duration,
    pub useful_time: Duration,
    /// Records that differ from an earlier one for their unit.
    pub conflicts: Vec<Record>,
    pub damaged: Vec<usize>,
    pub shard: Shard,
    /// The bytes up to the end of the last whole line.
    pub length: u64,
}

pub(super) fn open<'a>(path: &Path, file: &'a File) -> Result<BufReader<&'a File>> {
    match file.metadata().map_err(io_error(path))?.is_dir() {
        true => Err(Error::Invalid(format!("{} is a folder, not a journal", path.display()))),
        false => Ok(BufReader::new(file)),
    }
}

/// With its line end, if it has one.
pub(super) fn first_line(path: &Path, reader: &mut impl BufRead) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    reader.take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(io_error(path))?;
    Ok(line)
}

impl Contents {
    pub fn new(units: &Units) -> Self {
        let (time, values) = (Duration::ZERO, vec![0; units.all().len()]);
        Self {
            values,
            time,
            useful_time: time,
            conflicts: Vec::new(),
            damaged: Vec::new(),
            shard: Shard::WHOLE,
            length: 0,
        }
    }

    pub fn read(path: &Path, reader: &mut BufReader<&File>, header: &Header, units: &Units) -> Result<Self> {
        let mut contents = Self::new(units);
        contents.extend(path, reader, header)?;
        Ok(contents)
    }

    /// Adds the lines after the first. `damaged`, `shard` and `length` then describe this file alone.
    pub fn extend(&mut self, path: &Path, reader: &mut BufReader<&File>, header: &Header) -> Result<()> {
        (self.damaged, self.shard) = (Vec::new(), Shard::WHOLE);
        self.length = reader.stream_position().map_err(io_error(path))?;
        let mut unfinished = 0;
        for number in 2.. {
            // An overlong line comes in pieces, and the last has the line end.
            let line = loop {
                let piece = first_line(path, reader)?;
                unfinished += piece.len() as u64;
                match piece.last() {
                    None => return Ok(()),
                    Some(b'\n') => break piece,
                    Some(_) => {}
                }
            };
            self.length += std::mem::take(&mut unfinished);
            match header.open(line.trim_ascii_end()) {
                Some(Entry::Unit(record)) if record.unit < self.values.len() => self.add(record),
                Some(Entry::Shard(shard)) => self.shard = shard,
                // Journals joined end to end repeat the header.
                _ if line.trim_ascii_end() == header.line().trim_end().as_bytes() => {}
                _ => self.damaged.push(number),
            }
        }
        Ok(())
    }

    pub fn add(&mut self, record: Record) {
        self.time = self.time.saturating_add(record.time);
        match self.value(record.unit) {
            None => {
                self.values[record.unit] = record.value + 1;
                self.useful_time = self.useful_time.saturating_add(record.time);
            }
            Some(value) if value != record.value => self.conflicts.push(record),
            Some(_) => {}
        }
    }

    pub fn value(&self, unit: usize) -> Option<u128> {
        self.values[unit].checked_sub(1)
    }

    pub fn sum(&self) -> u128 {
        self.values.iter().map(|value| value.saturating_sub(1)).sum()
    }
}
