//! The observer that says what each step did and why.
//!
//! A mistaken search *goes astray* at its first step that is not the right search's, or after which it has another count.

use super::observers::MOST_COMPARED;
use super::readout::{Readout, square_of};
use crate::board::{Line, Open, Plain, Square};
use crate::methods::classic::observer::{Observer, State, Step};

/// The page's script knows these by number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Refuse,
    Place,
    Solution,
    Lift,
    /// Lifting a queen freed a square that another attacks.
    WronglyFreed,
    /// A mistaken search's last step.
    Astray,
    Scan,
}

/// Why a narration ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Whole,
    Astray,
    Halted,
}

pub(super) struct Frame<'a> {
    /// From 1.
    pub number: usize,
    pub kind: Kind,
    pub square: Square,
    /// The solutions that the search has counted.
    pub found: u64,
    /// The queens on the board after the step.
    pub queens: &'a [Square],
    /// Pairs of a queen and a square that she attacks, which explain the step.
    pub attacks: Vec<(Square, Square)>,
    pub note: String,
    pub readout: Readout,
}

/// What a mistaken search is compared with.
#[derive(Clone, Copy)]
pub(super) struct Comparison<'a> {
    pub right_steps: &'a [Step],
    /// Whether lifting a queen can free a square wrongly.
    pub has_flags: bool,
}

/// It shows the steps up to its limit. It follows a mistaken search further, and shows the first square that is wrongly
/// freed and the step that goes astray.
pub(super) struct Narrator<'a> {
    board: Plain<'a>,
    show: &'a mut dyn FnMut(Frame) -> bool,
    open: Open,
    comparison: Option<Comparison<'a>>,
    limit: usize,
    number: usize,
    queens: Vec<Square>,
    found: u64,
    has_slipped: bool,
    /// What a mistaken search knew as it chose a square that the right search does not.
    misled: Option<Readout>,
    end: Option<End>,
}

type Story = (Kind, String, Vec<(Square, Square)>);

impl<'a> Narrator<'a> {
    pub fn new(
        board: Plain<'a>,
        comparison: Option<Comparison<'a>>,
        limit: usize,
        show: &'a mut dyn FnMut(Frame) -> bool,
    ) -> Self {
        let (open, queens) = (Open::whole(board), Vec::new());
        Self {
            board,
            show,
            open,
            comparison,
            limit,
            number: 0,
            queens,
            found: 0,
            has_slipped: false,
            misled: None,
            end: None,
        }
    }

    /// Takes the search's count, once it has returned. Gives why it ended, and after how many steps.
    pub fn finish(mut self, count: u64) -> (End, usize) {
        if let (None, Some(&right)) = (self.end, self.comparison.and_then(|with| with.right_steps.get(self.number))) {
            (self.number, self.found) = (self.number + 1, count);
            self.tell(square_of(right), (Kind::Astray, stops_before(right), Vec::new()), Readout::default());
        }
        (self.end.unwrap_or(End::Whole), self.number)
    }

    fn tell(&mut self, square: Square, (kind, note, attacks): Story, readout: Readout) {
        let (number, found, queens) = (self.number, self.found, &self.queens[..]);
        let goes_on = (self.show)(Frame { number, kind, square, found, queens, attacks, note, readout });
        self.end = if kind == Kind::Astray { Some(End::Astray) } else { (!goes_on).then_some(End::Halted) };
    }

    /// Shows the step at which a mistaken search goes astray. `right` is the right search's step, if it has one.
    fn go_astray(&mut self, step: Step, right: Option<Step>, is_counted: bool, state: State) {
        let (square, own) = (square_of(step), phrase(step));
        let is_on_board = self.board.rules.holds(square);
        let attacker = is_on_board.then(|| self.attackers(square).next()).flatten();
        let (note, attacks) = match (step, attacker) {
            _ if !is_on_board => (format!("{own}, which is off the board"), None),
            _ if right == Some(step) && is_counted => {
                (format!("{own}, and count a solution with a row still empty"), None)
            }
            _ if right == Some(step) => (format!("{own}, but do not count this solution"), None),
            (Step::Place(_), Some(attacker)) => {
                (format!("{own}, although it is {}", attacked_by("queen", &[attacker])), Some((attacker.0, square)))
            }
            (Step::Refuse(_), _) if right == Some(Step::Place(square)) => {
                (format!("{own}, although no queen attacks it"), None)
            }
            _ => (format!("{own}, where the right search would {}", right.map_or("stop".into(), phrase)), None),
        };
        let mut readout = match self.misled.take() {
            None if is_on_board => self.readout(step, state, &note),
            before => before.unwrap_or_default(),
        };
        let is_refused_wrongly = step == Step::Refuse(square) && right == Some(Step::Place(square));
        readout.wrong.extend((attacks.is_some() || is_refused_wrongly).then_some(square));
        // A lift that comes too soon is marked on the square that it misses.
        let marked = square_of(right.filter(|_| matches!(step, Step::Lift(_))).unwrap_or(step));
        let last = self.board.size().saturating_sub(1) as u32;
        self.queens.retain(|&queen| self.board.rules.holds(queen));
        let nearest = Square::new(marked.row.min(last), marked.column.min(last));
        self.tell(nearest, (Kind::Astray, note, Vec::from_iter(attacks)), readout);
    }

