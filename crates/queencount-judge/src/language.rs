//! The languages that a program under test can be told to be in.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Python,
    PyPy,
    C,
    Cpp,
    Java,
    JavaScript,
    Rust,
}

impl Language {
    pub fn of_file(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "py" => Self::Python,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "java" => Self::Java,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub fn of_command(program: &Path) -> Option<Self> {
        let names = [("python", Self::Python), ("pypy", Self::PyPy), ("java", Self::Java), ("node", Self::JavaScript)];
        let name = program.file_stem()?.to_str()?.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        names.into_iter().find(|known| known.0 == name).map(|known| known.1)
    }
}
