//! Stars on an OpenCL device. The host only describes each batch of jobs; the kernels do the rest.
//!
//! A launch or a transfer costs the same however little it carries. So each of them serves all the jobs of a batch.

use std::ops::Range;
use std::sync::Arc;

use super::layouts::{Group, Stretch};
use super::lots::{Lots, Operands, Pace};
use super::resident::Resident;
use super::tables;
use crate::base::error::Result;
use crate::methods::plan::Way;
use crate::methods::stars::colour::{Cell, Colour, Pass, Slab, sets};
use crate::methods::stars::engine::Engine;
use crate::methods::stars::plan::{Job, STAR_SETS};
use crate::methods::stars::tuning::device::{
    BATCH_BYTES, BATCH_JOBS, COUNTS_SHARE, MOST_ITEMS, MOST_Q, Q_ITEMS, Q_SHARE,
};
use crate::opencl::Argument::{self, Number};
use crate::opencl::{Array, Program, Session};
use crate::run::Stop;

const Q_BYTES: usize = size_of::<[u32; 2]>();

/// The choices of columns that one work-group multiplies. With counts below 2^21 its sum stays below 2^63.
const STRETCH: usize = 256;

const PLACE_BYTES: usize = STAR_SETS * size_of::<u32>();

/// The most that a pass adds to the tables: its group, and a stint with its lists for each frame.
const PASS_BYTES: usize = 3 << 10;

pub(in crate::methods::stars) struct Card<'a> {
    pub(super) session: Session,
    pub(super) lots: Lots,
    /// The slab whose tables are on the device: its class's first unit, its Co, and its way.
    loaded: Option<(usize, Vec<u16>, Way)>,
    residents: [Resident; 2],
    links: Array,
    counts: [Array; 2],
    q: Array,
    /// Small tables, for one launch or a few.
    tables: [Array; 3],
    stop: &'a Stop,
}

impl<'a> Card<'a> {
    /// Its arrays take at most so many `bytes` in all.
    pub(super) fn new(program: Arc<Program>, bytes: usize, pace: Pace, stop: &'a Stop) -> Result<Self> {
        let (session, (links, counts, q, tables)) = (Session::new(program, bytes)?, Default::default());
        let (lots, residents) = (Lots::new(&session, pace), [Resident::new(), Resident::new()]);
        Ok(Self { lots, session, loaded: None, residents, links, counts, q, tables, stop })
    }

    /// Makes the groups of q of the passes, as many at a time as fit, and counts their stints.
    fn count_passes(&mut self, colour: &Colour, batch: &[Job], index: usize, passes: &[Pass]) -> Result<()> {
        let mut groups = tables::groups(colour, batch, passes);
        self.make_q(&groups, true)?;
        let (items, arrays) =
            (self.session.most_items("clear")?.min(MOST_ITEMS), [&self.tables[0], &self.counts[index]]);
        self.session.run("clear", [groups.len(), items], &arrays.map(Argument::Array))?;
        self.lots.load(&self.session, batch.iter().map(|&job| tables::star(colour, job)))?;
        let sizes = self.session.read::<u32>(&self.tables[1], 0..groups.len())?;
        let sizes: Vec<usize> = sizes.into_iter().map(|size| size as usize).collect();
        let (most, mut first) = (MOST_Q.min(self.session.share(Q_SHARE) / Q_BYTES), 0);
        while first < groups.len() {
            let (mut end, mut len, mut stints) = (first, 0, Vec::new());
            while end < groups.len() && (end == first || len + sizes[end] <= most) {
                stints.extend(tables::stints(colour, passes[end], len..len + sizes[end]));
                (groups[end].first_q, len, end) = (len as u32, len + sizes[end], end + 1);
            }
            self.session.reserve(&mut self.q, len.next_power_of_two().min(most).max(len) * Q_BYTES)?;
            self.make_q(&groups[first..end], false)?;
            let operands = Operands { resident: &self.residents[index], q: &self.q, counts: &self.counts[index] };
            self.lots.count(&self.session, &operands, stints, self.stop)?;
            first = end;
        }
        Ok(())
    }

    /// Leaves the groups in the first table, and their sizes in the second.
    fn make_q(&mut self, groups: &[Group], is_measuring: bool) -> Result<()> {
        self.stop.check()?;
        let [table, sizes, _] = &mut self.tables;
        self.session.write(table, groups)?;
        self.session.write(sizes, &vec![0u32; groups.len()])?;
        self.session.reserve(&mut self.q, Q_BYTES)?;
        let (queens, items) = (groups[0].queens, self.session.most_items("make_q")?.min(Q_ITEMS));
        let each = queens.pow(queens.min(3)) as usize;
        let numbers = [groups.len(), each, is_measuring.into()].map(Number);
        let arguments = [&[Argument::Array(table)], &numbers[..], &[sizes, &self.q].map(Argument::Array)].concat();
        self.session.run("make_q", [(groups.len() * each).div_ceil(items), items], &arguments)
    }

    fn count_plainly(&mut self, colour: &Colour, batch: &[Job], index: usize) -> Result<()> {
        let mut counts = vec![0u32; STAR_SETS * colour.len(batch)];
        for cell in colour.cells(batch) {
            counts[colour.index(cell)] = colour.recount(batch, cell, self.stop)? as u32;
        }
        self.session.write(&mut self.counts[index], &counts)
    }
}

