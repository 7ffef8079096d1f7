//! Bytes to clean text, once, for every format; and errors that point into it.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::fmt::Display;

use crate::board::MAX_SIZE;
use crate::{Board, Error, Reader, Result};

/// Text in which each character stands where it stood in the file, so that errors point at the right place.
pub(super) struct Source<'a> {
    pub text: Cow<'a, str>,
    /// The text before any [`Draft`], whose lines errors count.
    original: Option<Cow<'a, str>>,
    /// Whether the text as it stands is only numbers, once that has been asked.
    pub is_plain: OnceCell<bool>,
    /// What was dropped or inferred.
    notes: RefCell<Vec<String>>,
}

/// Changes to a source that move nothing: each puts one ASCII byte in the place of another.
pub(super) struct Draft<'a> {
    source: &'a Source<'a>,
    bytes: Option<Vec<u8>>,
}

impl Draft<'_> {
    /// Replaces a slice of the text with `first` and then spaces.
    pub fn put(&mut self, slice: &str, first: u8) {
        let bytes = self.bytes.get_or_insert_with(|| self.source.text.as_bytes().to_vec());
        let place = &mut bytes[self.source.offset(slice)..][..slice.len()];
        place.fill(b' ');
        place.iter_mut().take(1).for_each(|byte| *byte = first);
    }

    pub fn blank(&mut self, slice: &str) {
        self.put(slice, b' ');
    }

    /// Blanks it, and notes that `what` was dropped.
    pub fn drop(&mut self, slice: &str, what: &str) {
        self.blank(slice);
        self.source.note(format!("dropped {what}"));
    }
}

impl<'a> Source<'a> {
    pub fn decode(bytes: &'a [u8]) -> Result<Self> {
        if bytes.len() as u64 > Reader::MAX_BYTES {
            return Err(Error::Limit("the input is past the limit of 2 GiB".into()));
        }
        // Bytes that are not UTF-8 become U+FFFD, which is harmless in a title or a comment and an error elsewhere.
        let (mut text, ..) = encoding_rs::UTF_8.decode(bytes);
        if !text.is_ascii() || text.contains('\r') {
            text = text.replace("\r\n", "\n").chars().filter_map(plain).collect();
        }
        Ok(Self { text, original: None, is_plain: OnceCell::new(), notes: RefCell::default() })
    }

    /// Runs one stage of cleaning. One that would leave nothing is undone, so that an error can point at the text.
    pub fn revise(&mut self, stage: impl FnOnce(&Source, &mut Draft)) {
        let mut draft = Draft { source: self, bytes: None };
        stage(self, &mut draft);
        if let Some(bytes) = draft.bytes.filter(|bytes| !bytes.trim_ascii().is_empty()) {
            let before =
                std::mem::replace(&mut self.text, String::from_utf8(bytes).expect("slices are replaced whole").into());
            self.original.get_or_insert(before);
            self.is_plain.take();
        }
    }

    pub fn note(&self, what: impl Into<String>) {
        let (mut notes, what) = (self.notes.borrow_mut(), what.into());
        if !notes.contains(&what) {
            notes.push(what);
        }
    }

    /// All the notes, in one line.
    pub fn notes(&self) -> Option<String> {
        Some(self.notes.borrow().join("; ")).filter(|notes| !notes.is_empty())
    }

    /// The lines that hold more than spaces, without the spaces at their ends.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.text.split('\n').map(|line| line.trim_matches([' ', '\x0c'])).filter(|line| !line.is_empty())
    }

    /// Where a slice of the text begins.
    pub fn offset(&self, slice: &str) -> usize {
        slice.as_ptr() as usize - self.text.as_ptr() as usize
    }

    pub fn error(&self, offset: usize, cause: impl Display) -> Error {
        let text = self.original.as_ref().unwrap_or(&self.text);
        let before = &text[..text.floor_char_boundary(offset)];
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
                _ if word.contains('\0') => "is not a number; UTF-16 needs its byte-order mark".into(),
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
        '‘' | '’' => '\'',
        '·' | '∙' | '⋅' | '□' | '◻' | '▢' | '⬜' => '.',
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
