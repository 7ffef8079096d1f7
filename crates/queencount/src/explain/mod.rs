//! Watching a classic search. These are the searches that `count` runs, seen through their observer.

mod html;
mod narrator;
mod observers;
mod readout;
#[cfg(test)]
mod tests;
mod text;

use std::io::{self, Write};

use narrator::{Comparison, End, Frame, Narrator};
use observers::Counter;

use crate::base::error::{Error, Result};
use crate::base::named::named_enum;
use crate::board::{Board, Open, Plain, Square};
use crate::methods::classic::Classic;
use crate::questions::count;
use crate::run::options::Options;
use crate::search::mistaken;
pub use crate::search::mistaken::Mistake;

const MAX_EXPLAIN: usize = 16;

/// A mistaken search can grow far faster than the right one, so it is left to run for at most this many checks.
const MOST_MISTAKEN_CHECKS: u64 = 60_000_000;

/// Every page has a verdict, so that gives up sooner.
const MOST_VERDICT_CHECKS: u64 = 12_000_000;

named_enum! {
    /// A search that can be watched.
    pub enum Lesson as "method" {
        /// A table of how many queens attack each square.
        Board = "board",
        /// One array for columns and two for diagonals.
        Arrays = "arrays",
        /// Each new queen is compared with every earlier one.
        Pairwise = "pairwise",
        /// Three bit masks, without the mirror.
        Bitmask = "bitmask",
        /// The classic mistake: a true/false table of attacked squares. Its count is wrong.
        Flags = "flags",
    }
}

/// The size of a whole search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The full boards that it reached.
    pub count: u64,
    /// The partial boards at each depth, from the empty one at depth 0.
    pub nodes_by_depth: Vec<u64>,
    /// The look-ups and comparisons that it made.
    pub checks: u64,
}

/// A classic search of a board of up to 16 rows, step by step.
///
/// ```
/// use queencount::explain::{Explanation, Lesson};
/// use queencount::Board;
///
/// let board = Board::new(4)?;
/// let explanation = Explanation::new(&board, Lesson::Arrays)?;
/// assert_eq!(explanation.tally().nodes_by_depth, [1, 4, 6, 4, 2]);
/// assert!(explanation.html(1000).starts_with("<!doctype html>"));
/// # Ok::<(), queencount::Error>(())
/// ```
pub struct Explanation<'a> {
    board: Plain<'a>,
    lesson: Lesson,
    /// What [`Lesson::Flags`] gets wrong.
    mistakes: &'a [Mistake],
}

impl<'a> Explanation<'a> {
    /// Checks the limit.
    pub fn new(board: &'a Board, lesson: Lesson) -> Result<Self> {
        match board.size() {
            ..=MAX_EXPLAIN => Ok(Self { board: board.plain("a lesson")?, lesson, mistakes: &[Mistake::Flags] }),
            n => Err(Error::Limit(format!("explain takes boards up to N={MAX_EXPLAIN}, and this one has N={n}"))),
        }
    }

    /// A search that makes these mistakes, in the place of [`Lesson::Flags`].
    pub fn mistaken(board: &'a Board, mistakes: &'a [Mistake]) -> Result<Self> {
        Ok(Self { mistakes, ..Self::new(board, Lesson::Flags)? })
    }

    /// What the mistaken search counts, or some number above `most`. `None` means that it takes too long to tell.
    pub fn miscount(&self, most: u64) -> Option<u64> {
        self.miscount_within(most, MOST_MISTAKEN_CHECKS)
    }

    fn miscount_within(&self, most: u64, checks: u64) -> Option<u64> {
        let mut counter = Counter::new(self.board.size(), checks);
        let count = mistaken::miscount(&Open::whole(self.board), self.mistakes, most, &mut counter);
        (count > most || counter.tally.checks < checks).then_some(count)
    }

    /// Runs the whole search, without describing it.
    pub fn tally(&self) -> Tally {
        self.tally_within(u64::MAX).expect("no search makes so many checks")
    }

    fn tally_within(&self, checks: u64) -> Option<Tally> {
        let mut counter = Counter::new(self.board.size(), checks);
        let count = self.search(&mut counter);
        (counter.tally.checks < checks).then_some(Tally { count, ..counter.tally })
    }

    /// Describes up to `limit` steps in words, and then the whole search if that is quick.
    pub fn write_text(&self, out: &mut impl Write, limit: usize) -> io::Result<()> {
        text::write(self, out, limit)
    }

    /// A page that needs no network, with up to `limit` steps of the search, and each lesson as a view of them. It opens on
    /// this one.
    pub fn html(&self, limit: usize) -> String {
        html::page(self, limit)
    }

