//! Backtracking with any mixture of learners' mistakes, for `explain` to replay and `judge` to recognise.
//!
//! It remembers its queens in one of three ways, whichever the mistakes belong to: a true/false table of squares, a list
//! to compare with, or an array for each kind of line. It does not count correctly.

mod mistake;

use Mistake::*;
pub use mistake::Mistake;

use crate::board::{Open, Square};
use crate::methods::classic::observer::{Observer, State, Step};

/// The kinds of line.
const ROW: usize = 0;
const COLUMN: usize = 1;
const RISING: usize = 2;
const FALLING: usize = 3;

struct Miscount<'a> {
    board: &'a Open,
    mistakes: u64,
    /// With room for one row and one column too many.
    side: usize,
    queens: Vec<Square>,
    marked_lines: [Vec<bool>; 4],
    marked_squares: Vec<bool>,
    found: u64,
    /// It gives up once it has found more than this.
    most: u64,
}

/// What a program with these mistakes prints, or some number above `most`.
pub(crate) fn miscount(board: &Open, mistakes: &[Mistake], most: u64, observer: &mut impl Observer) -> u64 {
    let is_doubled = mistakes.iter().any(|mistake| mistake.doubles());
    let (side, mistakes) = (board.n + 1, mistakes.iter().fold(0, |all, &mistake| all | 1 << mistake as u32));
    let (marked_lines, marked_squares) = ([(); 4].map(|()| vec![false; 2 * side]), vec![false; side * side]);
    let mut search =
        Miscount { board, mistakes, side, queens: Vec::new(), marked_lines, marked_squares, found: 0, most };
    if !(search.makes(&[ZeroForOne]) && board.n == 1 || search.counts()) {
        search.fill(observer);
    }
    search.found << u32::from(is_doubled)
}

