//! A unit's value by plain backtracking over each colour. It shares the unit's definition with the join, and no more.

use std::time::Instant;

use super::layer::{Set, width};
use super::part::Part;
use super::plan::Plan;
use super::weights::Source;
use crate::Result;
use crate::bits::{low_bits, ones};
use crate::run::Stop;

/// One choice of (Re, Ro) within a unit.
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    pub unit: usize,
    re: Set,
    ro: Set,
}

/// The sets of even columns, or of odd ones, on which a colour's placements count.
struct Family {
    /// By mask: the columns of the board that it can take next, and still be part of some set.
    next: Vec<u32>,
    /// By mask of a whole set: its place in the unit's list.
    place: Vec<usize>,
}

/// The lines in use. Columns are split by parity, as the sets are.
#[derive(Clone, Copy, Default)]
struct Lines {
    columns: [u32; 2],
    sums: u64,
    differences: u64,
}

struct Search<'a> {
    plan: &'a Plan,
    white: bool,
    /// The even rows come first, so that their set of columns is settled early.
    rows: Vec<usize>,
    even_rows: usize,
    families: [Family; 2],
}

impl Plan {
    /// The unit's tiles that have any weight.
    pub fn tiles(&self, unit: usize) -> Vec<Tile> {
        let part = self.part(unit);
        let all = part.re.iter().flat_map(|&re| part.ro.iter().map(move |&ro| Tile { unit, re, ro }));
        all.filter(|tile| self.weights.ties(part.black, Source::Ro, tile.re, tile.ro).is_some()).collect()
    }

    /// The tile's share of its unit's value.
    pub fn recount(&self, tile: Tile, stop: &Stop) -> Result<u128> {
        let part = self.part(tile.unit);
        let matrix = |white: bool| -> Result<Vec<u64>> {
            let (search, mut cells) = (Search::new(self, &part, tile, white), vec![0; part.ce.len() * part.co.len()]);
            let mut outcome = Ok(());
            search.extend(0..search.even_rows, Lines::default(), &mut |lines| {
                if outcome.is_ok() {
                    search.finish(lines, &mut cells, part.co.len());
                    outcome = stop.check();
                }
            });
            outcome.map(|()| cells)
        };
        let (black, white) = (matrix(false)?, matrix(true)?);
        let ties = |source, set| self.weights.ties(part.black, source, tile.re, set);
        let mut total = 0;
        for (i, &ce) in part.ce.iter().enumerate() {
            let fixed = self.weights.even_ties(part.black, tile.re, ce).zip(ties(Source::Ro, tile.ro));
            for (j, &co) in part.co.iter().enumerate() {
                if let (Some((even, ro)), Some(co)) = (fixed, ties(Source::Co, co)) {
                    let (cell, weight) = (i * part.co.len() + j, self.weights.weight(even + ro + co));
                    total += u128::from(black[cell]) * u128::from(white[cell]) * u128::from(weight);
                }
            }
        }
        Ok(total)
    }

    /// About how long [`recount`](Self::recount) takes, from finishing one start in every thousand.
    pub fn recount_seconds(&self, tile: Tile) -> f64 {
        const STRIDE: usize = 1009;
        let (part, start) = (self.part(tile.unit), Instant::now());
        let mut cells = vec![0; part.ce.len() * part.co.len()];
        let mut skipped = 0.0;
        for white in [false, true] {
            let search = Search::new(self, &part, tile, white);
            let (mut starts, mut seconds) = (0usize, 0.0);
            search.extend(0..search.even_rows, Lines::default(), &mut |lines| {
                if starts.is_multiple_of(STRIDE) {
                    let start = Instant::now();
                    search.finish(lines, &mut cells, part.co.len());
                    seconds += start.elapsed().as_secs_f64();
                }
                starts += 1;
            });
            skipped += seconds * (starts as f64 / starts.div_ceil(STRIDE).max(1) as f64 - 1.0);
        }
        start.elapsed().as_secs_f64() + skipped.max(0.0)
    }
}

impl<'a> Search<'a> {
    fn new(plan: &'a Plan, part: &Part, tile: Tile, white: bool) -> Self {
        let own = |set: &Set, parity| set.mask ^ if white { low_bits(width(part.n, parity)) as u16 } else { 0 };
        let [even, mut odd]: [Vec<usize>; 2] = [(&tile.re, 0), (&tile.ro, 1)]
            .map(|(set, parity)| ones(own(set, parity)).map(|i| 2 * i + parity).collect());
        // The middle rows have the fewest squares left, so they cut the search short soonest.
        odd.sort_by_key(|row| (2 * row).abs_diff(part.n - 1));
        let rows = [&even[..], &odd[..]].concat();
        let families = [(&part.ce, 0), (&part.co, 1)].map(|(sets, parity)| {
            let masks = 1 << width(part.n, parity);
            let mut family = Family { next: vec![0; masks], place: vec![0; masks] };
            let mut is_whole = vec![false; masks];
            for (place, set) in sets.iter().enumerate() {
                let mask = usize::from(own(set, parity));
                (is_whole[mask], family.place[mask]) = (true, place);
            }
            for mask in (0..masks).rev() {
                if is_whole[mask] || family.next[mask] != 0 {
                    ones(mask as u64).for_each(|j| family.next[mask ^ 1 << j] |= 1 << (2 * j + parity));
                }
            }
            family
        });
        Self { plan, white, rows, even_rows: even.len(), families }
    }

    /// Places the odd rows in every way, and counts each result in its cell.
    fn finish(&self, lines: Lines, cells: &mut [u64], stride: usize) {
        self.extend(self.even_rows..self.rows.len(), lines, &mut |lines| {
            let [i, j] = [0, 1].map(|parity| self.families[parity].place[lines.columns[parity] as usize]);
            cells[i * stride + j] += 1;
        });
    }

    fn extend(&self, mut rows: std::ops::Range<usize>, lines: Lines, found: &mut impl FnMut(Lines)) {
        let Some(row) = rows.next().map(|index| self.rows[index]) else { return found(lines) };
        let (n, parity) = (self.plan.n(), (row + usize::from(self.white)) % 2);
        let safe = !(lines.sums >> row) & !(lines.differences >> (n - 1 - row));
        let open = self.families[parity].next[lines.columns[parity] as usize];
        for column in ones(self.plan.board.mask(row) & safe & u64::from(open)) {
            let mut next = lines;
            next.columns[parity] |= 1 << (column / 2);
            next.sums |= 1 << (row + column);
            next.differences |= 1 << (n - 1 - row + column);
            self.extend(rows.clone(), next, found);
        }
    }
}
