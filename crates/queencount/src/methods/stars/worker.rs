//! One thread's state, and the steps of a unit that do not depend on its engine.

use std::rc::Rc;

use fastrand::Rng;

use super::colour::{Cell, Slab};
use super::engine::Engine;
use crate::base::error::Result;
use crate::methods::colours::lines::Role;
use crate::methods::colours::spot_check;
use crate::methods::plan::Way;
use crate::methods::stars::plan::{Class, Covers, Job, Star, StarsPlan};
use crate::run::Stop;

pub(super) struct Worker<'a> {
    pub plan: &'a StarsPlan,
    pub engine: Box<dyn Engine + 'a>,
    stop: &'a Stop,
    /// The last that were made. A class's units come one after another, so the next unit mostly needs the same.
    covers: Option<(&'a Class, Rc<Covers>)>,
    slab: Option<Rc<Slab<'a>>>,
}

/// Jobs that an engine holds at once, or the twins of the batch before.
pub(super) struct Batch<'j> {
    /// Their places in the unit's list.
    pub numbers: Vec<usize>,
    pub jobs: Vec<Job<'j>>,
    pub are_twins: bool,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a StarsPlan, engine: Box<dyn Engine + 'a>, stop: &'a Stop) -> Self {
        Self { plan, engine, stop, covers: None, slab: None }
    }

    pub fn covers(&mut self, class: &'a Class) -> Rc<Covers> {
        self.covers.take_if(|(kept, _)| !std::ptr::eq(*kept, class));
        Rc::clone(&self.covers.get_or_insert_with(|| (class, Rc::new(self.plan.covers(class)))).1)
    }

    /// The class's Co, as many at a time as fit in a slab.
    pub fn chunks(&self, class: &'a Class) -> Vec<&'a [u16]> {
        class.sets.chunks(self.engine.co_at_once(self.plan.list(class, Role::Ce).len())).collect()
    }

    /// Takes one of the class's [`chunks`](Self::chunks).
    pub fn slab(&mut self, class: &'a Class, co: &'a [u16], way: Way) -> Rc<Slab<'a>> {
        self.slab.take_if(|kept| !std::ptr::eq(kept.co, co) || kept.way != way);
        Rc::clone(self.slab.get_or_insert_with(|| Rc::new(Slab::new(self.plan, class, co, way))))
    }

    /// Takes a list from [`StarsPlan::with_twins`]. A twin has the same place in its batch as its job had.
    pub fn batches<'j>(&self, slab: &Slab, list: &'j [([Star; 2], bool)]) -> Vec<Batch<'j>> {
        let is_twin = |number: usize| list.get(number).is_some_and(|&(_, is_twin)| is_twin);
        let mut jobs: Vec<usize> = (0..list.len()).filter(|&number| !is_twin(number)).collect();
        jobs.sort_by_key(|&number| !is_twin(number + 1));
        let batch = |numbers: Vec<usize>, are_twins| Batch {
            jobs: numbers.iter().map(|&number| list[number].0.each_ref()).collect(),
            numbers,
            are_twins,
        };
        let both = |jobs: &[usize]| {
            let twins = jobs.iter().map(|number| number + 1).filter(|&number| is_twin(number));
            [batch(jobs.to_vec(), false), batch(twins.collect(), true)]
        };
        jobs.chunks(self.engine.jobs_at_once(slab)).flat_map(both).filter(|batch| !batch.jobs.is_empty()).collect()
    }

    pub fn values(&mut self, slab: &Slab, batch: &Batch) -> Result<Vec<u128>> {
        if batch.are_twins { self.engine.twin_values(slab, &batch.jobs) } else { self.engine.values(slab, &batch.jobs) }
    }

    /// Compares a random cell of each colour, from a job of the batch that was just counted, with backtracking.
    pub fn spot_check(&self, slab: &Slab, batch: &[Job], job: usize, rng: &mut Rng) -> Result<()> {
        for (index, colour) in slab.colours.iter().enumerate() {
            let sets = batch[job].map(|star| rng.usize(..star.sets.len()));
            let cell = Cell { job, sets, even: rng.usize(..colour.even.len()), odd: rng.usize(..slab.co.len()) };
            spot_check(self.engine.get(slab, batch, index, cell)?, colour.recount(batch, cell, self.stop)?)?;
        }
        Ok(())
    }
}
