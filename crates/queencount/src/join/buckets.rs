//! The placements p of a sheet, sorted by which of the busiest diagonals they use.
//!
//! Each is a record of 16-bit words, ready for its kernel. For the lanes kernel each panel is sorted apart, and a
//! record is
//!
//! ```text
//! [ group | table offset of queen 1 | ... | table offset of the last queen ]
//! ```
//!
//! where `group` is `set of rows * sets of columns + set of columns`. The hits kernel has too few records in a bucket
//! for that. Its panels are sorted as one, and `hits::record` names each record's own.

use std::ops::Range;

use super::buffer::Buffer;
use super::cost::{Kernel, Model};
use super::hits;
use super::quarter::{Colour, Quarter};
use super::sheet::Sheet;
use super::strip::{Group, Scratch, Strip};
use super::table::{self, unrolled};
use crate::Result;
use crate::bits::spans;
use crate::run::Stop;
use crate::simd::Vector;

/// How many records ahead a kernel may read, to prefetch. That many spare ones follow the last.
pub(super) const LOOKAHEAD: usize = 8;

#[derive(Default)]
pub(super) struct Buckets {
    /// How many diagonals the records are sorted by.
    pub depth: usize,
    /// Words in a record.
    pub stride: usize,
    is_for_hits: bool,
    /// By panel and key: the first record. One more marks the end.
    starts: Vec<u32>,
    records: Buffer<u16>,
    /// The first groups of the first pass, which saves making them again, and where each one ends.
    kept: [Vec<u64>; 2],
    kept_ends: Vec<usize>,
}

/// Words in a record. For lanes, a placement with no queens gets one, on a square that attacks nothing.
pub(super) fn stride(quarter: &Quarter, kernel: Kernel) -> usize {
    match kernel {
        Kernel::Lanes => 1 + quarter.queens.max(1),
        Kernel::Hits => hits::STRIDE,
    }
}

impl Buckets {
    /// The first pass: finds the size of each bucket, and returns the bytes that the records need.
    pub fn measure<V: Vector>(
        &mut self,
        sheet: &Sheet,
        model: Model,
        most_kept: usize,
        scratch: &mut Scratch,
        stop: &Stop,
    ) -> Result<usize> {
        let (colour, depth) = (&sheet.colour, model.depth);
        (self.depth, self.stride, self.is_for_hits) =
            (depth, stride(&colour.p, model.kernel), model.kernel == Kernel::Hits);
        self.starts.clear();
        self.starts.resize(self.first_bucket(sheet.panel_count() - 1) + (1 << depth) + 1, 0);
        self.kept.iter_mut().for_each(Vec::clear);
        self.kept_ends.clear();
        let mut total = 0;
        for (index, &rows) in colour.p.rows.iter().enumerate() {
            let mut strip = Strip::new(&colour.p, rows, scratch);
            for (set, panel) in sheet.p_groups(index) {
                stop.check()?;
                V::enter(
                    #[inline(always)]
                    || {
                        let is_kept = total < most_kept;
                        let group = strip.group::<V>(colour.p.columns[set], is_kept && !self.is_for_hits);
                        let first = self.first_bucket(panel);
                        let sizes = &mut self.starts[1 + first..];
                        group.diagonals.iter().for_each(|&p| sizes[key(colour, depth, p)] += 1);
                        total += group.diagonals.len();
                        if is_kept {
                            self.kept[0].extend(group.diagonals);
                            self.kept[1].extend(group.columns);
                            self.kept_ends.push(total);
                        }
                    },
                );
            }
        }
        Ok(2 * total * self.stride + size_of_val(&self.starts[..]))
    }

    /// The second pass: writes the records.
    pub fn fill<V: Vector>(&mut self, sheet: &Sheet, scratch: &mut Scratch, stop: &Stop) -> Result<()> {
        // Each entry but the first becomes the start of the bucket before it, and ends up as that bucket's end.
        let total = self.starts[1..].iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
        self.records.reshape((total as usize + LOOKAHEAD) * self.stride)?;
        let (colour, depth, stride, is_for_hits) = (&sheet.colour, self.depth, self.stride, self.is_for_hits);
        let mut kept = spans(self.kept_ends.iter().copied()).map(|span| Group {
            diagonals: &self.kept[0][span.clone()],
            columns: self.kept[1].get(span).unwrap_or(&[]),
        });
        for (index, &rows) in colour.p.rows.iter().enumerate() {
            let mut strip = Strip::new(&colour.p, rows, scratch);
            let mut firsts = [table::NO_SQUARE; table::MAX_QUEENS];
            strip.rows.iter().zip(&mut firsts).for_each(|(&row, first)| *first = table::offset(&colour.p, row, 0));
            for (set, panel) in sheet.p_groups(index) {
                stop.check()?;
                let first = 1 + if is_for_hits { 0 } else { panel << depth };
                let (records, next) = (&mut self.records[..], &mut self.starts[first..]);
                let mut place = |diagonals: u64| {
                    let at = &mut next[key(colour, depth, diagonals)];
                    std::mem::replace(at, *at + 1) as usize * stride
                };
                V::enter(
                    #[inline(always)]
                    || {
                        let group = match kept.next() {
                            Some(group) => group,
                            None => strip.group::<V>(colour.p.columns[set], !is_for_hits),
                        };
                        if is_for_hits {
                            let offset = sheet.p_offset(index, set);
                            for &diagonals in group.diagonals {
                                let record = hits::record(diagonals, panel, offset);
                                records[place(diagonals)..][..hits::STRIDE].copy_from_slice(&record);
                            }
                            return;
                        }
                        let number = (index * colour.p.columns.len() + set) as u16;
                        unrolled!(stride, [2 3 4 5 6 7 8 9 10 11 12 13], STRIDE => {
                            for (&diagonals, &columns) in group.diagonals.iter().zip(group.columns) {
                                let record = lanes_record::<STRIDE>(number, &firsts, columns);
                                records[place(diagonals)..][..STRIDE].copy_from_slice(&record);
                            }
                        });
                    },
                );
            }
        }
        Ok(())
    }

    pub fn release(&mut self) {
        self.records = Buffer::default();
    }

    #[inline]
    fn first_bucket(&self, panel: usize) -> usize {
        if self.is_for_hits { 0 } else { panel << self.depth }
    }

    /// The records of a panel whose first `level` diagonals spell `prefix`.
    #[inline]
    pub fn range(&self, panel: usize, level: usize, prefix: usize) -> Range<usize> {
        let (first, shift) = (panel << self.depth, self.depth - level);
        self.starts[first + (prefix << shift)] as usize..self.starts[first + ((prefix + 1) << shift)] as usize
    }

    /// The words of those records, and of their lookahead.
    #[inline]
    pub fn run(&self, range: Range<usize>) -> &[u16] {
        &self.records[range.start * self.stride..(range.end + LOOKAHEAD) * self.stride]
    }
}

/// `firsts` has the table offset of the first square of each queen's row.
#[inline(always)]
fn lanes_record<const STRIDE: usize>(group: u16, firsts: &[u16; table::MAX_QUEENS], columns: u64) -> [u16; STRIDE] {
    let offset = |queen: usize| firsts[queen] + (columns >> (4 * queen) & 15) as u16 * table::ENTRY_WORDS as u16;
    std::array::from_fn(|word| if word == 0 { group } else { offset(word - 1) })
}

/// The top `depth` diagonals. Shifting twice keeps each shift below 64.
#[inline(always)]
fn key(colour: &Colour, depth: usize, diagonals: u64) -> usize {
    (diagonals >> 1 >> (colour.bits - 1 - depth)) as usize
}
