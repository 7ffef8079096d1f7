//! The rules. This is the one place that says what attacks what.
//!
//! A *line* is a set of squares that takes at most one queen, and a solution is so many queens on free squares. Each kind of
//! *long* line, such as the rows, divides the board. A *leap* is a line of two squares, such as a knight's move.
//!
//! Lines are numbered and are never listed, since a board may have a hundred million rows. Plain queens use only the first
//! four blocks:
//!
//! ```text
//! 0      N         2N            4N - 1         6N - 2
//! | rows | columns | / diagonals | \ diagonals | regions | 4 lines that begin after each pawn | 4 leaps from each square |
//! ```

use super::piece::{Line, Piece};
use super::square::Square;
use super::symmetry::Symmetry;
use super::turn::Turn;

/// The longest side of a board that is not plain, if it is to be searched; and so the most regions.
pub(crate) const MAX_SIDE: usize = 64;

/// The longest on which a few queens can still be counted.
pub(crate) const WIDEST: usize = 1000;

/// The kinds of line that a pawn ends, and the most leaps that go down from a square.
const WAYS: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub rows: usize,
    pub columns: usize,
    pub piece: Piece,
    pub is_torus: bool,
    /// The number of queens, if it was told.
    pub place: Option<usize>,
    /// In order, with no repeats.
    pub pawns: Vec<Square>,
    /// Each square's region, in reading order, if this is a region puzzle. They are below [`MAX_SIDE`].
    pub regions: Vec<u8>,
    pub fixed_by: Option<Turn>,
}

impl Rules {
    /// Plain queens on a square.
    pub fn plain(n: usize) -> Self {
        Self { rows: n, columns: n, ..Self::default() }
    }

    #[inline]
    pub fn is_plain(&self) -> bool {
        let has_plain_lines = self.piece == Piece::Queen && !self.is_torus && self.regions.is_empty();
        let is_whole = self.pawns.is_empty() && self.fixed_by.is_none();
        has_plain_lines && is_whole && self.rows == self.columns && self.queens() == self.rows
    }

    /// Whether the rules are the same wherever a queen stands, and end at the board's edges.
    pub fn is_uniform(&self) -> bool {
        !self.is_torus && self.pawns.is_empty() && self.regions.is_empty() && self.fixed_by.is_none()
    }

    #[inline]
    pub fn holds(&self, square: Square) -> bool {
        (square.row as usize) < self.rows && (square.column as usize) < self.columns
    }

