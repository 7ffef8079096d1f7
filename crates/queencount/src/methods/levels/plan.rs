//! The units of levels, and their weights.
//!
//! Journals depend on all of this file and on `colours/cover.rs`, so nothing here may be tuned. `docs/units.md` says the same
//! in words. The black queens' rows are R0 and R1, one set of each half, and their columns are C0 and C1.

use std::ops::Range;

use super::folded::{Folded, lines_of};
use crate::base::bits::spans;
use crate::methods::colours::cover::{Star, cover};
use crate::methods::colours::lines::subsets;

pub(super) const RULE: u32 = 1;

pub(super) struct Units {
    pub board: Folded,
    /// By the size of R1: black's stars, which cover the sets R0, and white's, which cover the complements of the sets R1.
    layers: Vec<[Vec<Star>; 2]>,
    /// Each unit's layer; and the places of its white star, its black star, and the white star of its columns.
    units: Vec<[u16; 4]>,
}

pub(super) struct Unit<'a> {
    /// Black's, and white's.
    pub stars: [&'a Star; 2],
    /// The complements of its sets C1. It has every C0.
    pub columns: &'a [u16],
    /// How many cells each of its own stands for.
    pub weight: u32,
}

impl Units {
    pub fn new(board: Folded) -> Self {
        // White's rows of one half stand on columns of the other, so both halves leave white as many lines.
        let layer = |black_rows: usize| {
            let white_rows = board.half_len(1) - black_rows;
            [(0, board.half_len(0) - white_rows), (1, white_rows)].map(|(half, size)| {
                let moment = |set| lines_of(set, half).map(|line| (2 * line as u32).pow(2)).sum();
                let sets = Vec::from_iter(subsets(board.half_len(half), size));
                cover(2 * board.lines + 1, board.half_len(half), moment, &sets, false)
            })
        };
        let (layers, mut units): (Vec<_>, _) = ((0..=board.half_len(1)).map(layer).collect(), Vec::new());
        for (layer, [blacks, whites]) in (0..).zip(&layers) {
            for (white, black) in
                (0..whites.len() as u16).flat_map(|white| (0..blacks.len() as u16).map(move |black| (white, black)))
            {
                // Transposing the board keeps a cell's counts, and swaps R1 with C1. So C1 need not come from a later star than R1.
                units.extend((0..=white).map(|columns| [layer, white, black, columns]));
            }
        }
        Self { board, layers, units }
    }

    pub fn len(&self) -> usize {
        self.units.len()
    }

    /// The units of each layer.
    pub fn layers(&self) -> impl Iterator<Item = Range<usize>> {
        spans(self.units.chunk_by(|a, b| a[0] == b[0]).map(<[_]>::len))
    }

    pub fn stars(&self) -> impl Iterator<Item = &Star> {
        self.layers.iter().flatten().flatten()
    }

    pub fn unit(&self, unit: usize) -> Unit<'_> {
        let [layer, white, black, columns] = self.units[unit].map(usize::from);
        let [blacks, whites] = &self.layers[layer];
        Unit {
            stars: [&blacks[black], &whites[white]],
            columns: &whites[columns].sets,
            weight: if columns < white { 2 } else { 1 },
        }
    }
}
