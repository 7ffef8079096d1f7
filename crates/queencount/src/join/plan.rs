//! Cuts a board's count into independent units.
//!
//! A unit is one block each of a layer's lists for Re, Ro and Ce, with every Co. Which units there are, and in which
//! order, is part of the journal format (`docs/journal.md`): it depends on the board alone, and must not change.

use std::ops::Range;

use super::layer::{Layer, Set, width};
use super::part::{Part, least_moment};
use super::weights::{Source, Weights};
use crate::board::{Board, Open};
use crate::{Error, Result};

/// The largest board for the join: a colour's diagonals must fit one word.
pub(crate) const MAX_JOIN: usize = 32;

/// Names a unit by its layer's black queens and its blocks, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    pub black: usize,
    pub re: usize,
    pub ro: usize,
    pub ce: usize,
}

/// The units that share a layer and a block of Re.
struct Band {
    black: usize,
    re: usize,
    /// How many sets of each list are within reach.
    ro_reach: usize,
    ce_reach: usize,
    co_reach: usize,
    first_unit: usize,
}

pub(crate) struct Plan {
    pub(super) board: Open,
    pub(super) weights: Weights,
    layers: Vec<Layer>,
    bands: Vec<Band>,
    units: usize,
}

impl Plan {
    pub fn new(board: &Board) -> Result<Self> {
        let n = board.size();
        if n > MAX_JOIN {
            return Err(Error::Limit(format!("the join counts boards up to N={MAX_JOIN}, and this one has N={n}")));
        }
        let board = Open::whole(board);
        let weights = Weights::new(&board);
        let mut plan = Self { board, weights, layers: Vec::new(), bands: Vec::new(), units: 0 };
        for a in n % 2..=width(n, 0) {
            let mut layer = Layer::new(&plan.board, a);
            layer.re.retain(|&re| plan.weights.leads_rows(layer.black, re));
            layer.ce.retain(|&ce| plan.weights.leads_columns(ce));
            if plan.weights.counts_layer(layer.black) {
                plan.add_bands(&layer);
            }
            plan.layers.push(layer);
        }
        Ok(plan)
    }

    fn add_bands(&mut self, layer: &Layer) {
        for (re, block) in layer.re.chunks(self.row_block()).enumerate() {
            let reach = |source, sets| self.weights.reach(layer.black, source, block[block.len() - 1], sets);
            let band = Band {
                black: layer.black,
                re,
                ro_reach: reach(Source::Ro, &layer.ro),
                ce_reach: reach(Source::Ce, &layer.ce),
                co_reach: reach(Source::Co, &layer.co),
                first_unit: self.units,
            };
            let (ro_blocks, ce_blocks) = self.blocks(&band);
            if ro_blocks * ce_blocks > 0 {
                self.units += ro_blocks * ce_blocks;
                self.bands.push(band);
            }
        }
    }

    pub fn n(&self) -> usize {
        self.board.n
    }

    fn row_block(&self) -> usize {
        super::cost::knob("RB", 16.0) as usize
    }

    /// Larger boards get larger units, to keep their journals small.
    fn column_block(&self) -> usize {
        match self.n() {
            ..=28 => 256,
            29..=30 => 512,
            _ => 2048,
        }
    }

    fn blocks(&self, band: &Band) -> (usize, usize) {
        (band.ro_reach.div_ceil(self.row_block()), band.ce_reach.div_ceil(self.column_block()))
    }

    /// The number of units.
    pub fn len(&self) -> usize {
        self.units
    }

    /// The unit at this place in the order of (black, re, ro, ce).
    pub fn unit(&self, index: usize) -> Unit {
        let band = self.band(index);
        let (offset, (_, ce_blocks)) = (index - band.first_unit, self.blocks(band));
        Unit { black: band.black, re: band.re, ro: offset / ce_blocks, ce: offset % ce_blocks }
    }

    /// The place of the unit, if the board has it.
    pub fn index(&self, unit: Unit) -> Option<usize> {
        let at = self.bands.binary_search_by_key(&(unit.black, unit.re), |band| (band.black, band.re)).ok()?;
        let (ro_blocks, ce_blocks) = self.blocks(&self.bands[at]);
        (unit.ro < ro_blocks && unit.ce < ce_blocks).then(|| self.bands[at].first_unit + unit.ro * ce_blocks + unit.ce)
    }

    fn band(&self, index: usize) -> &Band {
        &self.bands[self.bands.partition_point(|band| band.first_unit <= index) - 1]
    }

    /// The unit's sets for Re, Ro, Ce and Co.
    fn sets(&self, index: usize) -> [&[Set]; 4] {
        let (unit, band) = (self.unit(index), self.band(index));
        let layer = &self.layers[unit.black / 2];
        let block = |at: usize, size: usize, end: usize| -> Range<usize> { at * size..end.min((at + 1) * size) };
        [
            &layer.re[block(unit.re, self.row_block(), layer.re.len())],
            &layer.ro[block(unit.ro, self.row_block(), band.ro_reach)],
            &layer.ce[block(unit.ce, self.column_block(), band.ce_reach)],
            &layer.co[..band.co_reach],
        ]
    }

    pub(super) fn part(&self, index: usize) -> Part {
        let [re, ro, ce, co] = self.sets(index).map(<[Set]>::to_vec);
        Part { n: self.n(), black: self.unit(index).black, re, ro, ce, co }
    }

    /// The number of cells (Re, Ro, Ce, Co) in the unit.
    pub fn cells(&self, index: usize) -> u64 {
        self.sets(index).iter().map(|sets| sets.len() as u64).product()
    }

    /// A rough, positive measure of the unit's time. A cell costs about the same on every layer that can hold
    /// solutions; each unit also pays for its strips.
    pub fn work(&self, index: usize) -> u64 {
        let (n, black) = (self.n(), self.unit(index).black);
        let whole_board = 2 * (n * n * n - n) as u32 / 3;
        if least_moment(black.max(n - black)) > whole_board {
            return 1;
        }
        let [re, ro, _, co] = self.sets(index).map(|sets| sets.len() as u64);
        self.cells(index) + 256 * (re + ro) * co + 1
    }
}
