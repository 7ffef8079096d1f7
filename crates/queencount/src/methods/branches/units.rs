//! Which branches make up a unit.
//!
//! The units lie end to end on a ruler, with 256 *ticks* each. The root has the whole ruler, and a branch shares its ticks among
//! its children, by their likely size. A branch is split until it lies within one unit, or is short. It then belongs to the unit
//! of its first tick:
//!
//! ```text
//! units     |       0       |       1       |       2       |
//! children  |    a    |           b             |     c     |
//! of b                | b1 |b2|    b3    |b4|b5 |                 unit 1 has b3 and b4
//! ```
//!
//! So a unit is found by a short way down the tree, however many units there are. Sizes take only the four operations, which
//! every machine rounds alike. Whatever they come to, each solution is in just one unit.

use super::graph::{both, size};
use super::tree::{Branch, Tree};

const TICKS: u64 = 256;
const SHORT: u64 = 32;

/// The branches of one of 2^`rule` units, each with its share of their ticks.
pub(super) fn branches(tree: &Tree, root: Branch, rule: u32, unit: usize) -> Vec<(Branch, f64)> {
    let (unit, mut stack, mut found) = (unit as u64, vec![(root, 0, (TICKS << rule) - 1)], Vec::new());
    while let Some((branch, first, last)) = stack.pop() {
        let ticks = last - first + 1;
        if !(first / TICKS..=last / TICKS).contains(&unit) {
            continue;
        } else if first / TICKS == last / TICKS || ticks <= SHORT || branch.queens == 0 {
            found.extend((first / TICKS == unit).then_some((branch, ticks as f64)));
            continue;
        }
        let children = tree.children(&branch);
        let sizes: Vec<f64> = children.iter().map(|child| likely_size(tree, child)).collect();
        let (all, mut before) = (sizes.iter().sum::<f64>(), 0.0);
        let tick = |before: f64| first + ((before / all * ticks as f64) as u64).min(ticks);
        for (child, size) in children.into_iter().zip(sizes) {
            let (start, end) = (tick(before).min(last), tick(before + size));
            stack.push((child, start, end.max(start + 1) - 1));
            before += size;
        }
    }
    let ticks: f64 = found.iter().map(|branch| branch.1).sum();
    found.into_iter().map(|(branch, own)| (branch, own / ticks)).collect()
}

/// About how many solutions a search of the branch meets, if each queen takes her share of three kinds of line.
fn likely_size(tree: &Tree, branch: &Branch) -> f64 {
    let open = tree.graph.lines().filter(|line| both(line, &branch.free).any(|word| word != 0)).count();
    let lines = open as f64 / tree.graph.kinds as f64;
    let length = size(branch.free.iter().copied()) as f64 / lines;
    (0..branch.queens).map(|placed| placed as f64).fold(1.0 / branch.symmetries() as f64, |size, placed| {
        let left = (1.0 - 0.8 * placed / length.max(lines)).max(0.1);
        (size * (length * (lines - placed) / (placed + 1.0) * (left * left * left))).clamp(1e-300, 1e300)
    })
}
