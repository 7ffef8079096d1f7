//! One thread's count of a unit: both colours' passes, and their product.

use fastrand::Rng;

use super::extend::{Added, Sink};
use super::folded::{Folded, backtrack, lines_of};
use super::lists::{self, Row, Sets};
use super::pass::Passer;
use super::plan::Unit;
use crate::base::bits::{low_bits, ones};
use crate::base::error::Result;
use crate::methods::colours::cover::{ADDED_ROWS, Star};
use crate::methods::colours::spot_check;
use crate::methods::plan::Way;
use crate::run::Stop;
use crate::simd::JoinVector;

pub(super) struct Worker<'a> {
    board: Folded,
    sets: Sets,
    stop: &'a Stop,
    passer: Passer,
    /// By colour. Each goes by the set of the other colour's star, then by the place of its columns of half 0, then by its own set.
    counts: [Vec<u32>; 2],
}

/// One colour of a unit. Black, which is 0, has its star's rows in half 0, and white in half 1. Those rows stand on the columns of
/// half 0, and the colour's other rows on those of half 1.
struct Colour<'u> {
    index: usize,
    star: &'u Star,
    /// For each set of the other colour's star: the rows that it leaves.
    others: Vec<u16>,
    /// The columns of half 0.
    columns: Vec<usize>,
    /// Unless the star's sets have fewer than two rows.
    added: Option<Added>,
    way: Way,
}

/// The other way takes its lines from the outside in. Another row is then first, so the mirror leaves other placements, and every
/// set of columns has another place.
fn lines(set: u16, half: usize, way: Way) -> Vec<usize> {
    let mut lines: Vec<usize> = lines_of(set, half).collect();
    if way == Way::Other {
        lines.reverse();
    }
    lines
}

impl<'u> Colour<'u> {
    fn new(board: Folded, unit: &Unit<'u>, index: usize, way: Way) -> Self {
        let (star, columns) = (unit.stars[index], lines(board.all(0), 0, way));
        let others = unit.stars[1 - index].sets.iter().map(|set| board.all(1 - index) ^ set).collect();
        let added = (star.sets[0].count_ones() as usize >= ADDED_ROWS).then(|| {
            let all = star.sets.iter().fold(0, |all, set| all | set) ^ star.core;
            let place = |row: u32| (all & low_bits(row as usize) as u16).count_ones() as usize;
            let sets =
                star.sets.iter().map(|set| set ^ star.core).map(|two| [two.trailing_zeros(), two.ilog2()].map(place));
            Added::new(
                &Vec::from_iter(lines_of(all, index).map(|row| lists::row(row, &columns))),
                &Vec::from_iter(sets),
            )
        });
        Self { index, star, others, columns, added, way }
    }

    fn rows(&self, set: u16, half: usize, columns: &[usize]) -> Vec<Row> {
        lines(set, half, self.way).into_iter().map(|row| lists::row(row, columns)).collect()
    }

    /// From the centre outwards in both ways, as inner rows keep the lists short. The other order takes 1.4 times as long.
    fn core_rows(&self) -> Vec<Row> {
        lines_of(self.star.core, self.index).map(|row| lists::row(row, &self.columns)).collect()
    }

    /// Its sets of the columns of half 0, as places in `columns`.
    fn column_sets<'s>(&self, sets: &'s Sets) -> &'s [u16] {
        sets.of(self.star.sets[0].count_ones() as usize, self.columns.len())
    }

    /// How many placements each of those that it counts stands for. See [`Passer::begin`].
    fn scale(&self) -> u32 {
        if self.others[0] == 0 { 1 } else { 2 }
    }
}

impl<'a> Worker<'a> {
    pub fn new(board: Folded, stop: &'a Stop) -> Self {
        Self { board, sets: Sets::new(board.half_len(0)), stop, passer: Passer::default(), counts: Default::default() }
    }

