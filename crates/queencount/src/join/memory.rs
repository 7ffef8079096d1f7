//! How much memory a worker may use, and for what.

use super::bundles::Bundles;
use super::hits::MAX_CELLS;
use super::items::Items;
use super::layer::width;
use super::matrix::CELL_BYTES;
use super::part::most_on_a_colour;
use super::plan::Plan;
use super::strip::PLACEMENT_BYTES;
use crate::{Error, Result};

const MIB: usize = 1 << 20;

/// For each q in the queue: its item, its place in a bundle, half a kept p and a quarter of a q in stock.
const QUEUED_BYTES: usize = Items::BYTES_EACH + Bundles::BYTES_EACH + PLACEMENT_BYTES / 2 + 2;

/// A worker's share of memory.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Bytes for a part's matrices, and one sheet's records and cells.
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
        Ok(Self { part_bytes: spare / 100 * 78, items: spare / 100 * 17 / QUEUED_BYTES })
    }

    /// The matrices' share. A sheet has whatever they leave.
    pub(super) fn matrix_bytes(&self) -> usize {
        (self.part_bytes / 2).clamp(1, CELL_BYTES * MAX_CELLS)
    }

    /// About the most that a count needs in all, if its largest part takes `part_bytes`.
    pub fn total(&self, plan: &Plan, threads: usize, part_bytes: usize) -> u64 {
        let (parts, queue) = (self.part_bytes.min(part_bytes / 2 * 3), (self.items * QUEUED_BYTES).min(part_bytes));
        (shared_bytes(plan) + threads * (fixed_bytes(plan.n()) + parts + queue)) as u64
    }
}

/// What a worker's buffers take. They stay as large as they have ever been, until that would pass the budget.
pub(crate) struct Holdings {
    budget: Budget,
    /// Each matrix, and the product.
    matrices: [usize; 3],
    /// The records, and the cells.
    sheet: [usize; 2],
    pub peak: usize,
}

#[derive(PartialEq)]
pub(super) enum Room {
    AsItIs,
    /// The buffers in question must be let go first.
    AfterRelease,
}

impl Holdings {
    pub(super) fn new(budget: Budget) -> Self {
        Self { budget, matrices: [0; 3], sheet: [0; 2], peak: 0 }
    }

    /// Much more than they need is not kept, because the sheets would have that much less.
    pub(super) fn take_matrices(&mut self, needs: [usize; 3]) -> Room {
        let most = self.budget.matrix_bytes();
        grow(&mut self.matrices, needs, (needs.iter().sum::<usize>() / 4 * 5).clamp(most / 2, most))
    }

    pub(super) fn sheet_limit(&self) -> usize {
        self.budget.part_bytes.saturating_sub(self.matrices.iter().sum()).max(1)
    }

    pub(super) fn take_sheet(&mut self, needs: [usize; 2]) -> Room {
        let limit = self.sheet_limit();
        let room = grow(&mut self.sheet, needs, limit);
        self.peak = self.peak.max(self.matrices.iter().chain(&self.sheet).sum());
        room
    }
}

fn grow<const N: usize>(held: &mut [usize; N], needs: [usize; N], limit: usize) -> Room {
    *held = std::array::from_fn(|i| held[i].max(needs[i]));
    if held.iter().sum::<usize>() <= limit || *held == needs {
        return Room::AsItIs;
    }
    *held = needs;
    Room::AfterRelease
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
