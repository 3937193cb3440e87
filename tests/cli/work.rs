//! Makes folders and zips of source code, and finds the compilers that they need.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::run::{Circle, circle};

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Tells whether a test can use `tool`. `.ci/run` sets a variable that makes a missing one a failure.
pub fn has(tool: &str) -> bool {
    let is_there = which::which(tool).is_ok();
    assert!(
        is_there || std::env::var_os("CIRCLE_TEST_NO_SKIPS").is_none(),
        "{tool} is not installed"
    );
    if !is_there {
        // The test runner would hide `eprintln!`.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        io::stderr()
            .write_all(format!("skipped, because {tool} is not installed: {test}\n").as_bytes())
            .unwrap();
    }
    is_there
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies the files that are directly in `original` to the folder `name`.
    pub fn copy(&self, original: &str, name: &str) -> &Self {
        for file in fs::read_dir(original).unwrap().map(|entry| entry.unwrap()) {
            self.write(
                &format!("{name}/{}", file.file_name().display()),
                fs::read(file.path()).unwrap(),
            );
        }
        self
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) -> &Self {
        self.write(name, replaced(&self.read(name), old, new))
    }

    /// Makes each copy of `fixtures/cpp` in this folder print with `printf`, unless a test's edit needs a stream.
    /// The two headers take most of the compiler's time, and few tests are about them.
    pub fn without_slow_headers(&self) -> &Self {
        #[rustfmt::skip]
        const CHANGES: [[&str; 4]; 3] = [
            ["<iostream>", "<cstdio>", r#"std::cout << "Player " << player << fate << std::endl"#,
             r#"printf("Player %d%s\n", player, fate)"#],
            ["<iostream>", "<cstdio>", r#"std::cout << "Player " << player << " is removed." << std::endl"#,
             r#"printf("Player %d is removed.\n", player)"#],
            ["<algorithm>", "<cstring>", "std::copy(other.isOut, other.isOut + seats, isOut)",
             "memcpy(isOut, other.isOut, seats)"],
        ];
        let files =
            walkdir::WalkDir::new(self.0.path()).into_iter().map(|it| it.unwrap().into_path());
        for file in files.filter(|file| file.extension().is_some_and(|it| it == "cpp")) {
            for [header, light_header, code, light_code] in CHANGES {
                let text = fs::read_to_string(&file).unwrap();
                let library_name = code.split(['(', ' ']).next().unwrap();
                let is_only_use = text.matches(library_name).count() == 1 && !text.contains("cerr");
                if text.contains(header) && text.contains(code) && is_only_use {
                    fs::write(&file, text.replace(header, light_header).replace(code, light_code))
                        .unwrap();
                }
            }
        }
        self
    }

    pub fn circle(&self, args: &str) -> Circle {
        circle(args).folder(self.0.path())
    }

    /// Returns the JSON of a run that must end with `status`.
    #[track_caller]
    pub fn json(&self, args: &str, status: i32) -> Value {
        serde_json::from_str(&self.circle(args).args("--format json").stdout(status)).unwrap()
    }
}

#[track_caller]
pub fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no {old:?} to replace");
    text.replacen(old, new, 1)
}

pub fn zip<Name: ToString, Bytes: AsRef<[u8]>>(
    entries: impl IntoIterator<Item = (Name, Bytes)>,
) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name.to_string(), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Lists the names in a folder, in order.
pub fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = entries.collect();
    names.sort();
    names
}

/// Names the groups that did not pass in a result of `check` or a mark of `grade`.
pub fn failed_groups(result: &Value) -> String {
    let groups =
        result["groups"].as_array().unwrap().iter().filter(|group| group["passed"] == false);
    groups.map(|group| group["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// Lists the rows of `attention.csv` in the folder `out`, without their details.
pub fn attention(folder: &Folder, out: &str) -> Vec<String> {
    let mut table = csv::Reader::from_path(folder.path(out).join("attention.csv")).unwrap();
    assert_eq!(
        table.headers().unwrap(),
        vec!["name", "id", "score", "entered", "reason", "details"]
    );
    let rows = table.records().map(Result::unwrap);
    rows.map(|row| row.iter().take(5).collect::<Vec<_>>().join(",")).collect()
}
