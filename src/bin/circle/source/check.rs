//! Carries out the plans for one piece of work.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::advice::{self, Warning};
use super::choose::{Chooser, Chosen};
use super::target::Target;
use super::{locate, refusal, salt};
use crate::checker::AnySuite;
use crate::checker::trial::Settings;
use crate::checker::verdict::{Failure, FailureKind, Obstacle, Outcome, Verdict};
use crate::exercises::exercise::Interface;
use crate::exercises::game::Game;
use crate::exercises::hint::Hint;
use crate::languages::build::missing_library;
use crate::languages::language::{Purpose, Role, SourceFile};
use crate::plan::{Plan, functions};
use crate::process::call::Ability;
use crate::process::patience::{Patience, TooHasty};
use crate::process::program::Program;
use crate::process::runner::ProblemKind;
use crate::work::builds::Builds;
use crate::work::read::Work;

pub const MEND_THE_LIST: &str =
    "The game uses the list, and the list has failed. Mend the list first.";
const RETURN_AN_ANSWER: &str = "Make the function return the survivor, or the order of leaving.";
const NAME_THE_FUNCTION: &str = "If one of them is meant as the game, name it with --call NAME. Then circle finds the smallest game that it gets wrong.";

pub struct Checked<'a> {
    pub suite: Arc<dyn AnySuite>,
    pub verdict: Verdict,
    /// This is `None` if nothing was found to test.
    pub target: Option<Target<'a>>,
    /// This file has a `main` that reads input, and a function was tested in its place.
    pub untested_main: Option<&'a SourceFile>,
    /// These are sentences about what else could have been tested.
    pub notes: Vec<String>,
    pub warnings: Vec<Warning>,
    /// The game is played on a list that has failed.
    pub waits_for_list: bool,
}

impl<'a> Checked<'a> {
    /// Makes the result for work that could not run at all.
    pub fn of_all(suite: &Arc<dyn AnySuite>, outcome: &Outcome) -> Self {
        Self {
            suite: suite.clone(),
            verdict: Verdict::of_all(suite.groups(), outcome),
            target: None,
            untested_main: None,
            notes: Vec::new(),
            warnings: Vec::new(),
            waits_for_list: false,
        }
    }

    fn add_notes(&mut self, plan: &Plan<'_>) {
        let provided =
            self.target.iter().flat_map(Target::files).filter(|file| file.role == Role::Provided);
        let provided = provided.map(SourceFile::name).join(", ");
        if !provided.is_empty() {
            self.notes.push(format!("These files of the teacher's were used: {provided}."));
        }
        if self.verdict.obstacle().is_some() {
            self.notes.extend(plan.reasons.clone());
        }
        if self.verdict.failures().next().is_none() {
            let serious = self.warnings.iter().filter(|warning| warning.is_missing_return);
            self.notes.extend(serious.map(Warning::to_string));
        }
        self.notes.extend(plan.notes.clone());
    }

    /// Tells whether the classes are in a language that has no copies to make and no memory to free.
    pub fn lacks_extra_credit(&self) -> bool {
        let language =
            self.target.as_ref().filter(|it| it.has_classes()).and_then(Target::language);
        language.is_some_and(|language| language.traits.ability == Ability::Methods)
    }
}

/// Builds the code of all `plans` together, and checks each. An error is a fault of the machine.
pub fn source<'a>(
    work: &'a Work,
    plans: &[Plan<'a>],
    settings: Settings<'_>,
) -> Result<Vec<Checked<'a>>> {
    (settings.on_progress)("Building", 0, None);
    let mut builds = Builds::new(work, Purpose::Check, settings.jobs);
    builds.try_together(plans.iter().flat_map(Plan::entries).cloned())?;
    with_patience(work.site.conditions.timeout, settings, |patience| {
        let mut results = Vec::new();
        for plan in plans {
            let broken_list = broken_list(plan, &results);
            // The game would hang in the same loop as its list.
            let is_brief = broken_list.is_some_and(|failure| failure.run.ending.was_stopped());
            let settings =
                Settings { is_brief, jobs: if is_brief { 1 } else { settings.jobs }, ..settings };
            let mut checked = carry_out(plan, &mut builds, settings, patience)?;
            if broken_list.is_some() {
                blame_the_list(&mut checked);
            }
            results.push(checked);
        }
        Ok(results)
    })
}

fn carry_out<'a>(
    plan: &Plan<'a>,
    builds: &mut Builds<'a>,
    settings: Settings<'_>,
    patience: &Arc<Patience>,
) -> Result<Checked<'a>> {
    let code = match &plan.code {
        Ok(code) => code,
        Err(outcome) => return Ok(Checked::of_all(&plan.suite, outcome)),
    };
    let chosen = match (Chooser { builds, suite: &*plan.suite, settings, patience: Some(patience) })
        .choose(code)
    {
        Ok(chosen) => chosen,
        Err(error) => return Ok(Checked::of_all(&plan.suite, &Outcome::of_error(error)?)),
    };
    let (unread, entries) = (chosen.unread.clone(), chosen.target.entries().to_vec());
    let mut checked = check(chosen, &plan.suite, settings)?;
    let is_named = code.functions.iter().any(|function| function.is_named);
    explain_obstacles(&mut checked.verdict, builds.work, &unread, is_named);
    if builds.work.site.conditions.is_confined() {
        refusal::explain(&mut checked.verdict, checked.target.as_ref());
    }
    locate::failures(&mut checked.verdict, &entries, builds.work, settings);
    advice::add(&mut checked.verdict, &entries);
    checked.warnings = advice::warnings(&builds.messages, &entries);
    checked.add_notes(plan);
    Ok(checked)
}

