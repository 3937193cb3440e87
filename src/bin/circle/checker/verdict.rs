//! Holds what a check found, without any game's types.

use std::time::Duration;

use anyhow::{Error, Result};
use serde::Serialize;

pub use super::compare::Difference;
use super::suite::Groups;
use crate::exercises::account::Account;
use crate::exercises::exercise::IoFormat;
use crate::exercises::finding::{Finding, FindingKind};
use crate::exercises::hint::Hint;
use crate::nodes::blame::Culprit;
use crate::nodes::story::Story;
use crate::process::call::Name;
use crate::process::run::{Ending, ProgramInput, Run};
use crate::process::runner::{OutOfTime, Problem};

#[derive(Default)]
pub struct Verdict {
    /// There is one for each group that is judged, in their order.
    pub outcomes: Vec<(Name, Outcome)>,
    /// No group has failed, but too little was tested for a pass.
    pub doubt: Option<Obstacle>,
    pub cases_run: u64,
    pub slowest: Duration,
    /// If this is set, the program is known to start on this machine.
    pub has_finished_a_case: bool,
    /// This is `None` for a game whose programs all read and print in the same way.
    pub io_format: Option<IoFormat>,
    /// These are the user's own cases that a class has passed, each with its name.
    pub stories: Vec<(String, Story)>,
    /// What a whole program printed for each of the user's own cases that it passed.
    pub outputs: Vec<(String, String)>,
    /// These are the assignment's rules that the work breaks, whether or not their groups are judged.
    pub breaches: Vec<Failure>,
    /// These sentences say what was not checked, and which part of the assignment is done.
    pub notes: Vec<String>,
    /// This is set if each group is a method of a class that sets its own task.
    pub meanings: Option<Meanings>,
}

#[derive(Default)]
pub struct Meanings {
    /// There is one for each outcome.
    pub phrases: Vec<String>,
    /// Each has a name, and the reason why it was not tested.
    pub untested: Vec<(Name, &'static str)>,
}

#[derive(Clone)]
pub enum Outcome {
    Passed,
    Failed(Box<Failure>),
    NotRun(Obstacle),
}

/// Why a group gave no evidence, of a mistake or of right work.
#[derive(Clone)]
pub enum Obstacle {
    Problem(Problem),
    /// The program ends and prints in the same way, whatever it is sent.
    SameOutput(Box<Run>),
    /// No known way of reading and printing explains this run, whose right answer is given.
    UnknownIoFormat {
        input: ProgramInput,
        run: Box<Run>,
        right_answer: String,
    },
}

impl Verdict {
    /// Gives all `groups` the same outcome.
    pub fn of_all(groups: &Groups, outcome: &Outcome) -> Self {
        Self {
            outcomes: groups.run().map(|group| (group.into(), outcome.clone())).collect(),
            doubt: outcome.obstacle().filter(|_| groups.names().next().is_none()).cloned(),
            ..Self::default()
        }
    }

    pub fn passed(&self) -> bool {
        self.outcomes.iter().all(|(_, outcome)| outcome.is_passed()) && self.doubt.is_none()
    }

    pub fn outcome(&self, group: &str) -> Option<&Outcome> {
        self.outcomes.iter().find(|(name, _)| name == group).map(|(_, outcome)| outcome)
    }

    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.outcomes.iter().filter_map(|(_, outcome)| outcome.failure())
    }

    pub fn failures_mut(&mut self) -> impl Iterator<Item = &mut Failure> {
        self.outcomes.iter_mut().filter_map(|(_, outcome)| match outcome {
            Outcome::Failed(failure) => Some(&mut **failure),
            _ => None,
        })
    }

    /// Gives the first run that was cut early the ending of the `long` run, which had the whole time-out.
    pub fn end_like(&mut self, long: &Run) {
        let Some(Failure { kind, run, .. }) = self.failures_mut().find(|it| it.run.was_cut_early)
        else {
            return;
        };
        (run.ending, run.was_cut_early) = (long.ending, false);
        *kind = FailureKind::of(long.ending);
        if !long.ending.was_stopped() {
            (run.stderr_start, run.stderr_end) =
                (long.stderr_start.clone(), long.stderr_end.clone());
        }
    }

    /// Says why the work as a whole was not tested, if no group could run.
    pub fn obstacle(&self) -> Option<&Obstacle> {
        let mut obstacles = self.outcomes.iter().map(|(_, outcome)| outcome.obstacle());
        self.doubt
            .as_ref()
            .or_else(|| obstacles.next()?.filter(|_| obstacles.all(|obstacle| obstacle.is_some())))
    }
}

