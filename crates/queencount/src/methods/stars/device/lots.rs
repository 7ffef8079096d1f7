//! Counts stints, a *lot* at a time: as many as the device has room for, and can do in a short launch.
//!
//! How many starts and pages a lot needs is known only afterwards. But no count changes until its pages are extended, so
//! a lot that runs out of room is simply tried again, with more room or fewer q.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::layouts::{Claims, Ledger, List, MOST_BINS, MOST_QUEENS, Node, Page, SQUARE_CHUNKS, Star, Stint};
use super::resident::Resident;
use crate::base::error::Result;
use crate::methods::stars::tuning::device::{
    FIND_BYTES, FIRST_LOT_Q, FIRST_ROOM, LAUNCH_SECONDS, LOAD_DECAY, MEMORY_SHARES, MOST_ROOM, PAGE, SETTLE_ITEMS,
    WANTED_LOAD,
};
use crate::opencl::Argument::{Array as In, Local, Number};
use crate::opencl::{Array, Session};
use crate::run::Stop;
use crate::run::Stopwatch;

/// The bytes of a start, and of a page's pairs.
const BYTES: [usize; 2] = [size_of::<Node>(), PAGE * size_of::<[u32; 2]>()];

// `extend.cl` indexes the pages' masks in 32 bits.
const _: () = assert!(2 * PAGE as u64 * (MOST_ROOM[1] / BYTES[1] as u64) <= 1 << 31);
// A start can have a child on each of the core's rows, so the claims can be that many times the room.
const _: () = assert!(MOST_ROOM[0] / BYTES[0] as u64 * (MOST_QUEENS as u64 + 1) < 1 << 32);

/// How the two kernels that take the time are run. The work-items in a group are a multiple of 16.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub find_items: usize,
    pub extend_items: usize,
}

impl Shape {
    pub const fn of(items: usize) -> Self {
        Self { find_items: items, extend_items: items }
    }
}

/// What a trial of the device finds, and each count refines.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub shape: Shape,
    /// By the rows of the core: the share of a lot that one q takes, of its time or of its room.
    loads: [f64; MOST_QUEENS],
}

impl Pace {
    pub fn untried(shape: Shape) -> Self {
        Self { shape, loads: [1.0 / FIRST_LOT_Q; _] }
    }
}

/// The arrays that a colour's lots read, and the one that they add to.
pub(super) struct Operands<'a> {
    pub resident: &'a Resident,
    pub q: &'a Array,
    pub counts: &'a Array,
}

pub(super) struct Lots {
    pub pace: Pace,
    /// The seconds spent so far in finding, and in extending.
    pub spent: [f64; 2],
    /// The starts and the pages that it has room for, and the most that it may ask for.
    room: [usize; 2],
    pub most: [usize; 2],
    arrays: Arrays,
    /// Of the stars that it holds: the most rows that one adds to its core, and the bytes of each one's advances.
    most_added: u32,
    advances_bytes: usize,
}

#[derive(Default)]
struct Arrays {
    stars: Array,
    advances: Array,
    stints: Array,
    lists: Array,
    claims: Array,
    starts: Array,
    pages: Array,
    pairs: Array,
}

impl Lots {
    pub fn new(session: &Session, pace: Pace) -> Self {
        let most = [0, 1].map(|i| (session.share(MEMORY_SHARES[i]) as u64).min(MOST_ROOM[i]) as usize / BYTES[i]);
        Self { pace, spent: [0.0; 2], room: [0; 2], most, arrays: Arrays::default(), most_added: 0, advances_bytes: 0 }
    }

    /// Takes one colour's star of each job, with its advances.
    pub fn load(&mut self, session: &Session, stars: impl Iterator<Item = (Star, Vec<u16>)>) -> Result<()> {
        let (stars, advances): (Vec<Star>, Vec<Vec<u16>>) = stars.unzip();
        self.most_added = stars.iter().fold(0, |most, star| most.max(star.added));
        self.advances_bytes = size_of_val(&advances[0][..]);
        session.write(&mut self.arrays.stars, &stars)?;
        session.write(&mut self.arrays.advances, &advances.concat())
    }

    /// Adds the stints' placements to the counts.
    pub fn count(&mut self, session: &Session, operands: &Operands, stints: Vec<Stint>, stop: &Stop) -> Result<()> {
        let (mut left, core) = (VecDeque::from(stints), operands.resident.common.core as usize);
        while !left.is_empty() {
            stop.check()?;
            let lot = take_lot(&mut left, (WANTED_LOAD / self.pace.loads[core]).max(1.0) as usize);
            let q: usize = lot.iter().map(|stint| stint.len as usize).sum();
            self.grow(session, [q, 1])?;
            let mut claims = [q, 0];
            let finding = Stopwatch::start_by_wall().time(|| {
                claims = if q <= self.room[0] { self.find(session, operands, &lot, q)? } else { claims };
                Ok(())
            })?;
            let mut load = (0..2).map(|i| claims[i] as f64 / self.most[i] as f64).fold(0.0, f64::max);
            if (0..2).all(|i| claims[i] <= self.room[i]) {
                let extending = Stopwatch::start_by_wall().time(|| self.extend(session, operands, &lot, claims[1]))?;
                self.spent = [self.spent[0] + finding, self.spent[1] + extending];
                load = load.max(finding.max(extending) / LAUNCH_SECONDS);
            } else if load > 1.0 && q == 1 {
                return Err(session.out_of_memory());
            } else {
                // The kernels stopped early, so the true need is greater than the claims.
                self.grow(session, claims)?;
                load *= 2.0;
                lot.into_iter().rev().for_each(|stint| left.push_front(stint));
            }
            self.pace.loads[core] = (load / q as f64).max(LOAD_DECAY * self.pace.loads[core]);
        }
        Ok(())
    }

