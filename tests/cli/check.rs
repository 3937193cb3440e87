//! `circle check`: its cases, its shrinking and its hints.

use std::fs;

use crate::run::{CIRCLE, assert_has, circle};
use crate::student::{check, failure};

const LONG_DEAL: &str = "fixtures/nochoice/three-players.txt";

#[track_caller]
fn assert_hinted(game: &str, flags: &str, bugs: &str, input: &str, hint: &str) {
    let failure = failure(game, flags, bugs);
    assert_eq!(failure["kind"], "wrong_output");
    assert_eq!(failure["input"].as_str().unwrap().trim_end().replace('\n', " "), input, "{bugs}");
    assert_has(failure["hint"].as_str().unwrap_or("no hint"), hint);
}

#[test]
fn circle_passes_its_own_checks() {
    for (flags, command) in [
        ("list", "list"),
        ("nochoice", "nochoice"),
        ("nochoice --ace high --players 52", "nochoice --ace high"),
        ("survivor", "survivor -i"),
    ] {
        let report = circle(&format!("check {flags} --")).arg(CIRCLE).args(command).text();
        assert_eq!(report, "Passed 100 cases.\n");
    }
}

#[test]
fn right_programs_pass_whatever_their_prompts_and_line_ends() {
    for game in ["list", "nochoice", "survivor"] {
        let expected = format!(
            r#"{{"command":"check","game":"{game}","passed":true,"cases_run":70,"failure":null}}"#
        );
        assert_eq!(check(game, "--cases 70 --format json", "sloppy-ends").text(), expected + "\n");
    }
}

#[test]
fn a_wrong_comparison_comes_down_to_one_card_each_and_is_named() {
    for (bug, cards, hint) in [
        ("ace-high", ["A C", "2 C"], "ranks the ace high"),
        ("no-suits", ["7 D", "7 C"], "ignores suits"),
        ("suits-reversed", ["8 C", "8 H"], "suits reversed"),
        ("won-first", ["9 H", "8 D"], "won card under the pile first"),
        ("lowest-wins", ["9 H", "4 D"], "lowest card win"),
        ("as-text", ["6 C", "10 D"], "values as text"),
        ("suit-first", ["3 D", "8 C"], "suits first"),
    ] {
        let found = failure("nochoice", "", bug);
        assert_has(found["hint"].as_str().unwrap_or(bug), hint);
        assert_eq!(found["input"], format!("1\n2\nAlice 1 {}\nBob 1 {}\n", cards[0], cards[1]));
    }
    assert_hinted("nochoice", "--ace high", "", "1 2 Alice 1 A C Bob 1 2 C", "ranks the ace low");
}

#[test]
fn playing_on_takes_three_players_and_two_rounds_to_show() {
    let input = "2 3 Alice 1 2 C Bob 1 3 C Carol 1 4 C";
    assert_hinted("nochoice", "", "play-on", input, "plays on after a player is out");
}

#[test]
fn survivor_mistakes_are_named() {
    assert_hinted("survivor", "", "from-one", "L 1 1 V C Q", "numbers the players from 1");
    assert_hinted("survivor", "--impl array", "k-plus-1", "A 2 1 V C Q", "counts K+1");
}

#[test]
fn list_mistakes_are_named() {
    assert_hinted("list", "", "from-one", "add end", "numbers from 1");
    assert_hinted("list", "", "add-moves", "add add end", "cursor to the new node");
    assert_hinted("list", "", "add-after", "add add add end", "adds after the cursor");
    assert_hinted("list", "", "step-back", "add add add remove end", "cursor back");
    assert_hinted("list", "", "reuse", "add remove add end", "list's size");
}

#[test]
fn a_program_with_two_mistakes_is_told_of_the_one_in_the_report() {
    let hint = failure("nochoice", "", "ace-high won-first")["hint"].take();
    assert_eq!(
        hint,
        "The program puts the won card under the pile first. The winner's own card goes first."
    );
}

#[test]
fn a_bug_that_only_looks_like_a_known_mistake_gets_no_hint() {
    for (bug, input) in [
        ("swap-ace-and-2", "1\n2\nAlice 1 A C\nBob 1 2 C\n"),
        ("swap-clubs-and-diamonds", "1\n2\nAlice 1 7 C\nBob 1 7 D\n"),
    ] {
        let found = failure("nochoice", "", bug);
        assert_eq!((found["input"].as_str(), found["hint"].as_str()), (Some(input), None));
    }
}

