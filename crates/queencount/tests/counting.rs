//! Every method and instruction set, against the published counts and each other.

mod common;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use common::*;
use queencount::explain::{Explanation, Lesson};
use queencount::journal::Units;
use queencount::{Board, Cancel, Error, Method, Options, Simd};

#[test]
fn every_method_gives_the_published_counts() {
    for method in plain_methods() {
        for (n, &expected) in COUNTS.iter().enumerate().take(12) {
            assert_eq!(count(&empty(n), &Options::new().method(method)), expected, "{method} at N={n}");
        }
    }
}

#[test]
fn every_instruction_set_counts_or_is_refused_by_name() {
    for &simd in Simd::ALL {
        let options = Options::new().simd(simd);
        if simd.is_available() {
            (0..=16).for_each(|n| assert_eq!(count(&empty(n), &options), COUNTS[n], "{simd} at N={n}"));
        } else {
            assert!(queencount::count(&empty(8), &options).unwrap_err().to_string().contains(simd.name()));
        }
    }
}

#[test]
fn nineteen_passes_32_bits() {
    assert_eq!(count(&empty(19), &Options::new()), 4_968_057_848);
}

#[test]
fn threads_and_reuse_change_nothing() {
    for method in [Method::Join, Method::Stars, Method::Fewest, Method::Bitmask] {
        for threads in [1, 2, 3, 17] {
            let options = Options::new().method(method).threads(threads);
            assert_eq!([13, 12, 13].map(|n| count(&empty(n), &options)), [73_712, 14_200, 73_712]);
        }
    }
}

#[test]
fn classes_match_the_published_ones() {
    // OEIS A002562, from N=1.
    for (n, expected) in (1..).zip([1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955]) {
        assert_eq!(count(&empty(n), &Options::new().unique(true)), expected, "N={n}");
    }
}

#[test]
fn a_large_board_shrinks_to_its_open_rows_for_every_search() {
    let solution = queencount::solve(&empty(300), &Options::new()).unwrap().unwrap();
    let board = empty(300).with_queens((0..).zip(solution.columns()).filter(|(row, _)| row % 24 != 0)).unwrap();
    let expected = list(&board, &Options::new()).len() as u128;
    assert!(expected > 0);
    for method in plain_methods().filter(|method| !matches!(method, Method::Join | Method::Stars | Method::Clashes)) {
        assert_eq!(count(&board, &Options::new().method(method)), expected, "{method}");
    }
}

#[test]
fn limits_are_refused() {
    let refused = |board: &Board, options: Options| matches!(queencount::count(board, &options), Err(Error::Limit(_)));
    assert!(refused(&empty(33), Options::new()));
    assert!(refused(&empty(65).with_blocked([(0, 0)]).unwrap(), Options::new()));
    assert!(refused(&empty(40).with_queens([(0, 0)]).unwrap(), Options::new().method(Method::Join)));
    assert!(refused(&empty(20), Options::new().memory(1 << 20)));
    assert_eq!(count(&empty(17), &Options::new().threads(1).memory(21 << 20)), COUNTS[17]);
}

#[test]
fn progress_can_cancel_and_time_can_run_out() {
    for method in [Method::Join, Method::Stars, Method::Fewest, Method::Arrays] {
        let (cancel, seen) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
        let (switch, log) = (cancel.clone(), seen.clone());
        let options = Options::new().method(method).cancel(cancel).progress(move |progress| {
            log.lock().unwrap().push(progress.fraction);
            switch.cancel();
        });
        assert!(matches!(queencount::count(&empty(26), &options), Err(Error::Cancelled)));
        assert!((0.0..1.0).contains(&seen.lock().unwrap()[0]));
        let options = Options::new().method(method).timeout(Duration::from_millis(20));
        assert!(matches!(queencount::count(&empty(26), &options), Err(Error::TimedOut)));
    }
}

#[test]
fn every_long_question_has_an_estimate_that_can_time_out() {
    use queencount::Question::*;
    let (options, relative) = (Options::new().threads(1), empty(9).placing(7).unwrap());
    let seconds = |board: &Board, question| queencount::estimate_of(board, question, &options).unwrap().core_seconds;
    assert!(seconds(&empty(30), Approximate(0.001)) > 0.0);
    assert!([Count, BySquare, BySymmetry, ByQueens].iter().all(|&question| seconds(&relative, question) > 0.0));
    // On any machine, an estimate samples for a tenth of a second or more.
    for question in [Count, BySquare, BySymmetry, ByQueens, Approximate(1e-6)] {
        let estimate =
            queencount::estimate_of(&empty(24), question, &options.clone().timeout(Duration::from_millis(50)));
        assert!(matches!(estimate, Err(Error::TimedOut)), "{question:?}");
    }
}

