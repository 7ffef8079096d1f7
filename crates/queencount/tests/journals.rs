//! Journals: damage, shards, audits, and files from earlier releases.

mod common;

use std::fs;
use std::time::Duration;

use common::journals::*;
use common::*;
use queencount::journal::{Aside, Choice, Journal, Journals, Record, Shard, Units, Writer};
use queencount::{Board, Error, Method, Options};
use tempfile::tempdir;

fn missing(journal: &Journal) -> Vec<usize> {
    journal.units().all().filter(|&unit| journal.needs(unit, &Options::new())).collect()
}

#[test]
fn a_journal_cut_at_any_byte_resumes() {
    let ((_folder, path), board) = (scratch(), holed(9));
    let expected = brute_force(&board).len() as u128;
    assert_eq!(finish(&path, &board).unwrap(), expected);
    let whole = fs::read(&path).unwrap();
    for length in 0..whole.len() - 1 {
        fs::write(&path, &whole[..length]).unwrap();
        assert!(!matches!(Journals::read([&path]).map(|j| j.total(&Options::new())), Ok(Ok(Some(_)))));
        assert_eq!(finish(&path, &board).unwrap(), expected, "cut at {length}");
        assert_eq!(Journal::open(&path, &board).unwrap().damaged_lines(), [0; 0]);
    }
}

