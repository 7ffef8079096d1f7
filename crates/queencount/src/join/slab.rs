//! One slab of a part: the lighter colour's cells, times their weights, times the crowded colour's cells.
//!
//! The first two factors are stored as each cell's worth. The lighter colour's strips of p are the crowded colour's
//! strips of q, and the other way round, so the worth is indexed
//!
//! ```text
//! [ crowded strip of q ][ crowded strip of p ][ Co ][ lane, for Ce ]
//! ```
//!
//! No sum wraps. The kernel's 16-bit cells stick at their maximum, which is noticed; the slab is then done again, with
//! the cells emptied into the wider sums after a shorter stretch of steps.

use std::ops::Range;

use super::buffer::Buffer;
use super::cost::Kernel;
use super::hits::Hits;
use super::lanes::{Lanes, MOST_A_STEP};
use super::part::Part;
use super::sampler::Sampler;
use super::sieve::{Item, Leaf, Sieve};
use super::strip::{Scratch, Strip};
use super::table;
use super::weights::{Source, Ties, Weights};
use crate::simd::{Cells, LANES, Vector};
use crate::{Error, Result};

pub(super) type Worth = [u32; LANES];

/// How many strips of q a sample runs.
const SAMPLED_STRIPS: usize = 4;

/// A worker's storage for slabs.
pub(super) struct Bench {
    pub scratch: Scratch,
    /// A cell that reaches this may have lost counts. Tests lower it.
    pub cell_limit: u16,
    /// The most steps before the cells are emptied.
    pub stretch: usize,
    lanes: Lanes,
    hits: Hits,
    worth: Buffer<Worth>,
    items: Vec<Item>,
    most_items: usize,
    lists: Vec<Vec<Item>>,
}

impl Bench {
    pub fn new(most_items: usize) -> Result<Self> {
        Ok(Self {
            scratch: Scratch::default(),
            cell_limit: u16::MAX,
            stretch: usize::MAX,
            lanes: Lanes::new()?,
            hits: Hits::new()?,
            worth: Buffer::default(),
            items: Vec::new(),
            most_items,
            lists: Vec::new(),
        })
    }
}

pub(super) struct Slab<'a> {
    part: &'a Part,
    weights: &'a Weights,
    lanes: Range<usize>,
    light: &'a Sieve<'a>,
    crowded: &'a Sieve<'a>,
}

impl<'a> Slab<'a> {
    pub fn new(part: &'a Part, weights: &'a Weights, lanes: Range<usize>, light: &'a Sieve, crowded: &'a Sieve) -> Self {
        Self { part, weights, lanes, light, crowded }
    }

    pub fn count<V: Vector>(&self, bench: &mut Bench, sampler: &mut Sampler) -> Result<u128> {
        let mut worth = std::mem::take(&mut bench.worth);
        worth.reshape(self.part.re.len() * self.part.ro.len() * self.part.co.len())?;
        let total = loop {
            let stretch = bench.stretch;
            self.find_worth::<V>(bench, &mut worth, sampler)?;
            let total = match self.crowded.model.kernel {
                Kernel::Lanes => self.by_lanes::<V>(bench, &worth, sampler)?,
                Kernel::Hits => self.by_hits::<V>(bench, &worth)?,
            };
            if bench.stretch == stretch {
                break total;
            }
        };
        bench.worth = worth;
        Ok(total)
    }

