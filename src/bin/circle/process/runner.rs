//! Says what the checker needs of something that it can run, and why a run may not happen.

use std::time::Duration;

use anyhow::Result;

use super::call::Call;
use super::run::{ProgramInput, Run};

/// A program may print this much for its prompts and menus, beside its answers.
pub const SPARE_OUTPUT_BYTES: usize = 1 << 20;

/// The checker sees every kind of program through this trait. In tests a closure implements it.
pub trait Runner: Send + Sync {
    fn run(&self, input: &ProgramInput, terms: Terms) -> Result<Run>;

    /// Runs a small case in a process of its own.
    fn probe(&self, input: &ProgramInput) -> Result<Run> {
        self.run(input, Terms::PROBE)
    }

    /// Gives every later run a process of its own, because one case has disturbed another.
    fn stop_sharing(&self) {}

    /// Says that the time-outs so far show no endless loop, because the input was not meant for the program.
    fn excuse_time_outs(&self) -> Result<()> {
        Ok(())
    }
}

/// How one run is made.
#[derive(Clone, Copy)]
pub struct Terms {
    /// The program is stopped if it prints more bytes than this.
    pub max_output: usize,
    pub isolation: Isolation,
    /// With this, the run is cut early: this long after the time that the program usually needs.
    pub margin: Option<Duration>,
    /// If this is set, a new process writes its standard error into its standard output.
    pub joins_outputs: bool,
}

impl Terms {
    pub const PROBE: Self = Self {
        max_output: SPARE_OUTPUT_BYTES,
        isolation: Isolation::OwnProcess,
        margin: None,
        joins_outputs: false,
    };
    pub const SHARED: Self = Self { isolation: Isolation::Shared, ..Self::PROBE };

    /// A run that only explains a failure is not worth a long wait.
    pub fn hasty(self) -> Self {
        Self { margin: Some(Duration::from_millis(250)), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Isolation {
    /// The run may use a process that earlier runs have used.
    Shared,
    OwnProcess,
    /// The run has a process of its own, and all other runs wait for it.
    Alone,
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
    /// The class lacks what this call needs.
    pub missing: Option<Box<Call>>,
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

/// Gives `None` for a [`Problem`], such as a missing method. A fault of the machine stays an error.
pub fn unless_problem<T>(result: Result<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|error| error.downcast::<Problem>().map(|_| None))
}

#[derive(Debug, thiserror::Error)]
#[error("the time limit for the whole submission ran out")]
pub struct OutOfTime;
