//! What the assignments ask for beside right output: the structures, and objects that stand alone.

use serde_json::{Value, json};

use crate::run::{assert_has, circle};
use crate::work::{Folder, PYTHON, attention, failed_groups, has, names_in};

const PROGRAMS: &str = "tests/programs/structures";
const TOOLS: [(&str, &str); 4] =
    [("cpp", "c++"), ("java", "javac"), ("js", "node"), ("python", PYTHON)];

fn can_run(name: &str) -> bool {
    TOOLS.iter().any(|(language, tool)| name.starts_with(language) && has(tool))
}

#[test]
fn no_right_style_breaks_a_rule() {
    // Their fields cannot be read, and the report must say so.
    let unchecked = [
        "cpp-pool",
        "cpp-reference",
        "java-backwards",
        "java-numbers",
        "js-closures",
        "js-hidden",
        "python-objects",
    ];
    for name in names_in(format!("{PROGRAMS}/right")).iter().filter(|name| can_run(name)) {
        let report = circle(&format!("check {PROGRAMS}/right/{name} --cases 12")).text();
        assert_eq!(
            report.contains("was not checked"),
            unchecked.contains(&&**name),
            "{name}: {report}"
        );
    }
}

#[test]
fn each_broken_rule_fails_one_group_and_is_drawn() {
    let wrong = [
        ("cpp-erases", "array", "players = [0,1,3,4,6]"),
        ("cpp-flags", "linked", "at -> 5 -> 6 -> 0 -> 1 -> 2 -> 3 -> 4 -> (5)"),
        ("cpp-formula", "array linked", "left = 5"),
        ("cpp-passes-on", "array", "ring.at -> 2 -> 3"),
        ("java-copies", "collections", "values = [0,1,2]"),
        ("java-queue", "collections", "head -> 0 <-> 1 <-> 2 -> null"),
        ("java-shifts", "array", "players = [0,1,3,4,6,6,6]"),
        ("java-strings", "collections", "list1.before -> <\"Bob\""),
        ("js-links", "array", "next = [1,3,3,4,5,6,0]"),
        ("js-map", "collections", "values = [0,1,2]"),
        ("python-list", "collections", "values = [0,1,2]"),
        ("python-pops", "linked", "players = [0,1,3,4,6]"),
    ];
    for (name, groups, drawing) in wrong.into_iter().filter(|(name, ..)| can_run(name)) {
        let report = circle(&format!("check {PROGRAMS}/wrong/{name} --cases 12")).stdout(3);
        let failed = report.lines().filter_map(|line| Some(line.split_once(" failed: ")?.0.trim()));
        assert_eq!(failed.collect::<Vec<_>>().join(" "), groups, "{report}");
        assert_has(&report, drawing);
    }
}

#[test]
fn a_broken_rule_is_listed_even_without_points_and_earns_no_extra_credit() {
    if !has("c++") {
        return;
    }
    let folder = Folder::new();
    folder.copy(&format!("{PROGRAMS}/wrong/cpp-formula"), "ada").copy("fixtures/starter/cpp", "bo");
    folder.edit("bo/ArrayGame.h", "// Add your own fields here.", "std::vector<int> seats{1};");
    folder.edit("bo/ArrayGame.h", "#include", "#include <vector>\n#include");
    let points = "rounds=1,clone=1,array-memory=1";
    let marks =
        folder.json(&format!("grade survivor ada bo --points {points} --cases 4 --out marks"), 0);
    assert_eq!(failed_groups(&marks["submissions"][0]), "clone array-memory");
    assert_eq!(attention(&folder, "marks"), ["ada,,1,yes,forbidden", "bo,,0,yes,zero"]);
}

/// Checks a copy of `work` with some replacements in `file`, and returns the JSON of its failure.
#[track_caller]
fn failure(work: &str, file: &str, edits: &[[&str; 2]], args: &str, groups: &str) -> Value {
    let folder = Folder::new();
    folder.copy(work, ".");
    edits.iter().for_each(|[old, new]| _ = folder.edit(file, old, new));
    let mut report = folder.without_slow_headers().json(&format!("check {args} . --timeout 1s"), 3);
    assert_eq!(failed_groups(&report), groups, "{report}");
    report["failure"].take()
}

