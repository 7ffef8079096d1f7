//! A "no" that follows from counting lines, where a search would have to try every way to fall short.

mod matching;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;

use matching::Matching;

use crate::board::{Board, Line, Lines, Open, Puzzle, Square, Turn, WIDEST};
use crate::methods::colours::lines::layers;

/// The most open rows. Time and memory grow as their square.
pub(crate) const MOST_ROWS: usize = 2048;

/// The lines that the free squares lie on are too few for the queens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortage(Kind, Option<Turn>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    /// Each of the first lines needs a queen, who would take one of the second, which are fewer.
    Shared([Lines; 2]),
    /// These hold every free square, and are fewer than the queens that are left.
    Covered([Lines; 2], usize),
    /// The most queens that fit on the colour of the first square and on the other, and the number of all the queens.
    Colours([usize; 2], usize),
}

/// The lines of one kind that have a free square, and for each free square the place of its own among those.
struct Numbered {
    lines: Lines,
    places: Vec<u32>,
}

impl Numbered {
    fn new(board: &Board, free: &[Square], kind: Line) -> Self {
        let (mut known, mut squares) = (BTreeMap::new(), Vec::new());
        let place = |&square: &Square| {
            *known.entry(board.rules.long_line(square, kind)).or_insert_with(|| {
                squares.push(square);
                squares.len() as u32 - 1
            })
        };
        let places = free.iter().map(place).collect();
        Self { lines: Lines::new(board, kind, squares), places }
    }

    fn len(&self) -> usize {
        self.lines.squares.len()
    }

    /// The lines that have this `mark`.
    fn picked(&self, marks: &[bool], mark: bool) -> Lines {
        let squares = self.lines.squares.iter().zip(marks).filter(|line| *line.1 == mark).map(|line| *line.0);
        self.lines.through(squares.collect())
    }
}

/// On the free squares at these `places`.
fn matching([first, second]: [&Numbered; 2], places: impl Iterator<Item = usize>) -> Matching {
    Matching::new([first.len(), second.len()], places.map(|place| [first.places[place], second.places[place]]))
}

impl Shortage {
    /// The given queens must be at peace.
    pub(crate) fn find(board: &Board) -> Option<Self> {
        if board.is_plain() && board.is_empty() || board.open_rows() > MOST_ROWS || board.check_sides().is_err() {
            return None;
        }
        let free = if board.is_plain() {
            let open = Open::shrunk(board);
            open.free_squares().map(|(row, column)| open.square(row, column)).collect()
        } else {
            // A puzzle that has too few lines has no squares to show for it.
            Some(Puzzle::new(board).squares).filter(|free| !free.is_empty())?
        };
        let queens = board.queens_wanted() - board.queens().len();
        let kinds = Vec::from_iter(board.rules.long_lines().iter().map(|&kind| Numbered::new(board, &free, kind)));
        let mut pairs = Vec::from_iter(
            (0..kinds.len()).flat_map(|b| (0..b).map(move |a| [a, b])).map(|pair| pair.map(|kind| &kinds[kind])),
        );
        // The plainest reason is one in which every line of the first kind needs a queen.
        pairs
            .iter_mut()
            .filter(|pair| pair[0].len() != queens && pair[1].len() == queens)
            .for_each(|pair| pair.reverse());
        let of_lines = pairs.iter().find_map(|&pair @ [first, second]| {
            let [firsts, seconds] =
                Some(matching(pair, 0..free.len())).filter(|matching| matching.len() < queens)?.cover();
            Some(match first.len() == queens {
                true => Kind::Shared([first.picked(&firsts, false), second.picked(&seconds, true)]),
                false => Kind::Covered([first.picked(&firsts, true), second.picked(&seconds, true)], queens),
            })
        });
        of_lines.or_else(|| of_colours(board, &free, &pairs)).map(|kind| Self(kind, board.turn()))
    }

    /// The lines that it names, each as its kind and a square on it. There are none if the shortage is of a colour.
    pub fn lines(&self) -> impl Iterator<Item = (Line, Square)> {
        let named = match &self.0 {
            Kind::Shared(lines) | Kind::Covered(lines, _) => &lines[..],
            Kind::Colours(..) => &[],
        };
        named.iter().flat_map(Lines::each)
    }
}

fn of_colours(board: &Board, free: &[Square], pairs: &[[&Numbered; 2]]) -> Option<Kind> {
    let most = [0, 1].map(|colour| {
        let places = || (0..free.len()).filter(|&place| free[place].sum() % 2 == colour);
        let more = pairs.iter().map(|&pair| matching(pair, places()).len()).min().unwrap_or(0);
        more + board.queens().iter().filter(|queen| queen.sum() % 2 == colour).count()
    });
    let queens = board.queens_wanted();
    let fits = |black: usize| black <= most[0] && queens - black <= most[1];
    // N plain queens share out the colours in only certain ways.
    let is_short = match board.is_plain() && (4..=WIDEST).contains(&queens) {
        true => !layers(queens).any(fits),
        false => !(0..=queens).any(fits),
    };
    is_short.then_some(Kind::Colours(most, queens))
}
