//! Rows of squares as boards.

use std::collections::BTreeMap;

use super::sheet::Cell::{self, Blank, Number, Symbol};
use super::sheet::{Gap, Shape, Sheet, SheetRow, are_numbers};
use crate::base::error::{Error, Result};
use crate::board::{Board, Square};
use crate::format::settings::{Asterisk, Settings};
use crate::format::source::{DARK, Source, quoted, refuse};

const MEANINGS: &str = "blocked on CSES and UVa, free on Luogu and a queen on Kattis";

/// Zeros and ones are lists or pairs, unless they make whole grids or have one queen in each row.
pub(super) fn are_grids(sheet: &Sheet, run: &[SheetRow], wants_placements: bool) -> bool {
    let rows = || run.iter().map(|row| sheet.cells(row));
    let has_one = |cells: &[Cell]| cells.iter().filter(|cell| cell.is_queen()).count() == 1;
    match run.first().map(|row| row.shape) {
        Some(Shape::Pair) => run.len() == 2 && rows().flatten().all(|cell| matches!(cell, Number(0 | 1))),
        Some(Shape::Squares) if !rows().all(are_numbers) => true,
        Some(Shape::Squares) if wants_placements && is_whole_grid(sheet.cells(&run[0]), run.len()) => true,
        Some(Shape::Squares) => run.len() > 1 && (run.len().is_multiple_of(run[0].cells.len()) || rows().all(has_one)),
        _ => false,
    }
}

/// Whether one of so many `rows` holds N * N squares, and not those of one row.
fn is_whole_grid(cells: &[Cell], rows: usize) -> bool {
    let (n, queens) = (cells.len().isqrt(), cells.iter().filter(|cell| cell.is_queen()));
    n > 3 && n * n == cells.len() && (if rows < n * n { 2 } else { n }..=2 * n).contains(&queens.count())
}

/// The first grid of a run, and how many rows it takes. Its first row gives its size, unless that is `n` and then blanks.
pub(super) fn first(
    source: &Source,
    how: Settings,
    sheet: &Sheet,
    rows: &[SheetRow],
    n: usize,
) -> Result<(Board, usize)> {
    let cells = sheet.cells(&rows[0]);
    let sides = how.sides.filter(|sides| sides[0] != sides[1]);
    if how.wants_placements && sides.is_none() && is_whole_grid(cells, rows.len()) {
        source.note("read each line as a whole grid");
        let grid: Vec<_> = cells.chunks(cells.len().isqrt()).map(|cells| (rows[0].at, cells)).collect();
        return Ok((board(source, how, [grid.len(); 2], &grid)?, 1));
    }
    let [n, width] = sides.unwrap_or([if n > 0 && cells.get(n) == Some(&Blank) { n } else { cells.len() }; 2]);
    let (grid, rest) = rows.split_at(n.min(rows.len()));
    let board = board(source, how, [n, width], &grid.iter().map(|row| (row.at, sheet.cells(row))).collect::<Vec<_>>())?;
    // Grids that are drawn apart must not lend each other rows.
    let inner = grid[1..].iter().map(|row| row.gap).max().unwrap_or(Gap::Tight);
    match rest.first().filter(|next| next.gap < inner || next.gap == inner && rest.len() < n) {
        Some(next) => {
            refuse!(source, next.at, "a grid of {width} columns has {n} rows, and this is one more{}", hint(how))
        }
        None => Ok((board, n)),
    }
}

fn hint(settings: Settings) -> &'static str {
    if settings.sides.is_none() { "; if it is a rectangle, put its size above it, as in 8x10" } else { "" }
}

