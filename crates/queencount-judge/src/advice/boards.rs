//! What LeetCode 51's boards show that their number does not.

use std::collections::BTreeSet;

use super::finding::{claim, doubt};
use super::survey::Survey;
use crate::output::{returned, returned_boards};
use crate::program::ONE_LIST;

const AT_THE_STORE: &str = "for N=4, print the board where it is stored";

/// The kinds of line, each with its number for a row and a column.
type Line = (&'static str, fn(isize, isize) -> isize);
const LINES: [Line; 3] = [
    ("column", |_, column| column),
    ("/ diagonal", |row, column| row + column),
    ("\\ diagonal", |row, column| row - column),
];

/// For a result that is not a list of lists of strings.
pub fn wrong_type(output: &str) -> Option<Vec<String>> {
    let result: serde_json::Value = serde_json::from_str(returned(output)).ok()?;
    let mistake = if result.is_null() {
        "the function returns nothing. Return the list of boards."
    } else if result[0][0].is_array() {
        "each row is a list, and not a string. Join its squares into one string."
    } else if result[0].is_string() {
        "the result is a list of strings, which is one level too few. Return a list of boards, each a list of rows."
    } else {
        return None;
    };
    Some(vec![claim(mistake)])
}

/// The claim that a main program's look at the lists themselves bears out.
pub fn not_copied(survey: &Survey) -> Option<Vec<String>> {
    survey.outputs.iter().any(|output| output.lines().any(|line| line == ONE_LIST)).then(|| {
        vec![claim(
            "the board is stored without a copy: the result holds one list again and again, so every later change shows in all of its boards. Store a copy at each solution.",
        )]
    })
}

/// One size's result.
struct Returned {
    n: usize,
    right: usize,
    boards: Vec<Vec<String>>,
}

pub struct Boards(Vec<Returned>);

impl Boards {
    pub fn of(survey: &Survey) -> Self {
        let of_size = survey.seen.iter().zip(&survey.outputs).filter_map(|(seen, output)| {
            Some(Returned { n: seen.board.size(), right: seen.right as usize, boards: returned_boards(output)? })
        });
        Self(of_size.collect())
    }

    fn all(&self) -> impl Iterator<Item = (usize, &Vec<String>)> {
        self.0.iter().flat_map(|size| size.boards.iter().map(|board| (size.n, board)))
    }

    /// Boards that are not drawn as N rows of N squares with one queen each, or that are all alike.
    pub fn misdrawn(&self) -> Option<Vec<String>> {
        let mut squares = self.all().flat_map(|(_, board)| board).flat_map(|row| row.chars());
        let rows_of = |(n, board): (usize, &Vec<String>)| board.len() == n && board.iter().all(|row| row.len() == n);
        let any_row = |is_odd: fn(usize) -> bool| {
            self.all().flat_map(|(_, board)| board).any(|row| is_odd(row.matches('Q').count()))
        };
        let mut several = self.0.iter().filter(|size| size.right > 1 && size.boards.len() > 1).peekable();
        self.all().next()?;

        Some(if let Some(other) = squares.find(|square| !"Q.".contains(*square)) {
            vec![claim(format!(
                "the boards have the character {other:?}. Write Q for a queen, and . for an empty square."
            ))]
        } else if !any_row(|queens| queens > 0) {
            doubt(
                "the boards are all empty",
                &[
                    "they are stored without a copy, or with a shallow one, and cleared as the search backs up",
                    "the queen is never written to the board, as with == for =, or a new string that is dropped",
                ],
                &format!("{AT_THE_STORE}. If it has queens there, it needs a copy"),
            )
        } else if !self.all().all(rows_of) {
            doubt(
                "some boards are not N rows of N squares",
                &[
                    "the dots before or after the queen are miscounted",
                    "a row or a board is built on what is left of the one before",
                    "a board is stored before it is full",
                ],
                AT_THE_STORE,
            )
        } else if any_row(|queens| queens != 1) {
            doubt(
                "some rows have no queen, or more than one",
                &[
                    "a lifted queen is not erased from the board",
                    "the rows are all one list, as in [[\".\"] * n] * n",
                    "a board is stored before it is full, or its queens are not one to a row",
                ],
                "for N=4, print the board after each queen is placed and lifted",
            )
        } else if several.peek().is_some()
            && several.all(|size| size.boards.iter().all(|board| *board == size.boards[0]))
        {
            doubt(
                "the boards for each N are all alike",
                &[
                    "the board or its columns are stored without a copy, so each shows the last state",
                    "each is drawn from the same solution",
                ],
                &format!("{AT_THE_STORE}. If they differ there, it needs a copy"),
            )
        } else {
            return None;
        })
    }

    /// For well-drawn boards: those that have queens attacking each other, or that come more than once.
    pub fn invalid(&self) -> Option<Vec<String>> {
        let shares = |board: &[String], number: fn(isize, isize) -> isize| {
            let queens = (0..).zip(board).filter_map(|(row, squares)| Some(number(row, squares.find('Q')? as isize)));
            queens.collect::<BTreeSet<_>>().len() < board.len()
        };
        let is_shared = |line: &&Line| self.all().any(|(_, board)| shares(board, line.1));
        let shared: Vec<&str> = LINES.iter().filter(is_shared).map(|line| line.0).collect();
        let has_repeats = |size: &Returned| size.boards.iter().collect::<BTreeSet<_>>().len() < size.boards.len();
        // With the right number of boards, the search may be right and the drawing wrong.
        let has_extra = self.0.iter().any(|size| size.boards.len() > size.right);

        Some(match shared[..] {
            [line] if has_extra && self.0.iter().any(|size| size.n >= 6) => vec![claim(format!(
                "the check of a queen's {line} lets attacks through. There are too many boards, and in them queens share a {line} and never another line."
            ))],
            [] if self.0.iter().any(has_repeats) => doubt(
                "every board is a solution, but some come more than once",
                &[
                    "the search runs more than once, or reaches a board by placing its queens in several orders",
                    "a mirror image is added that the search finds anyway",
                ],
                "for N=4, print the queens in the order they were placed, wherever a board is stored",
            ),
            [] => return None,
            _ => doubt(
                &format!("in some boards, queens share a {}", shared.join(" or a ")),
                &[
                    "the check lets attacked squares through",
                    "the board is drawn from other columns than those that were checked",
                ],
                &format!("{AT_THE_STORE}, beside the columns that the search chose"),
            ),
        })
    }
}
