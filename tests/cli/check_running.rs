//! `circle check` with programs that misbehave.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use crate::run::{after_groups, assert_has, circle};
use crate::student::{check, failure};

#[test]
fn a_crash_is_reported_with_its_status_and_its_standard_error() {
    let report = check("list", "", "crash-at-3").stdout(3);
    let status = if cfg!(windows) { "exit code: 7" } else { "exit status: 7" };
    let expected = format!(
        "Failed case 3: the program crashed ({status}).\nGroup: add\n\n\
         The smallest input that fails this way:\n\nadd\nadd\nadd\nend\n\n\
         The right output up to there:\n  [0]\n  [0,1]\n  [0,1,2]\n\n\
         The end of its output:\n  [0]\n  [0,1]\n\n\
         Its standard error:\n  three is \\u{{1b}}[31ma crowd\n\n\
         To run just this case:\n  echo add add add end | circle check list --input -"
    );
    assert_eq!(after_groups(&report).rsplit_once(" -- ").unwrap().0, expected);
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
        (&"too_much_output".into(), &"A\n1\n1\nV\nC\nQ\n".into())
    );
}

#[test]
fn only_the_end_of_an_endless_standard_error_is_kept() {
    let found = failure("survivor", "--timeout 500ms", "flood-stderr");
    assert_eq!(found["kind"], "timeout");
    assert!((1..=4096).contains(&found["stderr"].as_str().unwrap().len()));
}

#[test]
fn a_program_that_never_reads_a_long_input_is_not_called_wrong() {
    let report = check("list", "--input -", "deaf").stdin("next ".repeat(100_000)).stdout(3);
    assert_has(
        &report,
        "could not be tested: it prints the same whatever it is sent.\n\nIt printed nothing.",
    );
    assert!(!report.contains("smallest") && !report.contains("wrong"), "{report}");
}

#[test]
fn a_bad_status_after_the_right_output_says_so() {
    assert_has(
        &check("nochoice", "", "junk-status").stdout(3),
        "14), though its output was right.",
    );
}

#[test]
fn a_slow_first_start_is_not_counted() {
    let folder = tempfile::tempdir().unwrap();
    let report =
        check("list", "--timeout 1s", "slow-once").env("MARK", folder.path().join("m")).text();
    assert_has(&report, "Passed 100 cases.\n");
    assert!(folder.path().join("m").exists());
}

#[test]
fn any_other_failure_that_does_not_repeat_is_reported_as_such() {
    let folder = tempfile::tempdir().unwrap();
    let report =
        check("list", "--format json", "crashes-once").env("MARK", folder.path().join("m"));
    assert_has(&report.stdout(3), r#""case":"first-node","group":"add","repeats":false"#);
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

/// On Windows a child inherits the pipe even then.
#[cfg(unix)]
#[test]
fn a_child_that_let_go_of_the_pipe_is_stopped_too() {
    let folder = tempfile::tempdir().unwrap();
    let heartbeat = folder.path().join("alive");
    check("survivor", "--cases 2", "leave-quiet-child").env("HEARTBEAT", &heartbeat).text();
    assert_no_heartbeat(&heartbeat);
}

/// Runs `script` once a check of two programs that never end has started, as `$!`.
#[cfg(unix)]
fn while_checking(launcher: &str, script: &str, status: i32) {
    let folder = tempfile::tempdir().unwrap();
    let heartbeat = folder.path().join("alive");
    let script = format!(
        r#"{launcher} circle check list --jobs 2 --timeout 1m -- "$STUDENT" child &
        until [ -e "$HEARTBEAT" ]; do sleep 0.05; done; {script}; wait $!"#
    );
    let shell = crate::run::shell(&script).env("STUDENT", &*crate::student::STUDENT);
    shell.env("HEARTBEAT", &heartbeat).stdout(status);
    assert_no_heartbeat(&heartbeat);
}

#[cfg(unix)]
#[test]
fn every_way_of_stopping_circle_stops_the_programs() {
    for (signal, number) in [("INT", 2), ("ALRM", 14), ("TERM", 15)] {
        while_checking("", &format!("kill -{signal} $!"), 128 + number);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_terminal_stops_the_programs_except_under_nohup() {
    while_checking("env --default-signal=HUP", "kill -HUP $!", 128 + 1);
    while_checking("nohup", "kill -HUP $!; sleep 0.2; kill $!", 128 + 15);
}

#[cfg(unix)]
#[test]
fn time_spent_suspended_does_not_count() {
    // The program suspends `circle` for longer than the time-out, on every run.
    let program = "kill -STOP $PPID; sleep 1.5; kill -CONT $PPID; sleep 0.1; circle list";
    let script =
        format!("circle check list --cases 1 --groups add --timeout 1s -- sh -c '{program}'");
    assert_eq!(crate::run::shell(&script).text(), "  add  passed\n\nPassed 1 case.\n");
}

#[test]
fn a_command_that_cannot_start_is_an_error_that_says_what_to_type() {
    let error = |command| circle("check list --format json --").arg(command).error(1);
    assert_has(
        &error("./no such program"),
        "cannot start \"./no such program\": no shell splits it",
    );
    assert_has(&error("gcc a.c && ./a.out"), if cfg!(windows) { "cmd /C" } else { "sh -c" });
    assert_has(&error("tests/layers.rs"), "it is source code");
}

#[cfg(unix)]
#[test]
fn a_script_that_cannot_start_is_told_why() {
    let folder = tempfile::tempdir().unwrap();
    for (first_line, mode, name, cause) in [
        (r"#!/bin/sh\r", "+x", "./mine", "Windows line end"),
        ("#!/bin/sh", "-x", "./mine", "chmod +x ./mine"),
        ("#!/bin/sh", "+x", "mine", "type ./mine"),
        ("#!/no/python", "+x", "./mine", "names /no/python"),
    ] {
        let script = format!(
            r#"cd "$FOLDER"; printf '{first_line}\n' > mine; chmod {mode} mine; circle check list -- {name}"#
        );
        assert_has(&crate::run::shell(&script).env("FOLDER", folder.path()).error(1), cause);
    }
}
