//! Finding and ending the processes that a program under test starts.

pub(super) use system::{end, isolate};

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::time::{Duration, Instant};

    use rustix::process::{self, Pid, Signal, WaitOptions};

    /// Gives the program a process group of its own. On Linux, orphans that leave the group still come to this process.
    pub fn isolate(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    /// Ends what is left of a finished program, and says whether anything was.
    pub fn end(child: &Child) -> bool {
        let (group, start) = (Pid::from_child(child), Instant::now());
        let mut was_left = false;
        while (has_living_children() || process::test_kill_process_group(group).is_ok())
            && start.elapsed() < Duration::from_secs(5)
        {
            // A helper that was just about to exit is not left behind.
            if start.elapsed() > Duration::from_millis(100) {
                was_left = true;
                _ = process::kill_process_group(group, Signal::KILL);
                adopted().for_each(|orphan| _ = process::kill_process(orphan, Signal::KILL));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        was_left
    }

    /// Reaps the dead ones on the way.
    fn has_living_children() -> bool {
        std::iter::repeat_with(|| process::wait(WaitOptions::NOHANG))
            .find(|waited| !matches!(waited, Ok(Some(_))))
            .is_some_and(|waited| waited.is_ok())
    }

    /// This process's children, where there is a /proc to list them.
    fn adopted() -> impl Iterator<Item = Pid> {
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
            let pid = entry.file_name().to_str()?.parse().ok()?;
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            let parent: u32 =
                String::from_utf8_lossy(&stat).rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?;
            Pid::from_raw(pid).filter(|_| parent == std::process::id())
        })
    }
}

/// Elsewhere, only the program itself is stopped.
#[cfg(not(unix))]
mod system {
    pub fn isolate(_: &mut std::process::Command) {}

    pub fn end(_: &std::process::Child) -> bool {
        false
    }
}
