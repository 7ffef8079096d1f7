//! Cuts a board's count into independent units.
//!
//! A unit is one block each of a layer's lists for Re, Ro, Ce and Co. Which units there are, and in which
//! order, is part of the journal format (`docs/journal.md`): it depends on the board alone, and must not change.

use super::layer::{Layer, Set, width};
use super::part::{Part, most_on_a_colour};
use super::weights::{Source, Weights};
use crate::board::{Board, Open};
use crate::{Error, Result};

/// The largest board for the join: a colour's diagonals must fit one word.
pub(crate) const MAX_JOIN: usize = 32;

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
            if plan.weights.counts_layer(layer.black) && layer.black.max(n - layer.black) <= most_on_a_colour(n) {
                plan.add_bands(&layer);
            }
            plan.layers.push(layer);
        }
        Ok(plan)
    }

    fn add_bands(&mut self, layer: &Layer) {
        for (re, block) in layer.re.chunks(self.block_sizes(layer.black)[0]).enumerate() {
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

    /// The share of the squares that are free.
    pub fn free_share(&self) -> f64 {
        self.board.free_squares().count() as f64 / (self.n() * self.n()).max(1) as f64
    }

    pub fn n(&self) -> usize {
        self.board.n
    }

    /// For Re, Ro, Ce and Co. A unit is long enough to pay for its set-up, short enough to lose in a crash, and large
    /// enough to keep the journal small. Crowded layers have larger strips, so they hold fewer.
    fn block_sizes(&self, black: usize) -> [usize; 4] {
        let n = self.n();
        let lean = (black.abs_diff(n - black) / 4).min(3);
        let (held, streamed) = match n {
            _ if n < 20 && n % 2 == 1 => (128, 24),
            ..=16 => (24, 128),
            18 => (32, 128),
            20 => (32, 32),
            21 | 23 => (64, 16),
            22 | 24 => (32, 16),
            25..=26 => ([32, 32, 16, 4][lean], 8),
            27..=28 => ([32, 16, 4, 1][lean], [4, 4, 8, 8][lean]),
            29..=30 => ([32, 8, 2, 1][lean], 32),
            _ => ([32, 8, 2, 1][lean], 128),
        };
        if n.is_multiple_of(2) { [held, streamed, 1024, 1024] } else { [streamed, held, 1024, 1024] }
    }

    fn blocks(&self, band: &Band) -> [usize; 3] {
        let sizes = self.block_sizes(band.black);
        std::array::from_fn(|i| band.reach[i].div_ceil(sizes[i + 1]))
    }

    /// The number of units.
    pub fn len(&self) -> usize {
        self.units
    }

    /// The unit's black queens, and its sets for Re, Ro, Ce and Co. Units are numbered in the order of those five.
    fn sets(&self, unit: usize) -> (usize, [&[Set]; 4]) {
        let band = &self.bands[self.bands.partition_point(|band| band.first_unit <= unit) - 1];
        let (offset, [_, ce, co]) = (unit - band.first_unit, self.blocks(band));
        let blocks = [band.re, offset / co / ce, offset / co % ce, offset % co];
        let (layer, [ro, ce, co]) = (&self.layers[band.black / 2], band.reach);
        let lists = [&layer.re[..], &layer.ro[..ro], &layer.ce[..ce], &layer.co[..co]];
        let sizes = self.block_sizes(band.black);
        (
            band.black,
            std::array::from_fn(|i| &lists[i][blocks[i] * sizes[i]..lists[i].len().min((blocks[i] + 1) * sizes[i])]),
        )
    }

    pub(super) fn part(&self, unit: usize) -> Part {
        let (black, sets) = self.sets(unit);
        let [re, ro, ce, co] = sets.map(<[Set]>::to_vec);
        Part { n: self.n(), black, re, ro, ce, co }
    }

    /// The number of cells (Re, Ro, Ce, Co) in the unit.
    pub fn cells(&self, unit: usize) -> u64 {
        self.sets(unit).1.iter().map(|sets| sets.len() as u64).product()
    }

    /// A rough, positive measure of the unit's time, in cells of the balanced layer. It is no part of the format.
    pub fn work(&self, unit: usize) -> u64 {
        let (n, (black, sets)) = (self.n(), self.sets(unit));
        let lean = black.abs_diff(n - black) as f64 / 4.0;
        let growth = (1.0 + 0.12 * n.saturating_sub(18) as f64).powf(lean);
        let [re, ro, ce, co] = sets.map(|sets| sets.len() as u64);
        ((self.cells(unit) + 64 * (re + ro) * (ce + co)) as f64 * growth) as u64
    }
}
