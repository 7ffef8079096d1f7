//! One thread's walks through the placements of one colour on a group's rows.
//!
//! Besides its free squares, a node of the vector search carries its free columns. For a heat map it also carries its *path*:
//! a digit for each row, in which a queen clears her place in that row, from 1.
//!
//! ```text
//! planes 0 and 1  [ path: 16 digits of 4 bits     ]     only for a heat map
//! the next        [ free columns | the last row | ]
//! ```

use super::Arranged;
use super::sets::Group;
use super::stages::{ROW_SQUARES, Stages, Tally};
use super::tables::Tables;
use crate::base::bits::{low_bits, ones};
use crate::base::error::{Error, Result};
use crate::methods::branches::graph::{both, members, size};
use crate::methods::slots::layout::Layout;
use crate::methods::slots::stack::{ROUND, Stack};
use crate::run::Stop;
use crate::simd::{JoinVector, Simd, StarsVector, Vectorized, enter, unrolled};

const PATH_PLANES: usize = 2;
const PATH_DIGITS: usize = 8 * PATH_PLANES;

pub(super) struct Walk<'a> {
    arranged: &'a Arranged,
    layout: Layout,
    stages: Stages,
    tables: Tables,
    /// By square, if it is wanted.
    heat: Vec<u128>,
}

#[derive(Clone)]
struct Node {
    colour: usize,
    free: Vec<u64>,
    /// The free columns, the rows outside the tail that still need a queen, and those of the tail that have one.
    columns: u32,
    rows: u32,
    tail: usize,
}

impl<'a> Walk<'a> {
    pub fn new(arranged: &'a Arranged, wants_heat: bool) -> Self {
        let (layout, tables) = (Layout::new(&arranged.graph), Tables::new(arranged.sets.places));
        let heat = vec![0; if wants_heat { arranged.spots.len() } else { 0 }];
        Self { arranged, layout, stages: Stages::new(arranged.sets.tail), tables, heat }
    }

    pub fn take_heat(&mut self) -> Vec<u128> {
        self.heat.iter_mut().map(std::mem::take).collect()
    }

    /// The solutions that a group stands for.
    pub fn count(&mut self, group: &Group, simd: Simd, stop: &Stop) -> Result<u128> {
        simd.run(Task { walk: self, group, stop })?
    }

    pub fn count_with<V: StarsVector>(&mut self, group: &Group, stop: &Stop) -> Result<u128> {
        self.tables.begin(group)?;
        let placements = self.walk_colour::<V, false>(group, 0, stop)?;
        let (total, is_sound) = if self.heat.is_empty() {
            let placements = placements + self.walk_colour::<V, false>(group, 1, stop)?;
            let (total, held) = enter!(V, self.tables.sums());
            (total, held == placements)
        } else {
            let total = self.walk_colour::<V, true>(group, 1, stop)?;
            (total, total == self.walk_colour::<V, true>(group, 0, stop)?)
        };
        is_sound
            .then_some(total)
            .ok_or_else(|| Error::SelfCheck("a table of the colour split has lost placements".into()))
    }

    fn walk_colour<V: StarsVector, const HEAT: bool>(
        &mut self,
        group: &Group,
        colour: usize,
        stop: &Stop,
    ) -> Result<u128> {
        let Arranged { graph, spots, sets, rows } = self.arranged;
        let (columns, tail) = (low_bits(*rows) as u32, low_bits(sets.tail) as u32);
        let rows = if colour == 0 { group.rows } else { columns ^ tail ^ group.rows };
        let free = graph.set((0..spots.len()).filter(|&square| spots[square].colour == colour));
        self.stages.plan(|tail| self.tables.wants(colour, tail));
        self.walk::<V, HEAT>(&Node { colour, free, columns, rows, tail: 0 }, stop)
    }

    /// Adds the placements from a node on to their tables, and counts them. With `HEAT`, each counts for the solutions that
    /// it is in, and on each of its squares too.
    fn walk<V: StarsVector, const HEAT: bool>(&mut self, node: &Node, stop: &Stop) -> Result<u128> {
        let Arranged { graph, spots, sets, .. } = self.arranged;
        let lines: Vec<(usize, &[u64])> = graph.lines().map(|line| (size(both(line, &node.free)), line)).collect();
        let mut rows: Vec<usize> = ones(node.rows).collect();
        rows.sort_by_key(|&row| lines[row].0);
        let all: Vec<_> = rows.iter().copied().chain(0..sets.tail).map(|row| lines[row]).collect();
        if enter!(V, self.pack::<HEAT>(node, &all)) {
            return self.run::<V, HEAT>(node, stop);
        }
        // Until the rest fits the vectors, queens are placed one at a time.
        let mut sum = 0;
        if node.rows == 0 && self.tables.wants(node.colour, node.tail) {
            self.tables.add(node.colour, node.tail, &[node.columns]);
            sum += if HEAT {
                self.tables.solutions(node.colour, node.tail, &[node.columns]).sum::<u64>().into()
            } else {
                1
            };
        }
        for row in ones(rows.first().map_or(self.stages.later[node.tail], |row| 1 << row)) {
            for square in members(both(lines[row].1, &node.free)) {
                let (free, columns) =
                    (both(&node.free, graph.spared(square)).collect(), node.columns ^ 1 << spots[square].column);
                let (rows, tail) = (node.rows & !(1 << row), (node.tail | 1 << row) % (1 << sets.tail));
                let below = self.walk::<V, HEAT>(&Node { free, columns, rows, tail, ..*node }, stop)?;
                self.heat.get_mut(square).filter(|_| HEAT).into_iter().for_each(|heat| *heat += below);
                sum += below;
            }
        }
        Ok(sum)
    }

