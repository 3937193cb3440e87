//! These are the flags of `circle grade`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use itertools::Itertools;

use crate::commands::shared::cases::CaseFlags;
use crate::commands::shared::flags::jobs;
use crate::commands::shared::sandbox::SandboxFlags;
use crate::commands::shared::work::{GameWord, SourceFlags};
use crate::course::points::{self, Points};
use crate::course::record::Task;
use crate::io::duration;
use crate::plan::options::{Options, Subject};
use crate::work::submission::Keep;

#[derive(clap::Args)]
#[command(
    override_usage = "circle grade <GAME> <SUBMISSION>... [OPTIONS] [-- <COMMAND>...]",
    after_help = "\
Each submission is copied, built and checked in a sandbox, where it cannot reach your files, the
network or the other submissions. A group's points are earned if all its cases pass.

Examples:
  circle grade list,nochoice submissions.zip --out marks
  circle grade survivor class/* --provide starter --out marks
  circle grade nochoice class/* --build make -- ./nochoice"
)]
pub struct Args {
    /// The exercise, or several with commas between them
    #[arg(value_parser = GameWord)]
    pub game: OsString,

    /// A download from Canvas, Moodle, Blackboard or Brightspace; or each student's folder, file or zip
    #[arg(value_name = "SUBMISSION", required = true, value_hint = ValueHint::AnyPath)]
    pub submissions: Vec<PathBuf>,

    /// Write the marks and each student's reports to DIR, which must be new or empty
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,

    /// The gradebook as the platform exports it; a filled copy goes to --out
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, requires_all = ["column", "out"])]
    pub gradebook: Option<PathBuf>,

    /// The gradebook's column for the marks: its heading, or the first words of it
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    pub column: Option<String>,

    /// Replace numbers that the column has already; text such as EX is always kept
    #[arg(long, requires = "gradebook")]
    pub overwrite: bool,

    /// The groups, games or classes to run, and their worth; a negative one is a penalty [default: those of check, at 1 each]
    #[arg(long, value_name = "GROUP=P,...", value_delimiter = ',', value_parser = points::parse, conflicts_with = "groups")]
    pub points: Vec<(String, Points)>,

    /// The time for one submission; work that it cuts short gets no mark [default: none]
    #[arg(long, value_name = "TIME", value_parser = duration::parse_limit)]
    pub limit: Option<Duration>,

    /// Grade J submissions at once [default: the number of cores]
    #[arg(long, value_name = "J", value_parser = jobs())]
    pub jobs: Option<usize>,

    /// Run LINE in the system's shell before COMMAND, for up to 2 minutes
    #[arg(long, value_name = "LINE", requires = "command")]
    pub build: Option<String>,

    #[command(flatten)]
    pub cases: CaseFlags,

    #[command(flatten)]
    pub source: SourceFlags,

    #[command(flatten)]
    pub sandbox: SandboxFlags,

    /// As root, run one submission's code as USER; that is enough where there is no sandbox
    #[arg(long, value_name = "USER", value_hint = ValueHint::Username, conflicts_with = "no_sandbox")]
    #[arg(help_heading = "For the sandbox")]
    pub run_as: Option<String>,

    /// The program to test, if circle is not to build the source itself
    #[arg(last = true, conflicts_with = "call", value_hint = ValueHint::AnyPath, help_heading = None)]
    pub command: Vec<OsString>,
}

impl Args {
    pub fn options(&self) -> Options {
        self.cases.options(self.source.call.as_ref(), Subject::of(&self.command), true)
    }

    pub fn task(&self) -> Task {
        let points =
            self.points.iter().map(|(group, points)| format!("{group}={points}")).join(",");
        let points = (!points.is_empty()).then(|| vec!["--points".to_owned(), points]);
        let flags = points.into_iter().chain(self.options().all_flags()).concat();
        Task { game: self.game.to_string_lossy().into_owned(), flags, has_only_points: false }
    }

    pub fn keep(&self) -> Keep {
        if self.command.is_empty() { Keep::Source } else { Keep::Everything }
    }
}
