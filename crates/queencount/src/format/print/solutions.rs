//! Solutions as text.

use std::io::{self, Write};

use super::drawing;
use super::json::Object;
use crate::base::named::named_enum;
use crate::board::{Board, Square};
use crate::format::settings::Base;

named_enum! {
    /// A way to print a solution.
    pub enum Style as "output format" {
        /// One line: each row's column. Where a row may have no queen or several, it is the same as `Squares`.
        Columns = "columns",
        /// N lines of `.`, `Q`, `#` and `P`, with a blank line between solutions.
        Grid = "grid",
        /// One object a line.
        Json = "json",
        /// One picture a line.
        Svg = "svg",
        /// A framed board for a terminal.
        Drawn = "drawn",
        /// One line: each queen's row and column, as in `1,2 1,5 2,4`.
        Squares = "squares",
    }
}

/// Prints solutions of one board, as they come. Give it a buffered `out`.
///
/// ```
/// use queencount::format::{Base, Style, Printer};
/// use queencount::Board;
///
/// let (board, mut text) = (Board::new(4)?, Vec::new());
/// Printer::new(&board, Style::Json, Base::One).write(&mut text, [1, 3, 0, 2])?;
/// assert_eq!(text, b"{\"n\":4,\"base\":1,\"columns\":[2,4,1,3]}\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Printer<'a> {
    board: &'a Board,
    style: Style,
    base: u32,
    is_first: bool,
    has_colour: bool,
    /// The keys that each JSON object begins with, made once. Its numbers are written as they come.
    keys: String,
}

impl<'a> Printer<'a> {
    /// `base` applies to columns, squares and JSON.
    pub fn new(board: &'a Board, style: Style, base: Base) -> Self {
        let base = base.first() as u32;
        let keys = Object::of_rules(board, base).text().trim_matches(['{', '}']).into();
        let style = if style == Style::Columns && !board.fills_rows() { Style::Squares } else { style };
        Self { board, style, base, is_first: true, has_colour: false, keys }
    }

    /// Whether a drawn board shows its regions in a terminal's colours, or as by default, by their letters.
    pub fn colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }

    /// Makes JSON say whether the board has another solution.
    pub fn another(self, has_another: bool) -> Self {
        Self { keys: format!("{},\"another\":{has_another}", self.keys), ..self }
    }

    /// Prints one solution, given as each row's column from 0.
    pub fn write(&mut self, out: &mut impl Write, columns: impl IntoIterator<Item = u32>) -> io::Result<()> {
        self.write_squares(out, (0..).zip(columns).map(Square::from))
    }

    /// Prints one solution of any board, given as its squares in reading order.
    #[inline]
    pub fn write_squares(&mut self, out: &mut impl Write, queens: impl IntoIterator<Item = Square>) -> io::Result<()> {
        let (board, queens) = (self.board, queens.into_iter());
        if !std::mem::take(&mut self.is_first) && matches!(self.style, Style::Grid | Style::Drawn) {
            out.write_all(b"\n")?;
        }
        match self.style {
            Style::Columns => self.numbers(out, queens.map(|queen| queen.column), b" ")?,
            Style::Squares => self.pairs(out, queens, ["", " ", ""])?,
            Style::Json if board.fills_rows() => {
                write!(out, "{{{},\"columns\":[", self.keys)?;
                self.numbers(out, queens.map(|queen| queen.column), b",").and_then(|()| out.write_all(b"]}"))?;
            }
            Style::Json => {
                write!(out, "{{{},\"squares\":[", self.keys)?;
                self.pairs(out, queens, ["[", ",", "]"]).and_then(|()| out.write_all(b"]}"))?;
            }
            Style::Grid => return drawing::grid(out, board, queens),
            Style::Svg => return drawing::svg(out, board, queens),
            Style::Drawn => return drawing::framed(out, board, queens, self.has_colour),
        }
        out.write_all(b"\n")
    }

    fn pairs(&self, out: &mut impl Write, queens: impl Iterator<Item = Square>, marks: [&str; 3]) -> io::Result<()> {
        let [open, between, close] = marks;
        for (index, queen) in queens.enumerate() {
            out.write_all(if index > 0 { between } else { "" }.as_bytes())?;
            out.write_all(open.as_bytes())?;
            self.numbers(out, [queen.row, queen.column].into_iter(), b",")?;
            out.write_all(close.as_bytes())?;
        }
        Ok(())
    }

    #[inline]
    fn numbers(&self, out: &mut impl Write, columns: impl Iterator<Item = u32>, separator: &[u8; 1]) -> io::Result<()> {
        // Small numbers are gathered first: a call to `out` for each would cost more than finding the solutions.
        let (mut pending, mut length, mut digits) = ([0; 256], 0, itoa::Buffer::new());
        for (row, number) in columns.map(|column| column.saturating_add(self.base)).enumerate() {
            pending[length] = separator[0];
            length += usize::from(row > 0);
            if number < 100 && length < pending.len() - 4 {
                pending[length] = b'0' + (number / 10) as u8;
                length += usize::from(number >= 10);
                pending[length] = b'0' + (number % 10) as u8;
                length += 1;
            } else {
                out.write_all(&pending[..std::mem::take(&mut length)])?;
                out.write_all(digits.format(number).as_bytes())?;
            }
        }
        out.write_all(&pending[..length])
    }
}
