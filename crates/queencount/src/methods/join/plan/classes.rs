//! Sets of lines in numbered classes, and the four lists of them that a layer has.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::base::bits::low_bits;
use crate::board::Open;
use crate::methods::colours::lines::{Role, can_hold, line_count, moment, reversed, ring_images, subsets};

/// Some of the even lines, or some of the odd ones: those that hold black queens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Set {
    /// Bit `j` stands for line `2j + parity`.
    pub mask: u16,
    /// The sum of the lines' squared distances from the centre, in half squares.
    pub moment: u32,
    /// The sets of a class share their number.
    pub number: u16,
    /// The number of the set that a mirror makes of this one, if the mirror keeps the layer. Else `number`.
    pub partner: u16,
}

/// Cuts a list into its classes.
pub(crate) fn classes(sets: &[Set]) -> impl DoubleEndedIterator<Item = &[Set]> {
    sets.chunk_by(|a, b| a.number == b.number)
}

/// For each role, the sets that the free squares allow in the layer, by number.
pub(crate) fn lists(board: &Open, black: usize, slides: bool) -> [Vec<Set>; 4] {
    let n = board.n;
    let even = numbered(n, 0, black.div_ceil(2), slides);
    let odd = if n % 2 == 1 {
        numbered(n, 1, black / 2, slides)
    } else {
        even.iter().map(|set| Set { mask: reversed(set.mask, n / 2), ..*set }).collect()
    };
    Role::ALL.map(|role| {
        let fits = can_hold(board, role);
        [&even, &odd][role.parity()].iter().copied().filter(|set| fits(set.mask)).collect()
    })
}

/// These sets, each as a class by itself.
pub(super) fn of_one_set_each(n: usize, parity: usize, masks: &[u16]) -> Vec<Set> {
    let mut keys: Vec<_> = masks.iter().map(|&mask| (moment(n, parity, mask), mask)).collect();
    keys.sort_unstable();
    (0..).zip(keys).map(|(number, (moment, mask))| Set { mask, moment, number, partner: number }).collect()
}

/// Every set of `count` lines, in the order of their classes.
///
/// Where lines can slide, a set's class is its rotations and their reflections. That holds each image of the set, and
/// the class of its complement is their complements, so it suits both colours. Otherwise a set is a class by itself.
fn numbered(n: usize, parity: usize, count: usize, slides: bool) -> Vec<Set> {
    let lines = line_count(n, parity);
    let all = low_bits(lines) as u16;
    let partner = |mask: u16| match n % 2 {
        1 => reversed(mask, lines),
        _ if 2 * count == lines => mask ^ all,
        _ => mask,
    };
    let key = |mask: u16| (moment(n, parity, mask), mask);
    let mut masks: Vec<u16> = subsets(lines, count).collect();
    masks.sort_by_cached_key(|&mask| Reverse(key(mask)));

    // By mask: its class's size and largest key. Ordering by moment puts sets with similar work side by side.
    let mut class_of = vec![None; 1 << lines];
    for &mask in &masks {
        if class_of[usize::from(mask)].is_none() {
            let class = if slides { ring_images(mask, lines).collect() } else { BTreeSet::from([mask]) };
            class.iter().for_each(|&member| class_of[usize::from(member)] = Some((Reverse(class.len()), key(mask))));
        }
    }
    let class = |mask: u16| class_of[usize::from(mask)];
    // Most of the work is on the last classes, and symmetry saves most where those are small and have partners.
    masks.sort_by_cached_key(|&mask| {
        let (own, other) = (class(mask), class(partner(mask)));
        (own != other, own.max(other), own, mask)
    });

    let mut numbers = vec![0; 1 << lines];
    for (number, members) in masks.chunk_by(|&a, &b| class(a) == class(b)).enumerate() {
        members.iter().for_each(|&mask| numbers[usize::from(mask)] = number as u16);
    }
    let number = |mask: u16| numbers[usize::from(mask)];
    let set = |&mask: &u16| Set { mask, moment: key(mask).0, number: number(mask), partner: number(partner(mask)) };
    masks.iter().map(set).collect()
}
