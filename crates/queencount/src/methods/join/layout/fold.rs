//! Shifts: a colour's count does not change when its lines slide by two, or are reflected about one of the lines.
//!
//! So on an empty board, of the choices of rows (or of columns) that are images of each other, only one is counted.
//! It is picked so that the counted pairs of sets form a staircase, which the kernel can sweep:
//!
//! ```text
//!            sets for p
//!  sets    [ x x x x x x x x ]      Each set for q reaches some of the first sets for p.
//!  for q   [ x x x x . . . . ]      The sets for p between two steps are a level.
//!          [ x x x . . . . . ]
//! ```
//!
//! The time falls by less than the cells do: the images that are counted are the costly ones, and each q meets fewer p.

use std::cmp::Reverse;

use crate::base::bits::{between, ones};
use crate::methods::colours::lines::line_count;
use crate::methods::join::tuning::LEAST_SAVING;

pub(in crate::methods::join) const MAX_LEVELS: usize = 4;

/// One colour's rows, or its columns.
pub(in crate::methods::join) struct Fold {
    /// The places of the sets for p, those that are needed most first.
    pub p: Vec<usize>,
    /// By the place of a set for q: how many of `p` it is paired with.
    pub reach: Vec<usize>,
    /// Where each level of `p` ends.
    pub levels: Vec<usize>,
    /// By the places of an even and an odd set: the pair that stands for them, as an index into `p` and a place.
    images: Vec<[u16; 2]>,
    odd_len: usize,
}

impl Fold {
    /// `sets` has the masks of the colour's even lines, then of its odd ones. If it `slides`, each list holds every
    /// image of each of its sets.
    pub fn new(n: usize, sets: [&[u16]; 2], p_parity: usize, slides: bool) -> Self {
        assert!(sets.iter().all(|sets| sets.len() <= 1 << u16::BITS), "places are kept in 16 bits");
        let own = pairs(sets);
        let images = if slides { slid(n, sets, &own) } else { own.clone() };
        let by_role = |places: &[u16; 2]| [places[p_parity], places[1 - p_parity]].map(usize::from);
        let counted: Vec<[usize; 2]> =
            own.iter().zip(&images).filter(|(own, image)| own == image).map(|(own, _)| by_role(own)).collect();

        let mut uses = vec![0usize; sets[p_parity].len()];
        counted.iter().for_each(|&[p, _]| uses[p] += 1);
        let mut p: Vec<usize> = (0..uses.len()).filter(|&place| uses[place] > 0).collect();
        p.sort_by_key(|&place| Reverse(uses[place]));

        let (mut reach, index_of) = (vec![0; sets[1 - p_parity].len()], inverse(&p, uses.len()));
        counted.iter().for_each(|&[p, q]| reach[q] = reach[q].max(index_of[p] + 1));
        let levels = coarsen(&mut reach);

        // Within a level, the sets of one class then lie together.
        between(levels.iter().copied()).for_each(|level| p[level].sort_unstable());
        let index_of = inverse(&p, uses.len());
        let images = images.iter().map(by_role).map(|[p, q]| [index_of[p] as u16, q as u16]).collect();
        Self { p, reach, levels, images, odd_len: sets[1].len() }
    }

    /// The index into `p`, and the place of the set for q, of the pair that stands for these two places.
    #[inline]
    pub fn image(&self, even: usize, odd: usize) -> [usize; 2] {
        self.images[even * self.odd_len + odd].map(usize::from)
    }

    /// The level of the set at this index into `p`. For a reach, that is the number of levels within it.
    pub fn level(&self, index: usize) -> usize {
        self.levels.partition_point(|&end| end <= index)
    }
}

/// For each place below `len`: its index in `places`.
fn inverse(places: &[usize], len: usize) -> Vec<usize> {
    let mut indices = vec![0; len];
    places.iter().enumerate().for_each(|(index, &place)| indices[place] = index);
    indices
}

