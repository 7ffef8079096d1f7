//! Every solution of any puzzle, in the lexicographic order of its squares, one at a time, in constant memory.
//!
//! Each queen stands after the one before, in reading order, and brings any images of her. As in `ordered`, one of the first
//! queens is placed only once the exact search has shown that she leads to a solution.

use crate::base::error::Result;
use crate::board::{Puzzle, Square};
use crate::methods::branches::graph::{Graph, has, members, remove};
use crate::methods::fewest::Fewest;
use crate::run::Watch;

/// So many last queens are backtracked directly.
const TAIL_QUEENS: usize = 10;

pub(crate) struct Scattered {
    puzzle: Puzzle,
    graph: Graph,
    /// By depth: the free squares that are still to try, which are all that later queens may have too.
    free: Vec<u64>,
    /// The queens so far, and by depth how many there were before.
    pub queens: Vec<Square>,
    lengths: Vec<usize>,
    has_begun: bool,
    steps: u32,
}

impl Scattered {
    pub fn new(puzzle: Puzzle) -> Self {
        let graph = Graph::new(&puzzle);
        let free = graph.all().repeat(puzzle.queens + 1);
        Self { puzzle, graph, free, queens: Vec::new(), lengths: Vec::new(), has_begun: false, steps: 0 }
    }

    /// Moves `queens` to the next solution, and says whether there was one.
    pub fn advance(&mut self, watch: &mut Watch) -> Result<bool> {
        if std::mem::replace(&mut self.has_begun, true) && !self.go_back() {
            return Ok(false);
        }
        let words = self.graph.words;
        while let left @ 1.. = self.puzzle.queens - self.queens.len() {
            self.steps = self.steps.wrapping_add(1);
            if self.steps.is_multiple_of(1 << 12) || left > TAIL_QUEENS {
                watch.poll()?;
            }
            let (free, rest) = self.free[self.lengths.len() * words..][..2 * words].split_at_mut(words);
            let first = members(free.iter().copied()).next();
            let Some(first) = first.filter(|_| left < 3 || self.graph.has_room(free, left)) else {
                if !self.go_back() {
                    return Ok(false);
                }
                continue;
            };
            let orbit = self.puzzle.orbit(first);
            rest.copy_from_slice(free);
            for square in orbit.clone() {
                remove(free, square);
                rest.iter_mut().zip(self.graph.spared(square)).for_each(|(rest, spared)| *rest &= spared);
            }
            let Some(left) = left.checked_sub(orbit.clone().count()) else { continue };
            let search = || Fewest::of(self.puzzle.part(|square| has(rest, square), left));
            if left < TAIL_QUEENS || search().find(None, watch)?.is_some() {
                self.lengths.push(self.queens.len());
                self.queens.extend(orbit.map(|square| self.puzzle.squares[square]));
            }
        }
        Ok(true)
    }

    fn go_back(&mut self) -> bool {
        self.lengths.pop().map(|length| self.queens.truncate(length)).is_some()
    }
}
