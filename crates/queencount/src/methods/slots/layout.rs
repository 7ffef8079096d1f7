//! A leaf's free squares, packed into a few slots.
//!
//! The exact lines of one kind serve as *rows*, the shortest first. Each has a bit for each of its squares, within one *plane*
//! of 32 bits. The last rows lie in the first plane, so a node needs fewer planes the deeper it is:
//!
//! ```text
//! plane 0  [ row 6 | row 5 | row 4 |   ]      lows   1.......1.......1.......
//! plane 1  [ row 3 | row 2 | row 1 | 0 ]      highs  .......1.......1.......1
//! ```

use std::array::from_fn;

use crate::base::bits::low_bits;
use crate::methods::branches::graph::{Graph, both, members, size};

pub(crate) const PLANES: usize = 8;

/// The most rows times queens.
pub(crate) const MAX_STACKS: usize = 1024;

pub(crate) type Planes = [u32; PLANES];

#[derive(Clone, Copy, Default)]
pub(crate) struct PackedRow {
    pub plane: usize,
    /// Its bits there.
    pub bits: u32,
    /// The squares of this row and all later ones; and the lowest and the highest of each.
    pub all: Planes,
    pub lows: Planes,
    pub highs: Planes,
}

pub(crate) struct Layout {
    pub rows: Vec<PackedRow>,
    /// By plane and bit: the squares of later rows that a queen there spares.
    pub spared: [[Planes; 32]; PLANES],
    /// Likewise, which square of the graph it is.
    pub squares: [[usize; 32]; PLANES],
    /// By line of the graph: its squares so far.
    lines: Vec<Planes>,
}

impl Layout {
    pub fn new(graph: &Graph) -> Self {
        let lines = vec![[0; PLANES]; graph.line_count];
        Self { rows: Vec::new(), spared: [[[0; PLANES]; 32]; PLANES], squares: [[0; 32]; PLANES], lines }
    }

    /// Chooses the rows. False if the squares do not fit, or if the rows are too few for the queens.
    #[inline(always)]
    pub fn pack_best(&mut self, graph: &Graph, free: &[u64], queens: usize) -> bool {
        let lines = best_rows(graph, free);
        lines.len() >= queens && lines.len() * queens <= MAX_STACKS && self.pack(graph, free, &lines, 0)
    }

    /// The same for these rows, each with its number of free squares. The first `reserved` bits are set, and every queen
    /// spares them.
    #[inline(always)]
    pub fn pack(&mut self, graph: &Graph, free: &[u64], lines: &[(usize, &[u64])], reserved: usize) -> bool {
        let all = from_fn(|plane| low_bits(reserved.saturating_sub(32 * plane).min(32)) as u32);
        let (mut row, mut used) = (PackedRow { plane: reserved / 32, all, ..PackedRow::default() }, reserved % 32);
        self.rows.clear();
        self.lines.fill([0; PLANES]);
        for &(len, line) in lines.iter().rev() {
            if used + len > 32 {
                (row.plane, used) = (row.plane + 1, 0);
            }
            if len > 32 || row.plane == PLANES {
                return false;
            }
            for (bit, square) in (used..).zip(members(both(line, free))) {
                let (mut spared, own): (_, Planes) = (row.all, from_fn(|plane| u32::from(plane == row.plane) << bit));
                for &number in &graph.through[square] {
                    let line = &mut self.lines[number as usize];
                    (spared, *line) = (from_fn(|k| spared[k] & !line[k]), from_fn(|k| line[k] | own[k]));
                }
                (self.spared[row.plane][bit], self.squares[row.plane][bit]) = (spared, square);
            }
            row.bits = (low_bits(len) << used) as u32;
            row.all[row.plane] |= row.bits;
            row.lows[row.plane] |= row.bits & !(row.bits << 1);
            row.highs[row.plane] |= row.bits & !(row.bits >> 1);
            used += len;
            self.rows.push(row);
        }
        self.rows.reverse();
        true
    }
}

/// The lines of the exact kind that leaves the fewest choices, with how many free squares each has, fewest first.
#[inline(always)]
fn best_rows<'a>(graph: &'a Graph, free: &[u64]) -> Vec<(usize, &'a [u64])> {
    let (mut best, mut fewest) = (Vec::new(), f64::INFINITY);
    for kind in 0..graph.kinds {
        let mut lines = Vec::with_capacity(32);
        for line in graph.lines_of_kind(kind) {
            lines.extend(Some((size(both(line, free)), line)).filter(|line| line.0 > 0));
        }
        let choices: f64 = lines.iter().map(|line| line.0 as f64).product();
        if choices < fewest {
            (best, fewest) = (lines, choices);
        }
    }
    best.sort_by_key(|line| line.0);
    best
}
