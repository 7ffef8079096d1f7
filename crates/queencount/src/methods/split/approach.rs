//! The split as a method. Its groups are dealt to the units in turn.

use std::sync::{Arc, OnceLock};

use crc32fast::Hasher;
use fastrand::Rng;

use super::sets::Group;
use super::walk::Walk;
use super::{Arranged, MAX_ROWS, Variant, tuning};
use crate::base::error::{Error, Result};
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::methods::branches::{self, LAST_RULE};
use crate::methods::heat::Heat;
use crate::methods::plan::{Approach, Content, Counted, Counter, Means, Piece, Pieces, Plan, Probe, Way};
use crate::methods::problem::{Form, Problem, Scale};
use crate::run::{Stop, Stopwatch};

const NAME: &str = "split";

pub(crate) struct Split;

impl Approach for Split {
    fn check(&self, problem: &Problem, name: &str) -> Result<()> {
        let Form { puzzle, mixes_kinds, .. } = &**problem.form(name)?;
        let colour = |&square: &u32| puzzle.squares[square as usize].sum() % 2;
        let has_one_colour = |line: &Vec<u32>| line.iter().all(|square| colour(square) == colour(&line[0]));
        let fills_lines = puzzle.kinds == 2 && !mixes_kinds && puzzle.images.is_empty() && puzzle.queens <= MAX_ROWS;
        match fills_lines && puzzle.lines[puzzle.exact..].iter().all(has_one_colour) {
            true => Ok(()),
            false => Err(Error::Invalid(format!(
                "the method {name} needs a queen in each row and column, at most {MAX_ROWS} to place, no quarter-turn, and \
                 no other line of two colours"
            ))),
        }
    }

    fn cost(&self, problem: &Problem, _: f64) -> f64 {
        problem.form(NAME).map_or(f64::INFINITY, |form| tuning::cost(form))
    }

    fn new_rule(&self, seconds: f64, is_saved: bool) -> Option<u32> {
        Some(branches::new_rule(seconds, is_saved))
    }

    fn plan(&self, problem: &Problem, rule: u32) -> Result<Option<Box<dyn Plan>>> {
        (rule <= LAST_RULE).then(|| Ok(Box::new(SplitPlan::new(problem.form(NAME)?, rule)?) as _)).transpose()
    }
}

pub(super) struct SplitPlan {
    form: Arc<Form>,
    rule: u32,
    usual: Arranged,
    other: OnceLock<Arranged>,
    heat: Heat,
}

impl SplitPlan {
    pub fn new(form: &Arc<Form>, rule: u32) -> Result<Self> {
        let usual = Arranged::new(form, Variant::Usual)?;
        Ok(Self { form: Arc::clone(form), rule, usual, other: OnceLock::new(), heat: Heat::new(form) })
    }

    fn arranged(&self, way: Way) -> Result<&Arranged> {
        match (way, self.other.get()) {
            (Way::Usual, _) => Ok(&self.usual),
            (Way::Other, Some(other)) => Ok(other),
            (Way::Other, None) => {
                let other =
                    Arranged::new(&self.form, if self.rule == 0 { Variant::Transposed } else { Variant::SameSets })?;
                Ok(self.other.get_or_init(|| other))
            }
        }
    }

    fn groups<'a>(&self, arranged: &'a Arranged, unit: usize) -> impl ExactSizeIterator<Item = &'a Group> + use<'a> {
        arranged.sets.groups.iter().skip(unit).step_by(self.len())
    }
}

impl Plan for SplitPlan {
    fn len(&self) -> usize {
        self.usual.sets.groups.len().clamp(1, 1 << self.rule)
    }

    fn rule(&self) -> u32 {
        self.rule
    }

    fn shortcuts(&self) -> Shortcuts {
        self.form.shortcuts | Shortcut::Symmetry.when(self.usual.sets.symmetries.len() > 1)
    }

    fn counter<'a>(&'a self, means: Means<'a>, stop: &'a Stop) -> Result<Box<dyn Counter + 'a>> {
        Ok(Box::new(Worker { plan: self, simd: means.simd, stop, walk: None }))
    }

    fn contents(&self, unit: usize) -> Vec<Content> {
        let content = |(rows, weight): (u32, u8)| {
            let spots = &self.usual.spots;
            let keeps = |square: usize| (rows >> spots[square].row & 1 == 1) == (spots[square].colour == 0);
            let form = Form { parts_by_colour: true, ..self.form.part(keeps, self.usual.rows) };
            Content { problem: Problem::Form(Arc::new(form)), weight: 3 * u128::from(weight), part: 0 }
        };
        self.groups(&self.usual, unit).flat_map(Group::sets).map(content).collect()
    }

    fn pieces(&self, unit: usize, way: Way, _: usize) -> Result<Pieces<'_>> {
        let arranged = self.arranged(way)?;
        let mut groups: Vec<&Group> = self.groups(arranged, unit).collect();
        // The pace is then steady.
        Rng::with_seed(0).shuffle(&mut groups);
        let (all, at_once) = (groups.len(), tuning::groups_a_piece(arranged.rows));
        Ok(Box::new((0..all).step_by(at_once).map(move |first| {
            let some: Vec<Group> = groups[first..].iter().take(at_once).map(|&group| group.clone()).collect();
            let share = some.len() as f64 / all as f64;
            Piece::new(some, share)
        })))
    }

    fn heat(&self, way: Way) -> Result<Vec<u128>> {
        self.heat.spread(way, &self.arranged(way)?.sets.symmetries)
    }

    fn scale(&self) -> Scale {
        self.form.scale
    }

    fn hash(&self, hasher: &mut Hasher) {
        self.usual.spots.iter().for_each(|spot| hasher.update(&[spot.row as u8]));
        for (rows, weight) in self.usual.sets.groups.iter().flat_map(Group::sets) {
            hasher.update(&(rows << 8 | u32::from(weight)).to_le_bytes());
        }
    }
}

struct Worker<'a> {
    plan: &'a SplitPlan,
    simd: crate::simd::Simd,
    stop: &'a Stop,
    /// Its tables are large, so it keeps only those of the way that it last took.
    walk: Option<(Way, Walk<'a>)>,
}

impl Counter for Worker<'_> {
    fn count(&mut self, _: usize, way: Way, piece: &Piece) -> Result<Counted> {
        let (plan, arranged) = (self.plan, self.plan.arranged(way)?);
        self.walk.take_if(|walk| walk.0 != way);
        let (_, walk) = self.walk.get_or_insert_with(|| (way, Walk::new(arranged, plan.form.wants_heat)));
        let groups = piece.start::<Vec<Group>>().iter().flat_map(|group| group.cut(arranged.sets.tail));
        let solutions = groups.map(|group| walk.count(&group, self.simd, self.stop)).sum::<Result<u128>>()?;
        plan.heat.add(way, walk.take_heat());
        Ok(Counted::of_solutions(solutions))
    }

    fn time(&mut self, unit: usize, rng: &mut Rng) -> Result<Probe> {
        let groups = self.plan.groups(&self.plan.usual, unit);
        let (all, piece) = (groups.len() as f64, Piece::new(Vec::from_iter(rng.choice(groups).cloned()), 1.0));
        Ok(Probe::alive(all * Stopwatch::start().time(|| self.count(unit, Way::Usual, &piece))?))
    }

    fn bytes(&self) -> usize {
        self.plan.usual.thread_bytes()
    }
}
