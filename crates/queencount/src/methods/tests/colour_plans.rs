//! No whole count can check a plan at record sizes, and the spot check sees cells but not their weights.
//!
//! So the weights are added up, as if every cell counted 1. The rules that journals name are pinned by a hash too. If a
//! hash changes, old journals no longer add up: restore the rule, and make the change a new one.

use std::collections::BTreeMap;

use crc32fast::Hasher;

use crate::board::Board;
use crate::methods::colours::lines::{MAX_N, Role, complement, layers, line_count, subsets};
use crate::methods::join::plan::{JoinPlan, Set, classes};
use crate::methods::stars::plan::{Class, Star, StarsPlan};
use crate::test_boards::{GROUPS, symmetric_board, whole};

/// By black queens.
type Sums = BTreeMap<usize, u128>;

/// Where a symmetry swaps the colours, a layer stands for its image too.
fn three_times_the_cells(n: usize, swaps_colours: bool) -> Sums {
    let mut sums = Sums::new();
    for black in layers(n) {
        let sets = |parity| subsets(line_count(n, parity), (black + 1 - parity) / 2).count() as u128;
        let layer = if swaps_colours && n.is_multiple_of(2) { black.max(n - black) } else { black };
        *sums.entry(layer).or_default() += 3 * (sets(0) * sets(1)).pow(2);
    }
    sums
}

fn hash(hasher: &mut Hasher, numbers: impl IntoIterator<Item = impl Into<u128>>) {
    numbers.into_iter().for_each(|number| hasher.update(&number.into().to_le_bytes()));
}

fn weigh_the_join(board: &Board, hasher: &mut Hasher) -> Sums {
    let (plan, mut sums) = (JoinPlan::new(whole(board)), Sums::new());
    let (weights, mut ranges) = (&plan.weights, BTreeMap::new());
    for (units, black, _) in plan.runs() {
        // By a range of another list: for each class of the run's Re, its sets by the ties that they add.
        let mut ties = BTreeMap::<_, Vec<[u128; 9]>>::new();
        for unit in units {
            let sets = plan.sets(unit).1;
            let names = [0, 1, 2, 3].map(|role| (black, role, sets[role][0].mask, sets[role].len()));
            for (name, sets) in names.into_iter().zip(sets) {
                let digest = ranges.entry(name).or_insert_with(|| {
                    crc32fast::hash(&sets.iter().flat_map(|set| set.mask.to_le_bytes()).collect::<Vec<_>>())
                });
                hash(hasher, [*digest]);
            }
            for role in [Role::Ro, Role::Ce, Role::Co] {
                let tally = |re: &[Set]| {
                    let mut tally = [0; 9];
                    let ties = |&set: &Set| match role {
                        Role::Ce => weights.even_ties(black, re[0], set),
                        _ => weights.ties(black, role, re[0], set),
                    };
                    sets[role as usize].iter().filter_map(ties).for_each(|ties| tally[ties as usize] += 1);
                    tally
                };
                ties.entry(names[role as usize]).or_insert_with(|| classes(sets[0]).map(tally).collect());
            }
            let ([ro, ce, co], mut sum) = ([1, 2, 3].map(|role| &ties[&names[role]]), 0);
            for (class, re) in classes(sets[0]).enumerate() {
                let kinds = |tally: &[[u128; 9]]| (0..).zip(tally[class]).filter(|kind| kind.1 > 0);
                for (ro, ce) in kinds(ro).flat_map(|ro| kinds(ce).map(move |ce| (ro, ce))) {
                    let weight = |co: (u32, u128)| u128::from(weights.weight(ro.0 + ce.0 + co.0)) * co.1;
                    sum += re.len() as u128 * ro.1 * ce.1 * kinds(co).map(weight).sum::<u128>();
                }
            }
            hash(hasher, [sum]);
            *sums.entry(black).or_default() += sum;
        }
    }
    sums
}

