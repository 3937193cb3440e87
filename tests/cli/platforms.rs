//! `circle grade` on a class as each learning platform delivers it.

use std::fs;

use serde_json::{Value, json};

use crate::run::assert_has;
use crate::student::STUDENT;
use crate::work::{Folder, has, names_in, replaced, zip};

/// Each student has a first name, a last name and an id. Eve hands in nothing.
const CLASS: [(&str, &str, u32); 6] = [
    ("Ada", "Lovelace", 11),
    ("Bo", "Ek", 12),
    ("Cy", "Gödel", 13),
    ("Di", "Ray", 14),
    ("Eve", "Away", 15),
    ("Flo", "Park", 16),
];

/// Ada has a nested zip with a package, and Bo is late and has a fault. Cy has two attempts, of which
/// the first has that fault. Di hands in a `.rar`, and Flo's zip is damaged.
fn download(entry: impl Fn(usize, u32, &str) -> String) -> Vec<(String, Vec<u8>)> {
    let right = fs::read_to_string("fixtures/java/src/CircularList.java").unwrap();
    let faulty = replaced(&right, "if (before != null) {", "{");
    let inner = zip([
        (r"lab\src\hw\CircularList.java", format!("package hw; {right}")),
        ("__MACOSX/lab/._CircularList.java", "\0".into()),
    ]);
    let files = [
        (0, 2, "lab.zip", zip([("inner.zip", inner)])),
        (1, 2, "CircularList.java", faulty.clone().into()),
        (2, 2, "CircularList.java", right.into()),
        (2, 1, "CircularList.java", faulty.into()),
        (3, 2, "lab.rar", b"Rar!".into()),
        (5, 2, "lab.zip", b"PK\x03\x04 cut short".into()),
    ];
    files
        .into_iter()
        .map(|(student, attempt, file, bytes)| (entry(student, attempt, file), bytes))
        .collect()
}

/// Grades `entries`, and checks the filled gradebook. `row` writes a student's row with a given mark.
fn assert_marks(
    platform: &str,
    entries: Vec<(String, Vec<u8>)>,
    head: &str,
    row: impl Fn(usize, &str) -> String,
) -> Option<Value> {
    has("javac").then_some(())?;
    let folder = Folder::new();
    let gradebook = |marks: [&str; 6]| {
        [head.to_owned()]
            .into_iter()
            .chain((0..6).map(|student| row(student, marks[student])))
            .collect::<String>()
    };
    folder.write("class.zip", zip(entries)).write("export.csv", gradebook([""; 6]));
    let grade = "grade list class.zip --points add=2,empty=1 --cases 16 --gradebook export.csv --out marks --format json";
    let ran = folder
        .circle(grade)
        .args(if platform == "Moodle" { "--column grade" } else { "--column HW" })
        .run();
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    assert_eq!(folder.read("marks/gradebook.csv"), gradebook(["10", "6.67", "10", "", "", ""]));
    for part in [
        platform,
        "maximum of 10",
        "lab.rar is not a zip",
        "lab.zip is damaged",
        "there is no submission",
    ] {
        assert_has(&ran.stderr, part);
    }
    let marks = serde_json::from_str::<Value>(&ran.stdout).unwrap()["submissions"].take();
    assert_eq!(names_in(folder.path("marks/reports")).len(), 5);
    let cy = marks
        .as_array()
        .unwrap()
        .iter()
        .find_map(|mark| mark["name"].as_str().filter(|name| name.contains("del")));
    assert_eq!(
        names_in(folder.path(&format!("marks/sources/{}", cy.unwrap()))),
        ["CircularList.java", "earlier-attempts"][..if platform.starts_with('B') { 2 } else { 1 }]
    );
    Some(marks)
}

#[test]
fn canvas() {
    let entries = download(|student, attempt, file| {
        let ((first, last, id), late) = (CLASS[student], if student == 1 { "LATE_" } else { "" });
        let file = if (student, attempt) == (2, 2) { "CircularList-1.java" } else { file };
        format!("{}_{late}{id}_{attempt}{id}_{file}", format!("{last}{first}").to_lowercase())
    });
    let head = "\u{feff}Student,ID,SIS User ID,HW 4 (7001),Quiz (7002)\r\n    Points Possible,,,10.00,5\r\n";
    let row = |student: usize, mark: &str| {
        format!(
            "\"{}, {}\",{},007,{mark},4.50\r\n",
            CLASS[student].1, CLASS[student].0, CLASS[student].2
        )
    };
    if let Some(marks) = assert_marks("Canvas", entries, head, row) {
        assert_eq!(
            json!([marks[0]["name"], marks[0]["id"], marks[0]["late"], marks[1]["late"]]),
            json!(["ekbo", "12", true, false])
        );
    }
}

#[test]
fn moodle() {
    let mut entries = download(|student, _, file| {
        let (first, last, id) = CLASS[student];
        format!("{first} {last}_{id}_assignsubmission_file{}{file}", ["/", "_/", "_"][student % 3])
    });
    // Moodle has only the last attempt.
    entries.remove(3);
    let row = |student: usize, mark: &str| {
        format!(
            "Participant {};{} {};{mark};10\n",
            CLASS[student].2, CLASS[student].0, CLASS[student].1
        )
    };
    assert_marks("Moodle", entries, "Identifier;Full name;Grade;Maximum Grade\n", row);
}

