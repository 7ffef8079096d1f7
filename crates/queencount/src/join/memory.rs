//! How much memory a worker may use, and for what.

use super::items::Items;
use super::layer::width;
use super::part::most_on_a_colour;
use super::strip::PLACEMENT_BYTES;
use crate::{Error, Result};

const MIB: usize = 1 << 20;

/// A worker's share of memory.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Bytes for a part's records and weights.
    pub(super) part_bytes: usize,
    /// The most q to sieve at once.
    pub(super) items: usize,
}

impl Budget {
    const DEFAULT: usize = 1000 * MIB;
    /// What the program needs whatever its threads: its code, the plan and a journal's totals.
    const SHARED: usize = 8 * MIB;

    /// Shares `memory` among the threads, or refuses if it is too little.
    pub fn new(n: usize, threads: usize, memory: Option<u64>) -> Result<Self> {
        let fixed = fixed_bytes(n);
        let least = 2 * fixed;
        let bytes = match memory.map(|total| usize::try_from(total).unwrap_or(usize::MAX)) {
            None => Self::DEFAULT.max(least),
            Some(total) if total.saturating_sub(Self::SHARED) / threads >= least => {
                ((total - Self::SHARED) / threads).min(4 * Self::DEFAULT)
            }
            Some(total) => {
                let needed = (Self::SHARED + threads * least).div_ceil(MIB);
                return Err(Error::Limit(format!(
                    "{total} bytes of memory are too few: N={n} needs {needed} MiB on {threads} thread(s), {} MiB of it \
                     for each",
                    least.div_ceil(MIB)
                )));
            }
        };
        // Buffers keep some slack, and the sieve holds the q several times over.
        let spare = bytes - fixed;
        Ok(Self { part_bytes: spare / 5 * 3, items: spare / 5 / (4 * Items::BYTES_EACH) })
    }

    /// The most that a count needs in all, if its largest part takes `part_bytes`.
    pub fn total(&self, n: usize, threads: usize, part_bytes: usize) -> u64 {
        let queue = (self.items * 4 * Items::BYTES_EACH).min(part_bytes);
        (Self::SHARED + threads * (fixed_bytes(n) + part_bytes / 4 * 5 + queue)) as u64
    }
}

/// The tables, the cells, and room for the halves of the most crowded strip.
fn fixed_bytes(n: usize) -> usize {
    let queens = most_on_a_colour(n).div_ceil(2);
    let arrangements = |rows: usize| (0..rows).map(|row| width(n, 0).saturating_sub(row)).product::<usize>();
    6 * MIB + (arrangements(queens / 2) + arrangements(queens.div_ceil(2))) * PLACEMENT_BYTES
}
