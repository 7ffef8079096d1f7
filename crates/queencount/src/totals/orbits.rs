//! How a board's symmetries sort its solutions into classes.
//!
//! The symmetries that fix a solution are a subgroup of the board's, and its class is as large as that subgroup's index. A
//! search counts the solutions that each subgroup fixes. Those that a larger one fixes too are then taken away.

use std::collections::BTreeMap;

use crate::base::error::{Error, Result};
use crate::board::{Board, MAX_SIDE, Open, Puzzle, Symmetry, Turn};
use crate::run::Watch;
use crate::run::options::{Method, Options};
use crate::search::any::Search;
use crate::search::fewest::Fewest;

/// The sizes of class that occur, smallest first, each with the number of its classes.
pub(crate) fn classes(board: &Board, total: u128, watch: &mut Watch) -> Result<Vec<(usize, u128)>> {
    let symmetries = board.symmetries();
    if total == 0 || symmetries.len() == 1 {
        return Ok([(1, total)].into_iter().filter(|_| total > 0).collect());
    }
    let mut found = Vec::<(Vec<Symmetry>, u128)>::new();
    for group in groups(board) {
        let fixed = search(board, &group, watch)?.map_or(Ok(total), |search| search.count(watch))?;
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

/// Each group that may be just what fixes a solution, largest first.
pub(crate) fn groups(board: &Board) -> Vec<Vec<Symmetry>> {
    let mut groups = Symmetry::subgroups(&board.symmetries());
    groups.retain(|group| board.rules.fixing().iter().all(|symmetry| group.contains(symmetry)));
    groups
}

/// What counts the solutions that one of those fixes, unless they are all of them.
pub(crate) fn search(board: &Board, group: &[Symmetry], watch: &mut Watch) -> Result<Option<Search>> {
    let is_it =
        |turn: &&Turn| turn.group().len() == group.len() && group.iter().all(|other| turn.group().contains(other));
    Ok(match Turn::ALL.iter().find(is_it).filter(|_| board.size() <= MAX_SIDE) {
        _ if group.len() == board.rules.fixing().len() => None,
        Some(&turn) => Some(Search::new(&board.clone().fixed_by(turn)?, Method::Auto, watch)?),
        None => Some(Fewest::of(Puzzle::new(board).fixed_by(&board.rules, group)).into()),
    })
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
        let search = Fewest::of(Puzzle::of(open).fixed_by(&open.rules, &Symmetry::TURNS));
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
