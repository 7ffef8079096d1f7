//! The one choice of method: whichever is likely to take the least time. It goes by the board alone.

use super::question::{Asked, Question, Total, countable};
use super::term::Term;
use crate::base::error::Result;
use crate::board::Board;
use crate::methods::list::Method;
use crate::methods::problem::Problem;
use crate::search::shortage::Shortage;

/// Below this many seconds, looking for a faster way would take longer than it could save.
const NEGLIGIBLE: f64 = 1.5e-3;

/// The seconds in which a method must first tell its cost, and the most that it gets for a closer look.
const FIRST_BUDGET: f64 = 3e-4;
const MOST_BUDGET: f64 = 0.1;

/// The share of the count's time that such a look may take: usually, and for rivals within so many times the best.
const SHARES: [f64; 2] = [0.005, 0.06];
const CLOSE: f64 = 4.0;

/// From this size the join and stars are far ahead on an empty board, and even a probe of a search would be felt.
const ONLY_COLOURS: usize = 14;

/// What a plan is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// To be counted at once: one total, or several that are weighed against each other.
    OneTotal,
    Totals,
    /// For a journal, which needs short units.
    Journal,
    /// For a journal whose total is simply the sum of its values.
    OneTerm,
}

impl Purpose {
    pub fn to_count(asked: Asked) -> Self {
        if asked == Asked::COUNT { Self::OneTotal } else { Self::Totals }
    }
}

/// The cheapest of these methods that takes the problem, and its seconds. A first glance at their costs tells how long the count
/// will be, and so whether a closer look is worth its time.
pub(crate) fn cheapest(problem: &Problem, methods: impl IntoIterator<Item = Method>) -> (Method, f64) {
    let mut offers = Vec::<Offer>::new();
    for method in methods.into_iter().filter(|method| method.approach().check(problem, method.name()).is_ok()) {
        let offer = Offer::new(problem, method, FIRST_BUDGET);
        if offer.seconds < NEGLIGIBLE {
            return (method, offer.seconds);
        }
        offers.push(offer);
    }
    loop {
        offers.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let Some(&Offer { method, seconds, .. }) = offers.first() else { return (Method::Fewest, f64::INFINITY) };
        let rivals = offers.partition_point(|offer| offer.seconds < CLOSE * seconds);
        let worth = |place: usize| (SHARES[usize::from(rivals > 1 && place < rivals)] * seconds).min(MOST_BUDGET);
        let Some(place) = (0..offers.len()).find(|&place| worth(place) >= 2.0 * offers[place].budget) else {
            return (method, seconds);
        };
        // A cost may fall as it is better known, so a budget grows by steps.
        offers[place] = Offer::new(problem, offers[place].method, worth(place).min(20.0 * offers[place].budget));
    }
}

/// A method's cost, as far as it could tell within a `budget`.
struct Offer {
    method: Method,
    seconds: f64,
    budget: f64,
}

impl Offer {
    fn new(problem: &Problem, method: Method, budget: f64) -> Self {
        Self { method, seconds: method.approach().cost(problem, budget), budget }
    }
}

/// The method that `Auto` would count a board by, and its seconds; unless the board is past the limits.
pub(crate) fn seconds_of(board: &Board) -> Option<(Method, f64)> {
    let problem = Total::of(countable(board, Question::Count).ok()?).problem(true).ok()?;
    Some(cheapest(&problem, compared(&problem, false).iter().copied()))
}

/// An empty board's journal is always of the join or stars, so that cards and older releases can add to it.
fn compared(problem: &Problem, is_saved: bool) -> &'static [Method] {
    let is_for_colours =
        |board: &Board| board.is_plain() && board.is_empty() && (is_saved || board.size() >= ONLY_COLOURS);
    if problem.board().is_some_and(is_for_colours) { &[Method::Join, Method::Stars] } else { &Method::COMPARED }
}

/// The terms of a total. A method that is `named` counts the board's own solutions, and leaves the symmetric ones to `Auto`.
pub(super) fn terms(total: &Total, named: Method, purpose: Purpose) -> Result<Vec<Term>> {
    let is_saved = matches!(purpose, Purpose::Journal | Purpose::OneTerm);
    if named != Method::Auto && total.group.is_empty() {
        let problem = total.problem(named != Method::Fewest)?;
        named.approach().check(&problem, named.name())?;
        let seconds = match purpose {
            Purpose::OneTotal => named.approach().cost(&problem, 0.0),
            _ => cheapest(&problem, [named]).1,
        };
        return Ok(vec![Term::new(problem, named, seconds, is_saved)?]);
    }
    let offer = |total: &Total| {
        let problem = total.problem(true)?;
        let can_run = |method: &Method| method.approach().new_rule(0.0, is_saved).is_some();
        Ok((cheapest(&problem, compared(&problem, is_saved).iter().copied().filter(can_run)), problem))
    };
    let seconds = |offers: &[((Method, f64), Problem)]| offers.iter().map(|offer| offer.0.1).sum::<f64>();
    let mut best = vec![offer(total)?];
    // A journal's terms must follow from its first line, so a shortage does not change them.
    if !is_saved
        && seconds(&best) > NEGLIGIBLE
        && total.board.conflict().is_none()
        && Shortage::find(&total.board).is_some()
    {
        return Ok(vec![Term::new(Problem::ruled_out(), Method::Fewest, 0.0, false)?]);
    }
    if let Some(totals) =
        total.by_subtraction().filter(|_| purpose != Purpose::OneTerm && seconds(&best) > 10.0 * NEGLIGIBLE)
    {
        let offers = totals.iter().map(offer).collect::<Result<Vec<_>>>()?;
        best = if seconds(&offers) < seconds(&best) { offers } else { best };
    }
    best.into_iter().map(|((method, seconds), problem)| Term::new(problem, method, seconds, is_saved)).collect()
}