    /// Where the room is less than is `needed`, it makes twice that, if it may.
    fn grow(&mut self, session: &Session, needed: [usize; 2]) -> Result<()> {
        let Arrays { starts, pages, pairs, .. } = &mut self.arrays;
        for (i, array) in [starts, pairs].into_iter().enumerate() {
            if self.room[i] < needed[i].min(self.most[i]) {
                self.room[i] = (2 * needed[i]).max(FIRST_ROOM / BYTES[i]).min(self.most[i]);
                session.reserve(array, self.room[i] * BYTES[i])?;
                session.reserve(pages, self.room[1] * size_of::<Page>())?;
            }
        }
        Ok(())
    }

    /// Returns the starts and the pages that the lot claimed.
    fn find(&mut self, session: &Session, operands: &Operands, lot: &[Stint], q: usize) -> Result<[usize; 2]> {
        let Arrays { stars, advances, stints, lists, claims, starts, pages, pairs, .. } = &mut self.arrays;
        let (Resident { common: sizes, common_array: common, .. }, [start_room, page_room]) =
            (operands.resident, self.room.map(Number));
        let [settled, core, tasks] = [sizes.settled, sizes.core, sizes.task_count].map(|size| size as usize);
        session.write(stints, lot)?;
        session.write(claims, &[Claims { starts: q as u32, pages: 0 }])?;
        session.reserve(lists, (lot.len() << settled) * size_of::<List>())?;

        let items = session.most_items("begin")?.min(session.most_items("settle")?).min(SETTLE_ITEMS);
        session.run("begin", [lot.len(), items], &[common, stars, stints, operands.q, starts, lists].map(In))?;
        for index in (0..settled).rev() {
            let arguments =
                [In(common), In(stars), In(stints), In(starts), In(lists), In(claims), start_room, Number(index)];
            session.run("settle", [lot.len() << (settled - 1 - index), items], &arguments)?;
        }

        let table_bytes = self.advances_bytes;
        let (space, most_items) = space_to_find(session.program.device.local_bytes(), table_bytes, core);
        let items = self.pace.shape.find_items.min(most_items);
        let inputs = [In(common), In(stints), Number(lot.len()), In(lists), In(starts), In(advances)];
        let outputs = [In(claims), page_room, In(pages), In(pairs), Number(space)];
        let rest = [space * size_of::<Node>(), table_bytes, size_of::<Ledger>()].map(Local);
        session.run("find", [lot.len() * tasks, items], &[&inputs[..], &outputs, &rest].concat())?;
        let claims = session.read::<Claims>(claims, 0..1)?[0];
        Ok([claims.starts, claims.pages].map(|claim| claim as usize))
    }

    fn extend(&self, session: &Session, operands: &Operands, lot: &[Stint], page_count: usize) -> Result<()> {
        let (Arrays { stars, pages, pairs, .. }, Resident { common, sets, bins, choices, .. }) =
            (&self.arrays, operands.resident);
        let later_frames = lot.iter().fold(0, |most, stint| most.max(stint.later_frames));
        let squares = (common.open + common.settled + later_frames - common.core) * self.most_added;
        let safe = Local(squares as usize * SQUARE_CHUNKS * size_of::<[u32; 4]>());
        let arguments = [In(stars), In(pages), In(pairs), In(sets), In(bins), In(choices), In(operands.counts), safe];
        session.run("extend", [page_count, self.pace.shape.extend_items], &arguments)?;
        session.finish()
    }
}

/// Returns how many nodes fit in a work-group's local memory, and the most work-items that it can have. Their stacks
/// must leave each tray room for four pairs, which is the size of two nodes.
pub(super) fn space_to_find(local_bytes: usize, table_bytes: usize, core: usize) -> (usize, usize) {
    // The kernel declares a few counters, and a driver may keep a little.
    let space = (local_bytes.min(FIND_BYTES) - table_bytes - size_of::<Ledger>() - 256) / size_of::<Node>();
    (space, (space - 2 * MOST_BINS) / core.saturating_sub(1).max(1) / 16 * 16)
}

/// Takes stints with at most `most` q, and about as many as each later lot will have. It splits one only if it must.
fn take_lot(left: &mut VecDeque<Stint>, most: usize) -> Vec<Stint> {
    let all: usize = left.iter().map(|stint| stint.len as usize).sum();
    let (fair, mut lot, mut q) = (all.div_ceil(all.div_ceil(most)), Vec::new(), 0);
    while let Some(stint) = left.pop_front_if(|stint| q == 0 || q < fair && q + stint.len as usize <= most) {
        let len = if stint.len as usize > most { fair as u32 } else { stint.len };
        if len < stint.len {
            left.push_front(Stint { first_q: stint.first_q + len, len: stint.len - len, ..stint });
        }
        lot.push(Stint { len, first_start: q as u32, ..stint });
        q += len as usize;
    }
    // The longest go first, so that a launch ends evenly.
    lot.sort_by_key(|stint| Reverse(stint.len));
    lot
}
