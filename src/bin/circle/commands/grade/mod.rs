//! `circle grade` checks each submission of a class, and gives marks.

mod args;
mod feedback;
mod files;
mod gradebook;
mod mark;
mod points;
mod table;

use std::io::Write;

use anyhow::{Context, Result, anyhow};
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
use crate::process::runner::UnusableTool;
use crate::process::signals::SignalGuard;
use crate::source::platform::PLATFORMS;
use crate::source::students::{Class, Student};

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
    notes.iter().for_each(|line| note(Escaped(line)));

    // Ctrl-C waits until the copies are removed, and the finished students' marks are saved.
    let guard = SignalGuard::new()?;
    let provided = args.source.provided(args.keep())?;
    let grader = Grader { args, suites: &suites, scheme: &scheme, provided };
    let folder = args.out.as_deref().map(Folder::claim).transpose()?;
    let games = args.game.to_string_lossy();
    let grade = |student: &Student| {
        let mut sources = None;
        let mark = grader.mark(student, |copy| {
            sources = folder.as_ref().map(|folder| folder.hold_sources(copy)).transpose()?;
            Ok(())
        })?;
        guard.check()?;
        if let Some(folder) = &folder {
            folder.save_student(&mark.name, &feedback::files(&games, &scheme, &mark)?, sources)?;
        }
        Ok(mark)
    };
    let (marks, graded) = grade_all(&students, args.jobs.unwrap_or_else(cores), &guard, grade);
    drop(grader);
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
    let printed = print(out, format, &games, &scheme, &finished);
    notes.iter().flatten().filter(|_| saved.is_ok()).for_each(|line| note(Escaped(line)));
    drop(waiting_signal);
    graded.and(saved).and(printed)
}

/// Returns an entry for each student, and the error that left any of them without a mark.
fn grade_all(
    students: &[Student],
    mut jobs: usize,
    guard: &SignalGuard,
    grade: impl Fn(&Student) -> Result<Mark> + Sync,
) -> (Vec<Option<Mark>>, Result<()>) {
    let progress = Progress::new("Grading", Some(students.len() as u64));
    let attempt = |place: usize| {
        guard.check()?;
        let result = grade(&students[place]).map(Ok).or_else(|error| error.downcast().map(Err));
        result.inspect(|_| progress.add(1))
    };
    let mut results: Vec<Option<Result<Mark, UnusableTool>>> =
        students.iter().map(|_| None).collect();
    let fault = loop {
        let waiting = results.iter().positions(Option::is_none).collect_vec();
        let done = parallel::map_until(
            waiting.iter().copied(),
            jobs.min(waiting.len()),
            attempt,
            Result::is_err,
        );
        let mut fault = None;
        for (place, result) in waiting.into_iter().zip(done) {
            results[place] = result.map_err(|error| fault = Some(error)).ok();
        }
        // The machine may have run out of something, such as file handles, so fewer jobs try again.
        if fault.is_none() || jobs == 1 || guard.check().is_err() {
            break fault;
        }
        jobs /= 2;
    };
    drop(progress);
    let mut unusable = None;
    for (student, result) in students.iter().zip(&results) {
        if let Some(Err(tool)) = result {
            note(Escaped(&format!("{} was not graded: {tool}.", student.label)));
            unusable = Some(anyhow!(tool.clone()));
        }
    }
    let marks = results.into_iter().map(|result| result?.ok()).collect_vec();
    let count = plural(marks.iter().filter(|mark| mark.is_none()).count() as u64, "submission");
    (marks, fault.or(unusable).map_or(Ok(()), Err).context(format!("{count} got no mark")))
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
) -> Result<()> {
    if format == Format::Text {
        table::write(out, scheme, marks)?;
    } else {
        let mut object = json::Object::begin(&mut *out, "grade")?;
        object.field("game", games)?;
        object.field("max_score", scheme.max_score())?;
        object.field("submissions", marks)?;
        object.end()?;
    }
    Ok(out.flush()?)
}
