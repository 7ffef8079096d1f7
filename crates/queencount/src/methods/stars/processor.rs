//! Stars on one thread of the processor: the passes, and the product of the two colours.

use std::ops::Range;

use super::colour::{Cell, Pass, Slab, sets};
use super::engine::Engine;
use super::memory;
use super::pass::{Inputs, Passer};
use super::seats::{Counts, Seats};
use super::tuning::CE_AHEAD;
use crate::base::error::Result;
use crate::methods::stars::plan::{Job, STAR_SETS};
use crate::run::Stop;
use crate::run::buffer::Buffer;
use crate::simd::{StarsVector, enter, prefetch};

/// By white's set, then black's. Terms go to the narrow sums, which are carried before they can overflow.
struct Sums {
    narrow: [[u32; STAR_SETS]; STAR_SETS],
    /// What each narrow sum can still take.
    room: u32,
    /// These cannot overflow: each has a term below 2^32 for each Ce, of which there are at most 12,870.
    wide: [[u64; STAR_SETS]; STAR_SETS],
}

impl Sums {
    fn new() -> Self {
        Self { narrow: Default::default(), room: u32::MAX, wide: Default::default() }
    }

    /// Adds the products of counts that are no more than `most`.
    #[inline(always)]
    fn add(&mut self, black: &[Counts; STAR_SETS], white: &[Counts; STAR_SETS], most: u16) {
        let greatest = u32::from(most).pow(2);
        if self.room < greatest {
            self.carry();
        }
        self.room -= greatest;
        let terms = black.as_flattened().iter().zip(white.as_flattened());
        for (sum, (&black, &white)) in self.narrow.as_flattened_mut().iter_mut().zip(terms) {
            *sum += u32::from(black) * u32::from(white);
        }
    }

    #[inline(always)]
    fn carry(&mut self) {
        for (wide, narrow) in self.wide.as_flattened_mut().iter_mut().zip(self.narrow.as_flattened_mut()) {
            *wide += u64::from(std::mem::take(narrow));
        }
        self.room = u32::MAX;
    }
}

pub(super) struct Processor<'a, V> {
    n: usize,
    /// The bytes that it may use.
    budget: usize,
    passer: Passer<'a, V>,
    counts: [Buffer<Counts>; 2],
    most_counts: usize,
    stop: &'a Stop,
}

impl<'a, V: StarsVector> Processor<'a, V> {
    pub fn new(n: usize, budget: usize, stop: &'a Stop) -> Result<Self> {
        Ok(Self {
            n,
            budget,
            passer: Passer::new(n.div_ceil(2), stop)?,
            counts: Default::default(),
            most_counts: 0,
            stop,
        })
    }

    /// Sums the products over those Ce where every count fits its 16 bits, and lists the others.
    fn sums(&self, slab: &Slab, evens: Range<usize>, odd: usize) -> ([[u64; STAR_SETS]; STAR_SETS], Vec<usize>) {
        let counts = [&self.counts[0][..], &self.counts[1][..]];
        enter!(V, {
            let (mut sums, mut wide) = (Sums::new(), Vec::new());
            let mut blocks = [[Counts::default(); STAR_SETS]; 2];
            for even in evens {
                for (index, colour) in slab.colours.iter().enumerate() {
                    let (place, len) = (colour.windows.place(colour.even[even], odd), colour.windows.len());
                    let ahead = colour.windows.place(colour.even[(even + CE_AHEAD).min(colour.even.len() - 1)], odd);
                    for (to, from) in blocks[index].iter_mut().zip(counts[index].chunks_exact(len)) {
                        *to = from[place];
                        prefetch(&from[ahead]);
                    }
                }
                let most = blocks.as_flattened().as_flattened().iter().fold(0, |most, &count| most.max(count));
                if most == u16::MAX {
                    wide.push(even);
                    continue;
                }
                let ([black, white], mut transposed) = (&blocks, [[[0; 4]; 8]; 2]);
                for (half, half_rows) in transposed.iter_mut().enumerate() {
                    *half_rows = V::transpose_halves(|i| &white[i].as_chunks().0[half]);
                }
                sums.add(black, bytemuck::cast_ref(&transposed), most);
            }
            sums.carry();
            (sums.wide, wide)
        })
    }
}

