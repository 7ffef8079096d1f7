//! The cost of the join or stars, as a formula in the board's size and shape.
//!
//! Its terms were fitted by least squares, on the logarithms of about a hundred times on a Zen 3 with AVX2. It is within about a
//! quarter of them.

use super::problem::Problem;
use crate::board::{Open, Symmetry};

pub(super) struct Formula {
    /// In seconds: on any board, and on one of 18 open rows with no symmetry and nothing blocked.
    pub set_up: f64,
    pub at_18: f64,
    /// What the logarithm gains from the further open rows, and from their square.
    pub growth: [f64; 2],
    /// What it gains from each given queen, and from the logarithm of the free share of each open row.
    pub given: f64,
    pub thinning: f64,
    /// The power of the number of symmetries that divides the time, and the factor for an empty board.
    pub symmetry: f64,
    pub empty: f64,
}

impl Formula {
    pub fn seconds(&self, problem: &Problem) -> f64 {
        let (board, cells) = match (problem, problem.plain("")) {
            (Problem::Cells(cells), _) => (Open::clone(&cells.board), Some(cells.len() as f64)),
            (_, Ok(board)) => (Open::whole(board), None),
            _ => return f64::INFINITY,
        };
        let lengths: Vec<u32> = (0..board.n).map(|row| board.mask(row).count_ones()).filter(|&len| len != 1).collect();
        let (rows, free) = (lengths.len().max(4) as f64, f64::from(lengths.iter().sum::<u32>().max(1)));
        let growth = (rows - 18.0) * (self.growth[0] + self.growth[1] * (rows - 18.0));
        let shape = self.given * (board.n as f64 - rows) + self.thinning * rows * (free / (rows * rows)).ln();
        let symmetries = Symmetry::all().filter(|&symmetry| board.keeps(symmetry)).count() as f64;
        let share = match cells {
            // A board has about 4^n / n^1.5 cells, and a few of them cost far more each than all do.
            Some(cells) => 15.0 * cells * rows.powf(1.5) / 4f64.powf(rows),
            None => symmetries.powf(-self.symmetry) * if board.is_empty() { self.empty } else { 1.0 },
        };
        self.set_up + self.at_18 * (growth + shape).exp() * share
    }
}
