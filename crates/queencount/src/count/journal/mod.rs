//! Journals: a long count's finished units, on disk. `docs/journal.md` has the format.

mod audit;
mod contents;
mod file;
mod header;
mod line;
mod log;
mod merge;
mod mismatch;
mod reading;
mod recount;
mod rejection;
mod status;
mod verdicts;

use std::path::Path;
use std::time::Duration;

pub use audit::{Audit, Choice};
use contents::Contents;
use file::Appender;
use header::Header;
pub use line::Aside;
use line::Statement;
use log::Log;
pub use merge::{Contribution, Disagreement, Journals};
pub use mismatch::Mismatch;
use reading::Reading;
pub use rejection::Rejection;
pub use status::{Checks, Portion, Status};
pub use verdicts::Findings;

use crate::base::error::{Error, Result};
use crate::board::Board;
use crate::count::answer::{Answer, Count};
use crate::count::choose::Purpose;
pub use crate::count::plan::Units;
use crate::count::question::{Asked, Question};
pub use crate::count::record::Record;
use crate::count::record::Recorder;
use crate::count::run::ways_left;
pub use crate::count::shard::Shard;
pub use crate::count::writer::Writer;
use crate::methods::list::Method;
use crate::run::Watch;
use crate::run::options::Options;

/// A journal that is open for writing, and locked against a second writer.
///
/// ```
/// use queencount::journal::Journal;
/// use queencount::{Board, Options};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("12.journal");
/// let mut journal = Journal::open(&path, &Board::new(12)?)?;
/// assert_eq!(journal.count(&Options::new())?.solutions, 14_200);
/// assert_eq!(journal.status().fraction, 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Journal {
    units: Units,
    log: Log,
}

impl Journal {
    /// Opens the board's journal, which keeps its method and rule, or starts it with those of [`Units::new`].
    /// A last line that is cut short is ignored. A file that is no such journal, or is of a newer version, is refused
    /// and left as it is. So is one with an unsettled failed check.
    pub fn open(path: impl AsRef<Path>, board: &Board) -> Result<Self> {
        Self::open_with(path, board, &Options::new())
    }

    /// The same, with the options' lock and method. A journal of another method is refused.
    pub fn open_with(path: impl AsRef<Path>, board: &Board, options: &Options) -> Result<Self> {
        Self::of(path.as_ref(), board, Question::Count, options, &|| {
            chosen(board, Asked::COUNT, Purpose::OneTerm, options)
        })
    }

    /// The same for a count by symmetry or by queens too. A new journal's units then cover all that the question and
    /// [`Options::unique`] need, and may be of several counts.
    pub fn open_for(path: impl AsRef<Path>, board: &Board, question: Question, options: &Options) -> Result<Self> {
        let asked = Asked::new(question, options.unique)?;
        Self::of(path.as_ref(), board, question, options, &|| {
            // Beside the join or stars, the symmetric solutions take little of the time, and are counted at the end.
            let may_do_without = asked.is_unique && question == Question::Count && board.is_plain();
            let without = may_do_without.then(|| chosen(board, Asked::COUNT, Purpose::Journal, options)).transpose()?;
            without.filter(Units::fits_version_3).map_or_else(|| chosen(board, asked, Purpose::Journal, options), Ok)
        })
    }

    /// Only a new journal needs its units chosen. That comes first, so that a refusal leaves no file behind.
    fn of(
        path: &Path,
        board: &Board,
        question: Question,
        options: &Options,
        choose: &dyn Fn() -> Result<Units>,
    ) -> Result<Self> {
        options.asked_method().and(options.devices.resolve())?;
        let is_new = path.metadata().map_or(true, |metadata| metadata.len() == 0);
        let (mut new, mut file) = (is_new.then(choose).transpose()?, Appender::open(path, !options.unlocked)?);
        if let (begun, false) = file.lines()?.first()? {
            // The file is new, or its writer was killed as it began, and may have had another method.
            let wanted = new.take().map_or_else(choose, Ok)?;
            let others = [(Method::Join, 1), (Method::Stars, 2), (Method::Stars, 1)].into_iter();
            let others = others.filter_map(|(method, rule)| Units::with_rule(board, method, rule).ok());
            let mut headers = Header::all(&wanted).into_iter().chain(others.flat_map(|units| Header::all(&units)));
            headers.find_map(|header| header.line.strip_prefix(&begun).map(|rest| file.begin(rest))).transpose()?;
            new = Some(wanted);
        }

        let (first, _) = file.lines()?.first()?;
        let units =
            new.filter(|new| Header::find(new, &first).is_some()).map_or_else(|| Header::units(path, &first), Ok)?;
        let Some(header) = Header::find(&units, &first).filter(|_| *units.board == *board) else {
            return Err(Error::Invalid(format!("{} is the journal of another board", path.display())));
        };
        units.check_answers(question).map_err(|error| Error::Invalid(format!("{}: {error}", path.display())))?;
        let journal = Self { log: Log::new(file, header, &units)?, units };
        journal.check_method(options)?;
        journal.log.check().map(|()| journal)
    }

