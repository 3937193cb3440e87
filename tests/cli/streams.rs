//! Closed pipes, full disks and little memory.

use std::process::{Command, Stdio};

use crate::run::{CIRCLE, assert_has, shell};

const COMMANDS: [&str; 12] = [
    "list fixtures/list/example.txt",
    "nochoice fixtures/nochoice/two-players.txt",
    "nochoice fixtures/nochoice/lead-in-3-period-6.txt --rounds 1e18",
    "survivor -n 5 -k 3",
    "survivor -n 1e8 -k 3 -v",
    "survivor -n 1e8 -k 1000 -v",
    "survivor -k 1e6 --batch fixtures/batches/powers-of-ten.txt",
    "deal --seed 1",
    "census --deals 100",
    "bench -n 5 -k 3",
    "completions bash",
    "--help",
];

/// The exit status and standard error of a run whose reader has already gone.
fn into_closed_pipe(args: &str) -> (Option<i32>, String) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(CIRCLE)
        .args(args.split(' '))
        .stdin(Stdio::null())
        .stdout(writer)
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_quietly_but_does_not_hide_a_failed_check() {
    for format in ["text", "json"] {
        for command in COMMANDS {
            assert_eq!(
                into_closed_pipe(&format!("--format {format} {command}")),
                (Some(0), String::new()),
                "{command}"
            );
        }
        assert_eq!(
            into_closed_pipe(&format!("--format {format} check list -- false")),
            (Some(3), String::new())
        );
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for format in ["text", "json"] {
        for command in COMMANDS.into_iter().chain(["check list -- false"]) {
            let error = shell(&format!("circle --format {format} {command} > /dev/full")).error(1);
            assert_has(&error, "error: cannot write the output: No space left on device");
        }
    }
    assert_has(
        &shell("echo L 5 3 P | circle survivor -i > /dev/full").error(1),
        "cannot write the output",
    );
}

#[test]
fn a_full_standard_error_changes_no_exit_status() {
    assert_eq!(
        shell("echo L 5 3 C | circle survivor -i 2> /dev/full").text(),
        "Player 3 has survived!\n"
    );
    shell("circle list no-such-file 2> /dev/full").error(1);
}

#[test]
fn memory_that_cannot_be_reserved_is_a_refusal() {
    for command in [
        "circle survivor -n 1e9 -k 2 --impl array",
        "circle survivor -n 1e8 -k 2 --impl linked",
        "circle survivor -n 1e9 -k 1000 -v --format json",
        "circle bench -n 1e9 --impl array",
        "echo A 5e7 2 X | circle survivor -i",
    ] {
        assert_has(&shell(&format!("ulimit -v 100000; {command}")).error(1), "not enough memory");
    }
}

#[test]
fn an_endless_input_is_refused_as_it_is_read() {
    let endless_word = "ulimit -v 100000; yes | tr -d '\\n' | circle nochoice";
    assert_has(&shell(endless_word).error(1), "over the limit of 256 bytes");
}

#[test]
fn a_huge_row_or_array_is_refused_in_little_memory() {
    for (input, command, error) in [
        ("yes a, | tr -d '\\n'", "survivor -k 2 --names -", "limit of 32768 cells"),
        (r#"echo '{"players":[{"cards":['; yes '"",'"#, "nochoice", "at most 52 items"),
    ] {
        let script = format!("ulimit -v 100000; ({input}) | head -c 16000000 | circle {command}");
        assert_has(&shell(&script).error(1), error);
    }
}
