//! The weights of a unit's cells, tabulated by the places of their sets in the unit's lists.

use crate::methods::colours::lines::Role;
use crate::methods::join::plan::{Set, Ties, Unit, Weights};

pub(in crate::methods::join) struct TieTable<'a> {
    pub weights: &'a Weights,
    /// For Ro, Ce and Co: by the place of Re and then its own, the ties that a set adds.
    ties: [Vec<Vec<Option<u8>>>; 3],
}

impl<'a> TieTable<'a> {
    pub fn new(unit: &Unit, weights: &'a Weights) -> Self {
        let table = |role: Role| {
            let ties = |re: Set, set: Set| -> Ties {
                match role {
                    Role::Ce => weights.even_ties(unit.black, re, set),
                    _ => weights.ties(unit.black, role, re, set),
                }
            };
            // A board has eight symmetries, so the ties fit a byte.
            let row = |class: &[Set]| {
                let row = unit.list(role).iter().map(|&set| ties(class[0], set).map(|ties| ties as u8)).collect();
                vec![row; class.len()]
            };
            unit.classes(Role::Re).flat_map(row).collect()
        };
        Self { weights, ties: [Role::Ro, Role::Ce, Role::Co].map(table) }
    }

    /// For each set of a list other than Re's: the ties that it adds beside this Re, or `None` if it has no weight.
    #[inline]
    pub fn ties(&self, re: usize, role: Role) -> &[Option<u8>] {
        &self.ties[role as usize - 1][re]
    }

    /// Whether a quarter's group can have weight. Ties are known only beside an Re, so a group on Ro always can.
    #[inline]
    pub fn wants(&self, [rows, columns]: [Role; 2], places: [usize; 2]) -> bool {
        rows != Role::Re || self.ties(places[0], columns)[places[1]].is_some()
    }
}
