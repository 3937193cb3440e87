//! A second run of `circle grade`, on `sources/NAME` in the folder of the first.

use crate::platforms::grade_quirks;
use crate::run::{Ran, assert_has};
use crate::student::STUDENT;
use crate::work::{Folder, PYTHON, attention, has, zip};

fn run(folder: &Folder, args: &str) -> Ran {
    let ran = folder.circle(&format!("grade {args} --")).arg(&*STUDENT).arg("list").run();
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    ran
}

#[test]
fn the_first_runs_flags_count_unless_any_is_given() {
    let folder = Folder::new();
    folder.write("class.zip", zip([("al_1_7_quirks", "shouts"), ("bo_2_8_quirks", "")]));
    folder.write("export.csv", "Student,ID,HW\nPoints Possible,,10\nAl,1,\nBo,2,\nCy,3,\n");
    let fill = "--gradebook export.csv --column HW";
    run(&folder, &format!("list class.zip --points mixed=9,format=1 --cases 4 {fill} --out marks"));
    for (from, out) in [("marks", "second"), ("second", "third")] {
        let ran = run(&folder, &format!("list {from}/sources/al {fill} --out {out}"));
        assert_has(
            &ran.stderr,
            "flags of the first run: --points \"mixed=9,format=1\" --cases 4\n",
        );
        assert_has(&folder.read(&format!("{out}/gradebook.csv")), "Al,1,9\nBo,2,\n");
        assert_eq!(attention(&folder, out), [""; 0]);
    }
    let ran = run(&folder, "list marks/sources/al --cases 5");
    assert_has(&ran.stderr, "Only the flags of this run count");
    assert_has(&ran.stdout, "add  next  remove");

    run(&folder, "list marks/sources/bo --points add=2 --cases 1 --out other");
    let mixed = folder.circle("grade list marks/sources/al other/sources/bo").error(2);
    assert_has(&mixed, "different flags");
}

#[test]
fn a_folder_that_version_0_3_wrote_is_graded_again_with_its_points() {
    if !has(PYTHON) {
        return;
    }
    let (folder, old) = (Folder::new(), "fixtures/marks-0.3");
    let grade = format!(
        "grade josephus {old}/sources/ekbo --gradebook {old}/gradebook.csv --column HW --out"
    );
    let ran = crate::run::circle(&grade).arg(folder.path("again")).run();
    assert_has(&ran.stderr, "--points \"small=7,edges=3,wrap=-1\".");
    let first = std::fs::read_to_string(format!("{old}/gradebook.csv")).unwrap();
    assert_eq!(folder.read("again/gradebook.csv"), first);
    assert_eq!(attention(&folder, "again"), ["ekbo,4102,9,yes,late"]);
    assert!(folder.path("again/feedback.zip").exists());
}

#[test]
fn moodles_worksheet_says_who_is_late_and_needs_a_box_for_a_second_import() {
    let folder = Folder::new();
    let names = [". Sukarno_1", "Bo Ek_2"];
    folder.write(
        "class.zip",
        zip(names.map(|it| (format!("{it}_assignsubmission_file/quirks"), ""))),
    );
    folder.write(
        "sheet.csv",
        "Identifier,Full name,Status,Grade\nParticipant 1,. Sukarno,Submitted for grading - 2 days 3 hours late,\nParticipant 2,Bo Ek,Submitted for grading,\n",
    );
    let first = grade_quirks(&folder, "class.zip --gradebook sheet.csv --column Grade --out marks");
    assert_eq!(attention(&folder, "marks"), ["Sukarno,1,1,yes,late"]);
    let second =
        run(&folder, "list marks/sources/Sukarno --gradebook sheet.csv --column Grade --out again");
    assert_eq!(
        [first, second].map(|ran| ran.stderr.contains("tick \"Allow updating")),
        [false, true]
    );
}
