//! The kernel: a table gives the q that each queen of a p leaves alone, and a popcount counts them.
//!
//! A p is encoded as its group, `set of rows * sets of columns + set of columns`, and then each queen's offset in the
//! table. Tables of two rows or three are slower, because a leaf would use each of their entries only once or twice.
//!
//! Listing the pairs that survive, for sparse leaves, earns at most a tenth on empty boards to N=23. Carry-save adders earn
//! less, and only if each group is padded to 24 q. Planes of diagonals in place of the table are 13 to 70% slower.

mod batch;
mod cells;
mod queue;
mod sweep;
mod table;

pub(super) use batch::Batch;
pub(super) use cells::{MAX_GROUPS, row_len};
pub(super) use queue::Queue;

use super::filter::{Filter, Leaf, Origin, Vacancies};
use super::matrix::Matrix;
use super::placements::{Group, MAX_QUEENS, Quarter, Sieved};
use crate::base::bits::ones;
use crate::base::error::Result;
use crate::simd::{JoinVector, enter, unrolled};

pub(super) struct Kernel {
    sweeper: sweep::Sweeper,
    /// The filter's working storage.
    lists: Vec<Sieved>,
}

/// The words of an encoded p. A placement with no queens gets one, on a square that attacks nothing.
pub(super) fn stride(quarter: &Quarter) -> usize {
    1 + quarter.queens.max(1)
}

/// The memory of the cells for a quarter of p.
pub(super) fn bytes<V: JoinVector>(quarter: &Quarter) -> usize {
    (size_of::<u8>() + size_of::<u32>()) * quarter.groups() * row_len::<V>()
}

/// Encodes a group of p into its buckets.
pub(super) fn write<V: JoinVector>(quarter: &Quarter, origin: Origin, group: Group, mut vacancies: Vacancies) {
    let mut firsts = [table::offset::<V>(table::NO_SQUARE); MAX_QUEENS];
    ones(quarter.rows[origin.rows])
        .zip(&mut firsts)
        .for_each(|(row, first)| *first = table::offset::<V>(row * quarter.width));
    let number = u16::try_from(origin.rows * quarter.columns.len() + origin.columns).expect("the pass was cut to fit");
    unrolled!(stride(quarter), [2 3 4 5 6 7 8 9 10 11 12 13], STRIDE => enter!(V, {
        for (&diagonals, &columns) in group.diagonals.iter().zip(group.columns) {
            let offset = |queen: usize| firsts[queen] + table::offset::<V>((columns >> (4 * queen) & 15) as usize);
            vacancies.put::<STRIDE>(diagonals, std::array::from_fn(|i| if i == 0 { number } else { offset(i - 1) }));
        }
    }));
}

impl Kernel {
    pub fn new() -> Result<Self> {
        Ok(Self { sweeper: sweep::Sweeper::new()?, lists: Vec::new() })
    }

    /// Sets the batch's cells in the matrix.
    pub fn count<V: JoinVector>(
        &mut self,
        filter: &Filter,
        batch: &Batch,
        queue: &mut Queue,
        matrix: &mut Matrix,
    ) -> Result<()> {
        let (Self { sweeper, lists }, pass) = (self, filter.pass);
        let recipes = table::recipes::<V>(&pass.colour.p);
        sweeper.cells.prepare::<V>(pass.colour.p.groups());
        let sweep = &mut |leaf: Leaf| enter!(V, sweeper.count::<V>(leaf, &recipes));
        queue.run::<V>(pass, batch, &mut |q| filter.run::<V>(batch.panels, q, lists, sweep))?;
        sweeper.cells.check()?;
        enter!(V, sweeper.cells.drain::<V>(pass, batch, matrix));
        Ok(())
    }
}