#[test]
fn blackboard() {
    let user = |student: usize| format!("{}_{}", CLASS[student].0, CLASS[student].1).to_lowercase();
    let mut entries = download(|student, attempt, file| {
        format!("HW_1_{}_attempt_2026-10-0{attempt}-23-59-01_{file}", user(student))
    });
    entries.extend((0..6).map(|student| {
        (format!("HW_1_{}_attempt_2026-10-02-23-59-01.txt", user(student)), Vec::new())
    }));
    let head = "\"Last Name\",\"First Name\",\"Username\",\"HW 1 [Total Pts: 10 Score] |90210\"\n";
    let row = |student: usize, mark: &str| {
        format!(
            "\"{}\",\"{}\",\"{}\",\"{mark}\"\n",
            CLASS[student].1,
            CLASS[student].0,
            user(student)
        )
    };
    assert_marks("Blackboard", entries, head, row);
}

#[test]
fn brightspace() {
    let mut entries = download(|student, attempt, file| {
        let ((first, last, id), time) =
            (CLASS[student], if attempt == 1 { "1205 AM" } else { "905 AM" });
        format!("{id}-500 - {first} {last} - Oct 5, 2026 {time}/{file}")
    });
    entries.push(("index.html".into(), Vec::new()));
    let head = "OrgDefinedId,Last Name,First Name,HW1 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n";
    assert_marks("Brightspace", entries, head, |student, mark| {
        format!("#20{student},{},{},{mark},#\n", CLASS[student].1, CLASS[student].0)
    });
}

/// Grades with the student's program, which takes its faults from a file named `quirks`.
pub fn grade_quirks(folder: &Folder, args: &str) -> crate::run::Ran {
    folder
        .circle(&format!("grade list --groups add --cases 3 {args} --"))
        .arg(&*STUDENT)
        .arg("list")
        .run()
}

fn names(folder: &Folder, submissions: &str) -> Vec<String> {
    let marks: Value =
        serde_json::from_str(&grade_quirks(folder, &format!("{submissions} --format json")).stdout)
            .unwrap();
    marks["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|mark| format!("{}={}", mark["name"].as_str().unwrap(), mark["score"]))
        .collect()
}

#[test]
fn students_of_one_name_are_told_apart_by_their_id_or_their_path() {
    let folder = Folder::new();
    folder.write("lee_2_7_quirks", "from-one").write("lee_1_8_quirks", "");
    folder.write("class/ada/lab3/quirks", "").write("class/ben/lab3/quirks", "from-one");
    assert_eq!(names(&folder, "lee_2_7_quirks lee_1_8_quirks"), ["lee (1)=1", "lee (2)=0"]);
    assert_eq!(names(&folder, "class/ben/lab3 class/ada/lab3"), ["ben=0", "ada=1"]);
}

#[test]
fn a_download_with_one_other_entry_is_one_submission_and_that_is_said() {
    let folder = Folder::new();
    folder.write("all.zip", zip([("al_1_7_quirks", ""), ("bo_2_8_quirks", ""), ("notes.txt", "")]));
    assert_eq!(names(&folder, "all.zip"), ["all=1"]);
    assert_has(
        &grade_quirks(&folder, "all.zip").stderr,
        "as a Canvas download, because of notes.txt",
    );
}

#[test]
fn a_hostile_archive_costs_only_its_own_student() {
    let folder = Folder::new();
    let nested = (0..4).fold(Vec::new(), |inner, depth| {
        zip([(if depth == 0 { "quirks" } else { "a.zip" }, inner)])
    });
    let entries = [
        ("big_1_1_a.zip", zip([("zeros", vec![0; 101 << 20])])),
        ("deep_2_1_a.zip", nested),
        ("out_3_1_a.zip", zip([("../../../escaped", ""), ("quirks", "")])),
        ("plain_4_1_quirks", Vec::new()),
    ];
    folder.write("class.zip", zip(entries));
    let table = grade_quirks(&folder, "class.zip --out marks").stdout;
    for row in [
        "-  it is over the limit of 100 MiB",
        "-  it has zips more than 3 deep",
        "1  left out ../../../escaped",
        "plain         1      1\n",
    ] {
        assert_has(&table, row);
    }
    assert_eq!(names_in(folder.path("marks/sources")), ["big", "deep", "out", "plain"]);
    assert_eq!(names_in(folder.path("marks/sources/big")), ["a.zip"]);
    assert_has(&folder.read("marks/grades.csv"), "\nbig,,,1\n");
    assert_has(
        &folder.read("marks/gradebook.csv"),
        "\u{feff}name,id,late,score,max_score,problem\nbig,1,false,,1,it is over",
    );
}

#[test]
fn several_games_make_one_mark_and_a_part_that_does_not_compile_costs_only_its_groups() {
    if !has("javac") {
        return;
    }
    let folder = Folder::new();
    folder.copy("fixtures/java/src", "ada").edit(
        "ada/NoChoice.java",
        "int players;",
        "int players",
    );
    let marks = folder.json(
        "grade list,nochoice ada --points list.add=2,nochoice.ranks=1 --cases 9 --out marks",
        0,
    );
    let mark = &marks["submissions"][0];
    assert_eq!(
        json!([marks["game"], mark["score"], mark["problem"], mark["groups"][1]["name"]]),
        json!(["list,nochoice", 2, null, "nochoice.ranks"])
    );
    assert_has(mark["groups"][1]["problem"].as_str().unwrap(), "';' expected");
    assert_has(&folder.read("marks/reports/ada/feedback.txt"), "==== nochoice.ranks ====");

    let table = crate::run::circle("grade list,nochoice --cases 9").arg(folder.path("ada")).text();
    assert_has(&table, "submission  list  nochoice  score\n(out of)       7         8     15\n");
    assert_has(&table, "\nada            7         0      7  ");
}
