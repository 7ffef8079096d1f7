//! Counts by square and by symmetry, exact samples, and proofs.

mod common;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::ControlFlow;

use common::*;
use proptest::prelude::*;
use queencount::export::{Export, Solver};
use queencount::format::Reader;
use queencount::{Board, Error, Options, Square};

fn tally(n: usize, solutions: impl IntoIterator<Item = Vec<u32>>) -> Vec<Vec<u128>> {
    let mut rows = vec![vec![0; n]; n];
    for columns in solutions {
        rows.iter_mut().zip(columns).for_each(|(row, column)| row[column as usize] += 1);
    }
    rows
}

fn samples(board: &Board, count: u64, seed: u64) -> (bool, Vec<Vec<u32>>) {
    let samples = queencount::sample(board, count, &Options::new().seed(seed)).unwrap().unwrap();
    (samples.is_exact(), samples.map(Result::unwrap).collect())
}

/// A plain RUP checker: each lemma's negation must propagate to a conflict.
fn is_refutation(cnf: &str, proof: &str) -> bool {
    let clause = |line: &str| {
        line.split(' ').filter_map(|word| word.parse().ok()).filter(|&literal| literal != 0).collect::<Vec<i64>>()
    };
    let mut clauses: Vec<_> = cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(clause).collect();
    for line in proof.lines() {
        let lemma = clause(line);
        if line.starts_with('d') {
            clauses.remove(clauses.iter().rposition(|clause| *clause == lemma).unwrap());
            continue;
        }
        let (mut holds, mut has_conflict): (HashSet<i64>, _) = (lemma.iter().map(|literal| -literal).collect(), false);
        while !has_conflict {
            let before = holds.len();
            for clause in &clauses {
                match clause.iter().filter(|&&literal| !holds.contains(&-literal)).take(2).collect::<Vec<_>>()[..] {
                    [] => has_conflict = true,
                    [&literal] => _ = holds.insert(literal),
                    _ => {}
                }
            }
            if holds.len() == before && !has_conflict {
                return false;
            }
        }
        clauses.push(lemma);
    }
    clauses.last().is_some_and(Vec::is_empty)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn small_boards_match_the_brute_force(board in boards()) {
        let (solutions, options) = (brute_force(&board), Options::new());
        prop_assert_eq!(queencount::count_by_square(&board, &options).unwrap().rows, tally(board.size(), solutions.clone()));
        let classes = queencount::count_by_symmetry(&board, &options).unwrap();
        prop_assert_eq!(classes.iter().map(|&(size, classes)| size as u128 * classes).sum::<u128>(), solutions.len() as u128);
        prop_assert_eq!(classes.iter().map(|kind| kind.1).sum::<u128>(), list(&board, &options.clone().unique(true)).len() as u128);

        let (mut cnf, mut proof) = (Vec::new(), Vec::new());
        Export::new(&board, Solver::Dimacs).unwrap().write_to(&mut cnf).unwrap();
        prop_assert_eq!(queencount::write_proof(&board, &options, &mut proof).is_ok(), solutions.is_empty());
        prop_assert_eq!(is_refutation(str::from_utf8(&cnf).unwrap(), str::from_utf8(&proof).unwrap()), solutions.is_empty());
    }
}

#[test]
fn squares_are_counted_one_by_one_where_solutions_are_many() {
    for board in
        [empty(13), empty(14).with_blocked([(0, 1), (1, 0)]).unwrap(), empty(15).with_queens([(2, 3)]).unwrap()]
    {
        let expected = tally(board.size(), list(&board, &Options::new()));
        let squares = queencount::count_by_square(&board, &Options::new()).unwrap();
        assert!(squares.total > 50_000 && squares.rows == expected);
    }
}

/// The two squares of a board are at peace, or on one line.
#[test]
fn the_heat_of_a_blocked_square_or_two_is_taken_off_the_empty_boards() {
    for blocked in [&[(2, 1)][..], &[(2, 1), (5, 9)], &[(2, 1), (2, 7)], &[(2, 1), (4, 3)]] {
        let board = empty(13).with_blocked(blocked.iter().copied()).unwrap();
        let (all, squares) =
            (list(&board, &Options::new()), queencount::count_by_square(&board, &Options::new()).unwrap());
        assert_eq!((squares.total, squares.rows), (all.len() as u128, tally(13, all)));
    }
}

#[test]
fn many_boards_come_back_in_order() {
    let text = "8\n[0, 4, 0, 0]\n\n.#..\n....\n....\n....\n\n{\"n\": 12}\n17\n5\n40\n6\n";
    let (lines, boards): (Vec<_>, Vec<_>) = Reader::new().boards(text.as_bytes()).unwrap().into_iter().unzip();
    let mut counts = Vec::new();
    let outcome = queencount::count_each(&boards, &Options::new().threads(3), |count| {
        counts.push(count.solutions);
        ControlFlow::Continue(())
    });
    assert_eq!((lines, counts), (vec![1, 2, 4, 9, 10, 11, 12, 13], vec![92, 1, 1, 14_200, COUNTS[17], 10]));
    assert!(matches!(outcome, Err(Error::Limit(_))));
    assert!(matches!(Reader::new().boards(b"8\n\n9\nten\n"), Err(Error::Parse { line: 4, .. })));
}

/// Pearson's statistic over the squares, for each degree of freedom. It is about 1 for uniform, independent samples.
fn misfit(board: &Board, samples: Vec<Vec<u32>>) -> f64 {
    let (exact, count) = (queencount::count_by_square(board, &Options::new()).unwrap(), samples.len() as f64);
    let seen = tally(board.size(), samples);
    let squares =
        exact.rows.concat().into_iter().zip(seen.concat()).filter(|&(through, _)| 0 < through && through < exact.total);
    let terms: Vec<f64> = squares
        .map(|(through, seen)| {
            let chance = through as f64 / exact.total as f64;
            (seen as f64 - count * chance).powi(2) / (count * chance * (1.0 - chance))
        })
        .collect();
    terms.iter().sum::<f64>() / terms.len() as f64
}

#[test]
fn exact_samples_are_uniform() {
    let mut times = BTreeMap::<_, u32>::new();
    samples(&empty(8), 46_000, 1).1.into_iter().for_each(|columns| *times.entry(columns).or_default() += 1);
    assert!(times.len() == 92 && times.values().all(|times| (410..590).contains(times)));

    // A few at a time: from the empty board's cells, by counting, and from a board's own cells.
    let in_a_row = |squares| empty(12).with_blocked((0..squares).map(|column| (0, 3 + column))).unwrap();
    for board in [in_a_row(6), in_a_row(7), empty(15).with_queens([(7, 7)]).unwrap()] {
        let drawn: Vec<_> = (0..200).flat_map(|seed| samples(&board, 3, seed).1).collect();
        let is_blocked = |columns: &Vec<u32>| board.is_blocked(Square::new(0, columns[0]));
        assert!(drawn.len() == 600 && !drawn.iter().any(is_blocked) && misfit(&board, drawn) < 1.4);
    }
    let narrow = empty(200)
        .with_queens((0..).zip(samples(&empty(200), 1, 1).1.remove(0)).filter(|(row, _)| row % 12 != 0))
        .unwrap();
    let (is_exact, drawn) = samples(&narrow, 2000, 2);
    assert!(
        is_exact
            && drawn
                .into_iter()
                .collect::<BTreeSet<_>>()
                .is_subset(&list(&narrow, &Options::new()).into_iter().collect())
    );
}
