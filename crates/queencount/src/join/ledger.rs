//! Sums entries of a large array, named in any order, without a cache miss for each.
//!
//! Each index is filed under its region of the array. A region's entries are read together, once many are waiting.

use super::buffer::Buffer;
use crate::Result;
use crate::simd::prefetch;

const REGION: usize = 1 << 15;
/// Not a power of two, or the ends of all the files would share a few cache sets.
const FILE: usize = REGION / 2 - 32;
const ENTRIES_A_LINE: usize = 16;

#[derive(Default)]
pub(super) struct Files {
    offsets: Buffer<u16>,
    lengths: Vec<u16>,
}

pub(super) struct Ledger<'a> {
    array: &'a [u32],
    offsets: &'a mut [[u16; FILE]],
    lengths: &'a mut [u16],
    total: u128,
}

impl<'a> Ledger<'a> {
    pub fn new(array: &'a [u32], files: &'a mut Files) -> Result<Self> {
        let regions = array.len().div_ceil(REGION);
        files.offsets.reshape(regions * FILE)?;
        files.lengths = vec![0; regions];
        Ok(Self { array, offsets: files.offsets.as_chunks_mut().0, lengths: &mut files.lengths, total: 0 })
    }

    #[inline(always)]
    pub fn add(&mut self, indices: &[u32]) {
        let (offsets, lengths) = (&mut self.offsets[..self.lengths.len()], &mut *self.lengths);
        for &index in indices {
            let region = index as usize / REGION;
            let (file, mut length) = (&mut offsets[region], usize::from(lengths[region]));
            if length >= FILE {
                self.total += settle(self.array, region, file);
                length = 0;
            }
            file[length] = (index as usize % REGION) as u16;
            lengths[region] = length as u16 + 1;
        }
    }

    pub fn total(self) -> u128 {
        let files = self.offsets.iter().zip(self.lengths).enumerate();
        self.total
            + files
                .map(|(region, (file, length))| settle(self.array, region, &file[..usize::from(*length)]))
                .sum::<u128>()
    }
}

#[cold]
fn settle(array: &[u32], region: usize, offsets: &[u16]) -> u128 {
    let entries = &array[region * REGION..];
    if offsets.len() > REGION / ENTRIES_A_LINE / 4 {
        entries.iter().take(REGION).step_by(ENTRIES_A_LINE).for_each(prefetch);
    }
    offsets.iter().map(|&offset| u64::from(entries[usize::from(offset)])).sum::<u64>().into()
}
