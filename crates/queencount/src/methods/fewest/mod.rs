//! The exact search for narrow boards.
//!
//! Every exact line needs a queen. The search branches on the one with the fewest free squares, divided by
//! how often that line has been the one to run out: the dom/wdeg rule of constraint solvers, with lines as the
//! variables. The first choices matter most and are made when least is known, so a few short, random searches come
//! first, only to learn which lines fail.
//!
//! Where some exact lines stay empty, each gets one more square, its blank. Once enough blanks are chosen, the rest go.

mod approach;
mod finder;
mod refute;
mod walker;

pub(super) use approach::ExactSearch;
pub(crate) use approach::plan;
pub(crate) use finder::Finder;
pub(crate) use refute::Reason;
pub(crate) use walker::Outcome;
use walker::{Poll, Walker};

use crate::base::error::Result;
use crate::board::{Open, Puzzle, Square};
use crate::run::{Watch, require_memory};

/// The most open rows. Memory grows as their cube.
pub(crate) const MAX_EXACT: usize = 512;

/// The lines through a plain queen.
const USUAL_WIDTH: usize = 4;

/// A puzzle, laid out for the search.
pub(crate) struct Fewest {
    queens: usize,
    blanks: usize,
    exact: usize,
    /// The blanks are numbered after these.
    squares: Vec<Square>,
    /// By square: `width` lines, the first `exact_width` of them exact. An empty line stands for any that it is alone on.
    lines: Vec<u32>,
    width: usize,
    exact_width: usize,
    /// By line: the set of its squares, in `words` words.
    members: Vec<u64>,
    words: usize,
    /// By square: the next in its orbit, if only symmetric solutions count.
    images: Vec<u32>,
}

impl Fewest {
    pub fn new(open: &Open) -> Self {
        Self::of(Puzzle::of(open))
    }

    /// The same as [`of`](Self::of), for a puzzle that may be too large for the memory.
    pub fn of_large(puzzle: Puzzle) -> Result<Self> {
        // Each line is a set of squares, and so is each depth of a walker.
        require_memory(
            (puzzle.lines.len() + 2 * puzzle.queens) * puzzle.squares.len() / 8 + 32 * puzzle.squares.len(),
        )?;
        Ok(Self::of(puzzle))
    }

    pub fn of(puzzle: Puzzle) -> Self {
        let blanks = puzzle.blanks();
        let Puzzle { squares, lines: mut all, exact, kinds: exact_width, queens, images, .. } = puzzle;
        let choices = squares.len() + if blanks > 0 { exact } else { 0 };
        all.iter_mut().zip(squares.len()..choices).for_each(|(line, blank)| line.push(blank as u32));
        let words = choices.div_ceil(64);
        let (mut members, mut counts) = (vec![0; (all.len() + 1) * words], vec![0; choices]);
        let pairs =
            || (0..).zip(&all).flat_map(|(line, squares)| squares.iter().map(move |&square| (line, square as usize)));
        pairs().for_each(|(_, square)| counts[square] += 1);
        let width = counts.iter().fold(USUAL_WIDTH, |most, &count| most.max(count));
        let mut lines = vec![all.len() as u32; width * choices];
        counts.fill(0);
        for (line, square) in pairs() {
            members[line as usize * words + square / 64] |= 1 << (square % 64);
            lines[width * square + counts[square]] = line;
            counts[square] += 1;
        }
        Self { queens, blanks, exact, squares, lines, width, exact_width, members, words, images }
    }

    /// A walker that has learned from a few short searches, which end once they have passed so many `nodes`.
    fn warmed_up(&self, nodes: u64, poll: Poll) -> Result<Walker<'_>> {
        let mut walker = Walker::new(self, 0);
        for _ in 0..20 {
            if matches!(walker.find(&[], 200, poll)?, Outcome::Exhausted) || walker.visited > nodes {
                break;
            }
        }
        Ok(walker)
    }

    /// Whether a count is likely to visit at most so many nodes. Its probes may all die in a narrow part of the board, and never
    /// see a wide one beyond.
    pub fn seems_within(&self, nodes: f64, watch: &mut Watch) -> Result<bool> {
        const PROBES: usize = 200;
        let (mut walker, mut likely) = (self.warmed_up(u64::MAX, &mut || watch.poll())?, 0.0);
        for _ in 0..PROBES {
            watch.poll()?;
            likely += walker.probe().0 / PROBES as f64;
            if likely > nodes {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Searches for at most `nodes` nodes, and says whether there is a solution if it finds out.
    pub fn decide(&self, nodes: u64, watch: &mut Watch) -> Result<Option<bool>> {
        Ok(match Walker::new(self, 0).find(&[], nodes, &mut || watch.poll())? {
            Outcome::Found(_) => Some(true),
            Outcome::Exhausted => Some(false),
            Outcome::OutOfNodes => None,
        })
    }

    /// A solution's queens, or `None` after a proof that there is none. A seed fixes which, whatever the threads.
    pub fn find(&self, seed: Option<u64>, watch: &mut Watch) -> Result<Option<Vec<Square>>> {
        let mut finder = Finder::new(self, seed);
        let outcome = finder.try_briefly(watch)?;
        finder.finish(outcome, watch)
    }

    /// Fitted on a Zen 3.
    fn seconds_a_node(&self) -> f64 {
        1e-9 * (50.0 + 2.5 * self.words as f64 + 1.3 * self.exact as f64)
    }
}
