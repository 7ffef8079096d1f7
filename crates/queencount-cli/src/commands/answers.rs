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

pub enum Answer {
    /// In a range, each has its size before it.
    Lines(Vec<String>),
    Picture(String),
    Json(Value),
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
        answer: impl Fn(&Board, &Options) -> Outcome<Answer>,
    ) -> Outcome {
        let (start, mut objects) = (Instant::now(), Vec::new());
        let mut ask = |board: &Board, label: &str| {
            let options = options.clone().timeout(self.timeout.map(|limit| limit.saturating_sub(start.elapsed())));
            let answer = answer(board, &options)?;
            terminal::clear_progress();
            match answer {
                Answer::Lines(lines) => lines.iter().try_for_each(|line| writeln!(out, "{label}{line}"))?,
                Answer::Picture(svg) => out.write_all(svg.as_bytes())?,
                Answer::Json(object) => objects.push(with_board(board, object)),
            }
            Outcome::Ok(out.flush()?)
        };
        let Some(boards) = self.board.range(self.largest)? else {
            ask(&self.board.read_and_note()?, "")?;
            objects.iter().try_for_each(|object| writeln!(out, "{object}"))?;
            return Ok(Status::Answered);
        };
        let outcome = boards.iter().try_for_each(|board| {
            ask(board, &format!("{} ", board.size())).map_err(|failure| failure.within(format!("N={}", board.size())))
        });
        let has_begun = outcome.as_ref().err().is_none_or(|failure| failure.status != Status::BadInput);
        if let Some(key) = self.json.filter(|_| has_begun || !objects.is_empty()) {
            writeln!(out, "{}", json!({key: objects, "finished": outcome.is_ok()}))?;
        }
        outcome.map(|()| Status::Answered)
    }
}
