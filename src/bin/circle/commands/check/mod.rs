//! `circle check` finds the smallest input that breaks someone else's program.

mod print;
mod write;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::ValueHint;
use itertools::Itertools;

use super::shared::cases::CaseFlags;
use super::shared::flags::{Format, cores, jobs};
use super::shared::progress::Progress;
use super::shared::report::{Reader, Report};
use super::shared::sandbox::SandboxFlags;
use super::shared::work::{self, GameWord, SourceFlags, command_words};
use crate::checker::AnySuite;
use crate::checker::trial::Settings;
use crate::checker::verdict::Obstacle;
use crate::exercises::game::Game;
use crate::io::output::Output;
use crate::io::usage::{UsageError, bad_usage};
use crate::languages::site::{Conditions, Stakes};
use crate::plan;
use crate::plan::options::{Options, Subject};
use crate::plan::search::Search;
use crate::process::program::Program;
use crate::process::sandbox::limits::USUAL_MEMORY_BYTES;
use crate::process::sandbox::room::Machine;
use crate::source::check::{self, Checked};
use crate::source::control::{self, Reached};
use crate::work::read::Work;

#[derive(clap::Args)]
#[command(
    // The flags that a report suggests can then be added to any command line.
    args_override_self = true,
    override_usage = "circle check [GAME] <SOURCE>... [OPTIONS]\n       circle check <GAME> [OPTIONS] -- <COMMAND>...\n       circle check <GAME> [OPTIONS] --write <DIR>",
    after_help = "\
circle builds and runs Java, C, C++, Python and JavaScript. For another language, give the COMMAND
that runs your program. It runs once for each case, with the case on its standard input.

The first failure is shrunk to a small input and explained, and the exit status is then 3.

Examples:
  circle check .
  circle check josephus mine.py
  circle check ring mine.py
  circle check josephus -- ruby mine.rb
  circle check list --write cases"
)]
pub struct Args {
    /// The exercise, or several with commas between them [default: those in SOURCE]
    #[arg(value_parser = GameWord, value_hint = ValueHint::AnyPath)]
    game: Option<OsString>,

    /// Your source files, a folder or a zip
    #[arg(value_name = "SOURCE", value_hint = ValueHint::AnyPath)]
    sources: Vec<PathBuf>,

    /// Run J cases at once [default: the number of cores, or 1 with a COMMAND]
    #[arg(long, value_name = "J", value_parser = jobs())]
    jobs: Option<usize>,

    /// Run nothing, and write the cases to DIR as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["command", "timeout", "jobs", "sources", "provide", "call"])]
    write: Option<PathBuf>,

    #[command(flatten)]
    cases: CaseFlags,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    sandbox: SandboxFlags,

    /// The program to test, and its arguments
    #[arg(last = true, conflicts_with_all = ["sources", "provide", "call"], value_hint = ValueHint::AnyPath, help_heading = None)]
    command: Vec<OsString>,
}

/// `has_failed` is set before anything is printed, so that a failed write cannot hide a failed check.
pub fn run(args: &Args, format: Format, out: &mut Output, has_failed: &mut bool) -> Result<()> {
    let (games, sources) = args.games_and_sources()?;
    let subject = if args.write.is_some() { Subject::Files } else { Subject::of(&args.command) };
    let options = &args.cases.options(args.source.call.as_ref(), subject, false);
    let suites = || options.suites(&games, &options.groups, options.structure);
    let mut report = |results: &[Checked<'_>], subject: &[String], is_confined| {
        *has_failed = results.iter().any(|checked| !checked.verdict.passed());
        let reports = results.iter().map(|checked| Report {
            checked,
            options,
            subject,
            reader: Reader::User,
        });
        anyhow::Ok(match format {
            Format::Text => print::text(&reports.collect_vec())?,
            Format::Json => print::json(&reports.collect_vec(), games.len() == 1, is_confined),
        })
    };
    let text = if let Some(folder) = &args.write {
        let [_] = games[..] else { bad_usage!("--write needs just one game") };
        return write::run(&*suites()?[0], folder, format, out);
    } else if args.command.is_empty() {
        let subject = [args.sandbox.words(), args.source.words(&sources)].concat();
        args.sandbox.for_own_code(USUAL_MEMORY_BYTES, |sandbox| {
            let conditions = Conditions {
                timeout: options.timeout(),
                deadline: None,
                sandbox,
                stakes: Stakes::Report,
            };
            let work = args.source.work(&sources, conditions)?;
            report(
                &check_source(args, options, &games, &work)?,
                &subject,
                work.site.conditions.is_confined(),
            )
        })?
    } else {
        report(&check_command(args, options, &suites()?)?, &command_words(&args.command), false)?
    };
    // Ctrl-C waits while the copy exists, so the copy is removed before a slow reader can block the output.
    Ok(out.write_all(text.as_bytes())?)
}

/// Takes the outlines of `work` to a plan for each game, and each plan to a verdict.
fn check_source<'a>(
    args: &Args,
    options: &Options,
    games: &[Game],
    work: &'a Work,
) -> Result<Vec<Checked<'a>>> {
    let plans =
        plan::for_check(&Search::new(&work.sources, &work.reading_guard()), games, options)?;

    let (machine, progress) = (Machine::now(1), Progress::new("Checking", None));
    let on_progress = &|stage, done, total| progress.show(stage, done, total);
    let settings =
        Settings { on_progress, jobs: args.jobs.unwrap_or_else(cores), ..options.settings() };
    let mut results = check::source(work, &plans, settings)?;

    let languages = control::failed_languages(&results);
    control::confirm(&machine, &work.site.conditions, Reached::by(&results), languages)?;
    let remark = work.submission.remark().map(|remark| format!("circle {remark}."));
    results.iter_mut().for_each(|checked| checked.notes.extend(remark.clone()));
    Ok(results)
}

fn check_command(
    args: &Args,
    options: &Options,
    suites: &[Arc<dyn AnySuite>],
) -> Result<Vec<Checked<'static>>> {
    let progress = Progress::new("Checking", None);
    let on_progress = &|stage, done, total| progress.show(stage, done, total);
    let settings = Settings { on_progress, jobs: args.jobs.unwrap_or(1), ..options.settings() };
    let program = Program::new(&args.command, Path::new("."), options.timeout())?;
    let results = check::command(program, suites, settings)?;
    // A command that cannot start is a mistake in the command line, and says nothing of the program.
    match results.first().and_then(|checked| checked.verdict.obstacle()) {
        Some(Obstacle::Problem(problem)) => Err(problem.clone().into()),
        _ => Ok(results),
    }
}

impl Args {
    /// The first word is a SOURCE if it is no game. No games are returned then.
    fn games_and_sources(&self) -> Result<(Vec<Game>, Vec<PathBuf>), UsageError> {
        const EXAMPLES: &str = "as in `circle check .` or `circle check josephus mine.py`";
        let needs_source = self.command.is_empty() && self.write.is_none();
        let Some(first) = &self.game else {
            bad_usage!("expected a game or your source code, {EXAMPLES}")
        };
        let is_path =
            Path::new(first).exists() || first.to_string_lossy().contains(['.', '/', '\\']);
        match work::games(first) {
            Ok(_) if needs_source && self.sources.is_empty() => {
                bad_usage!("expected your source code, {EXAMPLES}; or -- and a command")
            }
            Err(_) if needs_source && is_path => {
                Ok((Vec::new(), [&[first.into()], &self.sources[..]].concat()))
            }
            games => Ok((games?, self.sources.clone())),
        }
    }
}
