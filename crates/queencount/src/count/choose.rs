//! The one choice of method: whichever is likely to take the least time. It goes by the board alone.

use super::question::Total;
use super::term::Term;
use crate::base::error::Result;
use crate::methods::list::Method;
use crate::methods::problem::Problem;

/// Below this many seconds, looking for a faster way would take longer than it could save.
const NEGLIGIBLE: f64 = 2e-4;

/// From this size the join and stars are far ahead on an empty board, and even a probe of a search would be felt.
const ONLY_COLOURS: usize = 14;

/// What a plan is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// To be counted at once.
    Count,
    /// For a journal, which needs short units.
    Journal,
    /// For a journal whose total is simply the sum of its values.
    OneTerm,
}

/// The cheapest of these methods that takes the problem, and its seconds.
pub(crate) fn cheapest(problem: &Problem, methods: impl IntoIterator<Item = Method>) -> (Method, f64) {
    methods.into_iter().fold((Method::Fewest, f64::INFINITY), |best, method| {
        let is_worth_a_look = best.1 > NEGLIGIBLE && method.approach().check(problem, method.name()).is_ok();
        let seconds = if is_worth_a_look { method.approach().cost(problem, best.1) } else { f64::INFINITY };
        if seconds < best.1 { (method, seconds) } else { best }
    })
}

/// The terms of a total. A method that is `named` counts the board's own solutions, and leaves the symmetric ones to `Auto`.
pub(super) fn terms(total: &Total, named: Method, purpose: Purpose) -> Result<Vec<Term>> {
    let is_saved = purpose != Purpose::Count;
    if named != Method::Auto && total.group.is_empty() {
        let problem = total.problem(named != Method::Fewest)?;
        named.approach().check(&problem, named.name())?;
        let seconds = named.approach().cost(&problem, f64::INFINITY);
        if std::env::var_os("COST").is_some() {
            eprintln!("COST {seconds}");
        } // TEMP
        return Ok(vec![Term::new(problem, named, seconds, is_saved)?]);
    }
    let offer = |total: &Total| {
        let problem = total.problem(true)?;
        // An empty board's journal is always of the join or stars, so that cards and older releases can add to it.
        let is_bare = problem.board().is_some_and(|board| board.is_plain() && board.is_empty());
        let methods = match is_bare && (is_saved || total.board.size() >= ONLY_COLOURS) {
            true => &[Method::Join, Method::Stars][..],
            false => &Method::COMPARED,
        };
        let can_run = |method: &Method| method.approach().new_rule(0.0, is_saved).is_some();
        Ok((cheapest(&problem, methods.iter().copied().filter(can_run)), problem))
    };
    let seconds = |offers: &[((Method, f64), Problem)]| offers.iter().map(|offer| offer.0.1).sum::<f64>();
    let mut best = vec![offer(total)?];
    if let Some(totals) =
        total.by_subtraction().filter(|_| purpose != Purpose::OneTerm && seconds(&best) > 50.0 * NEGLIGIBLE)
    {
        let offers = totals.iter().map(offer).collect::<Result<Vec<_>>>()?;
        best = if seconds(&offers) < seconds(&best) { offers } else { best };
    }
    best.into_iter().map(|((method, seconds), problem)| Term::new(problem, method, seconds, is_saved)).collect()
}