    fn story(&self, step: Step, is_counted: bool, state: State) -> Story {
        let own = phrase(step);
        match step {
            Step::Scan(row) => self.scan(row, state),
            Step::Refuse(square) => {
                let (why, culprits) = self.refusal(square, state);
                (Kind::Refuse, format!("{own}: {why}"), culprits.into_iter().map(|queen| (queen, square)).collect())
            }
            Step::Place(_) if is_counted => (Kind::Solution, format!("{own}: solution {}", self.found), Vec::new()),
            Step::Place(_) => (Kind::Place, own, Vec::new()),
            Step::Lift(_) => {
                let freed = self.wrongly_freed(step, state);
                let each = freed
                    .iter()
                    .map(|&(freed, attacker)| format!("{freed}, which is still {}", attacked_by("queen", &[attacker])));
                let attacks = freed.iter().map(|&(freed, attacker)| (attacker.0, freed)).collect();
                match each.reduce(|note, more| format!("{note}; and {more}")) {
                    Some(each) => (Kind::WronglyFreed, format!("{own}: this wrongly frees {each}"), attacks),
                    None => (Kind::Lift, own, attacks),
                }
            }
        }
    }

    fn attackers(&self, square: Square) -> impl Iterator<Item = (Square, Line)> {
        let others = self.queens.iter().filter(move |&&queen| queen != square);
        others.filter_map(move |&queen| Some((queen, self.open.rules.line_between(queen, square)?)))
    }

    /// Why the method refused the square, and which queens are responsible.
    fn refusal(&self, square: Square, state: State) -> (String, Vec<Square>) {
        let mut attackers: Vec<_> = self.attackers(square).collect();
        match state {
            // A mistaken search is not credited with a check that it lacks.
            State::Flags { refuses, .. } if !refuses(square) => attackers.clear(),
            State::Attacks(_) | State::Flags { .. } => {}
            // The others stop at the first reason, and look at the column first.
            State::Pairwise { compared, .. } => {
                attackers.retain(|&(queen, line)| line == Line::Column || queen.row as usize + 1 == compared);
            }
            State::Arrays { .. } | State::Masks { .. } => {
                attackers.sort_by_key(|&(_, line)| line as u8);
                attackers.truncate(1);
            }
        }
        let given = self.board.queens().iter().filter(|&&queen| queen != square);
        let mut given = given.filter_map(|&queen| Some((queen, self.open.rules.line_between(queen, square)?)));
        if !attackers.is_empty() {
            (attacked_by("queen", &attackers), attackers.iter().map(|attacker| attacker.0).collect())
        } else if let Some(attacker) = given.next().filter(|_| !self.board.is_blocked(square)) {
            (attacked_by("given queen", &[attacker]), vec![attacker.0])
        } else {
            ("the square is blocked".into(), Vec::new())
        }
    }

    fn scan(&self, row: u32, state: State) -> Story {
        let State::Masks { columns, rising, falling } = state else { unreachable!("only the bitmask scans") };
        let (mut free, mut refused, mut attacks) = (Vec::new(), String::new(), Vec::new());
        for square in (0..self.board.size() as u32).map(|column| Square::new(row, column)) {
            let (why, culprits) = self.refusal(square, state);
            if (columns | rising | falling) >> square.column & 1 == 0
                && culprits.is_empty()
                && !self.board.is_blocked(square)
            {
                free.push(square.to_string());
            } else {
                refused += &format!("\n{square}: {why}");
                attacks.extend(culprits.into_iter().map(|queen| (queen, square)));
            }
        }
        let free = if free.is_empty() { "no square is free".into() } else { format!("free: {}", free.join("  ")) };
        (Kind::Scan, format!("scan row {}: {free}{refused}", row + 1), attacks)
    }

