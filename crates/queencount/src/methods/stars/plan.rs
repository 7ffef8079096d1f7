//! The units of stars, and the weights of their cells.
//!
//! Journals depend on all of this file and on `colours/cover.rs`, so nothing here may be tuned. `docs/units.md` says the same in words.
//!
//! Rows are not slid as columns are: that carries the cores onto the outer rows, where they cost the most.

use std::ops::Range;

use crate::board::Open;
use crate::methods::colours::Cells;
use crate::methods::colours::cover::cover;
pub(crate) use crate::methods::colours::cover::{ADDED_ROWS, STAR_SETS, Star};
use crate::methods::colours::lines::{
    Role, can_hold, complement, layers, line_count, moment, reversed, ring_images, subsets,
};

/// A class has a unit for every so many choices of Re and Ro.
const ROWS_A_UNIT: usize = 3072;

pub(crate) const NEWEST_RULE: u32 = 2;

/// What differs between the rules. Rule 2 differs from rule 1 on empty boards alone.
#[derive(Clone, Copy)]
pub(crate) struct Rule {
    /// The oldest that gives these units.
    pub number: u32,
    /// Whether a black star may hold the reversal of an Re in its place.
    covers_up_to_reversal: bool,
    has_twins: bool,
    /// Whether a set ranks by the name of its complement, which gives fuller stars.
    ranks_by_complement: bool,
}

impl Rule {
    fn new(number: u32, n: usize) -> Self {
        let (is_second, is_even) = (number == 2, n.is_multiple_of(2));
        Self {
            number,
            covers_up_to_reversal: is_second,
            has_twins: is_second && is_even,
            ranks_by_complement: is_second && is_even,
        }
    }
}

pub(crate) struct StarsPlan {
    pub board: Open,
    pub rule: Rule,
    /// Whether every square is free. Only then are cells left out by symmetry.
    pub is_empty: bool,
    /// By parity and mask: the least mask among its rotations and their reversals, which names its class.
    names: [Vec<u16>; 2],
    layers: Vec<Layer>,
    classes: Vec<Class>,
}

type Rank = (bool, u16);

struct Layer {
    /// Re, Ro and Ce, in the order of their ranks.
    lists: [Vec<u16>; 3],
}

/// The sets of Co that share a layer and a name.
pub(crate) struct Class {
    layer: usize,
    pub black: usize,
    rank: Rank,
    pub sets: Vec<u16>,
    /// How much of each of the layer's lists goes with it.
    lens: [usize; 3],
    pub units: Range<usize>,
}

/// The stars of a class: black's cover its list of Re, and white's the complements of its list of Ro.
pub(crate) struct Covers(pub [Vec<Star>; 2]);

/// A black star and a white one, with all of a class's Ce and Co.
pub(crate) type Job<'a> = [&'a Star; 2];

impl StarsPlan {
    pub fn new(board: Open, rule: u32) -> Self {
        Self::with_limit(board, rule, ROWS_A_UNIT)
    }

    /// Journals know only the limit of `new`.
    pub fn with_limit(board: Open, rule: u32, rows_a_unit: usize) -> Self {
        let (n, is_empty) = (board.n, board.is_empty());
        let mut plan = Self::with_no_layer(board, if is_empty { rule } else { 1 }, is_empty);
        // On an even board a mirror swaps the colours.
        for black in layers(n).filter(|&black| !is_empty || n % 2 == 1 || 2 * black >= n) {
            let lists = Role::ALL.map(|role| {
                let (parity, can_hold) = (role.parity(), can_hold(&plan.board, role));
                let all = subsets(line_count(n, parity), (black + 1 - parity) / 2);
                let mut sets: Vec<u16> =
                    all.filter(|&set| can_hold(set) && plan.images(black, role, set) > 0).collect();
                sets.sort_by_key(|&set| plan.rank(black, role, set));
                sets
            });
            plan.add_layer(black, lists, rows_a_unit);
        }
        plan
    }

