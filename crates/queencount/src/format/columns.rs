//! Plain numbers: a size, or lists of each row's column.
//!
//! A size stands alone on its line, and never inside brackets. Several lines of one number each are one list, whose
//! first number is its size only if exactly that many follow and all fit. Otherwise each line is one list.

use super::source::{Source, quoted};
use super::{Base, Format};
use crate::board::MAX_SIZE;
use crate::check::{OFF_BOARD, OPEN};
use crate::{Board, Placement, Result, Square};

/// A column as written, counted from 0.
#[inline]
pub(super) fn column(number: i64, base: Base) -> u32 {
    match number.saturating_sub(base.first()) {
        -1 => OPEN,
        column => u32::try_from(column).map_or(OFF_BOARD, |column| column.min(OFF_BOARD)),
    }
}

/// The number in a line such as `8` or `N = 8`, with any separators that a spreadsheet left after it.
pub(super) fn size_in(line: &str) -> Option<&str> {
    let line = line.trim_end_matches([',', ';', '\t', ' ']).trim_start();
    let named = line.strip_prefix(['n', 'N']).and_then(|rest| rest.trim_start().strip_prefix('='));
    let digits = named.unwrap_or(line).trim_start();
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// Whether `N = 8` is followed by numbers, and not by more assignments.
pub(super) fn opens_with_named_size(source: &Source) -> bool {
    let mut lines = source.lines();
    lines.next().and_then(size_in).is_some()
        && lines.next().is_some_and(|line| line.starts_with(|c: char| c.is_ascii_digit() || "[-".contains(c)))
}

/// The lists' texts: each line, or from an opening bracket to its closing one. True marks a bracketed list.
fn lists<'a>(source: &'a Source, mut rest: &'a str) -> impl Iterator<Item = Result<(&'a str, bool)>> + Clone {
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let close = match rest.bytes().next()? {
            b'[' => ']',
            b'(' => ')',
            _ => '\n',
        };
        let (list, after) = match rest.split_once(close) {
            Some((list, after)) if close != '\n' => (Ok((&list[1..], true)), after.trim_start_matches([',', ';'])),
            Some((list, after)) => (Ok((list, false)), after),
            None if close == '\n' => (Ok((rest, false)), ""),
            None => (Err(source.error_at(rest, format!("this bracket has no `{close}`"))), ""),
        };
        rest = after;
        Some(list)
    })
}

/// Calls `each` with the numbers of one list.
fn numbers(source: &Source, list: &str, mut each: impl FnMut(i64)) -> Result<()> {
    let (bytes, mut at, mut commas) = (list.as_bytes(), 0, 1);
    let is_separator = |byte: u8| byte.is_ascii_whitespace() || byte == b',' || byte == b';';
    let mut gap = None;
    while let Some(&byte) = bytes.get(at) {
        if is_separator(byte) {
            commas += usize::from(!byte.is_ascii_whitespace());
            gap = gap.or((commas > 1).then_some(at));
            at += 1;
            continue;
        }
        if let Some(gap) = gap {
            return Err(
                source.error_at(&list[gap..], "a number is missing here; an open row is 0, or -1 with --base 0")
            );
        }
        let length = bytes[at..].iter().position(|&byte| is_separator(byte)).unwrap_or(bytes.len() - at);
        each(source.number(&list[at..at + length])?);
        (at, commas) = (at + length, 0);
    }
    Ok(())
}

