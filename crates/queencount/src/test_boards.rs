//! Boards for the tests of the fast methods, and their plain counts.

use crate::board::{Board, Open, Plain, Square, Symmetry};
use crate::methods::backtracking::Backtracking;
use crate::methods::classic::Classic;
use crate::methods::plan::{Approach, Content, Counted, Means, Piece, Way};
use crate::methods::residues::PARTS;
use crate::run::Stop;
use crate::simd::Simd;

pub fn plain(board: &Board) -> Plain<'_> {
    board.plain("this test").unwrap()
}

pub fn whole(board: &Board) -> Open {
    Open::whole(plain(board))
}

pub fn backtrack(board: &Board) -> u128 {
    Classic::Arrays.search(&whole(board), &mut &Stop::default()).into()
}

/// The value of a unit, from its contents, by plain backtracking.
pub fn recount(contents: Vec<Content>) -> Counted {
    let (mut parts, stop) = ([0; PARTS], Stop::default());
    for Content { problem, weight, part } in contents {
        let plan = Backtracking.plan(&problem, 0).unwrap().unwrap();
        let mut counter = plan.counter(Means { simd: Simd::Portable, bytes: 0, device: None }, &stop).unwrap();
        let thrice = (0..plan.len()).map(|unit| counter.count(unit, Way::Usual, &Piece::whole()).unwrap().value);
        parts[part] += weight * thrice.sum::<u128>() / 3;
    }
    Counted::of_jobs(&parts)
}

pub fn by_fewest(board: &Board) -> u128 {
    crate::count(board, &crate::Options::new().method(crate::Method::Fewest)).unwrap().solutions
}

const fn symmetry(transpose: bool, flip_rows: bool, flip_columns: bool) -> Symmetry {
    Symmetry { transpose, flip_rows, flip_columns }
}

const DIAGONAL: Symmetry = symmetry(true, false, false);

/// Symmetries that generate each of the ten groups that a board can have.
pub const GROUPS: [&[Symmetry]; 10] = [
    &[],
    &[Symmetry::MIRROR],
    &[symmetry(false, true, false)],
    &[Symmetry::HALF_TURN],
    &[DIAGONAL],
    &[symmetry(true, true, true)],
    &[Symmetry::HALF_TURN, Symmetry::MIRROR],
    &[Symmetry::HALF_TURN, DIAGONAL],
    &[Symmetry::HALF_TURN, Symmetry::QUARTER_TURN],
    &[Symmetry::HALF_TURN, Symmetry::MIRROR, DIAGONAL],
];

/// Random blocked squares, with all their images under the group that the symmetries generate.
pub fn random_board(n: usize, symmetries: &[Symmetry], rng: &mut fastrand::Rng) -> Board {
    blocked_at_random(n, symmetries, 1 + n / 4, rng)
}

/// The same from so many squares, with just the symmetries of one of the [`GROUPS`].
pub fn symmetric_board(n: usize, group: &[Symmetry], squares: usize, rng: &mut fastrand::Rng) -> Board {
    let has_no_more = |board: &Board| {
        let open = whole(board);
        Symmetry::all().filter(|&symmetry| open.keeps(symmetry)).count() == 1 << group.len()
    };
    (0..1000).map(|_| blocked_at_random(n, group, squares, rng)).find(has_no_more).unwrap()
}

fn blocked_at_random(n: usize, symmetries: &[Symmetry], squares: usize, rng: &mut fastrand::Rng) -> Board {
    let mut squares: Vec<Square> =
        (0..squares).map(|_| Square::new(rng.u32(..n as u32), rng.u32(..n as u32))).collect();
    for symmetry in symmetries.iter().cycle().take(4 * symmetries.len()) {
        squares.extend(squares.clone().into_iter().map(|square| symmetry.apply(square, n)));
    }
    Board::new(n).unwrap().with_blocked(squares).unwrap()
}

/// A board whose rows each keep one colour, and on which all columns but a few keep one colour too.
pub fn narrow_board(n: usize, black_a_side: usize, loose_columns: usize, rng: &mut fastrand::Rng) -> Board {
    let mut black_lines = || {
        let mut by_parity = [0, 1].map(|parity| (parity..n).step_by(2).collect::<Vec<_>>());
        by_parity.iter_mut().for_each(|lines| rng.shuffle(lines));
        [&by_parity[0][..black_a_side], &by_parity[1][..black_a_side - n % 2]].concat()
    };
    let (rows, columns) = (black_lines(), black_lines());
    let blocked = (0..n * n).map(|i| (i / n, i % n)).filter(|(row, column)| {
        let is_black = (row + column) % 2 == 0;
        is_black != rows.contains(row) || *column >= loose_columns && is_black != columns.contains(column)
    });
    Board::new(n).unwrap().with_blocked(blocked.map(|(row, column)| (row as u32, column as u32))).unwrap()
}
