//! The user's file, and how to read what tools say about the copy that they were given.

use std::path::PathBuf;

use super::leetcode::MAIN;

pub struct Source {
    /// As the user gave it.
    pub name: String,
    pub text: String,
    /// The file that tools are given.
    pub path: PathBuf,
    /// The lines that `path` has before the user's.
    pub lines_before: usize,
}

impl Source {
    fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Where a line of a tool's output has `file:line` for this file: the range of that, and the user's line number.
    pub fn place_in(&self, line: &str) -> Option<(std::ops::Range<usize>, usize)> {
        [self.path.to_string_lossy().into_owned(), self.file_name()].into_iter().find_map(|file| {
            let start = line
                .find(&format!("{file}:"))
                .filter(|&start| line[..start].chars().next_back().is_none_or(|before| " (/\\".contains(before)))?;
            let rest = &line[start + file.len() + 1..];
            let digits = &rest[..rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len())];
            let number = digits.parse::<usize>().ok()?.checked_sub(self.lines_before)?;
            // An unclosed bracket is reported at the end of the copy, which may have a line more.
            Some((start..start + file.len() + 1 + digits.len(), number.min(self.text.lines().count())))
        })
    }

    /// A compiler's errors or a traceback, with the user's file and lines, and without the frames that lead up to them.
    pub fn cite(&self, output: &str) -> String {
        let is_ours =
            |line: &str| line.contains(MAIN) || line.trim_start().starts_with("at ") && line.contains("node:");
        let cite = |line: &str| match self.place_in(line) {
            Some((place, number)) => format!("{}{}:{number}{}\n", &line[..place.start], self.name, &line[place.end..]),
            None => line.replace(&*self.path.to_string_lossy(), &self.name) + "\n",
        };
        output.lines().filter(|line| !is_ours(line)).map(cite).collect()
    }

    /// One line of the file, with its place.
    pub fn quote(&self, number: usize) -> String {
        let line = number.checked_sub(1).and_then(|index| self.text.lines().nth(index)).unwrap_or("");
        format!("{}:{number}: {:.160}", self.name, line.trim().replace('\t', " "))
    }
}
