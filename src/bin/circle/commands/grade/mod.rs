//! `circle grade` checks each submission of a class, and gives marks.

mod again;
mod args;
mod grader;
mod print;
mod sandbox;
mod scheme;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

pub use self::args::Args;
use self::grader::Grader;
use super::shared::flags::{Format, cores};
use super::shared::progress::Progress;
use super::shared::terminal::note;
use crate::course::class::Class;
use crate::course::folder::Folder;
use crate::course::ledger::{Ledger, Rules};
use crate::course::mark::Mark;
use crate::course::platform::{MOODLE, PLATFORMS};
use crate::course::rows::Rows;
use crate::course::student::Student;
use crate::formats::gradebook::{Gradebook, Wanted};
use crate::io::count::plural;
use crate::io::escape::Escaped;
use crate::io::file::folder_name;
use crate::io::output::Output;
use crate::io::usage::{UsageError, bad_usage};
use crate::languages::site::{Conditions, Stakes};
use crate::process::parallel;
use crate::process::signals::SignalGuard;

pub fn run(mut args: Args, format: Format, out: &mut Output) -> Result<()> {
    let Class { mut students, notes } = match args.run_as {
        // An autograder's one submission is whatever its student has chosen.
        Some(_) => Class::each_of(&args.submissions)?,
        None => Class::find(&args.submissions, args.keep())?,
    };
    again::recall(&mut args, &students)?;
    let (args, options) = (&args, &args.options());
    let (suites, scheme) = scheme::read(args, options)?;
    check_names(&students)?;
    notes.iter().for_each(|line| note(Escaped(line)));
    let gradebook = read_gradebook(args, &students)?;
    let rows = gradebook.as_ref().map(|gradebook| Rows::find(gradebook, &students));
    rows.iter().for_each(|rows| rows.note_lateness(&mut students));
    // Anonymous work matches no row, but the teacher can still use its marks and feedback.
    if !students.iter().any(|student| student.account.as_ref().is_some_and(|it| it.is_anonymous)) {
        check_matches(rows.as_ref(), &students)?;
    }
    let sandbox = sandbox::open(args, students.len())?;

    // Ctrl-C waits until the copies are removed, and the finished students' marks are saved.
    let guard = SignalGuard::new()?;
    let provided = args.source.provided(args.keep())?;
    let timeout = options.timeout();
    let conditions = Conditions { timeout, deadline: None, sandbox, stakes: Stakes::Marks };
    let is_confined = conditions.is_confined();
    let grader = Grader { args, options, suites: &suites, scheme: &scheme, provided, conditions };
    let folder = args.out.as_deref().map(Folder::claim).transpose()?;
    if let Some(folder) = &folder {
        students.iter().try_for_each(|student| folder.add_sources(student, args.keep()))?;
    }
    let grade = |student: &Student, jobs| {
        let mark = grader.mark(student, jobs)?;
        Ok(guard.check().map(|()| mark)?)
    };
    let (results, graded) = grade_all(&students, args.jobs.unwrap_or_else(cores), &guard, grade);
    drop(grader);
    if results.iter().all(Result::is_err) {
        drop(folder);
        return graded;
    }

    let rules = Rules { may_overwrite: args.overwrite, has_own_build: args.build.is_some() };
    let ledger = Ledger::new(&scheme, &students, results, rows.as_ref(), rules);
    let filled = gradebook.as_ref().map(|gradebook| gradebook.filled(&ledger.cells)).transpose()?;
    let games = args.game.to_string_lossy();
    // Neither a full disk nor a closed pipe may cost the other copy of the marks.
    let saved = folder.map_or(Ok(()), |folder| folder.save(&args.task(), &ledger, filled));
    let waiting_signal = Some(guard).filter(|guard| guard.check().is_err());
    if let (Ok(()), Some(gradebook)) = (&saved, &gradebook) {
        print::notes_on_gradebook(&ledger, gradebook);
    }
    let printed = match format {
        Format::Text => print::text(out, &ledger, args.out.as_deref().filter(|_| saved.is_ok())),
        Format::Json => print::json(out, &games, &ledger, is_confined),
    };
    drop(waiting_signal);
    graded.and(saved).and(check_matches(rows.as_ref(), &students)).and(printed.map_err(Into::into))
}

fn read_gradebook(args: &Args, students: &[Student]) -> Result<Option<Gradebook>> {
    let (Some(path), Some(heading)) = (&args.gradebook, &args.column) else { return Ok(None) };
    let ids = &PLATFORMS.iter().filter_map(|platform| platform.id_heading).collect_vec();
    let may_be_worksheet = students.iter().any(|student| student.account_on(MOODLE).is_some());
    Gradebook::read(path, &Wanted { heading, ids, may_be_worksheet }).map(Some)
}

fn check_matches(rows: Option<&Rows<'_>>, students: &[Student]) -> Result<()> {
    let Some(rows) = rows else { return Ok(()) };
    let (student, cause) = (&students[0].label, rows.matches[0].clone().err().unwrap_or_default());
    ensure!(
        rows.matches.iter().any(Result::is_ok),
        "no submission matches a row of the gradebook; for {student}, {cause}. Expected the gradebook of this class and assignment"
    );
    Ok(())
}

/// Returns each student's mark or why there is none, and the first error that left one without a mark.
fn grade_all(
    students: &[Student],
    jobs: usize,
    guard: &SignalGuard,
    grade: impl Fn(&Student, usize) -> Result<Mark> + Sync,
) -> (Vec<Result<Mark, String>>, Result<()>) {
    let progress = Progress::new("Grading", Some(students.len() as u64));
    let attempt = |student, jobs| {
        guard.check()?;
        grade(student, jobs).inspect(|_| progress.add(1))
    };
    let jobs = jobs.min(students.len());
    let results =
        parallel::map_until(students.iter(), jobs, |student| attempt(student, jobs), |_| false);
    // The other jobs may have taken something that this one needed, such as memory or file handles.
    let again_alone = |(student, result): (_, Result<_>)| result.or_else(|_| attempt(student, 1));
    let results = students.iter().zip(results).map(again_alone).collect_vec();
    drop(progress);
    let mut fault = None;
    let explain = |(student, result): (&Student, Result<_>)| {
        result.map_err(sandbox::advise).map_err(|error| {
            let cause = match guard.check() {
                Ok(()) => format!("{error:#}"),
                Err(_) => "the run was stopped first".to_owned(),
            };
            note(Escaped(&format!("{} was not graded: {cause}.", student.label)));
            fault.get_or_insert(error);
            cause
        })
    };
    let results = students.iter().zip(results).map(explain).collect_vec();
    let count =
        plural(results.iter().filter(|result| result.is_err()).count() as u64, "submission");
    (results, fault.map_or(Ok(()), Err).context(format!("{count} got no mark")))
}

fn check_names(students: &[Student]) -> Result<(), UsageError> {
    // Their reports would share a folder.
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let key = |name: &&String| {
        folder_name(&if ignores_case { name.to_lowercase() } else { name.to_string() })
    };
    match students.iter().map(|student| &student.label).duplicates_by(key).next() {
        Some(name) => bad_usage!("two submissions are named \"{name}\"; rename one"),
        None => Ok(()),
    }
}
