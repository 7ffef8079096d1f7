//! A pass: as many of a colour's p as fit in memory at once, and the q that they must meet.

mod extent;
mod panels;

use std::ops::Range;

pub(super) use extent::Extent;
use panels::Panelling;
pub(super) use panels::Panels;

use super::layout::{Layout, TieTable};
use super::placements::Colour;
use crate::base::bits::{between, ones};
use crate::board::Open;
use crate::methods::join::plan::Unit;

/// The groups of q on one set of rows and one octet of columns.
#[derive(Clone, Copy)]
pub(super) struct Octet {
    pub rows: usize,
    pub columns: usize,
    /// The panels of p that they must meet.
    pub panels: Panels,
}

impl Octet {
    /// What its first group adds to the index of its cells.
    #[inline]
    pub fn offset(&self, layout: &Layout) -> usize {
        layout.q_offset(self.rows, layout.octet(self.columns)[0])
    }
}

pub(super) struct Pass<'a> {
    pub layout: &'a Layout,
    pub extent: Extent,
    pub colour: Colour,
    ties: &'a TieTable<'a>,
    /// For each set of rows for p: its first panel. There is one for each of the `levels`.
    pub first_panels: Vec<usize>,
    /// The sets of columns for p, by level.
    pub levels: Vec<Range<usize>>,
    /// By panel: how many groups it has.
    groups: Vec<usize>,
    pub octets: Vec<Octet>,
}

impl<'a> Pass<'a> {
    pub fn new(board: &Open, unit: &Unit, ties: &'a TieTable, layout: &'a Layout, extent: Extent) -> Self {
        let [p_masks, q_masks] = layout.roles.map(|roles| roles.map(|role| unit.masks(role, layout.white)));
        let (rows, columns) = (&layout.rows.p[extent.rows.clone()], &layout.columns.p[extent.columns.clone()]);
        let pick = |places: &[usize], masks: &[u16]| places.iter().map(|&place| masks[place]).collect();
        let p_masks = [pick(rows, &p_masks[0]), pick(columns, &p_masks[1])];
        let colour = Colour::new(board, unit.held_parity, layout.white, p_masks, q_masks);

        let ends = layout.columns.levels.iter().map(|&end| end.clamp(extent.columns.start, extent.columns.end));
        let levels = between(ends.map(|end| end - extent.columns.start)).collect();
        let panelling = Panelling::new(unit, ties, layout);
        let first_panel = |(index, &place)| panelling.first(place, layout.rows.level(index));
        let first_panels = extent.rows.clone().zip(rows).map(first_panel).collect();

        let mut pass = Self { layout, extent, colour, ties, first_panels, levels, groups: vec![], octets: vec![] };
        let mut groups = vec![0; panelling.len()];
        (0..rows.len()).flat_map(|rows| pass.p_groups(rows)).for_each(|(_, panel)| groups[panel] += 1);
        pass.groups = groups;
        pass.octets = pass.list_octets(&panelling);
        pass
    }

    fn list_octets(&self, panelling: &Panelling) -> Vec<Octet> {
        let (layout, mut octets) = (self.layout, Vec::new());
        let occupied: Panels = self.groups.iter().zip(0..).map(|(&groups, panel)| u64::from(groups > 0) << panel).sum();
        for (rows, &reach) in layout.rows.reach.iter().enumerate() {
            for columns in 0..layout.octets() {
                let levels =
                    [layout.rows.level(reach), layout.columns.level(layout.columns.reach[layout.octet(columns)[0]])];
                let places = self.q_columns(rows, columns).map(|(_, place)| place);
                let panels = panelling.needed(rows, places, levels) & occupied;
                if panels != 0 {
                    octets.push(Octet { rows, columns, panels });
                }
            }
        }
        octets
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
        let (layout, place) = (self.layout, self.layout.rows.p[self.extent.rows.start + rows]);
        let levels = self.levels.iter().zip(self.first_panels[rows]..);
        levels.flat_map(|(level, panel)| level.clone().map(move |columns| (columns, panel))).filter(
            move |(columns, _)| {
                self.ties.wants(layout.roles[0], [place, layout.columns.p[self.extent.columns.start + columns]])
            },
        )
    }

    /// For a set of rows for q: the octet's sets of columns on which it may have weight, as (index, place).
    pub fn q_columns(&self, rows: usize, octet: usize) -> impl Iterator<Item = (usize, usize)> {
        let places = self.layout.octet(octet).iter().copied().enumerate();
        places.filter(move |&(_, columns)| self.ties.wants(self.layout.roles[1], [rows, columns]))
    }

    /// What a group of p adds to the index of its cells.
    #[inline]
    pub fn p_offset(&self, rows: usize, columns: usize) -> usize {
        self.layout.p_offset(self.extent.rows.start + rows, self.extent.columns.start + columns)
    }
}
