//! Tells the launcher what to do, and reads its answer if it could not.
//!
//! A process can only confine itself, and safe Rust runs no code between `fork` and `exec`. So `circle`
//! starts itself again, with an order as its arguments.

use std::env;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::macos;

/// This is the launcher's first argument.
const FLAG: &str = "--launcher";
/// This ends a list of paths. They are all absolute, so none looks like it.
const END: &str = "--";

/// The launcher's own messages start with this. The program never sees it, so it cannot imitate them.
static PASSWORD: LazyLock<String> =
    LazyLock::new(|| format!("{:016x}", RandomState::new().hash_one(())));

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub task: Task,
    /// Without these, the task has the user's own rights.
    pub rights: Option<Rights>,
    password: String,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Task {
    /// Become the program that the words name.
    Run,
    /// The same, with a part of the user's own limits taken away.
    RunWithMargin,
    /// Fail if the file that the word names can be read.
    ReadDecoy,
    /// Fail unless this many threads can exist at once.
    StartThreads(usize),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Rights {
    /// A path may not be valid text, so paths are passed as words of their own.
    #[serde(skip)]
    pub readable: Vec<PathBuf>,
    #[serde(skip)]
    pub writable: Vec<PathBuf>,
    /// A build may also change a file's mode and times, and make links.
    pub is_build: bool,
    pub user: Option<User>,
    /// If this is not set, the kernel has no sandbox, and only `user` protects the files.
    pub has_walls: bool,
    /// With this, the tests see what an older kernel would do. Level 0 has no Landlock.
    pub landlock_level: Option<i32>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct User {
    pub id: u32,
    pub group: u32,
}

/// Why the launcher did not become the program.
#[derive(Serialize, Deserialize)]
pub enum Refusal {
    /// The system's number for the error with which the program did not start.
    NotStarted(i32),
    Other(String),
}

impl Order {
    pub fn new(task: Task, rights: Option<Rights>) -> Self {
        Self { task, rights, password: PASSWORD.clone() }
    }

    /// Prepares the launcher. The caller adds the task's words.
    pub fn command(&self) -> io::Result<Command> {
        let launcher = env::current_exe()?;
        let mut command = match &self.rights {
            Some(rights) if cfg!(target_os = "macos") && rights.has_walls => {
                macos::command(&launcher, &rights.readable, &rights.writable, rights.is_build)
            }
            _ => Command::new(launcher),
        };
        command.arg(FLAG).arg(serde_json::to_string(self)?);
        if let Some(Rights { readable, writable, .. }) = &self.rights {
            command.args(readable).arg(END).args(writable).arg(END);
        }
        Ok(command)
    }

    /// Returns this process's order and the task's words, if it is a launcher.
    pub fn received() -> Option<(Self, Vec<OsString>)> {
        let mut words = env::args_os().skip(1);
        words.next().filter(|first| first == FLAG)?;
        let mut order: Self = serde_json::from_str(words.next()?.to_str()?).ok()?;
        if let Some(rights) = &mut order.rights {
            for paths in [&mut rights.readable, &mut rights.writable] {
                paths.extend(words.by_ref().take_while(|word| word != END).map(PathBuf::from));
            }
        }
        Some((order, words.collect()))
    }

    /// Runs a task that is no program. The inner error says why the task failed.
    pub fn carry_out(&self, words: &[PathBuf]) -> Result<Result<(), String>> {
        // With GNU's C library, each thread would otherwise reserve 64 MiB of addresses.
        let run = |mut command: Command| {
            command.args(words).env("MALLOC_ARENA_MAX", "1").stdin(Stdio::null()).output()
        };
        let output = self.command().and_then(run).context("cannot start a process")?;
        let said = String::from_utf8_lossy(&output.stderr);
        Ok(match Refusal::read(&said) {
            _ if output.status.success() => Ok(()),
            Some(Refusal::Other(cause)) => Err(cause),
            _ => Err(said.lines().next().map_or(output.status.to_string(), str::to_owned)),
        })
    }

    /// Gives the text that the launcher prints to refuse this order.
    pub fn refuse(&self, refusal: &Refusal) -> String {
        format!("{}{}", self.password, serde_json::json!(refusal))
    }
}

impl Refusal {
    pub fn read(messages: &str) -> Option<Self> {
        serde_json::from_str(messages.strip_prefix(&*PASSWORD)?).ok()
    }
}
