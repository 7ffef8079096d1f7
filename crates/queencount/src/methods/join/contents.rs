//! A unit's cells, in boxes of one weight each, for audits and tests.

use std::sync::Arc;

use super::plan::{JoinPlan, Unit};
use crate::methods::colours::Cells;
use crate::methods::colours::cells::by_kind;
use crate::methods::colours::lines::Role;
use crate::methods::plan::Content;
use crate::methods::problem::Problem;

pub(super) fn of(plan: &JoinPlan, unit: &Unit) -> Vec<Content> {
    let (weights, black, board, mut contents) = (&plan.weights, unit.black, Arc::new(plan.board.clone()), Vec::new());
    // The sets of a class have the same ties.
    for class in unit.classes(Role::Re) {
        let [ro, ce, co] = [Role::Ro, Role::Ce, Role::Co].map(|role| {
            by_kind(unit.list(role).iter().map(|&set| match role {
                Role::Ce => (set.mask, weights.even_ties(black, class[0], set)),
                _ => (set.mask, weights.ties(black, role, class[0], set)),
            }))
        });
        for (ro, ce) in ro.iter().flat_map(|ro| ce.iter().map(move |ce| (ro, ce))) {
            contents.extend(co.iter().map(|co| {
                let lists = [class.iter().map(|set| set.mask).collect(), ro.1.clone(), ce.1.clone(), co.1.clone()];
                let problem = Problem::Cells(Cells { board: Arc::clone(&board), black, lists });
                Content { problem, weight: weights.weight(ro.0 + ce.0 + co.0).into(), part: 0 }
            }));
        }
    }
    contents
}
