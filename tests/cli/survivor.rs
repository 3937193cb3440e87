use proptest::prelude::*;
use serde_json::json;

use crate::model::survivor_order;
use crate::run::{assert_has, circle};
use crate::seeded;

const METHODS: [&str; 3] = ["array", "linked", "auto"];

proptest! {
    #![proptest_config(seeded::cases(60))]

    #[test]
    fn every_method_answers_every_question_as_the_naive_model_does(
        n in prop_oneof![1..8_u64, 62..67_u64, 1022..1027_u64, 4000..5000_u64],
        k in prop_oneof![1..4_u64, 1..9000_u64, Just(u64::MAX)],
        first in 0..2_u64,
        (start, round, survivors) in any::<(u64, u64, u64)>(),
        has_few_survivors in any::<bool>(),
    ) {
        let (start, round) = (start % n, round % n + 1);
        let survivors = survivors % if has_few_survivors { n.min(6) } else { n } + 1;
        let order: Vec<u64> = survivor_order(n, k, start).iter().map(|seat| seat + first).collect();
        let (removed, left) = order.split_at((n - survivors) as usize);
        let mut left = left.to_vec();
        left.sort_unstable();
        let player = order[round as usize - 1];

        for method in METHODS {
            let numbering = if first == 1 { "--one-based" } else { "" };
            let game = format!("survivor -n {n} -k {k} --impl {method} --start {} {numbering}", start + first);
            let ask = |question: String| circle(&game).args(&question).json();
            prop_assert_eq!(&ask(String::new())["survivor"], &json!(order.last()));
            prop_assert_eq!(&ask(format!("--survivors {survivors}"))["survivors"], &json!(left));
            let verbose = ask(format!("--survivors {survivors} -v"));
            prop_assert_eq!((&verbose["removed"], &verbose["survivors"]), (&json!(removed), &json!(left)));
            for fate in [ask(format!("--round {round}")), ask(format!("--player {player}"))] {
                let fate = json!([fate["round"], fate["player"], fate["survived"], fate["start"]]);
                prop_assert_eq!(fate, json!([round, player, round == n, start + first]));
            }
            let lines = removed.iter().map(|player| format!("Player {player} is removed.\n"));
            let lines = lines.chain(left.iter().map(|player| format!("Player {player} has survived!\n")));
            let text = circle(&game).args(&format!("--survivors {survivors} -v")).text();
            prop_assert_eq!(text, lines.collect::<String>());
        }
    }
}

#[test]
fn the_usual_faults_do_not_occur() {
    for method in METHODS {
        let play = |game: &str| circle(&format!("survivor -v --impl {method} {game}")).json();
        for (game, removed, survivor) in [
            ("-n 1 -k 1", json!([]), 0),
            ("-n 2 -k 1", json!([0]), 1),
            ("-n 3 -k 3", json!([2, 0]), 1),
            ("-n 4 -k 4", json!([3, 0, 2]), 1),
        ] {
            let result = play(game);
            assert_eq!((&result["removed"], &result["survivor"]), (&removed, &json!(survivor)));
        }
        assert_eq!(play("-n 50000 -k 2")["survivor"], 34464);
    }
}

/// From Rosetta Code's "Josephus problem".
#[test]
fn a_published_game_in_which_n_times_k_overflows() {
    let ask = |question| circle("survivor -n 9876543210987654321 -k 12031").args(question).text();
    assert_eq!(ask(""), "Player 3554846299321782413 has survived!\n");
    assert_eq!(ask("--round 9876543210987654321"), ask(""));
    assert_eq!(
        ask("--survivors 2"),
        format!("Player 1946357796579138992 has survived!\n{}", ask(""))
    );
}

#[test]
fn numbering_and_start_do_not_overflow_at_the_largest_n() {
    let max = u64::MAX;
    let ask = |question| {
        circle(&format!("survivor -n {max} --one-based --start {max} {question}")).text()
    };
    assert_eq!(ask("-k 1".into()), format!("Player {} has survived!\n", max - 1));
    assert_eq!(
        ask(format!("-k 1 --player {max}")),
        format!("Player {max} is removed in round 1.\n")
    );
    assert_eq!(
        ask(format!("-k {max} --round 2")),
        format!("Player {max} is removed in round 2.\n")
    );
}

