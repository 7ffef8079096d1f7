//! Advice for a program that is right on each board alone, and wrong on several in one run.

use super::finding::{claim, doubt};
use crate::problem::Problem;

const ONE_PROCESS: &str = "LeetCode makes all its calls in one process, so a static, global or class-level variable, or \
a default argument, keeps its value. Set it at the start of the function.";

pub fn advise(problem: &Problem, boards: usize, expected: &str, actual: &str) -> Vec<String> {
    let counts = |output| -> Option<Vec<u64>> {
        problem.output.for_each_board(output, boards).into_iter().map(|line| problem.output.count_in(line)).collect()
    };
    let is_running_total = counts(expected).zip(counts(actual)).is_some_and(|(right, counted)| {
        let totals = (1..=right.len()).map(|boards| right[..boards].iter().sum::<u64>());
        right != counted && totals.eq(counted)
    });
    match (problem.function(), is_running_total) {
        (Some(_), true) => {
            vec![claim(format!("each call's result includes those of the calls before it. {ONE_PROCESS}"))]
        }
        (Some(_), false) => {
            vec![claim(format!(
                "something is left over from an earlier call, as each N is right on its own. {ONE_PROCESS}"
            ))]
        }
        (None, true) => vec![claim("each count includes those before it. Set the count to 0 for each board.")],
        (None, false) => doubt(
            "each board is right on its own, but not several in one input",
            &[
                "marks, blocked squares or stored solutions are left over from the board before",
                "only the first board is read, or the reading loses its place after it",
                "a case's number, or the line between two cases, is wrong",
            ],
            "give it the same board twice, and then a large board before a small one",
        ),
    }
}
