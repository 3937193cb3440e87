//! `circle check`: finds the smallest input that breaks someone else's program.

mod write;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueHint;
use itertools::Itertools;

use super::shared::cases::{CaseFlags, GameName, Purpose};
use super::shared::finding::{self, Report};
use super::shared::flags::{Format, jobs};
use super::shared::progress::Progress;
use super::shared::terminal::note;
use crate::checker::program::Program;
use crate::checker::suite::AnySuite;
use crate::checker::verdict::Verdict;
use crate::checker::{Extent, Setting};
use crate::io::count::plural;
use crate::io::json;
use crate::io::output::Output;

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

/// Known before it is printed, so that the exit status does not hang on the printing.
pub enum Outcome {
    Written(Vec<PathBuf>),
    Checked(Box<dyn AnySuite>, Box<Verdict>),
}

pub fn run(args: &Args) -> Result<Outcome> {
    let flags = &args.cases;
    let purpose =
        if args.write.is_some() { Purpose::Files } else { Purpose::Command(&args.command) };
    let mut suite = flags.suite(&flags.groups, purpose)?;
    if let Some(folder) = &args.write {
        return Ok(Outcome::Written(write::cases(&*suite, folder)?));
    }
    let progress = Progress::new("Checking", None);
    // A given case past a limit is refused before anything runs. For `josephus` that hangs on the layout.
    if !flags.input.is_empty() && flags.game != GameName::Josephus {
        suite.work_out()?;
    }
    let verdict = suite.examine(Setting {
        runner: &Program::new(&args.command, Path::new("."), flags.timeout())?,
        jobs: args.jobs,
        extent: Extent::FirstFailure,
        on_progress: &|stage, done, total| progress.show(stage, done, total),
    })?;
    Ok(Outcome::Checked(suite, Box::new(verdict)))
}

impl Outcome {
    pub fn has_failure(&self) -> bool {
        matches!(self, Self::Checked(_, verdict) if !verdict.findings.is_empty())
    }

    pub fn write(&self, args: &Args, format: Format, out: &mut Output) -> io::Result<()> {
        match (self, format) {
            (Self::Written(paths), _) => write::list(out, args.cases.game, paths, format),
            (Self::Checked(suite, verdict), Format::Text) => {
                write_text(out, &**suite, verdict, args)
            }
            (Self::Checked(_, verdict), Format::Json) => write_json(out, verdict, args.cases.game),
        }
    }
}

fn write_text(
    out: &mut Output,
    suite: &dyn AnySuite,
    verdict: &Verdict,
    args: &Args,
) -> io::Result<()> {
    let (layout, flags) = (verdict.layout.as_ref(), &args.cases);
    if let Some(finding) = verdict.findings.first() {
        return Report { finding, layout, flags, command: &args.command }.write(out);
    }
    writeln!(out, "Passed {}.", plural(verdict.cases_run, "case"))?;
    for group in suite.extra_credit() {
        writeln!(
            out,
            "The group {group} was left out, as it is extra credit. --groups all runs it."
        )?;
    }
    let unrun = suite
        .groups()
        .into_iter()
        .filter(|&(_, cases)| cases == 0)
        .map(|(name, _)| name)
        .join(", ");
    if !unrun.is_empty() {
        writeln!(out, "These groups got no case, so raise --cases to run them: {unrun}.")?;
    }
    forgiveness(verdict).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    layout.map_or(Ok(()), |layout| finding::write_layout(out, layout, flags))
}

fn write_json(out: &mut Output, verdict: &Verdict, game: GameName) -> io::Result<()> {
    forgiveness(verdict).into_iter().for_each(note);
    let failure = verdict.findings.first();
    let mut object = json::Object::begin(out, "check")?;
    object.field("game", game)?;
    object.field("passed", failure.is_none())?;
    object.field("cases_run", verdict.cases_run)?;
    if let Some(layout) = &verdict.layout {
        let fits = !layout.is_doubtful || failure.is_none();
        object.field(
            "layout",
            fits.then(|| json::Entries(layout.description.json.iter().cloned())),
        )?;
    }
    object.field("failure", failure.map(finding::record))?;
    object.end()
}

fn forgiveness(verdict: &Verdict) -> Option<String> {
    let cases = plural(verdict.forgiven, "case");
    (verdict.forgiven > 0).then(|| {
        format!("{cases} timed out at first, but not on a second run, and that is forgiven.")
    })
}
