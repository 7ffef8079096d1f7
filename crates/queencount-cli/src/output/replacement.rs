//! A file that is written beside its place, and moved there once it is whole.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::FileKind;

/// Until it is committed, any file at its path stays as it was. If it is dropped before that, it leaves nothing behind. On Linux
/// it has no name until then, so not even a kill does.
pub struct Replacement(Writer);

enum Writer {
    File(BufWriter<AtomicWriteFile>),
    Stream(BufWriter<File>),
}

/// Whether this is a pipe or a device, which holds nothing to lose and must not be replaced.
pub(super) fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

impl Replacement {
    /// A file of another kind at the path is an error of the kind [`io::ErrorKind::AlreadyExists`].
    pub fn begin(path: &Path, kind: FileKind) -> io::Result<Self> {
        if is_stream(path) {
            return Ok(Self(Writer::Stream(BufWriter::new(File::create(path)?))));
        } else if path.try_exists()? {
            kind.check(path)?;
        }
        // A link stays, and the file goes where it leads. A loop of links was an error above.
        let mut place = path.to_owned();
        while let Ok(target) = place.read_link() {
            place.pop();
            place.push(target);
        }
        Ok(Self(Writer::File(BufWriter::new(AtomicWriteFile::open(place)?))))
    }

    /// Puts it in its place.
    pub fn commit(self) -> io::Result<()> {
        match self.0 {
            Writer::File(file) => file.into_inner()?.commit(),
            Writer::Stream(mut stream) => stream.flush(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Writer::File(file) => file,
            Writer::Stream(stream) => stream,
        }
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
