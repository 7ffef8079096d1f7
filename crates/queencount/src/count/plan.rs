//! What every exact count is: the units of its terms, numbered one after another.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::choose::{self, Purpose};
use super::question::{Asked, Question, Total, countable};
use super::record::{Record, Recorder};
use super::run::{self, Order, ways_left};
use super::shard::Shard;
use super::share::Share;
use super::term::Term;
use super::writer::Writer;
use crate::base::error::{Error, Result};
use crate::board::Board;
use crate::methods::list::Method;
use crate::run::Watch;
use crate::run::options::{Devices, Options};

/// A share of up to this many units is cheap to go through one by one.
const FEW_UNITS: usize = 1 << 16;

/// What stands for the rule of a count of several terms.
const SEVERAL_RULES: u32 = 999;

/// The units that have a record already, and whether each has been double-checked.
pub(crate) type Held = HashMap<usize, bool>;

/// The independent units of a board's count, for spreading it over machines.
///
/// A worker makes the same units from their [`first_line`](Self::first_line). Their values depend on nothing else.
///
/// ```
/// use queencount::journal::Units;
/// use queencount::{Board, Options};
///
/// let units = Units::new(&Board::new(11)?.on_torus()?)?;
/// let records = Units::from_first_line(&units.first_line())?.count(units.all(), &Options::new())?;
/// assert_eq!(units.total(records.iter().map(|record| record.value).sum())?, 88);
/// # Ok::<(), queencount::Error>(())
/// ```
pub struct Units {
    pub(crate) board: Arc<Board>,
    pub(crate) asked: Asked,
    pub(crate) totals: Vec<Total>,
    /// In the order of their totals.
    pub(crate) terms: Vec<Term>,
}

impl Units {
    /// The newest version of the journal.
    pub const FORMAT_VERSION: u32 = 4;

    /// The units of a board's count, by the method that is likely to be the fastest. Their values add up to three times the
    /// count, or where a shortcut scales it, to what [`total`](Self::total) makes the count of.
    pub fn new(board: &Board) -> Result<Self> {
        Self::with_method(board, Method::Auto)
    }

    /// The same by any method but the classic ones.
    pub fn with_method(board: &Board, method: Method) -> Result<Self> {
        Self::chosen(board, Asked::COUNT, Purpose::OneTerm, &mut Watch::new(&Options::new().method(method)))
    }

    /// The same under a given [`rule`](Self::rule), such as that of a journal that is to be finished elsewhere.
    pub fn with_rule(board: &Board, method: Method, rule: u32) -> Result<Self> {
        let method = if method == Method::Auto { Self::new(board)?.method() } else { method };
        Self::of_totals(countable(board, Question::Count)?, Asked::COUNT, |total| {
            Ok(vec![Term::with_rule(total, method, rule)?])
        })
    }

    pub(crate) fn chosen(board: &Board, asked: Asked, purpose: Purpose, watch: &mut Watch) -> Result<Self> {
        let named = watch.options.asked_method()?;
        watch.options.devices.resolve()?;
        watch.options.simd.resolve()?;
        watch.options.thread_count()?;
        Self::of_totals(countable(board, asked.question)?, asked, |total| {
            watch.poll().and_then(|()| choose::terms(total, named, purpose))
        })
    }

    pub(super) fn of_totals(
        board: Arc<Board>,
        asked: Asked,
        mut terms_of: impl FnMut(&Total) -> Result<Vec<Term>>,
    ) -> Result<Self> {
        let mut units = Self { totals: Vec::new(), board, asked, terms: Vec::new() };
        for total in asked.totals(&units.board)? {
            units.add(terms_of(&total)?, total)?;
        }
        Ok(units)
    }

