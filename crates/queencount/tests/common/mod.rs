//! A brute force that shares nothing with the library, and random boards.
#![allow(dead_code)]

pub mod journals;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queencount::{Board, Method, Options};

/// OEIS A000170.
pub const COUNTS: [u128; 20] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624,
    4968057848,
];

pub fn empty(n: usize) -> Board {
    Board::new(n).unwrap()
}

/// The methods that take a small plain board.
pub fn plain_methods() -> impl Iterator<Item = Method> {
    Method::ALL.iter().copied().filter(|&method| method != Method::Levels)
}

pub fn count(board: &Board, options: &Options) -> u128 {
    queencount::count(board, options).unwrap().solutions
}

pub fn list(board: &Board, options: &Options) -> Vec<Vec<u32>> {
    queencount::solutions(board, options).unwrap().map(Result::unwrap).collect()
}

/// Every solution, in lexicographic order.
pub fn brute_force(board: &Board) -> Vec<Vec<u32>> {
    let n = board.size() as u32;
    let mut partial = vec![Vec::<u32>::new()];
    for row in 0..n {
        let fits = |columns: &[u32], column: u32| {
            (0..row).zip(columns).all(|(r, &c)| c != column && c.abs_diff(column) != row - r)
                && !board.is_blocked((row, column))
                && board.queens().iter().all(|queen| queen.row != row || queen.column == column)
        };
        partial =
            partial.iter().flat_map(|p| (0..n).filter(|&c| fits(p, c)).map(|c| [&p[..], &[c]].concat())).collect();
    }
    partial
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(9663), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn boards() -> impl Strategy<Value = Board> {
    (1..=9u32).prop_flat_map(|n| {
        let squares = |most| prop::collection::vec((0..n, 0..n), 0..=most);
        (squares(2), squares(2 * n as usize)).prop_map(move |(queens, blocked)| {
            empty(n as usize).with_queens(queens).unwrap().with_blocked(blocked).unwrap()
        })
    })
}
