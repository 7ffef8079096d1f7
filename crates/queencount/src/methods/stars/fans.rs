//! For each bin, the choices of two more columns that complete a wanted set, listed ahead of the passes.
//!
//! A *fan* is a few such choices that share one column, its hub. The product loads the hub once for all of them.

use std::ops::Range;

use super::tuning::FAN;
use super::window::{MOST_COLUMNS, Numbering, Windows};
use crate::base::bits::{low_bits, ones};
use crate::methods::colours::lines::subsets;
use crate::simd::prefetch;

/// Columns are given as their places among the bin's [`columns`](Choices::columns).
#[derive(Clone, Copy)]
pub(super) struct Fan<const LEN: usize> {
    pub hub: u8,
    pub tips: [u8; LEN],
    /// How far each tip is from the hub.
    pub gaps: [u8; LEN],
    /// Where each tip's counts are, relative to the first counts of the bin's frame.
    pub places: [u16; LEN],
}

/// One bin's choices.
pub(super) struct Choices<'a> {
    /// The columns that are in some choice.
    pub columns: u32,
    pub fans: &'a [Fan<FAN>],
    pub singles: &'a [Fan<1>],
}

pub(super) struct Fans {
    /// By the columns that a core takes: the first of its `lists`. It has one for each number of later frames.
    firsts: Vec<u32>,
    /// For each list: its columns, and where its fans and its singles begin. An extra entry marks the end of the last.
    lists: Vec<[u32; 3]>,
    fans: Vec<Fan<FAN>>,
    singles: Vec<Fan<1>>,
}

impl Fans {
    pub fn new(windows: &Windows, core: usize) -> Self {
        let numbering = &windows.numbering;
        let most_later = windows.windows.iter().map(|window| window.shifts.len() - 1).max().unwrap_or(0);
        let mut all = Self { firsts: vec![0; 1 << numbering.columns], lists: vec![], fans: vec![], singles: vec![] };
        for taken in subsets(numbering.columns, core).map(u32::from) {
            all.firsts[taken as usize] = all.lists.len() as u32;
            let (mut partners, mut end) = ([0; MOST_COLUMNS], 0);
            for later_frames in 0..=reach(taken, most_later) {
                let start = std::mem::replace(&mut end, numbering.columns + later_frames);
                add_partners(numbering, taken, start..end, &mut partners);
                all.add_list(numbering, taken, partners);
            }
        }
        all.begin_list(0);
        all
    }

    fn begin_list(&mut self, columns: u32) {
        self.lists.push([columns, self.fans.len() as u32, self.singles.len() as u32]);
    }

    /// Each column in turn makes as many fans as it can, first with the choices that earlier ones left over.
    fn add_list(&mut self, numbering: &Numbering, taken: u32, mut partners: [u32; MOST_COLUMNS]) {
        let columns = partners.iter().fold(0, |all, partners| all | partners);
        self.begin_list(columns);
        let bin = Bin { numbering, taken, columns };
        for hub in ones(columns) {
            while partners[hub].count_ones() as usize >= FAN {
                self.fans.push(bin.take_fan(hub, &mut partners));
            }
        }
        for hub in ones(columns) {
            while partners[hub] != 0 {
                self.singles.push(bin.take_fan(hub, &mut partners));
            }
        }
    }

    /// The number of the bin's list.
    #[inline]
    pub fn find(&self, taken: u32, later_frames: usize) -> usize {
        let list = self.firsts[taken as usize] as usize + reach(taken, later_frames);
        prefetch(&self.lists[list]);
        list
    }

    #[inline]
    pub fn choices(&self, list: usize) -> Choices<'_> {
        let ([columns, fans, singles], [_, fans_end, singles_end]) = (self.lists[list], self.lists[list + 1]);
        let (fans, singles) = (fans as usize..fans_end as usize, singles as usize..singles_end as usize);
        let (fans, singles) = (&self.fans[fans], &self.singles[singles]);
        if let [first, .., last] = fans {
            prefetch(first);
            prefetch(&fans[fans.len() / 2]);
            prefetch(last);
        }
        singles.first().into_iter().for_each(prefetch);
        Choices { columns, fans, singles }
    }
}

/// How many of the later frames hold the whole core.
fn reach(taken: u32, later_frames: usize) -> usize {
    later_frames.min(taken.trailing_zeros() as usize)
}

/// Adds the choices whose right column is among `rights`, to the partners of both their columns.
fn add_partners(numbering: &Numbering, taken: u32, rights: Range<usize>, partners: &mut [u32; MOST_COLUMNS]) {
    for right in rights.filter(|right| taken >> right & 1 == 0) {
        let frame = (right + 1).saturating_sub(numbering.columns);
        let completions = numbering.completions[((taken | 1 << right) >> frame) as usize];
        partners[right] = (u32::from(completions) << frame) & low_bits(right) as u32;
        ones(partners[right]).for_each(|left| partners[left] |= 1 << right);
    }
}

struct Bin<'a> {
    numbering: &'a Numbering,
    taken: u32,
    columns: u32,
}

impl Bin<'_> {
    fn take_fan<const LEN: usize>(&self, hub: usize, partners: &mut [u32; MOST_COLUMNS]) -> Fan<LEN> {
        let tips: [usize; LEN] = std::array::from_fn(|_| {
            let tip = partners[hub].trailing_zeros() as usize;
            partners[hub] ^= 1 << tip;
            partners[tip] ^= 1 << hub;
            tip
        });
        let index = |column: usize| (self.columns & low_bits(column) as u32).count_ones() as u8;
        let place = |tip: usize| self.numbering.place(self.taken | 1 << hub | 1 << tip);
        Fan {
            hub: index(hub),
            tips: tips.map(index),
            gaps: tips.map(|tip| tip.abs_diff(hub) as u8),
            places: tips.map(|tip| u16::try_from(place(tip)).expect("the widest window has 64,350 places")),
        }
    }
}
