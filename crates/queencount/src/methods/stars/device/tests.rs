//! The kernels against the processor, on OpenCL's device 0. `cargo test -- --ignored` runs them.

use std::io::Write;

use super::*;
use crate::board::Board;
use crate::methods::colours::lines::{MAX_N, layers};
use crate::methods::plan::Piece;
use crate::methods::stars::memory;
use crate::methods::stars::tests::{first_job, plan, processor};
use crate::methods::stars::tuning::MOST_FRAMES;
use crate::methods::stars::window::MOST_COLUMNS;
use crate::run::Stop;
use crate::run::options::{Devices, Options};
use crate::test_boards::{backtrack, narrow_board, random_board};

const SHAPES: [Shape; 3] = [Shape::of(16), Shape::of(64), Shape::of(256)];

fn device() -> Device {
    let device = crate::opencl::devices().into_iter().next().expect("there is no OpenCL device");
    writeln!(std::io::stderr(), "OpenCL device tested: {}", device.name).unwrap();
    device
}

fn program() -> Arc<Program> {
    Arc::new(compile(&device()).unwrap())
}

/// Compares every cell of a job of some classes. It is the last of a batch, behind jobs of other stars if there are any.
fn compare_jobs(program: &Arc<Program>, board: &Board, classes: usize, shapes: &[Shape]) {
    let (plan, stop) = (&plan(board), &Stop::default());
    let picked = plan.classes().iter().rev().step_by(plan.classes().len().div_ceil(classes).max(1));
    for ((class, &shape), way) in picked.zip(shapes.iter().cycle()).zip([Way::Usual, Way::Other].into_iter().cycle()) {
        let slab = Slab::new(plan, class, &class.sets, way);
        let covers = plan.covers(class);
        let batch: Vec<Job> = covers.jobs(class, class.units.start).step_by(3).take(2).collect();
        let mut card = Card::new(Arc::clone(program), usize::MAX, Pace::untried(shape), stop).unwrap();
        let compared = compare(&mut card, &mut *processor(plan, stop), &slab, &batch);
        assert!(compared.is_ok(), "{shape:?}, {way:?}, {board:?}");
    }
}

#[test]
fn the_safe_squares_of_every_layer_fit_the_least_local_memory() {
    for (n, black) in (4..=MAX_N).flat_map(|n| layers(n).map(move |black| (n, black))) {
        let (columns, black_even) = (n.div_ceil(2), black.div_ceil(2));
        let core = black_even.min(columns - black_even).saturating_sub(2);
        let squares = (columns + MOST_FRAMES - 1 - core) * (columns - core);
        let chunks = squares * layouts::SQUARE_CHUNKS + layouts::CHUNKS * 2 * layouts::DIAGONALS;
        assert!(16 * chunks + 512 <= LEAST_LOCAL_BYTES, "N={n}, {black} black");
    }
}

#[test]
fn the_stacks_and_trays_of_every_core_fit_the_least_local_memory() {
    for core in 0..=layouts::MOST_QUEENS - 2 {
        assert!(lots::space_to_find(LEAST_LOCAL_BYTES, size_of::<u16>() << (core + 1), core).1 >= 16, "{core} rows");
    }
}

/// PoCL takes them as names, but a stricter compiler need not.
#[test]
fn no_kernel_uses_a_word_that_opencl_reserves() {
    let reserved = r"\b((quad|half|bool)[0-9]+|quad|half|complex|imaginary|ulonglong|generic|pipe|uniform|(float|double)[0-9]+x[0-9]+)\b";
    let (source, reserved) =
        (layouts::source(), regex::bytes::RegexBuilder::new(reserved).unicode(false).build().unwrap());
    for code in source.lines().filter_map(|line| line.split("//").next()) {
        assert!(!reserved.is_match(code.as_bytes()), "{code}");
    }
}

