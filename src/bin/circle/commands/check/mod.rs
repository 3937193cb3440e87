//! `circle check`: finds the smallest input that breaks someone else's program.

mod args;
mod report;
mod write;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub use self::args::Args;
use self::args::GameName;
use self::report::{Failed, Report};
use super::shared::flags::{Format, UsageError};
use super::shared::progress::Progress;
use super::shared::terminal;
use crate::checker::Checker;
use crate::checker::program::Program;
use crate::checker::suite::Suite;
use crate::exercises::exercise::{Exercise, Layout};
use crate::exercises::list::List;
use crate::exercises::nochoice::NoChoice;
use crate::exercises::survivor::Survivor;
use crate::io::output::Output;

/// Known before it is printed, so that the exit status does not hang on the printing.
pub enum Outcome {
    Written(GameName, Vec<PathBuf>),
    Checked(GameName, Box<Report>),
}

impl Outcome {
    pub fn has_failure(&self) -> bool {
        matches!(self, Self::Checked(_, report) if report.finding.is_some())
    }

    pub fn write(&self, out: &mut Output, format: Format) -> io::Result<()> {
        match (self, format) {
            (Self::Written(game, paths), _) => write::list(out, *game, paths, format),
            (Self::Checked(_, report), Format::Text) => report.write_text(out),
            (Self::Checked(game, report), Format::Json) => report.write_json(out, *game),
        }
    }
}

pub fn run(args: &Args) -> Result<Outcome> {
    for (flag, is_given, game, name) in [
        ("--impl", args.structure.is_some(), GameName::Survivor, "survivor"),
        ("--players", args.players.is_some(), GameName::Nochoice, "nochoice"),
        ("--ace", args.ace.is_some(), GameName::Nochoice, "nochoice"),
    ] {
        if is_given && args.game != game {
            bail!(UsageError(format!("{flag} applies only to `circle check {name}`")));
        }
    }
    match args.game {
        GameName::List => check(&List, args),
        GameName::Nochoice => {
            let players = args.players.map(|players| players as usize);
            check(&NoChoice { ace: args.ace.unwrap_or_default().into(), players }, args)
        }
        GameName::Survivor => check(&Survivor { structure: args.structure }, args),
    }
}

fn check<E: Exercise + Layout<E::Case>>(exercise: &E, args: &Args) -> Result<Outcome> {
    // Every file is read now, so that a bad one is reported before anything runs.
    let suite = match &args.input[..] {
        [] => Suite::Generated { exercise, seed: args.seed, cases: args.cases },
        paths => {
            Suite::Given(paths.iter().map(|path| read(exercise, path)).collect::<Result<_>>()?)
        }
    };
    if let Some(folder) = &args.write {
        return Ok(Outcome::Written(args.game, write::cases(exercise, &suite, folder)?));
    }
    let progress = Progress::new("Checking", None);
    let checker = Checker {
        exercise,
        layout: exercise,
        runner: &Program::new(&args.command, args.timeout)?,
        on_progress: &|stage, done, total| progress.show(stage, done, total),
    };
    let (cases_run, finding) = checker.check(&suite)?;
    let finding = finding.and_then(|finding| Failed::new(exercise, finding));
    Ok(Outcome::Checked(args.game, Box::new(Report { cases_run, finding })))
}

fn read<E: Exercise>(exercise: &E, path: &Path) -> Result<(String, E::Case)> {
    let case = exercise.read_case(&mut terminal::open(Some(path))?)?;
    exercise
        .right_output(&case)
        .with_context(|| format!("cannot use {} as a case", path.display()))?;
    let stem = path.file_stem().filter(|&stem| stem != "-");
    Ok((stem.map_or("stdin".into(), |stem| stem.to_string_lossy().into_owned()), case))
}
