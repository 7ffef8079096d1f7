//! A unit's cells, in boxes of one weight each, for audits and tests.

use std::sync::Arc;

use super::plan::StarsPlan;
use crate::methods::colours::Cells;
use crate::methods::colours::cells::by_kind;
use crate::methods::colours::lines::{Role, complement};
use crate::methods::plan::Content;
use crate::methods::problem::Problem;
use crate::methods::residues::PARTS;

pub(super) fn of(plan: &StarsPlan, unit: usize) -> Vec<Content> {
    let (class, board, mut contents) = (plan.class_of(unit), Arc::new(plan.board.clone()), Vec::new());
    let covers = plan.covers(class);
    let ce = by_kind(plan.list(class, Role::Ce).iter().map(|&set| (set, Some(plan.ties(class, Role::Ce, set)))));
    let co = by_kind(class.sets.iter().map(|&set| (set, Some(plan.images(class.black, Role::Co, set)))));
    for (job, ([black, white], _)) in plan.with_twins(covers.jobs(class, unit)).into_iter().enumerate() {
        let ro = white.sets.iter().map(|&set| complement(plan.n(), 1, set));
        let ro = by_kind(ro.map(|set| (set, Some(plan.ties(class, Role::Ro, set)))));
        let re = black.sets.iter().map(|&set| (set, Some((plan.ties(class, Role::Re, set), plan.factor(class, set)))));
        for (re, ro) in by_kind(re).values().flat_map(|re| ro.values().map(move |ro| (re, ro))) {
            for ((&ce_ties, ce), (images, co)) in ce.iter().flat_map(|ce| co.iter().map(move |co| (ce, co))) {
                let lists = [re, ro, ce, co].map(Vec::clone);
                let problem = Problem::Cells(Cells { board: Arc::clone(&board), black: class.black, lists });
                let weight = plan.weight(class, [re[0], ro[0]], ce_ties) * images;
                contents.push(Content { problem, weight: weight.into(), part: job % PARTS });
            }
        }
    }
    contents
}
