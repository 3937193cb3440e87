//! `circle grade`. A submission is a folder with the `quirks` that the student's program then has.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::{Circle, HAS_SANDBOX, assert_has, circle};
use crate::student::STUDENT;
use crate::work::{failed_groups, names_in};

struct Class {
    folder: TempDir,
    names: Vec<String>,
}

impl Class {
    fn new<'a>(submissions: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut class = Self { folder: tempfile::tempdir().unwrap(), names: Vec::new() };
        fs::create_dir(class.path("temporary")).unwrap();
        for (name, quirks) in submissions {
            fs::create_dir(class.path(name)).unwrap();
            fs::write(class.path(name).join("quirks"), quirks).unwrap();
            class.names.push(name.to_owned());
        }
        class
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn grade(&self, game: &str, flags: &[&str]) -> Circle {
        let command = circle(&format!("grade {game}")).folder(self.folder.path());
        let command = self.names.iter().fold(command, |command, name| command.arg(self.path(name)));
        let command = flags.iter().fold(command, Circle::arg).env("TMPDIR", self.path("temporary"));
        command.arg("--").arg(&*STUDENT).arg(game)
    }

    fn marks(&self, game: &str, flags: &str) -> Value {
        let flags: Vec<_> = flags.split_whitespace().chain(["--format", "json"]).collect();
        serde_json::from_str(&self.grade(game, &flags).text()).unwrap()
    }
}