    /// False if the rows do not fit.
    #[inline(always)]
    fn pack<const HEAT: bool>(&mut self, node: &Node, rows: &[(usize, &[u64])]) -> bool {
        let (Arranged { graph, spots, .. }, layout, path) =
            (self.arranged, &mut self.layout, PATH_PLANES * usize::from(HEAT));
        let fits = rows.iter().all(|row| row.0 <= ROW_SQUARES - usize::from(HEAT))
            && (1..=if HEAT { PATH_DIGITS } else { usize::MAX }).contains(&rows.len())
            && layout.pack(graph, &node.free, rows, 32 * path + self.arranged.rows);
        for (digit, row) in layout.rows.iter_mut().enumerate().filter(|_| fits) {
            row.all[path] ^= low_bits(self.arranged.rows) as u32 ^ node.columns;
            for (place, bit) in (1..).zip(ones(row.bits)) {
                let spared = &mut layout.spared[row.plane][bit];
                spared[path] ^= 1 << spots[layout.squares[row.plane][bit]].column;
                spared[digit / 8] ^= if HEAT { place << (4 * (digit % 8)) } else { 0 };
            }
        }
        fits
    }

    fn run<V: StarsVector, const HEAT: bool>(&mut self, node: &Node, stop: &Stop) -> Result<u128> {
        let by_path = vec![[0; 256]; if HEAT { self.layout.rows.len().div_ceil(2) } else { 0 }];
        let mut sums =
            Sums::<HEAT> { tables: &mut self.tables, colour: node.colour, all: 0, by_path, solutions: [0; _] };
        self.stages.run::<V>(&self.layout, node.tail, &mut sums, stop)?;
        for (digit, row) in self.layout.rows.iter().enumerate().filter(|_| HEAT) {
            for (place, bit) in (1..).zip(ones(row.bits)) {
                let byte = |other: u8| !(other << 4 | place).rotate_left(4 * (digit as u32 % 2));
                let sum: u128 =
                    (0..16).map(|other| u128::from(sums.by_path[digit / 2][usize::from(byte(other))])).sum();
                self.heat[self.layout.squares[row.plane][bit]] += sum;
            }
        }
        Ok(if HEAT { sums.by_path[0].into_iter().map(u128::from).sum() } else { sums.all.into() })
    }
}

struct Sums<'a, const HEAT: bool> {
    tables: &'a mut Tables,
    colour: usize,
    /// The placements; or with `HEAT`, their solutions by each byte of the path.
    all: u64,
    by_path: Vec<[u64; 256]>,
    /// Those of each of a round's placements.
    solutions: [u64; ROUND],
}

impl<const HEAT: bool> Tally for Sums<'_, HEAT> {
    #[inline(always)]
    fn add(&mut self, tail: usize, nodes: &Stack) {
        if !self.tables.wants(self.colour, tail) {
            return;
        }
        let [low, high, columns] =
            [0, 1, PATH_PLANES * usize::from(HEAT)].map(|plane| &nodes.planes[plane][..nodes.len]);
        self.all += nodes.len as u64;
        // Black's table is full before the walks for heat.
        if !HEAT || self.colour == 1 {
            self.tables.add(self.colour, tail, columns);
        }
        if HEAT {
            // In a loop of their own, the table's cache misses overlap.
            let solutions = &mut self.solutions[..nodes.len];
            solutions
                .iter_mut()
                .zip(self.tables.solutions(self.colour, tail, columns))
                .for_each(|(to, from)| *to = from);
            unrolled!(self.by_path.len(), [1 2 3 4 5 6 7 8], BYTES => {
                let by_path = &mut self.by_path[..BYTES];
                for (&solutions, (low, high)) in solutions.iter().zip(low.iter().zip(high)) {
                    let path = [low.to_le_bytes(), high.to_le_bytes()];
                    (0..BYTES).for_each(|i| by_path[i][usize::from(path[i / 4][i % 4])] += solutions);
                }
            });
        }
    }
}

struct Task<'a, 'b> {
    walk: &'a mut Walk<'b>,
    group: &'a Group,
    stop: &'a Stop,
}

impl Vectorized for Task<'_, '_> {
    type Output = Result<u128>;

    fn run<V: JoinVector + StarsVector>(self) -> Self::Output {
        self.walk.count_with::<V>(self.group, self.stop)
    }
}
