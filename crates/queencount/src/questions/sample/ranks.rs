//! The solutions at given ranks. Counting tells which branch holds a rank, so most solutions are never met.

use std::collections::hash_map::{Entry, HashMap};

use crate::base::error::{Error, Result};
use crate::board::{Board, Puzzle, Square};
use crate::count::choose::seconds_of;
use crate::questions::{count, list};
use crate::run::Watch;

/// Listing this many solutions takes about as long as narrowing one rank down by counts.
const LISTED_A_RANK: u128 = 4000;

/// So does a list of a board whose count takes this long, however few its solutions.
const SECONDS_A_RANK: f64 = 1e-3;

/// Adds the solutions at the `ranks`, which are in order, of a board that has `total`. Each is `share` of the work.
pub(super) fn find(
    board: &Board,
    total: u128,
    mut ranks: &[u128],
    share: f64,
    watch: &mut Watch,
    found: &mut Vec<Vec<Square>>,
) -> Result<()> {
    let too_few = || Error::SelfCheck(format!("a board that counts {total} solutions has fewer"));
    let is_quick = |(_, seconds): (_, f64)| seconds <= SECONDS_A_RANK * total.min(ranks.len() as u128) as f64;
    if board.queens().len() == board.queens_wanted()
        || total <= LISTED_A_RANK * ranks.len() as u128 && seconds_of(board).is_none_or(is_quick)
    {
        return watch.within(share * ranks.len() as f64, |options| {
            let (mut solutions, mut rank) = (list::solutions(board, options)?, 0);
            while !ranks.is_empty() {
                let squares = solutions.next_squares()?.ok_or_else(too_few)?;
                let times = ranks.iter().take_while(|&&wanted| wanted == rank).count();
                found.extend((0..times).map(|_| squares.to_vec()));
                (ranks, rank) = (&ranks[times..], rank + 1);
            }
            Ok(())
        });
    }
    let puzzle = Puzzle::new(board);
    let lines = puzzle.lines[..puzzle.exact / puzzle.kinds].iter().filter(|line| !line.is_empty());
    // A queen near the centre attacks the most, and so leaves the quickest count.
    let from_centre = |square: u32| puzzle.squares[square as usize].row.abs_diff(board.size() as u32 / 2);
    let line = lines.min_by_key(|line| (line.len(), from_centre(line[0]))).ok_or_else(too_few)?;
    let squares = line.iter().map(|&square| puzzle.squares[square as usize]);
    let blank = (puzzle.blanks() > 0).then(|| (None, board.clone().with_blocked(squares.clone())));
    let (symmetries, mut known, mut before) = (board.symmetries(), HashMap::new(), 0);
    for (square, branch) in squares.map(|square| (Some(square), board.clone().with_queens([square]))).chain(blank) {
        // Squares that a symmetry maps onto each other have one count.
        let class =
            square.and_then(|square| symmetries.iter().map(|&symmetry| board.rules.image(square, symmetry)).min());
        let branch = branch?;
        let count = match known.entry(class) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                *entry.insert(watch.within(0.0, |options| count::count(&branch, options))?.solutions)
            }
        };
        let (inside, later) = ranks.split_at(ranks.partition_point(|&rank| rank < before + count));
        if !inside.is_empty() {
            find(&branch, count, &inside.iter().map(|rank| rank - before).collect::<Vec<_>>(), share, watch, found)?;
        }
        (ranks, before) = (later, before + count);
        if ranks.is_empty() {
            return Ok(());
        }
    }
    Err(too_few())
}
