//! Watching a classic search. These are the searches that `count` runs, seen through their observer.

mod html;
mod narrator;
mod panel;
mod text;

use std::io::{self, Write};

use narrator::{Frame, Narrator};

use crate::board::Open;
use crate::named::named_enum;
use crate::search::{classic, flags};
use crate::{Board, Error, Method, Result};

const MAX_EXPLAIN: usize = 16;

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
/// use queencount::{Board, Explanation, Lesson};
///
/// let board = Board::new(4)?;
/// let explanation = Explanation::new(&board, Lesson::Arrays)?;
/// assert_eq!(explanation.tally().nodes_by_depth, [1, 4, 6, 4, 2]);
/// assert!(explanation.html(1000).starts_with("<!doctype html>"));
/// # Ok::<(), queencount::Error>(())
/// ```
pub struct Explanation<'a> {
    board: &'a Board,
    lesson: Lesson,
}

impl<'a> Explanation<'a> {
    /// Checks the limit.
    pub fn new(board: &'a Board, lesson: Lesson) -> Result<Self> {
        match board.size() {
            ..=MAX_EXPLAIN => Ok(Self { board, lesson }),
            n => Err(Error::Limit(format!("explain takes boards up to N={MAX_EXPLAIN}, and this one has N={n}"))),
        }
    }

    /// Runs the whole search, without describing it.
    pub fn tally(&self) -> Tally {
        let mut counter = narrator::Counter::new(self.board.size());
        let count = self.search(&mut counter);
        Tally { count, ..counter.0 }
    }

    /// Describes up to `limit` steps in words, and then the whole search.
    pub fn write_text(&self, out: &mut impl Write, limit: usize) -> io::Result<()> {
        text::write(self, out, limit)
    }

    /// A page that needs no network, with up to `limit` steps of every lesson. It opens on this one.
    pub fn html(&self, limit: usize) -> String {
        html::page(self, limit)
    }

    /// Hands each step to `show`, until it returns false. Says whether the search ran to its end.
    fn narrate(&self, show: &mut dyn FnMut(Frame) -> bool) -> bool {
        let mut narrator = Narrator::new(self.board, show);
        self.search(&mut narrator);
        !narrator.is_halted
    }

    fn search(&self, observer: &mut impl crate::search::observer::Observer) -> u64 {
        let open = Open::whole(self.board);
        let method = match self.lesson {
            Lesson::Flags => return flags::miscount(&open, observer),
            Lesson::Board => Method::Board,
            Lesson::Arrays => Method::Arrays,
            Lesson::Pairwise => Method::Pairwise,
            Lesson::Bitmask => Method::Bitmask,
        };
        classic::search(&open, method, observer)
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
