//! `circle check`: its cases, its shrinking and its hints.

use std::fs;

use crate::run::{CIRCLE, after_groups, assert_has, circle};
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
    let clone = "The group clone was left out, as it is extra credit. --groups all runs it.\n";
    for (flags, command, more) in [
        ("list", "list", ""),
        ("nochoice", "nochoice", ""),
        ("nochoice --ace high --players 52", "nochoice --ace high", ""),
        ("survivor", "survivor -i", clone),
    ] {
        let report = circle(&format!("check {flags} --")).arg(CIRCLE).args(command).text();
        assert_eq!(after_groups(&report), format!("Passed 100 cases.\n{more}"));
    }
}

#[test]
fn a_wrong_comparison_comes_down_to_one_card_each() {
    for (bug, [alice, bob], hint) in [
        ("ace-high", ["A C", "2 C"], "ranks the ace high"),
        ("no-suits", ["5 D", "5 C"], "ignores suits"),
        ("suits-reversed", ["7 C", "7 D"], "suits reversed"),
        ("won-first", ["5 C", "3 C"], "won card under the pile first"),
        ("lowest-wins", ["5 C", "3 C"], "lowest card win"),
        ("as-text", ["A C", "2 C"], "values as text"),
        ("suit-first", ["4 C", "3 S"], "suits first"),
    ] {
        assert_hinted("nochoice", "", bug, &format!("1 2 Alice 1 {alice} Bob 1 {bob}"), hint);
    }
    assert_hinted("nochoice", "--ace high", "", "1 2 Alice 1 A C Bob 1 2 C", "ranks the ace low");
}

#[test]
fn playing_on_takes_three_players_and_two_rounds_to_show() {
    let input = "2 3 Alice 1 2 C Bob 1 3 C Carol 1 4 C";
    assert_hinted("nochoice", "", "play-on", input, "plays on after a player is out");
}

#[test]
fn a_list_script_comes_down_to_the_words_that_matter() {
    assert_hinted("list", "", "from-one", "add end", "numbers from 1");
    assert_hinted("list", "", "add-moves", "add add end", "cursor to the new node");
    assert_hinted("list", "", "add-after", "add add add end", "adds after the cursor");
    assert_hinted("list", "", "step-back", "add add add remove end", "cursor back");
    assert_hinted("list", "", "reuse", "add add remove add end", "list's size");
}

#[test]
fn a_menu_script_comes_down_to_the_smallest_game() {
    assert_hinted("survivor", "", "from-one", "A 1 1 V C Q", "numbers the players from 1");
    assert_hinted("survivor", "--impl linked", "k-plus-1", "L 2 1 V C Q", "counts K+1");
}

#[test]
fn a_given_menu_script_shrinks_within_the_assignment() {
    let report = check("survivor", "--input -", "c-restarts").stdin("L 5 3 V P P X C").stdout(3);
    assert_has(&report, "echo L 3 1 V P C Q | circle check survivor --input - --");
}

#[test]
fn a_given_game_may_be_far_too_large_to_play_by_counting() {
    check("survivor", "--input -", "deaf").stdin("L 1e6 1e6 C").text();
}

#[test]
fn the_report_is_the_same_on_any_number_of_jobs() {
    for (game, fault) in
        [("nochoice", "holds-26"), ("list", "pythonic"), ("josephus", "none-for-1")]
    {
        let report = |flags| check(game, flags, fault).stdout(3);
        assert_eq!(report("--jobs 1"), report("--jobs 7"));
    }
}

#[cfg(unix)]
#[test]
fn the_last_line_of_a_report_runs_just_its_case() {
    for (game, flags, fault) in [
        ("nochoice", "--players 3 --ace high", "$(x) it's"),
        ("list", "", "pythonic"),
        ("josephus", "--skip", "line-each"),
        ("josephus", "", "needs-k-2 arguments {n} {k}"),
    ] {
        let report = check(game, flags, fault).stdout(3);
        let again = crate::run::shell(report.lines().last().unwrap()).stdout(3);
        let [report, again] = [&report, &again].map(|text| after_groups(text));
        assert!(again.starts_with("Failed case 1 (stdin)"), "{again}");
        assert_eq!(report.split("\n\n").nth(1), again.split("\n\n").nth(1));
        assert_eq!(report.lines().last(), again.lines().last());
    }
}

