//! Checking a placement, in linear time.

use std::hash::{BuildHasher, RandomState};

use crate::board::{Board, Fault, OPEN, Placement, Rules, Square, Taken, add_queen};

/// Checks that the placement solves the board, or else [the one that it draws](Placement::board), or else an empty
/// one of its own size.
///
/// ```
/// use queencount::{Fault, Line, Placement, Square};
///
/// assert_eq!(queencount::check(&Placement::new([1, 3, 0, 2]), None), Ok(()));
/// let fault = Fault::Attack(Square::new(0, 0), Square::new(1, 1), Line::Falling);
/// assert_eq!(queencount::check(&Placement::new([0, 1, 2, 3]), None), Err(fault));
/// ```
pub fn check(placement: &Placement, board: Option<&Board>) -> Result<(), Fault> {
    let has_other_rules = placement.board.as_ref().is_some_and(|own| !own.is_plain());
    let own = (has_other_rules && board.is_none()).then(|| placement.board()).flatten();
    let is_loose = |board: &Board| placement.squares.is_some() && board.size() != placement.size();
    match board.or(own.as_ref()) {
        Some(board) if !board.is_plain() || has_other_rules || is_loose(board) => check_squares(placement, board),
        _ => placement
            .fault
            .map_or_else(|| check_columns(placement.size(), placement.columns.iter().copied(), board), Err),
    }
}

/// For any rules, and for squares that do not tell their board's size.
fn check_squares(placement: &Placement, board: &Board) -> Result<(), Fault> {
    let drawn = placement.board.as_deref();
    let rows = placement.squares.as_ref().map_or(Some(placement.size()), |_| drawn.map(Board::size));
    if let Some(rows) = rows.filter(|&rows| rows != board.size()) {
        return Err(Fault::WrongSize(rows, board.size()));
    } else if let Some(drawn) = drawn.filter(|drawn| drawn.width() != board.width()) {
        return Err(Fault::WrongWidth(drawn.width(), board.width()));
    } else if let Some(drawn) = drawn.filter(|drawn| !drawn.pawns().is_empty()) {
        let differs = |&&pawn: &&Square| drawn.rules.has_pawn(pawn) != board.rules.has_pawn(pawn);
        drawn
            .pawns()
            .iter()
            .chain(board.pawns())
            .filter(differs)
            .min()
            .map_or(Ok(()), |&at| Err(Fault::WrongPawn(at)))?;
    }
    let (queens, mut taken): (Vec<Square>, _) = (placement.queens().collect(), Taken::new(board.rules.clone(), &[]));
    for (index, &queen) in queens.iter().enumerate() {
        if !board.rules.holds(queen) {
            return Err(Fault::OffBoard(queen.row));
        } else if let Some((image, turn)) =
            board.rules.orbit(queen).find(|at| queens.binary_search(at).is_err()).zip(board.turn())
        {
            return Err(Fault::NotFixed(queen, image, turn));
        } else if drawn.is_some_and(|drawn| drawn.is_blocked(queen)) {
            return Err(Fault::Blocked(queen));
        }
        add_queen(queen, &mut taken, queens[..index].iter().copied(), Some(board))?;
    }
    let is_open = |&row: &u32| board.fills_rows() && !taken.lines.contains(row as usize);
    let missing = board.queens().iter().find(|given| queens.binary_search(given).is_err());
    match (missing, (0..board.size() as u32).find(is_open)) {
        (Some(&given), _) => Err(Fault::MissingQueen(given)),
        (_, Some(row)) => Err(Fault::OpenRow(row)),
        _ if queens.len() != board.queens_wanted() => Err(Fault::WrongNumber(queens.len(), board.queens_wanted())),
        _ => Ok(()),
    }
}

/// For plain queens, in no more memory than their lines take.
pub(crate) fn check_columns(
    n: usize,
    columns: impl Iterator<Item = u32> + Clone,
    board: Option<&Board>,
) -> Result<(), Fault> {
    if let Some(board) = board.filter(|board| board.size() != n) {
        return Err(Fault::WrongSize(n, board.size()));
    }
    let squares = (0..).zip(columns).map(|(row, column)| Square::new(row, column));
    let (mut taken, mut given) =
        (Taken::new(Rules::plain(n), &[]), board.map_or(&[][..], Board::queens).iter().peekable());
    for square in squares.clone() {
        if !taken.rules.holds(square) {
            return Err(if square.column == OPEN { Fault::OpenRow(square.row) } else { Fault::OffBoard(square.row) });
        }
        add_queen(square, &mut taken, squares.clone(), board)?;
        given.next_if_eq(&&square);
        if let Some(&queen) = given.next_if(|queen| queen.row == square.row) {
            return Err(Fault::MissingQueen(queen));
        }
    }
    Ok(())
}

/// Notices placements that come more than once, in eight bytes for each.
#[derive(Default)]
pub struct Repeats {
    hasher: RandomState,
    hashes: Vec<u64>,
    placements: usize,
}

impl Repeats {
    /// Those of more rows are not compared.
    const LARGEST: usize = 10_000;

    /// Takes the next placement.
    pub fn add(&mut self, placement: &Placement) {
        self.placements += 1;
        self.hashes.extend((placement.size() <= Self::LARGEST).then(|| self.hasher.hash_one(placement)));
    }

    /// Says how many were repeats, if any was.
    pub fn note(mut self) -> Option<String> {
        self.hashes.sort_unstable();
        let repeats = self.hashes.windows(2).filter(|pair| pair[0] == pair[1]).count();
        (repeats > 0).then(|| format!("repeats of an earlier placement: {repeats} of {}", self.placements))
    }
}
