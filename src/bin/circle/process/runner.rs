//! Says what the checker needs of something that it can run, and why a run may not happen.

use anyhow::Result;

use super::run::{ProgramInput, Run};

/// A program may print this much for its prompts and menus, beside its answers.
pub const SPARE_OUTPUT_BYTES: usize = 1 << 20;

/// The checker sees every kind of program through this trait. In tests a closure implements it.
pub trait Runner: Send + Sync {
    /// Runs the program on `input`, and stops it if it prints over `max_output` bytes.
    fn run(&self, input: &ProgramInput, max_output: usize, isolation: Isolation) -> Result<Run>;

    /// Runs a small case in a process of its own. If it times out and `may_be_slow`, it runs again alone.
    fn probe(&self, input: &ProgramInput, may_be_slow: bool) -> Result<Run> {
        let run = self.run(input, SPARE_OUTPUT_BYTES, Isolation::OwnProcess)?;
        match Isolation::after(&run) {
            Isolation::Alone if may_be_slow => {
                self.run(input, SPARE_OUTPUT_BYTES, Isolation::Alone)
            }
            _ => Ok(run),
        }
    }

    /// Gives every later run a process of its own, because one case has disturbed another.
    fn stop_sharing(&self) {}
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Isolation {
    /// The run may use a process that earlier runs have used.
    Shared,
    OwnProcess,
    /// The run has a process of its own, and all other runs wait for it.
    Alone,
}

impl Isolation {
    /// Chooses how to repeat a run that went wrong. Other programs may have caused a time-out.
    pub fn after(first: &Run) -> Self {
        if first.ending.timeout().is_some() { Self::Alone } else { Self::OwnProcess }
    }
}

/// This says why someone's work cannot be tested. Other errors are the machine's, and cost no mark.
#[derive(Clone, Debug, Default, thiserror::Error)]
#[error("{text}")]
pub struct Problem {
    /// The first paragraph gives the cause. Any others quote a compiler or the program.
    pub text: String,
    /// This is for the person who runs `circle`, so it may speak of flags.
    pub next_step: Option<String>,
    pub kind: ProblemKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProblemKind {
    /// Nobody knows whether the work is right, so it gets no mark.
    #[default]
    Doubt,
    /// The code does not compile, or lacks a class or a method. It has surely earned nothing.
    DoesNotCompile,
    /// This part of the work was not written, and earns nothing.
    NotWritten,
}

impl Problem {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into().trim_end().to_owned(), ..Self::default() }
    }

    pub fn compiler_error(text: impl Into<String>) -> Self {
        Self::new(text).of_kind(ProblemKind::DoesNotCompile)
    }

    pub fn of_kind(self, kind: ProblemKind) -> Self {
        Self { kind, ..self }
    }

    pub fn with_next_step(self, step: impl Into<String>) -> Self {
        Self { next_step: Some(step.into()), ..self }
    }

    pub fn cause(&self) -> &str {
        self.text.split("\n\n").next().unwrap_or_default()
    }

    /// Returns all the text that follows the cause.
    pub fn details(&self) -> &str {
        &self.text[self.cause().len()..]
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the time limit for the whole submission ran out")]
pub struct OutOfTime;
