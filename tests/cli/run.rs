//! Runs `circle` and checks how it ended.

use std::ffi::OsStr;
use std::process::Output;
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;

pub const CIRCLE: &str = env!("CARGO_BIN_EXE_circle");
/// Without one, `grade` runs only if it is told that it may.
pub const HAS_SANDBOX: bool = !cfg!(windows);

pub struct Circle(Command);

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

/// `circle` with these arguments, split at spaces.
pub fn circle(args: &str) -> Circle {
    let mut command = Command::new(CIRCLE);
    let mut words = args.split_whitespace().peekable();
    if !HAS_SANDBOX && let Some(grade) = words.next_if_eq(&"grade") {
        command.args([grade, "--no-sandbox"]);
    }
    command.args(words);
    Circle(command)
}

/// A shell script that finds `circle` on its path.
#[cfg(unix)]
pub fn shell(script: &str) -> Circle {
    let folder = std::path::Path::new(CIRCLE).parent().unwrap().display();
    let mut command = Command::new("sh");
    command
        .args(["-c", script])
        .env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    Circle(command)
}

impl Circle {
    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.0.arg(arg);
        self
    }

    pub fn args(self, args: &str) -> Self {
        args.split_whitespace().fold(self, Self::arg)
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.env(name, value);
        self
    }

    pub fn folder(mut self, folder: &std::path::Path) -> Self {
        self.0.current_dir(folder);
        self
    }

    pub fn stdin(mut self, input: impl Into<Vec<u8>>) -> Self {
        self.0.write_stdin(input);
        self
    }

    /// The time-out only turns a hang into a failure.
    pub fn run(mut self) -> Ran {
        self.0.timeout(Duration::from_secs(120)).output().unwrap().into()
    }

    /// The standard output of a run that must end with `status`.
    #[track_caller]
    pub fn stdout(self, status: i32) -> String {
        let ran = self.run();
        assert_eq!(ran.status, Some(status), "{}{}", ran.stdout, ran.stderr);
        ran.stdout
    }

    #[track_caller]
    pub fn text(self) -> String {
        self.stdout(0)
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.args("--format json").text()).unwrap()
    }

    /// The standard error of a run that must end with `status` and print no result.
    #[track_caller]
    pub fn error(self, status: i32) -> String {
        let ran = self.run();
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(status), ""), "{}", ran.stderr);
        ran.stderr
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// Returns a report of `check` without the lines for its groups, which come first.
#[track_caller]
pub fn after_groups(report: &str) -> &str {
    let (groups, rest) = report.split_once("\n\n").unwrap();
    assert!(groups.lines().all(|line| line.starts_with("  ")), "{report}");
    rest
}
