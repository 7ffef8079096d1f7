//! The p of a pass, in 16-bit words as the kernel wants them, sorted by which of the busiest diagonals they use.

use std::ops::Range;

use crate::base::bits::between;
use crate::base::error::Result;
use crate::methods::join::pass::Pass;
use crate::methods::join::placements::{Group, Maker, Quarter, Scratch};
use crate::run::Stop;
use crate::run::buffer::Buffer;
use crate::simd::JoinVector;

/// How many p ahead the kernel may read, to prefetch. That many spare ones follow the last.
pub(in crate::methods::join) const LOOKAHEAD: usize = 8;

/// Where a group of p belongs: its sets, as indices into the pass's quarter.
#[derive(Clone, Copy)]
pub(in crate::methods::join) struct Origin {
    pub rows: usize,
    pub columns: usize,
}

#[derive(Default)]
pub(in crate::methods::join) struct Buckets {
    /// How many diagonals the p are sorted by.
    pub depth: usize,
    /// The 16-bit words that each p takes.
    pub stride: usize,
    /// By panel and key: the bucket's first p. An extra entry marks the end of the last.
    starts: Vec<u32>,
    words: Buffer<u16>,
    /// The first groups that were measured, which saves making them again, and where each one ends.
    kept: [Buffer<u64>; 2],
    kept_ends: Vec<usize>,
}

/// The free room in one panel's buckets.
pub(in crate::methods::join) struct Vacancies<'a> {
    words: &'a mut [u16],
    next: &'a mut [u32],
    shift: usize,
}

impl Vacancies<'_> {
    #[inline(always)]
    pub fn put<const STRIDE: usize>(&mut self, diagonals: u64, encoded: [u16; STRIDE]) {
        let next = &mut self.next[key(diagonals, self.shift)];
        self.words[*next as usize * STRIDE..][..STRIDE].copy_from_slice(&encoded);
        *next += 1;
    }
}

impl Buckets {
    /// Empties them, to be sorted in this way.
    pub fn reset(&mut self, pass: &Pass, stride: usize, depth: usize) {
        (self.depth, self.stride) = (depth, stride);
        self.starts.clear();
        self.starts.resize((pass.panel_count() << depth) + 1, 0);
        self.kept.iter_mut().for_each(Buffer::clear);
        self.kept_ends.clear();
    }

    /// Finds the size of each bucket, and returns the bytes that they need.
    pub fn measure<V: JoinVector>(
        &mut self,
        pass: &Pass,
        keep: usize,
        scratch: &mut Scratch,
        stop: &Stop,
    ) -> Result<usize> {
        let (quarter, shift, mut total) = (&pass.colour.p, self.shift(pass), 0);
        for (rows, &mask) in quarter.rows.iter().enumerate() {
            let mut maker = Maker::new(quarter, mask, scratch);
            for (columns, panel) in pass.p_groups(rows) {
                stop.check()?;
                let (is_kept, first) = (total < keep, panel << self.depth);
                let group = maker.group::<V>(quarter.columns[columns], is_kept);
                let sizes = &mut self.starts[1 + first..];
                group.diagonals.iter().for_each(|&p| sizes[key(p, shift)] += 1);
                total += group.diagonals.len();
                if is_kept {
                    self.kept[0].extend(group.diagonals)?;
                    self.kept[1].extend(group.columns)?;
                    self.kept_ends.push(total);
                }
            }
        }
        Ok(2 * total * self.stride + size_of_val(&self.starts[..]))
    }

    /// Has each group written into the room that was measured.
    pub fn fill<V: JoinVector>(
        &mut self,
        pass: &Pass,
        scratch: &mut Scratch,
        stop: &Stop,
        write: impl Fn(&Quarter, Origin, Group, Vacancies),
    ) -> Result<()> {
        // Each number but the first becomes the start of the bucket before it, and ends up as that bucket's end.
        let total =
            self.starts[1..].iter_mut().try_fold(0u32, |start, size| start.checked_add(std::mem::replace(size, start)));
        let total = total.expect("a budget of 4 GiB holds fewer than 2^32 placements") as usize;
        self.words.reshape((total + LOOKAHEAD) * self.stride)?;
        let (quarter, shift) = (&pass.colour.p, self.shift(pass));
        let mut kept = between(self.kept_ends.iter().copied())
            .map(|span| Group { diagonals: &self.kept[0][span.clone()], columns: &self.kept[1][span] });
        for (rows, &mask) in quarter.rows.iter().enumerate() {
            let mut maker = Maker::new(quarter, mask, scratch);
            for (columns, panel) in pass.p_groups(rows) {
                stop.check()?;
                let group = match kept.next() {
                    Some(group) => group,
                    None => maker.group::<V>(quarter.columns[columns], true),
                };
                let first = panel << self.depth;
                let vacancies = Vacancies { words: &mut self.words, next: &mut self.starts[1 + first..], shift };
                write(quarter, Origin { rows, columns }, group, vacancies);
            }
        }
        Ok(())
    }

    pub fn release(&mut self) {
        self.words = Buffer::default();
    }

    fn shift(&self, pass: &Pass) -> usize {
        pass.colour.bits - 1 - self.depth
    }

    /// The p of a panel whose first `depth` diagonals spell `prefix`.
    #[inline]
    pub fn range(&self, panel: usize, depth: usize, prefix: usize) -> Range<usize> {
        let (first, shift) = (panel << self.depth, self.depth - depth);
        self.starts[first + (prefix << shift)] as usize..self.starts[first + ((prefix + 1) << shift)] as usize
    }

    /// The words of those p, and of their lookahead.
    #[inline]
    pub fn run(&self, range: Range<usize>) -> &[u16] {
        &self.words[range.start * self.stride..(range.end + LOOKAHEAD) * self.stride]
    }
}

/// The busiest diagonals. Shifting twice keeps each shift below 64.
#[inline(always)]
fn key(diagonals: u64, shift: usize) -> usize {
    (diagonals >> 1 >> shift) as usize
}
