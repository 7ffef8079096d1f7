//! The join's units. Each of a layer's four lists is cut into ranges of classes, and a unit is one range of each.
//!
//! Journals depend on all of this folder, so nothing here may be tuned. `docs/units.md` says the same in words.

mod classes;
mod unit;
mod weights;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

pub(crate) use classes::{Set, classes, lists};
pub(crate) use unit::Unit;
pub(crate) use weights::{Ties, Weights};

use crate::base::bits::spans;
use crate::base::error::Result;
use crate::board::Open;
use crate::methods::colours::Cells;
use crate::methods::colours::lines::{Role, layers};

pub(crate) struct JoinPlan {
    pub board: Open,
    pub weights: Weights,
    slides: bool,
    layers: Vec<Layer>,
    runs: Vec<Run>,
    units: usize,
}

struct Layer {
    black: usize,
    lists: [List; 4],
}

/// The units that share a layer and a range of Re.
struct Run {
    layer: usize,
    re: usize,
    /// How many classes of each list can have weight beside that range.
    bounds: [usize; 4],
    first_unit: usize,
}

struct List {
    sets: Vec<Set>,
    /// Where each class starts, and then where the last one ends.
    starts: Vec<usize>,
    /// The most classes in a range.
    limit: usize,
}

impl List {
    fn new(sets: Vec<Set>, limit: usize) -> Self {
        let starts = spans(classes(&sets).map(<[Set]>::len)).map(|class| class.start).chain([sets.len()]).collect();
        Self { sets, starts, limit }
    }

    /// How many classes the first `sets` make.
    fn classes(&self, sets: usize) -> usize {
        self.starts.partition_point(|&start| start < sets)
    }

    fn ranges(&self, classes: usize) -> usize {
        classes.div_ceil(self.limit)
    }

    /// One of the ranges that the first `classes` are cut into, as evenly as can be.
    fn range(&self, classes: usize, index: usize) -> &[Set] {
        let [start, end] = [index, index + 1].map(|cut| self.starts[cut * classes / self.ranges(classes)]);
        &self.sets[start..end]
    }
}

impl JoinPlan {
    pub fn new(board: Open) -> Self {
        let (n, slides) = (board.n, board.is_empty());
        Self::with_limits(board, |black| range_limits(n, black, slides))
    }

    /// `limits` gives the most classes in each range of a layer. Journals know only the limits of `new`.
    pub fn with_limits(board: Open, limits: impl Fn(usize) -> [usize; 4]) -> Self {
        let (n, weights, slides) = (board.n, Weights::new(&board), board.is_empty());
        let mut plan = Self { board, weights, slides, layers: Vec::new(), runs: Vec::new(), units: 0 };
        for black in layers(n) {
            if plan.weights.counts_layer(black) {
                plan.add_layer(black, lists(&plan.board, black, slides), limits(black));
            }
        }
        plan
    }

    /// For just these cells, each of which counts once.
    pub fn of_cells(cells: &Cells) -> Self {
        let (board, n) = (Open::clone(&cells.board), cells.board.n);
        let weights = Weights::without_symmetry(n);
        let mut plan = Self { board, weights, slides: false, layers: Vec::new(), runs: Vec::new(), units: 0 };
        let sets = Role::ALL.map(|role| classes::of_one_set_each(n, role.parity(), &cells.lists[role as usize]));
        plan.add_layer(cells.black, sets, range_limits(n, cells.black, false));
        plan
    }

    fn add_layer(&mut self, black: usize, mut sets: [Vec<Set>; 4], limits: [usize; 4]) {
        sets[Role::Re as usize].retain(|&re| self.weights.leads_rows(black, re));
        sets[Role::Ce as usize].retain(|&ce| self.weights.leads_columns(ce));
        let lists: [List; 4] = std::array::from_fn(|i| List::new(std::mem::take(&mut sets[i]), limits[i]));
        let classes = lists[0].classes(lists[0].sets.len());
        for re in 0..lists[0].ranges(classes) {
            let range = lists[0].range(classes, re);
            let bound = |role: Role| {
                let list = &lists[role as usize];
                list.classes(self.weights.within_bound(black, role, range[range.len() - 1], &list.sets))
            };
            let bounds = [classes, bound(Role::Ro), bound(Role::Ce), bound(Role::Co)];
            let units: usize = (1..4).map(|i| lists[i].ranges(bounds[i])).product();
            if units > 0 {
                self.runs.push(Run { layer: self.layers.len(), re, bounds, first_unit: self.units });
                self.units += units;
            }
        }
        self.layers.push(Layer { black, lists });
    }

    pub fn n(&self) -> usize {
        self.board.n
    }

    /// The number of units.
    pub fn len(&self) -> usize {
        self.units
    }

    /// The unit's black queens, and its sets by role. Units are numbered in the order of those five.
    pub fn sets(&self, unit: usize) -> (usize, [&[Set]; 4]) {
        let run = &self.runs[self.runs.partition_point(|run| run.first_unit <= unit) - 1];
        let (Layer { black, lists }, offset) = (&self.layers[run.layer], unit - run.first_unit);
        let [ce, co] = [2, 3].map(|i| lists[i].ranges(run.bounds[i]));
        let ranges = [run.re, offset / co / ce, offset / co % ce, offset % co];
        (*black, std::array::from_fn(|i| lists[i].range(run.bounds[i], ranges[i])))
    }

    pub fn unit(&self, unit: usize) -> Unit {
        let (black, sets) = self.sets(unit);
        // For odd N, the odd rows have the fewer placements. For even N, Re bounds the other sets, so it wastes the least.
        Unit { n: self.n(), black, slides: self.slides, held_parity: self.n() % 2, lists: sets.map(<[Set]>::to_vec) }
    }

    /// Each run's units, its black queens, and for each role its sets and the ranges that they make.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, usize, [(usize, usize); 4])> {
        self.runs.iter().map(|run| {
            let Layer { black, lists } = &self.layers[run.layer];
            let mut sizes = std::array::from_fn(|i| (lists[i].starts[run.bounds[i]], lists[i].ranges(run.bounds[i])));
            sizes[0] = (lists[0].range(run.bounds[0], run.re).len(), 1);
            (run.first_unit..run.first_unit + sizes.iter().map(|size| size.1).product::<usize>(), *black, sizes)
        })
    }

    /// Gives `take` each unit and its shard. From the last unit to the first, each goes to the shard that has the fewest
    /// cells so far, the lowest of equals.
    pub fn deal_by_cells(&self, shards: u32, mut take: impl FnMut(usize, u32) -> Result<()>) -> Result<()> {
        let mut loads: BinaryHeap<_> = (1..=shards).take(self.len()).map(|index| Reverse((0u64, index))).collect();
        for unit in (0..self.len()).rev() {
            let Some(mut lightest) = loads.peek_mut() else { break };
            lightest.0.0 += self.sets(unit).1.iter().map(|sets| sets.len() as u64).product::<u64>();
            take(unit, lightest.0.1)?;
        }
        Ok(())
    }
}

/// The most classes in a range of Re, Ro, Ce and Co. A unit is long enough to pay for its set-up, short enough to lose
/// in a crash, and large enough to keep the journal small. Crowded layers cost more a cell, so they take fewer.
fn range_limits(n: usize, black: usize, slides: bool) -> [usize; 4] {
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
