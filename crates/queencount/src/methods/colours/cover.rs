//! The rule that divides a list of sets of rows into stars. Journals depend on it.
//!
//! By a model of a star's time, better covers or another order of the ranks would save at most 6%. With room for 32 sets, a
//! cover at N=28 would average only 17 a star, against 13.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::lines::{reversed, subsets};
use crate::base::bits::{low_bits, ones};

/// The most sets in a star.
pub(crate) const STAR_SETS: usize = 16;

/// The rows that each of its sets adds to the core.
pub(crate) const ADDED_ROWS: usize = 2;

/// Sets of rows that each add two rows to one core. Where the sets have fewer than two rows, the core is empty.
#[derive(Clone, Debug)]
pub(crate) struct Star {
    pub core: u16,
    pub sets: Vec<u16>,
}

/// Stars that hold each of the sets once or, if `or_reversed`, either it or its reversal. The sets are all of one size, out of so
/// many `lines` of a board of `n` rows, and `moment` gives that of any set.
///
/// Each is the one with the most sets for its cost. A core on outer rows costs more, as it has more placements.
pub(crate) fn cover(n: usize, lines: usize, moment: impl Fn(u16) -> u32, sets: &[u16], or_reversed: bool) -> Vec<Star> {
    let Some(size) = sets.first().map(|set| set.count_ones() as usize) else { return Vec::new() };
    let added = size.min(ADDED_ROWS);
    let mut left = Left { lines, added, or_reversed, has: vec![false; 1 << lines], by_core: vec![0; 1 << lines] };
    sets.iter().for_each(|&set| _ = left.change(set, true));
    // Costs are below 2^15, so the rounding keeps unequal ratios apart.
    let worth = |sets: u8, cost: u64| (u64::from(sets).min(STAR_SETS as u64) << 32) / cost;
    let mut best: BinaryHeap<_> = subsets(lines, size - added)
        .map(|core| {
            let cost = 2 * u64::from(moment(core)) + (n * n).max(1) as u64;
            (worth(left.by_core[usize::from(core)], cost), Reverse(core), cost)
        })
        .collect();

    let mut stars = Vec::new();
    while let Some(mut top) = best.peek_mut() {
        let (was, Reverse(core), cost) = *top;
        match worth(left.by_core[usize::from(core)], cost) {
            0 => _ = PeekMut::pop(top),
            now if now < was => top.0 = now,
            _ => {
                let mut sets = Vec::new();
                each_subset(core ^ low_bits(lines) as u16, added, |rows| sets.push(core | rows));
                sets.retain(|&set| left.has[usize::from(set)]);
                sets.sort_by_cached_key(|&set| (Reverse(moment(set)), set));
                let sets = sets.into_iter().filter(|&set| left.change(set, false)).take(STAR_SETS).collect();
                stars.push(Star { core, sets });
            }
        }
    }
    stars
}

/// The sets that no star holds yet.
struct Left {
    lines: usize,
    added: usize,
    or_reversed: bool,
    has: Vec<bool>,
    /// How many contain each core. Where either will do, a set and its reversal count as one.
    by_core: Vec<u8>,
}

impl Left {
    /// Says whether that was a change.
    fn change(&mut self, set: u16, is_left: bool) -> bool {
        if self.has[usize::from(set)] == is_left {
            return false;
        }
        let image = if self.or_reversed { reversed(set, self.lines) } else { set };
        (self.has[usize::from(set)], self.has[usize::from(image)]) = (is_left, is_left);
        let mut count = |core: u16| {
            let count = &mut self.by_core[usize::from(core)];
            *count = if is_left { *count + 1 } else { *count - 1 };
        };
        each_subset(set, self.added, |rows| count(set ^ rows));
        each_subset(image, self.added, |rows| {
            if (image ^ rows) & !set != 0 {
                count(image ^ rows);
            }
        });
        true
    }
}

/// Visits the subsets of a size up to 2.
fn each_subset(set: u16, size: usize, mut visit: impl FnMut(u16)) {
    match size {
        0 => visit(0),
        1 => ones(set).for_each(|i| visit(1 << i)),
        _ => ones(set).for_each(|i| ones(set & ((1 << i) - 1)).for_each(|j| visit(1 << i | 1 << j))),
    }
}
