//! Builds and checks one submission, and keeps only what will be reported.

use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use super::args::Args;
use super::points::{Item, Points, Scheme};
use crate::checker::AnySuite;
use crate::checker::trial::{Scope, Settings};
use crate::commands::shared::report::{self, Reader, Report};
use crate::commands::shared::work::command_words;
use crate::io::json::Record;
use crate::process::runner::{Problem, copy_of};
use crate::source::students::Student;
use crate::source::submission::Submission;
use crate::source::work::{Roles, Work};
use crate::source::{self, Checked, build};

pub struct Grader<'a> {
    pub args: &'a Args,
    pub suites: &'a [Box<dyn AnySuite>],
    pub scheme: &'a Scheme,
    pub provided: Option<Submission>,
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
    failure: Option<Record>,
    /// This says why the group could not be run.
    pub problem: Option<String>,
    /// This explains to the student why the group did not pass.
    #[serde(skip)]
    pub report: String,
}

impl Grader<'_> {
    /// `on_copied` sees the student's files before anything runs. An error is a fault of the machine.
    pub fn mark(
        &self,
        student: &Student,
        on_copied: impl FnOnce(&Submission) -> Result<()>,
    ) -> Result<Mark> {
        let Args { command, cases: flags, .. } = self.args;
        let mut submission = Submission::new(self.args.keep())?;
        let copied = student.copy_to(&mut submission).and_then(|()| on_copied(&submission));
        let remark = submission.remark();
        let work = copied.and_then(|()| self.prepare(submission));
        let subject =
            &if command.is_empty() { vec![".".to_owned()] } else { command_words(command) };

        let (mut groups, mut problems, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for suite in self.suites {
            let checked = &match &work {
                Ok(work) => self.check(work, &**suite)?,
                Err(error) => Checked::new(&**suite, Err(copy_of(error)))?,
            };
            let report = Report { checked, flags, subject, reader: Reader::Student };
            let tested = checked
                .target
                .iter()
                .map(|target| format!("The grader checked {}.", target.describe()));
            notes.extend(tested.chain(checked.notes.clone()).chain(report.exit_remark()));
            for item in self.scheme.0.iter().filter(|item| item.game == suite.game()) {
                let problem =
                    report.problem().or_else(|| checked.verdict.problem(item.group).cloned());
                groups.push(GroupMark::new(item, report, problem.as_ref())?);
                problems.extend(problem);
            }
        }
        let texts = problems.iter().map(|problem| &problem.text);
        let doubt = problems.iter().find(|problem| !problem.is_compiler_error);
        Ok(Mark {
            name: student.label.clone(),
            score: groups.iter().map(GroupMark::earned).sum(),
            problem: (problems.len() == groups.len()).then(|| texts.unique().join("\n\n")),
            groups,
            id: student.account.as_ref().map(|account| account.id.clone()),
            late: student.account.as_ref().is_some_and(|account| account.is_late),
            doubt: doubt.map(|problem| problem.cause().to_owned()),
            remark,
            notes,
        })
    }

    fn prepare(&self, submission: Submission) -> Result<Work> {
        let mut work =
            Work::new(submission, Roles::new(), self.provided.as_ref(), self.args.cases.timeout())?;
        work.deadline = self.args.limit.and_then(|limit| Instant::now().checked_add(limit));
        self.args.build.iter().try_for_each(|line| build::in_shell(line, &work))?;
        Ok(work)
    }

    fn check<'a>(&self, work: &'a Work, suite: &'a dyn AnySuite) -> Result<Checked<'a>> {
        let Args { command, cases, source, .. } = self.args;
        // Cases run one at a time, because a program may write files in its folder.
        let settings = Settings { jobs: 1, scope: Scope::Grading, ..cases.settings() };
        let checked = match command.is_empty() {
            true => source::check(work, suite, source.task(cases, settings))?,
            false => Checked::new(suite, suite.check(&work.program(command, &[])?, settings))?,
        };
        if !checked.verdict.passed() {
            work.submission.check_disk()?;
        }
        Ok(checked)
    }
}

impl Mark {
    /// Says in one line why groups could not be run.
    pub fn causes(&self) -> String {
        let problems =
            self.groups.iter().filter_map(|group| group.problem.as_ref()?.split("\n\n").next());
        problems.unique().join("; ")
    }
}

impl GroupMark {
    fn new(item: &Item, report: Report<'_>, problem: Option<&Problem>) -> Result<Self> {
        let verdict = &report.checked.verdict;
        let failure =
            verdict.failure(item.group).filter(|_| problem.is_none() || report.is_of_command());
        Ok(Self {
            name: item.name.clone(),
            points: item.points,
            passed: verdict.group_passed(item.group),
            failure: failure.map(report::json::record),
            problem: problem.map(|problem| problem.text.clone()),
            report: match (problem, failure) {
                (Some(problem), _) => report.explain_problem("This could not be tested", problem),
                (_, Some(failure)) => report.explain(failure)?,
                _ => String::new(),
            },
        })
    }

    pub fn earned(&self) -> Points {
        if self.passed { self.points } else { Points::default() }
    }
}