#[test]
fn a_game_past_a_limit_is_refused_with_the_limit_and_a_faster_way() {
    for (game, limit, advice) in [
        ("-n 1000000001 -k 2 --impl array", "10^9", "--impl auto gives the same answer"),
        ("-n 100000001 -k 2 --impl linked", "10^8", "--impl auto gives the same answer"),
        ("-n 1e7 -k 1e6 --impl linked -v", "10^12", "--impl auto gives the same answer"),
        ("-n 1e8 -k 1000 --impl array", "10^12", "--impl auto gives the same answer"),
        ("-n 1e10 -k 2 -v", "10^9", "without --verbose"),
        ("-n 1e18 -k 2 --survivors 1e15", "10^12", "fewer --survivors"),
        ("-n 1e18 -k 1e18", "10^12", "an early --round"),
        ("-n 1e18 -k 1e11 --player 5", "10^12", "an early --round"),
        ("-n 1e7 -k 1e6 --impl linked --round 5e6", "10^12", "--impl auto gives the same answer"),
    ] {
        let error = circle("survivor --format json").args(game).error(1);
        assert_has(&error, &format!("over the limit of {limit}"));
        assert_has(&error, advice);
    }
}

#[test]
fn an_early_answer_is_given_however_long_the_whole_game_would_take() {
    for (question, answer) in [
        ("-n 1e18 -k 1e11 --player 99999999999", "99999999999 is removed in round 1."),
        ("-n 1e18 -k 1e18 --player 0", "0 is removed in round 2."),
        ("-n 1e7 -k 1e6 --impl linked --round 1", "999999 is removed in round 1."),
        ("-n 1e7 -k 1e6 --impl linked --player 1999999", "1999999 is removed in round 2."),
        ("-n 1e7 -k 1e6 --impl array --round 2", "1999999 is removed in round 2."),
    ] {
        assert_eq!(circle("survivor").args(question).text(), format!("Player {answer}\n"));
    }
    let game = || circle("survivor -n 1e18 -k 1e11");
    let player = game().args("--round 1e13").json()["player"].to_string();
    assert_eq!(game().arg("--player").arg(player).json()["round"], 10_u64.pow(13));
}

#[test]
fn names_stand_for_players_in_text_and_beside_them_in_json() {
    let names = "  King, Ada \n# not a player\n\n\"Bo\" <b>\n7\nSam\nSam\n";
    for method in METHODS {
        let game = || circle(&format!("survivor --names - -k 2 --impl {method}")).stdin(names);
        assert_eq!(
            game().args("--start 7 --player").arg("King, Ada").text(),
            "King, Ada is removed in round 2.\n"
        );
        let result = game().args("--one-based --start 7 -v").json();
        assert_eq!(result["names"], json!(["King, Ada", "\"Bo\" <b>", "7", "Sam", "Sam"]));
        assert_eq!(
            json!([result["start"], result["removed"], result["survivor"]]),
            json!([3, [4, 1, 3, 2], 5])
        );
        assert_has(&game().args("--start Sam").error(2), "only one player has");
        assert_has(&game().args("--player 0").error(2), "a name from the names file");
    }
    assert_has(&circle("survivor --names - -k 2").stdin("# nobody\n").error(1), "found no names");
}

#[test]
fn a_phrase_counts_its_words_and_syllables_but_not_its_punctuation() {
    for (phrase, k) in
        [("Eeny, meeny, miny, moe!", 4), ("po-ta-to - one … don't?", 5), ("один,два\n3", 3)]
    {
        assert_eq!(circle("survivor -n 5 --phrase").arg(phrase).json()["k"], k);
    }
}

#[test]
fn the_time_comes_last() {
    let text = circle("survivor -n 5 -k 3 --survivors 2 --time").text();
    assert!(text.starts_with("Player 1 has survived!\nPlayer 3 has survived!\nTime: "), "{text}");
    assert!(circle("survivor -n 5 -k 3 --time").json()["elapsed_seconds"].is_f64());
}

#[test]
fn a_trace_draws_the_structure_that_was_asked_for_and_counts_its_steps() {
    let array = circle("survivor -n 5 -k 3 --trace --impl array").text();
    assert_has(&array, "  Seats: . # . # .\n  Empty seats stepped over: 1\n");
    assert_has(&array, "Steps: 17,");
    let linked = circle("survivor -n 5 -k 3 --trace --impl linked").text();
    assert_has(&linked, "  Nodes: cursor -> 1 -> 3 -> 4 -> (1)\n");
    assert_has(&linked, "Steps: 12,");
}