#[test]
fn an_estimate_describes_the_count_that_would_run() {
    for (method, board) in plain_methods().flat_map(|method| [(method, empty(11)), (method, journals::holed(11))]) {
        let options = Options::new().method(method).threads(2).memory(48 << 20);
        let estimate = queencount::estimate(&board, &options).unwrap();
        let count = queencount::count(&board, &options).unwrap();
        assert_eq!((estimate.method, estimate.threads), (count.method, count.threads));
        assert!((1 << 20..=48 << 20).contains(&estimate.memory_bytes), "{estimate:?}");
        assert!(estimate.relative_error.is_finite() && estimate.samples >= 4, "{estimate:?}");
    }
}

/// The set-up and the probes all lie within the call, and no probe stands for more than the search has nodes. So the
/// bound holds at any speed and under any load.
#[test]
fn an_estimate_is_no_more_than_its_probes_can_stand_for() {
    let nodes: u64 = Explanation::new(&empty(8), Lesson::Arrays).unwrap().tally().nodes_by_depth.iter().sum();
    for method in [Method::Bitmask, Method::Arrays, Method::Pairwise, Method::Board] {
        let start = Instant::now();
        let estimate = queencount::estimate(&empty(8), &Options::new().method(method).threads(1)).unwrap();
        let most = start.elapsed().as_secs_f64() * (1.0 + nodes as f64 / estimate.samples as f64);
        assert!(estimate.core_seconds <= most, "{estimate:?}");
    }
}

#[test]
fn units_add_up_in_any_batches() {
    let units = Units::new(&empty(16)).unwrap();
    let sum = |first| -> u128 {
        units
            .count(units.all().skip(first).step_by(2), &Options::new())
            .unwrap()
            .iter()
            .map(|record| record.value)
            .sum()
    };
    assert_eq!(units.total(sum(0) + sum(1)).unwrap(), COUNTS[16]);
    assert!(units.total(sum(0) + sum(1) + 3).is_err());
    assert!(units.count([units.all().end], &Options::new()).is_err());
}

#[test]
fn every_lesson_but_the_mistake_visits_the_published_nodes() {
    for &lesson in Lesson::ALL {
        let tally = Explanation::new(&empty(8), lesson).unwrap().tally();
        // OEIS A319284.
        assert_eq!(tally.nodes_by_depth == [1, 8, 42, 140, 344, 568, 550, 312, 92], lesson != Lesson::Flags);
        assert_eq!(tally.count == 92, lesson != Lesson::Flags);
    }
}

/// A plain backtracker gave these counts. Releases to 0.2.0 missed the first, and failed the double check of the second.
#[test]
fn boards_that_only_turn_are_counted_right_both_ways() {
    let quarter_turn = empty(16).with_blocked([(0, 3), (3, 15), (15, 12), (12, 0)]).unwrap();
    let half_turn = empty(15).with_blocked([(0, 1), (14, 13)]).unwrap();
    for (board, expected) in [(quarter_turn, 11_560_860), (half_turn, 2_087_712)] {
        for (method, memory) in [(Method::Join, None), (Method::Join, Some(24 << 20)), (Method::Stars, None)] {
            let options = Options::new().method(method).memory(memory).threads(1).double_check(true);
            assert_eq!(count(&board, &options), expected);
        }
    }
}

/// `auto` counts these as the empty board, less boards with given queens.
#[test]
fn a_blocked_square_or_two_give_the_count_of_a_search() {
    let blocks: [&[(u32, u32)]; 7] =
        [&[(2, 4)], &[(0, 0)], &[(7, 7)], &[(2, 4), (8, 1)], &[(2, 4), (2, 9)], &[(2, 4), (5, 7)], &[(2, 4), (4, 2)]];
    for (n, blocked) in [14, 15].into_iter().flat_map(|n| blocks.map(|blocked| (n, blocked))) {
        let board = Board::new(n).unwrap().with_blocked(blocked.iter().copied()).unwrap();
        let count = |options: Options| queencount::count(&board, &options).unwrap().solutions;
        let expected = count(Options::new().method(Method::Bitmask));
        assert_eq!([count(Options::new()), count(Options::new().double_check(true))], [expected; 2], "{board:?}");
        assert_eq!(count(Options::new().unique(true)), count(Options::new().unique(true).method(Method::Join)));
    }
}
