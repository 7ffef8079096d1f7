//! A search, as one page. The script only draws the recorded steps; it does no search of its own.
//!
//! The steps are stored once. Each lesson is a *view*, which has what its method knows at each of them. A mistaken view has
//! them until it goes astray, and then one step of its own.

use std::collections::HashMap;

use serde_json_lenient::{Value, json};

use super::narrator::{End, Kind};
use super::{Explanation, Lesson};
use crate::board::Square;

/// JSON values that many steps share, each stored once.
#[derive(Default)]
struct Shared {
    values: Vec<Value>,
    places: HashMap<String, usize>,
}

impl Shared {
    fn place(&mut self, value: Value) -> usize {
        *self.places.entry(value.to_string()).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }
}

pub(super) fn page(explanation: &Explanation, limit: usize) -> String {
    let (board, mut shared) = (explanation.board, Shared::default());
    let index = |square: Square| square.row as usize * board.size() + square.column as usize;
    let (solutions, mut steps) = (explanation.solutions(), Vec::new());
    let stopped = format!("Stopped at the limit of {limit} steps; `explain --limit` records more.");
    let mut record = |&lesson: &Lesson| {
        // For each step: the places of its note, attacks, working and arrays.
        let (mut sights, mut slips, mut astray) = (Vec::new(), Vec::new(), None);
        let explanation = Explanation { lesson, ..*explanation };
        let (end, len) = explanation.narrate(limit, true, &mut |frame| {
            let (square, queens) = (index(frame.square), frame.queens.iter().copied().map(index));
            match frame.kind {
                _ if frame.number > limit => return true,
                Kind::Astray => {
                    astray = Some(json!({"square": square, "found": frame.found, "queens": Vec::from_iter(queens)}))
                }
                Kind::WronglyFreed => slips.push(frame.number),
                // The first lesson makes no mistakes, so its steps are the ones that every view shares.
                kind if frame.number > steps.len() => steps.push([kind as usize, square]),
                _ => {}
            }
            let attacks = Vec::from_iter(frame.attacks.iter().map(|&(queen, square)| [queen, square].map(index)));
            let rows = Vec::from_iter(frame.readout.rows.iter().map(|row| shared.place(json!(row))));
            let working = Vec::from_iter(frame.readout.working.iter().map(|line| shared.place(json!(line))));
            sights.push(
                [json!(frame.note), json!(attacks), json!(working), json!(rows)].map(|value| shared.place(value)),
            );
            true
        });
        let (warning, ending) = match lesson {
            Lesson::Flags => {
                let verdict = explanation.verdict(end);
                let stopped = if len > limit { format!("{stopped} ") } else { String::new() };
                let astray = if end == End::Astray {
                    format!("It leaves the right search at step {len}. ")
                } else {
                    String::new()
                };
                (format!("{astray}{verdict}"), format!("{stopped}{verdict} {}", explanation.cure()))
            }
            _ if end == End::Whole => (String::new(), "The search is complete.".to_owned()),
            _ => (String::new(), format!("{stopped} Solutions in the whole search: {solutions}.")),
        };
        json!({
            "name": explanation.name(),
            "idea": explanation.idea(),
            "warning": warning,
            "ending": ending,
            "sights": sights,
            "slips": slips,
            "astray": astray,
        })
    };
    let views = Vec::from_iter(Lesson::ALL.iter().map(&mut record));
    let data = json!({
        "n": board.size(),
        "solutions": solutions,
        "given": Vec::from_iter(board.queens().iter().copied().map(index)),
        "blocked": Vec::from_iter(board.blocked_squares().map(index)),
        "first": explanation.name(),
        "steps": steps,
        "views": views,
        "shared": shared.values,
    });
    let script = [
        include_str!("page/replay.js"),
        include_str!("page/board.js"),
        include_str!("page/tree.js"),
        include_str!("page/address.js"),
        include_str!("page/player.js"),
    ];
    include_str!("page/page.html")
        .replace("/* style */", include_str!("page/page.css"))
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
