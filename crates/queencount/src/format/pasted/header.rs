//! The line that gives a rectangle's size, such as `8x10`. Without it a grid must be square, as it may have been cut short.

use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use crate::base::error::Result;
use crate::format::source::{Source, refuse};

static HEADER: LazyLock<Regex> = LazyLock::new(|| {
    let sides = r"(?:(?:size|board|n) *[:=]? *)?([1-9]\d*) ?x ?([1-9]\d*)(?: +board)?";
    Regex::new(&format!(r#"(?im-u)^[ \t,;"]*{sides}[ \t,;:"]*$"#)).expect("it is tested")
});

/// The sides that the text states, unless they are equal; and the text without those lines.
pub(super) fn take<'a>(source: &'a Source) -> Result<(Option<[usize; 2]>, Source<'a>)> {
    let (bytes, notes) = (source.text.as_bytes(), source.notes.clone());
    let side =
        |found: &Captures, index| source.number(&source.text[found.get(index).map_or(0..0, |side| side.range())]);
    // In a grid of zeros and ones, `1x1` is a row.
    let has_only_bits = source.text.contains('x') && !source.text.contains(['.', 'Q', 'P', '#']);
    let is_row = |found: &Captures| {
        let line = found[0].trim_ascii();
        let is_squares = |line: &[u8]| line.iter().all(|byte| b"01x".contains(byte));
        is_squares(line) && has_only_bits && line.len() < bytes.trim_ascii().len()
    };
    let (mut stated, mut text, mut done) = (None, String::new(), 0);
    for found in HEADER.captures_iter(bytes).filter(|found| !is_row(found)) {
        let (line, sides) = (found.get_match().range(), [side(&found, 1)? as usize, side(&found, 2)? as usize]);
        source.rectangle(line.start, sides)?;
        if stated.replace(sides).is_some_and(|other| other != sides && (other[0] != other[1] || sides[0] != sides[1])) {
            refuse!(source, line.start, "a second size is given here; for several boards, use --each");
        }
        text += &source.text[std::mem::replace(&mut done, line.end)..line.start];
        text.extend((sides[0] == sides[1]).then(|| format!("n={}", sides[0])));
    }
    let text = if stated.is_some() { (text + &source.text[done..]).into() } else { source.text[..].into() };
    Ok((stated.filter(|sides| sides[0] != sides[1]), Source { text, notes }))
}
