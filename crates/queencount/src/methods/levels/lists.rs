//! The levels: for some rows, a list of the placements on each set of as many columns.
//!
//! The list of a set is drawn from those of the sets that are one column short, by keeping the placements that leave the new
//! row's square in that column safe. So nothing is searched, and nothing has to be sorted by its columns afterwards.

use super::folded::{Diagonals, squares};
use crate::base::bits::ones;
use crate::base::error::Result;
use crate::run::require_memory;
use crate::simd::{JoinVector, MAX_WORDS};

/// Lists are padded with placements that take every diagonal, to a multiple of this many.
pub(super) const LANE: usize = 8;
/// The most children of a lane.
const ROOM: usize = 2 * LANE;
const PADDING: Diagonals = !0;
const _: () = assert!(LANE.is_multiple_of(MAX_WORDS));

/// The sets of some columns, by size. Those of fewer columns come first, so the same table serves for them.
pub(super) struct Sets {
    by_size: Vec<Vec<u16>>,
    /// By set: its place among those of its size.
    places: Vec<u16>,
}

impl Sets {
    pub fn new(columns: usize) -> Self {
        let mut by_size = vec![Vec::new(); columns + 1];
        let place = |set: u16| {
            let sets = &mut by_size[set.count_ones() as usize];
            sets.push(set);
            sets.len() as u16 - 1
        };
        let places = (0..1 << columns).map(place).collect();
        Self { by_size, places }
    }

    #[inline(always)]
    pub fn place(&self, set: u16) -> usize {
        self.places[usize::from(set)].into()
    }

    /// Those of so many of the first `columns`.
    pub fn of(&self, size: usize, columns: usize) -> &[u16] {
        let sets = self.by_size.get(size).map_or(&[][..], Vec::as_slice);
        &sets[..sets.partition_point(|set| set >> columns == 0)]
    }
}

/// One row's squares, by column.
pub(super) type Row = Vec<Option<[Diagonals; 2]>>;

pub(super) fn row(row: usize, columns: &[usize]) -> Row {
    columns.iter().map(|&column| squares(row, column)).collect()
}

/// Lists, end to end.
#[derive(Default)]
pub(super) struct Level {
    placements: Vec<Diagonals>,
    /// Where each list begins, and where the last one ends.
    starts: Vec<usize>,
}

impl Level {
    pub fn clear(&mut self) {
        self.starts.splice(.., [0]);
    }

    /// Makes it the level of no row, whose one placement has no queen.
    pub fn set_to_nothing(&mut self) -> Result<()> {
        self.clear();
        self.grow(1 + LANE)?;
        self.placements[0] = 0;
        self.close(1);
        Ok(())
    }

    /// How many placements it has, with their padding.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    #[inline(always)]
    pub fn span(&self, list: usize) -> std::ops::Range<usize> {
        self.starts[list]..self.starts[list + 1]
    }

    #[inline(always)]
    pub fn list(&self, list: usize) -> &[Diagonals] {
        &self.placements[self.span(list)]
    }

    /// A list's length, without its padding.
    pub fn count(&self, list: usize) -> usize {
        self.list(list).iter().rposition(|&placement| placement != PADDING).map_or(0, |last| last + 1)
    }

    /// All the lists, and then anything, in a multiple of so many placements.
    #[inline(always)]
    pub fn padded_to(&mut self, multiple: usize) -> Result<&[Diagonals]> {
        let len = self.len().next_multiple_of(multiple);
        self.grow(len)?;
        Ok(&self.placements[..len])
    }

    /// Adds the list of a set of columns, from the level `above`, which lacks the row. It takes so many of each column's two squares.
    #[inline(always)]
    pub fn draw<V: JoinVector>(
        &mut self,
        set: u16,
        (row, sides): (&Row, usize),
        above: &Self,
        sets: &Sets,
    ) -> Result<()> {
        let mut end = self.len();
        for column in ones(set) {
            let parents = above.list(sets.place(set ^ 1 << column));
            self.grow(end + 2 * parents.len() + ROOM + LANE)?;
            end = match (row[column], sides) {
                (None, _) => end,
                (Some([first, _]), 1) => filter::<V, 1>(parents, [first], &mut self.placements, end),
                (Some(both), _) => filter::<V, 2>(parents, both, &mut self.placements, end),
            };
        }
        self.close(end);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.placements[..])
    }

    #[inline(always)]
    fn grow(&mut self, len: usize) -> Result<()> {
        if self.placements.len() < len {
            let len = len + len / 4;
            require_memory(len * size_of::<Diagonals>())?;
            self.placements.reserve_exact(len - self.placements.len());
            self.placements.resize(len, PADDING);
        }
        Ok(())
    }

    #[inline(always)]
    fn close(&mut self, end: usize) {
        self.placements[end..][..LANE].fill(PADDING);
        self.starts.push(end.next_multiple_of(LANE));
    }
}

/// Puts a queen on each of the squares, beside each of the `parents` that leaves it safe. The new placements are written from `end`
/// on, and it returns their end.
#[inline(always)]
fn filter<V: JoinVector, const SIDES: usize>(
    parents: &[Diagonals],
    squares: [Diagonals; SIDES],
    to: &mut [Diagonals],
    mut end: usize,
) -> usize {
    for lane in parents.as_chunks::<LANE>().0 {
        // One test of the bounds serves for the whole lane.
        let (room, mut len) = (&mut to[end..][..ROOM + LANE], 0);
        for parents in lane.chunks_exact(V::WORDS) {
            for square in squares {
                let (parents, square) = (V::load(parents), V::splat(square));
                let kept = parents.and(square).nonzero_words() ^ (u32::MAX >> (32 - V::WORDS));
                parents.or(square).compress_words(kept).store(&mut room[len % ROOM..]);
                len += kept.count_ones() as usize;
            }
        }
        end += len;
    }
    end
}
