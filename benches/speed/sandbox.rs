//! What the sandbox and the control add to grading a class of 20.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::best_times;

const CIRCLE: &str = env!("CARGO_BIN_EXE_circle");
const STUDENTS: usize = 20;
/// Of these students, the first ones have code that does not compile, and the next ones have a mistake.
const NOT_COMPILING: usize = 2;
const MISTAKEN: usize = 4;

struct Assignment {
    language: &'static str,
    task: &'static str,
    folder: &'static str,
    /// A short time is disturbed more by the machine, so it needs more runs.
    runs: usize,
    /// In this file, the second text replaces the first to make a mistake.
    mistake: [&'static str; 3],
    /// Checking this file on one case is at least as much work as the control.
    tiny: [&'static str; 2],
}

#[rustfmt::skip]
const ASSIGNMENTS: [Assignment; 3] = [
    Assignment { language: "Java", task: "list,nochoice", folder: "fixtures/java/src", runs: 2,
                 mistake: ["CircularList.java", "if (before != null) {", "{"],
                 tiny: ["A.java", "class A { static int f(int n, int k) { return n < 2 ? 0 : (f(n - 1, k) + k) % n; } }"] },
    Assignment { language: "C++", task: "survivor", folder: "fixtures/cpp", runs: 2,
                 mistake: ["ArrayGame.cpp", "countOff(k)", "countOff(k + 1)"],
                 tiny: ["a.cpp", "#include <iostream>\nint f(int n, int k) { return n < 2 ? 0 : (f(n - 1, k) + k) % n; }"] },
    Assignment { language: "Python", task: "josephus --skip", folder: "fixtures/josephus", runs: 7,
                 mistake: ["skips.py", "place + k", "place + k + 1"],
                 tiny: ["a.py", "def f(n, k): return 0 if n < 2 else (f(n - 1, k) + k) % n"] },
];

pub fn compare() {
    println!(
        "| 20 students | Confined | `--no-sandbox` | The sandbox adds | The controls take at most |\n|---|--:|--:|--:|--:|"
    );
    for assignment in ASSIGNMENTS {
        let class = tempfile::tempdir().unwrap();
        let class = class.path();
        let names: Vec<_> =
            (0..STUDENTS).map(|student| assignment.hand_in(class, student)).collect();
        let grade = |flag: &str| {
            let table =
                run(class, &format!("grade {} {} {flag}", assignment.task, names.join(" ")));
            let right = STUDENTS - NOT_COMPILING - MISTAKEN;
            assert!(table.contains(&format!(" {right} passed every group")), "{table}");
        };
        let [confined, free] =
            best_times(assignment.runs, [&|| grade(""), &|| grade("--no-sandbox")]);

        // Controls run on both sides, and no flag turns them off. So their time is estimated.
        let [file, code] = assignment.tiny;
        fs::write(class.join(file), code).unwrap();
        let check = || drop(run(class, &format!("check {file} --cases 1 --jobs 1 --no-sandbox")));
        let [control, _] = best_times(assignment.runs, [&check, &|| {}]);
        let jobs = std::thread::available_parallelism().map_or(1, usize::from);
        let controls = control * NOT_COMPILING as f64 / jobs as f64;
        let (language, added) = (assignment.language, 100.0 * (confined / free - 1.0));
        println!("| {language} | {confined:.1} s | {free:.1} s | {added:.0}% | {controls:.1} s |");
    }
    println!();
}

impl Assignment {
    /// Returns the name of the student's folder.
    fn hand_in(&self, class: &Path, student: usize) -> String {
        let (name, [file, right, wrong]) = (format!("student{student}"), self.mistake);
        fs::create_dir(class.join(&name)).unwrap();
        for original in fs::read_dir(self.folder).unwrap().map(Result::unwrap) {
            let mut code = fs::read_to_string(original.path()).unwrap();
            if original.file_name() == file && student < NOT_COMPILING {
                code += "}";
            } else if original.file_name() == file && student < NOT_COMPILING + MISTAKEN {
                code = code.replace(right, wrong);
            }
            fs::write(class.join(&name).join(original.file_name()), code).unwrap();
        }
        name
    }
}

fn run(folder: &Path, args: &str) -> String {
    let output =
        Command::new(CIRCLE).args(args.split_whitespace()).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{args}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}
