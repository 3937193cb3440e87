//! The pictures, read back as XML.

use crate::run::{Circle, assert_has, circle};

const HOSTILE: &str = "<script>&\"]]>";

struct Drawn {
    svg: String,
    /// The content of each text element.
    texts: Vec<String>,
}

fn draw(command: Circle) -> Drawn {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.svg");
    command.arg("--plot").arg(&path).text();
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(!svg.contains("NaN") && !svg.contains("inf") && !svg.contains("<script"));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    let texts = texts.map(|node| node.text().unwrap().trim().to_owned()).collect();
    Drawn { svg, texts }
}

#[track_caller]
fn assert_shows(drawn: &Drawn, texts: &[&str]) {
    for text in texts {
        assert!(drawn.texts.iter().any(|it| it == text), "no {text:?} in {:?}", drawn.texts);
    }
}

#[test]
fn the_ring_puts_each_players_round_beside_their_number() {
    let ring = draw(circle("survivor -n 5 -k 3"));
    assert_eq!(ring.texts[2..11], ["2", "0", "4", "1", "1", "2", "3", "3", "4"]);
    assert_shows(&ring, &["Survivor: 5 players, K = 3", "Survivor: player 3"]);
    assert_shows(&draw(circle("survivor -n 100 -k 3 --survivors 4")), &["96", "4 survivors"]);
    assert_shows(&draw(circle("survivor -n 1 -k 1 --one-based")), &["Survivor: player 1"]);
}

#[test]
fn names_stay_text_and_a_shortened_one_keeps_its_whole_as_a_tooltip() {
    let long = "Wolfeschlegelsteinhausen ".repeat(9) + "Senior";
    let ring =
        draw(circle("survivor --names - -k 2").stdin(format!("{HOSTILE}\n{long}\nA\u{ffff}")));
    assert_shows(&ring, &[HOSTILE, "A\u{fffd}"]);
    assert_has(&ring.svg, &format!("<title>{long}</title>"));
    assert_shows(
        &draw(circle("nochoice").stdin(format!("0 2 {HOSTILE} 0 Bo 0"))),
        &[HOSTILE, "Bo"],
    );
}

#[test]
fn millions_of_rounds_fit_in_a_small_picture() {
    let chart = draw(circle("nochoice -q fixtures/nochoice/ends-in-round-2279647.txt"));
    assert_shows(
        &chart,
        &[
            "P1 is out of cards after round 2279647.",
            "Round",
            "Cards in the pile",
            "2,000,000",
            "P8",
        ],
    );
    assert!(chart.svg.len() < 200_000);
}

#[test]
fn an_endless_game_is_drawn_as_far_as_asked_or_else_to_its_first_repeat() {
    let last_tick = |rounds: &str| {
        let texts = draw(
            circle("nochoice -q fixtures/nochoice/lead-in-3-period-6.txt --rounds").arg(rounds),
        )
        .texts;
        texts[2..].iter().map(|tick| tick.parse().unwrap_or(0)).max()
    };
    assert_eq!(["800", "1e18", "all"].map(last_tick), [Some(800), Some(8), Some(8)]);
}

#[test]
fn timings_get_log_axes_and_a_panel_for_each_k() {
    let chart = draw(circle("bench -n 10 1000 -k 2 7 --impl array auto --limit 1m"));
    assert_shows(
        &chart,
        &["K = 2", "K = 7", "10¹", "10²", "10³", "Players (N)", "Time", "array", "auto"],
    );
    let stopped = draw(circle("bench -n 1e6 -k 1e6 --impl linked --limit 1ms"));
    assert_has(&stopped.svg, "A hollow mark is a game stopped at 1ms.");
}

#[test]
fn a_picture_that_cannot_be_saved_is_an_error() {
    let error = circle("survivor -n 5 -k 3 --format json --plot no/such/ring.svg").error(1);
    assert_has(&error, "cannot write no/such/ring.svg");
}

#[test]
fn a_list_gets_a_ring_for_each_word_and_still_prints_its_lines() {
    let words = "add add next remove remove";
    let rings = draw(circle("list").stdin(words));
    let texts = [
        "1. add 0",
        "0",
        "2. add 1",
        "0",
        "1",
        "3. next",
        "1",
        "0",
        "4. remove 1",
        "0",
        "5. remove 0",
        "empty",
    ];
    assert_eq!(rings.texts[2..], texts);
    assert_shows(&draw(circle("list").stdin("")), &["empty"]);

    let folder = tempfile::tempdir().unwrap();
    let plot = |words: &str| circle("list --plot a.svg").folder(folder.path()).stdin(words);
    assert_has(&plot(&"add ".repeat(21)).error(2), "limited to 20 nodes");
    assert_has(&plot(&"next ".repeat(61)).error(2), "limited to 60 words");
    assert!(!folder.path().join("a.svg").exists());
    assert_eq!(plot(words).text(), circle("list").stdin(words).text());
}
