use serde_json::json;

use crate::run::{assert_has, circle};

fn play(flags: &str, deal: &str) -> String {
    circle("nochoice").args(flags).stdin(deal).text()
}

#[test]
fn values_compare_as_numbers_and_then_by_suit() {
    assert_eq!(play("", "1 2 Al 1 K C Bo 1 Q C"), "Bo gives QC to Al\nAl [KC,QC]\nBo []\n");
    assert_eq!(play("", "1 2 Al 1 10 C Bo 1 9 C"), "Bo gives 9C to Al\nAl [10C,9C]\nBo []\n");
    assert_eq!(play("", "1 2 Al 1 7 H Bo 1 7 C"), "Bo gives 7C to Al\nAl [7H,7C]\nBo []\n");
}

#[test]
fn the_ace_is_low_unless_asked() {
    let deal = "1 2 Al 1 A S Bo 1 2 C";
    assert_eq!(play("", deal), "Al gives AS to Bo\nAl []\nBo [2C,AS]\n");
    assert_eq!(play("--ace high", deal), "Bo gives 2C to Al\nAl [AS,2C]\nBo []\n");
}

#[test]
fn the_first_empty_pile_ends_the_game() {
    let deal = "5 3 Al 1 2 C Bo 2 3 C 5 C Cy 2 4 C 6 C";
    assert_eq!(play("", deal), "Al gives 2C to Cy\nAl []\nBo [5C,3C]\nCy [6C,4C,2C]\n");
}

#[test]
fn the_first_player_dealt_no_cards_is_out_after_round_0() {
    let expected = "Al [2C]\nBo []\nCy []\nBo is out of cards after round 0.\n";
    assert_eq!(play("--rounds all", "5 3 Al 1 2C Bo 0 Cy 0"), expected);
}

#[test]
fn players_may_share_a_name() {
    assert_eq!(play("", "1 2 Al 1 2C Al 1 3C"), "Al gives 2C to Al\nAl []\nAl [3C,2C]\n");
}

#[test]
fn a_player_out_in_the_last_round_wins_over_the_round_limit() {
    let result = circle("nochoice").stdin("1 2 Al 1 2C \"Bo\\ 1 3C").json();
    assert_eq!(result["outcome"], json!({"kind": "player_out", "player": "Al"}));
    assert_eq!(result["players"][1]["name"], "\"Bo\\");
}

#[test]
fn the_long_deals_turn_out_as_their_names_say() {
    for (deal, verdict) in [
        ("lead-in-3-period-6", "The game never ends: after round 3 it repeats every 6 rounds."),
        ("period-360360", "The game never ends: after round 0 it repeats every 360360 rounds."),
        ("ends-in-round-2279647", "P1 is out of cards after round 2279647."),
    ] {
        let output =
            circle(&format!("nochoice fixtures/nochoice/{deal}.txt --rounds all -q")).text();
        assert_eq!(output.lines().last(), Some(verdict));
    }
}

#[test]
fn an_endless_game_shows_its_rounds_up_to_the_first_repeat() {
    let endless = |flags| circle("nochoice fixtures/nochoice/lead-in-3-period-6.txt").args(flags);
    let verdict = "The game never ends: after round 3 it repeats every 6 rounds.\n";
    assert_eq!(endless("--rounds all").text(), endless("--rounds 9").text() + verdict);
    let result = endless("--rounds all").json();
    assert_eq!(result["outcome"], json!({"kind": "endless", "lead_in": 3, "period": 6}));
    assert_eq!(
        (result["rounds"].as_array().unwrap().len(), &result["rounds_played"]),
        (9, &json!(9))
    );

    // 2^64 - 1 is 3 modulo the period.
    let skipped = endless("-q --rounds 18446744073709551615").json();
    assert_eq!(skipped["players"], endless("--rounds 3").json()["players"]);
    assert_eq!(
        (&skipped["rounds_played"], &skipped["outcome"]),
        (&json!(u64::MAX), &json!({"kind": "round_limit"}))
    );
    assert_eq!(skipped.get("rounds"), None);
}

/// The worked example of Advent of Code 2020, day 22, with its cards 1 to 10 as clubs.
#[test]
fn a_published_game_ends_as_published() {
    assert_eq!(
        play("--rounds all -q", "1 2 One 5 9C 2C 6C 3C AC Two 5 5C 8C 4C 7C 10C"),
        "One []\nTwo [3C,2C,10C,6C,8C,5C,9C,4C,7C,AC]\nOne is out of cards after round 29.\n"
    );
}

#[test]
fn a_bad_deal_is_told_where_what_was_found_and_what_was_expected() {
    for (deal, message) in [
        ("", "1: found the end of the input; expected the number of rounds"),
        ("ten", "1: the number of rounds is \"ten\"; expected a whole number from 0"),
        ("1\n53", "2: the number of players is \"53\"; expected a whole number from 2 to 52"),
        (
            "1\n2\nAlice 2 9 H 1 S",
            "3: Alice's card 2 has the value \"1\"; expected A, 2-10, J, Q or K\n",
        ),
        ("1 2 Al 1 11S", "1: Al's card 1 has the value \"11\""),
        ("1 2 Al 1 100", "1: Al's card 1 has the value \"100\""),
        ("1 2 Al 1 10X", "1: Al's card 1 has the suit \"X\"; expected C, D, H or S"),
        ("1 2 Al 1 9\nX", "2: Al's card 1 has the suit \"X\""),
        ("1 2 Al 1 7H\nBo 1 7 h", "2: Bo's card 1 is 7H, and so is Al's card 1"),
        ("1 2 Al 53", "1: Al's card count is \"53\"; expected a whole number from 0 to 52"),
        ("1 2 Al 2 7H\nJo 1 2C", "(if \"Jo\" is a name, Al's card count is too large)"),
        ("1 2 Al 1 7H 8C\nBo 1 2C", "(if \"8C\" is a card, Al's card count is too small)"),
        (
            "1 3 Al 1 7H\nBo 1 2C\n\n",
            "2: found the end of the input; expected the name of player 3 of 3",
        ),
        ("1 2 Al 1 7H Bo 1 2C\n\n3C", "3: found \"3C\" after the last player's cards"),
    ] {
        assert_has(&circle("nochoice --format json").stdin(deal).error(1), message);
    }
}
