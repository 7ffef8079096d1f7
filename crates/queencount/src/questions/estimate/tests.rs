//! Estimates by the test clock, for which each piece of work that is timed takes one tick.

use super::*;
use crate::run::test_clock::TICK;

fn ticks(board: &Board, question: Question, method: Method) -> f64 {
    estimate_of(board, question, &Options::new().method(method).threads(1)).unwrap().core_seconds / TICK.as_secs_f64()
}

/// A probe times only a few pieces of the work. On these boards it stands for 78 pieces or more.
#[test]
fn an_estimate_is_scaled_up_from_its_probes_to_the_whole_count() {
    for &method in Method::ALL {
        let board = match method {
            Method::Auto | Method::Join | Method::Stars | Method::Split => Board::new(20),
            Method::Levels => Board::new(33).unwrap().fixed_by(crate::Turn::Half),
            Method::Clashes => Board::rectangle(9, 40),
            _ => Board::new(14),
        };
        let ticks = ticks(&board.unwrap(), Question::Count, method);
        assert!(ticks > 50.0, "{method}: {ticks}");
    }
}

#[test]
fn a_further_question_adds_its_own_work() {
    let board = Board::new(18).unwrap();
    let of = |question| ticks(&board, question, Method::Auto);
    assert!(of(Question::BySquare) > of(Question::Count) + 1000.0);
}

/// Nearly all of this tree lies below one child in 36, the one that leaves a row empty.
#[test]
fn few_queens_on_a_wide_board_are_not_taken_for_a_short_search() {
    let board = Board::new(35).unwrap().placing(3).unwrap().with_blocked([(3, 2)]).unwrap();
    let problem = crate::count::question::Total::of(board.into()).problem(false).unwrap();
    let seconds = Method::Fewest.approach().cost(&problem, 0.01);
    assert!((10.0..300.0).contains(&seconds), "{seconds}");
}

/// Every probe of these dies, as they have no solution.
#[test]
fn a_short_search_is_timed_whole() {
    let board = Board::new(6).unwrap().with_queens([(0, 0)]).unwrap();
    for method in [Method::Fewest, Method::Vector, Method::Arrays] {
        assert!(ticks(&board, Question::Count, method) > 0.0);
    }
}

/// A question of hundreds of terms gives each less time than a sample usually takes.
#[test]
fn a_term_may_get_very_little_time() {
    assert!(of_question(&Board::new(12).unwrap(), Asked::COUNT, &Options::new(), 0.01).unwrap().samples > 0);
}