    pub(super) fn add(&mut self, terms: Vec<Term>, total: Total) -> Result<()> {
        for mut term in terms {
            let first = self.all().end;
            let end =
                first.checked_add(term.plan.len()).ok_or_else(|| Error::Limit("there are too many units".into()))?;
            (term.total, term.units) = (self.totals.len(), first..end);
            self.terms.push(term);
        }
        self.totals.push(total);
        Ok(())
    }

    /// The terms that count a board's own solutions, and not its symmetric ones.
    pub(crate) fn main_terms(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(|term| self.totals[term.total].group.is_empty())
    }

    pub(crate) fn main_term(&self) -> &Term {
        self.main_terms().max_by(|a, b| a.weight().total_cmp(&b.weight())).unwrap_or(&self.terms[0])
    }

    /// The method that does most of the work.
    pub fn method(&self) -> Method {
        self.main_term().method
    }

    /// The number of the rule that cuts the count into units. Where there are several [`methods`](Self::methods), it is one that
    /// [`with_rule`](Self::with_rule) refuses.
    pub fn rule(&self) -> u32 {
        if let [only] = &self.terms[..] { only.rule() } else { SEVERAL_RULES }
    }

    /// The method and rule of each of the counts that the answer is made of.
    pub fn methods(&self) -> Vec<(Method, u32)> {
        self.terms.iter().map(|term| (term.method, term.rule())).collect()
    }

    /// What they were made to answer.
    pub fn question(&self) -> Question {
        self.asked.question
    }

    /// Whether they hold the symmetric solutions too, and so all that it takes to count up to symmetry.
    pub fn has_classes(&self) -> bool {
        self.asked.needs_classes()
    }

    /// Every unit's number.
    pub fn all(&self) -> Range<usize> {
        0..self.terms.last().map_or(0, |term| term.units.end)
    }

