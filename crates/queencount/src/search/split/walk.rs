//! One thread's walks through the placements of one colour on one set of rows.
//!
//! Besides its free squares, a node of the vector search carries its free columns. For a heat map it also carries its *path*:
//! a digit for each row, in which its queen has cleared her place in that row.
//!
//! ```text
//! plane 0  [ path: 8 digits of 4 bits      ]     only for a heat map
//! plane 1  [ free columns | the last row | ]
//! ```

use super::Split;
use super::places::Places;
use super::tally::{PATH_ROWS, Tally};
use crate::base::bits::ones;
use crate::base::error::{Error, Result};
use crate::run::Stop;
use crate::search::graph::{both, members, size};
use crate::search::vector::layout::Layout;
use crate::search::vector::rounds::Rounds;
use crate::simd::{JoinVector, Simd, StarsVector, Vectorized, enter};

/// The vector search takes over at so many free squares: in a count, and in its second way.
const LEAF_SQUARES: [usize; 2] = [104, 80];

/// The most squares of a row that a path can tell apart.
const DIGITS: u32 = 16;

pub(super) struct Walk<'a> {
    split: &'a Split,
    layout: Layout,
    rounds: Rounds,
    places: Places,
    /// B and W, by the place of the black columns.
    tables: [Vec<u32>; 2],
    /// By square, if it is wanted.
    heat: Vec<u128>,
    /// How many sets of rows the present one stands for.
    weight: u128,
}

impl<'a> Walk<'a> {
    pub fn new(split: &'a Split, wants_heat: bool) -> Self {
        let (layout, places) = (Layout::new(&split.graph), Places::new(split.rows, &split.sets.blocks));
        let heat = vec![0; if wants_heat { split.seats.len() } else { 0 }];
        Self { split, layout, rounds: Rounds::default(), places, tables: Default::default(), heat, weight: 0 }
    }

    pub fn take_heat(&mut self) -> Vec<u128> {
        self.heat.iter_mut().map(std::mem::take).collect()
    }

    /// The solutions whose black queens stand on these rows, times the weight.
    pub fn count(&mut self, rows: u32, weight: u8, simd: Simd, stop: &Stop) -> Result<u128> {
        self.weight = weight.into();
        Ok(simd.run(Task { walk: self, rows, stop })?? * self.weight)
    }

    pub(super) fn count_with<V: StarsVector>(&mut self, rows: u32, stop: &Stop) -> Result<u128> {
        let Split { graph, seats, sets, .. } = self.split;
        let (all, len) = (self.places.all, self.places.choose(rows, &sets.blocks));
        for table in &mut self.tables {
            table.clear();
            table.resize(len, 0);
        }
        let [black, white] = [(0, rows), (1, all ^ rows)].map(|(colour, rows)| {
            let is_free = |&square: &usize| seats[square].colour == colour && rows >> seats[square].row & 1 != 0;
            Node {
                colour,
                free: graph.set((0..seats.len()).filter(is_free)),
                queens: rows.count_ones() as usize,
                columns: all,
            }
        });
        // The colour with more queens is the likelier to have no placement.
        let [first, second] = if black.queens >= white.queens { [black, white] } else { [white, black] };
        let placements = self.walk::<V, false>(&first, stop)?;
        let (total, is_sound) = match self.heat.is_empty() {
            _ if placements == 0 => (0, true),
            true => {
                let placements = placements + self.walk::<V, false>(&second, stop)?;
                let (total, held) = enter!(V, sums(&self.tables));
                (total, held == placements)
            }
            false => {
                let total = self.walk::<V, true>(&second, stop)?;
                (total, total == self.walk::<V, true>(&first, stop)?)
            }
        };
        is_sound
            .then_some(total)
            .ok_or_else(|| Error::SelfCheck("a table of the colour split has lost placements".into()))
    }

