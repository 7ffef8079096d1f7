//! The two quarters of one colour within a pass, and the bits that stand for their diagonals.
//!
//! ```text
//!  63            bits-1                             1  0
//! [ unused      | busiest diagonal ... least busy    | never set ]
//! ```
//!
//! The filter works from the top down, so what it has not yet dealt with is always the low end of the word.

use crate::base::bits::ones;
use crate::board::{Open, Square};
use crate::methods::colours::lines::{MAX_LINES, line_count};

/// The most queens in a quarter. More cannot fit on one colour of a board of 32: see `Unit::drop_cramped_sets`.
pub(in crate::methods::join) const MAX_QUEENS: usize = 12;

/// The squares whose rows have one parity and whose columns have one parity.
pub(in crate::methods::join) struct Quarter {
    /// The number of columns.
    pub width: usize,
    pub queens: usize,
    /// The sets of rows and of columns that the pass asks for, as the lines that this quarter's queens take.
    pub rows: Vec<u16>,
    pub columns: Vec<u16>,
    /// By row: the columns of the free squares.
    pub free: [u16; MAX_LINES],
    /// By row and column: the bits of the square's two diagonals.
    pub diagonals: [[u64; MAX_LINES]; MAX_LINES],
    parity: (usize, usize),
}

pub(in crate::methods::join) struct Colour {
    /// The quarter on the held rows, whose placements are taken one at a time.
    pub p: Quarter,
    /// The quarter on the streamed rows, whose placements are packed into vectors.
    pub q: Quarter,
    /// How many low bits the diagonals take, with bit 0.
    pub bits: usize,
}

impl Quarter {
    fn new(board: &Open, parity: (usize, usize), [rows, columns]: [Vec<u16>; 2]) -> Self {
        let [used_rows, used_columns] = [&rows, &columns].map(|sets| sets.iter().fold(0, |all, set| all | set));
        let mut free = [0; MAX_LINES];
        for i in ones(used_rows) {
            let columns = ones(used_columns).filter(|j| board.is_free(2 * i + parity.0, 2 * j + parity.1));
            free[i] = columns.map(|j| 1 << j).sum();
        }
        let (width, queens) = (line_count(board.n, parity.1), rows[0].count_ones() as usize);
        assert!(queens <= MAX_QUEENS, "a cramped layer was not dropped");
        Self { width, queens, rows, columns, free, diagonals: Default::default(), parity }
    }

    pub fn groups(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub fn squares(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let free = self.free;
        (0..MAX_LINES).flat_map(move |i| ones(free[i]).map(move |j| (i, j)))
    }

    /// The square's diagonals, numbered below 64 within its colour.
    fn diagonals_of(&self, n: usize, (i, j): (usize, usize)) -> [usize; 2] {
        let square = Square::new((2 * i + self.parity.0) as u32, (2 * j + self.parity.1) as u32);
        [square.sum() / 2, 32 + square.difference(n) / 2]
    }

    /// In proportion to how often a placement uses each diagonal.
    fn traffic(&self, n: usize) -> [u64; 64] {
        let uses = |sets: &[u16]| -> [u64; MAX_LINES] {
            std::array::from_fn(|line| sets.iter().map(|set| u64::from(set >> line & 1)).sum())
        };
        let (rows, columns) = (uses(&self.rows), uses(&self.columns));
        let mut traffic = [0; 64];
        for (i, j) in self.squares() {
            self.diagonals_of(n, (i, j)).iter().for_each(|&diagonal| traffic[diagonal] += rows[i] * columns[j]);
        }
        traffic
    }
}

impl Colour {
    /// `p` and `q` have the masks of each quarter's sets of rows, and of its sets of columns.
    pub fn new(board: &Open, held_parity: usize, white: bool, p: [Vec<u16>; 2], q: [Vec<u16>; 2]) -> Self {
        let quarter = |rows: usize, masks| Quarter::new(board, (rows, rows ^ usize::from(white)), masks);
        let (mut p, mut q) = (quarter(held_parity, p), quarter(1 - held_parity, q));

        let (p_traffic, q_traffic) = (p.traffic(board.n), q.traffic(board.n));
        let mut order: Vec<usize> = (0..64).filter(|&d| p_traffic[d] + q_traffic[d] > 0).collect();
        order.sort_by_key(|&d| p_traffic[d] * q_traffic[d]);
        let mut bit = [0u64; 64];
        order.iter().enumerate().for_each(|(rank, &diagonal)| bit[diagonal] = 2 << rank);
        for quarter in [&mut p, &mut q] {
            for (i, j) in quarter.squares() {
                quarter.diagonals[i][j] = quarter.diagonals_of(board.n, (i, j)).iter().map(|&d| bit[d]).sum();
            }
        }
        Self { p, q, bits: order.len() + 1 }
    }
}
