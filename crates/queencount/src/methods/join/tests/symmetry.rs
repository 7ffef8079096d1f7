//! Every group of symmetries, at every N modulo 4, both ways, and under every kind of cut.

use super::*;
use crate::test_boards::{GROUPS, symmetric_board, whole};

fn values_both_ways(plan: &JoinPlan, units: &[Unit], costs: Costs, budget: Budget) -> [Vec<u128>; 2] {
    [0, 1].map(|held_parity| {
        let units: Vec<Unit> = units.iter().map(|unit| Unit { held_parity, ..unit.clone() }).collect();
        Simd::Auto.run(Values { plan, units: &units, costs, budget }).unwrap()
    })
}

#[test]
fn small_boards_give_the_plain_count_however_they_are_cut() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for (n, group) in (1..=13).flat_map(|n| GROUPS.map(|group| (n, group))) {
        let board = if n < 6 { random_board(n, group, rng) } else { symmetric_board(n, group, n / 4, rng) };
        let expected = 3 * backtrack(&board);
        let tight = Budget { unit_bytes: 30 << n.max(10), queued: 1 << (n - n / 4) };
        let mut cuts =
            vec![([1024; 4], ROOMY), ([1024; 4], tight), ([5, 7, 1024, 1024], ROOMY), ([3, 9, 11, 13], ROOMY)];
        // This leaves one class in a unit, and one set in a pass.
        cuts.extend((n <= 9).then_some(([1024; 4], Budget { unit_bytes: 1, queued: 1 })));
        for (limits, budget) in cuts {
            let plan = &JoinPlan::with_limits(whole(&board), |_| limits);
            let units: Vec<Unit> = (0..plan.len()).map(|unit| plan.unit(unit)).collect();
            let [first, second] = values_both_ways(plan, &units, forced(2), budget);
            let bytes = budget.unit_bytes;
            assert_eq!((first.iter().sum(), &first), (expected, &second), "{board:?}, {limits:?}, {bytes} bytes");
        }
    }
}

/// From these sizes, a journal's own rule cuts a layer into several units.
#[test]
fn the_real_units_of_middling_boards_match_backtracking() {
    let rng = &mut fastrand::Rng::with_seed(8);
    for (n, group) in (14..=17).flat_map(|n| GROUPS.map(|group| (n, group))) {
        let board = symmetric_board(n, group, 2, rng);
        let (plan, mut units) = plan(&board);
        rng.shuffle(&mut units);
        units.truncate(2);
        let expected = recount(&plan, &units);
        for budget in [ROOMY, Budget { unit_bytes: 3 << 20, queued: 50_000 }] {
            assert_eq!(values_both_ways(&plan, &units, COSTS, budget), [(); 2].map(|()| expected.clone()), "{board:?}");
        }
    }
}

/// A box takes the sets with nearly the same numbers from each list, since that is where the weights change.
#[test]
fn boxes_of_record_sizes_match_backtracking() {
    let rng = &mut fastrand::Rng::with_seed(9);
    for n in 25..=MAX_N {
        let mut nonzero = 0;
        for group in GROUPS {
            let plan =
                JoinPlan::new(whole(&symmetric_board(n, group, n * n * (n - 15) / 60 / (1 << group.len()), rng)));
            let black = (n / 2..).find(|black| black % 2 == n % 2).unwrap();
            let mut lists = lists(&plan.board, black, false);
            // A middling moment leaves room for both colours.
            let mut by_moment = lists[0].clone();
            by_moment.sort_by_key(|set| set.moment);
            let last = by_moment[by_moment.len() / 2 + rng.usize(..40)].number;
            for (list, length) in lists.iter_mut().zip([4, 2, 10, 10]) {
                let end = list.partition_point(|set| set.number <= last).max(length);
                *list = list[end - length..end].to_vec();
            }
            lists[0].retain(|&re| plan.weights.leads_rows(black, re));
            let units = &[Unit { n, black, slides: false, held_parity: 0, lists }];
            let expected = recount(&plan, units);
            nonzero += usize::from(expected != [0]);
            for budget in [ROOMY, Budget { unit_bytes: 30_000, queued: 5000 }] {
                let values = values_both_ways(&plan, units, COSTS, budget);
                assert_eq!(values, [(); 2].map(|()| expected.clone()), "N={n}, {group:?}");
            }
        }
        assert!(nonzero >= 6, "N={n}: only {nonzero} boxes have solutions");
    }
}
