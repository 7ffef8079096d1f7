//! A pass: one colour's counts for a star, one group of q, and every set of even columns in a window.

use super::bins::{Bins, Pairs};
use super::extend::{Extender, Sink};
use super::fans::Fans;
use super::quarter::Row;
use super::search::{Placements, Placer};
use super::seats::{Counts, Seats};
use super::settle::Settled;
use super::tuning::{MOST_Q, unsettled_columns};
use super::window::{Numbering, Window};
use crate::base::bits::{low_bits, ones};
use crate::base::error::Result;
use crate::methods::colours::lines::MAX_LINES;
use crate::run::Stop;
use crate::simd::StarsVector;

pub(super) struct Inputs<'a> {
    pub core: &'a [Row],
    pub seats: &'a Seats,
    pub q_rows: &'a [Row],
    pub window: &'a Window,
    pub numbering: &'a Numbering,
    pub fans: &'a Fans,
}

/// One thread's working memory for passes.
pub(super) struct Passer<'a, V> {
    q: Placements,
    q_search: Placer<V>,
    pairer: Pairer<'a, V>,
}

/// Finds the pairs, and has them extended.
struct Pairer<'a, V> {
    /// By the number of settled columns that the core takes.
    settled: Vec<Settled>,
    search: Placer<V>,
    bins: Bins<V>,
    extender: Box<Extender<V>>,
    stop: &'a Stop,
}

impl<'a, V: StarsVector> Passer<'a, V> {
    pub fn new(columns: usize, stop: &'a Stop) -> Result<Self> {
        let settled = (0..=MAX_LINES).map(|_| Settled::default()).collect();
        let pairer =
            Pairer { settled, search: Placer::new(), bins: Bins::new(columns)?, extender: Extender::new(), stop };
        Ok(Self { q: Placements::default(), q_search: Placer::new(), pairer })
    }

    pub fn run(&mut self, pass: &Inputs, counts: &mut [Counts]) -> Result<()> {
        counts.fill(Counts::default());
        let Self { q, q_search, pairer } = self;
        q.len = 0;
        q_search.run(&Placements::of_nothing(), 0..1, pass.q_rows, pass.window.odd_columns, &mut |found| {
            q.append(found.up, found.down);
            if q.len >= MOST_Q {
                pairer.run(pass, q, counts);
                q.len = 0;
            }
        });
        pairer.run(pass, q, counts);
        pass.seats.gather(counts);
        pairer.stop.check()
    }
}

impl<V: StarsVector> Pairer<'_, V> {
    fn run(&mut self, pass: &Inputs, q: &Placements, counts: &mut [Counts]) {
        let (Inputs { seats, numbering, fans, .. }, shifts) = (pass, &pass.window.shifts);
        for (frame, shift) in shifts.clone().enumerate() {
            let counts = &mut counts[frame * numbering.stride..];
            let mut sink = Sink { seats, fans, later_frames: shifts.len() - 1 - frame, counts };
            self.settled[0].begin(q, shift, pass.core.len());
            match frame {
                0 => self.settle(pass, 0, numbering.columns, &mut sink),
                // A core without this frame's last column was met in an earlier one.
                _ => self.take(pass, 0, numbering.columns - 1, &mut sink),
            }
        }
    }

    /// Counts the cores whose columns from `end` on are `taken`.
    fn settle(&mut self, pass: &Inputs, taken: u32, end: usize, sink: &mut Sink) {
        let open = unsettled_columns(pass.core.len()).min(pass.numbering.columns - 1);
        self.search(pass.core, taken, open, sink);
        (open..end).for_each(|column| self.take(pass, taken, column, sink));
    }

    /// Counts those of them whose next column down is this one.
    fn take(&mut self, pass: &Inputs, taken: u32, column: usize, sink: &mut Sink) {
        let [from, to, ..] = &mut self.settled[taken.count_ones() as usize..] else {
            unreachable!("cores are smaller")
        };
        to.place::<V>(from, pass.core, column);
        if !to.groups.is_empty() && !self.stop.is_raised() {
            self.settle(pass, taken | 1 << column, column, sink);
        }
    }

    /// Counts the cores whose other queens are all on the first `open` columns.
    fn search(&mut self, core: &[Row], taken: u32, open: usize, sink: &mut Sink) {
        let Self { settled, search, bins, extender, .. } = self;
        let Some(free) = (open + taken.count_ones() as usize).checked_sub(core.len()) else { return };
        let (settled, columns) = (&settled[taken.count_ones() as usize], low_bits(open) as u16);
        let mut extend = |free: u16, pairs: Pairs| extender.extend(taken | u32::from(columns ^ free), pairs, sink);
        let mut rows = Vec::with_capacity(core.len());
        for (left, starts) in &settled.groups {
            rows.splice(.., ones(*left).map(|place| core[place]));
            search.run(&settled.placements, starts.clone(), &rows, columns, &mut |found| bins.add(found, &mut extend));
        }
        bins.drain(open, free, extend);
    }
}
