//! Files that a command writes. Each appears whole or not at all, and only ever in place of an earlier one of its kind.

mod kind;
mod replacement;

use std::io::{self, BufWriter, Write};
use std::path::Path;

pub use kind::FileKind;
pub use replacement::Replacement;
use same_file::Handle;

use crate::failure::{Failure, Outcome};
use crate::status::Status;
use crate::{Out, signals};

/// A file to write, or for `-` standard output.
pub struct Output<'a> {
    path: &'a Path,
    kind: FileKind,
    target: Target,
}

/// Where a path leads. A name such as `/dev/stdout` may lead to a file that the shell has opened, which must stay the same file.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    StandardOutput,
    StandardError,
    Stream,
    File,
}

/// Only a plain file is looked at, since to open a pipe could wait for ever.
fn is_same(path: &Path, other: io::Result<Handle>) -> bool {
    path != "-" && path.is_file() && other.is_ok_and(|other| Handle::from_path(path).is_ok_and(|own| own == other))
}

impl<'a> Output<'a> {
    /// Refuses a path that cannot be written, so that this is known before the work begins.
    pub fn new(path: &'a Path, kind: FileKind) -> Outcome<Self> {
        let target = match path {
            _ if path == "-" || is_same(path, Handle::stdout()) => Target::StandardOutput,
            _ if is_same(path, Handle::stderr()) => Target::StandardError,
            _ if replacement::is_stream(path) => Target::Stream,
            _ => Target::File,
        };
        let output = Self { path, kind, target };
        if target == Target::File {
            Replacement::begin(path, kind).map_err(|error| output.failure(error))?;
        }
        Ok(output)
    }

    /// The same for a command that read a board from `input`, which is a size, a file or standard input.
    pub fn beside(input: Option<&Path>, path: &'a Path, kind: FileKind) -> Outcome<Self> {
        let is_input = match input.filter(|&input| input != "-") {
            Some(input) => input.is_file() && is_same(path, Handle::from_path(input)),
            None => is_same(path, Handle::stdin()),
        };
        if is_input {
            let cause = format!("{} is the input, and would be overwritten; name another file", path.display());
            return Err(Failure::bad_input(cause));
        }
        Self::new(path, kind)
    }

    pub fn is_standard_output(&self) -> bool {
        self.target == Target::StandardOutput
    }

    pub fn write_all(&self, out: &mut Out, bytes: &[u8]) -> Outcome<()> {
        self.write(out, |file| file.write_all(bytes).map_err(|error| self.failure(error)))
    }

    /// If the `content` fails, a file stays as it was.
    pub fn write(&self, out: &mut Out, content: impl FnOnce(&mut dyn Write) -> Outcome<()>) -> Outcome<()> {
        let _deferred = match self.target {
            Target::StandardOutput => return content(out),
            Target::StandardError => return content(&mut BufWriter::new(io::stderr())),
            Target::Stream => None,
            // Where the temporary file has a name, a signal must wait until it is gone.
            Target::File => Some(signals::Deferred::begin()),
        };
        let mut file = Replacement::begin(self.path, self.kind).map_err(|error| self.failure(error))?;
        content(&mut file)?;
        file.commit().map_err(|error| self.failure(error))
    }

    pub fn failure(&self, error: io::Error) -> Failure {
        match error.kind() {
            _ if self.is_standard_output() => error.into(),
            io::ErrorKind::AlreadyExists => Failure::bad_input(error),
            _ => Failure::new(Status::Failed, format!("{}: {error}", self.path.display())),
        }
    }
}
