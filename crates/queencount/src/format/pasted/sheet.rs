//! The rows of cells that a text holds, once all else is accounted for.

use std::collections::BTreeMap;
use std::ops::Range;

use Cell::{Blank, Name, Number, Symbol};

use crate::format::dropped::Account;
use crate::format::settings::Base;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cell {
    Number(i32),
    Symbol(char),
    Blank,
    /// A word with an index, such as `b4` or `col2`. If the word is one letter, the first is its place in the alphabet.
    Name(u8, u16),
}

impl Cell {
    pub fn number(self) -> Option<i32> {
        if let Number(number) = self { Some(number) } else { None }
    }

    /// Its place among the labels of a table's rows or columns: 2 for `2`, `b` and `col2`.
    pub fn label(self) -> Option<i32> {
        match self {
            Symbol(letter) if letter.is_ascii_alphabetic() => Some(letter as i32 % 32),
            Name(_, index) => Some(index.into()),
            _ => self.number(),
        }
    }

    pub fn is_queen(self) -> bool {
        matches!(self, Number(1) | Symbol('Q' | 'q'))
    }
}

/// Whether the cells are 0, 1, 2 and so on, or the same from 1 or from `a`.
pub(super) fn counts_up(cells: &[Cell]) -> bool {
    let is_from = |first: i32| cells.iter().zip(first..).all(|(cell, label)| cell.label() == Some(label));
    cells.len() > 1 && (is_from(0) || is_from(1))
}

pub(super) fn are_numbers(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| matches!(cell, Number(_)))
}

/// What lies between two things, from the least to the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    Tight,
    Comma,
    Space,
    CommaAndSpace,
    Line,
    Semicolon,
    /// A blank line or a rule.
    Paragraph,
    /// A heading, or the bracket around a list of lists.
    Section,
}

/// What a row looks like by itself. A `Size` is named, as in `n = 8`. `Squares` are symbols, blanks, or zeros and ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Size,
    Lone,
    Pair,
    List,
    Squares,
    Names,
}

impl Shape {
    fn of(cells: &[Cell]) -> Self {
        let count = |test: fn(&&Cell) -> bool| cells.iter().filter(test).count();
        let (filled, large) = (count(|cell| **cell != Blank), count(|cell| matches!(cell, Number(..0 | 2..))));
        match cells.len() {
            _ if filled == 0 || count(|cell| matches!(cell, Symbol(_))) >= large.max(1) => Self::Squares,
            _ if 2 * count(|cell| matches!(cell, Name(..))) >= filled => Self::Names,
            length if filled == 1 && (large == 1 || length < 3) => Self::Lone,
            2 => Self::Pair,
            _ if large == 0 => Self::Squares,
            _ => Self::List,
        }
    }
}

#[derive(Clone)]
pub(super) struct SheetRow {
    pub at: usize,
    pub cells: Range<u32>,
    /// Before it.
    pub gap: Gap,
    pub shape: Shape,
    /// Whether it is a line to itself, with no label or bracket. Only such a row can be a header or a total.
    pub is_bare: bool,
}

#[derive(Default)]
pub(super) struct Sheet {
    pub cells: Vec<Cell>,
    pub rows: Vec<SheetRow>,
    /// Before the next row.
    pub gap: Gap,
    /// As in `base = 0`.
    pub bases: Vec<Base>,
    /// Whether a heading says that the numbers give the row for each column.
    pub is_transposed: bool,
    /// Where a pair is first given as `x` and `y`.
    pub axes: Option<usize>,
    pub account: Account,
    /// Where prose was passed over that would be spoilt data if rows or placements had this many numbers.
    pub doubts: BTreeMap<usize, usize>,
    /// By a word such as `row`: whether it has begun a pair, and where its numbers are that began none.
    pub unpaired: BTreeMap<String, (bool, Vec<usize>)>,
}

impl Sheet {
    pub fn cells(&self, row: &SheetRow) -> &[Cell] {
        &self.cells[row.cells.start as usize..row.cells.end as usize]
    }

    pub fn widen(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    pub fn push(&mut self, at: usize, cells: impl IntoIterator<Item = Cell>, is_bare: bool) -> &mut SheetRow {
        let (start, gap) = (self.cells.len(), std::mem::take(&mut self.gap));
        self.cells.extend(cells);
        let (cells, shape) = (start as u32..self.cells.len() as u32, Shape::of(&self.cells[start..]));
        self.rows.push(SheetRow { at, cells, gap, shape, is_bare });
        self.rows.last_mut().expect("there is one")
    }

    /// Gives some rows, by their indices, other cells. One that is given none is dropped, and leaves a `gap`.
    pub fn revise(&mut self, mut changes: BTreeMap<usize, Vec<Cell>>, gap: Gap) {
        self.gap = Gap::Tight;
        let rows = if changes.is_empty() { vec![] } else { std::mem::take(&mut self.rows) };
        for (index, row) in rows.into_iter().enumerate() {
            self.widen(row.gap);
            match changes.remove(&index) {
                None => self.rows.push(SheetRow { gap: std::mem::take(&mut self.gap), ..row }),
                Some(cells) if cells.is_empty() => self.widen(gap),
                Some(cells) => _ = self.push(row.at, cells, row.is_bare),
            }
        }
    }
}
