//! `CircularList.java` and `NoChoice.java`, from their source.

use std::path::{self, MAIN_SEPARATOR, Path};

use serde_json::json;

use crate::run::{CIRCLE, assert_has, circle};
use crate::work::{Folder, failed_groups, has, names_in, zip};

const LIST: &str = "work/CircularList.java";

fn right_work() -> Folder {
    let folder = Folder::new();
    folder.copy("fixtures/java/src", "work");
    folder
}

#[test]
fn each_right_style_passes_both_games_in_the_layout_of_its_ide() {
    for work in ["fixtures/java", "tests/programs/java/eclipse", "tests/programs/java/intellij"]
        .iter()
        .filter(|_| has("javac"))
    {
        let report = circle("check --cases 24").arg(work).json();
        let [list, nochoice] = [0, 1].map(|place| &report["results"][place]);
        assert_eq!(
            json!([list["game"], list["source"]]),
            json!(["list", {"language": "java", "call": "CircularList"}])
        );
        assert_eq!(
            json!([nochoice["game"], nochoice["source"]["call"], nochoice["cases_run"]]),
            json!(["nochoice", null, 24])
        );
        assert_eq!(list["groups"][6], json!({"name": "collections", "passed": true}));
        assert!(list["slowest_seconds"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn an_array_costs_only_collections_and_is_named_with_its_line() {
    if has("javac") {
        let folder = right_work();
        folder.edit(
            LIST,
            "private Node before;",
            "private Node before; Object all = new Object[9];",
        );
        let report = folder.json("check list work --cases 5", 3);
        assert_eq!(failed_groups(&report), "collections");
        assert_eq!(report["failure"]["kind"], "forbidden");
        assert_eq!(
            report["failure"]["location"],
            json!({"file": "CircularList.java", "line": 8, "method": null})
        );
        assert_has(report["failure"]["reason"].as_str().unwrap(), "creates an array");
    }
}

#[test]
fn a_crash_shows_the_calls_and_the_users_own_line_and_its_last_line_runs_it_again() {
    if !has("javac") {
        return;
    }
    let folder = right_work();
    folder.edit(LIST, "if (before != null) {", "{");
    let report = folder.circle("check list work --cases 30").stdout(3);
    assert_has(&report, "  remove       passed\n  empty        failed: the program crashed");
    assert_has(
        &report,
        "It stopped in next() in CircularList.java, line 28:\n  before = before.next;\n",
    );
    assert_has(&report, "\n  list.next();                crashes\n");
    assert_has(&report, "NullPointerException");
    assert!(!report.contains("Driver") && !report.contains("circle-"), "{report}");
    assert!(report.ends_with("echo next end | circle check list --input - work\n"), "{report}");
    assert_has(&folder.circle("check list --input - work").stdin("next end").stdout(3), "line 28");
    assert_eq!(names_in(folder.path("work")), ["Card.java", "CircularList.java", "NoChoice.java"]);
}

#[test]
fn where_the_program_lies_the_last_line_names_its_folder() {
    if has("javac") {
        let (here, slip) = (Path::new(CIRCLE).parent().unwrap(), path::absolute("fixtures/slip"));
        let report = circle("check").arg(slip.unwrap()).folder(here).stdout(3);
        assert_has(&report, &format!("end | .{MAIN_SEPARATOR}circle check list --input - "));
    }
}

#[test]
fn each_part_is_built_alone_and_a_missing_method_costs_only_its_groups() {
    if !has("javac") {
        return;
    }
    let folder = right_work();
    folder.edit(LIST, "public T remove()", "public T delete()");
    let report = folder.json("check work --cases 20", 3);
    assert_eq!(failed_groups(&report["results"][0]), "remove empty mixed");
    assert_has(
        report["results"][0]["groups"][2]["problem"].as_str().unwrap(),
        "has no method remove()",
    );
    assert_has(
        report["results"][1]["problem"].as_str().unwrap(),
        "NoChoice.java:42: error: cannot find symbol",
    );
}

#[test]
fn a_zip_in_an_old_encoding_gets_the_provided_files_that_it_lacks() {
    if !has("javac") {
        return;
    }
    let folder = right_work();
    let list = [b"// G\xf6del\r\n", folder.read(LIST).as_bytes()].concat();
    folder.write(
        "mine.zip",
        zip([
            (r"lab\CircularList.java", list),
            ("lab/NoChoice.java", folder.read("work/NoChoice.java").into()),
        ]),
    );
    // The provided list is a stub, and must not replace the student's.
    folder.write(LIST, "public class CircularList<T> {}");
    folder.circle("check nochoice mine.zip --cases 6 --provide work").env("LANG", "C").text();
    assert_has(&folder.circle("check nochoice mine.zip").stdout(3), "cannot find symbol");
}

#[test]
fn static_state_in_the_list_is_no_fault_between_cases() {
    if has("javac") {
        let folder = right_work();
        folder.edit(LIST, "public void add(T value) {", "static int added; public void add(T value) { if (value.hashCode() != added++) throw new Error();");
        folder
            .circle("check list work --cases 20 --groups add,next,remove,empty,format,collections")
            .text();
    }
}

#[test]
fn a_missing_compiler_is_an_error_that_says_what_to_install() {
    let home = Folder::new();
    let check = || {
        circle("check list fixtures/java")
            .env("PATH", "")
            .env("HOME", home.path(""))
            .env("USERPROFILE", home.path(""))
    };
    let error = check().error(1);
    assert_has(&error, "javac is not on the PATH; install a JDK");
    #[cfg(target_os = "linux")]
    if let Ok(javac) = which::which("javac").map(|javac| javac.canonicalize().unwrap()) {
        // IntelliJ keeps its JDKs here.
        home.write(".jdks/.note", "");
        std::os::unix::fs::symlink(javac.ancestors().nth(2).unwrap(), home.path(".jdks/17"))
            .unwrap();
        assert_has(&check().text(), "Passed 100 cases.");
    }
}

#[test]
fn a_folder_past_the_limits_is_refused() {
    let folder = right_work();
    std::fs::File::create(folder.path("work/data")).unwrap().set_len(101 << 20).unwrap();
    assert_has(&folder.circle("check work").error(1), "over the limit of 100 MiB");
}
