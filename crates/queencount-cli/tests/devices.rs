//! What a user is told when OpenCL is broken. `cargo test -- --ignored` runs them.
#![cfg(target_os = "linux")]

mod common;

use std::path::PathBuf;
use std::process::Command;

use common::*;

fn failure(command: &mut Command) -> (Option<i32>, String) {
    let output = command.output().unwrap();
    assert!(output.stdout.is_empty(), "{output:?}");
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

/// Compiles one of the loaders in `fixtures/` into the folder.
fn loader(name: &str, folder: &tempfile::TempDir) -> PathBuf {
    let (loader, source) = (folder.path().join("loader.so"), format!("tests/fixtures/{name}.c"));
    let flags = ["-shared", "-fPIC", &source, "-Wl,--no-as-needed", "-l:libOpenCL.so.1", "-o"];
    assert!(Command::new("cc").args(flags).arg(&loader).status().unwrap().success());
    loader
}

/// Runs the command with made-up cards, which `fixtures/cards.c` explains.
fn with_cards(cards: &str, arguments: &str) -> (i32, String, String) {
    let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new(BINARY));
    command.args(arguments.split(' ')).env("OPENCL_DYLIB_PATH", loader("cards", &folder)).env("CARDS", cards);
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
#[ignore = "needs an OpenCL device"]
fn gpu_takes_each_fit_card_once_and_names_the_others() {
    for (cards, used, left_out) in [("s1g2w3", 1, &[0, 2][..]), ("g1g1g2", 2, &[]), ("s1g1", 1, &[0])] {
        let (status, out, err) = with_cards(cards, "14 --device gpu --json");
        assert!(status == 0 && out.contains("365596") && out.contains(&format!("\"threads\":{used}")), "{out}{err}");
        assert_eq!(err.matches("left out").count(), left_out.len(), "{err}");
        assert!(left_out.iter().all(|number| err.contains(&format!("device {number} ("))), "{err}");
    }
    assert!(with_cards("g1g1", "devices").1.ends_with("the same as 0)\n"));
    for (cards, device, expected, named) in [("s1w2", "gpu", 4, 2), ("s1", "gpu", 2, 1), ("g1w2", "0,1", 4, 1)] {
        let (status, out, err) = with_cards(cards, &format!("14 --device {device}"));
        assert_eq!((status, &*out, err.matches("device ").count()), (expected, "", named), "{err}");
    }
}

#[test]
#[ignore = "needs an OpenCL device"]
fn an_audit_names_a_card_that_it_leaves_out() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal").display().to_string();
    assert_eq!(with_cards("g1", &format!("14 --method stars --journal {journal}")).0, 0);
    let (status, _, err) = with_cards("w1g2", &format!("journal audit {journal} --device gpu --sample 1"));
    assert!(status == 0 && err.contains("left out: ") && err.contains("device 0 ("), "{err}");
}

#[test]
#[ignore = "needs an OpenCL device"]
fn a_unit_of_many_jobs_takes_about_as_many_commands_as_one_job() {
    let folder = tempfile::tempdir().unwrap();
    let commands = |shard: &str| {
        let journal = folder.path().join(shard.replace('/', "of"));
        let (status, _, err) =
            with_cards("g1", &format!("20 --device 0 --shard {shard} --journal {}", journal.display()));
        assert_eq!(status, 0, "{err}");
        err.rsplit(' ').next().unwrap().trim().parse::<i32>().unwrap()
    };
    // The plan has 217 units, so these differ by 20. Singly, their jobs and twins take over 500 commands a unit.
    assert!(commands("197-217/217") - commands("217/217") < 20 * 200);
}

#[test]
#[ignore = "needs an OpenCL device"]
fn a_lost_device_exits_4_whenever_it_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let loader = loader("lost_device", &folder);
    for waits in ["0", "9", "200"] {
        let mut command = Command::new(BINARY);
        command.args(["16", "--device", "0"]).env("OPENCL_DYLIB_PATH", &loader).env("LOST_AFTER", waits);
        let (status, message) = failure(&mut command);
        assert!(status == Some(4) && message.contains("CL_OUT_OF_RESOURCES"), "{status:?}, {message}");
    }
}

#[test]
#[ignore = "needs an OpenCL device"]
fn a_missing_icd_file_is_named() {
    let vendors = tempfile::tempdir().unwrap();
    for (arguments, expected) in [(&["8", "--device", "gpu"][..], 2), (&["devices"], 0)] {
        let mut command = Command::new(BINARY);
        command.args(arguments).env("OCL_ICD_VENDORS", vendors.path()).env_remove("OCL_ICD_FILENAMES");
        let (status, message) = failure(&mut command);
        assert!(status == Some(expected) && message.contains("no ICD file"), "{status:?}, {message}");
    }
}

#[test]
#[ignore = "needs an OpenCL device"]
fn a_test_checks_every_shape_and_a_published_count() {
    let Run { status, out: text, .. } = run_until("devices --test 0", 45.0, |_| false);
    assert!(status == 0 && text.contains("give the processor's cells") && text.contains("as published"), "{text}");
    assert!(text.contains("N=28") && text.contains("N=30"));
}
