//! The methods walk one search, and each mistake leaves it at one step.

use super::narrator::Kind;
use super::*;
use crate::board::Square;
use crate::test_boards::random_board;

fn frames(explanation: &Explanation) -> (Vec<(Kind, Square, u64)>, String) {
    let (mut frames, mut last_note) = (Vec::new(), String::new());
    explanation.narrate(usize::MAX, true, &mut |frame| {
        let kind = if frame.kind == Kind::WronglyFreed { Kind::Lift } else { frame.kind };
        frames.push((kind, frame.square, frame.found));
        last_note = frame.note;
        true
    });
    (frames, last_note)
}

fn boards() -> Vec<Board> {
    let rng = &mut fastrand::Rng::with_seed(1);
    let given = Board::new(6).unwrap().with_queens([(2, 0)]).unwrap();
    (0..=6).map(|n| Board::new(n).unwrap()).chain((2..=6).map(|n| random_board(n, &[], rng))).chain([given]).collect()
}

#[test]
fn the_right_methods_take_the_same_steps() {
    for board in &boards() {
        let steps = |lesson| frames(&Explanation::new(board, lesson).unwrap()).0;
        for lesson in [Lesson::Arrays, Lesson::Pairwise, Lesson::Bitmask] {
            assert!(steps(lesson) == steps(Lesson::Board), "{lesson}, {board:?}");
        }
    }
}

#[test]
fn a_mistake_takes_the_right_steps_until_it_goes_astray() {
    for (board, mistake) in
        boards().iter().flat_map(|board| Mistake::ALL.iter().map(move |&mistake| (board, [mistake])))
    {
        let (right, mistaken) =
            (Explanation::new(board, Lesson::Arrays).unwrap(), Explanation::mistaken(board, &mistake).unwrap());
        let (right_steps, mut steps) = (frames(&right).0, frames(&mistaken).0);
        let is_astray = steps.pop_if(|step| step.0 == Kind::Astray).is_some();
        assert!(
            if is_astray { right_steps.starts_with(&steps) } else { right_steps == steps },
            "{mistake:?}, {board:?}"
        );
        // Only the smallest boards have no step at which to be wrong.
        assert!(
            is_astray || board.size() < 2 || mistaken.tally().count == right.tally().count,
            "{mistake:?}, {board:?}"
        );
    }
}

#[test]
fn the_step_that_goes_astray_says_how() {
    for (mistake, note, found) in [
        (Mistake::StopsAtAttack, "lift 1,1, where the right search would refuse 2,2", 0),
        (Mistake::ExtraRow, "place 4,3, but do not count this solution", 0),
        (Mistake::SkipsLastRow, "place 3,2, and count a solution with a row still empty", 1),
        (Mistake::HalfRow, "stop, where the right search would place 1,3", 1),
        (Mistake::NoColumn, "place 2,1, although it is attacked by the queen at 1,1 on its column", 0),
        (Mistake::SkipsFirstColumn, "place 1,2, where the right search would place 1,1", 0),
    ] {
        let (steps, last_note) = frames(&Explanation::mistaken(&Board::new(4).unwrap(), &[mistake]).unwrap());
        assert_eq!((last_note.as_str(), steps[steps.len() - 1].2), (note, found));
    }
}

#[test]
fn a_wrong_queen_is_shown_with_the_table_that_let_her_in() {
    let (board, mut seen) = (Board::new(8).unwrap(), None);
    Explanation::new(&board, Lesson::Flags).unwrap().narrate(0, true, &mut |frame| {
        let entry = frame.readout.rows[frame.square.row as usize].1[frame.square.column as usize];
        seen = Some((frame.number, entry, frame.readout.wrong == [frame.square]));
        true
    });
    assert_eq!(seen, Some((31, 0, true)));
}

#[test]
fn half_a_row_is_counted_as_its_search_counts_it() {
    for board in &boards() {
        for mistake in Mistake::ALL.iter().map(|&mistake| [mistake]) {
            let explanation = Explanation::mistaken(board, &mistake).unwrap();
            if let Some((square, count)) = explanation.half_row() {
                assert_eq!(frames(&explanation).0.pop().map(|step| (step.1, step.2.into())), Some((square, count)));
            }
        }
    }
}
