//! What `circle grade` enters, and what it lists for the teacher's attention.

use serde_json::json;

use crate::platforms::grade_quirks;
use crate::run::assert_has;
use crate::student::STUDENT;
use crate::work::{Folder, attention, has, names_in, zip};

const CANVAS: &str = "Student,ID,HW\nPoints Possible,,10\n";
const FILL: &str = "--gradebook export.csv --column HW --out marks";

/// Lists the last cell of each student's row in a filled gradebook from Canvas.
fn cells(folder: &Folder, out: &str) -> String {
    let file = folder.read(&format!("{out}/gradebook.csv"));
    file.lines().skip(2).map(|row| row.rsplit(',').next().unwrap()).collect::<Vec<_>>().join("|")
}

#[test]
fn extra_credit_is_added_on_top_unless_it_is_all_there_is() {
    if !has("c++") {
        return;
    }
    let folder = Folder::new();
    folder.copy("fixtures/cpp", "Ada").copy("fixtures/cpp", "Bo").without_slow_headers();
    folder.edit("Bo/ArrayGame.cpp", "~ArrayGame() { delete[] isOut; }", "~ArrayGame() {}");
    folder.write("export.csv", format!("{CANVAS}Ada,1,\nBo,2,\n"));
    let grade = "grade survivor Ada Bo --cases 4 --points array=5,array-memory=1";
    assert_has(&folder.circle(grade).args(FILL).text(), "(out of)        5            +1      5\n");
    assert_eq!(cells(&folder, "marks"), "12|10");
    assert_has(&folder.read("marks/reports/Ada/feedback.txt"), "6 out of 5, which is 12 out of 10");
    assert_eq!(folder.json("grade survivor Ada --points array-memory=2", 0)["max_score"], 2);

    // Moodle would skip a mark above the maximum.
    folder.copy("fixtures/cpp", "class/Ada_1_assignsubmission_file").without_slow_headers();
    folder.write("sheet.csv", "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Ada,,10\n");
    folder
        .circle(&grade.replace("Ada Bo", "class --gradebook sheet.csv --column Grade --out moodle"))
        .text();
    assert_has(&folder.read("moodle/gradebook.csv"), "Ada,10,10");
    assert_eq!(attention(&folder, "moodle"), ["Ada,1,12,yes,over_maximum"]);
}

#[test]
fn a_penalty_is_taken_off_only_if_its_group_runs_and_fails() {
    let folder = Folder::new();
    folder.write("ada/quirks", "").write("bo/quirks", "shouts").write("cy/quirks", "from-one");
    let grade =
        folder.circle("grade list ada bo cy gone --points mixed=2,format=-0.5 --format json --");
    let marks: serde_json::Value =
        serde_json::from_str(&grade.arg(&*STUDENT).arg("list").text()).unwrap();
    let scores: Vec<_> = (0..4).map(|place| &marks["submissions"][place]["score"]).collect();
    assert_eq!(json!([marks["max_score"], scores]), json!([2, [2, 1.5, 0, 0]]));
}

#[test]
fn a_forbidden_type_costs_its_penalty_and_a_game_that_is_left_out_earns_nothing() {
    if !has("javac") {
        return;
    }
    let folder = Folder::new();
    for name in ["Ada", "Bo", "Cy", "Di"] {
        folder.copy("fixtures/java/src", name);
    }
    folder.edit(
        "Ada/CircularList.java",
        "private Node before;",
        "Node before; int[] all = new int[9];",
    );
    folder.edit(
        "Bo/CircularList.java",
        "Node node = new Node();",
        "Node node = new Node(); if (before != null) return;",
    );
    for file in ["Cy/NoChoice.java", "Cy/Card.java"] {
        std::fs::remove_file(folder.path(file)).unwrap();
    }
    std::fs::rename(folder.path("Di/NoChoice.java"), folder.path("Di/NoChoice.java.txt")).unwrap();
    folder.write("export.csv", format!("{CANVAS}Ada,1,\nBo,2,\nCy,3,\nDi,4,\n"));
    let points = "--points list.add=5,list.empty=1,list.collections=-7,nochoice.ranks=4 --cases 6";
    folder.circle(&format!("grade list,nochoice Ada Bo Cy Di {points} {FILL}")).text();
    assert!(
        folder
            .read("marks/grades.csv")
            .lines()
            .any(|row| row.starts_with("Bo,0,") && !row.contains("-7"))
    );
    assert_eq!(cells(&folder, "marks"), "3|1|6|");
    assert_eq!(
        attention(&folder, "marks"),
        ["Ada,,3,yes,forbidden", "Bo,,1,yes,zero", "Cy,,6,yes,zero", "Di,,,no,not_tested"]
    );
    for file in ["feedback.txt", "results.json"] {
        let text = folder.read(&format!("marks/reports/Di/{file}"));
        assert!(
            !text.contains("out of") && !text.contains("5 of 5") && !text.contains("score"),
            "{text}"
        );
    }
}

