//! The queens' relatives: every question against a brute force, on mixtures of every rule and each group of symmetries.

mod brute;
mod clauses;
mod moves;
mod sweep;
mod texts;

use std::collections::BTreeSet;

use brute::Brute;
use moves::{Case, GROUPS, square};
use queencount::export::{Export, Solver};
use queencount::{Board, Error, Method, Options, Piece, Placement, Square, Theorem, Turn};

fn cases(count: usize, largest: i32) -> impl Iterator<Item = Case> {
    (0..count).map(move |seed| Case::random(GROUPS[seed % 10], largest, &mut fastrand::Rng::with_seed(seed as u64)))
}

fn options() -> Options {
    Options::new().threads(1)
}

fn count(board: queencount::Result<Board>) -> u128 {
    queencount::count(&board.unwrap(), &Options::new()).unwrap().solutions
}

#[test]
fn solutions_checks_exports_and_proofs_agree_with_the_brute_force() {
    let (mut rng, mut lemmas) = (fastrand::Rng::with_seed(1), [0; 2]);
    for case in cases(1200, 5) {
        let (board, brute) = (case.board(), Brute::new(&case));
        let solutions = |queens| brute.truth(queens, u64::MAX).unwrap().solutions();
        let all = solutions(case.queens());
        assert!(all.len() < brute::LISTED);
        match queencount::solve(&board, &options().seed(rng.bool().then_some(1))).unwrap() {
            Err(why) => assert!(all.is_empty(), "{why} {case:?}"),
            Ok(first) => {
                let other = queencount::another_solution(&board, &first, &options()).unwrap();
                let mut samples = queencount::sample(&board, 1, &options()).unwrap().unwrap();
                let found =
                    BTreeSet::from_iter([Some(first), other].iter().flatten().map(|one| Vec::from_iter(one.squares())));
                assert!(found.len() == all.len().min(2) && found.iter().all(|one| all.contains(one)), "{case:?}");
                assert!(all.contains(&samples.next_squares().unwrap().unwrap()));
            }
        }

        let (mut text, mut proof) = (Vec::new(), Vec::new());
        Export::new(&board, Solver::Dimacs).unwrap().write_to(&mut text).unwrap();
        let mut model = clauses::read(text);
        let variables = model.iter().flatten().map(|k| k.abs()).max().unwrap_or(0);
        // Right ones, ones with too many or too few queens, and each of those with a queen moved.
        for mut guess in Vec::from_iter((0..=brute.capacity()).filter_map(|queens| rng.choice(solutions(queens)))) {
            for _ in 0..2 {
                let literal = |(k, place): (i64, _)| if guess.contains(&square(place)) { k } else { -k };
                let known = clauses::propagate(&model, (1..).zip(case.squares()).map(literal).collect());
                assert_eq!(known.is_some(), all.contains(&guess), "{guess:?} {case:?}");
                assert!(known.is_none_or(|known| known.len() as i64 >= variables), "a solution is not one model");
                let verdict = queencount::check(&Placement::from_squares(guess.clone()), Some(&board));
                assert_eq!(verdict.is_ok(), all.contains(&guess), "{guess:?} {case:?}");
                guess.splice(..guess.len().min(1), rng.choice(case.squares()).map(square));
                guess = Vec::from_iter(BTreeSet::from_iter(guess));
            }
        }
        assert_eq!(queencount::write_proof(&board, &options(), &mut proof).is_ok(), all.is_empty(), "{case:?}");
        for lemma in clauses::read(proof).into_iter().filter(|_| all.is_empty()) {
            assert!(clauses::propagate(&model, lemma.iter().map(|k| -k).collect()).is_none(), "{case:?}");
            lemmas[usize::from(case.queens() < case.rows.min(case.columns) as usize)] += usize::from(!lemma.is_empty());
            model.push(lemma);
        }
    }
    assert!(lemmas.iter().all(|&lemmas| lemmas > 10), "{lemmas:?}");
}

/// Past ten queens a list asks the exact search, and past 4,000 solutions a sample is found by counting.
#[test]
fn long_lists_are_whole_and_samples_are_uniform() {
    let boards = [
        Board::new(12).unwrap().with_piece(Piece::Superqueen),
        Board::new(11).unwrap().with_pawns([(5, 5)]),
        Board::new(13).unwrap().with_piece(Piece::Superqueen).unwrap().with_queens([(0, 0)]).unwrap().placing(12),
        Board::rectangle(8, 7).unwrap().with_pawns([(2, 2)]).unwrap().placing(4),
    ];
    for board in boards.map(Result::unwrap) {
        let all: Vec<_> = queencount::solutions(&board, &options()).unwrap().squares().map(Result::unwrap).collect();
        assert!(all.is_sorted_by(|a, b| a < b) && all.len() as u128 == count(Ok(board.clone())));
        assert!(all.iter().all(|one| queencount::check(&Placement::from_squares(one.clone()), Some(&board)).is_ok()));
        let mut quarters = [0; 4];
        for seed in (0..200).filter(|_| board.queens_wanted() == 4 && all.len() > 4000) {
            let drawn = queencount::sample(&board, 1, &options().seed(seed)).unwrap().unwrap().next_squares();
            quarters[4 * all.binary_search(&drawn.unwrap().unwrap()).unwrap() / all.len()] += 1;
        }
        assert!(board.queens_wanted() != 4 || quarters.iter().all(|times| (30..70).contains(times)), "{quarters:?}");
    }
}