fn pairs(sets: [&[u16]; 2]) -> Vec<[u16; 2]> {
    let mut pairs = Vec::with_capacity(sets[0].len() * sets[1].len());
    (0..sets[0].len() as u16).for_each(|even| pairs.extend((0..sets[1].len() as u16).map(|odd| [even, odd])));
    pairs
}

/// For each pair of sets, the places of the image that is counted.
fn slid(n: usize, sets: [&[u16]; 2], pairs: &[[u16; 2]]) -> Vec<[u16; 2]> {
    let lines = [0, 1].map(|parity| -> Vec<u32> {
        sets[parity].iter().map(|&mask| ones(mask).map(|j| 1 << (2 * j + parity)).sum()).collect()
    });
    let mut place_of = [0, 1].map(|parity| vec![0; 1 << line_count(n, parity)]);
    for (places, sets) in place_of.iter_mut().zip(sets) {
        sets.iter().enumerate().for_each(|(place, &mask)| places[usize::from(mask)] = place as u16);
    }
    let image = |own: [u16; 2]| {
        let image = counted_image(n, lines[0][usize::from(own[0])] | lines[1][usize::from(own[1])]);
        [0, 1].map(|parity| place_of[parity][even_bits(image >> parity)])
    };
    pairs.iter().copied().map(image).collect()
}

const EVEN: u32 = 0x5555_5555;

fn even_bits(lines: u32) -> usize {
    let steps = [(1, 0x3333_3333), (2, 0x0f0f_0f0f), (4, 0x00ff_00ff), (8, 0xffff)];
    steps.iter().fold(lines & EVEN, |bits, (shift, mask)| (bits | bits >> shift) & mask) as usize
}

/// Which way round some lines lie. Of a set and its reflection, at least one is upright.
fn is_upright(lines: u32) -> bool {
    lines.unbounded_shr(lines.trailing_zeros()) >= lines.reverse_bits().unbounded_shr(lines.leading_zeros())
}

/// The one image of some lines that is counted: perhaps reflected, and slid to an edge, keeping each one's parity.
fn counted_image(n: usize, lines: u32) -> u32 {
    if lines == 0 {
        return 0;
    }
    let (first, last) = (lines.trailing_zeros(), lines.ilog2());
    let ends = [first % 2, last % 2];
    let keeps_direction = match ends {
        [1, 1] if n.is_multiple_of(2) => is_upright(lines & !EVEN),
        [0, 0] | [1, 1] => is_upright(lines & EVEN),
        _ => ends[0] == n as u32 % 2,
    };
    let shape = if keeps_direction { lines >> first } else { lines.reverse_bits() >> (31 - last) };
    let at_far_edge = shape << (n as u32 - 1 - (last - first));
    match (n % 2, ends) {
        (0, [1, 1]) | (1, [0, _] | [_, 0]) => at_far_edge,
        (0, _) => shape,
        _ => shape << 1,
    }
}

/// Raises reaches until few different ones are left, and returns those.
fn coarsen(reach: &mut [usize]) -> Vec<usize> {
    let mut sorted: Vec<usize> = reach.iter().copied().filter(|&reach| reach > 0).collect();
    sorted.sort_unstable();
    let pairs: usize = sorted.iter().sum();
    // For each level: its end, and the sets for q that reach just that far.
    let mut levels: Vec<(usize, usize)> = sorted.chunk_by(usize::eq).map(|run| (run[0], run.len())).collect();
    while let Some((extra, i)) = levels.windows(2).map(|two| (two[1].0 - two[0].0) * two[0].1).zip(0..).min() {
        if levels.len() <= MAX_LEVELS && extra as f64 >= LEAST_SAVING * pairs as f64 {
            break;
        }
        levels[i + 1].1 += levels[i].1;
        levels.remove(i);
    }
    let ends: Vec<usize> = levels.into_iter().map(|(end, _)| end).collect();
    for reach in reach.iter_mut().filter(|reach| **reach > 0) {
        *reach = ends[ends.partition_point(|end| end < reach)];
    }
    ends
}
