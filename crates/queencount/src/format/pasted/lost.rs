//! Text that would change a board, and so must not be dropped as a title or a label.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::error::Result;
use crate::format::source::{Source, quoted, refuse};

static RULE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i-u)\b(torus|toroidal|(super|semi)[ -]?queens?|pawns?)\b").expect("it is tested"));

/// The text has no comments.
pub(super) fn refuse_rules(source: &Source) -> Result<()> {
    if let Some(word) = RULE.find(&source.text) {
        let cause = "give a relative's rules by --torus, --piece or --pawn, or put // before a title";
        refuse!(source, word.start(), "{} would be dropped: {cause}", quoted(word.as_str()));
    }
    Ok(())
}

/// For a text of which only a size was read: a list of strings, or a line of marks or of one word under the size, may be a grid
/// or a region puzzle that has a fault.
pub(super) fn refuse_rows(source: &Source) -> Result<()> {
    let is_row = |line: &&str| {
        let mut words = line.split([' ', '\t', ',', ';', '|', '"']).filter(|word| !word.is_empty());
        let is_one_row = words.clone().count() == 1 || words.clone().all(|word| word.chars().count() == 1);
        let is_square = |c: char| c.is_alphabetic() || !c.is_ascii() || "#*_./".contains(c);
        is_one_row && words.clone().next().is_some() && words.all(|word| word.chars().all(is_square))
    };
    let text = &*source.text;
    let below = &text[text
        .rfind(|c: char| c.is_ascii_digit())
        .map_or(0, |at| at + text[at..].find('\n').unwrap_or(text.len() - at))..];
    let list =
        text.match_indices('[').map(|(at, _)| &text[at..]).find(|list| list[1..].trim_start().starts_with(['"', '\'']));
    if let Some(row) = below.lines().find(is_row).or(list) {
        let cause = "is no whole grid or region puzzle of this size: mend it, or put // before a comment";
        refuse!(source, source.offset(row), "{} {cause}", quoted(row.lines().next().unwrap_or("")));
    }
    Ok(())
}
