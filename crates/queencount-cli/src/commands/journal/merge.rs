use std::path::Path;

use queencount::journal::Journals;
use queencount::{Answer, Error, Options, Question};
use serde_json::json;

use super::{failures, status, writers};
use crate::commands::count;
use crate::failure::{Failure, Outcome};
use crate::status::Status;
use crate::values::{duration, percent, plural};
use crate::{Out, terminal};

pub fn answer(journals: &Journals, question: Question, unique: bool) -> Outcome<Answer> {
    failures::check(journals)?;
    let total = journals.answer(question, &Options::new().unique(unique)).map_err(|error| match error {
        Error::SelfCheck(_) => Failure::new(
            Status::Failed,
            format!("{error}; `count --double-check` with these journals, or `journal audit`, finds the wrong record"),
        ),
        error => error.into(),
    });
    total?.ok_or_else(|| {
        let queencount::journal::Status { done, units, .. } = journals.status();
        let shards = status::unfinished_shards(journals).map(|shards| format!("; {shards}")).unwrap_or_default();
        let remake = |path: &&Path| format!("; a count with {} makes again what that sets aside", path.display());
        let marked = journals.marked_files().first().map(remake).unwrap_or_default();
        let message = format!("no total yet: the journals cover {done} of {units} units{marked}{shards}");
        Failure::new(Status::Unfinished, message)
    })
}

pub fn run(
    journals: &Journals,
    question: Question,
    unique: bool,
    quiet: bool,
    as_json: bool,
    out: &mut Out,
) -> Outcome {
    let (answer, once) = (answer(journals, question, unique)?, journals.checks().counted_once.share);
    let queencount::journal::Status { units, spent, repeats, repeated, double_checked, .. } = journals.status();
    if !quiet && repeats > 0 {
        let (records, time) = (plural(repeats, "record"), duration(repeated.as_secs_f64()));
        terminal::note(format!("counted twice, with the same value: {records}, in {time} of core time"));
    }
    if !quiet && double_checked > 0 {
        terminal::note(format!("{double_checked} of {units} units are double-checked"));
    }
    if !quiet && !unique && question != Question::BySymmetry && journals.units().has_classes() {
        terminal::note("this counts every solution; `journal merge --unique` counts up to symmetry");
    }
    if !quiet && !matches!(answer, Answer::Count(count) if count.published.is_some()) {
        let advice = if once > 0.0 { "; `count --double-check` with these journals counts that again" } else { "" };
        let once = percent(once);
        terminal::note(format!(
            "no published value checks this answer, and {once} of it was counted only once{advice}"
        ));
    }
    let [simd, device] = writers::simd_and_device(journals);
    let json = as_json.then(|| {
        json!({
            "simd": simd,
            "device": device,
            // Journals keep neither.
            "threads": null,
            "seconds": null,
            "writers": writers::objects(journals),
            "core_seconds": spent.as_secs_f64(),
            "counted_twice": repeats,
            "core_seconds_counted_twice": repeated.as_secs_f64(),
            "double_checked": double_checked,
            "share_counted_once": once,
        })
    });
    count::print(journals.board(), &answer, unique, json, quiet, out).map(|()| Status::Answered)
}
