//! The squares of narrow lines that no run's solution has used.
//!
//! Runs can agree and yet all miss a region of solutions, if the guesses slight it at an early choice. Such a region has
//! squares of its own, so some of the unseen ones are given a count of their own, and the runs must bear that out.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::board::Square;
use crate::search::free::Free;

/// A row or column is narrow with at most this many free squares.
const NARROW: usize = 8;

/// How many squares are counted. One with less than this share of the solutions may stay unseen.
const SUSPECTS: usize = 16;
pub(super) const SLIGHT: f64 = 0.02;

/// A square that should have been used this often is being missed.
const OVERDUE: f64 = 15.0;

/// With each, its share of the solutions, if that is known to be more than slight.
pub(super) struct Unseen(BTreeMap<Square, f64>);

impl Unseen {
    pub fn new(free: &Free) -> Self {
        let mut in_columns = vec![0; free.n];
        free.rows.iter().for_each(|&row| free.columns(row).for_each(|column| in_columns[column] += 1));
        let mut squares = BTreeMap::new();
        for &row in &free.rows {
            let in_row = free.count_in(row);
            let narrow = free.columns(row).filter(|&column| in_row.min(in_columns[column]) <= NARROW);
            squares.extend(narrow.map(|column| (Square::new(row as u32, column as u32), 0.0)));
        }
        Self(squares)
    }

    pub fn see(&mut self, queens: &[Square]) {
        queens.iter().for_each(|queen| _ = self.0.remove(queen));
    }

    /// Forgets them all, and returns a few to count.
    pub fn take_suspects(&mut self, rng: &mut Rng) -> Vec<Square> {
        rng.choose_multiple(std::mem::take(&mut self.0).into_keys(), SUSPECTS)
    }

    pub fn expect(&mut self, square: Square, share: f64) {
        if share >= SLIGHT {
            self.0.insert(square, share);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_overdue(&self, runs: usize) -> bool {
        self.0.values().any(|share| share * runs as f64 > OVERDUE)
    }
}
