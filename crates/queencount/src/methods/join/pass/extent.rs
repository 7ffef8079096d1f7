//! The sets of rows and of columns whose p a pass holds.

use std::ops::Range;

use crate::methods::join::layout::{Fold, Layout};

/// Indices into the folds' lists for p.
#[derive(Clone)]
pub(in crate::methods::join) struct Extent {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Extent {
    pub fn whole(layout: &Layout) -> Self {
        Self { rows: 0..layout.rows.p.len(), columns: 0..layout.columns.p.len() }
    }

    /// In rough proportion to its time: the pairs of groups, and something for making the p.
    pub fn work(&self, layout: &Layout) -> f64 {
        let pairs = |fold: &Fold, range: &Range<usize>| {
            let met: usize = fold.reach.iter().map(|&reach| reach.clamp(range.start, range.end) - range.start).sum();
            (met + fold.reach.len() * range.len() / 8) as f64
        };
        pairs(&layout.rows, &self.rows) * pairs(&layout.columns, &self.columns)
    }

    /// Cuts it into at most `count`: along the rows while it has several, then along the columns.
    /// The list is empty if it stays whole.
    pub fn split(&self, count: usize) -> Vec<Self> {
        let by_rows = self.rows.len() > 1;
        let whole = if by_rows { &self.rows } else { &self.columns };
        let count = count.min(whole.len());
        let smaller = |i: usize| {
            let cut = whole.start + whole.len() * i / count..whole.start + whole.len() * (i + 1) / count;
            if by_rows { Self { rows: cut, ..self.clone() } } else { Self { columns: cut, ..self.clone() } }
        };
        if count > 1 { (0..count).map(smaller).collect() } else { Vec::new() }
    }
}