fn weigh_stars(board: &Board, rule: u32, hasher: &mut Hasher) -> Sums {
    let (plan, mut sums) = (StarsPlan::new(whole(board), rule), Sums::new());
    for class in plan.classes() {
        let covers = plan.covers(class);
        let [black, white] = &covers.0;
        // A twin moves each of its stars whatever the other is.
        let pairs: Vec<_> = black.iter().filter_map(|star| Some((star, plan.twin([star, &white[0]])?))).collect();
        let black_twins: Vec<Star> = pairs.iter().map(|(_, [twin, _])| twin.clone()).collect();
        let white_twins: Vec<Star> =
            white.iter().filter_map(|star| plan.twin([pairs.first()?.0, star]).map(|[_, twin]| twin)).collect();
        for stars in [[black, white], [&black_twins, &white_twins]] {
            for star in stars.into_iter().flatten() {
                hash(hasher, [star.core, star.sets.len() as u16].into_iter().chain(star.sets.iter().copied()));
            }
            let sum = weigh_class(&plan, class, stars);
            hash(hasher, [class.units.end as u128, sum]);
            *sums.entry(class.black).or_default() += sum;
        }
        hash(hasher, [Role::Ce, Role::Co].into_iter().flat_map(|role| plan.list(class, role)).copied());
    }
    sums
}

/// The weights of the cells of each black star with each white one.
fn weigh_class(plan: &StarsPlan, class: &Class, [black, white]: [&Vec<Star>; 2]) -> u128 {
    /// Of each kind: one set, and how many there are.
    fn kinds<K: Ord>(sets: impl Iterator<Item = u16>, kind: impl Fn(u16) -> K) -> Vec<(u16, u128)> {
        let mut kinds = BTreeMap::new();
        sets.for_each(|set| kinds.entry(kind(set)).or_insert((set, 0)).1 += 1);
        kinds.into_values().collect()
    }
    let ties = |role, set| plan.ties(class, role, set);
    let (re, ro) = (black.iter().flat_map(|star| &star.sets), white.iter().flat_map(|star| &star.sets));
    let ro = kinds(ro.map(|&set| complement(plan.n(), 1, set)), |set| ties(Role::Ro, set));
    let re = kinds(re.copied(), |set| (ties(Role::Re, set), plan.weight(class, [set, ro[0].0], false)));
    let ce = kinds(plan.list(class, Role::Ce).iter().copied(), |set| ties(Role::Ce, set));
    let co: u32 = class.sets.iter().map(|&set| plan.images(class.black, Role::Co, set)).sum();
    let rows = re.iter().flat_map(|re| ro.iter().map(move |ro| ([re.0, ro.0], re.1 * ro.1)));
    let weight = |rows, ce: &(u16, u128)| u128::from(co * plan.weight(class, rows, ties(Role::Ce, ce.0))) * ce.1;
    rows.map(|(rows, times)| times * ce.iter().map(|ce| weight(rows, ce)).sum::<u128>()).sum()
}

/// Checks the empty boards and one that has no symmetry, and returns the hash of their plans.
fn check(weigh: impl Fn(&Board, &mut Hasher) -> Sums) -> u32 {
    let mut hasher = Hasher::new();
    for n in 4..=MAX_N {
        assert_eq!(weigh(&Board::new(n).unwrap(), &mut hasher), three_times_the_cells(n, true), "N={n}");
    }
    for n in 12..=26 {
        let board = Board::new(n).unwrap().with_blocked([(0, 1)]).unwrap();
        assert_eq!(weigh(&board, &mut hasher), three_times_the_cells(n, false), "N={n}, blocked");
    }
    hasher.finalize()
}

#[test]
fn the_join_weighs_each_layer_in_full_and_keeps_its_rule() {
    assert_eq!(check(weigh_the_join), 1_222_387_093);
}

#[test]
fn stars_weigh_each_layer_in_full_and_keep_rule_1() {
    assert_eq!(check(|board, hasher| weigh_stars(board, 1, hasher)), 3_343_929_505);
}

#[test]
fn stars_weigh_each_layer_in_full_and_keep_rule_2() {
    assert_eq!(check(|board, hasher| weigh_stars(board, 2, hasher)), 919_257_447);
}

#[test]
fn the_join_weighs_each_layer_in_full_under_every_group() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for (n, group) in (17..=20).flat_map(|n| GROUPS.map(|group| (n, group))) {
        let board = symmetric_board(n, group, 1, rng);
        let swaps_colours = group.iter().any(|symmetry| symmetry.flip_rows != symmetry.flip_columns);
        assert_eq!(weigh_the_join(&board, &mut Hasher::new()), three_times_the_cells(n, swaps_colours), "{board:?}");
    }
}
