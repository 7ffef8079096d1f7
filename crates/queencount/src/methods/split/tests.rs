//! The split against the exact search and a plain list, for every vector and each group of symmetries.

use std::sync::Arc;

use super::approach::SplitPlan;
use super::walk::Walk;
use super::*;
use crate::board::{Board, Piece, Turn};
use crate::count::resources::Resources;
use crate::count::run;
use crate::methods::plan::{Plan, Way};
use crate::run::options::Options;
use crate::run::{Stop, Watch};
use crate::simd::{JoinVector, StarsVector, Vectorized, run_on_all};
use crate::test_boards::{GROUPS, by_fewest, symmetric_board};

#[derive(Clone)]
struct Whole<'a>(&'a Arranged, bool);

impl Vectorized for Whole<'_> {
    type Output = u128;

    fn run<V: JoinVector + StarsVector>(self) -> u128 {
        let (mut walk, sets) = (Walk::new(self.0, self.1), &self.0.sets);
        let groups = sets.groups.iter().flat_map(|group| group.cut(sets.tail));
        groups.map(|group| walk.count_with::<V>(&group, &Stop::default()).unwrap()).sum()
    }
}

fn form(puzzle: Puzzle, board: &Board) -> Form {
    Form { symmetries: puzzle.symmetries(board), ..Form::of(puzzle) }
}

/// The count and the heat, on which every way agrees, with and without heat.
fn counted(form: Form) -> (u128, Vec<u128>) {
    let options = Options::new().double_check(true);
    let plans =
        [false, true].map(|wants_heat| SplitPlan::new(&Arc::new(Form { wants_heat, ..form.clone() }), 0).unwrap());
    let resources = || Resources::new(&Split, 0, &options).unwrap();
    let totals = plans.each_ref().map(|plan| run::solutions(plan, &resources(), &mut Watch::new(&options)).unwrap());
    let [usual, other] = [Way::Usual, Way::Other].map(|way| plans[1].heat(way).unwrap());
    assert_eq!((totals[0], &usual), (totals[1], &other));
    (totals[0], usual)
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
            assert_eq!(counted(form(puzzle, &board)), (total, heat), "{board:?}");
        }
    }
}

#[test]
fn half_turns_agree_with_the_exact_search_for_each_group_and_vector() {
    let rng = &mut fastrand::Rng::with_seed(2);
    for (group, n) in GROUPS.iter().flat_map(|group| (16..20).map(move |n| (group, n))) {
        let board = symmetric_board(n, group, 2, rng).fixed_by(Turn::Half).unwrap();
        let (expected, folded) = (by_fewest(&board), Puzzle::new(&board).folded(2).unwrap());
        for variant in [Variant::Usual, Variant::SameSets, Variant::Transposed].into_iter().filter(|_| expected > 0) {
            let arranged = Arranged::new(&form(folded.clone(), &board), variant).unwrap();
            for (name, count) in run_on_all(Whole(&arranged, variant == Variant::Transposed)) {
                assert_eq!(count, expected, "{name} {board:?}");
            }
        }
    }
}

/// No board that a test can count has a row too long for the vectors, so each square here has many copies on its lines.
#[test]
fn queens_that_do_not_fit_the_vectors_are_placed_one_at_a_time() {
    const COPIES: u32 = 6;
    let once = Puzzle::new(&Board::new(6).unwrap().with_piece(Piece::Semiqueen).unwrap());
    let squares = once.squares.iter().flat_map(|&square| [square; COPIES as usize]).collect();
    let copies = |line: &Vec<u32>| line.iter().flat_map(|square| COPIES * square..COPIES * (square + 1)).collect();
    let many = Puzzle { squares, lines: once.lines.iter().map(copies).collect(), ..once.clone() };
    let (total, heat) = counted(Form::of(once));
    let ways = u128::from(COPIES).pow(6);
    let heat = heat.into_iter().flat_map(|heat| [heat * ways / u128::from(COPIES); COPIES as usize]).collect();
    assert_eq!((total, counted(Form::of(many))), (83, (total * ways, heat)));
}
