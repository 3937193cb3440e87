//! What one run of a program is given, and what comes of it.

use std::process::ExitStatus;
use std::time::Duration;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ProgramInput {
    pub stdin: String,
    /// If a case is just a few named numbers, each replaces its `{name}` in the arguments.
    pub numbers: Vec<(&'static str, u64)>,
}

impl From<String> for ProgramInput {
    fn from(stdin: String) -> Self {
        Self { stdin, ..Self::default() }
    }
}

impl ProgramInput {
    pub fn fill_in(&self, template: &str) -> String {
        let fill = |text: String, (name, number): &(&str, u64)| {
            text.replace(&format!("{{{name}}}"), &number.to_string())
        };
        self.numbers.iter().fold(template.to_owned(), fill)
    }

    /// Returns the case as the words that `--input` reads.
    pub fn words(&self) -> Vec<String> {
        match &self.numbers[..] {
            [] => self.stdin.split_whitespace().map(str::to_owned).collect(),
            numbers => numbers.iter().map(|(_, number)| number.to_string()).collect(),
        }
    }
}

#[derive(Clone, Default)]
pub struct Run {
    pub ending: Ending,
    /// Colour codes and a byte order mark are removed, because a person would not see them.
    pub stdout: String,
    /// Standard error can be endless, so only its two ends are kept. They overlap if it is short.
    pub stderr_start: String,
    pub stderr_end: String,
    #[cfg_attr(not(test), expect(dead_code))]
    pub elapsed: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    /// The program was stopped after this time.
    TimedOut(Duration),
    /// The program exited, but a process that it started still held its output open after this time.
    LeftChild(Duration),
    /// The program was stopped after it printed this many bytes.
    TooMuchOutput(usize),
}

impl Default for Ending {
    fn default() -> Self {
        Self::Exited(ExitStatus::default())
    }
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }

    /// Tells whether the program exited by itself with any status, and was not ended by a signal.
    pub fn exited_normally(self) -> bool {
        // Where Unix has a signal, Windows has a status that starts with a hexadecimal C.
        matches!(self, Self::Exited(status) if status.code().is_some_and(|code| code as u32 >> 28 != 0xC))
    }

    pub fn was_stopped(self) -> bool {
        !matches!(self, Self::Exited(_))
    }

    /// Returns the time limit if the run reached it.
    pub fn timeout(self) -> Option<Duration> {
        match self {
            Self::TimedOut(time) | Self::LeftChild(time) => Some(time),
            Self::Exited(_) | Self::TooMuchOutput(_) => None,
        }
    }
}