/// Their units have many jobs. Some of the even board's have no twin, and the least memory cuts both Co and batches.
#[test]
#[ignore = "needs an OpenCL device"]
fn batches_give_each_job_its_value_within_any_memory() {
    let (rng, stop) = (&mut fastrand::Rng::with_seed(4), &Stop::default());
    for (board, way) in [
        (Board::new(18).unwrap(), Way::Usual),
        (Board::new(19).unwrap(), Way::Other),
        (random_board(16, &[], rng), Way::Usual),
    ] {
        let plan = &plan(&board);
        let mut expected = Setup { plan, bytes: memory::USUAL_BYTES, stop }.with(processor(plan, stop));
        for bytes in [usize::MAX, memory::least_with_device(plan.n())] {
            let mut card = Setup { plan, bytes, stop }.on_device(&device(), Default::default()).unwrap();
            for unit in (0..plan.len()).rev().step_by(plan.len() / 8) {
                let [found, expected] =
                    [&mut card, &mut expected].map(|counter| counter.count(unit, way, &Piece::whole()).unwrap());
                assert_eq!(found, expected, "unit {unit}, {bytes} bytes, {board:?}");
            }
            assert!(card.bytes() <= memory::with_device(bytes)[1]);
        }
    }
}

#[test]
#[ignore = "needs an OpenCL device"]
fn whole_boards_give_the_plain_count() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for board in (0..=14).map(|n| Board::new(n).unwrap()).chain((5..=13).map(|n| random_board(n, &[], rng))) {
        let options = Options::new().devices(Devices::Numbers(vec![0, 0])).double_check(board.size() < 13);
        assert_eq!(crate::count(&board, &options).unwrap().solutions, backtrack(&board), "{board:?}");
    }
}

#[test]
#[ignore = "needs an OpenCL device"]
fn every_shape_gives_the_processors_cells() {
    let (program, rng) = (program(), &mut fastrand::Rng::with_seed(2));
    for board in
        [Board::new(18).unwrap(), Board::new(19).unwrap(), random_board(17, &[], rng), narrow_board(31, 8, 6, rng)]
    {
        compare_jobs(&program, &board, 6, &SHAPES);
    }
}

/// Small enough for Oclgrind, which finds races, stray accesses and uninitialised reads.
#[test]
#[ignore = "needs an OpenCL device"]
fn a_few_small_jobs_give_the_processors_cells() {
    let (program, rng) = (program(), &mut fastrand::Rng::with_seed(3));
    for board in [Board::new(8).unwrap(), Board::new(10).unwrap(), random_board(9, &[], rng)] {
        compare_jobs(&program, &board, 2, &SHAPES[..2]);
    }
    // One pass that fills its bins.
    compare_pass(&program, 20, 10, SHAPES[1]);
}

/// Black's counts from one pass of the class's first job, with a whole star.
fn one_pass(engine: &mut dyn Engine, slab: &Slab, window: usize) -> Vec<u16> {
    let mut stars = first_job(slab);
    stars[1].sets.truncate(1);
    let (batch, pass) = (&[stars.each_ref()], Pass { job: 0, set: 0, window });
    engine.prepare(slab, batch).and_then(|()| engine.count(slab, batch, 0, &[pass])).unwrap();
    let counts = engine.counts(0, slab.colours[0].places(pass)).unwrap();
    assert!(counts.iter().any(|&count| count > 0));
    counts
}

/// The widest pass of a layer's crowded colour, with a few Co.
fn compare_pass(program: &Arc<Program>, n: usize, black: usize, shape: Shape) {
    let (plan, stop) = (&plan(&Board::new(n).unwrap()), &Stop::default());
    let class = plan.classes().iter().rfind(|class| class.black == black && class.sets.len() > 4).unwrap();
    let slab = &Slab::new(plan, class, &class.sets[..3], Way::Usual);
    let windows = slab.colours[0].windows.windows.iter().enumerate();
    let window = windows.max_by_key(|(_, window)| window.shifts.len()).unwrap().0;
    let card = &mut Card::new(Arc::clone(program), usize::MAX, Pace::untried(shape), stop).unwrap();
    assert!(
        one_pass(card, slab, window) == one_pass(&mut *processor(plan, stop), slab, window),
        "N={n}, {black} black"
    );
}

