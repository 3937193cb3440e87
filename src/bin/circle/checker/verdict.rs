//! Holds what a check found, without any game's types.

use serde::Serialize;

pub use super::compare::Difference;
use crate::exercises::exercise::{Hint, IoFormat};
use crate::process::run::{ProgramInput, Run};

#[derive(Default)]
pub struct Verdict {
    pub cases_run: u64,
    /// There is one for each group that failed, in the order of the groups.
    pub failures: Vec<Failure>,
    /// This many cases timed out once, and passed when they ran again.
    pub forgiven: u64,
    /// This is `None` for a game whose programs all read and print in the same way.
    pub io_format: Option<IoFormat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    WrongOutput,
    /// The facts are right, but their words or spacing are not.
    #[serde(rename = "wrong_output")]
    Format,
    Crash,
    Timeout,
    TooMuchOutput,
}

impl FailureKind {
    /// If the program did not finish, only the start of its output can be judged.
    pub fn is_unfinished(self) -> bool {
        !matches!(self, Self::WrongOutput | Self::Format)
    }
}

/// This says why a failure shows the case that it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShownCase {
    /// No simpler case fails in the same way.
    Smallest,
    /// Shrinking stopped before it had tried every simpler case.
    SmallestFound,
    /// The case passed when it ran again.
    DoesNotRepeat,
    /// The case is one of the runs that no known way of reading and printing explains.
    UnknownIoFormat,
    /// The case belongs to another group. `format` fails because no case had the right facts.
    NoRightFacts,
}

#[derive(Clone)]
pub struct Failure {
    pub kind: FailureKind,
    pub group: &'static str,
    /// The number and the name are those of the case that failed first, before it was shrunk.
    pub number: u64,
    pub case_name: String,
    pub shown: ShownCase,
    pub input: ProgramInput,
    pub run: Run,
    pub difference: Option<Difference>,
    /// This is the noun for what a difference counts, such as "line".
    pub compared: &'static str,
    /// This is the last part of the expected output, up to and including the difference.
    pub expected_so_far: String,
    pub hint: Option<Hint>,
}
