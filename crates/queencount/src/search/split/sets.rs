//! The sets of black rows that are worth a walk.
//!
//! On most boards, a row's squares of one colour lie in only the even or only the odd columns. Such a *block* of columns needs
//! as many rows as it is wide, which rules out most sets. Of those that the symmetries map onto each other, one stands for all.

use super::Seat;
use crate::base::bits::{low_bits, ones};

pub(super) struct Sets {
    /// Each with how many it stands for, in no order.
    pub firsts: Vec<(u32, u8)>,
    /// Those that map rows onto rows, as each square's image.
    pub symmetries: Vec<Vec<usize>>,
    pub blocks: Vec<Block>,
}

pub(super) struct Block {
    pub columns: u32,
    /// By colour: the rows whose squares lie here.
    pub rows: [u32; 2],
}

impl Sets {
    /// It numbers the columns anew, block by block.
    pub fn new(rows: usize, seats: &mut [Seat], mut symmetries: Vec<Vec<usize>>, takes_last: bool) -> Self {
        let order: Vec<usize> = blocks(rows, seats).iter().flat_map(|block| ones(block.columns)).collect();
        seats.iter_mut().for_each(|seat| seat.column = order.iter().take_while(|&&other| other != seat.column).count());
        let blocks = blocks(rows, seats);

        symmetries.retain(|images| of_rows(rows, seats, images).is_some());
        let maps: Vec<_> = symmetries.iter().filter_map(|images| of_rows(rows, seats, images)).collect();
        let all = low_bits(rows) as u32;
        let fits = |&set: &u32| {
            let rows_of = |block: &Block| (set & block.rows[0] | !set & block.rows[1]).count_ones();
            blocks.iter().all(|block| rows_of(block) == block.columns.count_ones())
        };
        let weighed = |set: u32| {
            let image = |(to, swaps): &(Vec<usize>, bool)| {
                ones(if *swaps { all ^ set } else { set }).map(|row| 1 << to[row]).sum()
            };
            let images = || maps.iter().map(image);
            let is_first = images().all(|image: u32| image == set || (image > set) != takes_last);
            is_first.then(|| (set, (maps.len() / images().filter(|&image| image == set).count()) as u8))
        };
        let mut firsts: Vec<_> = (0..=all).filter(fits).filter_map(weighed).collect();
        // The pace is then steady.
        fastrand::Rng::with_seed(0).shuffle(&mut firsts);
        Self { firsts, symmetries, blocks }
    }
}

/// The smallest sets of columns such that each row's squares of one colour lie within one.
fn blocks(rows: usize, seats: &[Seat]) -> Vec<Block> {
    let mut reach = vec![[0; 2]; rows];
    seats.iter().for_each(|seat| reach[seat.row][seat.colour] |= 1 << seat.column);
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
fn of_rows(rows: usize, seats: &[Seat], images: &[usize]) -> Option<(Vec<usize>, bool)> {
    let pairs = || seats.iter().zip(images).map(|(seat, &image)| (seat, &seats[image]));
    let (mut to, swaps) = (Vec::from_iter(0..rows), pairs().any(|(seat, image)| seat.colour != image.colour));
    pairs().for_each(|(seat, image)| to[seat.row] = image.row);
    pairs()
        .all(|(seat, image)| to[seat.row] == image.row && (seat.colour != image.colour) == swaps)
        .then_some((to, swaps))
}
