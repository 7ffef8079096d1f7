//! Compilers and interpreters: whether they are there, and running a compiler.

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::{Error, Result};

/// Whether it can say its version. Windows and macOS have stubs that start, offer to install the tool, and fail.
pub fn works(tool: &OsStr) -> bool {
    let is_java = Path::new(tool).file_stem().is_some_and(|stem| stem == "java" || stem == "javac");
    let version = Command::new(tool).arg(if is_java { "-version" } else { "--version" }).stdin(Stdio::null()).output();
    version.is_ok_and(|output| output.status.success())
}

pub fn missing(tool: &OsStr) -> Error {
    Error::BadInput(format!(
        "this program needs {}, which is not installed, is not on the PATH, or fails to start",
        tool.display()
    ))
}

/// The first of these that works.
pub fn installed(tools: &[&str]) -> Result<OsString> {
    tools.iter().map(OsString::from).find(|tool| works(tool)).ok_or_else(|| missing(tools[0].as_ref()))
}

/// Python itself. A version manager's script may stand for it on the PATH, and would use up much of a short limit.
pub fn python() -> Result<OsString> {
    let found = installed(&["python3", "python", "py"])?;
    let asked = Command::new(&found).args(["-c", "import sys; print(sys.executable)"]).stdin(Stdio::null()).output();
    let path = asked.ok().and_then(|output| String::from_utf8(output.stdout).ok()).unwrap_or_default();
    Ok(if Path::new(path.trim()).is_file() { path.trim().into() } else { found })
}

/// Whether the compiler succeeded, and all that it said.
pub fn compile(command: &mut Command) -> Result<(bool, String)> {
    let tool = command.get_program().to_owned();
    match command.stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() || works(&tool) => {
            Ok((output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()))
        }
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(Error::Failed(format!("cannot run {}: {error}", tool.display())))
        }
        _ => Err(missing(&tool)),
    }
}
