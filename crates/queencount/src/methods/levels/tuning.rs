//! Every fitted constant of levels. They change its speed, never a result.

use super::folded::Folded;
use super::plan::Unit;

/// About so many placements of the last level are extended together. Their strips then stay in the first cache.
pub(super) const EXTENDED_TOGETHER: usize = 1024;

/// A rough, positive measure of a unit's time. A pass costs as much as about eight of its star's sets do, and the layers that
/// lean to one colour have fewer placements.
pub(super) fn work(board: Folded, unit: &Unit) -> f64 {
    let [blacks, whites] = unit.stars.map(|star| star.sets.len() as f64);
    let lean = f64::from(unit.stars[0].sets[0].count_ones()) - board.half_len(0) as f64 / 2.0;
    unit.columns.len() as f64 * (blacks * whites + 4.0 * (blacks + whites)) * (-0.2 * lean * lean).exp()
}

/// By the lines of the folded board. It was fitted on a Zen 3 with AVX2, from N=21 to 41, and is within about a third.
pub(super) fn cost(lines: usize) -> f64 {
    let more = lines as f64 - 16.0;
    2e-4 + 5.0 * (1.62 * more + 0.05 * more * more.max(-4.0)).exp()
}
