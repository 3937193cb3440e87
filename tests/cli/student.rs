//! Builds `tests/programs/student.rs`, and checks it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::run::{Circle, circle};

pub static STUDENT: LazyLock<PathBuf> = LazyLock::new(|| {
    // Built apart and then moved, in case another test process is running the old one.
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let name = format!("student{}", std::env::consts::EXE_SUFFIX);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "tests/programs/student.rs", "--out-dir"]).arg(scratch.path());
    assert!(rustc.status().unwrap().success());
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
    std::fs::rename(scratch.path().join(name), &program).unwrap();
    program
});

/// `circle check GAME FLAGS -- student GAME BUGS`.
pub fn check(game: &str, flags: &str, bugs: &str) -> Circle {
    circle(&format!("check {game} {flags} --")).arg(&*STUDENT).arg(game).args(bugs)
}

/// The `failure` object of a check that must fail.
#[track_caller]
pub fn failure(game: &str, flags: &str, bugs: &str) -> Value {
    let report = check(game, &format!("{flags} --format json"), bugs).stdout(3);
    let mut report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["passed"], false);
    report["failure"].take()
}
