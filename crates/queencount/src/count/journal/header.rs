//! A journal's first line, which says what its units are. Every later release must still read every version.
//!
//! ```text
//! queencount-journal 3 4 ..../..../..../.... 2 stars 2 5f3c1d0a
//!     version, size, board, units, method, rule
//! queencount-journal 4 5 5 queen torus 5 - 12 0,1 - - count vector:4 16 8d02f1c7 6e1b44a0
//!     version, rows, columns, piece, edges, queens, turn, given, blocked, pawns, regions, question, terms, units, hash
//! ```
//!
//! One count of plain queens by the join or stars still has version 3, so that older releases can add to it.

use std::path::Path;

use crc32fast::Hasher;

use crate::base::error::{Error, Result};
use crate::board::{Board, Square};
use crate::count::plan::Units;
use crate::count::question::{Asked, Question, countable};
use crate::count::term::Term;
use crate::methods::colours::lines::MAX_N;
use crate::methods::list::Method;

pub(super) const MAGIC: &str = "queencount-journal";

/// By whether a square has a given queen, and whether it is blocked.
const CELLS: [[char; 2]; 2] = [['.', '#'], ['Q', '!']];

const QUESTIONS: [(&str, Asked); 5] = [
    ("count", Asked::COUNT),
    ("unique", Asked { question: Question::Count, is_unique: true }),
    ("by-symmetry", Asked { question: Question::BySymmetry, is_unique: false }),
    ("by-queens", Asked { question: Question::ByQueens, is_unique: false }),
    ("unique-by-queens", Asked { question: Question::ByQueens, is_unique: true }),
];

#[derive(Clone)]
pub(super) struct Header {
    /// The first line, with its checksum and no line end.
    pub line: String,
    /// Each checksum covers the header's text first, so that a line from another board's journal does not pass.
    seed: Hasher,
}

impl Units {
    /// Line 1 of a new journal of these units. It has the board, the question, and the method and rule of each count.
    pub fn first_line(&self) -> String {
        Header::all(self).remove(0).line
    }

    /// The units that such a line stands for, in this release or any later one.
    pub fn from_first_line(line: &str) -> Result<Self> {
        Header::units(Path::new("the journal"), line.trim_end())
    }

    /// Whether they are one count of plain queens by the join or stars, which is all that older versions can hold.
    pub(super) fn fits_version_3(&self) -> bool {
        self.asked == Asked::COUNT && matches!(self.methods()[..], [(Method::Join | Method::Stars, _)])
    }

    pub(super) fn question_name(&self) -> &'static str {
        QUESTIONS.iter().find(|question| question.1 == self.asked).map_or("count", |question| question.0)
    }

    /// Commas part the totals, and a total by subtraction has `-` between its terms.
    pub(super) fn terms_text(&self) -> String {
        let total = |terms: &[Term]| joined(terms.iter().map(|term| format!("{}:{}", term.method, term.rule())), "-");
        joined(self.terms.chunk_by(|a, b| a.total == b.total).map(total), ",")
    }
}

impl Header {
    /// The first lines that a journal of these units can have, the newest first.
    pub fn all(units: &Units) -> Vec<Self> {
        if !units.fits_version_3() {
            return vec![Self::new(format!("{MAGIC} 4 {}", version_4(units)))];
        }
        let (board, n) = (&units.board, units.board.size() as u32);
        let cell = |square| CELLS[usize::from(board.has_queen(square))][usize::from(board.is_blocked(square))];
        let rows: Vec<String> =
            (0..n).map(|row| (0..n).map(|column| cell(Square::new(row, column))).collect()).collect();
        let common = format!("{n} {} {}", rows.join("/"), units.all().len());
        let (versions, rule) = match units.method() {
            Method::Stars => (&[3, 2][..], format!(" {} {}", Method::Stars, units.rule())),
            _ => (&[3, 2, 1][..], String::new()),
        };
        versions.iter().map(|&version| Self::new(format!("{MAGIC} {version} {common}{rule}"))).collect()
    }

    /// The one of those that this line is.
    pub fn find(units: &Units, line: &str) -> Option<Self> {
        Self::all(units).into_iter().find(|header| header.line == line)
    }

    fn new(text: String) -> Self {
        let mut seed = Hasher::new();
        seed.update(text.as_bytes());
        Self { line: format!("{text} {:08x}", seed.clone().finalize()), seed }
    }

    pub fn checksum(&self, text: &str) -> u32 {
        let mut hasher = self.seed.clone();
        hasher.update(text.as_bytes());
        hasher.finalize()
    }

