//! The shapes of the problems' outputs: writing the expected one, and judging a program's.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat;
use std::slice;

use queencount::format::{Base, Printer, Style};
use queencount::{Board, Options, Placement};

use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Count,
    /// `Case k: count`
    NumberedCount,
    /// The first three solutions, and then the count.
    ThreeAndCount,
    /// Any solution's columns, parted by this text; or -1.
    AnySolution(&'static str),
    /// The only solution, as a grid.
    Grid,
    /// Every solution, numbered, as the row for each column.
    Table,
    /// What a function returns, as JSON on the last line: the count, or every solution's rows in any order.
    ReturnedCount,
    ReturnedBoards,
}

fn joined(columns: impl IntoIterator<Item = u32>, separator: &str) -> String {
    columns.into_iter().map(|column| (column + 1).to_string()).collect::<Vec<_>>().join(separator)
}

/// The runs of digits.
pub fn numbers(text: &str) -> impl DoubleEndedIterator<Item = u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// A function may print what it likes before it returns.
pub fn returned(output: &str) -> &str {
    output.trim_end().rsplit('\n').next().unwrap_or("").trim()
}

pub fn returned_boards(output: &str) -> Option<Vec<Vec<String>>> {
    serde_json::from_str(output).or_else(|_| serde_json::from_str(returned(output))).ok()
}

fn fault_in_boards(expected: &str, actual: &str) -> Option<String> {
    let Some((expected, actual)) = returned_boards(expected).zip(returned_boards(actual)) else {
        return Some("wrong answer: return a list of boards, each a list of strings".into());
    };
    let (mut left, count) = (expected.iter().collect::<BTreeSet<_>>(), actual.len());
    match actual.iter().find(|board| !left.remove(board)) {
        Some(board) if expected.contains(board) => Some(format!("wrong answer: {board:?} is there twice")),
        Some(board) => Some(format!("wrong answer: {:.200} is no solution", format!("{board:?}"))),
        None => left
            .first()
            .map(|board| format!("wrong answer: it has {count} of the {} boards, and lacks {board:?}", expected.len())),
    }
}

impl Answer {
    pub fn is_unique(self) -> bool {
        !matches!(self, Self::AnySolution(_))
    }

    pub fn expected(self, boards: &[Board]) -> Result<String> {
        let (options, mut text) = (Options::new(), String::new());
        // An input may ask for one empty board thousands of times.
        let mut empty_counts = BTreeMap::new();
        for (number, board) in (1..).zip(boards) {
            let mut count = || -> Result<u128> {
                if let Some(&count) = empty_counts.get(&board.size()).filter(|_| board.is_empty()) {
                    return Ok(count);
                }
                let count = queencount::count(board, &options)?.solutions;
                empty_counts.extend(board.is_empty().then_some((board.size(), count)));
                Ok(count)
            };
            match self {
                Self::ReturnedBoards => {
                    // The list is as long as the count.
                    if board.size() > 14 {
                        return Err(Error::BadInput(
                            "leetcode-51 is answered up to N=14; `queencount list` has no such limit".into(),
                        ));
                    }
                    let row = |column: u32| {
                        (0..board.size() as u32).map(|other| if other == column { 'Q' } else { '.' }).collect()
                    };
                    let boards = queencount::solutions(board, &options)?
                        .map(|columns| Ok(columns?.into_iter().map(row).collect()));
                    text += &format!("{}\n", serde_json::json!(boards.collect::<Result<Vec<Vec<String>>>>()?));
                }
                Self::Count | Self::ReturnedCount => text += &format!("{}\n", count()?),
                Self::NumberedCount => text += &format!("Case {number}: {}\n", count()?),
                Self::ThreeAndCount => {
                    let count = count()?;
                    for columns in queencount::solutions(board, &options)?.take(3) {
                        text += &(joined(columns?, " ") + "\n");
                    }
                    text += &format!("{count}\n");
                }
                Self::AnySolution(separator) => {
                    let solution = queencount::solve(board, &options)?;
                    text += &(solution.map_or("-1".into(), |solution| joined(solution.columns(), separator)) + "\n");
                }
                Self::Grid => {
                    let solution = queencount::solve(board, &options)?;
                    let (solution, mut grid) = (
                        solution
                            .map_err(|why| Error::BadInput(format!("the problem promises a completion, but {why}")))?,
                        Vec::new(),
                    );
                    Printer::new(board, Style::Grid, Base::One)
                        .write(&mut grid, solution.columns())
                        .expect("writing to memory cannot fail");
                    text += &String::from_utf8_lossy(&grid);
                }
                Self::Table => {
                    text += if number > 1 { "\n" } else { "" };
                    text += "SOLN       COLUMN\n #      1 2 3 4 5 6 7 8\n\n";
                    let transposed =
                        Board::new(8)?.with_queens(board.queens().iter().map(|queen| (queen.column, queen.row)))?;
                    for (number, rows) in (1..).zip(queencount::solutions(&transposed, &options)?) {
                        text += &format!("{number:>2}      {}\n", joined(rows?, " "));
                    }
                }
            }
        }
        Ok(text)
    }