    fn find_worth<V: Vector>(&self, bench: &mut Bench, worth: &mut [Worth], sampler: &mut Sampler) -> Result<()> {
        let Part { black, re, ro, ce, co, .. } = self.part;
        // For each Re: the lanes' weights by the ties that Ro and Co add. Three or more stands for no weight.
        let index = |ties: Ties| ties.unwrap_or(3) as usize;
        let mut factors = vec![[[0; LANES]; 7]; re.len()];
        let mut co_ties = Vec::with_capacity(re.len() * co.len());
        for (&re, factors) in re.iter().zip(&mut factors) {
            for (lane, &ce) in ce[self.lanes.clone()].iter().enumerate() {
                if let Some(ties) = self.weights.even_ties(*black, re, ce) {
                    (0..3).for_each(|more| factors[more][lane] = self.weights.weight(ties + more as u32));
                }
            }
            let tie = |co: &super::layer::Set| if co.number + 1 < re.number { 0 } else { index(self.weights.ties(*black, Source::Co, re, *co)) };
            co_ties.extend(co.iter().map(tie));
        }

        let strips = self.light.colour.q.rows.len();
        let mut overflowed = false;
        sampler.each(strips, SAMPLED_STRIPS, |_, q_strip| {
            let mut fresh = true;
            self.tally::<V>(self.light, q_strip, bench, &mut |cells| {
                let keep = if std::mem::take(&mut fresh) { 0 } else { u32::MAX };
                for (p_strip, cells) in cells.chunks_exact(co.len()).enumerate() {
                    let (i, j) = if self.part.white_is_crowded() { (q_strip, p_strip) } else { (p_strip, q_strip) };
                    let factors = &factors[i][index(self.weights.ties(*black, Source::Ro, re[i], ro[j]))..];
                    let worth = &mut worth[(p_strip * strips + q_strip) * co.len()..];
                    let ties = &co_ties[i * co.len()..];
                    overflowed |= V::enter(#[inline(always)] || weigh(worth, keep, cells, factors, ties));
                }
            })
        })?;
        if overflowed { Err(Error::SelfCheck("a weighted cell passed 31 bits".into())) } else { Ok(()) }
    }

    fn by_lanes<V: Vector>(&self, bench: &mut Bench, worth: &[Worth], sampler: &mut Sampler) -> Result<u128> {
        let mut total = 0;
        sampler.each(self.crowded.colour.q.rows.len(), SAMPLED_STRIPS, |_, strip| {
            self.tally::<V>(self.crowded, strip, bench, &mut |cells| {
                total += V::enter(#[inline(always)] || dot(cells, &worth[strip * cells.len()..]));
            })
        })?;
        Ok(total)
    }

    fn by_hits<V: Vector>(&self, bench: &mut Bench, worth: &[Worth]) -> Result<u128> {
        let colour = self.crowded.colour;
        let (recipes, strips) = (table::recipes(&colour.p), colour.q.rows.len());
        let Bench { scratch, hits, items, most_items, lists, .. } = bench;
        let mut total = 0;
        let mut kernel = |leaf: Leaf| {
            total += V::enter(#[inline(always)] || hits.sum::<V>(leaf, &recipes, worth.as_flattened()));
            Ok(())
        };
        let mut flush = |items: &[Item]| self.crowded.run(items, lists, &mut kernel);
        items.clear();
        for strip in 0..strips {
            let first_tag = strip * (worth.len() / strips) * LANES;
            self.gather::<V>(self.crowded, strip, first_tag, scratch, (items, *most_items), &mut flush)?;
        }
        flush(items)?;
        Ok(total)
    }

    /// Counts the peaceful pairs of one strip of q with every group of p. `spill` gets the cells, in one or more
    /// instalments that add up.
    fn tally<V: Vector>(&self, sieve: &Sieve, strip: usize, bench: &mut Bench, spill: &mut dyn FnMut(&[Cells])) -> Result<()> {
        let p = &sieve.colour.p;
        let (recipes, groups) = (table::recipes(p), p.rows.len() * p.columns.len());
        let Bench { scratch, cell_limit, stretch, lanes, items, most_items, lists, .. } = bench;
        let (allowed, mut steps) = (*stretch, 0);
        let mut empty = |cells: &mut [Cells], steps: usize| {
            let cells = &mut cells[..groups];
            if V::enter(#[inline(always)] || cells.as_flattened().iter().fold(0, |a, &b| b.max(a))) >= *cell_limit {
                // At this floor no cell can reach the limit, so the retries end.
                *stretch = (steps / 4).min(*stretch).max((usize::from(*cell_limit) - 1) / MOST_A_STEP);
            }
            spill(cells);
            cells.fill([0; LANES]);
        };
        let mut kernel = |leaf: Leaf| {
            V::enter(#[inline(always)] || {
                lanes.count::<V>(leaf, &recipes, allowed, |coming, cells| {
                    if steps + coming > allowed {
                        empty(cells, std::mem::take(&mut steps));
                    }
                    steps += coming;
                })
            });
            Ok(())
        };
        let mut flush = |items: &[Item]| sieve.run(items, lists, &mut kernel);
        items.clear();
        let outcome = self.gather::<V>(sieve, strip, 0, scratch, (items, *most_items), &mut flush).and_then(|()| flush(items));
        empty(lanes.cells(), steps);
        outcome
    }

    /// Adds a strip's q to `items`, and flushes them whenever there are `most`.
    fn gather<V: Vector>(&self, sieve: &Sieve, strip: usize, first_tag: usize, scratch: &mut Scratch, (items, most): (&mut Vec<Item>, usize), flush: &mut dyn FnMut(&[Item]) -> Result<()>) -> Result<()> {
        let q = &sieve.colour.q;
        let mut strip = Strip::new(q, q.rows[strip], scratch);
        for (lane, &columns) in q.columns[self.lanes.clone()].iter().enumerate() {
            sieve.stop.check()?;
            let tag = (first_tag + lane) as u32;
            let strip = &mut strip;
            for chunk in V::enter(#[inline(always)] move || strip.group(columns)).chunks(most) {
                if items.len() + chunk.len() > most {
                    flush(items)?;
                    items.clear();
                }
                items.extend(chunk.iter().map(|q| Item { spare: !q.diagonals, tag }));
            }
        }
        Ok(())
    }
}

/// Sets each worth to its old value ANDed with `keep`, plus its cell times its factor. Says whether any passed 31 bits.
#[inline(always)]
fn weigh(worth: &mut [Worth], keep: u32, cells: &[Cells], factors: &[Worth], ties: &[usize]) -> bool {
    let mut seen = [0; LANES];
    for ((worth, cells), &ties) in worth.iter_mut().zip(cells).zip(ties) {
        let (old, factors) = (*worth, factors[ties]);
        *worth = std::array::from_fn(|lane| (old[lane] & keep).wrapping_add(u32::from(cells[lane]) * factors[lane]));
        seen = std::array::from_fn(|lane| seen[lane] | worth[lane]);
    }
    seen.iter().any(|bits| bits >> 31 != 0)
}

#[inline(always)]
fn dot(cells: &[Cells], worth: &[Worth]) -> u128 {
    // A product has at most 48 bits, so 2^16 of them fit a word.
    let chunks = cells.as_flattened().chunks(1 << 16).zip(worth.as_flattened().chunks(1 << 16));
    let mut total = 0;
    for (cells, worth) in chunks {
        total += u128::from(cells.iter().zip(worth).map(|(&a, &b)| u64::from(a) * u64::from(b)).sum::<u64>());
    }
    total
}
