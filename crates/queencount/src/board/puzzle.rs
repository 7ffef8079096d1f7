//! A board spelled out as squares and lines, for the methods that need to know nothing else.
//!
//! The kinds of long line of which there are fewest are *exact*. If they are as many as the queens, each takes one: this is
//! exact cover with secondary items, as in Knuth's dancing links. If they are more, the rest are *blanks*, which take none.

use std::collections::{BTreeMap, BTreeSet};

use super::{Board, Line, MAX_SIDE, Open, Rules, Square};

/// What the given queens leave to solve.
#[derive(Clone)]
pub(crate) struct Puzzle {
    /// The free squares, in reading order.
    pub squares: Vec<Square>,
    /// Each line's squares, by their places in `squares`. The exact lines come first, kind by kind. The others have at least
    /// two squares.
    pub lines: Vec<Vec<u32>>,
    pub exact: usize,
    /// How many kinds of line are exact. Where there are blanks, it is one.
    pub kinds: usize,
    /// How many queens are still to be placed.
    pub queens: usize,
    /// By exact line: its kind, and a square on it. A [part](Self::part) has none.
    pub names: Vec<(Line, Square)>,
    /// By square: the next in its orbit, if only symmetric solutions count.
    pub images: Vec<u32>,
}

impl Board {
    /// The long lines of one kind, by their numbers, each with its first square.
    pub(super) fn lines_of(&self, line: Line) -> BTreeMap<usize, Square> {
        let mut lines = BTreeMap::new();
        for square in self.rules.squares().filter(|&square| !self.rules.has_pawn(square)) {
            lines.entry(self.rules.long_line(square, line)).or_insert(square);
        }
        lines
    }
}

impl Puzzle {
    /// The given queens must be at peace.
    pub fn new(board: &Board) -> Self {
        if board.is_plain() {
            return Self::of(&Open::shrunk(board));
        }
        let (rules, taken, queens) = (&board.rules, board.taken(), board.queens_wanted() - board.queens().len());
        let open = |&line: &Line| {
            let lines = board.lines_of(line).into_iter().filter(|&(number, _)| !taken.lines.contains(number));
            lines.map(|(number, square)| (number, (line, square))).collect::<Vec<_>>()
        };
        let mut kinds: Vec<_> = rules.long_lines().iter().map(open).collect();
        kinds.sort_by_key(Vec::len);
        if kinds[0].len() < queens {
            return Self::hopeless();
        }
        kinds.truncate(kinds.partition_point(|lines| lines.len() == queens).max(1));
        let is_free = |&square: &Square| !(rules.has_pawn(square) || board.is_blocked(square) || taken.attacks(square));
        let puzzle = Self::spelled(rules, rules.squares().filter(is_free).collect(), kinds, queens);
        if rules.fixed_by.is_some() { puzzle.fixed_by(rules, rules.fixing()) } else { puzzle }
    }

    /// About the most memory that it takes to spell the board out. Only a large plain board takes more than a few megabytes.
    pub fn likely_bytes(board: &Board) -> usize {
        const A_SQUARE: usize = 100;
        let is_large = board.is_plain() && board.open_rows() > MAX_SIDE && board.conflict().is_none();
        if is_large { A_SQUARE * Open::shrunk(board).free_squares().count() } else { 0 }
    }

    pub fn of(open: &Open) -> Self {
        let rows = open.rows.iter().map(|&row| (row as usize, (Line::Row, Square::new(row, 0))));
        let columns = open.columns.iter().map(|&j| (open.n + j as usize, (Line::Column, Square::new(0, j))));
        let squares = open.free_squares().map(|(i, j)| open.square(i, j)).collect();
        Self::spelled(&open.rules, squares, vec![rows.collect(), columns.collect()], open.size())
    }

    /// `kinds` has the exact lines, each with its number and its name.
    fn spelled(rules: &Rules, squares: Vec<Square>, kinds: Vec<Vec<(usize, (Line, Square))>>, queens: usize) -> Self {
        let mut all: Vec<(usize, u32)> = Vec::with_capacity(4 * squares.len());
        for (place, &square) in (0..).zip(&squares) {
            rules.lines(square).for_each(|line| all.push((line.1, place)));
        }
        all.sort_unstable();
        let members = |line: &[(usize, u32)]| line.iter().map(|member| member.1).collect();
        let start = |line: usize| all.partition_point(|member| member.0 < line);

        // An exact line is kept even with no square, as it may then show that there is no solution.
        let (mut exact, names): (Vec<usize>, _) = kinds.concat().into_iter().unzip();
        let mut lines: Vec<Vec<u32>> = exact.iter().map(|&line| members(&all[start(line)..start(line + 1)])).collect();
        exact.sort_unstable();
        let others = all.chunk_by(|a, b| a.0 == b.0).filter(|line| exact.binary_search(&line[0].0).is_err());
        lines.extend(others.filter(|line| line.len() > 1).map(members));
        Self { squares, lines, exact: exact.len(), kinds: kinds.len(), queens, names, images: vec![] }
    }

    pub fn hopeless() -> Self {
        Self { squares: vec![], lines: vec![vec![]], exact: 1, kinds: 1, queens: 1, names: vec![], images: vec![] }
    }

    /// So many queens on just the squares that it `keeps`, which are whole orbits. For each queen fewer, a line of each exact
    /// kind must have none.
    pub fn part(&self, keeps: impl Fn(usize) -> bool, queens: usize) -> Self {
        let (mut squares, mut places) = (Vec::new(), vec![None; self.squares.len()]);
        for index in (0..self.squares.len()).filter(|&index| keeps(index)) {
            places[index] = Some(squares.len() as u32);
            squares.push(self.squares[index]);
        }
        let kept = |line: &Vec<u32>| line.iter().filter_map(|&square| places[square as usize]).collect::<Vec<_>>();
        let mut lines: Vec<_> = self.lines[..self.exact].iter().map(kept).filter(|line| !line.is_empty()).collect();
        let exact = lines.len();
        if exact < self.kinds * queens {
            return Self::hopeless();
        }
        lines.extend(self.lines[self.exact..].iter().map(kept).filter(|line| line.len() > 1));
        let images = self.images.iter().zip(&places).filter_map(|(&image, place)| place.and(places[image as usize]));
        Self { squares, lines, exact, kinds: self.kinds, queens, names: vec![], images: images.collect() }
    }

    /// How many of the exact lines stay empty.
    pub fn blanks(&self) -> usize {
        self.exact / self.kinds - self.queens
    }

    /// The exact lines with no free square, if they are more than may stay empty.
    pub fn dead_lines(&self) -> Option<Vec<usize>> {
        let dead: Vec<usize> = (0..self.exact).filter(|&line| self.lines[line].is_empty()).collect();
        (dead.len() > self.blanks()).then_some(dead)
    }

    /// For each of the board's symmetries, each square's image. The identity is first, and none comes twice.
    pub fn symmetries(&self, board: &Board) -> Vec<Vec<usize>> {
        let images = |symmetry| {
            // If the puzzle is folded, it has one square of each orbit.
            let place =
                |&square| board.rules.orbit(board.rules.image(square, symmetry)).find_map(|image| self.place(image));
            self.squares.iter().map(|square| place(square).expect("the board has the symmetry")).collect()
        };
        Vec::from_iter(board.symmetries().into_iter().map(images).collect::<BTreeSet<_>>())
    }

    /// The place of a free square.
    pub fn place(&self, square: Square) -> Option<usize> {
        self.squares.binary_search(&square).ok()
    }
}