/// No Choice is played on the student's own list, so this finds the list's failure among earlier `results`.
fn broken_list<'a>(plan: &Plan<'_>, results: &'a [Checked<'_>]) -> Option<&'a Failure> {
    let list = results
        .iter()
        .find(|it| it.suite.game() == Game::List && plan.suite.game() == Game::NoChoice)?;
    list.verdict.failures().find(|it| it.kind != FailureKind::Forbidden)
}

fn blame_the_list(checked: &mut Checked<'_>) {
    if checked.target.is_some() {
        checked.waits_for_list = true;
        // That obstacle has this as its next step.
        let other = checked.verdict.obstacle().filter(|it| !matches!(it, Obstacle::SameOutput(_)));
        checked.notes.extend(other.map(|_| MEND_THE_LIST.to_owned()));
        let failures =
            checked.verdict.failures_mut().filter(|it| it.kind != FailureKind::Forbidden);
        for failure in failures {
            // The piles were read through that list, so an account of them may be false.
            failure.location.take_if(|_| failure.account.take().is_some());
            (failure.hint, failure.account) = (Some(Hint::new(MEND_THE_LIST)), None);
        }
    }
}

/// Starts `check` again if a run that it took for endless has ended. That happens at most once.
fn with_patience<'a>(
    timeout: Duration,
    settings: Settings<'_>,
    mut check: impl FnMut(&Arc<Patience>) -> Result<Vec<Checked<'a>>>,
) -> Result<Vec<Checked<'a>>> {
    let patience = Patience::new(timeout, settings.is_grading, settings.jobs);
    loop {
        match check(&patience).and_then(|results| Ok((results, patience.endless_run()?))) {
            Err(error) if error.is::<TooHasty>() => {}
            Err(error) => return Err(error),
            Ok((mut results, long)) => {
                for (checked, long) in results.iter_mut().zip(long.iter().cycle()) {
                    checked.verdict.end_like(long);
                }
                return Ok(results);
            }
        }
    }
}

/// Checks a command of the user's on each suite.
pub fn command<'a>(
    program: Program,
    suites: &[Arc<dyn AnySuite>],
    settings: Settings<'_>,
) -> Result<Vec<Checked<'a>>> {
    let settings = Settings { salt: salt::of_folder(&program.folder), ..settings };
    let is_confined = program.cell.as_ref().is_some_and(|cell| cell.rights.has_walls);
    let (timeout, runner) = (program.timeout, Arc::new(program));
    let mut results = with_patience(timeout, settings, |patience| {
        let runner = || Ok(patience.around(runner.clone()));
        let chosen = || Chosen::new(Target::Command, runner(), Interface::Program);
        suites.iter().map(|suite| check(chosen(), suite, settings)).collect()
    })?;
    results
        .iter_mut()
        .filter(|_| is_confined)
        .for_each(|it| refusal::explain(&mut it.verdict, None));
    Ok(results)
}

fn check<'a>(
    chosen: Chosen<'a>,
    suite: &Arc<dyn AnySuite>,
    settings: Settings<'_>,
) -> Result<Checked<'a>> {
    let Chosen { target, runner, interface, untested_main, mut notes, .. } = chosen;
    let forbidden = target.entries().first().and_then(|entry| (entry.language().forbidden)(entry));
    let forbidden = forbidden.filter(|_| suite.game().forbids_collections());
    let salt = settings.salt ^ salt::of_texts(target.files().map(|file| &file.text));
    let settings = Settings { interface, forbidden: forbidden.as_ref(), salt, ..settings };
    let mut verdict = match runner.and_then(|runner| suite.check(&*runner, settings)) {
        Ok(verdict) => verdict,
        Err(error) => Verdict::of_all(suite.groups(), &Outcome::of_error(error)?),
    };
    notes.append(&mut verdict.notes);
    Ok(Checked {
        suite: suite.clone(),
        verdict,
        target: Some(target),
        untested_main,
        notes,
        warnings: Vec::new(),
        waits_for_list: false,
    })
}

/// Adds what the source code says about why groups could not run. No answer of the `unread` functions fits.
fn explain_obstacles(verdict: &mut Verdict, work: &Work, unread: &[&str], is_named: bool) {
    for (_, outcome) in &mut verdict.outcomes {
        let lacks_library = outcome.run().and_then(|run| missing_library(&run.stderr_end));
        let Outcome::NotRun(obstacle) = outcome else { continue };
        match (&*obstacle, lacks_library) {
            (_, Some(problem)) => *obstacle = Obstacle::Problem(problem),
            (Obstacle::UnknownIoFormat { input, run, right_answer }, _) if !unread.is_empty() => {
                let step = if is_named { RETURN_AN_ANSWER } else { NAME_THE_FUNCTION };
                *obstacle = Obstacle::Problem(
                    functions::none_fits(unread, input, run, right_answer).with_next_step(step),
                );
            }
            _ => {}
        }
        // The file that was not read may be just what is missing.
        if let (Obstacle::Problem(problem), Some(cause)) = (obstacle, &work.sources.unread) {
            problem.kind = ProblemKind::Doubt;
            problem.text += &format!("\n\nOne file was not read: {cause}.");
        }
    }
}
