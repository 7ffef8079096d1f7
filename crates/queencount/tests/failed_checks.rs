//! A journal that holds a wrong record gives no total, however its file is copied or joined, until that is settled.

mod common;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use common::journals::*;
use common::*;
use queencount::journal::{Aside, Choice, Journal, Journals, Record, Rejection, Units, Writer};
use queencount::{Board, Error, Options};

const BAD_UNIT: usize = 2;

fn flaky() -> Writer {
    "0.3.0 flaky avx2".parse().unwrap()
}

/// A whole journal of `holed(13)` whose one wrong record passes every check of the total.
fn spoil(path: &Path, options: &Options) {
    let mut journal = Journal::open_with(path, &holed(13), options).unwrap();
    let value = journal.units().count([BAD_UNIT], options).unwrap()[0].value;
    journal.record_by(&flaky(), Record::new(BAD_UNIT, value + 24, Duration::ZERO)).unwrap();
    assert_eq!(journal.count(options).unwrap().solutions, right() + 8);
}

/// A journal that others may add to meanwhile, which a lock would prevent on Windows.
fn open_shared(path: &Path, board: &Board, options: &Options) -> Journal {
    Journal::open_with(path, board, &options.clone().lock(!cfg!(windows))).unwrap()
}

fn right() -> u128 {
    count(&holed(13), &Options::new())
}

fn resume(path: &Path, options: &Options) -> Result<u128, Error> {
    Ok(Journal::open_with(path, Journals::read([path])?.board(), options)?.count(options)?.solutions)
}

fn this_writer() -> u32 {
    let mut id = 0;
    Units::new(&holed(6)).unwrap().count_each([0], &Options::new(), |writer, _| id = writer.id()).unwrap();
    id
}

fn set_aside(path: &Path, aside: Aside) -> usize {
    Journal::set_aside(path, aside, &Options::new()).unwrap()
}

/// Adds a line as docs/journal.md describes it, under the file's last header.
fn append(path: &Path, line: &str) {
    let text = fs::read_to_string(path).unwrap();
    let header = text.lines().rfind(|line| line.starts_with("queencount")).unwrap().rsplit_once(' ').unwrap().0;
    let checksum = crc32fast::hash(format!("{header}{line}").as_bytes());
    writeln!(fs::File::options().append(true).open(path).unwrap(), "{line} {checksum:08x}").unwrap();
}

fn join(paths: &[&Path], to: &Path) {
    fs::write(to, paths.iter().flat_map(|path| fs::read(path).unwrap()).collect::<Vec<_>>()).unwrap();
}

#[test]
fn a_failed_audit_or_double_check_is_remembered_until_it_is_settled() {
    let asides = [Aside::Unit(BAD_UNIT), Aside::Writer(flaky().id())];
    for (options, aside) in [Options::new(), stars()].into_iter().zip(asides) {
        for by_audit in [true, false] {
            let (_folder, path) = scratch();
            spoil(&path, &options);
            assert!(if by_audit {
                audit(&path).len() == 1
            } else {
                resume(&path, &options.clone().double_check(true)).is_err()
            });
            assert_eq!(merged(&[&path]), None);
            assert!(matches!(resume(&path, &options), Err(Error::SelfCheck(why)) if why.contains("set-aside")));
            assert!(set_aside(&path, aside) > 0);
            assert_eq!((resume(&path, &options).unwrap(), merged(&[&path])), (right(), Some(right())));
        }
    }
}

#[test]
fn a_verdict_catches_the_same_fault_again_and_reaches_other_journals() {
    let [(_a, path), (_b, other)] = [scratch(), scratch()];
    spoil(&path, &Options::new());
    let mismatch = audit(&path)[0];
    set_aside(&path, Aside::Unit(BAD_UNIT));
    let again = Record::new(BAD_UNIT, mismatch.recorded, Duration::from_secs(1));
    Journal::open(&other, &holed(13)).unwrap().record_by(&elsewhere(), again).unwrap();
    assert_eq!(merged(&[&path, &other]), None);
    assert!(Journal::open(&path, &holed(13)).unwrap().record_by(&elsewhere(), again).is_err());
    assert_eq!(merged(&[&path]), None);
}

