//! The queens' relatives: the rules that a board can have besides the plain ones.

use super::rules::{MAX_SIDE, WIDEST};
use super::{Board, Line, Piece, Rules, Square, add_squares};
use crate::base::error::{Error, Result};

impl Board {
    /// An empty board of so many rows and columns. Unless they are equal, neither may be over 64, or over 1,000 for a count
    /// of up to four queens.
    ///
    /// ```
    /// use queencount::{Board, Options, Piece};
    ///
    /// let board = Board::rectangle(6, 9)?.with_piece(Piece::Superqueen)?.with_pawns([(2, 4)])?.placing(5)?;
    /// assert!(queencount::count(&board, &Options::new())?.solutions > 0);
    /// # Ok::<(), queencount::Error>(())
    /// ```
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self> {
        Self::new(if rows == columns { rows } else { 0 })?.change(|rules| (rules.rows, rules.columns) = (rows, columns))
    }

    /// A region puzzle, from each square's region: N rows of N labels, of which N are different. A solution has one queen in
    /// each row, column and region, and no two touch. Labels below 64 choose the colours in a picture.
    pub fn of_regions(rows: &[impl AsRef<[u32]>]) -> Result<Self> {
        let (n, cells) = (rows.len(), || rows.iter().flat_map(|row| row.as_ref().iter().copied()));
        let mut labels: Vec<u32> = cells().collect();
        labels.sort_unstable();
        labels.dedup();
        if let Some((index, row)) = rows.iter().map(AsRef::as_ref).enumerate().find(|(_, row)| row.len() != n) {
            let cause = format!("a region puzzle of {n} rows has {n} columns, but row {} has {}", index + 1, row.len());
            return Err(Error::Invalid(cause));
        } else if labels.len() != n {
            let cause = format!("a region puzzle of {n} rows has {n} regions, but this has {}", labels.len());
            return Err(Error::Invalid(cause));
        }
        let are_small = labels.iter().all(|&label| (label as usize) < MAX_SIDE);
        let region = |label| if are_small { label as u8 } else { labels.partition_point(|&other| other < label) as u8 };
        Self::new(n)?.change(|rules| rules.regions = cells().map(region).collect())
    }

    /// The same board for another piece.
    pub fn with_piece(self, piece: Piece) -> Result<Self> {
        self.change(|rules| rules.piece = piece)
    }

    /// The same board, on which all moves go round the edges. It must be square.
    pub fn on_torus(self) -> Result<Self> {
        self.change(|rules| rules.is_torus = true)
    }

    /// The same board, on which a solution has so many queens, the given ones included.
    pub fn placing(self, queens: usize) -> Result<Self> {
        self.change(|rules| rules.place = Some(queens))
    }

    /// Adds pawns. Each takes its square and ends every line through it, but a knight's move jumps it.
    pub fn with_pawns(mut self, squares: impl IntoIterator<Item = impl Into<Square>>) -> Result<Self> {
        let mut pawns = std::mem::take(&mut self.rules.pawns);
        // A turn adds no pawns, so it may be refused for them.
        add_squares(&mut pawns, squares, &Rules { fixed_by: None, ..self.rules.clone() })?;
        self.change(|rules| rules.pawns = pawns)
    }

    pub(super) fn change(mut self, change: impl FnOnce(&mut Rules)) -> Result<Self> {
        change(&mut self.rules);
        let Rules { rows, columns, piece, is_torus, ref pawns, ref regions, .. } = self.rules;
        if rows.max(columns) > WIDEST || !self.rules.is_uniform() {
            self.check_sides()?;
        }
        Err(Error::Invalid(match regions.is_empty() {
            _ if is_torus && rows != columns => format!("a torus must be square, and this is {rows} by {columns}"),
            false if piece != Piece::Queen => format!("a region puzzle has its own moves, so it takes no {piece}"),
            false if !pawns.is_empty() => "a region puzzle has one queen in each row, so it takes no pawn".into(),
            _ => return self.rules.check_turn().map(|()| self),
        }))
    }

    /// Refuses a relative that is too wide to be searched.
    pub(crate) fn check_sides(&self) -> Result<()> {
        let Rules { rows, columns, .. } = self.rules;
        match self.is_plain() || rows.max(columns) <= MAX_SIDE {
            true => Ok(()),
            false => Err(Error::Limit(format!(
                "{rows} by {columns} is past the limit: a relative, or a board that is fixed by a turn, has no sides over {MAX_SIDE}. \
                 Sides go to {WIDEST} only for one total of up to 4 more queens, by the method auto or clashes, with no torus, \
                 pawn, symmetry or journal"
            ))),
        }
    }

    /// Whether it is for all solutions of N plain queens on N by N, whatever is given or blocked.
    pub fn is_plain(&self) -> bool {
        self.rules.is_plain()
    }

    /// Whether a solution has one queen in each row, and so can be written as a list of columns.
    pub fn fills_rows(&self) -> bool {
        self.rules.pawns.is_empty() && self.rules.queens() == self.rules.rows
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.rules.columns
    }

    /// How many queens a solution has. Unless [told](Self::placing): the shorter side, and one more for each pawn.
    pub fn queens_wanted(&self) -> usize {
        self.rules.queens()
    }

    /// The piece.
    pub fn piece(&self) -> Piece {
        self.rules.piece
    }

    /// Whether moves go round the edges.
    pub fn is_torus(&self) -> bool {
        self.rules.is_torus
    }

    /// Whether it is an empty torus, with a queen to place. Shifts then show that as many solutions have a queen on one square as on any other.
    pub(crate) fn is_empty_torus(&self) -> bool {
        let is_bare = self.is_empty() && self.pawns().is_empty() && !self.has_regions() && self.turn().is_none();
        self.is_torus() && is_bare && self.size() * self.queens_wanted() > 0
    }

    /// The pawns, in reading order.
    pub fn pawns(&self) -> &[Square] {
        &self.rules.pawns
    }

    /// A square's region, if this is a region puzzle.
    pub fn region(&self, square: impl Into<Square>) -> Option<u32> {
        let square = Some(square.into()).filter(|&square| self.rules.holds(square))?;
        self.rules.regions.get(self.rules.index(square)).map(|&region| region.into())
    }

    /// The kind of line along which queens on two squares of the board would attack each other.
    pub fn line_between(&self, a: impl Into<Square>, b: impl Into<Square>) -> Option<Line> {
        let (a, b) = (a.into(), b.into());
        let can_stand = |square| self.rules.holds(square) && !self.rules.has_pawn(square);
        (a != b && can_stand(a) && can_stand(b)).then(|| self.rules.line_between(a, b)).flatten()
    }

    /// Whether it is a region puzzle.
    pub fn has_regions(&self) -> bool {
        !self.rules.regions.is_empty()
    }
}