#[test]
fn a_flipped_byte_is_reported_and_only_its_work_is_redone() {
    let ((_folder, path), board) = (scratch(), holed(9));
    let expected = finish(&path, &board).unwrap();
    let whole = fs::read(&path).unwrap();
    for (at, mask) in (0..whole.len() - 1).flat_map(|at| [(at, 1), (at, 0x20), (at, 0xff)]) {
        let mut bytes = whole.clone();
        bytes[at] ^= mask;
        fs::write(&path, &bytes).unwrap();
        let line = 1 + whole[..at].iter().filter(|&&byte| byte == b'\n').count();
        match Journal::open(&path, &board) {
            Ok(mut journal) => {
                assert_eq!(journal.damaged_lines()[0], line);
                assert_eq!(missing(&journal).len(), 1 + usize::from(whole[at] == b'\n'));
                assert_eq!(journal.count(&Options::new()).unwrap().solutions, expected);
            }
            Err(_) => assert!(line == 1 && fs::read(&path).unwrap() == bytes),
        }
    }
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let (_folder, path) = scratch();
    finish(&path, &empty(9)).unwrap();
    let nine = fs::read_to_string(&path).unwrap();
    let newer = nine.replacen("journal 3", "journal 5", 1);
    for (text, why) in [(&nine[..], "another board"), (&newer, "newer"), ("notes\n", "not a"), ("no line end", "not a")]
    {
        fs::write(&path, text).unwrap();
        assert!(finish(&path, &holed(9)).unwrap_err().to_string().contains(why));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_second_writer_is_locked_out() {
    let (_folder, path) = scratch();
    let first = Journal::open(&path, &empty(8)).unwrap();
    assert!(finish(&path, &empty(8)).unwrap_err().to_string().contains("locked"));
    drop(first);
    assert_eq!(finish(&path, &empty(8)).unwrap(), 92);
}

#[test]
fn shards_of_different_splits_merge_once_they_cover_the_board() {
    let (folder, board) = (tempdir().unwrap(), holed(15));
    let shard = |index, count| {
        let path = folder.path().join(format!("{index}-{count}"));
        Journal::open(&path, &board).unwrap().count_shard(Shard::new(index, count).unwrap(), &Options::new()).unwrap();
        path
    };
    let (thirds, half, expected) =
        ([1, 2, 3].map(|index| shard(index, 3)), shard(1, 2), count(&board, &Options::new()));
    assert_eq!(merged(&thirds), Some(expected));
    assert_eq!(merged(&thirds[1..]), None);
    assert_eq!(merged(&[&thirds[..], &[half, shard(999, 999)]].concat()), Some(expected));
    let journals = Journals::read(&thirds[..1]).unwrap();
    assert!(journals.shard_status().unwrap().1.fraction == 1.0 && journals.status().fraction < 0.6);
}

#[test]
fn a_range_of_shards_has_just_their_units() {
    for options in [Options::new(), stars()] {
        let [(_a, together), (_b, apart)] = [scratch(), scratch()];
        let [mut whole, mut parts] =
            [&together, &apart].map(|path| Journal::open_with(path, &holed(15), &options).unwrap());
        let range: Shard = "2-4/7".parse().unwrap();
        whole.count_shard(range, &options).unwrap();
        (2..=4).for_each(|index| parts.count_shard(Shard::new(index, 7).unwrap(), &options).unwrap());
        assert_eq!(missing(&whole), missing(&parts));
        let journals = Journals::read([&together]).unwrap();
        assert!(journals.shard_status().is_some_and(|(shard, status)| shard == range && status.done == status.units));
        assert_eq!(journals.unfinished_shards(), [1, 5, 6, 7].map(|index| Shard::new(index, 7).unwrap()));
    }
    for text in ["3-2/7", "0-2/7", "2-8/7", "2-/7", "-2/7", "1-2-3/7"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn a_wrong_record_with_a_valid_checksum_is_caught_by_an_audit_and_by_a_merge() {
    let ((folder, path), board) = (scratch(), holed(13));
    let honest = folder.path().join("honest");
    finish(&honest, &board).unwrap();
    assert!(audit(&honest).is_empty());

    let value = Units::new(&board).unwrap().count([2], &Options::new()).unwrap()[0].value;
    Journal::open(&path, &board).unwrap().record_by(&elsewhere(), Record::new(2, value + 24, Duration::ZERO)).unwrap();
    finish(&path, &board).unwrap();
    let mismatches = audit(&path);
    assert!(mismatches.len() == 1 && mismatches[0].to_string().starts_with("unit 2 "));
    assert_eq!((mismatches[0].unit, mismatches[0].recorded, mismatches[0].recomputed), (2, value + 24, value));

    let both = Journals::read([&honest, &path]).unwrap();
    assert!(both.disagreements()[0].to_string().contains(&format!("{value} in {}", honest.display())));
    let dispute = &both.disagreements()[0];
    assert_eq!((dispute.unit, &dispute.sides), (2, &[(honest, value), (path, value + 24)]));
    assert!(both.total(&Options::new()).unwrap().is_none());
}

/// Never regenerate these files: they stand for journals that users hold.
#[test]
fn version_1_journals_still_open() {
    let (_folder, path) = scratch();
    for (name, is_finished, expected) in [
        ("v1-finished.journal", true, 14_772_512),
        ("v1-half-done.journal", false, 95_815_104),
        ("v1-constrained.journal", true, 13_900_056),
    ] {
        let journals = Journals::read([fixture(name)]).unwrap();
        assert!(journals.damaged_lines().is_empty());
        assert_eq!(journals.total(&Options::new()).unwrap().is_some(), is_finished);
        fs::copy(fixture(name), &path).unwrap();
        assert_eq!(finish(&path, journals.board()).unwrap(), expected);

        // Each unit must still mean the same, and each shard hold the same units.
        let mut journal = Journal::open(&path, journals.board()).unwrap();
        let units = Units::with_method(journals.board(), Method::Join).unwrap();
        units
            .count(units.all(), &Options::new())
            .unwrap()
            .into_iter()
            .for_each(|record| journal.record_by(&elsewhere(), record).unwrap());
        assert!(
            journals
                .shard_status()
                .is_none_or(|(_, status)| status.done == status.units && status.done == journals.status().done)
        );
    }
}

/// The fixtures are small, so this pins the plans of the larger boards.
#[test]
fn version_1_has_these_numbers_of_units() {
    let units: Vec<usize> =
        (18..=32).map(|n| Units::with_method(&empty(n), Method::Join).unwrap().all().len()).collect();
    assert_eq!(
        units,
        [15, 26, 33, 143, 227, 476, 5747, 22184, 28162, 331911, 895127, 3151494, 2468866, 5226702, 5616592]
    );
}

#[test]
fn a_journal_keeps_its_method_and_two_methods_never_add_up() {
    let ((folder, path), board) = (scratch(), holed(14));
    let (joined, expected) = (folder.path().join("join"), count(&board, &Options::new()));
    Journal::open_with(&path, &board, &stars()).unwrap().count_shard(Shard::new(2, 3).unwrap(), &stars()).unwrap();
    let by_join = Journal::open_with(&path, &board, &Options::new().method(Method::Join));
    assert!(by_join.is_err_and(|error| error.to_string().contains("needs the method stars")));
    assert_eq!(Journals::read([&path]).unwrap().unfinished_shards(), [1, 3].map(|index| Shard::new(index, 3).unwrap()));
    let count = Journal::open(&path, &board).unwrap().count(&Options::new()).unwrap();
    assert_eq!((count.solutions, count.method), (expected, Method::Stars));
    assert!(audit(&path).is_empty());
    finish(&joined, &board).unwrap();
    assert!(Journals::read([&path, &joined]).is_err_and(|error| error.to_string().contains("on their own")));
}

#[test]
fn version_1_merges_with_the_newest_even_in_one_file() {
    let ((folder, new), old) = (scratch(), fixture("v1-half-done.journal"));
    let shard = Journals::read([&old]).unwrap().unfinished_shards()[0];
    Journal::open(&new, &empty(17)).unwrap().count_shard(shard, &Options::new()).unwrap();
    let (both, nothing) = (folder.path().join("both"), folder.path().join("nothing"));
    fs::write(
        &both,
        ["\u{feff}", &fs::read_to_string(&old).unwrap(), "\u{feff}", &fs::read_to_string(&new).unwrap()].concat(),
    )
    .unwrap();
    fs::write(&nothing, "").unwrap();
    assert_eq!([merged(&[nothing, old, new]), merged(&[both])], [Some(COUNTS[17]); 2]);
}

#[test]
fn a_journal_with_a_torn_end_reads_the_same_with_another_joined_to_it() {
    let [(_a, torn), (_b, new), (_c, both)] = [(); 3].map(|()| scratch());
    let old = fs::read(fixture("v1-half-done.journal")).unwrap();
    fs::write(&torn, &old[..old.len() - 5]).unwrap();
    Journal::open(&new, &empty(17)).unwrap().count_shard(Shard::new(2, 3).unwrap(), &Options::new()).unwrap();
    for files in [[&torn, &new], [&new, &new]] {
        fs::write(&both, files.map(|path| fs::read(path).unwrap()).concat()).unwrap();
        let [apart, joined] = [Journals::read(files), Journals::read([&both])].map(|journals| {
            let journals = journals.unwrap();
            let shard = journals.shard_status().map(|(shard, _)| shard);
            (journals.status().done, journals.damaged_lines().len(), journals.unfinished_shards(), shard)
        });
        assert_eq!(apart, joined);
    }
}

#[test]
fn writers_that_no_lock_keeps_apart_lose_nothing() {
    let ((_folder, path), board, options) = (scratch(), holed(14), Options::new().lock(false));
    let [mut slow, mut quick] = [(); 2].map(|()| Journal::open_with(&path, &board, &options).unwrap());
    let expected = quick.count(&options).unwrap().solutions;
    let writer = "0.3.0 slow avx2".parse().unwrap();
    slow.record_by(&writer, slow.units().count([0], &options).unwrap()[0]).unwrap();
    let journals = Journals::read([&path]).unwrap();
    assert!(journals.status().repeats > 0 && journals.total(&options).unwrap().unwrap().solutions == expected);

    let mut journal = Journal::open_with(&path, &board, &options).unwrap();
    fs::remove_file(&path).unwrap();
    assert!(journal.count(&options).unwrap_err().to_string().contains("deleted"));
}

#[test]
fn a_double_check_finds_a_wrong_record_and_setting_it_aside_mends_the_count() {
    for options in [Options::new(), stars()] {
        let ((_folder, path), board, twice) = (scratch(), holed(14), options.clone().double_check(true));
        let open = || Journal::open_with(&path, &board, &options).unwrap();
        let value = open().units().count([1], &options).unwrap()[0].value;
        let writer: Writer = "0.0.1 flaky avx2".parse().unwrap();
        open().record_by(&writer, Record::new(1, value + 24, Duration::ZERO)).unwrap();
        assert!(matches!(open().count(&twice), Err(Error::SelfCheck(_))));

        let (journals, mut choice) = (Journals::read([&path]).unwrap(), Choice::default());
        choice.writer = Some(writer.id());
        assert_eq!(journals.audit_of(&choice, 16, 0).unwrap().run(&options).unwrap().mismatches[0].recomputed, value);
        assert!(journals.contributions().iter().any(|made| made.writer.as_ref() == Some(&writer) && made.records == 1));

        assert_eq!(Journal::set_aside(&path, Aside::Writer(writer.id()), &options).unwrap(), 1);
        assert_eq!(open().count(&twice).unwrap().solutions, count(&board, &options));
        let status = open().status();
        assert_eq!(status.double_checked, status.units);
    }
}

#[test]
fn a_total_that_symmetry_forbids_is_withheld() {
    let mirrored = empty(9).with_blocked([(0, 1), (0, 7)]).unwrap();
    let square = empty(9).with_blocked([(4, 4)]).unwrap();
    for (board, slip) in [(mirrored, 1), (square, 2)] {
        let (units, right) = (Units::new(&board).unwrap(), brute_force(&board).len() as u128);
        assert!(units.total(3 * right).is_ok() && matches!(units.total(3 * (right + slip)), Err(Error::SelfCheck(_))));
    }
}

/// From N=28 an audit recomputes parts. Given queens make this board quick.
#[test]
fn an_audit_of_parts_catches_a_record_whose_parts_are_wrong() {
    let solution = queencount::solve(&empty(28), &Options::new()).unwrap().unwrap();
    let board = empty(28).with_queens((0..).zip(solution.columns()).filter(|(row, _)| row % 5 < 3)).unwrap();
    let ((_folder, path), units) = (scratch(), Units::with_method(&board, Method::Stars).unwrap());
    let [right, other] = [0, 1].map(|unit| units.count([unit], &stars()).unwrap()[0]);
    let residues = other.residues().map(|parts| parts.map(|part| ((u32::from(part) + 3) % 251) as u8));
    let mut journal = Journal::open_with(&path, &board, &stars()).unwrap();
    journal
        .record_by(&elsewhere(), right)
        .and_then(|()| {
            journal.record_by(&elsewhere(), Record::new(1, other.value + 48, other.time).with_residues(residues))
        })
        .unwrap();
    let mismatches = audit(&path);
    assert!(mismatches.len() == 1 && mismatches[0].unit == 1 && mismatches[0].part.is_some());
}

#[test]
fn the_rules_of_stars_have_these_numbers_of_units() {
    let units = |rule| [23, 28, 30].map(|n| Units::with_rule(&empty(n), Method::Stars, rule).unwrap().all().len());
    assert_eq!([1, 2].map(units), [[2779, 302_842, 1_741_959], [2779, 266_557, 1_743_721]]);
    let rules = [empty(8), holed(8)].map(|board| Units::with_method(&board, Method::Stars).unwrap().rule());
    assert_eq!(rules, [2, 1]);
    for (method, rule) in [(Method::Stars, 0), (Method::Stars, 3), (Method::Join, 2)] {
        assert!(matches!(Units::with_rule(&empty(8), method, rule), Err(Error::Invalid(why)) if why.contains("rule")));
    }
}

#[test]
fn shards_of_two_rules_do_not_merge_but_a_first_line_carries_its_rule() {
    let old = fixture("v2-stars-shard.journal");
    let ((_folder, path), board) = (scratch(), empty(16));
    drop(Journal::open_with(&path, &board, &stars()).unwrap());
    let refusal = Journals::read([&old, &path]).err().unwrap().to_string();
    assert!(refusal.contains("rule 1") && refusal.contains("line 1"), "{refusal}");

    fs::write(&path, fs::read_to_string(&old).unwrap().split_inclusive('\n').next().unwrap()).unwrap();
    let mut journal = Journal::open_with(&path, &board, &stars()).unwrap();
    [1, 3].into_iter().for_each(|index| journal.count_shard(Shard::new(index, 3).unwrap(), &stars()).unwrap());
    assert_eq!(merged(&[old, path]), Some(count(&board, &Options::new())));
}

/// Never regenerate these either.
#[test]
fn version_2_journals_still_open() {
    let (_folder, path) = scratch();
    for name in ["shard", "constrained", "rule-2-even", "rule-2-odd"].map(|name| format!("v2-stars-{name}.journal")) {
        let journals = Journals::read([fixture(&name)]).unwrap();
        assert!(journals.damaged_lines().is_empty() && journals.contributions()[0].writer.is_some());
        assert!(journals.shard_status().map_or(journals.status(), |shard| shard.1).fraction == 1.0);
        // A double check makes every recorded unit again, and compares.
        fs::copy(fixture(&name), &path).unwrap();
        let (board, options) = (journals.board(), Options::new().double_check(true));
        let total = Journal::open_with(&path, board, &options).unwrap().count(&options).unwrap();
        assert_eq!((total.solutions, total.method), (count(board, &Options::new()), Method::Stars));
    }
}

#[test]
fn auto_takes_each_method_where_it_is_far_ahead_and_stars_on_empty_boards_from_24() {
    let method = |board: Board| Units::new(&board).unwrap().method();
    assert!((0..=32).all(|n| method(empty(n)) == if n < 24 { Method::Join } else { Method::Stars }));
    let rng = &mut fastrand::Rng::with_seed(1);
    let narrow = (0..32).flat_map(|row| (0..32).map(move |column| (row, column))).filter(|_| rng.f64() < 0.75);
    let one_colour_a_row = (0..24).flat_map(|row| (0..12).map(move |j| (row, 2 * j + (row + row / 2) % 2)));
    assert!(matches!(method(empty(24).with_blocked(one_colour_a_row).unwrap()), Method::Join | Method::Stars));
    let boards = [
        holed(18),
        holed(26),
        empty(28).fixed_by(queencount::Turn::Half).unwrap(),
        empty(29).fixed_by(queencount::Turn::Half).unwrap(),
        empty(28).with_queens((0..9).map(|row| (3 * row, 6 * row % 29))).unwrap(),
        empty(32).with_blocked(narrow).unwrap(),
    ];
    assert_eq!(
        boards.map(method),
        [Method::Join, Method::Stars, Method::Split, Method::Levels, Method::Vector, Method::Fewest]
    );
}

#[test]
fn a_new_journal_takes_the_method_of_auto_and_an_old_one_keeps_its_own_with_its_rule() {
    let [(_a, new), (_b, joined), (_c, old)] = [(); 3].map(|()| scratch());
    drop(Journal::open_with(&joined, &empty(24), &Options::new().method(Method::Join)).unwrap());
    fs::copy(fixture("v2-stars-shard.journal"), &old).unwrap();
    for (path, n, expected) in
        [(new, 24, (Method::Stars, 2)), (joined, 24, (Method::Join, 1)), (old, 16, (Method::Stars, 1))]
    {
        let journal = Journal::open(&path, &empty(n)).unwrap();
        assert_eq!((journal.units().method(), journal.units().rule()), expected);
    }
}

/// Each is one shard of its count. The answers are those of release `1b8d8dd`, by `--method fewest`.
#[test]
fn journals_of_version_4_pass_an_audit_and_finish() {
    for (name, expected) in [
        ("torus", "4524"),
        ("half-turn", "136661"),
        ("quarter-turn", "3328"),
        ("by-symmetry", "[(8, 915)]"),
        ("by-queens", "[1, 9, 98, 513, 1168, 980, 287, 20, 1]"),
        ("subtraction", "1949937"),
    ] {
        let (_folder, path) = scratch();
        std::fs::copy(fixture(&format!("v4-{name}.journal")), &path).unwrap();
        assert!(audit(&path).is_empty(), "{name}");
        let journals = Journals::read([&path]).unwrap();
        let (question, options) = (journals.units().question(), Options::new().unique(name == "by-queens"));
        assert!(journals.status().done > 0 && journals.answer(question, &options).unwrap().is_none());
        let mut journal = Journal::open_for(&path, journals.board(), question, &options).unwrap();
        let answer = match journal.answer(question, &options).unwrap() {
            queencount::Answer::Count(count) => count.solutions.to_string(),
            queencount::Answer::BySymmetry(classes) => format!("{classes:?}"),
            queencount::Answer::ByQueens(counts) => format!("{counts:?}"),
        };
        assert_eq!(answer, expected, "{name}");
    }
}
