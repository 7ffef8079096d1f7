//! One thread's walk through the exact search's tree.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use super::{Fewest, USUAL_WIDTH};
use crate::base::error::Result;
use crate::board::Square;
use crate::methods::branches::graph::members;
use crate::methods::branches::tree::Branch;

/// Added to the count of a line that has its queen, so that it is never chosen and never runs out.
const SETTLED: u16 = 0x4000;

/// Lines are scored this many at a time.
const CHUNK: usize = 8;

pub(super) const NODES_A_POLL: u64 = 1024;

pub(super) type Poll<'a> = &'a mut dyn FnMut() -> Result<()>;

pub(crate) enum Outcome {
    Found(Vec<Square>),
    Exhausted,
    OutOfNodes,
}

#[derive(Clone)]
struct Node {
    /// The set of free squares.
    alive: Vec<u64>,
    /// By exact line: its free squares.
    counts: Vec<u16>,
    queens: usize,
    blanks: usize,
    /// A line that the last queen left with one free square, if there is one.
    forced: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Walker<'a> {
    board: &'a Fewest,
    /// By depth. Each is copied from the one before, so nothing has to be undone.
    nodes: Vec<Node>,
    /// The square chosen at each depth, and above them the choices still to try.
    path: Vec<u32>,
    choices: Vec<u32>,
    /// By exact line: one over one more than its failures.
    ease: Vec<f32>,
    pub failures: Vec<f64>,
    pub visited: u64,
    /// By square, if it is wanted. Of an orbit, only the square that was chosen gains any.
    pub heat: Vec<u128>,
    scratch: Vec<(u64, usize)>,
    pub rng: fastrand::Rng,
}

impl<'a> Walker<'a> {
    pub(super) fn new(board: &'a Fewest, seed: u64) -> Self {
        let lines = board.exact.next_multiple_of(CHUNK);
        let (alive, counts) = (vec![0; board.words], vec![SETTLED; lines]);
        let mut root = Node { alive, counts, queens: 0, blanks: 0, forced: None };
        root.counts[..board.exact].fill(0);
        for (square, lines) in board.lines.chunks(board.width).enumerate() {
            root.alive[square / 64] |= 1 << (square % 64);
            lines[..board.exact_width].iter().for_each(|&line| root.counts[line as usize] += 1);
        }
        let (nodes, rng) = (vec![root; board.queens + board.blanks + 1], fastrand::Rng::with_seed(seed));
        Self {
            board,
            nodes,
            path: Vec::new(),
            choices: Vec::new(),
            ease: vec![1.0; lines],
            failures: vec![1.0; lines],
            visited: 0,
            heat: Vec::new(),
            scratch: vec![(0, 0); board.words + 1],
            rng,
        }
    }

    /// With what another walker has learned.
    pub(super) fn with_failures(self, failures: &[f64]) -> Self {
        Self {
            ease: failures.iter().map(|&failures| 1.0 / failures as f32).collect(),
            failures: failures.into(),
            ..self
        }
    }

    /// Makes the branch the root of its tree. False if too few lines have a square.
    pub(super) fn start_from(&mut self, branch: &Branch) -> bool {
        let (board, root) = (self.board, &mut self.nodes[0]);
        let counts = &mut root.counts[..board.exact];
        root.alive.fill(0);
        counts.fill(0);
        for square in members(branch.free.iter().copied()) {
            root.alive[square / 64] |= 1 << (square % 64);
            board.lines[board.width * square..][..board.exact_width]
                .iter()
                .for_each(|&line| counts[line as usize] += 1);
        }
        let open = counts.iter().filter(|&&count| count > 0).count();
        let Some(blanks_left) = (open / board.exact_width).checked_sub(branch.queens) else { return false };
        for (count, blank) in counts.iter_mut().zip(board.squares.len()..) {
            if *count == 0 {
                *count = SETTLED;
            } else if blanks_left > 0 {
                *count += 1;
                root.alive[blank / 64] |= 1 << (blank % 64);
            }
        }
        (root.queens, root.blanks) = (board.queens - branch.queens, board.blanks - blanks_left);
        true
    }

