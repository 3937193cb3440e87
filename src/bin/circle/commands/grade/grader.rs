//! Builds and checks one submission, and keeps only what will be reported.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::args::Args;
use crate::checker::AnySuite;
use crate::checker::trial::{Scope, Settings};
use crate::checker::verdict::{Failure, FailureKind, ShownCase};
use crate::commands::shared::report::{self, Reader, Report};
use crate::commands::shared::work::command_words;
use crate::course::folder::Sources;
use crate::course::mark::{GroupMark, Mark};
use crate::course::points::{Item, Points, Scheme, Worth};
use crate::course::students::Student;
use crate::exercises::exercise::COLLECTIONS;
use crate::io::file::file_name;
use crate::process::program::Kind;
use crate::process::runner::{Problem, copy_of};
use crate::process::sandbox::room::{Machine, has_low_limits};
use crate::source::control::{self, Reached};
use crate::source::language::{Language, other_language};
use crate::source::submission::{EARLIER_ATTEMPTS, Submission};
use crate::source::work::{Conditions, Roles, Work};
use crate::source::{self, Checked, build, tools};

pub struct Grader<'a> {
    pub args: &'a Args,
    pub suites: &'a [Box<dyn AnySuite>],
    pub scheme: &'a Scheme,
    pub provided: Option<Submission>,
    pub conditions: Conditions,
}

impl Grader<'_> {
    /// The student's files are added to `sources` before anything runs. An error is a fault of the
    /// machine, which this many `jobs` share.
    pub fn mark(&self, student: &Student, sources: Option<&Sources>, jobs: usize) -> Result<Mark> {
        let Args { command, cases: flags, .. } = self.args;
        let machine = Machine::now(jobs);
        let mut submission = Submission::new(self.args.keep())?;
        let copied = student.work.copy_to(&mut submission);
        if let (Ok(()), Some(sources)) = (&copied, sources) {
            sources.add(&submission, Path::new(""))?;
        }
        let (remark, lost_files) =
            (submission.remark(), lost_files(student, &submission, sources)?);
        let work = copied.and_then(|()| self.prepare(submission));
        let results = self.suites.iter().map(|suite| match &work {
            Ok(work) => self.check(work, &**suite),
            Err(error) => Checked::new(&**suite, Err(copy_of(error))),
        });
        let results: Vec<_> = results.try_collect()?;
        self.confirm(&results, &machine, jobs)?;

        let subject =
            &if command.is_empty() { vec![".".to_owned()] } else { command_words(command) };
        let (mut groups, mut notes) = (Vec::new(), Vec::new());
        for checked in &results {
            let report = Report { checked, flags, subject, reader: Reader::Student };
            let tested =
                checked.target.iter().map(|it| format!("The grader checked {}.", it.describe()));
            notes.extend(tested.chain(checked.notes.clone()).chain(report.exit_remark()));
            for item in self.scheme.0.iter().filter(|item| item.game == checked.suite.game()) {
                groups.push(group_mark(item, report)?);
            }
        }
        let is_cut_short =
            results.iter().flat_map(|it| &it.verdict.failures).any(Failure::is_cut_short);
        Ok(Mark { groups, is_built: work.is_ok(), is_cut_short, lost_files, remark, notes })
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

/// Saves the student's earlier attempts, and lists their source files that the `last` one lacks.
fn lost_files(
    student: &Student,
    last: &Submission,
    sources: Option<&Sources>,
) -> Result<Vec<String>> {
    let source_names = |submission: &Submission| {
        let is_source =
            |file: &PathBuf| Language::of(file).is_some() || other_language(file).is_some();
        anyhow::Ok(
            submission
                .files()?
                .into_iter()
                .filter(is_source)
                .map(|file| file_name(&file))
                .collect_vec(),
        )
    };
    let mut names = Vec::new();
    for (number, attempt) in (1..).zip(&student.earlier) {
        let mut copy = Submission::new(last.keep)?;
        match attempt.copy_to(&mut copy) {
            Err(error) if error.is::<Problem>() => continue,
            copied => copied?,
        }
        names.extend(source_names(&copy)?);
        let place = Path::new(EARLIER_ATTEMPTS).join(u32::to_string(&number));
        sources.iter().try_for_each(|sources| sources.add(&copy, &place))?;
    }
    let kept = if names.is_empty() { Vec::new() } else { source_names(last)? };
    names.retain(|name| !kept.iter().any(|other| other.eq_ignore_ascii_case(name)));
    Ok(names.into_iter().unique().collect())
}

fn group_mark(item: &Item, report: Report<'_>) -> Result<GroupMark> {
    let verdict = &report.checked.verdict;
    let problem = report.problem().or_else(|| verdict.problem(item.group).cloned());
    let failure =
        verdict.failure(item.group).filter(|_| problem.is_none() || report.is_of_command());
    let forbidden = failure.filter(|failure| failure.kind == FailureKind::Forbidden);
    let passed = verdict.group_passed(item.group);
    let counts = match item.worth {
        Worth::Usual | Worth::ExtraCredit => passed,
        Worth::Penalty if item.group == COLLECTIONS => forbidden.is_some(),
        Worth::Penalty => {
            problem.is_none() && failure.is_some_and(|failure| !failure.is_cut_short())
        }
    };
    let place = |failure: &Failure| {
        failure
            .location
            .as_ref()
            .map(|it| format!(", in {}, line {}", it.file, it.line))
            .unwrap_or_default()
    };
    Ok(GroupMark {
        name: item.name.clone(),
        points: item.points,
        passed,
        failure: failure.map(report::json::record),
        worth: item.worth,
        earned: if counts { item.points } else { Points::ZERO },
        forbidden: forbidden.map(|failure| report::failure::reason(failure) + &place(failure)),
        report: match (&problem, failure) {
            (Some(problem), _) => report.explain_problem("This could not be tested", problem),
            (_, Some(failure)) => report.explain(failure)?,
            _ => String::new(),
        },
        problem,
    })
}
