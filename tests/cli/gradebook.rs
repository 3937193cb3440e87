//! `circle grade --gradebook` never guesses whose mark is whose.

use crate::platforms::grade_quirks;
use crate::run::{Ran, assert_has};
use crate::work::{Folder, zip};

/// Every one of `entries` is right work.
fn fill(entries: &[&str], gradebook: impl AsRef<[u8]>, column: &str) -> (Folder, Ran) {
    let folder = Folder::new();
    folder
        .write("class.zip", zip(entries.iter().map(|name| (name, ""))))
        .write("export.csv", gradebook);
    let ran = grade_quirks(
        &folder,
        &format!("class.zip --gradebook export.csv --column {column} --out marks"),
    );
    (folder, ran)
}

#[test]
fn an_unsure_match_is_listed_and_left_empty() {
    let entry = |id, name| format!("{id}-5 - {name} - Oct 5, 2026 905 AM/quirks");
    let entries = [
        entry(1, "Al Lee"),
        entry(2, "Al Lee"),
        entry(3, "Bo Ek"),
        entry(4, "Cy Go\u{308}del"),
        entry(5, "Ray Di"),
    ];
    let rows = "Last Name,First Name,HW\nLee,Al,old\nEk,Bo,\nEk,Bo,\nRay,Di,\nGödel,Cy,";
    let (folder, ran) = fill(&entries.each_ref().map(String::as_str), rows, "hw");
    assert_eq!(folder.read("marks/gradebook.csv"), format!("{rows}1"));
    for part in [
        "Al Lee (2): another submission",
        "Bo Ek: several rows",
        "Ray Di: no row",
        "Di Ray: there is no submission",
        "Filled 1 of 5",
    ] {
        assert_has(&ran.stderr, part);
    }
}

#[test]
fn a_name_does_not_count_where_the_gradebook_has_the_ids() {
    let entries = ["leeal_1_7_quirks", "ekbo_2_8_quirks"];
    let (folder, _) = fill(&entries, "Student,ID,HW\n\"Lee, Al\",9,\n\"Other, Bo\",2,\n", "HW");
    assert_eq!(
        folder.read("marks/gradebook.csv"),
        "Student,ID,HW\n\"Lee, Al\",9,\n\"Other, Bo\",2,1\n"
    );
    let (folder, _) = fill(&entries, "Name,HW\nAl Lee,\n", "HW");
    assert_eq!(folder.read("marks/gradebook.csv"), "Name,HW\nAl Lee,1\n");
}

#[test]
fn a_gradebook_keeps_its_title_its_separator_and_its_decimal_comma() {
    let text = "sep=;\r\nAutumn\r\n\r\nIdentifier;Note;Grade;Maximum Grade\r\nParticipant 1;\"a\r\nb\";;2,50\r\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (folder, _) = fill(&["Al_1_assignsubmission_file/quirks"], utf16, "Grade");
    assert_eq!(
        folder.read("marks/gradebook.csv"),
        format!("\u{feff}{}", text.replace(";;", ";2,5;"))
    );
}

#[test]
fn a_bad_gradebook_or_heading_is_refused_before_any_grading() {
    for (gradebook, column, error) in [
        (
            &b"Name,HW 1,HW 10\nAl,,\n"[..],
            "HW",
            "several headings start with \"HW\": \"HW 1\", \"HW 10\"",
        ),
        (b"Name,HW\nAl,\n", "Quiz", "the headings are \"Name\", \"HW\""),
        (b"Name,HW\nAl,\n", "Name", "says who the students are"),
        (b"PK\x03\x04\x14\0\0\0", "HW", "is not text"),
        (b"Name,HW\nBo,\n", "HW", "no submission matches a row"),
        (b"Name,HW\n\"Al,\nBo,\n", "HW", ":2: a quote is never closed"),
        (b"Name,ID,HW\nLee, Al,1,5\n", "HW", ":2: this row has more cells"),
        (b"Student,ID,HW\nPoints Possible,,(read only)\nAl,1,\n", "HW", "is \"(read only)\""),
        (b"Student,ID,HW\nAl,1,\nBo,2,complete\n", "HW", "a scale of words such as \"complete\""),
        (b"Student;ID;HW\nPoints Possible;;1.000\nAl;1;\n", "HW", "read in only one way"),
        (b"Who,HW\nAl,\n", "HW", "no heading for the students"),
    ] {
        let (folder, ran) = fill(&["al_1_7_quirks"], gradebook, column);
        assert_has(&ran.stderr, error);
        assert!(ran.status == Some(1) && !folder.path("marks").exists());
    }
}

#[test]
fn the_row_of_maximums_is_found_in_any_order_of_columns() {
    let rows = "HW,ID,Student\n20,,Points Possible\n,1,Al Lee\n";
    let (folder, _) = fill(&["leeal_1_7_quirks"], rows, "HW");
    assert_eq!(folder.read("marks/gradebook.csv"), rows.replace(",1,", "20,1,"));
}

#[test]
fn a_maximum_may_have_a_mark_between_its_thousands() {
    for (maximum, other) in [("1,250.00", ""), ("1.250,00", ""), ("1 250", ""), ("1.250", "7,5")] {
        let rows = format!("Student;ID;Quiz;HW\nPoints Possible;;;{maximum}\nAl;1;{other};");
        let (folder, _) = fill(&["al_1_7_quirks"], &rows, "HW");
        assert_eq!(folder.read("marks/gradebook.csv"), rows + "1250");
    }
}

#[test]
fn what_a_spreadsheet_adds_is_no_student_and_no_other_id() {
    let rows = "```csv\nStudent, ID, HW\nZoe,1.0,MARK\nTotal,,0\n```\n";
    let (folder, ran) = fill(&["al_1_7_quirks"], rows.replace("MARK", ""), "HW");
    assert_eq!(folder.read("marks/gradebook.csv"), rows.replace("MARK", "1"));
    assert_has(&ran.stdout, "No row needs attention");
}

#[test]
fn a_heading_is_matched_by_whole_words() {
    for (heading, is_meant) in [
        ("Lab_1 (7001)", true),
        ("lab_1: Lists", true),
        ("Lab_10", false),
        ("Lab_1b", false),
        ("Lab_1.2", false),
    ] {
        let (_, ran) = fill(&["al_1_7_quirks"], format!("Name,{heading}\nAl,\n"), "Lab_1");
        assert_eq!(ran.stderr.contains("no heading starts with the words"), !is_meant, "{heading}");
        assert_eq!(ran.status, Some(i32::from(!is_meant)));
    }
}
