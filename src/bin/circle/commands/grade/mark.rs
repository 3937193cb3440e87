//! Builds and checks one submission, and keeps only what will be reported.

use std::time::Instant;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde::Serialize;

use super::args::Args;
use super::points::{Item, Points, Scheme};
use crate::checker::AnySuite;
use crate::checker::trial::{Scope, Settings};
use crate::checker::verdict::ShownCase;
use crate::commands::shared::report::{self, Reader, Report};
use crate::commands::shared::work::command_words;
use crate::io::json::Record;
use crate::process::program::Kind;
use crate::process::runner::{Problem, copy_of};
use crate::process::sandbox::room::{Machine, has_low_limits};
use crate::source::control::{self, Reached};
use crate::source::language::Language;
use crate::source::students::Student;
use crate::source::submission::Submission;
use crate::source::work::{Conditions, Roles, Work};
use crate::source::{self, Checked, build, tools};

pub struct Grader<'a> {
    pub args: &'a Args,
    pub suites: &'a [Box<dyn AnySuite>],
    pub scheme: &'a Scheme,
    pub provided: Option<Submission>,
    pub conditions: Conditions,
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
    /// Tells whether the work got as far as its cases.
    #[serde(skip)]
    pub is_built: bool,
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
    /// `on_copied` sees the student's files before anything runs. An error is a fault of the machine,
    /// which this many `jobs` share.
    pub fn mark(
        &self,
        student: &Student,
        jobs: usize,
        on_copied: impl FnOnce(&Submission) -> Result<()>,
    ) -> Result<Mark> {
        let Args { command, cases: flags, .. } = self.args;
        let machine = Machine::now(jobs);
        let mut submission = Submission::new(self.args.keep())?;
        let copied = student.copy_to(&mut submission).and_then(|()| on_copied(&submission));
        let remark = submission.remark();
        let work = copied.and_then(|()| self.prepare(submission));
        let subject =
            &if command.is_empty() { vec![".".to_owned()] } else { command_words(command) };

        let results = self.suites.iter().map(|suite| match &work {
            Ok(work) => self.check(work, &**suite),
            Err(error) => Checked::new(&**suite, Err(copy_of(error))),
        });
        let results: Vec<_> = results.try_collect()?;
        self.confirm(&results, &machine, jobs)?;

        let (mut groups, mut problems, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for checked @ Checked { suite, .. } in &results {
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
            is_built: work.is_ok(),
            remark,
            notes,
        })
    }

    fn prepare(&self, submission: Submission) -> Result<Work> {
        let deadline = self.args.limit.and_then(|limit| Instant::now().checked_add(limit));
        let conditions = Conditions { deadline, ..self.conditions.clone() };
        let work = Work::new(submission, Roles::new(), self.provided.as_ref(), conditions)?;
        self.args.build.iter().try_for_each(|line| build::in_shell(line, &work))?;
        Ok(work)
    }

    fn check<'a>(&self, work: &'a Work, suite: &'a dyn AnySuite) -> Result<Checked<'a>> {
        let Args { command, cases, source, .. } = self.args;
        // Cases run one at a time, because a program may write files in its folder.
        let settings = Settings { jobs: 1, scope: Scope::Grading, ..cases.settings() };
        if command.is_empty() {
            return source::check(work, suite, source.task(cases, settings));
        }
        let needs = tools::for_command(command, work.conditions.sandbox.is_some());
        let program = work.program(Kind::Tested, command, &needs, None)?;
        Checked::new(suite, suite.check(&program, settings))
    }

    /// Fails unless the points that were lost are surely the student's doing.
    fn confirm(&self, results: &[Checked<'_>], machine: &Machine, jobs: usize) -> Result<()> {
        let mut failures = results.iter().flat_map(|checked| &checked.verdict.failures);
        let may_be_disturbed =
            jobs > 1 && failures.any(|failure| failure.shown == ShownCase::DoesNotRepeat);
        ensure!(!may_be_disturbed, "a failure did not repeat, and another job may have caused it");

        let reached = Checked::reached(results);
        let words = self.args.command.iter().map(|word| word.to_string_lossy());
        let words = words.chain(self.args.build.iter().map(Into::into)).join(" ");
        let is_started = |language: &Language| {
            words.split([' ', ';', '&', '|']).any(|word| language.is_started_by(word))
                && language.command().is_ok()
        };
        let in_command = Language::ALL.into_iter().filter(is_started).collect_vec();
        let has_no_control = in_command.is_empty() && !self.args.command.is_empty();
        ensure!(
            !(has_no_control && reached >= Reached::SomeAnswers && has_low_limits()),
            "the code did not finish, and the limits that `ulimit -a` shows may be the cause; raise them"
        );
        let in_source = results.iter().filter_map(Checked::failed_language);
        control::confirm(machine, &self.conditions, reached, in_source.chain(in_command))
    }
}

/// No program of ours can show that the teacher's `--build` works in the sandbox. Other work must.
pub fn doubt_if_none_is_built(marks: &mut [Option<Mark>]) {
    if marks.iter().flatten().all(|mark| !mark.is_built) {
        for mark in marks.iter_mut().flatten() {
            mark.doubt
                .get_or_insert("--build failed for every submission, so it may be at fault".into());
        }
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
