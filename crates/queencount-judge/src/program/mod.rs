//! From a source file, or the words after `--`, to a command that runs the program.

mod build;
mod java;
mod leetcode;
mod source;
mod tools;

use std::ffi::OsString;
use std::path::Path;

pub use build::Build;
pub use leetcode::ONE_LIST;
pub use source::Source;

use super::language::Language;
use super::limits::Limits;
use super::problem::Problem;
use crate::error::{Error, Result};

/// A program under test.
pub struct Program {
    pub(crate) command: Vec<OsString>,
    pub(crate) language: Option<Language>,
    /// For a program that came as a source file.
    pub(crate) build: Option<Build>,
}

impl Program {
    /// A command of one word that names a source file, and no program, means that file.
    pub fn of_command(command: &[OsString], problem: &Problem) -> Result<Self> {
        let first = Path::new(&command[0]);
        if command.len() == 1 && first.is_file() && Language::of_file(first).is_some() && !runs_directly(first) {
            return Self::of_file(first, problem);
        }
        Ok(Self { command: command.to_vec(), language: Language::of_command(first), build: None })
    }

    /// Builds a source file as the problem's judge would.
    pub fn of_file(path: &Path, problem: &Problem) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(|error| Error::Unreadable(path.into(), error))?;
        let language = Language::of_file(path).ok_or_else(|| {
            Error::BadInput(format!(
                "{} is not a .py, .c, .cpp, .java, .js or .rs file; to run any other program, put it after --",
                path.display()
            ))
        })?;
        let build = Build::new(path, encoding_rs::UTF_8.decode(&bytes).0.into_owned(), language, problem)?;
        Ok(Self { command: build.finish()?, language: Some(language), build: Some(build) })
    }

    /// The problem's limits, with its judge's allowances for this program's language.
    pub fn limits(&self, problem: &Problem) -> Limits {
        Limits::of(problem, self.language, self.is_command())
    }

    pub(crate) fn is_command(&self) -> bool {
        self.build.is_none()
    }

    /// After a crash: fails if a command's interpreter cannot even start, since the program is then not to blame.
    pub(crate) fn check_interpreter(&self) -> Result<()> {
        let is_broken = self.is_command() && self.language.is_some() && !tools::works(&self.command[0]);
        if is_broken { Err(tools::missing(&self.command[0])) } else { Ok(()) }
    }

    /// Its standard error, in terms of the user's own file.
    pub fn cite(&self, output: &str) -> String {
        self.build.as_ref().map_or_else(|| output.into(), |build| build.source.cite(output))
    }
}

fn runs_directly(path: &Path) -> bool {
    #[cfg(unix)]
    let is_executable = path
        .metadata()
        .is_ok_and(|metadata| std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o111 != 0);
    #[cfg(not(unix))]
    let is_executable = false;
    is_executable && path.components().count() > 1 && std::fs::read(path).is_ok_and(|bytes| bytes.starts_with(b"#!"))
}