    /// Whether the whole search has fewer nodes than this.
    pub(super) fn ends_within(&mut self, nodes: u64) -> bool {
        self.walk::<false>(nodes, &mut || Ok(())).is_ok() && self.visited < nodes
    }

    /// Searches below `path` for one solution, in a random order, for at most `nodes` nodes.
    pub(super) fn find(&mut self, path: &[u32], nodes: u64, poll: Poll) -> Result<Outcome> {
        let limit = self.visited.saturating_add(nodes);
        self.follow(path);
        Ok(match self.walk::<true>(limit, poll)? {
            0 if self.visited >= limit => Outcome::OutOfNodes,
            0 => Outcome::Exhausted,
            _ => Outcome::Found(self.queens()),
        })
    }

    /// Those of the path, with their images.
    fn queens(&self) -> Vec<Square> {
        let Fewest { squares, images, .. } = self.board;
        let orbit = |&first: &u32| {
            std::iter::successors(Some(first), move |&square| {
                images.get(square as usize).copied().filter(|&next| next != first)
            })
        };
        self.path.iter().flat_map(orbit).filter_map(|square| squares.get(square as usize).copied()).collect()
    }

    pub(super) fn count(&mut self, path: &[u32], poll: Poll) -> Result<u128> {
        self.follow(path);
        let solutions = self.walk::<false>(u64::MAX, poll)?;
        path.iter().for_each(|&square| self.warm(square, solutions));
        Ok(solutions.into())
    }

    /// A blank has no heat.
    #[inline]
    fn warm(&mut self, square: u32, solutions: u64) {
        if let Some(heat) = self.heat.get_mut(square as usize) {
            *heat += u128::from(solutions);
        }
    }

    /// Counts the solutions below the present node. With `FIRST` it stops at one, and leaves the path on it.
    fn walk<const FIRST: bool>(&mut self, limit: u64, poll: Poll) -> Result<u64> {
        if self.is_solved() {
            return Ok(1);
        }
        self.visited += 1;
        if self.visited.is_multiple_of(NODES_A_POLL) {
            poll()?;
        }
        let (base, mut solutions) = (self.push_choices(), 0);
        if FIRST {
            self.rng.shuffle(&mut self.choices[base..]);
        }
        for index in base..self.choices.len() {
            if self.visited < limit && self.descend(self.choices[index]) {
                let below = self.walk::<FIRST>(limit, poll)?;
                self.warm(self.choices[index], below);
                solutions += below;
                if FIRST && solutions > 0 {
                    break;
                }
                self.path.pop();
            }
        }
        self.choices.truncate(base);
        Ok(solutions)
    }

    /// Cuts the tree into about `wanted` paths, each with its share of the tree.
    pub(super) fn frontier(&mut self, wanted: usize) -> Vec<(Vec<u32>, f64)> {
        let (mut queue, mut solved) = (VecDeque::from([(Vec::new(), 1.0)]), Vec::new());
        // The bound on turns ends the cutting of a tree that is deep and thin.
        for _ in 0..16 * wanted {
            let Some((path, share)) = (queue.len() < wanted).then(|| queue.pop_front()).flatten() else { break };
            self.follow(&path);
            if self.is_solved() {
                solved.push((path, share));
                continue;
            }
            queue.extend(self.children().iter().map(|&(child, part)| ([&path[..], &[child]].concat(), share * part)));
        }
        solved.into_iter().chain(queue).collect()
    }

