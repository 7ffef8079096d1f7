//! A job, in the structs that the kernels read.

use std::cmp::Reverse;
use std::ops::Range;

use bytemuck::Zeroable;

use super::layouts::{Group, MOST_QUEENS, ROWS_FROM, Set, Star, Stint};
use crate::base::bits::{low_bits, ones};
use crate::methods::colours::lines::{MAX_LINES, subsets};
use crate::methods::stars::colour::{Colour, Slab};
use crate::methods::stars::plan::Job;
use crate::methods::stars::quarter::Row;
use crate::methods::stars::tuning::device::{OPEN_COLUMNS, STINT_Q};

pub(super) fn group(colour: &Colour, job: Job, (set, window): (usize, usize)) -> Group {
    let rows = colour.quarters()[1].rows(colour.q_rows(job, set));
    assert!(rows.len() <= MOST_QUEENS);
    let columns = colour.windows.windows[window].odd_columns.into();
    let mut group = Group { queens: rows.len() as u32, columns, ..Group::zeroed() };
    for (i, row) in rows.iter().enumerate() {
        (group.up[i], group.down[i], group.free[i]) = (row.up, row.down, row.free);
    }
    group
}

/// Cuts a pass into stints. `q` is where its group lies in the device's array of q.
pub(super) fn stints(colour: &Colour, (set, window): (usize, usize), q: Range<usize>) -> Vec<Stint> {
    let (windows, mut stints) = (&colour.windows, Vec::new());
    let window = &windows.windows[window];
    for (frame, shift) in window.shifts.clone().enumerate() {
        stints.extend(q.clone().step_by(STINT_Q).map(|first| Stint {
            first_q: first as u32,
            len: STINT_Q.min(q.end - first) as u32,
            first_start: 0,
            shift: shift as u32,
            frame: frame as u32,
            later_frames: (window.shifts.len() - 1 - frame) as u32,
            first_place: (set * windows.len() + window.places.start + frame * windows.numbering.stride) as u32,
        }));
    }
    stints
}

/// All that the kernels know of a colour's star.
pub(super) struct StarTables {
    pub star: Star,
    pub task_count: usize,
    /// By the rows that a node has left: how it advances to the next. The low `OPEN_COLUMNS` bits have that row's free
    /// columns. The five above say how far to rotate `up` to the left, and `down` to the right.
    pub advances: Vec<u16>,
}

impl StarTables {
    pub fn new(colour: &Colour, job: Job) -> Self {
        let (quarter, own, numbering) = (colour.quarters()[0], colour.star(job), &colour.windows.numbering);
        let (core, open) = (quarter.rows(own.core), OPEN_COLUMNS.min(numbering.columns - 1));
        let added: Vec<usize> = ones(own.sets.iter().fold(0, |all, set| all | set) ^ own.core).collect();
        let sizes = [open, numbering.columns - open, numbering.stride, core.len(), added.len(), own.sets.len()];
        let mut star = Star::zeroed();
        [star.open, star.settled, star.stride, star.core, star.added, star.seats] = sizes.map(|size| size as u32);
        star.team_bits = star.seats.next_power_of_two().ilog2();

        // On even columns, a row's shift of `up` is its index, from the bottom if the board is upside down.
        for (index, row) in core.iter().enumerate() {
            star.core_rows |= 1 << row.up;
            star.row_bits[row.up as usize] = 2 << (ROWS_FROM + index);
            ones(row.free as u16).for_each(|column| star.unblocked_rows[column] |= 1 << row.up);
        }
        for (index, row) in added.iter().map(|&row| quarter.row(row)).enumerate() {
            (star.added_rows[index], star.unblocked_columns[index]) = (row.up, row.free);
        }
        for (seat, set) in own.sets.iter().enumerate() {
            let rows: Vec<usize> = ones(set ^ own.core).collect();
            [star.firsts[seat], star.seconds[seat]] =
                [0, 1].map(|i| added.partition_point(|&row| row < rows[i]) as u32);
            star.gaps[seat] = (rows[1] - rows[0]) as u32;
        }

        // The longest tasks go first, so that a launch ends evenly.
        let mut on_open: Vec<usize> = (core.len().saturating_sub(sizes[1])..=core.len().min(open)).collect();
        on_open.sort_by_key(|&queens| (open.abs_diff(2 * queens), Reverse(queens)));
        let tasks: Vec<u16> = on_open.iter().flat_map(|queens| subsets(sizes[1], core.len() - queens)).collect();
        star.tasks.iter_mut().zip(&tasks).for_each(|(to, &settled)| *to = settled.into());
        Self { star, task_count: tasks.len(), advances: advances(&core) }
    }
}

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
