//! Few queens on a wide board: throw them all down at random, and start again at the first clash.
//!
//! Every order of every solution is as likely a throw as any other, so the throws that end at peace are exactly uniform.

use fastrand::Rng;

use crate::board::{Board, Puzzle, Square};

/// With more throws to a sample, it is quicker to find a rank by counts.
const MOST_THROWS: f64 = 2e4;

pub(super) struct Throws {
    board: Board,
    free: Vec<Square>,
}

impl Throws {
    /// For a board that has `total` solutions, if this is the quickest way to so many `samples`.
    pub fn new(board: &Board, total: u128, samples: u64) -> Option<Self> {
        let Puzzle { squares: free, queens, .. } = board.turn().is_none().then(|| Puzzle::new(board))?;
        let throws = (1..=queens).map(|queen| free.len() as f64 / queen as f64).product::<f64>() / total as f64;
        // A list takes about as long for a solution as this does for a throw.
        let beats_a_list = throws * samples as f64 <= total as f64;
        (throws <= MOST_THROWS && beats_a_list).then(|| Self { board: board.clone(), free })
    }

    /// One solution, in reading order.
    pub fn draw(&self, rng: &mut Rng) -> Vec<Square> {
        let (mut queens, given) = (self.board.queens().to_vec(), self.board.queens().len());
        while queens.len() < self.board.queens_wanted() {
            let square = self.free[rng.usize(..self.free.len())];
            let clashes = |&queen: &Square| queen == square || self.board.rules.line_between(queen, square).is_some();
            if queens[given..].iter().any(clashes) { queens.truncate(given) } else { queens.push(square) }
        }
        queens.sort_unstable();
        queens
    }
}

#[test]
fn throws_give_each_listed_solution_equally_often() {
    use std::collections::BTreeMap;

    use crate::board::Piece;
    use crate::questions::list;
    use crate::run::options::Options;

    const EACH: usize = 100;
    let (five, at) = (|queens| Board::new(5).and_then(|board| board.placing(queens)).unwrap(), Square::new);
    let boards = [
        Ok(five(3)),
        five(3).on_torus(),
        five(3).with_piece(Piece::Superqueen),
        five(3).with_piece(Piece::Semiqueen),
        five(3).with_pawns([at(2, 2)]),
        five(4).with_queens([at(4, 1)]).and_then(|board| board.with_blocked([at(0, 0)])),
        five(1).with_queens([at(1, 1)]),
        Board::rectangle(3, 7),
    ];
    for board in boards.map(Result::unwrap) {
        let (mut solutions, mut times) = (list::solutions(&board, &Options::new()).unwrap(), BTreeMap::new());
        while let Some(squares) = solutions.next_squares().unwrap() {
            times.insert(squares.to_vec(), 0.0);
        }
        let (throws, rng) = (Throws::new(&board, times.len() as u128, 0).unwrap(), &mut Rng::with_seed(1));
        for _ in 0..EACH * times.len() {
            *times.get_mut(&throws.draw(rng)).expect("it is a solution") += 1.0;
        }
        let (each, classes) = (EACH as f64, times.len() as f64);
        let chi_squared: f64 = times.values().map(|seen| (seen - each) * (seen - each) / each).sum();
        assert!(chi_squared < classes + 4.0 * (2.0 * classes).sqrt(), "{chi_squared} for {classes} solutions");
    }
}
