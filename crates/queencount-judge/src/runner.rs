//! Runs a user's program on one input, and makes sure that it ends. This is not a sandbox.

use std::ffi::OsString;
use std::fmt;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::limits::{Limits, megabytes};
use super::{family, memory};
use crate::error::{Error, Result};

/// Many times the longest right answer.
const MOST_OUTPUT: usize = 16 << 20;
const POLL: Duration = Duration::from_millis(1);

/// How long the rest of the output is waited for. On Linux, all who could hold a pipe have been ended by then, so only a
/// busy machine can be the delay. Elsewhere, a child that got away may hold it for ever.
const PIPE_PATIENCE: Duration = Duration::from_secs(if cfg!(target_os = "linux") { 60 } else { 2 });

/// A command, and the limits on each run of it.
pub struct Runner<'a> {
    pub command: &'a [OsString],
    pub environment: &'a [(&'a str, &'a str)],
    pub limits: Limits,
    /// Whether the caller wants the run ended.
    pub is_stopped: fn() -> bool,
}

/// What a program did on one input.
pub struct Run {
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
    /// CPU time, where that can be read.
    pub time: Duration,
    /// The most bytes that were seen resident, or 0 where that cannot be seen.
    pub memory: u64,
    pub(crate) fault: Option<Fault>,
}

/// What went wrong, apart from the answer.
#[derive(Clone, Copy)]
pub enum Fault {
    Flooded,
    OutOfMemory(u64),
    OutOfTime(Duration),
    Idle(Duration),
    Crashed(ExitStatus),
    LeftChildren,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Flooded => write!(out, "output limit exceeded: stopped after {} MiB", MOST_OUTPUT >> 20),
            Self::OutOfMemory(limit) => write!(out, "memory limit exceeded: more than {}", megabytes(limit)),
            Self::OutOfTime(limit) => write!(out, "time limit exceeded: more than {} s", limit.as_secs_f64()),
            Self::Idle(limit) => write!(out, "idle: stopped after it slept or waited for {} s", limit.as_secs_f64()),
            Self::Crashed(status) => write!(out, "crashed: {status}"),
            Self::LeftChildren => write!(out, "left child processes behind, which were stopped"),
        }
    }
}

/// Collects a pipe on a thread of its own, which a process that still holds the pipe cannot make anyone wait for.
struct Collector(Arc<Mutex<Vec<u8>>>, JoinHandle<()>);

impl Collector {
    fn new(pipe: Option<impl Read + Send + 'static>) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        let collect = move || {
            let (Some(pipe), mut chunk) = (pipe, vec![0; 1 << 16]) else { return };
            let mut pipe = pipe.take(MOST_OUTPUT as u64 + 1);
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                shared.lock().unwrap_or_else(PoisonError::into_inner).extend(&chunk[..length]);
            }
        };
        Self(bytes, thread::spawn(collect))
    }

    fn is_flooded(&self) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).len() > MOST_OUTPUT
    }

    fn text(&self) -> String {
        let start = Instant::now();
        while !self.1.is_finished() && start.elapsed() < PIPE_PATIENCE {
            thread::sleep(POLL);
        }
        String::from_utf8_lossy(&self.0.lock().unwrap_or_else(PoisonError::into_inner)).into_owned()
    }
}

impl Runner<'_> {
    pub fn within(&self, limit: Duration) -> Self {
        Self { limits: self.limits.or_given(Some(self.limits.time.min(limit)), None), ..*self }
    }

    pub fn run(&self, input: &str) -> Result<Run> {
        let name = self.command[0].display();
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.envs(self.environment.iter().copied());
        family::isolate(&mut command);
        let mut clock = Clock::start();
        let mut child = command.spawn().map_err(|error| {
            let is_here = error.kind() == ErrorKind::NotFound && Path::new(&self.command[0]).is_file();
            let hint = if is_here { "; a program in this folder is named with ./ before it" } else { "" };
            Error::BadInput(format!("cannot run {name}: {error}{hint}"))
        })?;
        let (stdin, input) = (child.stdin.take(), input.to_owned());
        // A program need not read its input.
        thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        let pipes = [Collector::new(child.stdout.take()), Collector::new(child.stderr.take())];

        let mut memory = 0;
        let exit = loop {
            memory = memory.max(memory::peak(child.id()).unwrap_or(0));
            let exit = child.try_wait();
            clock.update();
            let must_stop = clock.time > self.limits.time
                || clock.idle > self.limits.idle()
                || self.limits.memory.is_some_and(|limit| memory > limit)
                || pipes.iter().any(Collector::is_flooded)
                || (self.is_stopped)();
            if must_stop || !matches!(exit, Ok(None)) {
                break exit;
            }
            thread::sleep(POLL);
        };
        _ = child.kill().and_then(|()| child.wait());
        let left_children = family::end(&child, &mut clock);
        let time = clock.total();
        if (self.is_stopped)() {
            return Err(Error::Stopped);
        }

        let [stdout, stderr] = pipes.each_ref().map(Collector::text);
        let exit = exit.map_err(|error| Error::Failed(format!("cannot wait for {name}: {error}")))?;
        let fault = match (exit, self.limits.memory) {
            _ if pipes.iter().any(Collector::is_flooded) => Some(Fault::Flooded),
            (_, Some(limit)) if memory > limit => Some(Fault::OutOfMemory(limit)),
            _ if time > self.limits.time => Some(Fault::OutOfTime(self.limits.time)),
            (None, _) => Some(Fault::Idle(self.limits.idle())),
            (Some(status), _) if !status.success() => Some(Fault::Crashed(status)),
            _ => left_children.then_some(Fault::LeftChildren),
        };
        Ok(Run { stdout, stderr, time, memory, fault })
    }
}
