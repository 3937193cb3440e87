//! `circle check josephus`, on programs of every shape.

use serde_json::{Value, json};

use crate::run::{Circle, assert_has, circle};
use crate::student::{check, failure};

fn josephus(flags: &[&str], quirks: &str) -> Circle {
    let command = flags.iter().fold(circle("check josephus --format json"), Circle::arg);
    command.arg("--").arg(&*crate::student::STUDENT).arg("josephus").args(quirks)
}

fn report(flags: &[&str], quirks: &str, status: i32) -> Value {
    serde_json::from_str(&josephus(flags, quirks).stdout(status)).unwrap()
}

#[test]
fn right_programs_of_each_shape_pass_with_no_flags() {
    for (shape, send, expect, first_number) in [
        ("", json!("{n} {k}"), "survivor", 1),
        ("prompts from-zero junk-status", json!("{n} {k}"), "survivor", 0),
        ("order line-each", json!(r"{n}\n{k}"), "order", 1),
        ("echoes order from-zero colour", json!("{n} {k}"), "order", 0),
        ("removals prompts", json!("{n} {k}"), "removals", 1),
        ("tests-first", json!(r"1\n{n} {k}"), "survivor", 1),
        ("afterword", json!("{n} {k}"), "survivor", 1),
        ("sentences", json!("{n} {k}"), "survivor", 1),
        ("typed", json!(r"{n}\n{players}\n{k}"), "survivor", 1),
        ("arguments", Value::Null, "survivor", 1),
        ("order arguments {n} {k}", Value::Null, "order", 1),
    ] {
        let layout = json!({ "send": send, "expect": expect, "first_number": first_number });
        assert_eq!(report(&[], shape, 0)["layout"], layout, "{shape}");
    }
}

#[test]
fn other_conventions_fail_and_then_pass_with_the_flags_that_are_suggested() {
    for (pins, habit, flags) in [
        (&[][..], "k-plus-1 order", &["--skip"][..]),
        (&[], "always-2", &["-k", "2"]),
        (&[], "swapped", &["--send", "{k} {n}"]),
        (&["--first-number", "1"], "from-zero", &["--first-number", "0"]),
    ] {
        assert_eq!(report(pins, habit, 3)["failure"]["try_flags"], json!(flags), "{habit}");
        report(&[pins, flags].concat(), habit, 0);
    }
}

#[test]
fn a_program_that_reads_more_passes_once_send_says_what() {
    for (habit, send) in
        [("asks-again", r"{n} {k}\nn"), ("typed asks-again", "{n} {players} {k} n")]
    {
        let advice = check("josephus", "", habit).stdout(3);
        assert_has(&advice, "Say how the program reads with --send");
        assert_eq!(report(&["--send", send], habit, 0)["layout"]["send"], send);
    }
}

#[test]
fn each_fault_is_shrunk_to_its_smallest_game() {
    for (fault, group, n, k, hint) in [
        ("needs-k-2", "edges", 1, 1, "except where K = 1"),
        ("none-for-1 line-each", "edges", 1, 1, "except where N = 1"),
        ("even-is-wrong", "small", 2, 2, ""),
        ("wrong-above-20 order", "small", 21, 2, ""),
        ("k-grows order", "small", 3, 2, ""),
        ("first-two-swapped sentences", "small", 3, 2, "The survivor is right"),
        ("first-two-swapped order", "small", 3, 2, "The survivor is right"),
        ("wraps-once", "small", 3, 3, "only once"),
        ("k-minus-1 junk-status", "small", 2, 2, "counts K-1"),
        ("from-second order", "small", 2, 2, "on the second player"),
        ("from-first tests-first", "small", 3, 2, "from the first player"),
    ] {
        let found = failure("josephus", "", fault);
        assert_eq!(
            json!([found["group"], found["n"], found["k"]]),
            json!([group, n, k]),
            "{fault}"
        );
        assert_eq!(found["hint"].is_null(), hint.is_empty(), "{fault}: {}", found["hint"]);
        assert_has(found["hint"].as_str().unwrap_or_default(), hint);
    }
}

#[test]
fn random_numbers_never_pass() {
    for shape in ["random", "random order"] {
        assert_eq!(report(&[], shape, 3)["passed"], false);
    }
}

#[test]
fn a_signal_is_judged_even_after_the_right_answer() {
    let found = failure("josephus", "", "aborts");
    assert_eq!(found["kind"], "crash");
    assert_has(found["reason"].as_str().unwrap(), "though its output was right");
}

#[test]
fn a_program_that_fits_no_layout_is_shown_what_it_was_sent_and_printed() {
    let found = report(&[], "k-grows", 3);
    assert_eq!(found["layout"], Value::Null);
    assert_has(found["problem"].as_str().unwrap(), "could not work out how it reads and prints");
    let text = check("josephus", "", "k-grows").stdout(3);
    assert_has(&text, "It was sent:\n  ");
    assert_has(&text, "The end of its output:\n  Case 1: the ");
    assert_has(&text, "A right answer would be:\n  ");
    assert!(!text.contains("wrong") && !text.contains("smallest"), "{text}");
}

#[test]
fn large_games_run_only_when_asked_for() {
    assert_has(&check("josephus", "--groups large", "").error(2), "ruled out");
    let text = check("josephus", "--max-n 2000 --groups large --cases 9", "").text();
    assert_has(&text, "up to 2000 players, and counts up to 2000");
    assert_has(&check("josephus", "--max-n 1e9", "order").error(1), "over the limit of 16 MiB");
    check("josephus", "--max-n 20", "wrong-above-20").text();
}

#[test]
fn written_games_follow_the_layout_flags_and_are_read_back() {
    let folder = tempfile::tempdir().unwrap();
    circle("check josephus --cases 30 --skip --first-number 0 --write").arg(folder.path()).text();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        [read("007-worked-example.in"), read("007-worked-example.out")],
        ["7 2\n", "2 5 1 6 4 0 3\n"]
    );
    let flags = ["--skip", "--input", folder.path().to_str().unwrap()];
    assert_eq!(report(&flags, "k-plus-1 line-each", 0)["cases_run"], 30);
}

#[test]
fn the_check_of_the_menu_points_a_program_without_one_here() {
    let report = circle("check survivor --").arg(&*crate::student::STUDENT).arg("deaf").stdout(3);
    assert_has(&report, "test it with `circle check josephus`");
}
