//! Which rows belong together. A run is rows of one shape with no heading among them, and a lone number between runs is a
//! size, a label or a total.

use super::grids::{self, are_grids};
use super::numbers::{Numbers, first_placement};
use super::prose::refusal;
use super::sheet::Cell::{self, Number};
use super::sheet::{Gap, Shape, Sheet, SheetRow, are_numbers, counts_up};
use crate::base::error::Result;
use crate::board::Board;
use crate::format::dropped::Account;
use crate::format::settings::{Each, Format, Found, Settings};
use crate::format::source::{Source, refuse};

struct Runs<'a> {
    source: &'a Source<'a>,
    settings: Settings,
    sheet: &'a Sheet,
    numbers: Numbers<'a>,
    each: Each<'a>,
    /// The last size that was given, with its row.
    stated: Option<(usize, &'a SheetRow)>,
    account: Account,
    /// Where the text first speaks of blocked squares.
    blocks: Option<usize>,
}

/// If the rows give only a size, nothing is found, and the empty board of that size is returned.
pub(super) fn read(
    source: &Source,
    settings: Settings,
    sheet: &Sheet,
    account: Account,
    each: Each,
) -> Result<Option<Board>> {
    let numbers = Numbers { source, settings, is_transposed: sheet.is_transposed, seen: None };
    let (mut rest, blocks) = (&sheet.rows[..], account.blocks(source));
    let mut runs = Runs { source, settings, sheet, numbers, each, stated: None, account, blocks };
    let is_alone = sheet.rows.iter().filter(|row| row.shape != Shape::Size).count() == 1;
    while !rest.is_empty() {
        rest = &rest[runs.next(rest, is_alone)?..];
    }
    runs.finish()
}

impl<'a> Runs<'a> {
    /// Reads the first run, and gives its length.
    fn next(&mut self, rows: &'a [SheetRow], is_alone: bool) -> Result<usize> {
        let (sheet, Settings { format, wants_placements, .. }) = (self.sheet, self.settings);
        let is_queen = |row: &SheetRow| row.shape == Shape::Pair || row.shape == Shape::Names && row.cells.len() == 1;
        let follows =
            |a: &SheetRow, b: &SheetRow| a.shape == b.shape && (b.gap < Gap::Section || is_queen(a) && is_queen(b));
        let (run, infers) = (rows.chunk_by(follows).next().unwrap_or(rows), format != Some(Format::Columns));
        let is_drawn = run[0].shape == Shape::Squares && !are_numbers(sheet.cells(&run[0]));
        let are_blocks = !is_drawn && self.blocks.is_some_and(|at| at < run[0].at);
        let is_listed = self.source.text[..run[0].at].ends_with(['[', '(', '{']);
        let is_far_off =
            |row: &SheetRow| wants_placements && sheet.cells(row)[1].number() > Some(100 + run.len() as i32);
        let is_bits = || run.iter().flat_map(|row| sheet.cells(row)).all(|cell| matches!(cell, Number(0 | 1)));
        let is_matrix = !wants_placements && self.settings.sides == Some([run.len(), run[0].cells.len()]) && is_bits();
        let are_squares =
            run.len() > 2 || self.settings.is_scattered && self.settings.sides.is_some_and(|sides| sides[0] != 2);
        let is_whole = |[rows, _]: [usize; 2]| !self.settings.is_scattered && rows == run[0].cells.len();
        match run[0].shape {
            // On one or two rows, a list of columns has no shape of its own.
            Shape::Lone | Shape::Pair if wants_placements && self.settings.sides.is_some_and(is_whole) => {
                self.lists(run)?
            }
            Shape::Size => return self.state(&run[0]).map(|()| 1),
            Shape::Lone if run.len() == 1 && !is_alone => return self.lone(rows),
            Shape::Lone if is_alone && !wants_placements && infers && run[0].is_bare => self.state(&run[0])?,
            _ if are_blocks => refuse!(self.source, run[0].at, "if these are blocked, use # in a grid, or --block"),
            _ if format == Some(Format::Size) => refuse!(self.source, run[0].at, "expected one number, the size"),
            Shape::Lone => self.column(run)?,
            _ if format == Some(Format::Grid) => self.grids(run)?,
            _ if infers && (are_grids(sheet, run, wants_placements) || is_matrix) => self.grids(run)?,
            // `1: 2413` is no pair.
            Shape::Pair if run.iter().all(is_far_off) => return Err(refusal(self.source, run[0].at)),
            Shape::Pair if infers && are_squares && wants_placements => self.queens(run)?,
            Shape::Names if infers => self.queens(run)?,
            // One or two of a placement's pairs are no lists.
            Shape::Pair if !run[0].is_bare && !is_listed => return Err(refusal(self.source, run[0].at)),
            _ => self.lists(run)?,
        }
        Ok(run.len())
    }

    fn number(&self, row: &SheetRow) -> i32 {
        self.sheet.cells(row).iter().find_map(|cell| cell.number()).unwrap_or(0)
    }

