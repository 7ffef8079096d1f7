//! An operating system.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::{Deref, DerefMut};
use std::path::Path;
pub(crate) use std::time::Instant;

pub(crate) use cpu_time::{ProcessTime, ThreadTime};
use memmap2::MmapMut;

pub(crate) const HAS_THREADS: bool = true;

/// A count takes about as long as its cost says.
pub(crate) const SLOWDOWN: f64 = 1.0;

/// The room that a buffer keeps to grow in. Pages cost no memory until they are touched.
pub(crate) const SPARE_BYTES: usize = 32 << 20;

pub(crate) fn name() -> String {
    gethostname::gethostname().to_string_lossy().into_owned()
}

/// Fails if a file of `len` bytes in this folder could not grow, as on a full disk. It tries that on a file of its own. Where it may
/// not make one, it cannot tell, and passes.
pub(crate) fn try_room(folder: &Path, len: u64) -> io::Result<()> {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    let grow = |mut file: std::fs::File| {
        file.seek(SeekFrom::Start(len)).and_then(|_| file.write_all(&[0; 256])).and_then(|()| file.sync_data())
    };
    match tempfile::tempfile_in(folder).and_then(grow) {
        Err(error) if matches!(error.kind(), FileTooLarge | QuotaExceeded | StorageFull) => Err(error),
        _ => Ok(()),
    }
}

/// Aligned bytes, which are zero at first.
pub(crate) struct Pages(MmapMut);

impl Pages {
    pub fn new(bytes: usize) -> io::Result<Self> {
        MmapMut::map_anon(bytes).map(Self)
    }

    pub fn prefer_huge(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.0.advise(memmap2::Advice::HugePage);
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Pages {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
