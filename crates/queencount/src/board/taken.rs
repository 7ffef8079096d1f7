//! The lines on which queens stand.

use super::rules::{Rules, plain_lines};
use super::square::Square;
use crate::base::bits::BitSet;

#[derive(Clone)]
pub(crate) struct Taken {
    pub rules: Rules,
    is_plain: bool,
    pub lines: BitSet,
}

impl Taken {
    pub fn new(rules: Rules, queens: &[Square]) -> Self {
        let mut taken = Self { is_plain: rules.is_plain(), lines: BitSet::new(rules.line_count()), rules };
        queens.iter().for_each(|&queen| _ = taken.add(queen));
        taken
    }

    /// Adds a queen, and says whether all of her lines were free.
    #[inline]
    pub fn add(&mut self, queen: Square) -> bool {
        let add = |were_free, line| were_free & self.lines.insert(line);
        match self.is_plain {
            true => plain_lines(queen, self.rules.rows).into_iter().fold(true, add),
            false => self.rules.lines(queen).map(|line| line.1).fold(true, add),
        }
    }

    #[inline]
    pub fn attacks(&self, square: Square) -> bool {
        match self.is_plain {
            true => plain_lines(square, self.rules.rows).into_iter().any(|line| self.lines.contains(line)),
            false => self.rules.lines(square).any(|line| self.lines.contains(line.1)),
        }
    }

    /// On a plain board, the rows with no queen, and likewise the columns.
    pub fn open_lines(&self) -> [Vec<u32>; 2] {
        let n = self.rules.rows;
        [0, n].map(|first| (0..n as u32).filter(|&i| !self.lines.contains(first + i as usize)).collect())
    }
}
