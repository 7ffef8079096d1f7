//! Journals, shards, audits and reports, for the relatives and for every exact question.

mod common;

use common::*;
use queencount::Simd;

const COUNTS: [&str; 12] = [
    "11 --torus",
    "6x9 --by symmetry",
    "7 --by queens",
    "7 --pawn 4,4 --by queens --unique",
    "12 --piece superqueen --unique",
    "9 --piece semiqueen --method split",
    "17 --fixed-by half-turn",
    "21 --fixed-by quarter-turn",
    "9 --place 8 --unique --block 1,3 --block 3,9 --block 7,1 --block 9,7",
    "12 --by symmetry",
    "15 --block 3,6",
    "12 --torus --method vector",
];

fn paths<const N: usize>(folder: &tempfile::TempDir, names: [&str; N]) -> [String; N] {
    names.map(|name| folder.path().join(name).display().to_string())
}

/// Adds 3 to the value of the last record, as `docs/journal.md` describes the checksum.
fn forge(path: &str) {
    let text = std::fs::read_to_string(path).unwrap();
    let header = text.lines().next().unwrap().rsplit_once(' ').unwrap().0;
    let (kept, last) = text.trim_end().rsplit_once('\n').unwrap();
    let fields: Vec<&str> = last.split(' ').collect();
    let record = format!("{} {} 1", fields[0], fields[1].parse::<u128>().unwrap() + 3);
    let checksum = crc32fast::hash(format!("{header}{record}").as_bytes());
    std::fs::write(path, format!("{kept}\n{record} {checksum:08x}\n")).unwrap();
}

#[test]
fn shards_by_other_threads_and_instructions_merge_to_the_answer_and_pass_an_audit() {
    let sets: Vec<_> = Simd::ALL.iter().filter(|simd| simd.is_available()).collect();
    for count in COUNTS {
        let folder = tempfile::tempdir().unwrap();
        let (paths, unique) =
            (paths(&folder, ["a", "b", "c"]), if count.contains("--unique") { "--unique" } else { "" });
        for (index, path) in (1..).zip(&paths) {
            let (simd, check) = (sets[index % sets.len()], if index == 2 { "--double-check" } else { "" });
            assert_eq!(
                answer(
                    &format!("{count} --shard {index}/3 --threads {index} --simd {simd} {check} --journal {path}"),
                    ""
                ),
                ""
            );
            assert_eq!(
                run(&format!("journal merge {}", paths[..index].join(" ")), "").status,
                if index < 3 { 3 } else { 0 },
                "{count}"
            );
        }
        let (all, expected) = (paths.join(" "), answer(count, ""));
        assert_eq!(answer(&format!("journal merge {all} {unique}"), ""), expected, "{count}");
        assert!(answer(&format!("journal audit {all} --sample 6"), "").starts_with("passed"), "{count}");
        assert_eq!(json(&format!("journal report {all}"))["checks"]["audited"]["units"], 6, "{count}");
        assert_eq!(answer(&format!("{count} --journal {}", paths[0]), ""), expected, "{count}");
    }
}

#[test]
fn every_way_to_audit_finds_a_forged_record() {
    let ways: [(&str, &[&str]); 6] = [
        ("13 --block 1,2 --method join", &["backtracking", "join", "stars"]),
        ("13 --method stars", &["backtracking", "join", "stars"]),
        ("9 --piece semiqueen --method vector", &["backtracking", "vector", "fewest", "split"]),
        ("17 --fixed-by half-turn --method levels", &["backtracking", "vector", "fewest", "split"]),
        ("16 --fixed-by half-turn --method split", &["backtracking", "vector", "fewest", "split"]),
        ("8 --place 6 --method fewest", &["auto --timeout 1h", "vector", "fewest"]),
    ];
    for (count, methods) in ways {
        let folder = tempfile::tempdir().unwrap();
        let [good, bad] = paths(&folder, ["good", "bad"]);
        answer(&format!("{count} --journal {good}"), "");
        let honest = std::fs::read(&good).unwrap();
        for method in methods {
            std::fs::write(&bad, &honest).unwrap();
            forge(&bad);
            assert_eq!(
                run(&format!("journal audit {good} --all --method {method}"), "").status,
                0,
                "{count} by {method}"
            );
            assert_eq!(
                run(&format!("journal audit {bad} --all --method {method}"), "").status,
                1,
                "{count} by {method}"
            );
            assert_eq!(run(&format!("journal merge {bad}"), "").status, 1, "{count} by {method}");
        }
        let checks = &json(&format!("journal report {good}"))["checks"];
        assert!(checks["audited"]["share"] == 1.0 && checks["recounted"]["share"] == 1.0, "{checks}");
        let unable = if methods.contains(&"join") { "vector" } else { "join" };
        assert_eq!(run(&format!("journal audit {good} --all --method {unable}"), "").status, 2);
    }
}

