use std::io::Write;

use queencount::Board;
use queencount::journal::Journals;
use serde_json::{Value, json};

use super::{failures, writers};
use crate::Out;
use crate::commands::with_board;
use crate::failure::Outcome;
use crate::status::Status;
use crate::values::{self, duration};

pub fn run(journals: &Journals, as_json: bool, out: &mut Out) -> Outcome {
    if as_json {
        writeln!(out, "{}", object(journals))?
    } else {
        text(journals, out)?
    }
    failures::check(journals).map(|()| Status::Answered)
}

pub fn size(board: &Board) -> String {
    let (rows, columns) = (board.size(), board.width());
    if rows == columns { format!("N={rows}") } else { format!("{rows} by {columns}") }
}

pub fn unfinished_shards(journals: &Journals) -> Option<String> {
    const NAMED: usize = 4;
    let shards = journals.unfinished_shards();
    let names: Vec<String> = shards.iter().take(NAMED).map(ToString::to_string).collect();
    let more = if shards.len() > NAMED { format!(" and {} more", shards.len() - NAMED) } else { String::new() };
    let array = values::ranges(&shards.iter().map(|shard| shard.index()).collect::<Vec<_>>());
    (!shards.is_empty()).then(|| format!("unfinished shards: {}{more}, or for Slurm --array={array}", names.join(", ")))
}

pub fn object(journals: &Journals) -> Value {
    let object = |status: &queencount::journal::Status| {
        json!({
            "units_done": status.done,
            "units": status.units,
            "fraction": status.fraction,
            "core_seconds_left": status.remaining.map(|left| left.as_secs_f64()),
            "double_checked": status.double_checked,
        })
    };
    let whole = journals.status();
    let mut all = with_board(journals.board(), object(&whole));
    all["method"] = journals.units().method().name().into();
    all["core_seconds"] = whole.spent.as_secs_f64().into();
    all["writers"] = writers::objects(journals);
    all["failures"] = failures::list(journals).into();
    all["unfinished_shards"] = journals.unfinished_shards().iter().map(ToString::to_string).collect();
    if let Some((shard, status)) = journals.shard_status() {
        all["shard"] = object(&status);
        all["shard"]["name"] = shard.to_string().into();
    }
    all
}

fn text(journals: &Journals, out: &mut Out) -> Outcome<()> {
    let (whole, shard) = (journals.status(), journals.shard_status());
    writeln!(out, "{}, {} of core time spent", size(journals.board()), duration(whole.spent.as_secs_f64()))?;
    let shard_line = shard.map(|(shard, status)| (format!("shard {shard}"), status));
    for (name, status) in shard_line.into_iter().chain([("whole count".into(), whole)]) {
        let left = match status.remaining {
            _ if status.done == status.units => "finished".into(),
            Some(left) => format!("about {} of core time left", duration(left.as_secs_f64())),
            None => "time left unknown".into(),
        };
        let checked = if status.double_checked > 0 {
            format!(", {} double-checked", status.double_checked)
        } else {
            String::new()
        };
        let percent = (1000.0 * status.fraction).floor() / 10.0;
        writeln!(out, "{name}: {percent:.1}% done, {} of {} units{checked}, {left}", status.done, status.units)?;
    }
    if let Some(shards) = shard.is_none().then(|| unfinished_shards(journals)).flatten() {
        writeln!(out, "{shards}")?;
    }
    Ok(writers::lines(journals).iter().try_for_each(|line| writeln!(out, "{line}"))?)
}
