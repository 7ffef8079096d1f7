//! Recomputing a sample of records: by backtracking, which shares no kernel with any method, or by a fast method.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::line::Verdict;
use super::merge::Journals;
use super::recount::{Auditor, Recount};
use super::rejection::Rejection;
use super::verdicts::{Findings, Verdicts};
use crate::base::error::{Error, Result};
use crate::count::record::{Record, Recorder};
use crate::count::resources::Resources;
use crate::count::run::{self, Order};
use crate::count::shard::Shard;
use crate::count::term::Term;
use crate::count::writer::Writer;
use crate::methods::list::Method;
use crate::methods::plan::{Plan, Way};
use crate::methods::residues::PARTS;
use crate::run::Watch;
use crate::run::options::{Devices, Options};

/// From this size a whole record takes up to hours, so an audit recomputes one of its parts.
const PARTS_FROM: usize = 28;

/// A time limit should allow for at least so many records.
const FEW_RECORDS: f64 = 4.0;

/// Which records an audit draws from, and how it recomputes them. The default is all of them, by backtracking.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Choice {
    /// Only those of these units, unless there are none.
    pub units: Vec<usize>,
    /// Only those of this shard.
    pub shard: Option<Shard>,
    /// Only those of the writer with this id.
    pub writer: Option<u32>,
    /// Recompute all of each record, even on the largest boards.
    pub whole: bool,
    /// Save no verdict, so that the journals need not be writable. They then give their total even if a record is wrong.
    pub dry_run: bool,
    /// A fast method to count by. A record's own method counts it the other way, as a double check does.
    /// [`Method::Auto`] takes the most independent way that fits the time limit.
    pub method: Option<Method>,
    /// End after this long, with as many records as are done.
    pub time_limit: Option<Duration>,
}

/// A sample of records, chosen but not yet recomputed.
///
/// ```
/// use queencount::journal::{Choice, Journal, Journals};
/// use queencount::{Board, Options};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("12.journal");
/// Journal::open(&path, &Board::new(12)?)?.count(&Options::new())?;
/// let journals = Journals::read([&path])?;
/// assert!(journals.audit_of(&Choice::default(), 2, 7)?.run(&Options::new())?.mismatches.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Audit<'a> {
    journals: &'a Journals,
    sample: Vec<usize>,
    /// For the units that are not recomputed whole: the part that is.
    parts: BTreeMap<usize, [usize; 1]>,
    /// By the place of each term that the sample meets: who recomputes it, and the seconds for each second of its work.
    auditors: BTreeMap<usize, (Auditor, f64)>,
    /// The units that have failed a check, or were named. An audit that lacks one is unfinished.
    required: Vec<usize>,
    choice: Choice,
}

impl Journals {
    /// Picks up to `records` of the chosen records at random. The same seed picks the same ones. Units that have failed
    /// a check are always added, and recomputed whole. Unless it is a dry run, a journal that could not keep its verdicts is
    /// refused.
    pub fn audit_of(&self, choice: &Choice, records: usize, seed: u64) -> Result<Audit<'_>> {
        for &unit in &choice.units {
            self.units.check(unit)?;
            self.contents
                .auditable()
                .find(|entry| entry.record.unit == unit)
                .ok_or_else(|| Error::Invalid(format!("the journals hold no record of unit {unit}")))?;
        }
        let share = self.units.share(choice.shard.unwrap_or(Shard::WHOLE), &mut || Ok(()))?;
        let by_writer =
            self.contents.auditable().filter(|entry| choice.writer.is_none_or(|id| entry.writer == Some(id)));
        let is_chosen =
            |unit: &usize| share.contains(*unit) && (choice.units.is_empty() || choice.units.contains(unit));
        let units: BTreeSet<usize> = by_writer.map(|entry| entry.record.unit).filter(is_chosen).collect();
        let (mut sample, mut rng) = (Vec::from_iter(units), fastrand::Rng::with_seed(seed));
        rng.shuffle(&mut sample);
        sample.truncate(records);
        // A record counts only if its residues add up to its value, so a wrong value has a wrong part.
        let has_parts = |&unit: &usize| self.contents.first(unit).is_some_and(|entry| entry.record.residues.is_some());
        let takes_parts = !choice.whole && self.board().size() >= PARTS_FROM;
        let partly = sample.iter().copied().filter(|unit| takes_parts && has_parts(unit));
        let parts = partly.map(|unit| (unit, [rng.usize(..PARTS)])).collect();
        let mut audit = Audit {
            journals: self,
            sample,
            parts,
            auditors: BTreeMap::new(),
            required: choice.units.clone(),
            choice: choice.clone(),
        };

