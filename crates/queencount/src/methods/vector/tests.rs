//! The vector search against the exact one, on boards that are large enough to fill its stacks.

use super::*;
use crate::board::{Board, Piece};
use crate::methods::problem::Form;
use crate::simd::{JoinVector, StarsVector, Vectorized, run_on_all};
use crate::test_boards::by_fewest;

#[derive(Clone)]
struct Whole<'a>(&'a Top);

impl Vectorized for Whole<'_> {
    type Output = u128;

    fn run<V: JoinVector + StarsVector>(self) -> u128 {
        Worker::new(self.0, Simd::Auto, &Stop::default()).solutions_with::<V>(&self.0.root).unwrap()
    }
}

fn top(board: &Board) -> Top {
    let puzzle = crate::board::Puzzle::new(board);
    Top::new(&Form { symmetries: puzzle.symmetries(board), ..Form::of(puzzle) })
}

#[test]
fn every_vector_agrees_with_the_exact_search() {
    let board = |rows, columns| Board::rectangle(rows, columns).unwrap();
    let boxes: Vec<Vec<u32>> = (0..9).map(|row| (0..9).map(|column| row / 3 * 3 + column / 3).collect()).collect();
    let comb =
        (0..7).flat_map(|row| (0..7).map(move |column| (row, column))).filter(|&(r, c)| r % 2 == 1 && c % 2 == 1);
    let boards = [
        board(14, 14).with_piece(Piece::Superqueen),
        board(9, 9).with_piece(Piece::Semiqueen),
        board(13, 13).on_torus(),
        board(10, 10).on_torus().and_then(|board| board.placing(9)),
        // Lines that are longer than a plane, and that fill one.
        Ok(board(3, 40)),
        board(32, 3).with_blocked([(0, 0)]),
        board(9, 9).placing(5),
        board(9, 9).placing(8),
        board(10, 10).with_pawns([(4, 4)]),
        board(7, 7).with_pawns(comb).and_then(|board| board.placing(6)),
        Board::of_regions(&boxes),
    ];
    for board in boards.map(Result::unwrap) {
        let expected = by_fewest(&board);
        for (name, count) in run_on_all(Whole(&top(&board))) {
            assert!(count == expected && count > 0, "{name}: {count} for {expected} on {board:?}");
        }
    }
}

/// Long counts are cut and timed by these shares.
#[test]
fn the_shares_of_children_add_up_to_one() {
    let top = top(&Board::new(64).unwrap().placing(40).unwrap());
    let mut branch = top.root.clone();
    while let (false, mut children @ [_, ..]) = (tuning::is_leaf(&branch), &top.weighed(&branch)[..]) {
        assert!((children.iter().map(|child| child.1).sum::<f64>() - 1.0).abs() < 1e-9);
        branch = children.split_off_last().unwrap().0.clone();
    }
}
