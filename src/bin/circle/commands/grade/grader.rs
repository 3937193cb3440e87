//! Builds and checks one submission, and keeps only what will be reported.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::args::Args;
use crate::checker::AnySuite;
use crate::checker::trial::Settings;
use crate::checker::verdict::{Failure, FailureKind, Outcome, ShownCase};
use crate::commands::shared::report::{self, Reader, Report};
use crate::commands::shared::work::command_words;
use crate::course::mark::{GroupMark, Mark};
use crate::course::points::{Item, Points, Scheme, Worth};
use crate::course::student::Student;
use crate::exercises::exercise::COLLECTIONS;
use crate::io::file::file_name;
use crate::languages::command;
use crate::languages::list::{language_of, other_language};
use crate::languages::site::Conditions;
use crate::plan;
use crate::plan::options::{Options, Subject};
use crate::plan::search::Search;
use crate::process::runner::Problem;
use crate::process::sandbox::room::{Machine, has_low_limits};
use crate::source::check::{self, Checked};
use crate::source::control::{self, Reached};
use crate::source::target::Target;
use crate::work::read::{Roles, Work};
use crate::work::strays;
use crate::work::submission::Submission;

pub struct Grader<'a> {
    pub args: &'a Args,
    pub options: &'a Options,
    pub suites: &'a [Arc<dyn AnySuite>],
    pub scheme: &'a Scheme,
    pub provided: Option<Submission>,
    pub conditions: Conditions,
}

impl Grader<'_> {
    /// An error is a fault of the machine, which this many `jobs` share.
    pub fn mark(&self, student: &Student, jobs: usize) -> Result<Mark> {
        let (command, options) = (&self.args.command, self.options);
        let machine = Machine::now(jobs);
        let mut submission = Submission::new(self.args.keep())?;
        let copied = student.work.copy_to(&mut submission);
        let (remark, lost_files) = (submission.remark(), lost_files(student, &submission)?);
        let work = copied.and_then(|()| self.prepare(submission));
        let work = work.map(Ok).or_else(|error| Outcome::of_error(error).map(Err))?;
        let (results, unused_files) = match &work {
            Ok(work) => self.check(work)?,
            Err(outcome) => {
                (self.suites.iter().map(|it| Checked::of_all(it, outcome)).collect(), Vec::new())
            }
        };
        self.confirm(&results, &machine, jobs)?;

        let subject =
            &if command.is_empty() { vec![".".to_owned()] } else { command_words(command) };
        let (mut groups, mut notes) = (Vec::new(), Vec::new());
        for (section, checked) in results.iter().enumerate() {
            let report = Report { checked, options, subject, reader: Reader::Student };
            let tested = checked.target.iter().filter_map(Target::describe);
            let tested = tested.map(|target| format!("The grader checked {target}."));
            notes.extend(tested.chain(checked.notes.clone()).chain(report.exit_remark()));
            for item in self.scheme.0.iter().filter(|item| item.section == section) {
                groups.push(group_mark(item, report)?);
            }
        }
        let is_cut_short =
            results.iter().flat_map(|it| it.verdict.failures()).any(Failure::is_cut_short);
        Ok(Mark {
            groups,
            is_built: work.is_ok(),
            is_cut_short,
            breaches: results
                .iter()
                .flat_map(|it| &it.verdict.breaches)
                .map(breach)
                .unique()
                .collect(),
            lost_files,
            unused_files: unused_files.iter().map(|path| path.display().to_string()).collect(),
            untested_main: results.iter().find_map(|it| Some(it.untested_main?.name())),
            remark,
            notes,
        })
    }

    fn prepare(&self, submission: Submission) -> Result<Work> {
        let deadline = self.args.limit.and_then(|limit| Instant::now().checked_add(limit));
        let conditions = Conditions { deadline, ..self.conditions.clone() };
        let work = Work::new(submission, Roles::new(), self.provided.as_ref(), conditions)?;
        self.args.build.iter().try_for_each(|line| command::in_shell(line, &work.site))?;
        Ok(work)
    }

    /// Also lists the files that could have been meant for a game that did not pass.
    fn check<'a>(&self, work: &'a Work) -> Result<(Vec<Checked<'a>>, Vec<PathBuf>)> {
        // Cases run one at a time, because a program may write files in its folder.
        let settings = Settings { jobs: 1, ..self.options.settings() };
        if let Subject::Command(words) = &self.options.subject {
            return Ok((
                check::command(command::program(&work.site, words)?, self.suites, settings)?,
                Vec::new(),
            ));
        }
        let plans = plan::for_suites(
            &Search::new(&work.sources, &work.reading_guard()),
            self.suites,
            self.options.wanted(),
        )?;
        let results = check::source(work, &plans, settings)?;
        let failed = plans.iter().zip(&results).filter(|(_, checked)| !checked.verdict.passed());
        let unused = failed.flat_map(|(plan, _)| &plan.unused).map(|file| file.path.clone());
        let unused = unused.chain(strays::find(work)).unique().collect();
        Ok((results, unused))
    }

    /// Fails unless the points that were lost are surely the student's doing.
    fn confirm(&self, results: &[Checked<'_>], machine: &Machine, jobs: usize) -> Result<()> {
        let mut failures = results.iter().flat_map(|checked| checked.verdict.failures());
        let may_be_disturbed =
            jobs > 1 && failures.any(|failure| failure.shown == ShownCase::DoesNotRepeat);
        ensure!(!may_be_disturbed, "a failure did not repeat, and another job may have caused it");

        let reached = Reached::by(results);
        let words = self.args.command.iter().map(|word| word.to_string_lossy());
        let words = words.chain(self.args.build.iter().map(Into::into)).join(" ");
        let in_command = command::languages_in(&words);
        let has_no_control = in_command.is_empty() && !self.args.command.is_empty();
        ensure!(
            !(has_no_control && reached >= Reached::SomeAnswers && has_low_limits()),
            "the code did not finish, and the limits that `ulimit -a` shows may be the cause; raise them"
        );
        let in_source = control::failed_languages(results);
        control::confirm(machine, &self.conditions, reached, in_source.chain(in_command))
    }
}

