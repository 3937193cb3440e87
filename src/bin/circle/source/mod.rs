//! Takes people's files to a verdict. `check`, `grade` and `bench` all follow these steps:
//!
//! 1. `submission` makes a private copy, and `work` reads its source files (`language`, `outline`).
//! 2. `find` and `functions` choose the `target`: a class, a function or a whole program.
//! 3. `runnable` builds it with the files that it `needs` (`java`, `native`, `classes`, `script`).
//! 4. The checker runs the cases. `collections` and `memory` judge the groups that have none.

pub mod archive;
pub mod build;
mod classes;
mod collections;
mod download;
pub mod find;
mod functions;
mod java;
pub mod language;
mod memory;
pub mod native;
mod needs;
mod outline;
pub mod platform;
pub mod runnable;
mod script;
pub mod students;
pub mod submission;
pub mod target;
pub mod work;

use std::cell::Cell;

use anyhow::{Result, bail};
use itertools::Itertools;

use self::classes::Level;
use self::native::Purpose;
use self::runnable::Runnable;
use self::target::Target;
use self::work::Work;
use crate::checker::AnySuite;
use crate::checker::session::{Scope, Settings};
use crate::checker::verdict::{FailureKind, Untested, Verdict};
use crate::exercises::exercise::{Blame, COLLECTIONS};
use crate::exercises::game::Game;
use crate::exercises::survivor::memory_group;
use crate::formats::menu::Structure;
use crate::process::parallel;
use crate::process::runner::Problem;

/// This is what is to be checked, and how.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub game: Game,
    pub suite: &'a dyn AnySuite,
    pub settings: Settings<'a>,
    pub purpose: Purpose,
    /// This is the name that `--call` gives.
    pub call: Option<&'a str>,
    /// This is set if `-k` says which count a function of N alone uses.
    pub knows_k: bool,
}

#[derive(Default)]
pub struct Checked<'a> {
    pub verdict: Verdict,
    /// This is `None` if nothing was found to test.
    pub target: Option<Target<'a>>,
    /// This is `None` if the target does not build.
    pub runnable: Option<Runnable<'a>>,
    /// These are sentences about what else could have been tested.
    pub notes: Vec<String>,
}

/// Finds the game's code in `work`, builds it and checks it. An error is a fault of the machine.
pub fn check<'a>(work: &'a Work, task: Task<'_>) -> Result<Checked<'a>> {
    let checked = match task.game {
        Game::Josephus => check_josephus(work, task),
        game => find::target(work, game)
            .map_err(Into::into)
            .and_then(|target| check_target(work, target, task)),
    };
    checked.or_else(|error| {
        Ok(Checked {
            verdict: Verdict::of_error(error, task.suite.groups())?,
            ..Checked::default()
        })
    })
}

/// Tests the whole program if it reads input, and otherwise a function.
fn check_josephus<'a>(work: &'a Work, task: Task<'_>) -> Result<Checked<'a>> {
    let program = if task.call.is_none() { find::program(work, Game::Josephus)? } else { None };
    let Some(program) = program else { return check_functions(work, task, true) };
    let checked = check_target(work, program, task)?;
    if checked.verdict.untested.is_none() || checked.runnable.is_none() {
        return Ok(checked);
    }
    // The program's `main` may prepare something for the function, so a function here is never blamed.
    match check_functions(work, task, false) {
        Ok(mut function) if function.verdict.untested.is_none() => {
            function.notes.push("The rest of the program, such as main, was not tested: circle could not work out how it reads and prints.".into());
            Ok(function)
        }
        Err(error) if !error.is::<Problem>() => Err(error),
        _ => Ok(checked),
    }
}

