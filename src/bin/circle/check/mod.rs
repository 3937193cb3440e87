//! `circle check`: finds the smallest input that breaks someone else's program.
//!
//! Cases (`suite`) run one by one (`trial`, `program`) until one fails. That one is made smaller
//! (`shrink`), matched against well-known mistakes (`hint`) and explained (`report`). What differs
//! between the three games is behind one trait (`exercise`, `games`).

mod args;
mod budget;
mod exercise;
mod games;
mod hint;
mod interrupt;
mod program;
mod report;
mod shrink;
mod suite;
mod trial;
mod write;

use std::io::{self, Write};

use anyhow::{Result, bail};

pub use self::args::Args;
use self::args::GameName;
use self::exercise::Exercise;
use self::program::Program;
use self::report::{Finding, Report};
use self::suite::Suite;
use self::trial::Trial;
use crate::error::{Status, UsageError};
use crate::output::{Format, Output};
use crate::progress::Progress;

/// How many passed cases are kept to rule out hints.
const PASSES_KEPT: usize = 100;

pub fn run(args: &Args, format: Format, out: &mut Output) -> Result<Status> {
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
        GameName::List => check(&games::List, args, format, out),
        GameName::Nochoice => {
            let players = args.players.map(|players| players as usize);
            check(
                &games::NoChoice { ace: args.ace.unwrap_or_default().into(), players },
                args,
                format,
                out,
            )
        }
        GameName::Survivor => {
            check(&games::Survivor { structure: args.structure }, args, format, out)
        }
    }
}

fn check<E: Exercise>(
    exercise: &E,
    args: &Args,
    format: Format,
    out: &mut Output,
) -> Result<Status> {
    let suite = Suite::new(exercise, args)?;
    if let Some(folder) = &args.write {
        let written = write::cases(exercise, &suite, folder)?;
        write::list(out, args.game, &written, format)?;
        return Ok(Status::Success);
    }
    let report = test(exercise, &suite, &Program::new(&args.command, args.timeout)?)?;
    let printed = match format {
        Format::Text => report.write_text(out),
        Format::Json => report.write_json(out, args.game),
    };
    match printed.and_then(|()| out.flush()) {
        // A closed pipe must not turn a failure into a success.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if report.finding.is_some() => Ok(Status::CheckFailed),
        _ => Ok(Status::Success),
    }
}

fn test<E: Exercise>(exercise: &E, suite: &Suite<E>, program: &Program) -> Result<Report> {
    let progress = Progress::new("Checking", Some(suite.len()));
    let mut passes = Vec::new();
    for (done, (name, case)) in (0..).zip(suite.cases()) {
        let trial = Trial::run(exercise, program, case, &|| progress.set(done))?;
        if trial.failure.is_none() {
            if passes.len() < PASSES_KEPT {
                passes.push(trial);
            }
            continue;
        }
        drop(progress);
        let shrunk = shrink::shrink(exercise, program, trial.clone())?;
        passes.push(trial);
        let hint = hint::find(exercise, program, &shrunk.trial, &passes)?;
        return Ok(Report {
            cases_run: done + 1,
            finding: Finding::new(exercise, name, shrunk, hint),
        });
    }
    Ok(Report { cases_run: suite.len(), finding: None })
}
