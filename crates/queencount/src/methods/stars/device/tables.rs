//! A batch of jobs, in the structs that the kernels read.

use std::cmp::Reverse;
use std::ops::Range;

use bytemuck::Zeroable;

use super::layouts::{Common, Group, MOST_QUEENS, ROWS_FROM, Set, Star, Stint};
use crate::base::bits::{low_bits, ones};
use crate::methods::colours::lines::{MAX_LINES, subsets};
use crate::methods::stars::colour::{Colour, Pass, Slab};
use crate::methods::stars::plan::{ADDED_ROWS, Job};
use crate::methods::stars::quarter::Row;
use crate::methods::stars::tuning::device::{OPEN_COLUMNS, STINT_Q};

/// One for each pass.
pub(super) fn groups(colour: &Colour, batch: &[Job], passes: &[Pass]) -> Vec<Group> {
    let mut groups = Vec::with_capacity(passes.len());
    for of_one_set in passes.chunk_by(|a, b| (a.job, a.set) == (b.job, b.set)) {
        let rows = colour.quarters()[1].rows(colour.q_rows(batch[of_one_set[0].job], of_one_set[0].set));
        assert!(rows.len() <= MOST_QUEENS);
        let mut group = Group { queens: rows.len() as u32, ..Group::zeroed() };
        for (i, row) in rows.iter().enumerate() {
            (group.up[i], group.down[i], group.free[i]) = (row.up, row.down, row.free);
        }
        for &pass in of_one_set {
            let (places, columns) = (colour.places(pass), colour.windows.windows[pass.window].odd_columns.into());
            groups.push(Group { first_place: places.start as u32, places: places.len() as u32, columns, ..group });
        }
    }
    groups
}

/// Cuts a pass into stints. `q` is where its group lies in the device's array of q.
pub(super) fn stints(colour: &Colour, pass: Pass, q: Range<usize>) -> impl Iterator<Item = Stint> {
    let (shifts, end) = (colour.windows.windows[pass.window].shifts.clone(), q.end);
    let (frames, first_place, stride) = (shifts.len(), colour.places(pass).start, colour.windows.numbering.stride);
    shifts.enumerate().flat_map(move |(frame, shift)| {
        q.clone().step_by(STINT_Q).map(move |first| Stint {
            first_q: first as u32,
            len: STINT_Q.min(end - first) as u32,
            first_start: 0,
            shift: shift as u32,
            frame: frame as u32,
            later_frames: (frames - 1 - frame) as u32,
            first_place: (first_place + frame * stride) as u32,
            job: pass.job as u32,
        })
    })
}

/// For a colour that is not too small.
pub(super) fn common(colour: &Colour) -> Common {
    let (numbering, core) = (&colour.windows.numbering, colour.even[0].count_ones() as usize - ADDED_ROWS);
    let open = OPEN_COLUMNS.min(numbering.columns - 1);
    let settled = numbering.columns - open;
    // The longest tasks go first, so that a launch ends evenly.
    let mut on_open: Vec<usize> = (core.saturating_sub(settled)..=core.min(open)).collect();
    on_open.sort_by_key(|&queens| (open.abs_diff(2 * queens), Reverse(queens)));
    let tasks: Vec<u16> = on_open.iter().flat_map(|queens| subsets(settled, core - queens)).collect();

    let mut common = Common::zeroed();
    [common.open, common.settled, common.stride, common.core, common.task_count] =
        [open, settled, numbering.stride, core, tasks.len()].map(|size| size as u32);
    common.tasks.iter_mut().zip(tasks).for_each(|(to, settled)| *to = settled.into());
    common
}

/// The colour's star in a job, and its [`advances`].
pub(super) fn star(colour: &Colour, job: Job) -> (Star, Vec<u16>) {
    let (quarter, own) = (colour.quarters()[0], colour.star(job));
    let core = quarter.rows(own.core);
    let added: Vec<usize> = ones(own.sets.iter().fold(0, |all, set| all | set) ^ own.core).collect();
    let (seats, team_bits) = (own.sets.len() as u32, own.sets.len().next_power_of_two().ilog2());
    let mut star = Star { added: added.len() as u32, seats, team_bits, ..Star::zeroed() };

    // On even columns, a row's shift of `up` is its index, from the bottom if the board is upside down.
    for (index, row) in core.iter().enumerate() {
        star.core_rows |= 1 << row.up;
        star.row_bits[row.up as usize] = 2 << (ROWS_FROM + index);
        ones(row.free as u16).for_each(|column| star.unblocked_rows[column] |= 1 << row.up);
    }
    for (index, row) in added.iter().map(|&row| quarter.row(row)).enumerate() {
        (star.added_rows[index], star.unblocked_columns[index]) = (row.up, row.free);
    }
    for (seat, rows) in own.sets.iter().map(|set| set ^ own.core).enumerate() {
        let rows = [rows.trailing_zeros(), rows.ilog2()];
        [star.firsts[seat], star.seconds[seat]] =
            rows.map(|row| added.partition_point(|&less| less < row as usize) as u32);
        star.gaps[seat] = rows[1] - rows[0];
    }
    (star, advances(&core))
}

/// By the rows that a node has left: how it advances to the next. The low `OPEN_COLUMNS` bits have that row's free
/// columns. The five above say how far to rotate `up` to the left, and `down` to the right.
fn advances(core: &[Row]) -> Vec<u16> {
    // A start is on a dummy row, which also follows the core's last. It has no shift, and no free column.
    let rows = [&[Row::default()], core].concat();
    let advance = |left: u32| {
        let mut places = ones(left);
        let [own, next] = [(); 2].map(|()| rows.get(places.next().unwrap_or(0)).unwrap_or(&rows[0]));
        (((own.up + 32 - next.up) % 32) << OPEN_COLUMNS | next.free & low_bits(OPEN_COLUMNS) as u32) as u16
    };
    // `find.cl` marks a used-up start with two row bits, so the table covers those even if the core has no rows.
    (0..=low_bits(rows.len().max(2)) as u32).map(advance).collect()
}

pub(super) fn sets(colour: &Colour) -> Vec<Set> {
    let (numbering, mut by_size) = (&colour.windows.numbering, [0; MAX_LINES + 1]);
    let set = |mask: usize| {
        let number = &mut by_size[mask.count_ones() as usize];
        *number += 1;
        Set { place: numbering.places[mask], completions: numbering.completions[mask], number: *number - 1 }
    };
    (0..numbering.places.len()).map(set).collect()
}

/// By Co and then Ce: the places in black and in white.
pub(super) fn links(slab: &Slab) -> Vec<[u32; 2]> {
    let link =
        |even: usize, odd| slab.colours.each_ref().map(|colour| colour.windows.place(colour.even[even], odd) as u32);
    (0..slab.co.len()).flat_map(|odd| (0..slab.colours[0].even.len()).map(move |even| link(even, odd))).collect()
}
