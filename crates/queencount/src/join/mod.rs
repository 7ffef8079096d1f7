//! The quarter join.
//!
//! A diagonal has one colour, so black and white queens meet only on rows and columns. Fix the rows R and columns C of
//! the black queens, and the two colours can be counted apart:
//!
//! ```text
//! Q(N) = sum over (R, C) of  B(R, C) * W(not R, not C)
//! ```
//!
//! That much is from peterallenwebb/pnqueens and Sergii Cherepanov's colorsplit-nqueens, which fill B and W by
//! backtracking. Here each colour is split again, by the parity of its rows, into two quarters that share only
//! diagonals. B and W then count the pairs (p, q) of quarter placements with no diagonal in common, and a vector
//! instruction tests one p against hundreds of q. `docs/algorithm.md` has the picture.
//!
//! | what is summed | how one unit is computed |
//! |---|---|
//! | [`layer`] numbers the sets of lines | [`worker`] cuts a unit to fit memory, and runs both colours |
//! | [`weights`] applies the board's symmetry | [`quarter`] and [`strip`] make placements |
//! | [`plan`] cuts the sum into units | [`buckets`] and [`sieve`] pair each p with the q that may suit it |
//! | | [`table`], [`lanes`] and [`hits`] test the pairs; [`cost`] chooses how |

mod buckets;
mod buffer;
mod cells;
mod cost;
mod hits;
mod items;
mod lanes;
mod layer;
mod ledger;
mod memory;
mod part;
mod plan;
mod quarter;
mod sampler;
mod sieve;
mod stream;
mod worth;
mod strip;
mod table;
mod weights;
mod worker;

pub(crate) use memory::Budget;
pub(crate) use plan::{MAX_JOIN, Plan, Unit};
pub(crate) use worker::Worker;

#[cfg(test)]
mod tests;
