//! What the costs of the colour splits go by.

use super::colours::lines::MAX_N;
use crate::board::{Open, Symmetry};
use crate::methods::problem::Problem;

pub(crate) struct Size {
    pub n: f64,
    /// The rows with no given queen.
    pub open: f64,
    /// The logarithm of the share of those rows' squares, in open columns, that are free.
    pub thinning: f64,
    pub symmetries: f64,
    pub is_empty: bool,
    /// The share of the board's cells that are wanted.
    pub share: f64,
}

impl Size {
    /// For a problem that the join and stars take.
    pub fn of(problem: &Problem) -> Option<Self> {
        let (open, cells) = match problem {
            Problem::Cells(cells) => (Open::clone(&cells.board), Some(cells.len() as f64)),
            _ => (Open::whole(problem.plain("").ok().filter(|board| board.size() <= MAX_N)?), None),
        };
        let lengths: Vec<u32> = (0..open.n).map(|row| open.mask(row).count_ones()).filter(|&len| len != 1).collect();
        let rows = lengths.len().max(1) as f64;
        let thinning = (f64::from(lengths.iter().sum::<u32>().max(1)) / (rows * rows)).ln().min(0.0);
        let symmetries = Symmetry::all().filter(|&symmetry| cells.is_none() && open.keeps(symmetry)).count().max(1);
        let all_cells = 4f64.powf(rows) / rows.powf(1.5);
        Some(Self {
            n: open.n as f64,
            open: rows,
            thinning,
            symmetries: symmetries as f64,
            is_empty: cells.is_none() && open.is_empty(),
            share: cells.map_or(1.0, |cells| cells / all_cells),
        })
    }
}