        let misfits = self.rejections().into_iter().filter_map(|rejection| match rejection {
            Rejection::Residues(unit) => Some(unit),
            Rejection::OldJoin => None,
        });
        let disputes = self.disagreements().iter().map(|disagreement| disagreement.unit);
        for unit in disputes.chain(misfits).chain(self.mismatches().iter().map(|mismatch| mismatch.unit)) {
            audit.parts.remove(&unit);
            audit.sample.retain(|&other| other != unit);
            audit.sample.insert(0, unit);
            audit.required.push(unit);
        }
        audit.choose_auditors()?;
        audit.verdicts().check_journals()?;
        Ok(audit)
    }
}

impl Audit<'_> {
    /// The units in the sample.
    pub fn units(&self) -> &[usize] {
        &self.sample
    }

    /// How many units have a record that an audit can take. Unlike those that are done, some may count for nothing.
    pub fn records(&self) -> usize {
        self.journals.contents.auditable().map(|entry| entry.record.unit).collect::<BTreeSet<_>>().len()
    }

    /// The parts of the unit that are recomputed, out of 16, unless all of it is.
    pub fn parts(&self, unit: usize) -> Option<&[usize]> {
        self.parts.get(&unit).map(|part| &part[..])
    }

    /// What recomputes the sample: `backtracking`, or the names of methods.
    pub fn methods(&self) -> Vec<&'static str> {
        Vec::from_iter(BTreeSet::from_iter(self.auditors.values().map(|auditor| auditor.0.name())))
    }

    /// The sample's share of the work of the whole count, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.share_of(&self.sample)
    }

    /// The same for some of the sample, such as what was [`checked`](Findings::checked) in time.
    pub fn share_of(&self, units: &[usize]) -> f64 {
        match units.len() == self.journals.units.all().len() && self.parts.is_empty() {
            true => f64::from(!units.is_empty()),
            false => units.iter().map(|&unit| self.work(unit)).sum::<f64>().abs() / self.journals.units.whole_work(),
        }
    }

    /// Why the units that were `checked` in time are too few to pass the audit, if they are. Empty units, and those of a
    /// small term, are quick to check, and say nothing of the rest.
    pub fn shortfall(&self, checked: &[usize]) -> Option<String> {
        let (done, units) = (BTreeSet::from_iter(checked), &self.journals.units);
        if let Some(unit) = self.required.iter().find(|unit| self.sample.contains(unit) && !done.contains(unit)) {
            return Some(format!("unit {unit}"));
        }
        let has_solutions =
            |unit: &&usize| self.journals.contents.first(**unit).is_some_and(|entry| entry.record.value > 0);
        let weight = |unit: &usize| units.terms[units.term_of(*unit)].weight();
        let wanted = self.sample.iter().filter(has_solutions).map(weight).reduce(f64::max);
        let is_enough = wanted.map_or(self.sample.is_empty() || !done.is_empty(), |wanted| {
            checked.iter().filter(has_solutions).any(|unit| weight(unit) == wanted)
        });
        (!is_enough).then(|| "one full record".into())
    }

    /// About how much core time the whole sample takes.
    pub fn expected_time(&self) -> Duration {
        Duration::try_from_secs_f64(self.sample.iter().map(|&unit| self.seconds(unit)).sum::<f64>().abs())
            .unwrap_or(Duration::MAX)
    }

    fn work(&self, unit: usize) -> f64 {
        self.journals.units.work([unit]) / if self.parts.contains_key(&unit) { PARTS as f64 } else { 1.0 }
    }

    fn seconds(&self, unit: usize) -> f64 {
        self.work(unit) * self.auditors[&self.journals.units.term_of(unit)].1
    }

    fn verdicts(&self) -> Verdicts<'_> {
        Verdicts::new(self.journals, &self.sample, self.choice.dry_run)
    }

    fn sample_of(&self, term: &Term) -> Vec<usize> {
        self.sample.iter().copied().filter(|unit| term.units.contains(unit)).collect()
    }

    /// A method that is named recomputes the terms that it can, and backtracking the others.
    fn choose_auditors(&mut self) -> Result<()> {
        let (terms, mut refusal) = (&self.journals.units.terms, None);
        for place in BTreeSet::from_iter(self.sample.iter().map(|&unit| self.journals.units.term_of(unit))) {
            let (term, sample) = (&terms[place], self.sample_of(&terms[place]));
            let offer =
                |auditor: Auditor| Ok((auditor, Recount { term, auditor, parts: &self.parts }.slowness(&sample)?));
            let work = FEW_RECORDS * sample.iter().map(|&unit| self.work(unit)).sum::<f64>() / sample.len() as f64;
            let fits = |&(_, slowness): &(Auditor, f64)| {
                self.choice.time_limit.is_none_or(|limit| work * slowness < limit.as_secs_f64())
            };
            let chosen = match self.choice.method {
                None => offer(Auditor::Backtracking)?,
                Some(Method::Auto) => Some(offer(Auditor::Backtracking)?).filter(fits).unwrap_or_else(|| {
                    let others =
                        Method::COMPARED.into_iter().filter(|&method| method != term.method).map(Auditor::Method);
                    let cheapest = others.flat_map(offer).min_by(|a, b| a.1.total_cmp(&b.1));
                    cheapest.filter(fits).unwrap_or((Auditor::Method(term.method), 1.0))
                }),
                Some(method) => offer(Auditor::Method(method)).or_else(|error: Error| {
                    refusal = Some(error);
                    offer(Auditor::Backtracking)
                })?,
            };
            if chosen.0 == Auditor::Method(term.method) {
                self.parts.retain(|unit, _| !term.units.contains(unit));
            }
            self.auditors.insert(place, chosen);
        }
        refusal.filter(|_| self.auditors.values().all(|auditor| auditor.0 == Auditor::Backtracking)).map_or(Ok(()), Err)
    }

    /// Recomputes the sample. As it goes, it writes each unit's verdict into the journals that hold the unit. When
    /// they are read again, they give no total until each wrong record is set aside.
    pub fn run(&self, options: &Options) -> Result<Findings> {
        if options.devices != Devices::Cpu && self.auditors.values().all(|auditor| !auditor.0.approach().uses_devices())
        {
            return Err(Error::Invalid("a device recomputes only by stars".into()));
        }
        let (watch, mut verdicts) = (&mut Watch::new(&options.clone().double_check(false)), self.verdicts());
        let terms = self.auditors.iter().map(|(&place, auditor)| (&self.journals.units.terms[place], auditor.0));
        let seconds = |term: &Term| self.sample_of(term).iter().map(|&unit| self.seconds(unit)).sum::<f64>() + 1e-3;
        // The quick terms come first, and leave what they spare of their time to the others.
        let mut terms: Vec<_> = terms.map(|(term, auditor)| (term, auditor, seconds(term))).collect();
        terms.sort_by(|a, b| a.2.total_cmp(&b.2));
        let all: f64 = terms.iter().map(|term| term.2).sum();
        let outcome = terms.iter().enumerate().try_for_each(|(index, &(term, auditor, seconds))| {
            let left = self
                .choice
                .time_limit
                .map(|limit| limit.saturating_sub(watch.elapsed()) / (terms.len() - index) as u32);
            let outcome = watch.within(seconds / all, |options| {
                let options = options.clone().timeout(options.timeout.into_iter().chain(left).min());
                self.recompute(term, auditor, &mut Watch::new(&options), &mut verdicts)
            });
            // Unless the options' own time has run out, the limit is no failure.
            if let (Err(Error::TimedOut), Some(_)) = (&outcome, left) { watch.poll() } else { outcome }
        });
        let findings = verdicts.finish();
        outcome.map(|()| findings)
    }

    fn recompute(&self, term: &Term, auditor: Auditor, watch: &mut Watch, verdicts: &mut Verdicts) -> Result<()> {
        let (sample, recount) = (self.sample_of(term), Recount { term, auditor, parts: &self.parts });
        let plan: &dyn Plan = if auditor == Auditor::Method(term.method) { &*term.plan } else { &recount };
        let resources = Resources::new(auditor.approach(), self.journals.board().size(), &watch.options)?;
        let share = 1.0 / sample.len() as f64;
        let orders = &mut sample.iter().map(|&unit| Order {
            unit: unit - term.units.start,
            number: unit,
            ways: &[Way::Other],
            share,
        });
        run::run(plan, &resources, (orders, sample.len()), watch, &mut Examiner { audit: self, auditor, verdicts })
    }
}

/// Makes a verdict of each record that an audit computes.
struct Examiner<'a, 'b> {
    audit: &'a Audit<'a>,
    auditor: Auditor,
    verdicts: &'a mut Verdicts<'b>,
}

impl Recorder for Examiner<'_, '_> {
    fn record(&mut self, writer: &Writer, Record { unit, value, residues, .. }: Record) -> Result<()> {
        let part = self.audit.parts.get(&unit).map(|&[part]| part);
        let value = part.map_or(value, |part| residues.map_or(0, |residues| residues.0[part].into()));
        let engine = match self.auditor {
            Auditor::Backtracking => self.auditor.name().into(),
            Auditor::Method(method) => format!("{method}/{}", writer.engine()),
        };
        self.verdicts.take(Verdict { unit, part, value }, &Writer::of(&engine, false));
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.verdicts.save_if_due();
        Ok(())
    }
}
