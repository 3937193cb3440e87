//! Checks one piece of work on each game's suite.

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use super::builds::Builds;
use super::choose::{Chooser, Chosen, Found, Wanted};
use super::target::Target;
use super::work::Work;
use super::{functions, locate};
use crate::checker::AnySuite;
use crate::checker::trial::Settings;
use crate::checker::verdict::{Obstacle, Outcome, Verdict};
use crate::exercises::exercise::Interface;
use crate::languages::build::missing_library;
use crate::languages::language::Purpose;
use crate::process::call::Ability;
use crate::process::program::Program;
use crate::process::runner::ProblemKind;

const RETURN_AN_ANSWER: &str = "Make the function return the survivor, or the order of leaving.";
const NAME_THE_FUNCTION: &str = "If one of them is meant as the game, name it with --call NAME. Then circle finds the smallest game that it gets wrong.";

pub struct Checked<'a> {
    pub suite: &'a dyn AnySuite,
    pub verdict: Verdict,
    /// This is `None` if nothing was found to test.
    pub target: Option<Target<'a>>,
    /// These are sentences about what else could have been tested.
    pub notes: Vec<String>,
}

impl<'a> Checked<'a> {
    /// Makes the result for work that could not run at all.
    pub fn of_all(suite: &'a dyn AnySuite, outcome: &Outcome) -> Self {
        Self {
            suite,
            verdict: Verdict::of_all(suite.groups(), outcome),
            target: None,
            notes: Vec::new(),
        }
    }

    /// Tells whether the classes are in a language that has no copies to make and no memory to free.
    pub fn lacks_extra_credit(&self) -> bool {
        let language =
            self.target.as_ref().filter(|it| it.has_classes()).and_then(Target::language);
        language.is_some_and(|language| language.traits.ability == Ability::Methods)
    }
}

/// Finds each game's code in `work`, builds it and checks it. An error is a fault of the machine.
pub fn source<'a>(
    work: &'a Work,
    suites: &'a [Box<dyn AnySuite>],
    settings: Settings<'_>,
    wanted: Wanted<'_>,
) -> Result<Vec<Checked<'a>>> {
    (settings.on_progress)("Building", 0, None);
    let found = suites.iter().map(|suite| Found::in_work(work, &**suite, wanted)).collect_vec();
    let mut builds = Builds::new(work, Purpose::Check, settings.jobs);
    builds.try_together(found.iter().flatten().flat_map(Found::entries))?;
    let mut results = Vec::new();
    for (suite, found) in suites.iter().map(|suite| &**suite).zip(found) {
        let mut chooser = Chooser { builds: &mut builds, suite, settings, wanted };
        results.push(match found.and_then(|found| chooser.choose(found)) {
            Ok(chosen) => {
                let unread = chosen.unread.clone();
                let mut checked = check(chosen, suite, settings)?;
                explain_obstacles(&mut checked.verdict, work, &unread, wanted);
                locate::failures(
                    &mut checked.verdict,
                    checked.target.as_ref().map_or(&[], Target::entries),
                    work,
                    settings,
                );
                checked
            }
            Err(error) => Checked::of_all(suite, &Outcome::of_error(error)?),
        });
    }
    Ok(results)
}

/// Checks a command of the user's on each suite.
pub fn command<'a>(
    program: Program,
    suites: &'a [Box<dyn AnySuite>],
    settings: Settings<'_>,
) -> Result<Vec<Checked<'a>>> {
    let (runner, interface) = (Arc::new(program), Interface::Program);
    let chosen = || Chosen {
        target: Target::Command,
        runner: Ok(runner.clone()),
        interface,
        unread: Vec::new(),
        notes: Vec::new(),
    };
    suites.iter().map(|suite| check(chosen(), &**suite, settings)).collect()
}

fn check<'a>(
    chosen: Chosen<'a>,
    suite: &'a dyn AnySuite,
    settings: Settings<'_>,
) -> Result<Checked<'a>> {
    let Chosen { target, runner, interface, notes, .. } = chosen;
    let forbidden =
        target.entries().first().and_then(|entry| (entry.language().forbidden)(&entry.files));
    let settings = Settings { interface, forbidden: forbidden.as_ref(), ..settings };
    let verdict = match runner.and_then(|runner| suite.check(&*runner, settings)) {
        Ok(verdict) => verdict,
        Err(error) => Verdict::of_all(suite.groups(), &Outcome::of_error(error)?),
    };
    Ok(Checked { suite, verdict, target: Some(target), notes })
}

/// Adds what the source code says about why groups could not run. No answer of the `unread` functions fits.
fn explain_obstacles(verdict: &mut Verdict, work: &Work, unread: &[&str], wanted: Wanted<'_>) {
    for (_, outcome) in &mut verdict.outcomes {
        let lacks_library = outcome.run().and_then(|run| missing_library(&run.stderr_end));
        let Outcome::NotRun(obstacle) = outcome else { continue };
        match (&*obstacle, lacks_library) {
            (_, Some(problem)) => *obstacle = Obstacle::Problem(problem),
            (Obstacle::UnknownIoFormat { input, run, right_answer }, _) if !unread.is_empty() => {
                let step = if wanted.name.is_some() { RETURN_AN_ANSWER } else { NAME_THE_FUNCTION };
                *obstacle = Obstacle::Problem(
                    functions::none_fits(unread, input, run, right_answer).with_next_step(step),
                );
            }
            _ => {}
        }
        // The file that was not read may be just what is missing.
        if let (Obstacle::Problem(problem), Some(cause)) = (obstacle, &work.unread) {
            problem.kind = ProblemKind::Doubt;
            problem.text += &format!("\n\nOne file was not read: {cause}.");
        }
    }
}