/// By whether Ce ties, then by white's set, then by black's. No weight is above 3 * 4 * 2.
fn weights(slab: &Slab, job: Job) -> [[[u8; STAR_SETS]; STAR_SETS]; 2] {
    [false, true].map(|ce_ties| {
        let mut weights = [[0; STAR_SETS]; STAR_SETS];
        sets(job).for_each(|sets| weights[sets[1]][sets[0]] = slab.weight(job, sets, ce_ties) as u8);
        weights
    })
}

/// Each comes with the images of its Co.
fn stretches(slab: &Slab, odds: Range<usize>) -> (Vec<Stretch>, Vec<u128>) {
    let mut all = (Vec::new(), Vec::new());
    for (ce_ties, evens) in (0..).zip(slab.evens()) {
        for (odd, start) in odds.clone().flat_map(|odd| evens.clone().step_by(STRETCH).map(move |start| (odd, start))) {
            let offset = odd * slab.colours[0].even.len();
            let [start, end] = [start, evens.end.min(start + STRETCH)].map(|even| (offset + even) as u32);
            all.extend([(Stretch { start, end, ce_ties }, u128::from(slab.co_images(odd)))]);
        }
    }
    all
}

impl Engine for Card<'_> {
    fn is_device(&self) -> bool {
        true
    }

    fn co_at_once(&self, ce: usize) -> usize {
        (self.session.share(COUNTS_SHARE) / (STAR_SETS * ce * PLACE_BYTES)).max(1)
    }

    fn jobs_at_once(&self, slab: &Slab) -> usize {
        let bytes = |colour: &Colour| colour.windows.len() * PLACE_BYTES + colour.windows.windows.len() * PASS_BYTES;
        let job_bytes = STAR_SETS * bytes(&slab.colours[0]).max(bytes(&slab.colours[1]));
        (self.session.share(COUNTS_SHARE).min(BATCH_BYTES) / job_bytes).clamp(1, BATCH_JOBS)
    }

    fn prepare(&mut self, slab: &Slab, batch: &[Job]) -> Result<()> {
        let key = Some((slab.class.units.start, slab.co.to_vec(), slab.way));
        if self.loaded != key {
            self.loaded = None;
            for (resident, colour) in self.residents.iter_mut().zip(&slab.colours) {
                if !colour.is_too_small() {
                    resident.load(&self.session, colour)?;
                }
            }
            self.session.write(&mut self.links, &tables::links(slab))?;
            self.loaded = key;
        }
        let mut colours = self.counts.iter_mut().zip(&slab.colours);
        colours.try_for_each(|(counts, colour)| self.session.reserve(counts, colour.len(batch) * PLACE_BYTES))
    }

    fn count(&mut self, slab: &Slab, batch: &[Job], colour: usize, passes: &[Pass]) -> Result<()> {
        match slab.colours[colour].is_too_small() {
            true => self.count_plainly(&slab.colours[colour], batch, colour),
            false => self.count_passes(&slab.colours[colour], batch, colour, passes),
        }
    }

    fn multiply(&mut self, slab: &Slab, batch: &[Job], odds: Range<usize>) -> Result<Vec<u128>> {
        let ((stretches, images), [stretch_table, weight_table, values]) = (stretches(slab, odds), &mut self.tables);
        let len = batch.len() * stretches.len();
        self.session.write(stretch_table, &stretches)?;
        self.session.write(weight_table, &Vec::from_iter(batch.iter().map(|&job| weights(slab, job))))?;
        self.session.reserve(values, len * size_of::<u64>())?;
        let colours = [0, 1].map(|i| [Argument::Array(&self.counts[i]), Number(slab.colours[i].windows.len())]);
        let [stretch_table, links, weight_table] = [stretch_table, &self.links, weight_table].map(Argument::Array);
        let tables = [stretch_table, Number(stretches.len()), links, weight_table];
        let arguments = [&tables, colours.as_flattened(), &[Argument::Array(values)]].concat();
        let items = self.session.most_items("multiply_colours")?.min(MOST_ITEMS);
        self.session.run("multiply_colours", [len, items], &arguments)?;
        let sum = |values: &[u64]| values.iter().zip(&images).map(|(&value, images)| u128::from(value) * images).sum();
        Ok(self.session.read::<u64>(values, 0..len)?.chunks(stretches.len()).map(sum).collect())
    }

    fn get(&self, slab: &Slab, _: &[Job], colour: usize, cell: Cell) -> Result<u64> {
        let index = slab.colours[colour].index(cell);
        Ok(self.session.read::<u32>(&self.counts[colour], index..index + 1)?[0].into())
    }

    fn counts(&self, colour: usize, places: Range<usize>) -> Result<Vec<u16>> {
        let counts =
            self.session.read::<u32>(&self.counts[colour], STAR_SETS * places.start..STAR_SETS * places.end)?;
        Ok(counts.into_iter().map(|count| u16::try_from(count).unwrap_or(u16::MAX)).collect())
    }

    fn bytes(&self) -> usize {
        self.session.bytes()
    }
}
