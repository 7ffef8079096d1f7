//! Each kernel, filter depth, vector width and cell width, against plain backtracking.

use super::area::Area;
use super::cells::{self, Cells};
use super::cost::Kernel;
use super::factors::Factors;
use super::fold::Fold;
use super::matrix::Matrix;
use super::rounds::Round;
use super::sampler::Sampler;
use super::shape::Shape;
use super::sheet::Sheet;
use super::weights::Source;
use super::worker::Job;
use super::*;
use crate::board::{Open, Symmetry};
use crate::run::Stop;
use crate::search::classic;
use crate::simd::{Vector, Vectorized, run_wide_portable};
use crate::{Board, Method, Simd, Square};

/// `None` stands for AVX-512's width in portable code.
fn vectors() -> impl Iterator<Item = Option<Simd>> {
    Simd::available().map(Some).chain([None])
}

fn value(plan: &Plan, unit: usize, simd: Option<Simd>, forced: Option<(Kernel, usize)>, budget: Budget) -> u128 {
    let stop = Stop::default();
    let mut worker = Worker::new(plan, simd.unwrap_or(Simd::Portable), budget, &stop).unwrap();
    worker.forced = forced;
    match simd {
        Some(_) => worker.count(unit).unwrap(),
        None => run_wide_portable(Job { worker: &mut worker, unit, sampler: &mut Sampler::default() }).unwrap(),
    }
}

fn roomy() -> Budget {
    Budget { part_bytes: 500 << 20, items: 1 << 20 }
}

fn backtrack(board: &Board) -> u128 {
    classic::search(&Open::whole(board), Method::Arrays, &mut &Stop::default()).into()
}

fn recount(plan: &Plan, unit: usize) -> u128 {
    plan.tiles(unit).into_iter().map(|tile| plan.recount(tile, &Stop::default()).unwrap()).sum()
}

/// Random blocked squares, with all their images under the group that the symmetries generate.
fn random_board(n: usize, symmetries: &[Symmetry], rng: &mut fastrand::Rng) -> Board {
    let mut squares: Vec<Square> =
        (0..1 + n / 4).map(|_| Square::new(rng.u32(..n as u32), rng.u32(..n as u32))).collect();
    for symmetry in symmetries.iter().cycle().take(4 * symmetries.len()) {
        squares.extend(squares.clone().into_iter().map(|square| symmetry.apply(square, n)));
    }
    Board::new(n).unwrap().with_blocked(squares).unwrap()
}

#[test]
fn every_group_of_symmetries_gives_the_plain_count() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for n in 1..=11 {
        for (a, b) in Symmetry::all().enumerate().flat_map(|(i, a)| Symmetry::all().skip(i).map(move |b| (a, b))) {
            let board = random_board(n, &[a, b], rng);
            let plan = Plan::new(&board).unwrap();
            let total: u128 = (0..plan.len()).map(|unit| value(&plan, unit, Some(Simd::Auto), None, roomy())).sum();
            assert_eq!(total, 3 * backtrack(&board), "{board:?}");
        }
    }
}

#[test]
fn every_kernel_at_every_depth_gives_each_unit_its_value() {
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
        let plan = Plan::new(&board).unwrap();
        let values: Vec<u128> = (0..plan.len()).map(|unit| recount(&plan, unit)).collect();
        assert_eq!(values.iter().sum::<u128>(), 3 * backtrack(&board));
        for (unit, &expected) in values.iter().enumerate() {
            for (simd, kernel) in vectors().flat_map(|simd| [(simd, Kernel::Lanes), (simd, Kernel::Hits)]) {
                for depth in [0, 1, 2, 3, 5, 8, 12] {
                    let got = value(&plan, unit, simd, Some((kernel, depth)), roomy());
                    assert_eq!(got, expected, "{simd:?} {kernel:?} depth {depth}, unit {unit} of {board:?}");
                }
            }
        }
    }
}

#[test]
fn too_little_memory_only_cuts_the_work_finer() {
    let symmetric = random_board(10, &[Symmetry::HALF_TURN], &mut fastrand::Rng::with_seed(3));
    for board in [symmetric, Board::new(9).unwrap(), Board::new(12).unwrap()] {
        let (plan, expected) = (Plan::new(&board).unwrap(), 3 * backtrack(&board));
        for (part_bytes, items) in [(1, 1), (20_000, 7)] {
            for (simd, kernel) in vectors().flat_map(|simd| [(simd, Kernel::Lanes), (simd, Kernel::Hits)]) {
                let value = |unit| value(&plan, unit, simd, Some((kernel, 2)), Budget { part_bytes, items });
                assert_eq!((0..plan.len()).map(value).sum::<u128>(), expected);
            }
        }
    }
}

/// One worker takes all the units, so each finds the cells that the last one left.
#[test]
fn folded_units_match_backtracking_in_any_order() {
    let (rng, stop) = (&mut fastrand::Rng::with_seed(5), Stop::default());
    for n in 13..=16 {
        let plan = Plan::new(&Board::new(n).unwrap()).unwrap();
        let mut units: Vec<(usize, u128)> = (0..plan.len()).map(|unit| (unit, recount(&plan, unit))).collect();
        let mut worker = Worker::new(&plan, Simd::Auto, roomy(), &stop).unwrap();
        for forced in [None, Some((Kernel::Hits, 6)), Some((Kernel::Lanes, 3))] {
            rng.shuffle(&mut units);
            worker.forced = forced;
            for &(unit, expected) in &units {
                assert_eq!(worker.count(unit).unwrap(), expected, "N={n} {forced:?}, unit {unit}");
            }
        }
    }
}

