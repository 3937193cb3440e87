use crate::run::{assert_has, circle};

#[test]
fn a_pipe_gets_no_prompts_and_the_time_goes_to_standard_error() {
    let ran = circle("survivor -i").stdin("A 5 3 V V X C").run();
    assert_eq!(ran.stdout, "Player 3 has survived!\n");
    assert!(ran.stderr.starts_with("Time: ") && ran.stderr.lines().count() == 1, "{}", ran.stderr);
}

#[test]
fn help_goes_to_standard_error() {
    assert_has(&circle("survivor -i").stdin("H Q oops").error(0), "toggle verbose");
}

#[test]
fn a_mistake_in_a_pipe_is_an_error() {
    for action in ["V", "P", "C", "S", "X"] {
        assert_has(
            &circle("survivor -i").stdin(action).error(1),
            &format!(":1: found \"{action}\" before a game"),
        );
    }
    for (script, message) in [
        ("Z", ":1: found the word \"Z\"; expected A, L, V"),
        ("L\n0\n3", ":2: the number of players (N) is \"0\""),
        ("A 5\nx", ":2: the count (K) is \"x\""),
        ("L 5", ":1: found the end of the input; expected the count (K)"),
        ("L 1e9 2", ":1: 1000000000 players are over the limit of 10^8"),
        ("A 1e7 1e7", "over the limit of 10^12"),
    ] {
        assert_has(&circle("survivor -i").stdin(script).error(1), message);
    }
}

#[test]
fn a_long_linked_game_can_be_dropped_unfinished() {
    assert_eq!(circle("survivor -i").stdin("L 1e7 2 P Q").text(), "Player 1 is removed.\n");
}
