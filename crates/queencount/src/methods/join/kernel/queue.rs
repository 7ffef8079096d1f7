//! Makes the q of each batch, and holds them until the filter takes them.

use std::ops::Range;

use super::batch::Batch;
use crate::base::error::Result;
use crate::methods::join::layout::OCTET;
use crate::methods::join::pass::{Octet, Pass};
use crate::methods::join::placements::{Maker, Scratch, Sieved};
use crate::run::Stop;
use crate::run::buffer::Buffer;
use crate::simd::JoinVector;

/// The filter holds each q about this many times over.
const COPIES: usize = 4;

pub(in crate::methods::join) struct Queue {
    queued: Sieved,
    /// The budget, in placements.
    pub room: usize,
    pub scratch: Scratch,
    /// The groups on the first sets of rows. Batches mix rows, and starting a maker for each costs much on small boards.
    stock: Buffer<u64>,
    /// By the places of its rows and columns: where a group is in the stock.
    spans: Vec<Vec<Range<u32>>>,
}

impl Queue {
    pub fn new(room: usize) -> Self {
        Self {
            queued: Sieved::default(),
            room,
            scratch: Scratch::default(),
            stock: Buffer::default(),
            spans: Vec::new(),
        }
    }

    /// Gets ready for a pass.
    pub fn restock<V: JoinVector>(&mut self, pass: &Pass, stop: &Stop) -> Result<()> {
        let q = &pass.colour.q;
        self.stock.clear();
        self.spans = vec![Vec::new(); q.rows.len()];
        for octets in pass.octets.chunk_by(|a, b| a.rows == b.rows) {
            let rows = octets[0].rows;
            let (mut maker, mut spans) = (Maker::new(q, q.rows[rows], &mut self.scratch), vec![0..0; q.columns.len()]);
            for (_, columns) in octets.iter().flat_map(|octet| pass.q_columns(rows, octet.columns)) {
                stop.check()?;
                let group = maker.diagonals::<V>(q.columns[columns]);
                if self.stock.len() + group.len() > self.room / 4 {
                    return Ok(());
                }
                spans[columns] = self.stock.len() as u32..(self.stock.len() + group.len()) as u32;
                self.stock.extend(group)?;
            }
            self.spans[rows] = spans;
        }
        Ok(())
    }

    /// Queues the batch's q, and flushes them when it is full and at the end.
    pub fn run<V: JoinVector>(
        &mut self,
        pass: &Pass,
        batch: &Batch,
        flush: &mut dyn FnMut(&Sieved) -> Result<()>,
    ) -> Result<()> {
        let (q, mut firsts, most) =
            (&pass.colour.q, (0..).step_by(OCTET), self.room.div_ceil(COPIES).min(Sieved::MOST));
        self.queued.clear();
        for octets in batch.octets.chunk_by(|a, b| a.rows == b.rows) {
            let (rows, spans) = (octets[0].rows, &self.spans[octets[0].rows]);
            let mut maker = if spans.is_empty() { Some(Maker::new(q, q.rows[rows], &mut self.scratch)) } else { None };
            for (&Octet { columns, .. }, first) in octets.iter().zip(&mut firsts) {
                for (index, columns) in pass.q_columns(rows, columns) {
                    let group = match &mut maker {
                        Some(maker) => maker.diagonals::<V>(q.columns[columns]),
                        None => &self.stock[spans[columns].start as usize..spans[columns].end as usize],
                    };
                    for some in group.chunks(most) {
                        if self.queued.len() + some.len() > most {
                            flush(&self.queued)?;
                            self.queued.clear();
                        }
                        self.queued.extend(first + index, some);
                    }
                }
            }
        }
        flush(&self.queued)
    }
}
