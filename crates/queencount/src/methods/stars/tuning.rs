//! Every fitted constant of stars. They change its speed, never a result.
//!
//! Masked stores, more prefetching, and AVX-512 without its byte popcount are within 2%, or slower.

use crate::methods::formula::Formula;
use crate::methods::stars::plan::{Class, StarsPlan};

/// The nodes that the search takes from a row's stack at a time. Longer rounds gain nothing.
pub(super) const ROUND: usize = 256;

/// The steps of the product for a full bin. Its safe squares must fit the first cache.
pub(super) const BIN_STEPS: usize = 14;

/// The pairs in a full bin, for a vector of so many segments.
pub(super) const fn bin_pairs(segments: usize) -> usize {
    BIN_STEPS * 8 * segments
}

/// Full bins wait until they are this many, as extending one pushes the open ones out of the first cache.
pub(super) const WAITING: usize = 32;

/// What is fetched ahead: the cache's lines of the next bin to drain, and the Ce whose counts are to be multiplied.
pub(super) const LINES_AHEAD: usize = 4;
pub(super) const CE_AHEAD: usize = 2;

/// The choices of columns that share the loads of one. Four are a little slower.
pub(super) const FAN: usize = 3;

/// The most copies of a small star in a vector.
pub(super) const MOST_COPIES: usize = 4;

/// A shape with more frames than this has several windows.
pub(super) const MOST_FRAMES: usize = 9;

/// The most placements of q that are searched from at once.
pub(super) const MOST_Q: usize = 1 << 15;

/// The most columns that are left to the search, and so that bins differ in.
pub(super) const MOST_UNSETTLED: usize = 14;

/// How many are left, for a core of so many rows. Large cores have too few pairs to repay settling.
pub(super) fn unsettled_columns(core: usize) -> usize {
    if core <= 7 { 11 } else { MOST_UNSETTLED }
}

/// Up to this size an estimate times whole jobs. A pass is so short there that, alone and on cold caches, it would
/// overstate the count's time by about a quarter. Above it, whole jobs would make too small a sample.
pub(super) const WHOLE_JOBS_UP_TO: usize = 25;

/// A rough, positive measure of the time of each of the class's units, in cells.
pub(crate) fn work(plan: &StarsPlan, class: &Class) -> f64 {
    let lean = class.black.abs_diff(plan.n() - class.black) / 4;
    let growth = [1.0, 1.6, 1.7, 2.0][lean.min(3)];
    growth * plan.cells(class) as f64 / class.units.len() as f64
}

/// Stars take nothing from the symmetry of a board that is not empty. On an empty one they overtake the join at N=24.
pub(super) const COST: Formula = Formula {
    set_up: 2e-3,
    at_18: 7.6,
    growth: [1.262, 0.018],
    given: 0.167,
    thinning: 0.116,
    symmetry: 0.0,
    empty: 0.28,
    few_cells: 0.65,
};

/// Those of an OpenCL device. They were fitted on an H100.
pub(super) mod device {
    /// The columns that are not settled. More would need fewer starts, but more trays than local memory holds.
    pub const OPEN_COLUMNS: usize = 11;
    pub const MOST_SETTLED: usize = crate::methods::colours::lines::MAX_LINES - OPEN_COLUMNS;
    /// The pairs in a full page. Their safe squares must fit local memory. On an H100, 256 and 1,024 are no faster.
    pub const PAGE: usize = 512;

    /// The placements of q that are made at once, unless one group alone has more; and the most in a stint.
    pub const MOST_Q: usize = 8 << 20;
    pub const STINT_Q: usize = 1 << 15;

    /// The work-items in a group that makes q or choices, and in one that settles; and the most in any.
    pub const Q_ITEMS: usize = 64;
    pub const SETTLE_ITEMS: usize = 256;
    pub const MOST_ITEMS: usize = 256;

    /// The most local memory that a group takes to find pairs.
    pub const FIND_BYTES: usize = 48 << 10;
    /// The steps of the search between two emptyings of the trays. With more, the busiest trays stand full.
    pub const STEPS: usize = 8;

    /// The work-items that a trial tries, and the least time that it gives each.
    pub const ITEMS: [usize; 4] = [64, 96, 128, MOST_ITEMS];
    pub const TRIAL_SECONDS: f64 = 0.02;

    /// A batch has at most so many jobs, and so many bytes of one colour's counts. Larger jobs keep a card busy alone.
    pub const BATCH_JOBS: usize = 64;
    pub const BATCH_BYTES: usize = 512 << 20;

    /// What divides the device's memory to give the most for one colour's counts; for the q; and for the starts and the
    /// pages. The rest is for the tables.
    pub const COUNTS_SHARE: usize = 8;
    pub const Q_SHARE: usize = 16;
    pub const MEMORY_SHARES: [usize; 2] = [8, 4];
    /// The bytes for the starts and for the pages: at first, and at most.
    pub const FIRST_ROOM: usize = 1 << 20;
    pub const MOST_ROOM: [u64; 2] = [4 << 30, 8 << 30];

    /// A full lot's launches take this long, and a misjudged one should still end within a second.
    pub const LAUNCH_SECONDS: f64 = 0.15;
    /// The q in the first lot, and how full the later ones are meant to be.
    pub const FIRST_LOT_Q: f64 = 512.0;
    pub const WANTED_LOAD: f64 = 0.75;
    /// A q's load falls to no less than this share of the last.
    pub const LOAD_DECAY: f64 = 0.7;
}
