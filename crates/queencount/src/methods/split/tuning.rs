//! Every fitted constant of the split. They change its speed, never a result.

use crate::methods::problem::Form;

/// The rows of the tail that are walked together. Five to seven are up to 18% slower, as their tables crowd the cache.
pub(super) const TAIL: usize = 4;

/// The most that a group's tables have for one colour, which makes 256 MiB for both.
pub(super) const MOST_PLACES: usize = 1 << 25;

/// From 14 rows, one group takes long enough to be a piece.
pub(super) fn groups_a_piece(rows: usize) -> usize {
    1 << 14usize.saturating_sub(rows)
}

/// The tables, and the placements that fill them. It was fitted as the join's formula was, and is within about a third.
pub(super) fn cost(form: &Form) -> f64 {
    let puzzle = &form.puzzle;
    let (rows, squares) = (puzzle.queens.max(1) as f64, puzzle.squares.len().max(1) as f64);
    // About how many pairs of queens would share a diagonal, if they were thrown down at random.
    let pairs: usize = puzzle.lines[puzzle.exact..].iter().map(|line| line.len() * (line.len() - 1)).sum();
    let clashes = pairs as f64 * (rows / squares).powi(2);
    // Where a fold mixes even columns with odd ones, no set of rows is ruled out.
    let parity = |&square: &u32| puzzle.squares[square as usize].column % 2;
    let is_mixed = |column: &Vec<u32>| column.iter().any(|square| parity(square) != parity(&column[0]));
    let mixed = f64::from(puzzle.lines[puzzle.queens..puzzle.exact].iter().any(is_mixed));
    let (more_rows, symmetry) = (rows - 16.0, (form.symmetries.len().min(4) as f64).ln());
    let tables = -1.1 + 1.13 * more_rows + 1.67 * mixed - 0.42 * symmetry;
    // A row with squares of one colour only leaves fewer sets, and is no thinner for that colour.
    let colour = |&square: &u32| puzzle.squares[square as usize].sum() % 2;
    let has_one_colour = |row: &&Vec<u32>| row.iter().all(|square| colour(square) == colour(&row[0]));
    let settled = puzzle.lines[..puzzle.queens].iter().filter(has_one_colour).count() as f64;
    let thinning = rows * (squares / (rows * (rows - settled / 2.0))).ln();
    let placements = 5.92 + 2.17 * more_rows + 0.57 * thinning - 0.4 * clashes + 0.82 * mixed - 0.54 * symmetry;
    // For heat, the colours take three walks in place of two, and two of those carry their paths.
    let walks = if form.wants_heat { 3.0 } else { 1.0 };
    5e-4 + walks * (tables.exp() + placements.exp()) * (-0.45 * settled).exp()
}
