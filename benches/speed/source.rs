//! Checking from source code against checking the same code as a COMMAND, and grading a large class.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::best_times;

const RUNS: usize = 3;
pub const CIRCLE: &str = env!("CARGO_BIN_EXE_circle");

const LIST: &str = include_str!("../../fixtures/java/src/CircularList.java");
const LIST_MAIN: &str = include_str!("ListDriver.java");
const JAVA: &str = "class Game {
    static int josephus(int n, int k) { return n == 1 ? 0 : (josephus(n - 1, k) + k) % n; }
}";
const JAVA_MAIN: &str = "class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(Game.josephus(in.nextInt(), in.nextInt()));
    }
}";
const PYTHON: &str = "def josephus(n, k):
    return 0 if n == 1 else (josephus(n - 1, k) + k) % n
";
const PYTHON_MAIN: &str = "print(josephus(*map(int, input().split())))";
const JAVASCRIPT: &str =
    "function josephus(n, k) { return n === 1 ? 0 : (josephus(n - 1, k) + k) % n; }\n";
const JAVASCRIPT_MAIN: &str =
    "console.log(josephus(...require('fs').readFileSync(0, 'utf8').split(' ').map(Number)));";

struct Race {
    game: &'static str,
    file: &'static str,
    code: &'static str,
    /// With this after it, the code is a whole program.
    main: &'static str,
    /// This runs the whole program. If it starts with `java`, then `javac` runs first.
    command: &'static str,
}

#[rustfmt::skip]
const RACES: [Race; 4] = [
    Race { game: "list", file: "CircularList.java", code: LIST, main: LIST_MAIN, command: "java ListDriver" },
    Race { game: "josephus", file: "Game.java", code: JAVA, main: JAVA_MAIN, command: "java Main" },
    Race { game: "josephus", file: "game.py", code: PYTHON, main: PYTHON_MAIN, command: "python3 game.py" },
    Race { game: "josephus", file: "game.js", code: JAVASCRIPT, main: JAVASCRIPT_MAIN, command: "node game.js" },
];

pub fn compare() {
    println!("| `circle check` | From source | As a COMMAND | Ratio |\n|---|--:|--:|--:|");
    for Race { game, file, code, main, command } in RACES {
        let [source, program] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [source, program] = [source.path(), program.path()];
        fs::write(source.join(file), code).unwrap();
        fs::write(program.join(file), [code, main].concat()).unwrap();
        let from_source = || pass(source, CIRCLE, &format!("check {game} {file}"));
        let as_command = || {
            if command.starts_with("java ") {
                pass(program, "javac", file);
            }
            pass(program, CIRCLE, &format!("check {game} -- {command}"));
        };
        let [ours, theirs] = best_times(RUNS, [&from_source, &as_command]);
        println!("| `{game} {file}` | {ours:.2} s | {theirs:.2} s | {:.1}x |", theirs / ours);
    }
    compare_classes();
}

fn compare_classes() {
    let folder = tempfile::tempdir().unwrap();
    let peak_kib = Cell::new(None);
    let [few, many] = [20, 200].map(|students| {
        let download = folder.path().join(format!("{students}.zip"));
        write_download(&download, students);
        let peak_kib = &peak_kib;
        move || peak_kib.set(peak_kib.get().max(grade(&download, students)))
    });
    let [few, many] = best_times(RUNS, [&few, &many]);
    let memory = peak_kib.get().map_or("not known".into(), |kib| format!("{} MB", kib / 1024));
    println!("\n| 20 students | 200 students | Growth | Own memory |\n|--:|--:|--:|--:|");
    println!("| {few:.2} s | {many:.2} s | {:.1}x | {memory} |\n", many / few);
}

/// Writes a download from Canvas in which every fifth student has a mistake.
fn write_download(path: &Path, students: usize) {
    let mut zip = ZipWriter::new(File::create(path).unwrap());
    for id in 0..students {
        zip.start_file(format!("student_{id}_1_game.py"), SimpleFileOptions::default()).unwrap();
        let code = if id % 5 == 0 { &PYTHON.replace("+ k", "+ k + 1") } else { PYTHON };
        zip.write_all(code.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

/// Returns the peak memory of `circle` without its children, if the system tells it.
fn grade(download: &Path, students: usize) -> Option<u64> {
    let out = tempfile::tempdir().unwrap();
    let mut command = Command::new(CIRCLE);
    command.args(["grade", "josephus"]).arg(download).arg("--out").arg(out.path());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak_kib = None;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        peak_kib = peak_kib.max(peak.and_then(|kib| kib.parse().ok()));
        thread::sleep(Duration::from_millis(10));
    }
    let grades = fs::read_to_string(out.path().join("grades.csv")).unwrap();
    assert_eq!(grades.lines().filter(|row| row.ends_with(",3,3")).count(), students * 4 / 5);
    peak_kib
}

pub fn pass(folder: &Path, program: &str, args: &str) {
    let output = Command::new(program).args(args.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{args}: {output:?}");
}
