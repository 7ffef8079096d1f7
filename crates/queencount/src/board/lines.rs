//! Some lines of one kind, as a reason names them.

use super::{Board, Line, Naming, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lines {
    pub kind: Line,
    /// One on each line.
    pub squares: Vec<Square>,
    /// Whether each is a row or a column from edge to edge, which its number names.
    are_whole: bool,
}

pub(crate) fn counted(count: usize, noun: impl std::fmt::Display) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Lines {
    pub fn new(board: &Board, kind: Line, squares: Vec<Square>) -> Self {
        Self { kind, squares, are_whole: matches!(kind, Line::Row | Line::Column) && board.pawns().is_empty() }
    }

    /// Others of the same kind.
    pub fn through(&self, squares: Vec<Square>) -> Self {
        Self { squares, ..*self }
    }

    pub fn each(&self) -> impl Iterator<Item = (Line, Square)> {
        self.squares.iter().map(|&square| (self.kind, square))
    }

    /// Such as `row 3`, or `the region of 4,2`. Several are [described](Self::describe).
    pub fn name(&self, naming: Naming) -> String {
        match (&self.squares[..], self.kind) {
            ([square], Line::Row) if self.are_whole => naming.row(square.row),
            ([square], Line::Column) if self.are_whole => naming.column(square.column),
            (&[square], kind) => format!("the {kind} of {}", naming.square(square)),
            _ => self.describe(naming),
        }
    }

    /// Such as `3 rows (1 to 3)`, or `2 regions (at 1,1 and 4,2)`.
    pub fn describe(&self, naming: Naming) -> String {
        let names: Vec<String> = if self.are_whole {
            let number = |square: &Square| if self.kind == Line::Row { square.row } else { square.column };
            let name =
                |&line: &u32| if self.kind == Line::Row { naming.row_alone(line) } else { naming.column_alone(line) };
            let mut numbers = Vec::from_iter(self.squares.iter().map(number));
            numbers.sort_unstable();
            let run = |run: &[u32]| match run {
                [first, _, .., last] => vec![format!("{} to {}", name(first), name(last))],
                _ => run.iter().map(name).collect(),
            };
            numbers.chunk_by(|a, b| a + 1 == *b).flat_map(run).collect()
        } else {
            self.squares.iter().map(|&square| naming.square(square)).collect()
        };
        // A square has a comma of its own.
        let (before, between) = if self.are_whole { ("", ", ") } else { ("at ", "; ") };
        format!("{} ({before}{})", counted(self.squares.len(), self.kind), names.join(between))
    }
}

impl Board {
    /// The squares of the row, column, diagonal or region through a square, in reading order. A pawn ends a line.
    pub fn squares_on(&self, line: Line, square: Square) -> Vec<Square> {
        let rules = &self.rules;
        let number = |square: Square| {
            let is_open = rules.holds(square) && !rules.has_pawn(square) && rules.long_lines().contains(&line);
            is_open.then(|| rules.long_line(square, line))
        };
        number(square).map_or(Vec::new(), |own| rules.squares().filter(|&other| number(other) == Some(own)).collect())
    }
}