impl<V: StarsVector> Engine for Processor<'_, V> {
    fn is_device(&self) -> bool {
        false
    }

    fn co_at_once(&self, ce: usize) -> usize {
        memory::co_at_once(self.n, ce, self.budget)
    }

    /// More would only push each other's counts out of the cache.
    fn jobs_at_once(&self, _: &Slab) -> usize {
        1
    }

    fn prepare(&mut self, slab: &Slab, batch: &[Job]) -> Result<()> {
        // An estimate must not time these as part of a pass.
        slab.colours.iter().filter(|colour| !colour.is_too_small()).for_each(|colour| _ = colour.fans());
        let lens = slab.colours.each_ref().map(|colour| colour.len(batch));
        // Each colour's buffer keeps the most that it ever had, and the two may have had it at different times.
        if self.counts.iter().zip(lens).map(|(counts, len)| counts.touched().max(len)).sum::<usize>()
            * size_of::<Counts>()
            + memory::beside_counts(self.n)
            > self.budget
        {
            self.counts = Default::default();
        }
        self.most_counts = self.most_counts.max(lens[0] + lens[1]);
        self.counts.iter_mut().zip(lens).try_for_each(|(counts, len)| counts.reshape(len))
    }

    fn count(&mut self, slab: &Slab, batch: &[Job], colour: usize, passes: &[Pass]) -> Result<()> {
        let (job, counts, colour) = (batch[0], &mut self.counts[colour], &slab.colours[colour]);
        if colour.is_too_small() {
            counts.fill([u16::MAX; _]);
            return Ok(());
        }
        let ([own, other], star, windows) = (colour.quarters(), colour.star(job), &colour.windows);
        let (core, seats) = (own.rows(star.core), Seats::new(own, star));
        for &pass in passes {
            let (q_rows, window) = (other.rows(colour.q_rows(job, pass.set)), &windows.windows[pass.window]);
            let inputs = Inputs {
                core: &core,
                seats: &seats,
                q_rows: &q_rows,
                window,
                numbering: &windows.numbering,
                fans: colour.fans(),
            };
            self.passer.run(&inputs, &mut counts[colour.places(pass)])?;
        }
        Ok(())
    }

    fn multiply(&mut self, slab: &Slab, batch: &[Job], odds: Range<usize>) -> Result<Vec<u128>> {
        let (job, mut value) = (batch[0], 0);
        for (evens, ce_ties) in slab.evens().into_iter().zip([false, true]) {
            let weights: Vec<_> = sets(job).map(|sets| (sets, slab.weight(job, sets, ce_ties))).collect();
            for odd in odds.clone() {
                let (sums, wide) = self.sums(slab, evens.clone(), odd);
                for &(sets, weight) in &weights {
                    let mut sum = u128::from(sums[sets[1]][sets[0]]);
                    for cell in wide.iter().map(|&even| Cell { job: 0, sets, even, odd }) {
                        sum +=
                            u128::from(self.get(slab, batch, 0, cell)?) * u128::from(self.get(slab, batch, 1, cell)?);
                    }
                    value += u128::from(weight * slab.co_images(odd)) * sum;
                }
            }
        }
        Ok(vec![value])
    }

    /// A count that outgrew its 16 bits is rare enough to make again by backtracking.
    fn get(&self, slab: &Slab, batch: &[Job], colour: usize, cell: Cell) -> Result<u64> {
        match self.counts[colour].as_flattened()[slab.colours[colour].index(cell)] {
            u16::MAX => slab.colours[colour].recount(batch, cell, self.stop),
            count => Ok(count.into()),
        }
    }

    fn counts(&self, colour: usize, places: Range<usize>) -> Result<Vec<u16>> {
        Ok(self.counts[colour][places].as_flattened().to_vec())
    }

    fn bytes(&self) -> usize {
        memory::beside_counts(self.n) + self.most_counts * size_of::<Counts>()
    }
}