/// The symbols that mean a queen and a free square in one grid, where they are not the usual ones.
fn symbols(settings: Settings, rows: &[(usize, &[Cell])]) -> [Option<Cell>; 2] {
    let (cells, mut counts) = (|| rows.iter().flat_map(|row| row.1), BTreeMap::<Cell, usize>::new());
    let is_free = |cell: &Cell| matches!(cell, Symbol('.' | '_' | '-' | '*') | Blank | Number(0));
    cells().filter(|c| !is_free(c) && !c.is_queen()).for_each(|&cell| *counts.entry(cell).or_default() += 1);
    let has_queens = settings.star == Some(Asterisk::Queen) || cells().any(|cell| cell.is_queen());
    // A relative may have no queens, and then its pawns and blocked squares are none.
    let has_queens = has_queens || settings.queens == Some(0);
    let is_other = |cell: &Cell| matches!(cell, Symbol(symbol) if *symbol != 'P' || !has_queens);
    let mut others: Vec<Cell> = counts.keys().copied().filter(is_other).collect();
    others.sort_by_key(|cell| counts[cell]);
    match (&others[..], cells().any(is_free), settings.wants_placements) {
        (&[only], true, true) if !has_queens => [Some(only), None],
        (&[rare, common], false, true) if !has_queens => [Some(rare), Some(common)],
        (&[only], false, true) => [None, Some(only)],
        (_, has_free, _) => [None, others.into_iter().find(|cell| matches!(cell, Symbol('O' | 'o')) && !has_free)],
    }
}

/// Each row comes with where it begins.
fn board(source: &Source, settings: Settings, [n, width]: [usize; 2], rows: &[(usize, &[Cell])]) -> Result<Board> {
    let ([queen, free], [mut queens, mut blocked, mut pawns, mut dark]) =
        (symbols(settings, rows), [const { Vec::new() }; 4]);
    queen.inspect(|&cell| source.note(format!("read {} as a queen", quoted(&text(cell)))));
    free.inspect(|&cell| source.note(format!("read {} as a free square", quoted(&text(cell)))));
    for (row, &(at, cells)) in (0..).zip(rows) {
        for (column, &cell) in (0..).zip(cells) {
            let list = match (cell, settings.star) {
                (Symbol('*'), Some(Asterisk::Blocked)) | (Symbol('.'), Some(Asterisk::Free)) => &mut blocked,
                (Symbol('*'), Some(Asterisk::Queen)) => &mut queens,
                (Symbol('.' | '_' | '-') | Blank | Number(0), _) | (Symbol('*'), Some(_)) => continue,
                _ if cell.is_queen() || Some(cell) == queen => &mut queens,
                _ if Some(cell) == free => continue,
                (Symbol('#' | 'x' | 'X'), _) => &mut blocked,
                (Symbol('P'), _) => &mut pawns,
                (Symbol(DARK), _) => &mut dark,
                _ => return Err(no_square(source, at, cell)),
            };
            list.push(Square::new(row, column));
        }
        if cells.len() < width || cells[width..].iter().any(|&cell| cell != Blank) {
            refuse!(source, at, "this row has {} squares, and the grid is {n} by {width}", cells.len());
        }
    }
    // On a board, dark squares that make no chequered pattern may be meant as blocked.
    let on =
        |colour| dark.iter().chain(&queens).chain(&blocked).chain(&pawns).filter(|at| at.sum() % 2 == colour).count();
    let is_chequered = |colour| dark.iter().all(|square| square.sum() % 2 == colour) && on(colour) >= n * width / 2;
    if rows.len() < n {
        let is_wide = queen.is_some() && queens.len() > 2 * rows.len();
        let hint = if is_wide { "; each character is a square, so draw a queen as one Q" } else { hint(settings) };
        refuse!(source, rows[rows.len() - 1].0, "the grid ends here, after {} of its {n} rows{hint}", rows.len());
    } else if !(dark.is_empty() || settings.wants_placements || is_chequered(0) || is_chequered(1)) {
        return Err(no_square(source, rows[0].0, Symbol(DARK)));
    }
    let board = source.rectangle(0, [n, width])?.with_queens(queens)?.with_blocked(blocked)?;
    board.with_pawns(pawns).map_err(|limit| source.error(rows[0].0, limit))
}

fn no_square(source: &Source, row: usize, cell: Cell) -> Error {
    let cause = match cell {
        Symbol('*') => format!("* means {MEANINGS}: say which with --star blocked|free|queen"),
        _ => format!(
            "{} is not a square: use . for free, Q for a queen, # or x for blocked, P for a pawn",
            quoted(&text(cell))
        ),
    };
    source.error(row + source.text[row..].find(&text(cell)).unwrap_or(0), cause)
}

fn text(cell: Cell) -> String {
    if let Symbol(symbol) = cell { symbol.into() } else { cell.label().unwrap_or(0).to_string() }
}
