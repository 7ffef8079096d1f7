//! Building a source file as its judge would, in a temporary folder.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::java::Outline;
use super::leetcode;
use super::source::Source;
use super::tools::{compile, installed, python};
use crate::error::{Error, Result};
use crate::language::Language;
use crate::problem::Problem;

const IMPORTS: &str = "imports.h";

/// A small nursery keeps garbage from counting as memory in use, whatever the machine has.
const JAVA_FLAGS: [&str; 2] = ["-XX:+UseSerialGC", "-Xmn32m"];

pub struct Build {
    pub source: Source,
    language: Language,
    folder: TempDir,
    /// LeetCode's function, and the main program that calls it.
    caller: Option<(&'static str, PathBuf)>,
    /// The names that the judge defines, by which programs leave out their local code.
    defined: &'static [&'static str],
}

fn failed(error: io::Error) -> Error {
    Error::Failed(format!("cannot build in a temporary folder: {error}"))
}

/// Refuses a Java file that the judge could not start, though Java could.
fn check_java(outline: &Outline, problem: &Problem) -> Result<()> {
    let (rule, changes) = match problem.function() {
        Some(_) => ("LeetCode calls the class Solution", outline.changes_for("Solution", false)),
        None if problem.is_baekjoon() => ("Baekjoon runs the class Main", outline.changes_for("Main", true)),
        None => return Ok(()),
    };
    if changes.is_empty() {
        return Ok(());
    }
    Err(Error::Rejected(format!("{rule}, in no package: {}", changes.join(", and "))))
}

impl Build {
    /// Lays out the files.
    pub fn new(path: &Path, text: String, language: Language, problem: &Problem) -> Result<Self> {
        let folder = tempfile::tempdir().map_err(failed)?;
        let write = |name: &str, text: &str| {
            let path = folder.path().join(name);
            std::fs::write(&path, text).map(|()| path).map_err(failed)
        };
        let mut caller = None;
        if let Some(function) = problem.function() {
            let (name, text) = leetcode::main_program(language, function);
            caller = Some((function, write(&name, &text)?));
        }
        let before = if caller.is_some() && language == Language::Java { leetcode::JAVA_IMPORTS } else { "" };
        // Java wants a file that is named for its public class, and Node goes by the nearest package.json.
        let given = match (language, &caller) {
            (Language::Java, _) => {
                let outline = Outline::of(&text);
                check_java(&outline, problem)?;
                let class = outline.public_class.as_deref().unwrap_or(outline.main_class());
                write(&format!("{class}.java"), &format!("{before}{text}"))?
            }
            (Language::C, Some(_)) => write(IMPORTS, leetcode::C_IMPORTS).and(write("solution.c", &text))?,
            (Language::Cpp, Some(_)) => write(IMPORTS, leetcode::CPP_IMPORTS).and(write("solution.cpp", &text))?,
            (Language::Rust, Some(_)) => {
                write("solution.rs", &format!("{}{}", text.trim_end(), leetcode::RUST_ENDING))?
            }
            (Language::JavaScript, _) | (_, Some(_)) => write(
                &format!("solution.{}", path.extension().unwrap_or_default().to_ascii_lowercase().display()),
                &text,
            )?,
            _ => std::path::absolute(path).map_err(failed)?,
        };
        let defined: &[&str] = match caller {
            Some(_) => &[],
            None if problem.is_baekjoon() => &["-DONLINE_JUDGE=1", "-DBOJ=1"],
            None => &["-DONLINE_JUDGE=1"],
        };
        let source =
            Source { name: path.display().to_string(), text, path: given, lines_before: before.lines().count() };
        Ok(Self { source, language, folder, caller, defined })
    }

