//! Splitting a count among machines that never talk to each other.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::base::error::{Error, Result};

/// One of several nearly equal shares of a board's units, or a range of them. It displays and parses as `I/K` or
/// `I-J/K`, where the shares go from 1 to K.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    last: u32,
    count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, last: 1, count: 1 };

    /// I, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// The shares from I to J.
    pub fn indices(self) -> RangeInclusive<u32> {
        self.index..=self.last
    }

    /// K.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Shard `index` of `count`, counting from 1.
    pub fn new(index: u32, count: u32) -> Result<Self> {
        Self::range(index..=index, count)
    }

    /// Several shards of `count` together, for a machine that is so many times as fast.
    pub fn range(indices: RangeInclusive<u32>, count: u32) -> Result<Self> {
        let shard = Self { index: *indices.start(), last: *indices.end(), count };
        let rule =
            if shard.index == shard.last { "in I/K, I goes from 1 to K" } else { "I-J/K needs 1 <= I <= J <= K" };
        match [1, shard.index, shard.last, count].is_sorted() {
            true => Ok(shard),
            false => Err(Error::Invalid(format!("there is no shard {shard}: {rule}"))),
        }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (indices, count) = text.split_once('/')?;
            let (first, last) = indices.split_once('-').unwrap_or((indices, indices));
            let [first, last, count] = [first, last, count].map(|number| number.trim().parse().ok());
            Some(Self::range(first?..=last?, count?))
        };
        read().ok_or_else(|| Error::Invalid(format!("a shard is written I/K or I-J/K, not {text:?}")))?
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { index, last, count } = self;
        if index == last { write!(f, "{index}/{count}") } else { write!(f, "{index}-{last}/{count}") }
    }
}
