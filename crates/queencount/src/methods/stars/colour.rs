//! The cells of a job: each colour's passes, where their counts go, and their weights.

use std::cell::OnceCell;

use super::fans::Fans;
use super::quarter::Quarter;
use super::window::Windows;
use crate::base::error::Result;
use crate::methods::colours::backtracker::Backtracker;
use crate::methods::colours::lines::{Role, complement};
use crate::methods::plan::Way;
use crate::methods::stars::plan::{ADDED_ROWS, Class, Job, STAR_SETS, Star, StarsPlan};
use crate::run::Stop;

/// The columns of a colour. Its counts go by the set of the other colour's star, then by [`Windows::place`], then by
/// the set of its own.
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

/// A count's place in a job: the sets of the two stars, black's first, and the indices of the even and odd columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub sets: [usize; 2],
    pub even: usize,
    pub odd: usize,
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

    /// How many places, of 16 seats each, the job has in this colour.
    pub fn len(&self, job: Job) -> usize {
        job[usize::from(!self.white)].sets.len() * self.windows.len()
    }

    /// The job's passes, each as a set of the other colour's star and a window.
    pub fn passes(&self, job: Job) -> Vec<(usize, usize)> {
        self.first_passes(job[usize::from(!self.white)].sets.len())
    }

    /// The passes that a twin needs after its job. The others are on mirror images of the job's rows, and so have its
    /// counts: all those that leave out the board's last row.
    pub fn twin_passes(&self, twin: Job) -> Vec<(usize, usize)> {
        let has_last_row = |set: &u16| set >> (self.plan.n() / 2 - 1) != 0;
        match self.white {
            false => self.first_passes(twin[1].sets.partition_point(|set| !has_last_row(set))),
            true if twin[1].sets.iter().any(has_last_row) => self.passes(twin),
            true => Vec::new(),
        }
    }

    fn first_passes(&self, sets: usize) -> Vec<(usize, usize)> {
        let windows = self.windows.windows.len();
        (0..sets).flat_map(move |set| (0..windows).map(move |window| (set, window))).collect()
    }

    /// Its quarter on even columns, which has the star, and its quarter on odd ones, which has q.
    pub fn quarters(&self) -> [Quarter<'a>; 2] {
        [0, 1].map(|column_parity| Quarter { board: &self.plan.board, white: self.white, column_parity, way: self.way })
    }

    pub fn star<'j>(&self, job: Job<'j>) -> &'j Star {
        job[usize::from(self.white)]
    }

    /// With fewer than two queens on even columns there are none to add, and every count is left to backtracking.
    pub fn is_too_small(&self) -> bool {
        self.even[0].count_ones() < 2
    }

    /// The rows of q that go with a set of the other colour's star.
    pub fn q_rows(&self, job: Job, set: usize) -> u16 {
        let other = usize::from(!self.white);
        complement(self.plan.n(), other, job[other].sets[set])
    }

    /// Where the cell's count is, with all the seats in a row.
    pub fn index(&self, cell: Cell) -> usize {
        let (own, other) = (cell.sets[usize::from(self.white)], cell.sets[usize::from(!self.white)]);
        (other * self.windows.len() + self.windows.place(self.even[cell.even], cell.odd)) * STAR_SETS + own
    }

    pub fn cells(&self, job: Job) -> impl Iterator<Item = Cell> + use<> {
        let (evens, odds) = (self.even.len(), self.odd.len());
        sets(job).flat_map(move |sets| (0..evens * odds).map(move |i| Cell { sets, even: i / odds, odd: i % odds }))
    }

    /// The cell's count by plain backtracking.
    pub fn recount(&self, job: Job, cell: Cell, stop: &Stop) -> Result<u64> {
        let own = usize::from(self.white);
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
    pub fn evens(&self) -> [std::ops::Range<usize>; 2] {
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