    /// All of them, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        let columns = self.columns as u32;
        (0..self.rows as u32).flat_map(move |row| (0..columns).map(move |column| Square::new(row, column)))
    }

    /// A square's place in reading order.
    pub fn index(&self, square: Square) -> usize {
        square.row as usize * self.columns + square.column as usize
    }

    pub fn has_pawn(&self, square: Square) -> bool {
        self.pawns.binary_search(&square).is_ok()
    }

    /// How many queens a solution has.
    #[inline]
    pub fn queens(&self) -> usize {
        self.place.unwrap_or(self.usual_queens())
    }

    #[inline]
    pub fn usual_queens(&self) -> usize {
        self.rows.min(self.columns) + self.pawns.len()
    }

    pub fn long_lines(&self) -> &'static [Line] {
        match self.piece {
            _ if !self.regions.is_empty() => &[Line::Row, Line::Column, Line::Region],
            Piece::Semiqueen => &[Line::Row, Line::Column, Line::Rising],
            _ => &[Line::Row, Line::Column, Line::Rising, Line::Falling],
        }
    }

    pub fn leap(&self) -> Option<Line> {
        match self.piece {
            _ if !self.regions.is_empty() => Some(Line::Corner),
            Piece::Superqueen => Some(Line::Knight),
            _ => None,
        }
    }

    pub fn line_count(&self) -> usize {
        let further = || MAX_SIDE + WAYS * (self.pawns.len() + self.rows * self.columns);
        self.first(Line::Region) + if self.is_plain() { 0 } else { further() }
    }

    /// The number of the first line of a kind.
    fn first(&self, line: Line) -> usize {
        let (sides, diagonals) = (self.rows + self.columns, (self.rows + self.columns).saturating_sub(1));
        match line {
            Line::Row => 0,
            Line::Column => self.rows,
            Line::Rising => sides,
            Line::Falling => sides + diagonals,
            Line::Region => sides + 2 * diagonals,
            Line::Knight | Line::Corner => sides + 2 * diagonals + MAX_SIDE + WAYS * self.pawns.len(),
        }
    }

    /// The square so far down and across, if there is one.
    fn step(&self, square: Square, [down, across]: [i64; 2]) -> Option<Square> {
        let along = |from: u32, by: i64, side: usize| match i64::from(from) + by {
            to if self.is_torus => Some(to.rem_euclid(side as i64) as u32),
            to => (0..side as i64).contains(&to).then_some(to as u32),
        };
        Some(Square::new(along(square.row, down, self.rows)?, along(square.column, across, self.columns)?))
    }

    /// The long line of this kind through a square that has no pawn.
    pub fn long_line(&self, square: Square, line: Line) -> usize {
        if let (&[[down, across]], false) = (line.steps(), self.pawns.is_empty()) {
            let behind = std::iter::successors(Some(square), |&square| self.step(square, [-down, -across]));
            // On a torus the steps would go round for ever.
            let mut behind = behind.take(self.rows.max(self.columns));
            if let Some(pawn) = behind.find_map(|square| self.pawns.binary_search(&square).ok()) {
                return self.first(Line::Region) + MAX_SIDE + WAYS * pawn + line as usize;
            }
        }
        let wrapped = |diagonal: usize| if self.is_torus { diagonal % self.rows } else { diagonal };
        self.first(line)
            + match line {
                Line::Row => square.row as usize,
                Line::Column => square.column as usize,
                Line::Rising => wrapped(square.sum()),
                Line::Falling => wrapped(square.difference(self.columns)),
                _ => self.regions[self.index(square)].into(),
            }
    }

    /// The lines through a square that has no pawn, each with its kind.
    pub fn lines(&self, square: Square) -> impl Iterator<Item = (Line, usize)> + Clone {
        let leaps = self.leap().into_iter().flat_map(move |leap| {
            leap.steps().iter().enumerate().flat_map(move |(way, &[down, across])| {
                // A leap is numbered by where it starts. On a torus of one square, it ends there too.
                let back = self.step(square, [-down, -across]).filter(|&start| start != square);
                let starts = [Some(square), back].into_iter().flatten();
                starts.map(move |start| (leap, self.first(leap) + WAYS * self.index(start) + way))
            })
        });
        self.long_lines().iter().map(move |&line| (line, self.long_line(square, line))).chain(leaps)
    }

    /// The kind of line along which queens on the two squares would attack each other.
    #[inline]
    pub fn line_between(&self, a: Square, b: Square) -> Option<Line> {
        if self.is_plain() {
            // The same, unrolled.
            let [a, b] = [a, b].map(|square| plain_lines(square, self.rows));
            return (0..a.len()).find(|&kind| a[kind] == b[kind]).map(|kind| self.long_lines()[kind]);
        }
        let through_b: Vec<_> = self.lines(b).collect();
        self.lines(a).find(|line| through_b.contains(line)).map(|line| line.0)
    }

    /// The rotations and reflections that map the board onto itself, and lines onto lines.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().filter(move |&symmetry| {
            let swaps_diagonals = symmetry.flip_rows != symmetry.flip_columns;
            !(symmetry.transpose && self.rows != self.columns || swaps_diagonals && self.piece == Piece::Semiqueen)
                && self.pawns.iter().all(|&pawn| self.has_pawn(self.image(pawn, symmetry)))
                && self.keeps_regions(symmetry)
        })
    }

    fn keeps_regions(&self, symmetry: Symmetry) -> bool {
        let mut images = [None; MAX_SIDE];
        self.regions.iter().zip(self.squares()).all(|(&region, square)| {
            let image = self.regions[self.index(self.image(square, symmetry))];
            *images[usize::from(region)].get_or_insert(image) == image
        })
    }

    pub fn image(&self, square: Square, symmetry: Symmetry) -> Square {
        symmetry.apply_within(square, self.rows, self.columns)
    }
}

/// Rules are equal whether the usual number of queens was told or not.
impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        let numbers =
            |rules: &Self| (rules.rows, rules.columns, rules.piece, rules.is_torus, rules.fixed_by, rules.queens());
        numbers(self) == numbers(other) && self.pawns == other.pawns && self.regions == other.regions
    }
}

/// The lines of a plain queen on N by N, for the loops that must know that there are four.
#[inline(always)]
pub(crate) fn plain_lines(square: Square, n: usize) -> [usize; 4] {
    [square.row as usize, n + square.column as usize, 2 * n + square.sum(), 4 * n - 1 + square.difference(n)]
}
