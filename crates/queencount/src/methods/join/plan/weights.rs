//! Symmetry: of the cells (Re, Ro, Ce, Co) that the board's symmetries map onto each other, count few and weigh them.
//!
//! A cell's key is the number of its Re for even N, and the numbers of its Re and Ce for odd N. A cell counts only if
//! no symmetry raises its key, and then weighs `3 * symmetries / ties`, where `ties` is how many keep the key. Three can
//! tie, hence the 3.

use super::classes::Set;
use crate::board::{Open, Symmetry};
use crate::methods::colours::lines::Role;

/// How many symmetries keep the key, or `None` if one raises it.
pub(crate) type Ties = Option<u32>;

pub(crate) struct Weights {
    n: usize,
    pub symmetries: Vec<Symmetry>,
}

impl Weights {
    pub fn new(board: &Open) -> Self {
        let kept = |&symmetry: &Symmetry| symmetry == Symmetry::IDENTITY || board.n > 1 && board.keeps(symmetry);
        Self { n: board.n, symmetries: Symmetry::all().filter(kept).collect() }
    }

    pub fn without_symmetry(n: usize) -> Self {
        Self { n, symmetries: vec![Symmetry::IDENTITY] }
    }

    /// False for a layer that a symmetry maps to one with more black queens.
    pub fn counts_layer(&self, black: usize) -> bool {
        self.n % 2 == 1 || 2 * black >= self.n || !self.symmetries.iter().any(swaps_colours)
    }

    pub fn weight(&self, ties: u32) -> u32 {
        3 * self.symmetries.len() as u32 / ties
    }

    /// The ties among the symmetries whose image of the key depends on Re and Ce alone. The identity is one.
    pub fn even_ties(&self, black: usize, re: Set, ce: Set) -> Ties {
        if self.n.is_multiple_of(2) {
            return Some(self.ties(black, Role::Re, re, re)? + self.ties(black, Role::Ce, re, ce)?);
        }
        let images = self.symmetries.iter().map(|symmetry| {
            let (rows, columns) = if symmetry.transpose { (ce, re) } else { (re, ce) };
            (mirrored(rows, symmetry.flip_rows), mirrored(columns, symmetry.flip_columns))
        });
        count_ties((re.number, ce.number), images)
    }

    /// For even N, the ties among the symmetries that turn `set`, standing as `role`, into Re.
    pub fn ties(&self, black: usize, role: Role, re: Set, set: Set) -> Ties {
        count_ties(re.number, self.moving(black, role).map(|symmetry| mirrored(set, swaps_colours(symmetry))))
    }

    fn moving(&self, black: usize, role: Role) -> impl Iterator<Item = &Symmetry> {
        self.symmetries.iter().filter(move |symmetry| {
            let moved = match (symmetry.transpose, symmetry.flip_rows) {
                (false, false) => Role::Re,
                (false, true) => Role::Ro,
                (true, false) => Role::Ce,
                (true, true) => Role::Co,
            };
            self.n.is_multiple_of(2) && moved == role && (2 * black == self.n || !swaps_colours(symmetry))
        })
    }

    /// False for a set that never has any weight as Re.
    pub fn leads_rows(&self, black: usize, re: Set) -> bool {
        let reverses = |s: &Symmetry| self.n % 2 == 1 && !s.transpose && s.flip_rows;
        self.ties(black, Role::Re, re, re).is_some()
            && (re.number >= re.partner || !self.symmetries.iter().any(reverses))
    }

    /// False for a set that never has any weight as Ce.
    pub fn leads_columns(&self, ce: Set) -> bool {
        self.n.is_multiple_of(2) || ce.number >= ce.partner || !self.symmetries.contains(&Symmetry::MIRROR)
    }

    /// How many of the sets, which are in order, may have weight as `role` beside this Re or an earlier one.
    pub fn within_bound(&self, black: usize, role: Role, re: Set, sets: &[Set]) -> usize {
        let transposes = self.n % 2 == 1 && role == Role::Ce && self.symmetries.iter().any(|s| s.transpose);
        if transposes || self.moving(black, role).next().is_some() {
            sets.partition_point(|set| set.number <= re.number.max(re.partner))
        } else {
            sets.len()
        }
    }
}

/// True only for even N.
fn swaps_colours(symmetry: &Symmetry) -> bool {
    symmetry.flip_rows != symmetry.flip_columns
}

fn mirrored(set: Set, wanted: bool) -> u16 {
    if wanted { set.partner } else { set.number }
}

fn count_ties<K: Ord>(key: K, mut images: impl Iterator<Item = K>) -> Ties {
    images.try_fold(0, |ties, image| (image <= key).then(|| ties + u32::from(image == key)))
}
