//! Placements that are marked on their board's map, with a queen in place of her square's label.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::{COLOURS, is_label};
use super::rows::{MapRow, as_json};
use super::tables::{MOST_BYTES, Table, tables};
use crate::base::error::Result;
use crate::board::{Board, MAX_SIDE, Placement, Square};
use crate::format::dropped::Account;
use crate::format::pasted::is_prose;
use crate::format::settings::{Each, Found};
use crate::format::source::{Source, quoted, refuse};

/// The first of these that a table has is its queen. Letters come last, as a large map has them as labels.
const QUEENS: [&str; 9] = ["#", "*", "★", "⭐", "@", "Q", "q", "X", "x"];

/// A board's regions, in a form that a `Reader` can copy.
#[derive(Clone, Copy, Debug)]
pub(in crate::format) struct Map {
    size: usize,
    regions: [[u8; MAX_SIDE]; MAX_SIDE],
}

impl Map {
    pub fn of(board: &Board) -> Option<Self> {
        let mut map = board.has_regions().then(|| Self { size: board.size(), regions: [[0; MAX_SIDE]; MAX_SIDE] })?;
        for square in board.rules.squares() {
            map.regions[square.row as usize][square.column as usize] = board.region(square)? as u8;
        }
        Some(map)
    }

    /// Reads the marked copies of the map, and gives the source that has the notes. It is `None` if there are none.
    pub fn read(&self, bytes: &[u8], each: Each) -> Result<Option<Source<'static>>> {
        if bytes.len() >= MOST_BYTES {
            return Ok(None);
        }
        let original = &Source::decode_but(bytes, &COLOURS)?;
        let source = as_json(original);
        let mut tables = tables(&source);
        // A program may print the map before its solutions. After one, a map with no queen is a solution that is missing.
        let mut later = tables.iter().skip_while(|table| self.queen(table).is_none());
        if let Some(table) =
            later.find(|table| table.is_map() && table.width() == self.size && self.queen(table).is_none())
        {
            refuse!(source, table.at(), "no queen is marked on this map");
        }
        tables.retain(|table| self.queen(table).is_some());
        if tables.is_empty() {
            return Ok(None);
        }
        let mut account =
            Account::all_but(&source, tables.iter().flat_map(|table| &table.rows).map(|row| row.span.clone()));
        let is_placement = |text: &str| !is_prose(&text.replace(['[', ']', '{', '}', '(', ')', '"', '|', ','], " "));
        if let Some(text) =
            account.passages(original).find(|text| text.contains(char::is_alphanumeric) && is_placement(text))
        {
            refuse!(original, original.offset(text.trim_start()), "this is no part of a marked map: put // before it");
        }
        for table in &tables {
            if table.width() != self.size {
                refuse!(source, table.at(), "this map has {} columns, and the board has {}", table.width(), self.size);
            } else if table.misfit.as_ref().is_some_and(|row| row.span.start > table.at())
                || table.rows.len() % self.size > 0
            {
                return Err(table.fault(&source));
            }
            let queen = self.queen(table).expect("the others are gone");
            source.note(format!("read {} on the map as a queen", quoted(queen)));
            for rows in table.rows.chunks(self.size) {
                let found = Found::Placement(self.placement(&source, rows, queen)?);
                account.add(&source, rows[0].span.start, &found, false)?;
                each(rows[0].span.start, found)?;
            }
        }
        account.settle_placements(&source)?;
        Ok(Some(source))
    }

    /// The table's mark, if it has one among a map's labels. A plain grid has too few labels.
    fn queen(&self, table: &Table) -> Option<&'static str> {
        let labels = BTreeSet::from_iter(table.labels());
        let is_map = table.rows.len() > 2 && labels.iter().filter(|label| is_label(label)).count() > 3;
        QUEENS.into_iter().find(|queen| is_map && labels.contains(queen) && 2 * table.width() > self.size)
    }

    /// Labels may be other than the board's, but each must stand for one region.
    fn placement(&self, source: &Source, rows: &[MapRow], queen: &str) -> Result<Placement> {
        let (mut queens, mut regions, mut labels) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for (row, (line, known)) in (0..).zip(rows.iter().zip(&self.regions)) {
            for (column, (&label, &region)) in (0..).zip(line.labels.iter().zip(known)) {
                if label == queen {
                    queens.push(Square::new(row, column));
                } else if *regions.entry(label).or_insert(region) != region
                    || *labels.entry(region).or_insert(label) != label
                {
                    refuse!(
                        source,
                        source.offset(label),
                        "{} is neither a queen nor the board's region here",
                        quoted(label)
                    );
                }
            }
        }
        Ok(Placement::of_squares(self.size, &queens))
    }
}
