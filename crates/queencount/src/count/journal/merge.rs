//! Several journals of one board, read together.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::contents::Contents;
use super::file::{Lines, io_error};
use super::header::{Header, MAGIC};
use super::mismatch::Mismatch;
use super::reading::{Entry, Reading, Remarks};
use super::rejection::Rejection;
use super::status::{Checks, Status};
use crate::base::error::{Error, Result};
use crate::board::Board;
use crate::count::answer::{Answer, Count, Sums};
use crate::count::plan::Units;
use crate::count::question::Question;
use crate::count::shard::Shard;
use crate::count::writer::Writer;
use crate::run::Watch;
use crate::run::options::Options;

/// Journals of one board, read without a lock, so that a running count can be watched.
///
/// ```
/// use queencount::journal::{Journal, Journals, Shard};
/// use queencount::{Board, Options};
///
/// # let folder = tempfile::tempdir()?;
/// # let paths = ["a", "b"].map(|name| folder.path().join(name));
/// for (index, path) in (1..).zip(&paths) {
///     Journal::open(path, &Board::new(14)?)?.count_shard(Shard::new(index, 2)?, &Options::new())?;
/// }
/// let count = Journals::read(&paths)?.total(&Options::new())?.expect("the shards cover the board");
/// assert_eq!(count.solutions, 365_596);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Journals {
    pub(super) units: Units,
    pub(super) contents: Contents,
    damaged: Vec<(PathBuf, usize)>,
    empty: Vec<PathBuf>,
    disagreements: Vec<Disagreement>,
    /// The files that are not empty. An entry names its place here.
    pub(super) files: Files,
}

type Files = Vec<(PathBuf, Remarks)>;

/// What one writer added to the journals.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contribution {
    /// The writer's id. Records of release 0.1.0 have none.
    pub id: Option<u32>,
    /// The writer, unless the record that has its words is damaged.
    pub writer: Option<Writer>,
    /// How many records it wrote.
    pub records: usize,
    /// The core time in them.
    pub spent: Duration,
}

/// Two values for one unit, and the journals that hold them. It displays as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disagreement {
    /// The unit's number.
    pub unit: usize,
    /// Each journal with its value, the earlier first.
    pub sides: [(PathBuf, u128); 2],
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(first, a), (second, b)] = &self.sides;
        write!(f, "unit {} is {a} in {}, but {b} in {}", self.unit, first.display(), second.display())
    }
}

