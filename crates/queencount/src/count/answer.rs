//! From the sums of a plan's terms to the answer, with the checks on the way.

use std::sync::Arc;
use std::time::Duration;

use super::choose::{self, Purpose};
use super::classes;
use super::plan::Units;
use super::published::{self, Comparison};
use super::question::{Asked, Question, Total};
use super::term::Term;
use crate::base::error::{Error, Result};
use crate::base::shortcut::{Shortcut, Shortcuts};
use crate::board::{Board, Theorem};
use crate::methods::list::Method;
use crate::run::Watch;
use crate::simd::Simd;

/// A finished count.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Count {
    /// The number of solutions, or of their classes under [`Options::unique`](crate::Options::unique).
    pub solutions: u128,
    /// The method that did most of the work.
    pub method: Method,
    /// The instruction set that ran. The exact search and the classic methods use only [`Simd::Portable`].
    pub simd: Simd,
    /// The threads that it could use.
    pub threads: usize,
    /// The time that the call took.
    pub elapsed: Duration,
    /// For an empty board with a published count: how the two compare.
    pub published: Option<Comparison>,
    /// The theorem that gave the count, if no method had to run.
    pub theorem: Option<Theorem>,
    /// Those that the count took, and under [`Options::unique`](crate::Options::unique), its counts of symmetric solutions.
    pub shortcuts: Shortcuts,
}

/// The answer to one of the [`Question`]s that take a journal.
#[derive(Clone, Debug)]
pub enum Answer {
    /// That of [`count`](crate::count).
    Count(Count),
    /// That of [`count_by_symmetry`](crate::count_by_symmetry).
    BySymmetry(Vec<(usize, u128)>),
    /// That of [`count_by_queens`](crate::count_by_queens).
    ByQueens(Vec<u128>),
}

impl Units {
    /// The count, from the sum of every unit's value. A sum that three does not divide fails a self-check, and so does
    /// a count that the board's symmetry forbids, or that differs from the encyclopedia's. Units of several
    /// [`methods`](Self::methods) have no such sum.
    pub fn total(&self, sum: u128) -> Result<u128> {
        let [only] = &self.terms[..] else {
            return Err(Error::Invalid("these units are of several counts, so only a journal adds them up".into()));
        };
        solutions(only, sum)
    }

    /// Refuses a question whose main totals it lacks.
    pub(super) fn check_answers(&self, question: Question) -> Result<()> {
        match (self.asked.question == Question::ByQueens, question == Question::ByQueens) {
            (true, false) => Err(Error::Invalid("the journal counts by queens, and answers only --by queens".into())),
            (false, true) => Err(Error::Invalid("the journal counts one number of queens, not --by queens".into())),
            _ => Ok(()),
        }
    }
}

/// A plan, and the sum of each of its terms' values. Symmetric solutions that it lacks are counted as they are needed.
pub(crate) struct Sums<'a> {
    units: &'a Units,
    sums: Vec<u128>,
    shortcuts: Shortcuts,
}

impl<'a> Sums<'a> {
    pub fn new(units: &'a Units, sums: Vec<u128>) -> Self {
        Self { units, sums, shortcuts: Shortcuts::default() }
    }

    pub fn answer(self, question: Question, watch: &mut Watch) -> Result<Answer> {
        self.units.check_answers(Asked::new(question, false)?.question)?;
        match question {
            Question::BySymmetry => self.by_symmetry(watch).map(Answer::BySymmetry),
            Question::ByQueens => self.by_queens(watch).map(Answer::ByQueens),
            _ => self.count(watch).map(Answer::Count),
        }
    }

