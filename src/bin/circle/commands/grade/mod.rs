//! `circle grade` checks each submission of a class, and gives marks.

mod feedback;
mod files;
mod gradebook;
mod mark;
mod points;
mod table;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::ValueHint;
use itertools::Itertools;

use self::files::{Folder, folder_name};
use self::mark::{Grader, Mark};
use self::points::{Points, Scheme};
use super::shared::cases::{CaseFlags, Subject};
use super::shared::flags::{Format, UsageError, bad_usage, cores, jobs};
use super::shared::progress::Progress;
use super::shared::terminal::note;
use super::shared::work::{self, GameWord, SourceFlags};
use crate::exercises::game::Game;
use crate::formats::gradebook::Gradebook;
use crate::io::count::plural;
use crate::io::escape::Escaped;
use crate::io::output::Output;
use crate::io::{duration, json};
use crate::process::parallel;
use crate::process::runner::UnusableTool;
use crate::process::signals::SignalGuard;
use crate::source::platform::PLATFORMS;
use crate::source::students::{Class, Student};

#[derive(clap::Args)]
#[command(
    override_usage = "circle grade <GAME> <SUBMISSION>... [OPTIONS] [-- <COMMAND>...]",
    after_help = "\
Each submission is copied to a temporary folder, and is built and checked there. That is not a
sandbox: it runs with your rights. A group's points are earned if all its cases pass.

Examples:
  circle grade list,nochoice submissions.zip --out marks
  circle grade survivor class/* --provide starter --out marks
  circle grade nochoice class/* --build make -- ./nochoice"
)]
pub struct Args {
    /// The exercise, or several with commas between them
    #[arg(value_parser = GameWord)]
    game: OsString,

    /// A download from Canvas, Moodle, Blackboard or Brightspace; or each student's folder, file or zip
    #[arg(value_name = "SUBMISSION", required = true, value_hint = ValueHint::AnyPath)]
    submissions: Vec<PathBuf>,

    /// Write the marks and each student's reports to DIR, which must be new or empty
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,

    /// The gradebook as the platform exports it; a filled copy goes to --out
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, requires_all = ["column", "out"])]
    gradebook: Option<PathBuf>,

    /// The gradebook's column for the marks: its heading, or the start of it
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    column: Option<String>,

    /// The groups to run, and their worth [default: those of check, at 1 each]
    #[arg(long, value_name = "GROUP=P,...", value_delimiter = ',', value_parser = points::parse, conflicts_with = "groups")]
    points: Vec<(String, Points)>,

    /// The time for one submission; groups that it cuts short fail [default: none]
    #[arg(long, value_name = "TIME", value_parser = duration::parse_limit)]
    limit: Option<Duration>,

    /// Grade J submissions at once [default: the number of cores]
    #[arg(long, value_name = "J", value_parser = jobs())]
    jobs: Option<usize>,

    /// Run LINE in the system's shell before COMMAND, for up to 2 minutes
    #[arg(long, value_name = "LINE", requires = "command")]
    build: Option<String>,

    #[command(flatten)]
    cases: CaseFlags,

    #[command(flatten)]
    source: SourceFlags,

    /// The program to test, if circle is not to build the source itself
    #[arg(last = true, conflicts_with = "call", value_hint = ValueHint::AnyPath, help_heading = None)]
    command: Vec<OsString>,
}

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
    suites.iter().try_for_each(|(_, suite)| suite.check_limits())?;
    let ids = PLATFORMS.iter().filter_map(|platform| platform.id_heading).collect_vec();
    let gradebook = args.gradebook.as_ref().zip(args.column.as_ref());
    let gradebook =
        gradebook.map(|(path, heading)| Gradebook::read(path, heading, &ids)).transpose()?;
    let (call, build) = (args.source.call.as_deref(), args.build.as_deref());
    let mut grader = Grader {
        flags,
        suites: &suites,
        scheme: &scheme,
        provided: None,
        call,
        build,
        command: &args.command,
        limit: args.limit,
    };
    let Class { students, notes } = Class::find(&args.submissions, grader.keep())?;
    check_names(&students)?;
    notes.iter().for_each(|line| note(Escaped(line)));

    // Ctrl-C waits until the copies are removed, and the finished students' marks are saved.
    let guard = SignalGuard::new()?;
    grader.provided = args.source.provided(grader.keep())?;
    let (folder, games) =
        (args.out.as_deref().map(Folder::claim).transpose()?, args.game.to_string_lossy());
    let (marks, graded) =
        grade_all(&students, args.jobs.unwrap_or_else(cores), &guard, |student| {
            let mut sources = None;
            let mark = grader.mark(student, |copy| {
                folder
                    .as_ref()
                    .map(|folder| folder.hold_sources(copy))
                    .transpose()
                    .map(|held| sources = held)
            })?;
            guard.check()?;
            let save = |folder: &Folder<'_>| {
                folder.save_student(&mark.name, &feedback::files(&games, &scheme, &mark)?, sources)
            };
            folder.as_ref().map_or(Ok(()), save).map(|()| mark)
        });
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
    let mut results: Vec<Option<Result<Mark, UnusableTool>>> =
        students.iter().map(|_| None).collect();
    let stopped = loop {
        let waiting = results.iter().positions(Option::is_none).collect_vec();
        let attempt = |&place: &usize| {
            let graded = guard.check().map_err(Into::into).and_then(|()| grade(&students[place]));
            graded.map(Ok).or_else(|error| error.downcast().map(Err)).inspect(|_| progress.add(1))
        };
        let mut fault = None;
        for (result, &place) in
            parallel::map_until(waiting.iter(), jobs.min(waiting.len()), attempt, Result::is_err)
                .into_iter()
                .zip(&waiting)
        {
            match result {
                Ok(result) => results[place] = Some(result),
                Err(error) => fault = Some(error),
            }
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
    (
        marks,
        stopped
            .or(unusable)
            .map_or(Ok(()), |error| Err(error.context(format!("{count} got no mark")))),
    )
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
