//! A layer: all solutions with one number of black queens, indexed by the lines that those queens take.
//!
//! The numbering here is part of the journal format (`docs/journal.md`), and must not change.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::bits::{low_bits, ones};
use crate::board::Open;

/// Some of the even lines, or some of the odd ones: those that hold black queens.
#[derive(Clone, Copy, Debug)]
pub(super) struct Set {
    /// Bit `j` stands for line `2j + parity`.
    pub mask: u16,
    /// The sum of the lines' squared distances from the centre, in half squares.
    pub moment: u32,
    /// The sets of a class share their number.
    pub number: u16,
    /// The number of the set that a mirror makes of this one, if the mirror keeps the layer. Else `number`.
    pub partner: u16,
}

/// Cuts a list into its classes.
pub(super) fn classes(sets: &[Set]) -> impl Iterator<Item = &[Set]> {
    sets.chunk_by(|a, b| a.number == b.number)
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
    pub fn new(board: &Open, a: usize, slides: bool) -> Self {
        let n = board.n;
        let even = numbered(n, 0, a, slides);
        let odd = if n % 2 == 1 {
            numbered(n, 1, a - 1, slides)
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

pub(super) fn reversed(mask: u16, width: usize) -> u16 {
    (u32::from(mask.reverse_bits()) >> (16 - width)) as u16
}

/// Every set of `count` lines, in the order of their classes.
///
/// Where lines can slide, a set's class is its rotations and their reflections. That holds each image of the set, and
/// the class of its complement is their complements, so it suits both colours. Otherwise a set is a class by itself.
fn numbered(n: usize, parity: usize, count: usize, slides: bool) -> Vec<Set> {
    let width = width(n, parity);
    let all = low_bits(width) as u16;
    let partner = |mask: u16| match n % 2 {
        1 => reversed(mask, width),
        _ if 2 * count == width => mask ^ all,
        _ => mask,
    };
    let key = |mask: u16| (moment(n, parity, mask), mask);
    let mut masks: Vec<u16> = (0..=all).filter(|mask| mask.count_ones() as usize == count).collect();
    masks.sort_by_cached_key(|&mask| Reverse(key(mask)));

    // By mask: its class's size and largest key. Ordering by moment puts sets with similar work side by side.
    let mut class_of = vec![None; 1 << width];
    for &mask in &masks {
        if class_of[usize::from(mask)].is_none() {
            let class = if slides { rotations(mask, width) } else { BTreeSet::from([mask]) };
            class.iter().for_each(|&member| class_of[usize::from(member)] = Some((Reverse(class.len()), key(mask))));
        }
    }
    let class = |mask: u16| class_of[usize::from(mask)];
    // Most of the work is on the last classes, and symmetry saves most where those are small and have partners.
    masks.sort_by_cached_key(|&mask| {
        let (own, other) = (class(mask), class(partner(mask)));
        (own != other, own.max(other), own, mask)
    });

    let mut numbers = vec![0; 1 << width];
    for (number, members) in masks.chunk_by(|&a, &b| class(a) == class(b)).enumerate() {
        members.iter().for_each(|&mask| numbers[usize::from(mask)] = number as u16);
    }
    let number = |mask: u16| numbers[usize::from(mask)];
    let set = |&mask: &u16| Set { mask, moment: key(mask).0, number: number(mask), partner: number(partner(mask)) };
    masks.iter().map(set).collect()
}

/// The mask's rotations within `width` bits, and their reflections.
fn rotations(mask: u16, width: usize) -> BTreeSet<u16> {
    let twice = u32::from(mask) << width | u32::from(mask);
    let rotated = (0..=width).map(|turn| (twice >> turn) as u16 & low_bits(width) as u16);
    rotated.flat_map(|mask| [mask, reversed(mask, width)]).collect()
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
