//! Text to boards and back. `docs/formats.md` describes each format.
//!
//! Bytes become a `Source`. It is read as `regions`, as `squares` or in one of the `languages`, if it has that one's
//! signature; all else is `pasted` text.

mod columns;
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
