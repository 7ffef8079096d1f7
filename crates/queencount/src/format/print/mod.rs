//! Boards and solutions as text.

mod boards;
mod drawing;
mod json;
mod solutions;

pub use solutions::{Printer, Style};
