//! Bytes to clean text, once, for every format; and errors that point into it.

use std::borrow::Cow;
use std::fmt::Display;

use crate::board::MAX_SIZE;
use crate::{Board, Error, Reader, Result};

/// Text in which each character stands where it stood in the file, so that errors point at the right place.
pub(super) struct Source<'a> {
    pub text: Cow<'a, str>,
}

impl<'a> Source<'a> {
    pub fn decode(bytes: &'a [u8]) -> Result<Self> {
        if bytes.len() as u64 > Reader::MAX_BYTES {
            return Err(Error::Limit("the input is past the limit of 2 GiB".into()));
        }
        let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| -> Cow<str> {
            let (pairs, odd) = bytes.as_chunks();
            let units = pairs.iter().map(|&pair| unit(pair)).chain(odd.iter().map(|_| 0xfffd));
            char::decode_utf16(units).map(|c| c.unwrap_or('\u{fffd}')).collect()
        };
        // Bytes that are not UTF-8 become U+FFFD, which is harmless in a title or a comment and an error elsewhere.
        let text = match bytes {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
            [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
            _ => {
                let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
                std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
            }
        };
        if text.is_ascii() && !text.contains('\r') {
            return Ok(Self { text });
        }
        Ok(Self { text: text.replace("\r\n", "\n").chars().filter_map(plain).collect() })
    }

    /// The lines that hold more than spaces, without the spaces at their ends.
    pub fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split('\n').map(|line| line.trim_matches(' ')).filter(|line| !line.is_empty())
    }

    /// Where a slice of the text begins.
    pub fn offset(&self, slice: &str) -> usize {
        slice.as_ptr() as usize - self.text.as_ptr() as usize
    }

    pub fn error(&self, offset: usize, cause: impl Display) -> Error {
        let before = &self.text[..offset];
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count()) + 1;
        Error::Parse { line: before.matches('\n').count() + 1, column, cause: cause.to_string() }
    }

    pub fn error_at(&self, slice: &str, cause: impl Display) -> Error {
        self.error(self.offset(slice), cause)
    }

    /// A whole number, with any sign and leading zeros.
    #[inline]
    pub fn number(&self, word: &str) -> Result<i64> {
        word.parse().map_err(|error: std::num::ParseIntError| {
            use std::num::IntErrorKind::{NegOverflow, PosOverflow};
            let cause = match error.kind() {
                PosOverflow | NegOverflow => format!("is past the limit of {MAX_SIZE}"),
                _ if word.parse::<f64>().is_ok_and(f64::is_finite) => "is not written as a whole number".into(),
                _ => "is not a number".into(),
            };
            self.error_at(word, format!("{} {cause}", quoted(word)))
        })
    }

    /// An empty board of a size that was read at `offset`.
    pub fn board(&self, offset: usize, size: i64) -> Result<Board> {
        let size = usize::try_from(size)
            .map_err(|_| self.error(offset, format!("a size cannot be negative, and {size} is")))?;
        Board::new(size).map_err(|limit| self.error(offset, limit))
    }
}

/// The ASCII character that `c` stands for, or nothing for one that is invisible.
fn plain(c: char) -> Option<char> {
    Some(match c {
        '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' => return None,
        '\r' => '\n',
        '♛' | '♕' => 'Q',
        '\u{2212}' => '-',
        '“' | '”' => '"',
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
