//! What can be asked of a board. Each question has a file or a folder.

pub(crate) mod approx;
pub(crate) mod by_square;
pub(crate) mod check;
pub(crate) mod count;
pub(crate) mod deduce;
pub(crate) mod each;
pub(crate) mod estimate;
pub mod export;
pub(crate) mod generate;
pub(crate) mod list;
pub(crate) mod proof;
pub(crate) mod sample;
mod short_count;
pub(crate) mod solve;
