//! A sample of a pass's own placements, from which the depth of its filter is chosen.

use crate::methods::join::pass::Pass;
use crate::methods::join::placements::{Maker, Quarter, Scratch};
use crate::methods::join::tuning::{SURVEYED_GROUPS, SURVEYED_PLACEMENTS};
use crate::simd::JoinVector;

pub(in crate::methods::join) struct Survey {
    /// The mean placements in a group of p, and of q.
    pub means: [f64; 2],
    /// By depth: the share of pairs with no conflict on that many of the busiest diagonals.
    pub shares: Vec<f64>,
}

impl Survey {
    pub fn new<V: JoinVector>(pass: &Pass, scratch: &mut Scratch) -> Self {
        let [p, q] = [&pass.colour.p, &pass.colour.q].map(|quarter| Sample::new::<V>(quarter, scratch));
        Self { means: [p.mean, q.mean], shares: p.shares(&q, pass.colour.bits) }
    }
}

/// A few groups of one quarter.
struct Sample {
    /// The mean placements in a group.
    mean: f64,
    diagonals: Vec<u64>,
}

impl Sample {
    fn new<V: JoinVector>(quarter: &Quarter, scratch: &mut Scratch) -> Self {
        let mut sample = Self { mean: 0.0, diagonals: Vec::new() };
        let groups = SURVEYED_GROUPS.min(quarter.groups());
        for i in 0..groups {
            let spread = |sets: &[u16]| sets[(2 * i + 1) * sets.len() / (2 * groups)];
            let mut maker = Maker::new(quarter, spread(&quarter.rows), scratch);
            let group = maker.diagonals::<V>(spread(&quarter.columns));
            sample.mean += group.len() as f64 / groups as f64;
            sample.diagonals.extend(group.iter().step_by(group.len() / SURVEYED_PLACEMENTS + 1));
        }
        sample
    }

    fn shares(&self, other: &Self, bits: usize) -> Vec<f64> {
        let mut by_first_conflict = [0u32; 65];
        for p in &self.diagonals {
            other.diagonals.iter().for_each(|q| by_first_conflict[(p & q).leading_zeros() as usize] += 1);
        }
        let pairs = (self.diagonals.len() * other.diagonals.len()).max(1) as f64;
        (0..bits).map(|f| f64::from(by_first_conflict[64 - bits + f..].iter().sum::<u32>()) / pairs).collect()
    }
}
