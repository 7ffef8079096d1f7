//! Making a unit smaller: dropping the sets that can hold nothing, and cutting it to fit memory.

use crate::methods::colours::lines::{Role, complement, least_moment, moment};
use crate::methods::join::plan::{Set, Unit, classes};

impl Unit {
    /// The most groups of q that either colour has.
    pub(in crate::methods::join) fn streamed_groups(&self) -> usize {
        self.lists[1 - self.held_parity].len() * self.list(Role::Ce).len().max(self.list(Role::Co).len())
    }

    pub(in crate::methods::join) fn white_is_crowded(&self) -> bool {
        2 * self.black < self.n
    }

    /// Drops the classes whose lines lie so close together that the crowded colour cannot fit in any cell.
    pub(in crate::methods::join) fn drop_cramped_sets(&mut self) {
        let (n, white, needed) = (self.n, self.white_is_crowded(), least_moment(self.black.max(self.n - self.black)));
        let all = [0, 1].map(|parity| moment(n, parity, complement(n, parity, 0)));
        let most = |i: usize, sets: &[Set]| {
            sets.iter().map(|set| if white { all[i % 2] - set.moment } else { set.moment }).max().unwrap_or(0)
        };
        let largest: [u32; 4] = std::array::from_fn(|i| most(i, &self.lists[i]));
        let total: u32 = largest.iter().sum();
        for (i, list) in self.lists.iter_mut().enumerate() {
            let roomy = classes(list).filter(|class| total - largest[i] + most(i, class) >= needed);
            *list = roomy.flatten().copied().collect();
        }
    }

    /// Cuts it into at most `count` smaller units, between classes. The streamed rows go first, since the cost of a q
    /// depends on how many p it meets, and the cost of a p much less on its q.
    pub(in crate::methods::join) fn split(&self, count: usize) -> Option<Vec<Self>> {
        let (mut rest, held) = (self.clone(), self.held_parity);
        let counts = Role::ALL.map(|role| self.classes(role).count());
        let longest = [held, 2, 3].into_iter().max_by_key(|&i| counts[i]);
        let cut = [1 - held].into_iter().chain(longest).find(|&i| count > 1 && counts[i] > 1)?;
        let sets = std::mem::take(&mut rest.lists[cut]);
        let smaller = |classes: &[&[Set]]| {
            let mut unit = rest.clone();
            unit.lists[cut] = classes.concat();
            unit
        };
        Some(classes(&sets).collect::<Vec<_>>().chunks(counts[cut].div_ceil(count)).map(smaller).collect())
    }
}
