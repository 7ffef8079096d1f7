//! Threads that take tasks in order. The calling thread does none of them: it gathers results and keeps watch.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::host::{HAS_THREADS, Pages};
use super::watch::TICK;
use super::{Stop, Watch};
use crate::base::error::{Error, Result};

/// A thread's stack, and as much again.
const ROOM_TO_START: usize = 4 << 20;

pub(crate) struct Pool {
    threads: usize,
    pub stop: Stop,
}

impl Pool {
    /// With no thread, the caller does the tasks. It cannot be stopped during one, so they must be short.
    pub fn new(threads: usize) -> Self {
        Self { threads, stop: Stop::default() }
    }

    /// Each thread calls `worker` once, and then its result for each task. `gather` gets every finished result, even
    /// after a stop, and `None` at each idle tick. It may break to end the run early.
    pub fn run<T: Send, R: Send, W: FnMut(T) -> Result<R>>(
        &self,
        watch: &mut Watch,
        tasks: impl Iterator<Item = T> + Send,
        worker: impl Fn() -> Result<W> + Sync,
        mut gather: impl FnMut(Option<R>, &mut Watch) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        watch.poll()?;
        if !HAS_THREADS || self.threads == 0 {
            return run_here(watch, tasks, worker()?, gather);
        }
        let threads = self.threads.min(tasks.size_hint().1.unwrap_or(usize::MAX));
        let tasks = Mutex::new(tasks);
        let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            // However this closure ends, the workers must, or the scope would wait for all their tasks.
            let _guard = RaiseOnDrop(&self.stop);
            let (sender, results) = mpsc::sync_channel(4 * threads);
            for _ in 0..threads {
                let (sender, worker, next) = (sender.clone(), &worker, &next);
                let work = move || {
                    let _guard = RaiseOnPanic(&self.stop);
                    let outcome = worker().and_then(|mut work| {
                        while let Some(task) = next().filter(|_| !self.stop.is_raised()) {
                            _ = sender.send(Ok(work(task)?));
                        }
                        Ok(())
                    });
                    _ = outcome.map_err(|error| sender.send(Err(error)));
                };
                // A thread that gets its stack but not the little more that it needs would panic as it starts.
                let spawned =
                    Pages::new(ROOM_TO_START).map(drop).and_then(|()| thread::Builder::new().spawn_scoped(scope, work));
                spawned.map_err(|cause| Error::Limit(format!("the system refused {threads} threads: {cause}")))?;
            }
            drop(sender);

            // The first reason to end is the real one. Workers that are stopped for it report only that they stopped.
            let mut ending = None;
            loop {
                let result = match results.recv_timeout(TICK / 2) {
                    Ok(result) => result.map(Some),
                    Err(RecvTimeoutError::Timeout) => Ok(None),
                    Err(RecvTimeoutError::Disconnected) => return ending.unwrap_or(Ok(())),
                };
                let reason = match result.and_then(|result| gather(result, watch)) {
                    Ok(ControlFlow::Continue(())) => watch.poll().err().map(Err),
                    outcome => Some(outcome.map(drop)),
                };
                if ending.is_none() && reason.is_some() {
                    self.stop.raise();
                    ending = reason;
                }
            }
        })
    }
}

/// With no threads, the caller does the tasks, and keeps watch between them.
fn run_here<T, R>(
    watch: &mut Watch,
    tasks: impl Iterator<Item = T>,
    mut work: impl FnMut(T) -> Result<R>,
    mut gather: impl FnMut(Option<R>, &mut Watch) -> Result<ControlFlow<()>>,
) -> Result<()> {
    for task in tasks {
        if gather(Some(work(task)?), watch)?.is_break() {
            break;
        }
        watch.poll()?;
    }
    Ok(())
}

/// The scope passes a panic on only once every thread has ended, which would otherwise take the rest of the count.
struct RaiseOnPanic<'a>(&'a Stop);

impl Drop for RaiseOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.raise();
        }
    }
}

struct RaiseOnDrop<'a>(&'a Stop);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.raise();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::options::Options;

    /// The tasks never run out, so this ends only if the panic stops the other thread.
    #[test]
    #[should_panic = "a scoped thread panicked"]
    fn a_panic_stops_the_other_workers() {
        let worker = || Ok(|task| if task == 100 { panic!("on purpose") } else { Ok(()) });
        _ = Pool::new(2).run(&mut Watch::new(&Options::new()), 0u64.., worker, |_, _| Ok(ControlFlow::Continue(())));
    }
}
