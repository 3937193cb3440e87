//! Times the user's own Survivor classes, or Josephus function or program, and judges each answer.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow, ensure};
use circle::survivor::{Method, Plan, Question, Rules};
use itertools::Itertools;

use super::growth::LONG_ENOUGH;
use super::measure::{Finish, Measurement, Outcome, REPEAT_FOR};
use crate::checker::suite::{CaseOptions, Suite};
use crate::checker::trial::{Judge, Settings, Trial};
use crate::checker::verdict::{FailureKind, Obstacle};
use crate::commands::shared::flags::cores;
use crate::commands::shared::progress::Progress;
use crate::commands::shared::terminal::{note, prompt};
use crate::exercises::exercise::{Exercise, Interface};
use crate::exercises::game::Game;
use crate::exercises::josephus::Josephus;
use crate::exercises::josephus::format::Given;
use crate::exercises::josephus::range::Range;
use crate::exercises::survivor::Survivor;
use crate::exercises::survivor::classes::SURVIVOR_CLASSES;
use crate::formats::menu::{Action, Command, Structure};
use crate::io::escape::{Escaped, escaped_lines};
use crate::languages::language::Purpose;
use crate::plan;
use crate::plan::functions::Wanted;
use crate::plan::search::Search;
use crate::process::run::Ending;
use crate::process::runner::{Isolation, Problem, ProblemKind};
use crate::process::sandbox::room::Machine;
use crate::source::advice;
use crate::source::choose::{Chooser, Chosen};
use crate::source::control::{self, Reached};
use crate::work::builds::Builds;
use crate::work::read::Work;

/// A process gets this long to start and to set up its game, on top of the limit.
pub const START_TIME: Duration = Duration::from_secs(1);

pub struct Timer<'a> {
    pub games: &'a [Rules],
    pub limit: Duration,
    pub progress: Progress,
}

impl Timer<'_> {
    /// Also returns the shortest time that says anything about growth.
    pub fn time(
        &self,
        work: &Work,
        methods: &[Method],
        call: Option<&str>,
    ) -> Result<(Vec<Measurement>, Duration)> {
        let machine = Machine::now(1);
        let may_go_on = work.reading_guard();
        let search = &Search::new(&work.sources, &may_go_on);
        let timed = match call.is_none() && search.guess().games.contains(&Game::Survivor) {
            true => self.time_classes(work, search, methods),
            false => self.time_josephus(work, search, call),
        };
        let has_run = |result: &Measurement| !matches!(result.outcome, Outcome::Problem(_));
        if !timed.as_ref().is_ok_and(|(results, _)| results.iter().any(has_run)) {
            let language = work.sources.own_files().next().map(|file| file.language);
            control::confirm(&machine, &work.site.conditions, Reached::Nothing, language)?;
        }
        timed
    }

    fn time_classes<'a>(
        &self,
        work: &'a Work,
        search: &Search<'a, '_>,
        methods: &[Method],
    ) -> Result<(Vec<Measurement>, Duration)> {
        let exercise = Survivor::new(None);
        let chosen = choose(work, search, exercise.clone(), None)?;
        ensure!(chosen.target.has_classes(), "found no definition of ArrayGame or LinkedGame");
        let (runner, found) = (chosen.runner.map_err(cannot_time)?, chosen.target.called());
        let judge = Judge::new(
            exercise,
            &*runner,
            Settings { interface: chosen.interface, ..Settings::USUAL },
        )?;
        let mut results = Vec::new();
        for class in Structure::ALL.into_iter().filter(|class| methods.contains(&class.method())) {
            let name = SURVIVOR_CLASSES[class as usize].name;
            if !found.contains(&name) {
                note(format_args!("The class {name} is missing, so it was not timed."));
                continue;
            }
            let case = |rules| vec![Command::Start(class, rules), Command::Act(Action::Complete)];
            results.extend(self.table(class.name(), &judge, case, Duration::ZERO)?);
        }
        ensure!(!results.is_empty(), "--impl names none of the classes in the source");
        Ok((results, LONG_ENOUGH))
    }

    fn time_josephus<'a>(
        &self,
        work: &'a Work,
        search: &Search<'a, '_>,
        call: Option<&str>,
    ) -> Result<(Vec<Measurement>, Duration)> {
        let exercise = Josephus::new(Range::USUAL, false, Given::default());
        let chosen = choose(work, search, exercise.clone(), call)?;
        let (runner, settings) = (
            chosen.runner.map_err(cannot_time)?,
            Settings { interface: chosen.interface, ..Settings::USUAL },
        );
        let judge = Judge::new(exercise, &*runner, settings).map_err(cannot_time)?;
        ensure!(
            judge.io_format().is_some_and(|format| !format.is_guess),
            "cannot time the code, because its answers cannot be read; `circle check josephus` shows why"
        );
        note(Escaped(&format!("Timing {}.", chosen.target.describe().unwrap_or_default())));
        // A driver times just the call. For a whole program, the time of a tiny game is taken off.
        let tries = if settings.interface == Interface::Program { 5 } else { 0 };
        let tiny_games =
            (0..tries).map(|_| run(&judge, Rules::new(3, 2)?).map(|trial| trial.run.elapsed));
        let start_up = tiny_games.process_results(|times| times.min())?.unwrap_or_default();
        Ok((self.table("program", &judge, |rules| rules, start_up)?, LONG_ENOUGH.max(start_up)))
    }

    fn table<E: Exercise>(
        &self,
        method: &'static str,
        judge: &Judge<'_, E>,
        case: impl Fn(Rules) -> E::Case,
        start_up: Duration,
    ) -> Result<Vec<Measurement>> {
        let (mut outcomes, mut problems) = (HashMap::<Rules, Outcome>::new(), Vec::new());
        for (done, &rules) in (0..).zip(self.games.iter().sorted_by_key(|rules| rules.n())) {
            self.progress.show("Timing", done, Some(self.games.len() as u64));
            let was_too_slow = outcomes.iter().any(|(smaller, outcome)| {
                smaller.k() == rules.k() && matches!(outcome, Outcome::Stopped)
            });
            if was_too_slow {
                continue;
            }
            let outcome = self.outcome(judge, rules, case(rules), start_up).or_else(|error| {
                let Problem { text, kind, .. } = error.downcast()?;
                problems.push(format!("Not timed: {text}"));
                anyhow::Ok(Outcome::Problem(if kind == ProblemKind::DoesNotCompile {
                    "not built"
                } else {
                    "not run"
                }))
            })?;
            outcomes.insert(rules, outcome);
        }
        problems.iter().unique().for_each(|text| prompt(escaped_lines(text)));
        let outcome = |rules| outcomes.get(&rules).copied().unwrap_or(Outcome::NotPlayed);
        Ok(self
            .games
            .iter()
            .map(|&rules| Measurement { method, rules, outcome: outcome(rules) })
            .collect())
    }

    fn outcome<E: Exercise>(
        &self,
        judge: &Judge<'_, E>,
        rules: Rules,
        case: E::Case,
        start_up: Duration,
    ) -> Result<Outcome> {
        let (mut trial, started) = (run(judge, case)?, Instant::now());
        // The time that a process takes to start varies, so a short game of a whole program runs several times.
        while trial.is_right() && started.elapsed() + trial.run.elapsed < REPEAT_FOR + 5 * start_up
        {
            trial.run.elapsed = trial.run.elapsed.min(judge.try_again(&trial)?.run.elapsed);
        }
        let elapsed = trial.run.elapsed.saturating_sub(start_up);
        if let Ending::OverLimit(limit) = trial.run.ending {
            note(format_args!("For N = {} and K = {}, the code {limit}.", rules.n(), rules.k()));
            return Ok(Outcome::Problem("over a limit"));
        }
        Ok(match trial.failure {
            Some(FailureKind::Timeout) => Outcome::Stopped,
            Some(FailureKind::Crash) => Outcome::Problem("crash"),
            Some(FailureKind::TooMuchOutput) => Outcome::Problem("too much output"),
            _ if !trial.is_right() => Outcome::Problem("wrong answer"),
            _ if elapsed > self.limit => Outcome::Stopped,
            _ => {
                let survivor =
                    Plan::new(rules, Question::Survivor, Method::Auto)?.start()?.answer().seat();
                Outcome::Finished(Finish { survivor: survivor.unwrap_or_default(), elapsed })
            }
        })
    }
}

