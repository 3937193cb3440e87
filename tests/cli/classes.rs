//! The exercises' classes, in languages that no course sets them in.

use std::fs;

use serde_json::json;

use crate::run::{assert_has, circle};
use crate::work::{Folder, PYTHON, failed_groups, has, replaced};

const GAMES: &str = "ArrayGame,LinkedGame";
/// Each has a file, its tool, its game, its language and its classes.
const RIGHT: [[&str; 5]; 5] = [
    ["faults/ring.py", PYTHON, "list", "python", "CircularList"],
    ["classes/ring.js", "node", "list", "javascript", "CircularList"],
    ["classes/Games.java", "javac", "survivor", "java", GAMES],
    ["faults/games.py", PYTHON, "survivor", "python", GAMES],
    ["classes/games.mjs", "node", "survivor", "javascript", GAMES],
];

/// Copies a file of `tests/programs` to a new folder, with every `old` changed to `new`.
fn changed(file: &str, old: &str, new: &str) -> Folder {
    let code = fs::read_to_string(format!("tests/programs/{file}")).unwrap();
    let folder = Folder::new();
    folder.write(file, replaced(&code, old, new).replace(old, new));
    folder
}

#[test]
fn a_right_class_is_found_and_passes_in_each_language() {
    for [file, _, game, language, call] in RIGHT.into_iter().filter(|row| has(row[1])) {
        let report = circle(&format!("check tests/programs/{file}")).json();
        let result = &report["results"][0];
        assert_eq!(
            json!([result["game"], result["source"], result["cases_run"]]),
            json!([game, {"language": language, "call": call}, 100])
        );
    }
}

#[test]
fn a_missing_method_is_named_and_costs_only_its_groups() {
    for [file, _, game, ..] in RIGHT.into_iter().filter(|row| has(row[1])) {
        let (method, name, groups) = match game {
            "list" => ("remove(", "remove()", "remove empty mixed"),
            _ => ("toggle", "toggleVerbose()", "verbose format"),
        };
        let folder = changed(file, method, &format!("my_{}", method.to_uppercase()));
        let report = folder.json(&format!("check {game} {file} --cases 30"), 3);
        assert_eq!(failed_groups(&report), groups, "{file}");
        assert_has(&report["groups"].to_string(), &format!("has no method {name}"));
    }
}

#[test]
fn an_error_in_a_script_is_shown_with_its_line() {
    for (file, tool, old, new, line) in [
        ("faults/ring.py", PYTHON, "self.values.rotate(1 if", "self.value.rotate(1 if", 29),
        ("classes/ring.js", "node", "this.#last && this.#last.next;", "this.#last.next;", 15),
    ] {
        if has(tool) {
            let report = changed(file, old, new).json(&format!("check list {file}"), 3);
            let failure = &report["failure"];
            assert_eq!(
                json!([failure["kind"], failure["location"]["line"]]),
                json!(["crash", line])
            );
        }
    }
}

#[test]
fn extra_credit_adds_nothing_outside_cpp() {
    if has(PYTHON) {
        let marks = circle("grade survivor tests/programs/faults/games.py --groups all").json();
        assert_eq!(marks["submissions"][0]["score"], marks["max_score"]);
    }
}
