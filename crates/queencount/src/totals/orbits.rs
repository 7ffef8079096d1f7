//! How a board's symmetries sort its solutions into classes.
//!
//! The symmetries that fix a solution are a subgroup of the board's, and its class is as large as that subgroup's index. The
//! exact search counts the solutions that each subgroup fixes. Those that a larger one fixes too are then taken away.

use std::collections::BTreeMap;

use crate::base::error::{Error, Result};
use crate::board::{Board, Open, Puzzle, Symmetry};
use crate::run::Watch;
use crate::run::options::Options;
use crate::search::fewest::Fewest;

/// The sizes of class that occur, smallest first, each with the number of its classes.
pub(crate) fn classes(board: &Board, total: u128, watch: &mut Watch) -> Result<Vec<(usize, u128)>> {
    let symmetries = board.symmetries();
    if total == 0 || symmetries.len() == 1 {
        return Ok([(1, total)].into_iter().filter(|_| total > 0).collect());
    }
    let (puzzle, mut found) = (Puzzle::new(board), Vec::<(Vec<Symmetry>, u128)>::new());
    for group in Symmetry::subgroups(&symmetries) {
        let fixed =
            if group.len() == 1 { total } else { Fewest::fixed_by(&puzzle, &board.rules, &group).count(watch)? };
        let larger = found.iter().filter(|(larger, _)| group.iter().all(|symmetry| larger.contains(symmetry)));
        let by_no_more = fixed.checked_sub(larger.map(|larger| larger.1).sum()).ok_or_else(|| not_whole(total))?;
        found.push((group, by_no_more));
    }
    let mut by_size = BTreeMap::<usize, u128>::new();
    for (group, solutions) in found.into_iter().filter(|found| found.1 > 0) {
        *by_size.entry(symmetries.len() / group.len()).or_default() += solutions;
    }
    let class = |(size, solutions): (usize, u128)| {
        solutions.is_multiple_of(size as u128).then(|| (size, solutions / size as u128)).ok_or_else(|| not_whole(total))
    };
    by_size.into_iter().map(class).collect()
}

/// Refuses a count that the symmetries of a whole board's free squares forbid, as far as that is cheap to tell.
pub(crate) fn check(open: &Open, total: u128) -> Result<()> {
    if open.n <= 1 || !Symmetry::all().any(|symmetry| symmetry.is_reflection() && open.keeps(symmetry)) {
        return Ok(());
    }
    if !total.is_multiple_of(2) {
        return Err(Error::SelfCheck(format!(
            "the count came to {total}, but a board with a mirror symmetry has an even one"
        )));
    }
    // With all eight symmetries, classes have 4 or 8 solutions, but for the few that a quarter turn fixes.
    if open.keeps(Symmetry::QUARTER_TURN) {
        let turns: Vec<_> = Symmetry::all().filter(|symmetry| !symmetry.is_reflection()).collect();
        let search = Fewest::fixed_by(&Puzzle::of(open), &open.rules, &turns);
        let fixed = if open.n % 4 < 2 { search.count(&mut Watch::new(&Options::new().threads(1)))? } else { 0 };
        if total % 4 != fixed % 4 {
            return Err(not_whole(total));
        }
    }
    Ok(())
}

fn not_whole(total: u128) -> Error {
    Error::SelfCheck(format!("{total} solutions do not fall into whole classes under the board's symmetries"))
}