impl Miscount<'_> {
    /// Whether it makes any of these.
    #[inline(always)]
    fn makes(&self, mistakes: &[Mistake]) -> bool {
        self.mistakes & mistakes.iter().fold(0, |all, &mistake| all | 1 << mistake as u32) != 0
    }

    /// Counts the board if it takes it for a solution.
    fn counts(&mut self) -> bool {
        let is_full = self.queens.len() + usize::from(self.makes(&[SkipsLastRow]))
            >= self.board.n + usize::from(self.makes(&[ExtraRow]));
        self.found += u64::from(is_full);
        is_full
    }

    fn fill(&mut self, observer: &mut impl Observer) {
        let (n, depth) = (self.board.n as u32, self.queens.len() as u32);
        let rows = if self.makes(&[EverySquare]) { 0..n } else { depth..depth + 1 };
        let whole = (n + u32::from(self.makes(&[ExtraColumn]))).saturating_sub(self.makes(&[SkipsLastColumn]).into());
        let half = |&mistake: &Mistake| mistake.half_row(n).filter(|_| self.makes(&[mistake]));
        let end = if depth == 0 { Mistake::ALL.iter().filter_map(half).min().unwrap_or(whole) } else { whole };
        let columns = u32::from(self.makes(&[SkipsFirstColumn]))..end;
        for square in rows.flat_map(|row| columns.clone().map(move |column| Square::new(row, column))) {
            if observer.halted() || self.found > self.most || self.found > 0 && self.makes(&[FirstSolution]) {
                return;
            }
            let is_on_board = square.row.max(square.column) < n;
            if self.refuses(square) || is_on_board && !self.board.is_free(square.row as usize, square.column as usize) {
                self.report(Step::Refuse(square), observer);
                if self.makes(&[StopsAtAttack]) {
                    return;
                }
                continue;
            }
            observer.see_before_placing(square, State::Flags { refuses: &|at| self.refuses(at), found: self.found });
            self.queens.push(square);
            self.mark(square, true);
            let is_full = self.counts();
            self.report(Step::Place(square), observer);
            if !is_full {
                self.fill(observer);
            }
            self.queens.pop();
            self.mark(square, false);
            self.report(Step::Lift(square), observer);
            if self.makes(&[StopsAtFree]) {
                return;
            }
        }
    }

    fn uses_flags(&self) -> bool {
        self.makes(&[Flags, FlagsRow, FlagsUpward, FlagsAll])
    }

    /// For each kind of line that it checks: the array and the index that it uses for the square's.
    fn lines(&self, Square { row, column }: Square) -> [Option<(usize, usize)>; 4] {
        let (n, row, column) = (self.board.n, row as usize, column as usize);
        let falling = match () {
            () if self.makes(&[AbsIndex]) => row.abs_diff(column),
            () if self.makes(&[WrappedIndex]) => (row + n - column) % n,
            () => (row + n - column + 2 * self.side - 1) % (2 * self.side),
        };
        [
            self.makes(&[EverySquare]).then_some((ROW, row)),
            (!self.makes(&[NoColumn])).then_some((COLUMN, column)),
            (!self.makes(&[NoDiagonals, NoRising])).then_some((RISING, row + column)),
            (!self.makes(&[NoDiagonals, NoFalling]))
                .then_some((if self.makes(&[OneArray]) { RISING } else { FALLING }, falling)),
        ]
    }

    fn refuses(&self, square: Square) -> bool {
        if self.uses_flags() {
            return self.marked_squares[square.row as usize * self.side + square.column as usize];
        }
        let lines = self.lines(square);
        if !self.makes(&[RowAbove, DiagonalsRowAbove, SkipsRowAbove, SkipsFirstRow]) {
            return lines.into_iter().flatten().any(|(array, index)| self.marked_lines[array][index]);
        }
        self.queens.iter().enumerate().any(|(depth, &queen)| {
            let is_above = depth + 1 == self.queens.len();
            let is_skipped = if is_above { self.makes(&[SkipsRowAbove]) } else { self.makes(&[RowAbove]) };
            let kinds = if !is_above && self.makes(&[DiagonalsRowAbove]) { RISING } else { lines.len() };
            !(is_skipped || depth == 0 && self.makes(&[SkipsFirstRow]))
                && lines[..kinds].iter().zip(self.lines(queen)).any(|(&own, other)| own.is_some() && own == other)
        })
    }

    fn mark(&mut self, queen: Square, value: bool) {
        let kept = [
            &[NoUndo][..],
            &[NoUndo, KeepsColumn],
            &[NoUndo, KeepsDiagonals, KeepsRising],
            &[NoUndo, KeepsDiagonals, KeepsFalling],
        ];
        let mut lines = self.lines(queen);
        lines.iter_mut().zip(kept).filter(|(_, kept)| !value && self.makes(kept)).for_each(|(line, _)| *line = None);
        if !self.uses_flags() {
            return lines.into_iter().flatten().for_each(|(array, index)| self.marked_lines[array][index] = value);
        }
        let (side, row, column) = (self.side, queen.row as usize, queen.column as usize);
        if self.makes(&[FlagsRow, FlagsAll]) && (value || !self.makes(&[NoUndo])) {
            self.marked_squares[row * side..][..side].fill(value);
        }
        for other in if self.makes(&[FlagsUpward, FlagsAll]) { 0 } else { row }..side {
            let columns = [column, (column + row).wrapping_sub(other), (column + other).wrapping_sub(row)];
            for (column, _) in
                columns.into_iter().zip(&lines[COLUMN..]).filter(|&(column, line)| column < side && line.is_some())
            {
                self.marked_squares[other * side + column] = value;
            }
        }
    }

    /// Whatever it remembers, it shows as a table of the squares that it would refuse.
    fn report(&self, step: Step, observer: &mut impl Observer) {
        let state = State::Flags { refuses: &|square| self.refuses(square), found: self.found };
        observer.see(step, usize::from(!matches!(step, Step::Lift(_))), state);
    }
}
