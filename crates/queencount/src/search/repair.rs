//! Repair search: finds a random solution of a large board in about linear time. It cannot prove that there is none.
//!
//! As in Sosič and Gu's QS4, each open row owns one open column throughout, and rows only ever swap columns. A greedy
//! pass settles nearly all of them. Unlike there, the queens on the board are always at peace, so one bit a diagonal is
//! enough. A row that is still waiting takes the column of a random other, which must then find a place or wait.

use crate::base::bits::BitSet;
use crate::base::error::Result;
use crate::board::{Plain, Square, Taken, plain_lines};
use crate::run::Watch;
use crate::simd::prefetch;

/// How many tries the greedy pass gives a row.
const GREEDY_TRIES: usize = 128;
/// How far ahead it draws its random columns, so that they are in cache in time.
const LOOKAHEAD: usize = 16;

pub(crate) enum Outcome {
    /// Every row's column.
    Solved(Vec<u32>),
    /// No square of this row, or this column, is free. That is a proof.
    DeadRow(u32),
    DeadColumn(u32),
    GaveUp,
}

struct Repair<'a> {
    board: Plain<'a>,
    /// The lines of the given queens; and the diagonals of those and of the settled ones.
    given: Taken,
    diagonals: BitSet,
    rows: Vec<u32>,
    columns: Vec<u32>,
    /// By place in `rows`: whether its queen is on the board. The others are `waiting`.
    settled: BitSet,
    waiting: Vec<usize>,
    rng: fastrand::Rng,
}

/// It gives up after `patience` tries without progress, and 200 more for each open row.
pub(crate) fn solve(board: Plain, seed: u64, patience: usize, watch: &mut Watch) -> Result<Outcome> {
    let given = board.taken();
    let [rows, columns] = given.open_lines();
    let (diagonals, settled) = (given.lines.clone(), BitSet::new(rows.len()));
    let rng = fastrand::Rng::with_seed(seed);
    let mut repair = Repair { board, given, diagonals, rows, columns, settled, waiting: Vec::new(), rng };
    repair.greedy_pass(watch)?;
    repair.mend(patience, watch)
}

impl Repair<'_> {
    fn greedy_pass(&mut self, watch: &mut Watch) -> Result<()> {
        let (size, mut ahead, mut turn) = (self.rows.len(), [0; LOOKAHEAD], 0);
        for i in 0..size {
            if i % 65_536 == 0 {
                watch.poll()?;
            }
            let found = (0..GREEDY_TRIES).find_map(|_| {
                let coming = self.rng.usize(i..size);
                prefetch(&self.columns[coming]);
                turn = (turn + 1) % LOOKAHEAD;
                let drawn = std::mem::replace(&mut ahead[turn], coming);
                let j = if drawn > i { drawn } else { coming };
                self.fits(i, j).then_some(j)
            });
            self.columns.swap(i, found.unwrap_or(i));
            self.settle_or_wait(i);
        }
        Ok(())
    }

    fn mend(mut self, patience: usize, watch: &mut Watch) -> Result<Outcome> {
        let size = self.rows.len();
        let (mut fewest_waiting, mut since_progress, mut since_move) = (usize::MAX, 0, 0);
        while !self.waiting.is_empty() {
            if self.waiting.len() < fewest_waiting {
                (fewest_waiting, since_progress) = (self.waiting.len(), 0);
            }
            since_progress += 1;
            since_move += 1;
            if since_progress % 65_536 == 0 {
                watch.poll()?;
            }
            let (turn, j) = (self.rng.usize(..self.waiting.len()), self.rng.usize(..size));
            let i = self.waiting[turn];
            if since_progress % (4 * size) == 0 && !(0..size).any(|row| self.is_free(row, i)) {
                return Ok(Outcome::DeadColumn(self.columns[i]));
            } else if since_progress > patience + 200 * size {
                return Ok(Outcome::GaveUp);
            } else if self.fits(i, j) {
                self.take(turn, j);
                since_move = 0;
            } else if since_move > 2 * size {
                // The row is hemmed in. It takes any free square, and the queens that attack it must wait.
                let free: Vec<usize> = (0..size).filter(|&j| self.is_free(i, j)).collect();
                let Some(j) = self.rng.choice(free) else { return Ok(Outcome::DeadRow(self.rows[i])) };
                for other in 0..size {
                    let line = self.board.rules.line_between(self.square(other, other), self.square(i, j));
                    if self.settled.contains(other) && line.is_some() {
                        self.lift(other);
                        self.waiting.push(other);
                    }
                }
                self.take(turn, j);
                since_move = 0;
            }
        }
        Ok(Outcome::Solved(self.into_columns()))
    }

    /// The row at this place among the waiting takes row `j`'s column, and row `j` gets its column in return.
    fn take(&mut self, turn: usize, j: usize) {
        let (i, was_settled) = (self.waiting.swap_remove(turn), self.settled.contains(j));
        if was_settled {
            self.lift(j);
        }
        self.columns.swap(i, j);
        self.settle_or_wait(i);
        if was_settled {
            self.settle_or_wait(j);
        }
    }

    /// Row `i` and the column that row `j` owns.
    #[inline]
    fn square(&self, i: usize, j: usize) -> Square {
        Square::new(self.rows[i], self.columns[j])
    }

    fn is_free(&self, i: usize, j: usize) -> bool {
        !self.given.attacks(self.square(i, j)) && !self.board.is_blocked(self.square(i, j))
    }

    #[inline(always)]
    fn diagonals_of(&self, i: usize, j: usize) -> [usize; 2] {
        let [_, _, rising, falling] = plain_lines(self.square(i, j), self.board.size());
        [rising, falling]
    }

    #[inline]
    fn fits(&self, i: usize, j: usize) -> bool {
        let [rising, falling] = self.diagonals_of(i, j).map(|line| self.diagonals.contains(line));
        !(rising | falling) && !self.board.is_blocked(self.square(i, j))
    }

    #[inline]
    fn settle_or_wait(&mut self, i: usize) {
        if self.fits(i, i) {
            _ = self.diagonals_of(i, i).map(|line| self.diagonals.insert(line));
            self.settled.insert(i);
        } else {
            self.waiting.push(i);
        }
    }

    fn lift(&mut self, i: usize) {
        _ = self.diagonals_of(i, i).map(|line| self.diagonals.remove(line));
        self.settled.remove(i);
    }

    fn into_columns(self) -> Vec<u32> {
        if self.board.queens().is_empty() {
            return self.columns;
        }
        self.board.columns_with((0..self.rows.len()).map(|i| self.square(i, i)))
    }
}