#[test]
fn a_verdict_holds_without_its_line_end() {
    let [(_a, path), (_b, joined)] = [scratch(), scratch()];
    spoil(&path, &Options::new());
    let mut choice = Choice::default();
    choice.units = vec![BAD_UNIT];
    Journals::read([&path]).unwrap().audit_of(&choice, 1, 0).unwrap().run(&Options::new()).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&joined, [text.trim_end(), text.split_inclusive('\n').next().unwrap()].concat()).unwrap();
    fs::write(&path, text.trim_end()).unwrap();
    assert_eq!([merged(&[&path]), merged(&[&joined])], [None; 2]);
    set_aside(&path, Aside::Unit(BAD_UNIT));
    assert_eq!(finish(&path, &holed(13)).unwrap(), right());
    assert_eq!(Journals::read([&path]).unwrap().checks().audited.units, 1);
}

#[test]
fn a_running_count_meets_the_verdict_of_an_audit() {
    let (_folder, path) = scratch();
    spoil(&path, &Options::new());
    let mut running = open_shared(&path, &holed(13), &Options::new());
    assert_eq!(audit(&path).len(), 1);
    assert!(matches!(running.count(&Options::new()), Err(Error::SelfCheck(_))));
}

#[test]
fn a_wrong_audit_can_be_set_aside_too() {
    let (_folder, path) = scratch();
    finish(&path, &holed(13)).unwrap();
    append(&path, &format!("audit 0 - 3 {}", flaky()));
    assert_eq!(merged(&[&path]), None);
    assert_eq!((set_aside(&path, Aside::Writer(flaky().id())), finish(&path, &holed(13)).unwrap()), (1, right()));
    append(&path, &format!("audit 0 - 3 {}", flaky()));
    assert_eq!(merged(&[&path]), None, "a verdict that is given again holds again");
}

#[test]
fn blaming_the_wrong_writer_does_not_let_the_wrong_value_stand() {
    for by_audit in [true, false] {
        let (_folder, path) = scratch();
        spoil(&path, &Options::new());
        let innocent = if by_audit {
            audit(&path);
            Journals::read([&path]).unwrap().auditors()[0].id()
        } else {
            resume(&path, &Options::new().double_check(true)).unwrap_err();
            this_writer()
        };
        set_aside(&path, Aside::Writer(innocent));
        assert_eq!((merged(&[&path]), finish(&path, &holed(13)).unwrap()), (None, right()));
    }
}

#[test]
fn a_fresh_count_is_no_copy_of_a_void_one_however_quick_its_units() {
    let [(_a, marked), (_b, fresh)] = [scratch(), scratch()];
    finish(&marked, &holed(6)).unwrap();
    set_aside(&marked, Aside::Writer(this_writer()));
    let expected = finish(&fresh, &holed(6)).unwrap();
    assert_eq!(merged(&[&marked, &fresh]), Some(expected));
}

#[test]
fn a_void_record_stays_void_in_copies_and_journals_read_alike_joined_or_apart() {
    let folder = tempfile::tempdir().unwrap();
    let [good, bad, copy, mended, joined] =
        ["good", "bad", "copy", "mended", "joined"].map(|name| folder.path().join(name));
    finish(&good, &holed(13)).unwrap();
    spoil(&bad, &Options::new());
    fs::copy(&bad, &copy).unwrap();
    set_aside(&bad, Aside::Unit(BAD_UNIT));
    fs::copy(&bad, &mended).unwrap();
    finish(&mended, &holed(13)).unwrap();
    for (files, expected) in [
        (&[&*bad, &copy][..], None),
        (&[&good, &copy], None),
        (&[&good, &bad], Some(right())),
        (&[&mended, &copy], Some(right())),
        (&[&good, &copy, &bad], Some(right())),
    ] {
        for files in [files.to_vec(), files.iter().rev().copied().collect()] {
            join(&files, &joined);
            assert_eq!([merged(&files), merged(&[&joined])], [expected; 2], "{files:?}");
        }
    }

    // A mark on a joined file reaches all of it, and no journal that is joined to it later.
    join(&[&copy, &copy, &mended], &joined);
    assert_eq!((set_aside(&joined, Aside::Unit(0)), merged(&[&joined])), (3, None));
    fs::remove_file(&good).unwrap();
    let mut fresh = Journal::open(&good, &holed(13)).unwrap();
    fresh.record_by(&flaky(), fresh.units().count([0], &Options::new()).unwrap()[0]).unwrap();
    join(&[&good, &joined], &copy);
    assert_eq!([merged(&[&copy]), finish(&joined, &holed(13)).ok()], [Some(right()); 2]);
}

