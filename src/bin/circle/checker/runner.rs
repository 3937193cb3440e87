//! One run of a program. A closure can stand in for a process.

use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;

use crate::exercises::layout::Feed;

pub trait Runner: Sync {
    /// Runs the program on `feed`, and stops it if it prints over `max_output` bytes.
    fn run(&self, feed: &Feed, max_output: usize) -> Result<Run>;

    /// The same, while no other check has a program running.
    fn run_alone(&self, feed: &Feed, max_output: usize) -> Result<Run> {
        self.run(feed, max_output)
    }
}

#[derive(Clone)]
pub struct Run {
    pub ending: Ending,
    /// As a person would see it: without colour codes or a byte order mark.
    pub stdout: String,
    /// Only its end.
    pub stderr: String,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    StillRunning(Duration),
    /// It exited, but a process that it started still held its output open after this long.
    LeftChild(Duration),
    /// It printed more than this many bytes.
    Flooded(usize),
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }

    /// Whether the program ended by its own choice, with whatever status.
    pub fn is_chosen(self) -> bool {
        // Where Unix has a signal, Windows has a status that starts with a hexadecimal C.
        matches!(self, Self::Exited(status) if status.code().is_some_and(|code| code as u32 >> 28 != 0xC))
    }

    /// Whether it, or something that it started, had to be stopped.
    pub fn has_run_away(self) -> bool {
        !matches!(self, Self::Exited(_))
    }

    /// The time-out, if the run used it up.
    pub fn time_out(self) -> Option<Duration> {
        match self {
            Self::StillRunning(time) | Self::LeftChild(time) => Some(time),
            Self::Exited(_) | Self::Flooded(_) => None,
        }
    }
}
