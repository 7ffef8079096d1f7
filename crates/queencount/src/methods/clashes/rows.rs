//! Any number of queens on rows of one word each. All but three are placed one by one, and those three are counted at once.
//!
//! Say that the placed queens leave the sets A, B and C of squares in the three rows. Then there are
//!
//! ```text
//! |A| |B| |C|  -  clashes(A, B) |C|  -  clashes(A, C) |B|  -  clashes(B, C) |A|  +  the triples with two clashes, and twice those with three
//! ```
//!
//! ways to go on. Each term counts the bits of a few shifted sets, and is taken for a whole batch of placements at a time.

use fastrand::Rng;

use super::grid::Grid;
use super::tuning::BATCH;
use crate::base::bits::{low_bits, ones};
use crate::base::error::Result;
use crate::run::Stop;
use crate::simd::{JoinVector, Simd, StarsVector, Vectorized, enter};

/// The queens that are counted at once, who stand on the top three of the rows that have any.
pub(super) const COUNTED: usize = 3;

pub(super) struct Rows {
    free: Vec<u64>,
    width: usize,
    /// The queens that are placed one by one.
    placed: usize,
    /// By the distance between two rows: how far to the right a queen of the upper attacks the lower. And by her column too:
    /// what a queen of the lower spares of the upper.
    attacks: Vec<Vec<i32>>,
    spared: Vec<[u64; 64]>,
    /// Whether the board is empty, so that solutions can be slid down until they touch the bottom row.
    pub slides: bool,
    /// Whether the lowest queen's left half stands for her right half too.
    pub mirrors: bool,
}

/// The solutions that have these top rows; or one of so many shares of those.
#[derive(Clone, Copy)]
pub(super) struct Part {
    top: [usize; COUNTED],
    share: usize,
    shares: usize,
}

impl Rows {
    /// The grid has more than [`COUNTED`] queens.
    pub fn new(grid: &Grid, may_mirror: bool) -> Self {
        let ([rows, width], free) = (grid.sides, grid.bits(1));
        let attacks =
            |down: i32| Vec::from_iter((1 - width..width).filter(|&across| grid.moves.attacks([down, across])));
        let attacks: Vec<_> = (0..rows).map(attacks).collect();
        let spared = |attacks: &Vec<i32>| {
            let bit = |column: i32| 1u64.checked_shl(column as u32).unwrap_or(0);
            std::array::from_fn(|column| !attacks.iter().fold(0, |all, across| all | bit(column as i32 - across)))
        };
        let is_symmetric = free.iter().all(|&row| row.reverse_bits() >> (64 - width) == row);
        Self {
            width: width as usize,
            placed: grid.queens - COUNTED,
            spared: attacks.iter().map(spared).collect(),
            slides: grid.free_count() == grid.is_free.len(),
            mirrors: may_mirror
                && is_symmetric
                && attacks.iter().all(|row| row.iter().all(|across| row.contains(&-across))),
            attacks,
            free,
        }
    }

