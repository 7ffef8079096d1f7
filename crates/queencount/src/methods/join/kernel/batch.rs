//! A batch: the octets of q that go through the filter together.

use std::cmp::Reverse;

use crate::methods::join::layout::OCTET;
use crate::methods::join::pass::{Octet, Panels, Pass};
use crate::methods::join::tuning::BATCH_POWER;

pub(in crate::methods::join) struct Batch {
    pub octets: Vec<Octet>,
    /// All that any of them needs.
    pub panels: Panels,
}

impl Batch {
    pub fn of(octets: &[Octet]) -> Self {
        Self { octets: octets.to_vec(), panels: octets.iter().fold(0, |all, octet| all | octet.panels) }
    }

    /// Packs a pass's q, at most `groups` to a batch. A batch costs much the same whether it is full or not, so an
    /// octet joins any batch that has room, and already needs all of the octet's panels.
    pub fn pack(pass: &Pass, groups: usize) -> Vec<Self> {
        let mut octets = pass.octets.clone();
        octets.sort_by_cached_key(|octet| (Reverse(pass.groups_in(octet.panels)), octet.panels));
        let (mut full, mut open) = (Vec::new(), Vec::<Self>::new());
        for octet in octets {
            match open.iter().rposition(|batch| octet.panels & !batch.panels == 0) {
                Some(index) => {
                    open[index].octets.push(octet);
                    if open[index].octets.len() == groups / OCTET {
                        full.push(open.remove(index));
                    }
                }
                None => open.push(Self::of(&[octet])),
            }
        }
        full.extend(open);
        full
    }

    /// In rough proportion to its time.
    pub fn work(&self, pass: &Pass) -> f64 {
        ((pass.groups_in(self.panels) * self.octets.len()) as f64).powf(BATCH_POWER)
    }
}