/// OEIS A051223, A051224, A099152, A051906, A269133, A348129, A287227, A178721 and A103330.
#[test]
fn published_counts_hold() {
    let board = |n| Board::new(n).unwrap();
    let superqueens = board(15).with_piece(Piece::Superqueen).unwrap();
    assert_eq!(queencount::count(&superqueens, &Options::new().unique(true)).unwrap().solutions, 4089);
    assert_eq!([Ok(superqueens), board(11).with_piece(Piece::Semiqueen)].map(count), [32_516, 596_483]);
    assert_eq!(
        [board(17).on_torus(), Board::rectangle(11, 12), board(10).placing(9)].map(count),
        [140_692, 68_264, 56_832]
    );
    assert_eq!(queencount::count_by_queens(&board(8), &options()).unwrap().iter().sum::<u128>(), 118_969);
    assert_eq!(count(board(8).placing(7)), 3192);
    assert_eq!((0..64).map(|at| count(board(8).with_pawns([(at / 8, at % 8)]))).sum::<u128>(), 128);
}

/// OEIS A032522 and A033148.
#[test]
fn turns_give_the_published_counts_and_agree_with_a_plain_search() {
    let fixed = |n, turn| Board::new(n).unwrap().fixed_by(turn);
    assert_eq!([20, 21, 24, 25].map(|n| count(fixed(n, Turn::Half))), [144_620, 375_664, 11_675_080, 34_132_592]);
    assert_eq!([32, 33, 36, 62].map(|n| count(fixed(n, Turn::Quarter))), [406_784, 667_904, 5_845_504, 0]);
    let rng = &mut fastrand::Rng::with_seed(1);
    for (group, (n, turn)) in GROUPS.iter().flat_map(|group| {
        [(12, Turn::Half), (13, Turn::Half), (12, Turn::Quarter), (13, Turn::Quarter)].map(|how| (group, how))
    }) {
        let mut case =
            Case { rows: n, columns: n, blocked: BTreeSet::from([(rng.i32(0..n), rng.i32(0..n))]), ..Case::default() };
        case.blocked = case.closed(case.blocked.clone(), group);
        let turned = |queen: &Square| {
            square(case.image((queen.row as i32, queen.column as i32), if turn == Turn::Half { 3 } else { 5 }))
        };
        let list = |board| queencount::solutions(&board, &options()).unwrap().squares().map(Result::unwrap);
        let all = Vec::from_iter(
            list(case.board()).filter(|queens| queens.iter().all(|queen| queens.contains(&turned(queen)))),
        );
        assert!(list(case.board().fixed_by(turn).unwrap()).eq(all.clone()), "{case:?}");
        assert_eq!(count(case.board().fixed_by(turn)), all.len() as u128, "{case:?}");
    }
    assert!(Board::rectangle(4, 8).unwrap().fixed_by(Turn::Quarter).is_err());
    assert!(fixed(8, Turn::Half).unwrap().with_pawns([(0, 0)]).is_err());
}

/// The values are from an independent brute force. Where spare lines left only one kind exact, the fold was wrong.
#[test]
fn a_quarter_turn_with_spare_lines_is_counted_right() {
    let board = |n, queens| Board::new(n).unwrap().placing(queens).unwrap();
    let turned = |board: queencount::Result<Board>| count(board.unwrap().fixed_by(Turn::Quarter));
    let blocked = board(9, 8).with_blocked([(0, 2), (2, 8), (6, 0), (8, 6)]).unwrap();
    assert_eq!(queencount::count(&blocked, &options().unique(true)).unwrap().solutions, 2247);
    assert_eq!(turned(Ok(blocked)), 0);
    assert_eq!(turned(board(7, 8).with_pawns([(0, 4), (2, 0), (4, 6), (6, 2)])), 1);
    assert_eq!(turned(board(7, 8).with_pawns([(2, 2), (2, 4), (4, 2), (4, 4)])), 2);
    assert_eq!([13, 17, 21].map(|n| turned(Ok(board(n, n - 1)))), [8, 128, 704]);
}

#[test]
fn given_queens_may_leave_the_vector_search_no_square() {
    let board = Board::new(8).unwrap().with_queens([(0, 0), (1, 2), (2, 4), (3, 1), (4, 3)]).unwrap();
    assert_eq!(queencount::count(&board, &options().method(Method::Vector)).unwrap().solutions, 0);
}

/// Each of 49 rooms has two solutions, which few probes find in all of them.
#[test]
fn probes_that_nearly_all_die_give_no_estimate() {
    let walls = (0..34 * 34).map(|at| (at / 34, at % 34)).filter(|(row, column)| row % 5 == 4 || column % 5 == 4);
    let rooms = Board::new(34).unwrap().with_pawns(walls).unwrap().placing(196).unwrap();
    assert!(matches!(queencount::estimate(&rooms, &options()), Err(Error::GaveUp(_))));
}

