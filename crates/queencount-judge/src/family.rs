//! Finding and ending the processes that a program under test starts.

pub(super) use system::{end, isolate};

/// The ids of all the processes below this one, each after its parent.
#[cfg(target_os = "linux")]
pub fn descendants() -> Vec<i32> {
    let processes = procfs::process::all_processes().into_iter().flatten();
    let mut others: Vec<_> = processes.filter_map(|process| process.ok()?.stat().ok()).collect();
    let mut family = vec![std::process::id().cast_signed()];
    while let Some(index) = others.iter().position(|other| family.contains(&other.ppid)) {
        family.push(others.swap_remove(index).pid);
    }
    family.split_off(1)
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use rustix::process::{self, Pid, Signal, WaitOptions};

    use crate::clock::Clock;

    /// A helper that ends within this much work or sleep was just about to, and is not left behind.
    const GRACE: Duration = Duration::from_millis(100);
    /// A process that cannot be killed is given up on after this long.
    const PATIENCE: Duration = Duration::from_secs(30);
    const POLL: Duration = Duration::from_millis(2);

    /// Gives the program a process group of its own. On Linux, orphans that leave the group still come to this process.
    pub fn isolate(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    /// Ends what is left of a finished program, and says whether anything was.
    pub fn end(child: &Child, clock: &mut Clock) -> bool {
        let group = Pid::from_child(child);
        let is_any_left = || has_living_children() || process::test_kill_process_group(group).is_ok();
        let deadline = clock.total() + clock.idle + GRACE;
        while is_any_left() && clock.time + clock.idle <= deadline {
            sleep(POLL);
            clock.update();
        }
        let (was_left, start) = (is_any_left(), Instant::now());
        while is_any_left() && start.elapsed() < PATIENCE {
            _ = process::kill_process_group(group, Signal::KILL);
            #[cfg(target_os = "linux")]
            for orphan in super::descendants().into_iter().filter_map(Pid::from_raw) {
                _ = process::kill_process(orphan, Signal::KILL);
            }
            sleep(POLL);
        }
        was_left
    }

    /// Reaps the dead ones on the way.
    fn has_living_children() -> bool {
        std::iter::repeat_with(|| process::wait(WaitOptions::NOHANG))
            .find(|waited| !matches!(waited, Ok(Some(_))))
            .is_some_and(|waited| waited.is_ok())
    }
}

/// Elsewhere, only the program itself is stopped.
#[cfg(not(unix))]
mod system {
    pub fn isolate(_: &mut std::process::Command) {}

    pub fn end(_: &std::process::Child, _: &mut crate::clock::Clock) -> bool {
        false
    }
}
