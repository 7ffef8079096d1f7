//! A board as clauses. Up to N=1,000, each solution is exactly one model.

use std::io::{self, Write};

use super::MAX_EXPORT_ROWS;
use crate::board::{Board, Puzzle, Rules, Square};

/// Lines up to this long forbid each pair of their squares. Longer ones use a ladder, which stays linear.
const PAIRWISE_LENGTH: usize = 32;

pub(crate) fn variable(square: Square, rules: &Rules) -> i64 {
    rules.index(square) as i64 + 1
}

pub(super) fn write(board: &Board, out: &mut impl Write) -> io::Result<()> {
    let (puzzle, mut count) = (board.conflict().is_none().then(|| Puzzle::new(board)), 0u64);
    let variables = clauses(board, puzzle.as_ref(), &mut |_| {
        count += 1;
        Ok(())
    })?;
    let (n, columns) = (board.queens_wanted(), board.width());
    writeln!(out, "c {n} queens. The square in row r and column c, from 1, is variable (r - 1) * {columns} + c.")?;
    if board.size() > MAX_EXPORT_ROWS {
        writeln!(out, "c Only given queens and free squares appear below. Every other square is empty.")?;
    }
    writeln!(out, "p cnf {variables} {count}")?;
    clauses(board, puzzle.as_ref(), &mut |clause| {
        clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        out.write_all(b"0\n")
    })?;
    Ok(())
}

type Emit<'a> = &'a mut dyn FnMut(&[i64]) -> io::Result<()>;

/// Emits the clauses, and returns the last variable. There is no puzzle if the given queens already break the rules.
fn clauses(board: &Board, puzzle: Option<&Puzzle>, emit: Emit) -> io::Result<i64> {
    let variable = |square| variable(square, &board.rules);
    let mut cnf = Cnf { emit, last: (board.size() * board.width()) as i64 };
    let Some(puzzle @ Puzzle { squares, lines, exact, .. }) = puzzle else { return cnf.add(&[&[]]).map(|()| cnf.last) };

    board.queens().iter().try_for_each(|&queen| cnf.add(&[&[variable(queen)]]))?;
    if board.size() <= MAX_EXPORT_ROWS {
        let is_impossible = |&square: &Square| puzzle.place(square).is_none() && !board.has_queen(square);
        board.rules.squares().filter(is_impossible).try_for_each(|square| cnf.add(&[&[-variable(square)]]))?;
    }
    for (&square, &image) in
        squares.iter().zip(&puzzle.images).filter(|&(&square, &image)| square != squares[image as usize])
    {
        cnf.add(&[&[-variable(square), variable(squares[image as usize])]])?;
    }
    let mut blanks = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let mut line: Vec<i64> = line.iter().map(|&square| variable(squares[square as usize])).collect();
        if index < *exact {
            blanks.extend((puzzle.blanks() > 0).then(|| cnf.fresh()).inspect(|&blank| line.push(blank)));
            cnf.add(&[&line])?;
        }
        cnf.at_most_one(&line)?;
    }
    cnf.exactly(puzzle.blanks(), &blanks)?;
    Ok(cnf.last)
}

struct Cnf<'a> {
    emit: Emit<'a>,
    last: i64,
}

impl Cnf<'_> {
    fn fresh(&mut self) -> i64 {
        self.last += 1;
        self.last
    }

    fn add(&mut self, clauses: &[&[i64]]) -> io::Result<()> {
        clauses.iter().try_for_each(|&clause| match clause {
            // Some solvers reject an empty clause.
            [] => {
                self.last = self.last.max(1);
                self.add(&[&[1], &[-1]])
            }
            _ => (self.emit)(clause),
        })
    }

    fn at_most_one(&mut self, line: &[i64]) -> io::Result<()> {
        if line.len() <= PAIRWISE_LENGTH {
            return (0..line.len()).try_for_each(|i| line[..i].iter().try_for_each(|b| self.add(&[&[-b, -line[i]]])));
        }
        // Each rung is true exactly when one of the squares so far has a queen.
        let mut rung = line[0];
        for &square in &line[1..] {
            let next = self.fresh();
            self.add(&[&[-rung, -square], &[-rung, next], &[-square, next], &[-next, rung, square]])?;
            rung = next;
        }
        Ok(())
    }

    /// Sinz's sequential counter, stated both ways. Once so many are true, unit propagation makes the others false.
    fn exactly(&mut self, count: usize, variables: &[i64]) -> io::Result<()> {
        if variables.is_empty() {
            return Ok(());
        }
        let yes = self.fresh();
        self.add(&[&[yes]])?;
        // By k: whether at least k of the variables so far are true.
        let mut at_least: Vec<i64> = (0..count + 2).map(|k| if k == 0 { yes } else { -yes }).collect();
        for (seen, &variable) in variables.iter().enumerate() {
            for k in (1..=(count + 1).min(seen + 1)).rev() {
                let (before, fewer, now) = (at_least[k], at_least[k - 1], self.fresh());
                self.add(&[&[-before, now], &[-fewer, -variable, now], &[-now, before, variable], &[-now, fewer]])?;
                at_least[k] = now;
            }
        }
        self.add(&[&[at_least[count]], &[-at_least[count + 1]]])
    }
}
