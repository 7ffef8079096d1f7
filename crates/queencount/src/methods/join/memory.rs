//! How much memory a worker may use, and for what.

use super::placements::{PLACEMENT_BYTES, Sieved};
use super::tuning::MEMORY_SHARES;
use crate::methods::colours::lines::{line_count, most_on_a_colour};

const MIB: usize = 1 << 20;

/// For each q in the queue: itself, half a kept p and a quarter of a q in stock.
const QUEUED_BYTES: usize = Sieved::BYTES_EACH + PLACEMENT_BYTES / 2 + 2;

/// A worker's share of memory.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Bytes for a unit's matrices, and one pass's p and cells.
    pub(super) unit_bytes: usize,
    /// The most q to filter at once.
    pub(super) queued: usize,
}

impl Budget {
    /// What a thread takes unless it is told, and the most that it has a use for.
    pub const DEFAULT: usize = 1024 * MIB;
    const MOST: usize = Self::DEFAULT.saturating_mul(4);

    pub fn least(n: usize) -> usize {
        2 * fixed_bytes(n)
    }

    pub fn new(n: usize, bytes: usize) -> Self {
        let spare = bytes.clamp(Self::least(n), Self::MOST) - fixed_bytes(n);
        Self { unit_bytes: spare / 100 * MEMORY_SHARES[0], queued: spare / 100 * MEMORY_SHARES[1] / QUEUED_BYTES }
    }

    /// The matrices' share. A pass has whatever they leave.
    pub(super) fn matrix_bytes(&self) -> usize {
        (self.unit_bytes / 2).max(1)
    }
}

/// What a worker's buffers take. They stay as large as they have ever been, until that would pass the budget.
pub(super) struct Holdings {
    budget: Budget,
    /// Each matrix, and the product.
    matrices: [usize; 3],
    /// The p, and the cells.
    pass: [usize; 2],
    peak: usize,
}

#[derive(PartialEq)]
pub(super) enum Room {
    AsItIs,
    /// The buffers in question must be let go first.
    AfterRelease,
}

impl Holdings {
    pub(super) fn new(budget: Budget) -> Self {
        Self { budget, matrices: [0; 3], pass: [0; 2], peak: 0 }
    }

    /// Much more than they need is not kept, because the passes would have that much less.
    pub(super) fn take_matrices(&mut self, needs: [usize; 3]) -> Room {
        let most = self.budget.matrix_bytes();
        grow(&mut self.matrices, needs, (needs.iter().sum::<usize>() / 4 * 5).clamp(most / 2, most))
    }

    /// About the most that a count needs, if its largest unit is half as large again as any so far.
    pub fn likely_most(&self, n: usize) -> usize {
        let Budget { unit_bytes, queued } = self.budget;
        fixed_bytes(n) + unit_bytes.min(self.peak / 2 * 3) + (queued * QUEUED_BYTES).min(self.peak)
    }

    pub(super) fn pass_limit(&self) -> usize {
        self.budget.unit_bytes.saturating_sub(self.matrices.iter().sum()).max(1)
    }

    pub(super) fn take_pass(&mut self, needs: [usize; 2]) -> Room {
        let limit = self.pass_limit();
        let room = grow(&mut self.pass, needs, limit);
        self.peak = self.peak.max(self.matrices.iter().chain(&self.pass).sum());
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

/// The tables, the cells, and room for the halves of the most crowded quarter.
fn fixed_bytes(n: usize) -> usize {
    let queens = most_on_a_colour(n).div_ceil(2);
    let arrangements = |rows: usize| (0..rows).map(|row| line_count(n, 0).saturating_sub(row)).product::<usize>();
    6 * MIB + (arrangements(queens / 2) + arrangements(queens.div_ceil(2))) * PLACEMENT_BYTES
}
