//! A board's units, and the one path by which they are counted, with or without a journal.

mod method;
mod record;
mod share;
mod writer;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use method::{Plan, SHARED_BYTES, Slice};
pub use record::Record;
pub(crate) use record::Recorder;
pub(crate) use share::Share;
pub use writer::Writer;

use crate::base::error::{Error, Result};
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::board::{Board, Symmetry};
use crate::colours::plan::Shard;
use crate::colours::{Counted, Counter, Way};
use crate::run::options::{Method, Options};
use crate::run::{Pool, Stopwatch, Watch};
use crate::totals::{self, Count, orbits, published};

/// A share of up to this many units is cheap to go through one by one.
const FEW_UNITS: usize = 1 << 16;

/// The units that have a record already, and whether each has been double-checked.
pub(crate) type Held = HashMap<usize, bool>;

/// The independent units of a board's count, for spreading it over machines.
///
/// The units and their values depend only on the board, the method, its [`rule`](Self::rule) and
/// [`Units::FORMAT_VERSION`]. Their values add up to three times the count.
///
/// ```
/// use queencount::journal::Units;
/// use queencount::{Board, Options};
///
/// let units = Units::new(&Board::new(12)?)?;
/// let records = units.count(units.all(), &Options::new())?;
/// assert_eq!(units.total(records.iter().map(|record| record.value).sum())?, 14_200);
/// # Ok::<(), queencount::Error>(())
/// ```
pub struct Units {
    pub(crate) board: Board,
    pub(crate) plan: Plan,
}

impl Units {
    /// The version of the units' definition, and of the journal. The units are the same in every version so far.
    pub const FORMAT_VERSION: u32 = 3;

    /// The units of a board of up to 32 rows, by the method that [`Method::Auto`] takes.
    pub fn new(board: &Board) -> Result<Self> {
        Self::with_method(board, Method::Auto)
    }

    /// The units of the join, of stars, or with [`Method::Auto`] of the faster.
    pub fn with_method(board: &Board, method: Method) -> Result<Self> {
        Ok(Self { plan: Plan::new(board, method, None)?, board: board.clone() })
    }

    /// The same under a given [`rule`](Self::rule), such as that of a journal that is to be finished elsewhere.
    pub fn with_rule(board: &Board, method: Method, rule: u32) -> Result<Self> {
        Ok(Self { plan: Plan::new(board, method, Some(rule))?, board: board.clone() })
    }

    /// The number of the rule that cuts the count into units. The join has only rule 1. Stars take their newest.
    pub fn rule(&self) -> u32 {
        self.plan.rule()
    }

    /// [`Method::Join`] or [`Method::Stars`].
    pub fn method(&self) -> Method {
        self.plan.method()
    }