/// They are too many to list, so each square has a count of its own.
#[test]
fn a_relative_is_counted_by_square() {
    let by_square = queencount::count_by_square(&Board::new(9).unwrap().placing(5).unwrap(), &options()).unwrap();
    assert!(by_square.total > 50_000);
    assert_eq!(by_square.rows[7][2], count(Board::new(9).unwrap().with_queens([(7, 2)]).unwrap().placing(5)));
}

#[test]
fn a_theorem_holds_wherever_it_is_used() {
    let mut used = Vec::new();
    for (n, &piece) in (1..=10).flat_map(|n| Piece::ALL.iter().map(move |piece| (n, piece))) {
        for queens in n - 1..=n + 1 {
            let board = Board::new(n).unwrap().on_torus().unwrap().with_piece(piece).unwrap().placing(queens).unwrap();
            let Some(theorem) = queencount::count(&board, &options()).unwrap().theorem else { continue };
            assert_eq!(queencount::count(&board, &options().method(Method::Vector)).unwrap().solutions, 0, "{board:?}");
            used.push(theorem);
        }
    }
    assert!([Theorem::Polya, Theorem::Euler, Theorem::Monsky].iter().all(|theorem| used.contains(theorem)));
    let torus = |n| Board::new(n).unwrap().on_torus().unwrap();
    assert!(queencount::solve(&torus(63), &options()).unwrap().unwrap_err().to_string().contains("Pólya"));
    assert!(queencount::solve(&torus(61).with_piece(Piece::Superqueen).unwrap(), &options()).unwrap().is_ok());
}

#[test]
fn what_has_no_meaning_or_is_past_a_limit_is_refused() {
    let (large, regions) = (Board::new(1001).unwrap(), "AABB/AABB/CCDD/CCDD".parse::<Board>().unwrap());
    let wide = Board::new(65).unwrap();
    let limits = [Board::rectangle(2, 1001), large.placing(3), wide.clone().on_torus(), wide.with_pawns([(0, 0)])];
    assert!(limits.iter().all(|board| matches!(board, Err(Error::Limit(_)))));
    let mixtures = [
        Board::rectangle(4, 5).unwrap().on_torus(),
        regions.clone().with_pawns([(0, 0)]),
        regions.with_piece(Piece::Semiqueen),
    ];
    assert!(mixtures.iter().all(|board| matches!(board, Err(Error::Invalid(_)))));

    let board = Board::new(8).unwrap().placing(7).unwrap();
    let methods = [Method::Join, Method::Stars, Method::Bitmask]
        .map(|method| queencount::count(&board, &options().method(method)).err());
    let others = [
        queencount::journal::Units::with_method(&board, Method::Join).err(),
        queencount::approximate(&board, 0.1, &options()).err(),
    ];
    methods
        .into_iter()
        .chain(others)
        .for_each(|refusal| assert!(refusal.unwrap().to_string().contains("only for N plain")));
    assert!(queencount::solutions(&board, &options()).unwrap().next().unwrap().is_err());
    assert!(queencount::sample(&board, 1, &options()).unwrap().unwrap().next().unwrap().is_err());
}

#[test]
fn a_generated_puzzle_has_one_solution_and_nothing_spare() {
    for (n, seed) in [1, 4, 5, 6, 7, 8, 11, 16, 30].into_iter().zip(0..) {
        let puzzle = queencount::generate(n, &options().seed(seed)).unwrap();
        assert_eq!(puzzle, queencount::generate(n, &Options::new().threads(3).seed(seed)).unwrap());
        let without =
            |spare| Board::new(n).unwrap().with_queens(puzzle.queens().iter().copied().filter(|&q| q != spare));
        assert!(count(Ok(puzzle.clone())) == 1 && puzzle.queens().iter().all(|&spare| count(without(spare)) > 1));
    }
    for (n, seed) in [1, 4, 4, 5, 5, 6, 7, 8, 12].into_iter().zip(0..) {
        let puzzle = queencount::generate_regions(n as usize, &options().seed(seed)).unwrap();
        assert_eq!(queencount::solutions(&puzzle, &options()).unwrap().count(), 1);
        // Each square takes the least number in its piece of a region.
        let mut pieces: Vec<u32> = (0..n * n).collect();
        for at in (0..n * n).cycle().take(n.pow(4) as usize) {
            for (row, column) in [(at / n + 1, at % n), (at / n, at % n + 1)] {
                if puzzle.region((row, column)) == puzzle.region((at / n, at % n)) {
                    let [a, b] = [at, row * n + column].map(|at| at as usize);
                    [pieces[a], pieces[b]] = [pieces[a].min(pieces[b]); 2];
                }
            }
        }
        assert_eq!(BTreeSet::from_iter(pieces).len(), n as usize);
    }
    assert!([2, 3, 31].iter().all(|&n| queencount::generate(n, &options()).is_err()));
}
