//! Counts the ways to place the last two queens: for each square, the bits that it spares in each node that has it.

use crate::base::bits::ones;
use crate::methods::slots::layout::Layout;
use crate::methods::slots::stack::{STACK, Stack};
use crate::simd::{JoinVector, MAX_SLOTS, StarsVector};

/// For the `len` nodes that were just taken off this row's stack.
#[inline(always)]
pub(super) fn count<V: JoinVector + StarsVector>(nodes: &Stack, len: usize, layout: &Layout, row: usize) -> u64 {
    let (one, ones_of_halves) = (V::splat_slots(1), V::splat_slots(0x00ff_00ff));
    let mut sums = V::splat(0);
    for rows in layout.rows[row..].windows(2) {
        for bit in ones(rows[0].bits) {
            let (has_square, shift) = (&nodes.planes[rows[0].plane], V::splat_slots(bit as u32));
            for (plane, spared) in nodes.planes.iter().zip(layout.spared[rows[0].plane][bit]).take(rows[1].plane + 1) {
                let (spared, mut counts) = (V::splat_slots(spared), V::splat(0));
                for vector in 0..len.div_ceil(V::SLOTS) {
                    let at = (nodes.len + vector * V::SLOTS) % STACK;
                    let lacks = V::load(&has_square[at..]).shift_slots_right(shift).and(one).add_slots(V::splat(!0));
                    counts = counts.add_lanes(V::load(&plane[at..]).and(spared).without(lacks).count_lanes());
                }
                let halves = counts.and(ones_of_halves).add_slots(counts.shift_words_right(8).and(ones_of_halves));
                sums = sums.add_slots(halves.add_slots(halves.shift_words_right(16)).and(V::splat_slots(0xffff)));
            }
        }
    }
    let mut slots = [0u32; MAX_SLOTS];
    sums.store(&mut slots);
    slots.into_iter().map(u64::from).sum()
}