    /// Hands steps to `show`, until it returns false. With `one_by_one`, the bitmask's are those of the other methods.
    fn narrate(&self, limit: usize, one_by_one: bool, show: &mut dyn FnMut(Frame) -> bool) -> (End, usize) {
        let (open, has_flags) = (Open::whole(self.board), self.mistakes.iter().any(|mistake| mistake.is_flags()));
        let right_steps = (self.lesson == Lesson::Flags).then(|| observers::right_steps(&open));
        let comparison = right_steps.as_deref().map(|right_steps| Comparison { right_steps, has_flags });
        let mut narrator = Narrator::new(self.board, comparison, limit, show);
        let count = match self.lesson {
            Lesson::Bitmask if one_by_one => observers::spell_out_bitmask(&open, &mut narrator),
            _ => self.search(&mut narrator),
        };
        narrator.finish(count)
    }

    fn search(&self, observer: &mut impl crate::methods::classic::observer::Observer) -> u64 {
        let open = Open::whole(self.board);
        let method = match self.lesson {
            Lesson::Flags => return mistaken::miscount(&open, self.mistakes, u64::MAX, observer),
            Lesson::Board => Classic::Board,
            Lesson::Arrays => Classic::Arrays,
            Lesson::Pairwise => Classic::Pairwise,
            Lesson::Bitmask => Classic::Bitmask,
        };
        method.search(&open, observer)
    }

    /// The board's true count.
    fn solutions(&self) -> u128 {
        count::count(&self.board, &Options::new()).map_or(0, |count| count.solutions)
    }

    /// If its one mistake is to try half of the first row: the first square that it leaves out, and its count. That search is
    /// right until it stops, which may be too far off to follow.
    fn half_row(&self) -> Option<(Square, u128)> {
        let (&[mistake], n) = (self.mistakes, self.board.size() as u32) else { return None };
        let end = mistake.half_row(n).filter(|&end| end < n)?;
        let half = Board::clone(&self.board).with_blocked((end..n).map(|column| (0, column))).ok()?;
        Some((
            Square::new(0, end),
            count::count(&half, &Options::new()).ok()?.solutions << u32::from(mistake.doubles()),
        ))
    }

    fn is_classic(&self) -> bool {
        self.lesson != Lesson::Flags || self.mistakes == [Mistake::Flags]
    }

    fn name(&self) -> &'static str {
        if self.is_classic() { self.lesson.name() } else { "mistake" }
    }

    fn idea(&self) -> String {
        let names: Vec<&str> = self.mistakes.iter().map(|mistake| mistake.name()).collect();
        let idea = match self.is_classic() {
            true => self.lesson.idea().into(),
            false => format!(
                "This search is wrong on purpose: {}. The table shows the squares that it would refuse.",
                names.join(" and ")
            ),
        };
        match self.lesson == Lesson::Flags && !self.board.queens().is_empty() {
            true => idea + " What the given queens attack is ruled out beforehand, with no mistake.",
            false => idea,
        }
    }

    /// What the mistaken search comes to, after its narration has ended so.
    fn verdict(&self, end: End) -> String {
        let right = self.solutions();
        let miscount = self.miscount_within(u64::MAX, MOST_VERDICT_CHECKS).map(u128::from);
        match miscount.or_else(|| Some(self.half_row()?.1)) {
            Some(count) if count == right && end == End::Whole => {
                let advice = if self.is_classic() { " Try N=6." } else { "" };
                format!("On this board the mistake happens to do no harm: it counts {count}, which is right.{advice}")
            }
            Some(count) if count == right => {
                format!("Left to run, it counts {count}. That happens to be the right answer too.")
            }
            Some(count) => format!("Left to run, it counts {count}. The right answer is {right}."),
            None => format!("Left to run, it takes too long to wait for. The right answer is {right}."),
        }
    }

    fn cure(&self) -> String {
        let mut advice: Vec<&str> = self.mistakes.iter().map(|mistake| mistake.advice()).collect();
        advice.dedup();
        if self.is_classic() { CURE.into() } else { format!("What is wrong: {}", advice.join(" Also, ")) }
    }
}

impl Lesson {
    fn idea(self) -> &'static str {
        match self {
            Self::Board => "Each square holds how many queens attack it. A queen may stand where the count is 0.",
            Self::Arrays => {
                "r + c is the same all along a / diagonal, and r - c + N - 1 all along a \\ diagonal, with r and c counted from 0. One array for each says which are taken."
            }
            Self::Pairwise => "Two queens share a diagonal when they are as many columns apart as they are rows apart.",
            Self::Bitmask => {
                "Three masks hold the attacked columns of one row. One row down, the / mask slides one column left and the \\ mask one column right."
            }
            Self::Flags => {
                "Each square is marked attacked or not. That is the classic mistake: watch what lifting a queen does."
            }
        }
    }
}

const CURE: &str = "The cure: keep a count on each square, add 1 when a queen is placed and take 1 away when she is lifted. That is the method board.";
