//! Counts, lists, solves and checks N-queens boards, with given queens and blocked squares, and the problem's relatives.
//!
//! Make a [`Board`], or read one with a [`format::Reader`], and ask about it with [`count`], [`estimate`], [`solutions`],
//! [`solve`] or [`check`]. [`Options`] sets the method, the threads, progress and cancellation. A
//! [`journal::Journal`] makes a long count survive a crash. The library prints nothing.
//!
//! Rows and columns count from 0 in the API, and from 1 in messages and files.
//!
//! ```
//! use queencount::{Board, Options};
//!
//! // Nauck's puzzle of 1850: complete the queens at b4 and d5.
//! let board = Board::new(8)?.with_queens([(4, 1), (3, 3)])?;
//! assert_eq!(queencount::count(&board, &Options::new())?.solutions, 2);
//! # Ok::<(), queencount::Error>(())
//! ```

#[cfg(target_endian = "big")]
compile_error!("the bit layouts of the join and stars assume a little-endian target");

mod base;
mod board;
mod count;
pub mod explain;
pub mod format;
mod methods;
mod opencl;
mod questions;
mod run;
mod search;
mod simd;
#[cfg(test)]
mod test_boards;

pub use base::error::{Error, Result};
pub use base::shortcut::{Shortcut, Shortcuts};
pub use board::{Board, Fault, Line, Naming, Piece, Placement, Square, Theorem, Turn};
pub use count::answer::{Answer, Count};
pub use count::estimate::Estimate;
pub use count::journal;
pub use count::published::Comparison;
pub use count::question::Question;
pub use methods::list::Method;
pub use opencl::{Device, devices};
pub use questions::approx::{Approximation, approximate};
pub use questions::by_square::{BySquare, count_by_square};
pub use questions::check::{Repeats, check};
pub use questions::count::{count, count_by_queens, count_by_symmetry};
pub use questions::deduce::{Deduction, Difficulty, deduce};
pub use questions::each::count_each;
pub use questions::estimate::{estimate, estimate_of};
pub use questions::export;
pub use questions::generate::{generate, generate_regions, generate_regions_of};
pub use questions::list::{Solutions, solutions};
pub use questions::proof::write_proof;
pub use questions::sample::{Samples, sample};
pub use questions::solve::{NoSolution, Solution, another_solution, solve};
pub use run::options::{Cancel, Devices, Options, Progress};
pub use search::shortage::Shortage;
pub use simd::Simd;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/libraries.md")]
struct Manual;
