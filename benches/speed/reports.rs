//! A report on wrong code beside a pass of the same code without its slip, and any ring beside the assignment's list.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::best_times;
use crate::source::{CIRCLE, pass};

const RUNS: usize = 5;
const JAVA: &str = "tests/programs/nodes/doubly/CircularList.java";
const PYTHON: &str = "tests/programs/nodes/doubly/ring.py";
const CPP: &str = "fixtures/cpp/LinkedGame.cpp";

/// Each is a name, a file, a text in it, and what replaces that. A fixture is checked with the files beside it.
#[rustfmt::skip]
const SLIPS: [[&str; 4]; 12] = [
    ["Java, a wrong link", JAVA, "gone.next.prev = gone.prev;", ""],
    ["Java, a crash", JAVA, "node.prev = node;", ""],
    ["No Choice, a wrong round", "fixtures/java/src/NoChoice.java", "winner.pile.add", "loser.pile.add"],
    ["No Choice, a wrong rank", "fixtures/java/src/Card.java", "JQK", "QJK"],
    ["Python, a wrong link", PYTHON, "old._next._prev = old._prev", ""],
    ["Python, a crash", PYTHON, "if not self._size:", "if False:"],
    ["C++, a wrong count", CPP, "count = 1", "count = 0"],
    ["C++, a crash", CPP, "before->next = gone->next;", ""],
    ["Java, an endless loop", JAVA, "node = node.next;", ""],
    ["Python, an endless loop", PYTHON, "for _ in range(self._size):", "while node:"],
    ["C++, an endless loop", CPP, "count < k; count++", "count < k;"],
    ["Java, an endless loop in both games", "fixtures/java/src/CircularList.java", "node != before;", "node != null;"],
];

pub fn compare() {
    println!("| Slip | Its report | A pass | Ratio |\n|---|--:|--:|--:|");
    for [name, file, old, new] in SLIPS {
        let [right, wrong] = [old, new].map(|text| copy(Path::new(file), old, text));
        let fails = || {
            let output =
                Command::new(CIRCLE).args(["check", "."]).current_dir(&wrong).output().unwrap();
            assert_eq!(output.status.code(), Some(3), "{output:?}");
        };
        let is_endless = name.contains("endless");
        let [report, passed] = best_times(
            if is_endless { 1 } else { RUNS },
            [&fails, &|| pass(right.path(), CIRCLE, "check .")],
        );
        let ratio = if is_endless { String::new() } else { format!("{:.1}x", report / passed) };
        println!("| {name} | {report:.2} s | {passed:.2} s | {ratio} |");
    }
    println!("\n| Language | `check ring` | `check list` | Ratio |\n|---|--:|--:|--:|");
    for (language, ring, list) in [("Java", "Playlist.java", JAVA), ("Python", "cll.py", PYTHON)] {
        let check = |words: String| move || pass(Path::new("."), CIRCLE, &words);
        let [ring, list] =
            [format!("check ring tests/programs/rings/{ring}"), format!("check list {list}")]
                .map(check);
        let [ring, list] = best_times(RUNS, [&ring, &list]);
        println!("| {language} | {ring:.2} s | {list:.2} s | {:.1}x |", ring / list);
    }
    println!();
}

fn copy(file: &Path, old: &str, new: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for other in fs::read_dir(file.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&other).unwrap();
        if other == file || file.starts_with("fixtures") {
            let text = if other == file { text.replacen(old, new, 1) } else { text };
            fs::write(folder.path().join(other.file_name().unwrap()), text).unwrap();
        }
    }
    folder
}
