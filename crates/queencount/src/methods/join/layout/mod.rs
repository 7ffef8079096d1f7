//! Which of a colour's cells are counted, and where each lies in its matrix.
//!
//! ```text
//! [ rows of q ][ rows of p, as far as those reach ][ octet of columns of q ][ columns of p ][ column in the octet ]
//! ```

mod cut;
mod fold;
mod ties;

use std::cmp::Reverse;

pub(super) use fold::{Fold, MAX_LEVELS};
pub(super) use ties::TieTable;

use crate::base::bits::spans;
use crate::methods::colours::lines::Role;
use crate::methods::join::plan::Unit;

/// Sets of columns for q go in eights, whose cells lie side by side.
pub(super) const OCTET: usize = 8;

pub(super) struct Layout {
    pub white: bool,
    /// For p, then q: the unit's lists that give its rows and its columns.
    pub roles: [[Role; 2]; 2],
    pub rows: Fold,
    pub columns: Fold,
    /// The places of the sets of columns for q, those that reach furthest first.
    places: Vec<usize>,
    /// The cells in a row of the matrix, and in all of it.
    pub row_len: usize,
    pub len: usize,
    /// By the place of a set for q: its first row, or its first cell within a row.
    row_starts: Vec<usize>,
    column_starts: Vec<usize>,
}

impl Layout {
    pub fn new(unit: &Unit, white: bool) -> Self {
        let (row_roles, column_roles) = ([Role::Re, Role::Ro], [Role::Ce, Role::Co]);
        let (row_parity, column_parity) = (unit.held_parity, unit.held_parity ^ usize::from(white));
        let fold = |roles: [Role; 2], parity| {
            let [even, odd] = roles.map(|role| unit.masks(role, white));
            Fold::new(unit.n, [&even, &odd], parity, unit.slides)
        };
        let (rows, columns) = (fold(row_roles, row_parity), fold(column_roles, column_parity));

        let mut places: Vec<usize> = (0..columns.reach.len()).filter(|&place| columns.reach[place] > 0).collect();
        places.sort_by_key(|&place| Reverse(columns.reach[place]));
        let (mut column_starts, mut row_len) = (vec![0; columns.reach.len()], 0);
        for octet in places.chunks(OCTET) {
            octet.iter().zip(row_len..).for_each(|(&place, start)| column_starts[place] = start);
            row_len += OCTET * columns.reach[octet[0]];
        }
        Self {
            white,
            roles: [0, 1].map(|q| [row_roles[row_parity ^ q], column_roles[column_parity ^ q]]),
            len: row_len * rows.reach.iter().sum::<usize>(),
            row_starts: spans(rows.reach.iter().copied()).map(|span| span.start).collect(),
            rows,
            columns,
            places,
            row_len,
            column_starts,
        }
    }

    pub fn octets(&self) -> usize {
        self.places.len().div_ceil(OCTET)
    }

    /// The places of an octet's sets. It reaches as far as the first.
    #[inline]
    pub fn octet(&self, index: usize) -> &[usize] {
        &self.places[index * OCTET..self.places.len().min((index + 1) * OCTET)]
    }

    /// A cell's index is the sum of what its p and its q add. This takes indices into the folds' lists for p.
    #[inline]
    pub fn p_offset(&self, rows: usize, columns: usize) -> usize {
        rows * self.row_len + columns * OCTET
    }

    /// What a q adds. This takes its sets' places in the unit's lists.
    #[inline]
    pub fn q_offset(&self, rows: usize, columns: usize) -> usize {
        self.row_starts[rows] * self.row_len + self.column_starts[columns]
    }

    /// The first cell of the row that stands for these places of Re and Ro.
    pub fn row(&self, re: usize, ro: usize) -> usize {
        let [p, q] = self.rows.image(re, ro);
        (self.row_starts[q] + p) * self.row_len
    }

    /// The cell within a row that stands for these places of Ce and Co.
    #[inline]
    pub fn column(&self, ce: usize, co: usize) -> usize {
        let [p, q] = self.columns.image(ce, co);
        self.column_starts[q] + p * OCTET
    }
}