#[test]
#[ignore = "needs an OpenCL device"]
fn boxes_of_record_boards_give_the_processors_cells() {
    let program = program();
    for ((n, black), &shape) in [(28, 14), (28, 18), (30, 16), (32, 16)].into_iter().zip(SHAPES.iter().cycle()) {
        compare_pass(&program, n, black, shape);
    }
}

/// A device with small groups makes the trial pick any multiple of 16. A light colour keeps the passes short.
#[test]
#[ignore = "needs an OpenCL device"]
fn every_size_of_group_counts_the_widest_window() {
    let program = program();
    let (plan, stop) = (&plan(&Board::new(31).unwrap()), &Stop::default());
    let widest = |slab: &Slab| {
        let windows = &slab.colours[0].windows;
        windows.windows.iter().position(|window| windows.numbering.columns + window.shifts.len() - 1 == MOST_COLUMNS)
    };
    let mut slabs = plan.classes().iter().map(|class| Slab::new(plan, class, &class.sets, Way::Usual));
    let (window, slab) = &slabs.find_map(|slab| Some((widest(&slab)?, slab))).unwrap();
    let expected = one_pass(&mut *processor(plan, stop), slab, *window);
    for items in (16..=256).step_by(16) {
        let mut card = Card::new(Arc::clone(&program), usize::MAX, Pace::untried(Shape::of(items)), stop).unwrap();
        assert!(one_pass(&mut card, slab, *window) == expected, "{items} work-items");
    }
}

/// Lots then run out of starts or of pages, and stints are split.
#[test]
#[ignore = "needs an OpenCL device"]
fn too_little_room_only_cuts_the_lots_finer() {
    let (program, plan, stop) = (program(), &plan(&Board::new(22).unwrap()), &Stop::default());
    let class = typical_class(plan).unwrap();
    let slab = &Slab::new(plan, class, &class.sets[..2], Way::Usual);
    let expected = one_pass(&mut *processor(plan, stop), slab, 0);
    let card = |most| {
        let mut card = Card::new(Arc::clone(&program), usize::MAX, Pace::untried(SHAPES[1]), stop).unwrap();
        card.lots.most = most;
        card
    };
    for most in [[40, 1 << 20], [1 << 20, 330], [100, 400]] {
        assert!(one_pass(&mut card(most), slab, 0) == expected, "{most:?}");
    }
    let job = first_job(slab);
    assert!(matches!(<dyn Engine>::values(&mut card([1, 1]), slab, &[job.each_ref()]), Err(Error::Limit(_))));
}

#[test]
#[ignore = "needs an OpenCL device"]
fn a_faulty_kernel_is_caught_before_the_count_and_during_it() {
    let source = layouts::source()
        .replace("bits.x + bits.y + bits.z + bits.w", "bits.x + bits.y + bits.z + bits.w - (bits.x > 1)");
    let program = Arc::new(Program::build(&device(), &source).unwrap());
    let (plan, stop) = (&plan(&Board::new(18).unwrap()), &Stop::default());
    let class = plan.classes().iter().max_by_key(|class| class.units.len()).unwrap();
    let (slab, covers) = (Slab::new(plan, class, &class.sets, Way::Usual), plan.covers(class));
    let mut card = Card::new(program, usize::MAX, Pace::untried(SHAPES[1]), stop).unwrap();
    let job = covers.jobs(class, class.units.start).next().unwrap();
    assert!(matches!(compare(&mut card, &mut *processor(plan, stop), &slab, &[job]), Err(Error::SelfCheck(_))));

    let mut counter = Setup { plan, bytes: 0, stop }.with(Box::new(card));
    assert!(
        (0..plan.len())
            .any(|unit| matches!(counter.count(unit, Way::Usual, &Piece::whole()), Err(Error::SelfCheck(_))))
    );
}