    pub fn count(mut self, watch: &mut Watch) -> Result<Count> {
        let (board, main) = (&self.units.board, self.units.main_term());
        self.units.check_answers(Question::Count)?;
        let total = self.total(&Total::of(Arc::clone(board)), watch)?;
        let theorem = self.shortcuts.contains(Shortcut::Theorem).then(|| board.theorem()).flatten();
        let (solutions, published) = (self.reduced(board, total, watch)?, published::compare(board, total)?);
        let simd = if main.method.approach().uses_vectors() { watch.options.simd.resolve()? } else { Simd::Portable };
        let devices = watch.options.devices.resolve()?.len();
        let (threads, elapsed) = (if devices > 0 { devices } else { watch.options.thread_count()? }, watch.elapsed());
        Ok(Count {
            solutions,
            method: main.method,
            simd,
            threads,
            elapsed,
            published,
            theorem,
            shortcuts: self.shortcuts,
        })
    }

    pub fn by_symmetry(mut self, watch: &mut Watch) -> Result<Vec<(usize, u128)>> {
        let board = &self.units.board;
        let total = self.total(&Total::of(Arc::clone(board)), watch)?;
        self.classes(board, total, watch)
    }

    pub fn by_queens(mut self, watch: &mut Watch) -> Result<Vec<u128>> {
        let mut counts = vec![0; self.units.board.queens().len()];
        for total in self.units.totals.iter().filter(|total| total.group.is_empty()) {
            let solutions = self.total(total, watch)?;
            counts.push(self.reduced(&total.board, solutions, watch)?);
        }
        counts.resize(counts.iter().rposition(|&count| count > 0).map_or(1, |last| last + 1), 0);
        Ok(counts)
    }

    /// The total, or if that was asked for, the number of its classes.
    fn reduced(&mut self, board: &Arc<Board>, total: u128, watch: &mut Watch) -> Result<u128> {
        Ok(if watch.options.unique {
            self.classes(board, total, watch)?.iter().map(|kind| kind.1).sum()
        } else {
            total
        })
    }

    fn classes(&mut self, board: &Arc<Board>, total: u128, watch: &mut Watch) -> Result<Vec<(usize, u128)>> {
        classes::sort(board, total, |group| self.total(&Total { board: Arc::clone(board), group: group.into() }, watch))
    }

    fn total(&mut self, total: &Total, watch: &mut Watch) -> Result<u128> {
        let is_it =
            |other: &Total| other.group == total.group && other.board.queens_wanted() == total.board.queens_wanted();
        let Some(place) = self.units.totals.iter().position(is_it) else {
            let mut units =
                Units { board: Arc::clone(&total.board), asked: Asked::COUNT, totals: vec![], terms: vec![] };
            units.add(choose::terms(total, Method::Auto, Purpose::OneTotal)?, total.clone())?;
            let sums = watch.within(0.0, |options| units.sums(&mut Watch::new(options)))?;
            let mut more = Sums { units: &units, sums, shortcuts: self.shortcuts };
            return more.total(total, watch).inspect(|_| self.shortcuts = more.shortcuts);
        };
        let terms = self.units.terms.iter().zip(&self.sums).filter(|(term, _)| term.total == place);
        // Under subtraction, the bits of a term's place say which squares have queens.
        let mut added_and_subtracted = [0u128; 2];
        for (index, (term, &sum)) in terms.enumerate() {
            added_and_subtracted[index.count_ones() as usize % 2] += solutions(term, sum)?;
            self.shortcuts = self.shortcuts | term.plan.shortcuts() | Shortcut::Subtraction.when(index > 0);
        }
        let [added, subtracted] = added_and_subtracted;
        added.checked_sub(subtracted).ok_or_else(|| Error::SelfCheck("the count came to less than nothing".into()))
    }
}

/// A term's count, from the sum of its values.
fn solutions(term: &Term, sum: u128) -> Result<u128> {
    if !sum.is_multiple_of(3) {
        return Err(Error::SelfCheck(format!("the units add up to {sum}, which 3 does not divide")));
    }
    let solutions = term.plan.scale().apply(sum / 3)?;
    if let Some(board) = term.problem.board()
        && published::compare(board, solutions)?.is_none()
    {
        classes::check(board, solutions)?;
    }
    Ok(solutions)
}
