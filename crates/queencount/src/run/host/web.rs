//! A WebAssembly module. It has one thread, and imports its clock as `queencount.milliseconds`.

use std::io;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bytemuck::{Pod, Zeroable};

pub(crate) const HAS_THREADS: bool = false;

/// About how many times as long a count takes as its cost says, which is for AVX2 and code that is compiled for speed.
pub(crate) const SLOWDOWN: f64 = 15.0;

/// Here every byte is paid for.
pub(crate) const SPARE_BYTES: usize = 64 << 10;

pub(crate) fn name() -> String {
    "browser".into()
}

pub(crate) fn try_room(_: &std::path::Path, _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

// It takes nothing, and any number that it returns is sound.
#[allow(unsafe_code)]
#[link(wasm_import_module = "queencount")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

#[derive(Clone, Copy)]
pub(crate) struct Instant(f64);

pub(crate) type ThreadTime = Instant;
pub(crate) type ProcessTime = Instant;

impl Instant {
    pub fn now() -> Self {
        Self(milliseconds())
    }

    pub fn try_now() -> io::Result<Self> {
        Ok(Self::now())
    }

    pub fn elapsed(&self) -> Duration {
        Duration::try_from_secs_f64((milliseconds() - self.0) / 1000.0).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// Aligned bytes, which are zero at first.
pub(crate) struct Pages(Vec<CacheLine>);

impl Pages {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let (mut lines, len) = (Vec::new(), bytes.div_ceil(size_of::<CacheLine>()));
        lines.try_reserve_exact(len)?;
        lines.resize(len, CacheLine::zeroed());
        Ok(Self(lines))
    }

    pub fn prefer_huge(&self) {}
}

impl Deref for Pages {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Pages {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
