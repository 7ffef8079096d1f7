//! The stretches of a text that could each be a row of a map: lines, strings, and the innermost lists of a literal.

use std::ops::Range;

use serde_json_lenient::Deserializer;
use serde_json_lenient::value::RawValue;

use crate::format::source::Source;

#[derive(Clone)]
pub(super) struct MapRow<'a> {
    pub span: Range<usize>,
    pub labels: Vec<&'a str>,
}

impl<'a> MapRow<'a> {
    /// Several words are a label each, and of one word each character is.
    pub fn new(source: &Source, words: Vec<&'a str>) -> Option<Self> {
        let (first, last) = (words.first()?, words.last()?);
        let span = source.offset(first)..source.offset(last) + last.len();
        let whole = |word: &'a str| {
            word.strip_suffix(".0").or(word.strip_suffix('.')).filter(|digits| digits.parse::<u8>().is_ok())
        };
        let labels = match split(first) {
            _ if words.len() > 1 => words.iter().map(|&word| whole(word).unwrap_or(word)).collect(),
            parts if parts.len() > 1 => parts,
            _ => first.split_inclusive(|_| true).collect(),
        };
        Some(Self { span, labels })
    }
}

/// The text with JSON's brackets and quotes for those of other languages, so that a tuple or a C array reads as a list.
pub(super) fn as_json<'a>(source: &Source) -> Source<'a> {
    let text = source.text.replace(['(', '{'], "[").replace([')', '}'], "]").replace('\'', "\"");
    Source { text: text.into(), notes: source.notes.clone() }
}

/// The source is from [`as_json`]. Names, which stand before `:`, `=` or a bracket, are no rows, and nor is a frame's edge.
pub(super) fn rows<'a>(source: &'a Source) -> Vec<MapRow<'a>> {
    let (mut rows, mut rest) = (Vec::new(), &*source.text);
    let mut add = |words: Vec<&'a str>| {
        if words.iter().any(|word| word.contains(|c: char| c.is_alphanumeric() || !c.is_ascii())) {
            rows.extend(MapRow::new(source, words));
        }
    };
    while !rest.is_empty() {
        let (stretch, after) = rest.split_at(rest.find(['\n', '/', '[', ']', ':', '=']).unwrap_or(rest.len()));
        rest = after.get(1..).unwrap_or(after);
        // YAML puts a dash before each row.
        let stretch = stretch.trim_start().strip_prefix("- ").unwrap_or(stretch);
        let has_name = after.starts_with(['[', ':', '=']);
        add(split(if has_name {
            stretch.rsplit_once([',', ';']).map_or("", |(before, _name)| before)
        } else {
            stretch
        }));
        if let Some((items, length)) = list(after) {
            add(items);
            rest = &after[length..];
        }
    }
    rows
}

/// The items of the list that begins the text, and its length, if it is JSON and holds no other list.
fn list(text: &str) -> Option<(Vec<&str>, usize)> {
    let end = 1 + text.strip_prefix('[')?.find(['[', ']'])?;
    let items: Vec<&RawValue> = Deserializer::from_str(&text[..=end]).into_iter().next()?.ok()?;
    Some((items.iter().map(|item| item.get().trim_matches(['"', ' '])).collect(), end + 1))
}

fn split(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || ",;|\"+`".contains(c)).filter(|word| !word.is_empty()).collect()
}
