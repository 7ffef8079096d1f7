//! What a question would take here, from timing a sample of its real work.

#[cfg(test)]
mod tests;

use super::approx;
use super::by_square::{self, Gathered};
use crate::base::error::Result;
use crate::board::{Board, Puzzle, Square};
use crate::count::estimate::probes::{USUAL_SECONDS, sample};
use crate::count::estimate::{Estimate, of_plan, of_question};
use crate::count::question::{Asked, Question};
use crate::count::resources::SHARED_BYTES;
use crate::methods::list::Method;
use crate::methods::plan::Probe;
use crate::run::options::{Options, cores};
use crate::run::{Pool, Stopwatch, Watch};

/// Estimates [`count`](crate::count) with the same options. It answers within three minutes. Where nearly all probes of a
/// long search die, there is no estimate, and the result is [`Error::GaveUp`](crate::Error::GaveUp).
///
/// ```
/// use queencount::{Board, Options};
///
/// let estimate = queencount::estimate(&Board::new(14)?, &Options::new())?;
/// assert!(estimate.core_seconds > 0.0 && estimate.memory_bytes > 0);
/// # Ok::<(), queencount::Error>(())
/// ```
pub fn estimate(board: &Board, options: &Options) -> Result<Estimate> {
    estimate_of(board, Question::Count, options)
}

/// The same for any long question.
pub fn estimate_of(board: &Board, question: Question, options: &Options) -> Result<Estimate> {
    let watch = &mut Watch::new(options);
    match question {
        Question::BySquare => of_squares(board, watch),
        Question::Approximate(error) => {
            let (set_up, runs, populations) = approx::trial(board, error, watch)?;
            let (threads, pool) = (options.thread_count()?, Pool::new(options.thread_count()?.min(cores())));
            let run = |seed| {
                populations
                    .iter()
                    .try_for_each(|all| all.run(&mut fastrand::Rng::with_seed(seed), &pool.stop).map(drop))
            };
            let prober = || Ok(|_, seed| Ok(Probe::alive(runs * Stopwatch::start().time(|| run(seed))?)));
            let mean = watch.within(0.0, |options| sample(&pool, &mut Watch::new(options), USUAL_SECONDS, prober))?;
            Ok(Estimate::of(&mean, set_up, SHARED_BYTES, Method::Auto, threads))
        }
        _ => of_question(board, Asked::new(question, options.unique)?, options, USUAL_SECONDS),
    }
}

/// Where each square has a count of its own, a few of them are timed.
fn of_squares(board: &Board, watch: &mut Watch) -> Result<Estimate> {
    const SQUARES: usize = 6;
    if let Some(boards) = by_square::by_subtraction(board, &watch.options)? {
        let share = 1.0 / boards.len() as f64;
        let mut of = |board: &Board| watch.within(share, |options| of_squares(board, &mut Watch::new(options)));
        let first = of(&boards[0])?;
        return boards[1..].iter().try_fold(first, |all, board| Ok(all.then(of(board)?)));
    }
    let gathered = by_square::gathered(board, &watch.options)?;
    let total = watch.within(0.2, |options| of_question(board, Asked::COUNT, options, USUAL_SECONDS / 2.0))?;
    if let Some(Gathered { method, plan, .. }) = gathered {
        return Ok(
            total.then(watch.within(0.8, |options| of_plan(&*plan, method, board.size(), options, USUAL_SECONDS))?)
        );
    } else if board.is_empty_torus() {
        return Ok(total);
    }
    let symmetries = board.symmetries();
    let mut squares = if board.conflict().is_none() { Puzzle::new(board).squares } else { Vec::new() };
    squares.retain(|&square: &Square| symmetries.iter().all(|&symmetry| board.rules.image(square, symmetry) >= square));
    fastrand::Rng::with_seed(watch.options.seed.unwrap_or(0)).shuffle(&mut squares);
    let (timed, mut all) = (squares.len().min(SQUARES) as f64, total);
    for &square in squares.iter().take(SQUARES) {
        let (board, seconds) = (board.clone().with_queens([square])?, USUAL_SECONDS / 2.0 / timed);
        let one = watch.within(0.8 / timed, |options| of_question(&board, Asked::COUNT, options, seconds))?;
        all = all.then(one.times(squares.len() as f64 / timed));
    }
    Ok(all)
}
