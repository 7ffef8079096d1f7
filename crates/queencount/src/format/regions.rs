//! Region puzzles: rows of letters, digits or coloured squares, with or without separators, perhaps under a title.

use std::collections::BTreeSet;

use serde_json_lenient::{Map, Value};

use super::pasted;
use super::settings::{Found, Settings};
use super::source::{Source, quoted, refuse};
use crate::base::error::{Error, Result};
use crate::board::{Board, MAX_SIDE};

/// Their places are their regions' numbers, so that each is drawn in its own colour.
pub(super) const COLOURS: [char; 9] = ['🟥', '🟧', '🟨', '🟩', '🟦', '🟪', '🟫', '⬛', '⬜'];
const OTHER_COLOURS: &str = "🔴🟠🟡🟢🔵🟣🟤⚫⚪❤🧡💛💚💙💜🤎🖤🤍🩷🩵🩶";

/// What a plain grid may be made of.
const SQUARES: &str = "QqXxOoP⬛⬜🟫";

/// No region puzzle's text is longer.
const MOST_BYTES: usize = 1 << 20;

/// A region's letter.
pub(super) fn letter(region: u32) -> char {
    let mut letters = ('A'..='Z').chain('a'..='z').chain('α'..='ω');
    letters.nth(region as usize).expect("there are no more regions than letters")
}

type Row<'a> = Vec<&'a str>;

fn is_colour(c: char) -> bool {
    COLOURS.contains(&c) || OTHER_COLOURS.contains(c)
}

/// The rows of a line, which are none if it has only separators. It is `None` for a line of anything else.
fn rows_of(line: &str) -> Option<Vec<Row<'_>>> {
    let mut rows = Vec::new();
    for piece in line.split(['/', ']', ')', '}']) {
        let is_separator = |c: char| c.is_whitespace() || ",;|\"'[({".contains(c);
        let words: Row = piece.split(is_separator).filter(|word| !word.is_empty()).collect();
        let all = |test: &dyn Fn(&str) -> bool| words.iter().all(|word| test(word));
        let cells = |word| str::split_inclusive(word, |_: char| true);
        all(&|word| word.chars().all(|c| c.is_alphanumeric() || is_colour(c))).then_some(())?;
        if words.len() == 1
            || all(&|word| word.chars().count() == 1 || word.chars().all(is_colour) && !piece.contains('"'))
        {
            rows.extend((!words.is_empty()).then(|| words.iter().copied().flat_map(cells).collect()));
        } else if words.len() > 2 && all(&|word| word.chars().count() == words.len()) {
            rows.extend(words.iter().map(|&word| cells(word).collect()));
        } else {
            all(&|word| word.parse::<u8>().is_ok()).then(|| rows.push(words.clone()))?;
        }
    }
    Some(rows)
}

/// The longest run of rows. A first one of another length is a size, or a title if there are enough without it.
fn longest_run(text: &str) -> Vec<Row<'_>> {
    let is_rule = |line: &&str| line.contains('-') && line.chars().all(|c| "-+|: ".contains(c));
    let is_size = |line: &str| {
        line.split_once(['x', 'X']).is_some_and(|(a, b)| a.trim() == b.trim() && a.trim().parse::<u8>().is_ok())
    };
    let lines = Vec::from_iter(
        text.lines()
            .filter(|line| !is_rule(line))
            .map(|line| rows_of(line).filter(|_| !line.starts_with("//") && !is_size(line))),
    );
    let runs = lines.split(Option::is_none).map(|run| run.iter().flatten().flatten().cloned().collect::<Vec<_>>());
    let mut rows = runs.max_by_key(Vec::len).unwrap_or_default();
    while let [first, _, .., last] = &rows[..]
        && first.len() != last.len()
        && (rows.len() > last.len() || first.len() < 3 && first.concat().parse::<u8>().is_ok())
    {
        rows.remove(0);
    }
    rows
}

/// Whether the rows can only be meant as a region puzzle, even if it has faults.
fn are_regions(rows: &[Row]) -> bool {
    let is_name = |cell: &&str| cell.chars().any(|c| !c.is_numeric() && !SQUARES.contains(c));
    let is_chess = |row: &Row| row.len() > 1 && row[1..].concat().parse::<u8>().is_ok();
    let are_alike = |pair: &[Row]| pair[0].len() == pair[1].len() && pair[0].len() > 2;
    let names: BTreeSet<&str> = rows.iter().flatten().copied().collect();
    let is_tiny = rows.iter().all(|row| row.len() == rows.len()) && names.len() == rows.len();
    names.iter().any(is_name) && !rows.iter().all(is_chess) && (is_tiny || rows.windows(2).any(are_alike))
}

/// Whether these lines are one region puzzle, and not a board each.
pub(super) fn is_one(text: &str, is_forced: bool) -> bool {
    text.len() < MOST_BYTES
        && text.lines().all(|line| rows_of(line).is_none_or(|rows| rows.len() < 2))
        && (is_forced || are_regions(&longest_run(text)))
}