    /// Knuth's estimate of the nodes in the tree, from one random descent; and the nodes that the descent made.
    pub(super) fn probe(&mut self) -> (f64, usize) {
        self.follow(&[]);
        let (mut width, mut nodes, mut made) = (1.0, 1.0, 1);
        while !self.is_solved() {
            let (children, mut left) = (self.children(), self.rng.f64());
            let is_drawn = |child: &&(u32, f64)| {
                left -= child.1;
                left < 0.0
            };
            let Some(&(child, share)) = children.iter().find(is_drawn).or(children.last()) else { break };
            width /= share;
            nodes += width;
            made += children.len();
            self.descend(child);
        }
        (nodes, made)
    }

    pub(super) fn is_solved(&self) -> bool {
        self.nodes[self.path.len()].queens == self.board.queens
    }

    pub(super) fn follow(&mut self, path: &[u32]) {
        self.path.clear();
        self.choices.clear();
        path.iter().for_each(|&square| _ = self.descend(square));
    }

    pub(super) fn ascend(&mut self) {
        self.path.pop();
    }

    /// The free squares of the best line.
    pub(super) fn take_choices(&mut self) -> Vec<u32> {
        let base = self.push_choices();
        self.choices.split_off(base)
    }

    /// The choices here that do not fail at once, each with its likely share of the tree. Where few lines have a queen, the blank
    /// has nearly all of it.
    fn children(&mut self) -> Vec<(u32, f64)> {
        let mut children = self.take_choices();
        children.retain(|&square| self.descend(square) && self.path.pop().is_some());
        let (board, node) = (self.board, &self.nodes[self.path.len()]);
        let is_blank = |child: u32| child as usize >= board.squares.len();
        let squares = children.iter().filter(|&&child| !is_blank(child)).count().max(1);
        let weight = |child: u32| match is_blank(child) {
            true => (board.blanks - node.blanks) as f64,
            false => (board.queens - node.queens) as f64 / squares as f64,
        };
        let all: f64 = children.iter().copied().map(weight).sum();
        children.into_iter().map(|child| (child, weight(child) / all)).collect()
    }

    /// Pushes the free squares of the best line, and returns where they begin.
    #[inline]
    fn push_choices(&mut self) -> usize {
        let (node, base) = (&self.nodes[self.path.len()], self.choices.len());
        let line = node.forced.unwrap_or_else(|| node.best_line(&self.ease));
        let squares = &self.board.members[line * self.board.words..][..self.board.words];
        let mut free = Sparse::new(&mut self.scratch);
        node.alive.iter().zip(squares).enumerate().for_each(|(index, (alive, line))| free.push(index, alive & line));
        self.choices.extend(free.squares().map(|square| square as u32));
        base
    }

    /// Places a queen, and any images of her. If a line then has no free square, it is blamed and the path stays.
    #[inline]
    pub(super) fn descend(&mut self, first: u32) -> bool {
        let depth = self.path.len();
        let [parent, node] = &mut self.nodes[depth..depth + 2] else { unreachable!("the slice has two nodes") };
        node.alive.copy_from_slice(&parent.alive);
        node.counts.copy_from_slice(&parent.counts);
        (node.queens, node.blanks) = (parent.queens, parent.blanks);
        let mut square = first as usize;
        loop {
            // With the usual widths as constants, the loops over a square's lines unroll.
            let placed = match [self.board.width, self.board.exact_width] {
                [USUAL_WIDTH, 2] => node.place(self.board, [USUAL_WIDTH, 2], square, &mut self.scratch),
                widths => node.place(self.board, widths, square, &mut self.scratch),
            };
            if let Err(line) = placed {
                self.failures[line] += 1.0;
                self.ease[line] = 1.0 / self.failures[line] as f32;
                return false;
            }
            square = self.board.images.get(square).map_or(first, |&image| image) as usize;
            if square == first as usize {
                self.path.push(first);
                return true;
            }
            if node.alive[square / 64] >> (square % 64) & 1 == 0 || node.queens == self.board.queens {
                return false;
            }
        }
    }
}

