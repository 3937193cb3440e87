//! What one run of a program is given, and what comes of it.

#[cfg(unix)]
use std::os::unix::process::ExitStatusExt;
#[cfg(windows)]
use std::os::windows::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use itertools::Itertools;

use super::call::{Call, Misuse, Reply};
use super::sandbox::limits::Limit;

/// Runtimes and memory checkers start the report of an error with one of these.
const ERROR_WORDS: [&str; 6] = ["Error", "ERROR", "error", "Exception", "Traceback", "== Invalid"];
/// This much is kept of the start of standard error, and of its end.
pub const STDERR_BYTES: usize = 4096;
const FIRST_ERROR_LINES: usize = 7;
const LAST_ERROR_LINES: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ProgramInput {
    pub stdin: String,
    /// These are added to the end of the command line.
    pub arguments: Vec<String>,
    /// If a case is just a few named numbers, each replaces its `{name}` in the arguments.
    pub numbers: Vec<(&'static str, u64)>,
    /// If a class or a function is tested, this is the case as the calls that are made.
    pub calls: Vec<Call>,
    /// If this is set, right code may need far longer than it does for the other cases.
    pub is_large: bool,
    /// If this is set, the input has no end, so a program that reads on must wait.
    pub stays_open: bool,
}

impl From<String> for ProgramInput {
    fn from(stdin: String) -> Self {
        Self { stdin, ..Self::default() }
    }
}

impl From<Vec<Call>> for ProgramInput {
    fn from(calls: Vec<Call>) -> Self {
        Self { calls, ..Self::default() }
    }
}

impl ProgramInput {
    pub fn fill_in(&self, template: &str) -> String {
        let fill = |text: String, (name, number): &(&str, u64)| {
            text.replace(&format!("{{{name}}}"), &number.to_string())
        };
        self.numbers.iter().fold(template.to_owned(), fill)
    }

    /// Returns text such as "N = 19 and K = 6", which is empty if the case has no named numbers.
    pub fn describe_numbers(&self) -> String {
        let describe = |(name, number): &(&str, u64)| format!("{} = {number}", name.to_uppercase());
        self.numbers.iter().map(describe).join(" and ")
    }

    /// Sets the alarm before the call that `run` did not finish.
    pub fn with_alarm(&self, run: &Run) -> Self {
        let mut input = self.clone();
        input.calls.insert(run.replies.len().min(self.calls.len()), Call::Alarm);
        input
    }

    pub fn calls_a_class(&self) -> bool {
        self.calls.iter().any(|call| matches!(call, Call::New { .. }))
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
    /// If a driver timed the call, this leaves out the start of the process.
    pub elapsed: Duration,
    /// The part of `elapsed` in which the program did not wait for a busy machine.
    pub own_time: Duration,
    /// If this is set, an earlier case may have changed the result.
    pub shared_its_process: bool,
    /// If this is set, the run timed out without getting the whole time-out.
    pub was_cut_early: bool,
    /// This says where the code was when the alarm stopped it, in the form of the language's stack traces.
    pub stack: String,
    /// There is one for each of the input's calls that came to its end.
    pub replies: Vec<Reply>,
    pub misuse: Option<Misuse>,
}

/// Cuts `text` before the line that starts the report of an error, if it has one.
pub fn split_at_error(text: &str) -> Option<(&str, &str)> {
    let word = ERROR_WORDS.iter().filter_map(|word| text.find(word)).min()?;
    Some(text.split_at(text[..word].rfind('\n').map_or(0, |end| end + 1)))
}

impl Run {
    /// Makes this the run of a program that has printed `report` as its last words, and exited with 1.
    pub fn end_with_error(&mut self, report: &str) {
        self.ending = Ending::Exited(ExitStatus::from_raw(if cfg!(windows) { 1 } else { 1 << 8 }));
        let is_whole = self.stderr_start == self.stderr_end;
        let (start, end) = (report.chars().take(STDERR_BYTES), report.chars().tail(STDERR_BYTES));
        self.stderr_start.extend(start.filter(|_| is_whole));
        self.stderr_end.extend(end);
    }

    /// Returns what was printed after the last call that came to its end.
    pub fn printed_last(&self) -> &str {
        &self.stdout[self.replies.last().map_or(0, |reply| reply.printed.end)..]
    }

    /// Picks the lines of standard error that say what went wrong. Java names the error first, and
    /// Python names it last.
    pub fn error_lines(&self) -> impl Iterator<Item = &str> {
        fn lines(text: &str) -> Vec<&str> {
            text.lines().filter(|line| !line.trim().is_empty()).dedup().collect()
        }
        let error = split_at_error(&self.stderr_start).or(split_at_error(&self.stderr_end));
        let mut first = lines(error.map_or(&self.stderr_start, |(_, error)| error));
        let mut last = lines(&self.stderr_end);
        if first.len() > FIRST_ERROR_LINES + LAST_ERROR_LINES {
            first.truncate(FIRST_ERROR_LINES);
            last = last.into_iter().tail(LAST_ERROR_LINES).collect();
        } else if self.stderr_start != self.stderr_end {
            // The two ends may be cut in the middle of a line.
            first.retain(|line| !self.stderr_start.ends_with(line));
            last = last.into_iter().skip(1).tail(LAST_ERROR_LINES).collect();
            last.retain(|line| !first.contains(line));
        } else {
            return first.into_iter();
        }
        [first, vec!["..."], last].concat().into_iter()
    }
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
    /// The program passed a limit of the sandbox.
    OverLimit(Limit),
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

    /// Tells whether someone else sent the signal KILL, as a system does when it has no memory left.
    pub fn was_killed(self) -> bool {
        #[cfg(unix)]
        if let Self::Exited(status) = self {
            return status.signal() == Some(9);
        }
        false
    }

    pub fn was_stopped(self) -> bool {
        !matches!(self, Self::Exited(_))
    }

    /// Tells whether the run took all the time, memory, disk or processes that it may have.
    pub fn is_costly(self) -> bool {
        self.timeout().is_some() || matches!(self, Self::OverLimit(_))
    }

    /// Returns the time limit if the run reached it.
    pub fn timeout(self) -> Option<Duration> {
        match self {
            Self::TimedOut(time) | Self::LeftChild(time) => Some(time),
            Self::Exited(_) | Self::TooMuchOutput(_) | Self::OverLimit(_) => None,
        }
    }
}
