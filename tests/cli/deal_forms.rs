//! Deals and counts as they are typed, pasted and saved.

use proptest::prelude::*;

use crate::run::{assert_has, circle};
use crate::seeded;

#[track_caller]
fn piles(deal: &str) -> String {
    circle("nochoice --rounds 0").stdin(deal).text()
}

#[test]
fn every_form_of_a_deal_gives_the_clean_one() {
    for deal in [
        "1 2 Al 2 9♥ TH Bo 1 A♠\u{fe0f}",
        "1 2 Al 2 9 ♥\u{fe0f} t h Bo 1 Ace of Spades",
        "1 2 Al 2 9 Hearts 10hearts Bo 1 A ♤",
        "\"1\",\"\"\n\"2\",\"\"\n\"Al\",\"2\",\"9\",\"H\",\"10H\"\n\"Bo\",\"1\",\"AS\",\"\",\"\"\n",
        "1\n2\n\"Al 2 9 H 10 H\"\n\"\"\n\"Bo 1 A S\"\n",
        "1 # rounds\n2 # players\nAl 2 9H 10H #first\nBo 1 #card\nAS # last\n\x1a",
        r#"{"round_limit":1,"players":[{"name":"Al","cards":["9H","10H"]},{"name":"Bo","cards":["AS"]}]}"#,
    ] {
        assert_eq!(piles(deal), "Al [9H,10H]\nBo [AS]\n", "{deal}");
    }
}

#[test]
fn a_name_before_a_card_count_stays_as_it_is() {
    assert_eq!(piles("1 4 #1 1 9H # 1 2C \"Al\" 0 #2\n0"), "#1 [9H]\n# [2C]\n\"Al\" []\n#2 []\n");
}

#[test]
fn scripts_take_remarks_and_quotes_too() {
    assert_eq!(circle("list").stdin("\"add\",\"\" # next\n\u{200b}add").text(), "[0]\n[0,1]\n");
    assert_eq!(circle("survivor -i").stdin("L 10^3 2 # big\nS").text(), "Players left: 1000\n");
}

#[test]
fn the_json_of_a_deal_plays_as_its_text_does() {
    let play = |format| {
        circle("nochoice").stdin(circle("deal --players 3 --seed 7 --format").arg(format).text())
    };
    assert_eq!(play("json").text(), play("text").text());
}

#[test]
fn the_json_of_a_game_resumes_it_with_its_ace() {
    let deal = circle("deal --seed 7").text();
    let saved = circle("nochoice --ace high --rounds 30 --format json").stdin(&*deal).text();
    let resumed = |flags| circle("nochoice -q").args(flags).stdin(&*saved);
    let whole = circle("nochoice -q --ace high --rounds 70").stdin(deal).text();
    assert_eq!(resumed("--rounds 40").text(), whole);
    assert_ne!(resumed("--rounds 40 --ace low").text(), whole);
    assert_has(&resumed("").error(1), "add --rounds");
}

#[test]
fn bad_json_is_refused_with_the_cause() {
    let deal = |name, card| {
        format!(
            r#"{{"players":[{{"name":"{name}","cards":["{card}"]}},{{"name":"Bo","cards":["AS"]}}]}}"#
        )
    };
    for (json, error) in [
        ("# saved\n{\"n\":\n5}".to_owned(), "<stdin>:3: missing field `players`"),
        (r#"{"players":[]}"#.to_owned(), "expected 2 to 52"),
        (deal("Al", "AS"), "found AS twice"),
        (deal("Al", "1S"), "Al has \"1S\""),
        (deal("Al B", "2S"), "expected one word"),
        (deal(r"\u001b", "2S"), "control character"),
    ] {
        assert_has(&circle("nochoice --rounds 1").stdin(json).error(1), error);
    }
}

#[test]
fn a_flag_takes_a_count_with_commas_or_as_a_power() {
    for (text, count) in [
        ("1,000,000", 1_000_000),
        ("10^18", 10_u64.pow(18)),
        ("2**63", 1 << 63),
        ("2^64-1", u64::MAX),
        ("1e9+7", 1_000_000_007),
    ] {
        assert_eq!(circle("survivor -n 5 -k").arg(text).json()["k"], count);
    }
    assert_has(&circle("survivor -n 5 -k 9^999999999").error(2), "from 1 to 2^64 - 1");
}

#[test]
fn a_comma_still_separates_in_a_pipe_and_in_a_list() {
    assert_eq!(circle("survivor -i").stdin("L 1,500 S").text(), "Players left: 1\n");
    assert_has(&circle("bench -n 1,000").error(2), "a comma separates the values");
}

#[test]
fn a_pause_in_a_chant_ends_a_word() {
    for chant in ["eeny…meeny…miny…moe", "eeny...meeny/miny!moe", "it's the U.S.A. team"] {
        assert_eq!(circle("survivor -n 5 --phrase").arg(chant).json()["k"], 4, "{chant}");
    }
}

proptest! {
    #![proptest_config(seeded::cases(100))]

    #[test]
    fn any_deal_in_any_form_reads_back_the_same(
        (seed, players) in (any::<u64>(), 2..9),
        suits in prop::sample::select(vec![
            ["c", "d", "h", "s"], ["♣", "♦\u{fe0f}", "♡", "♠"], ["Clubs", "diamond", "HEARTS", "Spades"],
        ]),
        ten in prop::sample::select(vec!["10", "T", "ten"]),
        separator in prop::sample::select(vec![" ", ",", ";", "\t", ", "]),
        end in prop::sample::select(vec!["\n", "\r\n", "\u{2028}", " # a remark\n", ",,\n,\n"]),
        (quote, is_joined) in (prop::sample::select(vec!["", "\""]), any::<bool>()),
    ) {
        let clean = circle(&format!("deal --seed {seed} --players {players}")).text();
        let line = |line: &str| {
            let mut words: Vec<_> = line.split(' ').map(str::to_owned).collect();
            for card in words.split_off(words.len().min(2)).chunks(2) {
                let card = [card[0].replace("10", ten), suits["CDHS".find(&card[1]).unwrap()].into()];
                words.extend(if is_joined { vec![card.concat()] } else { card.into() });
            }
            let cells: Vec<_> = words.iter().map(|word| format!("{quote}{word}{quote}")).collect();
            cells.join(separator) + end
        };
        prop_assert_eq!(piles(&clean.lines().map(line).collect::<String>()), piles(&clean));
    }
}
