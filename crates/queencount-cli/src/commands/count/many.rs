//! A range of sizes, or a file of boards.

use std::collections::HashSet;
use std::io::Write;
use std::ops::ControlFlow;

use queencount::{Board, Error, Options};
use serde_json::json;

use super::Args;
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::status::Status;
use crate::{Out, terminal};

pub fn range(args: &Args, boards: Vec<Board>, options: &Options, out: &mut Out) -> Outcome {
    if args.saving.journal.is_some() {
        return Err(Failure::bad_input("--journal takes one board, not a range"));
    }
    count(args, &boards, options, out, |index| format!("N={}", boards[index].size()))
}

pub fn each(args: &Args, options: &Options, out: &mut Out) -> Outcome {
    let (input, reading) = (Input::read(args.board.board.as_deref())?, &args.board.reading);
    let read = reading.reader().boards(&input.bytes).map_err(|error| Failure::from(error).within(&input.name))?;
    let places: Vec<String> = read.iter().map(|(line, _)| format!("{}: line {line}", input.name)).collect();
    let boards = read
        .into_iter()
        .zip(&places)
        .map(|((_, board), place)| reading.change(board).map_err(|failure| failure.within(place)));
    count(args, &boards.collect::<Outcome<Vec<_>>>()?, options, out, |index| places[index].clone())
}

/// `place` names a board in a message.
fn count(args: &Args, boards: &[Board], options: &Options, out: &mut Out, place: impl Fn(usize) -> String) -> Outcome {
    let (mut objects, mut done, mut written) = (Vec::new(), 0, Ok(()));
    let mut theorems = HashSet::new();
    let outcome = queencount::count_each(boards, options, |count| {
        let n = boards[done].size();
        done += 1;
        count.published.filter(|comparison| !comparison.agrees()).into_iter().for_each(terminal::note);
        if args.json {
            objects.push(super::object(&boards[done - 1], &count, json!({})));
            return ControlFlow::Continue(());
        }
        terminal::clear_progress();
        let is_new = |&theorem: &_| !args.counting.running.quiet && theorems.insert(std::mem::discriminant(&theorem));
        count
            .theorem
            .filter(is_new)
            .into_iter()
            .for_each(|theorem| terminal::note(format!("{}: none, {theorem}", place(done - 1))));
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
        writeln!(out, "{}", json!({"unique": args.question.unique, "counts": objects, "finished": outcome.is_ok()}))?;
    }
    outcome.map_err(|error| match error {
        Error::Cancelled => error.into(),
        error => Failure::from(error).within(place(done.min(boards.len() - 1))),
    })?;
    Ok(Status::Answered)
}
