//! Observers: one that only counts, and one that says what each step did and why.

use super::Tally;
use super::panel::Panel;
use crate::search::observer::{Observer, State, Step};
use crate::{Board, Line, Square};

pub(super) struct Counter(pub Tally);

impl Counter {
    pub fn new(n: usize) -> Self {
        Self(Tally { count: 0, nodes_by_depth: (0..=n).map(|depth| u64::from(depth == 0)).collect(), checks: 0 })
    }
}

impl Observer for Counter {
    #[inline(always)]
    fn see(&mut self, step: Step, checks: usize, _: State) {
        self.0.checks += checks as u64;
        if let Step::Place(square) = step {
            self.0.nodes_by_depth[square.row as usize + 1] += 1;
        }
    }

    fn halted(&self) -> bool {
        false
    }
}

/// The page's script knows these by number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Refuse,
    Place,
    Solution,
    Lift,
    Scan,
    /// Lifting a queen freed a square that another attacks.
    WronglyFreed,
    /// A queen was placed under attack.
    Illegal,
}

pub(super) struct Frame<'a> {
    pub kind: Kind,
    pub square: Square,
    /// The queens on the board after the step.
    pub queens: &'a [Square],
    /// Pairs of a queen and a square that she attacks, which explain the step.
    pub attacks: Vec<(Square, Square)>,
    pub note: String,
    pub panel: Panel,
}

pub(super) struct Narrator<'a> {
    board: &'a Board,
    show: &'a mut dyn FnMut(Frame) -> bool,
    queens: Vec<Square>,
    solutions: u64,
    pub is_halted: bool,
}

impl<'a> Narrator<'a> {
    pub fn new(board: &'a Board, show: &'a mut dyn FnMut(Frame) -> bool) -> Self {
        Self { board, show, queens: Vec::new(), solutions: 0, is_halted: false }
    }

    fn attackers(&self, square: Square) -> impl Iterator<Item = (Square, Line)> {
        self.queens.iter().filter_map(move |&queen| Some((queen, queen.line_to(square)?)))
    }

    /// Why the method refused the square, and which queens are responsible.
    fn refusal(&self, square: Square, state: State) -> (String, Vec<Square>) {
        let mut attackers: Vec<_> = self.attackers(square).collect();
        match state {
            State::Attacks(_) | State::Flags(_) => {}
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
        let mut given = given.filter_map(|&queen| Some((queen, queen.line_to(square)?)));
        if !attackers.is_empty() {
            (attacked_by("queen", &attackers), attackers.iter().map(|attacker| attacker.0).collect())
        } else if let Some(attacker) = given.next().filter(|_| !self.board.is_blocked(square)) {
            (attacked_by("given queen", &[attacker]), vec![attacker.0])
        } else {
            ("the square is blocked".into(), Vec::new())
        }
    }

    fn scan(&self, row: u32, state: State) -> (String, Vec<(Square, Square)>) {
        let State::Masks { columns, rising, falling } = state else { return Default::default() };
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
        (format!("scan row {}: {free}{refused}", row + 1), attacks)
    }

    /// The first square below `row` that is attacked but not marked so.
    fn wrongly_freed(&self, row: u32, state: State) -> Option<(Square, (Square, Line))> {
        let (State::Flags(attacked), n) = (state, self.board.size() as u32) else { return None };
        let unmarked = ((row + 1) * n..n * n).filter(|&index| !attacked[index as usize]);
        unmarked
            .map(|index| Square::new(index / n, index % n))
            .find_map(|square| Some((square, self.attackers(square).next()?)))
    }
}

fn attacked_by(noun: &str, attackers: &[(Square, Line)]) -> String {
    let each: Vec<String> =
        attackers.iter().map(|(queen, line)| format!("the {noun} at {queen} on its {line}")).collect();
    format!("attacked by {}", each.join(", and "))
}

impl Observer for Narrator<'_> {
    fn see(&mut self, step: Step, _: usize, state: State) {
        if self.is_halted {
            return;
        }
        let (kind, square, note, attacks) = match step {
            Step::Scan(row) => {
                let (note, attacks) = self.scan(row, state);
                (Kind::Scan, Square::new(row, 0), note, attacks)
            }
            Step::Refuse(square) => {
                let (why, culprits) = self.refusal(square, state);
                (
                    Kind::Refuse,
                    square,
                    format!("refuse {square}: {why}"),
                    culprits.into_iter().map(|queen| (queen, square)).collect(),
                )
            }
            Step::Place(square) => {
                let attacker = self.attackers(square).next();
                self.queens.push(square);
                if let Some(attacker) = attacker {
                    let note = format!("place {square}, although it is {}", attacked_by("queen", &[attacker]));
                    (Kind::Illegal, square, note, vec![(attacker.0, square)])
                } else if self.queens.len() == self.board.size() {
                    self.solutions += 1;
                    (Kind::Solution, square, format!("place {square}: solution {}", self.solutions), Vec::new())
                } else {
                    (Kind::Place, square, format!("place {square}"), Vec::new())
                }
            }
            Step::Lift(square) => {
                self.queens.pop();
                match self.wrongly_freed(square.row, state) {
                    Some((freed, attacker)) => {
                        let note = format!(
                            "lift {square}: this wrongly frees {freed}, which is still {}",
                            attacked_by("queen", &[attacker])
                        );
                        (Kind::WronglyFreed, square, note, vec![(attacker.0, freed)])
                    }
                    None => (Kind::Lift, square, format!("lift {square}"), Vec::new()),
                }
            }
        };
        let panel = Panel::new(self.board.size(), step, state, &self.queens);
        self.is_halted = !(self.show)(Frame { kind, square, queens: &self.queens, attacks, note, panel });
    }

    fn halted(&self) -> bool {
        self.is_halted
    }
}
