//! Outputs that could be misjudged, made by putting `circle`'s own answers in other words.

use serde_json::{Value, json};

use crate::run::{Ran, after_groups, assert_has, shell};

/// In `script`, `$n`, `$k`, `$order` and `$last` are one game and its answers.
fn josephus(flags: &str, script: &str) -> Ran {
    let game = r#"read n k; order=$(circle survivor -n $n -k $k --one-based -v --bare); last=${order##* }"#;
    shell(&format!(r#"circle check josephus --cases 24 {flags} -- sh -c "$SCRIPT""#))
        .env("SCRIPT", format!("{game}; {script}"))
        .run()
}

fn json(ran: Ran) -> Value {
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn other_numbers_around_a_right_answer_do_no_harm() {
    for (flags, script) in [
        ("--expect order", r#"echo $order; echo "Survivor: $last""#),
        ("", r#"echo $last; echo "Time: 0 ms""#),
        ("", r#"echo $last; echo "0.0 s"; echo "9.5e-07 s""#),
        ("", r#"echo $last; echo "laps $((n * k + 99))""#),
        ("", r#"echo "Survivor: $last"; echo "Removed: ${order%$last}""#),
        ("--max-n 3", "echo $last"),
    ] {
        let ran = josephus(flags, script);
        assert_eq!(
            (ran.status, after_groups(&ran.stdout).lines().count()),
            (Some(0), 2),
            "{script}: {}",
            ran.stdout
        );
    }
}

#[test]
fn a_wrong_order_does_not_pass_on_its_right_survivor() {
    let wrong = r#"circle survivor -n $n -k $k --one-based -v --bare --start $(((n + 1) / 2)); echo "Survivor: $last""#;
    for echo in ["", "echo $n $k;"] {
        let report = json(josephus("--format json", &format!("{echo} {wrong}")));
        assert_eq!(
            json!([report["problem"], report["failure"]["kind"]]),
            json!([null, "wrong_output"])
        );
    }
}

#[test]
fn an_exit_status_is_mentioned_and_fails_only_if_asked() {
    let script = "echo $last; echo 'ERROR: LeakSanitizer' >&2; exit 23";
    let ran = josephus("", script);
    assert_eq!(ran.status, Some(0));
    assert_has(&ran.stdout, "exit status: 23. That was not judged.");
    assert_has(&ran.stdout, "ERROR: LeakSanitizer");
    assert_eq!(json(josephus("--strict-exit --format json", script))["failure"]["kind"], "crash");
}

#[test]
fn a_program_that_ignores_its_input_is_not_called_wrong() {
    for (flags, script, cause) in [
        ("", "echo 4", "prints the same whatever it is sent"),
        ("--send '{n} {k}' --expect survivor --first-number 1", "echo 4", "prints the same"),
        ("", "echo 'Error: no class Main' >&2; exit 1", "could not be run"),
    ] {
        let text = josephus(flags, script).stdout;
        assert_has(&text, cause);
        assert!(
            !text.contains("wrong") && !text.contains("smallest") && !text.contains("Hint"),
            "{text}"
        );
        let report = json(josephus(&format!("{flags} --format json"), script));
        assert!(
            report["problem"].is_string()
                && report["failure"].is_null()
                && report["passed"] == false
        );
    }
}

#[test]
fn a_program_that_hangs_is_not_said_to_be_right() {
    let ran = josephus(
        "--timeout 1s --groups edges --max-k 2 --max-n 12",
        "echo $last; [ $n -gt 1 ] || sleep 9",
    );
    assert_has(&ran.stdout, "Failed case 1: the program timed out after 1s and was stopped.\n");
}

#[test]
fn right_facts_in_other_words_fail_only_format() {
    for (game, script) in [
        ("list", "echo 'Choose an option [1-5]:'; circle list"),
        ("list", "echo '[1] add [2] next'; circle list"),
        ("list", r#"circle list | sed -E "/^\[/s/([0-9]+)/'\1'/g""#),
        (
            "nochoice",
            r#"circle nochoice | sed "s/ \[/'s final hand: [/; s/gives/gives card/; s/10\([CDHS]\)/T\1/g; s/C\([], ]\)/♣\1/g""#,
        ),
        (
            "survivor",
            r"circle survivor -i | sed -E 's/Player (.*) is removed./Choice: Removed: \1/; s/Player (.*) has survived!/Survivor: \1 (took 0 ms)/'",
        ),
    ] {
        let check = |flags| {
            shell(&format!(r#"circle check {game} --cases 30 {flags} -- sh -c "$SCRIPT""#))
                .env("SCRIPT", script)
        };
        check("--loose").text();
        assert_has(&check("").stdout(3), "Group: format");
    }
}

#[test]
fn a_menu_is_tried_on_edge_cases_with_verbose_off() {
    let script = r#"words=$(cat); case $(echo $words) in "A 5 7 C Q") echo 'Player 0 has survived!';; *) echo $words | circle survivor -i;; esac"#;
    assert_has(
        &shell(r#"circle check survivor -- sh -c "$SCRIPT""#).env("SCRIPT", script).stdout(3),
        "Group: verbose",
    );
}

#[test]
fn written_cases_are_read_back_with_the_same_send() {
    let folder = tempfile::tempdir().unwrap();
    let script = "circle check josephus -k 2 --send '{n}' --cases 4 --write cases > /dev/null
        circle check josephus -k 2 --send '{n}' --input cases -- circle survivor -k 2 --one-based -v --batch -";
    assert_has(&shell(script).folder(folder.path()).text(), "Passed 4 cases.");
}

#[test]
fn a_guess_at_a_further_question_never_makes_a_right_program_wrong() {
    let check = |flags: &str, script: &str| {
        let command = format!(r#"circle check josephus --format json {flags} -- sh -c "$SCRIPT""#);
        json(shell(&command).env("SCRIPT", script).run())
    };
    let start_from_0 =
        "read n; read start; read k || exit; circle survivor -n $n -k $k --start $((start % n))";
    let report = check("", start_from_0);
    assert!(report["problem"].is_string() && report["layout"].is_null(), "{report}");

    let names_typed_in = "read n
        set -- $(cat); [ $# -ge $n ] || exit; shift $(circle survivor -n $n -k 3 --bare); echo $1";
    let report = check("-k 3", names_typed_in);
    assert_eq!(report["passed"], true, "{report}");
}
