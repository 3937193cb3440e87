//! Each platform must hand every file of `feedback.zip` to the right student.

use std::fs::File;
use std::io;

use crate::platforms::grade_quirks;
use crate::run::assert_has;
use crate::work::{Folder, attention, zip};

/// Returns the name and the text of each file in the zip.
fn feedback(class: &[&str]) -> Vec<(String, String)> {
    let folder = Folder::new();
    folder.write("class.zip", zip(class.iter().map(|name| (name, ""))));
    assert_eq!(grade_quirks(&folder, "class.zip --out marks").status, Some(0));
    let Ok(file) = File::open(folder.path("marks/feedback.zip")) else { return Vec::new() };
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let count = zip.len();
    let entry = |index| {
        let file = zip.by_index(index).unwrap();
        (file.name().unwrap().into_owned(), io::read_to_string(file).unwrap())
    };
    (0..count).map(entry).collect()
}

fn is_number(part: &&str) -> bool {
    !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())
}

/// Canvas takes the first two parts that are numbers as the user, and a file of that user's.
fn canvas_reads(name: &str) -> Option<[&str; 2]> {
    let is_ignored = name.starts_with("._") || name.rsplit('_').next()?.starts_with("link");
    let mut numbers = name.rsplit('/').next()?.split('_').filter(is_number);
    Some([numbers.next()?, numbers.next()?]).filter(|_| !is_ignored)
}

/// Moodle takes the first folder whose second part is an id, and whose next two name a plug-in.
fn moodle_reads(name: &str) -> Option<&str> {
    let is_hidden = name.rsplit('/').next()?.starts_with(['.', '~']);
    name.split('/').filter(|_| !is_hidden).find_map(|folder| {
        match folder.splitn(5, '_').collect::<Vec<_>>()[..] {
            [_, id, "assignsubmission", "file", ..] => Some(id).filter(is_number),
            _ => None,
        }
    })
}

#[test]
fn canvas_attaches_each_file_to_its_own_student() {
    let class = [
        "2pac_4_40_quirks",
        "gödel_LATE_1_10_lab_7_8.txt",
        "gödel_LATE_1_11_quirks",
        "o_neil_2_20_quirks",
        "typed_3_text.html",
    ];
    let files = feedback(&class);
    let found: Vec<_> = files.iter().map(|(name, _)| canvas_reads(name).unwrap()).collect();
    assert_eq!(found, [["4", "40"], ["1", "11"], ["2", "20"]]);
    for ((_, text), name) in files.iter().zip(["2pac", "gödel", "o_neil"]) {
        assert_has(text.lines().next().unwrap(), "This is the feedback");
        assert_has(text, &format!("\n{name}: 1 out of 1\n"));
    }
}

#[test]
fn moodle_attaches_each_file_to_its_own_student() {
    let class =
        ["Ada_King_7_assignsubmission_file_quirks", "Bo 2_8_assignsubmission_onlinetext/a.html"];
    let files = feedback(&class);
    let found: Vec<_> =
        files.iter().map(|(name, text)| (moodle_reads(name).unwrap(), &text[..2])).collect();
    assert_eq!(found, [("7", "Ad"), ("8", "Bo")]);
}

#[test]
fn other_platforms_get_no_zip() {
    assert_eq!(feedback(&["HW_al_attempt_2026-10-05-23-59-01_quirks"]), []);
}

#[test]
fn anonymous_work_is_graded_and_listed_but_matches_no_row() {
    let folder = Folder::new();
    folder.write(
        "class.zip",
        zip([("anon_12345_7_quirks", ""), ("LATE_anon_aB3xZ_8_quirks", "from-one")]),
    );
    folder.write("export.csv", "Student,ID,HW\nAda,12345,\n");
    let ran = grade_quirks(&folder, "class.zip --gradebook export.csv --column HW --out marks");
    assert!(
        ran.status == Some(1) && ran.stderr.contains("no submission matches"),
        "{}",
        ran.stderr
    );
    assert_eq!(
        attention(&folder, "marks"),
        [
            "anon_12345,12345,1,no,no_row",
            "anon_aB3xZ,aB3xZ,0,no,zero",
            "anon_aB3xZ,aB3xZ,0,no,late",
            "anon_aB3xZ,aB3xZ,0,no,no_row",
            "Ada,12345,,no,no_submission"
        ]
    );
}
