//! Samples and approximate counts of boards that are too costly to count, and of boards that are built to trap them.

mod common;

use std::collections::{BTreeSet, HashSet};

use common::*;
use queencount::{Approximation, Board, Cancel, Error, Options, Placement};

type Squares = Vec<(u32, u32)>;

fn board_of(n: u32, mut is_free: impl FnMut(u32, u32) -> bool) -> Board {
    let blocked = (0..n * n).map(|i| (i / n, i % n)).filter(|&(row, column)| !is_free(row, column));
    empty(n as usize).with_blocked(blocked).unwrap()
}

/// They are checked to be valid, distinct, and not from the exact sampler.
fn samples(board: &Board, count: usize, options: &Options) -> Vec<Vec<u32>> {
    let samples = queencount::sample(board, count as u64, options).unwrap().unwrap();
    assert!(!samples.is_exact());
    let drawn: Vec<_> = samples.map(Result::unwrap).collect();
    assert!(drawn.iter().all(|columns| queencount::check(&Placement::new(columns.clone()), Some(board)).is_ok()));
    assert_eq!(drawn.iter().collect::<BTreeSet<_>>().len(), count);
    drawn
}

/// The square must be used as often as that, and a sample must say nothing of whether the next one uses it.
fn assert_share(samples: &[Vec<u32>], (row, column): (u32, u32), share: f64) {
    let uses: Vec<f64> = samples.iter().map(|columns| f64::from(columns[row as usize] == column) - share).collect();
    let (root, variance) = ((uses.len() as f64).sqrt(), share * (1.0 - share));
    let miss = uses.iter().sum::<f64>() / root / variance.sqrt();
    let memory = uses.windows(2).map(|pair| pair[0] * pair[1]).sum::<f64>() / root / variance;
    assert!(miss.abs() < 3.5 && memory.abs() < 3.5, "{miss} and {memory} standard errors, for a share of {share}");
}

fn assert_near(about: Approximation, exact: f64) {
    assert!((10f64.powf(about.log10) / exact - 1.0).abs() < 3.5 * about.relative_error, "{about} for {exact}");
}

/// A ring of rows that have two free squares each: in their own column, and in the next row's. It has two states, which
/// no swap joins. They are returned, and their queens are at peace.
fn ring(mut draw: impl FnMut() -> [Vec<u32>; 2]) -> [Squares; 2] {
    let is_at_peace = |state: &Squares| {
        let diagonals = state.iter().flat_map(|&(row, column)| [(0, row + column), (1, row.wrapping_sub(column))]);
        diagonals.collect::<HashSet<_>>().len() == 2 * state.len()
    };
    loop {
        let [rows, columns] = draw();
        let states = [0, 1].map(|turn| rows.iter().copied().zip(columns.iter().copied().cycle().skip(turn)).collect());
        if states.iter().all(is_at_peace) {
            return states;
        }
    }
}

fn random_ring(n: u32, length: usize, rng: &mut fastrand::Rng) -> [Squares; 2] {
    ring(|| [(); 2].map(|()| some(n, length, rng)))
}

fn some(n: u32, count: usize, rng: &mut fastrand::Rng) -> Vec<u32> {
    let mut lines: Vec<u32> = (0..n).collect();
    rng.shuffle(&mut lines);
    lines[..count].to_vec()
}

/// All that the ring's rows and columns leave is free.
fn around(n: u32, states: &[Squares; 2]) -> Board {
    board_of(n, |row, column| {
        states.concat().contains(&(row, column)) || states[0].iter().all(|queen| queen.0 != row && queen.1 != column)
    })
}

#[test]
fn a_wide_board_is_sampled() {
    let board = empty(40).with_blocked([(0, 0)]).unwrap().with_queens([(5, 9)]).unwrap();
    samples(&board, 50, &Options::new().seed(3));
}