    /// The units that a first line, without its line end, stands for.
    pub fn units(path: &Path, line: &str) -> Result<Units> {
        let refuse = |why: &str| Error::Invalid(format!("{} {why}", path.display()));
        let fields: Vec<&str> = line.split(' ').collect();
        let [MAGIC, version, ref rest @ ..] = fields[..] else { return Err(refuse("is not a queencount journal")) };
        if version.parse::<u64>().is_ok_and(|version| version > Units::FORMAT_VERSION.into()) {
            return Err(refuse(&format!("has journal version {version}, which needs a newer queencount")));
        } else if line.rsplit_once(' ').is_none_or(|(text, _)| Self::new(text.into()).line != line) {
            return Err(refuse("has a damaged line 1; replace it with line 1 of another journal of the same board"));
        }
        let (units, how) = match *rest {
            [ref board @ .., question, terms, _, _, _] if version == "4" => {
                (read_4(board, question, terms), terms.into())
            }
            [n, rows, _, method, rule, _] => (read_3(n, rows, method, rule), format!("{method} under rule {rule}")),
            [n, rows, ..] => (read_3(n, rows, "join", "1"), "join".into()),
            _ => (None, "no method".into()),
        };
        match units {
            Some(Ok(units)) if Self::find(&units, line).is_some() => Ok(units),
            Some(Err(error @ Error::Limit(_))) => Err(error),
            _ => Err(refuse(&format!(
                "counts by {how}, in units that this queencount lacks; it needs a newer queencount"
            ))),
        }
    }
}

fn joined(items: impl Iterator<Item = impl ToString>, separator: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn version_4(units: &Units) -> String {
    let (board, mut hasher) = (&units.board, Hasher::new());
    let places = |squares: &[Square]| joined(squares.iter().map(|&square| board.rules.index(square)), ",");
    let lists = [
        places(board.queens()),
        places(&board.blocked_in_order()),
        places(board.pawns()),
        joined(board.rules.regions.iter(), ","),
    ];
    let lists = joined(lists.iter().map(|list| if list.is_empty() { "-" } else { list }), " ");
    let (edges, turn) = (if board.is_torus() { "torus" } else { "flat" }, board.turn().map_or("-", |turn| turn.name()));
    let rules =
        format!("{} {} {} {edges} {} {turn}", board.size(), board.width(), board.piece(), board.queens_wanted());
    units.terms.iter().for_each(|term| term.plan.hash(&mut hasher));
    format!(
        "{rules} {lists} {} {} {} {:08x}",
        units.question_name(),
        units.terms_text(),
        units.all().len(),
        hasher.finalize()
    )
}

fn read_3(n: &str, rows: &str, method: &str, rule: &str) -> Option<Result<Units>> {
    let squares = |wanted: [char; 2]| {
        let cells = (0..)
            .zip(rows.split('/'))
            .flat_map(|(row, cells)| (0..).zip(cells.chars()).map(move |(column, cell)| (row, column, cell)));
        cells.filter(move |cell| wanted.contains(&cell.2)).map(|(row, column, _)| (row, column))
    };
    let board = Board::new(n.parse().ok().filter(|&n| n <= MAX_N)?).ok()?;
    let board = board.with_queens(squares(['Q', '!'])).ok()?.with_blocked(squares(['#', '!'])).ok()?;
    Some(Units::with_rule(&board, method.parse().ok()?, rule.parse().ok()?))
}

fn read_4(board: &[&str], question: &str, terms: &str) -> Option<Result<Units>> {
    let asked = QUESTIONS.iter().find(|known| known.0 == question)?.1;
    let board = countable(&read_board(board)?, asked.question).ok()?;
    let term = |text: &str| text.split_once(':').and_then(|(method, rule)| method.parse().ok().zip(rule.parse().ok()));
    let totals: Vec<Vec<(Method, u32)>> =
        terms.split(',').map(|total| total.split('-').map(term).collect()).collect::<Option<_>>()?;
    let mut totals = totals.into_iter();
    Some(Units::of_totals(board, asked, |total| {
        let rules = totals.next().unwrap_or_default();
        let parts = total.by_subtraction().filter(|_| rules.len() > 1).unwrap_or_else(|| vec![total.clone()]);
        if parts.len() != rules.len() {
            return Err(Error::Invalid("the terms do not fit the question".into()));
        }
        parts.iter().zip(rules).map(|(part, (method, rule))| Term::with_rule(part, method, rule)).collect()
    }))
}

fn read_board(fields: &[&str]) -> Option<Board> {
    let [rows, columns, piece, edges, queens, turn, given, blocked, pawns, regions] = *fields else { return None };
    let (rows, columns): (usize, usize) = (rows.parse().ok()?, columns.parse().ok()?);
    let numbers = |list: &str| {
        list.split(',').filter(|&item| item != "-").map(|item| item.parse().ok()).collect::<Option<Vec<usize>>>()
    };
    let square = |place: usize| Square::new((place / columns.max(1)) as u32, (place % columns.max(1)) as u32);
    let squares = |list| Some(numbers(list)?.into_iter().map(square));
    let regions: Vec<u32> = numbers(regions)?.into_iter().map(|region| region as u32).collect();
    let board = match regions.is_empty() {
        true => Board::rectangle(rows, columns),
        false => Board::of_regions(&Vec::from_iter(regions.chunks(columns.max(1)))),
    };
    let board = board.ok()?.with_piece(piece.parse().ok()?).ok()?.with_pawns(squares(pawns)?).ok()?;
    let board = if edges == "torus" { board.on_torus().ok()? } else { board };
    let board = if turn == "-" { board } else { board.fixed_by(turn.parse().ok()?).ok()? };
    board.placing(queens.parse().ok()?).ok()?.with_queens(squares(given)?).ok()?.with_blocked(squares(blocked)?).ok()
}
