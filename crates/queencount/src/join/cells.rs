//! The counters of the lanes kernel: for each group of p, one cell for each lane.
//!
//! A cell is only as wide as its lane, which keeps the cells in cache. It never wraps: a step adds at most 32, and a
//! row with a half-full cell is at once moved into 32-bit cells.

use super::buffer::Buffer;
use crate::simd::{LANES, Vector};
use crate::{Error, Result};

/// The most groups of p: a record names its group in 16 bits.
pub(super) const MAX_GROUPS: usize = 1 << 16;

/// Long enough for any group at any width, so that the kernel needs no bounds check.
pub(super) type Narrow = [u64; MAX_GROUPS * 8];

pub(super) type Row = [u32; LANES];

/// Leaves room in 32 bits for a weight of up to 24. Real cells stay under a hundredth of this.
const WIDE_LIMIT: u32 = 1 << 26;

pub(super) struct Cells {
    narrow: Buffer<u64>,
    wide: Wide,
}

pub(super) struct Wide {
    rows: Buffer<Row>,
    in_use: Vec<bool>,
    overflowed: bool,
}

impl Cells {
    pub fn new() -> Result<Self> {
        let wide = Wide { rows: Buffer::zeroed(MAX_GROUPS)?, in_use: vec![false; MAX_GROUPS], overflowed: false };
        Ok(Self { narrow: Buffer::zeroed(size_of::<Narrow>() / 8)?, wide })
    }

    #[inline(always)]
    pub fn parts(&mut self) -> (&mut Narrow, &mut Wide) {
        ((&mut self.narrow[..]).try_into().expect("the buffer was made at this size"), &mut self.wide)
    }

    /// Hands over the rows of these groups, numbered from 0, and leaves them zero.
    #[inline(always)]
    pub fn drain<V: Vector>(&mut self, groups: std::ops::Range<usize>, mut take: impl FnMut(usize, Row)) {
        let narrow = &mut self.narrow[groups.start * V::WORDS..groups.end * V::WORDS];
        for (index, words) in narrow.chunks_exact_mut(V::WORDS).enumerate() {
            let (mut row, group) = (take_lanes::<V>(words), groups.start + index);
            if std::mem::take(&mut self.wide.in_use[group]) {
                let wide = std::mem::take(&mut self.wide.rows[group]);
                row = std::array::from_fn(|lane| row[lane] + wide[lane]);
            }
            take(index, row);
        }
    }

    pub fn check(&self) -> Result<()> {
        if self.wide.overflowed { Err(Error::SelfCheck("a cell passed 26 bits".into())) } else { Ok(()) }
    }
}

/// Adds the lanes of `counts` to the group's cells.
#[inline(always)]
pub(super) fn add<V: Vector>(narrow: &mut Narrow, wide: &mut Wide, group: u16, counts: V) {
    let words = &mut narrow[usize::from(group) * V::WORDS..][..V::WORDS];
    let sums = V::load(words).add_lanes(counts);
    sums.store(words);
    if sums.any_lane_half_full() {
        wide.absorb::<V>(usize::from(group), words);
    }
}

impl Wide {
    #[cold]
    #[inline(never)]
    fn absorb<V: Vector>(&mut self, group: usize, words: &mut [u64]) {
        V::enter(#[inline(always)] || {
            let (row, more) = (self.rows[group], take_lanes::<V>(words));
            let sums: Row = std::array::from_fn(|lane| row[lane] + more[lane]);
            self.overflowed |= sums.iter().fold(0, |all, sum| all | sum) >= WIDE_LIMIT;
            self.rows[group] = sums.map(|sum| sum % WIDE_LIMIT);
            self.in_use[group] = true;
        });
    }
}

#[inline(always)]
fn take_lanes<V: Vector>(words: &mut [u64]) -> Row {
    let mut copy = [[0; 8]; 8];
    for (bytes, word) in copy.iter_mut().zip(&mut words[..V::WORDS]) {
        *bytes = std::mem::take(word).to_le_bytes();
    }
    let bytes = copy.as_flattened();
    std::array::from_fn(|lane| match V::LANE_BITS {
        8 => bytes[lane].into(),
        _ => u16::from_le_bytes([bytes[2 * lane], bytes[2 * lane + 1]]).into(),
    })
}
