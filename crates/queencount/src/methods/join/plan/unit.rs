//! A box of cells: every choice of one set from each of four lists.

use std::ops::Range;

use super::classes::{Set, classes};
use crate::base::bits::spans;
use crate::methods::colours::lines::{Role, complement};

#[derive(Clone)]
pub(crate) struct Unit {
    pub n: usize,
    /// The number of black queens.
    pub black: usize,
    /// Whether lines can slide, which they can on an empty board.
    pub slides: bool,
    /// The rows whose placements are held in memory while the others stream by. The value is the same with either.
    pub held_parity: usize,
    /// By role. Each holds whole classes, and a set's index in it is its *place*.
    pub lists: [Vec<Set>; 4],
}

impl Unit {
    pub fn cells(&self) -> usize {
        self.lists.iter().map(Vec::len).product()
    }

    pub fn list(&self, role: Role) -> &[Set] {
        &self.lists[role as usize]
    }

    pub fn classes(&self, role: Role) -> impl Iterator<Item = &[Set]> {
        classes(self.list(role))
    }

    pub fn class_places(&self, role: Role) -> impl Iterator<Item = Range<usize>> {
        spans(self.classes(role).map(<[Set]>::len))
    }

    /// For each set of a list, the lines that one colour takes.
    pub fn masks(&self, role: Role, white: bool) -> Vec<u16> {
        let own = |set: &Set| if white { complement(self.n, role.parity(), set.mask) } else { set.mask };
        self.list(role).iter().map(own).collect()
    }
}
