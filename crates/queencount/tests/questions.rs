//! Listing, solving and checking.

mod common;

use std::collections::BTreeSet;

use common::*;
use proptest::prelude::*;
use queencount::{Board, Error, Fault, Line, Method, NoSolution, Options, Placement, Square, check, solve};

fn solved(board: &Board, options: &Options) -> Result<Vec<u32>, NoSolution> {
    solve(board, options).unwrap().map(|solution| solution.columns().collect())
}

/// Checks without the library.
fn assert_solves(board: &Board, columns: &[u32]) {
    let n = board.size();
    let distinct =
        |key: fn(i64, i64) -> i64| (0..).zip(columns).map(|(r, &c)| key(r, c.into())).collect::<BTreeSet<_>>().len();
    assert_eq!([distinct(|_, c| c), distinct(|r, c| r + c), distinct(|r, c| r - c), columns.len()], [n; 4]);
    assert!((0..).zip(columns).all(|(row, &column)| (column as usize) < n && !board.is_blocked((row, column))));
    assert!(board.queens().iter().all(|queen| columns[queen.row as usize] == queen.column));
}

/// The eight images of a set of squares.
fn images(squares: &[(u32, u32)], n: u32) -> Vec<BTreeSet<(u32, u32)>> {
    let image = |bits: u32, (r, c): (u32, u32)| {
        let (r, c) = if bits & 4 == 0 { (r, c) } else { (c, r) };
        (if bits & 2 == 0 { r } else { n - 1 - r }, if bits & 1 == 0 { c } else { n - 1 - c })
    };
    (0..8).map(|bits| squares.iter().map(|&square| image(bits, square)).collect()).collect()
}

fn squares(columns: &[u32]) -> Vec<(u32, u32)> {
    (0..).zip(columns.iter().copied()).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn all_questions_agree_with_brute_force(board in boards(), seed: u64) {
        let expected = brute_force(&board);
        prop_assert_eq!(&list(&board, &Options::new()), &expected);
        for method in plain_methods() {
            prop_assert_eq!(count(&board, &Options::new().method(method)), expected.len() as u128, "{}", method);
        }
        for options in [Options::new(), Options::new().seed(seed)] {
            match solved(&board, &options) {
                Ok(columns) => prop_assert!(expected.contains(&columns)),
                Err(_) => prop_assert!(expected.is_empty()),
            }
        }
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut shuffled: Vec<u32> = (0..board.size() as u32).collect();
        rng.shuffle(&mut shuffled);
        for columns in brute_force(&empty(board.size())).into_iter().chain([shuffled]) {
            prop_assert_eq!(check(&Placement::new(columns.clone()), Some(&board)).is_ok(), expected.contains(&columns));
        }
    }

    #[test]
    fn the_queens_that_are_blamed_are_minimal(board in boards()) {
        if let Err(NoSolution::Queens(queens)) = solved(&board, &Options::new()) {
            let n = board.size() as u32;
            let blocked = (0..n * n).map(|i| (i / n, i % n)).filter(|&square| board.is_blocked(square));
            let bare = empty(board.size()).with_blocked(blocked).unwrap();
            for left_out in 0..=queens.len() {
                let rest = queens.iter().enumerate().filter(|&(i, _)| i != left_out).map(|(_, &queen)| queen);
                prop_assert_eq!(brute_force(&bare.clone().with_queens(rest).unwrap()).is_empty(), left_out == queens.len());
            }
        }
    }

    #[test]
    fn unique_uses_the_symmetries_that_the_board_has(n in 4..=9u32, r in 0..4u32, c in 0..4u32, chosen: u8, centre: bool) {
        let blocked: Vec<_> = (0..8).zip(images(&[(r, c)], n)).filter(|(i, _)| chosen >> i & 1 == 1).flat_map(|(_, image)| image).collect();
        let queens = (centre && n % 2 == 1).then_some((n / 2, n / 2));
        let board = empty(n as usize).with_blocked(blocked.clone()).unwrap().with_queens(queens).unwrap();
        let kept = images(&blocked, n);
        let mut expected = brute_force(&board);
        expected.retain(|columns| {
            let images = images(&squares(columns), n);
            (0..8).all(|i| kept[i] != kept[0] || images[0] <= images[i])
        });
        prop_assert_eq!(count(&board, &Options::new().unique(true)), expected.len() as u128);
        prop_assert_eq!(list(&board, &Options::new().unique(true)), expected);
    }
}

#[test]
fn lists_neither_repeat_nor_drop_solutions() {
    for (n, &expected) in COUNTS.iter().enumerate().take(11) {
        let all = list(&empty(n), &Options::new());
        assert!(all.len() as u128 == expected && all.is_sorted_by(|a, b| a < b), "N={n}");
    }
}

