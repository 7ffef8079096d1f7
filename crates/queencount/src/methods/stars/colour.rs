//! The cells of a job: each colour's passes, where their counts go, and their weights.

use std::cell::OnceCell;
use std::ops::Range;

use super::fans::Fans;
use super::quarter::Quarter;
use super::window::Windows;
use crate::base::error::Result;
use crate::methods::colours::backtracker::Backtracker;
use crate::methods::colours::lines::{Role, complement};
use crate::methods::plan::Way;
use crate::methods::stars::plan::{ADDED_ROWS, Class, Job, STAR_SETS, Star, StarsPlan};
use crate::run::Stop;

/// The columns of a colour. Its counts go by the job, then by the set of the other colour's star, then by
/// [`Windows::place`], then by the set of its own.
pub(super) struct Colour<'a> {
    plan: &'a StarsPlan,
    white: bool,
    way: Way,
    /// Its own columns: the complements of black's, if it is white.
    pub even: Vec<u16>,
    odd: Vec<u16>,
    pub windows: Windows,
    /// A device has no use for them.
    fans: OnceCell<Fans>,
}

/// A count's place in a batch: its job, the sets of the two stars, black's first, and the indices of the even and odd columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub job: usize,
    pub sets: [usize; 2],
    pub even: usize,
    pub odd: usize,
}

/// One pass of a batch: its job, a set of the other colour's star, and a window.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub job: usize,
    pub set: usize,
    pub window: usize,
}

impl<'a> Colour<'a> {
    /// Takes black's columns.
    pub fn new(plan: &'a StarsPlan, white: bool, way: Way, ce: &[u16], co: &[u16]) -> Self {
        let own = |parity, sets: &[u16]| -> Vec<u16> {
            sets.iter().map(|&set| if white { complement(plan.n(), parity, set) } else { set }).collect()
        };
        let (even, odd) = (own(0, ce), own(1, co));
        let windows = Windows::new(
            plan.n(),
            &even,
            &odd,
            (plan.is_empty && even[0].count_ones() as usize >= ADDED_ROWS).then_some(way),
        );
        Self { plan, white, way, even, odd, windows, fans: OnceCell::new() }
    }

    pub fn fans(&self) -> &Fans {
        self.fans.get_or_init(|| Fans::new(&self.windows, self.even[0].count_ones() as usize - ADDED_ROWS))
    }

    /// How many places, of 16 seats each, the batch has in this colour. Each job but the last has room for a full star.
    pub fn len(&self, batch: &[Job]) -> usize {
        let last = batch.len() - 1;
        self.first_place(last, self.other_star(batch[last]).sets.len())
    }

    fn first_place(&self, job: usize, set: usize) -> usize {
        (job * STAR_SETS + set) * self.windows.len()
    }

    /// The places that a pass fills.
    pub fn places(&self, pass: Pass) -> Range<usize> {
        let (first, places) = (self.first_place(pass.job, pass.set), &self.windows.windows[pass.window].places);
        first + places.start..first + places.end
    }

    pub fn passes(&self, batch: &[Job]) -> Vec<Pass> {
        self.passes_of(batch.iter().map(|&job| self.other_star(job).sets.len()))
    }

    /// The passes that twins need after their jobs. The others are on mirror images of a job's rows, and so have its
    /// counts: all those that leave out the board's last row.
    pub fn twin_passes(&self, twins: &[Job]) -> Vec<Pass> {
        let has_last_row = |set: &u16| set >> (self.plan.n() / 2 - 1) != 0;
        self.passes_of(twins.iter().map(|[black, white]| match self.white {
            false => white.sets.partition_point(|set| !has_last_row(set)),
            true if white.sets.iter().any(has_last_row) => black.sets.len(),
            true => 0,
        }))
    }

    /// For each job, those of its first so many sets.
    fn passes_of(&self, sets: impl Iterator<Item = usize>) -> Vec<Pass> {
        let windows = self.windows.windows.len();
        let sets = sets.enumerate().flat_map(|(job, sets)| (0..sets).map(move |set| (job, set)));
        sets.flat_map(|(job, set)| (0..windows).map(move |window| Pass { job, set, window })).collect()
    }

