//! The classic mistake, kept so that `explain` can replay it. It does not count correctly.
//!
//! It is `board` with true and false in place of counts, so lifting a queen frees squares that another still attacks.

use super::board::attacked_below;
use super::observer::{Observer, State, Step};
use crate::board::Open;

pub(crate) fn miscount(board: &Open, observer: &mut impl Observer) -> u64 {
    fill(board, 0, &mut vec![false; board.size() * board.size()], observer)
}

fn fill(board: &Open, row: usize, attacked: &mut [bool], observer: &mut impl Observer) -> u64 {
    if row == board.size() || observer.halted() {
        return 1;
    }
    let mut found = 0;
    for column in 0..board.size() {
        let square = board.square(row, column);
        if attacked[row * board.size() + column] || !board.is_free(row, column) {
            observer.see(Step::Refuse(square), 1, State::Flags(attacked));
            continue;
        }
        attacked_below(board, row, column, |index| attacked[index] = true);
        observer.see(Step::Place(square), 1, State::Flags(attacked));
        found += fill(board, row + 1, attacked, observer);
        // The mistake: an earlier queen may attack these squares too.
        attacked_below(board, row, column, |index| attacked[index] = false);
        observer.see(Step::Lift(square), 0, State::Flags(attacked));
    }
    found
}
