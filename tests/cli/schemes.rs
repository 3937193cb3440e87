//! Points for a whole game or class, and reports on an assignment that is half done.

use serde_json::json;

use crate::run::{assert_has, circle};
use crate::student::STUDENT;
use crate::work::{Folder, attention, has};

/// The array game is right, and the linked one is as the teacher handed it out.
fn first_week() -> Folder {
    let folder = Folder::new();
    folder.copy("fixtures/starter/cpp", "ada").copy("fixtures/cpp", "bo").without_slow_headers();
    for file in ["ArrayGame.h", "ArrayGame.cpp"] {
        folder.write(&format!("ada/{file}"), folder.read(&format!("bo/{file}")));
    }
    folder
}

#[test]
fn each_class_is_judged_alone() {
    if !has("c++") {
        return;
    }
    let folder = first_week();
    folder.edit("bo/LinkedGame.h", "{ return left; }", "{ return left + 1; }");
    let points = "ArrayGame=5,LinkedGame=5,array-memory=1,linked-memory=1";
    assert_has(
        &folder
            .circle(&format!("grade survivor ada bo --points {points} --cases 12 --out marks"))
            .text(),
        "submission  ArrayGame  array-memory  LinkedGame  linked-memory  score\n\
         (out of)            5            +1           5             +1     10\n\
         ada                 5             1           0              0      6  the class LinkedGame is not written yet\n\
         bo                  5             1        3.75              1  10.75\n",
    );
    assert_has(
        &folder.read("marks/grades.csv"),
        "submission,ArrayGame.array,ArrayGame.rounds,ArrayGame.verbose,ArrayGame.format,array-memory,",
    );
    assert_eq!(attention(&folder, "marks"), [""; 0]);
}

#[test]
fn a_games_worth_is_shared_exactly_among_the_groups_without_points_of_their_own() {
    let folder = Folder::new();
    folder.write("ada/quirks", "");
    let grade = |points: &str| {
        folder.circle(&format!("grade list ada --cases 5 --format json --points {points} --"))
    };
    for (points, all, of_add) in [("list=40", 40, 6.666666), ("list=10,add=0.5,next=0.5", 11, 0.5)]
    {
        let marks: serde_json::Value =
            serde_json::from_str(&grade(points).arg(&*STUDENT).arg("list").text()).unwrap();
        let mark = &marks["submissions"][0];
        assert_eq!(
            json!([marks["max_score"], mark["score"], mark["groups"][0]["points"]]),
            json!([all, all, of_add])
        );
    }
    for (points, error) in [
        ("list=1,list=2", "twice"),
        ("ArrayGame=5", "not a class that is tested"),
        ("nochoice=5", "no group"),
    ] {
        assert_has(&grade(points).arg("none").error(2), error);
    }
}

#[test]
fn check_says_which_stage_is_done() {
    if has("c++") {
        let report = first_week().circle("check ada --cases 12").stdout(3);
        assert_has(
            &report,
            "ArrayGame passes all its groups. To test only that, add: --impl array\n",
        );
        assert_has(&report, "linked   not run: the class LinkedGame is not written yet\n");
    }
    if has("javac") {
        let report = circle("check fixtures/starter/java").stdout(3);
        assert_eq!(report.matches("is not written yet").count(), 2, "{report}");
        assert!(!report.contains("Failed") && !report.contains("Hint"), "{report}");

        let folder = Folder::new();
        folder.copy("fixtures/java/src", ".").edit(
            "NoChoice.java",
            "players = in.nextInt();",
            "in.nextInt(); players = 2;",
        );
        let report = folder.circle("check nochoice . --cases 12").stdout(3);
        assert_has(
            &report,
            "The game is right for two players. To test only that, add: --players 2\n",
        );
    }
}
