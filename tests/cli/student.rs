//! Checks `tests/programs/student`, which `cargo test` builds as an example.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;

use crate::run::{CIRCLE, Circle, circle};

pub static STUDENT: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("student{}", std::env::consts::EXE_SUFFIX);
    let program = Path::new(CIRCLE).with_file_name("examples").join(name);
    assert!(program.exists(), "run `cargo build --examples` before `cargo test --test cli`");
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