    /// Compiles what needs it, and returns the command that runs the program.
    pub fn finish(&self) -> Result<Vec<OsString>> {
        let (source, binary) = (&self.source.path, self.folder.path().join("solution.exe"));
        let main = self.caller.as_ref().map(|caller| &caller.1);
        let interpreted = |interpreter| {
            let files = main.into_iter().chain([source]).map(OsString::from);
            Ok([interpreter].into_iter().chain(files).collect())
        };
        match self.language {
            Language::Python | Language::PyPy => return interpreted(python()?),
            Language::JavaScript => return interpreted(installed(&["node"])?),
            Language::C | Language::Cpp => self.compile(
                self.gcc(main.unwrap_or(source), &binary).arg("-O2"),
                self.gcc(source, &binary).arg("-fsyntax-only"),
            )?,
            Language::Rust => {
                let rustc = || {
                    let mut rustc = Command::new("rustc");
                    rustc.args(["-O", "--edition=2021", "--crate-name=solution"]);
                    rustc.arg(main.unwrap_or(source)).arg("-o").arg(&binary);
                    rustc
                };
                self.compile(&mut rustc(), rustc().args(["--cfg=alone", "--emit=metadata"]))?;
            }
            Language::Java => return self.finish_java(),
        }
        Ok(vec![binary.into()])
    }

    fn finish_java(&self) -> Result<Vec<OsString>> {
        let javac = || {
            let mut javac = Command::new("javac");
            javac.args(["-encoding", "UTF-8", "-d"]).arg(self.folder.path()).arg(&self.source.path);
            javac
        };
        self.compile(javac().args(self.caller.as_ref().map(|caller| &caller.1)), &mut javac())?;
        let outline = Outline::of(&self.source.text);
        let class = match (&self.caller, &outline.package) {
            (Some(_), _) => leetcode::MAIN.into(),
            (None, Some(package)) => format!("{package}.{}", outline.main_class()),
            (None, None) => outline.main_class().into(),
        };
        let mut command = vec![installed(&["java"])?];
        command.extend(JAVA_FLAGS.iter().chain(self.defined).map(OsString::from));
        command.extend(["-cp".into(), self.folder.path().into(), class.into()]);
        Ok(command)
    }

    /// Builds C or C++ again with these flags, and returns the binary if that worked, and what the compiler said.
    pub fn again(&self, flags: &[&str]) -> Result<(Option<PathBuf>, String)> {
        let binary = self.folder.path().join("checked.exe");
        let main = self.caller.as_ref().map_or(&self.source.path, |caller| &caller.1);
        // In any other locale, its words could not be read.
        let (is_built, said) = compile(self.gcc(main, &binary).args(flags).env("LC_ALL", "C"))?;
        Ok((is_built.then_some(binary), said))
    }

    fn gcc(&self, file: &Path, binary: &Path) -> Command {
        let mut gcc = Command::new(if self.language == Language::C { "gcc" } else { "g++" });
        gcc.args(self.defined).arg(file).arg("-o").arg(binary);
        match (self.language, &self.caller) {
            (Language::C, None) => gcc.arg("-lm"),
            (Language::C, Some(_)) => gcc.args(["-lm", "-std=gnu11"]),
            (_, None) => gcc.arg("-std=gnu++17"),
            (_, Some(_)) => gcc.arg("-std=gnu++2a"),
        };
        if self.caller.is_some() {
            gcc.args(["-Werror=return-type", "-include"]).arg(self.folder.path().join(IMPORTS));
        }
        gcc
    }

    /// An error in a bare solution can spill into the main program, so errors are taken from the solution `alone`.
    fn compile(&self, whole: &mut Command, alone: &mut Command) -> Result<()> {
        let (tool, compiled) = (whole.get_program().display().to_string(), compile(whole)?);
        let (Some((function, _)), (false, said)) = (&self.caller, &compiled) else {
            return self.report(compiled, &tool);
        };
        self.report(compile(alone)?, &tool)?;
        // Rust puts a code after the word, as in `error[E0599]: `.
        let error = said
            .lines()
            .find_map(|line| line.split_once("error: ").or_else(|| line.strip_prefix("error[")?.split_once(": ")));
        let error = error.map(|line| format!(" ({})", line.1)).unwrap_or_default();
        let needs = leetcode::needs(self.language, function);
        Err(Error::Rejected(format!("compile error in LeetCode's call{error}: the file needs {needs}")))
    }

    /// The compiler speaks for itself, on standard error.
    fn report(&self, (is_built, said): (bool, String), tool: &str) -> Result<()> {
        _ = io::stderr().write_all(self.source.cite(&said).as_bytes());
        if is_built { Ok(()) } else { Err(Error::Rejected(format!("compile error: {tool} could not build the file"))) }
    }
}
