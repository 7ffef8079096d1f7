//! In tests, a worker notes each cell that it counts. A cell that is skipped keeps what an earlier unit left there,
//! which is often the right value by chance, so comparing totals alone can miss it.

use super::kernel::Batch;
use super::layout::{Layout, TieTable};
use super::pass::Pass;
use crate::methods::colours::lines::Role;

/// By colour and cell: whether it was counted.
#[derive(Default)]
pub(super) struct Coverage([Vec<bool>; 2]);

impl Coverage {
    pub fn reset(&mut self, layouts: &[Layout; 2]) {
        self.0 = layouts.each_ref().map(|layout| vec![false; layout.len]);
    }

    /// Notes the cells in which the batch's q meet the pass's p.
    pub fn note(&mut self, colour: usize, pass: &Pass, batch: &Batch) {
        let groups = |rows| pass.p_groups(rows).map(move |(columns, panel)| (pass.p_offset(rows, columns), panel));
        let p: Vec<_> = (0..pass.extent.rows.len()).flat_map(groups).collect();
        for octet in &batch.octets {
            for (_, columns) in pass.q_columns(octet.rows, octet.columns) {
                let cells = &mut self.0[colour][pass.layout.q_offset(octet.rows, columns)..];
                p.iter().filter(|(_, panel)| octet.panels >> panel & 1 != 0).for_each(|&(p, _)| cells[p] = true);
            }
        }
    }

    /// Panics unless both colours were counted in every cell that has weight.
    pub fn assert_whole(&self, re_sets: usize, ties: &TieTable, layouts: &[Layout; 2]) {
        for (re, (layout, counted)) in (0..re_sets).flat_map(|re| layouts.iter().zip(&self.0).map(move |c| (re, c))) {
            let [ro, ce, co]: [Vec<usize>; 3] = [Role::Ro, Role::Ce, Role::Co].map(|role| {
                ties.ties(re, role).iter().enumerate().filter_map(|(place, ties)| ties.and(Some(place))).collect()
            });
            for (&ro, &ce) in ro.iter().flat_map(|ro| ce.iter().map(move |ce| (ro, ce))) {
                let row = &counted[layout.row(re, ro)..];
                let skipped = co.iter().find(|&&co| !row[layout.column(ce, co)]);
                assert_eq!(skipped, None, "a cell with weight was not counted, beside the places {:?}", [re, ro, ce]);
            }
        }
    }
}
