//! The gate before all that holds only for plain queens on a square.

use std::ops::Deref;

use super::Board;
use crate::base::error::{Error, Result};

/// A board of plain queens on a square. The colour split, the classic methods, the repair search, the closed form, the
/// Monte Carlo methods and the published values each take one of these, and no other board.
#[derive(Clone, Copy)]
pub(crate) struct Plain<'a>(&'a Board);

impl Board {
    /// The only way to a [`Plain`]. The refusal says that `what` needs one.
    pub(crate) fn plain(&self, what: impl std::fmt::Display) -> Result<Plain<'_>> {
        match self.is_plain() {
            true => Ok(Plain(self)),
            false => Err(Error::Invalid(format!(
                "{what} is only for N plain queens on an N by N board, with no turn to fix them"
            ))),
        }
    }
}

impl Deref for Plain<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.0
    }
}
