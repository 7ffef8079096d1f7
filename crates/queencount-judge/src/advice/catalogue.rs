//! Telling why a count is wrong, by making each known mistake and comparing the numbers.
//!
//! That a mistake fits is weak evidence, as the catalogue is small and the ways to be wrong are not. It is claimed only
//! if it alone fits, and the numbers are too particular to be reached in another way.

use std::collections::BTreeSet;

use queencount::Board;
use queencount::explain::{Explanation, Mistake};

use super::finding::claim;
use super::survey::{LARGEST, Observation};

/// Programs often answer boards up to this size without searching.
const SPECIAL: usize = 3;

/// Mistakes that give all of a program's numbers.
pub struct Fit {
    mistakes: Vec<Mistake>,
    /// The wrong counts that they were seen to give, each with its board's size.
    wrong: Vec<(u64, u64)>,
}

fn miscount(board: &Board, mistakes: &[Mistake], most: u64) -> Option<u64> {
    Explanation::mistaken(board, mistakes).ok()?.miscount(most)
}

/// Numbers do not tell a missing check from a broken one, or a board from its reflection, so these speak of the effect.
fn advice(mistake: Mistake) -> &'static str {
    match mistake {
        Mistake::NoColumn => {
            "no column check takes effect: it is missing, or its condition is never true. Refuse a square whose column already has a queen."
        }
        Mistake::NoDiagonals => {
            "no diagonal check takes effect, which counts rooks: it is missing, or its condition is never true. Refuse a square whose row + column, or row - column, is that of an earlier queen."
        }
        Mistake::NoRising | Mistake::NoFalling => {
            "only one diagonal direction is refused: the other's check is missing, never true, or the same as the first. Both row + column and row - column must differ."
        }
        Mistake::WrappedIndex => {
            "a diagonal's index wraps round at N, by % N or as a negative index into an array of N, so two diagonals share each entry. Use row + column and row - column + N - 1, in arrays of 2N - 1."
        }
        Mistake::SkipsFirstRow => {
            "the first queen or the last is never checked: the check's range misses the first row, or a full board is counted before its last queen is checked. Check every queen against all the earlier ones."
        }
        Mistake::SkipsLastRow => {
            "a solution is counted after N - 1 queens: the search starts one row late, or ends one early. Count it when N queens stand."
        }
        _ => mistake.advice(),
    }
}

/// Whether it is a product of numbers up to `n + 1`, as is the count of any nest of loops that checks little.
fn is_plain_product(count: u64, n: u64) -> bool {
    let mut rest = count.max(1);
    for factor in 2..=n + 1 {
        while rest.is_multiple_of(factor) {
            rest /= factor;
        }
    }
    rest == 1
}

impl Fit {
    /// A mistake that is too slow to finish a board is judged by those before it.
    fn of(mistakes: Vec<Mistake>, seen: &[Observation]) -> Option<Self> {
        let mut wrong = Vec::new();
        for seen in seen {
            let Some(made) = miscount(seen.board, &mistakes, seen.count) else { break };
            let is_right = seen.count == seen.right;
            if made != seen.count && !(is_right && seen.board.size() <= SPECIAL) {
                return None;
            }
            wrong.extend((!is_right).then_some((seen.count, seen.board.size() as u64)));
        }
        (!wrong.is_empty()).then_some(Self { mistakes, wrong })
    }

    fn advice(&self) -> Vec<&'static str> {
        self.mistakes.iter().copied().map(advice).collect()
    }

    /// Whether the numbers are particular enough. There are hundreds of pairs, so a pair needs more. One with a range
    /// that is off by one never has enough, as other slips move the board in the same way.
    fn is_telling(&self) -> bool {
        use Mistake::*;
        let distinct = |is_rare: &dyn Fn(u64, u64) -> bool| {
            self.wrong
                .iter()
                .filter(|&&(count, n)| is_rare(count, n))
                .map(|wrong| wrong.0)
                .collect::<BTreeSet<_>>()
                .len()
        };
        let moves_board = |mistake: &Mistake| {
            matches!(mistake, SkipsFirstColumn | SkipsLastColumn | ExtraColumn | SkipsLastRow | ExtraRow)
        };
        match self.mistakes[..] {
            [_] => distinct(&|count, n| count > n) >= 2,
            _ => distinct(&|count, n| !is_plain_product(count, n)) >= 3 && !self.mistakes.iter().any(moves_board),
        }
    }

    /// The command for the smallest empty board where the mistakes change the count, or else for the case where they do.
    fn replay(&self, seen: &[Observation]) -> String {
        let names: Vec<&str> = self.mistakes.iter().map(|mistake| mistake.name()).collect();
        let goes_wrong = |board: &Board| {
            miscount(board, &[], u64::MAX).is_some_and(|right| miscount(board, &self.mistakes, right) != Some(right))
        };
        let empties = (1..=LARGEST).filter_map(|n| Board::new(n).ok());
        let board = empties.chain(seen.iter().map(|seen| seen.board.clone())).find(goes_wrong).unwrap_or_default();
        let n = board.size() as u32;
        let squares = (0..n * n).map(|index| (index / n, index % n)).filter(|&square| board.is_blocked(square));
        let blocks: String = squares.map(|(row, column)| format!(" --block {},{}", row + 1, column + 1)).collect();
        format!("queencount explain {n}{blocks} --mistake {}", names.join(","))
    }

    /// As one cause among several.
    pub fn as_cause(&self, seen: &[Observation]) -> String {
        format!("{} This gives the same numbers: {}", self.advice().join(" Together with: "), self.replay(seen))
    }
}

/// The single mistakes that give all the numbers, or failing those the pairs, without variants of one mistake.
pub fn fits(seen: &[Observation]) -> Vec<Fit> {
    let mut fits: Vec<Fit> = Mistake::ALL.iter().filter_map(|&mistake| Fit::of(vec![mistake], seen)).collect();
    if fits.is_empty() {
        let all = Mistake::ALL;
        let pairs = all.iter().enumerate().flat_map(|(i, &a)| all[i + 1..].iter().map(move |&b| vec![a, b]));
        fits.extend(pairs.filter(|pair| advice(pair[0]) != advice(pair[1])).filter_map(|pair| Fit::of(pair, seen)));
    }
    let mut named = BTreeSet::new();
    fits.retain(|fit| named.insert(fit.advice()));
    fits
}

/// The claim that the numbers bear out, if there is one.
pub fn singled_out(fits: &[Fit], seen: &[Observation]) -> Option<Vec<String>> {
    if let [fit] = fits
        && fit.is_telling()
    {
        let advice = fit.advice();
        let mut lines = vec![claim(advice[0])];
        lines.extend(advice.get(1).map(|second| format!("together with: {second}")));
        lines.push(format!("  to watch it go wrong: {}", fit.replay(seen)));
        return Some(lines);
    }
    let is_first_only = |seen: &Observation| seen.count == against_the_first_only(seen.board.size() as u64);
    (seen.iter().all(is_first_only) && seen.iter().any(|seen| seen.board.size() >= 6)).then(|| {
        vec![claim(
            "only the first queen or the last is compared with the others: the check returns from inside its loop, after the first row, or is made only for the last row. Check every queen against all the earlier ones.",
        )]
    })
}

/// The count if only the first row's queen refuses squares. The other rows are then independent.
fn against_the_first_only(n: u64) -> u64 {
    let free =
        |first: u64, row: u64| (0..n).filter(|column| ![0, row].contains(&column.abs_diff(first))).count() as u64;
    (0..n).map(|first| (1..n).map(|row| free(first, row)).product::<u64>()).sum()
}
