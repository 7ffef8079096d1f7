//! A box of cells, with no weights. It is how a unit of the join or stars is handed to another method.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::backtracker::Backtracker;
use super::lines::{Role, complement};
use crate::base::error::Result;
use crate::board::Open;
use crate::run::Stop;

/// The solutions whose black queens stand on one set of lines from each of four lists.
#[derive(Clone)]
pub(crate) struct Cells {
    pub board: Arc<Open>,
    /// The number of black queens.
    pub black: usize,
    /// By role. None is empty.
    pub lists: [Vec<u16>; 4],
}

impl Cells {
    pub fn len(&self) -> usize {
        self.lists.iter().map(Vec::len).product()
    }

    /// How many choices of Re and Ro there are.
    pub fn rows(&self) -> usize {
        self.lists[0].len() * self.lists[1].len()
    }

    /// Black's search on one of those, and white's.
    pub fn searches(&self, rows: usize) -> [Backtracker<'_>; 2] {
        [false, true].map(|white| {
            let own = |role: Role, set| if white { complement(self.board.n, role.parity(), set) } else { set };
            let [re, ro, ce, co]: [Vec<u16>; 4] =
                Role::ALL.map(|role| self.lists[role as usize].iter().map(|&set| own(role, set)).collect());
            Backtracker::new(&self.board, white, [re[rows / ro.len()], ro[rows % ro.len()]], [&ce, &co])
        })
    }

    /// The solutions on one choice of rows, by plain backtracking.
    pub fn backtrack(&self, rows: usize, stop: &Stop) -> Result<u128> {
        let [black, white] = self.searches(rows);
        let counts = black.count(stop)?.into_iter().zip(white.count(stop)?);
        Ok(counts.map(|(black, white)| u128::from(black) * u128::from(white)).sum())
    }
}

/// Sorts sets by what each adds to a cell's weight, and leaves out those with `None`.
pub(crate) fn by_kind<K: Ord>(sets: impl IntoIterator<Item = (u16, Option<K>)>) -> BTreeMap<K, Vec<u16>> {
    let mut kinds = BTreeMap::<K, Vec<u16>>::new();
    for (set, kind) in sets {
        kind.into_iter().for_each(|kind| kinds.entry(kind).or_default().push(set));
    }
    kinds
}
