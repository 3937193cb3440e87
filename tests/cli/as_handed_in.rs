//! Slips that may work by chance on one computer, but not where the work is handed in.

use serde_json::Value;

use crate::run::assert_has;
use crate::work::{Folder, PYTHON, failed_groups, has};

/// Each is a file of the right C++ work, a text in it, and what replaces that.
type Edits<'a> = &'a [[&'a str; 3]];

#[track_caller]
fn check(edits: Edits<'_>, flags: &str, status: i32) -> Value {
    let folder = Folder::new();
    folder.copy("fixtures/cpp", "work");
    for [file, old, new] in edits {
        folder.edit(&format!("work/{file}"), old, new);
    }
    folder
        .without_slow_headers()
        .json(&format!("check survivor work --impl array --cases 30 {flags}"), status)
}

#[test]
fn a_class_that_the_teachers_driver_could_not_use_does_not_compile() {
    let slips: [(Edits<'_>, &str); 3] = [
        (&[["ArrayGame.cpp", "#include <iostream>", ""]], "cout"),
        (&[["ArrayGame.h", ": public Game", ": Game"]], "inaccessible"),
        (&[["ArrayGame.h", "size() const override", "size()"]], "abstract"),
    ];
    for (edits, word) in slips.into_iter().filter(|_| has("c++")) {
        let report = check(edits, "", 3);
        assert_has(report["problem"].as_str().unwrap(), "does not compile");
        // Compilers differ in their words, but each names the base class or the missing name.
        let problem = report["problem"].as_str().unwrap();
        assert!(problem.contains(word) || problem.contains("private"), "{problem}");
    }
}

#[test]
fn a_method_that_is_not_virtual_is_called_in_the_base_class() {
    if has("c++") {
        let edits = [
            ["Game.h", "virtual int size() const = 0;", "int size() const { return 0; }"],
            ["ArrayGame.h", "size() const override", "size() const"],
        ];
        assert_eq!(failed_groups(&check(&edits, "", 3)), "rounds");
    }
}

#[test]
fn a_method_without_a_body_costs_only_its_groups() {
    if has("c++") {
        let edits = [["ArrayGame.h", "size() const override { return left; }", "size() const;"]];
        assert_eq!(failed_groups(&check(&edits, "", 3)), "rounds");
    }
}

#[test]
fn memory_that_was_never_set_gives_a_wrong_result() {
    if has("c++") {
        let never_cleared = [["ArrayGame.cpp", "new bool[n]()", "new bool[n]"]];
        assert_has(
            &failed_groups(&check(&never_cleared, "--timeout 1s --groups array", 3)),
            "array",
        );
        let never_set = [["ArrayGame.h", "bool verbose = false;", "bool verbose;"]];
        assert_has(&failed_groups(&check(&never_set, "", 3)), "verbose");
    }
}

#[test]
fn a_write_past_the_end_of_an_array_is_named() {
    if has("c++") {
        let clears_too_much =
            "isOut(new bool[n]) { for (int i = 0; i <= n; i++) isOut[i] = false; }";
        let report = check(&[["ArrayGame.cpp", "isOut(new bool[n]()) {}", clears_too_much]], "", 3);
        assert_eq!(failed_groups(&report), "array rounds verbose format");
        assert_eq!(report["failure"]["reason"], "the program writes past the end of an array");
    }
}

#[test]
fn the_wrong_delete_costs_only_the_memory_group() {
    if has("c++") {
        let report = check(
            &[["ArrayGame.cpp", "{ delete[] isOut; }", "{ delete isOut; }"]],
            "--groups all",
            3,
        );
        assert_eq!(failed_groups(&report), "array-memory");
        assert_has(report["failure"]["reason"].as_str().unwrap(), "mixes up delete and delete[]");
    }
}

#[test]
fn an_array_from_malloc_is_counted_too() {
    if has("c++") {
        let from_malloc = [
            ["ArrayGame.cpp", "#include <algorithm>", "#include <algorithm>\n#include <cstdlib>"],
            ["ArrayGame.cpp", "new bool[n]()", "(bool*)calloc(n, 1)"],
            ["ArrayGame.cpp", "new bool[seats]", "(bool*)std::malloc(seats)"],
            ["ArrayGame.cpp", "delete[] isOut;", "free(isOut);"],
        ];
        let with_destructor =
            |body| [&from_malloc[..], &[["ArrayGame.cpp", "{ delete[] isOut; }", body]]].concat();
        check(&with_destructor("{ free(isOut); }"), "--groups all", 0);
        assert_eq!(
            failed_groups(&check(&with_destructor("{}"), "--groups all", 3)),
            "array-memory"
        );
    }
}

#[test]
fn a_debug_line_with_verbose_off_costs_only_verbose_and_is_free_on_standard_error() {
    if has("c++") {
        let report =
            check(&[["ArrayGame.cpp", "left--;", r#"left--; std::cout << "here\n";"#]], "", 3);
        assert_eq!(failed_groups(&report), "verbose");
        assert_has(report["failure"]["actual"].as_str().unwrap(), r#"() printed "here""#);
        check(&[["ArrayGame.cpp", "left--;", r#"left--; std::cerr << "here\n";"#]], "", 0);
    }
}

#[test]
fn a_debug_line_in_a_list_costs_only_format_and_is_free_on_standard_error() {
    if !has(PYTHON) {
        return;
    }
    let check = |stream: &str, status| {
        let print = format!("import sys; print('here', file=sys.{stream}); removed =");
        let folder = Folder::new();
        folder.copy("tests/programs/faults", "work").edit("work/ring.py", "removed =", &print);
        folder.json("check list work/ring.py --cases 30", status)
    };
    let report = check("stdout", 3);
    assert_eq!(failed_groups(&report), "format");
    assert_eq!(report["failure"]["actual"], r#"remove() printed "here", but must print nothing"#);
    check("stderr", 0);
}
