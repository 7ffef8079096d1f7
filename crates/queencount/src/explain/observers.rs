//! Observers that say nothing: one counts a search's steps, one records them, and one spells out the bitmask's.

use super::Tally;
use crate::board::{Open, Square};
use crate::methods::classic::Classic;
use crate::methods::classic::observer::{Observer, State, Step};

/// How far a mistaken search is compared with the right one.
pub(super) const MOST_COMPARED: usize = 1_000_000;

pub(super) struct Counter {
    pub tally: Tally,
    depth: usize,
    most_checks: u64,
}

impl Counter {
    pub fn new(n: usize, most_checks: u64) -> Self {
        let nodes_by_depth = (0..=n).map(|depth| u64::from(depth == 0)).collect();
        Self { tally: Tally { count: 0, nodes_by_depth, checks: 0 }, depth: 0, most_checks }
    }
}

impl Observer for Counter {
    #[inline(always)]
    fn see(&mut self, step: Step, checks: usize, _: State) {
        self.tally.checks += checks as u64;
        match step {
            Step::Place(_) => {
                self.depth += 1;
                self.tally.nodes_by_depth.get_mut(self.depth).into_iter().for_each(|nodes| *nodes += 1);
            }
            Step::Lift(_) => self.depth -= 1,
            _ => {}
        }
    }

    fn halted(&self) -> bool {
        self.tally.checks >= self.most_checks
    }
}

/// The steps of the right search, which every right method takes. It stops soon after [`MOST_COMPARED`].
pub(super) fn right_steps(open: &Open) -> Vec<Step> {
    struct Recorder(Vec<Step>);

    impl Observer for Recorder {
        fn see(&mut self, step: Step, _: usize, _: State) {
            self.0.push(step);
        }

        fn halted(&self) -> bool {
            self.0.len() > MOST_COMPARED
        }
    }

    let mut recorder = Recorder(Vec::new());
    Classic::Arrays.search(open, &mut recorder);
    recorder.0
}

/// Runs the bitmask, but reports a refusal for each square that a scan rules out, as the other methods do.
pub(super) fn spell_out_bitmask(open: &Open, observer: &mut impl Observer) -> u64 {
    let mut speller = Speller { observer, n: open.n as u32, rows: Vec::new() };
    let count = Classic::Bitmask.search(open, &mut speller);
    speller.refuse_until(speller.n);
    count
}

struct Speller<'a, O> {
    observer: &'a mut O,
    n: u32,
    /// For each row that is being tried: its next column, and its masks.
    rows: Vec<(u32, State<'static>)>,
}

impl<O: Observer> Speller<'_, O> {
    fn refuse_until(&mut self, end: u32) {
        let row = self.rows.len().saturating_sub(1) as u32;
        if let Some((next, masks)) = self.rows.last_mut() {
            (*next..end).for_each(|column| self.observer.see(Step::Refuse(Square::new(row, column)), 0, *masks));
            *next = end + 1;
        }
    }
}

impl<O: Observer> Observer for Speller<'_, O> {
    fn see(&mut self, step: Step, checks: usize, state: State) {
        match (step, state) {
            (Step::Scan(_), State::Masks { columns, rising, falling }) => {
                return self.rows.push((0, State::Masks { columns, rising, falling }));
            }
            (Step::Place(square), _) => self.refuse_until(square.column),
            (Step::Lift(square), _) if self.rows.len() > square.row as usize + 1 => {
                self.refuse_until(self.n);
                self.rows.pop();
            }
            _ => {}
        }
        self.observer.see(step, checks, state);
    }

    fn halted(&self) -> bool {
        self.observer.halted()
    }
}