#[test]
fn a_list_must_be_generic_stand_alone_and_take_equal_values() {
    if !has("javac") {
        return;
    }
    let list = |edits: &[_], groups| {
        failure("fixtures/java/src", "CircularList.java", edits, "list --cases 10", groups)
    };
    let plain = list(
        &[
            ["CircularList<T> {", "CircularList { interface T {}"],
            ["T value;", "Object value;"],
            ["(T value)", "(Object value)"],
            ["T current", "Object current"],
            ["T remove", "Object remove"],
            ["T value = ", "Object value = "],
        ],
        "collections",
    );
    assert_eq!(json!([plain["kind"], plain["location"]["line"]]), json!(["forbidden", 2]));

    let counted = [
        ["private Node before;", "private Node before; static int count;"],
        ["before = node;", "before = node; count++;"],
        ["T value = current();", "T value = current(); count -= before == null ? 0 : 1;"],
        ["if (before == null) {\n            return", "if (count == 0) {\n return"],
    ];
    let shared = list(&counted, "mixed");
    assert_has(shared["hint"].as_str().unwrap(), "static or global: count.");

    let by_value = list(&[["node != before;", "!node.value.equals(before.value);"]], "mixed");
    assert_has(by_value["reason"].as_str().unwrap(), "two values are equal");
}

#[test]
fn a_game_must_stand_alone_copy_every_field_and_be_silent() {
    let never_freed = [
        ["{ delete[] isOut; }", "{}"],
        ["{ *this = other; }", "{ *this = other; isOut = other.isOut; }"],
    ];
    for (edits, groups, field, words) in [
        (&never_freed[..], "clone array-memory", "reason", "not independent of the original"),
        (
            &[
                ["verbose = other.verbose;", ""],
                ["{ *this = other; }", "{ *this = other; verbose = other.verbose; }"],
            ],
            "array-memory",
            "reason",
            "operator= of ArrayGame does not copy the field verbose",
        ),
        (
            &[["k = other.k;", ""], ["{ *this = other; }", "{ *this = other; k = other.k; }"]],
            "array-memory",
            "reason",
            "does not copy the field k",
        ),
        (
            &[
                ["ArrayGame::ArrayGame(int n", "static int step;\nArrayGame::ArrayGame(int n"],
                ["()) {}", "()) { step = k; }"],
                ["countOff(k)", "countOff(step)"],
            ],
            "array rounds clone array-memory",
            "hint",
            "static or global: step.",
        ),
        (
            &[["    left--;", r#"left--; if (seats == 41) std::cout << "here";"#]],
            "verbose",
            "reason",
            "prints with verbose off",
        ),
        (
            &[["{ delete[] isOut; }", r#"{ delete[] isOut; std::cout << "bye"; }"#]],
            "verbose",
            "reason",
            "prints with verbose off",
        ),
        (
            &[[
                r#""Player " << player << fate"#,
                r#""Eliminated #" << player << ", " << left << " players remain""#,
            ]],
            "format",
            "hint",
            "Only the words",
        ),
    ]
    .into_iter()
    .filter(|_| has("c++"))
    {
        let failure = failure(
            "fixtures/cpp",
            "ArrayGame.cpp",
            edits,
            "survivor --impl array --groups all --cases 48",
            groups,
        );
        assert_has(failure[field].as_str().unwrap(), words);
    }
}

#[test]
fn a_table_of_answers_changes_its_own_questions() {
    if !has(PYTHON) {
        return;
    }
    let folder = Folder::new();
    let cases = folder
        .circle("check josephus --cases 30 --expect survivor --first-number 0 --write cases")
        .text();
    let paths: Vec<_> = cases.lines().collect();
    let row = |pair: &[&str]| {
        format!(
            "({}): {},",
            folder.read(pair[0]).trim().replace(' ', ", "),
            folder.read(pair[1]).trim()
        )
    };
    let table: String = paths.chunks(2).map(row).collect();
    folder
        .write("ada/a.py", format!("def josephus(n, k):\n    return {{{table}}}.get((n, k), 0)\n"));
    let flags = "--cases 30 --call josephus --expect survivor --first-number 0";
    folder.circle(&format!("check josephus ada --input cases {flags}")).text();
    let checked = folder.json(&format!("check josephus ada {flags}"), 3);
    let graded = folder.json(&format!("grade josephus ada {flags}"), 0);
    assert_eq!(failed_groups(&checked), failed_groups(&graded["submissions"][0]));
    let mut groups = graded["submissions"][0]["groups"].as_array().unwrap().iter();
    assert_eq!(
        checked["failure"],
        groups.find(|group| group["passed"] == false).unwrap()["failure"]
    );
}

#[test]
fn a_saved_output_must_be_right() {
    for (game, other_rules) in [("nochoice", "--ace high"), ("josephus", "--skip")] {
        let folder = Folder::new();
        folder.circle(&format!("check {game} --cases 12 --write cases {other_rules}")).text();
        let check = |flags: &str| {
            folder.circle(&format!("check {game} --input cases --write again {flags}"))
        };
        assert_has(&check("").error(1), ".out is not the right output for ");
        check(other_rules).text();
    }
}