impl Node {
    #[inline]
    fn best_line(&self, ease: &[f32]) -> usize {
        // A positive float orders as its bits do, so the lowest ones can carry the line through a plain minimum.
        let line_bits = self.counts.len().max(2 * super::MAX_EXACT).next_power_of_two() as i32 - 1;
        let mut best = i32::MAX;
        for (line, (&count, &ease)) in (0..).zip(self.counts.iter().zip(ease)) {
            let score = (f32::from(count) * ease).to_bits() as i32 & !line_bits;
            let score = if count <= 1 { 0 } else { score };
            best = best.min(score | line | i32::from(count >= SETTLED) << 30);
        }
        (best & line_bits) as usize
    }

    /// Fails with the first line that runs out of squares.
    #[inline(always)]
    fn place(
        &mut self,
        board: &Fewest,
        [width, exact_width]: [usize; 2],
        square: usize,
        scratch: &mut [(u64, usize)],
    ) -> std::result::Result<(), usize> {
        let lines_of = |square: usize| &board.lines[width * square..][..width];
        let (lines, counts, words) = (lines_of(square), &mut self.counts[..], board.words);
        lines[..exact_width].iter().for_each(|&line| counts[line as usize] += SETTLED);
        let members = |line: u32| &board.members[line as usize * words..][..words];
        let [a, b, c, d] = [members(lines[0]), members(lines[1]), members(lines[2]), members(lines[3])];
        let (alive, mut attacked) = (&mut self.alive[..words], Sparse::new(scratch));
        for index in 0..words {
            let further = lines[USUAL_WIDTH..].iter().fold(0, |all, &line| all | members(line)[index]);
            let word = alive[index] & (a[index] | b[index] | c[index] | d[index] | further);
            alive[index] ^= word;
            attacked.push(index, word);
        }
        let mut forced = usize::MAX;
        for square in attacked.squares() {
            for line in lines_of(square)[..exact_width].iter().map(|&line| line as usize) {
                counts[line] -= 1;
                if counts[line] == 0 {
                    return Err(line);
                }
                forced = select_unpredictable(counts[line] == 1, line, forced);
            }
        }
        self.forced = (forced != usize::MAX).then_some(forced);
        if square >= board.squares.len() {
            return self.add_blank(board);
        }
        self.queens += 1;
        Ok(())
    }

    /// After the last blank, every line that is left needs a queen.
    fn add_blank(&mut self, board: &Fewest) -> std::result::Result<(), usize> {
        self.blanks += 1;
        for line in (0..board.exact).filter(|_| self.blanks == board.blanks) {
            let blank = board.squares.len() + line;
            self.counts[line] -= (self.alive[blank / 64] >> (blank % 64) & 1) as u16;
            self.alive[blank / 64] &= !(1 << (blank % 64));
            if self.counts[line] == 0 {
                return Err(line);
            }
        }
        Ok(())
    }
}

/// A set of squares, as its words that are not 0, each with its first square. There is room for one more.
struct Sparse<'a> {
    words: &'a mut [(u64, usize)],
    len: usize,
}

impl<'a> Sparse<'a> {
    fn new(words: &'a mut [(u64, usize)]) -> Self {
        Self { words, len: 0 }
    }

    #[inline(always)]
    fn push(&mut self, index: usize, word: u64) {
        self.words[self.len] = (word, 64 * index);
        self.len += usize::from(word != 0);
    }

    /// A loop for each word would mispredict most of its ends, so this is one flat loop.
    #[inline(always)]
    fn squares(self) -> impl Iterator<Item = usize> {
        let (Self { words, len }, mut at) = (self, 0);
        let mut bits = words[0].0;
        std::iter::from_fn(move || {
            (at < len).then(|| {
                let (square, rest) = (words[at].1 + bits.trailing_zeros() as usize, bits & (bits - 1));
                (at, bits) = select_unpredictable(rest == 0, (at + 1, words[at + 1].0), (at, rest));
                square
            })
        })
    }
}
