//! Packs the pieces of q into rounds: what goes through the sieve together.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::cells::slab;
use super::cost::{Kernel, Model};
use super::panels::Panels;
use super::shape::CHUNK;
use super::sheet::{Piece, Sheet};
use crate::simd::Vector;

/// Hits land on their cells at random, so a round has no more cells than this, which should stay in the cache.
const CACHED_CELLS: usize = 6 << 20;

#[derive(Default)]
pub(super) struct Round {
    pub pieces: Vec<Piece>,
    /// All that any of its pieces needs.
    pub panels: Panels,
}

impl Round {
    /// In rough proportion to its time. The filter makes that grow more slowly than the pairs.
    pub fn work(&self, sheet: &Sheet) -> f64 {
        ((sheet.groups_in(self.panels) * self.pieces.len()) as f64).powf(0.8)
    }

    /// The cells of the matrix that it counts.
    pub fn cells(&self, sheet: &Sheet) -> impl Iterator<Item = Range<usize>> {
        let (shape, area) = (sheet.shape, &sheet.area);
        self.pieces.iter().flat_map(move |piece| {
            let chunk = &shape.chunks[piece.chunk];
            let [start, end] = [area.columns.start, area.columns.end.min(chunk.reach)];
            (area.rows.start..area.rows.end.min(shape.rows.reach[piece.rows])).map(move |rows| {
                let first = piece.offset(shape);
                first + shape.p_offset(rows, start)..first + shape.p_offset(rows, end)
            })
        })
    }

    fn push(&mut self, piece: Piece) {
        self.pieces.push(piece);
        self.panels |= piece.panels;
    }
}

pub(super) fn pack<V: Vector>(sheet: &Sheet, model: &Model) -> Vec<Round> {
    match model.kernel {
        Kernel::Lanes => slabs(sheet, slab::<V>() / CHUNK),
        Kernel::Hits => by_reach(sheet, model.most_pieces),
    }
}

/// A slab costs much the same whether it is full or not, so a piece rides in any that has room and has its panels.
fn slabs(sheet: &Sheet, room: usize) -> Vec<Round> {
    let mut pieces = sheet.pieces.clone();
    let moment = |piece: &Piece| sheet.shape.row_moments[piece.rows] + sheet.shape.chunks[piece.chunk].moment;
    pieces.sort_by_cached_key(|piece| (Reverse(sheet.groups_in(piece.panels)), piece.panels, moment(piece)));
    let (mut full, mut open) = (Vec::new(), Vec::<Round>::new());
    for piece in pieces {
        let index = open.iter().rposition(|slab| piece.panels & !slab.panels == 0).unwrap_or_else(|| {
            open.push(Round::default());
            open.len() - 1
        });
        open[index].push(piece);
        if open[index].pieces.len() == room {
            full.push(open.remove(index));
        }
    }
    full.extend(open);
    full
}

/// Every hit is written to the matrix, which has no cells beyond a piece's reach. So only equal reaches may mix.
fn by_reach(sheet: &Sheet, most_pieces: usize) -> Vec<Round> {
    let mut alike = BTreeMap::<_, Round>::new();
    for &piece in &sheet.pieces {
        let rows = sheet.shape.rows.reach[piece.rows].min(sheet.area.rows.end);
        let columns = sheet.shape.chunks[piece.chunk].reach.min(sheet.area.columns.end);
        alike.entry((rows, columns)).or_default().push(piece);
    }
    let mut rounds = Vec::new();
    for Round { pieces, panels } in alike.into_values() {
        let cells = sheet.groups_in(panels) * pieces.len() * CHUNK;
        let cuts = cells.div_ceil(CACHED_CELLS).max(pieces.len().div_ceil(most_pieces));
        for pieces in pieces.chunks(pieces.len().div_ceil(cuts)) {
            let panels = pieces.iter().fold(0, |all, piece| all | piece.panels);
            rounds.push(Round { pieces: pieces.to_vec(), panels });
        }
    }
    rounds
}
