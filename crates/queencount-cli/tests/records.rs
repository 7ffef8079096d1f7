//! What a long count tells its user, and a sceptic.

mod common;

use std::process::Command;

use common::*;
use queencount::Board;
use queencount::journal::{Journal, Record};
use serde_json::json;

fn paths<const N: usize>(folder: &tempfile::TempDir, names: [&str; N]) -> [String; N] {
    names.map(|name| folder.path().join(name).display().to_string())
}

#[test]
fn a_merge_describes_the_count_and_not_its_own_machine() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b] = paths(&folder, ["a", "b"]);
    answer(&format!("14 --block 1,2 --method join --simd portable --shard 1-2/3 --journal {a}"), "");
    answer(&format!("14 --block 1,2 --method join --simd portable --shard 3/3 --double-check --journal {b}"), "");
    let merged = json(&format!("journal merge {a} {b}"));
    assert_eq!(json!([merged["simd"], merged["device"], merged["threads"]]), json!(["portable", "cpu", null]));
    assert!((0.5..0.8).contains(&merged["share_counted_once"].as_f64().unwrap()));
    assert!(run(&format!("journal merge {a} {b}"), "").err.contains("% of it was counted only once"));

    answer(&format!("journal audit {a} {b} --all"), "");
    let report = json(&format!("journal report {a} {b}"));
    assert_eq!((&report["count"], report["writers"].as_array().unwrap().len()), (&merged["count"], 2));
    assert_eq!(
        json!([report["checks"]["audited"]["share"], report["checks"]["counted_once"]["units"]]),
        json!([1.0, 0])
    );
    let unfinished = run(&format!("journal report {a}"), "");
    assert!(unfinished.status == 3 && unfinished.out.contains("no total yet"), "{unfinished:?}");
}

#[test]
fn after_a_failed_audit_every_command_names_the_writer_and_gives_no_total() {
    let folder = tempfile::tempdir().unwrap();
    let [path] = paths(&folder, ["journal"]);
    let (count, id) = (format!("12 --block 1,2 --journal {path}"), format!("{:08x}", wrong_journal(&path)));
    let wrong = answer(&count, "");
    for command in ["audit", "merge", "status", "report"] {
        let run = run(&format!("journal {command} {path}"), "");
        assert!(run.status == 1 && format!("{run:?}").contains(&id) && !run.out.contains(&wrong), "{run:?}");
    }
    assert_eq!(run(&count, "").status, 4);
    answer(&format!("journal set-aside --writer {id} {path}"), "");
    assert!(run(&format!("journal merge {path}"), "").err.contains(&format!("a count with {path} makes")));
    assert_eq!(answer(&count, ""), answer("12 --block 1,2", ""));
}

#[test]
fn a_new_shard_takes_the_method_of_a_whole_count_and_an_old_one_keeps_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let [new, old] = paths(&folder, ["new", "old"]);
    for (path, asked, method) in [(&new, "", "stars"), (&old, "--method join", "join"), (&old, "", "join")] {
        assert_eq!(run(&format!("25 --shard 2/3 {asked} --timeout 0 --journal {path}"), "").status, 3);
        assert_eq!(json(&format!("journal status {path}"))["method"], method);
    }
}

#[test]
fn a_range_that_times_out_keeps_its_counts() {
    let (text, object) = (
        run_until("4..30", 0.2, |run| run.out.contains("5 10")),
        run_until("4..30 --json", 0.2, |run| run.out.contains("\"10\"")),
    );
    assert!(text.status == 3 && text.out.starts_with("4 2\n5 10\n"), "{text:?}");
    let parsed: serde_json::Value = serde_json::from_str(&object.out).unwrap();
    assert_eq!(json!([object.status, parsed["finished"], parsed["counts"][1]["count"]]), json!([3, false, "10"]));
}

#[test]
fn a_count_keeps_within_the_memory_of_its_slurm_job() {
    let by_cpu = [("SLURM_MEM_PER_CPU", "20"), ("SLURM_CPUS_PER_TASK", "3")];
    for limit in [&[("SLURM_MEM_PER_NODE", "60")][..], &by_cpu] {
        let mut estimate = Command::new(BINARY);
        let output = estimate.args(["estimate", "20", "--json"]).envs(limit.to_vec()).output().unwrap();
        let estimate: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(estimate["memory_bytes"].as_u64().unwrap() < 60 << 20, "{estimate}");
    }
    assert!(json("estimate 20")["memory_bytes"].as_u64().unwrap() > 60 << 20);
}

/// A journal with a wrong record, which nothing but an audit can show. Gives the id of its writer.
fn wrong_journal(path: &str) -> u32 {
    let (board, writer) =
        (Board::new(12).unwrap().with_blocked([(0, 1)]).unwrap(), "0.3.0 flaky avx2".parse().unwrap());
    Journal::open(path, &board).unwrap().record_by(&writer, Record::new(0, 3, Default::default())).unwrap();
    answer(&format!("12 --block 1,2 --journal {path}"), "");
    writer.id()
}

/// A pipe stands for any journal that cannot be written, since file permissions do not bind root.
#[cfg(unix)]
#[test]
fn an_audit_that_cannot_be_saved_runs_only_as_a_dry_run() {
    let folder = tempfile::tempdir().unwrap();
    let [path] = paths(&folder, ["journal"]);
    wrong_journal(&path);
    let bytes = std::fs::read(&path).unwrap();
    let refused = run("journal audit /dev/stdin", &bytes);
    assert!(refused.status == 2 && refused.out.is_empty() && refused.err.contains("--dry-run"), "{refused:?}");
    for file in ["/dev/stdin", &path] {
        let dry = run(&format!("journal audit {file} --dry-run"), &bytes);
        assert!(dry.status == 1 && dry.err.contains("do not trust a total"), "{dry:?}");
    }
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
}

#[cfg(unix)]
#[test]
fn an_audit_does_not_begin_on_a_full_disk() {
    let folder = tempfile::tempdir().unwrap();
    let [path] = paths(&folder, ["journal"]);
    wrong_journal(&path);
    let audit = run_limited("-f 1", &format!("journal audit {path}"));
    assert!(audit.status == 2 && audit.out.is_empty() && audit.err.contains("--dry-run"), "{audit:?}");
}

/// The disk has room for a few lines more, and the verdicts need many.
#[cfg(unix)]
#[test]
fn an_audit_that_runs_out_of_room_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let [path] = paths(&folder, ["journal"]);
    answer(&format!("16 --block 1,2 --method stars --journal {path}"), "");
    let blocks = std::fs::metadata(&path).unwrap().len() / 512 + 2;
    let audit = run_limited(&format!("-f {blocks}"), &format!("journal audit {path} --all"));
    assert!(audit.status == 4 && audit.err.contains("does not keep"), "{audit:?}");
}
