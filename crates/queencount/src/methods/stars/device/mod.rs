//! Making a device ready: compiling the kernels, picking their shape, and checking them against the processor.
//!
//! `docs/devices.md` follows a job through the `kernels/`. `layouts` has what they share with the host, `tables` fills that
//! in, `lots` launches the passes, and `card` does the rest of a job.

mod card;
mod check;
mod layouts;
mod lots;
mod tables;

use std::sync::{Arc, Mutex, PoisonError};

use card::Card;
use lots::{Pace, Shape};

use super::colour::Slab;
use super::engine::Engine;
use super::tuning::device::{ITEMS, MOST_ITEMS, TRIAL_SECONDS};
use crate::base::error::{Error, Result};
use crate::methods::colours::lines::Role;
use crate::methods::plan::Way;
use crate::methods::stars::plan::{Class, Job, StarsPlan};
use crate::opencl::{Device, Program};
use crate::run::Stop;

/// The local memory that a work-group needs.
const LEAST_LOCAL_BYTES: usize = 32 << 10;

/// A device that has passed its checks for a board, given as its free squares.
#[derive(Clone)]
struct Approval {
    board: Vec<u64>,
    program: Arc<Program>,
    pace: Pace,
}

/// The latest for each device. A Dask worker starts a count for every task, and need not prove itself each time.
static APPROVALS: Mutex<Vec<Approval>> = Mutex::new(Vec::new());

pub(super) fn approved<'a>(
    device: &Device,
    plan: &'a StarsPlan,
    stop: &'a Stop,
    processor: impl FnOnce() -> Result<Box<dyn Engine + 'a>>,
) -> Result<Card<'a>> {
    let approvals = || APPROVALS.lock().unwrap_or_else(PoisonError::into_inner);
    let board: Vec<u64> = (0..plan.n()).map(|row| plan.board.mask(row)).collect();
    let known = approvals().iter().find(|approval| approval.program.device.number == device.number).cloned();
    let program = match known {
        Some(Approval { board: its_board, program, pace }) if its_board == board => {
            return Card::new(program, pace, stop);
        }
        Some(approval) => approval.program,
        None => Arc::new(compile(device)?),
    };
    let mut card = Card::new(Arc::clone(&program), Pace::untried(Shape::of(16)), stop)?;
    if let Some(class) = typical_class(plan) {
        let mut processor = processor()?;
        let (slab, covers) = (shared_slab(plan, class, [&card, &*processor]), plan.covers(class));
        let job = covers.jobs(class, class.units.start).next().expect("every unit has a job");
        pick_shape(&mut card, &slab, job)?;
        compare(&mut card, &mut *processor, &slab, job)?;
    }
    let mut approvals = approvals();
    approvals.retain(|approval| approval.program.device.number != device.number);
    approvals.push(Approval { board, program, pace: card.lots.pace });
    Ok(card)
}

fn compile(device: &Device) -> Result<Program> {
    match device.local_bytes() {
        LEAST_LOCAL_BYTES.. => Program::build(device, &layouts::source()),
        bytes => Err(Error::Limit(format!("{} has {bytes} bytes of local memory, and stars need 32 KiB", device.name))),
    }
}

fn typical_class(plan: &StarsPlan) -> Option<&Class> {
    plan.classes().iter().max_by_key(|class| class.units.len())
}

/// As much of the class as both engines have memory for.
fn shared_slab<'a>(plan: &'a StarsPlan, class: &'a Class, engines: [&dyn Engine; 2]) -> Slab<'a> {
    let most = engines.map(|engine| engine.co_at_once(plan.list(class, Role::Ce).len()));
    Slab::new(plan, class, &class.sets[..class.sets.len().min(most[0]).min(most[1])], Way::Usual)
}

/// The most work-items that a shape may have.
fn most_items(card: &Card) -> Result<usize> {
    match card.session.most_items("find")?.min(card.session.most_items("extend")?) / 16 * 16 {
        0 => Err(card.session.program.device.failed("its work-groups have fewer than 16 work-items")),
        most => Ok(most.min(MOST_ITEMS)),
    }
}

/// Times each shape on the same passes of the job, and takes the best for each kernel.
fn pick_shape(card: &mut Card, slab: &Slab, job: Job) -> Result<()> {
    let (most, colour) = (most_items(card)?, usize::from(2 * slab.class.black < slab.plan.n()));
    let shapes = ITEMS.map(|items| Shape::of(items.min(most)));
    let passes = slab.colours[colour].passes(job);
    card.prepare(slab, job)?;
    let mut time = |shape: Shape, len: usize| {
        (card.lots.pace.shape, card.lots.spent) = (shape, [0.0; 2]);
        card.count(slab, job, colour, &passes[..len]).map(|()| card.lots.spent)
    };
    // A shape's first launch may compile it, and so is not timed.
    shapes.iter().try_for_each(|&shape| time(shape, 1).map(drop))?;
    let mut len = 1;
    while len < passes.len() && time(shapes[0], len)?.iter().sum::<f64>() < TRIAL_SECONDS {
        len = passes.len().min(2 * len);
    }
    let times = shapes.iter().map(|&shape| Ok((time(shape, len)?, shape))).collect::<Result<Vec<_>>>()?;
    let best = |kernel: usize| {
        times.iter().min_by(|a, b| a.0[kernel].total_cmp(&b.0[kernel])).map_or(shapes[0], |best| best.1)
    };
    card.lots.pace.shape = Shape { extend_items: best(1).extend_items, ..best(0) };
    Ok(())
}

/// The device must give every count of the job, and their product, as the processor does.
fn compare(card: &mut Card, processor: &mut dyn Engine, slab: &Slab, job: Job) -> Result<()> {
    let values = [<dyn Engine>::value(card, slab, job)?, processor.value(slab, job)?];
    same_counts(card, processor, slab, job)?;
    if values[0] == values[1] { Ok(()) } else { Err(differs(card, "product")) }
}

fn same_counts(card: &Card, processor: &dyn Engine, slab: &Slab, job: Job) -> Result<()> {
    for colour in (0..2).filter(|&colour| !slab.colours[colour].is_too_small()) {
        if card.counts(slab, job, colour)? != processor.counts(slab, job, colour)? {
            return Err(differs(card, "cells"));
        }
    }
    Ok(())
}

fn differs(card: &Card, what: &str) -> Error {
    let (name, Shape { find_items, extend_items }) = (&card.session.program.device.name, card.lots.pace.shape);
    Error::SelfCheck(format!(
        "{name} does not reproduce the processor's {what} (work-groups of {find_items} and {extend_items})"
    ))
}

#[cfg(test)]
mod tests;
