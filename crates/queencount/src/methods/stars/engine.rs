//! The seam between the count of a unit and what makes its passes: a processor, or a device.

use std::ops::Range;

use super::colour::{Cell, Slab};
use crate::base::error::Result;
use crate::methods::stars::plan::Job;

/// It holds one job's counts at a time. A colour is 0 for black, and 1 for white.
pub(super) trait Engine {
    /// Only a whole job keeps a device busy, so an estimate cannot time its single passes.
    fn is_device(&self) -> bool;

    /// How many Co it has memory for, beside so many Ce.
    fn co_at_once(&self, ce: usize) -> usize;

    /// Makes some of a colour's [`passes`](super::colour::Colour::passes).
    fn count(&mut self, slab: &Slab, job: Job, colour: usize, passes: &[(usize, usize)]) -> Result<()>;

    /// Makes room for the job's counts.
    fn prepare(&mut self, slab: &Slab, job: Job) -> Result<()>;

    /// Lets a colour's first places be counted again.
    fn reset(&mut self, colour: usize, places: usize) -> Result<()>;

    /// The sum of weight * B * W over the cells whose Co have these indices.
    fn multiply(&mut self, slab: &Slab, job: Job, odds: Range<usize>) -> Result<u128>;

    /// One cell's count.
    fn get(&self, slab: &Slab, job: Job, colour: usize, cell: Cell) -> Result<u64>;

    /// A colour's counts by [`index`](super::colour::Colour::index). Those past 16 bits stop at `u16::MAX`.
    fn counts(&self, slab: &Slab, job: Job, colour: usize) -> Result<Vec<u16>>;

    /// The most memory that it has needed.
    fn bytes(&self) -> usize;
}
