//! Backtracking on a puzzle: it tries each free square of the line that has the fewest.

use std::collections::HashMap;

use fastrand::Rng;

use crate::base::error::Result;
use crate::methods::branches::graph::{Graph, both, members, remove, size};
use crate::methods::problem::Form;
use crate::run::Stop;

pub(super) struct Walker<'a> {
    form: &'a Form,
    graph: Graph,
    /// The kinds of exact line that must be filled: only the rows, if the colours are counted apart.
    kinds: usize,
}

#[derive(Clone)]
struct Node {
    free: Vec<u64>,
    /// Still to be placed.
    queens: usize,
    /// The columns that have a queen, if the colours are counted apart.
    columns: u32,
}

impl<'a> Walker<'a> {
    pub fn new(form: &'a Form) -> Self {
        Self { form, graph: Graph::new(&form.puzzle), kinds: if form.parts_by_colour { 1 } else { form.puzzle.kinds } }
    }

    /// The whole puzzle, or each of its colours.
    fn roots(&self) -> Vec<Node> {
        let (graph, puzzle) = (&self.graph, &self.form.puzzle);
        let of_colour = |colour: usize| {
            let free = graph.set((0..graph.squares).filter(|&square| puzzle.squares[square].sum() % 2 == colour));
            Node { queens: graph.lines_of_kind(0).filter(|row| size(both(row, &free)) > 0).count(), free, columns: 0 }
        };
        match self.form.parts_by_colour {
            true => vec![of_colour(0), of_colour(1)],
            false => vec![Node { free: graph.all(), queens: puzzle.queens, columns: 0 }],
        }
    }

    pub fn count(&self, stop: &Stop) -> Result<u128> {
        let roots = self.roots();
        let [black, white] = &roots[..] else { return self.walk(&roots[0], &mut |_| 1, stop) };
        let mut by_columns = HashMap::<u32, u128>::new();
        self.walk(black, &mut |columns| *by_columns.entry(columns).and_modify(|all| *all += 1).or_insert(1), stop)?;
        let all = (1 << self.form.puzzle.queens) - 1;
        self.walk(white, &mut |columns| by_columns.get(&(all ^ columns)).copied().unwrap_or(0), stop)
    }

    /// Adds up the `worth` of each placement, which goes by its columns.
    fn walk(&self, node: &Node, worth: &mut dyn FnMut(u32) -> u128, stop: &Stop) -> Result<u128> {
        if self.is_last(node) {
            return Ok(if node.queens == 0 { worth(node.columns) } else { size(node.free.iter().copied()) as u128 });
        }
        stop.check()?;
        self.children(node).iter().map(|child| self.walk(child, worth, stop)).sum()
    }

    /// One last queen may stand on any free square, unless her column or her images matter.
    fn is_last(&self, node: &Node) -> bool {
        node.queens <= usize::from(!self.form.parts_by_colour && self.form.puzzle.images.is_empty())
    }

    fn children(&self, node: &Node) -> Vec<Node> {
        let (graph, puzzle) = (&self.graph, &self.form.puzzle);
        let lines = graph.lines().take(puzzle.exact / puzzle.kinds * self.kinds);
        let (mut open, mut best) = (0, (usize::MAX, &node.free[..]));
        for (squares, line) in lines.map(|line| (size(both(line, &node.free)), line)).filter(|line| line.0 > 0) {
            (open, best) = (open + 1, if squares < best.0 { (squares, line) } else { best });
        }
        let (mut children, mut left_empty) = (Vec::new(), node.clone());
        for square in members(both(best.1, &node.free)).filter(|_| open >= self.kinds * node.queens) {
            let mut child = node.clone();
            for queen in puzzle.orbit(square) {
                child.free.iter_mut().zip(graph.spared(queen)).for_each(|(free, spared)| *free &= spared);
                remove(&mut left_empty.free, queen);
            }
            if self.form.parts_by_colour {
                child.columns |= 1 << (graph.through[square][1] as usize - puzzle.queens);
            }
            children
                .extend(node.queens.checked_sub(puzzle.orbit(square).count()).map(|queens| Node { queens, ..child }));
        }
        children.extend(Some(left_empty).filter(|_| open > self.kinds * node.queens));
        children
    }

    /// Knuth's estimate, from some random ways down.
    pub fn likely_seconds(&self) -> f64 {
        const PROBES: usize = 100;
        const SECONDS_A_NODE: f64 = 1.2e-7;
        let (mut rng, mut nodes) = (Rng::with_seed(0), 0.0);
        for mut node in self.roots().into_iter().flat_map(|root| vec![root; PROBES]) {
            let mut width = 1.0;
            while !self.is_last(&node) {
                let children = self.children(&node);
                width *= children.len() as f64;
                nodes += width;
                let Some(child) = rng.choice(children) else { break };
                node = child;
            }
        }
        SECONDS_A_NODE * nodes / PROBES as f64
    }
}
