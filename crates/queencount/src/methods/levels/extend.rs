//! Adds the last two queens to whole lists at once.
//!
//! The lists are turned into *strips*: for each diagonal, a bit for each placement that takes it. Two strips give the placements
//! that leave a square safe. Two more queens on squares x and y then make `popcount(safe[x] & safe[y])` placements, unless they
//! attack each other. Each of a star's sets adds its own two rows, so they all share the lists and the strips.

use super::folded::Diagonals;
use super::lists::{LANE, Level, Row, Sets};
use crate::base::bits::{low_bits, ones};
use crate::base::error::Result;
use crate::simd::{JoinVector, MAX_WORDS, Staging, unrolled};

/// Either row may be in either column, on either of its squares there.
const MOST_WAYS: usize = 8;

/// The most vectors of a strip that are taken at a time. A lane can count the bits of so many, in all the ways.
const MOST_VECTORS: usize = 255 / (8 * MOST_WAYS);

/// A square's place in its column is a byte. With room for any byte after each column's start, no read needs a test of the bounds.
const PLACES: usize = 256;

/// The rows that a star's sets add to its core, on the columns of a pass.
pub(super) struct Added {
    columns: usize,
    seats: usize,
    /// No square has a bit from here on.
    diagonals: usize,
    /// By column, of which each has so many: the squares, as their two diagonals.
    squares: Vec<[u8; 2]>,
    column_len: usize,
    /// By two columns and then by set.
    ways: Vec<Ways>,
}

/// The ways to put two queens at peace on two rows and two columns, each as the places of its squares in their columns.
#[derive(Clone, Copy, Default)]
struct Ways {
    squares: [[u8; 2]; MOST_WAYS],
    len: u8,
}

impl Added {
    /// Each of the `sets` is two of the `rows`.
    pub fn new(rows: &[Row], sets: &[[usize; 2]]) -> Self {
        let (columns, column_len) = (rows[0].len(), 2 * rows.len());
        let squares: Vec<Diagonals> =
            (0..columns).flat_map(|column| rows.iter().flat_map(move |row| row[column].unwrap_or([0; 2]))).collect();
        let on =
            |row: usize, column: usize| (column * column_len + 2 * row..).take(2).filter(|&place| squares[place] != 0);
        let mut ways = vec![Ways::default(); columns * columns * sets.len()];
        for (left, right) in (0..columns).flat_map(|right| (0..right).map(move |left| (left, right))) {
            for (ways, &[first, second]) in ways[(left * columns + right) * sets.len()..].iter_mut().zip(sets) {
                for [a, b] in [[first, second], [second, first]] {
                    for (x, y) in on(a, left).flat_map(|x| on(b, right).map(move |y| (x, y))) {
                        ways.squares[usize::from(ways.len)] = [x, y].map(|place| (place % column_len) as u8);
                        ways.len += u8::from(squares[x] & squares[y] == 0);
                    }
                }
            }
        }
        // A square that is missing is in no way, so any diagonals will do for it.
        let bits = |square: &Diagonals| [square.trailing_zeros() % 64, square.max(&1).ilog2()].map(|bit| bit as u8);
        let diagonals = squares.iter().fold(1, |all, square| all | square).ilog2() as usize + 1;
        Self { columns, seats: sets.len(), diagonals, squares: squares.iter().map(bits).collect(), column_len, ways }
    }
}

/// Where the counts go.
pub(super) struct Sink<'a> {
    pub sets: &'a Sets,
    /// By the place of a set of columns, then by the star's set.
    pub counts: &'a mut [u32],
}

#[derive(Default)]
pub(super) struct Extender {
    /// By diagonal, then by placement.
    strips: Vec<u8>,
    staging: Staging,
    /// By added square, and then by vector.
    safe: Vec<Bits>,
}

/// Room for the widest vector.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Bits([u64; MAX_WORDS]);