    /// Adds the placements below a node to their colour's table, and counts them. With `HEAT`, each counts as many times as
    /// the other colour completes it, and on each of its squares too.
    fn walk<V: StarsVector, const HEAT: bool>(&mut self, node: &Node, stop: &Stop) -> Result<u128> {
        let Split { graph, seats, .. } = self.split;
        if node.queens == 0 {
            return Ok(Tally::<HEAT>::new(&self.places, &mut self.tables, node.colour).add(node.columns).into());
        } else if !graph.has_room(&node.free, node.queens) {
            return Ok(0);
        } else if enter!(V, self.pack::<HEAT>(node)) {
            return self.run::<V, HEAT>(node, stop);
        }
        let rows = graph.lines().map(|row| (size(both(row, &node.free)), row)).filter(|row| row.0 > 0);
        let (mut sum, (_, row)) = (0, rows.min_by_key(|row| row.0).expect("there is room"));
        for square in members(both(row, &node.free)) {
            let (free, columns) =
                (both(&node.free, graph.spared(square)).collect(), node.columns ^ 1 << seats[square].column);
            let below = self.walk::<V, HEAT>(&Node { free, columns, queens: node.queens - 1, ..*node }, stop)?;
            if HEAT {
                self.heat[square] += self.weight * below;
            }
            sum += below;
        }
        Ok(sum)
    }

    /// False if the node is too large for the vector search.
    #[inline(always)]
    fn pack<const HEAT: bool>(&mut self, node: &Node) -> bool {
        let (Split { graph, seats, rows, is_second_way, .. }, layout) = (self.split, &mut self.layout);
        let has_path = |layout: &Layout| layout.rows.iter().all(|row| row.bits.count_ones() <= DIGITS);
        let fits = size(node.free.iter().copied()) <= LEAF_SQUARES[usize::from(*is_second_way)]
            && (!HEAT || node.queens <= PATH_ROWS + 1)
            && layout.pack(graph, &node.free, node.queens, 32 * usize::from(HEAT) + rows)
            && (!HEAT || has_path(layout));
        for (digit, row) in layout.rows.iter().enumerate().filter(|_| fits) {
            for (place, bit) in (0..).zip(ones(row.bits)) {
                let spared = &mut layout.spared[row.plane][bit];
                spared[usize::from(HEAT)] ^= 1 << seats[layout.squares[row.plane][bit]].column;
                spared[0] ^= if HEAT && digit + 1 < node.queens { place << (4 * digit) } else { 0 };
            }
        }
        fits
    }

    fn run<V: StarsVector, const HEAT: bool>(&mut self, node: &Node, stop: &Stop) -> Result<u128> {
        let (layout, mut tally) = (&self.layout, Tally::<HEAT>::new(&self.places, &mut self.tables, node.colour));
        let (last, others) = layout.rows.split_last().expect("there is a queen");
        for bit in ones(last.bits) {
            tally.spared[bit] = node.columns & layout.spared[last.plane][bit][usize::from(HEAT)];
        }
        self.rounds.run::<V, _>(layout, node.queens, &mut tally, stop)?;
        if HEAT {
            let mut add =
                |plane: usize, bit, sum: u64| self.heat[layout.squares[plane][bit]] += self.weight * u128::from(sum);
            ones(last.bits).for_each(|bit| add(last.plane, bit, tally.by_last[bit]));
            for (digit, row) in others.iter().enumerate() {
                for (place, bit) in ones(row.bits).enumerate() {
                    let byte =
                        |other: usize| !(if digit % 2 == 0 { other << 4 | place } else { place << 4 | other }) & 0xff;
                    add(row.plane, bit, (0..DIGITS as usize).map(|other| tally.by_path[digit / 2][byte(other)]).sum());
                }
            }
        }
        Ok(tally.sum.into())
    }
}

/// The sum of B * W, and that of B + W.
#[inline(always)]
fn sums([black, white]: &[Vec<u32>; 2]) -> (u128, u128) {
    let pairs = black.iter().zip(white).map(|(&b, &w)| (u64::from(b), u64::from(w)));
    // The products are added in halves, which cannot overflow.
    let [low, high, held] =
        pairs.fold([0; 3], |sum, (b, w)| [sum[0] + (b * w & 0xffff_ffff), sum[1] + (b * w >> 32), sum[2] + b + w]);
    (u128::from(low) + (u128::from(high) << 32), held.into())
}

struct Node {
    colour: usize,
    free: Vec<u64>,
    queens: usize,
    /// The free ones.
    columns: u32,
}

struct Task<'a, 'b> {
    walk: &'a mut Walk<'b>,
    rows: u32,
    stop: &'a Stop,
}

impl Vectorized for Task<'_, '_> {
    type Output = Result<u128>;

    fn run<V: JoinVector + StarsVector>(self) -> Self::Output {
        self.walk.count_with::<V>(self.rows, self.stop)
    }
}
