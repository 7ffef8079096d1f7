//! Makes the q of each round, and holds them until the sieve takes them.

use std::ops::Range;

use super::cost::Kernel;
use super::items::Items;
use super::rounds::Round;
use super::shape::CHUNK;
use super::sheet::{Piece, Sheet};
use super::strip::{Scratch, Strip};
use crate::Result;
use crate::run::Stop;
use crate::simd::Vector;

pub(super) struct Queue {
    items: Items,
    /// The budget, in items; and how many of those the sheet's kernel may take at once.
    room: usize,
    most: usize,
    /// The groups on the first sets of rows. Rounds mix rows, and starting a strip for each costs much on small boards.
    stock: Vec<u64>,
    /// By the places of its rows and columns: where a group is in the stock.
    spans: Vec<Vec<Range<u32>>>,
}

/// A group of q: its place within its round, and the places of its sets.
pub(super) struct Whereabouts {
    pub index: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Queue {
    pub fn new(room: usize) -> Self {
        Self { items: Items::default(), room, most: room, stock: Vec::new(), spans: Vec::new() }
    }

    /// Gets ready for a sheet.
    pub fn restock<V: Vector>(
        &mut self,
        sheet: &Sheet,
        kernel: Kernel,
        scratch: &mut Scratch,
        stop: &Stop,
    ) -> Result<()> {
        // The sieve holds each q of the lanes kernel several times over.
        self.most = if kernel == Kernel::Lanes { self.room.div_ceil(4) } else { self.room };
        let q = &sheet.colour.q;
        self.stock.clear();
        self.spans = vec![Vec::new(); q.rows.len()];
        for pieces in sheet.pieces.chunk_by(|a, b| a.rows == b.rows) {
            let rows = pieces[0].rows;
            let (mut strip, mut spans) = (Strip::new(q, q.rows[rows], scratch), vec![0..0; q.columns.len()]);
            for (_, columns) in pieces.iter().flat_map(|piece| sheet.q_columns(rows, piece.chunk)) {
                stop.check()?;
                let group = make::<V>(&mut strip, q.columns[columns]);
                if self.stock.len() + group.len() > self.room / 4 {
                    return Ok(());
                }
                spans[columns] = self.stock.len() as u32..(self.stock.len() + group.len()) as u32;
                self.stock.extend(group);
            }
            self.spans[rows] = spans;
        }
        Ok(())
    }

    /// Queues the round's q with their tags, and flushes them when the queue is full and at the end.
    pub fn run<V: Vector>(
        &mut self,
        sheet: &Sheet,
        round: &Round,
        scratch: &mut Scratch,
        tag: impl Fn(Whereabouts) -> usize,
        flush: &mut dyn FnMut(&Items) -> Result<()>,
    ) -> Result<()> {
        let (q, mut firsts) = (&sheet.colour.q, (0..).step_by(CHUNK));
        self.items.clear();
        for pieces in round.pieces.chunk_by(|a, b| a.rows == b.rows) {
            let (rows, spans) = (pieces[0].rows, &self.spans[pieces[0].rows]);
            let mut strip = if spans.is_empty() { Some(Strip::new(q, q.rows[rows], scratch)) } else { None };
            for (&Piece { chunk, .. }, first) in pieces.iter().zip(&mut firsts) {
                for (index, columns) in sheet.q_columns(rows, chunk) {
                    let group = match &mut strip {
                        Some(strip) => make::<V>(strip, q.columns[columns]),
                        None => &self.stock[spans[columns].start as usize..spans[columns].end as usize],
                    };
                    let tag = tag(Whereabouts { index: first + index, rows, columns }) as u64;
                    for some in group.chunks(self.most) {
                        if self.items.len() + some.len() > self.most {
                            flush(&self.items)?;
                            self.items.clear();
                        }
                        self.items.extend(some.iter().map(|diagonals| !diagonals), tag);
                    }
                }
            }
        }
        flush(&self.items)
    }
}

fn make<'a, V: Vector>(strip: &'a mut Strip, columns: u16) -> &'a [u64] {
    V::enter(
        #[inline(always)]
        move || strip.group::<V>(columns, false).diagonals,
    )
}
