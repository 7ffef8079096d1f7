//! How far a count has come, and how well it has been checked.

use std::collections::HashSet;
use std::time::Duration;

use super::contents::Contents;
use super::reading::{Entry, Filed};
use crate::count::plan::Units;
use crate::count::share::Share;
use crate::methods::backtracking;
use crate::methods::residues::PARTS;

/// How far a count has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Status {
    /// The units that are done.
    pub done: usize,
    /// All the units.
    pub units: usize,
    /// The share of the work that is done, from 0 to 1.
    pub fraction: f64,
    /// The core time in the records.
    pub spent: Duration,
    /// The core time left, at the pace so far. It is unknown until a unit is done.
    pub remaining: Option<Duration>,
    /// The units that were counted both ways.
    pub double_checked: usize,
    /// The records that repeat an earlier one for their unit. A copy of a record is no repeat.
    pub repeats: usize,
    /// The core time in those.
    pub repeated: Duration,
}

/// Some of a count's units.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Portion {
    /// How many they are.
    pub units: usize,
    /// Their share of the whole count's work, from 0 to 1.
    pub share: f64,
}

/// How the finished units have been checked.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Checks {
    /// Those that were counted both ways.
    pub double_checked: Portion,
    /// Those that were counted again in the same way.
    pub repeated: Portion,
    /// Those that an audit recomputed by backtracking, whole or in part. The share is of the parts that it took.
    pub audited: Portion,
    /// Likewise by one of the fast methods.
    pub recounted: Portion,
    /// Those that were neither counted twice nor audited whole.
    pub counted_once: Portion,
    /// The records that were set aside.
    pub set_aside: usize,
}

impl Contents {
    pub fn status(&self, units: &Units, share: &Share) -> Status {
        let time = |entries: &mut dyn Iterator<Item = &Entry>| {
            entries.fold(Duration::ZERO, |sum, entry| sum.saturating_add(entry.record.time))
        };
        let all_done = || self.entries_that_are(true).map(|entry| entry.record.unit);
        let done: Vec<usize> = all_done().filter(|&unit| share.contains(unit)).collect();
        let work_done = units.work(done.iter().copied());
        // The work of a large share is only estimated, so it may seem to be done before it is.
        let least_left = (share.len() - done.len()) as f64 * 0.01 * work_done / done.len().max(1) as f64;
        let work_left = (units.work_of(share) - work_done).max(least_left);
        let pace = time(&mut self.entries_that_are(true)).as_secs_f64() / units.work(all_done());
        let is_finished = done.len() == share.len();
        Status {
            done: done.len(),
            units: share.len(),
            fraction: if is_finished { 1.0 } else { work_done.abs() / (work_done + work_left) },
            spent: time(&mut self.entries.iter()),
            remaining: if is_finished {
                Some(Duration::ZERO)
            } else {
                Duration::try_from_secs_f64(pace * work_left).ok()
            },
            double_checked: done.iter().filter(|&&unit| self.holds(unit) == Some(true)).count(),
            repeats: self.entries_that_are(false).count(),
            repeated: time(&mut self.entries_that_are(false)),
        }
    }

    pub fn checks(&self, units: &Units) -> Checks {
        let done: Vec<usize> = self.entries_that_are(true).map(|entry| entry.record.unit).collect();
        let work_done = units.work(done.iter().copied());
        let whole = if done.len() == units.all().len() { work_done } else { units.whole_work().max(work_done) };
        let portion = |part: &dyn Fn(usize) -> f64| {
            let parts = done.iter().map(|&unit| (unit, part(unit))).filter(|(_, part)| *part > 0.0);
            let work: Vec<f64> = parts.map(|(unit, part)| part * units.work([unit])).collect();
            Portion { units: work.len(), share: if work.is_empty() { 0.0 } else { work.iter().sum::<f64>() / whole } }
        };
        let (mut seen, records) = (HashSet::new(), self.entries.iter().map(|entry| entry.record));
        let repeated: HashSet<usize> =
            records.filter(|record| !seen.insert((record.unit, record.value))).map(|record| record.unit).collect();
        let audited = |unit, by_backtracking: &[bool]| {
            let is_meant = |filed: &&Filed| {
                by_backtracking.contains(&(self.writers[&filed.writer].engine() == backtracking::NAME))
            };
            let verdicts = self.verdicts.get(&unit).into_iter().flatten().filter(is_meant);
            let parts: HashSet<_> = verdicts.map(|filed| filed.verdict.part).collect();
            if parts.contains(&None) { 1.0 } else { parts.len() as f64 / PARTS as f64 }
        };
        let both_ways = |unit| self.holds(unit) == Some(true);
        Checks {
            double_checked: portion(&|unit| both_ways(unit).into()),
            repeated: portion(&|unit| (!both_ways(unit) && repeated.contains(&unit)).into()),
            audited: portion(&|unit| audited(unit, &[true])),
            recounted: portion(&|unit| audited(unit, &[false])),
            counted_once: portion(&|unit| {
                (!both_ways(unit) && !repeated.contains(&unit) && audited(unit, &[true, false]) < 1.0).into()
            }),
            set_aside: self.void.len(),
        }
    }
}