    /// Marks some of a journal's records as void, so that the next count makes them again. Returns how many they were.
    /// For the writer of an audit, it voids and counts its verdicts.
    ///
    /// Where the writer is a side in a failed check, the unit's other records are voided too. So a value never stands
    /// merely because the wrong writer was blamed.
    pub fn set_aside(path: impl AsRef<Path>, aside: Aside, options: &Options) -> Result<usize> {
        let (path, mut reading) = (path.as_ref(), Reading::default());
        let units = Journals::read([path])?.units;
        let mut file = Appender::open(path, !options.unlocked)?;
        let mut lines = file.lines()?;
        let header = Header::find(&units, &lines.first()?.0).unwrap_or_else(|| Header::all(&units).remove(0));
        let remarks = reading.read(&mut lines, &header, &units, 0)?;
        let records = reading.entries().filter(|entry| entry.is(aside)).count()
            + reading.verdicts.iter().filter(|filed| aside == Aside::Writer(filed.writer)).count();
        let disputed = match aside {
            Aside::Writer(id) => Contents::new(reading, &units).contradicted_by(id),
            Aside::Unit(_) => Vec::new(),
        };
        // The units come first, in case this is cut short.
        for aside in disputed.into_iter().map(Aside::Unit).chain((records > 0).then_some(aside)) {
            file.append(&remarks.header.seal(&Statement::SetAside(aside, remarks.shards.len())))?;
        }
        file.sync().map(|()| records)
    }

    /// The units that its records are of.
    pub fn units(&self) -> &Units {
        &self.units
    }

    /// The lines, from 1, that were damaged when it was opened. Their units count as missing.
    pub fn damaged_lines(&self) -> &[usize] {
        &self.log.remarks.damaged
    }

    /// Why some of its records count for nothing, until their units are made again.
    pub fn rejections(&self) -> Vec<Rejection> {
        self.log.contents.rejections()
    }

    /// Whether a count with these options has yet to make the unit, or to double-check it.
    pub fn needs(&self, unit: usize, options: &Options) -> bool {
        self.units.all().contains(&unit) && !ways_left(self.log.contents.holds(unit), options.double_check).is_empty()
    }

    /// How far the count has come.
    pub fn status(&self) -> Status {
        self.log.contents.status(&self.units, &self.units.whole())
    }

    /// Adds a record from [`Units::count_each`]. It reaches the disk at a later call, or at [`sync`](Self::sync).
    /// A value that differs from the journal's is an error, and is written too, so that the failure is not forgotten.
    pub fn record_by(&mut self, writer: &Writer, record: Record) -> Result<()> {
        self.units.check(record.unit)?;
        self.log.record(writer, record).and_then(|()| self.log.tick())
    }

    /// Waits until everything written is on the disk.
    pub fn sync(&mut self) -> Result<()> {
        self.log.file.sync()
    }

    /// Counts the missing units, and returns the board's count. Whatever ends it early, finished units are saved.
    pub fn count(&mut self, options: &Options) -> Result<Count> {
        let mut watch = Watch::new(options);
        self.run(Shard::WHOLE, &mut watch)?;
        self.log.sums(&self.units)?.count(&mut watch)
    }

    /// The same for any question that its units can answer.
    pub fn answer(&mut self, question: Question, options: &Options) -> Result<Answer> {
        let mut watch = Watch::new(options);
        self.units.check_answers(question)?;
        self.run(Shard::WHOLE, &mut watch)?;
        self.log.sums(&self.units)?.answer(question, &mut watch)
    }

    /// Counts the missing units of one shard. [`Journals`] adds shards up.
    pub fn count_shard(&mut self, shard: Shard, options: &Options) -> Result<()> {
        self.run(shard, &mut Watch::new(options))
    }

    fn check_method(&self, options: &Options) -> Result<()> {
        let (path, own) = (self.log.file.path.display(), self.units.method());
        let place = if own.approach().uses_devices() { "" } else { " on the processor" };
        match options.asked_method()? {
            Method::Auto => Ok(()),
            method if self.units.main_terms().all(|term| term.method == method) => Ok(()),
            _ if self.units.main_terms().any(|term| term.method != own) => {
                Err(Error::Invalid(format!("{path} is of several methods, so name none")))
            }
            method => Err(Error::Invalid(format!(
                "{path} needs the method {own}, not {method}; go on by {own}{place}, or name another file to start afresh"
            ))),
        }
    }

    fn run(&mut self, shard: Shard, watch: &mut Watch) -> Result<()> {
        self.check_method(&watch.options)?;
        self.log.check()?;
        self.log.set_shard(shard)?;
        let share = self.units.share(shard, &mut || watch.poll())?;
        let outcome = self.units.run(&share, &self.log.contents.held(), watch, &mut self.log);
        self.log.file.sync().and(outcome)
    }
}

/// Choosing gets a few seconds whatever the time-out, so that even one that has run out usually leaves a journal to resume.
fn chosen(board: &Board, asked: Asked, purpose: Purpose, options: &Options) -> Result<Units> {
    let timeout = options.timeout.map(|timeout| timeout.max(Duration::from_secs(2)));
    Units::chosen(board, asked, purpose, &mut Watch::new(&options.clone().timeout(timeout)))
}