    /// Each choice of the top rows, with a measure of its work: the choices of the other rows.
    pub fn tops(&self) -> impl Iterator<Item = ([usize; COUNTED], f64)> + Clone + Send + use<> {
        let (open, slid) =
            (Vec::from_iter((0..self.free.len()).filter(|&row| self.free[row] != 0)), usize::from(self.slides));
        let (len, placed) = (open.len(), self.placed);
        let places =
            (0..len.saturating_sub(placed)).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| [a, b, c])));
        places.map(move |places| {
            let below = len - 1 - places[2] - slid;
            (places.map(|place| open[place]), (0..placed - slid).map(|i| (below - i) as f64 / (i + 1) as f64).product())
        })
    }

    /// At least about so many as are `wanted`, each with its share of the work.
    pub fn parts(&self, wanted: usize) -> impl Iterator<Item = (Part, f64)> + Send + use<> {
        let all: f64 = self.tops().map(|top| top.1).sum();
        self.tops().flat_map(move |(top, work)| {
            let shares = (wanted as f64 * work / all).ceil() as usize;
            (0..shares).map(move |share| (Part { top, share, shares }, work / all / shares as f64))
        })
    }

    /// A small one, with the chance that it had.
    pub fn random_part(&self, rng: &mut Rng) -> Option<(Part, f64)> {
        let all: f64 = self.tops().map(|top| top.1).sum();
        let mut point = rng.f64() * all;
        let (top, work) = self.tops().find(|top| {
            point -= top.1;
            point <= 0.0
        })?;
        let shares = (work * super::tuning::probe_shares(self.width, self.placed)).clamp(1.0, 1e12) as usize;
        Some((Part { top, share: rng.usize(..shares), shares }, work / all / shares as f64))
    }

    pub fn count(&self, part: Part, simd: Simd, stop: &Stop) -> Result<u128> {
        let terms = Terms::new(self, part.top);
        simd.run(Walk {
            rows: self,
            part,
            terms,
            stop,
            queens: Vec::new(),
            batch: [[0; BATCH]; COUNTED],
            len: 0,
            sum: 0,
        })?
    }
}

/// The shapes of the clashes on three rows, each as how far to shift those rows to the right so that its squares line up.
struct Terms {
    /// By the row that takes no part.
    pairs: [Vec<[u32; 2]>; COUNTED],
    /// With their weights.
    triples: Vec<([u32; COUNTED], u64)>,
}

/// The other two rows.
const OTHERS: [[usize; 2]; COUNTED] = [[1, 2], [0, 2], [0, 1]];

impl Terms {
    fn new(rows: &Rows, top: [usize; COUNTED]) -> Self {
        fn shifts<const LEN: usize>(columns: [i32; LEN]) -> [u32; LEN] {
            columns.map(|column| (column - columns.iter().fold(0, |least, &other| least.min(other))) as u32)
        }
        let [bc, ac, ab] = OTHERS.map(|[upper, lower]| &rows.attacks[top[lower] - top[upper]]);
        let clashes = |[a, b, c]: [i32; COUNTED]| {
            u64::from(ab.contains(&(b - a))) + u64::from(ac.contains(&(c - a))) + u64::from(bc.contains(&(c - b)))
        };
        let mut shapes = Vec::new();
        for x in ab {
            shapes.extend(ac.iter().map(|&y| [0, *x, y]).chain(bc.iter().map(|y| [0, *x, x + y])));
        }
        ac.iter().for_each(|&x| shapes.extend(bc.iter().map(|y| [0, x - y, x])));
        shapes.sort_unstable();
        shapes.dedup();
        let triples = shapes.into_iter().map(|shape| (shifts(shape), clashes(shape) - 1));
        Self {
            pairs: [bc, ac, ab].map(|attacks| attacks.iter().map(|&across| shifts([0, across])).collect()),
            triples: triples.filter(|(shifts, _)| shifts.iter().all(|&shift| (shift as usize) < rows.width)).collect(),
        }
    }

    /// The ways to go on, from all of a batch's placements.
    #[inline(always)]
    fn sum(&self, sets: [&[u64]; COUNTED]) -> u64 {
        let size = |set: u64| u64::from(set.count_ones());
        let [a, b, c] = sets;
        let mut sum: u64 = a.iter().zip(b).zip(c).map(|((&a, &b), &c)| size(a) * size(b) * size(c)).sum();
        for &([x, y, z], weight) in &self.triples {
            sum += weight * a.iter().zip(b).zip(c).map(|((a, b), c)| size(a >> x & b >> y & c >> z)).sum::<u64>();
        }
        for ((pairs, [upper, lower]), third) in self.pairs.iter().zip(OTHERS).zip(sets) {
            let mut clashes = [0; BATCH];
            for &[x, y] in pairs {
                let both = sets[upper].iter().zip(sets[lower]);
                clashes.iter_mut().zip(both).for_each(|(clashes, (a, b))| *clashes += size(a >> x & b >> y));
            }
            sum -= clashes
                .iter()
                .zip(third)
                .map(|(&clashes, &third)| u64::from(clashes as u32) * size(third))
                .sum::<u64>();
        }
        sum
    }
}

