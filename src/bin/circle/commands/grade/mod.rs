//! `circle grade` checks each submission of a class, and gives marks.

mod args;
mod feedback;
mod files;
mod gradebook;
mod mark;
mod points;
mod sandbox;
mod table;

use std::io::Write;

use anyhow::{Context, Result};
use itertools::Itertools;

pub use self::args::Args;
use self::files::{Folder, folder_name};
use self::mark::{Grader, Mark};
use self::points::Scheme;
use super::shared::cases::Subject;
use super::shared::flags::{Format, UsageError, bad_usage, cores};
use super::shared::progress::Progress;
use super::shared::terminal::note;
use super::shared::work;
use crate::exercises::game::Game;
use crate::formats::gradebook::Gradebook;
use crate::io::count::plural;
use crate::io::escape::Escaped;
use crate::io::json;
use crate::io::output::Output;
use crate::process::parallel;
use crate::process::signals::SignalGuard;
use crate::source::platform::PLATFORMS;
use crate::source::students::{Class, Student};
use crate::source::work::{Conditions, Stakes};

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    let (flags, games) = (&args.cases, work::games(&args.game)?);
    let subject =
        if args.command.is_empty() { Subject::Source } else { Subject::Command(&args.command) };
    let has_one_task = flags.josephus.expect.is_some() && flags.josephus.first_number.is_some();
    if games.contains(&Game::Josephus) && !args.command.is_empty() && !has_one_task {
        bad_usage!("josephus needs --expect and --first-number, so that all have the same task");
    }
    args.source.check_call(&games)?;
    let groups =
        args.points.iter().map(|(group, _)| group).chain(&flags.groups).cloned().collect_vec();
    let suites = flags.suites(&games, &groups, subject)?;
    let scheme = Scheme::new(&suites, games.len() > 1, &args.points)?;
    suites.iter().try_for_each(|suite| suite.check_limits())?;
    let ids = PLATFORMS.iter().filter_map(|platform| platform.id_heading).collect_vec();
    let gradebook = args.gradebook.as_ref().zip(args.column.as_ref());
    let gradebook =
        gradebook.map(|(path, heading)| Gradebook::read(path, heading, &ids)).transpose()?;
    let Class { students, notes } = Class::find(&args.submissions, args.keep())?;
    check_names(&students)?;
    let sandbox = sandbox::open(args, students.len())?;
    notes.iter().for_each(|line| note(Escaped(line)));

    // Ctrl-C waits until the copies are removed, and the finished students' marks are saved.
    let guard = SignalGuard::new()?;
    let provided = args.source.provided(args.keep())?;
    let conditions =
        Conditions { timeout: flags.timeout(), deadline: None, sandbox, stakes: Stakes::Marks };
    let is_confined = conditions.is_confined();
    let grader = Grader { args, suites: &suites, scheme: &scheme, provided, conditions };
    let folder = args.out.as_deref().map(Folder::claim).transpose()?;
    let games = args.game.to_string_lossy();
    let grade = |student: &Student, jobs| {
        let mut sources = None;
        let mark = grader.mark(student, jobs, |copy| {
            sources = folder.as_ref().map(|folder| folder.hold_sources(copy)).transpose()?;
            Ok(())
        })?;
        guard.check()?;
        if let Some(folder) = &folder {
            folder.save_student(&mark.name, &feedback::files(&games, &scheme, &mark)?, sources)?;
        }
        Ok(mark)
    };
    let (mut marks, graded) = grade_all(&students, args.jobs.unwrap_or_else(cores), &guard, grade);
    drop(grader);
    if args.build.is_some() {
        mark::doubt_if_none_is_built(&mut marks);
    }
    let finished = marks.iter().flatten().collect_vec();
    if finished.is_empty() {
        drop(folder);
        return graded;
    }
    let filled = gradebook.map(|gradebook| gradebook::fill(&gradebook, &scheme, &students, &marks));
    let (filled, notes) = filled.transpose()?.unzip();
    // Neither a full disk nor a closed pipe may cost the other copy of the marks.
    let saved = folder.map_or(Ok(()), |folder| folder.save_tables(&scheme, &finished, filled));
    let waiting_signal = Some(guard).filter(|guard| guard.check().is_err());
    let printed = print(out, format, &games, &scheme, &finished, is_confined);
    notes.iter().flatten().filter(|_| saved.is_ok()).for_each(|line| note(Escaped(line)));
    drop(waiting_signal);
    graded.and(saved).and(printed)
}

/// Returns an entry for each student, and the error that left any of them without a mark.
fn grade_all(
    students: &[Student],
    jobs: usize,
    guard: &SignalGuard,
    grade: impl Fn(&Student, usize) -> Result<Mark> + Sync,
) -> (Vec<Option<Mark>>, Result<()>) {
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
    let (mut marks, mut fault) = (Vec::new(), None);
    for (student, result) in students.iter().zip(results) {
        let result = result.map_err(sandbox::advise).map_err(|error| {
            if guard.check().is_ok() {
                note(Escaped(&format!("{} was not graded: {error:#}.", student.label)));
            }
            fault.get_or_insert(error);
        });
        marks.push(result.ok());
    }
    let count = plural(marks.iter().filter(|mark| mark.is_none()).count() as u64, "submission");
    (marks, fault.map_or(Ok(()), Err).context(format!("{count} got no mark")))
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

fn print(
    out: &mut Output,
    format: Format,
    games: &str,
    scheme: &Scheme,
    marks: &[&Mark],
    is_confined: bool,
) -> Result<()> {
    if format == Format::Text {
        table::write(out, scheme, marks)?;
    } else {
        let mut object = json::Object::begin(&mut *out, "grade")?;
        object.field("game", games)?;
        object.field("max_score", scheme.max_score())?;
        object.field("submissions", marks)?;
        object.field("sandbox", is_confined)?;
        object.end()?;
    }
    Ok(out.flush()?)
}
