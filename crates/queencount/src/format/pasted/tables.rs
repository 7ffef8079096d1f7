//! Taking off what surrounds a table's cells, and spelling out runs of digits. Only cells that show what they are go:
//! blank ones, one mark repeated, and labels that count.

use std::collections::BTreeMap;
use std::ops::Range;

use super::sheet::Cell::{self, Blank, Number, Symbol};
use super::sheet::{Gap, Shape, Sheet, SheetRow, are_numbers, counts_up};
use super::words::is_run;
use crate::format::settings::{Format, Settings};
use crate::format::source::Source;

/// New cells for some rows, by their indices.
type Changes = BTreeMap<usize, Vec<Cell>>;

pub(super) fn tidy(source: &Source, settings: Settings, sheet: &mut Sheet) {
    let mut apply = |stage: &dyn Fn(&Sheet) -> Changes, gap, note| {
        let changes = stage(sheet);
        (!changes.is_empty()).then(|| source.note(note));
        sheet.revise(changes, gap);
    };
    apply(&|sheet| rules(source, settings, sheet), Gap::Paragraph, "dropped rules");
    apply(&|sheet| margins(source, sheet), Gap::Line, "dropped empty rows or outer columns");
    if settings.format != Some(Format::Columns) {
        apply(&|sheet| runs(source, sheet, settings.wants_placements), Gap::Line, "read each digit on its own");
    }
    apply(&|sheet| labels(source, sheet, settings.format != Some(Format::Columns)), Gap::Section, "dropped labels");
}

fn grid(sheet: &Sheet) -> impl Iterator<Item = (usize, &[Cell])> + Clone {
    let rows = sheet.rows.iter().enumerate().filter(|(_, row)| row.shape == Shape::Squares);
    rows.map(|(index, row)| (index, sheet.cells(row)))
}

/// A line of one mark is a row, not a rule, if it is about as long as the other rows and the mark can be a square there.
fn rules(source: &Source, settings: Settings, sheet: &Sheet) -> Changes {
    let is_marks = |row: &[Cell]| matches!(row[0], Symbol('-' | '_' | '*' | '#')) && row.iter().all(|&c| c == row[0]);
    let (marked, others): (Vec<_>, Vec<_>) = grid(sheet).partition(|(_, cells)| is_marks(cells));
    let uses = |cell: &Cell| !marked.is_empty() && others.iter().any(|(_, cells)| cells.contains(cell));
    let free: Vec<Cell> = [Symbol('-'), Symbol('_'), Symbol('.'), Blank, Number(0)].into_iter().filter(uses).collect();
    let is_square = |mark: Cell| free.is_empty() || free.contains(&mark) || matches!(mark, Symbol('*' | '#'));
    let is_row = |cells: &[Cell]| match others.first() {
        None if settings.sides.map_or(1, |sides| sides[1]) == cells.len()
            && (settings.sides.is_some() || cells[0] == Symbol('#')) =>
        {
            true
        }
        None => sheet.rows.len() <= marked.len() + 1 && 2 * marked.len() > cells.len().max(sheet.rows.len()),
        Some((_, other)) => other.len().abs_diff(cells.len()) < 2 && is_square(cells[0]),
    };
    // So is one in brackets, or one of three in a row, which may be a board with no queen.
    let is_listed = |index: usize| "[\"'".contains(source.before(&source.text[sheet.rows[index].at..]));
    let runs = marked.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1 && sheet.rows[b.0].gap < Gap::Section);
    let short = runs.filter(|run| run.len() < 3).flatten();
    short.filter(|&&(index, cells)| !is_row(cells) && !is_listed(index)).map(|&(index, _)| (index, vec![])).collect()
}

/// From the first cell that is not blank to the last.
fn span(cells: &[Cell]) -> Option<Range<usize>> {
    Some(cells.iter().position(|&cell| cell != Blank)?..cells.iter().rposition(|&cell| cell != Blank)? + 1)
}

/// Where no blank is a free square, blank rows and blank outer columns are not part of the table.
fn margins(source: &Source, sheet: &Sheet) -> Changes {
    let (blank, filled): (Vec<_>, Vec<_>) = grid(sheet).partition(|(_, cells)| span(cells).is_none());
    let is_spelled = |cells: &[Cell]| cells.iter().any(|cell| matches!(cell, Symbol('.' | '_' | '-') | Number(0)));
    let is_unspelled = |cells: &[Cell]| !is_spelled(cells) && cells.iter().any(|cell| cell.is_queen());
    let has_gap = |cells: &[Cell]| is_unspelled(cells) || cells[span(cells).unwrap_or_default()].contains(&Blank);
    let is_empty_grid = blank.iter().all(|(_, cells)| cells.len() == blank.len()) && sheet.rows.len() < blank.len() + 2;
    let has_free = filled.iter().any(|row| is_spelled(row.1)) && !filled.iter().any(|row| has_gap(row.1));
    let blanks_are_free = if filled.is_empty() { !blank.is_empty() && is_empty_grid } else { !has_free };
    let (mut changes, mut indices, is_lone) = (Changes::new(), 0.., |row: &SheetRow| row.shape == Shape::Lone);
    let rows = if blanks_are_free || !sheet.cells.contains(&Blank) { &[] } else { &sheet.rows[..] };
    for table in rows.chunk_by(|a, b| b.gap < Gap::Section && is_lone(a) == is_lone(b)) {
        let spans = table.iter().filter_map(|row| span(sheet.cells(row)));
        // Before one list of numbers, a blank could be an open row.
        let is_margin = table.len() > 1 || is_lone(&table[0]) || source.text[table[0].at..].starts_with('\t');
        let start = spans.clone().map(|span| span.start).min().filter(|_| is_margin).unwrap_or(0);
        let end = spans.map(|span| span.end).max().unwrap_or(0);
        for (cells, index) in table.iter().map(|row| sheet.cells(row)).zip(&mut indices) {
            let kept = span(cells).map_or(&[][..], |_| &cells[start..end.min(cells.len())]);
            let is_drawn = cells.len() > 2 && source.text[sheet.rows[index].at..].starts_with(['[', '|']);
            changes.extend((kept != cells && !is_drawn).then(|| (index, kept.to_vec())));
        }
    }
    changes
}

