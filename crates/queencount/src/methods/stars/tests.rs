//! Each vector width, way and budget, against plain backtracking.

use super::colour::{Cell, Slab};
use super::*;
use crate::base::error::Error;
use crate::board::Board;
use crate::methods::colours::lines::{Role, complement};
use crate::methods::plan::{Counted, Way};
use crate::methods::stars::plan::{Class, NEWEST_RULE, Star};
use crate::simd::faulty::{ADD_LANES, COUNT_LANES, Faulty, NONZERO_SLOTS};
use crate::simd::{JoinVector, run_on_all};
use crate::test_boards::{GROUPS, backtrack, narrow_board, random_board, symmetric_board, whole};

pub(super) fn plan(board: &Board) -> StarsPlan {
    StarsPlan::new(whole(board), NEWEST_RULE)
}

pub(super) fn processor<'a>(plan: &'a StarsPlan, stop: &'a Stop) -> Box<dyn Engine + 'a> {
    Simd::Auto.run(OnProcessor(Setup { plan, bytes: memory::USUAL_BYTES, stop })).unwrap().unwrap()
}

pub(super) fn first_job(&Slab { plan, class, .. }: &Slab) -> [Star; 2] {
    plan.covers(class).jobs(class, class.units.start).next().unwrap().map(Star::clone)
}

fn counts(counter: Result<Box<dyn Counter + '_>>, plan: &StarsPlan, way: Way) -> Vec<Counted> {
    let mut counter = counter.unwrap();
    (0..plan.len()).map(|unit| counter.count(unit, way, &Piece::whole()).unwrap()).collect()
}

fn recounts(plan: &StarsPlan) -> Vec<Counted> {
    (0..plan.len()).map(|unit| crate::test_boards::recount(contents::of(plan, unit))).collect()
}

fn sum(counts: &[Counted]) -> u128 {
    counts.iter().map(|counted| counted.value).sum()
}

#[test]
fn every_group_of_symmetries_gives_the_plain_count_both_ways_however_it_is_cut() {
    let (rng, stop) = (&mut fastrand::Rng::with_seed(1), &Stop::default());
    for n in 1..=13 {
        let blocked =
            GROUPS.map(|group| if n < 6 { random_board(n, group, rng) } else { symmetric_board(n, group, n / 4, rng) });
        let empty = (1..=NEWEST_RULE).map(|rule| (Board::new(n).unwrap(), rule));
        for (board, rule) in blocked.into_iter().map(|board| (board, NEWEST_RULE)).chain(empty) {
            let expected = 3 * backtrack(&board);
            for (rows_a_unit, bytes) in [(usize::MAX, memory::USUAL_BYTES), (256, memory::least_bytes(n))] {
                let plan = &StarsPlan::with_limit(whole(&board), rule, rows_a_unit);
                let [usual, other] = [Way::Usual, Way::Other]
                    .map(|way| counts(Simd::Auto.run(Setup { plan, bytes, stop }).unwrap(), plan, way));
                assert_eq!((sum(&usual), &usual), (expected, &other), "{board:?}, rule {rule}, {bytes} bytes");
            }
        }
    }
}

#[test]
fn every_kernel_gives_each_unit_its_value_both_ways_in_any_memory() {
    let (rng, stop) = (&mut fastrand::Rng::with_seed(2), &Stop::default());
    let given = Board::new(14).unwrap().with_queens([(3, 4), (8, 1)]).unwrap();
    let blocked = [random_board(9, &[], rng), random_board(13, &[], rng), given];
    for board in (0..=14).map(|n| Board::new(n).unwrap()).chain(blocked) {
        let plan = &plan(&board);
        let (expected, least) = (recounts(plan), memory::least_bytes(plan.n()));
        assert_eq!(sum(&expected), 3 * backtrack(&board));
        for (bytes, way) in [
            (memory::USUAL_BYTES, Way::Usual),
            (memory::USUAL_BYTES, Way::Other),
            (least, Way::Usual),
            (least + 70_000, Way::Other),
        ] {
            for (simd, counter) in run_on_all(Setup { plan, bytes, stop }) {
                assert_eq!(counts(counter, plan, way), expected, "{simd}, {way:?}, {bytes} bytes, {board:?}");
            }
        }
    }
}

/// Here a unit has several jobs, each with its twin.
#[test]
fn twins_match_backtracking_unit_by_unit() {
    let (plan, stop) = (&plan(&Board::new(16).unwrap()), &Stop::default());
    let counter = Simd::Auto.run(Setup { plan, bytes: memory::USUAL_BYTES, stop }).unwrap();
    assert_eq!(counts(counter, plan, Way::Usual), recounts(plan));
}

/// The bins fill at this size. Each number of sets has its own number of copies, and its own padding.
#[test]
fn stars_of_every_size_match_backtracking_in_every_kernel() {
    let (plan, rng, stop) = (&plan(&Board::new(26).unwrap()), &mut fastrand::Rng::with_seed(6), &Stop::default());
    let class = plan.classes().iter().rfind(|class| class.black == 14).unwrap();
    let slab = Slab::new(plan, class, &class.sets[..1], Way::Usual);
    let mut stars = first_job(&slab);
    stars[1].sets.drain(..stars[1].sets.len() - 1);
    let mut engines = run_on_all(OnProcessor(Setup { plan, bytes: memory::USUAL_BYTES, stop }));
    for sets in [16, 9, 8, 6, 5, 4, 1] {
        stars[0].sets.truncate(sets);
        let (batch, colour) = (&[stars.each_ref()], &slab.colours[0]);
        let cell = |i| Cell { job: 0, sets: [i % sets, 0], even: rng.usize(..colour.even.len()), odd: 0 };
        let cells: Vec<_> = (0..64).map(cell).map(|cell| (cell, colour.recount(batch, cell, stop).unwrap())).collect();
        assert!(cells.iter().any(|&(_, plain)| plain > 0));
        for (simd, engine) in &mut engines {
            let engine = engine.as_mut().unwrap();
            engine.prepare(&slab, batch).and_then(|()| engine.count(&slab, batch, 0, &colour.passes(batch))).unwrap();
            for &(cell, plain) in &cells {
                assert_eq!(engine.get(&slab, batch, 0, cell).unwrap(), plain, "{simd}, {sets} sets, {cell:?}");
            }
        }
    }
}