#[test]
fn a_filled_cell_is_kept_and_only_a_number_can_be_overwritten() {
    for (flag, filled, entered) in
        [("", "EX|7.5|10|10|10", "no"), ("--overwrite", "EX|10|10|10|10", "yes")]
    {
        let folder = Folder::new();
        folder.write("class.zip", zip((1..=5).map(|id| (format!("s{id}_{id}_9_quirks"), ""))));
        folder.write(
            "export.csv",
            format!("{CANVAS}A,1,EX\nB,2,7.5\nC,3,10.00\nD,4,\nE,5,Needs Grading\n"),
        );
        let ran = grade_quirks(&folder, &format!("class.zip {FILL} {flag}"));
        assert_eq!(cells(&folder, "marks"), filled);
        assert_eq!(
            attention(&folder, "marks"),
            ["s1,1,10,no,already_marked".to_owned(), format!("s2,2,10,{entered},already_marked")]
        );
        assert!(
            ran.stdout.ends_with("attention.csv.\n")
                && ran.stdout.contains("2 rows need attention")
        );
        assert!(!folder.read("marks/reports/s1/feedback.txt").contains("out of"));
    }
}

#[test]
fn a_mended_student_is_graded_again_in_the_same_row() {
    let folder = Folder::new();
    let class = [
        ("lee_1_9_quirks", "from-one"),
        ("lee_LATE_2_9_quirks", "from-one"),
        ("ek_3_9_quirks", ""),
    ];
    folder.write("class.zip", zip(class));
    folder.write("export.csv", format!("{CANVAS}Al Lee,1,\nAl Lee,2,\nBo Ek,3,\n"));
    grade_quirks(&folder, &format!("class.zip {FILL}"));
    assert_eq!(cells(&folder, "marks"), "0|0|10");
    folder.write("marks/sources/lee (2)/quirks", "");
    let again = "grade list --groups add --gradebook marks/gradebook.csv --column HW --overwrite --out again";
    folder.circle(again).arg("marks/sources/lee (2)").arg("--").arg(&*STUDENT).arg("list").text();
    assert_eq!(cells(&folder, "again"), "0|10|10");
    assert_eq!(
        attention(&folder, "again"),
        ["lee (2),2,10,yes,late", "lee (2),2,10,yes,already_marked"]
    );
    assert!(folder.path("again/feedback.zip").exists());
}

#[test]
fn a_last_attempt_that_lacks_an_earlier_file_gets_no_mark() {
    let entry =
        |user, minute, file| (format!("HW_{user}_attempt_2026-10-05-23-{minute}-01_{file}"), "");
    let folder = Folder::new();
    let class = [
        ("al", 50, "Ring.java"),
        ("al", 50, "Card.java"),
        ("al", 55, "Card.java"),
        ("bo", 50, "Card.java"),
        ("bo", 55, "card.java"),
    ];
    folder.write("class.zip", zip(class.map(|(user, minute, file)| entry(user, minute, file))));
    folder.write("export.csv", "Username,HW\nal,\nbo,\n");
    grade_quirks(&folder, &format!("class.zip {FILL}"));
    assert_eq!(folder.read("marks/gradebook.csv"), "Username,HW\nal,\nbo,1\n");
    assert_eq!(
        attention(&folder, "marks"),
        ["al,al,,no,earlier_attempt", "bo,bo,1,yes,earlier_attempt"]
    );
    assert_eq!(
        names_in(folder.path("marks/sources/al/earlier-attempts/1")),
        ["Card.java", "Ring.java"]
    );
}

#[test]
fn work_that_the_limit_cuts_short_gets_no_mark_but_keeps_its_points_for_gradescope() {
    let folder = Folder::new();
    folder.write("Ada/quirks", "hangs").write("export.csv", format!("{CANVAS}Ada,1,\n"));
    grade_quirks(&folder, &format!("Ada --limit 300ms --timeout 1h {FILL}"));
    assert_eq!(
        (cells(&folder, "marks"), attention(&folder, "marks")),
        ("".into(), vec!["Ada,,,no,time_limit".into()])
    );
    assert_has(&folder.read("marks/reports/Ada/results.json"), "\"score\":0");
}

#[test]
fn the_starters_compile_and_earn_nothing() {
    for (tool, games, starter) in [("javac", "list,nochoice", "java"), ("c++", "survivor", "cpp")] {
        if has(tool) {
            let folder = Folder::new();
            folder.copy(&format!("fixtures/starter/{starter}"), "ada");
            let marks = folder.json(&format!("grade {games} ada --groups all"), 0);
            let mark = &marks["submissions"][0];
            assert_eq!(json!([mark["score"], mark["attention"]]), json!([0, ["zero"]]), "{marks}");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_starters_drivers_behave_as_circle_does_on_right_classes() {
    let folder = Folder::new();
    let shell = |script: &str| crate::run::shell(script).folder(&folder.path("")).text();
    if has("javac") {
        folder.copy("fixtures/starter/java", ".").copy("fixtures/java/src", ".");
        shell(
            "javac TestCircularList.java && circle check list --cases 5 -- java TestCircularList",
        );
    }
    if has("c++") && has("make") {
        folder.copy("fixtures/starter/cpp", ".");
        assert_has(&shell("make -s menu test && ! ./test"), "Mistakes: 12");
        assert_eq!(folder.read("Game.h"), include_str!("../../fixtures/cpp/Game.h"));
        // One of these classes prints the survivor itself, and the other leaves that to the menu.
        folder.copy("fixtures/cpp", ".");
        shell("make -s -B menu check && circle check survivor --groups all -- ./menu");
    }
}