#[test]
fn unequal_regions_that_no_swap_joins_get_their_shares() {
    let unequal = |n: u32, size: &dyn Fn(&Board) -> f64| {
        let states = random_ring(n, 3, &mut fastrand::Rng::with_seed(1));
        // Blocking what one state attacks anyway shrinks only the other's region.
        let (row, column) = states[0][0];
        let attacked =
            (0..n).filter(|&other| other != row).filter_map(|other| Some((other, (row + column).checked_sub(other)?)));
        let board = around(n, &states).with_blocked(attacked.filter(|square| square.1 < n)).unwrap();
        let [large, small] = states.clone().map(|state| size(&board.clone().with_queens(state).unwrap()));
        assert!(large > 1.5 * small && small > 0.1 * large, "{large} and {small}");
        (board, states[1][0], large, small)
    };
    let (board, _, large, small) = unequal(21, &|region| count(region, &Options::new()) as f64);
    assert_near(queencount::approximate(&board, 0.02, &Options::new()).unwrap(), large + small);
    // Samples of that board are exact. Each region of a larger one is wide, so its size is easy to approximate.
    let about = |region: &Board| 10f64.powf(queencount::approximate(region, 0.01, &Options::new()).unwrap().log10);
    let (board, square, large, small) = unequal(28, &about);
    assert_share(&samples(&board, 300, &Options::new().seed(1)), square, small / (large + small));
}

/// Each state is the other's mirror image in the long diagonal, so each has half of the solutions.
#[test]
fn a_narrow_part_of_a_large_board_is_sampled_evenly() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for (n, length) in [(40, 11), (90, 15)] {
        let states = ring(|| {
            let lines = some(n, length, rng);
            [1, 0].map(|turn| (0..length).map(|place| lines[(2 * place + turn) % length]).collect())
        });
        let board = around(n, &states);
        assert!(states[0].iter().all(|&(row, column)| states[1].contains(&(column, row))));
        assert_share(&samples(&board, 150, &Options::new().seed(2)), states[0][0], 0.5);
    }
}

#[test]
fn a_narrow_board_with_a_short_search_is_counted_exactly() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let narrow = around(26, &random_ring(26, 11, rng));
    let solution = samples(&empty(300), 1, &Options::new()).remove(0);
    let given = empty(300).with_queens((0..).zip(solution).filter(|(row, _)| row % 15 != 0)).unwrap();
    for board in [empty(0), empty(1), empty(8), narrow, given] {
        let (about, exact) =
            (queencount::approximate(&board, 0.01, &Options::new()).unwrap(), list(&board, &Options::new()).len());
        assert_eq!((about.exact, about.relative_error), (Some(exact as u128), 0.0));
        assert_eq!((about.to_string(), about.log10), (format!("{exact} ± 0"), (exact as f64).log10()));
    }
}

#[test]
fn a_narrow_board_with_a_long_search_is_estimated() {
    let mut rng = fastrand::Rng::with_seed(1);
    let board = board_of(20, |_, _| rng.f64() < 0.6);
    let about = queencount::approximate(&board, 0.02, &Options::new()).unwrap();
    assert!(about.exact.is_none());
    assert_near(about, count(&board, &Options::new()) as f64);
}

#[test]
fn an_approximate_count_is_never_zero() {
    // Three rows share two columns, on a board too large to search.
    let crowded = board_of(190, |row, column| row > 2 || column == 50 || column == 100);
    for board in
        [empty(3), empty(6).with_queens([(0, 0)]).unwrap(), empty(8).with_queens([(0, 0), (1, 1)]).unwrap(), crowded]
    {
        assert!(matches!(queencount::approximate(&board, 0.1, &Options::new()), Err(Error::GaveUp(_))));
    }
}

#[test]
fn seeded_answers_never_depend_on_threads() {
    let log10 = |threads| queencount::approximate(&empty(40), 0.03, &Options::new().threads(threads)).unwrap().log10;
    // Zhang and Ma give about 8.273e31.
    assert!(log10(1) == log10(3) && (log10(2) - 31.9177).abs() < 0.04);
    let board = around(36, &random_ring(36, 9, &mut fastrand::Rng::with_seed(3)));
    assert_eq!(samples(&board, 20, &Options::new().threads(1)), samples(&board, 20, &Options::new().threads(3)));
}

#[test]
fn samples_of_a_narrow_board_can_be_cancelled() {
    let (board, cancel) = (around(36, &random_ring(36, 9, &mut fastrand::Rng::with_seed(3))), Cancel::new());
    let mut samples = queencount::sample(&board, u64::MAX, &Options::new().cancel(cancel.clone())).unwrap().unwrap();
    assert!(samples.next().unwrap().is_ok());
    cancel.cancel();
    assert!(matches!(samples.next(), Some(Err(Error::Cancelled))) && samples.next().is_none());
}
