//! Each vector width and way, unit by unit, against plain backtracking on the searches' own folded board.

use super::*;
use crate::simd::faulty::{COUNT_LANES, Faulty};
use crate::simd::run_on_all;
use crate::test_boards::{by_fewest, recount};

fn plan(n: usize) -> (Board, LevelsPlan) {
    let board = Board::new(n).unwrap().fixed_by(Turn::Half).unwrap();
    let problem = Problem::new(Arc::new(board.clone()), Vec::new(), true);
    (board, LevelsPlan { units: Units::new(folded(&problem).unwrap()), form: Arc::clone(problem.form(NAME).unwrap()) })
}

#[derive(Clone)]
struct Values<'a>(&'a Units, &'a [usize], Way);

impl Vectorized for Values<'_> {
    type Output = Result<Vec<u128>>;

    fn run<V: JoinVector + StarsVector>(self) -> Self::Output {
        let (Self(units, picked, way), stop, rng) = (self, Stop::default(), &mut Rng::with_seed(1));
        let mut worker = Worker::new(units.board, &stop);
        picked.iter().map(|&unit| Ok(3 * worker.solutions::<V>(&units.unit(unit), way, rng)?)).collect()
    }
}

fn assert_values(plan: &LevelsPlan, picked: &[usize]) -> u128 {
    let expected = Vec::from_iter(picked.iter().map(|&unit| recount(plan.contents(unit)).value));
    for way in [Way::Usual, Way::Other] {
        for (simd, values) in run_on_all(Values(&plan.units, picked, way)) {
            assert_eq!(values.unwrap(), expected, "{simd}, {way:?}, {} lines", plan.units.board.lines);
        }
    }
    expected.iter().sum()
}

/// The small boards have stars with no row, one row and no core, and halves of equal and unequal size.
#[test]
fn every_unit_has_its_contents_value_and_they_add_up_to_the_count() {
    for (board, plan) in (5..=21).step_by(2).map(plan) {
        assert_eq!(assert_values(&plan, &Vec::from_iter(0..plan.len())), 3 * by_fewest(&board));
    }
}

/// Here lists run to several vectors, and a placement has more than 32 bits. The last units of a layer have the smallest stars.
#[test]
fn units_of_record_boards_match_backtracking() {
    for (n, layer) in [(37, 4), (41, 5), (41, 3)] {
        let plan = plan(n).1;
        assert!(assert_values(&plan, &[plan.units.layers().nth(layer).unwrap().end - 1]) > 0);
    }
}

#[test]
fn the_weights_of_a_layer_add_up_to_its_choices_of_rows_and_columns() {
    let choose = |of: usize, size: usize| (0..size).fold(1, |ways, i| ways * (of - i) / (i + 1));
    for units in [39, 41, 43, 45].map(|n| Units::new(Folded { lines: n / 2 })) {
        let [first, second] = [0, 1].map(|half| units.board.half_len(half));
        for (size, layer) in units.layers().enumerate() {
            let choices = |Unit { stars, columns, weight }| {
                stars[0].sets.len() * stars[1].sets.len() * columns.len() * weight as usize
            };
            let all: usize = layer.map(|unit| choices(units.unit(unit))).sum();
            assert_eq!(all, choose(first, second - size) * choose(second, size).pow(2));
        }
    }
}

/// If this hash changes, old journals no longer add up: restore the rule, and make the change a new one.
#[test]
fn the_units_keep_rule_1() {
    let mut hasher = Hasher::new();
    for units in SIDES.step_by(2).map(|n| Units::new(Folded { lines: n / 2 })) {
        for Unit { stars, columns, weight } in (0..units.len()).map(|unit| units.unit(unit)) {
            let sets = [&stars[0].sets[..], &stars[1].sets, columns, &[weight as u16]].concat();
            sets.iter().for_each(|set| hasher.update(&set.to_le_bytes()));
        }
    }
    assert_eq!(hasher.finalize(), 600_806_562);
}

#[test]
fn the_spot_check_catches_a_faulty_kernel() {
    let plan = plan(27).1;
    let values = Values(&plan.units, &Vec::from_iter(0..plan.len()), Way::Usual).run::<Faulty<COUNT_LANES>>();
    assert!(matches!(values, Err(Error::SelfCheck(_))));
}
