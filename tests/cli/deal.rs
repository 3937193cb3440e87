use std::collections::HashSet;

use crate::run::circle;

/// Users store seeds, so this expectation must never be updated.
#[test]
fn seed_7_gives_the_same_deal_in_every_release() {
    assert_eq!(
        circle("deal --seed 7").text(),
        "10\n2\n\
         Alice 26 Q D 10 H 2 S 7 H 7 S 3 S 8 C Q H 3 C K H 10 C 5 S 7 D K S 5 D 4 H 6 H A C 2 D Q S 6 C 5 H 4 S Q C J D 6 S\n\
         Bob 26 9 C 5 C 8 D 8 S 3 D A H J H 4 D 8 H 7 C 4 C J C 6 D 9 H 10 S 10 D 9 S A S 2 C A D J S 3 H 9 D 2 H K C K D\n"
    );
}

#[test]
fn cards_go_round_the_table_in_turn() {
    let deal = circle("deal --seed 7 --players 3 --cards 4 --rounds 1e3").text();
    assert_eq!(deal, "1000\n3\nAlice 2 Q D 5 C\nBob 1 9 C\nCarol 1 10 H\n");
}

#[test]
fn a_new_seed_is_reported_and_reproduces_its_deal() {
    let [first, second] = [(); 2].map(|()| circle("deal").run());
    let seed: u64 = first.stderr.strip_prefix("Seed: ").unwrap().trim_end().parse().unwrap();
    assert!(seed < 1 << 53);
    assert_eq!(circle(&format!("deal --seed {seed}")).text(), first.stdout);
    assert_ne!(first.stderr, second.stderr);
}

#[test]
fn a_full_table_has_distinct_names_and_can_be_played() {
    let deal = circle("deal --players 52 --seed 1").text();
    let names: HashSet<_> = deal.lines().skip(2).map(|line| line.split(' ').next()).collect();
    assert_eq!(names.len(), 52);
    assert_eq!(circle("nochoice").stdin(deal).json()["rounds_played"], 1);
}
