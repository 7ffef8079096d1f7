//! Counting many boards in one call.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::base::error::Result;
use crate::board::Board;
use crate::count::answer::Count;
use crate::questions::count;
use crate::run::options::{Cancel, Options};
use crate::run::{Pool, Watch};

/// A board with this many open rows may be worth all the threads by itself, and a relative's with half as many.
const LARGE: usize = 17;

/// Counts each board, on all the threads, and hands the results to `each` in order. It stops early if `each` breaks.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use queencount::{Board, Options};
///
/// let (boards, mut counts) = ([Board::new(6)?, Board::new(8)?], Vec::new());
/// queencount::count_each(&boards, &Options::new(), |count| ControlFlow::Continue(counts.push(count.solutions)))?;
/// assert_eq!(counts, [4, 92]);
/// # Ok::<(), queencount::Error>(())
/// ```
///
/// If a board's count fails, `each` has had just the boards before it.
pub fn count_each(boards: &[Board], options: &Options, mut each: impl FnMut(Count) -> ControlFlow<()>) -> Result<()> {
    let (mut watch, share) = (Watch::new(options), 1.0 / boards.len() as f64);
    let is_large = |board: &Board| {
        board.open_rows() >= if board.is_plain() { LARGE } else { LARGE / 2 }
            || options.devices != crate::run::options::Devices::Cpu
    };
    for run in boards.chunk_by(|a, b| !is_large(a) && !is_large(b)) {
        let flow = match run {
            [board] => each(watch.within(share, |inner| count::count(board, &inner.clone().unique(options.unique)))?),
            _ => count_side_by_side(run, share, &mut watch, &mut each)?,
        };
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

fn count_side_by_side(
    boards: &[Board],
    share: f64,
    watch: &mut Watch,
    each: &mut impl FnMut(Count) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    let threads = watch.options.thread_count()?;
    let (pool, cancel) = (Arc::new(Pool::new(threads)), Cancel::new());
    let (stopped, switch) = (Arc::clone(&pool), cancel.clone());
    let memory = watch.options.memory.map(|bytes| bytes / threads as u64);
    let inner = watch.options.clone().threads(1).memory(memory).timeout(None).cancel(cancel).progress(move |_| {
        if stopped.stop.is_raised() {
            switch.cancel();
        }
    });
    let worker = || Ok(|(index, board): (usize, &Board)| Ok((index, count::count(board, &inner))));
    let (mut early, mut next, mut flow) = (BTreeMap::new(), 0, ControlFlow::Continue(()));
    pool.run(watch, boards.iter().enumerate(), worker, |result, watch| {
        early.extend(result);
        while let Some(count) = early.remove(&next).filter(|_| flow.is_continue()) {
            flow = each(count?);
            next += 1;
            watch.advance(share);
        }
        Ok(flow)
    })?;
    Ok(flow)
}