/// `None` if the text is no region puzzle, and was not said to be.
pub(super) fn read(bytes: &[u8], is_forced: bool) -> Result<Option<(Board, Option<String>)>> {
    let source = &Source::decode_but(if is_forced || bytes.len() < MOST_BYTES { bytes } else { &[] }, &COLOURS)?;
    if bytes.len() >= MOST_BYTES && is_forced {
        refuse!(source, 0, "this is too long for a region puzzle, which has at most {MAX_SIDE} rows");
    }
    if let Ok(object) = serde_json_lenient::from_str(&source.text) {
        return in_json(source, &object, is_forced);
    }
    let (text, rows) = (&*source.text, longest_run(&source.text));
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
        return if is_forced {
            refuse!(source, 0, "expected N lines of N letters, digits or colours")
        } else {
            Ok(None)
        };
    };
    let start = text[..source.offset(first[0])].rfind('\n').map_or(0, |end| end + 1);
    let after = text[source.offset(last[0])..].split_once('\n').map_or("", |(_, after)| after);
    let is_aside = |text: &str| rows_of(text).is_some_and(|rows| rows.is_empty()) || pasted::is_prose(text);
    let (stated, n) = (stated_board(&text[..start]), first.len());
    let is_alone = (is_aside(&text[..start]) || stated.as_ref().is_some_and(Board::is_empty)) && is_aside(after);
    // Beside a size, a map with a stray mark must not pass for a title.
    if !(is_forced || are_regions(&rows) && (is_alone || rows.len() > 2)) {
        return Ok(None);
    } else if let Some(row) = rows.iter().find(|row| row.len() != n) {
        refuse!(
            source,
            source.offset(row[0]),
            "this row has {} squares, and the region puzzle's first has {n}",
            row.len()
        );
    } else if let Some(row) = rows.get(n) {
        refuse!(source, source.offset(row[0]), "a region puzzle of {n} columns has {n} rows, and this is one more");
    } else if rows.len() < n {
        let cause = "a row has only letters, digits or colours";
        refuse!(source, source.offset(last[0]), "this region puzzle has {} of its {n} rows here: {cause}", rows.len());
    } else if !is_alone {
        let at = if is_aside(after) { 0 } else { source.offset(after) };
        refuse!(source, at, "this is no part of the region puzzle: put // before a comment");
    } else if stated.as_ref().is_some_and(|board| [board.size(), board.width()] != [n; 2]) {
        refuse!(source, 0, "this is not the size of the region puzzle, which is {n}");
    } else if stated.is_none() && [&text[..start], after].iter().any(|text| text.contains(char::is_alphanumeric)) {
        source.note("dropped lines of text");
    }
    let board = Board::of_regions(&numbered(&rows)).map_err(|error| source.error(start, error))?;
    Ok(Some((board, source.notes())))
}

/// Rows of letters, under any key of an object that says nothing else of the board but its size.
fn in_json(source: &Source, object: &Map<String, Value>, is_forced: bool) -> Result<Option<(Board, Option<String>)>> {
    let mut lists = object.values().filter(|value| value.is_array());
    let (Some(list), None) = (lists.next(), lists.next()) else { return Ok(None) };
    let found = read(list.to_string().as_bytes(), is_forced).map_err(|error| match error {
        Error::Parse { cause, .. } => source.error(0, cause),
        error => error,
    })?;
    let Some((board, _)) = found else { return Ok(None) };
    let says_more = |(key, value): (&String, &Value)| match &*key.to_lowercase() {
        "n" | "size" | "width" => value.as_u64() != Some(board.size() as u64),
        key => ["piece", "torus", "place", "fixed_by"].contains(&key),
    };
    match object.iter().find(|&entry| says_more(entry)) {
        Some((key, _)) => refuse!(source, 0, "{} does not go with these {} rows of regions", quoted(key), board.size()),
        None => Ok(Some((board, Some("read the list as a region puzzle".into())))),
    }
}

fn stated_board(text: &str) -> Option<Board> {
    let mut stated = None;
    let mut keep = |_, found| {
        if let Found::Board(board) = found {
            stated = Some(board);
        }
        Ok(())
    };
    pasted::read(&Source::decode(text.as_bytes()).ok()?, Settings::default(), &mut keep).ok()?;
    stated
}

/// Coloured squares keep their numbers, and other names take the rest in order.
fn numbered(rows: &[Row]) -> Vec<Vec<u32>> {
    let colour = |name: &str| COLOURS.iter().position(|&colour| name.starts_with(colour));
    let names: BTreeSet<(usize, &str)> = rows.iter().flatten().map(|&name| (name.len(), name)).collect();
    let spare = (0..).filter(|&number| names.iter().all(|name| colour(name.1) != Some(number)));
    let others: Vec<_> = names.iter().map(|name| name.1).filter(|name| colour(name).is_none()).zip(spare).collect();
    let number = |name: &&str| colour(name).or_else(|| Some(others.iter().find(|other| other.0 == *name)?.1));
    rows.iter().map(|row| row.iter().filter_map(number).map(|number| number as u32).collect()).collect()
}
