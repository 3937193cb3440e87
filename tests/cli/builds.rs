//! A build that fails is a mark only if the compiler found an error in the code.

#![cfg(unix)]

use crate::run::{Ran, assert_has};
use crate::work::{Folder, has, zip};

const RIGHT: &str =
    "int josephus(int n, int k) { return n == 1 ? 0 : (josephus(n - 1, k) + k) % n; }";

/// Grades one student, with a compiler that runs the shell's commands in `first` before its work.
fn grade(code: &str, first: &str) -> (Folder, Ran) {
    let folder = Folder::new();
    folder
        .write("class.zip", zip([("ada_7_1_game.cpp", code)]))
        .write("export.csv", "Student,ID,HW\nAda,7,\n")
        .write("compiler", format!("{first}\nexec c++ \"$@\"\n"));
    let ran = folder
        .circle("grade josephus class.zip --gradebook export.csv --column HW --out marks")
        .env("CXX", format!("sh {}", folder.path("compiler").display()))
        .run();
    (folder, ran)
}

fn mark(folder: &Folder) -> String {
    folder.read("marks/gradebook.csv").trim_end().rsplit(',').next().unwrap().to_owned()
}

#[test]
fn a_compiler_without_enough_memory_gives_no_mark_and_status_1() {
    let control = "even a tiny right C++ program fails on this machine";
    for (first, cause) in [
        ("echo 'virtual memory exhausted: Cannot allocate memory'; exit 1", control),
        ("echo 'g++: fatal error: Killed signal terminated program cc1plus'; exit 1", control),
        ("echo 'words that no compiler has used before'; exit 1", control),
        ("exit 137", control),
        ("kill -KILL $$", "the system stopped the build"),
    ] {
        let (folder, ran) = grade(RIGHT, first);
        assert_has(&ran.stderr, "ada was not graded: ");
        assert_has(&ran.stderr, cause);
        assert_eq!((ran.status, folder.path("marks").exists()), (Some(1), false), "{first}");
    }
}

#[test]
fn a_compiler_that_crashes_on_the_work_leaves_the_cell_empty() {
    if has("c++") {
        let (folder, ran) = grade(RIGHT, "[ -e game.cpp ] && kill -SEGV $$");
        assert_has(&ran.stderr, "did not finish");
        assert_eq!(mark(&folder), "");
    }
}

#[test]
fn a_build_that_lacked_memory_once_is_tried_again() {
    if has("c++") {
        let first =
            "for try in 1 2 3; do mkdir $try && echo 'virtual memory exhausted' && exit 1; done";
        let (folder, ran) = grade(RIGHT, first);
        assert_eq!((ran.status, &*mark(&folder)), (Some(0), "3"));
    }
}

#[test]
fn words_about_memory_in_the_code_do_not_hide_an_error() {
    if has("c++") {
        let (folder, ran) = grade(&format!("{RIGHT}\n#error Cannot allocate memory"), "");
        assert_has(&folder.read("marks/reports/ada/feedback.txt"), "Cannot allocate memory");
        assert_eq!((ran.status, &*mark(&folder)), (Some(0), "0"));
    }
}

#[test]
fn a_build_line_that_works_for_nobody_gives_no_mark() {
    for (second, marks) in [("broken", ["", ""]), ("fine", ["0", "1"])] {
        let folder = Folder::new();
        folder.write("Ada/broken", "").write(&format!("Ben/{second}"), "");
        folder.write("export.csv", "Name,HW\nAda,\nBen,\n");
        let grade =
            "grade list Ada Ben --groups add --gradebook export.csv --column HW --out marks";
        let grade = folder.circle(grade).arg("--build").arg("cat fine").arg("--");
        grade.arg(crate::run::CIRCLE).arg("list").text();
        assert_eq!(
            folder.read("marks/gradebook.csv"),
            format!("Name,HW\nAda,{}\nBen,{}\n", marks[0], marks[1])
        );
    }
}
