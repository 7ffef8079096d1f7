//! Cuts a board's count into independent units.
//!
//! A unit is one block each of a layer's lists for Re, Ro, Ce and Co. Which units there are, and in which
//! order, is part of the journal format (`docs/journal.md`): it depends on the board alone, and must not change.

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
    /// For Re, Ro, Ce and Co.
    pub blocks: [usize; 4],
}

/// The units that share a layer and a block of Re.
struct Band {
    black: usize,
    re: usize,
    /// How many sets of the lists for Ro, Ce and Co are within reach.
    reach: [usize; 3],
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
        for (re, block) in layer.re.chunks(self.block_sizes()[0]).enumerate() {
            let reach = [(Source::Ro, &layer.ro), (Source::Ce, &layer.ce), (Source::Co, &layer.co)]
                .map(|(source, sets)| self.weights.reach(layer.black, source, block[block.len() - 1], sets));
            let band = Band { black: layer.black, re, reach, first_unit: self.units };
            let units: usize = self.blocks(&band).iter().product();
            if units > 0 {
                self.units += units;
                self.bands.push(band);
            }
        }
    }

    pub fn n(&self) -> usize {
        self.board.n
    }

    /// For Re, Ro, Ce and Co. A unit is long enough to pay for its set-up, short enough to lose in a crash, and large
    /// enough to keep the journal small.
    fn block_sizes(&self) -> [usize; 4] {
        let (held, streamed, columns) = match self.n() {
            ..=19 => (16, 64, 1024),
            20..=22 => (32, 32, 1024),
            23..=26 => (32, 8, 1024),
            27..=28 => (32, 4, 1024),
            29..=30 => (32, 16, 1024),
            _ => (32, 64, 1024),
        };
        let (held, streamed) = (super::cost::knob("H", held as f64) as usize, super::cost::knob("S", streamed as f64) as usize);
        if self.n().is_multiple_of(2) { [held, streamed, columns, columns] } else { [streamed, held, columns, columns] }
    }

    fn blocks(&self, band: &Band) -> [usize; 3] {
        let sizes = self.block_sizes();
        std::array::from_fn(|i| band.reach[i].div_ceil(sizes[i + 1]))
    }

    /// The number of units.
    pub fn len(&self) -> usize {
        self.units
    }

    /// The unit at this place in the order of (black, blocks).
    pub fn unit(&self, index: usize) -> Unit {
        let band = self.band(index);
        let (offset, [_, ce, co]) = (index - band.first_unit, self.blocks(band));
        Unit { black: band.black, blocks: [band.re, offset / co / ce, offset / co % ce, offset % co] }
    }

    /// The place of the unit, if the board has it.
    pub fn index(&self, unit: Unit) -> Option<usize> {
        let [re, rest @ ..] = unit.blocks;
        let band = &self.bands[self.bands.binary_search_by_key(&(unit.black, re), |band| (band.black, band.re)).ok()?];
        let mut digits = rest.into_iter().zip(self.blocks(band));
        Some(band.first_unit + digits.try_fold(0, |offset, (at, blocks)| (at < blocks).then(|| offset * blocks + at))?)
    }

    fn band(&self, index: usize) -> &Band {
        &self.bands[self.bands.partition_point(|band| band.first_unit <= index) - 1]
    }

    /// The unit's sets for Re, Ro, Ce and Co.
    fn sets(&self, index: usize) -> [&[Set]; 4] {
        let (unit, band) = (self.unit(index), self.band(index));
        let layer = &self.layers[unit.black / 2];
        let [ro, ce, co] = band.reach;
        let (lists, sizes) = ([&layer.re[..], &layer.ro[..ro], &layer.ce[..ce], &layer.co[..co]], self.block_sizes());
        std::array::from_fn(|i| &lists[i][unit.blocks[i] * sizes[i]..lists[i].len().min((unit.blocks[i] + 1) * sizes[i])])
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
        let [re, ro, ce, co] = self.sets(index).map(|sets| sets.len() as u64);
        self.cells(index) + 256 * (re + ro) * (ce + co)
    }
}
