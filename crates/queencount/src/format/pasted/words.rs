//! Tokens, and what a run of characters between separators is.

use super::sheet::{Cell, Gap};

pub(super) struct Token<'a> {
    pub text: &'a str,
    /// Before it.
    pub gap: Gap,
    pub kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    Cell(Cell),
    Word,
    /// What stands where a number might, and is none: `NaN`, `2.5`.
    Spoilt,
    /// What ends a label: `:`, `=` or an arrow.
    Colon,
    /// What a pair of brackets or quotes holds.
    Group(Vec<Token<'a>>),
}

impl Token<'_> {
    pub fn cell(&self) -> Option<Cell> {
        if let Kind::Cell(cell) = self.kind { Some(cell) } else { None }
    }
}

/// A character for each token, so that forms can be told at a glance: `Solution 1: [2, 4] Q. b4 v2 NaN` is `w9:(Q.bn?`.
pub(super) fn outline(tokens: &[Token]) -> String {
    let sign = |token: &Token| match token.kind {
        Kind::Cell(Cell::Number(_)) => '9',
        Kind::Cell(Cell::Symbol('Q' | 'q')) => 'Q',
        Kind::Cell(Cell::Symbol(_)) => '.',
        Kind::Cell(Cell::Blank) => ' ',
        Kind::Cell(Cell::Name(1..=16, _)) => 'b',
        Kind::Cell(Cell::Name(..)) => 'n',
        Kind::Word => 'w',
        Kind::Spoilt => '?',
        Kind::Colon => ':',
        Kind::Group(_) => '(',
    };
    tokens.iter().map(sign).collect()
}

/// `None` for symbols, each of which is a cell.
pub(super) fn kind(word: &str) -> Option<Kind<'static>> {
    let number = |number| Some(Kind::Cell(Cell::Number(number)));
    if let Some(value) = word.parse::<f64>().ok().filter(|_| !word.starts_with('.')) {
        return if value.fract() == 0.0 { number(value as i32) } else { Some(Kind::Spoilt) };
    }
    if word.contains('P') && word.chars().all(|c| "PQqXx#._-*0".contains(c)) {
        return None;
    }
    let word = word.to_lowercase();
    let count = |test: fn(&char) -> bool| word.chars().filter(test).count();
    // Letters that stand for squares make no word by themselves.
    let is_word = |run: &str| !run.is_ascii() || run.len() > 1 && run.contains(|c| !"qxo".contains(c));
    let has_word = word.split(|c: char| !c.is_alphabetic()).any(is_word);
    let is_no_square = |c: &char| c.is_alphanumeric() && !"01qxo".contains(*c);
    let (stem, index) = word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let is_short = stem.len() < 3 && !stem.contains(['.', '-', '0']);
    let is_name = has_word || index == "0" || !index.starts_with('0') && is_short;
    match (&*word, index.parse()) {
        ("true", _) => number(1),
        ("false", _) => number(0),
        ("na" | "#n/a" | "none" | "null" | "nil" | "undefined", _) => Some(Kind::Spoilt),
        (_, Ok(index)) if is_name && stem.starts_with(char::is_alphabetic) => match stem.as_bytes() {
            [letter @ b'a'..=b'z'] | [b'q', letter @ b'a'..=b'z'] => Some(Kind::Cell(Cell::Name(letter % 32, index))),
            _ => Some(Kind::Cell(Cell::Name(0, index))),
        },
        _ if word.contains('q') && count(|c| ".-_q".contains(*c)) > word.len() / 2 => None,
        _ if !has_word && (count(char::is_ascii_digit) == 0 || count(is_no_square) == 0) => None,
        _ => Some(if has_word || count(|c| !c.is_ascii_digit()) > 1 { Kind::Word } else { Kind::Spoilt }),
    }
}

/// The rows of a position in FEN, such as `1Q2/3Q/Q3/2Q1`.
pub(super) fn fen(word: &str) -> Option<Vec<String>> {
    let n = Some(word.matches('/').count() + 1).filter(|n| (2..256).contains(n))?;
    let free = |gap: &str| Some(".".repeat(format!("0{gap}").parse::<u8>().ok()?.into()));
    let row = |rank: &str| Some(rank.splitn(n + 2, ['Q', 'q']).map(free).collect::<Option<Vec<_>>>()?.join("Q"));
    let rows: Vec<String> = word.split('/').map(row).collect::<Option<_>>()?;
    (word.contains(['Q', 'q']) || n > 2 && rows.iter().all(|row| row.len() == n)).then_some(rows)
}

/// Whether a number's digits could each be a cell: only zeros and ones, or 4 to 10 that fit as many columns.
pub(super) fn is_run(digits: &str) -> bool {
    let last = if (4..=10).contains(&digits.len()) { digits.len().min(9) as u8 } else { 1 };
    digits.len() > 1 && digits.bytes().all(|digit| (b'0'..=b'0' + last).contains(&digit))
}

/// The fast path: whole numbers, with the same separator between all, that are no runs of digits.
pub(super) fn plain_numbers(text: &str) -> Option<Vec<i32>> {
    let (bytes, mut numbers, mut at) = (text.as_bytes(), Vec::with_capacity(32), 0);
    let first = bytes.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count();
    let separator = [&b", "[..], b",", b"\n"].into_iter().find(|to| bytes[first..].starts_with(to)).unwrap_or(b" ");
    loop {
        let (start, mut number) = (at, 0i32);
        while let Some(digit @ 0..10) = bytes.get(at).map(|byte| byte.wrapping_sub(b'0')) {
            (number, at) = (number.wrapping_mul(10).wrapping_add(digit.into()), at + 1);
        }
        (at == start + 1 || (2..10).contains(&(at - start)) && bytes[start] != b'0').then(|| numbers.push(number))?;
        if at == bytes.len() {
            let are_even = first > 2 && (first + separator.len()) * numbers.len() == at + separator.len();
            return (numbers.len() == 1 || !are_even).then_some(numbers);
        }
        (bytes[at] == separator[0] && bytes.get(at + separator.len() - 1) == separator.last()).then_some(())?;
        at += separator.len();
    }
}
