//! What a program says on all the small boards, since one wrong number proves little.

use std::time::Duration;

use queencount::Board;

use super::finding::claim;
use crate::cases::Case;
use crate::error::Result;
use crate::output::{Answer, numbers};
use crate::runner::Runner;

pub const LARGEST: usize = 9;

/// Some mistakes are slow. The smaller cases still tell.
const PATIENCE: Duration = Duration::from_secs(5);

/// After a case that takes this long, a larger one is not worth the wait.
const SLOW: Duration = Duration::from_secs(2);

const ONLY_THE_ANSWER: &str = "Print only the answer: a judge reads all of the output, so remove any prompt, as in \
input(\"N: \"), and any debugging lines.";

/// A board, what the program counted on it, and the right count.
#[derive(Clone, Copy)]
pub struct Observation<'a> {
    pub board: &'a Board,
    pub count: u64,
    pub right: u64,
}

#[derive(Default)]
pub struct Survey<'a> {
    pub seen: Vec<Observation<'a>>,
    /// The whole output for each of those.
    pub outputs: Vec<String>,
    is_noisy: bool,
}

impl<'a> Survey<'a> {
    /// It ends at the first output that has no count.
    pub fn take(answer: Answer, cases: &'a [Case], runner: &Runner) -> Result<Self> {
        let (runner, mut survey) = (runner.within(PATIENCE), Self::default());
        for case in cases.iter().filter(|case| case.boards.len() == 1 && case.largest() <= LARGEST) {
            let expected = answer.expected(&case.boards)?;
            let Some(right) = answer.count_in(&expected) else { break };
            let run = runner.run(&case.text)?;
            let Some(count) = answer.count_in(&run.stdout).filter(|_| run.fault.is_none()) else { break };
            survey.is_noisy |= answer.has_other_text(&expected, &run.stdout);
            survey.seen.push(Observation { board: &case.boards[0], count, right });
            survey.outputs.push(run.stdout);
            if run.time > SLOW {
                break;
            }
        }
        Ok(survey)
    }

    /// Whether every output has the right count. Debugging lines can hold any number, so it must keep its place, near
    /// the start or the end, and be seen on a board with more than a few solutions.
    pub fn has_right_counts(&self) -> bool {
        let is_at = |pick: &dyn Fn(&str) -> Option<u64>| {
            self.seen.iter().zip(&self.outputs).all(|(seen, output)| pick(output) == Some(seen.right))
        };
        let keeps_place =
            |place| is_at(&|text| numbers(text).nth(place)) || is_at(&|text| numbers(text).nth_back(place));
        let places = if self.is_noisy { 4 } else { 1 };
        self.seen.iter().any(|seen| seen.right > 2) && (0..places).any(keeps_place)
    }

    pub fn hidden_answer(&self) -> Option<String> {
        self.is_noisy.then(|| claim(format!("the right number is there, but among other text. {ONLY_THE_ANSWER}")))
    }

    pub fn noise(&self) -> Option<String> {
        self.is_noisy.then(|| format!("also: there is other text beside the number. {ONLY_THE_ANSWER}"))
    }
}