    /// For just these cells, each of which counts once.
    pub fn of_cells(cells: &Cells) -> Self {
        let mut plan = Self::with_no_layer(Open::clone(&cells.board), 1, false);
        plan.add_layer(cells.black, cells.lists.clone(), ROWS_A_UNIT);
        plan
    }

    fn with_no_layer(board: Open, rule: u32, is_empty: bool) -> Self {
        let (names, rule) = ([0, 1].map(|parity| names(line_count(board.n, parity))), Rule::new(rule, board.n));
        Self { board, rule, is_empty, names, layers: Vec::new(), classes: Vec::new() }
    }

    fn add_layer(&mut self, black: usize, [re, ro, ce, mut co]: [Vec<u16>; 4], rows_a_unit: usize) {
        let layer = Layer { lists: [re, ro, ce] };
        co.sort_by_key(|&set| (self.name(Role::Co, set), set));
        let names = &self.names[1];
        for sets in co.chunk_by(|&a, &b| names[usize::from(a)] == names[usize::from(b)]) {
            let rank = self.rank(black, Role::Co, sets[0]);
            let lens = [Role::Re, Role::Ro, Role::Ce].map(|role| {
                let kept = |&set: &u16| !self.is_ranked(role) || self.rank(black, role, set) <= rank;
                layer.lists[role as usize].partition_point(kept)
            });
            if !lens.contains(&0) {
                let units = self.len()..self.len() + (lens[0] * lens[1]).div_ceil(rows_a_unit);
                self.classes.push(Class { layer: self.layers.len(), black, rank, sets: sets.to_vec(), lens, units });
            }
        }
        self.layers.push(layer);
    }

    pub fn n(&self) -> usize {
        self.board.n
    }

    /// The number of units.
    pub fn len(&self) -> usize {
        self.classes.last().map_or(0, |class| class.units.end)
    }

    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    pub fn class_of(&self, unit: usize) -> &Class {
        &self.classes[self.classes.partition_point(|class| class.units.end <= unit)]
    }

    /// The sets that the role takes in the class's cells.
    pub fn list<'a>(&'a self, class: &'a Class, role: Role) -> &'a [u16] {
        match role {
            Role::Co => &class.sets,
            _ => &self.layers[class.layer].lists[role as usize][..class.lens[role as usize]],
        }
    }

    pub fn cells(&self, class: &Class) -> u64 {
        Role::ALL.iter().map(|&role| self.list(class, role).len() as u64).product()
    }

    pub fn covers(&self, class: &Class) -> Covers {
        let white: Vec<u16> = self.list(class, Role::Ro).iter().map(|&set| complement(self.n(), 1, set)).collect();
        let cover = |parity, sets, or_reversed| {
            cover(self.n(), line_count(self.n(), parity), |set| moment(self.n(), parity, set), sets, or_reversed)
        };
        let mut black = cover(0, self.list(class, Role::Re), self.rule.covers_up_to_reversal);
        let mut white = cover(1, &white, false);
        // The sets that a twin leaves out come last, and those for which it needs new passes first.
        black.iter_mut().for_each(|star| star.sets.sort_by_key(|&set| self.is_palindrome(Role::Re, set)));
        white.iter_mut().for_each(|star| star.sets.sort_unstable());
        Covers([black, white])
    }

    /// The job's image when the rows but the last are reversed. Its sets keep their places in the stars.
    ///
    /// On an even board, the twins have the Re that the covers leave out.
    pub fn twin(&self, [black, white]: Job) -> Option<[Star; 2]> {
        let (lines, kept) = (self.n() / 2, black.sets.partition_point(|&set| !self.is_palindrome(Role::Re, set)));
        if !self.rule.has_twins || kept == 0 {
            return None;
        }
        let last = 1 << (lines - 1);
        let image = |core: u16, sets: &[u16], image: &dyn Fn(u16) -> u16| Star {
            core: image(core),
            sets: sets.iter().copied().map(image).collect(),
        };
        Some([
            image(black.core, &black.sets[..kept], &|set| reversed(set, lines)),
            image(white.core, &white.sets, &|set| set & last | reversed(set & !last, lines - 1)),
        ])
    }