    /// Its quarter on even columns, which has the star, and its quarter on odd ones, which has q.
    pub fn quarters(&self) -> [Quarter<'a>; 2] {
        [0, 1].map(|column_parity| Quarter { board: &self.plan.board, white: self.white, column_parity, way: self.way })
    }

    pub fn star<'j>(&self, job: Job<'j>) -> &'j Star {
        job[usize::from(self.white)]
    }

    fn other_star<'j>(&self, job: Job<'j>) -> &'j Star {
        job[usize::from(!self.white)]
    }

    /// With fewer than two queens on even columns there are none to add, and every count is left to backtracking.
    pub fn is_too_small(&self) -> bool {
        self.even[0].count_ones() < 2
    }

    /// The rows of q that go with a set of the other colour's star.
    pub fn q_rows(&self, job: Job, set: usize) -> u16 {
        complement(self.plan.n(), usize::from(!self.white), self.other_star(job).sets[set])
    }

    /// Where the cell's count is, with all the seats in a row.
    pub fn index(&self, cell: Cell) -> usize {
        let (own, other) = (cell.sets[usize::from(self.white)], cell.sets[usize::from(!self.white)]);
        (self.first_place(cell.job, other) + self.windows.place(self.even[cell.even], cell.odd)) * STAR_SETS + own
    }

    pub fn cells(&self, batch: &[Job]) -> impl Iterator<Item = Cell> {
        let (evens, odds) = (self.even.len(), self.odd.len());
        let rows = batch.iter().enumerate().flat_map(|(job, &stars)| sets(stars).map(move |sets| (job, sets)));
        rows.flat_map(move |(job, sets)| {
            (0..evens * odds).map(move |i| Cell { job, sets, even: i / odds, odd: i % odds })
        })
    }

    /// The cell's count by plain backtracking.
    pub fn recount(&self, batch: &[Job], cell: Cell, stop: &Stop) -> Result<u64> {
        let (job, own) = (batch[cell.job], usize::from(self.white));
        let mut rows = [self.q_rows(job, cell.sets[1 - own]); 2];
        rows[own] = job[own].sets[cell.sets[own]];
        let columns = [&[self.even[cell.even]][..], &[self.odd[cell.odd]]];
        Ok(Backtracker::new(&self.plan.board, self.white, rows, columns).count(stop)?[0])
    }
}

/// Each choice of a black set and a white one.
pub(super) fn sets(job: Job) -> impl Iterator<Item = [usize; 2]> + use<> {
    let [black, white] = job.map(|star| star.sets.len());
    (0..black).flat_map(move |i| (0..white).map(move |j| [i, j]))
}

/// As many of a class's Co as memory holds at once.
pub(super) struct Slab<'a> {
    pub plan: &'a StarsPlan,
    pub class: &'a Class,
    pub co: &'a [u16],
    pub way: Way,
    pub colours: [Colour<'a>; 2],
}

impl<'a> Slab<'a> {
    pub fn new(plan: &'a StarsPlan, class: &'a Class, co: &'a [u16], way: Way) -> Self {
        let colours = [false, true].map(|white| Colour::new(plan, white, way, plan.list(class, Role::Ce), co));
        Self { plan, class, co, way, colours }
    }

    /// The indices of Ce that do not tie with Co, and of those that do.
    pub fn evens(&self) -> [Range<usize>; 2] {
        let ce = self.plan.list(self.class, Role::Ce);
        let ties_from = ce.partition_point(|&set| !self.plan.ties(self.class, Role::Ce, set));
        [0..ties_from, ties_from..ce.len()]
    }

    /// A cell's weight is this, times its [`co_images`](Self::co_images).
    pub fn weight(&self, job: Job, [black, white]: [usize; 2], ce_ties: bool) -> u32 {
        self.plan.weight(self.class, [job[0].sets[black], complement(self.plan.n(), 1, job[1].sets[white])], ce_ties)
    }

    pub fn co_images(&self, odd: usize) -> u32 {
        self.plan.images(self.class.black, Role::Co, self.co[odd])
    }
}
