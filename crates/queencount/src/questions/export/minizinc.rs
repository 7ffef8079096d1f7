//! A board as a MiniZinc model.

use std::io::{self, Write};

use crate::board::{Board, Open, Puzzle};

/// Numbers from 0, as a list from 1.
fn list(numbers: impl Iterator<Item = u32>) -> String {
    numbers.map(|x| (x + 1).to_string()).collect::<Vec<_>>().join(", ")
}

/// A plain board, with a variable for each row.
pub(super) fn by_rows(board: &Board, out: &mut impl Write) -> io::Result<()> {
    let n = board.size();
    writeln!(out, "% {n} queens: q[r] is the column of the queen in row r, both from 1.")?;
    writeln!(out, "include \"alldifferent.mzn\";\nint: n = {n};\narray[1..n] of var 1..n: q;")?;
    if board.conflict().is_some() {
        return writeln!(out, "constraint false;\nsolve satisfy;");
    }
    for queen in board.queens() {
        writeln!(out, "constraint q[{}] = {};", queen.row + 1, queen.column + 1)?;
    }
    let open = Open::shrunk(board);
    for (i, row) in open.rows.iter().enumerate().filter(|_| !board.is_empty()) {
        let columns = list((0..open.size()).filter(|&j| open.is_free(i, j)).map(|j| open.columns[j]));
        writeln!(out, "constraint q[{}] in {{{columns}}};", row + 1)?;
    }
    writeln!(out, "set of int: open_rows = {{{}}};", list(open.rows.iter().copied()))?;
    for term in ["q[r]", "q[r] + r", "q[r] - r"] {
        writeln!(out, "constraint alldifferent([{term} | r in open_rows]);")?;
    }
    writeln!(out, "solve :: int_search(q, first_fail, indomain_median) satisfy;\noutput [show(q), \"\\n\"];")
}

/// Any board, with a variable for each square.
pub(super) fn by_squares(board: &Board, out: &mut impl Write) -> io::Result<()> {
    let (queens, rows, columns) = (board.queens_wanted(), board.size(), board.width());
    writeln!(out, "% {queens} queens: x[(r - 1) * columns + c] is 1 if one is in row r and column c, both from 1.")?;
    writeln!(out, "int: rows = {rows};\nint: columns = {columns};\narray[1..rows * columns] of var 0..1: x;")?;
    if board.conflict().is_some() {
        return writeln!(out, "constraint false;\nsolve satisfy;");
    }
    let (puzzle, index) = (Puzzle::new(board), |square| board.rules.index(square) as u32);
    let mut sum = |squares: String, bound: &str| match &*squares {
        // MiniZinc cannot tell the type of an empty list.
        "" => writeln!(out, "constraint 0 {bound};"),
        _ => writeln!(out, "constraint sum(s in [{squares}])(x[s]) {bound};"),
    };
    let (given, free) = (board.queens().iter().copied(), puzzle.squares.iter().copied());
    sum(list(given.map(index)), &format!("= {}", board.queens().len()))?;
    sum(list(free.map(index)), &format!("= {}", puzzle.queens))?;
    for (number, line) in puzzle.lines.iter().enumerate() {
        let bound = if number < puzzle.exact && puzzle.blanks() == 0 { "= 1" } else { "<= 1" };
        sum(list(line.iter().map(|&square| index(puzzle.squares[square as usize]))), bound)?;
    }
    for (&square, &image) in puzzle.squares.iter().zip(&puzzle.images) {
        writeln!(out, "constraint x[{}] = x[{}];", index(square) + 1, index(puzzle.squares[image as usize]) + 1)?;
    }
    writeln!(out, "constraint sum(x) = {queens};\nsolve :: int_search(x, input_order, indomain_max) satisfy;")?;
    let square = r#""\((s - 1) div columns + 1),\((s - 1) mod columns + 1)""#;
    writeln!(out, "output [join(\" \", [{square} | s in index_set(x) where fix(x[s]) = 1]), \"\\n\"];")
}
