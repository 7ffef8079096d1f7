//! How a board's symmetries sort its solutions into classes.
//!
//! The symmetries that fix a solution are a subgroup of the board's, and its class is as large as that subgroup's index. A
//! search counts the solutions that each subgroup fixes. Those that a larger one fixes too are then taken away.

use std::collections::BTreeMap;

use super::question::groups;
use super::resources::Resources;
use super::run;
use crate::base::error::{Error, Result};
use crate::board::{Board, Open, Puzzle, Symmetry};
use crate::methods::colours::lines::MAX_N;
use crate::methods::fewest;
use crate::methods::list::Method;
use crate::run::Watch;
use crate::run::options::Options;

/// The sizes of class that occur, smallest first, each with the number of its classes. `fixed_by` gives the solutions that a
/// group fixes.
pub(super) fn sort(
    board: &Board,
    total: u128,
    mut fixed_by: impl FnMut(&[Symmetry]) -> Result<u128>,
) -> Result<Vec<(usize, u128)>> {
    let (symmetries, mut found) = (board.symmetries(), Vec::<(Vec<Symmetry>, u128)>::new());
    for group in groups(board).into_iter().filter(|_| total > 0) {
        let (fixed, group) =
            if group.is_empty() { (total, board.rules.fixing().into()) } else { (fixed_by(&group)?, group) };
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

/// Refuses a count that the symmetries of a plain board's free squares forbid, as far as that is cheap to tell.
pub(super) fn check(board: &Board, total: u128) -> Result<()> {
    let Some(open) = board.plain("the check").ok().filter(|_| (2..=MAX_N).contains(&board.size())).map(Open::whole)
    else {
        return Ok(());
    };
    if !Symmetry::all().any(|symmetry| symmetry.is_reflection() && open.keeps(symmetry)) {
        return Ok(());
    }
    if !total.is_multiple_of(2) {
        return Err(Error::SelfCheck(format!(
            "the count came to {total}, but a board with a mirror symmetry has an even one"
        )));
    }
    // With all eight symmetries, classes have 4 or 8 solutions, but for the few that a quarter turn fixes.
    if open.keeps(Symmetry::QUARTER_TURN) {
        let plan = fewest::plan(Puzzle::of(&open).fixed_by(&open.rules, &Symmetry::TURNS), None);
        let watch = &mut Watch::new(&Options::new().threads(1));
        let resources = Resources::new(Method::Fewest.approach(), open.n, &watch.options)?;
        let fixed = if open.n % 4 < 2 { run::solutions(&*plan, &resources, watch)? } else { 0 };
        if total % 4 != fixed % 4 {
            return Err(not_whole(total));
        }
    }
    Ok(())
}

fn not_whole(total: u128) -> Error {
    Error::SelfCheck(format!("{total} solutions do not fall into whole classes under the board's symmetries"))
}
