//! Each filter depth, vector width and cell width, against plain backtracking.

mod symmetry;

use super::layout::Fold;
use super::placements::MAX_QUEENS;
use super::tuning::{COSTS, Costs};
use super::*;
use crate::base::error::Error;
use crate::board::{Board, Symmetry};
use crate::methods::colours::lines::{MAX_N, Role};
use crate::methods::join::plan::lists;
use crate::simd::faulty::{COUNT_LANES, Faulty};
use crate::simd::{Simd, run_on_all};
use crate::test_boards::{backtrack, narrow_board, random_board, whole};

/// Counts units in turn, with one worker.
#[derive(Clone, Copy)]
struct Values<'a> {
    plan: &'a JoinPlan,
    units: &'a [Unit],
    costs: Costs,
    budget: Budget,
}

impl Vectorized for Values<'_> {
    type Output = Vec<u128>;

    fn run<V: JoinVector>(self) -> Vec<u128> {
        let stop = Stop::default();
        let mut worker = Worker::<V>::new(self.plan, self.costs, self.budget, &stop).unwrap();
        self.units.iter().map(|unit| worker.value(unit.clone()).unwrap()).collect()
    }
}

const ROOMY: Budget = Budget { unit_bytes: 500 << 20, queued: 1 << 20 };

/// Costs that make the filter go exactly `depth` deep.
fn forced(depth: usize) -> Costs {
    Costs { build: -1e12, slope: 0.0, depth, ..COSTS }
}

fn plan(board: &Board) -> (JoinPlan, Vec<Unit>) {
    let plan = JoinPlan::new(whole(board));
    let units = (0..plan.len()).map(|unit| plan.unit(unit)).collect();
    (plan, units)
}

fn recount(plan: &JoinPlan, units: &[Unit]) -> Vec<u128> {
    units.iter().map(|unit| crate::test_boards::recount(contents::of(plan, unit)).value).collect()
}

#[test]
fn every_depth_of_the_filter_gives_each_unit_its_value() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let given = Board::new(13).unwrap().with_queens([(3, 4)]).unwrap();
    for board in [
        Board::new(6).unwrap(),
        Board::new(11).unwrap(),
        Board::new(12).unwrap(),
        random_board(9, &[], rng),
        random_board(12, &[], rng),
        given,
    ] {
        let (plan, units) = &plan(&board);
        let expected = recount(plan, units);
        assert_eq!(expected.iter().sum::<u128>(), 3 * backtrack(&board));
        for costs in [0, 1, 2, 3, 5, 8, 12].map(forced) {
            for (simd, values) in run_on_all(Values { plan, units, costs, budget: ROOMY }) {
                assert_eq!(values, expected, "{simd} at depth {}, {board:?}", costs.depth);
            }
        }
    }
}

#[test]
fn too_little_memory_only_cuts_the_work_finer() {
    let symmetric = random_board(10, &[Symmetry::HALF_TURN], &mut fastrand::Rng::with_seed(3));
    for board in [symmetric, Board::new(9).unwrap(), Board::new(12).unwrap()] {
        let ((plan, units), expected) = (&plan(&board), 3 * backtrack(&board));
        for budget in [Budget { unit_bytes: 1, queued: 1 }, Budget { unit_bytes: 20_000, queued: 7 }] {
            for (_, values) in run_on_all(Values { plan, units, costs: forced(2), budget }) {
                assert_eq!(values.iter().sum::<u128>(), expected);
            }
        }
    }
}

/// One worker takes all the units, so each finds the cells that the last one left.
#[test]
fn folded_units_match_backtracking_in_any_order() {
    let rng = &mut fastrand::Rng::with_seed(5);
    for n in 13..=16 {
        let (plan, mut units) = plan(&Board::new(n).unwrap());
        rng.shuffle(&mut units);
        let (expected, units) = (recount(&plan, &units).repeat(2), &[&units[..]; 2].concat());
        for costs in [COSTS, forced(6), forced(3)] {
            assert_eq!(Simd::Auto.run(Values { plan: &plan, units, costs, budget: ROOMY }).unwrap(), expected, "N={n}");
        }
    }
}

/// Empty boards have shifts and all eight symmetries, as in a record attempt. A box has one class of each list.
#[test]
fn boxes_of_large_empty_boards_match_backtracking() {
    let cut = Budget { unit_bytes: 60_000, queued: 5000 };
    for (n, black, budget) in [(25, 11, ROOMY), (25, 9, cut), (26, 14, cut), (28, 16, ROOMY), (30, 18, ROOMY)] {
        let plan = JoinPlan::new(whole(&Board::new(n).unwrap()));
        let lists = lists(&plan.board, black, true).map(|list| {
            crate::methods::join::plan::classes(&list).rev().min_by_key(|class| class.len()).unwrap().to_vec()
        });
        check_box(&plan, Unit { n, black, slides: true, held_parity: n % 2, lists }, budget);
    }
}

/// Whole classes of this layer take minutes, so the box has a few sets. They leave both colours some room.
#[test]
fn a_quarter_of_eleven_queens_matches_backtracking() {
    let plan = JoinPlan::new(whole(&Board::new(30).unwrap()));
    let mut lists = lists(&plan.board, 22, true);
    let whites: [&[[u16; 4]]; 2] = [&[[3, 6, 8, 11]], &[[3, 6, 8, 11], [4, 5, 9, 10], [2, 6, 7, 9]]];
    for (role, list) in lists.iter_mut().enumerate() {
        let black = |lines: &[u16; 4]| lines.iter().fold(0x7fff, |mask, line| mask ^ 1 << line);
        list.retain(|set| whites[role / 2].iter().any(|lines| black(lines) == set.mask));
    }
    // The weights count a cell only if Re comes last.
    (lists[0][0].number, lists[0][0].partner) = (u16::MAX, u16::MAX);
    check_box(&plan, Unit { n: 30, black: 22, slides: false, held_parity: 0, lists }, ROOMY);
}

