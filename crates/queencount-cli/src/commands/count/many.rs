//! A range of sizes, or a file of boards.

use std::io::Write;
use std::ops::{ControlFlow, RangeInclusive};

use queencount::{Board, Error, Options};
use serde_json::json;

use super::Args;
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::status::Status;
use crate::{Out, terminal};

/// The largest empty board that can be counted.
const LARGEST: usize = 32;

pub fn range(args: &Args, sizes: RangeInclusive<usize>, options: &Options, out: &mut Out) -> Outcome {
    if args.approx || args.by.is_some() || args.saving.journal.is_some() {
        return Err(Failure::bad_input("--approx, --by and --journal take one board, not a range"));
    } else if *sizes.end() > LARGEST {
        return Err(Failure::bad_input(format!(
            "a range goes up to N={LARGEST}; --approx estimates the count of one larger board"
        )));
    }
    let boards = sizes.map(|n| args.board.reading.add_squares(Board::new(n)?)).collect::<Outcome<Vec<_>>>()?;
    count(args, &boards, options, out, |index| format!("N={}", boards[index].size()))
}

pub fn each(args: &Args, options: &Options, out: &mut Out) -> Outcome {
    let (input, reading) = (Input::read(args.board.board.as_deref())?, &args.board.reading);
    let read = reading.reader().boards(&input.bytes).map_err(|error| Failure::from(error).within(&input.name))?;
    let places: Vec<String> = read.iter().map(|(line, _)| format!("{}: line {line}", input.name)).collect();
    let boards = read
        .into_iter()
        .zip(&places)
        .map(|((_, board), place)| reading.add_squares(board).map_err(|failure| failure.within(place)));
    count(args, &boards.collect::<Outcome<Vec<_>>>()?, options, out, |index| places[index].clone())
}

/// `place` names a board in a message.
fn count(args: &Args, boards: &[Board], options: &Options, out: &mut Out, place: impl Fn(usize) -> String) -> Outcome {
    let (mut objects, mut done, mut written) = (Vec::new(), 0, Ok(()));
    let outcome = queencount::count_each(boards, options, |count| {
        let n = boards[done].size();
        done += 1;
        count.published.filter(|comparison| !comparison.agrees()).into_iter().for_each(terminal::note);
        if args.json {
            objects.push(json!({"n": n, "count": count.solutions.to_string(), "method": count.method.name()}));
            return ControlFlow::Continue(());
        }
        terminal::clear_progress();
        written =
            if args.each { writeln!(out, "{}", count.solutions) } else { writeln!(out, "{n} {}", count.solutions) };
        // The next may take long, and a reader should not wait for this one.
        if written.is_ok() && (!args.each || count.elapsed.as_millis() > 0) {
            written = out.flush();
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    if args.json && (outcome.is_ok() || done > 0 || matches!(outcome, Err(Error::TimedOut))) {
        writeln!(out, "{}", json!({"unique": args.unique, "counts": objects, "finished": outcome.is_ok()}))?;
    }
    outcome.map_err(|error| match error {
        Error::Cancelled => error.into(),
        error => Failure::from(error).within(place(done.min(boards.len() - 1))),
    })?;
    Ok(Status::Answered)
}
