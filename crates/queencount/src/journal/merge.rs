//! Several journals of one board, read together.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::contents::{Contents, Entry, Status};
use super::file::{Lines, io_error};
use super::line::{Header, MAGIC};
use crate::run::Watch;
use crate::units::Writer;
use crate::{Board, Count, Error, Method, Options, Result, Shard, Units};

/// Journals of one board, read without a lock, so that a running count can be watched.
///
/// ```
/// use queencount::{Board, Journal, Journals, Options, Shard};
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
    /// The shard that each journal was last written for.
    shards: Vec<Shard>,
}

/// What one writer added to the journals.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contribution {
    /// The writer's id. Records of version 1 have none.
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
pub struct Disagreement {
    unit: usize,
    sides: [(PathBuf, u128); 2],
}

impl Disagreement {
    /// The unit's number.
    pub fn unit(&self) -> usize {
        self.unit
    }

    /// The two values, the earlier first.
    pub fn values(&self) -> [u128; 2] {
        self.sides.each_ref().map(|side| side.1)
    }

    /// The journals that hold those values.
    pub fn paths(&self) -> [&Path; 2] {
        self.sides.each_ref().map(|side| side.0.as_path())
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(first, a), (second, b)] = &self.sides;
        write!(f, "unit {} is {a} in {}, but {b} in {}", self.unit, first.display(), second.display())
    }
}

impl Journals {
    /// Reads one journal or more, all of one method. They may overlap, and come from different numbers of shards.
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let (mut journals, mut empty) = (None::<(Self, &Path)>, Vec::new());
        for (place, path) in (0..).zip(&paths) {
            let file = File::open(path).map_err(io_error(path))?;
            let mut lines = Lines::new(path, &file)?;
            let (first, is_ended) = lines.first()?;
            // A count that was killed as it began leaves no more than the start of a first line.
            if !is_ended && (MAGIC.starts_with(&first) || first.starts_with(MAGIC)) {
                empty.push(path.clone());
                continue;
            }
            let (journals, first_path) = match &mut journals {
                Some(journals) => journals,
                None => journals.insert((Self::of(Header::units(path, &first)?), path)),
            };
            let Some(header) = Header::all(&journals.units).into_iter().find(|header| header.line() == first) else {
                return Err(journals.refuse(first_path, path, &Header::units(path, &first)?));
            };
            let remarks = journals.contents.read(&mut lines, &header, &journals.units, place)?;
            journals.damaged.extend(remarks.damaged.iter().map(|&line| (path.clone(), line)));
            journals.shards.push(remarks.shard);
        }
        let nothing = |path: &PathBuf| format!("{} is empty, and so names no board", path.display());
        let (journals, _) =
            journals.ok_or_else(|| Error::Invalid(empty.first().map_or("no journal was named".into(), nothing)))?;
        let side = |entry: &Entry| (paths[entry.file as usize].clone(), entry.record.value);
        let disagreements = journals
            .contents
            .conflicts()
            .map(|pair| Disagreement { unit: pair[0].record.unit, sides: pair.map(side) })
            .collect();
        Ok(Self { empty, disagreements, ..journals })
    }

    fn of(units: Units) -> Self {
        let (damaged, empty, disagreements, shards) = Default::default();
        Self { units, contents: Contents::default(), damaged, empty, disagreements, shards }
    }

    fn refuse(&self, first: &Path, second: &Path, its_units: &Units) -> Error {
        let (first, second) = (first.display(), second.display());
        Error::Invalid(match its_units.board == self.units.board {
            false => format!("{first} and {second} are journals of different boards"),
            true if its_units.method() == self.method() => format!(
                "{first} has rule {} of stars and {second} rule {}, and their units do not add up; to keep to a \
                 journal's rule, begin each new one with a copy of its line 1",
                self.units.rule(),
                its_units.rule()
            ),
            true => format!(
                "{first} counts by {} and {second} by {}, and the units of two methods do not add up; finish and merge \
                 each method's journals on their own, and compare the totals",
                self.method(),
                its_units.method()
            ),
        })
    }

    /// The method that they count by.
    pub fn method(&self) -> Method {
        self.units.method()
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

    /// How far the whole count has come.
    pub fn status(&self) -> Status {
        self.contents.status(&self.units, &self.units.whole())
    }

    /// If all the journals were written for one shard of several: that shard, and how far it has come.
    pub fn shard_status(&self) -> Option<(Shard, Status)> {
        let shard = Some(self.shards[0])
            .filter(|&shard| shard != Shard::WHOLE && self.shards.iter().all(|&other| other == shard))?;
        Some((shard, self.contents.status(&self.units, &self.units.plan.share(shard, &mut || Ok(())).ok()?)))
    }

    /// The shards that still have units to count, out of the finest split that any journal was written for.
    pub fn unfinished_shards(&self) -> Vec<Shard> {
        let finest = self.shards.iter().map(|shard| shard.count).max();
        let Some(count) = finest.filter(|&count| count > 1 && self.contents.sum(&self.units).is_none()) else {
            return Vec::new();
        };
        let indices = self.units.plan.shards_with(count, |unit| self.contents.holds(unit).is_none());
        indices.into_iter().map(|index| Shard { index, count }).collect()
    }

    /// The board's count, or `None` unless every unit is covered and none is in dispute.
    pub fn total(&self, options: &Options) -> Result<Option<Count>> {
        let Some(sum) = self.contents.sum(&self.units).filter(|_| self.disagreements.is_empty()) else {
            return Ok(None);
        };
        crate::count::finish(self.board(), self.units.total(sum)?, self.method(), &mut Watch::new(options)).map(Some)
    }
}
