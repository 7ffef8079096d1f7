//! A population of partial placements that all grow on the same row at each step. It is fast where rows are wide.
//!
//! Each takes a safe square at random, with the guide's chance given that the square's lines are still free, and its
//! weight is divided by that chance, as in Knuth's estimate of a tree. Now and then the population is drawn afresh in
//! proportion to weight times promise, so that effort goes where the solutions are.

use fastrand::Rng;

use super::guide::{FLOOR, Guide, load};
use crate::base::bits::ones;
use crate::base::error::Result;
use crate::board::Square;
use crate::run::Stop;

/// It is redrawn whenever the rows left have shrunk to this share.
const REDRAW: f64 = 0.8;

/// From so many rows left, a member's promise looks at every square.
fn late_rows(rows: usize) -> usize {
    30 + rows / 10
}

/// Later rows lose more members and cost less, so the population grows, at most this much.
pub(super) const MOST_GROWTH: f64 = 16.0;

fn growth(rows: usize, left: usize) -> f64 {
    (rows as f64 / left as f64).powf(0.8).min(MOST_GROWTH)
}

pub(super) struct Population<'a> {
    guide: &'a Guide,
    /// The rows that are filled.
    filled: usize,
    /// For each kind of line: where its bits begin in a member's words; then the end.
    starts: [usize; 4],
    /// The lines that each member has taken; and her column in each of the guide's rows.
    taken: Vec<u64>,
    columns: Vec<u16>,
    /// Each is this times the exponential of `scale`. A member with nowhere to go has none.
    pub weights: Vec<f64>,
    pub scale: f64,
    /// For each line, by the guide: the chance that it is still free.
    free: [Vec<f64>; 3],
}

/// An open row, as the members see it now.
struct OpenRow<'a> {
    unblocked: &'a [u64],
    /// For each kind of line: the bit of a member that the first square lies on.
    firsts: [usize; 3],
    /// By column: the guide's chance of the square, given that its lines are free.
    odds: Vec<f64>,
}

impl OpenRow<'_> {
    /// Visits the columns of the member's safe squares.
    #[inline(always)]
    fn each_safe(&self, taken: &[u64], mut visit: impl FnMut(usize)) {
        let words = self.unblocked.len();
        let [sums, differences] =
            [1, 2].map(|kind| (&taken[self.firsts[kind] / 64..][..=words], self.firsts[kind] % 64));
        for (word, (&unblocked, &columns)) in self.unblocked.iter().zip(taken).enumerate() {
            let window = |(words, shift): (&[u64], usize)| words[word] >> shift | words[word + 1] << 1 << (63 - shift);
            ones(unblocked & !(columns | window(sums) | window(differences))).for_each(|bit| visit(64 * word + bit));
        }
    }
}

impl<'a> Population<'a> {
    pub fn new(guide: &'a Guide, size: usize) -> Self {
        let words = guide.free.words;
        let starts = [0, words + 1, 3 * words + 2, 5 * words + 3];
        let free = std::array::from_fn(|kind| {
            let lines = guide.loads[kind].iter().zip(&guide.factors[kind]);
            lines.map(|(load, factor)| load + if kind == 0 { 0.0 } else { *factor }).collect()
        });
        let (taken, columns) = (vec![0; size * starts[3]], vec![0; size * guide.rows.len()]);
        Self { guide, filled: 0, starts, taken, columns, weights: vec![1.0 / size as f64; size], scale: 0.0, free }
    }

