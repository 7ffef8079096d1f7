//! What the threads of a count may use.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::error::{Error, Result};
use crate::methods::plan::{Approach, Means};
use crate::opencl::Device;
use crate::run::allowed_memory;
use crate::run::options::Options;
use crate::simd::Simd;

const MIB: usize = 1 << 20;

/// What the program needs whatever its threads.
pub(crate) const SHARED_BYTES: usize = 8 * MIB;

pub(crate) struct Resources {
    pub threads: usize,
    pub simd: Simd,
    /// For each thread.
    bytes: usize,
    /// One for each thread, unless the processor counts; and how many have been handed out.
    devices: Vec<Device>,
    taken: AtomicUsize,
}

impl Resources {
    /// For a board of `n` rows. It shares the memory among the threads, or refuses if it is too little.
    pub fn new(approach: &dyn Approach, n: usize, options: &Options) -> Result<Self> {
        let devices = if approach.uses_devices() { options.devices.resolve()? } else { Vec::new() };
        let simd = options.simd.resolve().map(|simd| if approach.uses_vectors() { simd } else { Simd::Portable })?;
        let threads = if devices.is_empty() { options.thread_count()? } else { devices.len() };
        let mut resources = Self { threads, simd, bytes: usize::MAX, devices, taken: AtomicUsize::new(0) };
        let Some([least, usual]) = approach.memory(n) else { return Ok(resources) };
        // A device's arrays count as its thread's. Unless told, only one that shares the host's memory has a limit.
        let [least, usual] =
            if resources.has_devices() { [approach.memory_with_device(n), usize::MAX] } else { [least, usual] };
        let is_apart = resources.has_devices() && !resources.devices.iter().any(|device| device.shares_host_memory);
        if options.memory.is_none() && options.threads.is_none() && !resources.has_devices() {
            resources.threads = threads.min(allowed_memory().saturating_sub(SHARED_BYTES) / least).max(1);
        }
        let (threads, each) =
            (resources.threads, |total: usize| total.saturating_sub(SHARED_BYTES) / resources.threads);
        resources.bytes = match options.memory {
            None if is_apart => usual,
            None => usual.saturating_sub(SHARED_BYTES / threads).min(each(allowed_memory())).max(least),
            Some(total) => each(usize::try_from(total).unwrap_or(usize::MAX)),
        };
        if resources.bytes < least {
            let (each, needed) = (least.div_ceil(MIB), (SHARED_BYTES + threads * least).div_ceil(MIB));
            return Err(Error::Limit(format!(
                "too little memory: N={n} needs {needed} MiB with threads={threads}, at {each} MiB a thread"
            )));
        }
        Ok(resources)
    }

    pub fn has_devices(&self) -> bool {
        !self.devices.is_empty()
    }

    /// The next thread's share.
    pub fn take(&self) -> Means<'_> {
        Means {
            simd: self.simd,
            bytes: self.bytes,
            device: self.devices.get(self.taken.fetch_add(1, Ordering::Relaxed)),
        }
    }
}
