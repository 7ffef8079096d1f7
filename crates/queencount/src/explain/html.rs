//! A search, as one page. The script only draws the recorded steps; it does no search of its own.
//!
//! The steps are stored once. Each lesson is a *view*, which has what its method knows at each of them. A mistaken view has
//! them until it goes astray or meets the limit, and then the one step of its own, however much later that comes.

use std::collections::HashMap;

use serde_json_lenient::{Value, json};

use super::narrator::{End, Frame, Kind, stops_before};
use super::observers::MOST_COMPARED;
use super::readout::Readout;
use super::{Explanation, Lesson};
use crate::board::{Open, Square};
use crate::methods::classic::observer::Step;

/// What the views share.
struct Recording {
    n: usize,
    limit: usize,
    /// Each one's kind and square.
    steps: Vec<[usize; 2]>,
    /// JSON values that many steps have, each stored once.
    values: Vec<Value>,
    places: HashMap<String, usize>,
}

impl Recording {
    fn index(&self, square: Square) -> usize {
        square.row as usize * self.n + square.column as usize
    }

    fn indexes(&self, squares: impl IntoIterator<Item = Square>) -> Vec<usize> {
        squares.into_iter().map(|square| self.index(square)).collect()
    }

    fn place(&mut self, value: Value) -> usize {
        *self.places.entry(value.to_string()).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }

    /// The places of a step's note, attacks, working and arrays.
    fn sight(&mut self, frame: &Frame) -> [usize; 4] {
        let attacks = Vec::from_iter(frame.attacks.iter().map(|&(queen, square)| self.indexes([queen, square])));
        let rows = Vec::from_iter(frame.readout.rows.iter().map(|row| self.place(json!(row))));
        let working = Vec::from_iter(frame.readout.working.iter().map(|line| self.place(json!(line))));
        [json!(frame.note), json!(attacks), json!(working), json!(rows)].map(|value| self.place(value))
    }

    fn view(&mut self, explanation: &Explanation) -> Value {
        let (limit, mut sights, mut slips, mut astray) = (self.limit, Vec::new(), Vec::new(), None);
        let mut record = |frame: Frame| {
            match frame.kind {
                Kind::Astray => {
                    astray = Some(json!({
                        "square": self.index(frame.square),
                        "found": frame.found,
                        "queens": self.indexes(frame.queens.iter().copied()),
                        "wrong": self.indexes(frame.readout.wrong.iter().copied()),
                        "isLater": frame.number > sights.len() + 1,
                    }))
                }
                _ if frame.number > limit => return true,
                Kind::WronglyFreed => slips.push(frame.number),
                // The first lesson makes no mistakes, so its steps are the ones that every view shares.
                kind if frame.number > self.steps.len() => self.steps.push([kind as usize, self.index(frame.square)]),
                _ => {}
            }
            sights.push(self.sight(&frame));
            true
        };
        let (end, len) = explanation.narrate(limit, true, &mut record);
        let is_mistaken = explanation.lesson == Lesson::Flags;
        if is_mistaken && end == End::Halted {
            half_row_stop(explanation).map(record);
        }
        let is_cut = astray.is_none() && (end != End::Whole || len > limit);
        let stopped = if is_cut { format!("Stopped at the limit of {limit} steps. ") } else { String::new() };
        let (warning, ending) = if is_mistaken {
            let verdict = explanation.verdict(end);
            let leaves = match end {
                End::Astray => format!("It leaves the right search at step {len}. "),
                End::Halted => format!("Its first {MOST_COMPARED} steps are right. "),
                End::Whole => String::new(),
            };
            (format!("{leaves}{verdict}"), format!("{stopped}{verdict} {}", explanation.cure()))
        } else if is_cut {
            (String::new(), format!("{stopped}Solutions in the whole search: {}.", explanation.solutions()))
        } else {
            (String::new(), "The search is complete.".to_owned())
        };
        json!({
            "name": explanation.name(),
            "idea": explanation.idea(),
            "warning": warning,
            "ending": ending,
            "isCut": is_cut,
            "sights": sights,
            "slips": slips,
            "astray": astray,
        })
    }
}

/// The last step of a search that tries half of the first row.
fn half_row_stop(explanation: &Explanation) -> Option<Frame<'static>> {
    let (square, found) = explanation.half_row()?;
    let is_free = Open::whole(explanation.board).is_free(0, square.column as usize);
    let note = stops_before(if is_free { Step::Place(square) } else { Step::Refuse(square) });
    let (number, found, attacks, readout) = (usize::MAX, found as u64, Vec::new(), Readout::default());
    Some(Frame { number, kind: Kind::Astray, square, found, queens: &[], attacks, note, readout })
}

pub(super) fn page(explanation: &Explanation, limit: usize) -> String {
    let board = explanation.board;
    let mut recording = Recording { n: board.size(), limit, steps: vec![], values: vec![], places: HashMap::new() };
    let views =
        Vec::from_iter(Lesson::ALL.iter().map(|&lesson| recording.view(&Explanation { lesson, ..*explanation })));
    let data = json!({
        "n": board.size(),
        "solutions": explanation.solutions(),
        "given": recording.indexes(board.queens().iter().copied()),
        "blocked": recording.indexes(board.blocked_squares()),
        "first": explanation.name(),
        "steps": recording.steps,
        "views": views,
        "shared": recording.values,
    });
    let script = [
        include_str!("page/board.js"),
        include_str!("page/replay.js"),
        include_str!("page/step.js"),
        include_str!("page/tree.js"),
        include_str!("page/address.js"),
        include_str!("page/player.js"),
    ];
    include_str!("page/page.html")
        .replace("/* style */", concat!(include_str!("page/board.css"), include_str!("page/page.css")))
        .replace("/* script */", &script.concat())
        .replace("{\"data\": 0}", &embedded(&data))
}

/// JSON for a `<script>` element, which no text in it can end.
fn embedded(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

#[test]
fn text_in_the_page_stays_text() {
    let data = json!(["</script><!--", "\\<\"\u{1b}♛"]);
    assert!(!embedded(&data).contains('<') && embedded(&data).parse::<Value>().unwrap() == data);
}