#[test]
fn long_lists_are_lazy_and_in_order() {
    let first = queencount::solutions(&empty(20), &Options::new()).unwrap().next().unwrap().unwrap();
    // OEIS A141843.
    assert_eq!(first, [1, 3, 5, 2, 4, 13, 15, 12, 18, 20, 17, 9, 16, 19, 8, 10, 7, 14, 6, 11].map(|c| c - 1));

    let mut rng = fastrand::Rng::with_seed(1);
    let board = empty(19).with_blocked((0..361).filter(|_| rng.f64() < 0.55).map(|i| (i / 19, i % 19))).unwrap();
    let all = list(&board, &Options::new());
    assert!(!all.is_empty() && all.is_sorted_by(|a, b| a < b));
    assert_eq!(all.len() as u128, count(&board, &Options::new().method(Method::Bitmask)));
}

#[test]
fn eight_has_eleven_classes_of_eight_and_one_of_four() {
    let size = |columns: &Vec<u32>| images(&squares(columns), 8).into_iter().collect::<BTreeSet<_>>().len();
    let mut sizes: Vec<usize> = list(&empty(8), &Options::new().unique(true)).iter().map(size).collect();
    sizes.sort_unstable();
    assert_eq!(sizes, [4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8]);
    assert_eq!(list(&empty(1), &Options::new().unique(true)), [[0]]);
}

#[test]
fn the_checker_sees_both_directions_and_short_diagonals() {
    let attack = |a: (u32, u32), b: (u32, u32), line| Err(Fault::Attack(a.into(), b.into(), line));
    assert_eq!(check(&Placement::new([0, 1, 2, 3]), None), attack((0, 0), (1, 1), Line::Falling));
    assert_eq!(check(&Placement::new([2, 1, 3, 0]), None), attack((0, 2), (1, 1), Line::Rising));
    assert_eq!(check(&Placement::new([1, 0, 3, 2]), None), attack((0, 1), (1, 0), Line::Rising));
    assert_eq!(check(&Placement::new([1, 3, 1, 2]), None), attack((0, 1), (2, 1), Line::Column));
    assert_eq!(check(&Placement::new([Some(1), None]), None), Err(Fault::OpenRow(1)));
    assert_eq!(check(&Placement::new([7]), None), Err(Fault::OffBoard(0)));
    assert_eq!(check(&Placement::new([0]), Some(&empty(4))), Err(Fault::WrongSize(1, 4)));
}

#[test]
fn every_size_but_two_and_three_is_solved() {
    for n in (0..200).chain([100_000, 100_004, 100_005]) {
        for options in [Options::new(), Options::new().seed(n as u64)] {
            match solved(&empty(n), &options) {
                Ok(columns) => assert_solves(&empty(n), &columns),
                Err(_) => assert!(n == 2 || n == 3),
            }
        }
    }
}

#[test]
fn a_seed_fixes_the_solution_whatever_the_threads() {
    let mut rng = fastrand::Rng::with_seed(2);
    let narrow = empty(30).with_blocked((0..900).filter(|_| rng.f64() < 0.6).map(|i| (i / 30, i % 30))).unwrap();
    for board in [empty(12), empty(1000), narrow] {
        let with = |seed, threads| solved(&board, &Options::new().seed(seed).threads(threads)).unwrap();
        assert_eq!(with(1, 1), with(1, 4));
        assert_ne!(with(1, 1), with(2, 1));
    }
}

#[test]
fn large_constrained_boards_are_completed() {
    let solution = solved(&empty(20_000), &Options::new().seed(1)).unwrap();
    let half = empty(20_000).with_queens(squares(&solution).into_iter().step_by(2)).unwrap();
    let nearly_full_row = empty(2000).with_blocked((1..2000).map(|column| (900, column))).unwrap();
    for board in [half, nearly_full_row] {
        assert_solves(&board, &solved(&board, &Options::new()).unwrap());
    }
    let exact = empty(256).with_blocked([(0, 0)]).unwrap();
    assert_solves(&exact, &solved(&exact, &Options::new().method(Method::Fewest)).unwrap());
}

#[test]
fn a_no_comes_with_its_reason() {
    let why = |board: Result<Board, Error>| solved(&board.unwrap(), &Options::new()).unwrap_err();
    let corner = Square::new(0, 0);
    assert_eq!(why(empty(6).with_queens([corner])), NoSolution::Queens(vec![corner]));
    let pair = Fault::Attack(corner, Square::new(7, 7), Line::Falling);
    assert_eq!(why(empty(8).with_queens([(0, 0), (7, 7)])), NoSolution::Conflict(pair));
    for n in [8, 1000] {
        assert_eq!(why(empty(n as usize).with_blocked((0..n).map(|column| (5, column)))), NoSolution::DeadRow(5));
        assert_eq!(why(empty(n as usize).with_blocked((0..n).map(|row| (row, 5)))), NoSolution::DeadColumn(5));
    }
}

#[test]
fn a_local_search_that_is_stuck_gives_up_and_claims_nothing() {
    // Rows 0 and 1 can use only the first columns. If there is one, counting lines shows that that is too few.
    let board =
        |columns| empty(600).with_blocked((columns..600).flat_map(|column| [(0, column), (1, column)])).unwrap();
    assert!(matches!(solve(&board(2), &Options::new()), Err(Error::GaveUp(_))));
    assert!(matches!(solve(&board(1), &Options::new()), Ok(Err(NoSolution::Shortage(_)))));
}
