//! The plain colour split.
//!
//! It takes any puzzle in which each row and each column takes a queen, and every other line keeps to one colour of the
//! chessboard. The queens of the two colours then have only rows and columns to share out:
//!
//! ```text
//! for each set R of rows:   fill B[C] and W[C] for every set C of columns;   add up B[C] * W[C]
//! ```
//!
//! B\[C\] is the number of black placements on the rows R and the columns C, and W\[C\] that of white ones on the other rows and
//! columns. A second walk through each colour's placements adds the other's count to each square on the way, for a heat map.
//!
//! Most of a search's nodes are placements on fewer rows. So sets that differ only in the outermost rows, their *tail*, are
//! walked as one *group*, and each node is made once for all of them.

mod approach;
mod sets;
mod stages;
mod tables;
#[cfg(test)]
mod tests;
mod tuning;
mod walk;

pub(crate) use approach::Split;
use sets::{Group, Sets};

use super::branches::graph::Graph;
use super::problem::Form;
use crate::base::error::Result;
use crate::board::Puzzle;

/// The most rows. The work grows about fourfold with each.
const MAX_ROWS: usize = 24;

/// Where a square lies.
#[derive(Clone, Copy, Default)]
struct Spot {
    row: usize,
    column: usize,
    colour: usize,
}

/// A puzzle, with its rows and columns in the order that the split takes them in.
struct Arranged {
    /// Only its rows are exact.
    graph: Graph,
    rows: usize,
    spots: Vec<Spot>,
    sets: Sets,
}

/// Both of the other ways, for a double check, have the columns in reverse and a shorter tail.
#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Usual,
    /// It has the usual sets of rows, so that each unit has the same value.
    SameSets,
    /// It has columns for rows, and takes another of each class of sets. Only the whole count is the same.
    Transposed,
}

impl Arranged {
    fn new(form: &Form, variant: Variant) -> Result<Self> {
        let (rows, mut puzzle) = (form.puzzle.queens, form.puzzle.clone());
        match variant {
            Variant::Usual => {}
            Variant::SameSets => puzzle.lines[rows..2 * rows].reverse(),
            Variant::Transposed => puzzle.lines[..2 * rows].reverse(),
        }
        // The outer rows are those whose squares have the shortest diagonals.
        let mut reach = vec![0; puzzle.squares.len()];
        for line in &puzzle.lines[2 * rows..] {
            line.iter().for_each(|&square| reach[square as usize] += 64 * line.len());
        }
        let mean_reach =
            |row: &Vec<u32>| row.iter().map(|&square| reach[square as usize]).sum::<usize>() / row.len().max(1);
        puzzle.lines[..rows].sort_by_key(mean_reach);
        let mut spots: Vec<Spot> =
            puzzle.squares.iter().map(|at| Spot { colour: at.sum() % 2, ..Spot::default() }).collect();
        for line in 0..rows {
            puzzle.lines[line].iter().for_each(|&square| spots[square as usize].row = line);
            puzzle.lines[rows + line].iter().for_each(|&square| spots[square as usize].column = line);
        }
        let sets = Sets::new(rows, &mut spots, form.symmetries.clone(), variant)?;
        Ok(Self { graph: Graph::new(&Puzzle { exact: rows, kinds: 1, ..puzzle }), rows, spots, sets })
    }

    /// What a thread holds, at the most.
    fn thread_bytes(&self) -> usize {
        let sets = self.sets.groups.iter().map(|group: &Group| group.sets().count()).max().unwrap_or(0);
        stages::bytes(self.sets.tail) + 2 * self.sets.places * sets.min(1 << self.sets.tail) * size_of::<u32>()
    }
}
