//! How a message names squares, rows and columns.

use super::square::Square;

/// How a message names squares: by row and column from 1, which is the default, or as in chess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Naming {
    /// The ranks and files, only for chess, which counts ranks from the bottom.
    sides: Option<[u32; 2]>,
}

impl Naming {
    /// Chess's names on a board of this size. Past 26 the letters run out, and the names stay numbers.
    pub fn chess(size: usize) -> Self {
        Self::of_sides(size, size)
    }

    pub(crate) fn of_sides(rows: usize, columns: usize) -> Self {
        Self { sides: (rows.max(columns) <= 26).then_some([rows as u32, columns as u32]) }
    }

    /// `5,2` or `b4`.
    pub fn square(self, square: Square) -> String {
        let name = self.file(square.column).zip(self.rank(square.row));
        name.map_or_else(|| square.to_string(), |(file, rank)| format!("{file}{rank}"))
    }

    pub(crate) fn row(self, row: u32) -> String {
        format!("{} {}", self.rank(row).map_or("row", |_| "rank"), self.row_alone(row))
    }

    pub(crate) fn column(self, column: u32) -> String {
        format!("{} {}", self.file(column).map_or("column", |_| "file"), self.column_alone(column))
    }

    pub(crate) fn row_alone(self, row: u32) -> String {
        self.rank(row).map_or(u64::from(row) + 1, u64::from).to_string()
    }

    pub(crate) fn column_alone(self, column: u32) -> String {
        self.file(column).map_or_else(|| (u64::from(column) + 1).to_string(), String::from)
    }

    fn rank(self, row: u32) -> Option<u32> {
        self.sides.filter(|sides| row < sides[0]).map(|sides| sides[0] - row)
    }

    fn file(self, column: u32) -> Option<char> {
        self.sides.filter(|sides| column < sides[1]).map(|_| char::from(b'a' + column as u8))
    }
}
