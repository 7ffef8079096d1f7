//! One slab of a part: the lighter colour's cells, times their weights, times the crowded colour's cells.
//!
//! The first two factors are stored as each cell's worth. The lighter colour's strips of p are the crowded colour's
//! strips of q, and the other way round, so the worth is indexed
//!
//! ```text
//! [ crowded strip of q ][ crowded strip of p ][ Co ][ lane, for Ce ]
//! ```

use std::ops::Range;

use super::buffer::Buffer;
use super::cost::Kernel;
use super::hits::Hits;
use super::lanes::Lanes;
use super::cells::Row;
use super::part::Part;
use super::sampler::Sampler;
use super::sieve::{Leaf, Sieve};
use super::items::Items;
use super::ledger::{Files, Ledger};
use super::strip::{Scratch, Strip};
use super::table;
use super::weights::{Source, Ties, Weights};
use crate::simd::{LANES, Vector};
use crate::Result;

/// How many strips of q a sample runs.
const SAMPLED_STRIPS: usize = 4;

/// A worker's storage for slabs.
pub(super) struct Bench {
    pub scratch: Scratch,
    lanes: Lanes,
    hits: Hits,
    worth: Buffer<Row>,
    items: Items,
    most_items: usize,
    files: Files,
    lists: Vec<Items>,
}

impl Bench {
    pub fn new(most_items: usize) -> Result<Self> {
        Ok(Self {
            scratch: Scratch::default(),
            lanes: Lanes::new()?,
            hits: Hits::new()?,
            worth: Buffer::default(),
            items: Items::default(),
files: Files::default(),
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
        self.find_worth::<V>(bench, &mut worth, sampler)?;
        let total = match self.crowded.model.kernel {
            Kernel::Lanes => self.by_lanes::<V>(bench, &worth, sampler)?,
            Kernel::Hits => self.by_hits::<V>(bench, &worth)?,
        };
        bench.worth = worth;
        Ok(total)
    }

    fn find_worth<V: Vector>(&self, bench: &mut Bench, worth: &mut [Row], sampler: &mut Sampler) -> Result<()> {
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
        sampler.each(strips, SAMPLED_STRIPS, |_, q_strip| {
            self.tally::<V>(self.light, q_strip, bench)?;
            for p_strip in 0..self.light.colour.p.rows.len() {
                let (i, j) = if self.part.white_is_crowded() { (q_strip, p_strip) } else { (p_strip, q_strip) };
                let factors = &factors[i][index(self.weights.ties(*black, Source::Ro, re[i], ro[j]))..];
                let worth = &mut worth[(p_strip * strips + q_strip) * co.len()..];
                let ties = &co_ties[i * co.len()..];
                V::enter(#[inline(always)] || {
                    bench.lanes.cells.drain::<V>(p_strip * co.len()..(p_strip + 1) * co.len(), #[inline(always)] |k, cells| {
                        let factors = factors[ties[k]];
                        worth[k] = std::array::from_fn(|lane| cells[lane] * factors[lane]);
                    })
                });
            }
            Ok(())
        })
    }

    fn by_lanes<V: Vector>(&self, bench: &mut Bench, worth: &[Row], sampler: &mut Sampler) -> Result<u128> {
        let strips = self.crowded.colour.q.rows.len();
        let (groups, mut total) = (worth.len() / strips, 0);
        sampler.each(strips, SAMPLED_STRIPS, |_, strip| {
            self.tally::<V>(self.crowded, strip, bench)?;
            let worth = &worth[strip * groups..];
            V::enter(#[inline(always)] || {
                bench.lanes.cells.drain::<V>(0..groups, #[inline(always)] |k, cells| {
                    // Cells have 27 bits at most and worths 32, so a row's products fit a word.
                    total += u128::from(cells.iter().zip(&worth[k]).map(|(&a, &b)| u64::from(a) * u64::from(b)).sum::<u64>());
                })
            });
            Ok(())
        })?;
        Ok(total)
    }

    fn by_hits<V: Vector>(&self, bench: &mut Bench, worth: &[Row]) -> Result<u128> {
        let colour = self.crowded.colour;
        let (recipes, strips) = (table::recipes(&colour.p), colour.q.rows.len());
        let Bench { scratch, hits, items, most_items, lists, files, .. } = bench;
        hits.prepare::<V>();
        let mut ledger = Ledger::new(worth.as_flattened(), files)?;
        let mut kernel = |leaf: Leaf| {
            V::enter(#[inline(always)] || hits.enter::<V>(leaf, &recipes, &mut ledger));
            Ok(())
        };
        let mut flush = |items: &Items| self.crowded.run::<V>(items, lists, &mut kernel);
        items.clear();
        for strip in 0..strips {
            let first_tag = strip * (worth.len() / strips) * LANES;
            self.gather::<V>(self.crowded, strip, first_tag, scratch, (items, *most_items), &mut flush)?;
        }
        flush(items)?;
        Ok(ledger.total())
    }

    /// Fills the cells with the peaceful pairs of one strip of q and every group of p.
    fn tally<V: Vector>(&self, sieve: &Sieve, strip: usize, bench: &mut Bench) -> Result<()> {
        let recipes = table::recipes(&sieve.colour.p);
        let Bench { scratch, lanes, items, most_items, lists, .. } = bench;
        let mut flush = |items: &Items| {
            lanes.reserve::<V>(items);
            sieve.run::<V>(items, lists, &mut |leaf| {
                V::enter(#[inline(always)] || lanes.count::<V>(leaf, &recipes));
                Ok(())
            })
        };
        items.clear();
        self.gather::<V>(sieve, strip, 0, scratch, (items, *most_items), &mut flush)?;
        flush(items)?;
        lanes.cells.check()
    }

    /// Adds a strip's q to `items`, and flushes them whenever there are `most`.
    fn gather<V: Vector>(&self, sieve: &Sieve, strip: usize, first_tag: usize, scratch: &mut Scratch, (items, most): (&mut Items, usize), flush: &mut dyn FnMut(&Items) -> Result<()>) -> Result<()> {
        let q = &sieve.colour.q;
        let mut strip = Strip::new(q, q.rows[strip], scratch);
        for (lane, &columns) in q.columns[self.lanes.clone()].iter().enumerate() {
            sieve.stop.check()?;
            let tag = (first_tag + lane) as u64;
            let strip = &mut strip;
            for chunk in V::enter(#[inline(always)] move || strip.group(columns)).chunks(most) {
                if items.len() + chunk.len() > most {
                    flush(items)?;
                    items.clear();
                }
                items.extend(chunk.iter().map(|q| !q.diagonals), tag);
            }
        }
        Ok(())
    }
}
