//! A systematic sweep of small boards. Random ones seldom meet the edge of a shortcut's condition, and two releases were wrong there.
//!
//! A *layout* is one choice on each axis of `layouts.rs`. Each takes every number of queens, and so every residue and every number
//! of spare lines. `questions.rs` compares the answers with the brute force's, and `coverage.rs` makes sure of what was met.

mod coverage;
mod layouts;
mod questions;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use coverage::Coverage;
use fastrand::Rng;
use layouts::{Layout, Shape, TURNS};
use queencount::{Method, Turn};
use questions::Asker;

use crate::brute::Brute;
use crate::moves::Case;

enum Task {
    Layout(Layout),
    /// Plain queens on 14 by 14, with so many blocked squares. No smaller board is counted by subtraction.
    Blocks(usize),
}

/// For each number of queens, the brute force may take so many `steps`.
fn ask_layout(layout: Layout, steps: u64, coverage: &mut Coverage, rng: &mut Rng) {
    let case = layout.case(rng);
    if case.turning().is_some_and(|turn| !case.symmetries().contains(&turn)) {
        return;
    }
    coverage.layouts += 1;
    let (brute, mut truths) = (Brute::new(&case), Vec::new());
    for queens in 0..=brute.capacity() + 1 {
        let case = Case { place: Some(queens), ..case.clone() };
        let is_plain = case.board().is_plain();
        let Some(truth) = brute.truth(queens, if is_plain { u64::MAX } else { steps }) else {
            coverage.passed_over += 1;
            continue;
        };
        coverage.boards += 1;
        naming(&case, || Asker { case: &case, truth: &truth, coverage, rng }.ask_all(Method::ALL));
        truths.push(truth);
    }
    if truths.len() == brute.capacity() + 2 {
        naming(&case, || questions::ask_by_queens(&case, &truths, coverage, rng));
    }
}

fn ask_blocks(count: usize, coverage: &mut Coverage, rng: &mut Rng) {
    let mut case = Case { rows: 14, columns: 14, ..Case::default() };
    case.blocked = rng.choose_multiple(case.squares(), count).into_iter().collect();
    let truth = &Brute::new(&case).truth(14, u64::MAX).unwrap();
    coverage.boards += 1;
    naming(&case, || Asker { case: &case, truth, coverage, rng }.ask_all(&[Method::Auto]));
}

/// A panic within the library does not say which board it was.
fn naming(case: &Case, ask: impl FnOnce()) {
    assert!(catch_unwind(AssertUnwindSafe(ask)).is_ok(), "that was on {case:?}");
}

/// Each task has a seed of its own, so what is asked does not depend on the threads.
fn sweep(tasks: impl Iterator<Item = Task> + Send, seed: u64, steps: u64) -> Coverage {
    let mut seeds = Rng::with_seed(seed);
    let tasks = Mutex::new(tasks.map(move |task| (task, seeds.fork())));
    let next = || tasks.lock().unwrap().next();
    let work = || {
        let mut coverage = Coverage::default();
        while let Some((task, mut rng)) = next() {
            match task {
                Task::Layout(layout) => ask_layout(layout, steps, &mut coverage, &mut rng),
                Task::Blocks(count) => ask_blocks(count, &mut coverage, &mut rng),
            }
        }
        coverage
    };
    let coverage = std::thread::scope(|scope| {
        let threads =
            Vec::from_iter((0..std::thread::available_parallelism().unwrap().get()).map(|_| scope.spawn(work)));
        threads.into_iter().map(|thread| thread.join().unwrap()).reduce(Coverage::merge).unwrap()
    });
    println!("{coverage}");
    coverage
}

/// Some of each kind of layout. The plain and the bare ones are few, but have methods and shortcuts of their own.
fn slice(rng: &mut Rng) -> Vec<Task> {
    let all = layouts::all();
    let mut some =
        |count, is_wanted: &dyn Fn(&Layout) -> bool| rng.choose_multiple(all.iter().copied().filter(is_wanted), count);
    let is_empty_and_plain = |layout: &Layout| layout.is_bare() && Layout { turn: None, ..*layout }.is_plain();
    let mut layouts = some(80, &Layout::is_plain);
    layouts.extend(some(40, &|layout| layout.is_bare() && layout.shape == Shape::Torus && layout.turn.is_none()));
    layouts.extend(some(40, &|layout| layout.is_bare() && layout.turn.is_some()));
    layouts.extend(some(8, &|layout| layout.turn == Some(Turn::Half) && is_empty_and_plain(layout)));
    for turn in TURNS {
        layouts.extend(some(200, &|layout| layout.turn == turn));
    }
    [1, 2, 3].map(Task::Blocks).into_iter().chain(layouts.into_iter().map(Task::Layout)).collect()
}

#[test]
fn a_slice_agrees_with_the_brute_force_and_meets_every_shortcut_on_both_sides() {
    let coverage = sweep(slice(&mut Rng::with_seed(0)).into_iter(), 0, 20_000);
    assert_eq!(coverage.missed(), [""; 0]);
}

/// `scripts/sweep` runs this. Each round is a slice, and then every layout, in a random order and with new squares.
#[test]
#[ignore = "it runs for as long as it is told"]
fn for_longer() {
    let number = |name| std::env::var(name).map_or(1, |text| text.parse::<u64>().expect("a whole number"));
    let (start, time, seed) = (Instant::now(), Duration::from_secs(60 * number("SWEEP_MINUTES")), number("SWEEP_SEED"));
    let mut rng = Rng::with_seed(seed);
    println!("a round has {} layouts, and the seed is {seed}", layouts::all().len());
    let round = move || {
        let mut rest = Vec::from_iter(
            layouts::all().into_iter().map(Task::Layout).chain([1, 2, 3].repeat(8).into_iter().map(Task::Blocks)),
        );
        rng.shuffle(&mut rest);
        slice(&mut rng).into_iter().chain(rest)
    };
    let coverage = sweep(std::iter::repeat_with(round).flatten().take_while(|_| start.elapsed() < time), seed, 100_000);
    assert_eq!(coverage.missed(), [""; 0]);
}
