//! Faults planted in the student's three exercises, the groups that they cost, and habits that cost none.

use crate::run::{after_groups, assert_has};
use crate::student::{check, failure};

/// The fault, every group that it fails in order, and a part of its hint or nothing for none.
pub type Fault = (&'static str, &'static str, &'static str);

pub const LIST: &[Fault] = &[
    ("from-one", "add next remove empty mixed", "numbers from 1"),
    ("add-moves", "add next remove mixed", "cursor to the new node"),
    ("add-after", "add next remove mixed", "adds after the cursor"),
    ("current-is-last", "add next remove mixed", ""),
    ("next-goes-back", "next remove mixed", ""),
    ("next-never-wraps", "next remove mixed", ""),
    ("step-back", "remove mixed", "cursor back"),
    ("tells-next", "remove mixed", ""),
    ("reuse", "remove empty mixed", "list's size"),
    ("keeps-last-node", "empty mixed", ""),
    ("next-needs-a-node", "empty mixed", ""),
    ("recounts-when-empty", "empty mixed", ""),
    ("minus-one", "empty mixed", ""),
];

pub const NOCHOICE: &[Fault] = &[
    ("lowest-wins", "rounds ranks suits out players mixed", "lowest card win"),
    ("won-first", "rounds ranks suits out players mixed", "won card under the pile first"),
    ("suit-first", "rounds ranks suits out players mixed", "suits first"),
    ("by-name", "rounds ranks suits out players mixed", "order of the names"),
    ("ace-high", "ranks mixed", "ranks the ace high"),
    ("as-text", "ranks mixed", "values as text"),
    ("swap-ace-and-2", "ranks mixed", ""),
    ("no-suits", "suits mixed", "ignores suits"),
    ("suits-reversed", "suits mixed", "suits reversed"),
    ("swap-clubs-and-diamonds", "suits mixed", ""),
    ("flips-from-empty", "out mixed", ""),
    ("hides-empty", "out mixed", ""),
    ("two-players", "players mixed", "only the first two"),
    ("bystanders-wait", "players mixed", ""),
    ("play-on", "mixed", "plays on after a player is out"),
    ("winner-by-name", "mixed", "winner by name"),
    ("holds-26", "mixed", ""),
    ("do-while", "mixed", ""),
];

pub const SURVIVOR: &[Fault] = &[
    ("from-one", "array linked rounds verbose clone format", "numbers the players from 1"),
    ("k-plus-1", "array linked rounds verbose clone", "counts K+1"),
    ("from-first", "array linked rounds verbose clone", "each count from the first"),
    ("needs-k-2", "array linked verbose", "except where K = 1"),
    ("linked-caps-k", "linked verbose", "except where K is larger than N"),
    ("c-restarts", "rounds clone", "starts the game again"),
    ("keeps-index", "rounds", ""),
    ("always-verbose", "verbose", "with verbose off"),
    ("verbose-sticks", "verbose", ""),
    ("quiet-formula", "verbose", ""),
    ("verbose-lingers", "rounds verbose", "from one game to the next"),
    ("shallow-copy", "clone", ""),
    ("copy-loses-place", "clone", ""),
];

fn assert_reported(game: &str, faults: &[Fault]) {
    for &(fault, groups, hint) in faults {
        let found = failure(game, "--groups all", fault);
        assert_eq!(found["group"].as_str(), groups.split(' ').next(), "{fault}");
        assert_eq!(found["hint"].is_null(), hint.is_empty(), "{fault}: {}", found["hint"]);
        assert_has(found["hint"].as_str().unwrap_or_default(), hint);
        let rerun =
            |quirks| check(game, "--input -", quirks).stdin(found["input"].as_str().unwrap());
        rerun(fault).stdout(3);
        rerun("taciturn").stdout(0);
    }
}

#[test]
fn each_list_fault_fails_its_group_on_a_case_that_right_programs_pass() {
    assert_reported("list", LIST);
}

#[test]
fn each_nochoice_fault_fails_its_group_on_a_case_that_right_programs_pass() {
    assert_reported("nochoice", NOCHOICE);
}

#[test]
fn each_menu_fault_fails_its_group_on_a_case_that_right_programs_pass() {
    assert_reported("survivor", SURVIVOR);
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
