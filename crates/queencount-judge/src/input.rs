//! The shapes of the problems' inputs: reading them as boards, and writing boards in them.

use queencount::format::{Asterisk, Format, Reader};
use queencount::{Board, Square};

use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub enum Shape {
    /// N, which the judge takes from these.
    Size(&'static [usize]),
    /// Several N, and then 0.
    Sizes,
    /// N, then each row's column or 0.
    Columns,
    /// 8 lines of 8, with `*` blocked.
    Grid,
    /// Several of N and a grid, and then 0.
    Grids,
    /// Several of `N M` and M blocked squares from 0, and then `0 0`.
    Holes,
    /// T, then T squares from 1, each a queen on a board of 8 of its own.
    OneQueenEach,
    /// k, then k queens from 0 on one board of 8.
    Queens,
}

/// The words of an input, with their line and column.
struct Words<'a>(std::iter::Peekable<std::vec::IntoIter<(&'a str, usize, usize)>>);

impl<'a> Words<'a> {
    fn new(text: &'a str) -> Self {
        let of_line = |(number, line): (usize, &'a str)| {
            line.split_whitespace().map(move |word| (word, number, word.as_ptr() as usize - line.as_ptr() as usize + 1))
        };
        Self((1..).zip(text.lines()).flat_map(of_line).collect::<Vec<_>>().into_iter().peekable())
    }

    fn next<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        let (word, line, column) =
            self.0.next().ok_or_else(|| Error::BadInput(format!("the input ends before {what}")))?;
        let short: String = word.chars().take(24).collect();
        read(word)
            .ok_or_else(|| Error::BadInput(format!("line {line}, column {column}: expected {what}, found {short:?}")))
    }

    fn number(&mut self, what: &str, first: usize, last: usize) -> Result<usize> {
        self.next(&format!("{what} from {first} to {last}"), |word| {
            word.parse().ok().filter(|number| (first..=last).contains(number))
        })
    }

    fn square(&mut self, first: usize, n: usize) -> Result<Square> {
        let mut line = |what| self.number(what, first, n + first - 1).map(|line| (line - first) as u32);
        Ok(Square::new(line("a row")?, line("a column")?))
    }

    fn grid(&mut self, n: usize) -> Result<Board> {
        let is_row = |word: &&str| word.len() == n && word.chars().all(|c| ".*".contains(c));
        let rows = (0..n).map(|_| self.next(&format!("a row of {n} of . and *"), |word| Some(word).filter(is_row)));
        let text = rows.collect::<Result<Vec<_>>>()?.join("\n");
        Ok(Reader::new().format(Format::Grid).star(Asterisk::Blocked).board(text.as_bytes())?)
    }
}

impl Shape {
    /// Sizes past the judge's own are read, as far as the library can answer them.
    pub fn read(self, bytes: &[u8]) -> Result<Vec<Board>> {
        const LARGEST: usize = 32;
        let text = Reader::decode(bytes)?;
        let (mut words, mut boards) = (Words::new(&text), Vec::new());
        match self {
            Self::Size(_) => return Ok(vec![Reader::new().format(Format::Size).board(bytes)?]),
            Self::Columns => {
                let n = words.number("N", 1, 512)?;
                let columns = (0..n).map(|_| words.number("a column", 0, n)).collect::<Result<Vec<_>>>()?;
                let queens = (0..).zip(columns).filter_map(|(row, column)| Some((row, column.checked_sub(1)? as u32)));
                boards.push(Board::new(n)?.with_queens(queens)?);
            }
            Self::Grid => boards.push(words.grid(8)?),
            Self::OneQueenEach | Self::Queens => {
                let count = words.number("a number of queens", 0, 1_000_000)?;
                let first = usize::from(matches!(self, Self::OneQueenEach));
                let queens = (0..count).map(|_| words.square(first, 8)).collect::<Result<Vec<_>>>()?;
                let groups: Vec<&[Square]> = if first == 1 { queens.chunks(1).collect() } else { vec![&queens] };
                boards = groups
                    .iter()
                    .map(|queens| Board::new(8)?.with_queens(queens.iter().copied()))
                    .collect::<queencount::Result<_>>()?;
            }
            // The end of the input does as well as the closing zero.
            Self::Sizes | Self::Grids | Self::Holes => loop {
                let n = words.number("N", 0, LARGEST)?;
                let holes = if let Self::Holes = self { words.number("a number of holes", 0, 1_000_000)? } else { 0 };
                if n > 0 {
                    let blocked = (0..holes).map(|_| words.square(0, n)).collect::<Result<Vec<_>>>()?;
                    boards.push(if let Self::Grids = self {
                        words.grid(n)?
                    } else {
                        Board::new(n)?.with_blocked(blocked)?
                    });
                }
                if n == 0 || words.0.peek().is_none() {
                    return Ok(boards);
                }
            },
        }
        match words.0.peek() {
            Some(_) => words.next("the end of the input", |_| None),
            None => Ok(boards),
        }
    }

    pub(super) fn write(self, boards: &[Board]) -> String {
        let pair = |square: &Square, first: u32| format!("{} {}\n", square.row + first, square.column + first);
        let one = |board: &Board| {
            let (n, lines) = (board.size(), 0..board.size() as u32);
            let squares = lines.clone().flat_map(|row| lines.clone().map(move |column| Square::new(row, column)));
            let cell = |square: Square| {
                [
                    if board.is_blocked(square) { "*" } else { "." },
                    if square.column as usize + 1 == n { "\n" } else { "" },
                ]
            };
            match self {
                Self::Size(_) | Self::Sizes => format!("{n}\n"),
                Self::Columns => {
                    let column = |row| {
                        board
                            .queens()
                            .iter()
                            .find(|queen| queen.row == row)
                            .map_or(0, |queen| queen.column + 1)
                            .to_string()
                    };
                    format!("{n}\n{}\n", lines.clone().map(column).collect::<Vec<_>>().join(" "))
                }
                Self::Grid => squares.flat_map(cell).collect(),
                Self::Grids => format!("{n}\n{}", squares.flat_map(cell).collect::<String>()),
                Self::Holes => {
                    let holes: Vec<String> =
                        squares.filter(|&square| board.is_blocked(square)).map(|square| pair(&square, 0)).collect();
                    format!("{n} {}\n{}", holes.len(), holes.concat())
                }
                Self::OneQueenEach => format!("\n{}", pair(&board.queens()[0], 1)),
                Self::Queens => format!(
                    "{}\n{}",
                    board.queens().len(),
                    board.queens().iter().map(|queen| pair(queen, 0)).collect::<String>()
                ),
            }
        };
        let body: String = boards.iter().map(one).collect();
        match self {
            Self::Sizes | Self::Grids => body + "0\n",
            Self::Holes => body + "0 0\n",
            Self::OneQueenEach => format!("{}\n{body}", boards.len()),
            _ => body,
        }
    }
}