/// Lists the source files of the student's earlier attempts that the `last` one lacks.
fn lost_files(student: &Student, last: &Submission) -> Result<Vec<String>> {
    let source_names = |submission: &Submission| {
        let is_source =
            |file: &PathBuf| language_of(file).is_some() || other_language(file).is_some();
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
    for attempt in &student.earlier {
        let mut copy = Submission::new(last.keep)?;
        match attempt.copy_to(&mut copy) {
            Err(error) if error.is::<Problem>() => continue,
            copied => copied?,
        }
        names.extend(source_names(&copy)?);
    }
    let kept = if names.is_empty() { Vec::new() } else { source_names(last)? };
    names.retain(|name| !kept.iter().any(|other| other.eq_ignore_ascii_case(name)));
    Ok(names.into_iter().unique().collect())
}

fn breach(failure: &Failure) -> String {
    let place = failure.location.as_ref().map(|it| format!(", in {}, line {}", it.file, it.line));
    report::failure::reason(failure) + &place.unwrap_or_default()
}

fn group_mark(item: &Item, report: Report<'_>) -> Result<GroupMark> {
    let outcome = report.checked.verdict.outcome(item.group).context("a group was not judged")?;
    let (passed, failure) = (outcome.is_passed(), outcome.failure());
    let problem = outcome.obstacle().map(|obstacle| report.problem_of(obstacle));
    let counts = match item.worth {
        Worth::Usual | Worth::ExtraCredit => passed,
        Worth::Penalty if item.group == COLLECTIONS => {
            failure.is_some_and(|it| it.kind == FailureKind::Forbidden)
        }
        Worth::Penalty => failure.is_some_and(|failure| !failure.is_cut_short()),
    };
    Ok(GroupMark {
        name: item.name.clone(),
        points: item.points,
        passed,
        failure: failure.map(|failure| report::json::record(item.group, failure)),
        game: item.game,
        worth: item.worth,
        cause: problem
            .as_ref()
            .map(|it| it.cause().to_owned())
            .or(failure.map(report::failure::reason)),
        earned: if counts { item.points } else { Points::ZERO },
        report: match (&problem, failure) {
            (Some(problem), _) => report.explain_problem("This could not be tested", problem),
            (_, Some(failure)) => report.explain(item.group, failure)?,
            _ => String::new(),
        },
        problem,
    })
}
