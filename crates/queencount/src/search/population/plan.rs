//! How large a run's populations are, and where one hands over to the other. The limits here bound a run's cost.

use super::guide::Guide;
use super::rows::MOST_GROWTH;

/// The tree takes over when the rows left have about this many free squares each, in the columns left.
const SQUARES_A_ROW: f64 = 16.0;
const MOST_LAST_ROWS: usize = 512;

/// A board with sharp rows is the tree's alone, if a member's work there is at most this.
const LIGHT_TREE: f64 = 1e5;

/// The sizes tried: each is three times the last.
const LEAST_TREE_SIZE: f64 = 16.0;
const LEAST_ROWS_SIZE: f64 = 100.0;
const SIZES: i32 = 6;

/// Past the first size: the most squares that a run's tree, and its rows, may visit; and the most bytes for the rows.
const MOST_TREE_WORK: f64 = 5e7;
const MOST_ROWS_WORK: f64 = 1e9;
const MOST_BYTES: f64 = (256 << 20) as f64;

/// Rows may visit more than that, if it takes more for this many members.
const ALWAYS_ALLOWED: f64 = 400.0;

/// A square in the tree costs about as much as this many in the rows.
const TREE_COST: f64 = 12.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// The rows that are left to the tree.
    pub last: usize,
    /// The members that start on the rows, and in the tree.
    pub rows_size: usize,
    pub tree_size: usize,
    /// A run's cost, in squares of the tree.
    pub work: f64,
}

/// The plans to try, in order.
pub(super) fn plans(guide: &Guide) -> Vec<Plan> {
    let rows = guide.rows.len();
    let (whole, split) = ((rows, guide.free.count() as f64), handover(guide));
    let whole_work = rows as f64 * whole.1;
    if split.0 == rows || guide.sharp > 0 && whole_work <= LIGHT_TREE {
        return sizes(guide, whole).collect();
    }
    // The tree is slower, but copes with more.
    sizes(guide, split).chain(sizes(guide, whole).filter(|plan| plan.work <= MOST_TREE_WORK)).collect()
}

/// The rows to leave to the tree, and about how many free squares they have then.
fn handover(guide: &Guide) -> (usize, f64) {
    let (mut chances, mut open, mut free) = (vec![0.0; guide.n], vec![0.0; guide.n], vec![0.0; guide.n]);
    let (mut last, mut squares) = (0, 0.0);
    for place in (0..guide.rows.len()).rev().take(MOST_LAST_ROWS) {
        guide.chances(place, &mut chances);
        open.iter_mut().zip(&chances).for_each(|(open, chance)| *open += chance);
        guide.free.columns(guide.rows[place]).for_each(|column| free[column] += 1.0);
        (last, squares) = (last + 1, open.iter().zip(&free).map(|(open, free)| open * free).sum());
        if squares >= (SQUARES_A_ROW - 0.5) * last as f64 {
            break;
        }
    }
    (last, squares)
}

fn sizes(guide: &Guide, (last, squares): (usize, f64)) -> impl Iterator<Item = Plan> {
    let rows = guide.rows.len();
    let (tree_work, rows_work) = (last as f64 * squares, (rows * (rows - last)) as f64);
    let bytes = 2.0 * MOST_GROWTH * (40 * guide.free.words + 2 * rows + 64) as f64;
    // Each stage adds its own variance, so the cheaper one gets more members.
    let ratio = (TREE_COST * tree_work / rows_work.max(1.0)).sqrt().clamp(0.25, 8.0);
    (0..SIZES).map_while(move |step| {
        let scale = 3f64.powi(step);
        let rows_size = if last == rows { 1.0 } else { scale * LEAST_ROWS_SIZE.max(LEAST_TREE_SIZE * ratio) };
        let tree_size = if last == rows { scale * LEAST_TREE_SIZE } else { rows_size / ratio };
        let fits = tree_size * tree_work <= MOST_TREE_WORK
            && rows_size * bytes <= MOST_BYTES
            && (rows_size * rows_work <= MOST_ROWS_WORK || rows_size <= ALWAYS_ALLOWED);
        let work = tree_size * tree_work + rows_size * rows_work / TREE_COST;
        (step == 0 || fits).then_some(Plan { last, rows_size: rows_size as usize, tree_size: tree_size as usize, work })
    })
}
