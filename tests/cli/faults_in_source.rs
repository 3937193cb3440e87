//! Each fault of `support/faults.rs`, planted in source code that `circle` builds and calls.

use std::fs;

use serde_json::Value;

use crate::fault_tables::{Fault, LIST, NOCHOICE, SURVIVOR};
use crate::run::assert_has;
use crate::work::{Folder, PYTHON, failed_groups, has, replaced};

/// These cost a class other groups than a menu, because a class prints only in the group `verbose`.
const IN_A_CLASS: &[Fault] = &[
    ("needs-k-2", "array linked", "except where K = 1"),
    ("linked-caps-k", "linked", "except where K is larger than N"),
    ("c-restarts", "verbose", "starts the game again"),
    ("quiet-formula", "array linked rounds verbose", ""),
    ("verbose-lingers", "verbose", ""),
];

/// Checks a file of `tests/programs/faults`, with the name of `fault` in its first empty string.
#[track_caller]
fn check(game: &str, file: &str, fault: &str) -> Value {
    let code = fs::read_to_string(format!("tests/programs/faults/{file}")).unwrap();
    let folder = Folder::new();
    folder.write(file, replaced(&code, " \"\"\n", &format!(" \"{fault}\"\n")));
    // A fault that lingers in the class gives each case a process of its own, and shows in the first few.
    let cases = if ["keeps-index", "verbose-lingers"].contains(&fault) { 32 } else { 100 };
    let status = if fault.is_empty() { 0 } else { 3 };
    folder.json(&format!("check {game} {file} --cases {cases}"), status)
}

fn assert_reported<'a>(game: &str, file: &str, faults: impl IntoIterator<Item = &'a Fault>) {
    check(game, file, "");
    for &(fault, groups, hint) in faults {
        let report = check(game, file, fault);
        // In a class, only a case with a number in it shows that the methods are not empty.
        let groups = if (game, fault) == ("list", "from-one") {
            &format!("{groups} format")
        } else {
            groups
        };
        assert_eq!(failed_groups(&report), groups.replace(" clone", ""), "{fault}");
        assert_has(report["failure"]["hint"].as_str().unwrap_or_default(), hint);
    }
}

#[test]
fn each_list_fault_costs_the_same_groups_in_a_class() {
    if has(PYTHON) {
        assert_reported("list", "ring.py", LIST);
    }
}

#[test]
fn each_nochoice_fault_costs_the_same_groups_in_a_program() {
    if has("cc") {
        assert_reported("nochoice", "nochoice.c", NOCHOICE);
    }
}

#[test]
fn each_survivor_fault_costs_its_groups_in_a_class() {
    if has(PYTHON) {
        let faults = SURVIVOR.iter().filter(|fault| fault.1 != "clone");
        let in_a_class =
            |fault: &'static Fault| IN_A_CLASS.iter().find(|it| it.0 == fault.0).unwrap_or(fault);
        assert_reported("survivor", "games.py", faults.map(in_a_class));
    }
}

/// Only C++ has copy constructors.
#[test]
fn each_fault_of_a_copy_costs_only_clone() {
    let faults = SURVIVOR.iter().filter(|fault| fault.1 == "clone" && has("c++"));
    for &(fault, groups, _) in faults {
        let mistake = match fault {
            "shallow-copy" => "isOut = other.isOut;",
            "copy-loses-place" => "*this = other; cursor = seats - 1;",
            other => panic!("{other} has no source code"),
        };
        let body = format!(
            "{{ left = other.left; k = other.k; verbose = other.verbose; seats = other.seats; cursor = other.cursor; {mistake} }}"
        );
        let folder = Folder::new();
        folder.copy("fixtures/cpp", "work").edit("work/ArrayGame.cpp", "{ *this = other; }", &body);
        let report = folder
            .without_slow_headers()
            .json("check survivor work --groups array,rounds,verbose,clone", 3);
        assert_eq!(failed_groups(&report), groups, "{fault}");
    }
}
