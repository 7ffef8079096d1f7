//! The account of the text that a reader passes over. Every reader reports such text here, and one rule decides on it.
//!
//! Titles, labels, metadata and stored solutions are harmless. Text that could be a rule or a part of the board is refused by
//! its line and name, and so is a size or a total that is not the one that was read. A bare size says nothing that could show a
//! misreading, so it may have only a plain title. Comments are dropped, unless they give a map's number of stars.
//!
//! `words` and `statements` cut the text up. Beside a board, `boards` applies the rule, with the help of `phrases`, `stars`
//! and the `vocabulary`. Beside placements, `totals` does.

mod boards;
mod harm;
mod phrases;
mod stars;
mod statements;
mod totals;
mod vocabulary;
mod words;

use std::collections::BTreeMap;
use std::ops::Range;

use phrases::Beside;
pub(super) use stars::refuse_stars;
use vocabulary::BLOCKS;
use words::words;

use super::comments;
use super::settings::Found;
use super::source::{Source, refuse};
use crate::base::error::Result;
use crate::board::Board;

/// Its offsets are those of one `Source`.
#[derive(Default)]
pub(super) struct Account {
    passages: Vec<Range<usize>>,
    /// Where a number stands alone that can only be a total.
    bare_totals: Vec<usize>,
    /// Where each placement, or the board, begins.
    pub starts: Vec<usize>,
    /// Where each size first occurs.
    pub sizes: BTreeMap<usize, usize>,
    last_size: usize,
}

impl Account {
    /// Reports text that was passed over, which has no comments. What only punctuation parts, on one line, is one passage.
    pub fn pass_over(&mut self, source: &Source, span: Range<usize>) {
        let is_punctuation = |text: &str| text.bytes().all(|byte| b" \t:=,;\"'()[]{}".contains(&byte));
        match self.passages.last_mut() {
            Some(last) if source.text.get(last.end..span.start).is_none_or(is_punctuation) => {
                last.end = last.end.max(span.end);
            }
            _ => self.passages.push(span),
        }
    }

    /// Reports all but these spans, which are in order.
    pub fn all_but(source: &Source, read: impl IntoIterator<Item = Range<usize>>) -> Self {
        let (mut passages, mut done) = (Vec::new(), 0);
        for span in read {
            passages.push(done..span.start);
            done = span.end;
        }
        passages.push(done..source.text.len());
        Self { passages, ..Self::default() }
    }

    pub fn passages<'a>(&self, source: &'a Source) -> impl Iterator<Item = &'a str> {
        self.passages.iter().map(|span| &source.text[span.clone()])
    }

    pub fn add_total(&mut self, at: usize) {
        self.bare_totals.push(at);
    }

    /// Where a word such as `blocked` first stands. Numbers after it may be no queens.
    pub fn blocks(&self, source: &Source) -> Option<usize> {
        let begins =
            |word: &str, stem: &str| word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem));
        let word = self.passages(source).flat_map(words).find(|word| BLOCKS.split(' ').any(|stem| begins(word, stem)));
        word.map(|word| source.offset(word))
    }

    /// Reports what was read. A board is settled at once, so all text must have been reported before it.
    pub fn add(&mut self, source: &Source, at: usize, found: &Found, is_board: bool) -> Result<()> {
        self.starts.push(at);
        self.last_size = found.size();
        self.sizes.entry(self.last_size).or_insert(at);
        match found {
            Found::Board(board) if is_board => self.settle_board(source, board, false),
            _ => Ok(()),
        }
    }

    /// Refuses a last line that may be cut short, and a stated total that is not that of the placements.
    pub fn settle_placements(&self, source: &Source) -> Result<()> {
        self.refuse_cut(source)?;
        let bare = self.bare_totals.iter().map(|&at| source.word(at));
        let mut stated: Vec<&str> = self.passages(source).flat_map(totals::stated).chain(bare).collect();
        stated.sort_by_key(|total| source.offset(total));
        totals::compare(source, &stated, &self.starts, &Vec::from_iter(self.sizes.keys().copied()))
    }

    /// A last line with no line end may begin one more placement: if it was read as a smaller one, or as a total that could be a
    /// column, or if it was dropped and begins as an earlier line does.
    fn refuse_cut(&self, source: &Source) -> Result<()> {
        let (line, largest) =
            (source.text.rsplit('\n').next().unwrap_or(""), self.sizes.keys().max().copied().unwrap_or(0));
        let is_on_line = |at: Option<&usize>| at.is_some_and(|&at| at >= source.offset(line));
        let is_column = is_on_line(self.bare_totals.last()) && line.trim().parse().is_ok_and(|k: usize| k <= largest);
        let is_smaller = is_on_line(self.starts.last()) && self.last_size < largest;
        let is_dropped =
            self.passages.last().is_some_and(|last| last.end > source.offset(line)) && !is_on_line(self.starts.last());
        let is_rule = line.bytes().all(|byte| b"_- ".contains(&byte));
        if (is_dropped || is_rule) && begins_again(source, line)
            || is_column
            || is_smaller && line.bytes().all(|byte| byte.is_ascii_digit() || b" ,".contains(&byte))
        {
            let remedy = "delete it, or end the line if it is whole";
            refuse!(source, source.offset(line), "this may be a placement that was cut short: {remedy}");
        }
        Ok(())
    }

    /// Refuses what could change the board. It `is_bare` if only its size was read.
    pub fn settle_board(&self, source: &Source, board: &Board, is_bare: bool) -> Result<()> {
        self.passages(source).try_for_each(|passage| {
            boards::judge(&Beside { source, board, is_bare, is_above: source.offset(passage) == 0 }, passage)
        })
    }
}

/// Whether the last line is, but for its numbers, the start of an earlier one, or the same heading.
fn begins_again(source: &Source, last: &str) -> bool {
    let form = |line: &str| {
        let mut form = Vec::from_iter(line.trim().bytes().map(|byte| if byte.is_ascii_digit() { b'9' } else { byte }));
        form.dedup_by(|a, b| [*a, *b] == *b"99");
        form
    };
    let start = form(last);
    let begins = |line: Vec<u8>| line.starts_with(&start) && (line.len() > start.len() || start.ends_with(b":"));
    // The first placement's lines show the form, and a long text need not be read again.
    !start.is_empty() && source.text[..source.offset(last)].lines().take(100).map(form).any(begins)
}

/// For a text that gave only the size of this board. All of it is judged, whichever stage passed over it.
pub(super) fn settle_size(source: &Source, board: &Board) -> Result<()> {
    let source = &comments::blank(source);
    Account::all_but(source, []).settle_board(source, board, true)?;
    boards::refuse_after_size(source)
}