#[test]
fn a_record_that_is_made_again_counts_though_it_reads_the_same() {
    let (_folder, path) = scratch();
    let record = Journal::open(&path, &holed(13)).unwrap().units().count([0], &Options::new()).unwrap()[0];
    for _ in 0..3 {
        Journal::open(&path, &holed(13)).unwrap().record_by(&elsewhere(), record).unwrap();
        assert_eq!(set_aside(&path, Aside::Unit(0)), 1);
    }
    // Release 0.2.0 wrote such a record unchanged.
    let first = fs::read_to_string(&path).unwrap().lines().nth(1).unwrap().to_owned();
    append(&path, first.rsplit_once(' ').unwrap().0);
    assert_eq!(Journals::read([&path]).unwrap().status().done, 1);
}

#[test]
fn a_record_whose_residues_do_not_fit_counts_for_nothing() {
    let (_folder, path) = scratch();
    let mut journal = open_shared(&path, &holed(13), &stars());
    for record in journal.units().count(journal.units().all(), &stars()).unwrap() {
        let residues = u128::from_be_bytes(record.residues().unwrap());
        match record.unit {
            BAD_UNIT => append(&path, &format!("{BAD_UNIT} {} 1 0000abcd {residues:032x}", record.value + 3)),
            _ => journal.record_by(&elsewhere(), record).unwrap(),
        }
    }
    drop(journal);
    assert_eq!(Journals::read([&path]).unwrap().rejections(), [Rejection::Residues(BAD_UNIT)]);
    assert_eq!((merged(&[&path]), audit(&path).len()), (None, 1));
    assert_eq!((resume(&path, &stars()).unwrap(), audit(&path).len()), (right(), 0));
    assert_eq!(Journals::read([&path]).unwrap().rejections(), []);
}

/// Releases 0.1.0 and 0.2.0 wrote these, and both add up to 11,560,836. Never regenerate them.
#[test]
fn old_records_of_the_join_are_made_again_on_a_board_with_only_a_quarter_turn() {
    for name in ["v1-miscounted.journal", "v2-miscounted.journal"] {
        let (_folder, path) = scratch();
        fs::copy(fixture(name), &path).unwrap();
        let journals = Journals::read([&path]).unwrap();
        assert_eq!((journals.rejections(), journals.status().done), (vec![Rejection::OldJoin], 0));
        assert_eq!((merged(&[&path]), resume(&path, &Options::new()).unwrap()), (None, 11_560_860));
        assert_eq!(merged(&[fixture(name), path.clone()]), Some(11_560_860));
        assert!(fs::read(&path).unwrap().starts_with(&fs::read(fixture(name)).unwrap()));
    }
}

