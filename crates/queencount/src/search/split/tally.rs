//! The last queen of a colour's placements, each of which is then added to its table.

use super::places::Places;
use crate::search::vector::layout::{Layout, PLANES};
use crate::search::vector::rounds::{Last, STACK, Stack};
use crate::simd::StarsVector;

/// A path has digits for so many rows, which are all but the last.
pub(super) const PATH_ROWS: usize = 8;

pub(super) struct Tally<'a, const HEAT: bool> {
    places: &'a Places,
    own: &'a mut [u32],
    other: &'a [u32],
    /// What turns this colour's free columns into the black ones.
    flip: u32,
    /// By bit of the last row: the columns that can be free with a queen there.
    pub spared: [u32; 32],
    pub sum: u64,
    /// Its parts, by each byte of the path and by the last queen's bit.
    pub by_path: Vec<[u64; 256]>,
    pub by_last: [u64; 32],
}

impl<'a, const HEAT: bool> Tally<'a, HEAT> {
    pub fn new(places: &'a Places, [black, white]: &'a mut [Vec<u32>; 2], colour: usize) -> Self {
        let (own, other, flip) = if colour == 0 { (black, white, places.all) } else { (white, black, 0) };
        let by_path = vec![[0; 256]; if HEAT { PATH_ROWS / 2 } else { 0 }];
        Self { places, own, other, flip, spared: [0; 32], sum: 0, by_path, by_last: [0; 32] }
    }

    /// Takes a placement's free columns, and gives what it counts for.
    #[inline(always)]
    pub fn add(&mut self, columns: u32) -> u64 {
        let place = self.places.of(columns ^ self.flip);
        self.own[place] = self.own[place].wrapping_add(1);
        if HEAT { self.other[place].into() } else { 1 }
    }
}

impl<V: StarsVector, const HEAT: bool> Last<V> for Tally<'_, HEAT> {
    const QUEENS: usize = 1;

    /// Each node takes the first square that it has, and goes back if it has another.
    #[inline(always)]
    fn place(&mut self, nodes: &mut Stack, len: usize, layout: &Layout, row: usize) {
        let (first, plane, bits) = (nodes.len, layout.rows[row].plane % PLANES, layout.rows[row].bits);
        let [paths, columns, squares] = [0, usize::from(HEAT), plane].map(|plane| &nodes.planes[plane][first..][..len]);
        let mut sum = 0;
        for ((path, columns), squares) in paths.iter().zip(columns).zip(squares) {
            let bit = (squares & bits).trailing_zeros() as usize % 32;
            let times = self.add(columns & self.spared[bit]);
            sum += times;
            if HEAT {
                self.by_last[bit] += times;
                self.by_path
                    .iter_mut()
                    .zip(path.to_le_bytes())
                    .for_each(|(sums, byte)| sums[usize::from(byte)] += times);
            }
        }
        self.sum += sum;
        let (bits, mut end) = (V::splat_slots(bits), first);
        for vector in 0..len.div_ceil(V::SLOTS) {
            let at = (first + vector * V::SLOTS) % STACK;
            let node = V::load(&nodes.planes[plane][at..]);
            let rest = node.and(bits).clear_lowest_bits_of_slots();
            let kept = rest.nonzero_slots();
            node.without(bits).or(rest).compress_slots(kept).store(&mut nodes.planes[plane][end % STACK..]);
            for lower in &mut nodes.planes[..plane] {
                V::load(&lower[at..]).compress_slots(kept).store(&mut lower[end % STACK..]);
            }
            end += kept.count_ones() as usize;
        }
        nodes.len = end;
    }
}
