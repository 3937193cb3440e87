//! What a check found, free of any game's types.

use serde::Serialize;

pub use super::compare::Difference;
use super::runner::Run;
use crate::exercises::exercise::Hint;
use crate::exercises::layout::{Description, Feed};

pub struct Verdict {
    pub cases_run: u64,
    /// One for each group that failed, in the groups' order.
    pub findings: Vec<Finding>,
    /// The cases that timed out once, and not when they ran again.
    pub forgiven: u64,
    /// `None` for a game that has only one.
    pub layout: Option<FoundLayout>,
}

pub struct FoundLayout {
    pub description: Description,
    /// Whether it was merely assumed, as none explained the answers.
    pub is_doubtful: bool,
    pub ignores_status: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    WrongOutput,
    /// The right facts in other words.
    #[serde(rename = "wrong_output")]
    Format,
    Crash,
    Timeout,
    TooMuchOutput,
}

impl Failure {
    /// Whether the program did not get to its end, so that only the start of its output counts.
    pub fn is_cut_short(self) -> bool {
        !matches!(self, Self::WrongOutput | Self::Format)
    }
}

/// What is known about the case in a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Every simpler case was tried.
    Smallest,
    SmallestFound,
    /// It passed when it ran again.
    DoesNotRepeat,
    /// It is one of the runs that no layout explains.
    Unread,
    /// It stands in for `format`, which needs a case with the right facts.
    Unjudged,
}

#[derive(Clone)]
pub struct Finding {
    pub kind: Failure,
    pub group: &'static str,
    /// The number and name of the case that failed first.
    pub number: u64,
    pub case_name: String,
    pub standing: Standing,
    pub feed: Feed,
    pub run: Run,
    pub difference: Option<Difference>,
    /// What a difference counts: lines, or only some of them.
    pub compared: &'static str,
    /// The end of the right output up to and with the difference.
    pub right_play: String,
    pub hint: Option<Hint>,
}
