//! One thread's state, and the steps of a unit that do not depend on its engine.

use fastrand::Rng;

use super::colour::{Cell, Slab};
use super::engine::Engine;
use crate::base::error::Result;
use crate::methods::colours::lines::Role;
use crate::methods::colours::spot_check;
use crate::methods::stars::plan::{Class, Job, StarsPlan};
use crate::run::Stop;

pub(super) struct Worker<'a> {
    pub plan: &'a StarsPlan,
    pub engine: Box<dyn Engine + 'a>,
    pub stop: &'a Stop,
}

impl<'a> Worker<'a> {
    /// The class's Co, as many at a time as fit in a slab.
    pub fn chunks(&self, class: &'a Class) -> Vec<&'a [u16]> {
        class.sets.chunks(self.engine.co_at_once(self.plan.list(class, Role::Ce).len())).collect()
    }

    /// Compares a random cell of each colour, from the passes that were just made, with backtracking.
    pub fn spot_check(&self, slab: &Slab, job: Job, rng: &mut Rng) -> Result<()> {
        for (index, colour) in slab.colours.iter().enumerate() {
            let sets = job.map(|star| rng.usize(..star.sets.len()));
            let cell = Cell { sets, even: rng.usize(..colour.even.len()), odd: rng.usize(..slab.co.len()) };
            spot_check(self.engine.get(slab, job, index, cell)?, colour.recount(job, cell, self.stop)?)?;
        }
        Ok(())
    }
}
