//! Wrong counts that many different mistakes give. These say what is seen, and claim no cause.

use queencount::{Board, Options};

use super::finding::doubt;
use super::survey::Observation;

const TRACE: &str = "for N=4, print each queen as it is placed, and compare that with the steps of `explain 4`";

fn on_empty_board(n: usize) -> Option<u64> {
    queencount::count(&Board::new(n).ok()?, &Options::new()).ok()?.solutions.try_into().ok()
}

/// A pattern that holds on every board. It takes several boards with solutions to show one.
pub fn pattern(seen: &[Observation]) -> Option<Vec<String>> {
    let solvable: Vec<&Observation> = seen.iter().filter(|seen| seen.right > 0 && seen.board.size() > 1).collect();
    let [first, _, .., last] = solvable[..] else { return None };
    let all = |holds: &dyn Fn(&Observation) -> bool| seen.iter().all(holds);
    let all_solvable = |holds: &dyn Fn(&Observation) -> bool| solvable.iter().all(|seen| holds(seen));
    let is_for_size =
        |size: fn(usize) -> usize| all_solvable(&|seen| on_empty_board(size(seen.board.size())) == Some(seen.count));

    Some(if all(&|seen| seen.count == seen.right) {
        return None;
    } else if all(&|seen| seen.count == 0 || seen.board.size() == 1) {
        none_found(all(&|seen| seen.count == 0))
    } else if all(&|seen| seen.count == seen.right || seen.board.size() <= 3) {
        doubt(
            "of the small boards, it is wrong only on some of N=1, 2 and 3, whose counts are 1, 0 and 0",
            &[
                "a special case has the wrong value, such as 0 for N=1",
                "a loop over half of a row, or over the next row, is empty on so small a board",
            ],
            "remove any special case: a right search needs none",
        )
    } else if all_solvable(&|seen| seen.count == 1) && all(&|seen| seen.count <= 1) && !all(&|seen| seen.count == 1) {
        doubt(
            "it gives 1 wherever there is a solution",
            &[
                "the search returns at the first solution",
                "the count is set and not added to, as by = 1 or =+ 1",
                "results are joined by `or`, or a set is given the same board each time",
            ],
            "print a line wherever a solution is counted. For N=4, one line means that the search ends early, and two that the adding is wrong",
        )
    } else if first.right != last.right
        && !all(&|seen| on_empty_board(seen.board.size()) == Some(seen.right))
        && is_for_size(|n| n)
    {
        doubt(
            "it gives the empty board's count, whatever is blocked",
            &[
                "the search never looks at the blocked squares",
                "they are read wrongly, or compared with the wrong character or type",
            ],
            "print the blocked squares just before the search starts",
        )
    } else if all(&|seen| seen.count == first.count) {
        doubt(
            &format!("it gives {} on every small board", first.count),
            &[
                "the size is fixed in the code, or is read into a local variable that hides the one the search uses",
                "the test for a full board is true at once, so the search ends before it starts",
                "the count is not set to 0 at first, or something else is printed",
            ],
            "print the size and the row at the start of the recursive function",
        )
    } else if is_for_size(|n| n + 1) || is_for_size(|n| n - 1) {
        doubt(
            &format!("it gives the count for N {} 1", if is_for_size(|n| n + 1) { "+" } else { "-" }),
            &[
                "both the rows and the columns are off by one, as when counting from 0 and from 1 are mixed",
                "a table of counts is indexed from the wrong start",
            ],
            "for N=4, print the rows and columns that it tries: there should be four of each",
        )
    } else if all_solvable(&|seen| {
        seen.count.abs_diff(seen.right) == 1 && (seen.count > seen.right) == (first.count > first.right)
    }) {
        doubt(
            &format!(
                "wherever there are solutions, it is one too {}",
                if first.count > first.right { "high" } else { "low" }
            ),
            &[
                "the count does not start at 0",
                "1 is added or taken away at the end, or an index is printed for a length",
            ],
            "print the count before the search, and at each solution",
        )
    } else if all_solvable(&|seen| seen.count == 2 * seen.right) {
        doubt(
            "it gives twice the right count",
            &[
                "the count is doubled for the mirror, but the whole first row is tried",
                "the search runs twice, or each solution is counted in two places",
            ],
            "for N=4, print each solution as it is counted: there are two",
        )
    } else if all_solvable(&|seen| (seen.board.size() as u64).checked_pow(seen.board.size() as u32) == Some(seen.count))
    {
        doubt(
            "it gives N to the power N, as if no square were ever refused",
            &[
                "the check is not called, or its result is not used",
                "its conditions are joined by `and`, or its loop is empty",
                "the marks are never set, or are cleared before the recursive call",
            ],
            TRACE,
        )
    } else {
        return None;
    })
}

