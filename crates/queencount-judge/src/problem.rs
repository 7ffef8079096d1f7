//! The table of problems.

use super::input::Shape;
use super::output::Answer;

/// One judge's problem.
pub struct Problem {
    /// The judge's name, and then the problem's name or number there.
    pub name: &'static str,
    /// What it asks, in a line.
    pub summary: &'static str,
    /// The CPU time for one case. docs/judges.md gives the source of each limit.
    pub seconds: f64,
    /// The memory limit, if there is one.
    pub megabytes: Option<u64>,
    /// The shape of its input.
    pub input: Shape,
    /// The shape of its output.
    pub output: Answer,
}

impl Problem {
    /// The function that LeetCode calls.
    pub(crate) fn function(&self) -> Option<&'static str> {
        match self.output {
            Answer::ReturnedBoards => Some("solveNQueens"),
            Answer::ReturnedCount => Some("totalNQueens"),
            _ => None,
        }
    }

    pub(crate) fn is_baekjoon(&self) -> bool {
        self.name.starts_with("boj-")
    }

    pub(crate) fn is_hdu(&self) -> bool {
        self.name.starts_with("hdu-")
    }

    /// Its number at its judge, with and without a letter before it.
    pub fn short_names(&self) -> impl Iterator<Item = &'static str> {
        let last = self.name.rsplit('-').next().unwrap_or(self.name);
        let number = last.strip_prefix('p').unwrap_or(last);
        [last, number].into_iter().filter(move |_| number.bytes().all(|byte| byte.is_ascii_digit()))
    }

    const fn within(self, megabytes: u64) -> Self {
        Self { megabytes: Some(megabytes), ..self }
    }

    /// Whether its cases are empty boards that only grow.
    pub(crate) fn only_grows(&self) -> bool {
        matches!(self.input, Shape::Size(_)) && self.output.is_unique()
    }
}

const fn problem(name: &'static str, seconds: f64, input: Shape, output: Answer, summary: &'static str) -> Problem {
    Problem { name, summary, seconds, megabytes: None, input, output }
}

const LEETCODE_SIZES: Shape = Shape::Size(&[1, 2, 3, 4, 5, 6, 7, 8, 9]);
const CHECKER_SIZES: Shape = Shape::Size(&[6, 7, 8, 9, 10, 11, 12, 13]);

/// Every problem that is known.
#[rustfmt::skip]
pub const PROBLEMS: &[Problem] = &[
    problem("boj-9663", 10.0, Shape::Size(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]), Answer::Count,
        "count the solutions, N from 1 to 14").within(128),
    problem("boj-3344", 1.0, Shape::Size(&[8, 26, 213, 2012, 99991, 99999]), Answer::AnySolution("\n"),
        "any solution, N up to 99999").within(128),
    problem("boj-30242", 0.5, Shape::Columns, Answer::AnySolution(" "),
        "complete the given queens, N up to 20").within(512),
    problem("cses-1624", 1.0, Shape::Grid, Answer::Count,
        "count on 8 by 8 with blocked squares").within(512),
    problem("uva-11195", 5.0, Shape::Grids, Answer::NumberedCount,
        "count with blocked squares, N from 3 to 15"),
    problem("uva-750", 3.0, Shape::OneQueenEach, Answer::Table,
        "list the solutions through one queen on 8 by 8"),
    problem("usaco-checker", 1.0, CHECKER_SIZES, Answer::ThreeAndCount,
        "the first three solutions and the count, N from 6 to 13"),
    problem("luogu-p1219", 1.0, CHECKER_SIZES, Answer::ThreeAndCount,
        "the same as usaco-checker").within(125),
    problem("hdu-2553", 1.0, Shape::Sizes, Answer::Count,
        "count for each of many N, up to 10").within(32),
    problem("kattis-holeynqueensbatman", 7.0, Shape::Holes, Answer::Count,
        "count with holes, N from 3 to 12").within(1024),
    problem("aoj-alds1_13_a", 1.0, Shape::Queens, Answer::Grid,
        "the one completion on 8 by 8").within(128),
    problem("leetcode-51", 10.0, LEETCODE_SIZES, Answer::ReturnedBoards,
        "solveNQueens(n) returns every solution, N from 1 to 9"),
    problem("leetcode-52", 10.0, LEETCODE_SIZES, Answer::ReturnedCount,
        "totalNQueens(n) returns the count, N from 1 to 9"),
];
