//! Both forms, in both ways, against the exact search.

use super::*;
use crate::board::Piece as Kind;
use crate::test_boards::by_fewest;

/// Every count by these means, with the unit cut into few pieces and into very many.
fn counts(board: &Board, by_rows: bool) -> Vec<u128> {
    let (plan, stop, mut counts) = (ClashPlan::new(Grid::new(board), by_rows, false), Stop::default(), Vec::new());
    for (way, simd, wanted) in
        [(Way::Usual, Simd::Auto, 1), (Way::Other, Simd::Portable, 7), (Way::Usual, Simd::Auto, 900)]
    {
        let mut worker = Worker { plan: &plan, simd: simd.resolve().unwrap(), stop: &stop };
        let pieces = plan.pieces(0, way, wanted).unwrap();
        counts.push(pieces.map(|piece| worker.count(0, way, &piece).unwrap().value / 3).sum());
    }
    counts
}

/// Empty, with blocks that a mirror keeps, with any blocks, and with a given queen.
fn boards(rows: u32, columns: u32, piece: Kind, queens: usize, rng: &mut Rng) -> [Board; 4] {
    let empty =
        Board::rectangle(rows as usize, columns as usize).and_then(|board| board.with_piece(piece)?.placing(queens));
    let (empty, [a, b, c]) = (empty.unwrap(), [(); 3].map(|()| (rng.u32(..rows), rng.u32(..columns))));
    let mirrored = empty.clone().with_blocked([a, (a.0, columns - 1 - a.1)]);
    [Ok(empty.clone()), mirrored, empty.clone().with_blocked([a, b, c]), empty.with_queens([a])].map(Result::unwrap)
}

#[test]
fn small_boards_of_every_shape_agree_with_the_exact_search() {
    let rng = &mut Rng::with_seed(1);
    for (rows, columns) in (1..=8).flat_map(|rows| (1..=9).map(move |columns| (rows, columns))) {
        for (&piece, queens) in Kind::ALL.iter().flat_map(|piece| (0..=6).map(move |queens| (piece, queens))) {
            for board in boards(rows, columns, piece, queens, rng) {
                let (expected, left) = ([by_fewest(&board); 3], Grid::new(&board).queens);
                assert!(left > whole::MOST_QUEENS || counts(&board, false) == expected, "{board:?}");
                assert!(left <= rows::COUNTED || counts(&board, true) == expected, "{board:?}");
            }
        }
    }
}

#[test]
fn four_queens_on_few_free_squares_agree_with_the_exact_search() {
    let rng = &mut Rng::with_seed(4);
    for (&piece, tenths) in Kind::ALL.iter().flat_map(|piece| [2, 4, 5, 6].map(|tenths| (piece, tenths))) {
        let [empty, ..] = boards(9, 11, piece, 4, rng);
        let board = empty.clone().with_blocked(empty.rules.squares().filter(|_| rng.u8(..10) >= tenths)).unwrap();
        assert_eq!(counts(&board, false), [by_fewest(&board); 3], "{board:?}");
    }
}

#[test]
fn a_crowded_board_is_not_taken_for_cheap() {
    let board = Board::new(48).unwrap();
    let blocked = board.rules.squares().filter(|square| (7 * square.row + square.column) % 6 > 0);
    assert!(tuning::cheaper(&Grid::new(&board.clone().with_blocked(blocked).unwrap())).1 > 1e3);
}

/// A row of 64 fills its word.
#[test]
fn the_two_forms_agree_on_the_widest_rows() {
    let rng = &mut Rng::with_seed(2);
    for (&piece, (rows, columns)) in Kind::ALL.iter().zip([(64, 9), (13, 63), (40, 64)]) {
        for board in boards(rows, columns, piece, 4, rng).iter().take(3) {
            assert_eq!(counts(board, true), counts(board, false), "{board:?}");
        }
    }
}

/// Shifts cross from one word into the next. Few squares are free, so that every triple can be tried.
#[test]
fn three_queens_on_rows_of_several_words_agree_with_trying_every_triple() {
    let rng = &mut Rng::with_seed(3);
    for (&piece, (rows, columns)) in Kind::ALL.iter().zip([(130, 192), (70, 65), (129, 128)]) {
        let board = Board::rectangle(rows, columns).unwrap().with_piece(piece).unwrap().placing(3).unwrap();
        let is_free =
            |at: &crate::Square| (at.row % 9 == 1 && at.column % 9 == 1 || at.row + at.column < 5) && rng.bool();
        let free: Vec<_> = board.rules.squares().filter(is_free).collect();
        let spares = |a: usize| Vec::from_iter((0..a).filter(|&b| board.line_between(free[a], free[b]).is_none()));
        let spared: Vec<_> = (0..free.len()).map(spares).collect();
        let triples = spared.iter().flat_map(|of_a| of_a.iter().flat_map(|&b| &spared[b]).filter(|c| of_a.contains(c)));
        let blocked = Vec::from_iter(board.rules.squares().filter(|square| !free.contains(square)));
        assert_eq!(counts(&board.clone().with_blocked(blocked).unwrap(), false), [triples.count() as u128; 3]);
    }
}

/// With one diagonal fewer, far more placements live on. This count takes minutes.
#[test]
fn semiqueens_are_not_taken_for_as_cheap_as_queens() {
    let board = Board::new(15).unwrap().with_piece(crate::board::Piece::Semiqueen).unwrap();
    assert!(tuning::cheaper(&Grid::new(&board)).1 > 30.0);
}

/// The sums are at their largest here. The check is Kotěšovec's formula for OEIS A061994, at a side that 6 divides.
#[test]
fn four_queens_on_a_wide_board_agree_with_the_published_formula() {
    let n: i128 = 996;
    let coefficients =
        [(1, 24), (-5, 6), (65, 9), (-1051, 30), (817, 8), (-19103, 108), (3989, 24), (-18131, 270), (253, 54)];
    let by_cosines = (n.pow(3) * 2 - 21 * n * n + 56 * n - 28) * 1080 / 8 + 32 * (n - 1) * 1080 / 27;
    let sum = coefficients.iter().fold(0, |sum, (above, below)| sum * n + above * 1080 / below) + by_cosines;
    let grid = Grid::new(&Board::new(n as usize).unwrap().placing(4).unwrap());
    assert_eq!(whole::count(&grid, Simd::Auto.resolve().unwrap(), &Stop::default()).unwrap() as i128 * 1080, sum);
}
