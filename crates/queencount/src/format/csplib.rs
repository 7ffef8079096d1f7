//! Files of assignments: a named size, CSPLib's three kinds of parameter file, and MiniZinc data.

use super::source::Source;
use super::syntax::{Fields, Tokens, Value, is_name};
use super::{Format, pairs};
use crate::{Board, Error, Result};

pub(super) fn no_diagonals() -> Error {
    Error::Invalid("a number of diagonals was asked for, but the input has no `diags`".into())
}

pub(super) fn read(source: &Source, format: Option<Format>, diagonals: Option<usize>) -> Result<Board> {
    let known: &[&str] = match format {
        Some(Format::Size) => &["n"],
        Some(Format::CsplibBlocked) => &["n", "blocks"],
        Some(Format::CsplibCompletion) => &["n", "init"],
        Some(Format::CsplibDiagonals) => &["n", "numdiags", "diags"],
        Some(Format::Minizinc) => &["n", "m", "row", "col"],
        Some(_) => &["n", "blocks", "init", "numdiags", "diags"],
        None => &["n", "blocks", "init", "numdiags", "diags", "m", "row", "col"],
    };
    let mut fields = assignments(source)?;
    let [n, blocks, init, numdiags, diags, m, row, col] =
        ["n", "blocks", "init", "numdiags", "diags", "m", "row", "col"]
            .map(|name| known.contains(&name).then(|| fields.take(name)).flatten());
    fields.finish(source, &known.join(", "))?;

    let mut board = n.ok_or_else(|| source.error(0, "the size `n` is missing"))?.board(source)?;
    let n = board.size();
    if let Some(blocks) = blocks {
        board = board.with_blocked(blocks.squares(source, 1, n)?)?;
    }
    if let Some(init) = init {
        board = board.with_queens(init.squares(source, 0, n)?)?;
    }
    if diags.is_none() && diagonals.is_some() {
        return Err(no_diagonals());
    }
    board = with_diagonals(board, source, counted(source, &numdiags, &diags, "diags")?, diagonals)?;
    let (rows, columns) = (counted(source, &m, &row, "row")?, counted(source, &m, &col, "col")?);
    if let Some(value) = row.as_ref().or(col.as_ref()).filter(|_| rows.len() != columns.len()) {
        return Err(
            source.error(value.at(), format!("`row` has {} entries, and `col` has {}", rows.len(), columns.len()))
        );
    }
    let squares = rows.iter().zip(columns).map(|(row, column)| Value::square([row, column], source, 1, n));
    board.with_blocked(squares.collect::<Result<Vec<_>>>()?)
}

fn assignments<'a>(source: &'a Source) -> Result<Fields<'a>> {
    let (mut tokens, mut fields) = (Tokens::new(source), Fields::default());
    if tokens.accept("language") {
        tokens.skip_line();
    }
    while !tokens.peek().is_empty() {
        tokens.accept("letting");
        if !is_name(tokens.peek()) {
            return Err(tokens.unexpected("a name"));
        }
        let name = tokens.next();
        if !tokens.accept("be") {
            tokens.expect("=")?;
        }
        fields.insert(source, name, tokens.value()?)?;
        tokens.accept(";");
    }
    Ok(fields)
}

/// A list, checked against the length that the file states for it.
fn counted<'a>(
    source: &Source,
    length: &Option<Value>,
    list: &'a Option<Value>,
    name: &str,
) -> Result<&'a [Value<'a>]> {
    let items = list.as_ref().map_or(Ok(&[][..]), |list| list.list(source))?;
    match length {
        Some(length) if length.number(source)? != items.len() as i64 => Err(source.error(
            length.at(),
            format!("this says {}, but `{name}` has {} entries", length.number(source)?, items.len()),
        )),
        _ => Ok(items),
    }
}

fn with_diagonals(board: Board, source: &Source, diags: &[Value], wanted: Option<usize>) -> Result<Board> {
    let wanted = wanted.unwrap_or(diags.len());
    if wanted > diags.len() {
        return Err(Error::Invalid(format!("{wanted} diagonals were asked for, but the input has {}", diags.len())));
    }
    let (mut by_direction, count) = ([Vec::new(), Vec::new()], (2 * board.size()).saturating_sub(1));
    for (index, pair) in diags.iter().enumerate() {
        let [number, direction] = pair.pair(source)?;
        let (number, direction) =
            (number.index(source, "diagonal", 0, count)?, direction.index(source, "direction", 0, 2)?);
        if index < wanted {
            by_direction[direction as usize].push(number as usize);
        }
    }
    let [differences, sums] = by_direction;
    Ok(board.with_blocked_diagonals(sums, differences))
}

pub(super) fn write(board: &Board, format: Format) -> Option<String> {
    let (n, no_queens) = (board.size(), board.queens().is_empty());
    match format {
        Format::CsplibCompletion | Format::Csplib if !board.has_blocks() => {
            Some(format!("letting n = {n}\nletting init = {}\n", pairs(board.queens(), 0)))
        }
        Format::CsplibBlocked | Format::Csplib if no_queens => {
            Some(format!("letting n = {n}\nletting blocks = {}\n", pairs(&board.blocked_in_order(), 1)))
        }
        Format::CsplibDiagonals if no_queens => {
            let [sums, differences] = board.blocked_diagonals()?;
            let diags: Vec<[usize; 2]> =
                sums.iter().map(|&v| [v, 1]).chain(differences.iter().map(|&v| [v, 0])).collect();
            Some(format!("n = {n}\nnumdiags = {}\ndiags = {diags:?}\n", diags.len()))
        }
        Format::Minizinc if no_queens => {
            let (rows, columns): (Vec<u32>, Vec<u32>) =
                board.blocked_in_order().iter().map(|s| (s.row + 1, s.column + 1)).unzip();
            Some(format!("n = {n};\nm = {};\nrow = {rows:?};\ncol = {columns:?};\n", rows.len()))
        }
        _ => None,
    }
}
