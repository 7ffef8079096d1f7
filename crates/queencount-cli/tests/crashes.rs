//! A real process with a journal: killed, interrupted, and out of disk.
#![cfg(unix)]

mod common;

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use common::*;
use queencount::Simd;
use rustix::process::{Pid, Signal, kill_process};

fn spawn(line: &str) -> Child {
    Command::new(BINARY).args(line.split_whitespace()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn lines(path: &Path) -> usize {
    std::fs::read(path).map_or(0, |bytes| bytes.iter().filter(|&&byte| byte == b'\n').count())
}

fn wait_for_lines(path: &Path, wanted: usize, child: &mut Child) {
    while lines(path) < wanted && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
}

#[test]
fn kills_at_random_moments_never_change_the_total() {
    for count in [
        "17 --block 1,2 --method join",
        "16 --block 1,2",
        "16 --piece superqueen --by symmetry --double-check",
        "26 --fixed-by half-turn",
        "36 --fixed-by quarter-turn",
        "11 --by queens",
    ] {
        count_through_kills(count);
    }
}

fn count_through_kills(count: &str) {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let path = folder.path().join("journal");
    let sets: Vec<_> = Simd::ALL.iter().filter(|simd| simd.is_available()).collect();
    let (expected, mut kills) = (answer(count, ""), 0);
    loop {
        let (threads, simd) = (rng.usize(1..4), sets[rng.usize(..sets.len())]);
        let wanted = lines(&path) + rng.usize(..4) * (1 + kills / 4);
        let mut child = spawn(&format!("{count} --threads {threads} --simd {simd} --journal {}", path.display()));
        wait_for_lines(&path, wanted, &mut child);
        sleep(Duration::from_micros(rng.u64(..5000)));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        if output.status.code().is_some() {
            assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
            if kills > 0 {
                break;
            }
            // The count ended before the first kill, so it starts again.
            std::fs::remove_file(&path).unwrap();
        } else {
            kills += 1;
        }
    }
    assert_eq!(answer(&format!("journal merge {}", path.display()), ""), expected);
}

#[test]
fn signals_save_and_stop() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    for (signal, status) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let wanted = lines(&path).max(1) + 1;
        let mut child = spawn(&format!("24 --threads 1 --journal {}", path.display()));
        wait_for_lines(&path, wanted, &mut child);
        assert_eq!(run(&format!("24 --journal {}", path.display()), "").status, 4, "the journal is locked");
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.code() == Some(status) && output.stdout.is_empty());
    }
    assert!(json(&format!("journal status {}", path.display()))["units_done"].as_u64().unwrap() >= 2);
    assert_eq!(run(&format!("journal merge {}", path.display()), "").status, 3);
}

/// A limit on file size fails a write part of the way through, as a full disk does, and needs no privileges.
#[test]
fn a_full_disk_is_status_4_and_keeps_what_was_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let line = format!("17 --block 1,2 --journal {}", path.display());
    let full = run_limited("-f 1", &line);
    assert!(full.status == 4 && full.out.is_empty(), "{full:?}");
    let kept = std::fs::read_to_string(&path).unwrap();
    assert!(lines(&path) > 2);

    let resumed = run(&line, "");
    assert_eq!((resumed.out, resumed.err), (answer("17 --block 1,2", ""), String::new()));
    assert!(std::fs::read_to_string(&path).unwrap().starts_with(kept.rsplit_once('\n').unwrap().0));
}

#[test]
fn shards_print_no_number_and_an_audit_catches_a_forged_record() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b] = ["a", "b"].map(|name| folder.path().join(name).display().to_string());
    assert_eq!(run("14 --shard 1/2", "").status, 2);
    assert_eq!(
        answer(&format!("14 --shard 1/2 --journal {a}"), "") + &answer(&format!("14 --shard 2/2 --journal {b}"), ""),
        ""
    );
    assert_eq!(answer(&format!("journal merge {a} {b}"), ""), "365596\n");
    let text = std::fs::read_to_string(&b).unwrap();
    let audit = run(&format!("journal audit {a} {b}"), "");
    assert!(audit.status == 0 && audit.err.contains("expect about") && audit.out.starts_with("passed"));

    // Forged as docs/journal.md describes the checksum.
    let header = text.lines().next().unwrap().rsplit_once(' ').unwrap().0;
    let (kept, last) = text.trim_end().rsplit_once('\n').unwrap();
    let record = format!("{} 3 0", last.split(' ').next().unwrap());
    let forged = folder.path().join("forged").display().to_string();
    std::fs::write(
        &forged,
        format!("{kept}\n{record} {:08x}\n", crc32fast::hash(format!("{header}{record}").as_bytes())),
    )
    .unwrap();
    assert_eq!(run(&format!("journal merge {a} {b} {forged}"), "").status, 1);
    let mismatch = run(&format!("journal merge {a} {forged}"), "");
    assert!(mismatch.status == 4 && mismatch.out.is_empty(), "{mismatch:?}");
    assert_eq!(run(&format!("journal audit {a} {forged}"), "").status, 1);
}
