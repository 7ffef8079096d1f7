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

/// For a text of which only a size was read, on the line `size_line`. Whatever stands below that may be a grid or a region puzzle
/// that has a fault, and so may a list of strings anywhere, or two words of capitals that are as long as the board is wide.
pub(super) fn refuse_rows(source: &Source, size_line: Option<usize>, width: usize) -> Result<()> {
    let text = &*source.text;
    let is_row = |line: &&str| line.contains(|c: char| !c.is_whitespace() && !"`)]}".contains(c));
    let has_map = |line: &&str| {
        let words = Vec::from_iter(line.split([' ', '\t', ',', ';', '|', '/']).filter(|word| !word.is_empty()));
        let is_row = |word: &&str| word.len() == width && word.bytes().all(|byte| byte.is_ascii_uppercase());
        width > 3 && words.windows(2).any(|pair| pair.iter().all(is_row))
    };
    let list =
        text.match_indices('[').map(|(at, _)| &text[at..]).find(|list| list[1..].trim_start().starts_with(['"', '\'']));
    if let Some(row) = size_line
        .and_then(|line| text.lines().skip(line + 1).find(is_row))
        .or(list)
        .or_else(|| text.lines().find(has_map))
    {
        let cause = "is no whole grid or region puzzle of this size: mend it, or put // before a comment";
        refuse!(source, source.offset(row), "{} {cause}", quoted(row.lines().next().unwrap_or("")));
    }
    Ok(())
}
