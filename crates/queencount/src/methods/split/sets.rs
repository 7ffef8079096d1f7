//! The sets of black rows that are worth a walk.
//!
//! On most boards, a row's squares of one colour lie in only the even or only the odd columns. Such a *block* of columns needs
//! as many rows as it is wide, which rules out most sets. Of those that the symmetries map onto each other, one stands for all.
//! Journals depend on the groups and their order.

use super::tuning::{MOST_PLACES, TAIL};
use super::{Spot, Variant};
use crate::base::bits::{low_bits, ones};
use crate::base::error::Result;
use crate::run::require_memory;

/// The sets of a group differ only in so many first rows.
const GROUP_ROWS: usize = 4;

/// A group, its weights, and its share of the room that a growing list keeps.
const GROUP_BYTES: usize = 64;

pub(super) struct Sets {
    /// How many of the first rows are the tail. A group is cut to that before it is walked.
    pub tail: usize,
    /// In the order of their rows.
    pub groups: Vec<Group>,
    /// Those that map rows onto rows, as each square's image.
    pub symmetries: Vec<Vec<usize>>,
    /// In a table.
    pub places: usize,
}

#[derive(Clone)]
pub(super) struct Group {
    /// The black rows outside the tail.
    pub rows: u32,
    /// By the black rows of the tail: how many sets that one stands for.
    pub weights: Vec<u8>,
}

impl Group {
    /// Each set of black rows that has a weight, with that weight.
    pub fn sets(&self) -> impl Iterator<Item = (u32, u8)> {
        (self.rows..).zip(self.weights.iter().copied()).filter(|set| set.1 > 0)
    }

    /// The same sets, in groups with so many rows in their tail.
    pub fn cut(&self, tail: usize) -> impl Iterator<Item = Self> {
        let groups = (self.rows..).step_by(1 << tail).zip(self.weights.chunks(1 << tail));
        groups
            .map(|(rows, weights)| Self { rows, weights: weights.into() })
            .filter(|group| group.sets().next().is_some())
    }
}

struct Block {
    columns: u32,
    /// By colour: the rows whose squares lie here.
    rows: [u32; 2],
}

impl Sets {
    /// It numbers the columns anew, so that the last of each block come last of all.
    pub fn new(rows: usize, spots: &mut [Spot], mut symmetries: Vec<Vec<usize>>, variant: Variant) -> Result<Self> {
        let lasts: u32 = blocks(rows, spots).iter().map(|block| 1 << block.columns.ilog2()).sum();
        let order: Vec<usize> = ones(low_bits(rows) as u32 ^ lasts).chain(ones(lasts)).collect();
        spots.iter_mut().for_each(|spot| spot.column = order.iter().take_while(|&&other| other != spot.column).count());
        let blocks = blocks(rows, spots);
        let places = 1 << (rows - blocks.len());
        let tail =
            (TAIL - usize::from(variant != Variant::Usual)).min(rows).min((MOST_PLACES / places).ilog2() as usize);

        symmetries.retain(|images| of_rows(rows, spots, images).is_some());
        let maps: Vec<_> = symmetries.iter().filter_map(|images| of_rows(rows, spots, images)).collect();
        let all = low_bits(rows) as u32;
        let fits = |set: u32| {
            let rows_of = |block: &Block| (set & block.rows[0] | !set & block.rows[1]).count_ones();
            blocks.iter().all(|block| rows_of(block) == block.columns.count_ones())
        };
        let weighed = |set: u32| {
            let image = |(to, swaps): &(Vec<usize>, bool)| {
                ones(if *swaps { all ^ set } else { set }).map(|row| 1 << to[row]).sum()
            };
            let images = || maps.iter().map(image);
            let is_first = images().all(|image: u32| image == set || (image > set) != (variant == Variant::Transposed));
            if is_first { (maps.len() / images().filter(|&image| image == set).count()) as u8 } else { 0 }
        };
        let varied = GROUP_ROWS.min(rows);
        let group = |rows: u32| {
            let weights = (rows..rows + (1 << varied)).map(|set| if fits(set) { weighed(set) } else { 0 }).collect();
            Some(Group { rows, weights }).filter(|group| group.weights.iter().any(|&weight| weight > 0))
        };
        require_memory(GROUP_BYTES << (rows - varied))?;
        let groups = (0..=all).step_by(1 << varied).filter_map(group).collect();
        Ok(Self { tail, groups, symmetries, places })
    }
}

/// The smallest sets of columns such that each row's squares of one colour lie within one.
fn blocks(rows: usize, spots: &[Spot]) -> Vec<Block> {
    let mut reach = vec![[0; 2]; rows];
    spots.iter().for_each(|spot| reach[spot.row][spot.colour] |= 1 << spot.column);
    let mut blocks: Vec<u32> = (0..rows).map(|column| 1 << column).collect();
    for &columns in reach.as_flattened().iter().filter(|&&columns| columns != 0) {
        let joined = blocks.extract_if(.., |block| *block & columns != 0).sum();
        blocks.push(joined);
    }
    blocks.sort_unstable();
    let rows_in =
        |columns: u32, colour: usize| (0..rows).map(|row| u32::from(reach[row][colour] & columns != 0) << row).sum();
    blocks.into_iter().map(|columns| Block { columns, rows: [0, 1].map(|colour| rows_in(columns, colour)) }).collect()
}

/// Each row's image, and whether the colours swap; if the symmetry treats all squares alike in that.
fn of_rows(rows: usize, spots: &[Spot], images: &[usize]) -> Option<(Vec<usize>, bool)> {
    let pairs = || spots.iter().zip(images).map(|(spot, &image)| (spot, &spots[image]));
    let (mut to, swaps) = (Vec::from_iter(0..rows), pairs().any(|(spot, image)| spot.colour != image.colour));
    pairs().for_each(|(spot, image)| to[spot.row] = image.row);
    pairs()
        .all(|(spot, image)| to[spot.row] == image.row && (spot.colour != image.colour) == swaps)
        .then_some((to, swaps))
}