    /// Counts a batch of units. The records come in the order in which they were finished.
    pub fn count(&self, batch: impl IntoIterator<Item = usize>, options: &Options) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        self.count_each(batch, options, |_, record| records.push(record)).map(|()| records)
    }

    /// The same, but it hands over each record as it is made, with its writer. Where a double check fails, both of the
    /// unit's values come before the error, so that a journal can keep the failure.
    pub fn count_each(
        &self,
        batch: impl IntoIterator<Item = usize>,
        options: &Options,
        mut each: impl FnMut(&Writer, Record),
    ) -> Result<()> {
        let batch = batch.into_iter().map(|unit| self.check(unit).map(|()| unit)).collect::<Result<_>>()?;
        self.run(&Share::listed(batch), &Held::new(), &mut Watch::new(options), &mut each)
    }

    pub(crate) fn check(&self, unit: usize) -> Result<()> {
        match self.all().contains(&unit) {
            true => Ok(()),
            false => Err(Error::Invalid(format!("there is no unit {unit}: the board has {}", self.all().len()))),
        }
    }

    /// The place of the unit's term.
    pub(crate) fn term_of(&self, unit: usize) -> usize {
        self.terms.partition_point(|term| term.units.end <= unit)
    }

    pub(super) fn whole(&self) -> Share {
        Share::every(Shard::WHOLE, self.all().len())
    }

    /// About how many seconds these units take.
    pub(crate) fn work(&self, units: impl IntoIterator<Item = usize>) -> f64 {
        units.into_iter().map(|unit| self.terms[self.term_of(unit)].work(unit)).sum()
    }

    pub(crate) fn whole_work(&self) -> f64 {
        self.terms.iter().map(Term::weight).sum()
    }

    /// A large share of a term is taken to be a fair sample of it.
    pub(super) fn work_of(&self, share: &Share) -> f64 {
        let of_term = |term: &Term| match share.within(&term.units).len() {
            ..=FEW_UNITS => self.work(share.scattered(&term.units)),
            len => term.weight() * len as f64 / term.units.len() as f64,
        };
        self.terms.iter().map(of_term).sum()
    }

    /// The sum of each term's values.
    pub(crate) fn sums(&self, watch: &mut Watch) -> Result<Vec<u128>> {
        let mut sums = vec![0; self.terms.len()];
        let add = &mut |_: &Writer, record: Record| sums[self.term_of(record.unit)] += record.value;
        self.run(&self.whole(), &Held::new(), watch, add).map(|()| sums)
    }

    /// Counts the share's units, but for what is `held`.
    pub(super) fn run(&self, share: &Share, held: &Held, watch: &mut Watch, recorder: &mut dyn Recorder) -> Result<()> {
        let on_processor = self.main_terms().find(|term| !term.method.approach().uses_devices());
        if let Some(term) = on_processor.filter(|_| watch.options.devices != Devices::Cpu) {
            return Err(Error::Invalid(format!("a device counts by stars, not by {}", term.method)));
        }
        let resources = self.terms.iter().map(|term| term.resources(self.board.size(), &watch.options));
        let (resources, double_check) = (resources.collect::<Result<Vec<_>>>()?, watch.options.double_check);
        let ways = |unit: usize| ways_left(held.get(&unit).copied(), double_check);
        let work_done = self.work(held.keys().copied().filter(|&unit| share.contains(unit) && ways(unit).is_empty()));
        let work = self.work_of(share).max(work_done).max(f64::MIN_POSITIVE);
        let can_tell = !resources[0].has_devices() && self.terms.iter().all(|term| term.seconds.is_finite());
        watch.begin(work_done / work, can_tell.then(|| (work - work_done) / resources[0].threads as f64));

        for (term, resources) in self.terms.iter().zip(&resources) {
            let mut todo = share.scattered(&term.units).filter(|&unit| !ways(unit).is_empty());
            let mut first: Vec<usize> = todo.by_ref().take(FEW_UNITS).collect();
            let len = first.len();
            if len < FEW_UNITS {
                // Ending on the smallest keeps the threads busy. Positive floats order as their bits do.
                first[len.saturating_sub(32 * resources.threads)..]
                    .sort_by_cached_key(|&unit| Reverse(term.work(unit).to_bits()));
            }
            let order = |unit| Order {
                unit: unit - term.units.start,
                number: unit,
                ways: ways(unit),
                share: term.work(unit) / work,
            };
            run::run(&*term.plan, resources, (&mut first.into_iter().chain(todo).map(order), len), watch, recorder)?;
        }
        Ok(())
    }

    /// A shard's units. Where a plan deals them itself, that walks them all, so it calls `poll` as it goes.
    pub(super) fn share(&self, shard: Shard, poll: &mut dyn FnMut() -> Result<()>) -> Result<Share> {
        let mut units = Vec::new();
        let dealt = self.deal(shard.count(), &mut |unit, index| {
            units.extend(shard.indices().contains(&index).then_some(unit));
            if unit.is_multiple_of(4096) { poll() } else { Ok(()) }
        });
        dealt.map_or(Ok(Share::every(shard, self.all().len())), |dealt| dealt.map(|()| Share::listed(units)))
    }

    /// Of so many shards, those with a unit that is `missing`, in order.
    pub(super) fn shards_with(&self, shards: u32, missing: impl Fn(usize) -> bool) -> Vec<u32> {
        let mut found = vec![false; self.all().len().min(shards as usize)];
        let dealt = self.deal(shards, &mut |unit, index| {
            found[index as usize - 1] |= missing(unit);
            Ok(())
        });
        let is_found = |&index: &usize| match dealt {
            Some(_) => found[index],
            None => (index..self.all().end).step_by(shards as usize).any(&missing),
        };
        (0..found.len()).filter(is_found).map(|index| index as u32 + 1).collect()
    }

    fn deal(&self, shards: u32, take: &mut dyn FnMut(usize, u32) -> Result<()>) -> Option<Result<()>> {
        if let ([only], 2..) = (&self.terms[..], shards) { only.plan.deal(shards, take) } else { None }
    }
}
