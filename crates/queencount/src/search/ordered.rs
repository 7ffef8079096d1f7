//! Every solution in lexicographic order, one at a time, in constant memory.
//!
//! That order forces the rows on a search, and a search in row order is easily lost in a barren branch. So in the upper
//! rows a queen is placed only once the exact search has shown that she leads to a solution. The last 16 rows are
//! backtracked directly, with all their free squares in one small vector.
//!
//! Bounds from a linear program or from matrix scaling find the first solution at N=36 no sooner.

use crate::base::bits::ones;
use crate::base::error::Result;
use crate::board::{Open, Puzzle};
use crate::methods::fewest::Fewest;
use crate::run::Watch;

const TAIL_ROWS: usize = 16;

/// By row of the tail: its free columns.
type Masks = [u16; TAIL_ROWS];

pub(crate) struct Ordered {
    /// The boards left after each upper queen, and the columns of their first rows that are still to try.
    upper: Vec<(Open, u64)>,
    tail: Option<Tail>,
    /// Every row's column, given queens included.
    pub columns: Vec<u32>,
}

impl Ordered {
    /// `columns` holds the given queens.
    pub fn new(open: Open, columns: Vec<u32>) -> Self {
        let mut ordered = Self { upper: Vec::new(), tail: None, columns };
        ordered.enter(open);
        ordered
    }

    fn enter(&mut self, open: Open) {
        if open.columns.len() <= TAIL_ROWS || open.size() == 0 {
            self.tail = Some(Tail::new(open));
        } else {
            let choices = open.mask(0);
            self.upper.push((open, choices));
        }
    }

    /// Moves `columns` to the next solution, and says whether there was one.
    #[inline]
    pub fn advance(&mut self, watch: &mut Watch) -> Result<bool> {
        loop {
            if let Some(tail) = &mut self.tail {
                if tail.advance(&mut self.columns, watch)? {
                    return Ok(true);
                }
                self.tail = None;
            }
            watch.poll()?;
            let Some((open, choices)) = self.upper.last_mut() else { return Ok(false) };
            let Some(column) = ones(*choices).next() else {
                self.upper.pop();
                continue;
            };
            *choices &= *choices - 1;
            let rest = open.after(0, column);
            if Fewest::new(&rest).find(None, watch)?.is_some() {
                self.columns[open.rows[0] as usize] = open.columns[column];
                self.enter(rest);
            }
        }
    }
}

struct Tail {
    open: Open,
    /// By row and column: the squares that a queen there spares.
    spared: Box<[[Masks; TAIL_ROWS]; TAIL_ROWS]>,
    /// By depth: the free squares, and the columns of that row still to try. Finished rows read as all free.
    free: [Masks; TAIL_ROWS + 1],
    choices: [u16; TAIL_ROWS],
    chosen: [u8; TAIL_ROWS],
    depth: usize,
    steps: u32,
}

impl Tail {
    fn new(open: Open) -> Self {
        let size = open.size();
        let mut spared = Box::new([[[u16::MAX; TAIL_ROWS]; TAIL_ROWS]; TAIL_ROWS]);
        let places: Vec<(usize, usize)> = open.free_squares().collect();
        for line in Puzzle::of(&open).lines {
            let squares = || line.iter().map(|&square| places[square as usize]);
            for ((i, j), (row, column)) in
                squares().flat_map(|a| squares().filter(move |b| b.0 > a.0).map(move |b| (a, b)))
            {
                spared[i][j][row] &= !(1 << column);
            }
        }
        let mut free = [[u16::MAX; TAIL_ROWS]; TAIL_ROWS + 1];
        (0..size).for_each(|row| free[0][row] = open.mask(row) as u16);
        Self { open, spared, choices: free[0], free, chosen: [0; TAIL_ROWS], depth: 0, steps: 0 }
    }

    #[inline]
    fn advance(&mut self, columns: &mut [u32], watch: &mut Watch) -> Result<bool> {
        let size = self.open.size();
        if size == 0 {
            return Ok(std::mem::take(&mut self.choices[0]) != 0);
        }
        let (mut depth, mut choices) = (self.depth % TAIL_ROWS, self.choices[self.depth]);
        loop {
            while choices == 0 {
                let Some(above) = depth.checked_sub(1) else { return Ok(false) };
                (depth, choices) = (above, self.choices[above % TAIL_ROWS]);
            }
            self.steps = self.steps.wrapping_add(1);
            if self.steps.is_multiple_of(1 << 16) {
                watch.poll()?;
            }
            let column = choices.trailing_zeros() as usize;
            choices &= choices - 1;
            (self.choices[depth], self.chosen[depth]) = (choices, column as u8);
            if depth + 1 == size {
                self.depth = depth;
                for (&row, &chosen) in self.open.rows.iter().zip(&self.chosen) {
                    columns[row as usize] = self.open.columns[usize::from(chosen)];
                }
                return Ok(true);
            }
            let (free, spared) = (&self.free[depth], &self.spared[depth][column]);
            let next: Masks = std::array::from_fn(|row| free[row] & spared[row]);
            if !next.iter().fold(false, |dead, &mask| dead | (mask == 0)) {
                depth += 1;
                self.free[depth] = next;
                choices = self.free[depth][depth % TAIL_ROWS];
            }
        }
    }
}