impl Outcome {
    /// An error that the work has caused becomes its outcome. A fault of the machine is passed on.
    pub fn of_error(error: Error) -> Result<Self> {
        match error.is::<OutOfTime>() {
            true => Ok(Failure::without_case(FailureKind::Timeout, error.to_string()).into()),
            false => Ok(Self::NotRun(Obstacle::Problem(error.downcast()?))),
        }
    }

    pub fn is_passed(&self) -> bool {
        matches!(self, Self::Passed)
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }

    pub fn obstacle(&self) -> Option<&Obstacle> {
        if let Self::NotRun(obstacle) = self { Some(obstacle) } else { None }
    }

    /// Gives the run that shows what went wrong.
    pub fn run(&self) -> Option<&Run> {
        match self {
            Self::Failed(failure) => Some(&failure.run),
            Self::NotRun(Obstacle::SameOutput(run) | Obstacle::UnknownIoFormat { run, .. }) => {
                Some(run)
            }
            Self::Passed | Self::NotRun(Obstacle::Problem(_)) => None,
        }
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure.into())
    }
}

#[derive(Clone, Serialize)]
pub struct Location {
    pub file: String,
    pub line: u64,
    pub method: Option<String>,
    #[serde(skip)]
    pub code: String,
    #[serde(skip)]
    pub is_in_copy_constructor: bool,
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
    #[serde(rename = "memory")]
    Leak,
    Memory,
    Forbidden,
}

impl FailureKind {
    /// Names the failure of a run that did not end well.
    pub fn of(ending: Ending) -> Self {
        match ending {
            Ending::Exited(_) | Ending::OverLimit(_) => Self::Crash,
            Ending::TimedOut(_) | Ending::LeftChild(_) => Self::Timeout,
            Ending::TooMuchOutput(_) => Self::TooMuchOutput,
        }
    }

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
    /// The case belongs to another group. `format` fails because no case had the right facts.
    NoRightFacts,
    /// There are only calls, which no `--input` can give again.
    Calls,
    /// No case is shown, because this reason says it all.
    None { reason: String },
}

#[derive(Clone)]
pub struct Failure {
    pub kind: FailureKind,
    /// The number and the name are those of the case that failed first, before it was shrunk.
    pub number: u64,
    pub case_name: Option<String>,
    pub shown: ShownCase,
    pub input: ProgramInput,
    pub run: Run,
    pub difference: Option<Difference>,
    /// This is the noun for what a difference counts, such as "line".
    pub compared: &'static str,
    /// This is the last part of the expected output, up to and including the difference.
    pub expected_so_far: String,
    pub hint: Option<Hint>,
    /// For a class, these are the calls that show the failure.
    pub story: Option<Story>,
    /// For a whole program, what it did in the step that went wrong.
    pub account: Option<Account>,
    /// This is the first of those calls after which something is wrong, and the start of its method.
    pub culprit: Option<(Culprit, Location)>,
    /// This is the line of the user's own code that is forbidden, or where the code stopped.
    pub location: Option<Location>,
    /// This completes a sentence about what the code does at that line, as a sanitizer has found.
    pub finding: Option<&'static str>,
}

impl From<Finding> for Failure {
    fn from(Finding { kind, name, reason, hint, input, story, run }: Finding) -> Self {
        let kind = match kind {
            FindingKind::Wrong if !run.ending.is_success() => FailureKind::of(run.ending),
            FindingKind::Wrong => FailureKind::WrongOutput,
            FindingKind::Forbidden => FailureKind::Forbidden,
            FindingKind::Leak => FailureKind::Leak,
            FindingKind::Misuse => FailureKind::Memory,
        };
        Self {
            case_name: Some(name.into()),
            hint,
            input,
            story,
            run,
            ..Self::without_case(kind, reason)
        }
    }
}

impl Failure {
    /// Tells whether the group failed only because the time for the whole work ran out.
    pub fn is_cut_short(&self) -> bool {
        self.kind == FailureKind::Timeout
            && self.story.is_none()
            && matches!(self.shown, ShownCase::None { .. })
    }

    pub fn without_case(kind: FailureKind, reason: String) -> Self {
        Self {
            kind,
            number: 0,
            case_name: None,
            shown: ShownCase::None { reason },
            input: ProgramInput::default(),
            run: Run::default(),
            difference: None,
            compared: "",
            expected_so_far: String::new(),
            hint: None,
            story: None,
            account: None,
            culprit: None,
            location: None,
            finding: None,
        }
    }
}
