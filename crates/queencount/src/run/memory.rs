//! How much memory there is.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, System};

use crate::{Error, Result};

/// What a count may take unless it is told: three quarters of the limit of the machine, its container or its Slurm job.
pub(crate) fn allowed_memory() -> usize {
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
        let mut system = System::new();
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
        let container = machine.and_then(|_| system.cgroup_limits()).map(|limits| limits.total_memory);
        [machine, container, slurm_limit()].into_iter().flatten().min()
    });
    LIMIT.and_then(|bytes| usize::try_from(bytes / 4 * 3).ok()).unwrap_or(usize::MAX)
}

/// Slurm gives MiB, and 0 for all that the node has.
fn slurm_limit() -> Option<u64> {
    let number = |name| std::env::var(name).ok()?.parse::<u64>().ok().filter(|&number| number > 0);
    let cpus = number("SLURM_CPUS_PER_TASK").or(number("SLURM_CPUS_ON_NODE")).unwrap_or(1);
    let by_cpu = number("SLURM_MEM_PER_CPU").map(|each| each.saturating_mul(cpus));
    number("SLURM_MEM_PER_NODE").or(by_cpu).map(|mebibytes| mebibytes.saturating_mul(1 << 20))
}

/// Asks for memory before the work begins, since a refusal later would abort the program.
pub(crate) fn require_memory(bytes: usize) -> Result<()> {
    let mut room = Vec::<u8>::new();
    let outcome = room.try_reserve_exact(bytes);
    std::hint::black_box(room);
    outcome.map_err(|_| {
        Error::Limit(format!("this needs {} MiB of memory, which the system refuses", bytes.div_ceil(1 << 20)))
    })
}
