//! What holds for the command line as a whole.

use crate::run::{assert_has, circle};

#[test]
fn bad_flags_exit_with_2_and_say_what_is_wrong() {
    for (args, message) in [
        ("", "Usage:"),
        ("survivor -n 0 -k 3", "from 1 to 2^64 - 1"),
        ("survivor -n 5 -k 0", "from 1 to 2^64 - 1"),
        ("survivor -n -5 -k 3", "invalid value '-5'"),
        ("survivor -n 18446744073709551616 -k 3", "from 1 to 2^64 - 1"),
        ("survivor -n 5", "--k <K>"),
        ("survivor -n 5 -k 3 --phrase a", "cannot be used with"),
        ("survivor -n 5 -k 3 --names x", "cannot be used with"),
        ("survivor -n 5 --phrase ?!", "at least one word"),
        ("survivor -n 5 -k 3 --start 5", "--start is \"5\"; expected a whole number from 0 to 4"),
        (
            "survivor -n 5 -k 3 --player 0 --one-based",
            "--player is \"0\"; expected a whole number from 1 to 5",
        ),
        ("survivor -n 5 -k 3 --round 6", "--round is 6; expected at most 5"),
        ("survivor -n 5 -k 3 --survivors 6", "--survivors is 6; expected at most 5"),
        ("survivor -n 5 -k 3 --round 1 --player 1", "cannot be used with"),
        ("survivor -n 5 -k 3 --round 1 --survivors 1", "cannot be used with"),
        ("survivor -n 5 -k 3 --round 1 -v", "cannot be used with"),
        ("survivor -n 5 -k 3 --player 1 -v", "cannot be used with"),
        ("survivor -n 101 -k 3 --plot ring.svg", "limited to 100 players"),
        ("survivor -i -n 5", "cannot be used with"),
        ("survivor -i --impl array", "cannot be used with"),
        ("survivor -i --round 2", "cannot be used with"),
        ("--format json survivor -i", "text only"),
        ("nochoice -q -v", "cannot be used with"),
        ("nochoice --rounds -1", "or `all`"),
        ("nochoice --plot deal.txt", "ends in .svg"),
        ("deal --players 53", "from 2 to 52"),
        ("deal --players 5 --cards 4", "at least one card for each"),
        ("bench --limit 0s", "above zero"),
        ("check list", "or -- and a command"),
        ("check lsit mine.py", "there is no game \"lsit\""),
        ("check list,list .", "names a game twice"),
        ("check list,nochoice . --groups list.ranks", "no group \"list.ranks\""),
        ("check list . --call f", "--call applies only"),
        ("grade list . --build make", "<COMMAND>"),
        ("grade list . --gradebook a.csv --column A", "--out"),
        ("survivor", "circle survivor -n 41 -k 3"),
        ("survivor 41 3", "circle survivor -n 41 -k 3"),
        ("josephus", "circle survivor -n 41 -k 3"),
        ("check list --ace high -- x", "only to the game nochoice"),
        ("check nochoice --impl array -- x", "only to the game survivor"),
        ("check list --write x -- x", "cannot be used with"),
    ] {
        assert_has(&circle(args).error(2), message);
    }
}

#[test]
fn format_works_before_and_after_the_subcommand() {
    let before = circle("--format json list fixtures/list/example.txt").text();
    assert_eq!(circle("list --format json fixtures/list/example.txt").text(), before);
    assert!(before.starts_with(r#"{"command":"list""#));
}

#[test]
fn counts_have_three_spellings_and_two_flag_forms() {
    for args in ["-n 100000 -k 7", "--n 100_000 --k 7", "-n 1e5 -k 7"] {
        assert_eq!(circle("survivor").args(args).text(), "Player 27151 has survived!\n");
    }
}

#[test]
fn version_is_the_packages() {
    assert_eq!(circle("--version").text(), format!("circle {}\n", env!("CARGO_PKG_VERSION")));
}