    /// The squares below a lifted queen that are attacked but not marked so, each with an attacker.
    fn wrongly_freed(&self, step: Step, state: State) -> Vec<(Square, (Square, Line))> {
        let (has_flags, n) = (self.comparison.is_some_and(|with| with.has_flags), self.board.size() as u32);
        let (Step::Lift(queen), State::Flags { refuses, .. }, true) = (step, state, has_flags) else {
            return Vec::new();
        };
        let below = ((queen.row + 1) * n..n * n).map(|index| Square::new(index / n, index % n));
        let unmarked = below.filter(|&square| !refuses(square));
        unmarked.filter_map(|square| Some((square, self.attackers(square).next()?))).collect()
    }

    /// Whether given queens or a blocked square rule it out, whatever the search has placed.
    fn is_ruled_out(&self, square: Square) -> bool {
        !self.open.is_free(square.row as usize, square.column as usize)
    }

    /// The method's state, and beside it what the board itself rules out of the row.
    fn readout(&self, step: Step, state: State, note: &str) -> Readout {
        let n = self.board.size();
        let mut readout = Readout::new(n, step, state, &self.queens);
        let row = square_of(step).row + u32::from(matches!((step, state), (Step::Place(_), State::Masks { .. })));
        if !self.board.is_empty() && (row as usize) < n {
            let ruled_out = (0..n as u32).map(|column| u8::from(self.is_ruled_out(Square::new(row, column))));
            readout.rows.push((format!("ruled out in row {}", row + 1), ruled_out.collect()));
        }
        if let Step::Refuse(square) = step
            && self.is_ruled_out(square)
        {
            if self.refusal(square, state).1.iter().all(|queen| !self.queens.contains(queen)) {
                readout.working = vec![format!(
                    "{square} is ruled out before the search: {}",
                    note.split_once(": ").map_or(note, |parts| parts.1)
                )];
            } else {
                readout.working.push(format!("{square} is also ruled out before the search"));
            }
        }
        readout
    }
}

fn attacked_by(noun: &str, attackers: &[(Square, Line)]) -> String {
    let each: Vec<String> =
        attackers.iter().map(|(queen, line)| format!("the {noun} at {queen} on its {line}")).collect();
    format!("attacked by {}", each.join(", and "))
}

/// The note of a mistaken search that has ended, where the right one takes this step.
pub(super) fn stops_before(right: Step) -> String {
    format!("stop, where the right search would {}", phrase(right))
}

fn phrase(step: Step) -> String {
    match step {
        Step::Scan(row) => format!("scan row {}", row + 1),
        Step::Refuse(square) => format!("refuse {square}"),
        Step::Place(square) => format!("place {square}"),
        Step::Lift(square) => format!("lift {square}"),
    }
}

impl Observer for Narrator<'_> {
    fn see(&mut self, step: Step, _: usize, state: State) {
        if self.end.is_some() {
            return;
        }
        self.number += 1;
        match step {
            Step::Place(square) => self.queens.push(square),
            Step::Lift(_) => _ = self.queens.pop(),
            _ => {}
        }
        let is_solution = matches!(step, Step::Place(_)) && self.queens.len() == self.board.size();
        let is_counted = if let State::Flags { found, .. } = state { found > self.found } else { is_solution };
        self.found += u64::from(is_counted);

        match self.comparison.map(|with| with.right_steps.get(self.number - 1).copied()) {
            Some(_) if self.number > MOST_COMPARED => self.end = Some(End::Halted),
            Some(right) if right != Some(step) || is_counted != is_solution => {
                self.go_astray(step, right, is_counted, state)
            }
            None if self.number > self.limit => self.end = Some(End::Halted),
            _ if self.number > self.limit && (self.has_slipped || self.wrongly_freed(step, state).is_empty()) => {}
            _ => {
                let story = self.story(step, is_counted, state);
                let readout = self.readout(step, state, &story.1);
                self.has_slipped |= story.0 == Kind::WronglyFreed;
                self.tell(square_of(step), story, readout);
            }
        }
    }

    fn see_before_placing(&mut self, square: Square, state: State) {
        let is_right = |with: Comparison| with.right_steps.get(self.number) == Some(&Step::Place(square));
        if self.end.is_none() && self.board.rules.holds(square) && !self.comparison.is_none_or(is_right) {
            // A refusal is the step that only looks a square up.
            self.misled = Some(Readout::new(self.board.size(), Step::Refuse(square), state, &self.queens));
        }
    }

    fn halted(&self) -> bool {
        self.end.is_some()
    }
}