fn choose<'a>(
    work: &'a Work,
    search: &Search<'a, '_>,
    exercise: impl Exercise + 'static,
    name: Option<&str>,
) -> Result<Chosen<'a>> {
    let suite = Arc::new(Suite::generated(exercise, &[], CaseOptions::default())?);
    let plan = plan::for_suites(search, &[suite], Wanted { name, knows_k: false })?.remove(0);
    let mut builds = Builds::new(work, Purpose::Timing, cores());
    builds.try_together(plan.entries().cloned())?;
    let code = plan.code.as_ref().map_err(|outcome| match outcome.obstacle() {
        Some(Obstacle::Problem(problem)) => cannot_time(problem.clone().into()),
        _ => anyhow!("cannot time the code"),
    })?;
    let mut chooser = Chooser {
        builds: &mut builds,
        suite: &*plan.suite,
        settings: Settings::USUAL,
        patience: None,
    };
    let chosen = chooser.choose(code).map_err(cannot_time)?;
    let warnings = advice::warnings(&builds.messages, chosen.target.entries());
    warnings
        .iter()
        .filter(|it| it.is_missing_return)
        .for_each(|warning| note(Escaped(&warning.to_string())));
    Ok(chosen)
}

/// Shows a compiler's messages as they are, because an error is only one line.
fn cannot_time(error: Error) -> Error {
    let Some(problem) = error.downcast_ref::<Problem>() else { return error };
    prompt(escaped_lines(problem.details().trim_start()));
    anyhow!("cannot time the code: {}", problem.cause())
}

/// Each run has a process of its own, so that no cache can make a later run look fast.
fn run<E: Exercise>(judge: &Judge<'_, E>, case: E::Case) -> Result<Trial<E::Case>> {
    let too_large = |error| Problem::new(format!("a game is too large to judge: {error}"));
    let expected = judge.exercise.expected(&case).map_err(too_large)?;
    judge.try_isolated(case, expected.into(), Isolation::OwnProcess)
}
