//! `circle check` finds the smallest input that breaks someone else's program.

mod print;
mod write;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueHint;
use itertools::Itertools;

use self::print::{Outcome, Printer};
use super::shared::cases::{CaseFlags, Subject};
use super::shared::flags::{Format, UsageError, bad_usage, cores, jobs};
use super::shared::progress::Progress;
use super::shared::work::{self, GameWord, SourceFlags};
use crate::checker::session::Scope;
use crate::exercises::game::Game;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;
use crate::formats::menu::Structure;
use crate::io::output::Output;
use crate::process::program::Program;
use crate::source::native::Purpose;
use crate::source::target::Target;
use crate::source::work::Work;
use crate::source::{self, Checked, Task, find};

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

    /// The program to test, and its arguments
    #[arg(last = true, conflicts_with_all = ["sources", "provide", "call"], value_hint = ValueHint::AnyPath, help_heading = None)]
    command: Vec<OsString>,
}

/// `has_failed` is set before anything is printed, so that a failed write cannot hide a failed check.
pub fn run(args: &Args, format: Format, out: &mut Output, has_failed: &mut bool) -> Result<()> {
    let (games, sources) = args.games_and_sources()?;
    let flags = &args.cases;
    if let Some(folder) = &args.write {
        let [game] = games[..] else { bad_usage!("--write needs just one game") };
        let (_, suite) = flags.suites(&games, &flags.groups, Subject::Files)?.swap_remove(0);
        return write::run(&*suite, game, folder, format, out);
    }
    let (outcomes, subject) = if args.command.is_empty() {
        let work = args.source.work(&sources, flags.timeout())?;
        let paths = sources.iter().map(|path| path.display().to_string());
        (check_source(args, &games, &work)?, args.source.words().into_iter().chain(paths).collect())
    } else {
        let words = args.command.iter().map(|word| word.to_string_lossy().into_owned());
        (check_command(args, &games)?, ["--".to_owned()].into_iter().chain(words).collect())
    };
    *has_failed = outcomes.iter().any(|outcome| !outcome.verdict.passed());
    let printer = Printer { flags, subject, is_one_game: games.len() == 1 };
    match format {
        Format::Text => printer.write_text(out, &outcomes),
        Format::Json => printer.write_json(out, &outcomes),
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

fn check_command(args: &Args, games: &[Game]) -> Result<Vec<Outcome>> {
    let (flags, progress) = (&args.cases, Progress::new("Checking", None));
    let suites = flags.suites(games, &flags.groups, Subject::Command(&args.command))?;
    let program = Program::new(&args.command, Path::new("."), flags.timeout())?;
    let on_progress = |stage, done, total| progress.show(stage, done, total);
    let settings = flags.settings(args.jobs.unwrap_or(1), Scope::FirstFailure, &on_progress);
    let outcomes = suites.into_iter().map(|(game, suite)| {
        let mut verdict = suite.check(&program, settings)?;
        // A command that cannot start is a mistake in the command line, and says nothing of the program.
        verdict.not_run.pop().map_or(Ok(()), |(_, problem)| Err(problem))?;
        Ok(Outcome { game, groups: suite.groups().clone(), verdict, built: None })
    });
    outcomes.collect()
}

fn check_source(args: &Args, games: &[Game], work: &Work) -> Result<Vec<Outcome>> {
    let call = args.source.call.as_deref();
    let games = match (games, call) {
        ([], None) => find::games(work),
        ([], Some(_)) => vec![Game::Josephus],
        _ => games.to_vec(),
    };
    args.source.check_call(&games)?;
    let mut flags = args.cases.clone();
    let mut suites = flags.suites(&games, &flags.groups, Subject::Source)?;
    let only =
        only_class(work).filter(|_| games.contains(&Game::Survivor) && flags.structure.is_none());
    flags.structure = flags.structure.or(only);
    // This fails if --groups names the missing class, and that group should then be failed.
    if only.is_some()
        && let Ok(without_missing) = flags.suites(&games, &flags.groups, Subject::Source)
    {
        suites = without_missing;
    }
    let progress = Progress::new("Checking", None);
    let on_progress = |stage, done, total| progress.show(stage, done, total);
    let settings = flags.settings(args.jobs.unwrap_or_else(cores), Scope::EveryGroup, &on_progress);
    let outcomes = suites.into_iter().map(|(game, suite)| {
        let task = Task {
            game,
            suite: &*suite,
            settings,
            purpose: Purpose::Check,
            call,
            knows_k: flags.josephus.k.is_some(),
        };
        let Checked { verdict, target, mut notes, .. } = source::check(work, task)?;
        let missing = only
            .filter(|_| game == Game::Survivor)
            .map(|found| SURVIVOR_CLASSES[1 - found as usize]);
        notes.extend(
            missing.map(|class| format!("The class {class} is missing, so it was not tested.")),
        );
        notes.extend(work.submission.remark().map(|remark| format!("circle {remark}.")));
        Ok(Outcome {
            game,
            groups: suite.groups().clone(),
            verdict,
            built: Some(print::Built::new(target.as_ref(), notes)),
        })
    });
    outcomes.try_collect()
}

/// Finds the Survivor class, if the work has just one of the two.
fn only_class(work: &Work) -> Option<Structure> {
    let Ok(Target::Classes(files)) = find::target(work, Game::Survivor) else { return None };
    Structure::ALL.into_iter().filter(|&class| files[class as usize].is_some()).exactly_one().ok()
}
