//! The methods of counting, one folder each.
//!
//! A method is an [`Approach`](plan::Approach): it says whether it takes a [`Problem`](problem::Problem), what that would
//! cost, and how it is cut into numbered units. It knows nothing of threads, journals or the other methods. To add one, give it
//! a folder and a place in `list`.
//!
//! Three folders hold what several methods share: `colours` the cells of the join and stars, `branches` the units of the
//! searches, and `slots` the packed nodes of the vector search and the split. `backtracking` is what audits count by.

pub(crate) mod backtracking;
pub(crate) mod branches;
mod clashes;
pub(crate) mod classic;
pub(crate) mod colours;
pub(crate) mod fewest;
mod formula;
mod heat;
pub(crate) mod join;
mod levels;
pub(crate) mod list;
pub(crate) mod plan;
pub(crate) mod problem;
pub(crate) mod residues;
mod slots;
pub(crate) mod split;
mod stars;
#[cfg(test)]
mod tests;
pub(crate) mod vector;
