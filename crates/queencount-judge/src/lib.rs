//! Online judges' problems. Each is a shape of input and a shape of output, over the library's readers and solvers.
//!
//! This is a part of the `queencount` command, and its names may change in any release.

mod advice;
mod cases;
mod clock;
mod error;
mod family;
mod input;
mod language;
mod limits;
mod memory;
mod output;
mod problem;
mod program;
mod runner;

pub use advice::Trial;
pub use error::Error;
pub use limits::Limits;
pub use problem::{PROBLEMS, Problem};
pub use program::Program;