    /// Every unit's number.
    pub fn all(&self) -> Range<usize> {
        0..self.plan.len()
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

    /// The count, from the sum of every unit's value. A sum that three does not divide fails a self-check, and so does
    /// a count that the board's symmetry forbids, or that differs from the encyclopedia's.
    pub fn total(&self, sum: u128) -> Result<u128> {
        if !sum.is_multiple_of(3) {
            return Err(Error::SelfCheck(format!("the units add up to {sum}, which 3 does not divide")));
        }
        if published::compare(&self.board, sum / 3)?.is_none() {
            orbits::check(self.plan.board(), sum / 3)?;
        }
        Ok(sum / 3)
    }

    /// The finished count, from the sum of every unit's value.
    pub(crate) fn finish(&self, sum: u128, watch: &mut Watch) -> Result<Count> {
        totals::finish(&self.board, self.total(sum)?, self.method(), self.shortcuts(), watch)
    }

    pub(crate) fn shortcuts(&self) -> Shortcuts {
        let open = self.plan.board();
        Shortcut::Symmetry.when(open.n > 1 && Symmetry::all().filter(|&symmetry| open.keeps(symmetry)).count() > 1)
    }

    pub(crate) fn check(&self, unit: usize) -> Result<()> {
        match self.all().contains(&unit) {
            true => Ok(()),
            false => Err(Error::Invalid(format!("there is no unit {unit}: the board has {}", self.plan.len()))),
        }
    }

    pub(crate) fn whole(&self) -> Share {
        Share::every(Shard::WHOLE, self.plan.len())
    }

    pub(crate) fn work(&self, units: impl IntoIterator<Item = usize>) -> f64 {
        units.into_iter().map(|unit| self.plan.work(unit)).sum()
    }

    /// A large share is taken to be a fair sample of the whole.
    pub(crate) fn work_of(&self, share: &Share) -> f64 {
        match share.len() {
            ..=FEW_UNITS => self.work(share.scattered()),
            len => self.plan.whole_work() * len as f64 / self.plan.len() as f64,
        }
    }

    /// Counts the share's units, but for what is `held`.
    pub(crate) fn run(&self, share: &Share, held: &Held, watch: &mut Watch, recorder: &mut dyn Recorder) -> Result<()> {
        let (resources, double_check) = (self.plan.resources(&watch.options)?, watch.options.double_check);
        let ways = |unit: usize| ways_left(held.get(&unit).copied(), double_check);
        let work_done = self.work(held.keys().copied().filter(|&unit| share.contains(unit) && ways(unit).is_empty()));
        let work = self.work_of(share).max(work_done).max(1.0);
        let forecast = (work - work_done) * self.plan.pace() / resources.threads as f64;
        watch.begin(work_done / work, Some(forecast).filter(|_| !resources.has_devices()));

        let mut todo = share.scattered().filter(|&unit| !ways(unit).is_empty());
        let mut first: Vec<usize> = todo.by_ref().take(FEW_UNITS).collect();
        if first.len() < FEW_UNITS {
            // Ending on the smallest keeps the threads busy.
            let tail = first.len().saturating_sub(32 * resources.threads);
            first[tail..].sort_by_cached_key(|&unit| Reverse(self.plan.work(unit) as u64));
        }

        let pool = Pool::new(resources.threads);
        let clock = || Stopwatch::start_on(resources.has_devices());
        let worker = || {
            let (mut counter, engine) = self.plan.counter(&resources, &pool.stop)?;
            let writer = Arc::new(Writer::of(&engine, double_check));
            Ok(move |unit| {
                let records = ways(unit).iter().map(|&way| count_unit(&mut *counter, unit, way, clock()));
                Ok((Arc::clone(&writer), records.collect::<Result<Vec<_>>>()?))
            })
        };
        pool.run(watch, first.into_iter().chain(todo), worker, |result, watch| {
            if let Some((writer, records)) = result {
                deliver(&writer, &records, recorder)?;
                watch.advance(self.plan.work(records[0].unit) / work);
            }
            recorder.tick().map(ControlFlow::Continue)
        })
    }
}

/// The ways in which a unit has yet to be counted, by whether it is held, and if so whether it was double-checked.
pub(crate) fn ways_left(held: Option<bool>, double_check: bool) -> &'static [Way] {
    match (held, double_check) {
        (None, false) => &[Way::Usual],
        (None, true) => &[Way::Usual, Way::Other],
        (Some(false), true) => &[Way::Other],
        (Some(_), _) => &[],
    }
}

fn count_unit(counter: &mut dyn Counter, unit: usize, way: Way, clock: Stopwatch) -> Result<Record> {
    match counter.count(unit, way) {
        Ok(Counted { value, residues }) => {
            Ok(Record { unit, value, time: Duration::from_secs_f64(clock.seconds()), residues })
        }
        Err(Error::SelfCheck(why)) => Err(Error::SelfCheck(format!("in unit {unit}, {why}"))),
        Err(error) => Err(error),
    }
}

/// Takes a unit's record for each way that ran. Two that agree become one.
fn deliver(writer: &Writer, records: &[Record], recorder: &mut dyn Recorder) -> Result<()> {
    let (first, last) = (records[0], records[records.len() - 1]);
    if (first.value, first.residues) == (last.value, last.residues) {
        return recorder.record(writer, Record { time: records.iter().map(|record| record.time).sum(), ..first });
    }
    records.iter().try_for_each(|&record| recorder.record(&writer.once(), record))?;
    let Record { unit, value, .. } = first;
    Err(Error::SelfCheck(format!("in unit {unit}, one way gives {value} and the other {}", last.value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The test clock moves only when it is read, and the wall's would give any time at all.
    #[test]
    fn a_record_is_timed_by_its_threads_own_clock() {
        let records = Units::new(&Board::new(12).unwrap()).unwrap().count([0], &Options::new()).unwrap();
        assert_eq!(records[0].time, crate::run::test_clock::TICK);
    }

    #[test]
    fn two_ways_that_differ_are_both_delivered_and_neither_as_double_checked() {
        let (writer, mut delivered) = (Writer::of("avx2", true), Vec::new());
        let mut recorder = |writer: &Writer, record: Record| delivered.push((writer.double_checks(), record.value));
        let outcomes = [[6, 6], [6, 9]]
            .map(|values| deliver(&writer, &values.map(|value| Record::new(0, value, Duration::ZERO)), &mut recorder));
        assert!(matches!(outcomes, [Ok(()), Err(Error::SelfCheck(_))]));
        assert_eq!(delivered, [(true, 6), (false, 6), (false, 9)]);
    }
}
