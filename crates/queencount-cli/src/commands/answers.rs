//! One answer, or for a range of sizes, one for each.

use std::io::Write;
use std::time::{Duration, Instant};

use queencount::{Board, Options};
use serde_json::{Value, json};

use super::with_board;
use crate::failure::Outcome;
use crate::input::BoardArgs;
use crate::status::Status;
use crate::{Out, terminal};

pub enum Printed {
    /// In a range, each has its size before it.
    Lines(Vec<String>),
    Picture(String),
    Json(Value),
}

impl Printed {
    /// For one board.
    pub fn print(self, board: &Board, out: &mut Out) -> Outcome<()> {
        let mut objects = Vec::new();
        self.write(board, "", &mut objects, out)?;
        Ok(objects.iter().try_for_each(|object| writeln!(out, "{object}"))?)
    }

    /// JSON is added to the `objects`, for the caller to print.
    fn write(self, board: &Board, label: &str, objects: &mut Vec<Value>, out: &mut Out) -> Outcome<()> {
        terminal::clear_progress();
        match self {
            Self::Lines(lines) => lines.iter().try_for_each(|line| writeln!(out, "{label}{line}"))?,
            Self::Picture(svg) => out.write_all(svg.as_bytes())?,
            Self::Json(object) => objects.push(with_board(board, object)),
        }
        Ok(out.flush()?)
    }
}

pub struct Asking<'a> {
    pub board: &'a BoardArgs,
    /// The largest empty plain board that the question takes.
    pub largest: usize,
    /// For all of a range.
    pub timeout: Option<Duration>,
    /// With JSON, the key of a range's list.
    pub json: Option<&'static str>,
}

impl Asking<'_> {
    pub fn ask(
        &self,
        options: &Options,
        out: &mut Out,
        answer: impl Fn(&Board, &Options) -> Outcome<Printed>,
    ) -> Outcome {
        let (start, mut objects) = (Instant::now(), Vec::new());
        let ask = |board: &Board| {
            answer(board, &options.clone().timeout(self.timeout.map(|limit| limit.saturating_sub(start.elapsed()))))
        };
        let Some(boards) = self.board.range(self.largest)? else {
            let board = self.board.read_and_note()?;
            return ask(&board)?.print(&board, out).map(|()| Status::Answered);
        };
        let outcome = boards.iter().try_for_each(|board| {
            let written =
                ask(board).and_then(|printed| printed.write(board, &format!("{} ", board.size()), &mut objects, out));
            written.map_err(|failure| failure.within(format!("N={}", board.size())))
        });
        let has_begun = outcome.as_ref().err().is_none_or(|failure| failure.status != Status::BadInput);
        if let Some(key) = self.json.filter(|_| has_begun || !objects.is_empty()) {
            writeln!(out, "{}", json!({key: objects, "finished": outcome.is_ok()}))?;
        }
        outcome.map(|()| Status::Answered)
    }
}
