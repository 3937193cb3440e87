//! Runs the `console` blocks of the manual. Times are masked; all else must match.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::run::{assert_has, shell};
use crate::work::has;

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain(["README.md".into()])
        .collect()
}

/// Runs `command` in `folder`, with both of its outputs together as on a terminal.
fn run_in(folder: &Path, command: &str) -> String {
    shell(&format!("cd \"$FOLDER\"; exec 2>&1; {command}")).env("FOLDER", folder).run().stdout
}

fn folder_with_fixtures() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(
        fs::canonicalize("fixtures").unwrap(),
        folder.path().join("fixtures"),
    )
    .unwrap();
    folder
}

#[test]
fn every_example_prints_what_the_manual_shows() {
    let block = Regex::new(r"(?s)```console(\n.*?\n)```").unwrap();
    let time = r#"Time: \d+\w+( \d+\w+)?|slowest took [.\d]+ [nµm]?s|"(elapsed|slowest)_seconds":[-.e\d]+"#;
    let time = Regex::new(time).unwrap();
    let tools = [
        ("fixtures/java", "javac"),
        ("fixtures/cpp", "c++"),
        (".py", "python3"),
        ("cll.c", "cc"),
        ("fixtures/slip", "javac"),
    ];
    let mut examples = 0;
    for page in pages() {
        let folder = folder_with_fixtures();
        for found in block.captures_iter(&fs::read_to_string(&page).unwrap()) {
            if tools.iter().any(|(code, tool)| found[1].contains(code) && !has(tool)) {
                continue;
            }
            for example in found[1].split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let printed = run_in(folder.path(), command);
                let masked = |text: &str| time.replace_all(text.trim_end(), "TIME").into_owned();
                assert_eq!(masked(&printed), masked(shown), "{page:?}: {command}");
                examples += 1;
            }
        }
    }
    assert!(examples > 20);
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    let link = Regex::new(r"\]\(([^):#]+)[)#]").unwrap();
    for page in pages() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            assert!(page.with_file_name(&found[1]).exists(), "{page:?}: {}", &found[1]);
        }
    }
}

#[test]
fn the_readme_picture_is_current() {
    let command = "circle survivor -n 41 -k 3 --one-based --plot ring.svg";
    assert_has(&fs::read_to_string("README.md").unwrap(), command);
    let folder = folder_with_fixtures();
    run_in(folder.path(), command);
    assert!(
        fs::read(folder.path().join("ring.svg")).unwrap() == fs::read("docs/ring.svg").unwrap(),
        "in docs, run: {command}"
    );
}

#[test]
fn every_help_page_has_an_example_and_those_that_need_only_circle_run() {
    let folder = folder_with_fixtures();
    for command in [
        "",
        "list",
        "nochoice",
        "survivor",
        "deal",
        "bench",
        "census",
        "check",
        "grade",
        "completions",
    ] {
        let help = shell(&format!("circle {command} --help")).text();
        let (_, examples) = help.split_once("\nExample").unwrap();
        let needs_more = |line: &&str| {
            [" -- ", "source", "bench", "mine.", "check .", "--out marks"]
                .iter()
                .any(|word| line.contains(word))
        };
        for example in examples.lines().filter(|line| line.starts_with("  ") && !needs_more(line)) {
            assert_has(
                &run_in(folder.path(), &format!("{example} && echo succeeded")),
                "\nsucceeded",
            );
        }
    }
}
