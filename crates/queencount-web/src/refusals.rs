//! The library's errors, for someone who has no command line. Where the command would name an option, the page offers a choice.

use queencount::Error;
use queencount::format::{Asterisk, Base, Format, Reader};
use serde_json::{Value, json};

use crate::boards::LONGEST_SIDE;

/// The words of a message that call for it, its button, and what it does.
type Choice = (&'static str, &'static str, fn(Reader) -> Reader);

const CHOICES: [Choice; 7] = [
    ("--base 0", "Columns count from 0", |reader| reader.base(Base::Zero)),
    ("--base 1", "Columns count from 1", |reader| reader.base(Base::One)),
    ("--from regions", "It is a region puzzle", |reader| reader.format(Format::Regions)),
    ("--from columns", "It is a list of columns", |reader| reader.format(Format::Columns)),
    ("--star", "* is blocked", |reader| reader.star(Asterisk::Blocked)),
    ("--star", "* is free", |reader| reader.star(Asterisk::Free)),
    ("--star", "* is a queen", |reader| reader.star(Asterisk::Queen)),
];

/// How the JSON parser begins a complaint about types and keys.
const PARSER_WORDS: [&str; 5] = ["invalid type", "invalid value", "invalid length", "unknown field", "duplicate field"];

/// A reader after these buttons were pressed.
pub fn reader(chosen: &[String]) -> Reader {
    let pressed = chosen.iter().filter_map(|label| CHOICES.iter().find(|choice| choice.1 == label));
    pressed.fold(Reader::new(), |reader, choice| choice.2(reader))
}

pub fn refusal(error: &Error) -> Value {
    let (place, cause) = match error {
        Error::Parse { line, column, cause, .. } => (format!("line {line}, column {column}: "), cause.clone()),
        _ => (String::new(), error.to_string()),
    };
    let choices = Vec::from_iter(CHOICES.iter().filter(|choice| cause.contains(choice.0)).map(|choice| choice.1));
    let text = if cause.contains("past the limit") {
        format!("that board is too large: the playground takes sides of 1 to {LONGEST_SIDE}")
    } else if PARSER_WORDS.iter().any(|words| cause.starts_with(words)) {
        format!(
            "{place}this does not belong in a board. One looks like {{\"n\": 8, \"base\": 1, \"queens\": [[5, 2]]}}"
        )
    } else {
        format!("{place}{}", without_options(&cause).replace('`', "\""))
    };
    json!({"error": text, "choices": choices})
}

/// Advice about options ends a message, after a colon, a semicolon or a comma.
fn without_options(cause: &str) -> &str {
    let Some((before, _)) = cause.split_once(" --") else { return cause };
    let end = before.rfind(": ").max(before.rfind("; ")).or_else(|| before.rfind(", "));
    &cause[..end.unwrap_or(cause.len())]
}
