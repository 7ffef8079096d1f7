//! The usual mistakes in counting programs, recognised by making each of them and comparing the numbers.

use queencount::Board;

use super::cases::Case;
use super::{Problem, Runner};
use crate::failure::Outcome;

/// A board this size fits one word, and even a search with no diagonal check is quick on it.
const LARGEST: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    ZeroForOne,
    /// Checks only these of the / and \ diagonals.
    Diagonals(bool, bool),
    EveryOrder,
    HalfRow {
        with_middle: bool,
        doubled: bool,
    },
    /// A true/false table, whose marks may cover the queen's own row.
    Flags {
        marks_row: bool,
    },
}

const MISTAKES: [Mistake; 11] = [
    Mistake::ZeroForOne,
    Mistake::Diagonals(false, false),
    Mistake::Diagonals(true, false),
    Mistake::Diagonals(false, true),
    Mistake::EveryOrder,
    Mistake::HalfRow { with_middle: false, doubled: false },
    Mistake::HalfRow { with_middle: true, doubled: false },
    Mistake::HalfRow { with_middle: false, doubled: true },
    Mistake::HalfRow { with_middle: true, doubled: true },
    Mistake::Flags { marks_row: false },
    Mistake::Flags { marks_row: true },
];

/// Runs the program on every small case, since one wrong number proves little, and names a mistake that gives all of
/// its numbers.
pub fn diagnose(problem: &Problem, cases: &[Case], failed: usize, runner: &Runner) -> Outcome<Option<&'static str>> {
    let is_small = |case: &&Case| matches!(&case.boards[..], [board] if board.size() <= LARGEST);
    if !is_small(&&cases[failed]) || problem.output.count_in("0").is_none() {
        return Ok(None);
    }
    let (mut suspects, mut is_miscount) = (MISTAKES.to_vec(), false);
    for case in cases.iter().filter(is_small) {
        let run = runner.run(&case.text)?;
        // Some mistakes are slow. The smaller cases still tell.
        let Some(count) = problem.output.count_in(&run.stdout).filter(|_| run.fault.is_none()) else { break };
        let board = &case.boards[0];
        is_miscount |= Some(count) != problem.output.count_in(&problem.output.expected(&case.boards)?);
        suspects.retain(|mistake| mistake.count(board) == count);
        if suspects.is_empty() {
            break;
        }
    }
    let advice = suspects.first().map(|mistake| mistake.advice());
    Ok(advice.filter(|&advice| is_miscount && suspects.iter().all(|other| other.advice() == advice)))
}

impl Mistake {
    fn advice(self) -> &'static str {
        match self {
            Self::ZeroForOne => "0 for N=1. One queen on one square attacks nothing, so that is one solution.",
            Self::Diagonals(false, false) => "no diagonal check. These are the counts for rooks.",
            Self::Diagonals(..) => {
                "only one diagonal direction is checked. Both row + column and row - column must differ."
            }
            Self::EveryOrder => {
                "every ordering of a solution is counted, N! times in all. Place one queen a row, in order."
            }
            Self::HalfRow { .. } => {
                "only half of the first row is tried. Double that half, and for odd N add the middle column once."
            }
            Self::Flags { .. } => {
                "flags are cleared too early. Lifting a queen frees squares that another still attacks; see `queencount explain 6 --method flags`."
            }
        }
    }

    /// What a program with this mistake prints. Square (r, c) is bit 8r + c.
    fn count(self, board: &Board) -> u64 {
        let n = board.size() as u32;
        let squares = |keep: &dyn Fn(u32, u32) -> bool| {
            (0..64)
                .filter(|bit| bit / 8 < n && bit % 8 < n && keep(bit / 8, bit % 8))
                .map(|bit| 1u64 << bit)
                .sum::<u64>()
        };
        let (rising, falling) =
            if let Self::Diagonals(rising, falling) = self { (rising, falling) } else { (true, true) };
        let marks_row = self != Self::Flags { marks_row: false };
        let attacks: [u64; 64] = std::array::from_fn(|bit| {
            let (row, column) = (bit as u32 / 8, bit as u32 % 8);
            squares(&|r, c| {
                marks_row && r == row
                    || c == column
                    || rising && r + c == row + column
                    || falling && r + column == c + row
            })
        });
        let free = squares(&|r, c| !board.is_blocked((r, c)));
        match self {
            Self::ZeroForOne if n == 1 => 0,
            Self::EveryOrder => in_any_order(&attacks, free, n),
            Self::Flags { .. } => with_flags(&attacks, free, 0, n, &mut 0),
            Self::HalfRow { with_middle, doubled } => {
                let half = squares(&|r, c| r > 0 || c < (n + u32::from(with_middle)) / 2);
                by_rows(&attacks, free & half, 0, n) << u32::from(doubled)
            }
            _ => by_rows(&attacks, free, 0, n),
        }
    }
}

fn bits(set: u64) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)))
        .take_while(|&set| set != 0)
        .map(|set| set.trailing_zeros() as usize)
}

fn by_rows(attacks: &[u64; 64], free: u64, row: u32, n: u32) -> u64 {
    if row == n {
        1
    } else {
        bits(free & 0xff << (8 * row)).map(|bit| by_rows(attacks, free & !attacks[bit], row + 1, n)).sum()
    }
}

fn in_any_order(attacks: &[u64; 64], free: u64, left: u32) -> u64 {
    if left == 0 { 1 } else { bits(free).map(|bit| in_any_order(attacks, free & !attacks[bit], left - 1)).sum() }
}

fn with_flags(attacks: &[u64; 64], free: u64, row: u32, n: u32, marked: &mut u64) -> u64 {
    if row == n {
        return 1;
    }
    let mut found = 0;
    for bit in bits(free & 0xff << (8 * row)) {
        if *marked >> bit & 1 == 0 {
            let marks = attacks[bit] & u64::MAX << (8 * row);
            *marked |= marks;
            found += with_flags(attacks, free, row + 1, n, marked);
            *marked &= !marks;
        }
    }
    found
}
