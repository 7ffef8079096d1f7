//! Answers that come back to this program: SAT models of its export, and its own pictures.

use crate::base::error::Result;
use crate::board::Board;
use crate::format::pasted;
use crate::format::settings::{Each, Found, Settings};
use crate::format::source::{Source, refuse};

/// False if the text is no model. One names every variable in turn, and the first N * N are the squares.
pub(super) fn models(source: &Source, settings: Settings, each: Each) -> Result<bool> {
    let text = source.text.trim_ascii();
    let opens = |line: &str| ["v 1 ", "v -1 "].iter().any(|start| line.starts_with(start));
    let has_marks = text.contains('v') && text.lines().any(opens);
    let mut lines = text.lines().filter(|line| !line.starts_with("c ") && *line != "SAT");
    let is_literals = |line: &&str| !has_marks || line.starts_with("v ");
    let words = lines.clone().filter(is_literals).flat_map(|line| line.split([' ', '\t', 'v', ',', '[', ']']));
    if has_marks && let Some(line) = lines.find(|line| !is_literals(line) && !pasted::is_prose(line)) {
        refuse!(source, source.offset(line), "in a SAT solver's answer, a line begins with v, s or c");
    }
    let mut models = vec![Vec::<bool>::new()];
    for word in words.filter(|word| !word.is_empty()) {
        let model = models.last_mut().expect("there is always one");
        match word.parse::<i64>() {
            Ok(0) if !model.is_empty() => models.push(Vec::new()),
            Ok(literal) if literal.unsigned_abs() == model.len() as u64 + 1 => model.push(literal > 0),
            _ if has_marks => refuse!(source, source.offset(word), "a SAT model must name every variable, in order"),
            _ => return Ok(false),
        }
    }
    models.retain(|model| !model.is_empty());
    // With no marks, only a literal below -1 tells a model from a list of columns.
    if models.is_empty() || !has_marks && !models[0][1..].contains(&false) && !text.starts_with("SAT") {
        return Ok(false);
    }
    source.note("read as a SAT model");
    for model in models {
        // Past N=32 more variables follow the squares, and only one N gives each row a queen.
        let is_size = |&n: &usize| model[..n * n].chunks(n).all(|row| row.iter().filter(|&&queen| queen).count() == 1);
        let root = model.len().isqrt();
        let n = if root <= 32 && root * root == model.len() { Some(root) } else { (33..=root).find(is_size) };
        let sides = settings.sides.filter(|[rows, columns]| rows * columns <= model.len());
        let Some([rows, columns]) = sides.or(n.map(|n| [n; 2])) else {
            refuse!(source, 0, "a model of {} variables fits no board's export", model.len())
        };
        let board = Board::rectangle(rows, columns)?;
        let queens = board.rules.squares().zip(model).filter(|square| square.1).map(|square| square.0);
        each(0, Found::Board(board.with_queens(queens)?))?;
    }
    Ok(true)
}

/// This program's own pictures, one a line.
pub(super) fn pictures(source: &Source, text: &str, settings: Settings, each: Each) -> Result<bool> {
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        if !settings.wants_placements && line.contains(" board: ") {
            refuse!(source, source.offset(line), "a picture does not hold all of this board's rules");
        }
        let unknown = || source.error(source.offset(line), "only queencount's own pictures can be read");
        each(source.offset(line), Found::Board(picture(line).ok_or_else(unknown)?))?;
    }
    Ok(true)
}

fn picture(line: &str) -> Option<Board> {
    let (rows, columns) = line.split_once("<title>")?.1.split_once(" board")?.0.split_once(" by ")?;
    let board = Board::rectangle(rows.parse().ok()?, columns.parse().ok()?).ok()?;
    let squares = |[across, down]: [&'static str; 2]| {
        line.split("<path d=\"M").filter_map(move |path| {
            let (column, rest) = path.split_once(across)?;
            Some((rest.split_once(down)?.0.parse::<u32>().ok()?, column.parse::<u32>().ok()?))
        })
    };
    let board = board.with_pawns(squares([".3 ", ".8q"])).ok()?;
    board.with_queens(squares([".22 ", ".7l"])).ok()?.with_blocked(squares([".25 ", ".25l"])).ok()
}
