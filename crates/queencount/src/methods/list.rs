//! The one list of the methods.

use super::classic::Classic;
use super::plan::Approach;
use super::{clashes, fewest, join, levels, split, stars, vector};
use crate::base::error::{Error, Result};
use crate::base::named::named_enum;
use crate::run::options::{Devices, Options};

named_enum! {
    /// A way to count.
    #[derive(Default)]
    pub enum Method as "method" {
        /// Whichever is likely to be the fastest on the board.
        #[default]
        Auto = "auto",
        /// The quarter join: the fastest where solutions are many, to about N=23.
        Join = "join",
        /// The exact search, which branches on the line with the fewest free squares: for narrow boards.
        Fewest = "fewest",
        /// Backtracking with three bit masks.
        Bitmask = "bitmask",
        /// Backtracking with one array for columns and two for diagonals.
        Arrays = "arrays",
        /// Backtracking that compares each new queen with every earlier one.
        Pairwise = "pairwise",
        /// Backtracking with a table of how many queens attack each square.
        Board = "board",
        /// Stars: the fastest on the largest boards.
        Stars = "stars",
        /// The vector search: the fastest for the queens' relatives, and with several given queens.
        Vector = "vector",
        /// The plain colour split: for semiqueens, half turns and counts by square.
        Split = "split",
        /// Levels: for what a half turn fixes on an empty board of odd side.
        Levels = "levels",
        /// Inclusion and exclusion over the queens' clashes: for few queens on a wide board.
        Clashes = "clashes",
    }
}

impl Method {
    /// Those that `Auto` compares. It stops at one that takes next to no time, so those whose cost is quick to tell come first.
    pub(crate) const COMPARED: [Self; 8] =
        [Self::Bitmask, Self::Join, Self::Stars, Self::Levels, Self::Clashes, Self::Split, Self::Vector, Self::Fewest];

    /// Those that can be named for a journal or an audit: all but `Auto`, `Clashes` and the classic ones.
    pub fn with_units() -> impl Iterator<Item = Self> {
        Self::ALL
            .iter()
            .copied()
            .filter(|&method| method != Self::Auto && method.approach().new_rule(0.0, true).is_some())
    }

    pub(crate) fn approach(self) -> &'static dyn Approach {
        match self {
            // These three win by much only on boards that the playground does not take, and would take its download past 1 MB.
            Self::Stars if !cfg!(target_family = "wasm") => &stars::Stars,
            Self::Levels if !cfg!(target_family = "wasm") => &levels::Levels,
            Self::Join | Self::Stars => &join::Join,
            Self::Clashes if !cfg!(target_family = "wasm") => &clashes::Clashes,
            Self::Vector | Self::Clashes => &vector::Vector,
            Self::Split | Self::Levels => &split::Split,
            Self::Auto | Self::Fewest => &fewest::ExactSearch,
            Self::Bitmask => &Classic::Bitmask,
            Self::Arrays => &Classic::Arrays,
            Self::Pairwise => &Classic::Pairwise,
            Self::Board => &Classic::Board,
        }
    }
}

impl Options {
    /// The method. [`solve`](crate::solve) takes [`Method::Auto`], or [`Method::Fewest`] for the exact search alone.
    pub fn method(self, method: Method) -> Self {
        Self { method: method as usize, ..self }
    }

    pub(crate) fn named_method(&self) -> Method {
        Method::ALL[self.method]
    }

    /// The method that is asked for, by name or by a device.
    pub(crate) fn asked_method(&self) -> Result<Method> {
        match (self.named_method(), &self.devices) {
            (method, Devices::Cpu) => Ok(method),
            (Method::Auto | Method::Stars, _) => Ok(Method::Stars),
            (method, _) => Err(Error::Invalid(format!("a device counts by stars, not by {method}"))),
        }
    }
}