#[test]
fn an_audit_that_finishes_no_record_in_its_time_is_unfinished() {
    let folder = tempfile::tempdir().unwrap();
    let [path] = paths(&folder, ["journal"]);
    answer(&format!("23 --method stars --shard 1/1000000 --journal {path}"), "");
    assert_eq!(run(&format!("journal audit {path} --timeout 0.000001"), "").status, 3);
    let audit = run_until(&format!("journal audit {path} --method stars"), 0.05, |_| false);
    assert!(audit.out.starts_with("passed: checked 1 of 1 record") && audit.out.contains("by stars"), "{audit:?}");
}

#[test]
fn limits_and_refusals_are_as_they_were() {
    assert_eq!(run("33 --by queens --timeout 0.01", "").status, 3);
    assert_eq!(run("65 --by queens", "").status, 2);
    assert_eq!(answer("4 --queen 1,1 --fixed-by quarter-turn --method vector", ""), "0\n");
}

#[test]
fn a_report_compares_whole_counts_by_several_methods() {
    let folder = tempfile::tempdir().unwrap();
    let [join, stars, vector, part, other] = paths(&folder, ["join", "stars", "vector", "part", "other"]);
    for (path, how) in [
        (&join, "join"),
        (&stars, "stars"),
        (&vector, "vector"),
        (&part, "fewest --shard 1/2"),
        (&other, "join --block 5,5"),
    ] {
        answer(&format!("12 --block 1,2 --method {how} --journal {path}"), "");
    }
    assert!(answer(&format!("journal report {join} {stars} {vector}"), "").contains(", agree."));
    let report = json(&format!("journal report {join} {vector}"));
    assert!(report["agree"] == true && report["count"] == answer("12 --block 1,2", "").trim(), "{report}");
    let status = |command: &str, path: &str| run(&format!("journal {command} {join} {path}"), "").status;
    assert_eq!([status("report", &part), status("report", &other), status("merge", &stars)], [3, 2, 2]);
    forge(&vector);
    let report = run(&format!("journal report {join} {vector}"), "");
    assert!(report.status == 1 && report.out.contains(", differ."), "{report:?}");
}

#[test]
fn a_journal_answers_only_what_its_units_hold() {
    let folder = tempfile::tempdir().unwrap();
    let [count, by_queens, unique] = paths(&folder, ["count", "by-queens", "unique"]);
    for (path, question) in [(&count, ""), (&by_queens, "--by queens"), (&unique, "--unique")] {
        answer(&format!("5x7 {question} --journal {path}"), "");
    }
    for (path, question) in
        [(&count, "--unique"), (&count, "--by symmetry"), (&unique, ""), (&by_queens, "--by queens --unique")]
    {
        let expected = answer(&format!("5x7 {question}"), "");
        assert_eq!(answer(&format!("journal merge {path} {question}"), ""), expected);
        assert_eq!(answer(&format!("5x7 {question} --journal {path}"), ""), expected);
    }
    let before = [&count, &by_queens].map(|path| std::fs::read(path).unwrap());
    for line in [
        format!("5x7 --journal {by_queens}"),
        format!("5x7 --by queens --journal {count}"),
        format!("5x7 --by square --journal {count}"),
        format!("5x7 --piece superqueen --journal {count}"),
        format!("journal merge {count} --by queens"),
        format!("journal merge {count} {unique}"),
    ] {
        assert_eq!(run(&line, "").status, 2, "{line}");
    }
    assert_eq!([&count, &by_queens].map(|path| std::fs::read(path).unwrap()), before);
}

/// Its first line is longer than any other may be.
#[test]
fn journals_of_a_large_board_can_be_joined_end_to_end() {
    let folder = tempfile::tempdir().unwrap();
    let [board, a, b, both] = paths(&folder, ["board", "a", "b", "both"]);
    let solution = answer("solve 900 --seed 1", "");
    let columns: Vec<&str> =
        solution.split_whitespace().enumerate().map(|(row, column)| if row % 60 == 0 { "0" } else { column }).collect();
    std::fs::write(&board, format!("900\n{}\n", columns.join(" "))).unwrap();
    answer(&format!("{board} --shard 1/2 --journal {a}"), "");
    answer(&format!("{board} --shard 2/2 --journal {b}"), "");
    std::fs::write(&both, [a, b].map(|path| std::fs::read(path).unwrap()).concat()).unwrap();
    let merged = run(&format!("journal merge {both} --quiet"), "");
    assert_eq!((merged.out, merged.err), (answer(&board, ""), String::new()));
}
