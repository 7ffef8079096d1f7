//! As many of a colour's p as fit in memory at once, and the q that they must meet.

use std::ops::Range;

use super::area::Area;
use super::factors::Factors;
use super::panels::{Panelling, Panels};
use super::part::Part;
use super::quarter::Colour;
use super::shape::Shape;
use crate::bits::{ones, spans};
use crate::board::Open;

/// The groups of q on one set of rows and one chunk of columns.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub rows: usize,
    pub chunk: usize,
    /// The panels of p that they must meet.
    pub panels: Panels,
}

impl Piece {
    /// What its first group adds to the index of its cells.
    #[inline]
    pub fn offset(&self, shape: &Shape) -> usize {
        shape.q_offset(self.rows, shape.chunks[self.chunk].places[0])
    }
}

pub(super) struct Sheet<'a> {
    pub shape: &'a Shape,
    pub area: Area,
    pub colour: Colour,
    factors: &'a Factors<'a>,
    /// For each set of rows for p: its first panel. There is one for each of the `levels`.
    pub first_panels: Vec<usize>,
    /// The sets of columns for p, by level.
    pub levels: Vec<Range<usize>>,
    /// By panel: how many groups it has.
    groups: Vec<usize>,
    pub pieces: Vec<Piece>,
}

impl<'a> Sheet<'a> {
    pub fn new(board: &Open, part: &Part, factors: &'a Factors, shape: &'a Shape, area: Area) -> Self {
        let [p_masks, q_masks] = shape.sources.map(|sources| sources.map(|source| part.masks(source, shape.white)));
        let (rows, columns) = (&shape.rows.p[area.rows.clone()], &shape.columns.p[area.columns.clone()]);
        let pick = |places: &[usize], masks: &[u16]| places.iter().map(|&place| masks[place]).collect();
        let p_masks = [pick(rows, &p_masks[0]), pick(columns, &p_masks[1])];
        let colour = Colour::new(board, part.held_parity(), shape.white, p_masks, q_masks);

        let ends = shape.columns.levels.iter().map(|&end| end.clamp(area.columns.start, area.columns.end));
        let levels = spans(ends.map(|end| end - area.columns.start)).collect();
        let panelling = Panelling::new(part, factors, shape);
        let first_panel = |(index, &place)| panelling.first(place, shape.rows.level(index));
        let first_panels = area.rows.clone().zip(rows).map(first_panel).collect();

        let mut sheet = Self { shape, area, colour, factors, first_panels, levels, groups: vec![], pieces: vec![] };
        let mut groups = vec![0; panelling.len()];
        (0..rows.len()).flat_map(|rows| sheet.p_groups(rows)).for_each(|(_, panel)| groups[panel] += 1);
        sheet.groups = groups;
        sheet.pieces = sheet.list_pieces(&panelling);
        sheet
    }

    fn list_pieces(&self, panelling: &Panelling) -> Vec<Piece> {
        let (shape, mut pieces) = (self.shape, Vec::new());
        let occupied: Panels = self.groups.iter().zip(0..).map(|(&groups, panel)| u64::from(groups > 0) << panel).sum();
        for (rows, &reach) in shape.rows.reach.iter().enumerate() {
            for (index, chunk) in shape.chunks.iter().enumerate() {
                let levels = [shape.rows.level(reach), shape.columns.level(chunk.reach)];
                // The set that comes first in its list needs all that the others do.
                let Some(columns) = self.q_columns(rows, index).map(|(_, place)| place).min() else { continue };
                let panels = panelling.needed([rows, columns], levels) & occupied;
                if panels != 0 {
                    pieces.push(Piece { rows, chunk: index, panels });
                }
            }
        }
        pieces
    }

    pub fn panel_count(&self) -> usize {
        self.groups.len()
    }

    /// The groups of p in these panels.
    pub fn groups_in(&self, panels: Panels) -> usize {
        ones(panels).filter_map(|panel| self.groups.get(panel)).sum()
    }

    /// For a set of rows for p: the sets of columns on which it may have weight, each with its panel.
    pub fn p_groups(&self, rows: usize) -> impl Iterator<Item = (usize, usize)> {
        let (shape, place) = (self.shape, self.shape.rows.p[self.area.rows.start + rows]);
        let levels = self.levels.iter().zip(self.first_panels[rows]..);
        levels.flat_map(|(level, panel)| level.clone().map(move |columns| (columns, panel))).filter(
            move |(columns, _)| {
                self.factors.wants(shape.sources[0], [place, shape.columns.p[self.area.columns.start + columns]])
            },
        )
    }

    /// For a set of rows for q: the chunk's sets of columns on which it may have weight, as (index, place).
    pub fn q_columns(&self, rows: usize, chunk: usize) -> impl Iterator<Item = (usize, usize)> {
        let places = self.shape.chunks[chunk].places.iter().copied().enumerate();
        places.filter(move |&(_, columns)| self.factors.wants(self.shape.sources[1], [rows, columns]))
    }

    /// What a group of p adds to the index of its cells.
    #[inline]
    pub fn p_offset(&self, rows: usize, columns: usize) -> usize {
        self.shape.p_offset(self.area.rows.start + rows, self.area.columns.start + columns)
    }
}
