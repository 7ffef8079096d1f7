//! Placements of one quarter: its squares and their diagonals, making groups, and lists that can be filtered.
//!
//! A maker with no branches is no faster, and keeping a group's placements for the next would save an estimated 8%.

mod maker;
mod quarter;
mod sieve;

pub(super) use maker::{Group, Maker, PLACEMENT_BYTES, Scratch};
pub(super) use quarter::{Colour, MAX_QUEENS, Quarter};
pub(super) use sieve::{MAX_BATCH, Sieved};