/// Lines of zeros and ones with no separator are a grid's rows. In a placement, `2413` is a list.
fn runs(source: &Source, sheet: &Sheet, wants_placements: bool) -> Changes {
    let (mut changes, mut end) = (Changes::new(), 0);
    let is_line = |row: &SheetRow| matches!(row.shape, Shape::Lone | Shape::Squares);
    let cells = |run: &str| run.bytes().map(|digit| Number((digit - b'0').into())).collect();
    for table in sheet.rows.chunk_by(|a, b| is_line(a) && is_line(b) && b.gap < Gap::Section) {
        let lone = (end..).zip(table).filter(|(_, row)| row.shape == Shape::Lone);
        let (lone, ends) = (lone.map(|(index, row)| (index, source.word(row.at))), [end, end + table.len() - 1]);
        end += table.len();
        // A size may come before the others, and a total after them.
        let length = lone.clone().take(2).map(|(_, digits)| digits.len()).max().unwrap_or(0);
        let rows = lone.filter(|(index, digits)| digits.len() >= length || !ends.contains(index));
        let runs = || rows.clone().map(|(_, digits)| digits);
        let is_list = |run: &str| !run.contains('0') || (b'1'..).take(length - 1).all(|k| run.contains(char::from(k)));
        let is_grid = || runs().count() > 1 || table.iter().any(|row| row.cells.len() == length);
        let are_rows = || runs().all(|run| run.bytes().all(|digit| digit <= b'1')) && is_grid();
        let is_zeros = || sheet.rows.len() == 1 && runs().any(|run| run.starts_with("00"));
        let are_placements = || wants_placements && (length >= 16 || length > 3 && runs().any(is_list) || is_zeros());
        if runs().all(|run| run.len() == length && is_run(run)) && (are_placements() || are_rows()) {
            changes.extend(rows.map(|(index, run)| (index, cells(run))));
        }
    }
    changes
}

/// A header is a line of labels that count up, perhaps after a corner. Row labels count up or down.
fn labels(source: &Source, sheet: &Sheet, infers: bool) -> Changes {
    let is_drawn = |row: &SheetRow| row.shape == Shape::Squares && !are_numbers(sheet.cells(row));
    let is_indented = |row: &SheetRow| source.text[..row.at].ends_with([' ', '\t']);
    let header = |row: &SheetRow| {
        let cells = sheet.cells(row);
        let labels = &cells[usize::from(cells.len() > 2 && !counts_up(cells) && !are_numbers(&cells[..1]))..];
        (row.is_bare && counts_up(labels)).then_some(labels.len())
    };
    let label = |row: &SheetRow| sheet.cells(row)[0].label().filter(|&k| k < 15 || are_numbers(&sheet.cells(row)[..1]));
    let steps = |a: &SheetRow, b: &SheetRow| label(a).zip(label(b)).is_some_and(|(a, b)| a.abs_diff(b) == 1);
    let form = |row: &SheetRow| (row.cells.len(), is_drawn(row));
    let (mut changes, mut start) = (Changes::new(), 0usize);
    let follows =
        |a: &SheetRow, b: &SheetRow| steps(a, b) && form(a) == form(b) && header(a).is_none() && b.gap < Gap::Section;
    for body in sheet.rows.chunk_by(follows) {
        let (first, above) = (&body[0], &sheet.rows[start.saturating_sub(1)]);
        let width = (start > 0 && first.gap < Gap::Section).then(|| header(above)).flatten();
        let is_plain = width.is_some() && are_numbers(sheet.cells(above));
        let has_labels = match width {
            _ if is_drawn(first) => body.len() > 2 || body.len() > 1 && width.is_some(),
            // Above numbers, only its place tells a header from a list.
            Some(_) if is_plain && !(infers && is_indented(above) && !is_indented(first)) => false,
            width => width == Some(first.cells.len() - 1) && label(first).is_some_and(|k| k <= 1 || body.len() > 1),
        };
        let can_have_header = first.shape != Shape::Names && (!is_plain || infers && first.shape == Shape::Squares);
        let is_worded = || matches!(sheet.cells(above)[0], Cell::Name(0, _)) && first.shape != Shape::List;
        if width.is_some_and(|width| has_labels || can_have_header && (width == first.cells.len() || is_worded())) {
            changes.insert(start - 1, vec![]);
        } else if start > 0 && is_drawn(above) && is_drawn(first) && header(first).is_some() {
            // Letters may stand under a grid too.
            changes.insert(start, vec![]);
        }
        for (index, cells) in (start..).zip(body.iter().map(|row| sheet.cells(row))).filter(|_| has_labels) {
            let is_repeated = cells.len() > body.len() + 1 && cells.first() == cells.last() && is_drawn(first);
            changes.insert(index, cells[1..cells.len() - usize::from(is_repeated)].to_vec());
        }
        start += body.len();
    }
    changes
}
