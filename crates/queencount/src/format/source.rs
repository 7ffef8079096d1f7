//! Bytes to clean text, once, for every format; and errors that point into it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::Display;
use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::rc::Rc;

use crate::base::error::{Error, Result};
use crate::board::{Board, MAX_SIZE};

pub(crate) const MAX_BYTES: u64 = 2 << 30;

/// Returns the error at an offset of a [`Source`], whose cause is written as for `format!`.
macro_rules! refuse {
    ($source:expr, $at:expr, $($cause:tt)+) => {
        return Err($source.error($at, format!($($cause)+)))
    };
}
pub(super) use refuse;

/// A dark square, as in a chequered drawing.
pub(super) const DARK: char = '■';

/// Text in which each line keeps its number, so that errors point at the right place.
pub(super) struct Source<'a> {
    pub text: Cow<'a, str>,
    /// What was dropped or inferred. Another spelling of the text shares them.
    pub notes: Rc<RefCell<Vec<Cow<'static, str>>>>,
}

impl<'a> Source<'a> {
    pub fn decode(bytes: &'a [u8]) -> Result<Self> {
        Self::decode_but(bytes, &[])
    }

    /// The `kept` characters stay as they are.
    pub fn decode_but(bytes: &'a [u8], kept: &[char]) -> Result<Self> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Error::Limit("the input is past the limit of 2 GiB".into()));
        }
        // Bytes that are not UTF-8 become U+FFFD, which is harmless in a title or a comment and an error elsewhere.
        let (mut text, ..) = encoding_rs::UTF_8.decode(bytes);
        if text.contains('\\') {
            text = unescaped(&text).into();
        }
        if !text.is_ascii() || text.contains('\r') {
            text = text
                .replace("\r\n", "\n")
                .chars()
                .filter_map(|c| if kept.contains(&c) { Some(c) } else { plain(c) })
                .collect();
        }
        Ok(Self { text, notes: Rc::default() })
    }

    pub fn note(&self, what: impl Into<Cow<'static, str>>) {
        let (mut notes, what) = (self.notes.borrow_mut(), what.into());
        if !notes.contains(&what) {
            notes.push(what);
        }
    }

    /// All the notes, in one line.
    pub fn notes(&self) -> Option<String> {
        Some(self.notes.borrow().join("; ")).filter(|notes| !notes.is_empty())
    }

    /// Where a slice of the text begins.
    pub fn offset(&self, slice: &str) -> usize {
        slice.as_ptr() as usize - self.text.as_ptr() as usize
    }

    pub fn error(&self, offset: usize, cause: impl Display) -> Error {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count()) + 1;
        Error::Parse { line: before.matches('\n').count() + 1, column, cause: cause.to_string() }
    }

    /// The text from `offset` to the next space, separator or bracket, past any that open it.
    pub fn word(&self, offset: usize) -> &str {
        let is_mark = |c: char| c.is_whitespace() || ",;|[](){}\"'".contains(c);
        let rest = self.text[offset..].trim_start_matches(is_mark);
        &rest[..rest.find(is_mark).unwrap_or(rest.len())]
    }

    /// The last character before a slice of the text that is no space.
    pub fn before(&self, slice: &str) -> char {
        self.text[..self.offset(slice)].trim_end_matches(' ').chars().next_back().unwrap_or('\n')
    }

    /// A whole number, with any sign and leading zeros.
    pub fn number(&self, word: &str) -> Result<i64> {
        word.parse().map_err(|error: std::num::ParseIntError| {
            let cause = match error.kind() {
                PosOverflow | NegOverflow => format!("is past the limit of {MAX_SIZE}"),
                _ if word.parse::<f64>().is_ok_and(f64::is_finite) => "is not written as a whole number".into(),
                _ if word.contains('\0') => "is not a number; UTF-16 needs its byte-order mark".into(),
                _ => "is not a number".into(),
            };
            self.error(self.offset(word), format!("{} {cause}", quoted(word)))
        })
    }

    /// An empty board of a size that was read at `offset`.
    pub fn board(&self, offset: usize, size: i64) -> Result<Board> {
        let Ok(size) = usize::try_from(size) else { refuse!(self, offset, "a size cannot be negative, and {size} is") };
        Board::new(size).map_err(|limit| self.error(offset, limit))
    }

    /// Likewise of so many rows and columns.
    pub fn rectangle(&self, offset: usize, [rows, columns]: [usize; 2]) -> Result<Board> {
        Board::rectangle(rows, columns).map_err(|limit| self.error(offset, limit))
    }
}

/// Decodes the escapes in quoted strings. Their line ends become commas, so that the file's lines keep their numbers.
fn unescaped(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some(quote) = rest.find('"') {
        let mut strings = serde_json_lenient::Deserializer::from_str(&rest[quote..]).into_iter::<String>();
        let string = strings.next().and_then(|string| string.ok());
        let length = if string.is_some() { strings.byte_offset() } else { 1 };
        text += &rest[..=quote];
        text.extend(string.map(|string| string.trim_end_matches('\n').replace('\n', ",").replace('"', "'") + "\""));
        rest = &rest[quote + length..];
    }
    text + rest
}

/// The plain character that `c` stands for, or nothing for one that is invisible.
fn plain(c: char) -> Option<char> {
    Some(match c {
        '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' => return None,
        '\r' => '\n',
        '♛' | '♕' | '👑' | '👸' => 'Q',
        '♟' | '♙' => 'P',
        '❌' | '×' | '✗' => 'x',
        '→' => '>',
        '■' | '◼' | '◾' | '▪' | '⬛' | '🟫' | '█' | '▓' => DARK,
        '\u{2212}' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '·' | '∙' | '⋅' | '□' | '◻' | '▢' | '◽' | '▫' | '⬜' | '░' => '.',
        '─' | '━' | '═' | '–' | '—' => '-',
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => c,
    })
}

/// Users' text for a message: short, and with no control character left to act on a terminal.
pub(super) fn quoted(text: &str) -> String {
    let short: String = text.chars().take(24).collect();
    format!("{short:?}{}", if short.len() < text.len() { "..." } else { "" })
}
