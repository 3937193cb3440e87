//! `circle grade` checks each submission of a class, and gives marks.

mod files;
mod mark;
mod points;
mod table;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueHint;
use itertools::Itertools;

use self::mark::{Grader, Mark};
use self::points::{Points, Scheme};
use super::shared::cases::{CaseFlags, GameName};
use super::shared::flags::{Format, UsageError, bad_usage, cores, jobs};
use super::shared::progress::Progress;
use crate::io::json;
use crate::io::output::Output;
use crate::process::parallel;
use crate::process::signals::SignalGuard;

#[derive(clap::Args)]
#[command(
    override_usage = "circle grade <GAME> <SUBMISSION>... [OPTIONS] -- <COMMAND>...",
    after_help = "\
Each submission is copied to a temporary folder, where --build and then COMMAND run. That is not a
sandbox: they run with your rights. A group's points are earned if all its cases pass.

Example:
  circle grade nochoice class/* --build \"javac *.java\" --out marks -- java NoChoice"
)]
pub struct Args {
    /// Run COMMAND in the system's shell first, for up to 2 minutes
    #[arg(long, value_name = "COMMAND")]
    build: Option<String>,

    /// The groups to run, and their worth [default: those of check, at 1 each]
    #[arg(long, value_name = "GROUP=P,...", value_delimiter = ',', value_parser = points::parse, conflicts_with = "groups")]
    points: Vec<(String, Points)>,

    /// Grade J submissions at once; no mark depends on it [default: the number of cores]
    #[arg(long, value_name = "J", value_parser = jobs())]
    jobs: Option<usize>,

    /// Write grades.csv and each student's reports to DIR, which must be new or empty
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,

    #[command(flatten)]
    cases: CaseFlags,

    /// A folder for each student
    #[arg(value_name = "SUBMISSION", required = true, value_hint = ValueHint::DirPath, help_heading = None)]
    submissions: Vec<PathBuf>,

    /// The program to test, and its arguments
    #[arg(last = true, required = true, value_hint = ValueHint::AnyPath, help_heading = None)]
    command: Vec<OsString>,
}

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<()> {
    let flags = &args.cases;
    let has_one_task = flags.josephus.expect.is_some() && flags.josephus.first_number.is_some();
    if flags.game == GameName::Josephus && !has_one_task {
        bad_usage!("josephus needs --expect and --first-number, so that all have the same task");
    }
    let submissions = named(&args.submissions)?;
    let groups =
        args.points.iter().map(|(group, _)| group).chain(&flags.groups).cloned().collect_vec();
    let suite = flags.suite(&groups, &args.command)?;
    let scheme = Scheme::new(suite.groups(), &args.points)?;
    suite.check_limits()?;

    // Ctrl-C waits until the copies are removed.
    let guard = SignalGuard::new()?;
    let folder = args.out.as_deref().map(files::Folder::claim).transpose()?;
    let progress = Progress::new("Grading", Some(submissions.len() as u64));
    let grader = Grader {
        flags,
        build: args.build.as_deref(),
        command: &args.command,
        suite: &*suite,
        scheme: &scheme,
    };
    let grade = |(name, path)| {
        guard.check()?;
        grader.mark(name, path).inspect(|_| progress.add(1))
    };
    let jobs = args.jobs.unwrap_or_else(cores);
    let marks = parallel::map_until(submissions.into_iter(), jobs, grade, Result::is_err);
    let marks: Vec<Mark> = marks.into_iter().try_collect()?;
    drop(progress);
    guard.check()?;

    // Neither a full disk nor a closed pipe may cost the other copy of the marks.
    let saved = folder.map_or(Ok(()), |folder| folder.fill(flags.game, &scheme, &marks));
    drop(guard);
    let printed = match format {
        Format::Text => table::write(out, &scheme, &marks),
        Format::Json => write_json(out, flags.game, &scheme, &marks),
    };
    saved.and(printed.map_err(Into::into))
}

/// Names each submission after its folder.
fn named(paths: &[PathBuf]) -> Result<Vec<(String, &Path)>, UsageError> {
    let name = |path: &Path| {
        let resolved = path.canonicalize().unwrap_or_default();
        let name = path.file_name().or(resolved.file_name()).unwrap_or("submission".as_ref());
        name.to_string_lossy().into_owned()
    };
    let named = paths.iter().map(|path| (name(path), path.as_path())).collect_vec();
    // Their reports would share a folder.
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let key = |name: &&String| if ignores_case { name.to_lowercase() } else { name.to_string() };
    match named.iter().map(|(name, _)| name).duplicates_by(key).next() {
        Some(name) => bad_usage!("two submissions are named \"{name}\"; rename one"),
        None => Ok(named),
    }
}

fn write_json(
    out: &mut Output,
    game: GameName,
    scheme: &Scheme,
    marks: &[Mark],
) -> std::io::Result<()> {
    let mut object = json::Object::begin(out, "grade")?;
    object.field("game", game)?;
    object.field("max_score", scheme.max_score())?;
    object.field("submissions", marks)?;
    object.end()
}
