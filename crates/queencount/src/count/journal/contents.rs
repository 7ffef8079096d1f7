//! What journals hold, in memory. It grows with their records, not with the board's units.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::line::Verdict;
use super::mismatch::Mismatch;
use super::reading::{Entry, Filed, Identity, Reading};
use super::rejection::{Rejection, Screen};
use crate::count::answer::Sums;
use crate::count::plan::{Held, Units};
use crate::count::writer::Writer;

#[derive(Default)]
pub(super) struct Contents {
    /// The records that count, without their copies.
    pub entries: Vec<Entry>,
    /// By unit: the places of the journals that hold copies.
    pub copies: HashMap<usize, Vec<u32>>,
    rejected: Vec<(Entry, Rejection)>,
    /// By unit: the place of its first entry, and whether any was double-checked.
    firsts: HashMap<usize, (usize, bool)>,
    /// By unit.
    pub verdicts: BTreeMap<usize, Vec<Filed>>,
    pub writers: BTreeMap<u32, Writer>,
    pub void: HashSet<Identity>,
}

impl Contents {
    pub fn new(mut reading: Reading, units: &Units) -> Self {
        let mut contents = Self { writers: std::mem::take(&mut reading.writers), ..Self::default() };
        let (screen, mut seen) = (Screen::new(units), HashSet::new());
        for entry in reading.entries() {
            match screen.rejection(&entry.record, contents.writer_of(&entry)) {
                _ if !seen.insert(entry.identity()) => {
                    contents.copies.entry(entry.record.unit).or_default().push(entry.file)
                }
                Some(rejection) => contents.rejected.push((entry, rejection)),
                None => contents.add(entry),
            }
        }
        reading.verdicts.iter().for_each(|&filed| contents.verdicts.entry(filed.verdict.unit).or_default().push(filed));
        Self { void: reading.void, ..contents }
    }

    fn writer_of(&self, entry: &Entry) -> Option<&Writer> {
        self.writers.get(&entry.writer?)
    }

    pub fn add(&mut self, entry: Entry) {
        let double_checks = self.writer_of(&entry).is_some_and(Writer::double_checks);
        self.firsts.entry(entry.record.unit).or_insert((self.entries.len(), false)).1 |= double_checks;
        self.entries.push(entry);
    }

    pub fn first(&self, unit: usize) -> Option<&Entry> {
        self.firsts.get(&unit).map(|&(place, _)| &self.entries[place])
    }

    /// Whether the unit was double-checked, if it has a record.
    pub fn holds(&self, unit: usize) -> Option<bool> {
        self.firsts.get(&unit).map(|first| first.1)
    }

    pub fn held(&self) -> Held {
        self.firsts.iter().map(|(&unit, first)| (unit, first.1)).collect()
    }

    /// The entries that are the first for their units, or the others.
    pub fn entries_that_are(&self, first: bool) -> impl Iterator<Item = &Entry> {
        let kept = move |(place, entry): &(usize, &Entry)| (self.firsts[&entry.record.unit].0 == *place) == first;
        self.entries.iter().enumerate().filter(kept).map(|(_, entry)| entry)
    }

    /// The rejected records whose units are yet to be made again.
    pub fn outstanding(&self) -> impl Iterator<Item = &(Entry, Rejection)> {
        self.rejected.iter().filter(|(entry, _)| self.holds(entry.record.unit).is_none())
    }

    /// The records that an audit looks at: those that count, and rejected ones that nothing has replaced.
    pub fn auditable(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().chain(self.outstanding().map(|(entry, _)| entry))
    }

    pub fn rejections(&self) -> Vec<Rejection> {
        Vec::from_iter(BTreeSet::from_iter(self.outstanding().map(|&(_, rejection)| rejection)))
    }

    /// Each entry that differs from the first for its unit, after that one.
    pub fn conflicts(&self) -> impl Iterator<Item = [&Entry; 2]> {
        let pairs = self.entries_that_are(false).filter_map(|entry| Some([self.first(entry.record.unit)?, entry]));
        pairs.filter(|[first, entry]| first.record.value != entry.record.value)
    }

    pub fn verdicts_on(&self, unit: usize) -> impl Iterator<Item = Verdict> {
        self.verdicts.get(&unit).into_iter().flatten().map(|filed| filed.verdict)
    }

    /// How an audit has found the entry wrong, if one has.
    pub fn mismatch(&self, entry: &Entry) -> Option<Mismatch> {
        self.verdicts_on(entry.record.unit).find_map(|verdict| Mismatch::of(entry, verdict))
    }

    pub fn mismatches(&self) -> impl Iterator<Item = Mismatch> {
        self.entries.iter().filter_map(|entry| self.mismatch(entry))
    }

    /// The units in which a record or verdict of this writer contradicts another writer's record.
    pub fn contradicted_by(&self, id: u32) -> Vec<usize> {
        let own = self.entries.iter().filter(|entry| entry.writer == Some(id));
        let mut claims: HashMap<usize, Vec<Verdict>> = HashMap::new();
        let records = own.map(|entry| Verdict { unit: entry.record.unit, part: None, value: entry.record.value });
        let verdicts = self.verdicts.values().flatten().filter(|filed| filed.writer == id).map(|filed| filed.verdict);
        records.chain(verdicts).for_each(|claim| claims.entry(claim.unit).or_default().push(claim));
        let is_contradicted = |entry: &&Entry| {
            claims.get(&entry.record.unit).into_iter().flatten().any(|&claim| Mismatch::of(entry, claim).is_some())
        };
        let others = self.entries.iter().filter(|entry| entry.writer != Some(id));
        Vec::from_iter(BTreeSet::from_iter(others.filter(is_contradicted).map(|entry| entry.record.unit)))
    }

    /// The sum of each term's values, once every unit has one.
    pub fn sums<'a>(&self, units: &'a Units) -> Option<Sums<'a>> {
        let mut sums = vec![0; units.terms.len()];
        self.entries_that_are(true).for_each(|entry| sums[units.term_of(entry.record.unit)] += entry.record.value);
        (self.firsts.len() == units.all().len()).then(|| Sums::new(units, sums))
    }
}
