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
//! - What is summed: `layer` numbers the sets of lines, `weights` applies symmetry, and `plan` cuts the sum into units.
//! - How a unit is computed: `worker` sets it up, and `stream` runs both colours and multiplies them in `worth`.
//! - How pairs are counted: `strip` makes placements, `buckets` and `sieve` filter them, `table` slices them into bits,
//!   and the kernels `lanes` and `hits` test them. `cost` chooses the kernel and the depth of the filter.
//! - `recount` computes a unit again by backtracking, for audits and tests.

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
mod recount;
mod sampler;
mod sieve;
mod stream;
mod strip;
mod table;
mod weights;
mod worker;
mod worth;

pub(crate) use memory::Budget;
pub(crate) use plan::{MAX_JOIN, Plan};
pub(crate) use recount::Tile;
pub(crate) use worker::Worker;

#[cfg(test)]
mod tests;
