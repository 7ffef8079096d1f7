//! The placements p of a part, sorted by which of the busiest diagonals they use.
//!
//! Each is a record of 16-bit words, ready for the kernels:
//!
//! ```text
//! [ group | table offset of queen 1 | ... | table offset of the last queen ]
//! ```
//!
//! where `group` is `strip * sets of columns + set of columns`.

use std::ops::Range;

use super::buffer::Buffer;
use super::quarter::{Colour, Quarter};
use super::strip::{Group, Scratch, Strip};
use super::table;
use crate::Result;
use crate::run::Stop;
use crate::simd::Vector;

/// Says whether a strip needs its group on a set of columns.
pub(super) type Wanted<'a> = &'a dyn Fn(usize, usize) -> bool;

/// How many records ahead a kernel may read, to prefetch. That many spare ones follow the last.
pub(super) const LOOKAHEAD: usize = 8;

/// Up to this many placements, keeping them between the passes is cheaper than making them again.
const MOST_KEPT: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Buckets {
    /// How many diagonals the records are sorted by.
    pub depth: usize,
    /// Words in a record.
    pub stride: usize,
    /// By key: the first record. One more marks the end.
    starts: Vec<u32>,
    records: Buffer<u16>,
    /// The first pass's placements, if they were few, and how many each group has.
    kept: [Vec<u64>; 2],
    kept_sizes: Vec<usize>,
    has_kept_all: bool,
}

/// Words in a record. A placement with no queens gets one, on a square that attacks nothing.
pub(super) fn stride(quarter: &Quarter) -> usize {
    1 + quarter.queens.max(1)
}

impl Buckets {
    /// The first pass: finds the size of each bucket, and returns the bytes that the records need.
    pub fn measure<V: Vector>(
        &mut self,
        colour: &Colour,
        depth: usize,
        wanted: Wanted,
        scratch: &mut Scratch,
        stop: &Stop,
    ) -> Result<usize> {
        (self.depth, self.stride) = (depth, stride(&colour.p));
        self.starts.clear();
        self.starts.resize((1 << depth) + 1, 0);
        self.kept.iter_mut().for_each(Vec::clear);
        self.kept_sizes.clear();
        let mut total = 0;
        for (index, &rows) in colour.p.rows.iter().enumerate() {
            let mut strip = Strip::new(&colour.p, rows, scratch);
            for (_, &columns) in colour.p.columns.iter().enumerate().filter(|&(set, _)| wanted(index, set)) {
                stop.check()?;
                V::enter(
                    #[inline(always)]
                    || {
                        let Group { diagonals, columns } = strip.group::<V>(columns);
                        diagonals.iter().for_each(|&p| self.starts[1 + key(colour, depth, p)] += 1);
                        total += diagonals.len();
                        if total <= MOST_KEPT {
                            self.kept[0].extend(diagonals);
                            self.kept[1].extend(columns);
                            self.kept_sizes.push(diagonals.len());
                        }
                    },
                );
            }
        }
        self.has_kept_all = total <= MOST_KEPT;
        Ok(2 * total * self.stride)
    }

    /// The second pass: writes the records.
    pub fn fill<V: Vector>(
        &mut self,
        colour: &Colour,
        wanted: Wanted,
        scratch: &mut Scratch,
        stop: &Stop,
    ) -> Result<()> {
        // Each entry but the first becomes the start of the bucket before it, and ends up as that bucket's end.
        let mut total = 0;
        for size in &mut self.starts[1..] {
            total += std::mem::replace(size, total);
        }
        self.records.reshape((total as usize + LOOKAHEAD) * self.stride)?;
        let (records, next) = (&mut self.records[..], &mut self.starts[1..]);
        let (depth, stride) = (self.depth, self.stride);
        let mut kept = self.kept_sizes.iter().filter(|_| self.has_kept_all).scan(0, |end, size| {
            *end += size;
            Some(Group { diagonals: &self.kept[0][*end - size..*end], columns: &self.kept[1][*end - size..*end] })
        });
        for (index, &rows) in colour.p.rows.iter().enumerate() {
            let mut strip = Strip::new(&colour.p, rows, scratch);
            let mut firsts = [table::NO_SQUARE; table::MAX_QUEENS];
            strip.rows.iter().zip(&mut firsts).for_each(|(&row, first)| *first = table::offset(&colour.p, row, 0));
            for (set, &columns) in colour.p.columns.iter().enumerate().filter(|&(set, _)| wanted(index, set)) {
                stop.check()?;
                let group = (index * colour.p.columns.len() + set) as u16;
                V::enter(
                    #[inline(always)]
                    || {
                        let placements = match kept.next() {
                            Some(group) => group,
                            None => strip.group::<V>(columns),
                        };
                        for (&diagonals, &columns) in placements.diagonals.iter().zip(placements.columns) {
                            let at = &mut next[key(colour, depth, diagonals)];
                            let record = &mut records[*at as usize * stride..][..stride];
                            *at += 1;
                            record[0] = group;
                            for (queen, (offset, first)) in record[1..].iter_mut().zip(&firsts).enumerate() {
                                *offset = first + (columns >> (4 * queen) & 15) as u16 * table::ENTRY_WORDS as u16;
                            }
                        }
                    },
                );
            }
        }
        Ok(())
    }

    pub fn release(&mut self) {
        self.records = Buffer::default();
    }

    /// The records whose first `level` diagonals spell `prefix`.
    #[inline]
    pub fn range(&self, level: usize, prefix: usize) -> Range<usize> {
        let shift = self.depth - level;
        self.starts[prefix << shift] as usize..self.starts[(prefix + 1) << shift] as usize
    }

    /// Those of the same records that are in `first_group` or later, as runs with their lookahead.
    pub fn runs(&self, level: usize, prefix: usize, first_group: usize) -> Vec<&[u16]> {
        let (records, shift) = (&self.records[..], self.depth - level);
        let padded = |run: Range<usize>| &records[run.start * self.stride..(run.end + LOOKAHEAD) * self.stride];
        if first_group == 0 {
            return vec![padded(self.range(level, prefix))];
        }
        // Each bucket is in the order of its groups.
        let tail = |key: usize| {
            let Range { mut start, end } = self.range(self.depth, key);
            let mut high = end;
            while start < high {
                let middle = start.midpoint(high);
                let is_early = usize::from(records[middle * self.stride]) < first_group;
                (start, high) = std::hint::select_unpredictable(is_early, (middle + 1, high), (start, middle));
            }
            (start < end).then(|| padded(start..end))
        };
        (prefix << shift..(prefix + 1) << shift).filter_map(tail).collect()
    }
}

/// The top `depth` diagonals. Shifting twice keeps each shift below 64.
#[inline(always)]
fn key(colour: &Colour, depth: usize, diagonals: u64) -> usize {
    (diagonals >> 1 >> (colour.bits - 1 - depth)) as usize
}