    /// What is wrong with a program's output. Only the table's spacing matters, and not at the ends of its lines.
    pub fn fault(self, boards: &[Board], expected: &str, actual: &str) -> Option<String> {
        let has_same_words = expected.split_whitespace().eq(actual.split_whitespace());
        let has_same_lines = expected.trim_end().lines().eq(actual.trim_end().lines().map(str::trim_end));
        match self {
            Self::AnySolution(_) if expected != "-1\n" => {
                let columns = actual.split_whitespace().map(|word| word.parse::<u32>().ok()?.checked_sub(1));
                match columns.collect::<Option<Vec<u32>>>() {
                    Some(columns) => queencount::check(&Placement::new(columns), boards.first())
                        .err()
                        .map(|fault| format!("wrong answer: {fault}")),
                    None => Some("wrong answer: there is a solution, so print its columns, from 1".into()),
                }
            }
            Self::ReturnedBoards | Self::ReturnedCount if boards.len() > 1 => {
                let results = self.for_each_board(actual, boards.len());
                let mut calls = (1..).zip(boards).zip(expected.lines()).zip(results.into_iter().chain(repeat("")));
                calls.find_map(|(((number, board), expected), actual)| {
                    let fault = self.fault(slice::from_ref(board), expected, actual)?;
                    Some(format!("call {number}, N={}: {fault}", board.size()))
                })
            }
            Self::ReturnedBoards => fault_in_boards(expected, actual),
            Self::ReturnedCount => (returned(actual) != expected.trim()).then(|| "wrong answer".into()),
            Self::Table if has_same_words && !has_same_lines => Some("wrong spacing".into()),
            _ => (!has_same_words).then(|| "wrong answer".into()),
        }
    }

    /// The lines of an output that answers each of several boards in one line.
    pub fn for_each_board(self, output: &str, boards: usize) -> Vec<&str> {
        let mut lines: Vec<&str> = output.lines().filter(|line| !line.trim().is_empty()).collect();
        let is_returned = matches!(self, Self::ReturnedBoards | Self::ReturnedCount);
        lines.split_off(if is_returned { lines.len().saturating_sub(boards) } else { 0 })
    }

    /// The count in a program's output for one board, if the problem asks for one.
    pub fn count_in(self, output: &str) -> Option<u64> {
        match self {
            Self::Count | Self::NumberedCount | Self::ThreeAndCount => {
                // Neither -1 nor 92.0 is a count among other text.
                let last = output.split_whitespace().rfind(|word| word.contains(|c: char| c.is_ascii_digit()))?;
                let is_other = last.parse::<u64>().is_err() && last.trim_end_matches(['n', 'L']).parse::<f64>().is_ok();
                numbers(output).next_back().filter(|_| !is_other || last.ends_with('.'))
            }
            Self::ReturnedCount => returned(output).parse().ok(),
            Self::ReturnedBoards => returned_boards(output).map(|boards| boards.len() as u64),
            _ => None,
        }
    }

    /// Whether the output has more than the answer's own words and numbers.
    pub fn has_other_text(self, expected: &str, actual: &str) -> bool {
        let shape = |text: &str| {
            (
                text.split_whitespace().count(),
                text.chars().filter(|c| !c.is_ascii_digit() && !c.is_whitespace()).count(),
            )
        };
        let (wanted, found) = (shape(expected), shape(actual));
        matches!(self, Self::Count | Self::NumberedCount | Self::ThreeAndCount)
            && (found.0 > wanted.0 || found.1 > wanted.1)
    }
}