#[test]
fn old_records_count_on_every_other_board() {
    let turned = |n: u32| [(0, 2), (2, n - 1), (n - 1, n - 3), (n - 3, 0)];
    let board = |n: u32, squares: &[(u32, u32)]| -> Board { empty(n as usize).with_blocked(squares.to_vec()).unwrap() };
    let with_mirror = [turned(12), turned(12).map(|(row, column)| (column, row))].concat();
    let join = || Options::new().method(queencount::Method::Join);
    for (board, options, counts) in [
        (board(12, &turned(12)), join(), false),
        (board(12, &turned(12)), stars(), true),
        (board(12, &[(0, 2), (11, 9)]), join(), true),
        (board(12, &with_mirror), join(), true),
        (board(10, &turned(10)), join(), true),
        (board(11, &turned(11)), join(), true),
    ] {
        let (_folder, path) = scratch();
        let mut journal = open_shared(&path, &board, &options);
        let record = journal.units().count([0], &options).unwrap()[0];
        assert_eq!(journal.record_by(&"0.2.0 node7 avx2".parse().unwrap(), record).is_ok(), counts, "{board:?}");
        append(&path, &format!("0 {} 5", record.value));
        assert_eq!(Journals::read([&path]).unwrap().status().done, usize::from(counts), "{board:?}");
    }
}

#[test]
fn the_checks_tell_a_second_count_from_a_copy() {
    let ([(_a, path), (_b, other)], twice) = ([scratch(), scratch()], Options::new().double_check(true));
    finish(&path, &holed(15)).unwrap();
    let shares = |paths: &[&Path]| {
        let checks = Journals::read(paths).unwrap().checks();
        [checks.double_checked, checks.repeated, checks.audited, checks.counted_once].map(|portion| portion.share)
    };
    assert_eq!(shares(&[&path, &path]), [0.0, 0.0, 0.0, 1.0]);

    let mut second = Journal::open(&other, &holed(15)).unwrap();
    let units = second.units().all().len();
    second.record_by(&flaky(), second.units().count([units / 2], &Options::new()).unwrap()[0]).unwrap();
    let [_, repeated, _, once] = shares(&[&path, &other]);
    assert!(repeated > 0.0 && (repeated + once - 1.0).abs() < 1e-9);

    let journals = Journals::read([&path]).unwrap();
    let audit = journals.audit_of(&Choice::default(), 3, 1).unwrap();
    assert!(audit.run(&Options::new()).unwrap().mismatches.is_empty());
    let [_, _, audited, once] = shares(&[&path]);
    assert!((audited - audit.share()).abs() < 1e-9 && (audited + once - 1.0).abs() < 1e-9);
    resume(&path, &twice).unwrap();
    assert_eq!(shares(&[&path]), [1.0, 0.0, audited, 0.0]);
}

/// Never regenerate this file. It has two journals, audits, a mark that reaches both, and a range of shards.
#[test]
fn version_3_journals_still_open() {
    let journals = Journals::read([fixture("v3-audited.journal")]).unwrap();
    let checks = journals.checks();
    assert_eq!((journals.damaged_lines().len(), checks.audited.units, checks.set_aside), (0, 2, 1));
    assert_eq!(merged(&[fixture("v3-audited.journal")]), Some(count(journals.board(), &Options::new())));
}

#[test]
fn an_audit_with_a_time_limit_does_not_pass_on_what_is_quick_to_check() {
    let ((_folder, path), options) = (scratch(), Options::new().unique(true).method(queencount::Method::Vector));
    let mut journal =
        Journal::open_for(&path, &Board::rectangle(11, 12).unwrap(), queencount::Question::Count, &options).unwrap();
    journal.count(&options).unwrap();
    let (journals, mut choice) = (Journals::read([&path]).unwrap(), queencount::journal::Choice::default());
    let main = 1 << journals.units().methods()[0].1;
    let records = journals.units().count(0..main, &Options::new()).unwrap();
    let full: Vec<usize> = records.iter().filter(|record| record.value > 0).map(|record| record.unit).collect();
    let quick: Vec<usize> = journals.units().all().filter(|unit| !full.contains(unit)).collect();
    let audit = journals.audit_of(&choice, usize::MAX, 0).unwrap();
    assert!(audit.shortfall(&quick).is_some() && audit.shortfall(&full[..1]).is_none());
    choice.units = full[..2].to_vec();
    let audit = journals.audit_of(&choice, usize::MAX, 0).unwrap();
    assert_eq!((audit.shortfall(&full[..1]), audit.shortfall(&full[..2])), (Some(format!("unit {}", full[1])), None));
}