    /// The jobs, each followed by its twin, which is marked.
    pub fn with_twins<'a>(&self, jobs: impl Iterator<Item = Job<'a>>) -> Vec<([Star; 2], bool)> {
        let both = |job: Job| [Some((job.map(Star::clone), false)), self.twin(job).map(|twin| (twin, true))];
        jobs.flat_map(both).flatten().collect()
    }

    fn is_palindrome(&self, role: Role, set: u16) -> bool {
        set == reversed(set, line_count(self.n(), role.parity()))
    }

    /// Whether the set has the rank of the class's Co, and so shares a cell's weight with it.
    pub fn ties(&self, class: &Class, role: Role, set: u16) -> bool {
        self.is_ranked(role) && self.rank(class.black, role, set) == class.rank
    }

    /// Three times the number of cells that a cell stands for, but for the [`images`](Self::images) of its Co.
    pub fn weight(&self, class: &Class, [re, ro]: [u16; 2], ce_ties: bool) -> u32 {
        let ties = u32::from(self.ties(class, Role::Re, re)) + u32::from(self.ties(class, Role::Ro, ro));
        let ranked = Role::ALL.into_iter().filter(|&role| self.is_ranked(role)).count().max(1) as u32;
        3 * ranked * self.factor(class, re) / (1 + ties + u32::from(ce_ties))
    }

    /// The [`images`](Self::images) of an Re in a star. A cover may have taken the reversal of the listed set.
    pub fn factor(&self, class: &Class, re: u16) -> u32 {
        self.images(class.black, Role::Re, re.min(reversed(re, line_count(self.n(), 0))))
    }

    /// Whether a symmetry can put the role's set in the place of Co. Then only cells where Co ranks highest are kept.
    fn is_ranked(&self, role: Role) -> bool {
        self.is_empty && (self.n().is_multiple_of(2) || role.parity() == 1)
    }

    /// How many sets this one stands for under the mirrors: 2, 1 if it is its own image, or 0 if it is left out.
    pub fn images(&self, black: usize, role: Role, set: u16) -> u32 {
        let n = self.n();
        let (own, image) = match role {
            _ if !self.is_empty => return 1,
            Role::Re | Role::Co if n % 2 == 1 => (set, reversed(set, line_count(n, role.parity()))),
            Role::Co if 2 * black == n => (self.name(role, set), self.name(role, complement(n, 1, set))),
            Role::Co => return 2,
            _ => return 1,
        };
        u32::from(own < image) + u32::from(own <= image)
    }

    fn name(&self, role: Role, set: u16) -> u16 {
        self.names[role.parity()][usize::from(set)]
    }

    /// High ranks have the most cells. Ranking by complement also puts first the classes of a balanced
    /// layer that are their own complements, since no mirror halves their work.
    fn rank(&self, black: usize, role: Role, set: u16) -> Rank {
        let [own, other] = [set, complement(self.n(), role.parity(), set)].map(|set| self.name(role, set));
        match (self.rule.ranks_by_complement, 2 * black == self.n()) {
            (false, false) => (false, own),
            (false, true) => (false, own.min(other)),
            (true, false) => (false, other),
            (true, true) => (own != other, own.max(other)),
        }
    }
}

impl Covers {
    /// The class's jobs are dealt to its units in turn.
    pub fn jobs(&self, class: &Class, unit: usize) -> impl ExactSizeIterator<Item = Job<'_>> + use<'_> {
        let [black, white] = &self.0;
        let numbers = (unit - class.units.start..black.len() * white.len()).step_by(class.units.len());
        numbers.map(|job| [&black[job / white.len()], &white[job % white.len()]])
    }
}

fn names(lines: usize) -> Vec<u16> {
    let mut names = vec![None; 1 << lines];
    for mask in 0..names.len() {
        if names[mask].is_none() {
            ring_images(mask as u16, lines).for_each(|image| names[usize::from(image)] = Some(mask as u16));
        }
    }
    names.into_iter().flatten().collect()
}
