//! Some of a colour's sets of rows and of columns for p.

use std::ops::Range;

use super::fold::Fold;
use super::shape::Shape;

/// Indices into the folds' lists for p.
#[derive(Clone)]
pub(super) struct Area {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Area {
    pub fn whole(shape: &Shape) -> Self {
        Self { rows: 0..shape.rows.p.len(), columns: 0..shape.columns.p.len() }
    }

    /// In rough proportion to its time: the pairs of groups, and something for making the p.
    pub fn work(&self, shape: &Shape) -> f64 {
        let pairs = |fold: &Fold, range: &Range<usize>| {
            let met: usize = fold.reach.iter().map(|&reach| reach.clamp(range.start, range.end) - range.start).sum();
            (met + fold.reach.len() * range.len() / 8) as f64
        };
        pairs(&shape.rows, &self.rows) * pairs(&shape.columns, &self.columns)
    }

    /// Cuts it into at most `pieces`: along the rows while it has several, then along the columns.
    /// The list is empty if it stays whole.
    pub fn split(&self, pieces: usize) -> Vec<Self> {
        let by_rows = self.rows.len() > 1;
        let whole = if by_rows { &self.rows } else { &self.columns };
        let pieces = pieces.min(whole.len());
        let piece = |i: usize| {
            let cut = whole.start + whole.len() * i / pieces..whole.start + whole.len() * (i + 1) / pieces;
            if by_rows { Self { rows: cut, ..self.clone() } } else { Self { columns: cut, ..self.clone() } }
        };
        if pieces > 1 { (0..pieces).map(piece).collect() } else { Vec::new() }
    }
}
