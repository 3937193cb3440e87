//! Copies, builds and checks one submission, and keeps only what will be reported.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::points::{Points, Scheme};
use crate::checker::AnySuite;
use crate::checker::session::{Scope, Settings};
use crate::checker::verdict::Verdict;
use crate::commands::shared::cases::CaseFlags;
use crate::commands::shared::report::{self, Report};
use crate::process::program::CannotStart;
use crate::source::build;
use crate::source::submission::{Problem, Submission};

pub struct Grader<'a> {
    pub flags: &'a CaseFlags,
    pub build: Option<&'a str>,
    pub command: &'a [OsString],
    pub suite: &'a dyn AnySuite,
    pub scheme: &'a Scheme,
}

#[derive(Serialize)]
pub struct Mark {
    pub name: String,
    pub score: Points,
    /// The first line says why nothing could be run. Any other lines are the compiler's.
    pub problem: Option<String>,
    pub groups: Vec<GroupMark>,
    /// This says what was not copied.
    #[serde(skip)]
    pub remark: Option<String>,
}

#[derive(Serialize)]
pub struct GroupMark {
    pub name: &'static str,
    /// The group is worth this much, whether or not it passed.
    pub points: Points,
    pub passed: bool,
    failure: Option<Box<RawValue>>,
    /// This is `check`'s report, if the group ran and failed.
    #[serde(skip)]
    pub report: Option<String>,
}

impl Grader<'_> {
    pub fn mark(&self, name: String, path: &Path) -> Result<Mark> {
        let mut remark = None;
        let checked = Submission::copy(path).and_then(|submission| {
            remark = submission.remark();
            self.check(&submission)
        });
        let (verdict, problem) = match checked {
            Ok(verdict) => (Some(verdict), None),
            Err(error) if error.is::<Problem>() || error.is::<CannotStart>() => {
                (None, Some(error.to_string()))
            }
            Err(error) => return Err(error),
        };
        let group_mark = |&(name, points)| self.group_mark(name, points, verdict.as_ref());
        let groups: Vec<_> = self.scheme.0.iter().map(group_mark).try_collect()?;
        let score = groups.iter().map(GroupMark::earned).sum();
        Ok(Mark { name, score, problem, groups, remark })
    }

    fn check(&self, submission: &Submission) -> Result<Verdict> {
        if let Some(line) = self.build {
            build::in_shell(line, submission)?;
        }
        // Cases run one at a time, because a program may write files in its folder.
        let settings = Settings { jobs: 1, scope: Scope::EveryGroup, on_progress: &|_, _, _| {} };
        self.suite.check(&submission.program(self.command, self.flags.timeout())?, settings)
    }

    fn group_mark(
        &self,
        name: &'static str,
        points: Points,
        verdict: Option<&Verdict>,
    ) -> Result<GroupMark> {
        let mut failures = verdict.iter().flat_map(|verdict| &verdict.failures);
        let failure = failures.find(|failure| failure.group == name);
        let io_format = verdict.and_then(|verdict| verdict.io_format.as_ref());
        let Self { flags, command, .. } = *self;
        Ok(GroupMark {
            name,
            points,
            passed: verdict.is_some() && failure.is_none(),
            failure: failure.map(|failure| to_raw_value(&report::record(failure))).transpose()?,
            report: failure
                .map(|failure| Report { failure, io_format, flags, command }.to_string()),
        })
    }
}

impl Mark {
    /// Gives the name, the points earned in each group, and the score.
    pub fn row(&self, name: String) -> impl Iterator<Item = String> {
        let points = self.groups.iter().map(GroupMark::earned).chain([self.score]);
        [name].into_iter().chain(points.map(|points| points.to_string()))
    }
}

impl GroupMark {
    pub fn earned(&self) -> Points {
        if self.passed { self.points } else { Points::default() }
    }
}