fn check_box(plan: &JoinPlan, unit: Unit, budget: Budget) {
    let (name, units) = (format!("N={}, {} black", unit.n, unit.black), &[unit]);
    let expected = recount(plan, units);
    assert_ne!(expected, [0], "{name}");
    assert_eq!(Simd::Auto.run(Values { plan, units, costs: COSTS, budget }).unwrap(), expected, "{name}");
}

/// Whole units of these boards take too long, but the fold alone can be checked at every size.
#[test]
fn a_fold_maps_each_pair_of_sets_to_a_counted_shift_or_reflection() {
    let rng = &mut fastrand::Rng::with_seed(6);
    for n in 14..=MAX_N {
        let plan = JoinPlan::new(whole(&Board::new(n).unwrap()));
        let (unit, white) = (plan.unit(rng.usize(..plan.len())), rng.bool());
        let sets = [Role::Ce, Role::Co].map(|role| unit.masks(role, white));
        let lines = |places: [usize; 2]| -> Vec<isize> {
            (0..n as isize)
                .filter(|line| sets[*line as usize % 2][places[*line as usize % 2]] >> (line / 2) & 1 != 0)
                .collect()
        };
        for parity in [0, 1] {
            let fold = Fold::new(n, [&sets[0], &sets[1]], parity, true);
            for _ in 0..2000 {
                let places = sets.each_ref().map(|sets| rng.usize(..sets.len()));
                let [index, q] = fold.image(places[0], places[1]);
                assert!(index < fold.reach[q]);
                let (own, image) =
                    (lines(places), lines(if parity == 0 { [fold.p[index], q] } else { [q, fold.p[index]] }));
                let reflected: Vec<isize> = own.iter().rev().map(|line| -line).collect();
                let is_shift = |from: &[isize]| {
                    let shift = image[0] - from[0];
                    shift % 2 == 0 && from.iter().map(|line| line + shift).eq(image.iter().copied())
                };
                assert!(is_shift(&own) || is_shift(&reflected), "N={n}: {own:?} and {image:?}");
            }
        }
    }
}

/// These have several batches, many sweeps, long placements, the top bits of a word, and cells past one byte.
#[test]
fn large_boards_match_backtracking_unit_by_unit() {
    let rng = &mut fastrand::Rng::with_seed(4);
    let mut nonzero = 0;
    for (n, black, loose) in
        [(20, 5, 20), (21, 7, 21), (27, 7, 8), (28, 9, 4), (30, 10, 0), (31, 8, 6), (32, 8, 6), (32, 9, 4)]
    {
        let (plan, units) = &plan(&narrow_board(n, black, loose, rng));
        let expected = recount(plan, units);
        nonzero += expected.iter().filter(|&&value| value > 0).count();
        for costs in [COSTS, forced(0), forced(4)] {
            for (simd, values) in run_on_all(Values { plan, units, costs, budget: ROOMY }) {
                assert_eq!(values, expected, "N={n} {simd}");
            }
        }
    }
    assert!(nonzero >= 6);
}

#[test]
fn no_board_has_more_queens_in_a_quarter_than_the_kernel_takes() {
    let mut too_crowded = 0;
    for n in 24..=MAX_N {
        let board = whole(&Board::new(n).unwrap());
        for black in (n % 2..=n).step_by(2).filter(|&black| black.max(n - black).div_ceil(2) > MAX_QUEENS) {
            // Even the most spread-out lines of the layer are too cramped.
            let mut unit = Unit { n, black, slides: false, held_parity: n % 2, lists: lists(&board, black, false) };
            unit.drop_cramped_sets();
            assert_eq!(unit.cells(), 0, "N={n}, {black} black");
            too_crowded += 1;
        }
    }
    assert!(too_crowded > 30);
}

#[test]
fn the_other_way_gives_each_unit_the_same_value() {
    let rng = &mut fastrand::Rng::with_seed(7);
    for board in (4..=16).map(|n| Board::new(n).unwrap()).chain((9..=14).map(|n| random_board(n, &[], rng))) {
        let (plan, units) = &plan(&board);
        let other: Vec<Unit> =
            units.iter().map(|unit| Unit { held_parity: 1 - unit.held_parity, ..unit.clone() }).collect();
        let values = |units| Simd::Auto.run(Values { plan, units, costs: COSTS, budget: ROOMY }).unwrap();
        assert_eq!(values(units), values(&other), "{board:?}");
    }
}

#[test]
fn the_spot_check_catches_a_fault_in_the_kernel() {
    let (plan, stop) = (JoinPlan::new(whole(&Board::new(19).unwrap())), Stop::default());
    let mut worker = Worker::<Faulty<COUNT_LANES>>::new(&plan, COSTS, ROOMY, &stop).unwrap();
    let mut errors = (0..plan.len()).filter_map(|unit| worker.count(unit, Way::Usual, &Piece::whole()).err());
    assert!(matches!(errors.next(), Some(Error::SelfCheck(why)) if why.contains("backtracking")));
}