#[test]
fn large_narrow_boards_match_backtracking_unit_by_unit() {
    let (rng, stop, mut nonzero) = (&mut fastrand::Rng::with_seed(4), &Stop::default(), 0);
    for (n, black, loose) in [(21, 7, 12), (27, 7, 8), (28, 9, 4), (30, 10, 0), (31, 8, 6), (32, 8, 6), (32, 9, 4)] {
        let plan = &plan(&narrow_board(n, black, loose, rng));
        let expected = recounts(plan);
        nonzero += usize::from(sum(&expected) > 0);
        let counter = Simd::Auto.run(Setup { plan, bytes: memory::USUAL_BYTES, stop }).unwrap();
        assert_eq!(counts(counter, plan, Way::Usual), expected, "N={n}");
    }
    assert!(nonzero >= 4);
}

/// The first class of a layer has the widest windows, and the last the most of them.
#[test]
fn boxes_of_large_empty_boards_match_backtracking() {
    let (rng, stop) = (&mut fastrand::Rng::with_seed(5), &Stop::default());
    for (n, black) in [(24, 12), (27, 13), (28, 16), (29, 15), (30, 16), (30, 18), (31, 17), (32, 16)] {
        let plan = &plan(&Board::new(n).unwrap());
        let classes: Vec<&Class> = plan.classes().iter().filter(|class| class.black == black).collect();
        for (class, way) in [(classes[0], Way::Usual), (classes[classes.len() - 2], Way::Other)] {
            let (slab, mut engine) = (Slab::new(plan, class, &class.sets, way), processor(plan, stop));
            for (index, colour) in slab.colours.iter().enumerate() {
                // One set of the other star is one pass for each window.
                let (mut stars, mut nonzero) = (first_job(&slab), 0);
                stars[1 - index].sets.truncate(1);
                let batch = &[stars.each_ref()];
                engine
                    .prepare(&slab, batch)
                    .and_then(|()| engine.count(&slab, batch, index, &colour.passes(batch)))
                    .unwrap();
                for odd in (0..class.sets.len()).cycle().take(32) {
                    let cell = Cell {
                        job: 0,
                        sets: batch[0].map(|star| rng.usize(..star.sets.len())),
                        even: rng.usize(..colour.even.len()),
                        odd,
                    };
                    let plain = colour.recount(batch, cell, stop).unwrap();
                    assert_eq!(engine.get(&slab, batch, index, cell).unwrap(), plain, "N={n}, {black} black, {cell:?}");
                    nonzero += usize::from(plain > 0);
                }
                assert!(nonzero > 0, "N={n}, {black} black");
            }
        }
    }
}

/// The cell was found by hill climbing. One blocked white square brings in every Ce, all with weight 3.
#[test]
fn cells_widen_past_16_bits() {
    let [re, ro, ce, co] = [0xd44b, 0xca2b, 0xe147, 0xe287];
    let (plan, stop, co) = (&plan(&Board::new(32).unwrap().with_blocked([(0, 1)]).unwrap()), &Stop::default(), [co]);
    let class = plan.classes().iter().find(|class| class.sets.contains(&co[0])).unwrap();
    let stars = [re, complement(32, 1, ro)]
        .map(|set| Star { core: (0..2).fold(set, |set, _| set & (set - 1)), sets: vec![set] });
    let (batch, slab, mut engine) =
        (&[stars.each_ref()], Slab::new(plan, class, &co, Way::Usual), processor(plan, stop));
    let value = engine.values(&slab, batch).unwrap()[0];

    let get = |colour, even| {
        u128::from(engine.get(&slab, batch, colour, Cell { job: 0, sets: [0, 0], even, odd: 0 }).unwrap())
    };
    let list = plan.list(class, Role::Ce);
    assert_eq!(get(0, list.iter().position(|&set| set == ce).unwrap()), 76_503);
    assert_eq!(value, (0..list.len()).map(|even| 3 * get(0, even) * get(1, even)).sum());
}

#[test]
fn the_spot_check_catches_a_fault_in_the_search_or_the_product() {
    fn is_caught<V: JoinVector + StarsVector>() -> bool {
        let (plan, stop) = (plan(&Board::new(18).unwrap()), Stop::default());
        let mut worker = Setup { plan: &plan, bytes: memory::USUAL_BYTES, stop: &stop }.run::<V>().unwrap();
        let mut errors = (0..plan.len()).filter_map(|unit| worker.count(unit, Way::Usual, &Piece::whole()).err());
        matches!(errors.next(), Some(Error::SelfCheck(why)) if why.contains("backtracking"))
    }
    assert!(is_caught::<Faulty<NONZERO_SLOTS>>());
    assert!(is_caught::<Faulty<COUNT_LANES>>());
    assert!(is_caught::<Faulty<ADD_LANES>>());
}
