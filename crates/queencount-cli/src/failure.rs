//! Errors, as a message and an exit status.

use std::fmt::Display;
use std::io;

use queencount::Error;

use crate::status::Status;
use crate::{signals, terminal};

#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

pub type Outcome<T = Status> = Result<T, Failure>;

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn bad_input(message: impl Display) -> Self {
        Self::new(Status::BadInput, message)
    }

    /// A file that could not be read or written. To name one that is not there is bad usage, and so is one past the memory.
    pub fn of_file(name: impl Display, error: &io::Error) -> Self {
        use io::ErrorKind::{IsADirectory, NotFound, OutOfMemory};
        Self::new(
            if matches!(error.kind(), NotFound | IsADirectory | OutOfMemory) {
                Status::BadInput
            } else {
                Status::Failed
            },
            format!("{name}: {error}"),
        )
    }

    /// Says where it happened.
    pub fn within(self, place: impl Display) -> Self {
        Self::new(self.status, format!("{place}: {}", self.message))
    }

    pub fn report(self) -> Status {
        if !self.message.is_empty() {
            terminal::note(self.message);
        }
        self.status
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match &error {
            Error::Io { path, source, .. } => return Self::of_file(path.display(), source),
            Error::Parse { .. } | Error::Invalid(_) | Error::Limit(_) => Status::BadInput,
            Error::TimedOut | Error::GaveUp(_) => Status::Unfinished,
            Error::Cancelled => signals::received().unwrap_or(Status::Interrupted),
            _ => Status::Failed,
        };
        Self::new(status, error)
    }
}

impl From<queencount_judge::Error> for Failure {
    fn from(error: queencount_judge::Error) -> Self {
        use queencount_judge::Error::{BadInput, Failed, Library, Rejected, Stopped, Unreadable};
        match error {
            BadInput(message) => Self::bad_input(message),
            Rejected(message) => Self::new(Status::No, message),
            Unreadable(path, error) => Self::of_file(path.display(), &error),
            Failed(message) => Self::new(Status::Failed, message),
            Stopped => Self::new(signals::received().unwrap_or(Status::Interrupted), "stopped"),
            Library(error) => error.into(),
        }
    }
}

/// The help and the version come as errors too.
impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        _ = error.print();
        Self::new(if error.use_stderr() { Status::BadInput } else { Status::Answered }, "")
    }
}

/// A bare I/O error is one of standard output. A closed pipe ends the program quietly.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(Status::Answered, ""),
            _ => Self::new(Status::Failed, format!("cannot write the output: {error}")),
        }
    }
}
