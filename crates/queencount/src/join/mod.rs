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
//! - How a unit is computed: `worker` fills a `matrix` for each colour, and `product` multiplies the two by `factors`.
//! - Which cells are counted: `fold` drops those that are shifts of others, and `shape` lays out the rest.
//! - How the work is cut: a `sheet` holds the p of an `area` in `panels`, and `stream` passes `rounds` of q by them.
//! - How pairs are counted: `strip` makes placements, and `buckets` and `sieve` filter them. The kernel `lanes` tests
//!   them by a `table`, and the kernel `hits` by `bundles`. `cost` chooses the kernel and the depth of the filter.
//! - `recount` computes a unit again by backtracking, for audits and tests.

mod area;
mod buckets;
mod buffer;
mod bundles;
mod cells;
mod cost;
mod factors;
mod fold;
mod hits;
mod items;
mod lanes;
mod layer;
mod matrix;
mod memory;
mod panels;
mod part;
mod plan;
mod product;
mod quarter;
mod queue;
mod recount;
mod rounds;
mod sampler;
mod shape;
mod sheet;
mod sieve;
mod stream;
mod strip;
mod table;
mod weights;
mod worker;

pub(crate) use memory::Budget;
pub(crate) use plan::{MAX_JOIN, Plan};
pub(crate) use recount::Tile;
pub(crate) use worker::Worker;

#[cfg(test)]
mod tests;
