//! Text as programs print it, cleaned in stages until the plain formats can read it.
//!
//! Each stage does one thing, and goes by the text's form alone, never by which reading would be valid.

mod brackets;
mod cells;
mod prose;
mod tables;

pub(super) use brackets::GROUP_END;

use super::source::Source;
use super::{Format, json, syntax};

/// A board is read as its maker meant it. A placement may also be in forms that mean something else as a board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Board,
    Placements,
}

/// Drops what surrounds a file in any format.
pub(super) fn unwrap(source: &mut Source) {
    if !is_plain(source) {
        source.revise(prose::drop_fences);
        source.revise(prose::drop_preamble);
    }
}

/// Turns a list or a table, however it is dressed, into plain lines of cells.
pub(super) fn undress(source: &mut Source, wanted: Wanted, format: Option<Format>) {
    if syntax::is_a_language(source)
        || source.text.trim_start().starts_with('[') && json::opens(source) && source.text.contains(':')
    {
        return;
    }
    if !is_plain(source) {
        source.revise(cells::spell_values);
        source.revise(prose::drop_prose);
        source.revise(tables::drop_frames);
        source.revise(prose::drop_rules);
        source.revise(|source, draft| brackets::flatten(source, draft, format != Some(Format::Columns)));
        source.revise(cells::unquote);
        source.revise(tables::drop_margins);
    }
    if format != Some(Format::Columns) {
        source.revise(tables::drop_labels);
    }
    source.revise(|source, draft| prose::drop_total(source, draft, wanted));
    if !is_plain(source) {
        source.revise(|source, draft| cells::spell_symbols(source, draft, wanted));
    }
}

/// Whether it is only numbers, perhaps in one pair of brackets. Such a list may be huge, and no stage need look at it.
fn is_plain(source: &Source) -> bool {
    *source.is_plain.get_or_init(|| has_only_numbers(&source.text))
}

fn has_only_numbers(text: &str) -> bool {
    let text = text.trim_ascii();
    let (inner, comma) = match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(inner) => (inner, b','),
        None if !text.contains('\n') => (text, b','),
        None => (text, b' '),
    };
    let is_plain = |&byte: &u8| byte.is_ascii_digit() | (byte == b' ') | (byte == b'\n') | (byte == comma);
    inner.as_bytes().chunks(4096).all(|chunk| chunk.iter().fold(true, |all, byte| all & is_plain(byte)))
}

/// The words of a line: what lies between spaces and separators.
fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty())
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
