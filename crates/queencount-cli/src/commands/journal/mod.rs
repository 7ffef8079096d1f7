mod audit;
mod failures;
mod merge;
mod report;
mod status;
mod writers;

use std::io::Write;
use std::path::PathBuf;

use queencount::journal::{Aside, Journal, Journals};
use queencount::{Options, Question};
use serde_json::json;

use super::question::By;
use crate::failure::{Failure, Outcome};
use crate::status::Status;
use crate::values::{self, plural};
use crate::{Out, terminal};

/// Look at the journals of a long count
#[derive(clap::Subcommand)]
#[command(
    after_help = "Examples:\n  queencount journal status *.journal\n  queencount journal merge *.journal\n  queencount journal audit *.journal --sample 4\n  queencount journal report *.journal"
)]
pub enum Command {
    /// Print the share done, the core time spent, the time left, and who wrote the records
    Status(Files),
    /// Print the total, if the journals cover the whole count and agree
    Merge {
        /// Count up to the rotations and reflections that the board has
        #[arg(long)]
        unique: bool,
        /// The classes of each size, or the ways to place each number of queens [default: as the journals were begun]
        #[arg(long, value_name = "symmetry|queens", hide_possible_values = true)]
        by: Option<By>,
        /// Show no notes
        #[arg(long, short)]
        quiet: bool,
        #[command(flatten)]
        files: Files,
    },
    /// Print one page for a sceptic: the total, the writers, the time, the shares audited and counted twice, and whether counts
    /// by several methods agree
    Report(Files),
    /// Recompute a sample of the records, and any that failed a check; the journals keep the verdicts
    Audit {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        args: audit::Args,
    },
    /// Mark records as void, so that the next count makes them again; no line is removed
    #[command(group = clap::ArgGroup::new("records").required(true))]
    SetAside {
        /// This writer's records; `journal status` lists the writers
        #[arg(long, value_name = "ID", value_parser = values::writer, group = "records")]
        writer: Option<u32>,
        /// This unit's records
        #[arg(long, value_name = "U", group = "records")]
        unit: Option<usize>,
        /// Do not lock the journals, for a file system that has no locks
        #[arg(long)]
        no_lock: bool,
        #[command(flatten)]
        files: Files,
    },
}

#[derive(clap::Args)]
pub struct Files {
    /// Journals of one board
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(command: &Command, out: &mut Out) -> Outcome {
    let (Command::Status(files)
    | Command::Report(files)
    | Command::Merge { files, .. }
    | Command::Audit { files, .. }
    | Command::SetAside { files, .. }) = command;
    let counts = match command {
        Command::Report(_) => Journals::read_apart(&files.paths)?,
        _ => vec![Journals::read(&files.paths)?],
    };
    for journals in &counts {
        for (path, line) in journals.damaged_lines() {
            terminal::note(format!("{}: line {line} is damaged, and is ignored", path.display()));
        }
        for path in journals.empty_files() {
            terminal::note(format!("{} is empty, and is ignored", path.display()));
        }
        journals.rejections().iter().for_each(terminal::note);
    }
    let journals = &counts[0];
    match *command {
        Command::Audit { ref args, .. } => audit::run(args, journals, files.json, out),
        Command::SetAside { writer, unit, no_lock, .. } => {
            let aside = writer.map(Aside::Writer).or(unit.map(Aside::Unit)).expect("one of the two is required");
            set_aside(aside, journals, files, &Options::new().lock(!no_lock), out)
        }
        Command::Status(_) => status::run(journals, files.json, out),
        Command::Report(_) => report::run(&counts, files.json, out),
        Command::Merge { unique, by, quiet, .. } => {
            let own = Some(journals.units().question()).filter(|&own| !unique || own != Question::BySymmetry);
            let question = by.map_or(Ok(own.unwrap_or(Question::Count)), |by| by.question(unique))?;
            merge::run(journals, question, unique, quiet, files.json, out)
        }
    }
}

fn set_aside(aside: Aside, journals: &Journals, files: &Files, options: &Options, out: &mut Out) -> Outcome {
    let paths = files.paths.iter().filter(|path| !journals.empty_files().contains(path));
    let records = paths.map(|path| Journal::set_aside(path, aside, options)).sum::<Result<usize, _>>()?;
    let is_auditor = journals.auditors().iter().any(|writer| aside == Aside::Writer(writer.id()));
    match records {
        0 => return Err(Failure::bad_input("the journals hold no such record")),
        _ if files.json => writeln!(out, "{}", json!({"set_aside": records}))?,
        _ if is_auditor => {
            writeln!(out, "set aside {}, and any record that one of them opposed", plural(records, "verdict"))?
        }
        _ => {
            writeln!(out, "set aside {}; counting with the same journals makes them again", plural(records, "record"))?
        }
    }
    Ok(Status::Answered)
}
