//! The units of the searches: each is counted both ways and by every method that can, and they are pinned by a hash.
//!
//! If a hash changes, old journals no longer open: restore the rule, and make the change a new one.

use std::sync::Arc;

use crate::board::{Board, Piece, Turn};
use crate::methods::backtracking::Backtracking;
use crate::methods::list::Method;
use crate::methods::plan::{Approach, Means, Plan, Way};
use crate::methods::problem::Problem;
use crate::run::Stop;
use crate::simd::Simd;
use crate::test_boards::{GROUPS, symmetric_board};

fn value(plan: &dyn Plan, unit: usize, way: Way) -> u128 {
    let stop = Stop::default();
    let mut counter = plan.counter(Means { simd: Simd::Auto, bytes: 64 << 20, device: None }, &stop).unwrap();
    plan.pieces(unit, way, 3).unwrap().map(|piece| counter.count(unit, way, &piece).unwrap().value).sum()
}

fn plan(approach: &dyn Approach, problem: &Problem, rule: Option<u32>) -> Option<Box<dyn Plan>> {
    approach.check(problem, "it").ok()?;
    approach.plan(problem, rule.or(approach.new_rule(0.0, false))?).unwrap()
}

fn solutions(plan: &dyn Plan) -> u128 {
    (0..plan.len()).map(|unit| value(plan, unit, Way::Usual)).sum::<u128>() / 3
}

fn boards() -> Vec<Board> {
    let (rng, square) = (&mut fastrand::Rng::with_seed(1), |n| Board::new(n).unwrap());
    let boxes: Vec<Vec<u32>> = (0..9).map(|row| (0..9).map(|column| row / 3 * 3 + column / 3).collect()).collect();
    let mut boards = vec![
        square(0),
        square(3),
        square(10),
        square(11).with_queens([(5, 5)]).unwrap(),
        square(8).with_piece(Piece::Semiqueen).unwrap(),
        square(12).with_piece(Piece::Superqueen).unwrap(),
        square(11).on_torus().unwrap(),
        square(7).placing(4).unwrap(),
        square(7).with_pawns([(3, 3)]).unwrap(),
        Board::rectangle(5, 9).unwrap(),
        Board::of_regions(&boxes).unwrap().with_queens([(0, 0)]).unwrap(),
    ];
    for turn in [Turn::Half, Turn::Quarter] {
        boards
            .extend([square(13), square(16), square(9).placing(5).unwrap()].map(|board| board.fixed_by(turn).unwrap()));
    }
    boards.extend(GROUPS.iter().zip([9, 10].into_iter().cycle()).map(|(group, n)| symmetric_board(n, group, 2, rng)));
    boards
}

#[test]
fn a_unit_has_one_value_whichever_way_and_by_whatever_method_it_is_counted() {
    let methods = Vec::from_iter(Method::with_units().map(|method| (method.name(), method.approach())));
    let mut recounts = Vec::new();
    for board in boards().into_iter().map(Arc::new) {
        let problem = |takes_shortcuts| Problem::new(Arc::clone(&board), Vec::new(), takes_shortcuts);
        let expected = solutions(&*plan(&Backtracking, &problem(false), None).unwrap());
        for (method, takes_shortcuts) in
            Method::with_units().map(|method| (method, true)).chain([(Method::Fewest, false)])
        {
            let is_fixed = matches!(method, Method::Join | Method::Stars | Method::Levels);
            let rules = if is_fixed { &[1, 2][..] } else { &[0, 2, 5] };
            for whole in rules.iter().filter_map(|&rule| plan(method.approach(), &problem(takes_shortcuts), Some(rule)))
            {
                assert_eq!(whole.scale().apply(solutions(&*whole)).unwrap(), expected, "{method} {board:?}");
                for unit in 0..whole.len() {
                    let (usual, contents) = (value(&*whole, unit, Way::Usual), whole.contents(unit));
                    assert_eq!(value(&*whole, unit, Way::Other), usual, "{method} {board:?}");
                    for (name, other) in methods.iter().copied().chain([("backtracking", &Backtracking as _)]) {
                        let each = contents
                            .iter()
                            .map(|content| Some(content.weight * solutions(&*plan(other, &content.problem, None)?)));
                        if let Some(sum) = each.sum::<Option<u128>>().filter(|_| !contents.is_empty()) {
                            assert_eq!(sum, usual, "{method} by {name}, unit {unit} of {board:?}");
                            recounts.extend((sum > 0).then_some((method.name(), name)));
                        }
                    }
                }
            }
        }
    }
    recounts.sort_unstable();
    recounts.dedup();
    // The join and stars by both and by backtracking, and the three searches likewise. Levels by those three and by backtracking.
    assert_eq!(recounts.len(), 2 * 3 + 3 * 4 + 4, "{recounts:?}");
}

#[test]
fn the_units_of_the_searches_never_change() {
    let large =
        [Board::new(26).unwrap().with_piece(Piece::Superqueen).unwrap(), Board::new(64).unwrap().placing(40).unwrap()];
    let hashes = [Method::Vector, Method::Fewest, Method::Split].map(|method| {
        let mut hasher = crc32fast::Hasher::new();
        for (board, rule) in boards().into_iter().map(|board| (board, 5)).chain(large.clone().map(|board| (board, 24)))
        {
            let problem = Problem::new(Arc::new(board), Vec::new(), true);
            plan(method.approach(), &problem, Some(rule)).inspect(|plan| plan.hash(&mut hasher));
        }
        hasher.finalize()
    });
    assert_eq!(hashes, [1374101628, 2927960543, 1398593404]);
}