/// Hands each list to `each`, with where it begins.
fn read(source: &Source, base: Base, each: &mut dyn FnMut(usize, Placement) -> Result<()>) -> Result<()> {
    let text = source.text.trim_ascii_start();
    let (first_line, after) = text.split_once('\n').unwrap_or((text, ""));
    let is_lone = |list: &Result<(&str, bool)>| matches!(list, Ok((list, false)) if !list.trim_end_matches([',', ';', '\t', ' ']).contains([' ', '\t', ',', ';']));
    let size =
        size_in(first_line).filter(|_| !after.trim_ascii().is_empty()).map(|size| source.number(size)).transpose()?;
    let is_named = size.is_some() && first_line.contains('=');
    let mut emit = |list: &str, columns: Vec<u32>, size: Option<i64>| match size {
        _ if columns.len() > MAX_SIZE => {
            Err(source.error_at(list, format!("this list is past the limit of {MAX_SIZE} rows")))
        }
        Some(size) if size != columns.len() as i64 => {
            Err(source.error_at(list, format!("the size is {size}, but this list has {} columns", columns.len())))
        }
        _ => each(source.offset(list), Placement { columns, fault: None }),
    };

    let body = if is_named { after } else { text };
    if lists(source, body).all(|list| is_lone(&list)) {
        let mut columns = Vec::new();
        lists(source, body)
            .try_for_each(|list| numbers(source, list?.0, |number| columns.push(column(number, base))))?;
        let follow = columns.len().saturating_sub(1);
        if !is_named && size == Some(follow as i64) && columns[1..].iter().all(|&c| c == OPEN || (c as usize) < follow)
        {
            columns.remove(0);
        }
        return emit(body, columns, size.filter(|_| is_named));
    }
    for list in lists(source, if size.is_some() { after } else { text }) {
        let (list, mut columns) = (list?.0, Vec::new());
        numbers(source, list, |number| columns.push(column(number, base)))?;
        emit(list, columns, size)?;
    }
    Ok(())
}

pub(super) fn read_placements(source: &Source, base: Base, each: &mut dyn FnMut(Placement)) -> Result<()> {
    refuse_separators_alone(source)?;
    read(source, base, &mut |_, placement| {
        each(placement);
        Ok(())
    })
}

pub(super) fn read_board(source: &Source, base: Base, format: Option<Format>) -> Result<Board> {
    refuse_separators_alone(source)?;
    let text = source.text.trim_ascii();
    let word = text.trim_end_matches([',', ';']);
    let is_lone = !word.contains(|c: char| c.is_ascii_whitespace() || "[(,;".contains(c));
    if format == Some(Format::Size) || format.is_none() && is_lone {
        return source.board(source.offset(word), source.number(word)?);
    }
    if let Some((thousands, rest)) = word.split_once(',').filter(|_| format.is_none())
        && (1..=3).contains(&thousands.len())
        && !thousands.starts_with('0')
        && rest.split(',').all(|group| group.len() == 3)
        && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b',')
        && word.len() < 16
    {
        let cause =
            format!("{} could be a size or a list of columns: drop the commas, or use --from columns", quoted(word));
        return Err(source.error_at(word, cause));
    }
    let mut board = None;
    read(source, base, &mut |at, placement| match board.replace(to_board(source, at, &placement)?) {
        Some(_) => Err(source.error(at, "a second list of columns begins here, but a board is one list")),
        None => Ok(()),
    })?;
    board.ok_or_else(|| source.error(0, "there is no board here"))
}

fn refuse_separators_alone(source: &Source) -> Result<()> {
    match source.text.contains(|c: char| !c.is_ascii_whitespace() && c != ',' && c != ';') {
        true => Ok(()),
        false => Err(source.error(0, "the input holds only separators")),
    }
}

/// The board whose given queens are these.
pub(super) fn to_board(source: &Source, at: usize, placement: &Placement) -> Result<Board> {
    let n = placement.size();
    let queens = (0..)
        .zip(&placement.columns)
        .filter(|&(_, &column)| column != OPEN)
        .map(|(row, &column)| Square::new(row, column));
    if let Some(queen) = queens.clone().find(|queen| queen.column as usize >= n) {
        // Point at that row's number.
        let mut words =
            source.text[at..].split(|c: char| !c.is_ascii_digit() && c != '-').filter(|word| !word.is_empty());
        let word = words.nth(queen.row as usize).unwrap_or(&source.text[at..at]);
        let hint = if word == "-1" { "; for columns that count from 0, use --base 0" } else { "" };
        return Err(source.error_at(word, format!("this list has {n} rows, so column {word} is off the board{hint}")));
    }
    source.board(at, n as i64)?.with_queens(queens)
}

pub(super) fn write(board: &Board) -> Option<String> {
    let fits = !board.has_blocks() && board.open_rows() + board.queens().len() == board.size();
    fits.then(|| {
        format!("{:?}\n", Placement::of(board).columns.iter().map(|column| column.wrapping_add(1)).collect::<Vec<_>>())
    })
}
