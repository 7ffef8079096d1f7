//! The cost of the join or stars, as a formula in the board's size and shape.
//!
//! Its terms were fitted by least squares, on the logarithms of about a hundred times on a Zen 3 with AVX2. It is within about a
//! quarter of them.

use super::colours::lines::{Role, layers, lines_by_colour};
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
    /// Where there are fewer cells than usual, the time goes by this power of their share.
    pub few_cells: f64,
}

impl Formula {
    pub fn seconds(&self, problem: &Problem) -> f64 {
        let (board, cells) = match (problem, problem.plain("")) {
            (Problem::Cells(cells), _) => (Open::clone(&cells.board), Some(cells.len() as f64)),
            (_, Ok(board)) => (Open::whole(board), None),
            _ => return f64::INFINITY,
        };
        // The rows that are open, and their free squares by colour.
        let open = (0..board.n).map(|row| board.mask(row)).filter(|free| free.count_ones() != 1);
        let halves: Vec<u32> = open.flat_map(|free| [EVEN, !EVEN].map(|half| (free & half).count_ones())).collect();
        let (rows, used) = ((halves.len() / 2).max(4) as f64, halves.iter().filter(|&&free| free > 0).count().max(1));
        let free_share = f64::from(halves.iter().sum::<u32>().max(1)) / (used as f64 * rows / 2.0);
        let growth = (rows - 18.0) * (self.growth[0] + self.growth[1] * (rows - 18.0));
        let shape = self.given * (board.n as f64 - rows) + self.thinning * rows * free_share.ln();
        let symmetries = Symmetry::all().filter(|&symmetry| cells.is_none() && board.keeps(symmetry)).count().max(1);
        let empty = if cells.is_none() && board.is_empty() { self.empty } else { 1.0 };
        // A usual board has at least so many cells.
        let usual_cells = 0.45 * 4f64.powf(rows) / rows.powf(1.5);
        let share = (cells.unwrap_or_else(|| possible_cells(&board)) / usual_cells).min(1.0).powf(self.few_cells);
        self.set_up + self.at_18 * (growth + shape).exp() * share * empty / (symmetries as f64).powf(self.symmetry)
    }
}

const EVEN: u64 = 0x5555_5555_5555_5555;

/// A line with free squares of only one colour is in every set of its role, or in none.
fn possible_cells(board: &Open) -> f64 {
    let colours = Role::ALL.map(|role| lines_by_colour(board, role));
    let sets = |role: Role, black: usize| {
        let [has_black, has_white] = colours[role as usize];
        let [either, only_black] = [has_black & has_white, has_black & !has_white].map(u16::count_ones);
        let chosen =
            ((black + 1 - role.parity()) as u32 / 2).checked_sub(only_black).filter(|&chosen| chosen <= either);
        chosen.map_or(0.0, |chosen| (0..chosen).map(|i| f64::from(either - i) / f64::from(i + 1)).product::<f64>())
    };
    layers(board.n).map(|black| Role::ALL.map(|role| sets(role, black)).iter().product::<f64>()).sum()
}
