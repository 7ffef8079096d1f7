//! How a branch splits into smaller ones.
//!
//! A branch that has no symmetry splits on the exact line with the fewest free squares. One that has splits on the orbit of a
//! square of that line: on which of its squares take queens. Choices that the symmetries map onto each other have equal counts,
//! so one stands for all, and keeps the symmetries that fix it.

use super::graph::{self, Graph, both, has, members, remove, size};
use crate::base::bits::ones;
use crate::board::Puzzle;
use crate::methods::problem::Form;

#[derive(Clone)]
pub(crate) struct Branch {
    pub free: Vec<u64>,
    /// Still to be placed.
    pub queens: usize,
    /// How many branches it stands for.
    pub weight: u64,
    /// A bit for each of the tree's symmetries that it has.
    group: u8,
    /// Its queens so far, if heat is wanted.
    pub placed: Option<Vec<usize>>,
}

impl Branch {
    /// The whole of a form, with so many of its `symmetries`.
    pub fn root(form: &Form, symmetries: usize) -> Self {
        let (puzzle, placed) = (&form.puzzle, form.wants_heat.then(Vec::new));
        let free = graph::set(puzzle.squares.len().div_ceil(64).max(1), 0..puzzle.squares.len());
        Self { free, queens: puzzle.queens, weight: 1, group: u8::MAX >> (8 - symmetries), placed }
    }

    /// How many it has, with the identity.
    pub fn symmetries(&self) -> u32 {
        self.group.count_ones()
    }
}

pub(crate) struct Tree {
    pub graph: Graph,
    /// By symmetry: each square's image.
    images: Vec<Vec<usize>>,
    /// By square: those that take queens if it does, where only symmetric solutions count. There is then no other symmetry.
    orbits: Vec<Vec<usize>>,
    /// The exact lines. Those whose queens attack the most, which are the inner ones, come first.
    lines: Vec<Vec<u64>>,
}

impl Tree {
    pub fn new(puzzle: &Puzzle, images: &[Vec<usize>]) -> Self {
        let graph = Graph::new(puzzle);
        let mut lines: Vec<Vec<u64>> = graph.lines().map(<[u64]>::to_vec).collect();
        lines.sort_by_cached_key(|line| {
            let squares: Vec<usize> = members(line.iter().copied()).collect();
            let spared: usize = squares.iter().map(|&square| size(graph.spared(square).iter().copied())).sum();
            (16 * spared / squares.len().max(1), squares)
        });
        let orbits = (0..puzzle.images.len()).map(|square| puzzle.orbit(square).collect()).collect();
        Self { images: images.to_vec(), graph, orbits, lines }
    }

    /// Their counts add up to that of the branch, which has a queen to place.
    #[inline(always)]
    pub fn children(&self, branch: &Branch) -> Vec<Branch> {
        let sizes = self.lines.iter().map(|line| (size(both(line, &branch.free)), line));
        let Some((_, line)) = sizes.filter(|line| line.0 > 0).min_by_key(|line| line.0) else { return Vec::new() };
        let (mut squares, mut children) = (members(both(line, &branch.free)), Vec::new());
        if branch.symmetries() == 1 {
            let mut left_empty = branch.clone();
            for square in squares {
                let queens = self.orbits.get(square).map_or(std::slice::from_ref(&square), Vec::as_slice);
                children.extend((queens.len() <= branch.queens).then(|| self.after(branch, queens.iter().copied())));
                queens.iter().for_each(|&queen| remove(&mut left_empty.free, queen));
            }
            children.push(left_empty);
        } else {
            children.extend(squares.next().into_iter().flat_map(|square| self.by_orbit(branch, square)));
        }
        children.retain(|child| self.graph.has_room(&child.free, child.queens));
        children
    }

    #[inline(always)]
    fn after(&self, branch: &Branch, queens: impl IntoIterator<Item = usize>) -> Branch {
        let mut child = branch.clone();
        for queen in queens {
            child.free.iter_mut().zip(self.graph.spared(queen)).for_each(|(free, spared)| *free &= spared);
            child.queens -= 1;
            child.placed.iter_mut().for_each(|placed| placed.push(queen));
        }
        child
    }

    fn by_orbit(&self, branch: &Branch, square: usize) -> Vec<Branch> {
        let mut orbit: Vec<usize> = ones(branch.group).map(|symmetry| self.images[symmetry][square]).collect();
        orbit.sort_unstable();
        orbit.dedup();
        let mut rest = branch.clone();
        orbit.iter().for_each(|&square| remove(&mut rest.free, square));
        // A choice is a set of places in the orbit.
        let child = |choice: u32| {
            let queens = || ones(choice).map(|place| orbit[place]);
            let is_at_peace = queens().all(|a| queens().all(|b| a == b || has(self.graph.spared(a), b)));
            let image = |symmetry: usize| -> u32 {
                queens().map(|queen| 1 << orbit.partition_point(|&other| other < self.images[symmetry][queen])).sum()
            };
            let is_first = || ones(branch.group).all(|symmetry| image(symmetry) >= choice);
            (is_at_peace && queens().count() <= branch.queens && is_first()).then(|| {
                let fixing = ones(branch.group).filter(|&symmetry| image(symmetry) == choice);
                let group: u8 = fixing.map(|symmetry| 1 << symmetry).sum();
                let weight = branch.weight * u64::from(branch.group.count_ones() / group.count_ones());
                Branch { weight, group, ..self.after(&rest, queens()) }
            })
        };
        (0..1 << orbit.len()).filter_map(child).collect()
    }
}
