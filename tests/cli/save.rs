//! `survivor --save`.

use proptest::prelude::*;

use crate::model::survivor_order;
use crate::run::circle;
use crate::seeded;

#[test]
fn the_published_figures_come_out() {
    for (source, n, saved, k) in [
        ("UVa 305", 6, "1 2 3", "5"),
        ("UVa 305", 8, "1 2 3 4", "30"),
        ("UVa 305", 26, "1 2 3 4 5 6 7 8 9 10 11 12 13", "2504881"),
        ("UVa 151", 16, "12", "7"),
        ("OEIS A321781", 5, "1", "4"),
        ("OEIS A321781", 5, "2", "5"),
        ("OEIS A321781", 5, "3", "2"),
        ("OEIS A321781", 5, "4", "3"),
        ("Concrete Mathematics", 9, "1 2 5 8 9", "none"),
    ] {
        let found = circle(&format!("survivor --one-based --bare -n {n} --save {saved}")).text();
        assert_eq!(found.trim_end(), k, "{source}");
    }
}

#[test]
fn it_takes_names_and_games_too_large_to_play() {
    let json = circle("survivor --format json --names - --save cy al").stdin("Al\nBo\nCy").text();
    assert!(
        json.starts_with(r#"{"command":"survivor","n":3,"k":2,"#)
            && json.ends_with("\"saved\":[0,2]}\n")
    );
    assert_eq!(
        circle("survivor -n 1e18 --save 459717405259920304").text(),
        "The smallest K is 7.\n"
    );
}

proptest! {
    #![proptest_config(seeded::cases(120))]

    #[test]
    fn it_finds_the_k_that_a_naive_search_does(n in 1..=10_u64, chosen in 1..1024_u64, start in 0..10_u64) {
        let (start, chosen) = (start % n, (chosen % (1 << n)).max(1));
        let saved: Vec<u64> = (0..n).filter(|seat| chosen >> seat & 1 == 1).collect();
        let saves = |&k: &u64| survivor_order(n, k, start).iter().rev().take(saved.len()).all(|it| saved.contains(it));
        let command = circle(&format!("survivor -n {n} --start {start} --save"));
        let json = saved.iter().fold(command, |command, seat| command.arg(seat.to_string())).json();
        prop_assert_eq!(json["k"].as_u64(), (1..=2520).find(saves));
    }
}
