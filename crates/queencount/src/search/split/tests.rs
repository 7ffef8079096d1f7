//! The split against the exact search and a plain list, for every vector and each group of symmetries.

use super::*;
use crate::board::{Board, Piece, Turn};
use crate::run::options::Options;
use crate::search::fewest::Fewest;
use crate::simd::{JoinVector, StarsVector, Vectorized, run_on_all};
use crate::test_boards::{GROUPS, symmetric_board};

#[derive(Clone)]
struct Whole<'a>(&'a Split, bool);

impl Vectorized for Whole<'_> {
    type Output = u128;

    fn run<V: JoinVector + StarsVector>(self) -> u128 {
        let mut walk = Walk::new(self.0, self.1);
        let count =
            |&(set, weight): &(u32, u8)| u128::from(weight) * walk.count_with::<V>(set, &Stop::default()).unwrap();
        self.0.sets.firsts.iter().map(count).sum()
    }
}

fn watch() -> Watch {
    Watch::new(&Options::new())
}

#[test]
fn heat_maps_agree_with_a_list_for_each_group() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for (group, n) in GROUPS.iter().flat_map(|group| (8..12).map(move |n| (group, n))) {
        let board = symmetric_board(n, group, 2, rng);
        let given = board.clone().with_queens([(n as u32 / 2, n as u32 / 2)]).unwrap();
        let semiqueens = (n < 10).then(|| board.clone().with_piece(Piece::Semiqueen).unwrap());
        for board in [board, given].into_iter().chain(semiqueens).filter(|board| board.conflict().is_none()) {
            let puzzle = Puzzle::new(&board);
            let (mut total, mut heat) = (0, vec![0; puzzle.squares.len()]);
            for queens in crate::solutions(&board, &Options::new()).unwrap().squares() {
                queens.unwrap().into_iter().filter_map(|queen| puzzle.place(queen)).for_each(|place| heat[place] += 1);
                total += 1;
            }
            for is_second_way in [false, true] {
                let split = Split::new(&puzzle, puzzle.symmetries(&board), is_second_way);
                assert_eq!(split.count(&mut watch()).unwrap(), total, "{board:?}");
                assert_eq!(split.count_by_square(&mut watch()).unwrap(), (total, heat.clone()), "{board:?}");
            }
        }
    }
}

#[test]
fn half_turns_agree_with_the_exact_search_for_each_group_and_vector() {
    let rng = &mut fastrand::Rng::with_seed(2);
    for (group, n) in GROUPS.iter().flat_map(|group| (16..20).map(move |n| (group, n))) {
        let board = symmetric_board(n, group, 2, rng).fixed_by(Turn::Half).unwrap();
        let expected = Fewest::of(Puzzle::new(&board)).count(&mut watch()).unwrap();
        let folded = Puzzle::new(&board).folded(2).unwrap();
        for is_second_way in [false, true].into_iter().filter(|_| expected > 0) {
            let split = Split::new(&folded, folded.symmetries(&board), is_second_way);
            for (name, count) in run_on_all(Whole(&split, is_second_way)) {
                assert_eq!(count, expected, "{name} {board:?}");
            }
        }
    }
}

/// Rows of one colour make few sets, each with more queens and longer rows than a leaf takes.
#[test]
fn queens_above_a_leaf_are_counted_too() {
    let black_rows =
        |&(row, column): &(u32, u32)| ((row + column) % 2 == 0) != (row < 12) || (row * 7 + column * 3) % 11 == 0;
    let blocked = (0..20 * 20).map(|at| (at / 20, at % 20)).filter(black_rows);
    let board = Board::new(20)
        .unwrap()
        .with_blocked(blocked)
        .unwrap()
        .with_queens([(12, 1), (13, 6), (14, 15), (15, 10)])
        .unwrap();
    let puzzle = Puzzle::new(&board);
    let (total, heat) = Split::new(&puzzle, puzzle.symmetries(&board), true).count_by_square(&mut watch()).unwrap();
    assert!(total > 0 && total == Fewest::of(puzzle.clone()).count(&mut watch()).unwrap());
    for (&square, &heat) in puzzle.squares.iter().zip(&heat).step_by(5) {
        let through = Puzzle::new(&board.clone().with_queens([square]).unwrap());
        assert_eq!(heat, Fewest::of(through).count(&mut watch()).unwrap());
    }
}
