//! Why a problem was not answered, or a program not tested.

use std::io;
use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, Error>;

/// Each kind has an exit status of its own in the command.
#[derive(Debug)]
pub enum Error {
    /// An input or a command that cannot be used, or a tool that is missing.
    BadInput(String),
    /// A source file that its judge could not build or start.
    Rejected(String),
    /// A source file that cannot be read.
    Unreadable(PathBuf, io::Error),
    /// The system failed to build or run the program.
    Failed(String),
    /// The caller asked for a stop.
    Stopped,
    /// The library refused a board, or failed on it.
    Library(queencount::Error),
}

impl From<queencount::Error> for Error {
    fn from(error: queencount::Error) -> Self {
        Self::Library(error)
    }
}
