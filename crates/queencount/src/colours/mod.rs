//! Counting by the colour split: its plans, its two fast methods, their units and the journals of those.
//! `docs/algorithm.md` defines their words. The files here are what the methods share.

mod counter;
mod join;
pub mod journal;
pub(crate) mod plain;
pub(crate) mod plan;
mod stars;
pub(crate) mod units;

pub(crate) use counter::{Counted, Counter, Way, spot_check};
