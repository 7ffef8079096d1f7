//! One colour's counts by plain backtracking. It checks the fast methods, and shares no code with them.

use std::ops::Range;

use crate::base::bits::ones;
use crate::base::error::Result;
use crate::board::Open;
use crate::methods::colours::lines::line_count;
use crate::run::Stop;
use crate::run::host::Instant;

/// The sets of even columns, or of odd ones, on which placements count.
struct Family {
    len: usize,
    /// By mask: the columns of the board that it can take next, and still be part of some set.
    next: Vec<u32>,
    /// By mask of a whole set: its place in the list.
    place: Vec<usize>,
}

/// The lines in use. Columns are split by parity, as the sets are.
#[derive(Clone, Copy, Default)]
struct Lines {
    columns: [u32; 2],
    sums: u64,
    differences: u64,
}

pub(crate) struct Backtracker<'a> {
    board: &'a Open,
    white: bool,
    /// The rows of one parity, then those of the other.
    rows: Vec<usize>,
    first_rows: usize,
    families: [Family; 2],
}

impl Family {
    fn new(n: usize, parity: usize, sets: &[u16]) -> Self {
        let masks = 1 << line_count(n, parity);
        let mut family = Self { len: sets.len(), next: vec![0; masks], place: vec![0; masks] };
        let mut is_whole = vec![false; masks];
        for (place, &mask) in sets.iter().enumerate() {
            (is_whole[usize::from(mask)], family.place[usize::from(mask)]) = (true, place);
        }
        for mask in (0..masks).rev() {
            if is_whole[mask] || family.next[mask] != 0 {
                ones(mask as u64).for_each(|j| family.next[mask ^ 1 << j] |= 1 << (2 * j + parity));
            }
        }
        family
    }
}

impl<'a> Backtracker<'a> {
    /// Takes the colour's own lines, even then odd: one set of rows each, and any number of sets of columns.
    pub fn new(board: &'a Open, white: bool, rows: [u16; 2], columns: [&[u16]; 2]) -> Self {
        // The rows with the fewer sets of columns come first, as they have the fewer placements.
        let first = usize::from(columns[1].len() < columns[0].len()) ^ usize::from(white);
        let [first, second] = [first, 1 - first].map(|parity| {
            let mut rows: Vec<usize> = ones(rows[parity]).map(|i| 2 * i + parity).collect();
            // The middle rows have the fewest squares left, so they cut the search short soonest.
            rows.sort_by_key(|row| (2 * row).abs_diff(board.n - 1));
            rows
        });
        let families = [0, 1].map(|parity| Family::new(board.n, parity, columns[parity]));
        Self { board, white, rows: [&first[..], &second[..]].concat(), first_rows: first.len(), families }
    }

    /// The placements on each set of even columns and, within that, each set of odd ones.
    pub fn count(&self, stop: &Stop) -> Result<Vec<u64>> {
        let (mut cells, mut outcome) = (self.cells(), Ok(()));
        self.extend(0..self.first_rows, Lines::default(), &mut |lines| {
            if outcome.is_ok() {
                self.finish(lines, &mut cells);
                outcome = stop.check();
            }
        });
        outcome.map(|()| cells)
    }

    /// About how long [`count`](Self::count) takes, from finishing one start in every thousand.
    pub fn likely_seconds(&self) -> f64 {
        const STRIDE: usize = 1009;
        let (start, mut cells, mut starts, mut seconds) = (Instant::now(), self.cells(), 0usize, 0.0);
        self.extend(0..self.first_rows, Lines::default(), &mut |lines| {
            if starts.is_multiple_of(STRIDE) {
                let start = Instant::now();
                self.finish(lines, &mut cells);
                seconds += start.elapsed().as_secs_f64();
            }
            starts += 1;
        });
        let skipped = seconds * (starts as f64 / starts.div_ceil(STRIDE).max(1) as f64 - 1.0);
        start.elapsed().as_secs_f64() + skipped.max(0.0)
    }

    fn cells(&self) -> Vec<u64> {
        vec![0; self.families[0].len * self.families[1].len]
    }

    /// Places the other rows in every way, and counts each result in its cell.
    fn finish(&self, lines: Lines, cells: &mut [u64]) {
        self.extend(self.first_rows..self.rows.len(), lines, &mut |lines| {
            let [i, j] = [0, 1].map(|parity| self.families[parity].place[lines.columns[parity] as usize]);
            cells[i * self.families[1].len + j] += 1;
        });
    }

    fn extend(&self, mut rows: Range<usize>, lines: Lines, found: &mut impl FnMut(Lines)) {
        let Some(row) = rows.next().map(|index| self.rows[index]) else { return found(lines) };
        let (n, parity) = (self.board.n, (row + usize::from(self.white)) % 2);
        let safe = !(lines.sums >> row) & !(lines.differences >> (n - 1 - row));
        let open = self.families[parity].next[lines.columns[parity] as usize];
        for column in ones(self.board.mask(row) & safe & u64::from(open)) {
            let mut next = lines;
            next.columns[parity] |= 1 << (column / 2);
            next.sums |= 1 << (row + column);
            next.differences |= 1 << (n - 1 - row + column);
            self.extend(rows.clone(), next, found);
        }
    }
}
