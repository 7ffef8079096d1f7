//! The shapes of the problems' outputs: writing the expected one, and judging a program's.

use queencount::{Base, Board, Options, Placement, Style, Writer};

use crate::failure::{Failure, Outcome};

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
}

fn joined(columns: impl IntoIterator<Item = u32>, separator: &str) -> String {
    columns.into_iter().map(|column| (column + 1).to_string()).collect::<Vec<_>>().join(separator)
}

impl Answer {
    pub fn is_unique(self) -> bool {
        !matches!(self, Self::AnySolution(_))
    }

    pub fn expected(self, boards: &[Board]) -> Outcome<String> {
        let (options, mut text) = (Options::new(), String::new());
        for (number, board) in (1..).zip(boards) {
            let count = || queencount::count(board, &options).map(|count| count.solutions);
            match self {
                Self::Count => text += &format!("{}\n", count()?),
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
                        solution.map_err(|why| {
                            Failure::bad_input(format!("the problem promises a completion, but {why}"))
                        })?,
                        Vec::new(),
                    );
                    Writer::new(board, Style::Grid, Base::One).write(&mut grid, solution.columns())?;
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
            Self::Table if has_same_words && !has_same_lines => Some("wrong spacing".into()),
            _ => (!has_same_words).then(|| "wrong answer".into()),
        }
    }

    /// The count in a program's output for one board, if the problem asks for one.
    pub fn count_in(self, output: &str) -> Option<u64> {
        let counts = matches!(self, Self::Count | Self::NumberedCount | Self::ThreeAndCount);
        output.split_whitespace().next_back().filter(|_| counts)?.parse().ok()
    }
}