impl Extender {
    /// The `lists` are of these sets of columns.
    #[inline(always)]
    pub fn extend<V: JoinVector>(
        &mut self,
        (lists, taken): (&mut Level, &[u16]),
        added: &Added,
        sink: &mut Sink,
    ) -> Result<()> {
        let stride = self.transpose::<V>(lists.padded_to(V::BITS)?, added.diagonals);
        self.safe.resize((added.squares.len() + PLACES) * MOST_VECTORS, Bits::default());
        for (list, &taken) in taken.iter().enumerate() {
            let span = lists.span(list);
            for start in span.clone().step_by(MOST_VECTORS * V::BITS) {
                let (strips, len) = (&self.strips[start / 8..], (span.end - start).min(MOST_VECTORS * V::BITS));
                let safe: &mut [u64] = bytemuck::cast_slice_mut(&mut self.safe);
                unrolled!(len.div_ceil(V::BITS), [1 2 3], VECTORS => {
                    mark_safe::<V, VECTORS>((strips, stride), len, taken, added, safe);
                    count::<V, VECTORS>(safe, taken, added, sink);
                });
            }
        }
        Ok(())
    }

    /// Returns the bytes from one strip to the next.
    #[inline(always)]
    fn transpose<V: JoinVector>(&mut self, placements: &[Diagonals], diagonals: usize) -> usize {
        // A list's last vector may run past the end.
        let stride = (placements.len() + V::BITS) / 8;
        self.strips.resize(self.strips.len().max(diagonals.next_multiple_of(8) * stride), 0);
        for (index, block) in placements.chunks_exact(V::BITS).enumerate() {
            let (lanes, strips) = (block.as_chunks::<LANE>().0, &mut self.strips[index * V::BITS / 8..]);
            V::slice(
                #[inline(always)]
                |lane| &lanes[lane],
                diagonals,
                &mut self.staging,
                #[inline(always)]
                |diagonal, strip| {
                    if diagonal < diagonals {
                        strip.store(&mut strips[diagonal * stride..]);
                    }
                },
            );
        }
        stride
    }
}

/// For each added square in a free column: which of the strips' first `len` placements leave it safe.
#[inline(always)]
fn mark_safe<V: JoinVector, const VECTORS: usize>(
    (strips, stride): (&[u8], usize),
    len: usize,
    taken: u16,
    added: &Added,
    safe: &mut [u64],
) {
    static FIRST_LANES: [[u8; 8 * MAX_WORDS]; 2] = [[!0; _], [0; _]];
    let (all, bytes) = (V::splat(!0), V::BITS / 8);
    let last = V::load(&FIRST_LANES.as_flattened()[8 * MAX_WORDS - (len / 8 - (VECTORS - 1) * bytes)..]);
    for column in ones(!taken & low_bits(added.columns) as u16) {
        for square in column * added.column_len..(column + 1) * added.column_len {
            let [near, far] = added.squares[square];
            let near = &strips[usize::from(near) * stride..][..VECTORS * bytes];
            let far = &strips[usize::from(far) * stride..][..VECTORS * bytes];
            let safe = &mut safe[square * VECTORS * V::WORDS..][..VECTORS * V::WORDS];
            for vector in 0..VECTORS {
                let free = V::load(&near[vector * bytes..]).or(V::load(&far[vector * bytes..])).xor(all);
                (if vector + 1 == VECTORS { free.and(last) } else { free }).store(&mut safe[vector * V::WORDS..]);
            }
        }
    }
}

/// Adds the placements that each set makes on each two free columns.
#[inline(always)]
fn count<V: JoinVector, const VECTORS: usize>(safe: &[u64], taken: u16, added: &Added, sink: &mut Sink) {
    let (words, free) = (VECTORS * V::WORDS, !taken & low_bits(added.columns) as u16);
    let column = |column: usize| &safe[column * added.column_len * words..][..PLACES * words];
    for left in ones(free) {
        for right in ones(free & !1 << left) {
            let (lefts, rights) = (column(left), column(right));
            let place = sink.sets.place(taken | 1 << left | 1 << right);
            let ways = &added.ways[(left * added.columns + right) * added.seats..][..added.seats];
            for (count, ways) in sink.counts[place * added.seats..][..added.seats].iter_mut().zip(ways) {
                let mut lanes = V::splat(0);
                for &[x, y] in &ways.squares[..usize::from(ways.len)] {
                    let (x, y) = (&lefts[usize::from(x) * words..], &rights[usize::from(y) * words..]);
                    for at in (0..VECTORS).map(|vector| vector * V::WORDS) {
                        lanes = lanes.add_lanes(V::load(&x[at..]).and(V::load(&y[at..])).count_lanes());
                    }
                }
                *count += lanes.sum_of_lanes();
            }
        }
    }
}
