//! A layer: all solutions with one number of black queens, indexed by the lines that those queens take.
//!
//! The numbering here is part of the journal format (`docs/journal.md`), and must not change.

use crate::bits::{low_bits, ones};
use crate::board::Open;

/// Some of the even lines, or some of the odd ones: those that hold black queens.
#[derive(Clone, Copy, Debug)]
pub(super) struct Set {
    /// Bit `j` stands for line `2j + parity`.
    pub mask: u16,
    /// The sum of the lines' squared distances from the centre, in half squares.
    pub moment: u32,
    pub number: u16,
    /// The number of the set that a mirror makes of this one, if the mirror keeps the layer. Else `number`.
    pub partner: u16,
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Rows,
    Columns,
}

pub(super) struct Layer {
    /// The number of black queens.
    pub black: usize,
    /// The choices for even rows, odd rows, even columns and odd columns that the free squares allow, by number.
    pub re: Vec<Set>,
    pub ro: Vec<Set>,
    pub ce: Vec<Set>,
    pub co: Vec<Set>,
}

impl Layer {
    /// The layer with `a` queens on squares whose row and column are both even.
    pub fn new(board: &Open, a: usize) -> Self {
        let n = board.n;
        let even = numbered(n, 0, a);
        let odd = if n % 2 == 1 {
            numbered(n, 1, a - 1)
        } else {
            even.iter().map(|set| Set { mask: reversed(set.mask, n / 2), ..*set }).collect()
        };
        Self {
            black: 2 * a - n % 2,
            re: allowed(board, Axis::Rows, 0, &even),
            ro: allowed(board, Axis::Rows, 1, &odd),
            ce: allowed(board, Axis::Columns, 0, &even),
            co: allowed(board, Axis::Columns, 1, &odd),
        }
    }
}

/// How many of `n` lines have this parity.
pub(super) fn width(n: usize, parity: usize) -> usize {
    (n + 1 - parity) / 2
}

pub(super) fn moment(n: usize, parity: usize, mask: u16) -> u32 {
    ones(mask).map(|j| (2 * (2 * j + parity)).abs_diff(n - 1).pow(2) as u32).sum()
}

fn reversed(mask: u16, width: usize) -> u16 {
    (u32::from(mask.reverse_bits()) >> (16 - width)) as u16
}

/// Every set of `count` lines. Ordering by moment puts sets with similar work side by side.
fn numbered(n: usize, parity: usize, count: usize) -> Vec<Set> {
    let width = width(n, parity);
    let all = low_bits(width) as u16;
    let partner = |mask: u16| match n % 2 {
        1 => reversed(mask, width),
        _ if 2 * count == width => mask ^ all,
        _ => mask,
    };
    let key = |mask: u16| (moment(n, parity, mask), mask);
    let mut masks: Vec<u16> = (0..=all).filter(|mask| mask.count_ones() as usize == count).collect();
    masks.sort_by_cached_key(|&mask| (key(mask).max(key(partner(mask))), key(mask)));
    let set = |(number, &mask): (usize, &u16)| {
        let mut neighbours = number.saturating_sub(1)..;
        let partner = neighbours.find(|&i| masks[i] == partner(mask)).unwrap_or(number);
        Set { mask, moment: moment(n, parity, mask), number: number as u16, partner: partner as u16 }
    };
    masks.iter().enumerate().map(set).collect()
}

/// The sets whose lines each have a free black square, while each other line has a free white one.
fn allowed(board: &Open, axis: Axis, parity: usize, sets: &[Set]) -> Vec<Set> {
    let mut has_colour = [0u16; 2];
    for (row, column) in board.free_squares() {
        let line = if axis == Axis::Rows { row } else { column };
        if line % 2 == parity {
            has_colour[(row + column) % 2] |= 1 << (line / 2);
        }
    }
    let [black, white] = has_colour;
    let all = low_bits(width(board.n, parity)) as u16;
    sets.iter().copied().filter(|set| set.mask & !black == 0 && (set.mask | white) == all).collect()
}
