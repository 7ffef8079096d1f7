//! Counts a leaf: each byte of a vector holds q of one group, so a popcount by byte counts pairs by cell.
//!
//! After filtering, groups differ widely in size. So a group has no lane of its own: it takes as many lanes as it
//! needs, down the vectors and on into the next column, and shuffles route each lane's count to its group's cell.
//! That puts a q in three fifths of the bits at N=20.
//!
//! ```text
//!             lane 0     lane 1     lane 2
//! vector 0  [ aaaaaaaa | bbbbbbbb | dddd.... | ...      A shuffle brings one lane to each cell, so a group
//! vector 1  [ aaa..... | bb...... | eeeeeeee | ...      never has two lanes in one vector. It works within
//! vector 2  [ bbbbbbbb | cccccc.. | e....... | ...      a *zone* of 16 or 64 lanes, for twice as many groups.
//! ```

use super::cells::{self, Cells, row_len};
use super::table::{self, ENTRY_VECTORS, Entries, Recipe, Table};
use crate::base::error::Result;
use crate::methods::join::filter::{LOOKAHEAD, Leaf};
use crate::methods::join::placements::{MAX_BATCH, Sieved};
use crate::simd::{JoinVector, MAX_WORDS, SEGMENT, enter, unrolled};

/// For one vector: which of its bits are in use; then, for each of the two vectors of cells, each cell's lane.
type Route = [[u64; MAX_WORDS]; 3];
const UNUSED: Route = [[0; MAX_WORDS], [u64::MAX; MAX_WORDS], [u64::MAX; MAX_WORDS]];

pub(in crate::methods::join) struct Sweeper {
    /// For each vector: where each lane's q begin in the leaf.
    sources: Vec<[u32; 8 * MAX_WORDS]>,
    routes: Vec<Route>,
    table: Table,
    pub cells: Cells,
}

impl Sweeper {
    pub fn new() -> Result<Self> {
        Ok(Self { sources: Vec::new(), routes: Vec::new(), table: Table::new()?, cells: Cells::new()? })
    }

    /// Adds the leaf's peaceful pairs to the cells.
    #[inline(always)]
    pub fn count<V: JoinVector>(&mut self, leaf: Leaf, recipes: &[Recipe]) {
        let vectors = self.arrange::<V>(leaf.q);
        let sweeps = vectors.div_ceil(ENTRY_VECTORS);
        for part in 0..sweeps {
            let range = vectors * part / sweeps..vectors * (part + 1) / sweeps;
            let routes = &self.routes[range.clone()];
            for (index, (sources, route)) in self.sources[range].iter().zip(routes).enumerate() {
                self.table.slice::<V>(index, &leaf, sources, V::load(&route[0]));
            }
            let (entries, cells) = (self.table.entries::<V>(recipes, routes.len()), &mut self.cells);
            unrolled!(leaf.stride, [2 3 4 5 6 7 8 9 10 11 12 13], STRIDE => {
                unrolled!(routes.len(), [1 2 3 4 5 6], VECTORS => {
                    enter!(V, sweep::<V, STRIDE, VECTORS>(entries, leaf.runs, routes, cells));
                })
            });
        }
    }

    /// Gives out the lanes, and returns how many vectors that takes.
    #[inline(always)]
    fn arrange<V: JoinVector>(&mut self, q: &Sieved) -> usize {
        let lanes = 8 * V::WORDS;

        // For each zone: its groups that have any q, as (place in the batch, first q, end), and one spare.
        let mut groups = [(0u8, 0u32, 0u32); MAX_BATCH + 8 * MAX_WORDS / SEGMENT];
        let mut needed = [0; 8 * MAX_WORDS / SEGMENT];
        let mut listed = needed;
        let (mut start, mut vectors) = (0, 0);
        for (group, &end) in q.ends()[..row_len::<V>()].iter().enumerate() {
            let zone = group % lanes / V::ZONE;
            let wanted = (end - start).div_ceil(8) as usize;
            groups[zone * (2 * V::ZONE + 1) + listed[zone]] = (group as u8, start, end);
            listed[zone] += usize::from(wanted > 0);
            needed[zone] += wanted;
            (start, vectors) = (end, vectors.max(wanted));
        }
        let vectors = needed.iter().fold(vectors, |most, needed| most.max(needed.div_ceil(V::ROUTED)));

        self.sources.clear();
        self.sources.resize(vectors, [0; 8 * MAX_WORDS]);
        self.routes.clear();
        self.routes.resize(vectors, UNUSED);
        for (zone, groups) in groups.chunks(2 * V::ZONE + 1).take(lanes / V::ZONE).enumerate() {
            // One flat loop over the lanes: a loop for each group would mispredict its end.
            let (mut current, mut done, mut vector, mut lane) = (0, 0, 0, zone * V::ZONE);
            for _ in 0..needed[zone] {
                let (group, start, end) = groups[current];
                let (group, left) = (usize::from(group), end - start - done);
                let route: &mut [[u8; 8 * MAX_WORDS]; 3] = bytemuck::cast_mut(&mut self.routes[vector]);
                route[0][lane] = ((1u32 << left.min(8)) - 1) as u8;
                route[1 + group / lanes % 2][group % lanes] = (lane % V::ZONE) as u8;
                self.sources[vector][lane] = start + done;
                (current, done) = std::hint::select_unpredictable(left > 8, (current, done + 8), (current + 1, 0));
                (vector, lane) =
                    std::hint::select_unpredictable(vector + 1 < vectors, (vector + 1, lane), (0, lane + 1));
            }
        }
        vectors
    }
}

/// The join's inner loop. It runs within a fifth of the processor's limit on loads and stores, so what is left to gain
/// is in fewer steps.
#[inline(always)]
fn sweep<V: JoinVector, const STRIDE: usize, const VECTORS: usize>(
    entries: &Entries,
    runs: &[&[u16]],
    routes: &[Route],
    cells: &mut Cells,
) {
    let (narrow, wide) = cells.parts();
    // The compiler cannot tell that writing a cell leaves the routes alone, and would reload them for each p.
    let mut orders = [[V::splat(0); 2]; VECTORS];
    for (orders, route) in orders.iter_mut().zip(&routes[..VECTORS]) {
        *orders = [V::load(&route[1]), V::load(&route[2])];
    }
    for (index, run) in runs.iter().enumerate() {
        if let Some(next) = runs.get(index + 1) {
            // A run is too short for the processor's own prefetcher to help.
            next.chunks(32).take(4).for_each(|line| crate::simd::prefetch(&line[0]));
        }
        let placements = run.as_chunks::<STRIDE>().0;
        for (p, coming) in placements.iter().zip(&placements[LOOKAHEAD..]) {
            cells::prefetch::<V>(narrow, coming[0]);
            let mut sums = [V::splat(0); 2];
            for (index, order) in orders.iter().enumerate() {
                let counts = table::peaceful::<V, STRIDE>(entries, p, index).count_lanes();
                sums[0] = sums[0].add_lanes(counts.route_lanes(order[0]));
                sums[1] = sums[1].add_lanes(counts.route_lanes(order[1]));
            }
            cells::add(narrow, wide, p[0], sums);
        }
    }
}