/// Places queens from the bottom up.
struct Walk<'a> {
    rows: &'a Rows,
    part: Part,
    terms: Terms,
    stop: &'a Stop,
    /// Each as her row and column.
    queens: Vec<[usize; 2]>,
    /// By top row: what each of `len` placements leaves of it.
    batch: [[u64; BATCH]; COUNTED],
    len: usize,
    sum: u128,
}

impl Walk<'_> {
    #[inline(always)]
    fn free(&self, row: usize) -> u64 {
        self.queens
            .iter()
            .fold(self.rows.free[row], |free, &[lower, column]| free & self.rows.spared[lower - row][column])
    }

    /// The next queen goes on one of these `columns`. Her choices are dealt in turn to so many `shares`, of which it takes one.
    fn place<V: JoinVector>(&mut self, columns: u64, [share, shares]: [usize; 2]) -> Result<()> {
        let (Rows { free, placed, slides, spared, .. }, top) = (self.rows, self.part.top);
        let (left, end) = (placed - self.queens.len(), self.queens.last().map_or(free.len(), |queen| queen[0]));
        let rows = if *slides && self.queens.is_empty() { end - 1 } else { top[2] + left }..end;
        // With more shares than choices, each share has one choice, and the shares of that choice part at the next queen.
        let choices: usize =
            if shares > 1 { rows.clone().map(|row| (self.free(row) & columns).count_ones() as usize).sum() } else { 1 };
        let turns = shares.min(choices).max(1);
        let below = [share / turns, (shares - share % turns).div_ceil(turns)];
        if left == 1 && below[0] > 0 {
            return Ok(());
        }
        let (sets, mut choice) = (top.map(|row| self.free(row)), 0);
        for row in rows {
            let mut squares = self.free(row) & columns;
            if turns > 1 {
                let is_ours = |_: &usize| {
                    choice += 1;
                    choice % turns == share % turns
                };
                squares = ones(squares).filter(is_ours).map(|column| 1 << column).sum();
            }
            if left > 1 {
                for column in ones(squares) {
                    self.queens.push([row, column]);
                    self.place::<V>(!0, below)?;
                    self.queens.pop();
                }
                continue;
            }
            if self.len + 64 > BATCH {
                self.flush::<V>()?;
            }
            let (spared, [a, b, c]) = (top.map(|upper| &spared[row - upper]), &mut self.batch);
            let mut len = self.len;
            for column in ones(squares) {
                [a[len], b[len], c[len]] = std::array::from_fn(|upper| sets[upper] & spared[upper][column]);
                len += 1;
            }
            self.len = len;
        }
        if left > 1 { self.stop.check() } else { Ok(()) }
    }

    fn flush<V: JoinVector>(&mut self) -> Result<()> {
        let len = std::mem::take(&mut self.len);
        self.sum += u128::from(enter!(V, self.terms.sum(self.batch.each_ref().map(|sets| &sets[..len]))));
        self.stop.check()
    }
}

impl Vectorized for Walk<'_> {
    type Output = Result<u128>;

    fn run<V: JoinVector + StarsVector>(mut self) -> Self::Output {
        let (Rows { width, slides, mirrors, .. }, Part { top, share, shares }) = (self.rows, self.part);
        let (left, middle) = (low_bits(width / 2), (*width as u64 % 2) << (width / 2));
        let mut solutions = 0;
        for (columns, weight) in if *mirrors { vec![(left, 2), (middle, 1)] } else { vec![(!0, 1)] } {
            self.place::<V>(columns, [share, shares]).and_then(|()| self.flush::<V>())?;
            solutions += weight * std::mem::take(&mut self.sum);
        }
        Ok(solutions * if *slides { top[0] as u128 + 1 } else { 1 })
    }
}
