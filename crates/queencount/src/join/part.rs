//! A box of cells (Re, Ro, Ce, Co): a unit, or a piece of one.

use super::layer::{Set, moment, width};
use crate::bits::low_bits;

#[derive(Clone)]
pub(super) struct Part {
    pub n: usize,
    pub black: usize,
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

    /// The rows whose placements are held in memory while the others stream by. For odd N, the odd rows have the fewer
    /// placements. For even N, Re bounds the other sets, so holding it wastes the least.
    pub fn held_parity(&self) -> usize {
        self.n % 2
    }

    pub fn held(&self) -> &[Set] {
        [&self.re, &self.ro][self.held_parity()]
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

    /// Drops the sets whose lines lie so close together that the crowded colour cannot fit in any cell.
    pub fn drop_cramped_sets(&mut self) {
        let needed = least_moment(self.black.max(self.n - self.black));
        let moments = [0, 1, 0, 1].map(|parity| self.crowded_moment(parity));
        let lists = [&mut self.re, &mut self.ro, &mut self.ce, &mut self.co];
        let largest: [u32; 4] = std::array::from_fn(|i| lists[i].iter().map(&moments[i]).max().unwrap_or(0));
        let total: u32 = largest.iter().sum();
        for (i, list) in lists.into_iter().enumerate() {
            list.retain(|set| total - largest[i] + moments[i](set) >= needed);
        }
    }

    /// Cuts the part into at most `pieces`: along the held rows while it has several, then along its columns.
    pub fn split(&self, pieces: usize) -> Option<Vec<Self>> {
        let list: fn(&mut Self) -> &mut Vec<Set> = match (self.held().len(), self.held_parity()) {
            (2.., 0) => |part| &mut part.re,
            (2.., _) => |part| &mut part.ro,
            _ if self.ce.len() > self.co.len() => |part| &mut part.ce,
            _ => |part| &mut part.co,
        };
        let mut rest = self.clone();
        let sets = std::mem::take(list(&mut rest));
        let piece = |chunk: &[Set]| {
            let mut piece = rest.clone();
            list(&mut piece).extend(chunk);
            piece
        };
        (sets.len() > 1).then(|| sets.chunks(sets.len().div_ceil(pieces)).map(piece).collect())
    }
}
