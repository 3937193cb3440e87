//! Faults and habits of the student's program, through a COMMAND. The checker's own tests try every fault.

use crate::run::{after_groups, assert_has};
use crate::student::{check, failure};

#[test]
fn a_fault_fails_its_group_on_a_case_that_a_right_program_passes() {
    for (game, fault, group, hint) in [
        ("list", "step-back", "remove", "cursor back"),
        ("nochoice", "no-suits", "suits", "ignores suits"),
        ("survivor", "c-restarts", "rounds", "starts the game again"),
    ] {
        let found = failure(game, "--groups all", fault);
        assert_eq!(found["group"], group);
        assert_has(found["hint"].as_str().unwrap(), hint);
        let rerun =
            |quirks| check(game, "--input -", quirks).stdin(found["input"].as_str().unwrap());
        rerun(fault).stdout(3);
        rerun("taciturn").stdout(0);
    }
}

#[test]
fn line_ends_colour_and_a_byte_order_mark_are_no_faults() {
    for game in ["list", "nochoice", "survivor"] {
        let report = check(game, "--cases 70", "sloppy-ends colour bom").text();
        assert_eq!(report, check(game, "--cases 70", "").text());
        assert!(after_groups(&report).starts_with("Passed 70 cases.\n"), "{report}");
    }
}

#[test]
fn a_menu_may_prompt_and_may_be_silent_with_verbose_off() {
    let report = check("survivor", "--groups all", "prompts taciturn").text();
    assert_eq!(after_groups(&report), "Passed 100 cases.\n");
    let report = check("survivor", "--input -", "taciturn").stdin("L 5 3 C").text();
    assert_eq!(after_groups(&report), "Passed 1 case.\n");
}

#[test]
fn right_play_in_other_words_fails_only_format_and_shows_the_line() {
    for (game, habits, line) in [
        ("list", "prompts", "1. add 2. next 3. current 4. remove 5. end"),
        ("list", "pythonic", "[0, 1]"),
        ("list", "shouts", "CURRENT: 0"),
        ("nochoice", "prompts", "How many rounds? Bob gives 3C to Alice"),
        ("nochoice", "pythonic", "Alice [5C, 3C]"),
        ("nochoice", "chatty", "  Alice takes the 3C from Bob!"),
        ("nochoice", "echoes shouts", "ALICE [5C]"),
        ("survivor", "no-full-stop", "Player 0 is removed"),
        ("survivor", "chatty prompts", "Eliminated player #0"),
    ] {
        let found = failure(game, "", habits);
        assert_eq!([&found["group"], &found["actual"]], ["format", line], "{habits}");
        assert_eq!(found["try_flags"][0], "--loose");
        assert_has(&check(game, "--loose", habits).text(), "Passed 100 cases.");
    }
}

#[test]
fn wrong_play_in_other_words_is_reported_as_wrong_play() {
    let found = failure("nochoice", "", "prompts pythonic chatty ace-high");
    assert_eq!(found["group"], "ranks");
    assert_eq!(found["try_flags"], serde_json::json!(["--ace", "high"]));
}
