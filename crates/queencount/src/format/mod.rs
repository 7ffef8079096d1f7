//! Text to boards and back. `docs/formats.md` describes each format.
//!
//! Bytes become a `Source`. It is read as `squares`, in one of the `languages` or as `regions`, if it has that one's
//! signature; all else is `pasted` text. What a reader passes over goes to the account of `dropped` text.

mod columns;
mod comments;
mod dropped;
mod languages;
mod pasted;
mod print;
mod reader;
mod regions;
mod settings;
mod source;
mod squares;

pub use print::{Printer, Style};
pub use reader::Reader;
pub use settings::{Asterisk, Base, Format};
pub(crate) use source::MAX_BYTES;