fn none_found(even_for_one: bool) -> Vec<String> {
    doubt(
        if even_for_one {
            "it never finds a solution, or never counts one: it gives 0 on every small board"
        } else {
            "past N=1, it never finds a solution, or never counts one: it gives 0 on every other small board"
        },
        &[
            "the count is lost: it is passed by value, a recursive call's result is dropped, or it is printed before the search",
            "the check refuses too much: it compares a queen with herself, or reads old entries or rows that have no queen yet",
            "arrays that should be separate are one, as the rows of [[0] * n] * n are",
            "the check never says yes: its last return is missing, or its sense is reversed",
            "a row stops early, by break or return, or marks stay when a queen is lifted",
            "a range of rows or columns is off by one, so the board is never full",
        ],
        "for N=4, print each queen as it is placed. If four ever stand, the count is lost or the test for a full board is wrong. If not, find the first step that differs from those of `explain 4`",
    )
}

/// For counts with no pattern. `fitting` are the known mistakes that give them, though others may too.
pub fn general(seen: &[Observation], fitting: &[String]) -> Vec<String> {
    let (is_low, is_high) =
        (seen.iter().any(|seen| seen.count < seen.right), seen.iter().any(|seen| seen.count > seen.right));
    let too_few = [
        "the check refuses safe squares: it reads old entries or rows that have no queen yet, or two lines share an entry",
        "some squares are never tried, or part of the count is lost",
    ];
    let too_many = [
        "the check lets attacked squares through, or marks are cleared while another queen still needs them",
        "boards are counted before they are full, or more than once",
    ];
    let (direction, usual) = match (is_low, is_high) {
        (true, false) => ("too few", too_few.to_vec()),
        (false, true) => ("too many", too_many.to_vec()),
        (true, true) => ("too few on some boards and too many on others", [too_few, too_many].concat()),
        (false, false) => return Vec::new(),
    };
    let list = |number: fn(&Observation) -> u64| {
        seen.iter().map(|seen| number(seen).to_string()).collect::<Vec<_>>().join(" ")
    };
    let seen = format!(
        "it counts {direction}: the small boards give {}, and should give {}",
        list(|seen| seen.count),
        list(|seen| seen.right)
    );
    let causes: Vec<&str> = fitting.iter().map(String::as_str).chain(usual).collect();
    doubt(
        &seen,
        &causes,
        "on the first board that is wrong, print each solution as it is counted, and compare them with those of `list`",
    )
}

/// For the right counts in an output that has a form of its own.
pub fn wrong_form() -> Vec<String> {
    doubt(
        "the counts are right on the small boards, but the rest of the output is not",
        &[
            "there is a prompt or a debugging line, or an answer for the 0 that ends the input",
            "a label or a case's number is not as the problem has it",
            "solutions are shown in the wrong number or order, or with columns from 0",
        ],
        "compare the two outputs above, word by word",
    )
}

/// For a count that goes wrong only after the small boards.
pub fn only_when_large(n: usize) -> Vec<String> {
    doubt(
        &format!("it is right up to N={}", n - 1),
        &[
            "an array is too short: each direction has 2N - 1 diagonals",
            "a type is too narrow for the masks or the count, or a number of two digits is read or stored as one character",
            "a special case or a table has a wrong value",
        ],
        "make every array and type twice as large, and test again",
    )
}
