//! Every fitted constant of the split. They change its speed, never a result.

use crate::methods::problem::Form;

/// The rows of the tail that are walked together. More save little, and their tables crowd the cache.
pub(super) const TAIL: usize = 4;

/// The most that a group's tables have for one colour, which makes 256 MiB for both.
pub(super) const MOST_PLACES: usize = 1 << 25;

/// From 14 rows, one group takes long enough to be a piece.
pub(super) fn groups_a_piece(rows: usize) -> usize {
    1 << 14usize.saturating_sub(rows)
}

pub(super) fn cost(form: &Form) -> f64 {
    3e-4 + 1e-9 * 4f64.powi(form.puzzle.queens as i32) / form.symmetries.len() as f64
}
