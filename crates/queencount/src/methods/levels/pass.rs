//! A pass: one colour's counts for a star, one set of its other rows and of their columns, and every set of the columns of half 0.

use super::extend::{Added, Extender, Sink};
use super::lists::{Level, Row, Sets};
use super::tuning::EXTENDED_TOGETHER;
use crate::base::error::Result;
use crate::simd::{JoinVector, enter};

/// One thread's working memory for passes.
#[derive(Default)]
pub(super) struct Passer {
    /// That of the rows so far, and room for the next.
    pub level: Level,
    next: Level,
    extender: Extender,
}

impl Passer {
    /// Makes its level the one list of the placements on these rows, which have as many columns. A mirror turns each queen of a
    /// colour to her other square, and changes nothing else. So the first row takes only its first squares, and each placement
    /// stands for two.
    pub fn begin<V: JoinVector>(&mut self, rows: &[Row], sets: &Sets) -> Result<()> {
        self.level.set_to_nothing()?;
        (0..)
            .zip(rows)
            .try_for_each(|(depth, row)| self.descend::<V>((row, if depth == 0 { 1 } else { 2 }), depth, sets))
    }

    /// Adds these rows, on other columns, to the level that it began with.
    pub fn place<V: JoinVector>(&mut self, rows: &[Row], sets: &Sets) -> Result<()> {
        (0..).zip(rows).try_for_each(|(depth, row)| self.descend::<V>((row, 2), depth, sets))
    }

    pub fn bytes(&self) -> usize {
        self.level.bytes() + self.next.bytes()
    }

    fn descend<V: JoinVector>(&mut self, row: (&Row, usize), depth: usize, sets: &Sets) -> Result<()> {
        self.next.clear();
        enter!(V, {
            for &set in sets.of(depth + 1, row.0.len()) {
                self.next.draw::<V>(set, row, &self.level, sets)?;
            }
            std::mem::swap(&mut self.level, &mut self.next);
            Ok(())
        })
    }

    /// Like [`place`](Self::place) for a star's `core`, and then counts what each set's two added rows make of that. The core's last
    /// level is the largest, so it is made and extended a few lists at a time.
    pub fn count<V: JoinVector>(&mut self, core: &[Row], added: &Added, sink: &mut Sink) -> Result<()> {
        let Some((last, upper)) = core.split_last() else {
            return enter!(V, self.extender.extend::<V>((&mut self.level, &[0]), added, sink));
        };
        self.place::<V>(upper, sink.sets)?;
        let (Self { level, next, extender }, sets) = (self, sink.sets);
        let mut left = sets.of(core.len(), last.len());
        enter!(V, {
            while !left.is_empty() {
                next.clear();
                let mut lists = 0;
                while lists < left.len() && next.len() < EXTENDED_TOGETHER {
                    next.draw::<V>(left[lists], (last, 2), level, sets)?;
                    lists += 1;
                }
                extender.extend::<V>((next, &left[..lists]), added, sink)?;
                left = &left[lists..];
            }
            Ok(())
        })
    }
}
