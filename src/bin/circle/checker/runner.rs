//! One run of a program. A closure can stand in for a process.

use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;

pub trait Runner {
    /// Runs the program on `input`, and stops it if it prints over `max_output` bytes.
    fn run(&self, input: String, max_output: usize) -> Result<Run>;
}

#[derive(Clone)]
pub struct Run {
    pub ending: Ending,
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

/// A program that ends well, having printed what the closure makes of its input.
#[cfg(test)]
impl<F: Fn(&str) -> String> Runner for F {
    fn run(&self, input: String, _: usize) -> Result<Run> {
        let ending = Ending::Exited(ExitStatus::default());
        Ok(Run { ending, stdout: self(&input), stderr: String::new() })
    }
}
