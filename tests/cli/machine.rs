//! On a machine that is short of something, right work gets full marks or no mark.

use serde_json::Value;

use crate::run::assert_has;
use crate::teacher::{RIGHT, Teacher, is_root};
use crate::work::{Folder, has};

/// Grades right work in every language under each of the shell's `limits`. The last must be enough.
fn assert_full_or_none(teacher: Teacher, limits: &[&str]) {
    let folder = Folder::new();
    for (tool, file, code) in RIGHT.into_iter().filter(|(tool, ..)| has(tool)) {
        folder.write(&format!("class/{tool}/{file}"), code);
    }
    let (class, mut graded) = (crate::work::names_in(folder.path("class")).len(), Vec::new());
    for limit in limits {
        // Shells have different letters for the number of processes.
        let script =
            format!("ulimit {limit} && exec circle grade josephus class/* --cases 6 --format json");
        let ran = teacher.run(&folder, &format!("exec bash -c '{script}'"));
        let marks = serde_json::from_str::<Value>(&ran.stdout).unwrap_or_default();
        let marks = marks["submissions"].as_array().cloned().unwrap_or_default();
        assert!(marks.iter().all(|mark| mark["score"] == 3), "{limit}: {}", ran.stdout);
        assert_eq!(ran.status, Some(i32::from(marks.len() < class)), "{limit}: {}", ran.stderr);
        graded.push(marks.len());
    }
    assert!(graded[0] < class && graded.last() == Some(&class), "{graded:?}");
}

#[test]
fn little_memory_is_never_a_mark() {
    assert_full_or_none(Teacher::USUAL, &["-d 60000", "-v 300000", "-v 2930000", "-v 100000000"]);
}

#[test]
fn few_file_handles_are_never_a_mark() {
    assert_full_or_none(Teacher::USUAL, &["-n 10", "-n 18", "-n 64"]);
}

#[test]
fn a_small_disk_is_never_a_mark() {
    assert_full_or_none(Teacher::USUAL, &["-f 4", "-f 12", "-f 8000"]);
}

/// The limit counts all of a user's processes, and does not hold for root.
#[test]
fn few_processes_are_never_a_mark() {
    if is_root() {
        let teacher = Teacher { gives_up_root: true, ..Teacher::USUAL };
        assert_full_or_none(teacher, &["-u 6", "-u 16", "-u 30", "-u 4000"]);
    }
}

#[test]
fn the_users_own_options_for_java_do_no_harm() {
    for flags in ["", "--no-sandbox"].into_iter().filter(|_| has("javac")) {
        let folder = Folder::new();
        folder.write("Game.java", RIGHT[2].2);
        let check = folder.circle(&format!("check Game.java --cases 3 {flags}"));
        assert_has(&check.env("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC").text(), "Passed 3 cases");
    }
}
