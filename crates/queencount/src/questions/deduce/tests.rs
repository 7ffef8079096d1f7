//! Each deduction holds in every solution that a plain search finds.

use std::collections::BTreeSet;

use super::*;
use crate::board::Piece;
use crate::questions::generate::{generate_regions, generate_regions_of};
use crate::run::options::Options;

/// It asks the board only which squares attack each other.
fn all_solutions(board: &Board) -> Vec<Vec<Square>> {
    let mut partial = vec![board.queens().to_vec()];
    for square in board.rules.squares().filter(|&square| !board.is_blocked(square) && !board.rules.has_pawn(square)) {
        let fits = |queens: &&Vec<Square>| {
            queens.iter().all(|&queen| queen != square && board.line_between(queen, square).is_none())
        };
        partial.extend(Vec::from_iter(partial.iter().filter(fits).map(|queens| [&queens[..], &[square]].concat())));
    }
    partial.retain(|queens| queens.len() == board.queens_wanted());
    partial
}

/// Follows the deductions to their end. Gives the board, and the hardest that it took.
fn follow(mut board: Board, mut see: impl FnMut(&Board, &Deduction)) -> (Board, Difficulty) {
    let mut hardest = Difficulty::Easy;
    while let Some(deduction) = deduce(&board).unwrap() {
        see(&board, &deduction);
        hardest = hardest.max(match &deduction.reason {
            Reason::Last(_) => Difficulty::Easy,
            Reason::Within(inner, _) if inner.squares.len() == 1 => Difficulty::Easy,
            Reason::Empties(_, forced) if !forced.is_empty() => Difficulty::Hard,
            _ => Difficulty::Medium,
        });
        board = board.with_queens(deduction.queen()).unwrap().with_blocked(deduction.ruled_out().to_vec()).unwrap();
    }
    (board, hardest)
}

#[test]
fn a_deduction_holds_in_every_solution() {
    let (rng, mut reasons) = (&mut fastrand::Rng::with_seed(1), BTreeSet::new());
    for seed in 0..300 {
        let n = rng.usize(4..8);
        let mut squares = Vec::from_iter(Board::new(n).unwrap().rules.squares());
        rng.shuffle(&mut squares);
        let board = match seed % 8 {
            0 => Board::new(n),
            1 => Board::rectangle(n, n + 1),
            2 => Board::new(n).unwrap().with_pawns([squares[n * n - 1]]),
            3 => Board::new(n).unwrap().with_piece(Piece::Semiqueen).unwrap().on_torus(),
            4 => Board::new(n).unwrap().with_piece(Piece::Superqueen).unwrap().placing(n - 1),
            _ => generate_regions(n, &Options::new().seed(seed)),
        };
        let blocked = &squares[..if seed % 8 < 6 { rng.usize(..2 * n) } else { 0 }];
        let board = board.unwrap().with_blocked(blocked.to_vec()).unwrap();
        let solutions = all_solutions(&board);
        follow(board, |board, deduction| {
            let is_free = |&square: &Square| {
                !board.is_blocked(square)
                    && board.queens().iter().all(|&queen| board.line_between(queen, square).is_none())
            };
            assert!(!deduction.squares.is_empty() && deduction.squares.iter().all(is_free), "{deduction}, {board:?}");
            for solution in &solutions {
                let holds = |square| solution.contains(square) == deduction.queen().is_some();
                assert!(deduction.squares.iter().all(holds), "{deduction}, {board:?}");
            }
            // The reason is true too.
            let free = |lines: &Lines| {
                BTreeSet::from_iter(
                    lines.each().flat_map(|(line, square)| board.squares_on(line, square)).filter(is_free),
                )
            };
            let (name, is_true) = match &deduction.reason {
                Reason::Last(line) => ("last", free(line).iter().eq(&deduction.squares)),
                Reason::Within(inner, outer) => (
                    if inner.squares.len() == 1 { "line" } else { "group" },
                    free(inner).is_subset(&free(outer)) && free(outer).difference(&free(inner)).eq(&deduction.squares),
                ),
                Reason::Empties(line, forced) => {
                    let empties = |first: &Square| {
                        let queens = || forced.iter().chain([first]);
                        free(line)
                            .iter()
                            .all(|&square| queens().any(|&queen| board.line_between(queen, square).is_some()))
                    };
                    (if forced.is_empty() { "attack" } else { "trial" }, deduction.squares.iter().all(empties))
                }
            };
            assert!(is_true, "{deduction}, {board:?}");
            reasons.insert(name);
        });
    }
    assert_eq!(Vec::from_iter(reasons), ["attack", "group", "last", "line", "trial"]);
}

#[test]
fn a_puzzle_has_the_difficulty_that_was_asked_for() {
    for (n, seed) in [6, 6, 7, 8, 9, 12].into_iter().zip(0..) {
        for &difficulty in Difficulty::ALL {
            let (end, hardest) =
                follow(generate_regions_of(n, difficulty, &Options::new().seed(seed)).unwrap(), |_, _| {});
            let is_solved = end.queens().len() == n;
            assert_eq!(if is_solved { hardest } else { Difficulty::Hard }, difficulty, "N={n}");
        }
    }
    assert!([1, 4, 5].iter().all(|&n| generate_regions_of(n, Difficulty::Easy, &Options::new()).is_ok()));
    assert!(generate_regions_of(4, Difficulty::Hard, &Options::new()).is_err());
}

#[test]
fn some_boards_have_no_deduction() {
    let boards = [
        Board::new(0),
        Board::new(8),
        Board::new(4).unwrap().with_queens([(0, 0), (1, 1)]),
        Board::new(4).unwrap().placing(9),
    ];
    boards.into_iter().for_each(|board| assert_eq!(deduce(&board.unwrap()).unwrap(), None));
    assert!(deduce(&Board::new(65).unwrap()).is_err());
}
