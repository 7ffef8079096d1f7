//! A shortage is a proof, and says what is so.

use fastrand::Rng;

use super::*;
use crate::board::{Naming, Piece, Turn};
use crate::test_boards::by_fewest;

fn keeping(board: Board, keeps: impl Fn(u32, u32) -> bool) -> Board {
    let blocked = Vec::from_iter(board.rules.squares().filter(|square| !keeps(square.row, square.column)));
    board.with_blocked(blocked).unwrap()
}

fn reason(board: &Board) -> String {
    Shortage::find(board).unwrap().describe(board.naming())
}

#[test]
fn each_kind_names_its_lines() {
    let empty = |n| Board::new(n).unwrap();
    let hole = keeping(empty(30), |row, column| row >= 16 || column >= 16);
    assert_eq!(reason(&hole), "these 16 rows (1 to 16) share 14 columns (17 to 30)");
    let chess = keeping(empty(8), |row, column| ![0, 1, 4].contains(&row) || column % 7 == 0).with_chess_names();
    assert_eq!(reason(&chess), "these 3 rows (8, 7, 4) share 2 columns (a, h)");
    let cross = keeping(empty(9).placing(3).unwrap(), |row, column| row == 2 || column == 4);
    assert_eq!(
        reason(&cross),
        "the free squares lie on 1 row (3) and 1 column (5), which leaves no room for 3 more queens"
    );
    let white = keeping(empty(4), |row, column| (row + column) % 2 == 1);
    assert_eq!(reason(&white), "these 4 rows (1 to 4) share 3 / diagonals (at 1,2; 1,4; 3,4)");
    let nearly_black = keeping(empty(31), |row, column| (row + column) % 2 == 0 || row < 3);
    assert_eq!(
        reason(&nearly_black),
        "the colour of 1,1 has room for 30 queens and the other for 3, but 31 queens have an odd number from 7 to 23 on the first"
    );
}

fn random_board(rng: &mut Rng) -> Option<Board> {
    let (n, kind) = (rng.usize(2..9), rng.u8(..10));
    let board = Board::rectangle(n, if kind == 0 { rng.usize(2..9) } else { n }).ok()?;
    let board = match kind {
        1 => board.placing(n - 1),
        2 => board.with_piece(*rng.choice(Piece::ALL)?),
        3 => board.with_pawns([(rng.u32(..n as u32), rng.u32(..n as u32))]),
        4 => board.on_torus().and_then(|board| board.placing(n - 2)),
        5 => board.fixed_by(Turn::Half),
        6 => Board::of_regions(&Vec::from_iter((0..n).map(|_| Vec::from_iter((0..n).map(|_| rng.u32(..n as u32)))))),
        7 => board.with_queens([(rng.u32(..n as u32), rng.u32(..n as u32))]),
        _ => Ok(board),
    };
    let (board, shares) = (board.ok()?, [rng.f64(), rng.f64()]);
    let blocked = Vec::from_iter(board.rules.squares().filter(|square| rng.f64() < shares[square.sum() % 2]));
    board.with_blocked(blocked).ok().filter(|board| board.conflict().is_none())
}

#[test]
fn a_board_with_a_shortage_has_no_solution_and_its_lines_hold_what_is_said() {
    let (rng, mut seen) = (&mut Rng::with_seed(1), [0; 3]);
    for board in (0..20_000).filter_map(|_| random_board(rng)) {
        let Some(shortage) = Shortage::find(&board) else { continue };
        assert_eq!(by_fewest(&board), 0, "{board:?}: {}", shortage.describe(Naming::default()));
        let is_on = |lines: &Lines, square: &Square| {
            lines
                .squares
                .iter()
                .any(|&named| board.rules.long_line(named, lines.kind) == board.rules.long_line(*square, lines.kind))
        };
        let free = Puzzle::new(&board).squares;
        match &shortage.0 {
            Kind::Shared([needy, shared]) => {
                assert!(needy.squares.len() > shared.squares.len());
                assert!(free.iter().all(|square| !is_on(needy, square) || is_on(shared, square)));
                seen[0] += 1;
            }
            Kind::Covered([first, second], queens) => {
                assert!(shortage.lines().count() < *queens);
                assert!(free.iter().all(|square| is_on(first, square) || is_on(second, square)));
                seen[1] += 1;
            }
            Kind::Colours(..) => seen[2] += 1,
        }
    }
    assert!(seen.iter().all(|&seen| seen > 20), "{seen:?}");
}
