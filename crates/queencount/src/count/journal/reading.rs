//! Reading the lines of journals, and applying the marks that set records aside.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::time::Duration;

use super::file::Lines;
use super::header::{Header, MAGIC};
use super::line::{Aside, Statement, TORN, Verdict};
use crate::base::error::Result;
use crate::count::plan::Units;
use crate::count::record::Record;
use crate::count::shard::Shard;
use crate::count::writer::Writer;

/// A record, and where it came from.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub record: Record,
    pub writer: Option<u32>,
    /// The place of its journal among those that were read.
    pub file: u32,
    /// How many records that read just the same were set aside above it.
    pub remakes: u32,
}

/// What a record has in common with its copies alone: its unit, value, time, writer and remakes.
pub(super) type Identity = (usize, u128, Duration, Option<u32>, u32);

impl Entry {
    pub fn is(&self, aside: Aside) -> bool {
        match aside {
            Aside::Writer(id) => self.writer == Some(id),
            Aside::Unit(unit) => self.record.unit == unit,
        }
    }

    pub fn identity(&self) -> Identity {
        (self.record.unit, self.record.value, self.record.time, self.writer, self.remakes)
    }
}

/// A verdict, and where it came from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Filed {
    pub verdict: Verdict,
    pub writer: u32,
    pub file: u32,
}

/// What one file holds beside its records.
pub(super) struct Remarks {
    /// The header that the last line stands under.
    pub header: Header,
    /// For each of the journals that are joined in it: the shard that it was last written for.
    pub shards: Vec<Shard>,
    pub damaged: Vec<usize>,
    /// The units of the records that it sets aside.
    pub voided: Vec<usize>,
}

/// What some files say. It does not depend on their order, or on whether they are joined end to end.
#[derive(Default)]
pub(super) struct Reading {
    entries: Vec<Entry>,
    pub verdicts: BTreeSet<Filed>,
    pub writers: BTreeMap<u32, Writer>,
    pub void: HashSet<Identity>,
}

impl Reading {
    /// Adds a file's lines after the first, which was `header`.
    pub fn read(&mut self, lines: &mut Lines, header: &Header, units: &Units, file: u32) -> Result<Remarks> {
        let (damaged, voided) = Default::default();
        let mut remarks = Remarks { header: header.clone(), shards: vec![Shard::WHOLE], damaged, voided };
        let (headers, mut number) = (Header::all(units), 1);
        // Where each of the joined journals begins; and for the last, the remakes of each record that it set aside.
        let (mut starts, mut remakes) = (vec![self.entries.len()], HashMap::<Identity, u32>::new());
        // Each with the number of its journal. A mark spares their copies, as a verdict can only withhold a total.
        let mut verdicts = Vec::<(Filed, usize)>::new();
        while let Some(line) = lines.next()? {
            number += 1;
            // A line that lacks only its end is whole. In joined journals, the next one's header follows it directly.
            let next =
                line.contains(MAGIC).then(|| headers.iter().find(|header| line.ends_with(&header.line))).flatten();
            let unended = line.strip_suffix(next.map_or(TORN, |header| &header.line));
            match remarks.header.open(unended.unwrap_or(&line).trim_end_matches(['\r', '\u{feff}'])) {
                Some(Statement::Record(record, id, writer)) if units.all().contains(&record.unit) => {
                    let entry = Entry { record, writer: id, file, remakes: 0 };
                    self.entries.push(Entry { remakes: remakes.get(&entry.identity()).map_or(0, |&n| n), ..entry });
                    self.writers.extend(id.zip(writer));
                }
                Some(Statement::Audit(verdict, writer)) if units.all().contains(&verdict.unit) => {
                    verdicts.push((Filed { verdict, writer: writer.id(), file }, starts.len()));
                    self.writers.insert(writer.id(), writer);
                }
                Some(Statement::Shard(shard)) => remarks.shards[starts.len() - 1] = shard,
                Some(Statement::SetAside(aside, journals)) => {
                    verdicts.retain(|(filed, journal)| {
                        aside != Aside::Writer(filed.writer) || starts.len() - journal >= journals
                    });
                    for entry in self.set_aside(aside, &starts, journals) {
                        remarks.voided.push(entry.record.unit);
                        remakes.insert(Entry { remakes: 0, ..entry }.identity(), entry.remakes + 1);
                    }
                }
                _ if line.is_empty() || unended.is_some() => {}
                _ => remarks.damaged.push(number),
            }
            if let Some(header) = next {
                remarks.header = header.clone();
                remarks.shards.push(Shard::WHOLE);
                starts.push(self.entries.len());
                remakes.clear();
            }
        }
        self.verdicts.extend(verdicts.into_iter().map(|(filed, _)| filed));
        Ok(remarks)
    }

    /// Voids the records that a mark reaches, and returns them.
    fn set_aside(&mut self, aside: Aside, starts: &[usize], journals: usize) -> Vec<Entry> {
        let from = |start: usize| self.entries[start..].iter().copied().filter(|entry| entry.is(aside));
        let mut marked: Vec<Entry> = from(starts[starts.len().saturating_sub(journals.max(1))]).collect();
        // A mark is written only where it matches, so this one was added after the joining, by a release without reach.
        if marked.is_empty() {
            marked = from(starts[0]).collect();
        }
        self.void.extend(marked.iter().map(Entry::identity));
        marked
    }

    /// The records that no file sets aside.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.entries.iter().copied().filter(|entry| !self.void.contains(&entry.identity()))
    }
}