    /// Fills all but `last` rows, and then keeps about `kept` members. If all die, it keeps none.
    pub fn fill(&mut self, last: usize, kept: usize, rng: &mut Rng, stop: &Stop) -> Result<()> {
        let (rows, size) = (self.guide.rows.len(), self.weights.len());
        let mut redrawn_at = rows;
        for left in (last..rows).rev() {
            stop.check()?;
            if !self.grow(self.filled, rng) {
                self.weights.clear();
                break;
            }
            self.filled += 1;
            let is_due = left == last || left as f64 <= REDRAW * redrawn_at as f64;
            if is_due || self.filled <= self.guide.sharp {
                let is_late = left <= late_rows(rows);
                let mut promises = self.promises(is_late);
                if is_late {
                    self.look_ahead(self.filled, &mut promises);
                }
                let shares = self.shares(&promises);
                if is_due || is_lopsided(&shares) {
                    let size = if left == last { kept } else { (size as f64 * growth(rows, left)) as usize };
                    self.redraw(&shares, size, rng);
                    redrawn_at = left;
                }
            }
        }
        Ok(())
    }

    pub fn queens(&self, member: usize) -> impl Iterator<Item = Square> {
        let columns = &self.columns[member * self.guide.rows.len()..][..self.filled];
        self.guide.rows.iter().zip(columns).map(|(&row, &column)| Square::new(row as u32, column.into()))
    }

    /// For each member, the squares that are still safe.
    pub fn safe_squares(&self) -> impl Iterator<Item = Vec<Square>> {
        let rows: Vec<_> =
            (self.filled..self.guide.rows.len()).map(|place| (self.guide.rows[place], self.row(place))).collect();
        self.taken.chunks_exact(self.starts[3]).map(move |taken| {
            let mut squares = Vec::new();
            for (index, row) in &rows {
                row.each_safe(taken, |column| squares.push(Square::new(*index as u32, column as u32)));
            }
            squares
        })
    }

