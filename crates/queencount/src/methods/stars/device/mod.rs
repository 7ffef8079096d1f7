//! Making a device ready: compiling the kernels, picking their shape, and checking them against the processor.
//!
//! `kernels/README.md` follows a job through the kernels. `layouts` has what they share with the host, `tables` fills that
//! in, `resident` holds what lasts for a slab, `lots` launches the passes, and `card` does the rest of a batch.
//! `fitness` picks the cards.
//!
//! A card has one queue, since a second gains 2% on an H100 at N=30, and nothing at N=22.

mod card;
mod check;
mod fitness;
mod layouts;
mod lots;
mod resident;
mod tables;

use std::sync::{Arc, Mutex, PoisonError};

use card::Card;
use lots::{Pace, Shape};

use super::Setup;
use super::colour::{Pass, Slab};
use super::engine::Engine;
use super::tuning::device::{ITEMS, MOST_ITEMS, TRIAL_SECONDS};
use crate::base::error::{Error, Result};
use crate::methods::colours::lines::Role;
use crate::methods::plan::Way;
use crate::methods::stars::plan::{Class, Job, StarsPlan};
use crate::opencl::{Device, Program};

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
    Setup { plan, bytes, stop }: Setup<'a>,
    processor: impl FnOnce() -> Result<Box<dyn Engine + 'a>>,
) -> Result<Card<'a>> {
    let approvals = || APPROVALS.lock().unwrap_or_else(PoisonError::into_inner);
    let board: Vec<u64> = (0..plan.n()).map(|row| plan.board.mask(row)).collect();
    let known = approvals().iter().find(|approval| approval.program.device.number == device.number).cloned();
    let program = match known {
        Some(Approval { board: its_board, program, pace }) if its_board == board => {
            return Card::new(program, bytes, pace, stop);
        }
        Some(approval) => approval.program,
        None => Arc::new(compile(device)?),
    };
    let mut card = Card::new(Arc::clone(&program), bytes, Pace::untried(Shape::of(16)), stop)?;
    if let Some(class) = typical_class(plan) {
        let mut processor = processor()?;
        let (slab, covers) = (shared_slab(plan, class, [&card, &*processor]), plan.covers(class));
        let batch: Vec<Job> = covers.jobs(class, class.units.start).take(card.jobs_at_once(&slab)).collect();
        pick_shape(&mut card, &slab, &batch)?;
        // The second job has tables and counts that do not begin their arrays, and a third would show nothing new.
        compare(&mut card, &mut *processor, &slab, &batch[..batch.len().min(2)])?;
    }
    let mut approvals = approvals();
    approvals.retain(|approval| approval.program.device.number != device.number);
    approvals.push(Approval { board, program, pace: card.lots.pace });
    Ok(card)
}

fn compile(device: &Device) -> Result<Program> {
    match device.local_bytes() {
        LEAST_LOCAL_BYTES.. => Program::build(device, &layouts::source()),
        bytes => Err(Error::Limit(format!("{device} has {bytes} bytes of local memory, and stars need 32 KiB"))),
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

/// Times each shape on the same passes of the batch, and takes the best for each kernel.
fn pick_shape(card: &mut Card, slab: &Slab, batch: &[Job]) -> Result<()> {
    let (most, colour) = (most_items(card)?, usize::from(2 * slab.class.black < slab.plan.n()));
    let shapes = ITEMS.map(|items| Shape::of(items.min(most)));
    let passes = slab.colours[colour].passes(batch);
    card.prepare(slab, batch)?;
    let mut time = |shape: Shape, len: usize| {
        (card.lots.pace.shape, card.lots.spent) = (shape, [0.0; 2]);
        card.count(slab, batch, colour, &passes[..len]).map(|()| card.lots.spent)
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

/// The device must give every count of the batch's last job, and their product, as the processor does.
fn compare(card: &mut Card, processor: &mut dyn Engine, slab: &Slab, batch: &[Job]) -> Result<()> {
    let job = batch.len() - 1;
    let values = [<dyn Engine>::values(card, slab, batch)?[job], processor.values(slab, &batch[job..])?[0]];
    for (index, colour) in slab.colours.iter().enumerate() {
        let passes = Vec::from_iter(colour.passes(batch).into_iter().filter(|pass| pass.job == job));
        same_counts(card, processor, slab, index, &passes)?;
    }
    if values[0] == values[1] { Ok(()) } else { Err(differs(card, "product")) }
}

/// The passes are of one job, which the processor holds alone.
fn same_counts(card: &Card, processor: &dyn Engine, slab: &Slab, index: usize, passes: &[Pass]) -> Result<()> {
    let colour = &slab.colours[index];
    for &pass in passes.iter().filter(|_| !colour.is_too_small()) {
        if card.counts(index, colour.places(pass))?
            != processor.counts(index, colour.places(Pass { job: 0, ..pass }))?
        {
            return Err(differs(card, "cells"));
        }
    }
    Ok(())
}

fn differs(card: &Card, what: &str) -> Error {
    let (device, Shape { find_items, extend_items }) = (&card.session.program.device, card.lots.pace.shape);
    Error::SelfCheck(format!(
        "{device} does not reproduce the processor's {what} (work-groups of {find_items} and {extend_items})"
    ))
}

#[cfg(test)]
mod tests;
