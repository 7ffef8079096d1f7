//! How much memory a worker may use, and for what.

use super::items::Items;
use super::layer::width;
use super::part::most_on_a_colour;
use super::plan::Plan;
use super::strip::PLACEMENT_BYTES;
use crate::{Error, Result};

const MIB: usize = 1 << 20;

/// The sieve holds each q several times over.
const QUEUED_BYTES: usize = 5 * Items::BYTES_EACH;

/// A worker's share of memory.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Bytes for a part's records and weights.
    pub(super) part_bytes: usize,
    /// The most q to sieve at once.
    pub(super) items: usize,
}

impl Budget {
    const DEFAULT: usize = 1024 * MIB;

    /// Shares `memory` among the threads, or refuses if it is too little.
    pub fn new(plan: &Plan, threads: usize, memory: Option<u64>) -> Result<Self> {
        let (shared, fixed) = (shared_bytes(plan), fixed_bytes(plan.n()));
        let least = 2 * fixed;
        let bytes = match memory.map(|total| usize::try_from(total).unwrap_or(usize::MAX)) {
            None => Self::DEFAULT.saturating_sub(shared / threads).max(least),
            Some(total) if total.saturating_sub(shared) / threads >= least => {
                ((total - shared) / threads).min(4 * Self::DEFAULT)
            }
            Some(_) => {
                let (n, each, needed) = (plan.n(), least.div_ceil(MIB), (shared + threads * least).div_ceil(MIB));
                return Err(Error::Limit(format!(
                    "too little memory: N={n} needs {needed} MiB with threads={threads}, at {each} MiB a thread"
                )));
            }
        };
        let spare = bytes - fixed;
        Ok(Self { part_bytes: spare / 10 * 7, items: spare / 4 / QUEUED_BYTES })
    }

    /// About the most that a count needs in all, if its largest part takes `part_bytes`.
    pub fn total(&self, plan: &Plan, threads: usize, part_bytes: usize) -> u64 {
        let (parts, queue) = (self.part_bytes.min(part_bytes / 2 * 3), (self.items * QUEUED_BYTES).min(part_bytes));
        (shared_bytes(plan) + threads * (fixed_bytes(plan.n()) + parts + queue)) as u64
    }
}

/// What the program needs whatever its threads: its code, the order of the units, and a journal's values.
fn shared_bytes(plan: &Plan) -> usize {
    8 * MIB + 40 * plan.len()
}

/// The tables, the cells, and room for the halves of the most crowded strip.
fn fixed_bytes(n: usize) -> usize {
    let queens = most_on_a_colour(n).div_ceil(2);
    let arrangements = |rows: usize| (0..rows).map(|row| width(n, 0).saturating_sub(row)).product::<usize>();
    6 * MIB + (arrangements(queens / 2) + arrangements(queens.div_ceil(2))) * PLACEMENT_BYTES
}