fn check_functions<'a>(work: &'a Work, task: Task<'_>, may_blame: bool) -> Result<Checked<'a>> {
    let candidates = functions::candidates(work, task.call, task.knows_k)?;
    let names = candidates.iter().map(|candidate| candidate.name()).unique().collect_vec();
    let tried = candidates.iter().filter(|candidate| !candidate.is_helper);
    // A function that fits is always preferred to one that would be blamed.
    let fitting = tried.clone().flat_map(|candidate| candidate.targets(Blame::Never));
    let blamed = tried.filter(|candidate| may_blame && candidate.blame != Blame::Never);
    let (mut first, has_finished) = (None::<Checked<'a>>, Cell::new(false));
    // If one way of calling a function finishes, a crash in the other way is our own doing.
    let blamed = blamed.flat_map(|candidate| {
        let is_our_crash =
            candidate.blame == Blame::Always && candidate.calls.len() > 1 && has_finished.get();
        candidate.targets(if is_our_crash { Blame::IfNumbers } else { candidate.blame })
    });
    for target in fitting.chain(blamed) {
        let mut checked = check_target(work, target, task)?;
        if let Some(Untested::UnknownIoFormat { run, .. } | Untested::SameOutput(run)) =
            &checked.verdict.untested
        {
            has_finished.set(has_finished.get() || run.ending.is_success());
        }
        if checked.verdict.untested.is_none() {
            let called = checked.target.iter().flat_map(Target::called).collect_vec();
            let others = names.iter().filter(|name| !called.contains(name)).join(", ");
            checked.notes.extend(
                (!others.is_empty()).then(|| format!("These functions were not tested: {others}.")),
            );
            return Ok(checked);
        } else if checked.runnable.is_none() && first.is_none() {
            return Ok(checked);
        }
        first.get_or_insert(checked);
    }
    let Some(mut checked) = first else {
        bail!(Problem::new("its functions only call each other"))
    };
    if let Some(Untested::UnknownIoFormat { input, run, right_answer }) = &checked.verdict.untested
    {
        let step = match task.call {
            Some(_) => "Make the function return the survivor, or the order of leaving.",
            None => {
                "If one of them is meant as the game, name it with --call NAME. Then circle finds the smallest game that it gets wrong."
            }
        };
        let problem = functions::none_fits(&names, input, run, right_answer).with_next_step(step);
        checked.verdict = Verdict::of_error(problem.into(), task.suite.groups())?;
    }
    Ok(checked)
}

fn check_target<'a>(work: &'a Work, target: Target<'a>, task: Task<'_>) -> Result<Checked<'a>> {
    let (groups, settings) =
        (task.suite.groups(), Settings { interface: target.interface(), ..task.settings });
    (settings.on_progress)("Building", 0, None);
    let mut runnable = match Runnable::build(work, &target, task.purpose) {
        Ok(runnable) => runnable,
        Err(error) => {
            return Ok(Checked {
                verdict: Verdict::of_error(error, groups)?,
                target: Some(target),
                ..Checked::default()
            });
        }
    };
    if let Runnable::Classes(classes) = &runnable {
        // The builds that will be needed run side by side. Their errors come up again with the cases.
        let levels = [
            (Level::Play, !groups.with_cases.is_empty()),
            (Level::Copy, groups.names().contains(&"clone")),
        ];
        let memory = Structure::ALL
            .map(|class| (class, Level::Memory, groups.others.contains(&memory_group(class))));
        let builds = levels
            .into_iter()
            .flat_map(|(level, is_needed)| Structure::ALL.map(|class| (class, level, is_needed)));
        let builds = builds.chain(memory).filter(|&(.., is_needed)| is_needed && settings.jobs > 1);
        parallel::map_until(
            builds,
            settings.jobs,
            |(class, level, _)| classes.driver(class, level).is_ok(),
            |_| false,
        );
    }
    let check = |runnable: &Runnable<'_>| {
        task.suite
            .check(runnable.runner(), settings)
            .or_else(|error| Verdict::of_error(error, groups))
    };
    let mut verdict = check(&runnable)?;
    if verdict.untested.is_some() && matches!(target, Target::Function(..)) {
        runnable.read_printed();
        let printed = check(&runnable)?;
        // If neither fits, the report shows what the function returned, unless that was nothing.
        if printed.untested.is_none()
            || verdict.failures.iter().all(|failure| failure.run.stdout.trim().is_empty())
        {
            verdict = printed;
        }
    }
    if let Some(failure) = verdict.failures.first().filter(|_| verdict.untested.is_some())
        && let Some(problem) = build::missing_library(&failure.run.stderr_end)
    {
        verdict = Verdict::of_error(problem.into(), groups)?;
    }
    if verdict.untested.is_none() {
        let explained = if settings.scope == Scope::Grading { usize::MAX } else { 1 };
        for failure in verdict
            .failures
            .iter_mut()
            .take(explained)
            .filter(|failure| failure.kind == FailureKind::Crash)
        {
            failure.location = runnable.locate(work, &target, failure);
        }
        judge_other_groups(work, &target, &runnable, task, &mut verdict)?;
        verdict.settle(groups);
    }
    Ok(Checked { verdict, target: Some(target), runnable: Some(runnable), notes: Vec::new() })
}

/// Judges the groups that are about the code itself, and not about its output.
fn judge_other_groups(
    work: &Work,
    target: &Target<'_>,
    runnable: &Runnable<'_>,
    task: Task<'_>,
    verdict: &mut Verdict,
) -> Result<()> {
    for &group in &task.suite.groups().others {
        let class = Structure::ALL.into_iter().find(|&class| memory_group(class) == group);
        let judged = match (class, runnable) {
            (Some(class), Runnable::Classes(classes)) => memory::judge(classes, class),
            (Some(_), _) => Err(Problem::compiler_error(
                "it is a whole program, and this group needs the C++ class",
            )
            .into()),
            _ if group == COLLECTIONS => {
                Ok(collections::judge(&needs::files_for(work, target.files()[0], |_| false)))
            }
            _ => continue,
        };
        match judged {
            Ok(failure) => verdict.failures.extend(failure),
            Err(error) => verdict.record_error(group, error)?,
        }
    }
    Ok(())
}