/// Whole units of these boards take too long, but the fold alone can be checked at every size.
#[test]
fn a_fold_maps_each_pair_of_sets_to_a_counted_shift_or_reflection() {
    let rng = &mut fastrand::Rng::with_seed(6);
    for n in 14..=MAX_JOIN {
        let plan = Plan::new(&Board::new(n).unwrap()).unwrap();
        let (part, white) = (plan.part(rng.usize(..plan.len())), rng.bool());
        let sets = [Source::Ce, Source::Co].map(|source| part.masks(source, white));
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

/// A board that is one tile, on which all columns but a few keep one colour too.
fn narrow_tile(n: usize, black_a_side: usize, loose_columns: usize, rng: &mut fastrand::Rng) -> Board {
    let mut black_lines = || {
        let mut by_parity = [0, 1].map(|parity| (parity..n).step_by(2).collect::<Vec<_>>());
        by_parity.iter_mut().for_each(|lines| rng.shuffle(lines));
        [&by_parity[0][..black_a_side], &by_parity[1][..black_a_side - n % 2]].concat()
    };
    let (rows, columns) = (black_lines(), black_lines());
    let blocked = (0..n * n).map(|i| (i / n, i % n)).filter(|(row, column)| {
        let is_black = (row + column) % 2 == 0;
        is_black != rows.contains(row) || *column >= loose_columns && is_black != columns.contains(column)
    });
    Board::new(n).unwrap().with_blocked(blocked.map(|(row, column)| (row as u32, column as u32))).unwrap()
}

/// These have several slabs, many passes, long records, the top bits of a word, and cells past one byte.
#[test]
fn large_boards_match_backtracking_unit_by_unit() {
    let rng = &mut fastrand::Rng::with_seed(4);
    let mut nonzero = 0;
    for (n, black, loose) in
        [(20, 5, 20), (21, 7, 21), (27, 7, 8), (28, 9, 4), (30, 10, 0), (31, 8, 6), (32, 8, 6), (32, 9, 4)]
    {
        let plan = Plan::new(&narrow_tile(n, black, loose, rng)).unwrap();
        for unit in 0..plan.len() {
            let expected = recount(&plan, unit);
            nonzero += usize::from(expected > 0);
            for simd in vectors() {
                for forced in [None, Some((Kernel::Lanes, 0)), Some((Kernel::Lanes, 4)), Some((Kernel::Hits, 4))] {
                    assert_eq!(value(&plan, unit, simd, forced, roomy()), expected, "N={n} {simd:?} {forced:?}");
                }
            }
        }
    }
    assert!(nonzero >= 6);
}

struct AddMany;

impl Vectorized for AddMany {
    type Output = ();

    /// Adds to the first cells of a real sheet, and reads them back from its matrix.
    fn run<V: Vector>(self) {
        let plan = Plan::new(&Board::new(12).unwrap().with_blocked([(0, 1)]).unwrap()).unwrap();
        let part = plan.part(plan.len() / 2);
        let (factors, shape) = (Factors::new(&part, &plan.weights), Shape::new(&part, false));
        let sheet = Sheet::new(&plan.board, &part, &factors, &shape, Area::whole(&shape));
        let round = Round { pieces: sheet.pieces[..1].to_vec(), panels: sheet.pieces[0].panels };
        let (mut cells, mut matrix, mut row) = (Cells::new().unwrap(), Matrix::default(), [0; 3]);
        let add = |cells: &mut Cells, times: u32| {
            let (narrow, wide) = cells.parts();
            (0..times).for_each(|_| cells::add(narrow, wide, 0, [V::splat(48 | 1 << 16), V::splat(0)]));
        };
        add(&mut cells, 70_001);
        cells.check().unwrap();
        matrix.reset(shape.len).unwrap();
        cells.drain::<V>(&sheet, &round, &mut matrix);
        matrix.tally(&vec![1; 66_000]);
        matrix.check().unwrap();
        matrix.add_to(0, 2, &mut row);
        assert_eq!(row, [2 * 48 * 70_001, 2 * 66_000, 2 * 70_001]);

        add(&mut cells, 400_000);
        assert!(cells.check().is_err());
        matrix.add(0, &[(1 << 24) - 48 * 70_001]);
        assert!(matrix.check().is_err());
    }
}

#[test]
fn cells_widen_past_sixteen_bits_and_never_wrap() {
    Simd::available().for_each(|simd| simd.run(AddMany).unwrap());
    run_wide_portable(AddMany);
}

#[test]
fn no_board_has_more_queens_in_a_quarter_than_the_kernels_take() {
    for n in 27..=MAX_JOIN {
        let plan = Plan::new(&Board::new(n).unwrap().with_blocked([(0, 1)]).unwrap()).unwrap();
        for mut part in [0, plan.len() - 1].map(|unit| plan.part(unit)) {
            let crowded = part.black.max(n - part.black);
            if crowded.div_ceil(2) > table::MAX_QUEENS {
                // Even the most spread-out lines of the layer are too cramped.
                let layer = layer::Layer::new(&plan.board, part.black.div_ceil(2), false);
                (part.re, part.ro, part.ce, part.co) = (layer.re, layer.ro, layer.ce, layer.co);
                part.drop_cramped_sets();
                assert!(part.is_empty(), "N={n}, {crowded} on one colour");
            }
        }
    }
}
