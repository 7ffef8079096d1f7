//! Compares an audit's verdicts with the records, and writes them into the journals.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Instant;

use super::file::{Appender, SYNC_INTERVAL};
use super::line::{Statement, Verdict};
use super::merge::Journals;
use super::mismatch::Mismatch;
use super::reading::Entry;
use crate::base::error::{Error, Result};
use crate::count::writer::Writer;

/// The outcome of an audit.
#[derive(Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The units that were recomputed, whole or in part. With a time limit, they may be fewer than the sample.
    pub checked: Vec<usize>,
    /// The records that differ from their recomputed values.
    pub mismatches: Vec<Mismatch>,
    /// For each journal that could not take its verdicts after all, as on a full disk: why.
    pub unsaved: Vec<Error>,
}

pub(super) struct Verdicts<'a> {
    journals: &'a Journals,
    by_unit: HashMap<usize, Vec<&'a Entry>>,
    checked: Vec<usize>,
    mismatches: Vec<Mismatch>,
    /// By the place of a journal: the verdicts that it has yet to take, and why it last refused them.
    waiting: BTreeMap<u32, Vec<(Verdict, Writer)>>,
    unsaved: BTreeMap<u32, Error>,
    saved_at: Instant,
    dry_run: bool,
}

impl<'a> Verdicts<'a> {
    pub fn new(journals: &'a Journals, sample: &[usize], dry_run: bool) -> Self {
        let mut by_unit: HashMap<usize, Vec<&Entry>> = sample.iter().map(|&unit| (unit, Vec::new())).collect();
        for entry in journals.contents.auditable() {
            by_unit.entry(entry.record.unit).and_modify(|entries| entries.push(entry));
        }
        let (checked, mismatches, waiting, unsaved) = Default::default();
        Self { journals, by_unit, checked, mismatches, waiting, unsaved, saved_at: Instant::now(), dry_run }
    }

    /// The places of the journals that get the unit's verdicts: all that hold a record of it.
    fn files_for(&self, unit: usize) -> BTreeSet<u32> {
        let copies = self.journals.contents.copies.get(&unit).into_iter().flatten().copied();
        self.by_unit[&unit].iter().map(|entry| entry.file).chain(copies).filter(|_| !self.dry_run).collect()
    }

    /// A failed audit that is not saved would leave the journals giving a total that is known to be wrong.
    pub fn check_journals(&self) -> Result<()> {
        const ADVICE: &str = "an audit must save its verdicts there, so audit a writable copy, or give --dry-run";
        let files: BTreeSet<u32> = self.by_unit.keys().flat_map(|&unit| self.files_for(unit)).collect();
        let check = |file: u32| Appender::existing(&self.journals.files[file as usize].0)?.try_room();
        files.into_iter().try_for_each(check).map_err(|error| Error::Invalid(format!("{error}; {ADVICE}")))
    }

    pub fn take(&mut self, verdict: Verdict, writer: &Writer) {
        self.checked.push(verdict.unit);
        let (contents, entries) = (&self.journals.contents, &self.by_unit[&verdict.unit]);
        let wrong: Vec<_> = entries.iter().filter_map(|entry| Mismatch::of(entry, verdict)).collect();
        let known = contents.verdicts.get(&verdict.unit).map_or(&[][..], Vec::as_slice);
        for file in self.files_for(verdict.unit) {
            if !known.iter().any(|filed| (filed.verdict, filed.file, filed.writer) == (verdict, file, writer.id())) {
                // If room runs out, a failure matters more than any pass.
                let waiting = self.waiting.entry(file).or_default();
                waiting.insert(if wrong.is_empty() { waiting.len() } else { 0 }, (verdict, writer.clone()));
            }
        }
        self.mismatches.extend(wrong);
    }

    pub fn save_if_due(&mut self) {
        if self.saved_at.elapsed() >= SYNC_INTERVAL {
            self.save();
        }
    }

    fn save(&mut self) {
        // Those that a journal refuses wait for the next try, as a full disk may have room again by then.
        self.unsaved.clear();
        for (file, verdicts) in std::mem::take(&mut self.waiting) {
            if let Err(error) = self.write(file, &verdicts) {
                self.unsaved.insert(file, error);
                self.waiting.insert(file, verdicts);
            }
        }
        self.saved_at = Instant::now();
    }

    /// It takes no lock, so that a count which is still running meets the verdicts before it gives a total.
    fn write(&self, file: u32, verdicts: &[(Verdict, Writer)]) -> Result<()> {
        let (path, remarks) = &self.journals.files[file as usize];
        let mut file = Appender::existing(path)?;
        verdicts.iter().try_for_each(|(verdict, writer)| {
            file.append(&remarks.header.seal(&Statement::Audit(*verdict, writer.clone())))
        })?;
        file.sync()
    }

    pub fn finish(mut self) -> Findings {
        self.save();
        self.checked.sort_unstable();
        self.mismatches.sort_by_key(|mismatch| (mismatch.unit, mismatch.recorded));
        self.mismatches.dedup_by_key(|mismatch| (mismatch.unit, mismatch.recorded));
        Findings { checked: self.checked, mismatches: self.mismatches, unsaved: self.unsaved.into_values().collect() }
    }
}
