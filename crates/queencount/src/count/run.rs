//! The one driver. It hands the pieces of units to the threads, and makes a record of each unit once its last piece is back.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::record::{Record, Recorder};
use super::resources::Resources;
use super::writer::{Writer, device_name};
use crate::base::error::{Error, Result};
use crate::methods::plan::{Counted, Piece, Plan, Way};
use crate::run::{Pool, Stopwatch, Watch};

/// Pieces are uneven, so each thread gets many.
const PIECES_A_THREAD: usize = 64;

/// A unit that is to be counted.
#[derive(Clone, Copy)]
pub(crate) struct Order {
    /// Its number in its own plan, and in its record.
    pub unit: usize,
    pub number: usize,
    /// One or both.
    pub ways: &'static [Way],
    /// Its share of the progress that the watch shows.
    pub share: f64,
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

struct Task {
    order: Order,
    way: Way,
    /// A unit with no piece still has one task.
    piece: Option<Piece>,
    /// On a unit's last task: how many it has.
    tasks: Option<usize>,
}

/// What is back of one unit.
#[derive(Default)]
struct Tally {
    done: usize,
    tasks: Option<usize>,
    /// By way, each with the writer of its last piece.
    ways: [(Counted, f64, Option<Arc<Writer>>); 2],
}

/// Counts the `orders`, of which there are about `len`.
pub(crate) fn run(
    plan: &dyn Plan,
    resources: &Resources,
    (orders, len): (&mut (dyn Iterator<Item = Order> + Send), usize),
    watch: &mut Watch,
    recorder: &mut dyn Recorder,
) -> Result<()> {
    let is_tiny = plan.is_tiny();
    let wanted = if is_tiny { 1 } else { (PIECES_A_THREAD * resources.threads).div_ceil(len.max(1)) };
    let mut tasks = orders.flat_map(|order| tasks(plan, order, wanted));
    // No more threads start than there are tasks.
    let first: Vec<_> = tasks.by_ref().take(resources.threads).collect();
    if first.is_empty() {
        return watch.poll();
    }
    let (pool, double_check) = (Pool::new(if is_tiny { 0 } else { first.len() }), watch.options.double_check);
    let worker = || {
        let means = resources.take();
        let writer = Arc::new(Writer::of(&means.device.map_or(means.simd.name().into(), device_name), double_check));
        let mut counter = plan.counter(means, &pool.stop)?;
        Ok(move |task: Result<Task>| {
            let (task, clock) = (task?, Stopwatch::start_on(means.device.is_some()));
            match task.piece.as_ref().map(|piece| counter.count(task.order.unit, task.way, piece)).transpose() {
                Ok(counted) => Ok((task, counted.unwrap_or_default(), clock.seconds(), Arc::clone(&writer))),
                Err(Error::SelfCheck(why)) => Err(Error::SelfCheck(format!("in unit {}, {why}", task.order.number))),
                Err(error) => Err(error),
            }
        })
    };
    let mut tallies = HashMap::<usize, Tally>::new();
    pool.run(watch, first.into_iter().chain(tasks), worker, |result, watch| {
        if let Some((Task { order, way, piece, tasks }, counted, seconds, writer)) = result {
            watch.advance(order.share * piece.map_or(1.0, |piece| piece.share) / order.ways.len() as f64);
            let tally = tallies.entry(order.unit).or_default();
            let sum = &mut tally.ways[way as usize];
            sum.0.add(counted);
            (sum.1, sum.2) = (sum.1 + seconds, Some(writer));
            (tally.done, tally.tasks) = (tally.done + 1, tally.tasks.or(tasks));
            if tally.tasks == Some(tally.done) {
                tallies.remove(&order.unit).into_iter().try_for_each(|tally| deliver(order.number, tally, recorder))?;
            }
        }
        recorder.tick().map(ControlFlow::Continue)
    })
}

fn tasks(plan: &dyn Plan, order: Order, wanted: usize) -> impl Iterator<Item = Result<Task>> + Send {
    let of_way = move |&way: &Way| {
        let (mut pieces, error) = match plan.pieces(order.unit, way, wanted) {
            Ok(pieces) => (pieces, None),
            Err(error) => (Box::new(std::iter::empty()) as _, Some(Err(error))),
        };
        let all = [pieces.next()].into_iter().chain(pieces.map(Some));
        error.into_iter().chain(all.map(move |piece| Ok(Task { order, way, piece, tasks: None })))
    };
    let mut all = order.ways.iter().flat_map(of_way).zip(1..).peekable();
    std::iter::from_fn(move || {
        let (task, so_far) = all.next()?;
        Some(task.map(|task| Task { tasks: all.peek().is_none().then_some(so_far), ..task }))
    })
}

/// Two ways that agree make one record. Two that differ are both recorded, so that a journal keeps the failure.
fn deliver(unit: usize, tally: Tally, recorder: &mut dyn Recorder) -> Result<()> {
    let record = |(Counted { value, residues }, seconds, writer): (_, _, Option<_>)| {
        Some((writer?, Record { unit, value, time: Duration::from_secs_f64(seconds), residues }))
    };
    let records: Vec<(Arc<Writer>, Record)> = tally.ways.into_iter().filter_map(record).collect();
    let ((writer, first), (_, last)) = (&records[0], &records[records.len() - 1]);
    if (first.value, first.residues) == (last.value, last.residues) {
        return recorder.record(writer, Record { time: records.iter().map(|record| record.1.time).sum(), ..*first });
    }
    records.iter().try_for_each(|(writer, record)| recorder.record(&writer.once(), *record))?;
    Err(Error::SelfCheck(format!("in unit {unit}, one way gives {} and the other {}", first.value, last.value)))
}

/// Counts the whole of a plan that stands alone.
fn every_unit(plan: &dyn Plan, resources: &Resources, watch: &mut Watch, recorder: &mut dyn Recorder) -> Result<()> {
    let (ways, share) = (ways_left(None, watch.options.double_check), 1.0 / plan.len() as f64);
    let orders = &mut (0..plan.len()).map(|unit| Order { unit, number: unit, ways, share });
    watch.begin(0.0, None);
    run(plan, resources, (orders, plan.len()), watch, recorder)
}

/// Its units' values.
pub(crate) fn values(plan: &dyn Plan, resources: &Resources, watch: &mut Watch) -> Result<Vec<u128>> {
    let mut values = vec![0; plan.len()];
    every_unit(plan, resources, watch, &mut |_: &Writer, record: Record| values[record.unit] = record.value)?;
    Ok(values)
}

/// All its solutions.
pub(crate) fn solutions(plan: &dyn Plan, resources: &Resources, watch: &mut Watch) -> Result<u128> {
    let mut sum = 0;
    every_unit(plan, resources, watch, &mut |_: &Writer, record: Record| sum += record.value)?;
    plan.scale().apply(sum / 3)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::count::plan::Units;
    use crate::run::options::Options;

    /// The test clock moves only when it is read, and the wall's would give any time at all.
    #[test]
    fn a_record_is_timed_by_its_threads_own_clock() {
        let records = Units::new(&Board::new(12).unwrap()).unwrap().count([0], &Options::new()).unwrap();
        assert_eq!(records[0].time, crate::run::test_clock::TICK);
    }

    #[test]
    fn two_ways_that_differ_are_both_delivered_and_neither_as_double_checked() {
        let (writer, mut delivered) = (Arc::new(Writer::of("avx2", true)), Vec::new());
        let mut recorder = |writer: &Writer, record: Record| delivered.push((writer.double_checks(), record.value));
        let outcomes = [[2, 2], [2, 3]].map(|solutions| {
            let ways = solutions.map(|solutions| (Counted::of_solutions(solutions), 0.0, Some(Arc::clone(&writer))));
            deliver(0, Tally { ways, ..Tally::default() }, &mut recorder)
        });
        assert!(matches!(outcomes, [Ok(()), Err(Error::SelfCheck(_))]));
        assert_eq!(delivered, [(true, 6), (false, 6), (false, 9)]);
    }
}
