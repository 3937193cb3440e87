//! What a report says of a wrong round of No Choice, and which call it blames in a class.

use serde_json::Value;

use crate::run::assert_has;
use crate::work::{Folder, has};

const JAVA: &str = "fixtures/java/src";
const GAME: &str = "NoChoice.java";

fn changed(work: &str, edits: &[[&str; 3]]) -> Folder {
    let folder = Folder::new();
    folder.copy(work, ".");
    edits.iter().for_each(|[file, old, new]| _ = folder.edit(file, old, new));
    folder
}

fn report(edits: &[[&str; 3]], deal: &str) -> String {
    changed(JAVA, edits).circle("check nochoice . --input -").stdin(deal).stdout(3)
}

#[test]
fn the_first_wrong_round_is_told_call_by_call() {
    if !has("javac") {
        return;
    }
    let text = report(
        &[[GAME, "winner.pile.add(card);", "loser.pile.add(card);"]],
        "1 2 Alice 1 5 C Bob 1 3 C",
    );
    assert_has(
        &text,
        "The piles are right after reading. Round 1 goes wrong:

  Bob's pile:    remove()  leaves []    NoChoice.java, line 42
  Alice's pile:  next()    leaves [5C]  NoChoice.java, line 45
  Bob's pile:    add(3C)   leaves [3C]  NoChoice.java, line 48

Alice's pile is [5C], and must be [5C,3C]. Bob's pile is [3C], and must be [].

To run",
    );
}

#[test]
fn a_method_that_ranks_two_cards_wrongly_is_the_location() {
    if !has("javac") {
        return;
    }
    let work = changed(JAVA, &[["Card.java", "JQK", "QJK"]]);
    let check = |flags: &str| {
        work.circle(&format!("check nochoice . --input - {flags}"))
            .stdin("1 2 Alice 1 J C Bob 1 Q C")
            .stdout(3)
    };
    assert_has(&check(""), "rank(JC) gives 44, and rank(QC) gives 40. But QC is the higher card.");
    let result: Value = serde_json::from_str(&check("--format json")).unwrap();
    let location = serde_json::json!({"file": "Card.java", "line": 10, "method": "rank"});
    assert_eq!(result["failure"]["location"], location);
}

#[test]
fn right_piles_lead_to_the_printing_and_to_a_cursor_that_moved() {
    if !has("javac") {
        return;
    }
    let text = report(
        &[[GAME, "winner.pile.add(card);", "winner.pile.add(card); TABLE.next();"]],
        "1 2 Alice 1 5 C Bob 1 3 C",
    );
    assert_has(&text, "So the mistake is in the printing, or in a value that it uses.");
    assert_has(
        &text,
        "The cursor of the list of players is on Alice before round 1, and on Bob after it.",
    );
}

#[test]
fn nothing_is_said_of_piles_that_cannot_be_followed() {
    if !has("javac") {
        return;
    }
    let edits = [["Card.java", "value + suit", "suit + \"/\" + value"]];
    let text = report(&edits, "1 2 Alice 1 5 C Bob 1 3 C");
    assert!(!text.contains("The piles are"), "{text}");
    assert_has(&text, "| circle nochoice --verbose");
}

#[test]
fn a_deal_that_passes_shows_the_output() {
    if has("javac") {
        let text = changed(JAVA, &[])
            .circle("check nochoice . --input -")
            .stdin("1 2 Alice 1 5 C Bob 1 3 C")
            .text();
        assert_has(&text, "  Bob gives 3C to Alice\n  Alice [5C,3C]\n  Bob []\n");
    }
}

#[test]
fn the_call_that_left_a_field_null_is_named_and_not_the_one_that_crashes() {
    if !has("javac") {
        return;
    }
    const LIST: &str = "CircularList.java";
    let edits = [
        [LIST, "cursor = node;", "Node cursor = node;"],
        [LIST, "cursor == null ? null : cursor.item", "cursor.item"],
    ];
    let result = changed("tests/programs/nodes/doubly", &edits)
        .json("check list CircularList.java --groups add", 3);
    assert_eq!(result["failure"]["location"]["method"], "add");
}

#[test]
fn a_report_on_extra_credit_names_the_method_at_fault() {
    let slips = [
        ("        k = other.k;\n", "", "linked-memory", "*other = *game;"),
        ("count = 1", "count = 0", "linked-memory", "playRound() in LinkedGame.cpp"),
        (
            "    copy(other);\n}",
            "    before = other.before;\n}",
            "clone",
            "The copy constructor in LinkedGame.cpp",
        ),
        (
            "if (verbose)",
            "if (true)",
            "verbose",
            "playRound() in LinkedGame.cpp, line 52, prints something wrong.",
        ),
    ];
    for (old, new, group, words) in slips.into_iter().filter(|_| has("c++")) {
        let work = changed("fixtures/cpp", &[["LinkedGame.cpp", old, new]]);
        work.without_slow_headers();
        assert_has(
            &work.circle(&format!("check . --impl linked --cases 10 --groups {group}")).stdout(3),
            words,
        );
    }
}
