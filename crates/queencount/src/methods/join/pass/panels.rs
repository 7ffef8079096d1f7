//! Not every q meets every p: folding leaves out some pairs, and symmetry others.
//!
//! So the p are kept in panels, and each q names the panels that it needs. A panel has the p with one tier of held
//! rows, one level of those rows, and one level of columns, and is numbered in that order.

use std::ops::Range;

use crate::base::bits::{low_bits, ones};
use crate::methods::colours::lines::Role;
use crate::methods::join::layout::{Layout, MAX_LEVELS, TieTable};
use crate::methods::join::plan::Unit;

/// A set of panels, one bit each.
pub(in crate::methods::join) type Panels = u64;
const MAX_PANELS: usize = Panels::BITS as usize;

/// More tiers would waste fewer pairs, but make the kernel's runs shorter.
const MAX_TIERS: usize = MAX_PANELS / MAX_LEVELS / MAX_LEVELS;

pub(in crate::methods::join) struct Panelling {
    /// The tier of each held set of rows, by its place. A tier is a run of classes that a q meets or skips together.
    tiers: Vec<usize>,
    /// For each set of q's rows, and of its columns: a bit for each tier that has a held set with which it has weight.
    /// This is read off the weights, since the order of a list says nothing sure about them.
    met: [Vec<u8>; 2],
    row_levels: usize,
    column_levels: usize,
}

impl Panelling {
    pub fn new(unit: &Unit, ties: &TieTable, layout: &Layout) -> Self {
        let [[held, _], q_roles] = layout.roles;
        let classes: Vec<_> = unit.class_places(held).collect();
        // Ties are known only beside an Re, so if the held rows are Ro, every set may have weight.
        let has_weight = |class: &Range<usize>, role, place: usize| {
            held != Role::Re || ties.ties(class.start, role)[place].is_some()
        };
        let places = |role| 0..unit.list(role).len();
        let prunes = |role| classes.iter().any(|class| places(role).any(|place| !has_weight(class, role, place)));
        let tier_count = if q_roles.into_iter().any(prunes) { MAX_TIERS.min(classes.len()) } else { 1 };
        let tiers = || (0..).zip(&classes).map(|(index, class)| (index * tier_count / classes.len(), class));
        let met =
            |role, place| tiers().fold(0, |met, (tier, class)| met | u8::from(has_weight(class, role, place)) << tier);
        Self {
            tiers: tiers().flat_map(|(tier, class)| vec![tier; class.len()]).collect(),
            met: q_roles.map(|role| places(role).map(|place| met(role, place)).collect()),
            row_levels: layout.rows.levels.len(),
            column_levels: layout.columns.levels.len(),
        }
    }

    pub fn len(&self) -> usize {
        (self.tiers[self.tiers.len() - 1] + 1) * self.row_levels * self.column_levels
    }

    /// The first panel of a held set of rows, which has one for each level of columns.
    pub fn first(&self, place: usize, row_level: usize) -> usize {
        (self.tiers[place] * self.row_levels + row_level) * self.column_levels
    }

    /// The panels that q need on the set of rows at this place, and on any of the sets of `columns`. `levels` says how
    /// many levels of p's rows, and of its columns, they reach.
    pub fn needed(&self, rows: usize, columns: impl Iterator<Item = usize>, levels: [usize; 2]) -> Panels {
        let tiers = ones(self.met[0][rows] & columns.fold(0, |tiers, place| tiers | self.met[1][place]));
        let rows = tiers.flat_map(|tier| tier * self.row_levels..tier * self.row_levels + levels[0]);
        rows.map(|row| low_bits(levels[1]) << (row * self.column_levels)).sum()
    }
}
