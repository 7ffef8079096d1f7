//! Who made the records.

use std::collections::BTreeSet;

use queencount::Simd;
use queencount::journal::{Contribution, Journals};
use serde_json::{Value, json};

use crate::values::{duration, plural};

pub fn lines(journals: &Journals) -> Vec<String> {
    let (main, terms) = (journals.units().method(), journals.units().methods());
    let by = if terms.iter().all(|term| term.0 == main) { format!(" by {main}") } else { String::new() };
    let line = |Contribution { id, writer, records, spent, .. }| {
        let name = id.map_or("no writer named".into(), |id| format!("writer {id:08x}"));
        let words = writer.map(|writer| format!(" ({writer})")).unwrap_or_default();
        let (records, time) = (plural(records, "record"), duration(spent.as_secs_f64()));
        format!("{name}{words}: {records}{by}, {time}")
    };
    let auditors =
        journals.auditors().into_iter().map(|writer| format!("writer {:08x} ({writer}): audits", writer.id()));
    journals.contributions().into_iter().map(line).chain(auditors).collect()
}

pub fn objects(journals: &Journals) -> Value {
    let object = |Contribution { id, writer, records, spent, .. }| {
        json!({
            "id": id.map(|id| format!("{id:08x}")),
            "release": writer.as_ref().map(|writer| writer.release()),
            "host": writer.as_ref().map(|writer| writer.host()),
            "engine": writer.as_ref().map(|writer| writer.engine()),
            "double_check": writer.as_ref().is_some_and(|writer| writer.double_checks()),
            "records": records,
            "core_seconds": spent.as_secs_f64(),
        })
    };
    journals.contributions().into_iter().map(object).collect()
}

/// The instruction sets, and the devices. Each is unknown if a record does not say.
pub fn simd_and_device(journals: &Journals) -> [Option<String>; 2] {
    let engine = |made: Contribution| made.writer.map(|writer| writer.engine().to_owned());
    let engines: Option<BTreeSet<String>> = journals.contributions().into_iter().map(engine).collect();
    let (sets, others): (Vec<_>, Vec<_>) = engines.iter().flatten().partition(|engine| engine.parse::<Simd>().is_ok());
    // A device's engine is its number and its name.
    let Some(mut devices) =
        others.iter().map(|engine| Some(engine.split_once(':')?.1)).collect::<Option<BTreeSet<_>>>()
    else {
        return [None, None];
    };
    devices.extend((!sets.is_empty()).then_some("cpu"));
    [sets.into_iter().map(String::as_str).collect(), Vec::from_iter(devices)]
        .map(|names: Vec<&str>| (!names.is_empty()).then(|| names.join(", ")))
}
