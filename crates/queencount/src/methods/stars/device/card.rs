//! Stars on an OpenCL device. The host only describes each job; the kernels do the rest.

use std::ops::Range;
use std::sync::Arc;

use super::layouts::{Group, Stretch};
use super::lots::{Lots, Operands, Pace};
use super::tables::{self, StarTables};
use crate::base::error::Result;
use crate::methods::plan::Way;
use crate::methods::stars::colour::{Cell, Colour, Slab, sets};
use crate::methods::stars::engine::Engine;
use crate::methods::stars::plan::{Job, STAR_SETS};
use crate::methods::stars::tuning::device::{COUNTS_SHARE, MOST_ITEMS, MOST_Q, Q_ITEMS};
use crate::opencl::Argument::{self, Number};
use crate::opencl::{Array, Program, Session};
use crate::run::Stop;

const Q_BYTES: usize = size_of::<[u32; 2]>();

/// The choices of columns that one work-group multiplies. With counts below 2^21 its sum stays below 2^63.
const STRETCH: usize = 256;

const PLACE_BYTES: usize = STAR_SETS * size_of::<u32>();

pub(in crate::methods::stars) struct Card<'a> {
    pub(super) session: Session,
    pub(super) lots: Lots,
    /// The slab whose tables are on the device: its class's first unit, its Co, and its way.
    loaded: Option<(usize, Vec<u16>, Way)>,
    sets: [Array; 2],
    links: Array,
    counts: [Array; 2],
    q: Array,
    /// Small tables, for one launch or a few.
    tables: [Array; 3],
    stop: &'a Stop,
}

impl<'a> Card<'a> {
    pub(super) fn new(program: Arc<Program>, pace: Pace, stop: &'a Stop) -> Result<Self> {
        let (session, (sets, links, counts, q, tables)) = (Session::new(program)?, Default::default());
        Ok(Self { lots: Lots::new(&session, pace), session, loaded: None, sets, links, counts, q, tables, stop })
    }

    /// Makes the groups of q of the passes, as many at a time as fit, and counts their stints.
    fn count_passes(&mut self, colour: &Colour, job: Job, index: usize, passes: &[(usize, usize)]) -> Result<()> {
        let mut groups: Vec<Group> = passes.iter().map(|&pass| tables::group(colour, job, pass)).collect();
        self.make_q(&groups, true)?;
        let tables = &StarTables::new(colour, job);
        let sizes = self.session.read::<u32>(&self.tables[1], 0..groups.len())?;
        let sizes: Vec<usize> = sizes.into_iter().map(|size| size as usize).collect();
        let (most, mut first) = (MOST_Q.min(self.session.program.device.array_bytes() / Q_BYTES), 0);
        while first < groups.len() {
            let (mut end, mut len, mut stints) = (first, 0, Vec::new());
            while end < groups.len() && (end == first || len + sizes[end] <= most) {
                stints.extend(tables::stints(colour, passes[end], len..len + sizes[end]));
                (groups[end].first_q, len, end) = (len as u32, len + sizes[end], end + 1);
            }
            self.session.reserve(&mut self.q, len.next_power_of_two().min(most).max(len) * Q_BYTES)?;
            self.make_q(&groups[first..end], false)?;
            let operands = Operands { tables, q: &self.q, sets: &self.sets[index], counts: &self.counts[index] };
            self.lots.count(&self.session, &operands, stints, self.stop)?;
            first = end;
        }
        Ok(())
    }

    /// Leaves the groups' sizes in the second table.
    fn make_q(&mut self, groups: &[Group], is_measuring: bool) -> Result<()> {
        self.stop.check()?;
        let [table, sizes, _] = &mut self.tables;
        self.session.write(table, groups)?;
        clear(&self.session, sizes, groups.len())?;
        self.session.reserve(&mut self.q, Q_BYTES)?;
        let (queens, items) = (groups[0].queens, self.session.most_items("make_q")?.min(Q_ITEMS));
        let each = queens.pow(queens.min(3)) as usize;
        let numbers = [groups.len(), each, is_measuring.into()].map(Number);
        let arguments = [&[Argument::Array(table)], &numbers[..], &[sizes, &self.q].map(Argument::Array)].concat();
        self.session.run("make_q", [(groups.len() * each).div_ceil(items), items], &arguments)
    }

    fn count_plainly(&mut self, colour: &Colour, job: Job, index: usize) -> Result<()> {
        let mut counts = vec![0u32; STAR_SETS * colour.len(job)];
        for cell in colour.cells(job) {
            counts[colour.index(cell)] = colour.recount(job, cell, self.stop)? as u32;
        }
        self.session.write(&mut self.counts[index], &counts)
    }
}