    /// Unless a format was given, refuses what has two `readings`.
    fn doubt(&self, row: &SheetRow, is_doubtful: bool, readings: &str) -> Result<()> {
        if is_doubtful && self.settings.format.is_none() {
            refuse!(self.source, row.at, "this could be {readings}, or use --from columns");
        }
        Ok(())
    }

    fn state(&mut self, row: &'a SheetRow) -> Result<()> {
        let (number, written) = (self.number(row), || self.source.number(self.source.word(row.at)));
        let size = self.source.board(row.at, if number == i32::MAX { written()? } else { number.into() })?.size();
        let is_beside = |other: &SheetRow| other.cells.end == row.cells.start && row.gap < Gap::Line;
        let other = self.stated.replace((size, row)).filter(|other| other.0 != size);
        if other.is_some_and(|other| !self.settings.wants_placements || is_beside(other.1)) {
            let cause = "for several boards, use --each, and for a rectangle, put its size on a line of its own";
            refuse!(self.source, row.at, "a second size is given here, or a second side; {cause}");
        }
        Ok(())
    }

    /// One number, beside other rows. Gives the number of rows that it accounts for.
    fn lone(&mut self, rows: &'a [SheetRow]) -> Result<usize> {
        let (row, wants_placements) = (&rows[0], self.settings.wants_placements);
        let (number, found) = (self.number(row) as usize, self.account.starts.len());
        let is_numbers = |row: &&SheetRow| row.is_bare && row.gap < Gap::Section && are_numbers(self.sheet.cells(row));
        let lines = &rows[1..=rows[1..].iter().take(number).take_while(is_numbers).count()];
        let is_label = |next: &SheetRow| number == found + 1 && (number < 4 || number != next.cells.len());
        if wants_placements && rows.get(1).is_some_and(is_label) {
            return Ok(1);
        } else if !row.is_bare || rows.len() == 1 && !wants_placements {
            return Err(refusal(self.source, row.at));
        } else if rows.len() == 1 {
            self.account.add_total(row.at);
            return Ok(1);
        } else if lines.len() < 2 || lines.iter().map(|row| row.cells.len()).sum::<usize>() != number {
            return self.state(row).map(|()| 1);
        }
        let are_pairs = wants_placements && lines.iter().all(|row| row.shape == Shape::Pair);
        self.doubt(row, are_pairs, "(row, column) pairs or one wrapped list of columns: drop the size")?;
        self.source.note("read one list, wrapped over lines after its size");
        self.stated = None;
        self.list(lines).map(|()| 1 + lines.len())
    }

    /// Lines of one number each are one list, whose first is its size only if that many follow and all fit.
    fn column(&mut self, run: &[SheetRow]) -> Result<()> {
        let (first, is_board) = (self.number(&run[0]) as usize, !self.settings.wants_placements);
        let rises = run.len() > 1 && (0..).zip(run).all(|(k, row)| self.number(row) as usize == first.wrapping_add(k));
        self.doubt(&run[0], rises && is_board, "several sizes or one list of columns: count them with --each")?;
        let past = self.settings.base.unwrap_or_default().first();
        let fit = |rows: &[SheetRow]| rows.iter().all(|row| self.number(row) < rows.len() as i32 + past);
        let is_square = run.len() > 2 && run.iter().all(|row| self.source.word(row.at).len() == run.len()) && !fit(run);
        self.doubt(&run[0], is_square, "a list or the rows of a grid: write 1 for a queen and 0 for a free square")?;
        let mut parts = run.chunk_by(|_, next| next.gap < Gap::Paragraph);
        if !is_board && parts.clone().all(|part| (4..run.len()).contains(&part.len()) && fit(part)) {
            return parts.try_for_each(|part| self.column(part));
        }
        let has_size = run.len() > 1 && first == run.len() - 1 && fit(&run[1..]);
        self.list(&run[usize::from(has_size && self.stated.is_none_or(|stated| stated.0 != run.len()))..])
    }

