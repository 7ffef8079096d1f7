//! How much memory a running program holds. A limit on address space would not do, as Java and Node reserve far more
//! than they use.

/// A living process's peak resident bytes.
#[cfg(target_os = "linux")]
pub fn peak(id: u32) -> Option<u64> {
    use procfs::process::{Process, StatFlags};

    // For a moment after it is started, a child still shows this process's memory.
    if Process::new(id.cast_signed()).ok()?.stat().ok()?.flags & StatFlags::PF_FORKNOEXEC.bits() != 0 {
        return None;
    }
    // The library's reader refuses a name that is cut in the middle of a character, as a long Korean one is.
    let status = std::fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kibibytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

#[cfg(not(target_os = "linux"))]
pub fn peak(_: u32) -> Option<u64> {
    None
}
