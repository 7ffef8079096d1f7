//! A box of cells (Re, Ro, Ce, Co): a unit, or a piece of one.

use std::ops::Range;

use super::layer::{Set, classes, moment, reversed, width};
use super::weights::Source;
use crate::bits::low_bits;

#[derive(Clone)]
pub(super) struct Part {
    pub n: usize,
    pub black: usize,
    /// Whether lines can slide. The lists hold whole classes.
    pub slides: bool,
    pub re: Vec<Set>,
    pub ro: Vec<Set>,
    pub ce: Vec<Set>,
    pub co: Vec<Set>,
}

/// The least total moment of the rows and columns of `queens` peaceful queens on one colour.
///
/// Measured from the centre, (r + c)^2 + (r - c)^2 = 2 (r^2 + c^2). The queens' diagonals are distinct and two apart,
/// so the left side sums to no less than it does for the most central ones.
fn least_moment(queens: usize) -> u32 {
    (4 * (queens.pow(3) - queens) / 3) as u32
}

/// No more peaceful queens than this stand on one colour, even with the moment of every line of the board.
pub(super) fn most_on_a_colour(n: usize) -> usize {
    (0..=n).rfind(|&queens| 2 * least_moment(queens) <= least_moment(n)).unwrap_or(0)
}

impl Part {
    pub fn is_empty(&self) -> bool {
        self.re.is_empty() || self.ro.is_empty() || self.ce.is_empty() || self.co.is_empty()
    }

    pub fn cells(&self) -> usize {
        self.re.len() * self.ro.len() * self.ce.len() * self.co.len()
    }

    /// The rows whose placements are held in memory while the others stream by. For odd N, the odd rows have the fewer
    /// placements. For even N, Re bounds the other sets, so holding it wastes the least.
    pub fn held_parity(&self) -> usize {
        self.n % 2
    }

    /// The most groups of q that either colour has.
    pub fn streamed_groups(&self) -> usize {
        [&self.ro, &self.re][self.held_parity()].len() * self.ce.len().max(self.co.len())
    }

    pub fn list(&self, source: Source) -> &[Set] {
        [&self.re, &self.ro, &self.ce, &self.co][source as usize]
    }

    fn lists_mut(&mut self) -> [&mut Vec<Set>; 4] {
        [&mut self.re, &mut self.ro, &mut self.ce, &mut self.co]
    }

    pub fn classes(&self, source: Source) -> impl Iterator<Item = &[Set]> {
        classes(self.list(source))
    }

    /// Where each class lies in its list.
    pub fn class_places(&self, source: Source) -> impl Iterator<Item = Range<usize>> {
        self.classes(source).scan(0, |end, class| Some(std::mem::replace(end, *end + class.len())..*end))
    }

    /// For each set of a list, the lines that one colour takes.
    pub fn masks(&self, source: Source, white: bool) -> Vec<u16> {
        let flip = if white { low_bits(width(self.n, source as usize % 2)) as u16 } else { 0 };
        self.list(source).iter().map(|set| set.mask ^ flip).collect()
    }

    /// For each set of a list, the moment of the lines that one colour takes.
    pub fn moments(&self, source: Source, white: bool) -> Vec<u32> {
        self.masks(source, white).into_iter().map(|mask| moment(self.n, source as usize % 2, mask)).collect()
    }

    /// For odd N, a mirror changes neither count of a cell. So of Re or Ce and its mirror image, if they are in one
    /// class, one can stand for both. This is how many it stands for.
    #[inline]
    pub fn copies(&self, set: Set) -> u32 {
        match self.slides && self.n % 2 == 1 {
            true => (1 + set.mask.cmp(&reversed(set.mask, width(self.n, 0))) as i32) as u32,
            false => 1,
        }
    }

    pub fn white_is_crowded(&self) -> bool {
        2 * self.black < self.n
    }

    /// The moment of the lines that the crowded colour takes.
    fn crowded_moment(&self, parity: usize) -> impl Fn(&Set) -> u32 + use<> {
        let all = moment(self.n, parity, low_bits(width(self.n, parity)) as u16);
        let white = self.white_is_crowded();
        move |set| if white { all - set.moment } else { set.moment }
    }

    /// Drops the classes whose lines lie so close together that the crowded colour cannot fit in any cell.
    pub fn drop_cramped_sets(&mut self) {
        let needed = least_moment(self.black.max(self.n - self.black));
        let moments = [0, 1, 0, 1].map(|parity| self.crowded_moment(parity));
        let most = |i: usize, sets: &[Set]| sets.iter().map(&moments[i]).max().unwrap_or(0);
        let lists = self.lists_mut();
        let largest: [u32; 4] = std::array::from_fn(|i| most(i, lists[i]));
        let total: u32 = largest.iter().sum();
        for (i, list) in lists.into_iter().enumerate() {
            let roomy = classes(list).filter(|class| total - largest[i] + most(i, class) >= needed);
            *list = roomy.flatten().copied().collect();
        }
    }

    /// Cuts the part into at most `pieces`, between classes. The streamed rows go first, since the cost of a q
    /// depends on how many p it meets, and the cost of a p much less on its q.
    pub fn split(&self, pieces: usize) -> Option<Vec<Self>> {
        let (mut rest, held) = (self.clone(), self.held_parity());
        let counts = rest.lists_mut().map(|list| classes(list).count());
        let longest = [held, 2, 3].into_iter().max_by_key(|&i| counts[i]);
        let cut = [1 - held].into_iter().chain(longest).find(|&i| counts[i] > 1)?;
        let sets = std::mem::take(rest.lists_mut()[cut]);
        let piece = |chunk: &[&[Set]]| {
            let mut piece = rest.clone();
            *piece.lists_mut()[cut] = chunk.concat();
            piece
        };
        Some(classes(&sets).collect::<Vec<_>>().chunks(counts[cut].div_ceil(pieces)).map(piece).collect())
    }
}
