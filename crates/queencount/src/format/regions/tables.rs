//! Rows of one length that belong together, without their headers. A map is a table of N rows of N labels, N different.

use std::collections::BTreeSet;

use super::labels::{is_label, is_name};
use super::rows::{MapRow, rows};
use crate::base::error::Error;
use crate::format::source::{Source, quoted};

/// No longer text is searched for tables.
pub(super) const MOST_BYTES: usize = 1 << 20;

/// The smallest map that is known with no break between its rows. Shorter words and lists often have that shape by chance.
const SMALLEST_FLAT: usize = 4;

pub(super) struct Table<'a> {
    /// There is at least one.
    pub rows: Vec<MapRow<'a>>,
    /// A row of another length that comes next, or else just before, and shares most of its labels.
    pub misfit: Option<MapRow<'a>>,
    /// Whether the text has no breaks between the rows.
    pub is_flat: bool,
}

impl<'a> Table<'a> {
    pub fn at(&self) -> usize {
        self.rows[0].span.start
    }

    pub fn width(&self) -> usize {
        self.rows[0].labels.len()
    }

    pub fn area(&self) -> usize {
        self.rows.len() * self.width()
    }

    pub fn labels(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flat_map(|row| row.labels.iter().copied())
    }

    pub fn different(&self) -> usize {
        BTreeSet::from_iter(self.labels()).len()
    }

    pub fn is_map(&self) -> bool {
        self.rows.len() == self.width() && self.labels().all(is_label) && self.different() == self.width()
    }

    /// Whether it has the patches of a map, even if it has faults: many labels are the same name as the one before.
    pub fn is_like_map(&self) -> bool {
        let repeats = self.labels().zip(self.labels().skip(1)).filter(|(a, b)| a == b && is_name(a)).count();
        let is_long = self.area() >= 12 || self.rows.len() > 1 && self.misfit.is_some();
        is_long && self.width() > 3 && 5 * repeats >= self.area() && self.different() > 2
    }

    fn has_most_of(&self, row: &MapRow) -> bool {
        let labels = BTreeSet::from_iter(self.labels());
        2 * row.labels.iter().filter(|label| labels.contains(*label)).count() > row.labels.len()
    }

    /// Why it is no map.
    pub fn fault(&self, source: &Source) -> Error {
        let (n, height, last) = (self.width(), self.rows.len(), &self.rows[self.rows.len() - 1]);
        let stray = self.rows.iter().find_map(|row| Some((row, row.labels.iter().find(|label| !is_label(label))?)));
        let (row, cause) = match (&self.misfit, stray) {
            (Some(row), _) => {
                (row, format!("this row has {} squares, and the region puzzle's others have {n}", row.labels.len()))
            }
            _ if height == 1 => {
                (last, format!("these {n} labels are no region puzzle, which has N rows of N, with N different"))
            }
            _ if height < n => (last, format!("this region puzzle has {height} of its {n} rows here")),
            _ if height > n => {
                let cause = "and this is one more; for several boards, use --each";
                (&self.rows[n], format!("a region puzzle of {n} columns has {n} rows, {cause}"))
            }
            (_, Some((row, label))) => (
                row,
                format!(
                    "{} is no region's label: give queens by --queen, and blocked squares by --block",
                    quoted(label)
                ),
            ),
            _ => (
                &self.rows[0],
                format!("a region puzzle of {n} rows has {n} regions, but this has {}", self.different()),
            ),
        };
        source.error(row.span.start, cause)
    }

    /// Takes off a title that is as long as a row, and headers and row labels that count. The one `above` may be a header.
    fn take_off_labels(&mut self, above: Option<&Table>) {
        let (height, width) = (self.rows.len(), self.width());
        if height < 4 || height.abs_diff(width) > 1 {
            return;
        }
        let (top, body) = (&self.rows[0].labels, &self.rows[1..]);
        let side: Vec<&str> = self.rows.iter().map(|row| row.labels[0]).collect();
        let inside: BTreeSet<&str> = body.iter().flat_map(|row| &row.labels[1..]).copied().collect();
        // A Latin square's first row and column count too.
        let is_latin = inside.contains(top[0]) && inside.len() == width;
        let has_corner = height == width && counts(&top[1..]) && counts(&side[1..]) && !is_latin;
        let has_side = has_corner || height < width && counts(&side);
        let mut start = self.at();
        if has_corner || height > width && counts(top) {
            self.rows.remove(0);
        } else if height > width && 2 * top.iter().filter(|label| inside.contains(*label)).count() < width {
            start = self.rows[1].span.start;
            self.rows.remove(0);
        } else if let Some(above) =
            above.filter(|above| has_side && above.rows.len() == 1 && counts(&above.rows[0].labels))
        {
            start = above.at();
        }
        self.rows[0].span.start = start;
        self.rows.iter_mut().filter(|_| has_side).for_each(|row| _ = row.labels.remove(0));
    }
}

