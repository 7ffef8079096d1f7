//! Lists, pairs and chess squares as placements or boards.

use std::collections::HashSet;

use super::prose::refusal;
use super::sheet::{Cell, Gap, Sheet, SheetRow};
use crate::base::error::Result;
use crate::board::{Board, Naming, Placement, Square};
use crate::format::columns::{self, index};
use crate::format::settings::{Base, Found, Settings};
use crate::format::source::{Source, refuse};

pub(super) struct Numbers<'a> {
    pub source: &'a Source<'a>,
    pub settings: Settings,
    pub is_transposed: bool,
    /// How the placements so far have counted, where nobody said.
    pub seen: Option<Base>,
}

impl Numbers<'_> {
    /// In a placement, columns that include 0 and stay below N count from 0, since an open row could never be valid.
    fn base(&mut self, at: usize, n: usize, columns: &[i32]) -> Result<Base> {
        let (least, most) = columns.iter().fold((1, 0), |(least, most), &k| (k.min(least), k.max(most)));
        let n = self.settings.sides.map_or(n, |sides| sides[1]);
        let base = match self.settings.base {
            None if self.settings.is_scattered => return Ok(if least < 0 { Base::Zero } else { Base::One }),
            None if least < 1 && (most as usize) < n => Base::Zero,
            None if least == 1 && most as usize == n => Base::One,
            base => return Ok(base.or(self.seen).unwrap_or_default()),
        };
        let (is_board, which) = (!self.settings.wants_placements, "say which with --base 0 or --base 1");
        if is_board && base == Base::Zero && columns.iter().filter(|&&k| k == 0).count() == 1 {
            refuse!(self.source, at, "these columns could count from 0, or from 1 with 0 for an open row: {which}");
        } else if !is_board && self.seen.replace(base).is_some_and(|seen| seen != base) {
            refuse!(self.source, at, "some of these placements count from 0 and some from 1: {which}");
        } else if !is_board && base == Base::Zero {
            self.source.note("read the columns as counting from 0");
        }
        Ok(if is_board { Base::One } else { base })
    }

    pub fn list(&mut self, at: usize, list: Vec<i32>) -> Result<Found> {
        if !self.settings.wants_placements && self.settings.format.is_none() && is_like_map(&list) {
            refuse!(
                self.source,
                at,
                "these numbers could be a region puzzle with a fault: mend it, or use --from columns"
            );
        }
        let base = self.base(at, list.len(), &list)?;
        if self.is_transposed && self.settings.wants_placements {
            return Ok(self.placement(list.len(), (0..).zip(list).map(|(line, k)| (line, index(k, base)))));
        }
        columns::found(self.source, self.settings, at, list, base)
    }

    /// The board has `n` rows, which are no fewer than the pairs.
    pub fn pairs(&mut self, sheet: &Sheet, pairs: &[SheetRow], n: usize) -> Result<Found> {
        let number =
            |pair: &SheetRow, i: usize| sheet.cells(pair)[i].number().ok_or_else(|| refusal(self.source, pair.at));
        let side = |i| pairs.iter().map(|pair| number(pair, i)).collect::<Result<Vec<i32>>>();
        let (rows, columns) = (side(0)?, side(1)?);
        let base = self.base(pairs[0].at, n, &columns)?;
        let rows_are_from_0 = rows.contains(&0) || base == Base::Zero && !rows.contains(&(n as i32));
        let first = if rows_are_from_0 { Base::Zero } else { Base::One };
        self.source.note("read as (row, column) pairs");
        Ok(self.placement(n, rows.into_iter().zip(columns).map(|(row, k)| (index(row, first), index(k, base)))))
    }

    fn placement(&self, n: usize, queens: impl Iterator<Item = (u32, u32)>) -> Found {
        let square = |(a, b)| if self.is_transposed { Square::new(b, a) } else { Square::new(a, b) };
        self.is_transposed.then(|| self.source.note("read the numbers as the row for each column"));
        Found::Placement(Placement::of_squares(n, &queens.map(square).collect::<Vec<_>>()))
    }

    /// The board has as many ranks as there are queens if they fit that, and otherwise at least 8.
    pub fn chess(&self, sheet: &Sheet, rows: &[SheetRow], stated: Option<usize>) -> Result<Found> {
        let square = |cell: &Cell| match *cell {
            Cell::Name(file @ 1.., rank @ 1..=26) => Ok((u32::from(rank), u32::from(file))),
            _ => Err(refusal(self.source, rows[0].at)),
        };
        let squares: Vec<_> = rows.iter().flat_map(|row| sheet.cells(row)).map(square).collect::<Result<_>>()?;
        let largest = squares.iter().map(|&(rank, file)| rank.max(file) as usize).max().unwrap_or(0);
        let least = if squares.len() < largest.max(2) { 8 } else { 0 };
        let side = stated.filter(|n| (largest..=26).contains(n)).unwrap_or(largest.max(least));
        let [n, width] = self.settings.sides.unwrap_or([side; 2]);
        if squares.iter().any(|&(rank, file)| rank as usize > n || file as usize > width) {
            refuse!(self.source, rows[0].at, "one of these squares is off the {n} by {width} board");
        }
        let queens: Vec<_> = squares.iter().map(|&(rank, file)| Square::new(n as u32 - rank, file - 1)).collect();
        self.source.note("read as chess squares");
        Ok(match self.settings.wants_placements {
            true => {
                Found::Placement(Placement { naming: Naming::of_sides(n, width), ..Placement::of_squares(n, &queens) })
            }
            false => Found::Board(Board::rectangle(n, width)?.with_queens(queens)?.with_chess_names()),
        })
    }
}

/// Whether a long list has only a few small numbers, which repeat, as a map's regions do and given queens' columns do not.
fn is_like_map(list: &[i32]) -> bool {
    let most = list.iter().copied().max().unwrap_or(0).max(0) as usize;
    list.len() >= 12 && (2..=(2 * list.len()).isqrt()).contains(&most) && list.iter().filter(|&&k| k > 0).count() > most
}

/// How many of these rows, each one queen, make the first placement. It ends only where a row of the board comes round
/// again: at a wider gap, or after each has come once.
pub(super) fn first_placement(sheet: &Sheet, rows: &[SheetRow]) -> usize {
    let (mut seen, mut narrowest, mut most) = (HashSet::new(), Gap::Section, 0);
    for (count, row) in rows.iter().enumerate() {
        let line = sheet.cells(row)[0].label().unwrap_or(0);
        let is_whole = seen.len() == count && most as usize + usize::from(seen.contains(&0)) == count;
        let can_end = row.gap > narrowest || is_whole && count > 3 && rows.len().is_multiple_of(count);
        if !seen.insert(line) && count > 2 && can_end {
            return count;
        }
        (narrowest, most) = (if count > 0 { narrowest.min(row.gap) } else { narrowest }, most.max(line));
    }
    rows.len()
}
