//! One method's units, counted by another. Each of a unit's contents gets a plan of its own, whose pieces are the unit's.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;

use crate::base::error::{Error, Result};
use crate::base::shortcut::Shortcuts;
use crate::count::term::Term;
use crate::methods::backtracking::{self, Backtracking};
use crate::methods::list::Method;
use crate::methods::plan::{Approach, Content, Counted, Counter, Means, Piece, Pieces, Plan, Way};
use crate::methods::residues::{PARTS, Residues};
use crate::run::Stop;

/// What recomputes a record.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Auditor {
    Backtracking,
    Method(Method),
}

impl Auditor {
    pub fn name(self) -> &'static str {
        if let Self::Method(method) = self { method.name() } else { backtracking::NAME }
    }

    pub fn approach(self) -> &'static dyn Approach {
        if let Self::Method(method) = self { method.approach() } else { &Backtracking }
    }

    fn refusal(self, term: &Term) -> Error {
        Error::Invalid(format!("the method {} cannot recompute these units of {}", self.name(), term.method))
    }
}

pub(super) struct Recount<'a> {
    pub term: &'a Term,
    pub auditor: Auditor,
    /// By a unit's number in the journal: the one part of it that is wanted, unless all are.
    pub parts: &'a BTreeMap<usize, [usize; 1]>,
}

impl Recount<'_> {
    /// How many times the term's own time it takes, by the costs of a little of the `sample`. It refuses what it cannot count.
    pub fn slowness(&self, sample: &[usize]) -> Result<f64> {
        const UNITS: usize = 4;
        const CONTENTS: usize = 32;
        let (Self { term, auditor, parts }, mut seconds, mut work) = (self, 0.0, 0.0);
        if *auditor == Auditor::Method(term.method) {
            return Ok(1.0);
        }
        let mut with_contents = 0;
        for &unit in sample.iter().take(16 * UNITS) {
            let mut contents = self.contents(unit - term.units.start);
            with_contents += usize::from(!contents.is_empty());
            if with_contents > UNITS {
                break;
            }
            let stands_for = (contents.len() as f64 / CONTENTS as f64).max(1.0);
            Rng::with_seed(0).shuffle(&mut contents);
            for Content { problem, .. } in contents.iter().take(CONTENTS) {
                auditor.approach().check(problem, auditor.name()).map_err(|_| auditor.refusal(term))?;
                seconds += stands_for * auditor.approach().cost(problem, 3e-4);
            }
            work += term.work(unit) / if parts.contains_key(&unit) { PARTS as f64 } else { 1.0 };
        }
        if with_contents == 0 {
            auditor.approach().check(&term.problem, auditor.name()).map_err(|_| auditor.refusal(term))?;
        }
        Ok(seconds / work)
    }
}

/// A piece of a content's plan.
struct Inner {
    plan: Arc<dyn Plan>,
    unit: usize,
    piece: Piece,
    weight: u128,
    part: usize,
}

impl Plan for Recount<'_> {
    fn len(&self) -> usize {
        self.term.plan.len()
    }

    fn rule(&self) -> u32 {
        self.term.plan.rule()
    }

    fn shortcuts(&self) -> Shortcuts {
        self.term.plan.shortcuts()
    }

    fn counter<'a>(&'a self, means: Means<'a>, stop: &'a Stop) -> Result<Box<dyn Counter + 'a>> {
        Ok(Box::new(Worker { means, stop }))
    }

    fn contents(&self, unit: usize) -> Vec<Content> {
        let (mut contents, part) = (self.term.plan.contents(unit), self.parts.get(&(self.term.units.start + unit)));
        contents.retain(|content| part.is_none_or(|&[part]| part == content.part));
        contents
    }

    fn pieces(&self, unit: usize, _: Way, wanted: usize) -> Result<Pieces<'_>> {
        let (contents, approach, mut pieces) = (self.contents(unit), self.auditor.approach(), Vec::new());
        for &Content { ref problem, weight, part } in &contents {
            let rule = approach.check(problem, self.auditor.name()).ok().and(approach.new_rule(0.0, false));
            let plan = rule.map(|rule| approach.plan(problem, rule)).transpose()?.flatten();
            let plan: Arc<dyn Plan> = plan.ok_or_else(|| self.auditor.refusal(self.term))?.into();
            for unit in 0..plan.len() {
                for piece in plan.pieces(unit, Way::Usual, wanted.div_ceil(contents.len()))? {
                    let share = piece.share / (plan.len() * contents.len()) as f64;
                    pieces.push(Piece::new(Inner { plan: Arc::clone(&plan), unit, piece, weight, part }, share));
                }
            }
        }
        Ok(Box::new(pieces.into_iter()))
    }
}

struct Worker<'a> {
    means: Means<'a>,
    stop: &'a Stop,
}

impl Counter for Worker<'_> {
    fn count(&mut self, _: usize, _: Way, piece: &Piece) -> Result<Counted> {
        let Inner { plan, unit, piece, weight, part } = piece.start();
        let value = weight * plan.counter(self.means, self.stop)?.count(*unit, Way::Usual, piece)?.value / 3;
        Ok(Counted { value, residues: Some(Residues::of_part(*part, value)) })
    }
}