fn column(items: &Value, field: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

fn is_empty(folder: &Path) -> bool {
    folder.read_dir().unwrap().next().is_none()
}

#[test]
fn a_fault_costs_just_its_groups() {
    for (game, fault, groups) in [
        ("list", "reuse", "remove empty mixed"),
        ("nochoice", "two-players", "players mixed"),
        ("survivor", "c-restarts", "rounds clone"),
    ] {
        let marks = Class::new([("ada", fault)]).marks(game, "--groups all");
        assert_eq!(failed_groups(&marks["submissions"][0]), groups);
    }
}

#[test]
fn the_table_has_exact_points_in_the_order_given_on_any_number_of_jobs() {
    let class = Class::new([("zoë", "ace-high pythonic"), ("ada", ""), ("王", "ace-high")]);
    for jobs in ["1", "3"] {
        let flags = ["--points", "format=0.2,rounds=0.1,ranks=2", "--cases", "8", "--jobs", jobs];
        assert_eq!(
            class.grade("nochoice", &flags).text(),
            "submission  rounds  ranks  format  score\n\
             (out of)       0.1      2     0.2    2.3\n\
             zoë            0.1      0       0    0.1\n\
             ada            0.1      2     0.2    2.3\n\
             王             0.1      0     0.2    0.3\n\n\
             Of 3 submissions, 1 passed every group.\n\
             The groups failed most: ranks (2), format (1).\n\
             No row needs attention.\n"
        );
    }
}

#[test]
fn the_format_is_not_earned_by_printing_nothing() {
    for game in ["list", "nochoice", "survivor"] {
        let marks = Class::new([("ada", "deaf")]).marks(game, "--cases 30");
        assert_eq!(marks["submissions"][0]["score"], 0, "{game}");
    }
}

#[test]
fn the_json_has_exactly_these_fields() {
    assert_eq!(
        Class::new([("ben", "")]).grade("list", &["--points", "add=4", "--format", "json"]).text(),
        r#"{"command":"grade","game":"list","max_score":4,"submissions":[{"name":"ben","score":4,"problem":null,"groups":[{"name":"add","points":4,"passed":true,"failure":null,"problem":null}],"id":null,"late":false,"attention":[]}],"sandbox":"#.to_owned() + &format!("{HAS_SANDBOX}}}\n")
    );
}

#[test]
fn each_josephus_program_may_read_in_its_own_way_and_flags_give_all_the_same_task() {
    let class = Class::new([
        ("a", "line-each"),
        ("b", "tests-first junk-status"),
        ("c", "from-zero"),
        ("d", "needs-k-2"),
        ("e", "deaf"),
    ]);
    let marks = class.marks("josephus", "--cases 18");
    assert_eq!(column(&marks["submissions"], "score"), json!([3, 3, 3, 2, 0]));
    let marks = class.marks("josephus", "--expect survivor --first-number 1 --cases 18");
    assert_eq!(column(&marks["submissions"], "score"), json!([3, 3, 0, 2, 0]));
}

#[test]
fn no_submission_stops_the_others_or_is_changed() {
    let mut class =
        Class::new([("hangs", "hangs"), ("floods", "flood"), ("huge", ""), ("litters", "litters")]);
    fs::File::create(class.path("huge/data")).unwrap().set_len((100 << 20) + 1).unwrap();
    fs::write(class.path("notes.txt"), "").unwrap();
    class.names.extend(["notes.txt".into(), "missing".into()]);
    let marks = &class.marks("list", "--groups add,next --cases 2 --timeout 1s")["submissions"];
    assert_eq!(column(marks, "score"), json!([0, 0, 0, 2, 0, 0]));
    let (huge, no_folder) =
        ("it is over the limit of 100 MiB or 10000 files and folders", "it is not a folder");
    assert_eq!(column(marks, "problem"), json!([null, null, huge, null, no_folder, no_folder]));
    assert_eq!(marks[0]["groups"][1]["failure"]["kind"], "timeout");
    assert!(!class.path("litters/litter").exists() && is_empty(&class.path("temporary")));
}

#[cfg(unix)]
#[test]
fn only_links_inside_a_submission_are_followed() {
    let class = Class::new([("ada", "from-one"), ("ben", ""), ("cy", "")]);
    let link = |target, name| std::os::unix::fs::symlink(target, class.path(name)).unwrap();
    fs::remove_file(class.path("ben/quirks")).unwrap();
    fs::remove_file(class.path("cy/quirks")).unwrap();
    fs::write(class.path("cy/real"), "from-one").unwrap();
    for (target, name) in [
        ("../ada/quirks", "ben/quirks"),
        ("/", "ben/root"),
        ("real", "cy/quirks"),
        (".", "cy/loop"),
        ("self", "cy/self"),
    ] {
        link(target, name);
    }
    let table = class.grade("list", &["--groups", "add"]).text();
    assert_has(
        &table,
        "ben           1      1  left out quirks and more: not a file or folder inside",
    );
    assert_has(&table, "cy            0      0  left out loop and more");
}

#[test]
fn a_failed_build_scores_nothing_and_its_student_sees_the_message() {
    let class = Class::new([("ada", "")]);
    let build = "echo no such type>&2&& echo giving up&& exit 4";
    let table = class.grade("list", &["--build", build, "--out", "marks"]).text();
    assert_has(&table, "-  the build failed (exit ");
    let feedback = class.read("marks/reports/ada/feedback.txt");
    assert_has(&feedback, "It printed:\n  no such type\n  giving up");
    assert_has(&class.read("marks/reports/ada/junit.xml"), r#"errors="6""#);
    assert_has(&class.grade("list", &["--out", "marks"]).error(1), "marks is not empty");
}

/// Windows allows few of these names.
#[cfg(unix)]
#[test]
fn names_and_output_stay_text_in_every_file() {
    let names = ["=1+1", "<b>&\"it's\"", "$(touch x);@a", "bell\x07\x1b[31m\n"];
    let class = Class::new(names.map(|name| (name, "crash-at-3")));
    let table = class
        .grade("list", &["--points", "add=1,empty=1.5", "--build", "true", "--out", "out"])
        .text();
    assert!(!table.contains(['\x07', '\x1b']) && !class.path("x").exists());

    let mut grades = csv::Reader::from_path(class.path("out/grades.csv")).unwrap();
    assert_eq!(grades.headers().unwrap(), vec!["submission", "add", "empty", "score", "max_score"]);
    let cells = ["'=1+1", names[1], "$(touch x);'@a", r"bell\u{7}\u{1b}[31m\n"];
    let rows: Vec<_> = grades.records().map(Result::unwrap).collect();
    assert_eq!(rows, cells.map(|name| vec![name, "0", "1.5", "1.5", "2.5"]));

    let crowd = r"three is \u{1b}[31ma crowd";
    for name in names {
        let read = |file| {
            class.read(&format!("out/reports/{}/{file}", name.replace(char::is_control, "-")))
        };
        assert_has(&read("feedback.txt"), crowd);
        let results: Value = serde_json::from_str(&read("results.json")).unwrap();
        assert_eq!(json!([results["score"], results["output_format"]]), json!([1.5, "text"]));
        assert_eq!(column(&results["tests"], "status"), json!(["failed", "passed"]));
        assert_has(results["tests"][0]["output"].as_str().unwrap(), crowd);
        let xml = read("junit.xml");
        let xml = roxmltree::Document::parse(&xml).unwrap();
        let named = |tag| xml.descendants().filter(move |node| node.has_tag_name(tag));
        assert_eq!(named("testcase").count(), 2);
        assert_has(named("failure").next().unwrap().text().unwrap(), crowd);
        let suite = named("testsuite").next().unwrap().attribute("name").unwrap();
        assert_eq!(suite, if name == names[3] { cells[3] } else { name });
    }
}

#[test]
fn bad_flags_are_refused_before_anything_runs() {
    let class = Class::new([("ada", "hangs")]);
    for (flags, error) in [
        (&["--points", "add=1,add=2"][..], "twice"),
        (&["--points", "add=--1"], "such as ranks=2"),
        (&["--points", "all=1"], "not a group that runs"),
        (&["--points", "add=1,format=1", "--loose"], "not a group that runs"),
        (&["--cases", "4"], "at least 5"),
        (&["./ada"], "two submissions are named"),
    ] {
        assert_has(&class.grade("list", flags).error(2), error);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_no_copy_and_no_marks() {
    let class = Class::new([("ada", "child"), ("ben", "child"), ("cy", "child")]);
    let script = r#"circle grade list ada ben cy --out marks --timeout 1m -- "$STUDENT" &
        until [ "$(find temporary -name alive)" ]; do sleep 0.05; done; kill -INT $!; wait $!"#;
    let shell = crate::run::shell(script).folder(class.folder.path()).env("STUDENT", &*STUDENT);
    let shell = shell.env("TMPDIR", class.path("temporary"));
    assert_eq!(shell.stdout(128 + 2), "");
    assert!(is_empty(&class.path("temporary")) && !class.path("marks").exists());
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_keeps_the_students_who_were_finished() {
    let class = Class::new([("ada", ""), ("ben", "child"), ("cy", "")]);
    let script = r#"circle grade list ada ben cy --jobs 1 --cases 5 --out marks --timeout 1m -- "$STUDENT" list &
        until [ "$(find temporary -name alive)" ]; do sleep 0.05; done; kill $!; wait $!"#;
    let shell = crate::run::shell(script).folder(class.folder.path()).env("STUDENT", &*STUDENT);
    assert_has(
        &shell.env("TMPDIR", class.path("temporary")).stdout(128 + 15),
        "Of 3 submissions, 1 passed every group.\nThese were not graded: ben, cy.\n2 rows need attention",
    );
    assert_eq!(
        class.read("marks/grades.csv").lines().skip(1).collect::<Vec<_>>(),
        ["ada,1,1,1,1,1,1,6,6", "ben,,,,,,,,6", "cy,,,,,,,,6"]
    );
    assert_has(&class.read("marks/attention.csv"), "cy,,,no,not_tested,the run was stopped first");
    assert_eq!(
        ["marks/reports", "marks/sources"].map(|folder| names_in(class.path(folder))),
        [["ada", "ben", "cy"]; 2]
    );
}

#[cfg(unix)]
#[test]
fn too_few_file_handles_never_cost_a_mark() {
    let names: Vec<_> = (0..40).map(|number| format!("s{number}")).collect();
    let class = Class::new(names.iter().map(|name| (name.as_str(), "")));
    let script = r#"ulimit -n 48; circle grade list s* --jobs 64 --cases 10 --timeout 1m -- "$STUDENT" list"#;
    let shell = crate::run::shell(script).folder(class.folder.path()).env("STUDENT", &*STUDENT);
    assert_has(
        &shell.env("TMPDIR", class.path("temporary")).text(),
        "Of 40 submissions, 40 passed every group.",
    );
    assert!(is_empty(&class.path("temporary")));
}

#[test]
fn a_missing_interpreter_or_compiler_gives_no_mark_and_status_1() {
    let class = Class::new([("ada", "")]);
    let grade = |args| circle("grade list ada --out marks").args(args).folder(class.folder.path());
    for args in ["-- no-such-interpreter ring.py", "--build no-such-compiler -- ./ring"] {
        assert_has(&grade(args).error(1), "ada was not graded");
        assert!(!class.path("marks").exists());
    }
    fs::write(class.path("ben.java"), "class CircularList {}").unwrap();
    let ran = grade("ben.java").env("PATH", "").run();
    assert_has(&ran.stderr, "ben was not graded: cannot run Java code");
    let reports = names_in(class.path("marks/reports/ben"));
    assert_eq!((ran.status, reports), (Some(1), vec!["student.json".into()]));
    assert_eq!(names_in(class.path("marks/sources/ben")), ["ben.java"]);
    assert_has(&class.read("marks/gradebook.csv"), "\nben,,false,,7,");
}

#[test]
fn groups_that_the_limit_cuts_short_fail_as_time_outs() {
    let marks = Class::new([("ada", "hangs")]).marks("list", "--limit 300ms --timeout 1h");
    let groups = marks["submissions"][0]["groups"].as_array().unwrap();
    assert!(groups.iter().all(|group| group["failure"]["kind"] == "timeout"), "{marks}");
}

#[cfg(unix)]
#[test]
fn a_build_is_over_when_it_exits_and_its_copy_is_private() {
    let build = "sleep 600 & ls -ld .. | grep -q '^drwx------'";
    assert_has(
        &Class::new([("ada", "")]).grade("list", &["--build", build, "--cases", "5"]).text(),
        "1 passed every group",
    );
}
