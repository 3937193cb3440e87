//! The C++ classes `ArrayGame` and `LinkedGame`, from their source.

use serde_json::{Value, json};

use crate::run::{assert_has, circle};
use crate::work::{Folder, failed_groups, has};

/// Checks the right work with some replacements, each in one file. The check must fail.
#[track_caller]
fn check_with(flags: &str, edits: &[(&str, &str, &str)]) -> Value {
    let folder = Folder::new();
    folder.copy("fixtures/cpp", "work");
    for (file, old, new) in edits {
        folder.edit(&format!("work/{file}"), old, new);
    }
    folder
        .without_slow_headers()
        .json(&format!("check survivor work --cases 30 --timeout 1s {flags}"), 3)
}

#[test]
fn each_right_style_passes_every_group() {
    for work in ["fixtures/cpp", "tests/programs/cpp/containers", "tests/programs/cpp/smart"]
        .iter()
        .filter(|_| has("c++"))
    {
        let report = circle("check survivor --groups all").arg(work).json();
        assert_eq!(report["source"], json!({"language": "cpp", "call": "ArrayGame,LinkedGame"}));
        assert_eq!(report["groups"].as_array().unwrap().len(), 8);
    }
}

/// `.ci/windows` tries such names with a compiler that cannot read them.
#[test]
fn files_in_any_alphabet_keep_their_names_in_errors_warnings_and_crashes() {
    let report = |body: &str| {
        let folder = Folder::new();
        folder.write("Übung/游戏.cpp", format!("int josephus(int n, int k) {{\n{body}\n}}"));
        folder.circle("check josephus .").stdout(3)
    };
    if has("c++") {
        assert_has(&report("return seat;"), "\n  Übung/游戏.cpp:2:");
        let crash = report(
            "int unused; return n == 1 ? 1 : k == 1 ? *(volatile int*) 0 : (josephus(n - 1, k) + k - 1) % n + 1;",
        );
        assert_has(&crash, "Warning about 游戏.cpp, line 2: unused variable");
        assert!(
            crash.contains("stopped in josephus() in 游戏.cpp, line 2") || cfg!(windows),
            "{crash}"
        );
    }
}

#[test]
fn a_round_that_prints_rightly_but_returns_zero_is_named() {
    if has("c++") {
        let report =
            check_with("--impl linked", &[("LinkedGame.cpp", "return player;", "return 0;")]);
        assert_eq!(failed_groups(&report), "rounds verbose");
        assert_has(report["failure"]["hint"].as_str().unwrap(), "playRound always returns 0");
    }
}

#[test]
fn each_slip_with_memory_is_named_and_costs_only_extra_credit() {
    let no_copy = [
        ("ArrayGame.h", "ArrayGame(const ArrayGame& other);", ""),
        ("ArrayGame.cpp", "ArrayGame::ArrayGame(const", "// "),
    ];
    let no_destructor = [("ArrayGame.cpp", "{ delete[] isOut; }", "{}")];
    for (class, edits, groups, reason) in [
        ("array", &no_destructor[..], "array-memory", "leaks memory when a new game is destroyed"),
        (
            "array",
            &no_copy,
            "clone array-memory",
            "not independent of the original when a game is made by the copy",
        ),
        (
            "array",
            &[("ArrayGame.cpp", "this != &other", "true")],
            "array-memory",
            "when a game is assigned to itself",
        ),
        (
            "linked",
            &[("LinkedGame.cpp", "delete gone;", "")],
            "linked-memory",
            "leaks memory when a half-played game",
        ),
        (
            "linked",
            &[("LinkedGame.cpp", "        clear();", "        before = nullptr;")],
            "linked-memory",
            "leaks memory when one game is assigned",
        ),
    ]
    .iter()
    .filter(|_| has("c++"))
    {
        let all = check_with(&format!("--impl {class} --groups all"), edits);
        assert_eq!(failed_groups(&all), *groups, "{reason}");
        let memory = if all["failure"]["kind"] == "memory" {
            all
        } else {
            check_with(&format!("--groups {class}-memory"), edits)
        };
        assert_has(memory["failure"]["reason"].as_str().unwrap(), reason);
    }
}

#[test]
fn a_class_that_does_not_compile_or_lacks_a_method_costs_only_its_own_groups() {
    if has("c++") {
        let report =
            check_with("--groups array,linked", &[("LinkedGame.cpp", "left--;", "left--")]);
        assert_eq!(json!([failed_groups(&report), report["problem"]]), json!(["linked", null]));
        assert_has(report["groups"][1]["problem"].as_str().unwrap(), "LinkedGame.cpp:");
        let report = check_with(
            "--impl array",
            &[("Game.h", "toggleVerbose", "toggle"), ("ArrayGame.h", "toggleVerbose", "toggle")],
        );
        assert_eq!(failed_groups(&report), "verbose format");
    }
}

#[test]
fn one_class_alone_passes_a_check_and_loses_marks_for_the_other() {
    if !has("c++") {
        return;
    }
    let folder = Folder::new();
    folder.copy("fixtures/cpp", "ada").without_slow_headers();
    for file in ["ada/LinkedGame.h", "ada/LinkedGame.cpp"] {
        std::fs::remove_file(folder.path(file)).unwrap();
    }
    assert_has(&folder.circle("check ada").text(), "The class LinkedGame is missing");
    let marks = folder.json("grade survivor ada --groups array,linked", 0);
    assert_eq!(failed_groups(&marks["submissions"][0]), "linked");
}

#[test]
fn bench_times_both_classes_and_shows_a_wrong_answer_in_its_cell() {
    if !has("c++") {
        return;
    }
    let folder = Folder::new();
    folder.copy("fixtures/cpp", "work").edit(
        "work/LinkedGame.cpp",
        "count < k",
        "count < k && count < 9",
    );
    let report = folder.json("bench work -n 1000 -k 7 20 --limit 1m", 0);
    let cells: Vec<_> = report["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cell| json!([cell["impl"], cell["survivor"], cell["problem"]]))
        .collect();
    let last = circle("survivor -n 1000 -k 20").json()["survivor"].take();
    assert_eq!(
        json!(cells),
        json!([
            ["array", 403, null],
            ["array", last, null],
            ["linked", 403, null],
            ["linked", null, "wrong answer"]
        ])
    );
    assert_eq!(report["growth"][0], json!({"impl": "array", "k": 7, "exponent": null}));
    let tables = folder.circle("bench work -n 1e7 2e7 -k 1e5 --impl array --limit 10ms").text();
    assert_has(&tables, "> 10ms |\n| 20_000_000 |  not played |\n|     growth |   not known |");
}
