//! The seam between the count of a unit and what makes its passes: a processor, or a device.

use std::ops::Range;

use super::colour::{Cell, Pass, Slab};
use crate::base::error::Result;
use crate::methods::stars::plan::Job;

/// It holds the counts of one *batch* of jobs at a time. A colour is 0 for black, and 1 for white.
pub(super) trait Engine {
    /// Only a whole batch keeps a device busy, so an estimate cannot time its single passes.
    fn is_device(&self) -> bool;

    /// How many Co it has memory for, beside so many Ce.
    fn co_at_once(&self, ce: usize) -> usize;

    /// The most jobs in a batch.
    fn jobs_at_once(&self, slab: &Slab) -> usize;

    /// Makes room for the batch's counts.
    fn prepare(&mut self, slab: &Slab, batch: &[Job]) -> Result<()>;

    /// Makes some of a colour's [`passes`](super::colour::Colour::passes). Each replaces the counts in its own places.
    fn count(&mut self, slab: &Slab, batch: &[Job], colour: usize, passes: &[Pass]) -> Result<()>;

    /// For each job, the sum of weight * B * W over the cells whose Co have these indices.
    fn multiply(&mut self, slab: &Slab, batch: &[Job], odds: Range<usize>) -> Result<Vec<u128>>;

    /// One cell's count.
    fn get(&self, slab: &Slab, batch: &[Job], colour: usize, cell: Cell) -> Result<u64>;

    /// The counts in some of a colour's places, with all the seats in a row. Those past 16 bits stop at `u16::MAX`.
    fn counts(&self, colour: usize, places: Range<usize>) -> Result<Vec<u16>>;

    /// The most memory that it has needed.
    fn bytes(&self) -> usize;
}

impl dyn Engine + '_ {
    /// For each job, the sum of weight * B * W over its cells in the slab. Black's passes make B, and white's make W.
    pub fn values(&mut self, slab: &Slab, batch: &[Job]) -> Result<Vec<u128>> {
        self.prepare(slab, batch)?;
        for (index, colour) in slab.colours.iter().enumerate() {
            self.count(slab, batch, index, &colour.passes(batch))?;
        }
        self.multiply(slab, batch, 0..slab.co.len())
    }

    /// The same for the twins of the first jobs that it holds, which share some of their jobs' counts.
    pub fn twin_values(&mut self, slab: &Slab, twins: &[Job]) -> Result<Vec<u128>> {
        for (index, colour) in slab.colours.iter().enumerate() {
            let passes = colour.twin_passes(twins);
            if !passes.is_empty() {
                self.count(slab, twins, index, &passes)?;
            }
        }
        self.multiply(slab, twins, 0..slab.co.len())
    }
}
