//! The filter: most pairs fail on the busiest diagonals, so they are never formed.
//!
//! The sieve descends those diagonals one at a time. The p that use a diagonal go on with only the q that avoid it, and
//! the other p go on with every q. Where going deeper would cost more than it saves, a kernel takes what is left.

use super::buckets::Buckets;
use super::cost::Model;
use super::quarter::Colour;
use crate::Result;
use crate::run::Stop;

/// A placement q.
#[derive(Clone, Copy, Default)]
pub(super) struct Item {
    /// The diagonals that it leaves free.
    pub spare: u64,
    /// Its lane, or its offset among the weights. Equal tags are adjacent.
    pub tag: u32,
}

/// Some p and some q that still have to be paired.
pub(super) struct Leaf<'a> {
    pub records: &'a [u16],
    pub stride: usize,
    pub items: &'a [Item],
    /// Only the diagonals at bits below this one can still conflict.
    pub bits: usize,
}

pub(super) struct Sieve<'a> {
    pub colour: &'a Colour,
    pub buckets: &'a Buckets,
    pub model: Model,
    pub stop: &'a Stop,
}

impl Sieve<'_> {
    /// Hands `kernel` leaves that between them hold every peaceful pair once. `lists` is working storage.
    pub fn run(&self, items: &[Item], lists: &mut Vec<Vec<Item>>, kernel: &mut dyn FnMut(Leaf) -> Result<()>) -> Result<()> {
        lists.resize(lists.len().max(self.buckets.depth), Vec::new());
        self.descend(0, 0, items, lists, kernel)
    }

    fn descend(&self, level: usize, prefix: usize, items: &[Item], lists: &mut [Vec<Item>], kernel: &mut dyn FnMut(Leaf) -> Result<()>) -> Result<()> {
        let range = self.buckets.range(level, prefix);
        if range.is_empty() || items.is_empty() {
            return Ok(());
        }
        let bits = self.colour.bits - level;
        if level < self.buckets.depth {
            let users = self.buckets.range(level + 1, 2 * prefix + 1).len();
            if users == 0 || self.model.split_pays(range.len(), users, items.len()) {
                self.descend(level + 1, 2 * prefix, items, lists, kernel)?;
                if let ([list, deeper @ ..], 1..) = (lists, users) {
                    self.descend(level + 1, 2 * prefix + 1, avoiding(bits - 1, items, list), deeper, kernel)?;
                }
                return Ok(());
            }
        }
        self.stop.check()?;
        kernel(Leaf { records: self.buckets.records(range), stride: self.buckets.stride, items, bits })
    }
}

/// The items that leave the diagonal at `bit` free.
fn avoiding<'a>(bit: usize, items: &[Item], list: &'a mut Vec<Item>) -> &'a [Item] {
    if list.len() < items.len() {
        list.resize(items.len(), Item::default());
    }
    let list = &mut list[..];
    let mut kept = 0;
    for item in items {
        list[kept] = *item;
        kept += (item.spare >> bit & 1) as usize;
    }
    &list[..kept]
}
