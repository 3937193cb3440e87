//! `circle check` finds the smallest input that breaks someone else's program.

mod write;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueHint;
use itertools::Itertools;

use super::shared::cases::{CaseFlags, GameName};
use super::shared::flags::{Format, jobs};
use super::shared::progress::Progress;
use super::shared::report::{self, Report};
use super::shared::terminal::note;
use crate::checker::AnySuite;
use crate::checker::session::{Scope, Settings};
use crate::checker::verdict::Verdict;
use crate::io::count::plural;
use crate::io::json;
use crate::io::output::Output;
use crate::process::program::Program;

#[derive(clap::Args)]
#[command(
    // The flags that a report suggests can then be added to any command line.
    args_override_self = true,
    override_usage = "circle check <GAME> [OPTIONS] -- <COMMAND>...\n       circle check <GAME> [OPTIONS] --write <DIR>",
    after_help = "\
COMMAND runs once for each case, without a shell, with the case on its standard input. The first
failure is shrunk to a small input and explained, and the exit status is then 3.

Examples:
  circle check josephus -- python3 mine.py
  circle check nochoice --jobs 4 -- java NoChoice
  circle check list --write cases"
)]
pub struct Args {
    /// Run J cases at once; the report stays the same
    #[arg(long, value_name = "J", default_value_t = 1, value_parser = jobs())]
    jobs: usize,

    /// Run nothing, and write the cases to DIR as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with_all = ["command", "timeout", "jobs"])]
    write: Option<PathBuf>,

    #[command(flatten)]
    cases: CaseFlags,

    /// The program to test, and its arguments
    #[arg(last = true, required_unless_present = "write", value_hint = ValueHint::AnyPath, help_heading = None)]
    command: Vec<OsString>,
}

/// `has_failed` is set before anything is printed, so that a failed write cannot hide a failed check.
pub fn run(args: &Args, format: Format, out: &mut Output, has_failed: &mut bool) -> Result<()> {
    let flags = &args.cases;
    let suite = flags.suite(&flags.groups, &args.command)?;
    if let Some(folder) = &args.write {
        return write::run(&*suite, flags.game, folder, format, out);
    }
    let progress = Progress::new("Checking", None);
    let program = Program::new(&args.command, Path::new("."), flags.timeout())?;
    let on_progress = &|stage, done, total| progress.show(stage, done, total);
    let settings = Settings { jobs: args.jobs, scope: Scope::FirstFailure, on_progress };
    let verdict = suite.check(&program, settings)?;
    drop(progress);
    *has_failed = !verdict.failures.is_empty();
    Ok(match format {
        Format::Text => write_text(out, &*suite, &verdict, args),
        Format::Json => write_json(out, &verdict, flags.game),
    }?)
}

fn write_text(
    out: &mut Output,
    suite: &dyn AnySuite,
    verdict: &Verdict,
    args: &Args,
) -> io::Result<()> {
    let (io_format, flags) = (verdict.io_format.as_ref(), &args.cases);
    if let Some(failure) = verdict.failures.first() {
        return write!(out, "{}", Report { failure, io_format, flags, command: &args.command });
    }
    writeln!(out, "Passed {}.", plural(verdict.cases_run, "case"))?;
    for group in &suite.groups().left_out {
        writeln!(
            out,
            "The group {group} was left out, as it is extra credit. --groups all runs it."
        )?;
    }
    let empty = suite.groups().with_cases.iter().filter(|&&(_, cases)| cases == 0);
    let empty = empty.map(|(name, _)| name).join(", ");
    if !empty.is_empty() {
        writeln!(out, "These groups got no case, so raise --cases to run them: {empty}.")?;
    }
    forgiven_note(verdict).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    io_format.map_or(Ok(()), |format| write!(out, "{}", report::describe(format, flags)))
}

fn write_json(out: &mut Output, verdict: &Verdict, game: GameName) -> io::Result<()> {
    forgiven_note(verdict).into_iter().for_each(note);
    let failure = verdict.failures.first();
    let mut object = json::Object::begin(out, "check")?;
    object.field("game", game)?;
    object.field("passed", failure.is_none())?;
    object.field("cases_run", verdict.cases_run)?;
    if let Some(format) = &verdict.io_format {
        let fits = !format.is_guess || failure.is_none();
        object.field("layout", fits.then(|| json::Entries(format.json.iter().cloned())))?;
    }
    object.field("failure", failure.map(report::record))?;
    object.end()
}

fn forgiven_note(verdict: &Verdict) -> Option<String> {
    let cases = plural(verdict.forgiven, "case");
    (verdict.forgiven > 0).then(|| {
        format!("{cases} timed out at first, but passed on a second run. That is not counted as a failure.")
    })
}