#[test]
fn groups_are_chosen_by_name_and_a_pass_says_what_did_not_run() {
    assert_eq!(
        check("nochoice", "--groups rounds,suits", "ace-high pythonic").text(),
        "  rounds  passed\n  suits   passed\n\nPassed 100 cases.\n"
    );
    let report = check("survivor", "--cases 2", "shallow-copy").text();
    assert_has(&report, "Passed 2 cases.\nThe group clone was left out");
    assert_has(&report, "run them: rounds, verbose.");
    for (game, flags, error) in [
        ("list", "--groups format", "no cases of its own"),
        ("list", "--groups ranks", "expected add, next, remove, empty, mixed, format or all"),
        ("survivor", "--groups array --impl linked", "ruled out by --impl"),
        ("josephus", "--groups format", "there is no group"),
        ("survivor", "--skip", "only to the game josephus"),
    ] {
        assert_has(&check(game, flags, "").error(2), error);
    }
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
fn a_large_game_shrinks_to_the_size_at_which_the_bug_starts() {
    let found = failure("survivor", "", "wrong-above-20");
    assert_eq!(
        (found["input"].as_str(), found["hint"].as_str()),
        (Some("A\n21\n2\nV\nC\nQ\n"), None)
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
    assert_eq!(after_groups(&check("nochoice", flags, "ace-high").text()), "Passed 2 cases.\n");
    let menu = "check survivor --input fixtures/survivor/toggling-verbose.txt --";
    assert_eq!(
        after_groups(&circle(menu).arg(CIRCLE).args("survivor -i").text()),
        "Passed 1 case.\n"
    );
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
    check("survivor", "--impl linked", "linked-only").text();
    let found = failure("survivor", "", "linked-only");
    assert_eq!(found["input"], "A\n1\n1\nV\nC\nQ\n");
    assert_eq!(found["try_flags"], serde_json::json!(["--impl", "linked"]));
}

#[test]
fn the_json_report_of_a_wrong_output_has_exactly_these_fields() {
    let report = check("survivor", "--format json", "k-plus-1").stdout(3);
    let (fields, _) = report.split_once(r#""hint":"The"#).unwrap();
    assert_eq!(
        fields,
        r#"{"command":"check","game":"survivor","passed":false,"cases_run":6,"failure":{"kind":"wrong_output","input":"A\n2\n1\nV\nC\nQ\n","line":1,"expected":"Player 0 is removed.","actual":"Player 1 is removed.","#
    );
    assert_has(
        &report,
        r#"times.","case":"k-is-1","group":"array","repeats":true,"try_flags":[],"location":null},"problem":null,"groups":[{"name":"array","passed":false},{"name":"linked","passed":false},{"name":"rounds","passed":false},{"name":"verbose","passed":false},{"name":"format","passed":true}],"sandbox":false}"#,
    );
}

#[test]
fn each_game_has_the_exact_report_that_the_manual_or_a_fixture_shows() {
    for (game, fault, file) in [
        ("josephus", "k-plus-1 order", "fixtures/reports/josephus.txt"),
        ("list", "pythonic", "fixtures/reports/list.txt"),
        ("nochoice", "ace-high", "docs/check.md"),
        ("survivor", "c-restarts", "fixtures/reports/survivor.txt"),
    ] {
        let shown = fs::read_to_string(file).unwrap();
        // Only the program's name differs.
        assert_has(&shown, check(game, "", fault).stdout(3).rsplit_once(" -- ").unwrap().0);
    }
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

#[test]
fn a_written_menu_script_has_all_that_the_menu_prints() {
    let (folder, script) = (tempfile::tempdir().unwrap(), "L 3 2 S P V P C S P A 4 4 C");
    circle("check survivor --input - --write").arg(folder.path()).stdin(script).text();
    let written = fs::read_to_string(folder.path().join("001-stdin.out")).unwrap();
    assert_eq!(written, circle("survivor -i").stdin(script).text());
}
