//! `circle check` finds the smallest input that breaks someone else's program.

mod print;
mod write;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueHint;
use itertools::Itertools;

use super::shared::cases::{CaseFlags, Subject};
use super::shared::flags::{Format, UsageError, bad_usage, cores, jobs};
use super::shared::progress::Progress;
use super::shared::report::{Reader, Report};
use super::shared::sandbox::SandboxFlags;
use super::shared::work::{self, GameWord, SourceFlags, command_words};
use crate::checker::AnySuite;
use crate::checker::trial::Settings;
use crate::checker::verdict::Obstacle;
use crate::exercises::game::Game;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;
use crate::formats::menu::Structure;
use crate::io::output::Output;
use crate::languages::site::{Conditions, Stakes};
use crate::process::call::Ability;
use crate::process::program::Program;
use crate::process::sandbox::limits::USUAL_MEMORY_BYTES;
use crate::process::sandbox::room::Machine;
use crate::source::check::{self, Checked};
use crate::source::control::{self, Reached};
use crate::source::find;
use crate::source::work::Work;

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
    let flags = &args.cases;
    if let Some(folder) = &args.write {
        let [_] = games[..] else { bad_usage!("--write needs just one game") };
        let suites = flags.suites(&games, &flags.groups, Subject::Files)?;
        return write::run(&*suites[0], folder, format, out);
    }
    let text = if args.command.is_empty() {
        args.sandbox.for_own_code(USUAL_MEMORY_BYTES, |sandbox| {
            let conditions = Conditions {
                timeout: flags.timeout(),
                deadline: None,
                sandbox,
                stakes: Stakes::Report,
            };
            let work = args.source.work(&sources, conditions)?;
            let subject = [args.sandbox.words(), args.source.words(&sources)].concat();
            check(args, &games, Some(&work), &subject, format, has_failed)
        })?
    } else {
        check(args, &games, None, &command_words(&args.command), format, has_failed)?
    };
    // Ctrl-C waits while the copy exists, so the copy is removed before a slow reader can block the output.
    Ok(out.write_all(text.as_bytes())?)
}

/// Returns the report on `work`, or else on the COMMAND. `subject` names that on a command line.
fn check(
    args: &Args,
    games: &[Game],
    work: Option<&Work>,
    subject: &[String],
    format: Format,
    has_failed: &mut bool,
) -> Result<String> {
    let mut flags = args.cases.clone();
    flags.is_for_one_check = true;
    let flags = &flags;
    let only = work.filter(|_| flags.structure.is_none()).and_then(only_class);
    let suites = match work {
        Some(work) => suites_for_source(args, flags, games, work, only)?,
        None => flags.suites(games, &flags.groups, Subject::Command(&args.command))?,
    };
    let progress = Progress::new("Checking", None);
    let on_progress = &|stage, done, total| progress.show(stage, done, total);
    let settings = Settings { on_progress, ..flags.settings() };
    let results = match work {
        Some(work) => check_source(args, work, only, &suites, settings)?,
        None => check_command(args, &suites, settings)?,
    };
    drop(progress);
    *has_failed = results.iter().any(|checked| !checked.verdict.passed());

    let reports =
        results.iter().map(|checked| Report { checked, flags, subject, reader: Reader::User });
    let is_confined = work.is_some_and(|work| work.site.conditions.is_confined());
    Ok(match format {
        Format::Text => print::text(&reports.collect_vec())?,
        Format::Json => print::json(&reports.collect_vec(), games.len() == 1, is_confined),
    })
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

fn suites_for_source(
    args: &Args,
    flags: &CaseFlags,
    games: &[Game],
    work: &Work,
    only: Option<Structure>,
) -> Result<Vec<Box<dyn AnySuite>>> {
    let games = match (games, &args.source.call) {
        ([], None) => find::games(work),
        ([], Some(_)) => vec![Game::Josephus],
        _ => games.to_vec(),
    };
    args.source.check_call(&games)?;
    let mut flags = flags.clone();
    // `all` means the groups that the language has.
    let classes = find::classes(work, Game::Survivor).unwrap_or_default();
    if classes.iter().any(|(_, file)| file.language.traits.ability == Ability::Methods) {
        flags.groups.retain(|group| group != "all");
    }
    let suites = flags.suites(&games, &flags.groups, Subject::Source)?;
    if !games.contains(&Game::Survivor) || only.is_none() {
        return Ok(suites);
    }
    // A missing class is left out. That fails if --groups names it, and its group is then failed.
    flags.structure = only;
    Ok(flags.suites(&games, &flags.groups, Subject::Source).unwrap_or(suites))
}

fn check_source<'a>(
    args: &Args,
    work: &'a Work,
    only: Option<Structure>,
    suites: &'a [Box<dyn AnySuite>],
    settings: Settings<'_>,
) -> Result<Vec<Checked<'a>>> {
    let (machine, jobs) = (Machine::now(1), args.jobs.unwrap_or_else(cores));
    let mut results = check::source(
        work,
        suites,
        Settings { jobs, ..settings },
        args.source.wanted(&args.cases),
    )?;
    for checked in &mut results {
        if let Some(found) = only.filter(|_| checked.suite.game() == Game::Survivor) {
            let class = SURVIVOR_CLASSES[1 - found as usize].name;
            checked.notes.push(format!("The class {class} is missing, so it was not tested."));
        }
        checked.notes.extend(work.submission.remark().map(|remark| format!("circle {remark}.")));
    }
    let languages = control::failed_languages(&results);
    control::confirm(&machine, &work.site.conditions, Reached::by(&results), languages)?;
    Ok(results)
}

fn check_command<'a>(
    args: &Args,
    suites: &'a [Box<dyn AnySuite>],
    settings: Settings<'_>,
) -> Result<Vec<Checked<'a>>> {
    let program = Program::new(&args.command, Path::new("."), args.cases.timeout())?;
    let results =
        check::command(program, suites, Settings { jobs: args.jobs.unwrap_or(1), ..settings })?;
    // A command that cannot start is a mistake in the command line, and says nothing of the program.
    match results.first().and_then(|checked| checked.verdict.obstacle()) {
        Some(Obstacle::Problem(problem)) => Err(problem.clone().into()),
        _ => Ok(results),
    }
}

/// Finds the Survivor class, if the work has just one of the two.
fn only_class(work: &Work) -> Option<Structure> {
    let [(class, _)] = find::classes(work, Game::Survivor).ok()?[..] else { return None };
    Structure::ALL
        .into_iter()
        .find(|&structure| SURVIVOR_CLASSES[structure as usize].name == class.name)
}
