//! Cuts a board's count into independent units.
//!
//! A unit is one block each of a layer's lists for Re, Ro, Ce and Co. Which units there are, and in which
//! order, is part of the journal format (`docs/journal.md`): it depends on the board alone, and must not change.

use super::layer::{Layer, Set, classes, width};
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
    /// How many classes of each list are within reach.
    reach: [usize; 4],
    first_unit: usize,
}

pub(crate) struct Plan {
    pub(super) board: Open,
    pub(super) weights: Weights,
    /// Whether lines can slide, which they can on an empty board.
    slides: bool,
    /// By layer: the lists for Re, Ro, Ce and Co.
    lists: Vec<[List; 4]>,
    bands: Vec<Band>,
    units: usize,
}

struct List {
    sets: Vec<Set>,
    /// Where each class starts, and then where the last one ends.
    starts: Vec<usize>,
    /// The most classes in a block.
    block_size: usize,
}

impl List {
    fn new(sets: Vec<Set>, block_size: usize) -> Self {
        let ends = classes(&sets).scan(0, |end, class| {
            *end += class.len();
            Some(*end)
        });
        Self { starts: std::iter::once(0).chain(ends).collect(), sets, block_size }
    }

    /// How many classes the first `sets` make.
    fn classes(&self, sets: usize) -> usize {
        self.starts.partition_point(|&start| start < sets)
    }

    fn blocks(&self, classes: usize) -> usize {
        classes.div_ceil(self.block_size)
    }

    /// One of the blocks that the first `classes` are cut into, as evenly as can be.
    fn block(&self, classes: usize, index: usize) -> &[Set] {
        let [start, end] = [index, index + 1].map(|cut| self.starts[cut * classes / self.blocks(classes)]);
        &self.sets[start..end]
    }
}

impl Plan {
    pub fn new(board: &Board) -> Result<Self> {
        let n = board.size();
        if n > MAX_JOIN {
            return Err(Error::Limit(format!("the join counts boards up to N={MAX_JOIN}, and this one has N={n}")));
        }
        let board = Open::whole(board);
        let (weights, slides) = (Weights::new(&board), board.free_squares().count() == n * n);
        let mut plan = Self { board, weights, slides, lists: Vec::new(), bands: Vec::new(), units: 0 };
        for a in n % 2..=width(n, 0) {
            let Layer { black, mut re, ro, mut ce, co } = Layer::new(&plan.board, a, slides);
            re.retain(|&re| plan.weights.leads_rows(black, re));
            ce.retain(|&ce| plan.weights.leads_columns(ce));
            let sizes = block_sizes(n, black, slides);
            plan.lists.push([(re, 0), (ro, 1), (ce, 2), (co, 3)].map(|(sets, i)| List::new(sets, sizes[i])));
            if plan.weights.counts_layer(black) && black.max(n - black) <= most_on_a_colour(n) {
                plan.add_bands(black);
            }
        }
        Ok(plan)
    }

    fn add_bands(&mut self, black: usize) {
        let lists = &self.lists[black / 2];
        let classes = lists[0].classes(lists[0].sets.len());
        for re in 0..lists[0].blocks(classes) {
            let block = lists[0].block(classes, re);
            let reach = |source: Source| {
                let list = &lists[source as usize];
                list.classes(self.weights.reach(black, source, block[block.len() - 1], &list.sets))
            };
            let reach = [classes, reach(Source::Ro), reach(Source::Ce), reach(Source::Co)];
            let units: usize = (1..4).map(|i| lists[i].blocks(reach[i])).product();
            if units > 0 {
                self.bands.push(Band { black, re, reach, first_unit: self.units });
                self.units += units;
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

    /// The number of units.
    pub fn len(&self) -> usize {
        self.units
    }

    /// The unit's black queens, and its sets for Re, Ro, Ce and Co. Units are numbered in the order of those five.
    fn sets(&self, unit: usize) -> (usize, [&[Set]; 4]) {
        let band = &self.bands[self.bands.partition_point(|band| band.first_unit <= unit) - 1];
        let (lists, offset) = (&self.lists[band.black / 2], unit - band.first_unit);
        let [ce, co] = [2, 3].map(|i| lists[i].blocks(band.reach[i]));
        let blocks = [band.re, offset / co / ce, offset / co % ce, offset % co];
        (band.black, std::array::from_fn(|i| lists[i].block(band.reach[i], blocks[i])))
    }

    pub(super) fn part(&self, unit: usize) -> Part {
        let (black, sets) = self.sets(unit);
        let [re, ro, ce, co] = sets.map(<[Set]>::to_vec);
        Part { n: self.n(), black, slides: self.slides, re, ro, ce, co }
    }

    /// The number of cells (Re, Ro, Ce, Co) in the unit.
    pub fn cells(&self, unit: usize) -> u64 {
        self.sets(unit).1.iter().map(|sets| sets.len() as u64).product()
    }

    /// A rough, positive measure of the unit's time, in cells of the balanced layer. It is no part of the format.
    pub fn work(&self, unit: usize) -> u64 {
        let (n, (black, sets)) = (self.n(), self.sets(unit));
        let lean = black.abs_diff(n - black) as f64 / 4.0;
        let growth = (1.0 + 0.12 * n.saturating_sub(18) as f64).powf(0.8 * lean + 0.2 * lean * lean);
        let [re, ro, ce, co] = sets.map(|sets| sets.len() as u64);
        ((self.cells(unit) + 64 * (re + ro) * (ce + co)) as f64 * growth) as u64
    }
}

/// The most classes in a block of Re, Ro, Ce and Co. A unit is long enough to pay for its set-up, short enough to lose
/// in a crash, and large enough to keep the journal small. Crowded layers cost more a cell, so they take fewer.
fn block_sizes(n: usize, black: usize, slides: bool) -> [usize; 4] {
    let lean = (black.abs_diff(n - black) / 4).min(3);
    let is_odd = n % 2 == 1;
    let (held, streamed, columns) = match (slides, n) {
        (true, ..=19) if is_odd => (8, 4, 32),
        (true, ..=16) => (4, 8, 32),
        (true, 18) => (2, 5, 32),
        (true, 20) => (3, 4, 32),
        (true, 21 | 23) => (6, 2, 32),
        (true, 22) => (3, 1, 32),
        (true, 24..=26) => (4, 1 + n % 2, [12, 12, 8, 4][lean]),
        (true, 27..=28) => ([4, 4, 3, 2][lean], 1 + n % 2, [10, 7, 4, 2][lean]),
        (true, 29..=30) => ([4, 4, 4, 3][lean], [2, 1, 1, 1][lean], [11, 8, 6, 4][lean]),
        (true, _) => ([4, 4, 4, 3][lean], 8, [11, 8, 6, 4][lean]),
        (false, ..=19) if is_odd => (128, 24, 1024),
        (false, ..=16) => (24, 128, 1024),
        (false, 18 | 20) => (32, 32, 1024),
        (false, 21 | 23) => (64, 16, 1024),
        (false, 22 | 24) => (32, 16, 1024),
        (false, 25..=26) => ([32, 32, 16, 4][lean], 8, 1024),
        (false, 27..=28) => ([32, 16, 4, 1][lean], 4, 1024),
        (false, 29..=30) => ([32, 8, 2, 1][lean], 32, 1024),
        (false, _) => ([32, 8, 2, 1][lean], 128, 1024),
    };
    if is_odd { [streamed, held, columns, columns] } else { [held, streamed, columns, columns] }
}
