//! Solutions in closed form: of any empty board but N=2 and N=3, and of a large torus.
//!
//! The queens climb by knight's moves through the even columns and then the odd ones, counting from 1. Where N leaves 2
//! or 3 over 6 the two stairs would share a diagonal, and a few queens at their ends change places.

use crate::board::{Board, Plain, Square};

/// Up to this side, a search soon fills a torus, and can find any of its solutions.
const SMALL_TORUS: usize = 24;

pub(crate) fn solves(board: Plain) -> bool {
    board.is_empty() && board.size() > 3
}

/// The column of the queen in `row`, both from 0.
pub(crate) fn column(n: usize, row: usize) -> u32 {
    let (evens, odds) = (n / 2, n.div_ceil(2));
    let from_one = match (n % 6, row.checked_sub(evens)) {
        // 4, 6, ..., 2 and then 5, 7, ..., 1, 3
        (3, None) => 2 * ((row + 1) % evens) + 2,
        (3, Some(odd)) => 2 * ((odd + 2) % odds) + 1,
        (_, None) => 2 * row + 2,
        // 3, 1, 7, 9, ..., 5
        (2, Some(0)) => 3,
        (2, Some(1)) => 1,
        (2, Some(odd)) if odd + 1 == odds => 5,
        (2, Some(odd)) => 2 * odd + 3,
        (_, Some(odd)) => 2 * odd + 1,
    };
    from_one as u32 - 1
}

/// Queens that go round a torus by equal steps, if some fit the board. A seed picks which.
pub(crate) fn on_torus(board: &Board, seed: Option<u64>) -> Option<Vec<Square>> {
    let n = Some(board.size()).filter(|&n| board.is_torus() && board.turn().is_none() && n > SMALL_TORUS)? as u32;
    let mut stairs: Vec<(u32, u32)> = (1..n).flat_map(|step| (0..n).map(move |start| (step, start))).collect();
    seed.inspect(|&seed| fastrand::Rng::with_seed(seed).shuffle(&mut stairs));
    let (given, wanted) = (board.taken(), board.queens_wanted() - board.queens().len());
    stairs.into_iter().find_map(|(step, start)| {
        let mut taken = given.clone();
        let squares = (0..n).map(|row| Square::new(row, (start + step * row) % n));
        let is_free = |&square: &Square| !board.is_blocked(square) && !board.rules.has_pawn(square);
        let queens = squares.filter(is_free).filter(|&square| !taken.attacks(square) && taken.add(square));
        Some(queens.take(wanted).collect::<Vec<_>>()).filter(|queens| queens.len() == wanted)
    })
}