    fn row(&self, place: usize) -> OpenRow<'a> {
        let (guide, offsets, mut odds) = (self.guide, self.guide.offsets(place), vec![0.0; self.guide.n]);
        guide.chances(place, &mut odds);
        for (column, odds) in odds.iter_mut().enumerate() {
            let free: f64 =
                self.free.iter().zip(offsets).map(|(free, offset)| free[offset + column].max(FLOOR)).product();
            *odds = (*odds / free).max(FLOOR);
        }
        let firsts = [0, 1, 2].map(|kind| 64 * self.starts[kind] + offsets[kind]);
        OpenRow { unblocked: guide.free.of(guide.rows[place]), firsts, odds }
    }

    /// Gives each member a queen on the row, and makes the weights add up to 1. Says whether any is left.
    fn grow(&mut self, place: usize, rng: &mut Rng) -> bool {
        let (mut row, mut chances, mut safe) = (self.row(place), vec![0.0; self.guide.n], vec![(0.0, 0); self.guide.n]);
        self.guide.chances(place, &mut chances);
        // A column must be taken at its last chance, so what counts is the chance that is left to it afterwards.
        for ((odds, free), &chance) in row.odds.iter_mut().zip(&self.free[0]).zip(&chances) {
            *odds *= free.max(FLOOR) / (free - load(0, chance)).max(FLOOR);
        }
        for (kind, offset) in self.guide.offsets(place).into_iter().enumerate() {
            self.free[kind][offset..].iter_mut().zip(&chances).for_each(|(free, &chance)| *free -= load(kind, chance));
        }
        let members =
            self.taken.chunks_exact_mut(self.starts[3]).zip(self.columns.chunks_exact_mut(self.guide.rows.len()));
        for ((taken, columns), weight) in members.zip(&mut self.weights).filter(|(_, weight)| **weight > 0.0) {
            let (mut sum, mut len) = (0.0, 0);
            row.each_safe(taken, |column| {
                sum += row.odds[column];
                safe[len] = (sum, column);
                len += 1;
            });
            *weight *= sum;
            if len > 0 {
                let point = rng.f64() * sum;
                let column = safe[safe[..len - 1].partition_point(|square| square.0 <= point)].1;
                *weight /= row.odds[column];
                columns[place] = column as u16;
                row.firsts.iter().for_each(|first| taken[(first + column) / 64] |= 1 << ((first + column) % 64));
            }
        }
        let total: f64 = self.weights.iter().sum();
        self.scale += total.ln();
        self.weights.iter_mut().for_each(|weight| *weight /= total);
        total > 0.0
    }

    /// The log of each member's promise: how many completions it has by the guide, up to a common factor. It goes by
    /// the lines taken, one at a time. If it `looks_ahead`, it leaves out what that will count again.
    fn promises(&self, looks_ahead: bool) -> Vec<f64> {
        let mut promises = vec![0.0; self.weights.len()];
        for kind in 0..3 {
            let worth = |ratio: f64| ratio.ln() + if looks_ahead && kind > 0 { 1.0 - ratio } else { 0.0 };
            let lines = self.free[kind].iter().zip(&self.guide.factors[kind]);
            let worth: Vec<f64> = lines.map(|(free, factor)| worth(factor / free.max(FLOOR))).collect();
            // A table sums the taken lines of a byte at a time.
            for (byte, worth) in worth.chunks(8).enumerate() {
                let mut table = [0.0; 256];
                (1..1usize << worth.len())
                    .for_each(|bits| table[bits] = table[bits & (bits - 1)] + worth[bits.trailing_zeros() as usize]);
                let words = self.taken[self.starts[kind] + byte / 8..].iter().step_by(self.starts[3]);
                promises
                    .iter_mut()
                    .zip(words)
                    .for_each(|(promise, word)| *promise += table[usize::from((word >> (byte % 8 * 8)) as u8)]);
            }
        }
        promises
    }

    /// Adds, for each row that is left, the log of the sum of its safe squares' odds.
    fn look_ahead(&self, place: usize, promises: &mut [f64]) {
        let rows: Vec<OpenRow> = (place..self.guide.rows.len()).map(|later| self.row(later)).collect();
        for ((taken, promise), _) in self
            .taken
            .chunks_exact(self.starts[3])
            .zip(promises)
            .zip(&self.weights)
            .filter(|(_, weight)| **weight > 0.0)
        {
            let mut product = 1.0;
            for row in &rows {
                let mut sum = 0.0;
                row.each_safe(taken, |column| sum += row.odds[column]);
                product *= sum;
            }
            // A member that can still be completed must keep some promise.
            *promise += product.clamp(f64::MIN_POSITIVE, f64::MAX).ln();
        }
    }

    /// Each member's weight times her promise, up to a common factor.
    fn shares(&self, promises: &[f64]) -> Vec<f64> {
        let logs: Vec<f64> =
            promises.iter().zip(&self.weights).map(|(promise, weight)| promise + weight.ln()).collect();
        let top = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        logs.iter().map(|log| (log - top).exp()).collect()
    }

    /// Systematic resampling, which leaves the expected weight of every placement as it was.
    fn redraw(&mut self, shares: &[f64], size: usize, rng: &mut Rng) {
        let (copies_a_share, mut position) = (size as f64 / shares.iter().sum::<f64>(), rng.f64());
        let (words, rows) = (self.starts[3], self.guide.rows.len());
        let (mut taken, mut columns) = (Vec::with_capacity((size + 1) * words), Vec::with_capacity((size + 1) * rows));
        let mut weights = Vec::with_capacity(size + 1);
        for (member, share) in shares.iter().enumerate() {
            position += share * copies_a_share;
            while position >= 1.0 {
                position -= 1.0;
                taken.extend_from_slice(&self.taken[member * words..][..words]);
                columns.extend_from_slice(&self.columns[member * rows..][..rows]);
                weights.push(self.weights[member] / (share * copies_a_share));
            }
        }
        (self.taken, self.columns, self.weights) = (taken, columns, weights);
    }
}

/// Whether they are worth less than half as many equal shares.
fn is_lopsided(shares: &[f64]) -> bool {
    2.0 * shares.iter().sum::<f64>().powi(2)
        < shares.len() as f64 * shares.iter().map(|share| share * share).sum::<f64>()
}
