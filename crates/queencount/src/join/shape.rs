//! Where each of a colour's counted cells lies in its matrix.
//!
//! ```text
//! [ rows of q ][ rows of p, as far as those reach ][ chunk of columns of q ][ columns of p ][ column in the chunk ]
//! ```

use std::cmp::Reverse;

use super::fold::Fold;
use super::part::Part;
use super::weights::Source;

/// The sets of columns in a chunk.
pub(super) const CHUNK: usize = 8;

/// From this N on, sorting the q by size gains more than it loses by scattering their cells.
const LARGE: usize = 25;

/// Sets of columns for q whose cells lie side by side.
pub(super) struct Chunk {
    pub places: Vec<usize>,
    pub reach: usize,
    /// The mean moment of the sets.
    pub moment: u32,
}

pub(super) struct Shape {
    pub white: bool,
    /// For p, then q: the part's lists that give its rows and its columns.
    pub sources: [[Source; 2]; 2],
    pub rows: Fold,
    pub columns: Fold,
    pub chunks: Vec<Chunk>,
    /// By the place of a set of rows for q.
    pub row_moments: Vec<u32>,
    /// The cells in a row of the matrix, and in all of it.
    pub width: usize,
    pub len: usize,
    /// By the place of a set for q: its first row, or its first cell within a row.
    row_starts: Vec<usize>,
    column_starts: Vec<usize>,
}

impl Shape {
    pub fn new(part: &Part, white: bool) -> Self {
        let (row_lists, column_lists) = ([Source::Re, Source::Ro], [Source::Ce, Source::Co]);
        let (row_parity, column_parity) = (part.held_parity(), part.held_parity() ^ usize::from(white));
        let fold = |lists: [Source; 2], parity| {
            let [even, odd] = lists.map(|source| part.masks(source, white));
            Fold::new(part.n, [&even, &odd], parity, part.slides)
        };
        let (rows, columns) = (fold(row_lists, row_parity), fold(column_lists, column_parity));

        let mut places: Vec<usize> = (0..columns.reach.len()).filter(|&place| columns.reach[place] > 0).collect();
        // Sets of like moment have groups of like size, which fill the lanes evenly. Small groups do that anyway.
        let moments = |source| {
            let moments = part.moments(source, white);
            if part.n >= LARGE { moments } else { vec![0; moments.len()] }
        };
        let (row_moments, moments) = (moments(row_lists[1 - row_parity]), moments(column_lists[1 - column_parity]));
        places.sort_by_key(|&place| (Reverse(columns.reach[place]), moments[place]));
        let (mut chunks, mut column_starts, mut width) = (Vec::new(), vec![0; columns.reach.len()], 0);
        for places in places.chunks(CHUNK) {
            let reach = columns.reach[places[0]];
            places.iter().zip(width..).for_each(|(&place, start)| column_starts[place] = start);
            chunks.push(Chunk {
                places: places.to_vec(),
                reach,
                moment: places.iter().map(|&place| moments[place]).sum::<u32>() / places.len() as u32,
            });
            width += CHUNK * reach;
        }
        let row_starts = rows.reach.iter().scan(0, |end, reach| Some(std::mem::replace(end, *end + reach))).collect();
        Self {
            white,
            sources: [0, 1].map(|q| [row_lists[row_parity ^ q], column_lists[column_parity ^ q]]),
            len: width * rows.reach.iter().sum::<usize>(),
            rows,
            columns,
            chunks,
            row_moments,
            width,
            row_starts,
            column_starts,
        }
    }

    /// A cell's index is the sum of what its p and its q add. This takes indices into the folds' lists for p.
    #[inline]
    pub fn p_offset(&self, rows: usize, columns: usize) -> usize {
        rows * self.width + columns * CHUNK
    }

    /// This takes places.
    #[inline]
    pub fn q_offset(&self, rows: usize, columns: usize) -> usize {
        self.row_starts[rows] * self.width + self.column_starts[columns]
    }

    /// The first cell of the row that stands for these places of Re and Ro.
    pub fn row(&self, re: usize, ro: usize) -> usize {
        let [p, q] = self.rows.image(re, ro);
        (self.row_starts[q] + p) * self.width
    }

    /// The cell within a row that stands for these places of Ce and Co.
    #[inline]
    pub fn column(&self, ce: usize, co: usize) -> usize {
        let [p, q] = self.columns.image(ce, co);
        self.column_starts[q] + p * CHUNK
    }
}
