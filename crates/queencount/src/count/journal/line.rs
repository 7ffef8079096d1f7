//! The lines of a journal after its first. Every later release must still read every version.
//!
//! ```text
//! shard 1/2 0be1f3a2
//! 0 6 12.408113 7be04a11 0600...00 0.3.0 node7 avx2 9d1e77b4       unit, value, milliseconds, writer, residues, words
//! audit 0 - 6 0.3.0 node7 backtracking 41c7d2e0                    unit, part, value, words
//! ```
//!
//! The time is that fine so that a second count of a unit never reads like a copy of the first.
//! Each line ends in a checksum. A line means the same under any version; the older ones only lack some kinds.

use std::fmt::Write;
use std::time::Duration;

use super::header::Header;
use crate::count::record::Record;
use crate::count::shard::Shard;
use crate::count::writer::Writer;
use crate::methods::residues::{PARTS, Residues};

/// Ends a line that a crash left unfinished, so that the next can begin without anything being cut away.
pub(super) const TORN: &str = " torn";

/// Far above any real value, and low enough that no sum of them overflows.
pub(super) const MAX_VALUE: u128 = 1 << 96;

/// What a line after the first says.
pub(super) enum Statement {
    /// A record and its writer's id. A writer's first record in a file has its words too.
    Record(Record, Option<u32>, Option<Writer>),
    /// The shard that the writer set out to count.
    Shard(Shard),
    /// The records above it that match count for nothing. It reaches back over so many joined journals.
    SetAside(Aside, usize),
    Audit(Verdict, Writer),
}

/// What an audit found. It holds for every record of the unit, in any journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Verdict {
    pub unit: usize,
    /// If only this part was recomputed, the value is its residue.
    pub part: Option<usize>,
    pub value: u128,
}

/// Which records to set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aside {
    /// Those of the writer with this [`id`](Writer::id).
    Writer(u32),
    /// Those of this unit.
    Unit(usize),
}

impl Header {
    pub fn seal(&self, statement: &Statement) -> String {
        let text = match statement {
            Statement::Record(Record { unit, value, time, residues }, id, writer) => {
                let residues =
                    residues.map_or("-".into(), |residues| format!("{:032x}", u128::from_be_bytes(residues.0)));
                let mut text = format!("{unit} {value} {}.{:06}", time.as_millis(), time.subsec_nanos() % 1_000_000);
                id.iter().for_each(|id| _ = write!(text, " {id:08x} {residues}"));
                writer.iter().for_each(|writer| _ = write!(text, " {writer}"));
                text
            }
            Statement::Shard(shard) => format!("shard {shard}"),
            Statement::SetAside(aside, journals) => {
                let reach = if *journals > 1 { format!(" {journals}") } else { String::new() };
                match aside {
                    Aside::Writer(id) => format!("set-aside writer {id:08x}{reach}"),
                    Aside::Unit(unit) => format!("set-aside unit {unit}{reach}"),
                }
            }
            Statement::Audit(Verdict { unit, part, value }, writer) => {
                format!("audit {unit} {} {value} {writer}", part.map_or("-".into(), |part| part.to_string()))
            }
        };
        format!("{text} {:08x}", self.checksum(&text))
    }

    /// Reads a later line, without its line end. `None` means that it is damaged.
    pub fn open(&self, line: &str) -> Option<Statement> {
        let (text, checksum) = line.rsplit_once(' ')?;
        if checksum != format!("{:08x}", self.checksum(text)) {
            return None;
        }
        let id = |hex| u32::from_str_radix(hex, 16).ok();
        match text.split(' ').collect::<Vec<_>>()[..] {
            ["shard", shard] => shard.parse().ok().map(Statement::Shard),
            ["set-aside", kind, name, ref reach @ ..] => {
                let aside = match kind {
                    "writer" => Aside::Writer(id(name)?),
                    "unit" => Aside::Unit(name.parse().ok()?),
                    _ => return None,
                };
                Some(Statement::SetAside(aside, reach.first().map_or(Some(1), |journals| journals.parse().ok())?))
            }
            ["audit", unit, part, value, ref words @ ..] => {
                let part = if part == "-" { None } else { Some(part.parse().ok().filter(|&part| part < PARTS)?) };
                let verdict = Verdict { unit: unit.parse().ok()?, part, value: value.parse().ok()? };
                Some(Statement::Audit(verdict, words.join(" ").parse().ok()?))
            }
            [unit, value, milliseconds, ref rest @ ..] => {
                let (id, residues, words) = match *rest {
                    [] => (None, None, &[][..]),
                    [writer, "-", ref words @ ..] => (Some(id(writer)?), None, words),
                    [writer, residues, ref words @ ..] => (
                        Some(id(writer)?),
                        Some(Residues(u128::from_str_radix(residues, 16).ok()?.to_be_bytes())),
                        words,
                    ),
                    _ => return None,
                };
                let (unit, value) = (unit.parse().ok()?, value.parse().ok().filter(|&value| value <= MAX_VALUE)?);
                let (whole, fraction) = milliseconds.split_once('.').unwrap_or((milliseconds, "0"));
                let nanoseconds = format!("{fraction:0<6.6}").parse().ok()?;
                let time = Duration::from_millis(whole.parse().ok()?) + Duration::from_nanos(nanoseconds);
                Some(Statement::Record(Record { unit, value, time, residues }, id, words.join(" ").parse().ok()))
            }
            _ => None,
        }
    }
}
