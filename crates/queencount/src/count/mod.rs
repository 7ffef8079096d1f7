//! The one way in which every exact count is made.
//!
//! A `question` needs one or more *totals*: the board's solutions, those with each number of queens, or those that a symmetry
//! fixes. `choose` gives each total a method, or makes it a sum of a few counts that are quicker. Each such count is a `term`.
//! The `plan` numbers all their units, `run` counts them, `estimate` times a sample, and `answer` adds them up. A `journal`
//! keeps them.

pub(crate) mod answer;
pub(crate) mod choose;
mod classes;
pub(crate) mod estimate;
pub mod journal;
pub(crate) mod plan;
pub(crate) mod published;
pub(crate) mod question;
mod record;
pub(crate) mod resources;
pub(crate) mod run;
mod shard;
mod share;
pub(crate) mod term;
mod writer;
