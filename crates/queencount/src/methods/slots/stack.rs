//! Nodes that wait for their turn, plane by plane, so that a vector loads one word of each.

use super::layout::PLANES;
use crate::simd::MAX_SLOTS;

/// The nodes of a round. With 8 slots to a vector, a lane can still count the bits of them all.
pub(crate) const ROUND: usize = 240;
/// A stack is worked as soon as it has a round's nodes, and a round adds no more than that.
pub(crate) const STACK: usize = 512;
const _: () = assert!(2 * ROUND <= STACK && ROUND.is_multiple_of(MAX_SLOTS) && ROUND <= u8::MAX as usize);

#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Stack {
    pub planes: [[u32; STACK + MAX_SLOTS]; PLANES],
    pub len: usize,
}

impl Stack {
    pub const EMPTY: Self = Self { planes: [[0; STACK + MAX_SLOTS]; PLANES], len: 0 };

    /// Takes off a round's nodes, and says how many they are. They stay just past the end, in so many `planes`.
    #[inline(always)]
    pub fn take_round(&mut self, planes: usize) -> usize {
        // The rest of the last vector has no squares, and so comes to nothing.
        self.planes[..planes].iter_mut().for_each(|plane| plane[self.len..][..MAX_SLOTS].fill(0));
        let len = self.len.min(ROUND);
        self.len -= len;
        len
    }
}