/// Makes the array hold `len` zeros of 32 bits.
fn clear(session: &Session, array: &mut Array, len: usize) -> Result<()> {
    session.reserve(array, len * size_of::<u32>())?;
    clear_first(session, array, len)
}

fn clear_first(session: &Session, array: &Array, len: usize) -> Result<()> {
    let items = session.most_items("clear")?.min(MOST_ITEMS);
    session.run("clear", [len.div_ceil(items), items], &[Argument::Array(array), Number(len)])
}

impl Engine for Card<'_> {
    fn is_device(&self) -> bool {
        true
    }

    fn co_at_once(&self, ce: usize) -> usize {
        let device = &self.session.program.device;
        (device.array_bytes().min((device.memory_bytes / COUNTS_SHARE) as usize) / (STAR_SETS * ce * PLACE_BYTES))
            .max(1)
    }

    fn prepare(&mut self, slab: &Slab, job: Job) -> Result<()> {
        let key = Some((slab.class.units.start, slab.co.to_vec(), slab.way));
        if self.loaded != key {
            self.loaded = None;
            for (array, colour) in self.sets.iter_mut().zip(&slab.colours) {
                self.session.write(array, &tables::sets(colour))?;
            }
            self.session.write(&mut self.links, &tables::links(slab))?;
            self.loaded = key;
        }
        let mut colours = self.counts.iter_mut().zip(&slab.colours);
        colours.try_for_each(|(counts, colour)| clear(&self.session, counts, colour.len(job) * STAR_SETS))
    }

    fn reset(&mut self, colour: usize, places: usize) -> Result<()> {
        clear_first(&self.session, &self.counts[colour], places * STAR_SETS)
    }

    fn count(&mut self, slab: &Slab, job: Job, colour: usize, passes: &[(usize, usize)]) -> Result<()> {
        match slab.colours[colour].is_too_small() {
            true => self.count_plainly(&slab.colours[colour], job, colour),
            false => self.count_passes(&slab.colours[colour], job, colour, passes),
        }
    }

    fn multiply(&mut self, slab: &Slab, job: Job, odds: Range<usize>) -> Result<u128> {
        let (mut weights, mut stretches, mut images) = ([[[0; STAR_SETS]; STAR_SETS]; 2], Vec::new(), Vec::new());
        for (ties, evens) in slab.evens().into_iter().enumerate() {
            sets(job).for_each(|sets| weights[ties][sets[1]][sets[0]] = slab.weight(job, sets, ties == 1));
            for (odd, start) in
                odds.clone().flat_map(|odd| evens.clone().step_by(STRETCH).map(move |start| (odd, start)))
            {
                let offset = odd * slab.colours[0].even.len();
                let [start, end] = [start, evens.end.min(start + STRETCH)].map(|even| (offset + even) as u32);
                stretches.push(Stretch { start, end, ce_ties: ties as u32 });
                images.push(u128::from(slab.co_images(odd)));
            }
        }
        let [stretch_table, weight_table, values] = &mut self.tables;
        self.session.write(stretch_table, &stretches)?;
        self.session.write(weight_table, &weights)?;
        self.session.reserve(values, stretches.len() * size_of::<u64>())?;
        let colours = [0, 1].map(|i| [Argument::Array(&self.counts[i]), Number(slab.colours[i].windows.len())]);
        let tables = [stretch_table, &self.links, weight_table].map(Argument::Array);
        let arguments = [&tables, colours.as_flattened(), &[Argument::Array(values)]].concat();
        let items = self.session.most_items("multiply_colours")?.min(MOST_ITEMS);
        self.session.run("multiply_colours", [stretches.len(), items], &arguments)?;
        let values = self.session.read::<u64>(values, 0..stretches.len())?;
        Ok(values.into_iter().zip(images).map(|(value, images)| u128::from(value) * images).sum())
    }

    fn get(&self, slab: &Slab, _: Job, colour: usize, cell: Cell) -> Result<u64> {
        let index = slab.colours[colour].index(cell);
        Ok(self.session.read::<u32>(&self.counts[colour], index..index + 1)?[0].into())
    }

    fn counts(&self, slab: &Slab, job: Job, colour: usize) -> Result<Vec<u16>> {
        let counts = self.session.read::<u32>(&self.counts[colour], 0..STAR_SETS * slab.colours[colour].len(job))?;
        Ok(counts.into_iter().map(|count| u16::try_from(count).unwrap_or(u16::MAX)).collect())
    }

    fn bytes(&self) -> usize {
        self.counts.iter().chain([&self.q, &self.links]).map(|array| array.bytes).sum::<usize>() + self.lots.bytes()
    }
}
