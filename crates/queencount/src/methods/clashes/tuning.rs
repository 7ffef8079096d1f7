//! Every fitted constant of counting by clashes. They change its speed, never a result. Times are those of AVX2 on a Zen 3.

use super::grid::Grid;
use super::rows::{COUNTED, Rows};
use super::whole::MOST_QUEENS;
use crate::board::MAX_SIDE;

/// The most placements that are taken at a time. Their sets then stay in the first cache.
pub(super) const BATCH: usize = 512;

/// A count of less than this is not worth a thread.
pub(super) const TINY_SECONDS: f64 = 3e-4;

/// About how many placements so many queens have on given rows, of which each has this many free squares.
fn placements(free: f64, width: usize, queens: usize, diagonals: usize) -> f64 {
    // An earlier queen takes one square of a row by her column, and 0.6 by each diagonal, since some run off the board.
    let taken = 1.0 + 0.6 * diagonals as f64;
    (0..queens).map(|before| free * (1.0 - before as f64 / width as f64).max(0.0).powf(taken)).product()
}

/// Into how many shares to cut one choice of rows, so that an estimate's probe takes milliseconds.
pub(super) fn probe_shares(width: usize, queens: usize) -> f64 {
    placements(width as f64, width, queens, 2) / 3e5
}

/// Whether to count by rows, and the seconds.
pub(super) fn cheaper(grid: &Grid) -> (bool, f64) {
    let (area, side, free) = (grid.is_free.len() as f64, f64::from(grid.sides[1]), grid.free_count() as f64);
    let three = 1e-5 + 3e-8 * area + 4e-11 * area * side;
    let whole = match grid.queens {
        ..MOST_QUEENS => three,
        MOST_QUEENS => 4e-7 * area + three * (1.0 + free.min(area - free)),
        _ => f64::INFINITY,
    };
    if grid.queens <= COUNTED || grid.sides[1] as usize > MAX_SIDE {
        return (false, whole);
    }
    let rows = Rows::new(grid, true);
    let (tops, choices) = rows.tops().fold((0.0, 0.0), |(tops, choices), top| (tops + 1.0, choices + top.1));
    let open = grid.bits(1).iter().filter(|&&row| row != 0).count().max(1) as f64;
    // On a crowded board few placements reach the last queen, and the work is at the depths before it.
    let (width, diagonals) = (grid.sides[1] as usize, grid.moves.lines.len() - 2);
    let depths = (1..=grid.queens - COUNTED).map(|queens| placements(free / open, width, queens, diagonals));
    let each = depths.sum::<f64>() / if rows.mirrors { 2.0 } else { 1.0 };
    // Each term takes a little, and so does each placement that is not a last one.
    let a_placement = 4e-9 + 1.2e-9 * (grid.moves.lines.len() + grid.moves.leaps.len() / 8 - 1).pow(2) as f64;
    let by_rows = 1e-4 + 3e-6 * tops + choices * each * a_placement;
    if by_rows < whole { (true, by_rows) } else { (false, whole) }
}
