//! Says what is wrong in a group though no case shows it, such as a structure that the assignment forbids.

use super::hint::Hint;
use crate::nodes::story::Story;
use crate::process::call::Call;
use crate::process::run::{ProgramInput, Run};

pub struct Finding {
    pub kind: FindingKind,
    pub name: &'static str,
    pub reason: String,
    pub hint: Option<Hint>,
    /// These calls show it.
    pub input: ProgramInput,
    pub story: Option<Story>,
    pub run: Run,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FindingKind {
    Wrong,
    Forbidden,
    Leak,
    /// Memory is used or freed wrongly.
    Misuse,
}

/// What the nodes say about one of the assignment's rules.
#[derive(Debug, PartialEq, Eq)]
pub enum Ruling<Breach = Box<Finding>> {
    Kept,
    Broken(Breach),
    /// The text completes a sentence that says that the rule was not checked, because...
    Unchecked(&'static str),
}

pub const UNREAD_FIELDS: &str = "some of its fields cannot be read";
pub const WRONG_RESULTS: &str = "its results are not right yet";
pub const NO_CLASS: &str = "the work is a whole program, and not the class";

impl Finding {
    pub fn new(kind: FindingKind, name: &'static str, reason: String) -> Self {
        let (input, run) = Default::default();
        Self { kind, name, reason, hint: None, input, story: None, run }
    }

    pub fn with_hint(self, text: impl Into<String>) -> Self {
        Self { hint: Some(Hint::new(text)), ..self }
    }

    /// The last of `calls` is wrong. Without a `difference`, it never ended.
    pub fn shown_by(self, calls: &[Call], run: &Run, difference: Option<String>) -> Self {
        // A later call may have crashed too.
        let run_so_far = if difference.is_some() { Run::default() } else { run.clone() };
        let story = Some(Story::of(calls, run).ending_in(difference));
        Self { input: calls.to_vec().into(), story, run: run_so_far, ..self }
    }
}

impl Ruling<&'static str> {
    /// A breach completes a sentence that starts with `subject`, and `story` has the drawings that prove it.
    pub fn explained(self, subject: &str, hint: &str, story: Option<Story>) -> Ruling {
        match self {
            Self::Kept => Ruling::Kept,
            Self::Unchecked(cause) => Ruling::Unchecked(cause),
            Self::Broken(breach) => {
                let finding = Finding::new(
                    FindingKind::Forbidden,
                    "structure",
                    format!("{subject} {breach}"),
                );
                Ruling::Broken(Finding { story, ..finding.with_hint(hint) }.into())
            }
        }
    }
}
