//! Builds and checks one submission, and keeps only what will be reported.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use itertools::Itertools;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::points::{Item, Points, Scheme};
use crate::checker::AnySuite;
use crate::checker::session::Scope;
use crate::checker::verdict::Verdict;
use crate::commands::shared::cases::CaseFlags;
use crate::commands::shared::report::{self, Reader, Report};
use crate::exercises::game::Game;
use crate::process::runner::{OutOfTime, Problem};
use crate::source::native::Purpose;
use crate::source::students::Student;
use crate::source::submission::{Keep, Submission};
use crate::source::work::Work;
use crate::source::{self, Task, build};

pub struct Grader<'a> {
    pub flags: &'a CaseFlags,
    pub suites: &'a [(Game, Box<dyn AnySuite>)],
    pub scheme: &'a Scheme,
    pub provided: Option<Submission>,
    pub call: Option<&'a str>,
    pub build: Option<&'a str>,
    /// This is empty if the work is built from its source.
    pub command: &'a [OsString],
    pub limit: Option<Duration>,
}

#[derive(Serialize)]
pub struct Mark {
    pub name: String,
    pub score: Points,
    /// The first line says why nothing could be run. Any other lines are the compiler's or the program's.
    pub problem: Option<String>,
    pub groups: Vec<GroupMark>,
    pub id: Option<String>,
    pub late: bool,
    /// This is set if some points were lost for a cause that may not be the student's fault.
    #[serde(skip)]
    pub doubt: Option<String>,
    /// This says what was not copied.
    #[serde(skip)]
    pub remark: Option<String>,
    /// These tell the student what was tested, and what was noticed but not judged.
    #[serde(skip)]
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct GroupMark {
    pub name: String,
    /// The group is worth this much, whether or not it passed.
    pub points: Points,
    pub passed: bool,
    failure: Option<Box<RawValue>>,
    /// This says why the group could not be run.
    pub problem: Option<String>,
    /// This explains to the student why the group did not pass.
    #[serde(skip)]
    pub report: String,
}

impl Grader<'_> {
    pub fn keep(&self) -> Keep {
        if self.command.is_empty() { Keep::Source } else { Keep::Everything }
    }

    /// `on_copied` sees the student's files before anything runs. An error is a fault of the machine.
    pub fn mark(
        &self,
        student: &Student,
        on_copied: impl FnOnce(&Submission) -> Result<()>,
    ) -> Result<Mark> {
        let (mut submission, mut notes) = (Submission::new(self.keep())?, Vec::new());
        let copied = student.copy_to(&mut submission);
        let remark = submission.remark();
        let checked = copied.and_then(|()| {
            on_copied(&submission)?;
            let mut work =
                Work::new(submission, Vec::new(), self.provided.as_ref(), self.flags.timeout())?;
            work.deadline = self.limit.and_then(|limit| Instant::now().checked_add(limit));
            self.check(&work, &mut notes)
        });
        let verdicts = checked.or_else(|error| self.all_failed(error))?;
        let words = self.command.iter().map(|word| word.to_string_lossy().into_owned());
        let subject = [if self.command.is_empty() { "." } else { "--" }.to_owned()]
            .into_iter()
            .chain(words)
            .collect_vec();

        let (mut groups, mut problems) = (Vec::new(), Vec::new());
        for (&(game, _), verdict) in self.suites.iter().zip(&verdicts) {
            let report = Report {
                game,
                verdict,
                flags: self.flags,
                subject: &subject,
                reader: Reader::Student,
            };
            notes.extend(report.exit_remark());
            for item in self.scheme.0.iter().filter(|item| item.game == game) {
                let problem = report.problem().or_else(|| verdict.problem(item.group).cloned());
                groups.push(self.group_mark(item, report, problem.as_ref())?);
                problems.extend(problem);
            }
        }
        Ok(Mark {
            name: student.label.clone(),
            score: groups.iter().map(GroupMark::earned).sum(),
            problem: (problems.len() == groups.len())
                .then(|| problems.iter().map(|problem| &problem.text).unique().join("\n\n")),
            groups,
            id: student.account.as_ref().map(|account| account.id.clone()),
            late: student.account.as_ref().is_some_and(|account| account.is_late),
            doubt: problems
                .iter()
                .find(|problem| !problem.is_compiler_error)
                .map(|problem| problem.cause().to_owned()),
            remark,
            notes,
        })
    }

    /// Returns a verdict for each suite.
    fn check(&self, work: &Work, notes: &mut Vec<String>) -> Result<Vec<Verdict>> {
        if let Some(line) = self.build {
            build::in_shell(line, work)?;
        }
        // Cases run one at a time, because a program may write files in its folder.
        let settings = self.flags.settings(1, Scope::Grading, &|_, _, _| {});
        let mut verdicts = Vec::new();
        for &(game, ref suite) in self.suites {
            verdicts.push(if self.command.is_empty() {
                let task = Task {
                    game,
                    suite: &**suite,
                    settings,
                    purpose: Purpose::Check,
                    call: self.call,
                    knows_k: self.flags.josephus.k.is_some(),
                };
                let checked = source::check(work, task)?;
                let tested = checked
                    .target
                    .map(|target| format!("The grader checked {}.", target.describe()));
                notes.extend(tested.into_iter().chain(checked.notes));
                checked.verdict
            } else {
                let checked = suite.check(&work.program(self.command, &[])?, settings);
                checked.or_else(|error| Verdict::of_error(error, suite.groups()))?
            });
        }
        if !verdicts.iter().all(Verdict::passed) {
            work.submission.check_disk()?;
        }
        Ok(verdicts)
    }

    fn all_failed(&self, error: Error) -> Result<Vec<Verdict>> {
        let problem =
            if error.is::<OutOfTime>() { None } else { Some(error.downcast::<Problem>()?) };
        let copy = || problem.clone().map_or(Error::new(OutOfTime), Error::new);
        self.suites.iter().map(|(_, suite)| Verdict::of_error(copy(), suite.groups())).collect()
    }

    fn group_mark(
        &self,
        item: &Item,
        report: Report<'_>,
        problem: Option<&Problem>,
    ) -> Result<GroupMark> {
        let failure = report
            .verdict
            .failure(item.group)
            .filter(|_| problem.is_none() || !self.command.is_empty());
        Ok(GroupMark {
            name: item.name.clone(),
            points: item.points,
            passed: report.verdict.group_passed(item.group),
            failure: failure
                .map(|failure| to_raw_value(&report::json::record(failure)))
                .transpose()?,
            problem: problem.map(|problem| problem.text.clone()),
            report: match (problem, failure) {
                (Some(problem), _) => report.explain_problem("This could not be tested", problem),
                (_, Some(failure)) => report.explain(failure)?,
                _ => String::new(),
            },
        })
    }
}

impl Mark {
    /// Gives the name, the points earned in each group, and the score.
    pub fn row(&self, name: String) -> impl Iterator<Item = String> {
        let points = self.groups.iter().map(GroupMark::earned).chain([self.score]);
        [name].into_iter().chain(points.map(|points| points.to_string()))
    }

    /// Says in one line why groups could not be run.
    pub fn causes(&self) -> String {
        let problems =
            self.groups.iter().filter_map(|group| group.problem.as_ref()?.split("\n\n").next());
        problems.unique().join("; ")
    }
}

impl GroupMark {
    pub fn earned(&self) -> Points {
        if self.passed { self.points } else { Points::default() }
    }
}