impl Journals {
    /// Reads one journal or more, all of the same units. They may overlap, and come from different numbers of shards.
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut all = Self::read_apart(paths)?.into_iter();
        let first = all.next().expect("there is a journal");
        all.next().map_or(Ok(()), |second| Err(first.refusal(&second))).map(|()| first)
    }

    /// Reads journals of one board, and sorts them into counts: those of one method and rule each. There is at least one.
    pub fn read_apart(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<Self>> {
        let (mut counts, mut empty) = (Vec::<(Units, Reading, Files)>::new(), Vec::new());
        for path in paths {
            let path = path.as_ref();
            let file = File::open(path).map_err(io_error(path))?;
            let mut lines = Lines::new(path, &file)?;
            let (first, is_ended) = lines.first()?;
            // A count that was killed as it began leaves no more than the start of a first line.
            if !is_ended && (MAGIC.starts_with(&first) || first.starts_with(MAGIC)) && !first.contains('\r') {
                empty.push(path.to_owned());
                continue;
            }
            let place =
                counts.iter().position(|count| Header::find(&count.0, &first).is_some()).unwrap_or(counts.len());
            if place == counts.len() {
                counts.push((Header::units(path, &first)?, Reading::default(), Vec::new()));
            }
            if counts[place].0.board != counts[0].0.board {
                let (first, second) = (counts[0].2[0].0.display(), path.display());
                return Err(Error::Invalid(format!("{first} and {second} are journals of different boards")));
            }
            let (units, reading, files) = &mut counts[place];
            let header = Header::find(units, &first).expect("the units were found by this line");
            files.push((path.to_owned(), reading.read(&mut lines, &header, units, files.len() as u32)?));
        }
        if counts.is_empty() {
            let nothing = |path: &PathBuf| format!("{} is empty, and so names no board", path.display());
            return Err(Error::Invalid(empty.first().map_or("no journal was named".into(), nothing)));
        }
        Ok(counts
            .into_iter()
            .map(|(units, reading, files)| Self::new(units, reading, files, std::mem::take(&mut empty)))
            .collect())
    }

    fn new(units: Units, reading: Reading, files: Files, empty: Vec<PathBuf>) -> Self {
        let contents = Contents::new(reading, &units);
        let side = |entry: &Entry| (files[entry.file as usize].0.clone(), entry.record.value);
        let disagreements = contents
            .conflicts()
            .map(|pair| Disagreement { unit: pair[0].record.unit, sides: pair.map(side) })
            .collect();
        let damaged = files.iter().flat_map(|(path, remarks)| remarks.damaged.iter().map(|&line| (path.clone(), line)));
        Self { damaged: damaged.collect(), units, contents, empty, disagreements, files }
    }

    /// Why two counts of one board do not go together.
    fn refusal(&self, other: &Self) -> Error {
        const APART: &str = "`journal report` compares whole counts";
        let ([first, second], [a, b]) =
            ([self, other].map(|all| all.files[0].0.display()), [&self.units, &other.units]);
        let methods = |units: &Units| Vec::from_iter(units.methods().into_iter().map(|term| term.0));
        Error::Invalid(if a.asked != b.asked {
            let [a, b] = [a, b].map(Units::question_name);
            format!("{first} answers `{a}` and {second} `{b}`; count every shard with the same --unique and --by")
        } else if a.method() != b.method() && methods(a) != methods(b) {
            format!(
                "{first} counts by {} and {second} by {}, and the units of two methods do not add up; count every shard with \
                 the same --method, or finish each method's journals on their own; {APART}",
                a.method(),
                b.method()
            )
        } else {
            let [a, b] = [a, b].map(|units| match units.methods()[..] {
                [(method, rule)] => format!("rule {rule} of {method}"),
                _ => format!("the terms {}", units.terms_text()),
            });
            format!(
                "{first} has {a} and {second} {b}, and their units do not add up; to keep to a journal's rule, begin each \
                 new one with a copy of its line 1; {APART}"
            )
        })
    }

    /// The units that their records are of, and so their method and rule.
    pub fn units(&self) -> &Units {
        &self.units
    }

    /// The files that hold nothing yet, not even a whole first line. They are ignored.
    pub fn empty_files(&self) -> &[PathBuf] {
        &self.empty
    }

    /// What each writer added, in the order of their ids.
    pub fn contributions(&self) -> Vec<Contribution> {
        let mut sums = BTreeMap::<Option<u32>, (usize, Duration)>::new();
        for entry in &self.contents.entries {
            let sum = sums.entry(entry.writer).or_default();
            *sum = (sum.0 + 1, sum.1.saturating_add(entry.record.time));
        }
        let writer = |id: Option<u32>| self.contents.writers.get(&id?).cloned();
        sums.into_iter().map(|(id, (records, spent))| Contribution { id, writer: writer(id), records, spent }).collect()
    }

    /// The board that they count.
    pub fn board(&self) -> &Board {
        &self.units.board
    }

    /// The damaged lines, as (journal, line from 1). They are ignored.
    pub fn damaged_lines(&self) -> &[(PathBuf, usize)] {
        &self.damaged
    }

    /// The units that have two different values.
    pub fn disagreements(&self) -> &[Disagreement] {
        &self.disagreements
    }

    /// The records that an audit has found wrong, and that are not yet set aside.
    pub fn mismatches(&self) -> Vec<Mismatch> {
        self.contents.mismatches().collect()
    }

    /// Why some records count for nothing, until their units are made again.
    pub fn rejections(&self) -> Vec<Rejection> {
        self.contents.rejections()
    }

    /// The files that set aside a unit which is still missing. A count with an older copy of one may not make it again.
    pub fn marked_files(&self) -> Vec<&Path> {
        let is_missing = |&unit: &usize| self.contents.holds(unit).is_none();
        self.files
            .iter()
            .filter(|(_, remarks)| remarks.voided.iter().any(is_missing))
            .map(|(path, _)| &**path)
            .collect()
    }

    /// The writers of the audits whose verdicts they hold.
    pub fn auditors(&self) -> Vec<Writer> {
        let ids: BTreeSet<u32> = self.contents.verdicts.values().flatten().map(|filed| filed.writer).collect();
        ids.iter().map(|id| self.contents.writers[id].clone()).collect()
    }

    /// How far the whole count has come.
    pub fn status(&self) -> Status {
        self.contents.status(&self.units, &self.units.whole())
    }

    /// How the finished units have been checked, by the journals' own word.
    pub fn checks(&self) -> Checks {
        self.contents.checks(&self.units)
    }

    /// If all the journals were written for one shard of several: that shard, and how far it has come.
    pub fn shard_status(&self) -> Option<(Shard, Status)> {
        let shard = self.shards().next()?;
        if shard == Shard::WHOLE || self.shards().any(|other| other != shard) {
            return None;
        }
        Some((shard, self.contents.status(&self.units, &self.units.share(shard, &mut || Ok(())).ok()?)))
    }

    /// The shards that still have units to count, out of the finest split that any journal was written for.
    pub fn unfinished_shards(&self) -> Vec<Shard> {
        let finest = self.shards().map(Shard::count).max();
        let Some(count) = finest.filter(|&count| count > 1 && self.contents.sums(&self.units).is_none()) else {
            return Vec::new();
        };
        let indices = self.units.shards_with(count, |unit| self.contents.holds(unit).is_none());
        indices.into_iter().flat_map(|index| Shard::new(index, count)).collect()
    }

    /// The shard that each journal was last written for.
    fn shards(&self) -> impl Iterator<Item = Shard> {
        self.files.iter().flat_map(|(_, remarks)| remarks.shards.iter().copied())
    }

    /// The board's count, or `None` unless every unit is covered, with no disagreement and no mismatch.
    ///
    /// Its instruction set, threads and time are those of this call. The [`contributions`](Self::contributions) say what
    /// made the records.
    pub fn total(&self, options: &Options) -> Result<Option<Count>> {
        self.sums().map(|sums| sums.count(&mut Watch::new(options))).transpose()
    }

    /// The same for any question that they can answer. Symmetric solutions that they lack are counted now.
    pub fn answer(&self, question: Question, options: &Options) -> Result<Option<Answer>> {
        self.units.check_answers(question)?;
        self.sums().map(|sums| sums.answer(question, &mut Watch::new(options))).transpose()
    }

    fn sums(&self) -> Option<Sums<'_>> {
        let is_sound = self.disagreements.is_empty() && self.contents.mismatches().next().is_none();
        self.contents.sums(&self.units).filter(|_| is_sound)
    }
}
