//! The ways in which queens can break the rules.

use std::fmt;

use super::naming::Naming;
use super::{Board, Line, OFF_BOARD, Rules, Square, Taken, Turn};

/// The first thing that is wrong with a placement. Rows and columns count from 0 here, and from 1 when displayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Two queens share a line.
    Attack(Square, Square, Line),
    /// This row has no queen.
    OpenRow(u32),
    /// This row's queen is not on the board.
    OffBoard(u32),
    /// A queen stands on this blocked square.
    Blocked(Square),
    /// The board gives a queen here, and the placement has none.
    MissingQueen(Square),
    /// The placement has the first number of rows, and the board has the second.
    WrongSize(usize, usize),
    /// The placement has the first number of columns, and the board has the second.
    WrongWidth(usize, usize),
    /// Two queens share a line only because it goes round the edge of a torus.
    AttackRoundEdge(Square, Square, Line),
    /// A queen stands on this pawn.
    OnPawn(Square),
    /// The placement draws other pawns than the board's, and this square is the first to differ.
    WrongPawn(Square),
    /// There are the first number of queens, and a solution has the second.
    WrongNumber(usize, usize),
    /// This turn should fix the placement, but takes the queen on the first square to the second, which has none.
    NotFixed(Square, Square, Turn),
}

impl Fault {
    /// What it displays as, with squares named in this way.
    pub fn describe(&self, naming: Naming) -> String {
        match *self {
            Self::Attack(a, b, _) if a == b => format!("two queens stand on {}", naming.square(a)),
            Self::Attack(a, b, line) => {
                let fault = match line {
                    Line::Row => format!("attack each other along {}", naming.row(a.row)),
                    Line::Column => format!("attack each other along {}", naming.column(a.column)),
                    Line::Rising | Line::Falling => format!("attack each other along a {line}"),
                    Line::Knight => format!("attack each other by a {line}"),
                    Line::Region => "are in the same region".into(),
                    Line::Corner => "touch each other".into(),
                };
                format!("the queens at {} and {} {fault}", naming.square(a), naming.square(b))
            }
            Self::AttackRoundEdge(a, b, line) => {
                format!("{}, round the edge of the torus", Self::Attack(a, b, line).describe(naming))
            }
            Self::OnPawn(square) => format!("the queen at {} is on a pawn", naming.square(square)),
            Self::WrongPawn(square) => {
                format!("the placement and the board do not both have the pawn at {}", naming.square(square))
            }
            Self::NotFixed(queen, image, turn) => {
                format!(
                    "a {turn} takes the queen at {} to {}, where there is none",
                    naming.square(queen),
                    naming.square(image)
                )
            }
            Self::WrongNumber(1, wanted) => format!("there is 1 queen, and a solution has {wanted}"),
            Self::WrongNumber(queens, wanted) => format!("there are {queens} queens, and a solution has {wanted}"),
            Self::WrongWidth(has, width) => format!("the placement has {has} columns, and the board has {width}"),
            Self::OpenRow(row) => format!("{} has no queen", naming.row(row)),
            Self::OffBoard(OFF_BOARD..) => "a queen is off the board".into(),
            Self::OffBoard(row) => format!("the queen of {} is off the board", naming.row(row)),
            Self::Blocked(square) => format!("the queen at {} is on a blocked square", naming.square(square)),
            Self::MissingQueen(square) => format!("the board's given queen at {} is missing", naming.square(square)),
            Self::WrongSize(rows, size) => format!("the placement has {rows} rows, and the board has {size}"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Naming::default()))
    }
}

impl std::error::Error for Fault {}

/// Adds a queen. Only if one of her lines is taken are the `others` searched for the culprit.
#[inline]
pub(crate) fn add_queen(
    queen: Square,
    taken: &mut Taken,
    mut others: impl Iterator<Item = Square>,
    board: Option<&Board>,
) -> Result<(), Fault> {
    if board.is_some_and(|board| board.is_blocked(queen)) {
        Err(Fault::Blocked(queen))
    } else if taken.rules.has_pawn(queen) {
        Err(Fault::OnPawn(queen))
    } else if taken.add(queen) {
        Ok(())
    } else {
        others.find_map(|other| attack(&taken.rules, other, queen)).map_or(Ok(()), Err)
    }
}

fn attack(rules: &Rules, a: Square, b: Square) -> Option<Fault> {
    let line = rules.line_between(a, b)?;
    Some(match rules.is_torus.then(|| Rules { is_torus: false, ..rules.clone() }.line_between(a, b)) {
        Some(None) => Fault::AttackRoundEdge(a, b, line),
        flat => Fault::Attack(a, b, flat.flatten().unwrap_or(line)),
    })
}

impl Board {
    /// The first rule that the given queens break by themselves. With one, the board has no solution.
    pub fn conflict(&self) -> Option<Fault> {
        let (given, wanted) = (self.queens(), self.queens_wanted());
        let mut taken = Taken::new(if given.is_empty() { Rules::default() } else { self.rules.clone() }, &[]);
        let fault =
            given.iter().find_map(|&queen| add_queen(queen, &mut taken, given.iter().copied(), Some(self)).err());
        fault.or((given.len() > wanted).then_some(Fault::WrongNumber(given.len(), wanted)))
    }
}
