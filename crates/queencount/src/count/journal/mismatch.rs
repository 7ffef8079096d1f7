//! A record that an audit has shown to be wrong.

use std::fmt;

use super::line::Verdict;
use super::reading::Entry;

/// A record that differs from its recomputed value. It displays as a sentence.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// The unit's number.
    pub unit: usize,
    /// The part that differs, if only parts were recomputed. The two values are then its residues.
    pub part: Option<usize>,
    /// The value in the journal.
    pub recorded: u128,
    /// The value that the audit found.
    pub recomputed: u128,
    /// The id of the record's writer, if it names one.
    pub writer: Option<u32>,
}

impl Mismatch {
    /// How the entry differs from a verdict on its unit, if it does.
    pub(super) fn of(entry: &Entry, Verdict { unit, part, value }: Verdict) -> Option<Self> {
        let recorded = part.map_or(Some(entry.record.value), |part| Some(entry.record.residues?.0[part].into()))?;
        (recorded != value).then_some(Self { unit, part, recorded, recomputed: value, writer: entry.writer })
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(part) = self.part {
            write!(f, "the residue of part {part} of ")?;
        }
        write!(f, "unit {} is recorded as {}, but an audit gives {}", self.unit, self.recorded, self.recomputed)
    }
}