#[test]
fn a_large_game_shrinks_to_the_size_at_which_the_bug_starts() {
    let found = failure("survivor", "", "wrong-above-20");
    assert_eq!(
        (found["input"].as_str(), found["hint"].as_str()),
        (Some("L\n21\n2\nV\nC\nQ\n"), None)
    );
}

#[test]
fn a_given_deal_shrinks_too_but_keeps_a_fixed_number_of_players() {
    let flags = format!("--input {LONG_DEAL}");
    assert_hinted("nochoice", &flags, "ace-high", "1 2 Alice 1 A S Bob 1 J D", "ace high");
    let input = "1 3 Alice 1 A S Bob 1 J D Carol 1 3 S";
    assert_hinted("nochoice", &format!("{flags} --players 3"), "ace-high", input, "ace high");
}

#[test]
fn given_cases_replace_the_generated_ones() {
    let flags =
        "--input fixtures/nochoice/two-players.txt --input fixtures/nochoice/two-players.txt";
    assert_eq!(check("nochoice", flags, "ace-high").text(), "Passed 2 cases.\n");
    let menu = "check survivor --input fixtures/survivor/toggling-verbose.txt --";
    assert_eq!(circle(menu).arg(CIRCLE).args("survivor -i").text(), "Passed 1 case.\n");
}

#[test]
fn a_given_case_that_is_bad_or_endless_is_an_error() {
    assert_has(
        &check("list", &format!("--input {LONG_DEAL}"), "").error(1),
        "three-players.txt:1: found the word",
    );
    let endless = check("nochoice", "--input -", "").stdin("1e18 2 Al 3 AC 3C 5C Bo 2 2C 4C");
    assert_has(&endless.error(1), "its right output is over the limit of 16 MiB");
}

#[test]
fn impl_fixes_the_letter() {
    assert_eq!(check("survivor", "--impl linked", "linked-only").text(), "Passed 100 cases.\n");
    assert_eq!(failure("survivor", "", "linked-only")["input"], "A\n1\n1\nV\nC\nQ\n");
}

#[test]
fn the_json_report_of_a_wrong_output_has_exactly_these_fields() {
    let report = check("survivor", "--format json", "k-plus-1").stdout(3);
    let (fields, _) = report.split_once(r#""hint":"The"#).unwrap();
    assert_eq!(
        fields,
        r#"{"command":"check","game":"survivor","passed":false,"cases_run":2,"failure":{"kind":"wrong_output","input":"L\n2\n1\nV\nC\nQ\n","line":1,"expected":"Player 0 is removed.","actual":"Player 1 is removed.","#
    );
    assert!(report.ends_with("times.\"}}\n"));
}

#[test]
fn the_manual_shows_a_real_report() {
    let report = check("nochoice", "", "ace-high").stdout(3);
    assert_has(
        &fs::read_to_string("docs/check.md").unwrap(),
        &format!("java NoChoice\n{report}```"),
    );
}

#[test]
fn written_cases_are_pairs_that_circle_agrees_with_and_some_players_run_out() {
    let folder = tempfile::tempdir().unwrap();
    let report = circle("check nochoice --players 3 --write").arg(folder.path().join("new")).json();
    let written: Vec<&str> =
        report["written"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    assert_eq!(written.len(), 200);
    let mut long_games_with_a_player_out = 0;
    for pair in written.chunks(2) {
        assert_eq!(pair[0].replace(".in", ".out"), pair[1]);
        assert_eq!(fs::read_to_string(pair[0]).unwrap().lines().nth(1), Some("3"));
        let expected = fs::read_to_string(pair[1]).unwrap();
        assert_eq!(circle("nochoice").arg(pair[0]).text(), expected);
        long_games_with_a_player_out +=
            usize::from(expected.contains("[]") && expected.lines().count() > 30);
    }
    assert!(long_games_with_a_player_out >= 3);
}

#[test]
fn a_seed_fixes_the_random_cases() {
    let last_case = |seed| {
        let folder = tempfile::tempdir().unwrap();
        circle(&format!("check list --cases 30 --seed {seed} --write")).arg(folder.path()).text();
        fs::read_to_string(folder.path().join("030-random.in")).unwrap()
    };
    assert_eq!(last_case(1), last_case(1));
    assert_ne!(last_case(1), last_case(2));
}

#[test]
fn write_changes_nothing_if_one_name_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("100-random.out");
    fs::write(&taken, "mine").unwrap();
    assert_has(&circle("check list --write").arg(folder.path()).error(1), "never overwrites");
    assert_eq!(fs::read_to_string(taken).unwrap(), "mine");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
