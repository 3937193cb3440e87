//! Holds what a check found, without any game's types.

use std::time::Duration;

use anyhow::{Error, Result};
use serde::Serialize;

pub use super::compare::Difference;
use super::suite::Groups;
use crate::exercises::exercise::{Hint, IoFormat};
use crate::process::run::{ProgramInput, Run};
use crate::process::runner::{OutOfTime, Problem};

#[derive(Default)]
pub struct Verdict {
    pub cases_run: u64,
    /// There is one for each group that failed, in the order of the groups.
    pub failures: Vec<Failure>,
    /// These groups could not run, perhaps because a part of the work does not compile.
    pub not_run: Vec<(&'static str, Problem)>,
    /// If this is set, nothing could be judged, and `failures` are no evidence of a mistake.
    pub untested: Option<Untested>,
    /// This many cases timed out once, and passed when they ran again.
    pub forgiven: u64,
    pub slowest: Duration,
    /// If this is set, the program is known to start on this machine.
    pub has_finished_a_case: bool,
    /// If this is set, the program gave the right facts for a case that has some.
    pub has_right_case: bool,
    /// This is `None` for a game whose programs all read and print in the same way.
    pub io_format: Option<IoFormat>,
}

pub enum Untested {
    Problem(Problem),
    /// The program ends and prints in the same way, whatever it is sent.
    SameOutput(Run),
    /// No known way of reading and printing explains this run, whose right answer is given.
    UnknownIoFormat {
        input: ProgramInput,
        run: Run,
        right_answer: String,
    },
}

impl Verdict {
    pub fn passed(&self) -> bool {
        self.untested.is_none() && self.failures.is_empty() && self.not_run.is_empty()
    }

    pub fn failure(&self, group: &str) -> Option<&Failure> {
        self.failures.iter().find(|failure| failure.group == group)
    }

    pub fn problem(&self, group: &str) -> Option<&Problem> {
        self.not_run.iter().find(|&&(name, _)| name == group).map(|(_, problem)| problem)
    }

    /// Gives every reason why the work, or one of its groups, could not be run.
    pub fn problems_mut(&mut self) -> impl Iterator<Item = &mut Problem> {
        let whole = match &mut self.untested {
            Some(Untested::Problem(problem)) => Some(problem),
            _ => None,
        };
        whole.into_iter().chain(self.not_run.iter_mut().map(|(_, problem)| problem))
    }

    pub fn group_passed(&self, group: &str) -> bool {
        self.untested.is_none() && self.failure(group).is_none() && self.problem(group).is_none()
    }

    /// Records why `group` could not finish, if the cause lies in the work. Other errors are passed on.
    pub fn record_error(&mut self, group: &'static str, error: Error) -> Result<()> {
        if error.is::<OutOfTime>() {
            self.failures.push(Failure::out_of_time(group));
        } else {
            self.not_run.push((group, error.downcast()?));
        }
        Ok(())
    }

    /// Fails a `group` that empty methods would pass, unless some case was played rightly.
    pub fn require_a_right_case(&mut self, group: &'static str, groups: &Groups) {
        if !self.has_right_case && !groups.with_cases.is_empty() {
            let reason = "no case had the right answers".to_owned();
            self.failures.push(Failure::without_case(group, FailureKind::WrongOutput, reason));
        }
    }

    /// If none of `groups` could run, the work as a whole was not tested.
    pub fn settle(&mut self, groups: &Groups) {
        let has_none_run = groups.run().all(|group| self.problem(group).is_some());
        if let Some((_, first)) = self.not_run.first().filter(|_| has_none_run) {
            self.untested = Some(Untested::Problem(first.clone()));
        }
    }

    /// Makes the verdict on work that `error` kept from running at all.
    pub fn of_error(error: Error, groups: &Groups) -> Result<Self> {
        if !error.is::<OutOfTime>() {
            return error.downcast().map(Self::of_problem);
        }
        Ok(Self { failures: groups.names().map(Failure::out_of_time).collect(), ..Self::default() })
    }

    pub fn of_problem(problem: Problem) -> Self {
        Self { untested: Some(Untested::Problem(problem)), ..Self::default() }
    }
}

#[derive(Clone, Serialize)]
pub struct Location {
    pub file: String,
    pub line: u64,
    /// This is the text of that line.
    #[serde(skip)]
    pub code: String,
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
    Memory,
    Forbidden,
}

impl FailureKind {
    /// If the program did not finish, only the start of its output can be judged.
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Crash | Self::Timeout | Self::TooMuchOutput)
    }
}

/// This says why a failure shows the case that it does.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// No case is shown, because this reason says it all.
    None { reason: String },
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
    /// If a class is tested, this is the case as code that calls it.
    pub calls: Option<String>,
    pub run: Run,
    pub difference: Option<Difference>,
    /// This is the noun for what a difference counts, such as "line".
    pub compared: &'static str,
    /// This is the last part of the expected output, up to and including the difference.
    pub expected_so_far: String,
    pub hint: Option<Hint>,
    /// This is the line of the user's own code where it went wrong.
    pub location: Option<Location>,
}

impl Failure {
    fn out_of_time(group: &'static str) -> Self {
        Self::without_case(group, FailureKind::Timeout, OutOfTime.to_string())
    }

    /// Tells whether the group failed only because the time for the whole work ran out.
    pub fn is_cut_short(&self) -> bool {
        self.kind == FailureKind::Timeout && matches!(self.shown, ShownCase::None { .. })
    }

    pub fn without_case(group: &'static str, kind: FailureKind, reason: String) -> Self {
        Self {
            kind,
            group,
            number: 0,
            case_name: group.to_owned(),
            shown: ShownCase::None { reason },
            input: ProgramInput::default(),
            calls: None,
            run: Run::default(),
            difference: None,
            compared: "",
            expected_so_far: String::new(),
            hint: None,
            location: None,
        }
    }
}
