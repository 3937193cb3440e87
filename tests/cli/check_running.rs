//! `circle check` with programs that misbehave.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use crate::run::{assert_has, circle};
use crate::student::{check, failure};

#[test]
fn a_crash_is_reported_with_its_status_and_the_end_of_standard_error() {
    assert_eq!(
        check("list", "", "crash-at-3").stdout(3),
        "Failed case 8 (add-goes-before-the-cursor): the program crashed (exit status: 7).\n\n\
         The smallest input that fails this way:\n\nadd\nadd\nadd\nend\n\n\
         The end of its standard error:\n  three is \\u{1b}[31ma crowd\n"
            .replace("exit status", if cfg!(windows) { "exit code" } else { "exit status" })
    );
    let found = failure("list", "", "crash-at-3");
    assert_eq!(
        (&found["kind"], &found["stderr"]),
        (&"crash".into(), &"three is \x1b[31ma crowd\n".into())
    );
}

#[test]
fn a_hang_is_stopped_and_shrunk() {
    let found = check("list", "--timeout 1s --input - --format json", "hang-at-2")
        .stdin("add add next")
        .stdout(3);
    assert_has(&found, r#""kind":"timeout","input":"add\nadd\nend\n""#);
    assert_has(&found, "timed out after 1s");
}

#[test]
fn endless_output_is_stopped() {
    let found = failure("survivor", "--timeout 1m", "flood");
    assert_eq!(
        (&found["kind"], &found["input"]),
        (&"too_much_output".into(), &"L\n1\n1\nV\nC\nQ\n".into())
    );
}

#[test]
fn only_the_end_of_an_endless_standard_error_is_kept() {
    let found = failure("survivor", "--timeout 500ms", "flood-stderr");
    assert_eq!(found["kind"], "timeout");
    assert!((1..=4096).contains(&found["stderr"].as_str().unwrap().len()));
}

#[test]
fn a_program_that_never_reads_a_long_input_is_merely_wrong() {
    let report = check("list", "--input -", "deaf").stdin("next ".repeat(100_000)).stdout(3);
    assert_has(&report, "way:\n\nnext\nend\n");
    assert_has(&report, "expected: []\n  actual:   (nothing)\n");
}

#[test]
fn control_characters_in_the_output_are_escaped() {
    assert_has(&check("list", "", "colour").stdout(3), "actual:   \\u{1b}[1m[0]\n");
}

/// A live child of the student makes the file again within moments.
fn assert_no_heartbeat(path: &Path) {
    thread::sleep(Duration::from_millis(100));
    fs::remove_file(path).expect("the child never started");
    thread::sleep(Duration::from_millis(200));
    assert!(!path.exists(), "the child is still running");
}

#[test]
fn a_child_that_holds_the_pipe_is_reported_and_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let heartbeat = folder.path().join("alive");
    let report =
        check("survivor", "--timeout 1s", "leave-child").env("HEARTBEAT", &heartbeat).stdout(3);
    assert_has(&report, "a process that it started still held its output open");
    assert_no_heartbeat(&heartbeat);
}

#[test]
fn a_child_that_let_go_of_the_pipe_is_stopped_too() {
    let folder = tempfile::tempdir().unwrap();
    let heartbeat = folder.path().join("alive");
    check("survivor", "--cases 2", "leave-quiet-child").env("HEARTBEAT", &heartbeat).text();
    assert_no_heartbeat(&heartbeat);
}

#[cfg(unix)]
#[test]
fn stopping_circle_stops_the_program() {
    let folder = tempfile::tempdir().unwrap();
    let heartbeat = folder.path().join("alive");
    let script = r#"circle check list --timeout 1m -- "$STUDENT" child &
        until [ -e "$HEARTBEAT" ]; do sleep 0.05; done; kill $!; wait $!"#;
    crate::run::shell(script)
        .env("STUDENT", &*crate::student::STUDENT)
        .env("HEARTBEAT", &heartbeat)
        .stdout(128 + 15);
    assert_no_heartbeat(&heartbeat);
}

#[test]
fn a_command_that_cannot_start_is_an_error_and_not_a_failure() {
    let error = circle("check list --format json --").arg("./no such program").error(1);
    assert_has(&error, "error: cannot start \"./no such program\" (no shell splits it");
}
