//! A journal's file: reading it line by line, and adding to it without ever taking anything away.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use same_file::Handle;

use super::header::MAGIC;
use super::line::TORN;
use crate::base::error::{Error, Result};
use crate::format::MAX_BYTES;
use crate::run::host;

/// No whole line is longer, so that no other file can make a reader hold more. Only a first line may be, for its board.
const LONGEST_LINE: u64 = 2048;

pub(super) const SYNC_INTERVAL: Duration = Duration::from_secs(2);

#[cfg(windows)]
const FILE_SHARE_READ: u32 = 1;
const ERROR_SHARING_VIOLATION: i32 = 32;

pub(super) fn io_error(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io { path: path.to_owned(), source }
}

pub(super) struct Lines<'a> {
    path: &'a Path,
    reader: BufReader<DecodeReaderBytes<&'a File, Vec<u8>>>,
}

impl<'a> Lines<'a> {
    pub fn new(path: &'a Path, file: &'a File) -> Result<Self> {
        if file.metadata().map_err(io_error(path))?.is_dir() {
            return Err(Error::Invalid(format!("{} is a folder, not a journal", path.display())));
        }
        Ok(Self { path, reader: BufReader::new(DecodeReaderBytesBuilder::new().build(file)) })
    }

    /// The first line, and whether it has its line end.
    pub fn first(&mut self) -> Result<(String, bool)> {
        let mut bytes = Vec::new();
        (&mut self.reader).take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(io_error(self.path))?;
        if !bytes.ends_with(b"\n") && String::from_utf8_lossy(&bytes).contains(MAGIC) {
            (&mut self.reader).take(MAX_BYTES).read_until(b'\n', &mut bytes).map_err(io_error(self.path))?;
        }
        // Files that are joined end to end keep their byte-order marks.
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}');
        Ok(if text.ends_with('\n') { (text.trim_ascii_end().into(), true) } else { (text.into(), false) })
    }

    /// The next line. An overlong one is cut short, and one with no line end is marked as the next write will mark it.
    pub fn next(&mut self) -> Result<Option<String>> {
        let (line, mut is_ended) = self.first()?;
        let mut piece = line.len();
        while !is_ended && piece > 0 {
            (piece, is_ended) = self.first().map(|(piece, is_ended)| (piece.len(), is_ended))?;
        }
        Ok(if is_ended { Some(line) } else { Some(line).filter(|line| !line.is_empty()).map(|line| line + TORN) })
    }
}

/// Every write goes to the file's end, so writers on one machine lose nothing even without a lock. NFS promises less.
pub(super) struct Appender {
    pub path: PathBuf,
    /// The path as it was meant when the file was opened, whatever the working folder becomes.
    absolute: PathBuf,
    handle: Handle,
    /// When the oldest line that is not yet synced was written.
    unsynced_since: Option<Instant>,
}

impl Appender {
    pub fn open(path: &Path, lock: bool) -> Result<Self> {
        let (failed, existed) = (io_error(path), path.exists());
        // Reading a pipe that this process also holds open for writing would never end.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
            return Err(Error::Invalid(format!("{} is no plain file, so nothing can be added to it", path.display())));
        }
        let locked = || failed(io::Error::other("another count has this journal locked"));
        let mut options = File::options();
        // A lock on Windows keeps readers out too. There, sharing the file with readers alone takes its place.
        #[cfg(windows)]
        if lock {
            std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ);
        }
        let file = options.read(true).append(true).create(true).open(path).map_err(|error| {
            if cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) {
                locked()
            } else {
                failed(error)
            }
        })?;
        match if lock && !cfg!(windows) { file.try_lock() } else { Ok(()) } {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(locked()),
            Err(TryLockError::Error(cause)) => {
                if !existed && file.metadata().is_ok_and(|metadata| metadata.len() == 0) {
                    _ = std::fs::remove_file(path);
                }
                let advice = "to go on without one, give --no-lock, or lock=False in Python";
                return Err(failed(io::Error::other(format!(
                    "this file system does not support locks ({cause}); {advice}"
                ))));
            }
        }
        let mut start = [0; 2];
        if (&file).read_exact(&mut start).is_ok() && encoding_rs::Encoding::for_bom(&start).is_some() {
            let why = "is saved as UTF-16, which queencount cannot add to; save it as UTF-8";
            return Err(Error::Invalid(format!("{} {why}", path.display())));
        }
        let (absolute, handle) =
            (std::path::absolute(path).map_err(&failed)?, Handle::from_file(file).map_err(&failed)?);
        Ok(Self { path: path.to_owned(), absolute, handle, unsynced_since: None })
    }

    /// Without a lock, and never as a new file.
    pub fn existing(path: &Path) -> Result<Self> {
        path.metadata().map_err(io_error(path)).and_then(|_| Self::open(path, false))
    }

    /// Fails if the file has no room for some more lines.
    pub fn try_room(&self) -> Result<()> {
        let (failed, folder) = (io_error(&self.path), self.absolute.parent().unwrap_or(&self.absolute));
        self.handle.as_file().metadata().and_then(|metadata| host::try_room(folder, metadata.len())).map_err(failed)
    }

    pub fn lines(&self) -> Result<Lines<'_>> {
        self.handle.as_file().rewind().map_err(io_error(&self.path))?;
        Lines::new(&self.path, self.handle.as_file())
    }

    /// Writes the rest of the first line, and makes sure that the file survives a power cut.
    pub fn begin(&mut self, rest: &str) -> Result<()> {
        self.write(&format!("{rest}\n"))?;
        self.sync()?;
        // Not every system can sync a folder.
        _ = self.absolute.parent().map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
        Ok(())
    }

    pub fn append(&mut self, line: &str) -> Result<()> {
        match self.last_byte().map_err(io_error(&self.path))? {
            b'\n' => self.write(&format!("{line}\n")),
            _ => self.write(&format!("{TORN}\n{line}\n")),
        }
    }

    fn last_byte(&self) -> io::Result<u8> {
        let (mut file, mut byte) = (self.handle.as_file(), [0]);
        if file.metadata()?.len() == 0 {
            return Err(io::Error::other("the journal was emptied during the count"));
        }
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut byte).map(|()| byte[0])
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.unsynced_since.get_or_insert_with(Instant::now);
        self.handle.as_file().write_all(text.as_bytes()).map_err(io_error(&self.path))
    }

    /// Fails if the path no longer leads to the file, as what was written is then saved nowhere.
    pub fn sync(&mut self) -> Result<()> {
        let failed = io_error(&self.path);
        self.unsynced_since.take().map_or(Ok(()), |_| self.handle.as_file().sync_data().map_err(&failed))?;
        match Handle::from_path(&self.absolute) {
            Ok(handle) if handle == self.handle => Ok(()),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(failed(error)),
            _ => Err(failed(io::Error::other("the journal was deleted, moved or replaced during the count"))),
        }
    }

    pub fn sync_if_due(&mut self) -> Result<()> {
        if self.unsynced_since.is_some_and(|since| since.elapsed() >= SYNC_INTERVAL) { self.sync() } else { Ok(()) }
    }
}
