//! The top of the vector search's tree, and the likely sizes of its branches.

use std::sync::atomic::AtomicU64;

use crate::methods::branches::graph::{both, members, size};
use crate::methods::branches::tree::{Branch, Tree};
use crate::methods::problem::Form;

pub(super) struct Top {
    pub tree: Tree,
    pub root: Branch,
    /// About how many squares of another exact line a queen attacks.
    reach: f64,
    /// The seconds that a count may take, and the nanoseconds that its finished pieces have.
    pub limit: Option<(f64, AtomicU64)>,
}

impl Top {
    pub fn new(form: &Form) -> Self {
        let tree = Tree::new(&form.puzzle, &form.symmetries);
        let (graph, root) = (&tree.graph, Branch::root(form, form.symmetries.len()));
        let spared: usize = (0..graph.squares).map(|square| size(graph.spared(square).iter().copied())).sum();
        let within: usize = graph.lines_of_kind(0).map(|line| size(line.iter().copied()).pow(2)).sum();
        let attacks = graph.squares.pow(2) - within - spared;
        let reach = attacks as f64 / (graph.squares * graph.lines_of_kind(0).count()).max(1) as f64;
        Self { tree, root, reach, limit: None }
    }

    pub fn limited(self, seconds: f64) -> Self {
        Self { limit: Some((seconds, AtomicU64::new(0))), ..self }
    }

    /// For a branch with no more queens than that.
    #[inline(always)]
    pub fn count_last_two(&self, branch: &Branch) -> u64 {
        let (squares, graph) = (members(branch.free.iter().copied()), &self.tree.graph);
        match branch.queens {
            0 => 1,
            1 => squares.count() as u64,
            _ => squares.map(|square| size(both(&branch.free, graph.spared(square))) as u64).sum::<u64>() / 2,
        }
    }

    /// Likewise: for each free square, how many of those solutions have a queen there.
    #[inline(always)]
    pub fn heat_of_last_two(&self, branch: &Branch) -> impl Iterator<Item = (usize, u64)> {
        let heat = |square: usize| match branch.queens {
            2 => size(both(&branch.free, self.tree.graph.spared(square))) as u64,
            queens => queens as u64,
        };
        members(branch.free.iter().copied()).map(move |square| (square, heat(square)))
    }

    /// The logarithm of about how many solutions the search of a branch meets, if each queen takes her share of
    /// the free squares along three kinds of line.
    pub fn guess(&self, branch: &Branch) -> f64 {
        let sizes = self.tree.graph.lines_of_kind(0).map(|line| size(both(line, &branch.free)) as f64);
        let (lines, logs) =
            sizes.filter(|&size| size > 0.0).fold((0.0, 0.0), |sum, size| (sum.0 + 1.0, sum.1 + size.ln()));
        let taken = self.reach / 3.0 / (logs / lines).exp().max(lines);
        let queen = |k: f64| logs / lines + ((lines - k) / (k + 1.0)).ln() + 3.0 * (1.0 - k * taken).max(0.1).ln();
        (0..branch.queens).map(|k| queen(k as f64)).sum::<f64>() - f64::from(branch.symmetries()).ln()
    }

    /// The children, each with its likely share of their work. No share is tiny, as the guess may be wrong.
    pub fn weighed(&self, branch: &Branch) -> Vec<(Branch, f64)> {
        const EVEN: f64 = 0.1;
        let children: Vec<_> =
            self.tree.children(branch).into_iter().map(|child| (self.guess(&child), child)).collect();
        let (most, len) = (children.iter().fold(f64::MIN, |most, child| most.max(child.0)), children.len() as f64);
        let all: f64 = children.iter().map(|child| (child.0 - most).exp()).sum();
        let share = |guess: f64| EVEN / len + (1.0 - EVEN) * (guess - most).exp() / all;
        children.into_iter().map(|(guess, child)| (child, share(guess))).collect()
    }
}
