//! A line as tokens. Only separators leave none. A bracket runs on to wherever it closes.

use super::sheet::Cell::{Blank, Number, Symbol};
use super::sheet::Gap;
use super::words::{self, Kind, Token};
use crate::base::error::Result;
use crate::format::source::{Source, refuse};

const MAX_DEPTH: usize = 12;

/// Takes the tokens of `rest` up to `close`, which is a line's end, a bracket or a quote.
pub(super) fn tokens<'a>(source: &Source, rest: &mut &'a str, close: char, depth: usize) -> Result<Vec<Token<'a>>> {
    let is_cell = |field: &str| !field.trim().contains([' ', ',', ';', '|']);
    let tabs_divide = depth == 0 && rest.lines().take(1).flat_map(|line| line.split('\t')).all(is_cell);
    let (mut tokens, mut gap, mut separator, start) = (Vec::new(), Gap::Tight, None, source.offset(rest));
    while let Some(c) = rest.chars().next().filter(|&c| c != close) {
        let (text, is_first) = (*rest, tokens.is_empty());
        let mut push = |text, kind| tokens.push(Token { text, gap: std::mem::take(&mut gap), kind });
        let is_closed = || text[1..].find([c, '\n']).is_some_and(|end| text[1 + end..].starts_with(c));
        *rest = &text[c.len_utf8()..];
        if ",;|".contains(c) || c == '\t' && tabs_divide {
            if separator.replace(c) == Some(c) || is_first && c != '|' {
                push(&text[..1], Kind::Cell(Blank));
            }
            gap = gap.max([Gap::Comma, Gap::Semicolon, Gap::Space][",;".find(c).unwrap_or(2)]);
            continue;
        } else if "\"'".contains(c) && !is_closed() && separator.is_some_and(|before| rest.starts_with(before)) {
            refuse!(source, source.offset(text), "this quote is not closed");
        } else if c.is_whitespace() || "<`".contains(c) || "\"'".contains(c) && !is_closed() {
            let space = if gap == Gap::Comma { Gap::CommaAndSpace } else { Gap::Space };
            gap = gap.max(if c == '\n' { Gap::Line } else { space });
            continue;
        }
        separator = None;
        match (c, "([{\"'".find(c)) {
            (':' | '=' | '>', _) => push(text, Kind::Colon),
            (')', _) if depth == 0 => push(text, Kind::Colon),
            (')' | ']' | '}', _) => refuse!(source, source.offset(text), "this bracket closes nothing"),
            (_, Some(_)) if depth == MAX_DEPTH => refuse!(source, start, "brackets are nested too deeply"),
            (_, Some(kind)) => {
                let mut inside = self::tokens(source, rest, [')', ']', '}', '"', '\''][kind], depth + 1)?;
                // Brackets or quotes around a blank, or around one thing, add nothing.
                let (is_alone, is_empty) = (inside.len() == 1, text[1..].starts_with([')', ']', '}']));
                match inside.pop_if(|only| is_alone && !matches!(only.kind, Kind::Colon)) {
                    Some(only) => push(only.text, only.kind),
                    None if inside.is_empty() && !is_empty => push(text, Kind::Cell(Blank)),
                    None => push(text, Kind::Group(inside)),
                }
            }
            _ => *rest = word(text, close, push),
        }
    }
    if rest.is_empty() && depth > 0 {
        refuse!(source, start - 1, "this bracket has no `{close}`");
    } else if depth == 0 && separator.is_some_and(|c| c != '|') {
        tokens.push(Token { text: &rest[..0], gap, kind: Kind::Cell(Blank) });
    }
    *rest = rest.get(1..).unwrap_or(rest);
    Ok(tokens)
}

/// Pushes the tokens of the word that begins `text`, and gives what follows it.
fn word<'a>(text: &'a str, close: char, mut push: impl FnMut(&'a str, Kind<'a>)) -> &'a str {
    let ends = |c: char| c.is_whitespace() || c == close || ",;|:=<>()[]{}\"`".contains(c);
    let (word, after) = text.split_at(text.find(ends).unwrap_or(text.len()));
    let symbol = |c: char| Kind::Cell(c.to_digit(10).map_or(Symbol(c), |digit| Number(digit as i32)));
    let token = |kind| Token { text: word, gap: Gap::Tight, kind };
    let row = |row: &String| token(Kind::Group(row.chars().map(symbol).map(token).collect()));
    // A letter alone before a colon or against a bracket is a label, even Q.
    let is_label = after.starts_with(['(', '[']) || after.trim_start_matches([' ', '"', '\'']).starts_with([':', '=']);
    match (words::fen(word), words::kind(word)) {
        (Some(rows), _) => push(word, Kind::Group(rows.iter().map(row).collect())),
        (_, Some(kind)) => push(word, kind),
        _ if is_label && word.len() == 1 && word.starts_with(char::is_alphabetic) => push(word, Kind::Word),
        _ => word.chars().for_each(|c| push(word, symbol(c))),
    }
    after
}
