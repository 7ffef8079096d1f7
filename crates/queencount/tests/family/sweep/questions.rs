//! Every question, by every method, against the brute force.

use fastrand::Rng;
use queencount::journal::Units;
use queencount::{Board, Error, Method, Options, Placement, Turn};

use super::coverage::Coverage;
use crate::brute::{LISTED, Truth};
use crate::moves::Case;

pub struct Asker<'a> {
    pub case: &'a Case,
    pub truth: &'a Truth,
    pub coverage: &'a mut Coverage,
    pub rng: &'a mut Rng,
}

pub fn options() -> Options {
    Options::new().threads(1)
}

impl Asker<'_> {
    pub fn ask_all(&mut self, methods: &[Method]) {
        let board = self.case.board();
        for &method in methods {
            self.count(&board, method);
        }
        if self.truth.count <= LISTED as u128 {
            self.list(&board);
            self.solve_and_sample(&board);
        }
    }

    /// Only some boards split, and no test says which; the coverage shows that enough did.
    fn may_refuse(&self, board: &Board, method: Method) -> bool {
        match method {
            Method::Auto | Method::Fewest => false,
            Method::Vector => self.case.turn == Some(Turn::Quarter),
            Method::Split | Method::Levels | Method::Clashes => true,
            _ => !board.is_plain(),
        }
    }

    fn count(&mut self, board: &Board, method: Method) {
        let (case, truth) = (self.case, self.truth);
        let total = match queencount::count(board, &options().method(method)) {
            Err(Error::Invalid(_)) if self.may_refuse(board, method) => return,
            total => total.unwrap(),
        };
        assert_eq!(total.solutions, truth.count, "{method}");
        self.coverage.add(case, method, &total);

        let checks = [(); 2].map(|()| self.rng.bool());
        let checked = |index: usize| options().method(method).double_check(checks[index]);
        assert_eq!(queencount::count(board, &checked(0).unique(true)).unwrap().solutions, truth.unique(), "{method}");
        assert_eq!(queencount::count_by_symmetry(board, &checked(1)).unwrap(), truth.classes(), "{method}");
        self.coverage.answers += 3;
        self.by_units(board, method);
        // A double check counts each square by itself, which takes longer than all the rest.
        let options = checked(0).double_check(self.rng.u8(..8) == 0);
        match queencount::count_by_square(board, &options) {
            Err(Error::Invalid(_)) if matches!(method, Method::Split | Method::Levels) => {}
            by_square => {
                assert_eq!(by_square.unwrap().rows.concat(), truth.heat, "{method}");
                self.coverage.answers += 1;
            }
        }
    }

    /// As for a journal, and by way of its first line.
    fn by_units(&mut self, board: &Board, method: Method) {
        if self.rng.u8(..4) == 0 && matches!(method, Method::Auto | Method::Fewest | Method::Vector | Method::Split) {
            let units = Units::from_first_line(&Units::with_method(board, method).unwrap().first_line()).unwrap();
            let records = units.count(units.all(), &options().double_check(self.rng.bool())).unwrap();
            let sum = records.iter().map(|record| record.value).sum();
            assert_eq!(units.total(sum).unwrap(), self.truth.count, "{method}");
            self.coverage.answers += 1;
        }
    }

    fn list(&mut self, board: &Board) {
        for unique in [false, true] {
            let listed = queencount::solutions(board, &options().unique(unique)).unwrap().squares().map(Result::unwrap);
            let wanted = self.truth.list.iter().filter(|solution| solution.1 || !unique);
            assert_eq!(Vec::from_iter(listed), Vec::from_iter(wanted.map(|solution| solution.0.clone())));
        }
        self.coverage.answers += 2;
    }

    /// Where solutions are few, so many samples miss one of them less than once in 10^10 times.
    fn solve_and_sample(&mut self, board: &Board) {
        const FEW: usize = 4;
        const SAMPLES: u64 = 100;
        let (all, options) = (self.truth.solutions(), options().seed(self.rng.bool().then(|| self.rng.u64(..))));
        self.coverage.answers += 2;
        let (solution, samples) = (queencount::solve(board, &options), queencount::sample(board, SAMPLES, &options));
        let (Ok(solution), Ok(mut samples)) = (solution.unwrap(), samples.unwrap()) else {
            return assert!(all.is_empty(), "no solution was found");
        };
        assert!(all.contains(&solution.squares().collect()));
        assert_eq!(queencount::check(&Placement::from_squares(solution.squares()), Some(board)), Ok(()));
        let drawn = Vec::from_iter(std::iter::from_fn(|| samples.next_squares()).map(Result::unwrap));
        assert!(drawn.iter().all(|one| all.binary_search(one).is_ok()));
        assert!(all.len() > FEW || all.iter().all(|one| drawn.contains(one)));
    }
}

/// `truths` has every number of queens that could fit, from 0.
pub fn ask_by_queens(case: &Case, truths: &[Truth], coverage: &mut Coverage, rng: &mut Rng) {
    let most = truths.iter().rposition(|truth| truth.count > 0).unwrap_or(0);
    let methods = [Method::Auto, Method::Fewest, Method::Vector];
    for &method in &methods[..if case.turn == Some(Turn::Quarter) { 2 } else { 3 }] {
        let (unique, options) = (rng.bool(), options().method(method).double_check(rng.bool()));
        let wanted = truths[..=most].iter().map(|truth| if unique { truth.unique() } else { truth.count });
        let counts = queencount::count_by_queens(&case.board(), &options.unique(unique)).unwrap();
        assert_eq!(counts, Vec::from_iter(wanted), "{method}");
        coverage.answers += 1;
    }
}
