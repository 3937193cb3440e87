//! `circle census`.

use serde_json::{Value, json};

use crate::run::{assert_has, circle};

fn census(flags: &str) -> Value {
    circle("census").args(flags).json()
}

fn assert_records_replay(census: &Value) {
    let replay = |record: &Value| {
        let deal = record["deal"].as_str().unwrap();
        let played = circle("nochoice -q --rounds all").stdin(deal).json();
        assert_eq!(played["rounds_played"].to_string(), deal.lines().next().unwrap());
        played
    };
    let (longest, period) = (&census["longest"], &census["longest_period"]);
    assert_eq!(replay(longest)["rounds_played"], longest["rounds"]);
    assert_eq!(period.is_null(), census["endless"] == 0);
    if !period.is_null() {
        assert_eq!(replay(period)["outcome"]["period"], period["period"]);
    }
}

#[test]
fn every_order_gives_the_published_figures_and_records_that_replay() {
    let endless = [0, 0, 0, 30, 0, 2304, 0, 218_680, 395_940];
    let longest = [1, 3, 6, 8, 15, 15, 26, 28, 49];
    for ((cards, endless), longest) in (2..).zip(endless).zip(longest) {
        let found = census(&format!("--deals all --cards {cards}"));
        assert_eq!(
            json!([found["endless"], found["longest"]["rounds"]]),
            json!([endless, longest])
        );
        assert_eq!(found["deals"], (1..=cards).product::<u64>());
        assert_records_replay(&found);
    }
}

#[test]
fn the_mean_lengths_are_the_published_ones() {
    for (cards, mean) in [(16, 35.3), (24, 74.5), (52, 337.8)] {
        let found = census(&format!("--cards {cards}"))["mean_rounds"].as_f64().unwrap();
        assert!((found / mean - 1.0).abs() < 0.01, "{cards} {found}");
    }
}

#[test]
fn a_census_sums_up_what_deal_and_nochoice_give() {
    let (mut lengths, mut out, mut endless) = (std::collections::BTreeMap::new(), [0; 3], 0);
    for seed in 5..65 {
        let deal = circle(&format!("deal --players 3 --cards 14 --seed {seed}")).text();
        let game = circle("nochoice -q --rounds all").stdin(deal).json();
        match ["Alice", "Bob", "Carol"].iter().position(|name| game["outcome"]["player"] == *name) {
            Some(seat) => {
                out[seat] += 1;
                *lengths.entry(game["rounds_played"].as_u64()).or_insert(0) += 1;
            }
            None => endless += 1,
        }
    }
    let found = census("--players 3 --cards 14 --first-seed 5 --deals 60");
    let summed = json!([out, endless, 60 - endless, Vec::from_iter(lengths)]);
    assert_eq!(json!([found["out"], found["endless"], found["ended"], found["lengths"]]), summed);
    let flags =
        format!("--seed {} --rounds {}", found["longest"]["seed"], found["longest"]["rounds"]);
    assert_eq!(found["longest"]["deal"], circle("deal --players 3 --cards 14").args(&flags).text());
}

#[test]
fn the_result_is_the_same_on_any_number_of_jobs() {
    for flags in ["--cards 8 --deals all --players 3", "--players 5 --deals 500", "--cards 5"] {
        let found = census(&format!("{flags} --jobs 1"));
        assert_eq!(found, census(&format!("{flags} --jobs 7")));
        assert_records_replay(&found);
    }
}

#[test]
fn a_census_in_which_no_game_ends_has_no_mean() {
    let folder = tempfile::tempdir().unwrap();
    let seed = &census("--cards 5")["longest_period"]["seed"];
    let one = || circle(&format!("census --cards 5 --deals 1 --first-seed {seed}"));
    let found = one().arg("--plot").arg(folder.path().join("none.svg")).json();
    assert_eq!(
        json!([found["mean_rounds"], found["longest"], found["lengths"]]),
        json!([null, null, []])
    );
    assert!(!one().text().contains("mean"));
    assert_has(&std::fs::read_to_string(folder.path().join("none.svg")).unwrap(), "No game ends.");
}

#[test]
fn a_census_past_a_limit_is_refused() {
    for (flags, error) in [
        ("--deals all --cards 15", "up to 14 cards"),
        ("--deals all --cards 5 --first-seed 1", "has no seeds"),
        ("--deals 1e12", "from 1 to 100000000000, or `all`"),
        ("--deals 2 --first-seed 2^64-1", "the last seed"),
        ("--cards 3 --players 4", "one card for each"),
    ] {
        assert_has(&circle("census").args(flags).error(2), error);
    }
    assert_eq!(census("--deals 1 --first-seed 2^64-1")["longest"]["seed"], u64::MAX);
}