    /// The solutions that a unit stands for. The `rng` picks the cells that are checked.
    pub fn solutions<V: JoinVector>(&mut self, unit: &Unit, way: Way, rng: &mut Rng) -> Result<u128> {
        let (colours, mut sum) = ([0, 1].map(|index| Colour::new(self.board, unit, index, way)), 0);
        let checked = unit.columns[rng.usize(..unit.columns.len())];
        for &of_white in unit.columns {
            for (colour, fixed) in colours.iter().zip([self.board.all(1) ^ of_white, of_white]) {
                self.fill::<V>(colour, fixed)?;
                if of_white == checked {
                    self.spot_check(colour, fixed, rng)?;
                }
            }
            sum += self.product(&colours);
        }
        Ok(sum * u128::from(unit.weight * colours[0].scale() * colours[1].scale()))
    }

    pub fn bytes(&self) -> usize {
        self.passer.bytes() + self.counts.iter().map(|counts| counts.capacity() * size_of::<u32>()).sum::<usize>()
    }

    /// Makes the counts of a colour that has these `fixed` columns of half 1.
    fn fill<V: JoinVector>(&mut self, colour: &Colour, fixed: u16) -> Result<()> {
        let (Self { sets, passer, counts, stop, .. }, Colour { index, star, columns, .. }) = (self, colour);
        let (fixed, core) = (lines(fixed, 1, colour.way), colour.core_rows());
        let (counts, len) = (&mut counts[*index], colour.column_sets(sets).len() * star.sets.len());
        counts.splice(.., std::iter::repeat_n(0, len * colour.others.len()));
        for (&others, counts) in colour.others.iter().zip(counts.chunks_exact_mut(len)) {
            stop.check()?;
            let others = colour.rows(others, 1 - index, &fixed);
            if let Some(added) = &colour.added {
                passer.begin::<V>(&others, sets)?;
                passer.count::<V>(&core, added, &mut Sink { sets, counts })?;
                continue;
            }
            // With fewer than two rows to add, the lists' lengths are the counts.
            for (seat, &set) in star.sets.iter().enumerate() {
                passer.begin::<V>(&others, sets)?;
                passer.place::<V>(&colour.rows(set, *index, columns), sets)?;
                let counts = counts.iter_mut().skip(seat).step_by(star.sets.len());
                counts.enumerate().for_each(|(place, count)| *count = passer.level.count(place) as u32);
            }
        }
        Ok(())
    }

    /// Compares a random one of the counts that were just made with backtracking.
    fn spot_check(&self, colour: &Colour, fixed: u16, rng: &mut Rng) -> Result<()> {
        let (counts, sets, seats) =
            (&self.counts[colour.index], colour.column_sets(&self.sets), colour.star.sets.len());
        let cell = rng.usize(..counts.len());
        let (others, set, own) =
            (colour.others[cell / seats / sets.len()], sets[cell / seats % sets.len()], colour.star.sets[cell % seats]);
        let rows: Vec<usize> = lines_of(own, colour.index).chain(lines_of(others, 1 - colour.index)).collect();
        let columns =
            ones(set).map(|place| colour.columns[place]).chain(lines_of(fixed, 1)).map(|column| 1 << column).sum();
        spot_check(u64::from(counts[cell]) * u64::from(colour.scale()), backtrack(colour.index, &rows, columns, 0))
    }

    /// The sum of B * W. The complements of the sets of columns come in the reverse order.
    fn product(&self, colours: &[Colour; 2]) -> u128 {
        let ([blacks, whites], places) =
            (colours.each_ref().map(|colour| colour.star.sets.len()), colours[0].column_sets(&self.sets).len());
        let ([black, white], mut sum) = (&self.counts, 0);
        for (row, of_black) in black.chunks_exact(blacks).enumerate() {
            let (white_set, place) = (row / places, places - 1 - row % places);
            let of_white = white[place * whites + white_set..].iter().step_by(places * whites);
            sum += of_black.iter().zip(of_white).map(|(&b, &w)| u128::from(u64::from(b) * u64::from(w))).sum::<u128>();
        }
        sum
    }
}
