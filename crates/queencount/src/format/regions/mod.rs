//! Region puzzles. A map is known by its shape, N rows of N labels of which N are different, whatever holds it.
//!
//! `rows` finds what could be a row, and `tables` puts rows together. The one table that has a map's shape is the board, and
//! all the rest of the text is accounted for as dropped. `marked` reads placements that are drawn on a map.

mod labels;
mod marked;
mod rows;
mod tables;

use std::collections::BTreeSet;

pub(super) use labels::{COLOURS, letter};
use labels::{is_name, is_numeric};
pub(super) use marked::Map;
use rows::MapRow;
use tables::{MOST_BYTES, Table, tables};

use super::comments;
use super::dropped::Account;
use super::source::{Source, refuse};
use crate::base::error::Result;
use crate::board::{Board, MAX_SIDE};

/// Gives the board and the notes. It is `None` if the text is no region puzzle, and was not said to be.
pub(super) fn read(bytes: &[u8], is_forced: bool) -> Result<Option<(Board, Option<String>)>> {
    let original = &Source::decode_but(if is_forced || bytes.len() < MOST_BYTES { bytes } else { &[] }, &COLOURS)?;
    if bytes.len() >= MOST_BYTES && is_forced {
        refuse!(original, 0, "this is too long for a region puzzle, which has at most {MAX_SIDE} rows");
    }
    let source = &comments::blank(original);
    let json = rows::as_json(source);
    let tables = tables(&json);
    let Some(map) = the_map(source, &tables, is_forced)? else { return Ok(None) };
    let regions = labels::numbered(map.labels());
    let rows = Vec::from_iter(map.rows.iter().map(|row| Vec::from_iter(row.labels.iter().map(|label| regions[label]))));
    let board = Board::of_regions(&rows).map_err(|error| source.error(map.at(), error))?;

    let account = Account::all_but(source, map.rows.iter().map(|row| row.span.clone()));
    account.settle_board(source, &board, false)?;
    if account.passages(source).any(|text| text.contains(char::is_alphabetic)) {
        source.note("read a region puzzle, and dropped the text around it");
    }
    Ok(Some((board, source.notes())))
}

/// Refuses a second map, one that has a fault, and numbers that may be a map or a list.
fn the_map<'a>(source: &Source, tables: &'a [Table], is_forced: bool) -> Result<Option<&'a Table<'a>>> {
    let is_meant = |table: &Table| is_forced || table.labels().any(is_name) || is_called_regions(source, table);
    // Any word or number may have the shape of a tiny map.
    let is_alone = |table: &Table| source.text.matches(char::is_alphanumeric).count() <= table.area();
    // Beside a larger map, so may a word of 16 letters.
    let widest = tables.iter().filter(|table| table.is_map()).map(Table::width).max();
    let is_chance = |table: &Table| match table.width() {
        ..=2 => tables.len() > 1 || !is_alone(table),
        4 => table.is_flat && widest > Some(4),
        _ => false,
    };
    let mut maps = tables.iter().filter(|table| table.is_map() && !is_chance(table));
    let largest = tables.iter().rev().max_by_key(|table| table.area());
    match (maps.next(), maps.next(), largest) {
        (Some(map), None, _) if is_meant(map) => Ok(Some(map)),
        (Some(map), Some(second), _) if is_meant(map) || is_meant(second) => {
            let remedy = "for several boards, give each a line or a paragraph, and use --each";
            refuse!(source, second.at(), "a second region puzzle begins here: {remedy}")
        }
        (.., Some(table)) if is_forced || table.is_like_map() => Err(table.fault(source)),
        (Some(table), ..) if may_be_numbered_map(table, tables) => {
            let options = "say which with --from regions or --from columns";
            refuse!(source, table.at(), "these numbers could be a region puzzle or each row's column: {options}")
        }
        (.., None) if is_forced => refuse!(source, 0, "expected N lines of N letters, digits or colours"),
        _ => Ok(None),
    }
}

/// Whether the words before the table name it so, as in `"colorRegions": [` or `regions = np.array([`.
fn is_called_regions(source: &Source, table: &Table) -> bool {
    let before = source.text[..table.at()].trim_end_matches(|c: char| !c.is_alphanumeric());
    before.rsplit(['\n', ',', ';', '{']).next().is_some_and(|name| name.to_ascii_lowercase().contains("regions"))
}

fn may_be_numbered_map(table: &Table, all: &[Table]) -> bool {
    // A list of columns with a few given queens may have a map's shape, but repeats only its 0.
    let queens = || table.labels().filter(|label| label.contains(|c| c != '0'));
    let is_list = table.is_flat && BTreeSet::from_iter(queens()).len() == queens().count();
    // So may the digits of a few lines of a long list.
    let is_part = table.rows[0].span.len() == table.width() && 2 * table.area() < all.iter().map(Table::area).sum();
    table.width() > 3 && table.labels().all(is_numeric) && !is_list && !is_part
}

/// Whether these lines are one region puzzle, even if it has faults, and not a board each.
pub(super) fn is_one(text: &str, is_forced: bool) -> bool {
    let has = |text: &str, test: &dyn Fn(&Table) -> bool| {
        let source = Source { text: text.into(), notes: Default::default() };
        tables(&rows::as_json(&comments::blank(&source))).iter().any(test)
    };
    // A list of columns repeats no number but 0.
    let repeats = |row: &MapRow| row.labels.windows(2).any(|pair| pair[0] == pair[1] && pair[0] != "0");
    let is_meant = |table: &Table| {
        is_forced
            || table.labels().any(is_name)
            || table.width() > 3 && !table.is_flat && table.rows.iter().any(repeats)
    };
    let is_whole = |table: &Table| table.is_map() && table.width() > 1 && is_meant(table);
    // A row of a large map may have the shape of a small one.
    let is_large =
        || has(text, &|table| is_whole(table) && table.width() >= 16 && text.lines().count() >= table.width());
    let has_whole_line = || text.lines().any(|line| has(line, &|table| is_whole(table) && table.width() > 2));
    text.len() < MOST_BYTES
        && (is_forced
            || text.contains(|c: char| c.is_alphabetic() || !c.is_ascii())
            || text.lines().count() <= MAX_SIDE)
        && has(text, &|table| is_forced || is_whole(table) || table.is_like_map())
        && (!has_whole_line() || is_large())
}
