//! B and W for each set of a group.
//!
//! A placement's *place* in its colour's table is the set of columns that it leaves free, but for the last of each block, which
//! the others imply. So B\[i\] goes with the W whose place has all other bits.

use super::sets::Group;
use crate::base::error::Result;
use crate::run::buffer::Buffer;

pub(super) struct Tables {
    places: usize,
    /// By the black rows of the tail: their weight, and if it is not 0, the index of their tables.
    sets: Vec<(u8, usize)>,
    /// By index, colour and place.
    tables: Buffer<u32>,
}

impl Tables {
    pub fn new(places: usize) -> Self {
        Self { places, sets: Vec::new(), tables: Buffer::default() }
    }

    pub fn begin(&mut self, group: &Group) -> Result<()> {
        let mut used = 0;
        self.sets.clear();
        for &weight in &group.weights {
            self.sets.push((weight, used));
            used += usize::from(weight > 0);
        }
        self.tables.reserve(2 * used * self.places)?;
        self.tables.fill(0);
        Ok(())
    }

    #[inline(always)]
    fn table(&self, index: usize, colour: usize) -> &[u32] {
        &self.tables[(2 * index + colour) * self.places..][..self.places]
    }

    /// For a colour that has these rows of the tail.
    #[inline(always)]
    fn set(&self, colour: usize, tail: usize) -> (u8, usize) {
        self.sets[if colour == 0 { tail } else { tail ^ (self.sets.len() - 1) }]
    }

    #[inline(always)]
    pub fn wants(&self, colour: usize, tail: usize) -> bool {
        self.set(colour, tail).0 > 0
    }

    /// Adds placements, from the `columns` that each leaves free; any higher bits are ignored.
    #[inline(always)]
    pub fn add(&mut self, colour: usize, tail: usize, columns: &[u32]) {
        let index = self.set(colour, tail).1;
        let table = &mut self.tables[(2 * index + colour) * self.places..][..self.places];
        let last = table.len().checked_sub(1).expect("a table has a place");
        let mut add = |free: &u32| table[*free as usize & last] = table[*free as usize & last].wrapping_add(1);
        let (eights, rest) = columns.as_chunks::<8>();
        eights.iter().for_each(|&eight| eight.iter().for_each(&mut add));
        rest.iter().for_each(add);
    }

    /// How many solutions each of such placements is in, once the other colour's table is full.
    #[inline(always)]
    pub fn solutions(&self, colour: usize, tail: usize, columns: &[u32]) -> impl Iterator<Item = u64> {
        let (weight, index) = self.set(colour, tail);
        let table = self.table(index, 1 - colour);
        let last = table.len().checked_sub(1).expect("a table has a place");
        columns.iter().map(move |&free| u64::from(table[!free as usize & last]) * u64::from(weight))
    }

    /// The group's solutions, and all its placements.
    #[inline(always)]
    pub fn sums(&self) -> (u128, u128) {
        let (mut solutions, mut placements) = (0, 0);
        for &(weight, index) in self.sets.iter().filter(|set| set.0 > 0) {
            // The products are added in halves, which cannot overflow.
            let (black, white) = (self.table(index, 0), self.table(index, 1));
            let (mut low, mut high, mut held) = (0u64, 0u64, 0u64);
            for (b, w) in black.iter().zip(white.iter().rev()).map(|(&b, &w)| (u64::from(b), u64::from(w))) {
                (low, high, held) = (low + ((b * w) & 0xffff_ffff), high + ((b * w) >> 32), held + b + w);
            }
            solutions += u128::from(weight) * (u128::from(low) + (u128::from(high) << 32));
            placements += u128::from(held);
        }
        (solutions, placements)
    }
}
