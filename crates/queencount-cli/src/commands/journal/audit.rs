use std::io::Write;
use std::time::Duration;

use queencount::journal::{Choice, Disagreement, Findings, Journals, Mismatch, Shard};
use queencount::{Devices, Method, Simd};
use serde_json::json;

use super::failures;
use crate::Out;
use crate::commands::Running;
use crate::failure::{Failure, Outcome};
use crate::status::Status;
use crate::terminal::{self, Voice};
use crate::values::{self, duration, named, plural};

#[derive(clap::Args)]
pub struct Args {
    /// How many records to recompute [default: 16, or all that --unit names or that --timeout allows]
    #[arg(long, value_name = "RECORDS", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// Recompute every record, whole
    #[arg(long, conflicts_with = "sample")]
    all: bool,
    /// Only this unit's record; may be repeated
    #[arg(long, value_name = "U")]
    unit: Vec<usize>,
    /// Only this shard's records
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,
    /// Only this writer's records; `journal status` lists the writers
    #[arg(long, value_name = "ID", value_parser = values::writer)]
    writer: Option<u32>,
    /// Recompute all of each record; from N=28, stars otherwise recompute one of its 16 parts
    #[arg(long)]
    whole: bool,
    /// Save no verdict; `journal merge` then prints its total even if a record is wrong
    #[arg(long)]
    dry_run: bool,
    /// Picks the sample [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop after this long, with as many records as are done
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,
    /// What to recompute by; a record's own method counts it the other way [default: backtracking, or a fast method if
    /// that would not fit the --timeout]
    #[arg(long, value_parser = Vec::from_iter(["auto", "backtracking"].into_iter().chain(Method::with_units().map(Method::name))))]
    method: Option<String>,
    /// The instruction set of a fast method
    #[arg(long, default_value_t, value_parser = named(Simd::ALL, Simd::name))]
    simd: Simd,
    /// Recompute by stars on these devices
    #[arg(long, value_name = "cpu|gpu|NUMBERS", default_value = "cpu")]
    device: Devices,
    /// The most memory for all threads together, for the join and stars
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: &Args, journals: &Journals, as_json: bool, out: &mut Out) -> Outcome {
    let mut choice = Choice::default();
    (choice.units, choice.shard, choice.writer) = (args.unit.clone(), args.shard, args.writer);
    (choice.whole, choice.dry_run) = (args.whole || args.all, args.dry_run);
    choice.time_limit = args.timeout;
    choice.method = match args.method.as_deref().unwrap_or("auto") {
        "auto" if args.device != Devices::Cpu => Some(Method::Stars),
        name => name.parse().ok(),
    };
    terminal::note_unfit_cards(&args.device);
    let takes_all = args.all || !args.unit.is_empty() || args.timeout.is_some();
    let records = args.sample.map_or(if takes_all { usize::MAX } else { 16 }, |sample| sample as usize);
    let seed = args.seed.unwrap_or_else(values::new_seed);
    let (audit, status) = (journals.audit_of(&choice, records, seed)?, journals.status());
    if audit.units().is_empty() && status.units > 0 {
        let such = if audit.records() > 0 { "such " } else { "" };
        return Err(Failure::new(Status::Unfinished, format!("the journals hold no {such}record to audit")));
    }
    let methods = audit.methods().join(" and ");
    if !args.running.quiet {
        let (records, expected) = (plural(audit.units().len(), "record"), audit.expected_time());
        let limit = match args.timeout {
            Some(limit) => format!(", or as many as fit in {}", duration(limit.as_secs_f64())),
            None if expected.as_secs() > 600 => ", unless --timeout sets a limit".into(),
            None => String::new(),
        };
        let expected = duration(expected.as_secs_f64());
        terminal::note(format!(
            "recomputing {records} by {methods} with seed {seed}; expect about {expected} of core time{limit}"
        ));
    }
    let options =
        args.running.options(Voice::Progress).simd(args.simd).devices(args.device.clone()).memory(args.memory);
    let Findings { checked, mismatches: found, unsaved, .. } = audit.run(&options)?;
    terminal::clear_progress();
    if let Some(missing) = audit.shortfall(&checked).filter(|_| found.is_empty()) {
        return Err(Failure::new(
            Status::Unfinished,
            format!("the time ran out before {methods} had recomputed {missing}"),
        ));
    }
    let in_part = checked.iter().filter(|&&unit| audit.parts(unit).is_some()).count();
    for error in &unsaved {
        terminal::note(format!("{error}; so that journal does not keep this audit's verdicts"));
    }
    let is_saved = unsaved.is_empty() && !args.dry_run;
    if !found.is_empty() && !is_saved {
        terminal::note("this failure is not saved, so do not trust a total that `journal merge` prints");
    } else if !found.is_empty() && journals.rejections().is_empty() {
        terminal::note(failures::REMEDY);
    }
    let mismatches: Vec<String> = found.iter().map(failures::with_writer).collect();
    let settled: Vec<String> = journals
        .disagreements()
        .iter()
        .filter(|dispute| checked.contains(&dispute.unit))
        .map(|dispute| settle(dispute, &found))
        .collect();
    if as_json {
        let object = json!({
            "passed": mismatches.is_empty(),
            "records": audit.records(),
            "checked": checked,
            "method": methods,
            "checked_in_part": in_part,
            "share": audit.share_of(&checked),
            "seed": seed,
            "saved": is_saved,
            "mismatches": mismatches,
            "settled": settled,
        });
        writeln!(out, "{object}")?;
    } else {
        mismatches.iter().chain(&settled).try_for_each(|line| writeln!(out, "{}", terminal::printable(line)))?;
        let verdict = if mismatches.is_empty() { "passed" } else { "failed" };
        let in_part = if in_part > 0 { format!(" ({in_part} in part)") } else { String::new() };
        let by =
            if methods == "backtracking" || methods.is_empty() { String::new() } else { format!("by {methods}, ") };
        let (records, percent) = (plural(audit.records(), "record"), 100.0 * audit.share_of(&checked));
        writeln!(
            out,
            "{verdict}: checked {}{in_part} of {records}, {percent:.4}% of the count's work, {by}with seed {seed}",
            checked.len()
        )?;
    }
    Ok(match (mismatches.is_empty(), unsaved.is_empty()) {
        (false, _) => Status::No,
        (true, false) => Status::Failed,
        (true, true) => Status::Answered,
    })
}

fn settle(dispute: &Disagreement, mismatches: &[Mismatch]) -> String {
    let unit = dispute.unit;
    let is_wrong = |value| mismatches.iter().any(|mismatch| (mismatch.unit, mismatch.recorded) == (unit, value));
    let sides: Vec<String> = dispute
        .sides
        .iter()
        .map(|(path, value)| {
            format!("{value} in {} is {}", path.display(), if is_wrong(*value) { "wrong" } else { "right" })
        })
        .collect();
    format!("unit {unit}: {}; `journal set-aside --unit {unit} FILE` voids a record", sides.join(", and "))
}