    /// Each row is a list, unless the run could be read another way.
    fn lists(&mut self, run: &[SheetRow]) -> Result<()> {
        let (rows, line) = (run.iter().map(|row| self.sheet.cells(row)), self.source.text[run[0].at..].trim_end());
        let has_each_once = |mut cells: Vec<Cell>| {
            cells.sort_unstable();
            cells.len() > 3 && counts_up(&cells)
        };
        let is_group = |digits: &str| digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit());
        let is_thousands = (5..16).contains(&line.len()) && line.contains(',') && line.split(',').skip(1).all(is_group);
        self.doubt(&run[0], is_thousands && !line.starts_with('0'), "a size or a list of columns: drop the commas")?;
        let has_one = |cells: &[Cell]| cells.len() > 3 && cells.iter().filter(|&&cell| cell > Number(0)).count() == 1;
        let is_grid = self.settings.wants_placements && run.len() > 2 && rows.clone().all(has_one);
        self.doubt(&run[0], is_grid, "lists or the rows of a grid: write 1 for a queen and 0 for a free square")?;
        let firsts: Vec<Cell> = rows.clone().map(|cells| cells[0]).collect();
        let is_numbered = counts_up(&firsts) && rows.clone().all(|cells| has_each_once(cells[1..].to_vec()));
        self.doubt(&run[0], is_numbered, "a label or a column: put a colon after each line's number")?;
        let is_off = run.len() > 1 && rows.clone().flatten().max() > Some(&Number(run[0].cells.len() as i32));
        let is_wrapped = is_off && has_each_once(rows.flatten().copied().collect());
        self.doubt(&run[0], is_wrapped, "several lists or one wrapped list: put its size above it")?;
        run.chunks(1).try_for_each(|row| self.list(row))
    }

    /// One list, from the cells of these rows.
    fn list(&mut self, rows: &[SheetRow]) -> Result<()> {
        let mut list = Vec::with_capacity(rows[0].cells.len());
        for (at, &cell) in rows.iter().flat_map(|row| self.sheet.cells(row).iter().map(|cell| (row.at, cell))) {
            match cell {
                Number(number) => list.push(number),
                Cell::Blank => refuse!(self.source, at, "a number is missing; an open row is 0, or -1 with --base 0"),
                _ => return Err(refusal(self.source, at)),
            }
        }
        self.numbers.list(rows[0].at, list).and_then(|found| self.found(rows[0].at, found))
    }

    fn grids(&mut self, mut run: &[SheetRow]) -> Result<()> {
        while let (Some(first), stated) = (run.first(), self.stated.map_or(0, |stated| stated.0)) {
            let (board, count) = grids::first(self.source, self.settings, self.sheet, run, stated)?;
            let is_fen = self.source.word(first.at).contains('/');
            self.found(first.at, Found::Board(if is_fen { board.with_chess_names() } else { board }))?;
            run = &run[count..];
        }
        Ok(())
    }

    /// Pairs or chess squares.
    fn queens(&mut self, mut run: &[SheetRow]) -> Result<()> {
        while let Some(first) = run.first() {
            let (is_chess, stated) = (first.shape == Shape::Names, self.stated.map(|stated| stated.0));
            let count = match self.settings.is_scattered {
                _ if is_chess && first.cells.len() > 1 => 1,
                true => run.chunk_by(|_, next| next.gap < Gap::Paragraph).next().map_or(1, <[_]>::len),
                false => first_placement(self.sheet, run),
            };
            let found = match is_chess {
                true => self.numbers.chess(self.sheet, &run[..count], stated)?,
                false => self.numbers.pairs(self.sheet, &run[..count], stated.unwrap_or(0).max(count))?,
            };
            self.found(first.at, found)?;
            run = &run[count..];
        }
        Ok(())
    }

    fn found(&mut self, at: usize, found: Found) -> Result<()> {
        let is_lone = |row: &SheetRow| row.shape == Shape::Lone && self.settings.wants_placements;
        let n = found.size();
        if let Some([rows, columns]) =
            self.settings.sides.filter(|sides| !self.settings.wants_placements && sides[0] != n)
        {
            refuse!(self.source, at, "the size is {rows}x{columns}, but this has {n} rows");
        }
        match self.stated.take_if(|stated| stated.0 != n) {
            Some(total) if is_lone(total.1) && self.account.starts.is_empty() => self.account.add_total(total.1.at),
            Some((size, _)) => refuse!(self.source, at, "the size is {size}, but this has {n} columns"),
            None => {}
        }
        self.account.add(self.source, at, &found, !self.settings.wants_placements)?;
        (self.each)(at, found)
    }

    /// Now that the sizes are known, settles what was passed over.
    fn finish(self) -> Result<Option<Board>> {
        let (source, rows, wants_placements) = (self.source, &self.sheet.rows, self.settings.wants_placements);
        let (sizes, has) = (&self.account.sizes, |shape| rows.iter().filter(|row| row.shape == shape).count());
        let is_doubtful = |width: usize| match width {
            // A lone 1 is more likely a label for what was passed over.
            _ if wants_placements && sizes.keys().eq([&1]) && has(Shape::Lone) > 0 => width > 0,
            1 => has(Shape::Lone) > 2,
            2 => has(Shape::Pair) > 0,
            _ => sizes.contains_key(&width),
        };
        let doubts = self.sheet.doubts.iter().filter(|(width, _)| is_doubtful(**width));
        let unpaired = self.sheet.unpaired.values().filter(|key| key.0).flat_map(|key| &key.1);
        // Beside larger placements, two or three numbers are more likely something else.
        let small = sizes.range(..4).filter(|_| sizes.len() > 1);
        if let Some(&at) = doubts.chain(small).map(|doubt| doubt.1).chain(unpaired).next() {
            return Err(refusal(source, at));
        }
        (sizes.len() > 1).then(|| source.note("the placements differ in size"));
        match (sizes.len(), self.stated, self.settings.sides) {
            (0, ..) if wants_placements => refuse!(source, 0, "there is a size here, but no placement"),
            _ if wants_placements => self.account.settle_placements(source).map(|()| None),
            (0, None, Some(sides)) => source.rectangle(0, sides).map(Some),
            (0, Some((size, _)), None) => Board::new(size).map(Some),
            (_, Some((n, row)), _) if !sizes.contains_key(&n) => Err(refusal(source, row.at)),
            _ => Ok(None),
        }
    }
}
