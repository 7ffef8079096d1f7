//! Records that count for nothing, though their checksums hold. The next count makes their units again.

use std::fmt;

use crate::board::{Open, Symmetry};
use crate::count::plan::Units;
use crate::count::record::Record;
use crate::count::writer::Writer;
use crate::methods::list::Method;

/// Why some units must be made again. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rejection {
    /// The join of release 0.2.0 and earlier could miscount this board, and made these records or may have.
    OldJoin,
    /// The residues of this unit's record do not add up to its value.
    Residues(usize),
}

/// Judges the records of one board.
pub(super) struct Screen {
    distrusts_old_joins: bool,
}

impl Screen {
    /// Old joins took a list's order for the order in which its sets gain weight. That fails only where a quarter turn
    /// brings the columns of a balanced layer to the rows, and no reflection in a diagonal does too.
    pub fn new(units: &Units) -> Self {
        let only_turns = |open: Open| open.keeps(Symmetry::QUARTER_TURN) && !open.keeps(Symmetry::MIRROR);
        let is_join = units.fits_version_3() && units.method() == Method::Join && units.board.size().is_multiple_of(4);
        Self { distrusts_old_joins: is_join && units.board.plain("the join").map(Open::whole).is_ok_and(only_turns) }
    }

    pub fn rejection(&self, record: &Record, writer: Option<&Writer>) -> Option<Rejection> {
        let is_mended = |writer: &Writer| {
            let mut numbers = writer.release().split('.').map(|number| number.parse::<u32>().ok());
            numbers.next().flatten().zip(numbers.next().flatten()) >= Some((0, 3))
        };
        if self.distrusts_old_joins && !writer.is_some_and(is_mended) {
            return Some(Rejection::OldJoin);
        }
        record.residues.is_some_and(|residues| !residues.fit(record.value)).then_some(Rejection::Residues(record.unit))
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OldJoin => f.write_str(
                "records of the join from release 0.2.0 or earlier count for nothing here, as it could miscount a board \
                 with a quarter turn and no mirror",
            ),
            Self::Residues(unit) => {
                write!(f, "a record of unit {unit} counts for nothing, as its residues do not add up to its value")
            }
        }
    }
}
