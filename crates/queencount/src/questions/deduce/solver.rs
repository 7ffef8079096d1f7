//! Finding deductions. Squares and lines are numbered as in the puzzle.

use super::Difficulty;
use crate::board::Puzzle;

/// The most lines that are taken together. Up to N=9 this finds every such group, from one side or the other.
const LARGEST_GROUP: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason<L, S> {
    /// The square is the last that the line has.
    Last(L),
    /// The first lines lie in the second, which are as many, and so take all their queens.
    Within(L, L),
    /// A queen on any of the squares, with the others that she forces, attacks all that the line has.
    Empties(L, Vec<S>),
}

pub(super) struct Step {
    /// The one that takes a queen, or else those that are ruled out.
    pub squares: Vec<u32>,
    pub reason: Reason<Vec<usize>, u32>,
}

/// A puzzle that is partly solved.
#[derive(Clone)]
pub(crate) struct Solver<'a> {
    puzzle: &'a Puzzle,
    /// By square: its lines. The exact ones come first, one of each kind.
    lines: std::rc::Rc<[Vec<usize>]>,
    is_free: Vec<bool>,
    /// The exact lines that still need a queen.
    needy: Vec<usize>,
}

impl<'a> Solver<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut lines = vec![Vec::new(); puzzle.squares.len()];
        for (line, squares) in puzzle.lines.iter().enumerate() {
            squares.iter().for_each(|&square| lines[square as usize].push(line));
        }
        // Where some lines stay empty, none needs a queen.
        let needy = (0..puzzle.exact).filter(|_| puzzle.blanks() == 0).collect();
        Self { puzzle, is_free: vec![true; lines.len()], lines: lines.into(), needy }
    }

    /// Makes every deduction up to a difficulty, and gives the squares that are still in doubt.
    pub fn doubts(mut self, most: Difficulty) -> Vec<usize> {
        while let Some(Step { squares, reason }) = self.next(most) {
            match reason {
                Reason::Last(_) => self.place(squares[0]),
                _ => squares.iter().for_each(|&square| self.is_free[square as usize] = false),
            }
        }
        (0..self.is_free.len()).filter(|&square| self.is_free[square]).collect()
    }

    pub(super) fn next(&self, most: Difficulty) -> Option<Step> {
        if self.needy_with(0).is_some() {
            return None;
        }
        let last = |(line, square): (usize, Option<u32>)| Step {
            squares: Vec::from_iter(square),
            reason: Reason::Last(vec![line]),
        };
        let medium = || self.attacked_line().or_else(|| (2..=LARGEST_GROUP).find_map(|size| self.group(size)));
        (self.needy_with(1).map(last))
            .or_else(|| self.group(1))
            .or_else(|| (most >= Difficulty::Medium).then(medium)?)
            .or_else(|| (most >= Difficulty::Hard).then(|| self.shortest_trial())?)
    }

    fn free(&self, line: usize) -> impl Iterator<Item = u32> + Clone {
        self.puzzle.lines[line].iter().copied().filter(|&square| self.is_free[square as usize])
    }

    /// A line that needs a queen and has just so many free squares, with the first of them.
    fn needy_with(&self, squares: usize) -> Option<(usize, Option<u32>)> {
        let line = *self.needy.iter().find(|&&line| self.free(line).take(squares + 1).count() == squares)?;
        Some((line, self.free(line).next()))
    }

    fn place(&mut self, queen: u32) {
        let lines = &self.lines[queen as usize];
        self.needy.retain(|line| !lines.contains(line));
        for &square in lines.iter().flat_map(|&line| &self.puzzle.lines[line]) {
            self.is_free[square as usize] = false;
        }
    }

    /// The exact line of a kind through a square.
    fn line_of(&self, square: u32, kind: usize) -> usize {
        self.lines[square as usize][kind]
    }

    /// So many lines of one kind that lie in as many of another, where that rules something out.
    fn group(&self, size: usize) -> Option<Step> {
        let kinds = 0..self.puzzle.kinds;
        // Regions come last among the kinds, and are what a player looks at first.
        let mut pairs = kinds.clone().rev().flat_map(|a| kinds.clone().filter(move |&b| b != a).map(move |b| [a, b]));
        pairs.find_map(|[inner, outer]| {
            let reach = |&line: &usize| {
                let mut crossed = Vec::from_iter(self.free(line).map(|square| self.line_of(square, outer)));
                crossed.sort_unstable();
                crossed.dedup();
                (crossed.len() <= size).then_some((line, crossed))
            };
            let of_kind = self.needy.iter().filter(|&&line| line / self.puzzle.queens == inner);
            self.complete_group(size, &Vec::from_iter(of_kind.filter_map(reach)), (&[], &[]), inner)
        })
    }

    /// Adds to the `inner` lines, of this `kind`, from the `narrow` ones. Each of those comes with the lines that it crosses.
    fn complete_group(
        &self,
        size: usize,
        narrow: &[(usize, Vec<usize>)],
        (inner, outer): (&[usize], &[usize]),
        kind: usize,
    ) -> Option<Step> {
        if inner.len() < size {
            return narrow.iter().enumerate().find_map(|(place, (line, crossed))| {
                let outer =
                    Vec::from_iter(outer.iter().chain(crossed.iter().filter(|new| !outer.contains(new))).copied());
                let inner = [inner, &[*line]].concat();
                (outer.len() <= size)
                    .then(|| self.complete_group(size, &narrow[place + 1..], (&inner, &outer), kind))?
            });
        }
        let others = outer.iter().flat_map(|&line| self.free(line));
        let mut squares = Vec::from_iter(others.filter(|&square| !inner.contains(&self.line_of(square, kind))));
        squares.sort_unstable();
        (outer.len() == size && !squares.is_empty())
            .then(|| Step { squares, reason: Reason::Within(inner.to_vec(), outer.to_vec()) })
    }

    /// The squares off a line that attack all that it has. The line with the fewest squares is the easiest to see.
    fn attacked_line(&self) -> Option<Step> {
        let mut lines = self.needy.clone();
        lines.sort_by_cached_key(|&line| self.free(line).count());
        lines.into_iter().find_map(|line| {
            let attacks_all = |&square: &u32| {
                let own = &self.lines[square as usize];
                let attacks = |other: u32| self.lines[other as usize].iter().any(|line| own.contains(line));
                !own.contains(&line) && self.free(line).all(attacks)
            };
            let near = self.lines[self.free(line).next()? as usize].iter().flat_map(|&line| self.free(line));
            let mut squares = Vec::from_iter(near.filter(attacks_all));
            squares.sort_unstable();
            squares.dedup();
            (!squares.is_empty()).then(|| Step { squares, reason: Reason::Empties(vec![line], Vec::new()) })
        })
    }

    /// Tries a queen on each square, and goes on for as long as a line has one square left.
    fn shortest_trial(&self) -> Option<Step> {
        let trial = |square: u32| {
            let (mut solver, mut forced) = (self.clone(), Vec::new());
            solver.place(square);
            loop {
                if let Some((line, _)) = solver.needy_with(0) {
                    return Some((square, line, forced));
                }
                let queen = solver.needy_with(1)?.1?;
                solver.place(queen);
                forced.push(queen);
            }
        };
        let free = (0..self.is_free.len() as u32).filter(|&square| self.is_free[square as usize]);
        let (square, line, forced) = free.filter_map(trial).min_by_key(|trial| trial.2.len())?;
        Some(Step { squares: vec![square], reason: Reason::Empties(vec![line], forced) })
    }
}