/// Whether these are such as `0 1 2`, `3 2 1`, `a b c` or `col1 col2 col3`.
fn counts(labels: &[&str]) -> bool {
    let place = |label: &&str| match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter % 32)),
        _ => label.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok(),
    };
    let (places, n) = (|| labels.iter().map(place), labels.len());
    places().eq((0..n).map(Some)) || places().eq((1..=n).map(Some)) || places().eq((1..=n).rev().map(Some))
}

/// Every table of the text, in order.
pub(super) fn tables<'a>(source: &'a Source) -> Vec<Table<'a>> {
    let mut tables = Vec::new();
    for table in group(source, rows(source)) {
        // What was taken for a row may be a whole map, as in a list of strings.
        let is_map = |row: &MapRow<'a>| unfold(source, row).iter().any(Table::is_map);
        let are_maps =
            || if table.rows.len() == 2 { table.rows.iter().any(is_map) } else { table.rows.iter().all(is_map) };
        if table.rows.len() == 1 || !table.is_map() && are_maps() {
            tables.extend(table.rows.iter().flat_map(|row| unfold(source, row)));
        } else {
            tables.push(table);
        }
    }
    for index in 0..tables.len() {
        let (before, rest) = tables.split_at_mut(index);
        rest[0].take_off_labels(before.last());
    }
    tables
}

/// Rows belong together while they have one length, and the same words and brackets stand between them.
fn group<'a>(source: &Source, rows: Vec<MapRow<'a>>) -> Vec<Table<'a>> {
    let joint = |a: &MapRow, b: &MapRow| {
        let between = source.text[a.span.end..b.span.start].matches(|c: char| c.is_alphabetic() || "[]".contains(c));
        (a.labels.len() == b.labels.len()).then(|| between.collect::<String>())
    };
    let joints: Vec<Option<String>> = rows.windows(2).map(|pair| joint(&pair[0], &pair[1])).collect();
    let mut tables: Vec<Table> = Vec::new();
    for (index, row) in rows.into_iter().enumerate() {
        let joint = |back: usize| joints.get(index.wrapping_sub(back)).and_then(Option::as_ref);
        let is_joined = |table: &Table| match table.rows.len() {
            1 => joint(1).is_some() && joint(0).is_none_or(|next| joint(1) == Some(next)),
            _ => joint(1) == joint(2),
        };
        let mut misfit = None;
        if let Some(table) = tables.last_mut() {
            if is_joined(table) {
                table.rows.push(row);
                continue;
            }
            let is_misfit = joint(1).is_none() && table.has_most_of(&row);
            let last = table.rows.last().filter(|last| is_misfit && last.labels.len() > 2);
            misfit = last.cloned();
            table.misfit = is_misfit.then(|| row.clone()).or(table.misfit.take());
        }
        tables.push(Table { rows: vec![row], misfit, is_flat: false });
    }
    tables
}

/// A row of N * N labels, or of words that are a row each, as tables. Any other row is a table by itself.
fn unfold<'a>(source: &Source, row: &MapRow<'a>) -> Vec<Table<'a>> {
    let (count, n) = (row.labels.len(), row.labels.len().isqrt());
    let word = |&word: &&'a str| MapRow::new(source, vec![word]).filter(|row| !row.labels.is_empty());
    let first = word(&row.labels[0]).map_or(0, |first| first.labels.len());
    let is_flat = n >= SMALLEST_FLAT && n * n == count && first != count;
    let rows = if is_flat {
        let part = |labels: &[&'a str]| MapRow::new(source, labels.to_vec());
        row.labels.chunks(n).filter_map(part).collect()
    } else if count > 2 && first > 2 && count <= 2 * first {
        return group(source, row.labels.iter().filter_map(word).collect());
    } else {
        vec![row.clone()]
    };
    vec![Table { rows, misfit: None, is_flat }]
}
